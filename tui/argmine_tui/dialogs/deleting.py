"""Deleting an entry, after saying what would go with it."""

from collections.abc import Iterator

from argmine import edits
from argmine.document.model import Document
from argmine.document.outline import label
from argmine.document.readings import graph_of
from argmine.document.traversal import consequences
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View


async def delete(doc: OpenDocument, ask: Prompts, id: str, parent: str = "") -> None:
    """`parent` is a link that the entry may be meant to leave, and no more."""
    if id in doc.view.graph.lines:
        doc.edit(edits.set_line(doc.document, id, None), f"Deleted the line {id}.")
        return
    after, answer = edits.delete(doc.document, id, doc.reading), "delete"
    if effects := "; ".join(_effects(doc.view, id, after)):
        choices = [Choice(f"Only take {id} out of {parent}", "unlink")] if parent else []
        choices += [Choice(f"Delete {id}", "delete"), Choice("Keep it", "keep")]
        answer = await ask.pick(f"Delete {id}?", choices, f"If {id} is deleted: {effects}.")
    if answer == "keep":
        return
    if answer == "unlink":
        document = edits.remove_input(doc.document, parent, id, doc.reading)
        doc.edit(document, f"Took {id} out of {parent}.", select=id)
    elif id in doc.view.statements and doc.view.statements[id].proposed:
        doc.edit(after, f"Dismissed {id}.", settles=True)
    else:
        gone, _ = consequences(doc.view.graph, id)
        doc.edit(after, f"Deleted {', '.join([id, *gone])}. u brings it back.")


def _effects(view: View, id: str, after: Document) -> Iterator[str]:
    graph, left = view.graph, graph_of(after, view.reading)
    gone, weakened = consequences(graph, id)
    lines = [each for each, line in graph.lines.items() if line.claim == id]
    for each in (*gone, *lines):
        yield f"{each} ({label(graph, each)}) goes too"
    for each in weakened:
        yield f"{each} no longer uses it"
        if not left.get(each):
            yield f"{each} then repeats another link, and goes"
    for name, changes in after.readings.items():
        if changes.add.get(id):
            yield f"the reading {name} keeps it"
