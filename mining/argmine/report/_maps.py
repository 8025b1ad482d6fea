"""The numbered maps of a reading: what each is about, and how they lead to one another."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass

from argmine.document.model import Connector, Graph, Link
from argmine.report._figures import figures


@dataclass(frozen=True)
class Map:
    number: int
    head: str  # a statement, or one of some stances that undercut one another in a circle
    line: str
    links: dict[str, Link]

    @property
    def top_links(self) -> list[Link]:
        return [link for link in self.links.values() if link.target == self.head]

    @property
    def subject(self) -> str:
        """The words before its head in a caption, such as "Reasons for and objections to"."""
        found = set(map(_relation, self.top_links))
        return " and ".join(sorted(found, reverse=True)).capitalize()


def _relation(link: Link) -> str:
    if isinstance(link, Connector):
        return "reasons for"
    return "explanations of" if link.type == "explains" else "objections to"


class Maps:
    def __init__(self, graph: Graph) -> None:
        links = graph.links
        self.all = [
            Map(number, each.head, each.line, {id: links[id] for id in each.layers})
            for number, each in enumerate(figures(graph), 1)
        ]
        self._bearing_on: dict[str, list[int]] = defaultdict(list)
        self._first_use: dict[str, int] = {}
        for each in self.all:
            for target in {link.target for link in each.links.values()}:
                self._bearing_on[target].append(each.number)
            for id in {id for link in each.links.values() for id in link.inputs} - {each.head}:
                self._first_use.setdefault(id, each.number)

    def continued_in(self, id: str, map: Map) -> int | None:
        """The next map that shows more of what bears on a statement of this one."""
        numbers = self._bearing_on.get(id, [])
        later = bisect_right(numbers, map.number)
        if later and numbers[later - 1] == map.number:
            return numbers[later] if later < len(numbers) else None
        return numbers[0] if numbers else None

    def continued_from(self, map: Map) -> list[int]:
        """The map in which its head bears on something, and the last one about the same head."""
        numbers = self._bearing_on[map.head]
        earlier = bisect_left(numbers, map.number)
        found = self._first_use.get(map.head), numbers[earlier - 1] if earlier else None
        return list(dict.fromkeys(filter(None, found)))

    def part(self, map: Map) -> str:
        """Its place among several maps about the same head."""
        numbers = self._bearing_on[map.head]
        place = bisect_right(numbers, map.number)
        return f"part {place:,} of {len(numbers):,}" if len(numbers) > 1 else ""
