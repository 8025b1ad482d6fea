"""A person's own verdict on a statement."""

from dataclasses import replace
from typing import get_args

from argmine import edits
from argmine.document.model import Assessment, Statement, Verdict
from argmine.edits.changes import entry_of
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument

_ASSESSING = (
    "Your own verdict stands beside the computed status, and is never derived from it. It is "
    "marked as stale if a reason for the statement or an objection to it changes."
)


async def assess(doc: OpenDocument, ask: Prompts, id: str) -> None:
    statement = entry_of(doc.document, id, Statement, doc.reading)
    old = statement.assessment
    choices: list[Choice[Assessment | None]] = [
        Choice(status, replace(old or Assessment(), status=status)) for status in get_args(Verdict)
    ]
    if old:
        choices.insert(0, Choice(f"Confirm: {old.status}", old, hint=old.reasoning))
        choices.append(Choice("Remove the assessment", None))
    new = await ask.pick(f"Your verdict on {id}", choices, _ASSESSING)
    if new is None:
        document = edits.put(doc.document, id, replace(statement, assessment=None), doc.reading)
        doc.edit(document, f"{id} has no assessment now.")
        return
    if new is old:
        document = edits.assess(doc.document, id, new, doc.reading)
    else:
        document = await ask.text(
            f"Why is {id} {new.status}?",
            new.reasoning,
            lambda why: edits.assess(doc.document, id, replace(new, reasoning=why), doc.reading),
        )
    doc.edit(document, f"{id} is assessed as {new.status}.")
