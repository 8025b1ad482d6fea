"""An annotation file: its document, together with the very text that the document came from."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from argmine.document.checks import validate
from argmine.document.findings import Finding, FindingsError, blocking
from argmine.document.ids import opened, retiring
from argmine.document.joining import joined, qualified_graph
from argmine.document.labels import label_findings, labelled
from argmine.document.model import FORMAT, SECTIONS, Document, Graph, LoadedDocument, local_id
from argmine.document.proposals import (
    DraftCount,
    as_accepted,
    draft_count,
    has_proposals,
    proposed_in,
)
from argmine.document.readings import changes_of, graph_of
from argmine.document.spans import anchored
from argmine.document.voices import authors_only
from argmine.errors import ArgmineError
from argmine.storage.conform import load, locate
from argmine.storage.disk import Saver, stamp, write_atomically
from argmine.storage.project import (
    EXTRACTED_SUFFIXES,
    TEXT_SUFFIXES,
    Settings,
    provide_schema,
    schema_reference,
    settings_for,
    source_at,
)
from argmine.storage.splice import Block, Piece, cut_file, is_same, rewrite
from argmine.storage.yaml_tree import Node, UnreadableYamlError
from argmine.text.decoding import MEGABYTE, Decoded, TooLargeError, decode, read_bytes, read_source
from argmine.text.words import counted

SIZE_LIMIT = 50 * MEGABYTE

_BOM = "\ufeff"
# Findings that stop no computation, but cast doubt on the words that it works with.
_DOUBTS = ("source-changed", "span-moved", "guessed-encoding", "cut-text", "changed-statement")
_DOCUMENT_NOTICES = 10
_LEFT_OUT = "still open, and left out."
_ONLY_PROPOSED = "is only proposed. Accept it in the app, or add --draft to take it as it stands."


@dataclass(frozen=True)
class _Spelling:
    encoding: str = "utf-8"
    bom: bool = False
    newline: str = "\n"

    def encode(self, text: str) -> bytes:
        text = (_BOM if self.bom else "") + text.replace("\n", self.newline)
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError:  # Windows-1252 lacks a character that an edit brought in
            return text.encode()


@dataclass(frozen=True)
class AnnotationFile:
    """A value: `with_document` gives the next one, and `save` puts one on disk."""

    path: Path
    document: Document
    # What reading the YAML found, and what reading the source text found.
    form_findings: tuple[Finding, ...] = ()
    source_findings: tuple[Finding, ...] = ()
    _pieces: Piece = field(default=Piece("", "", "{}\n"), repr=False)
    _spelling: _Spelling = field(default=_Spelling(), repr=False)
    # Both are those of the file as it was read, and None once it has been edited.
    _bytes: bytes | None = field(default=None, repr=False)
    _tree: Node | None = field(default=None, repr=False, compare=False)
    # Set by `as_draft`.
    draft: DraftCount | None = None

    @property
    def name(self) -> str:
        """The document's name in exports and tables."""
        return self.path.stem

    @property
    def settings(self) -> Settings:
        return settings_for(self.path)

    @property
    def source_path(self) -> Path | None:
        return source_at(self.document.source, self.path) if self.document.source else None

    @property
    def inputs(self) -> list[Path]:
        """The other files that it draws on: its text, or a debate's documents and their texts."""
        brought = (path for each in self.document.loaded.values() for path in each.versions)
        return [*filter(None, [self.source_path]), *brought]

    @cached_property
    def findings(self) -> list[Finding]:
        """Everything that D5 finds, in the order of the file."""
        found = [*self.form_findings, *self.source_findings, *validate(self.document)]
        found += self._label_findings()
        return sorted(self.located(found), key=lambda finding: (finding.line, finding.column))

    def _label_findings(self) -> list[Finding]:
        """The settings are read only for a file that has labels."""
        if not any(labelled(self.document)):
            return []
        try:
            return list(label_findings(self.document, self.settings.table("labels")))
        except ArgmineError as error:
            return [Finding("unknown-label", f"its labels cannot be checked: {error}")]

    @cached_property
    def anchored(self) -> Document:
        """The document with `at` filled in everywhere."""
        return anchored(self.document)

    @cached_property
    def authors_only(self) -> "AnnotationFile":
        """This file without the analyst's critique. It is for computing with, never for saving."""
        document = authors_only(self.document)
        same = document == self.document and document.loaded == self.document.loaded
        return self if same else replace(self, document=document)

    @cached_property
    def as_draft(self) -> "AnnotationFile":
        """This file as if its proposals were accepted. It too is never for saving."""
        document = as_accepted(self.document)
        loaded = {
            key: each if each is self.document.loaded[key] else _checked_again(each)
            for key, each in document.loaded.items()
        }
        document = replace(document, loaded=loaded)
        return replace(self, document=document, draft=draft_count(document))

    @cached_property
    def only_proposals(self) -> str:
        """If there is nothing to show but proposals, what to say in place of an empty result."""
        documents = [self.document, *(each.document for each in self.document.loaded.values())]
        has_some = any(map(has_proposals, filter(None, documents)))
        if not has_some or graph_of(self.document).statements:
            return ""
        return (
            f"{self.path} holds only proposals, and nobody has accepted one yet. To see them as "
            f"they stand, add --draft. To check them, run: argmine annotate {self.path}"
        )

    def refuse_proposed_reading(self, name: str | None) -> None:
        if name in self.document.readings and name not in self.document.reading_names:
            raise ArgmineError(f"the reading {name} {_ONLY_PROPOSED}", self.path)

    def refuse_proposal(self, id: str) -> None:
        """A proposal has no verdict."""
        own = self.document.document_of(id)
        if (entry := own.get(id if own is self.document else local_id(id))) and entry.proposed:
            raise ArgmineError(f"{id} {_ONLY_PROPOSED}", self.path)

    def graph(self, reading: str | None = None) -> Graph:
        """A reading to compute with or export: joined, `at` filled in. Errors are refused."""
        self.refuse_proposed_reading(reading)
        graph = joined(graph_of(self.anchored, reading))
        if errors := blocking(self.findings, reading or self.document.main_reading):
            raise FindingsError(self.path, errors)
        return graph

    def warnings(self, reading: str) -> list[Finding]:
        """What casts doubt on a reading's verdicts. None is about what the reading leaves out."""
        found = [
            each
            for each in self.findings
            if (each.severity == "warning" or each.code in _DOUBTS)
            and each.code != "no-span"  # every statement of a file with no text has it
            and each.reading in (None, reading)
            and reading not in each.mended_in
        ]
        changes = changes_of(self.document, reading)
        gone = {*changes.drop, *changes.merge}
        absent = {(section, id) for section in SECTIONS.values() for id in gone}
        absent |= {("readings", name) for name in self.document.readings if name != reading}
        return [each for each in found if each.place[:2] not in absent]

    def notices(self) -> list[str]:
        """What a command that computes or exports should mention about this file."""
        notices = []
        for code in _DOUBTS:
            if found := [finding for finding in self.findings if finding.code == code]:
                more = f" ({len(found) - 1:,} more like this.)" if len(found) > 1 else ""
                notices.append(found[0].describe(self.path) + more)
        # An open cue changes no result, so it goes unmentioned.
        if proposed := sum(finding.code == "open-proposal" for finding in self.findings):
            count = counted(proposed, "proposal is", "proposals are")
            remedy = " To count them in, add --draft." if proposed_in(self.document.links) else ""
            notices.append(f"{self.path}: {count} {_LEFT_OUT}{remedy}")
        others = [notice for each in self.document.loaded.values() for notice in each.notices]
        notices += others[:_DOCUMENT_NOTICES]
        if rest := others[_DOCUMENT_NOTICES:]:
            notices.append(f"{self.path}: its documents have {counted(len(rest), 'more notice')}.")
        return notices

    def located(self, findings: Iterable[Finding]) -> list[Finding]:
        """The findings with their lines and columns."""
        findings = list(findings)
        return locate(findings, self._pieces.body(), self._tree) if findings else []

    def with_document(self, document: Document) -> "AnnotationFile":
        """This file holding another document. Only the lines of what changed are rewritten."""
        if repeats := [found for found in self.form_findings if found.code == "duplicate-key"]:
            raise FindingsError(self.path, repeats)
        document = retiring(self.document, document)
        document = _with_documents(document, self.path)
        if is_same(self.document, document):
            return replace(self, document=document)
        try:
            pieces, doubtful = rewrite(self._pieces, self.document, document)
            findings = load(pieces.body()).findings if doubtful or self.form_findings else []
        except UnreadableYamlError as error:
            raise ArgmineError(
                "this change cannot be written, and the file is as it was. "
                f"{error.finding.message}",
                self.path,
            ) from None
        return replace(
            self,
            document=document,
            form_findings=tuple(findings),
            _pieces=pieces,
            _bytes=None,
            _tree=None,
        )

    def to_bytes(self) -> bytes:
        if self._bytes is not None:
            return self._bytes
        return self._spelling.encode(self._pieces.body())

    def save(self) -> None:
        write_atomically(self.path, self.to_bytes())


def open_file(path: Path, known: Mapping[str, LoadedDocument] | None = None) -> AnnotationFile:
    """Read an annotation file and its source. Raises FindingsError if it holds no document.

    A debate's documents are read too, but for those that are `known`.
    """
    return with_loaded(_open_alone(path), known or {})


def with_loaded(file: AnnotationFile, known: Mapping[str, LoadedDocument]) -> AnnotationFile:
    """A debate with these of its documents, and with the others as they are on disk now."""
    if not file.document.is_debate:
        return file
    document = _with_documents(replace(file.document, loaded=known), file.path)
    return replace(file, document=document)


def _open_alone(path: Path) -> AnnotationFile:
    try:
        data = read_bytes(path, SIZE_LIMIT)
    except ArgmineError as error:
        raise _unreadable(path, error) from None
    return with_source(parse_file(path, data))


def parse_file(path: Path, data: bytes) -> AnnotationFile:
    """Read the bytes of an annotation file. Its source text is not looked for."""
    try:
        decoded = decode(data, path)
        text, spelling = _text_and_spelling(decoded)
        root, document, findings = load(text)
    except (UnreadableYamlError, ArgmineError) as error:
        if path.suffix.lower() in (*TEXT_SUFFIXES, *EXTRACTED_SUFFIXES):
            message = "this is a text, not its annotation file. To make one, run: argmine annotate"
            raise FindingsError(path, [Finding("unreadable", f"{message} TEXT")]) from None
        if isinstance(error, UnreadableYamlError):
            raise FindingsError(path, [error.finding]) from None
        raise _unreadable(path, error) from None
    repeats = any(finding.code == "duplicate-key" for finding in findings)
    pieces = Piece("", "", text) if repeats else cut_file(text, root)
    if decoded.guessed:
        message = f"this file was read as {decoded.encoding}. If that is wrong, save it as UTF-8."
        findings.append(Finding("guessed-encoding", message))
    return AnnotationFile(path, document, tuple(findings), (), pieces, spelling, data, root)


def _text_and_spelling(decoded: Decoded) -> tuple[str, _Spelling]:
    """The text to parse, which ends in a line feed. Mixed line ends stay in it as they are."""
    text, newline = decoded.text.lstrip(_BOM), "\n"
    if "\r" in text:
        ends = set(re.findall(r"\r\n?|\n", text))
        if len(ends) == 1:
            newline = ends.pop()
        text = re.sub(r"\r(?!\n)", "\n", text.replace(newline, "\n"))
    if not text.endswith("\n"):
        text += "\n"
    return text, _Spelling(decoded.encoding, decoded.bom, newline)


def with_source(file: AnnotationFile) -> AnnotationFile:
    """The file with the text that its source has now."""
    document, text, findings = file.document, None, []
    if path := file.source_path:
        try:
            source = read_source(path, document.encoding or None)
            text = source.text
        except ArgmineError as error:
            code = "too-large" if isinstance(error, TooLargeError) else "source-missing"
            message = str(error)
            if not os.path.isfile(path):  # noqa: PTH113 (it bears any name)
                message += " The path under 'source' is relative to the annotation file."
                if document.source_sha256:
                    message += " If a file was moved, run: argmine reanchor"
            findings.append(Finding(code, message, ("source",)))
        else:
            if source.guessed:
                message = (
                    f"{path.name} was read as {source.encoding}. To confirm or correct that, add "
                    "'encoding:' to this file."
                )
                findings.append(Finding("guessed-encoding", message, ("source",)))
    return replace(file, document=replace(document, text=text), source_findings=tuple(findings))


def new_file(path: Path, document: Document) -> AnnotationFile:
    """A file that holds a document, not yet saved. Its first line names the schema for editors."""
    header = f"# yaml-language-server: $schema={schema_reference(path)}\n"
    empty = AnnotationFile(path, Document(), _pieces=Piece("", "", header, Block(0, False, ())))
    return empty.with_document(document if opened(document) else replace(document, format=FORMAT))


def create_file(path: Path, document: Document, *, force: bool = False) -> AnnotationFile:
    """Write a document to a new file."""
    Saver(force).require_free(path)
    provide_schema(path)
    file = new_file(path, document)
    file.save()
    return file


def _unreadable(path: Path, error: ArgmineError) -> FindingsError:
    code = "too-large" if isinstance(error, TooLargeError) else "unreadable"
    finding = Finding(code, error.message, line=error.line, column=1 if error.line else 0)
    return FindingsError(path, [finding])


# Reading the documents of a debate, and keeping them until they change on disk.


def _with_documents(debate: Document, path: Path) -> Document:
    """The debate with all of its documents. Those that it has already are not read again."""
    loaded = {}
    for key, reference in debate.documents.items():
        known = debate.loaded.get(key)
        if known and known.file == reference.file:
            loaded[key] = known
        elif reference.file:
            loaded[key] = _load(key, reference.file, source_at(reference.file, path))
    return debate if loaded == debate.loaded else replace(debate, loaded=loaded)


def unchanged_on_disk(loaded: Mapping[str, LoadedDocument]) -> dict[str, LoadedDocument]:
    """The documents whose file and text are as they were when they were read. None is opened."""
    return {
        key: each
        for key, each in loaded.items()
        if all(stamp(path) == version for path, version in each.versions.items())
    }


def _load(key: str, name: str, path: Path) -> LoadedDocument:
    versions = {path: stamp(path)}  # taken first, so that a change during the read is seen
    try:
        file = _open_alone(path)
    except FindingsError as error:
        return LoadedDocument(name, path, versions, fault=_summary(list(error.findings), path))
    document = file.anchored
    if document.is_debate:
        fault = (
            f"{path} is itself a debate, and one debate cannot contain another. Name its "
            "documents instead."
        )
        return LoadedDocument(name, path, versions, fault=fault)
    if file.source_path:
        versions[file.source_path] = stamp(file.source_path)
    readings = document.reading_names
    return LoadedDocument(
        name,
        path,
        versions,
        document=document,
        graphs={each: qualified_graph(key, graph_of(document, each)) for each in readings},
        errors=_errors(document, file.findings, path),
        notices=tuple(file.notices()),
    )


def _checked_again(loaded: LoadedDocument) -> LoadedDocument:
    """A document whose proposals now count, with the errors that they bring."""
    assert loaded.document is not None
    return replace(
        loaded,
        errors=_errors(loaded.document, validate(loaded.document), loaded.path),
        notices=tuple(each for each in loaded.notices if _LEFT_OUT not in each),
    )


def _errors(document: Document, findings: list[Finding], path: Path) -> dict[str, str]:
    errors = {name: blocking(findings, name) for name in document.reading_names}
    return {name: _summary(found, path) for name, found in errors.items() if found}


def _summary(errors: list[Finding], path: Path) -> str:
    more = f" For the other {len(errors) - 1:,}, run: argmine validate {path}" if errors[1:] else ""
    return errors[0].describe(path) + more
