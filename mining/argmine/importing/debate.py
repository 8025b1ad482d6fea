"""The debate that joins imported maps which have nodes in common."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from argmine.document.model import FORMAT, Document, DocumentReference, Statement
from argmine.document.qualified import qualified
from argmine.importing.account import Imported
from argmine.storage.debate_files import key_for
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
    joined = {file for group in groups for file, _ in group}
    files: dict[str, Path] = {}
    for file in filter(joined.__contains__, maps):
        files[key_for(file.stem, files)] = file
    keys = {file: key for key, file in files.items()}
    claims = {}
    for number, group in enumerate(groups, 1):
        file, id = group[0]
        instances = tuple(qualified(keys[file], id) for file, id in group)
        claims[f"C{number}"] = Statement(
            maps[file].document.statements[id].text, instances=instances
        )
    documents = {key: DocumentReference(source_reference(file, path)) for file, key in keys.items()}
    return Document(format=FORMAT, documents=documents, statements=claims)
