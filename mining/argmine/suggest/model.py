"""The JSON file that `learn` writes. Using it needs no library, and runs no code."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from argmine.storage.disk import write_atomically
from argmine.storage.side_files import Kind, from_json
from argmine.suggest.engine import BUILT_IN
from argmine.text.source import MEGABYTE

_MODEL = Kind(
    "model",
    from_json,
    50 * MEGABYTE,
    mark="argmine_model",
    name="a file that argmine learn wrote",
    remedy="Make one with: argmine learn PATH --out MODEL",
)
_LARGEST_WEIGHT = 1e6


@dataclass(frozen=True)
class Model:
    """What one engine learned from texts in one language."""

    engine: str
    language: str
    data: Mapping[str, Any]
    texts: frozenset[str]  # their digests


def save_model(model: Model, path: Path) -> None:
    body = model.data if model.engine == BUILT_IN else {"engine": model.engine, "data": model.data}
    head = {_MODEL.mark: _MODEL.newest, "language": model.language, "texts": sorted(model.texts)}
    data = json.dumps({**head, **body}, indent=1)
    write_atomically(path, f"{data}\n".encode())


def is_model(path: Path) -> bool:
    """Did `learn` write this file, in whatever version?"""
    return _MODEL.is_at(path)


def load_model(path: Path) -> Model:
    file = _MODEL.read(path)
    values = file.data
    texts = frozenset(values.get("texts", ()))
    if "engine" in values:
        return Model(values["engine"], values["language"], values["data"], texts)
    parts = {name: part for name, part in values.items() if isinstance(part, dict)}
    # The schema leaves the weights to this loop, which is a hundred times faster.
    for name, part in parts.items():
        for weight in (part["bias"], *part["weights"].values()):
            if not (isinstance(weight, int | float) and abs(weight) < _LARGEST_WEIGHT):
                raise file.fault((name,), "a weight is damaged. Run argmine learn again.")
    return Model(BUILT_IN, values["language"], parts, texts)
