"""The schemas, tables and examples that ship with argmine."""

import json
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# A wheel carries these folders inside the package; a checkout has them at its root.
DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parents[1]


def schema_path(name: str) -> Path:
    return DATA / "schemas" / f"{name}.schema.json"


@cache
def schema(name: str) -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads(schema_path(name).read_bytes())
    return loaded


def id_pattern() -> str:
    """What an ID of an entry, or a key of a document, has to match."""
    pattern: str = schema("annotation")["$defs"]["id"]["pattern"]
    return pattern


def yaml_table(path: Path) -> dict[str, Any]:
    """One of the package's own YAML files."""
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    loaded: dict[str, Any] = yaml.load(path.read_bytes(), loader)
    return loaded
