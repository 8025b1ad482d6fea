"""What each imported document is called, and in which annotator's folder it belongs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from argmine.importing.inputs import Input
from argmine.importing.syntax import without_suffixes
from argmine.storage.file_names import document_names


class Place(NamedTuple):
    name: str
    annotator: str = ""


def places_of(inputs: Sequence[Input]) -> dict[Input, Place]:
    """Versions of one text share a name. Other namesakes get their folders into theirs."""
    packed = Counter(each.origin for each in inputs)
    paths = {each: _plain_path(each, alone=packed[each.origin] == 1) for each in inputs}
    annotators, pooled = {}, dict(paths)
    folders = _annotators_folders(paths)
    for each, path in paths.items():
        if folder := next((parent for parent in path.parents if parent in folders), None):
            annotators[each], pooled[each] = folder.name, folder.parent / path.relative_to(folder)
    texts = defaultdict(set)
    for each, path in pooled.items():
        texts[path].add(each.text)
    for each, path in pooled.items():
        if len(texts[path]) > 1:  # they did not work on the same text after all
            pooled[each] = paths[each]
    for each in _annotators_files(paths):
        annotators[each] = paths[each].stem
        pooled[each] = paths[each].with_name(each.format.name if each.format else "")
    names = document_names(list(dict.fromkeys(pooled.values())))
    return {each: Place(names[path], annotators.get(each, "")) for each, path in pooled.items()}


def _plain_path(input: Input, *, alone: bool) -> Path:
    """The path with one suffix, and with each ZIP on the way as a folder."""
    path = input.origin if alone and input.format and input.format.named_by_zip else input.path
    *folders, name = Path(f"{without_suffixes(path)}{path.suffix}").absolute().parts
    return Path(*(folder.removesuffix(".zip") or folder for folder in folders), name)


def _annotators_folders(paths: Mapping[Input, Path]) -> set[Path]:
    """Folders side by side that hold the same texts under the same names.

    A few exact copies do not make a team: the test sets of a corpus may overlap like that.
    """
    versions = defaultdict(list)
    for each, path in paths.items():
        if each.text is not None:
            versions[path.name, each.text].append(each)
    shared: Counter[Path] = Counter()
    differing = set()
    for group in versions.values():
        folders = _side_by_side(paths[each] for each in group)
        shared.update(folders)
        if len({each.content for each in group}) > 1:
            differing.update(folders)
    sizes = Counter(parent for path in set(paths.values()) for parent in path.parents)
    teams = {f.parent for f, count in shared.items() if f in differing or 2 * count > sizes[f]}
    return {folder for folder in shared if folder.parent in teams}


def _side_by_side(files: Iterable[Path]) -> list[Path]:
    """The folders in whose names alone these paths differ, if there are such."""
    paths = [file.parts for file in set(files)]
    if len(set(map(len, paths))) > 1:
        return []
    levels = [n for n, names in enumerate(zip(*paths, strict=True)) if len(set(names)) > 1]
    return [Path(*parts[: levels[0] + 1]) for parts in paths] if len(levels) == 1 else []


def _annotators_files(paths: Mapping[Input, Path]) -> list[Input]:
    """Files in one folder that have texts in common, from a tool that writes one per person."""
    holders = defaultdict(set)
    for each, path in paths.items():
        for text in each.texts:
            holders[path.parent, text].add(path)
    shared = {path for group in holders.values() if len(group) > 1 for path in group}
    return [each for each, path in paths.items() if path in shared]
