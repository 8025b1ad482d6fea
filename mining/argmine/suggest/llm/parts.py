"""The part of a text that one request is about, with what it is told of the rest."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, islice, zip_longest
from math import ceil

from argmine.document.ids import renamed
from argmine.document.labels import LabelLists
from argmine.document.model import Candidate, Connector, Document, Graph, Link, Stance, Statement
from argmine.text.paragraphs import paragraph_at
from argmine.text.prose import speaker_of
from argmine.text.quotes import Fragment, extent, words_at
from argmine.text.words import shorten

_WORDS_AFTER_A_CUE = 24  # characters, which tell apart two equal cues of a sentence


@dataclass(frozen=True)
class Part:
    """Sentences and cues are numbered from 1 in each part, and so is what is known."""

    text: str = ""
    sentences: Sequence[Fragment] = ()
    cues: Sequence[Candidate] = ()
    known: Graph = field(default_factory=Graph)  # under the IDs K1 and M1
    names: Mapping[str, str] = field(default_factory=dict)  # the real ID for each of those
    before: Sequence[Fragment] = ()  # the sentences that its first words may refer to
    goes_on: bool = False
    labels: LabelLists = field(default_factory=dict)  # those that its new entries are to get

    def number_at(self, offset: int) -> int:
        """The number of the sentence at an offset, or 0 outside the part."""
        if not self.sentences or offset >= self.sentences[-1][1]:
            return 0
        return bisect_right(self.sentences, offset, key=_start)

    def numbered(self) -> str:
        """Each line opens with a number, so no line of the text can pass for one of the prompt."""
        lines, last = [], paragraph_at(self.text, self.sentences[0][0])
        for number, sentence in enumerate(self.sentences, 1):
            paragraph = paragraph_at(self.text, sentence[0])
            lines += [""] * (paragraph != last)
            speaker = " ".join(speaker_of(self.text, (sentence,)).split())
            label = f"({speaker}) " if speaker else ""
            lines.append(f"[{number}] {label}{words_at(self.text, (sentence,))}")
            last = paragraph
        return "\n".join(lines)

    def material(self) -> str:
        """All that the model is shown of the document."""
        statements, links = self.known.statements.items(), self.known.links.items()
        sections = {
            "What comes just before, only for context": words_at(self.text, tuple(self.before)),
            "The text, which goes on after this part" if self.goes_on else "The text": (
                self.numbered() if self.sentences else ""
            ),
            "Known statements": "\n".join(self._statement(*each) for each in statements),
            "Known links": "\n".join(_link(*each) for each in links),
            "Cues": "\n".join(self._cue(*each) for each in enumerate(self.cues, 1)),
        }
        return "\n\n".join(f"## {title}\n\n{body}" for title, body in sections.items() if body)

    def _statement(self, id: str, statement: Statement) -> str:
        number = self.number_at(statement.at[0][0]) if statement.at else 0
        marks = (
            f"in sentence {number}" if number else "",
            "main claim" if id in self.known.main_claims else "",
            f"speaker: {statement.speaker}" if statement.speaker else "",
        )
        about = ", ".join(filter(None, marks))
        return " ".join(f"{id}{about and f' ({about})'}: {statement.text}".split())

    def _cue(self, number: int, cue: Candidate) -> str:
        start, end = extent(cue.at)
        sentence = self.number_at(start)
        stop = min(end + _WORDS_AFTER_A_CUE, self.sentences[sentence - 1][1])
        after = words_at(self.text, ((end, stop),))
        return f'C{number} in sentence {sentence}: "{words_at(self.text, cue.at)}" {after}'

    def lines(self) -> str:
        """Where it stands, for a notice."""
        start, end = extent(tuple(self.sentences))
        first, last = (self.text.count("\n", 0, offset) + 1 for offset in (start, end))
        opening = shorten(words_at(self.text, (self.sentences[0],)), 40)
        where = f"line {first}" if first == last else f"lines {first} to {last}"
        return f'{where} (from "{opening}")'


def verb_of(link: Link) -> str:
    """A link's type, as the prompts name it."""
    return link.type or "rebuts" if isinstance(link, Stance) else "supports"


def _link(id: str, link: Link) -> str:
    return f"{id}: {' with '.join(link.inputs)} {verb_of(link)} {link.target}"


def _start(fragment: Fragment) -> int:
    return fragment[0]


class Cutter:
    """Cuts sentences into runs of about equal length, where possible between paragraphs."""

    def __init__(self, text: str, sentences: Sequence[Fragment]) -> None:
        self._sums = [0, *accumulate(end - start for start, end in sentences)]
        self._paragraphs = [paragraph_at(text, start) for start, _ in sentences]

    def length(self, first: int, stop: int) -> int:
        return self._sums[stop] - self._sums[first]

    def stop(self, first: int, size: int) -> int:
        """Where the run from one sentence ends. Only a single sentence is longer than `size`."""
        count = len(self._paragraphs)
        if (rest := self.length(first, count)) <= size:
            return count
        even = rest / ceil(rest / size)

        def badness(stop: int) -> float:
            is_break = stop == count or self._paragraphs[stop] != self._paragraphs[stop - 1]
            return abs(self.length(first, stop) - even) + (0 if is_break else even / 2)

        stops = range(first + 1, bisect_right(self._sums, self._sums[first] + size))
        return min(stops, key=badness, default=first + 1)


class Outline:
    """The graph so far. What a part is told of it does not grow with it, nor does the cost."""

    def __init__(self, graph: Graph) -> None:
        self.main_claims: dict[str, None] = {}
        self.loose: dict[str, None] = {}  # the statements that bear on nothing
        self.statements: dict[str, Statement] = {}
        self._links: dict[str, Link] = {}
        self._bearing: dict[str, list[str]] = defaultdict(list)
        self._placed: list[tuple[int, str]] = []
        self.add(graph)

    def add(self, graph: Graph | Document) -> None:
        self.main_claims.update(dict.fromkeys(graph.main_claims))
        for id, statement in graph.statements.items():
            self.statements[id], self.loose[id] = statement, None
            if statement.at:
                insort(self._placed, (statement.at[0][0], id))
        for id, link in graph.links.items():
            self._links[id] = link
            self._bearing[link.target].append(id)
            for source in link.inputs:
                self.loose.pop(source, None)

    def around(self, stretch: Fragment, count: int) -> list[str]:
        """The statements in a stretch, and `count` of those that it is likeliest to bear on."""
        placed = self._placed
        first, stop = (bisect_left(placed, (offset, "")) for offset in stretch)
        before = (id for _, id in reversed(placed[max(0, first - count) : first]))
        after = (id for _, id in placed[stop : stop + count])
        loose = islice(reversed(self.loose), count)
        in_turn = chain.from_iterable(zip_longest(self.top(count), before, after, loose))
        others = list(dict.fromkeys(filter(None, in_turn)))[:count]
        return [*(id for _, id in placed[first:stop]), *others]

    def top(self, count: int) -> list[str]:
        """The main claims, then what bears on them, and so on."""
        found = dict.fromkeys(islice(self.main_claims, count))
        pending = deque(found)
        while pending and len(found) < count:
            for link in self._bearing.get(pending.popleft(), [])[:count]:
                new = [id for id in self._links[link].inputs if id not in found]
                found.update(dict.fromkeys(new))
                pending += new
        return list(found)[:count]

    def shown(self, ids: Iterable[str]) -> tuple[Graph, dict[str, str]]:
        """Some statements with the links among them under short IDs, and the real ID of each."""
        chosen = {id: self.statements[id] for id in ids if id in self.statements}
        in_order = sorted(chosen, key=lambda id: chosen[id].at)
        links = dict(self._among(in_order))
        short = {id: f"K{number}" for number, id in enumerate(in_order, 1)}
        short |= {id: f"M{number}" for number, id in enumerate(links, 1)}
        graph = Graph(
            {id: chosen[id] for id in in_order},
            *by_kind(links),
            main_claims=tuple(id for id in in_order if id in self.main_claims),
        )
        return renamed(graph, short), {name: id for id, name in short.items()}

    def _among(self, ids: Sequence[str]) -> Iterator[tuple[str, Link]]:
        present, targets = set(ids), deque(ids)
        while targets:
            for id in self._bearing.get(targets.popleft(), ()):
                if present.issuperset(self._links[id].inputs):
                    targets.append(id)
                    yield id, self._links[id]


def by_kind(links: Mapping[str, Link]) -> tuple[dict[str, Connector], dict[str, Stance]]:
    return (
        {id: link for id, link in links.items() if isinstance(link, Connector)},
        {id: link for id, link in links.items() if isinstance(link, Stance)},
    )
