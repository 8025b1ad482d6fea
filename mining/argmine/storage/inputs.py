"""What a function is given to work on: files, folders, and documents that a program holds.

They are told apart here and nowhere else. A held document opens as an `AnnotationFile` too, so
that it meets the same rules as one on disk.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from argmine.document.findings import Finding, FindingsError
from argmine.document.model import Document, LoadedFrom
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import AnnotationFile, create_file, open_file, with_loaded
from argmine.storage.conform import misfits
from argmine.storage.disk import FileNames, document_names, file_name, folded, write_atomically
from argmine.storage.editor import ChangedOutsideError, ClashError, Editor, reconcile
from argmine.storage.linked_files import documents_in
from argmine.storage.project import (
    Settings,
    annotation_files,
    settings_for,
    source_at,
    source_reference,
)
from argmine.storage.splice import is_same
from argmine.text.decoding import encoding_needed, sha256

_NO_FILE = Path("document")


@dataclass(frozen=True)
class Input:
    """One of several things to work on. A file is read only when its turn comes, in a worker."""

    path: Path
    held: AnnotationFile | None = None

    def open(self) -> AnnotationFile:
        return self.held or open_file(self.path)

    @property
    def name(self) -> str:
        return self.held.name if self.held else self.path.stem

    @property
    def is_folder(self) -> bool:
        return not self.held and self.path.is_dir()

    @property
    def settings(self) -> Settings:
        return self.held.settings if self.held else settings_for(self.path)

    @property
    def documents(self) -> list[Path]:
        """The files that it names if it is a debate, found without opening it."""
        if self.held:
            return [each.path for each in self.held.document.loaded.values()]
        return documents_in(self.path)


def files_among(given: Iterable[Input]) -> list[Input]:
    """The inputs with each folder replaced by its files. A file counts once, however spelt."""
    found: dict[str | int, Input] = {}
    for number, each in enumerate(given):
        if each.held:
            found[number] = each
        else:
            for path in annotation_files([each.path]):
                found.setdefault(os.path.realpath(path), Input(path))
    return list(found.values())


def files_read(given: Iterable[Input]) -> Iterator[Path]:
    """What no result may replace: the annotation files, their texts, and a debate's documents."""
    for each in files_among(given):
        yield each.path
        with suppress(ArgmineError):  # reported when its turn comes
            yield from each.open().inputs


def with_names(inputs: Sequence[Input]) -> list[tuple[Input, str]]:
    """Each with a name of its own, for exports and tables."""
    names = document_names([each.path for each in inputs if not each.held])
    taken = FileNames(*map(folded, names.values()))
    return [
        (each, taken.take(file_name(each.name)) if each.held else names[each.path])
        for each in inputs
    ]


def by_annotator(files: Sequence[Input]) -> dict[str, list[Input]]:
    """A team's files, under the name of each one's folder. Any other files are under "".

    A team is known by files in different folders that have one name and annotate one text.
    """
    paths = {file.path: Path(os.path.abspath(file.path)) for file in files if not file.held}  # noqa: PTH100 (it follows no link)
    namesakes = defaultdict(list)
    for path in paths.values():
        namesakes[folded(path.stem)].append(path)
    teams: set[Path] = set()
    for group in namesakes.values():
        if len(group) > 1 and _common_folder(group) not in teams:
            teams.update(map(_common_folder, _copies(group)))
    found = defaultdict(list)
    for file in files:
        folders = () if file.held else paths[file.path].parents
        found[next((each.name for each in folders if each.parent in teams), "")].append(file)
    return dict(found)


def _copies(paths: Iterable[Path]) -> list[list[Path]]:
    by_text = defaultdict(list)
    for path in paths:
        with suppress(ArgmineError):  # reported when its turn comes
            if source := open_file(path).source_path:
                by_text[os.path.realpath(source)].append(path)
    return [each for each in by_text.values() if len({path.parent for path in each}) > 1]


def _common_folder(paths: Iterable[Path]) -> Path:
    return Path(os.path.commonpath([path.parent for path in paths]))


@dataclass(frozen=True)
class _Held(AnnotationFile):
    """Its path is the one that the document was loaded from, if there is one."""

    @property
    def name(self) -> str:
        unsaved = self.document.source and not self.document.loaded_from
        return (Path(self.document.source) if unsaved else self.path).stem

    @property
    def settings(self) -> Settings:
        """A document that was built in memory belongs to no project, wherever the program runs."""
        return super().settings if self.document.loaded_from else Settings()

    def located(self, findings: Iterable[Finding]) -> list[Finding]:
        return list(findings)


def in_memory(document: Document) -> AnnotationFile:
    """A document as a file. One with values that no file could hold is refused."""
    if errors := misfits(document):
        raise FindingsError(_NO_FILE, errors)
    return _as_file(document)


def with_its_documents(document: Document) -> Document:
    """A debate, with any document read that a program has added to it."""
    return _as_file(document).document


def _as_file(document: Document) -> AnnotationFile:
    path = document.loaded_from.path if document.loaded_from else _NO_FILE
    return with_loaded(_Held(path, document), document.loaded)


def with_own_source(document: Document, name: str) -> Document:
    """The document with a name for its text that no other text has, for `save` to write it to."""
    if document.text is None:
        return document
    source = f"{file_name(name)}-{sha256(document.text)[:8]}.txt"
    return replace(document, source=source, encoding=encoding_needed(document.text))


# Loading and saving a document that a program holds, while others may change its file.


def load_document(path: Path) -> Document:
    file = open_file(path)
    if errors := [finding for finding in file.form_findings if finding.severity == "error"]:
        raise FindingsError(path, file.located(errors))
    return with_origin(file)


def with_origin(file: AnnotationFile) -> Document:
    """The file's document, which remembers where it came from and what it was then."""
    real = file.path.resolve()
    return replace(file.document, loaded_from=LoadedFrom(real, {real: file.document}))


def save_document(document: Document, path: Path) -> None:
    if errors := misfits(document):
        raise FindingsError("document", errors)
    versions = document.loaded_from.versions if document.loaded_from else {}
    document = _with_paths_for(document, path)
    _provide_text(document, path)
    _provide_documents(document, path)
    if not path.exists():
        create_file(path, document)
    else:
        editor = Editor(open_file(path))
        base = versions.get(path.resolve())
        editor.change(_combined(base, document, editor.document, path) if base else document)
        editor.save()
    # Ours and not the combined one, so that the next save applies just what we change till then.
    versions[path.resolve()] = replace(document, loaded_from=None)


def _provide_text(document: Document, path: Path) -> None:
    """Write a text that came from no file, which would otherwise be lost with the program."""
    if document.loaded_from or not document.source or document.text is None:
        return
    text = Path(os.path.normpath(source_at(document.source, path.resolve())))
    if text != path.resolve() and not os.path.lexists(text):
        try:
            write_atomically(text, document.text.encode(document.encoding or "utf-8"))
        except (LookupError, ValueError):
            message = f"the text cannot be written as '{document.encoding}'. Set encoding to utf-8."
            raise ArgmineError(message, text) from None


def _provide_documents(debate: Document, path: Path) -> None:
    """Likewise for the documents of a debate that came from no file, such as the example."""
    for key, each in () if debate.loaded_from else debate.loaded.items():
        file = Path(os.path.normpath(source_at(each.file, path.resolve())))
        if each.document and file != path.resolve() and not os.path.lexists(file):
            save_document(with_own_source(each.document, key), file)


def _combined(base: Document, ours: Document, theirs: Document, path: Path) -> Document:
    try:
        return ours if is_same(base, theirs) else reconcile(base, ours, theirs)
    except ClashError as error:
        raise ChangedOutsideError(
            f"this file was changed after it was loaded, and {error}. Nothing was written. "
            "Load it again and repeat the change, or save to another file.",
            path,
        ) from None


def _with_paths_for(document: Document, path: Path) -> Document:
    """The document, still naming its text or its documents from a file in another folder."""
    if not (origin := document.loaded_from):
        return document
    documents = {
        key: replace(each, file=_named_from(each.file, origin.path, path))
        for key, each in document.documents.items()
    }
    source = _named_from(document.source, origin.path, path)
    return replace(document, source=source, documents=documents)


def _named_from(name: str, old: Path, new: Path) -> str:
    named = source_at(name, old)
    # The folder may not exist yet, and then no path leads through it to its parent.
    seen_from_there = os.path.normpath(source_at(name, new.resolve()))
    if not name or os.path.lexists(seen_from_there) or not os.path.lexists(named):
        return name
    return source_reference(named, new)
