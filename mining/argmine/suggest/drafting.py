"""An engine's suggestions, written into a document."""

from dataclasses import replace
from itertools import count

from argmine.document.model import Candidate, Document, Statement
from argmine.document.spans import pointing_at, quoting_entries, set_aside_in, source_text, span_of
from argmine.edits import new_id
from argmine.suggest.engine import Suggester
from argmine.text.coverage import Coverage
from argmine.text.quotes import Fragment, without


def draft(document: Document, suggester: Suggester, within: Fragment | None = None) -> Document:
    """Add open candidates and proposed statements, wherever the document has none yet.

    Passages that are set aside get none. With `within`, only that passage gets any.
    """
    text = source_text(document)
    existing = quoting_entries(document).values()
    closed = [set_aside_in(document), without(((0, len(text)),), (within,)) if within else ()]

    candidates = list(document.candidates)
    taken = Coverage([*closed, *(span_of(text, e) for e in existing if isinstance(e, Candidate))])
    for cue in suggester.cues(text):
        if not taken.shared(span := ((cue.start, cue.end),)):
            candidate = Candidate(
                kind=cue.kind, rule=cue.rule, likely=cue.likely, premise_side=cue.premise_side
            )
            candidates.append(pointing_at(text, candidate, span))

    statements = dict(document.statements)
    taken = Coverage([*closed, *(span_of(text, e) for e in existing if isinstance(e, Statement))])
    spans = [span for span in suggester.statements(text) if not taken.shared(span)]
    numbers = count(int(new_id(document, Statement)[1:]))
    for at, wording in zip(spans, suggester.wordings(text, spans), strict=True):
        statements[f"S{next(numbers)}"] = pointing_at(text, Statement(wording, proposed=True), at)
    return replace(document, statements=statements, candidates=tuple(candidates))
