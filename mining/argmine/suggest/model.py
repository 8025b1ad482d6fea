"""The JSON file that `learn` writes. Using it needs no library, and runs no code."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError
from argmine.storage.checking import check_against
from argmine.storage.disk import write_atomically
from argmine.suggest.engine import BUILT_IN
from argmine.text.source import MEGABYTE, decode, read_bytes

_FORMAT = 1
_LIMIT = 50 * MEGABYTE
_LARGEST_WEIGHT = 1e6


@dataclass(frozen=True)
class Model:
    """What one engine learned from texts in one language."""

    engine: str
    language: str
    data: Mapping[str, Any]


def save_model(model: Model, path: Path) -> None:
    body = model.data if model.engine == BUILT_IN else {"engine": model.engine, "data": model.data}
    data = json.dumps({"argmine_model": _FORMAT, "language": model.language, **body}, indent=1)
    write_atomically(path, f"{data}\n".encode())


def is_model(path: Path) -> bool:
    """Did `learn` write this file, in whatever version?"""
    try:
        return bool(_values(path))
    except ArgmineError:
        return False


def _values(path: Path) -> dict[str, Any]:
    refusal = (
        f"{path}: this is not a file that argmine learn wrote. Make one with: argmine learn PATH "
        "--out MODEL"
    )
    data = read_bytes(path, _LIMIT)
    try:
        values = json.loads(decode(data, path).text)
    except (ArgmineError, ValueError, RecursionError):
        raise ArgmineError(refusal) from None
    if not isinstance(values, dict) or "argmine_model" not in values:
        raise ArgmineError(refusal)
    return values


def load_model(path: Path) -> Model:
    values = _values(path)
    if values["argmine_model"] != _FORMAT:
        raise ArgmineError("another version of argmine made it. Run argmine learn again.", path)
    check_against("model", values, path)
    if "engine" in values:
        return Model(values["engine"], values["language"], values["data"])
    parts = {name: part for name, part in values.items() if isinstance(part, dict)}
    # The schema leaves the weights to this loop, which is a hundred times faster.
    for name, part in parts.items():
        for weight in (part["bias"], *part["weights"].values()):
            if not (isinstance(weight, int | float) and abs(weight) < _LARGEST_WEIGHT):
                raise ArgmineError(f"{name}: a weight is damaged. Run argmine learn again.", path)
    return Model(BUILT_IN, values["language"], parts)
