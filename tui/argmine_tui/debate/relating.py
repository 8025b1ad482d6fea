"""Finding two entries of a debate, and relating them: as one claim, by a link or on an issue."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from argmine import edits
from argmine.document.model import Document, Graph, Issue, Statement, key_of, local_id
from argmine.document.outline import label
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError
from argmine.text.quotes import words_at
from argmine.text.words import shorten
from argmine_tui.debate.open_debate import DebateView, OpenDebate
from argmine_tui.prompts import Choice, Prompts


class Relation(NamedTuple):
    key: str
    label: str
    help: str
    # What stands between the two IDs, where the second is asked for.
    verb: str
    edit: Callable[[Document, str, str, str], Document]


SAME = Relation("=", "same", "Both make the same claim.", "is the same claim as", edits.same)
_SUPPORTS = Relation(
    "l", "supports", "The first is a reason for the second.", "is a reason for", edits.support
)
_OBJECTS = Relation(
    "o", "objects to", "The first objects to the second.", "objects to", edits.object_to
)
CONTRADICTS = Relation(
    "c", "contradicts", "They cannot both be true.", "contradicts", edits.contradict
)
RELATIONS = (SAME, _SUPPORTS, _OBJECTS, CONTRADICTS)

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
        done = f"{first} and {second} are one claim, {id}.{_other_direction(graph, new)}"
    elif relation is CONTRADICTS:
        id, done = next(iter(new), first), f"{first} and {second} rebut each other."
    else:
        id = new[0]
        verb = graph.stances[id].type if relation is _OBJECTS else "supports"
        done = f"{id}: {first} {verb} {second}.{_other_direction(graph, new[1:])}"
    doc.edit(after, done, select=id, settles=settles)


def _other_direction(graph: Graph, added: Sequence[str]) -> str:
    if not added:
        return ""
    stance = graph.stances[added[0]]
    more = f", and {len(added) - 1:,} more go back" if added[1:] else ""
    return (
        f" Between two texts a denial is mutual, so {stance.source} {stance.type} "
        f"{stance.target} in turn ({added[0]}){more}."
    )


def reject(doc: OpenDebate, first: str, second: str) -> None:
    after = edits.reject(doc.document, first, second)
    doc.edit(after, f"{first} and {second} are unrelated.", settles=True)


async def relate_to_found(doc: OpenDebate, ask: Prompts, relation: Relation, first: str) -> None:
    question, objects = f"{first} {relation.verb}…", relation is _OBJECTS
    second = await find(doc, ask, question, _TARGET if objects else "", beside=first, links=objects)
    relate(doc, relation, first, second)


async def relate_any(doc: OpenDebate, ask: Prompts) -> None:
    first = await find(doc, ask, "Link which statement?")
    doc.in_question = [first]
    choices = [Choice(f"{each.verb}…", each, hint=each.help) for each in RELATIONS]
    await relate_to_found(doc, ask, await ask.pick(f"{first}…", choices), first)


async def choose_relation(doc: OpenDebate, ask: Prompts, first: str, second: str) -> None:
    ways = [(each, first, second) for each in RELATIONS]
    ways += [(each, second, first) for each in (_SUPPORTS, _OBJECTS)]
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
    after = edits.separate(doc.document, id, doc.reading)
    left = graph_of(after, doc.reading)
    done = f"{id} is no instance of {doc.view.claim_of[id]} any more."
    if gone := [each for each in doc.view.graph.stances if each not in left.stances]:
        done += f" That takes back {', '.join(gone)}."
    doc.edit(after, done, select=id)


# Finding any statement or link of a debate's documents by typing some of its words.

_SEARCHING = "Type some of its words, its ID, or its document's key, in any order."
_MOST_HITS = 200


async def find(
    doc: OpenDebate,
    ask: Prompts,
    question: str,
    advice: str = "",
    *,
    beside: str = "",
    links: bool = False,
    first: Sequence[Choice[str]] = (),
) -> str:
    """A statement, or with `links` any entry. `beside` stays in view, and is not offered.

    The choices in `first` head the list for as long as nothing is typed.
    """
    view, doc.in_question = doc.view, [beside] if beside else ()
    ids = _likeliest_first(doc, beside) + (list(view.graph.links) if links else [])
    words_of = cache(lambda id: _words_of(view, id))

    def hits(typed: str) -> list[Choice[str]]:
        words = typed.casefold().split()
        found: Iterable[str] = ids
        for word in words:
            found = [id for id in found if word in words_of(id)]
        if words:  # who types s1 means S1, not S12
            found = sorted(found, key=lambda id: _names(id).isdisjoint(words))
        rows = (_choice(view, id) for id in islice(found, _MOST_HITS))
        return [*(() if words else first), *rows]

    return await ask.pick(question, hits, f"{advice} {_SEARCHING}".lstrip())


def _likeliest_first(doc: OpenDebate, beside: str) -> list[str]:
    """Those that are proposed with it, the main claims, the debate's own, and then all others."""
    view, pairs = doc.view, found.pairs if (found := doc.proposals.get()) else ()
    proposed = [id for pair in pairs if beside in (pair.a, pair.b) for id in (pair.a, pair.b)]
    own = [id for id in view.order if not key_of(id)]
    ids = dict.fromkeys([*proposed, *view.graph.main_claims, *own, *view.order])
    home = key_of(beside) or None
    others = (id for id in ids if id != beside and id in view.statements)
    return sorted(others, key=lambda id: key_of(id) == home)


def _names(id: str) -> set[str]:
    return {id.casefold(), local_id(id).casefold()}


def _words_of(view: DebateView, id: str) -> str:
    """A statement is found by its wording or its words in the text, and a link by its inputs."""
    entry = view.graph.get(id)
    inputs = () if entry is None or isinstance(entry, Statement) else entry.inputs
    parts = [id, *(label(view.graph, each) for each in (id, *inputs))]
    return " ".join([*parts, *inputs, words_at(view.text, view.spans.get(id, ()))]).casefold()


def _choice(view: DebateView, id: str) -> Choice[str]:
    words = view.describe(id)
    return Choice(words, id, view.span(id), shorten(words, 230))


# Raising an issue, and choosing its positions.

_ASKING = (
    "An issue is a question to which the documents give answers that exclude each other. Those "
    "are its positions, and each rebuts every other one."
)
_PRESUMING = (
    "Choose the side that does not bear the burden of proof. It prevails unless the issue is "
    "resolved for another."
)


async def add_issue(doc: OpenDebate, ask: Prompts, *positions: str) -> None:
    """Unless two positions are given, they are asked for next."""
    id = edits.new_id(doc.document, Issue)
    added = partial(edits.add_issue, doc.document, positions=positions)
    document = await ask.text("The question at issue", "", added, _ASKING)
    doc.edit(document, f"Raised the issue {id}.", select=id, settles=len(positions) > 1)
    if len(positions) < 2:
        await choose_positions(doc, ask, id)


async def take_position(doc: OpenDebate, ask: Prompts, *statements: str) -> None:
    """Make statements positions on an issue that is there, or on a new one."""
    issues = doc.document.issues.items()
    choices = [Choice(f"{id} {issue.text}", id) for id, issue in issues if not issue.proposed]
    question = f"{' and '.join(statements)}: on which issue?"
    if not (choices and (id := await ask.pick(question, [Choice("A new issue", ""), *choices]))):
        return await add_issue(doc, ask, *statements)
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


async def presume(doc: OpenDebate, ask: Prompts, id: str) -> None:
    view, issue = doc.view, doc.document.issues[id]
    choices = [*(_choice(view, each) for each in issue.positions), Choice("None of them", "")]
    question = "Which position prevails if nothing is settled?"
    position = await ask.pick(question, choices, _PRESUMING, issue.presumption or None)
    done = f"{position or 'No position'} has the presumption on {id}."
    doc.edit(edits.presume(doc.document, id, position), done, select=id)


def make_mutual(doc: OpenDebate, stances: Sequence[str]) -> None:
    after = doc.document
    for id in stances:
        with suppress(ArgmineError):  # an earlier one's other direction may serve it too
            after = edits.make_mutual(after, id, doc.reading)
    doc.edit(after, f"Added the other direction of {shorten(', '.join(stances))}.")


async def reword_issue(doc: OpenDebate, ask: Prompts, id: str) -> None:
    issue = doc.document.issues[id]

    def reworded(text: str) -> Document:
        return edits.set_issue(doc.document, id, replace(issue, text=text.strip()))

    doc.edit(await ask.text(f"The question of {id}", issue.text, reworded), f"Reworded {id}.")


def delete_issue(doc: OpenDebate, id: str) -> None:
    doc.edit(edits.set_issue(doc.document, id, None), f"Deleted {id}. u brings it back.")


def _positions(document: Document, id: str) -> str:
    return f"The positions on {id}: {', '.join(document.issues[id].positions) or 'none'}."
