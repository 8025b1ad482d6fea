"""Raising an issue, and choosing its positions."""

from dataclasses import replace
from functools import partial

from argmine import edits
from argmine.document.model import Document, Issue
from argmine.edits import new_id
from argmine_tui.dialogs.finding import find
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_debate import OpenDebate

_ASKING = (
    "An issue is a question to which the documents give answers that exclude each other. Those "
    "are its positions, and each rebuts every other one."
)


async def add(doc: OpenDebate, ask: Prompts, *positions: str) -> None:
    """Unless two positions are given, they are asked for next."""
    id = new_id(doc.document, Issue)
    added = partial(edits.add_issue, doc.document, positions=positions)
    document = await ask.text("The question at issue", "", added, _ASKING)
    doc.edit(document, f"Raised the issue {id}.", select=id, settles=len(positions) > 1)
    if len(positions) < 2:
        await choose_positions(doc, ask, id)


async def take_position(doc: OpenDebate, ask: Prompts, *statements: str) -> None:
    """Make statements positions on an issue that is there, or on a new one."""
    choices = [Choice(f"{id} {issue.text}", id) for id, issue in doc.document.issues.items()]
    question = f"{' and '.join(statements)}: on which issue?"
    if not (choices and (id := await ask.pick(question, [Choice("A new issue", ""), *choices]))):
        return await add(doc, ask, *statements)
    claim_of, document = doc.view.claim_of, doc.document
    for statement in statements:
        held = {claim_of.get(each, each) for each in document.issues[id].positions}
        if claim_of.get(statement, statement) not in held:
            document = edits.toggle_position(document, id, statement)
    return doc.edit(document, _positions(document, id), select=id, settles=len(statements) > 1)


async def choose_positions(doc: OpenDebate, ask: Prompts, id: str) -> None:
    while True:
        view, held = doc.view, doc.document.issues[id].positions
        rows = [Choice(f"Take out {view.describe(each)}", each, view.span(each)) for each in held]
        first = [Choice("That is all", ""), *rows] if held else []
        question = f"{'Another' if held else 'A'} position on {id}"
        last = held[-1] if held else ""
        if not (found := await find(doc, ask, question, beside=last, first=first)):
            return
        document = edits.toggle_position(doc.document, id, found)
        doc.edit(document, _positions(document, id), select=id)


async def reword(doc: OpenDebate, ask: Prompts, id: str) -> None:
    issue = doc.document.issues[id]

    def reworded(text: str) -> Document:
        return edits.set_issue(doc.document, id, replace(issue, text=text.strip()))

    doc.edit(await ask.text(f"The question of {id}", issue.text, reworded), f"Reworded {id}.")


def delete(doc: OpenDebate, id: str) -> None:
    doc.edit(edits.set_issue(doc.document, id, None), f"Deleted {id}. u brings it back.")


def _positions(document: Document, id: str) -> str:
    return f"The positions on {id}: {', '.join(document.issues[id].positions) or 'none'}."
