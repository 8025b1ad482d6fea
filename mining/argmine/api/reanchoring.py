"""Mending an annotation file after its text was edited or moved, or a debate's documents were."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from argmine.api.arguments import AnyPath
from argmine.document import reanchor as spans
from argmine.document.findings import Finding
from argmine.document.model import Document
from argmine.document.spans import quote_of, quoting_entries, source_text, with_span_at
from argmine.document.wordings import recording
from argmine.signatures import checked
from argmine.storage.annotation_file import open_file
from argmine.storage.documents import with_origin
from argmine.storage.editor import Editor
from argmine.storage.moved_source import find_document, find_source
from argmine.text.display import shorten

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

    document: Document = field(repr=False)
    found_text: bool  # the text had been moved, and `source` now names its new place
    moved: int
    corrections: tuple[tuple[str, str], ...]  # the old and new words of each corrected span
    left: tuple[Finding, ...]  # the spans, or a debate's documents, that a person has to place
    found_documents: tuple[str, ...] = ()  # the keys whose `file` now names a new place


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
    return Reanchored(with_origin(editor.file), False, 0, (), located, tuple(found))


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
