"""An engine's suggestions as a draft, and a draft fitted into a document that has work in it."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from argmine.document.ids import next_number, retiring
from argmine.document.model import Candidate, Document, Statement
from argmine.document.spans import pointing_at, quoting_entries, set_aside_in, span_of
from argmine.suggest.engine import Cue, Suggester
from argmine.text.quotes import Coverage, Fragment, overlap, without

_Suggestion = Statement | Candidate


def draft(text: str, suggester: Suggester) -> Document:
    """All that an engine suggests for a text: open candidates and proposed statements."""
    candidates = [_candidate(text, cue) for cue in suggester.cues(text)]
    spans = list(suggester.statements(text))
    worded = zip(spans, suggester.wordings(text, spans), strict=True)
    statements = {
        f"S{number}": pointing_at(text, Statement(wording, proposed=True), span)
        for number, (span, wording) in enumerate(worded, 1)
    }
    return Document(statements=statements, candidates=tuple(candidates), text=text)


def _candidate(text: str, cue: Cue) -> Candidate:
    found = Candidate(
        kind=cue.kind, rule=cue.rule, likely=cue.likely, premise_side=cue.premise_side
    )
    return pointing_at(text, found, ((cue.start, cue.end),))


def redraft(document: Document, new: Document, within: Fragment | None = None) -> Document:
    """The document with the suggestions of a new draft of its text, in place of its open ones.

    What a person decided stays, and nothing is suggested on top of it, in a passage that is set
    aside, or in a finished document. A proposal that is made again keeps its ID, and any other
    gets one that was never used. With `within`, only that passage changes.
    """
    if document.finished:
        return document
    text = document.text or ""
    again = {*new.statements.values(), *new.candidates}

    def is_outdated(old: _Suggestion) -> bool:
        return old not in again and (not within or bool(overlap(span_of(text, old), (within,))))

    kept = withdrawn(document, is_outdated)
    closed = [set_aside_in(kept), without(((0, len(text)),), (within,)) if within else ()]
    entries = quoting_entries(kept).values()

    taken = Coverage([*closed, *(span_of(text, e) for e in entries if isinstance(e, Candidate))])
    cues = [cue for cue in new.candidates if not taken.shared(cue.at)]

    taken = Coverage([*closed, *(span_of(text, e) for e in entries if isinstance(e, Statement))])
    numbers = count(next_number(document, "S"))
    added = {f"S{next(numbers)}": s for s in new.statements.values() if not taken.shared(s.at)}

    after = replace(
        kept, statements={**kept.statements, **added}, candidates=(*kept.candidates, *cues)
    )
    return retiring(document, after)


def withdrawn(
    document: Document, which: Callable[[_Suggestion], bool] = lambda _: True
) -> Document:
    """The document without those of an engine's suggestions that nobody has worked on."""
    in_use = set(replace(document, statements={}).mentions)
    statements = {
        id: each
        for id, each in document.statements.items()
        if id in in_use or not (_is_bare_proposal(each) and which(each))
    }
    cues = (each for each in document.candidates if not (_is_bare_cue(each) and which(each)))
    return replace(document, statements=statements, candidates=tuple(cues))


def _is_bare_proposal(statement: Statement) -> bool:
    """A note, a speaker or any other field is a person's."""
    return statement == Statement(statement.text, statement.span, statement.at, proposed=True)


def _is_bare_cue(cue: Candidate) -> bool:
    """One that names no rule was marked by a person."""
    return bool(cue.rule) and not (cue.disposition or cue.mentions or cue.note or cue.extra)
