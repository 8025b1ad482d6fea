"""Which node each highlight belongs to, in a text that was saved apart from its graph.

AIFdb numbers the nodes anew, and leaves OVA's numbers in the text. So the words decide.
"""

from collections import defaultdict, deque
from collections.abc import Mapping

from argmine.formats.xaif._analysis import Node
from argmine.importing.search import words_of
from argmine.text.display import shorten
from argmine.text.quotes import Span, words_at

# The share of their words that a node and a highlight must have in common.
_ALIKE = 0.5
# Past this many pairs, only equal words are matched.
_PAIR_LIMIT = 1_000_000


def speech(locution: Node) -> tuple[str, str]:
    """Who speaks in `Name: words`, and the words."""
    if locution.speaker and locution.text.startswith(f"{locution.speaker}:"):
        return locution.speaker, locution.text[len(locution.speaker) + 1 :]
    speaker, colon, words = locution.text.partition(":")
    return (shorten(speaker), words) if colon else (locution.speaker, speaker)


def matched(
    nodes: Mapping[str, Node], text: str, highlights: Mapping[str, Span]
) -> dict[str, Span]:
    """The highlights by their nodes. One that has none keeps its ID, unless a node has that."""
    marked = {
        id: words_of(words_at(text, span))
        for id, span in sorted(highlights.items(), key=lambda each: each[1])
    }
    # Locutions come first: in a dialogue it is they that are highlighted.
    wordings = {key: words_of(speech(node)[1]) for key, node in nodes.items() if node.type == "L"}
    wordings |= {key: words_of(node.text) for key, node in nodes.items() if node.type == "I"}
    own = {id: id for id in marked if id in wordings}
    agreeing = sum(_likeness(set(marked[id]), set(wordings[id])) >= _ALIKE for id in own)
    node_of = own if 2 * agreeing >= len(own) else {}
    for match in (_equal, _alike):
        taken = set(node_of.values())
        node_of |= match(
            {id: words for id, words in marked.items() if id not in node_of},
            {key: words for key, words in wordings.items() if key not in taken},
        )
    return {
        node_of.get(id, f"{id} of the text" if id in nodes else id): span
        for id, span in highlights.items()
    }


def _equal(marked: Mapping[str, list[str]], wordings: Mapping[str, list[str]]) -> dict[str, str]:
    """Highlights with the same words take the nodes that have them in turn."""
    keys: dict[str, deque[str]] = defaultdict(deque)
    for key, words in wordings.items():
        keys["".join(words)].append(key)
    return {id: found.popleft() for id, words in marked.items() if (found := keys["".join(words)])}


def _alike(marked: Mapping[str, list[str]], wordings: Mapping[str, list[str]]) -> dict[str, str]:
    """The most alike first."""
    if len(marked) * len(wordings) > _PAIR_LIMIT:
        return {}
    sets = {key: set(words) for key, words in wordings.items()}
    pairs = [
        (likeness, id, key)
        for id, words in zip(marked, map(set, marked.values()), strict=True)
        for key, others in sets.items()
        if (likeness := _likeness(words, others)) >= _ALIKE
    ]
    node_of: dict[str, str] = {}
    for _, id, key in sorted(pairs, key=lambda pair: -pair[0]):
        if id not in node_of and key in sets:
            node_of[id] = key
            del sets[key]
    return node_of


def _likeness(first: set[str], second: set[str]) -> float:
    common = len(first & second)
    return common / (len(first) + len(second) - common or 1)
