"""Putting a link into a named line of argument."""

from dataclasses import replace

from argmine import edits
from argmine.document.model import Line
from argmine.errors import ArgmineError
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument


async def choose_line(doc: OpenDocument, ask: Prompts, member: str) -> None:
    choices = [
        Choice(f"{'Leave' if member in line.members else 'Join'} {line.name}", id)
        for id, line in doc.document.lines.items()
    ]
    advice = "A line groups the links of one independent case for or against a claim."
    id = await ask.pick(f"The line of {member}", [*choices, Choice("Start a new line", "")], advice)
    if not id:
        _start_line(doc, member, await ask.text("The name of the line", "", _name))
        return
    line = doc.document.lines[id]
    if member in line.members:
        verb, members = "leaves", tuple(each for each in line.members if each != member)
    else:
        verb, members = "joins", (*line.members, member)
    document = edits.set_line(doc.document, id, replace(line, members=members))
    doc.edit(document, f"{member} {verb} {line.name}.", select=member)


def _name(typed: str) -> str:
    if not typed:
        raise ArgmineError("a line needs a name. Type one.")
    return typed


def _start_line(doc: OpenDocument, member: str, name: str) -> None:
    """The claim and the direction are those of the first member; f changes them."""
    graph, path = doc.view.graph, [member]
    while (link := graph.links.get(path[-1])) and link.target not in path:
        path.append(link.target)
    attacks = sum(id in graph.stances for id in path)
    line = Line(name, path[-1], "against" if attacks % 2 else "for", (member,))
    id = edits.new_id(doc.document, Line)
    done = f"{id} argues {line.direction} {line.claim}. Press f to change that."
    doc.edit(edits.set_line(doc.document, id, line), done, select=id)
