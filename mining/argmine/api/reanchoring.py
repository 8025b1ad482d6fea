"""Mending an annotation file after its text was edited or moved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from argmine.api.arguments import AnyPath
from argmine.document import reanchor as spans
from argmine.document.findings import Finding
from argmine.document.model import Document
from argmine.document.spans import quote_of, quoting_entries, source_text, with_span_at
from argmine.signatures import checked
from argmine.storage.annotation_file import open_file
from argmine.storage.documents import load_document, with_origin
from argmine.storage.editor import Editor
from argmine.storage.moved_source import find_source
from argmine.text.display import shorten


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
    left: tuple[Finding, ...]  # the spans that a person has to place


@checked
def reanchor(
    path: AnyPath, *, choose: Callable[[str, Sequence[str]], int | None] | None = None
) -> Reanchored:
    """Move the spans of an annotation file after its text was edited or moved, and save it.

    For each span that is unsure, `choose` gets its quote and the places where it may be, each in
    its context. It returns the index of the right one, or None to leave the span flagged.

    >>> import argmine, pathlib
    >>> document = argmine.example()
    >>> argmine.save(document, "edited/library.yaml")
    >>> _ = pathlib.Path("edited", document.source).write_text("Opinion\\n\\n" + document.text)
    >>> argmine.reanchor("edited/library.yaml").moved
    17
    """
    editor = Editor(open_file(Path(path)))
    if editor.document.is_debate:  # it has no spans, and never changes those of its documents
        return Reanchored(load_document(editor.file.path), False, 0, (), ())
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
