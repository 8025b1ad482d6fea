"""D1: adding, accepting, rewording, splitting and joining statements."""

import re
from dataclasses import replace
from itertools import chain

from argmine.document.assessments import bases
from argmine.document.edits.entries import accepting, combined, entry_of, new_id, put, redirect
from argmine.document.model import Assessment, Document, Statement
from argmine.document.readings import graph_of
from argmine.document.spans import pointing_at, span_of
from argmine.document.voices import ANALYST
from argmine.errors import ArgmineError
from argmine.text import quotes
from argmine.text.quotes import Span
from argmine.text.words import OTHER_STOPS

_ASIDE = re.compile(r", ([^,]{1,30}),")


def wording(text: str, span: Span) -> str:
    """A span's words as a sentence: a first draft of a statement's text."""
    words = _words(text, span).strip(" ,;:–—")
    ended = words.rstrip("\"'”’“»«」』)） ").endswith(tuple(f".!?…{OTHER_STOPS}"))
    return _capitalised(words if ended or not words else f"{words}.")


def add_statement(document: Document, span: Span, reading: str | None = None) -> Document:
    """Add a statement, under the ID that `new_id` gives, for some words of the text."""
    return put(document, new_id(document, Statement), _on(document, Statement(), span), reading)


def add_reconstructed(document: Document, text: str, reading: str | None = None) -> Document:
    statement = Statement(_sentence(text), reconstructed=True)
    return put(document, new_id(document, Statement), statement, reading)


def add_own_statement(document: Document, text: str, reading: str | None = None) -> Document:
    """Add a statement in the analyst's own voice, under the ID that `new_id` gives."""
    statement = Statement(_sentence(text), speaker=ANALYST)
    return put(document, new_id(document, Statement), statement, reading)


def accept(document: Document, id: str) -> Document:
    return put(document, id, replace(entry_of(document, id, Statement, None), proposed=False))


def accept_all(document: Document) -> Document:
    return accepting(document, *document.statements)


def reword(document: Document, id: str, text: str, reading: str | None = None) -> Document:
    statement = entry_of(document, id, Statement, reading)
    return put(document, id, replace(statement, text=_sentence(text), proposed=False), reading)


def set_span(document: Document, id: str, span: Span, reading: str | None = None) -> Document:
    """Point a statement at other words. Its wording follows, unless a person wrote it."""
    statement = _on(document, entry_of(document, id, Statement, reading), span)
    return put(document, id, replace(statement, proposed=False, reconstructed=False), reading)


def split(document: Document, id: str, offset: int, reading: str | None = None) -> Document:
    """Cut a statement's span in two. The first part keeps the ID and the links."""
    text, statement = source_text(document), entry_of(document, id, Statement, reading)
    span = span_of(text, statement)
    first = quotes.trimmed(text, tuple((a, min(b, offset)) for a, b in span if a < offset))
    second = quotes.trimmed(text, tuple((max(a, offset), b) for a, b in span if b > offset))
    if not (wording(text, first) and wording(text, second)):
        raise ArgmineError(f"choose a place inside {id}, with words on both sides.")
    rest = _on(document, Statement(proposed=statement.proposed), second)
    after = put(document, id, _on(document, statement, first), reading)
    return put(after, new_id(after, Statement), rest, None if rest.proposed else reading)


def join(document: Document, id: str, other: str, reading: str | None = None) -> Document:
    """Make one statement of two, with the words, the notes and the links of both."""
    first, second = (entry_of(document, each, Statement, reading) for each in (id, other))
    text = document.text or ""
    fragments = chain(span_of(text, first), span_of(text, second))
    span = quotes.united(fragments, lambda start, end: not any(map(str.isalnum, text[start:end])))
    both = replace(first, text=_joined_wording(text, first, second, span))
    both = pointing_at(text, both, span) if span else both
    both = replace(
        combined(both, second),
        proposed=first.proposed and second.proposed,
        reconstructed=first.reconstructed and second.reconstructed,
        axiom=first.axiom or second.axiom,
    )
    return redirect(put(document, id, both, reading), other, id, reading)


def toggle_main_claim(document: Document, id: str) -> Document:
    if id in document.main_claims:
        return replace(document, main_claims=tuple(c for c in document.main_claims if c != id))
    accepted = accept(document, id) if id in document.statements else document
    return replace(accepted, main_claims=(*document.main_claims, id))


def assess(
    document: Document, id: str, assessment: Assessment, reading: str | None = None
) -> Document:
    """Record or confirm a person's verdict, as of the graph that stands now."""
    if not (assessment.status and assessment.reasoning.strip()):
        raise ArgmineError("an assessment needs both a status and its reasoning.")
    basis = bases(graph_of(document, reading), [id])[id]
    statement = entry_of(document, id, Statement, reading)
    return put(
        document, id, replace(statement, assessment=replace(assessment, basis=basis)), reading
    )


def source_text(document: Document) -> str:
    if document.text is None:
        raise ArgmineError("the source text is missing, so no words can be selected.")
    return document.text


def _on(document: Document, statement: Statement, span: Span) -> Statement:
    text = source_text(document)
    if not (words := wording(text, span)):
        raise ArgmineError("the selection holds no words. Select at least one word.")
    if _follows_span(text, statement):
        # A marker that was trimmed from the old wording stays trimmed from the new one.
        old = wording(text, span_of(text, statement))
        marker = old[: max(0, old.lower().find(statement.text[:12].lower()))]
        statement = replace(statement, text=_capitalised(words.removeprefix(marker)) or words)
    return pointing_at(text, statement, span)


def _joined_wording(text: str, first: Statement, second: Statement, span: Span) -> str:
    """Two wordings, with the text's own punctuation and joining words between them."""
    if not all(span_of(text, each) and _follows_span(text, each) for each in (first, second)):
        return f"{first.text} {second.text}"
    first, second = sorted((first, second), key=lambda each: span_of(text, each))
    earlier, later = span_of(text, first), span_of(text, second)
    if later[0][0] < earlier[-1][1]:  # one is inserted in the other
        return wording(text, span)
    gap = text[earlier[-1][1] : later[0][0]]
    if not text[later[0][0]].islower() and gap.strip() not in (",", ";", ":"):
        return f"{first.text} {second.text}"
    opening, rest = first.text.removesuffix("."), _words(text, later)
    if gap.strip() == "," and rest.lower().startswith(second.text[:12].lower().rstrip(".")):
        # Nothing else joins the two, so the "although" that opened the first is needed again.
        opening = _words(text, earlier)
    # A marker between commas that the second wording had lost stays out.
    rest = _ASIDE.sub(lambda aside: aside[0] if aside[1] in second.text else "", rest)
    words = f"{opening}{' ' if any(map(str.isalnum, gap)) else gap}{rest}"
    return wording(words, ((0, len(words)),))


def _follows_span(text: str, statement: Statement) -> bool:
    """Is the wording still the tool's, taken from the span with at most a marker trimmed?"""
    drafted = wording(text, span_of(text, statement)).lower()
    return statement.proposed or statement.text.lower().rstrip(".") in drafted


def _words(text: str, span: Span) -> str:
    return " ".join(" ".join(text[start:end] for start, end in span).split())


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _sentence(text: str) -> str:
    if not text.strip():
        raise ArgmineError("a statement needs a wording. Type one.")
    return text.strip()
