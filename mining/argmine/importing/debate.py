"""The debate that joins imported maps which have nodes in common."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from argmine.document.model import Document, DocumentReference, Statement
from argmine.importing.account import Imported
from argmine.storage.file_names import FileNames
from argmine.storage.project import source_reference


def debate_of(maps: Mapping[Path, Imported], path: Path) -> Document | None:
    """A claim for each node that is in several maps. Only the maps that have one take part."""
    holders = defaultdict(list)
    for file, imported in maps.items():
        for node, id in imported.shared.items():
            holders[node].append((file, id))
    groups = [group for group in holders.values() if len(group) > 1]
    if not groups:
        return None
    joined, taken = {file for group in groups for file, _ in group}, FileNames()
    keys = {file: taken.take(_key(file.stem)) for file in maps if file in joined}
    numbers = count(1)
    claims = {}
    for group in groups:
        file, id = group[0]
        instances = tuple(f"{keys[file]}:{id}" for file, id in group)
        text = maps[file].document.statements[id].text
        claims[f"C{next(numbers)}"] = Statement(text, instances=instances)
    documents = {key: DocumentReference(source_reference(file, path)) for file, key in keys.items()}
    return Document(documents=documents, statements=claims)


def _key(name: str) -> str:
    key = re.sub(r"[^A-Za-z0-9_-]", "_", name)
    return key if key[0].isalpha() else f"map{key}"
