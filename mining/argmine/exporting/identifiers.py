"""IDs in a form that any format accepts."""

import re
from collections.abc import Collection


def identifiers(ids: Collection[str]) -> dict[str, str]:
    """Each ID as an ASCII letter followed by letters, digits and `_`. One that fits is kept."""
    fitted = {id: _fitted(id) for id in ids}
    taken = {id for id, name in fitted.items() if name == id}
    suffixes: dict[str, int] = {}
    for id, stem in fitted.items():
        if stem != id:
            while fitted[id] in taken:
                suffixes[stem] = suffixes.get(stem, 1) + 1
                fitted[id] = f"{stem}_{suffixes[stem]}"
            taken.add(fitted[id])
    return fitted


def _fitted(id: str) -> str:
    name = re.sub("[^A-Za-z0-9_]", "_", id)
    return name if name[:1].isalpha() else f"x{name}"
