"""D1: adding, accepting, rewording, splitting and joining statements."""

import re
from dataclasses import replace
from itertools import chain

from argmine.document.digests import bases
from argmine.document.model import Assessment, Document, Statement
from argmine.document.readings import every_entry, graph_of, is_alternative
from argmine.document.spans import pointing_at, source_text, span_of
from argmine.document.traversal import with_fields
from argmine.document.voices import ANALYST, Report
from argmine.edits.changes import accepting, combined, entry_of, redirect, store
from argmine.edits.entries import new_id, put
from argmine.edits.guard import Words, as_span, edit, require_fit, require_sound_claims
from argmine.errors import ArgmineError
from argmine.text import quotes
from argmine.text.prose import running_text, sources_of, speaker_of, visible
from argmine.text.quotes import Span
from argmine.text.words import OTHER_COMMAS, as_sentence, capitalised, has_words

_FULL_STOP = re.compile(r"[.。।۔]\Z")
_ASIDE = re.compile(r", ([^,]{1,30}),")
_WORD = re.compile(r"\w+")
_POINTING_BACK = re.compile(r"\A(?:this(?: holds)?|das gilt)\b")
_LONGEST_OPENING = 500  # characters
_WORDS_OF_A_CLAIM = 3


@edit
def add_statement(document: Document, words: Words, reading: str | None = None) -> Document:
    """Add a statement for some words of the text, under the ID that `new_id` gives.

    >>> from argmine import edits, example
    >>> edits.add_statement(example(), "the choice is plain").statements["S10"].text
    'The choice is plain.'
    """
    statement = _on(document, Statement(), as_span(document, words))
    return store(document, new_id(document, Statement), statement, reading)


@edit
def add_reconstructed(document: Document, text: str, reading: str | None = None) -> Document:
    """Add a statement that the text only implies, under the ID that `new_id` gives.

    >>> from argmine import edits, example
    >>> edits.add_reconstructed(example(), "Pupils matter.").statements["S10"].reconstructed
    True
    """
    statement = Statement(text.strip(), reconstructed=True)
    return store(document, new_id(document, Statement), statement, reading)


@edit
def add_own_statement(document: Document, text: str, reading: str | None = None) -> Document:
    """Add a statement in the analyst's own voice, under the ID that `new_id` gives.

    >>> from argmine import edits, example
    >>> edits.add_own_statement(example(), "Six Sundays are few.").statements["S10"].speaker
    'analyst'
    """
    statement = Statement(text.strip(), speaker=ANALYST)
    return store(document, new_id(document, Statement), statement, reading)


@edit
def reword(document: Document, id: str, text: str, reading: str | None = None) -> Document:
    """Give a statement another wording. Its span stays.

    >>> from argmine import edits, example
    >>> edits.reword(example(), "S8", "It costs money.").statements["S8"].text
    'It costs money.'
    """
    statement = entry_of(document, id, Statement, reading)
    # An implicit statement is an error until an argument needs it, so it waits for its link.
    waits = statement.proposed and statement.reconstructed
    return store(document, id, replace(statement, text=text.strip(), proposed=waits), reading)


@edit
def set_span(document: Document, id: str, words: Words, reading: str | None = None) -> Document:
    """Point a statement at other words. Its wording follows, unless it has words of its own.

    A proposal's wording follows even then, if it would still assert a part that is cut off.

    >>> from argmine import edits, example
    >>> edits.set_span(example(), "S8", "add to the wage bill").statements["S8"].at
    ((551, 571),)
    """
    statement, span = entry_of(document, id, Statement, reading), as_span(document, words)
    text = source_text(document)
    own, old, new = map(_words_in, (statement.text, statement.span, _words(text, span)))
    if statement.proposed and len(own & (old - new)) >= _WORDS_OF_A_CLAIM:
        statement = replace(statement, text=wording(text, span_of(text, statement)))
    elif not own <= old:  # it has resolved a pronoun, say, which the new words alone would lose
        statement = replace(statement, proposed=False)
    statement = _on(document, statement, span)
    return store(document, id, replace(statement, proposed=False, reconstructed=False), reading)


@edit
def split(document: Document, id: str, offset: int, reading: str | None = None) -> Document:
    """Cut a statement's span in two at an offset in the text. The first part keeps the links.

    >>> from argmine import edits, example
    >>> document = example()
    >>> edits.split(document, "S6", document.text.index("when any")).statements["S10"].span
    'when any library is busy'
    """
    text, statement = source_text(document), entry_of(document, id, Statement, reading)
    span = span_of(text, statement)
    first = quotes.trimmed(text, tuple((a, min(b, offset)) for a, b in span if a < offset))
    second = quotes.trimmed(text, tuple((max(a, offset), b) for a, b in span if b > offset))
    if not (has_words(_words(text, first)) and has_words(_words(text, second))):
        raise ArgmineError(f"choose a place inside {id}, with words on both sides.")
    rest = _on(document, Statement(proposed=statement.proposed, revised=statement.proposed), second)
    after = store(document, id, _on(document, statement, first), reading)
    return store(after, new_id(after, Statement), rest, None if rest.proposed else reading)


@edit
def join(document: Document, id: str, other: str, reading: str | None = None) -> Document:
    """Make one statement of two, with the words, the notes and the links of both.

    >>> from argmine import edits, example
    >>> edits.join(example(), "S2", "S3").statements["S2"].at[-1][1]
    231
    """
    first, second = (entry_of(document, each, Statement, reading) for each in (id, other))
    text = document.text or ""
    fragments = chain(span_of(text, first), span_of(text, second))
    span = quotes.united(fragments, lambda start, end: not has_words(text[start:end]))
    both = replace(first, text=_joined_wording(text, first, second, span))
    both = pointing_at(text, both, span) if span else both
    both = replace(
        combined(both, second),
        proposed=first.proposed and second.proposed,
        reconstructed=first.reconstructed and second.reconstructed,
        axiom=first.axiom or second.axiom,
    )
    after = redirect(store(document, id, both, reading), other, id, reading)
    return require_sound_claims(document, after, reading)


@edit
def merge(document: Document, id: str, into: str, reading: str | None = None) -> Document:
    """Treat two statements as one. `into` keeps its words, and takes over the links of `id`.

    >>> from argmine import edits, example
    >>> edits.merge(example(), "S4", "S2").connectors["T4"].conclusion
    'S2'
    """
    after = document
    if not is_alternative(document, reading):  # a reading's merge leaves both in the file
        kept, other = (entry_of(document, each, Statement, reading) for each in (into, id))
        if (both := combined(kept, other)) != kept:
            after = store(document, into, both)
    return require_sound_claims(document, redirect(after, id, into, reading), reading)


@edit
def toggle_main_claim(document: Document, id: str) -> Document:
    """Mark a statement as a main claim, or take the mark away.

    >>> from argmine import edits, example
    >>> edits.toggle_main_claim(example(), "S4").main_claims
    ('S1', 'S4')
    """
    if id in document.main_claims:
        return with_fields(document, main_claims=tuple(c for c in document.main_claims if c != id))
    if not (id in document.statements or isinstance(every_entry(document).get(id), Statement)):
        raise ArgmineError(f"there is no statement {id}.")
    return with_fields(accepting(document, id), main_claims=(*document.main_claims, id))


@edit
def assess(
    document: Document, id: str, assessment: Assessment, reading: str | None = None
) -> Document:
    """Record a person's verdict. It is flagged as stale once what bears on the statement changes.

    >>> from argmine import Assessment, edits, example
    >>> verdict = Assessment("verified", "The door count confirms it.")
    >>> edits.assess(example(), "S5", verdict).statements["S5"].assessment.status
    'verified'
    """
    if not (assessment.status and str(assessment.reasoning).strip()):
        raise ArgmineError("an assessment needs both a status and its reasoning.")
    statement = entry_of(document, id, Statement, reading)
    if statement.proposed:
        raise ArgmineError(f"{id} is only proposed. Accept it first.")
    basis = bases(graph_of(document, reading), [id])[id]
    assessed = replace(statement, assessment=replace(assessment, basis=basis))
    require_fit("statements", id, assessed, statement)
    return store(document, id, assessed, reading)


def with_view(
    document: Document, id: str, report: Report, reading: str | None = None
) -> tuple[Document, str]:
    """The document with the view that a statement reports, under its speaker, and the view's ID.

    The view takes the report's place, and so its links. A report stays beside it if something is
    concluded from the report, or if it has another speaker of its own.
    """
    old = entry_of(document, id, Statement, reading)
    graph = graph_of(document, reading)
    for other, statement in graph.statements.items():
        if (statement.speaker, statement.text) == report:
            return document, other
    is_premise = any(id in connector.inputs for connector in graph.connectors.values())
    if not is_premise and old.speaker.casefold() in ("", report.speaker.casefold()):
        view = replace(old, text=report.view, speaker=old.speaker or report.speaker, proposed=False)
        return put(document, id, view, reading), id
    view = Statement(report.view, speaker=report.speaker, span=old.span, at=old.at)
    id = new_id(document, Statement)
    return put(document, id, replace(view, reconstructed=not old.span), reading), id


def wording(text: str, span: Span) -> str:
    """A span's words as a sentence: a first draft of a statement's text."""
    prose = _words(running_text(text), span)
    # A person may select nothing but a citation.
    return as_sentence(prose if has_words(prose) else _words(text, span))


def credited(text: str, statement: Statement) -> Statement:
    """A statement with the speaker and the citations that the text gives it, if it has none."""
    if not (span := span_of(text, statement)):
        return statement
    speaker = speaker_of(text, span)
    if speaker.casefold() == ANALYST:  # as in a company's call with investors
        speaker += " (in the text)"
    cites = statement.cites or sources_of(text, span)
    return replace(statement, speaker=statement.speaker or speaker, cites=cites)


def uncredited(text: str, statement: Statement) -> Statement:
    """A statement without what `credited` gives it. What a person or an engine chose stays."""
    if not (statement.speaker or statement.cites):
        return statement
    given = credited(text, replace(statement, speaker="", cites=()))
    speaker = "" if statement.speaker == given.speaker else statement.speaker
    cites = () if statement.cites == given.cites else statement.cites
    return replace(statement, speaker=speaker, cites=cites)


def _on(document: Document, statement: Statement, span: Span) -> Statement:
    text = source_text(document)
    if not has_words(words := wording(text, span)):
        raise ArgmineError("the selection holds no words. Select at least one word.")
    if _follows_span(text, statement):
        # A marker that was trimmed from the old wording stays trimmed from the new one.
        old = wording(text, span_of(text, statement))
        marker = old[: max(0, old.lower().find(statement.text[:12].lower()))]
        rest = words.removeprefix(marker)
        statement = replace(statement, text=capitalised(rest) if has_words(rest) else words)
    return credited(text, pointing_at(text, uncredited(text, statement), span))


def _joined_wording(text: str, first: Statement, second: Statement, span: Span) -> str:
    """Two wordings, with the text's own punctuation and joining words between them."""
    if not all(span_of(text, each) and _follows_span(text, each) for each in (first, second)):
        return f"{first.text} {second.text}"
    first, second = sorted((first, second), key=lambda each: span_of(text, each))
    earlier, later = span_of(text, first), span_of(text, second)
    if later[0][0] < earlier[-1][1]:  # one is inserted in the other
        return wording(text, span)
    text = running_text(text)
    gap = visible(text[earlier[-1][1] : later[0][0]])
    divider = gap.strip() or text[earlier[-1][1] - 1]
    if not text[later[0][0]].islower() and divider not in tuple(f",;:{OTHER_COMMAS}"):
        return f"{first.text} {second.text}"
    opening, rest = _FULL_STOP.sub("", first.text), _words(text, later)
    if divider in OTHER_COMMAS and not gap.strip():  # the first span took it in
        gap = divider + gap
    if gap.strip() == "," and rest.lower().startswith(second.text[:12].lower().rstrip(".")):
        # Nothing else joins the two, so the "although" that opened the first is needed again.
        opening = _words(text, earlier)
    # A marker between commas that the second wording had lost stays out.
    rest = _ASIDE.sub(lambda aside: aside[0] if aside[1] in second.text else "", rest)
    words = f"{opening}{' ' if has_words(gap) else gap}{rest}"
    return as_sentence(words)


def _follows_span(text: str, statement: Statement) -> bool:
    """Is the wording still the tool's, taken from the span with at most a marker trimmed?"""
    span = span_of(text, statement)
    drafted = wording(text, span).lower()
    own = _FULL_STOP.sub("", statement.text.lower())
    if not (statement.proposed and span):
        return own in drafted
    # A model writes its own words. The rules leave some out, take a subject from earlier in the
    # sentence, or open with a pronoun for what stands there.
    start = span[0][0]
    earlier = text[max(0, start - _LONGEST_OPENING) : start].rpartition(". ")[2].lower()
    own = _POINTING_BACK.sub("", own)
    return _words_in(own) <= _words_in(f"{earlier} {drafted}")


def _words_in(prose: str) -> set[str]:
    return set(_WORD.findall(prose.lower()))


def _words(text: str, span: Span) -> str:
    return " ".join(visible(" ".join(text[start:end] for start, end in span)).split())
