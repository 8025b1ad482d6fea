"""The fewest keys that select words, or turn one wording into another from left to right.

The search knows the editor's usual keys, selecting with Shift among them, and those that the
app adds.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from functools import cache
from heapq import heappop, heappush
from math import inf

from textual.document._document import Document
from textual.document._document_navigator import DocumentNavigator
from textual.document._wrapped_document import WrappedDocument

_WORD_EDGE = re.compile(r"(?<=\W)(?=\w)|(?<=\w)(?=\W)")
_NEXT_WORD = re.compile(r"\s*\w+")
# To move over fewer characters than this saves nothing on typing them.
_WORTH_KEEPING = 3


def keys_to_select(selector, arrived, engine):
    """The fewest of the selector's keys that lead to a selection that will do."""
    queue, seen = deque([(selector.selection, [])]), set()
    clause_at, sentence_at = cache(engine.clause_at), cache(engine.sentence_at)
    begins_clause = cache(selector.begins_clause)
    while not arrived(queue[0][0]):
        selection, keys = queue.popleft()
        moves = {
            "right": selection.stepped(1),
            "left": selection.stepped(-1),
            ".": selection.leapt(1, begins_clause),
            ",": selection.leapt(-1, begins_clause),
        }
        if selector.check_action("mark", ()):
            moves |= {"tab": selection.flipped(), "space": selection.toggled()}
            moves["backspace"] = selection.without_last()
            moves |= {"c": selection.by(clause_at), "s": selection.by(sentence_at)}
        queue += ((moved, [*keys, key]) for key, moved in moves.items() if moved not in seen)
        seen.update(moves.values())
    return queue[0][1]


def shortest_ways(start, moves):
    """The keys to everything that can be reached. `moves` gives pairs of a key and its result."""
    ways, queue = {start: ()}, deque([start])
    while queue:
        here = queue.popleft()
        for key, there in moves(here):
            if there not in ways:
                ways[there] = (*ways[here], key)
                queue.append(there)
    return ways


class Retyping:
    """`aids` has the app's own `completions`, `clause_starts`, `without_clause` and `tidied`."""

    def __init__(self, target, width, aids):
        self.target, self.width, self.aids = target, width, aids
        for name in ("_done", "_typings", "_places", "_least_typing"):
            setattr(self, name, cache(getattr(self, name)))

    def keys_from(self, old, patience=inf):
        """An A* search in which editing and moving on take turns.

        After `patience` steps it settles for the shortest whole way that it has met.
        """
        queue, seen = [], set()

        def offer(keys, turn, before, after):
            if (done := self._done(before)) is not None:
                least = len(keys) + self._least_typing(after)[done]
                heappush(queue, (least, keys, turn, before, after))

        offer(("ctrl+u",), "edit", "", "")
        for keys, (before, after) in self._without_last_clauses(old):
            offer(keys, "move", before, after)
            text = before + after
            for dest, way in self._moves(text, len(before), 0):
                offer(keys + way, "edit", text[:dest], text[dest:])
        while True:
            if len(seen) >= patience and (keys := self._shortest_whole_way(queue)):
                return keys
            _, keys, turn, before, after = heappop(queue)
            if self._tidied(text := before + after) == self.target:
                return keys
            if (state := (turn, self._done(before), after)) in seen:
                continue
            seen.add(state)
            if turn == "edit":
                for way, typed, rest in self._edits(before, after):
                    offer(keys + way, "move", typed, rest)
                offer((*keys, "ctrl+o"), "edit", *self.aids.without_clause(before, after))
            else:
                for dest, way in self._moves(text, len(before), len(before)):
                    offer(keys + way, "edit", text[:dest], text[dest:])

    def _shortest_whole_way(self, queue):
        ways = (keys for _, keys, _, *text in queue if self._tidied("".join(text)) == self.target)
        return min(ways, key=len, default=None)

    def _least_typing(self, after):
        """For each place in the target, the keys that its later words need at the least."""
        target, kept, least = self.target, set(), [0] * (len(self.target) + 1)
        for at in range(len(target)):
            if target[at : at + _WORTH_KEEPING] in after:
                kept.update(range(at, at + _WORTH_KEEPING))
        for word in re.finditer(r"\w+", target):
            start, end = word.span()
            whole = next(keys for _, done, keys in self._typings(target[:start]) if done >= end)
            cost = min(len(whole), len(set(range(start, end)) - kept))
            least[: start + 1] = [each + cost for each in least[: start + 1]]
        return least

    def _tidied(self, text):
        return self.aids.tidied(text)

    def _done(self, before):
        """How much of the target a text has, or None if it strays. Tab may leave a spare space."""
        words = self._tidied(before)
        if not self.target.startswith(words):
            return None
        if before.endswith(" "):
            following = self.target[len(words) : len(words) + 1]
            return len(words) + (following == " ") if following in " .," else None
        return len(words)

    def _without_last_clauses(self, old):
        parts = old, ""
        for count in range(4):
            yield ("ctrl+o",) * count, parts
            parts = self.aids.without_clause(*parts)

    def _places(self, text, cursor):
        """The keys to each offset, paired with the column that Up and Down still aim for, or 0."""
        wrapped = WrappedDocument(Document(text), self.width)
        wrapped.get_sections = cache(wrapped.get_sections)
        navigator = DocumentNavigator(wrapped)
        edges = [0, *(edge.start() for edge in _WORD_EDGE.finditer(text)), len(text)]
        clauses = self.aids.clause_starts(text)
        cell = cache(lambda at: wrapped.location_to_offset((0, at)))
        above_and_below = {}

        @cache
        def along(at):
            left, right = len(text[:at].rstrip()), len(text) - len(text[at:].lstrip())
            found = {
                "left": max(0, at - 1),
                "right": min(len(text), at + 1),
                "ctrl+left": edges[max(0, bisect_left(edges, left) - 1)],
                "ctrl+right": edges[min(len(edges) - 1, bisect_right(edges, right))],
                "home": navigator.get_location_home((0, at))[1],
                "end": navigator.get_location_end((0, at))[1],
                "ctrl+n": next((start for start in clauses if start > at), 0),
            }
            return [(key, (there, 0)) for key, there in found.items()]

        def moves(place):
            at, aim = place
            yield from along(at)
            navigator.last_x_offset = aim = aim or cell(at).x
            if (start := (cell(at).y, aim)) not in above_and_below:
                above_and_below[start] = (
                    ("up", navigator.get_location_above((0, at))),
                    ("down", navigator.get_location_below((0, at))),
                )
            for key, (_, there) in above_and_below[start]:
                yield key, (there, aim if cell(there).x < aim else 0)

        return shortest_ways((cursor, 0), moves)

    def _moves(self, text, cursor, right):
        """To the first wrong character from `right` on, and to the word edges just before it."""
        while right < len(text) and self._done(text[: right + 1]) is not None:
            right += 1
        edges = [0, *(edge.start() for edge in _WORD_EDGE.finditer(text[:right]))]
        places = self._places(text, cursor)
        return [(dest, places[dest, 0]) for dest in {right, *edges[-2:]}]

    def _edits(self, before, after):
        """Delete some of what follows, and type up to where the rest is of use."""
        typings = defaultdict(list)
        for typed, done, typing in self._typings(before):
            typings[self.target[done : done + _WORTH_KEEPING]].append((typed, typing))
        for rest, deleting in self._deletions(before, after).items():
            # After a space, one more does no harm, since the app tidies up.
            for start in {rest, rest.lstrip()}:
                for typed, typing in typings[start[:_WORTH_KEEPING]]:
                    replaces = typing and deleting[-1:] == ("backspace",)
                    yield (*deleting[: -1 if replaces else None], *typing), typed, rest

    def _deletions(self, before, after):
        """The keys for each thing that can be left of `after`."""

        def moves(rest):
            word = _NEXT_WORD.search(rest)
            yield from (("delete", rest[1:]), ("alt+delete", rest[word.end() :] if word else ""))

        ways = shortest_ways(after, moves)
        for (at, _), way in self._places(before + after, len(before)).items():
            rest = after[at - len(before) :]
            if at > len(before) and len(way) < len(ways[rest]) - 1 and "ctrl+n" not in way:
                shifted = (re.sub(r"(\w+)$", r"shift+\1", key) for key in way)
                ways[rest] = (*shifted, "backspace")
        if after and len(before + after) < self.width:
            ways[""] = ("ctrl+k",)
        return ways

    def _typings(self, before):
        """The keys to each later place in the target, with the text that they leave."""
        found, queue = {}, deque([(before, ())])
        while queue:
            text, keys = queue.popleft()
            if (done := self._done(text)) is None or (done, text.endswith(" ")) in found:
                continue
            found[done, text.endswith(" ")] = text, done, keys
            if done < len(self.target):
                queue.append((text + self.target[done], (*keys, self.target[done])))
                offered = self.aids.completions(text)
                for key, rest in zip(("tab", "shift+tab"), offered, strict=False):
                    queue.append((f"{text}{rest} ", (*keys, key)))
        return list(found.values())
