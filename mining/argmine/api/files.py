"""Loading, checking, saving and reanchoring documents, and what takes them as arguments."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from argmine.document import checks
from argmine.document import reanchoring as spans
from argmine.document.digests import recording
from argmine.document.findings import Finding, FindingsError
from argmine.document.model import Document, Graph
from argmine.document.spans import quote_of, quoting_entries, source_text, with_span_at
from argmine.errors import ArgmineError, failure_on
from argmine.parallel import Progress, in_parallel
from argmine.resources import DATA
from argmine.signatures import checked, is_several
from argmine.storage.annotation_file import AnnotationFile, open_file
from argmine.storage.conform import misfits
from argmine.storage.critique_files import question_findings, type_findings
from argmine.storage.editor import Editor
from argmine.storage.inputs import (
    Input,
    files_among,
    in_memory,
    load_document,
    save_document,
    with_its_documents,
    with_origin,
    with_own_source,
)
from argmine.storage.linked_files import find_document, find_source
from argmine.study.team import is_adjudicated
from argmine.text import words
from argmine.text.words import counted, shorten

AnyPath = str | os.PathLike[str]
Annotation = Document | AnyPath
_Result = TypeVar("_Result")
_EXAMPLES = ("editorial", "ruling", "abstract", "reply", "debate")


@checked
def load(path: AnyPath) -> Document:
    """Read an annotation file and its source text. A file that misfits the schema is refused.

    The document remembers its file, and so does any that is made from it. That is how `save`
    keeps what others wrote meanwhile, and how verdicts follow the project's `argmine.toml`.

    >>> import argmine
    >>> argmine.save(argmine.example(), "library.yaml")
    >>> argmine.load("library.yaml").statements["S1"].text
    'The council should open the library on Sundays.'
    """
    return load_document(Path(path))


@checked
def example(name: Annotated[str, _EXAMPLES] = "editorial") -> Document:
    """One of the annotated texts that come with argmine: editorial, ruling or abstract.

    There is also a reply to the editorial, and the debate between the two.
    The texts are fictional, and their annotations are model-labelled.

    >>> import argmine
    >>> argmine.example("ruling").reading_names
    ('R-answered', 'R-aside')
    """
    document = load_document(DATA / "annotations" / f"{name}.yaml")
    # A copy that is saved gets its own text, since the installed one goes with the next upgrade.
    return with_own_source(replace(document, loaded_from=None), name)


@checked
def save(document: Document, path: AnyPath) -> None:
    """Write a document. In a file that exists, only the lines of what differs are changed.

    What others wrote to the file since `load` is kept. If both changed the same value, nothing is
    written. If `source` names nothing from the new place, it is rewritten to name the text.
    A text that is in no file yet, such as one given to `mine`, is written where `source` says.

    >>> import argmine
    >>> document = argmine.edits.reword(argmine.example(), "S1", "Open it on Sundays.")
    >>> argmine.save(document, "reworded.yaml")
    >>> argmine.load("reworded.yaml") == document
    True
    """
    save_document(document, Path(path))


@checked
def validate(source: Annotation) -> list[Finding]:
    """The findings of every reading. Those of a file have their lines and columns.

    A document with values that no file could hold gets the findings for those alone.

    >>> import argmine
    >>> argmine.validate(argmine.example())
    []
    >>> document = argmine.Document(statements={"S1": {"text": "Yes.", "strength": "high"}})
    >>> [finding.place for finding in argmine.validate(document)]
    [('statements', 'S1', 'strength')]
    """
    if isinstance(source, Document):
        findings = misfits(source) or checks.validate(with_its_documents(source))
        if isinstance(source.source, str) and source.source and source.text is None:
            message = (
                f"{source.source} was not read, so the quotes cannot be checked against it. "
                "Validate the file instead of the Document."
            )
            findings.insert(0, Finding("no-source", message, ("source",)))
        return findings
    try:
        file = as_file(source)
    except FindingsError as error:
        return [replace(finding, is_fatal=True) for finding in error.findings]
    findings = [*file.findings, *type_findings(file.path), *question_findings(file.path)]
    if is_adjudicated(file.path):
        from argmine.study.adjudication.gold import remaining_in

        findings += [left.finding] if (left := remaining_in(file.path)) else []
    return findings


@checked
def reading(document: Annotation, name: str | None = None) -> Graph:
    """The graph of a reading, by default the main one. One with errors is refused.

    >>> import argmine
    >>> graph = argmine.reading(argmine.example())
    >>> graph.connectors["T2"].premise, graph.statements["S3"].at
    ('S3', ((191, 231),))
    """
    return as_file(document).graph(name)


# Mending an annotation file after its text was edited or moved, or a debate's documents were.

Choose = Callable[[str, Sequence[str]], int | None]


@dataclass(frozen=True)
class Reanchored:
    """What `reanchor` did, and the document as it now stands.

    >>> import argmine
    >>> argmine.save(argmine.example(), "unmoved.yaml")
    >>> done = argmine.reanchor("unmoved.yaml")
    >>> done.moved, done.left
    (0, ())
    """

    file: Path
    document: Document = field(repr=False)
    found_text: bool  # the text had been moved, and `source` now names its new place
    moved: int
    corrections: tuple[tuple[str, str], ...]  # the old and new words of each corrected span
    left: tuple[Finding, ...]  # the spans, or a debate's documents, that a person has to place
    found_documents: tuple[str, ...] = ()  # the keys whose `file` now names a new place

    @property
    def notices(self) -> list[str]:
        """All that was found or corrected, and all that is left."""
        said = [f"its text is now at {self.document.source}."] if self.found_text else []
        references = self.document.documents
        said += (f"its document {k} is now at {references[k].file}." for k in self.found_documents)
        said += (f'"{shorten(a, 200)}" now reads "{shorten(b, 200)}".' for a, b in self.corrections)
        left = (each.describe(self.file) for each in self.left)
        return [*(f"{self.file}: {each}" for each in said), *left]

    def record(self) -> dict[str, Any]:
        return {
            "file": str(self.file),
            "source": self.document.source,
            "moved": self.moved,
            "corrected": len(self.corrections),
            "left": [{"line": each.line, "message": each.message} for each in self.left],
        }

    def __str__(self) -> str:
        return f"{self.file}: {counted(self.moved, 'span')} placed, {len(self.left)} left to you"


@checked
def reanchor(path: AnyPath, *, choose: Choose | None = None) -> Reanchored:
    """Move the spans of an annotation file after its text was edited or moved, and save it.

    For each span that is unsure, `choose` gets its quote and the places where it may be, each in
    its context. It returns the index of the right one, or None to leave the span flagged.
    For a debate, it finds the documents that were moved in the same way.

    >>> import argmine, pathlib
    >>> document = argmine.example()
    >>> argmine.save(document, "edited/library.yaml")
    >>> _ = pathlib.Path("edited", document.source).write_text("Opinion\\n\\n" + document.text)
    >>> argmine.reanchor("edited/library.yaml").moved
    17
    """
    editor = Editor(open_file(Path(path)))
    if editor.document.is_debate:
        return _reanchor_debate(editor, choose)
    if found_text := editor.document.text is None:
        editor.change(replace(editor.document, source=find_source(editor.file)))
        editor.reread_source()
    text, result = source_text(editor.document), spans.reanchor(editor.document)
    document, left = result.document, []
    for doubt in result.doubts:
        places = [spans.in_context(text, span) for span in doubt.choices]
        index = choose(doubt.quote, places) if choose and places else None
        if index is None:
            left.append(doubt)
        else:
            document = with_span_at(document, doubt.place, doubt.choices[index])
    editor.change(document)
    editor.save()
    entries = quoting_entries(document)
    return Reanchored(
        editor.file.path,
        with_origin(editor.file),
        found_text,
        result.moved + len(result.doubts) - len(left),
        tuple((old, quote_of(entries[place])) for place, old in result.corrections.items()),
        tuple(editor.file.located(map(_finding, left))),
    )


def _reanchor_debate(editor: Editor, choose: Choose | None) -> Reanchored:
    """A debate has no spans, and never changes those of its documents."""
    found, left = [], []
    for key, loaded in editor.document.loaded.items():
        if loaded.path.exists():
            continue
        files = find_document(editor.file, key)
        index = 0 if len(files) == 1 else choose(loaded.file, files) if choose and files else None
        if index is None:
            left.append(_missing_document(key, loaded.file, files))
            continue
        debate = editor.document
        reference = replace(debate.documents[key], file=files[index])
        editor.change(replace(debate, documents={**debate.documents, key: reference}))
        found.append(key)
    editor.change(recording(editor.document))
    editor.save()
    located = tuple(editor.file.located(left))
    return Reanchored(
        editor.file.path, with_origin(editor.file), False, 0, (), located, tuple(found)
    )


def _missing_document(key: str, old: str, files: Sequence[str]) -> Finding:
    cause = (
        f"it could be any of {shorten(', '.join(files), 200)}" if files else "no file is like it"
    )
    message = f"{old} is not there, and {cause}. Write its path after 'file:'."
    return Finding("broken-document", message, ("documents", key, "file"))


def _finding(doubt: spans.Doubt) -> Finding:
    quote = f'"{shorten(doubt.quote)}"'
    if doubt.choices:
        message = (
            f"it is unsure where {quote} is now. To choose the place, run argmine reanchor in a "
            "terminal, or open the file in the app."
        )
        return Finding("span-moved", message, doubt.place)
    message = f"{quote} is gone from the text. Select other words in the app, or delete the entry."
    return Finding("span-not-found", message, doubt.place)


# What a script needs in order to work as the commands do.

printable_lines = checked(words.printable_lines)


def no_progress(items: Iterable[Any], total: int) -> Iterable[Any]:
    return items


class Attempt(NamedTuple, Generic[_Result]):
    file: Path
    result: _Result | None
    error: str = ""


@checked
def for_each(
    function: Callable[[Path], _Result],
    paths: AnyPath | Iterable[AnyPath],
    *,
    folders: bool = True,
    workers: int | None = 1,
    progress: Progress = no_progress,
) -> Iterator[Attempt[_Result]]:
    """Call a function on each file, as the commands do, and go on past one that it cannot use.

    This gives each `file` in its turn, with the `result`, or else with an `error`. A folder or a
    project stands for its annotation files, unless `folders` is false. `workers=None` uses all
    cores.

    >>> import argmine
    >>> argmine.save(argmine.example(), "study/library.yaml")
    >>> done, failed = argmine.for_each(argmine.extensions, ["study", "missing.yaml"])
    >>> done.file.name, done.result.status["S1"], failed.error.startswith("missing.yaml")
    ('library.yaml', 'accepted', True)
    """
    files = [each.path for each in as_inputs(paths, "paths")] if folders else as_paths(paths)
    return iter(progress(in_parallel(partial(_attempt, function), files, workers), len(files)))


def _attempt(function: Callable[[Path], _Result], file: Path) -> Attempt[_Result]:
    try:
        return Attempt(file, function(file))
    except (ArgmineError, OSError, MemoryError) as error:
        return Attempt(file, None, failure_on(file, error))


# How the public functions take their arguments.


def as_file(
    document: Annotation, *, author_only: bool = False, draft: bool = False
) -> AnnotationFile:
    """A document or a path as a file, which has its findings, its graphs and its notices."""
    file = as_input(document).open()
    file = file.as_draft if draft else file
    return file.authors_only if author_only else file


def as_input(document: Annotation) -> Input:
    """Like `as_file`, but a path stays unread, and may name a folder."""
    if not isinstance(document, Document):
        return Input(Path(document))
    file = in_memory(document)
    return Input(file.path, file)


def as_inputs(documents: Annotation | Iterable[Annotation], name: str) -> list[Input]:
    """One or more documents, files and folders, with each folder replaced by its files."""
    given = list(map(as_input, as_list(documents)))
    if files := files_among(given):
        return files
    places = ", ".join(str(each.path) for each in given)
    raise ArgmineError(
        f"{places or name}: no annotation file (.yaml or .yml) is here. Make one with: argmine "
        "annotate TEXT"
    )


def as_list(value: Any) -> list[Any]:
    """One item or several."""
    return list(value) if is_several(value) else [value]


def as_paths(paths: AnyPath | Iterable[AnyPath]) -> list[Path]:
    return list(map(Path, as_list(paths)))


def optional_path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)
