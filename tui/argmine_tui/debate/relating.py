"""Finding two entries of a debate, and relating them: as one claim, by a link or on an issue."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import Literal, NamedTuple

from argmine import edits
from argmine.document.model import Document, Graph, Issue, Statement, key_of, local_id
from argmine.document.outline import label
from argmine.document.readings import graph_of
from argmine.edits import new_id
from argmine.errors import ArgmineError
from argmine.text.quotes import words_at
from argmine.text.words import shorten
from argmine_tui.debate.open_debate import DebateView, OpenDebate
from argmine_tui.prompts import Choice, Prompts


class Tie(NamedTuple):
    first: str
    second: str
    kind: Literal["claim", "link", "issue", "unrelated"]
    verb: str
    # The claim, the link or the issue.
    id: str = ""

    def __str__(self) -> str:
        both = f"{self.first} and {self.second} are"
        return {
            "claim": f"{both} one claim, {self.id}.",
            "link": f"{self.id}: {self.first} {self.verb} {self.second}.",
            "issue": f"{both} positions on {self.id}.",
            "unrelated": f"{both} unrelated.",
        }[self.kind]


def ties_by_pair(view: DebateView) -> dict[frozenset[str], list[Tie]]:
    found = defaultdict(list)
    for tie in _ties(view):
        found[frozenset((tie.first, tie.second))].append(tie)
    return dict(found)


def _ties(view: DebateView) -> Iterator[Tie]:
    """Each instance of a claim is tied to the first one, and so is each position of an issue."""
    graph = view.graph
    for pair in view.document.rejected:
        if pair.a in graph.statements and pair.b in graph.statements:
            yield Tie(pair.a, pair.b, "unrelated", "unrelated")
    for id in dict.fromkeys(view.claim_of.values()):
        first, *others = view.instances(id)
        yield from (Tie(first, other, "claim", "same", id) for other in others)
    for id, link in graph.links.items():
        if link.inputs and not key_of(id):
            verb = graph.stances[id].type or "stance" if id in graph.stances else "supports"
            yield Tie(link.inputs[0], link.target, "link", verb, id)
    for id, issue in view.document.issues.items():
        for other in () if issue.proposed else issue.positions[1:]:
            yield Tie(issue.positions[0], other, "issue", "issue", id)


# What a person says of two entries of a debate, and taking that back.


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
        done = f"{first} and {second} are one claim, {id}.{_other_direction(graph, new)}"
    elif relation is CONTRADICTS:
        id, done = next(iter(new), first), f"{first} and {second} rebut each other."
    else:
        id = new[0]
        verb = graph.stances[id].type if relation is OBJECTS else "supports"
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
    after = edits.separate(doc.document, id, doc.reading)
    done, left = (
        f"{id} is no instance of {doc.view.claim_of[id]} any more.",
        graph_of(after, doc.reading),
    )
    if gone := [each for each in doc.view.graph.stances if each not in left.stances]:
        done += f" That takes back {', '.join(gone)}."
    doc.edit(after, done, select=id)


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


# Finding any statement or link of a debate's documents by typing some of its words.

SEARCHING = "Type some of its words, its ID, or its document's key, in any order."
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

    return await ask.pick(question, hits, f"{advice} {SEARCHING}".lstrip())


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
    issues = doc.document.issues.items()
    choices = [Choice(f"{id} {issue.text}", id) for id, issue in issues if not issue.proposed]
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


async def reword(doc: OpenDebate, ask: Prompts, id: str) -> None:
    issue = doc.document.issues[id]

    def reworded(text: str) -> Document:
        return edits.set_issue(doc.document, id, replace(issue, text=text.strip()))

    doc.edit(await ask.text(f"The question of {id}", issue.text, reworded), f"Reworded {id}.")


def delete(doc: OpenDebate, id: str) -> None:
    doc.edit(edits.set_issue(doc.document, id, None), f"Deleted {id}. u brings it back.")


def _positions(document: Document, id: str) -> str:
    return f"The positions on {id}: {', '.join(document.issues[id].positions) or 'none'}."
