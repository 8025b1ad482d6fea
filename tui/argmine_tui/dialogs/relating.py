"""What a person says of two entries of a debate, and taking that back."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from argmine import edits
from argmine.document.model import Document
from argmine.document.readings import graph_of
from argmine_tui.dialogs.finding import find
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_debate import OpenDebate
from argmine_tui.state.ties import Tie


class Relation(NamedTuple):
    key: str
    label: str
    help: str
    # What stands between the two IDs, where the second is asked for.
    verb: str
    edit: Callable[[Document, str, str, str], Document]


SAME = Relation("=", "same", "Both make the same claim.", "is the same claim as", edits.same)
SUPPORTS = Relation(
    "l", "supports", "The first is a reason for the second.", "is a reason for", edits.support
)
OBJECTS = Relation(
    "o", "objects to", "The first objects to the second.", "objects to", edits.object_to
)
CONTRADICTS = Relation(
    "c", "contradicts", "They cannot both be true.", "contradicts", edits.contradict
)
RELATIONS = (SAME, SUPPORTS, OBJECTS, CONTRADICTS)

_TARGET = "Choose a statement if it is said to be false, and a link if only that step is denied."


def relate(
    doc: OpenDebate, relation: Relation, first: str, second: str, *, settles: bool = False
) -> None:
    allowed = edits.unreject(doc.document, first, second)
    after = relation.edit(allowed, first, second, doc.reading)
    graph, old = graph_of(after, doc.reading), doc.view.graph
    new = [id for id in graph.connectors if id not in old.connectors]
    new += [id for id in graph.stances if id not in old.stances]
    if relation is SAME:
        ends = {first, second}
        claims = (id for id, each in graph.statements.items() if ends & {id, *each.instances})
        id = next(id for id in claims if graph.statements[id].instances)
        done = f"{first} and {second} are one claim, {id}."
    elif relation is CONTRADICTS:
        id, done = next(iter(new), first), f"{first} and {second} rebut each other."
    else:
        id = new[0]
        verb = graph.stances[id].type if relation is OBJECTS else "supports"
        done = f"{id}: {first} {verb} {second}."
    doc.edit(after, done, select=id, settles=settles)


def reject(doc: OpenDebate, first: str, second: str) -> None:
    after = edits.reject(doc.document, first, second)
    doc.edit(after, f"{first} and {second} are unrelated.", settles=True)


async def relate_to_found(doc: OpenDebate, ask: Prompts, relation: Relation, first: str) -> None:
    question, objects = f"{first} {relation.verb}…", relation is OBJECTS
    second = await find(doc, ask, question, _TARGET if objects else "", beside=first, links=objects)
    relate(doc, relation, first, second)


async def relate_any(doc: OpenDebate, ask: Prompts) -> None:
    first = await find(doc, ask, "Link which statement?")
    doc.in_question = [first]
    choices = [Choice(f"{each.verb}…", each, hint=each.help) for each in RELATIONS]
    await relate_to_found(doc, ask, await ask.pick(f"{first}…", choices), first)


async def choose_relation(doc: OpenDebate, ask: Prompts, first: str, second: str) -> None:
    ways = [(each, first, second) for each in RELATIONS]
    ways += [(each, second, first) for each in (SUPPORTS, OBJECTS)]
    choices: list[Choice[tuple[Relation, str, str] | None]] = [
        Choice(f"{a} {each.verb} {b}", (each, a, b)) for each, a, b in ways
    ]
    # First, so that a second Enter links nothing that nobody chose.
    choices.insert(0, Choice("They are unrelated", None))
    if way := await ask.pick("How do they relate?", choices):
        relate(doc, *way, settles=True)
    else:
        reject(doc, first, second)


def separate(doc: OpenDebate, id: str) -> None:
    done = f"{id} is no instance of {doc.view.claim_of[id]} any more."
    doc.edit(edits.separate(doc.document, id, doc.reading), done, select=id)


def take_back(doc: OpenDebate, ties: Sequence[Tie]) -> None:
    after, reading = doc.document, doc.reading
    for tie in ties:
        if tie.kind == "unrelated":
            after = edits.unreject(after, tie.first, tie.second)
        elif tie.kind == "claim":
            after = edits.separate(after, tie.second, reading)
        elif tie.kind == "issue":
            after = edits.toggle_position(after, tie.id, tie.second)
        elif graph_of(after, reading).get(tie.id):
            after = edits.delete(after, tie.id, reading)
    left = graph_of(after, reading).entries
    gone = ", ".join(id for id in doc.view.graph.entries if id not in left)
    doc.edit(after, f"Taken back{gone and f', which deletes {gone}'}. u undoes that.")
