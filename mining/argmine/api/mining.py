"""From a text to a draft. The command takes the same two steps, perhaps on different machines."""

import os
import warnings
from dataclasses import replace
from pathlib import Path

from argmine.api.arguments import AnyPath, as_optional_path, as_optional_text, as_path, as_text
from argmine.document.model import Document, LoadedFrom, SetAside
from argmine.document.reanchor import reanchor
from argmine.document.spans import new_document
from argmine.errors import ArgmineError
from argmine.sources import prepare_source
from argmine.storage.annotation_file import open_file
from argmine.storage.in_memory import with_own_source
from argmine.storage.project import (
    EXTRACTED_SUFFIXES,
    TEXT_SUFFIXES,
    annotation_path,
    is_annotation,
)
from argmine.storage.settings import Settings
from argmine.suggest.batch import Batch
from argmine.suggest.suggester import draft
from argmine.text.display import counted
from argmine.text.source import MEGABYTE, SOURCE_LIMIT, TooLargeError, canonical


def mine(
    text: str | os.PathLike[str],
    *,
    language: str | None = None,
    annotator: str = "",
    encoding: str | None = None,
    engine: str | None = None,
    patterns: AnyPath | None = None,
    model: str | None = None,
    learned: AnyPath | None = None,
    whole_page: bool = False,
) -> Document:
    """Draft a document, with open candidates and proposed statements. It is not saved.

    Give the text itself as a str, or a text, HTML, PDF or DOCX file as a Path. A file is mined
    under its project's `argmine.toml`, which the other arguments override. What the command
    would print as a notice is given as a warning. Of a web page only the article is taken, unless
    `whole_page` is set. Passages that the file's annotation sets aside
    stay so.

    >>> import argmine
    >>> draft = argmine.mine("We should build the tram, because the buses are full.")
    >>> [statement.text for statement in draft.statements.values()]
    ['We should build the tram.', 'The buses are full.']
    >>> [candidate.cue for candidate in draft.candidates]
    ['because']
    """
    annotator = as_text(annotator, "annotator")
    batch = Batch(
        as_optional_text(language, "language"),
        as_optional_text(engine, "engine"),
        as_optional_path(patterns, "patterns"),
        as_optional_text(model, "model"),
        as_optional_path(learned, "learned"),
    )
    if isinstance(text, str):
        document = with_own_source(new_document(_given_text(text), annotator=annotator), "text")
        batch = replace(batch, _settings=Settings())  # it belongs to no project
        document, notices = with_suggestions(document, batch.reusable(Path()), Path())
    else:
        path = as_path(text, "text")
        place = annotation_path(path, annotator)
        document, first = blank_draft(
            path, place, as_optional_text(encoding, "encoding"), annotator, bool(whole_page)
        )
        document = replace(document, loaded_from=LoadedFrom(place.resolve(), {}))
        document, later = with_suggestions(document, batch.reusable(path.parent), path.parent)
        notices = [*first, *later]
    for notice in notices:
        warnings.warn(notice, stacklevel=2)
    return document


def blank_draft(
    path: Path, place: Path, encoding: str | None, annotator: str, whole_page: bool
) -> tuple[Document, list[str]]:
    """An empty document for a text file, to be saved at `place`, and notices."""
    if is_annotation(path):
        raise ArgmineError("this is an annotation file. Name the text that it is about.", path)
    source = prepare_source(path, encoding, whole_page=whole_page)
    kept, notices = _set_aside_earlier(place, source.text), list(source.notices)
    if kept:
        count = counted(len(kept), "passage stays", "passages stay")
        notices.append(f"{place}: {count} set aside, with no suggestions.")
    return replace(source.blank_document(place, annotator=annotator), set_aside=kept), notices


def _set_aside_earlier(place: Path, text: str) -> tuple[SetAside, ...]:
    """The passages of this text that the file at the draft's place sets aside, if it opens."""
    try:
        earlier = open_file(place).document
    except ArgmineError:
        return ()
    if not earlier.set_aside:
        return ()
    moved = reanchor(replace(earlier, text=text))
    unsure = {doubt.place for doubt in moved.doubts}
    passages = enumerate(moved.document.set_aside)
    return tuple(each for index, each in passages if ("set_aside", index) not in unsure)


def with_suggestions(document: Document, batch: Batch, folder: Path) -> tuple[Document, list[str]]:
    """The draft of a text in this folder, and notices."""
    text = document.text or ""
    suggester = batch.suggester(folder, text)
    document = replace(document, language=suggester.language)
    if batch.settings(folder).table("suggest").get("enabled", True):
        document = draft(document, suggester)
        notices = [*suggester.notices]
    else:
        notices = ["argmine.toml switches suggestions off, so the draft is empty."]
    return document, notices


def _given_text(given: str) -> str:
    text = canonical(given)
    if not text.strip():
        raise ArgmineError("text is empty. Give the text to analyse.")
    if text.lower().endswith(TEXT_SUFFIXES + EXTRACTED_SUFFIXES) and (
        len(text.split()) == 1 or os.path.exists(text)  # noqa: PTH110 (it bears any length)
    ):
        raise ArgmineError(f"text looks like the name of a file. Give it as Path({given!r}).")
    try:
        size = len(text.encode())
    except UnicodeEncodeError:
        raise ArgmineError("text holds half of a character (a surrogate). Take it out.") from None
    if size > SOURCE_LIMIT:
        raise TooLargeError(f"text is over the limit of {SOURCE_LIMIT // MEGABYTE} MB. Split it.")
    return text
