"""D2: edits of cues, each known by its index in `document.candidates`, and of whole passages."""

from dataclasses import replace

from argmine.document.edits import (
    candidates,
    passages,
)
from argmine.document.model import (
    Candidate,
    Disposition,
    Document,
)
from argmine.edits._checking import (
    Words,
    as_passage,
    as_span,
    checked,
    cue_index,
    require_fit,
    require_kind,
)


@checked
def add_candidate(document: Document, words: Words) -> Document:
    """Add an open candidate, at the end, for a cue that was missed.

    >>> from argmine import edits, example
    >>> edits.add_candidate(example(), "Next week").candidates[-1].at
    ((29, 38),)
    """
    return candidates.add_candidate(document, as_span(document, words))


@checked
def set_candidate(document: Document, index: int, candidate: Candidate | None) -> Document:
    """Replace a candidate, or with None delete it.

    >>> from argmine import edits, example
    >>> edits.set_candidate(example(), 0, None).candidates[0].cue
    'because'
    """
    if candidate is not None:
        require_kind(candidate, "candidate", Candidate)
        require_fit(candidates=[candidate])
    return candidates.set_candidate(document, cue_index(document, index), candidate)


@checked
def set_cue(document: Document, index: int, words: Words) -> Document:
    """Point a candidate at other words.

    >>> from argmine import edits, example
    >>> edits.set_cue(example(), 4, "reply that").candidates[4].cue
    'reply that'
    """
    return candidates.set_cue(document, cue_index(document, index), as_span(document, words))


@checked
def dispose(
    document: Document,
    index: int,
    disposition: Disposition | None,
    *,
    connector: str = "",
    statement: str = "",
    stance: str = "",
) -> Document:
    """Say what a candidate is, and which link it signals. None opens it again.

    >>> from argmine import edits, example
    >>> edits.dispose(example(), 0, "connector", connector="T1").candidates[0].connector
    'T1'
    """
    index = cue_index(document, index)
    require_fit(candidates=[replace(document.candidates[index], disposition=disposition)])
    return candidates.dispose(
        document, index, disposition, connector=connector, statement=statement, stance=stance
    )


@checked
def accept_proposals(document: Document, words: Words) -> Document:
    """Accept the proposed statements in a passage.

    >>> from argmine import edits, mine
    >>> draft = mine("We should build the tram, because the buses are full.")
    >>> [each.proposed for each in edits.accept_proposals(draft, "We … tram").statements.values()]
    [False, True]
    """
    return passages.accept_proposals(document, as_passage(document, words))


@checked
def dismiss_proposals(document: Document, words: Words) -> Document:
    """Delete the proposed statements in a passage, and dismiss the cues that then touch none.

    >>> from argmine import edits, mine
    >>> draft = mine("We should build the tram, because the buses are full.")
    >>> list(edits.dismiss_proposals(draft, "We … tram").statements)
    ['S2']
    """
    return passages.dismiss_proposals(document, as_passage(document, words))


@checked
def accept_cues(document: Document, words: Words) -> Document:
    """Give each open cue in a passage the disposition that was suggested for it.

    >>> from argmine import edits, mine
    >>> draft = mine("We should build the tram, because the buses are full.")
    >>> edits.accept_cues(draft, "We … full").candidates[0].disposition
    'connector'
    """
    return passages.accept_cues(document, as_passage(document, words))


@checked
def dismiss_cues(document: Document, words: Words) -> Document:
    """Say that the open cues in a passage signal no argument.

    >>> from argmine import edits, mine
    >>> draft = mine("We should build the tram, because the buses are full.")
    >>> edits.dismiss_cues(draft, "We … full").candidates[0].disposition
    'no_argument'
    """
    return passages.dismiss_cues(document, as_passage(document, words))


@checked
def set_aside(document: Document, words: Words) -> Document:
    """Record that a passage does not argue. Its proposals go, and so do its open cues.

    >>> from argmine import edits, example
    >>> edits.set_aside(example(), "Next week … its budget.").set_aside[0].at
    ((29, 76),)
    """
    return passages.set_aside(document, as_passage(document, words))


@checked
def take_back(document: Document, words: Words) -> Document:
    """Undo `set_aside` for a passage.

    >>> from argmine import edits, example
    >>> edits.take_back(edits.set_aside(example(), (29, 76)), (29, 76)).set_aside
    ()
    """
    return passages.take_back(document, as_passage(document, words))
