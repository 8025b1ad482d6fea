"""What a debate says of two entries at a time."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from argmine.document.qualified import key_of
from argmine_tui.state.debate_view import DebateView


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
        for other in issue.positions[1:]:
            yield Tie(issue.positions[0], other, "issue", "issue", id)
