"""D1: edits of statements."""

from dataclasses import replace

from argmine.document.edits import (
    entries,
    statements,
)
from argmine.document.model import (
    Assessment,
    Document,
    Statement,
)
from argmine.document.readings import every_entry
from argmine.edits._checking import (
    Words,
    as_span,
    checked,
    require_entry,
    require_kind,
)
from argmine.errors import ArgmineError


@checked
def add_statement(document: Document, words: Words, reading: str | None = None) -> Document:
    """Add a statement for some words of the text, under the ID that `new_id` gives.

    >>> from argmine import edits, example
    >>> edits.add_statement(example(), "the choice is plain").statements["S10"].text
    'The choice is plain.'
    """
    return statements.add_statement(document, as_span(document, words), reading)


@checked
def add_reconstructed(document: Document, text: str, reading: str | None = None) -> Document:
    """Add a statement that the text only implies, under the ID that `new_id` gives.

    >>> from argmine import edits, example
    >>> edits.add_reconstructed(example(), "Pupils matter.").statements["S10"].reconstructed
    True
    """
    return statements.add_reconstructed(document, text, reading)


@checked
def add_own_statement(document: Document, text: str, reading: str | None = None) -> Document:
    """Add a statement in the analyst's own voice, under the ID that `new_id` gives.

    >>> from argmine import edits, example
    >>> edits.add_own_statement(example(), "Six Sundays are few.").statements["S10"].speaker
    'analyst'
    """
    return statements.add_own_statement(document, text, reading)


@checked
def accept(document: Document, id: str) -> Document:
    """Accept a proposed statement, so that it takes part in the readings.

    >>> from argmine import edits, mine
    >>> draft = mine("We should build the tram, because the buses are full.")
    >>> [each.proposed for each in edits.accept(draft, "S2").statements.values()]
    [True, False]
    """
    return statements.accept(document, id)


@checked
def accept_all(document: Document) -> Document:
    """Accept every proposed statement.

    >>> from argmine import edits, mine
    >>> draft = mine("We should build the tram, because the buses are full.")
    >>> [each.proposed for each in edits.accept_all(draft).statements.values()]
    [False, False]
    """
    return statements.accept_all(document)


@checked
def reword(document: Document, id: str, text: str, reading: str | None = None) -> Document:
    """Give a statement another wording. Its span stays.

    >>> from argmine import edits, example
    >>> edits.reword(example(), "S8", "It costs money.").statements["S8"].text
    'It costs money.'
    """
    return statements.reword(document, id, text, reading)


@checked
def set_span(document: Document, id: str, words: Words, reading: str | None = None) -> Document:
    """Point a statement at other words. Its wording follows, unless a person wrote it.

    >>> from argmine import edits, example
    >>> edits.set_span(example(), "S8", "add to the wage bill").statements["S8"].at
    ((551, 571),)
    """
    return statements.set_span(document, id, as_span(document, words), reading)


@checked
def split(document: Document, id: str, offset: int, reading: str | None = None) -> Document:
    """Cut a statement's span in two at an offset in the text. The first part keeps the links.

    >>> from argmine import edits, example
    >>> document = example()
    >>> edits.split(document, "S6", document.text.index("when any")).statements["S10"].span
    'when any library is busy'
    """
    return statements.split(document, id, int(offset), reading)


@checked
def join(document: Document, id: str, other: str, reading: str | None = None) -> Document:
    """Make one statement of two, with the words, the notes and the links of both.

    >>> from argmine import edits, example
    >>> edits.join(example(), "S2", "S3").statements["S2"].at[-1][1]
    231
    """
    return statements.join(document, id, other, reading)


@checked
def merge(document: Document, id: str, into: str, reading: str | None = None) -> Document:
    """Treat two statements as one. `into` keeps its words, and takes over the links of `id`.

    >>> from argmine import edits, example
    >>> edits.merge(example(), "S4", "S2").connectors["T4"].conclusion
    'S2'
    """
    return entries.merge(document, id, into, reading)


@checked
def toggle_main_claim(document: Document, id: str) -> Document:
    """Mark a statement as a main claim, or take the mark away.

    >>> from argmine import edits, example
    >>> edits.toggle_main_claim(example(), "S4").main_claims
    ('S1', 'S4')
    """
    if id not in document.main_claims and not isinstance(every_entry(document).get(id), Statement):
        raise ArgmineError(f"there is no statement {id}.")
    return statements.toggle_main_claim(document, id)


@checked
def assess(
    document: Document, id: str, assessment: Assessment, reading: str | None = None
) -> Document:
    """Record a person's verdict. It is flagged as stale once what bears on the statement changes.

    >>> from argmine import Assessment, edits, example
    >>> verdict = Assessment("verified", "The door count confirms it.")
    >>> edits.assess(example(), "S5", verdict).statements["S5"].assessment.status
    'verified'
    """
    require_kind(assessment, "assessment", Assessment)
    statement = entries.entry_of(document, id, Statement, reading)
    require_entry(document, id, replace(statement, assessment=assessment))
    if statement.proposed:
        raise ArgmineError(f"{id} is only proposed. Accept it first.")
    return statements.assess(document, id, assessment, reading)
