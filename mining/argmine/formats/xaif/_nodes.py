"""From nodes and edges to units and relations."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from argmine.document.model import Connector, Entry, Link, Stance, Statement
from argmine.formats.xaif._analysis import Analysis, node_for
from argmine.importing.account import Item
from argmine.importing.assembly import Relation, Unit, check_references, weight_of
from argmine.text import quotes
from argmine.text.display import shorten

_DIALOGUE = ("L", "YA", "TA")
_ASIDES = {"MA": ("a rephrase", "Rephrases"), "PA": ("a preference", "Preferred to")}


class Nodes:
    """`known` has the ID and entry that a node had when we wrote it, if we did."""

    def __init__(self, analysis: Analysis, known: Mapping[str, tuple[str, Entry]]) -> None:
        self._analysis, self._known = analysis, known
        self._nodes = analysis.nodes
        self._into: dict[str, list[str]] = defaultdict(list)
        self._out_of: dict[str, list[str]] = defaultdict(list)
        for start, end in analysis.edges:
            self._out_of[start].append(end)
            self._into[end].append(start)
        self._sought: Counter[quotes.Span] = Counter()

    def units(self) -> Iterator[Unit]:
        for key, node in self._nodes.items():
            if node.type != "I":
                continue
            id, old = self._known.get(key, ("", None))
            if not isinstance(old, Statement):
                id, old = "", Statement()
            locutions = self._locutions[key]
            speakers = (self._speech(locution)[0] for locution in locutions)
            notes = [f"Said by {speaker}" for speaker in speakers if speaker]
            note = "; ".join(dict.fromkeys(filter(None, [old.note, *notes, *self._asides[key]])))
            span, remark = self._span(key, locutions)
            yield Unit(key, replace(old, text=node.text, note=note), span, id, remark=remark)

    def relations(self) -> Iterator[Relation]:
        for key, node in self._nodes.items():
            inputs = [start for start in self._into[key] if self._is_input(start)]
            targets = [end for end in self._out_of[key] if self._type(end) not in _DIALOGUE]
            if former := self._former_link(key):
                yield self._as_before(Relation(key, former, inputs, targets))
            elif node.type in ("RA", "CA"):
                link = Connector(note=node.text) if node.type == "RA" else Stance(note=node.text)
                yield Relation(key, link, inputs, targets)

    def others(self) -> Iterator[Item]:
        """What is neither a unit nor a link."""
        saying = {key for keys in self._locutions.values() for key in keys}
        for key, node in self._nodes.items():
            if node.type in ("I", "RA", "CA") or self._former_link(key):
                continue
            if node.type in _ASIDES:
                what = _ASIDES[node.type][0]
                noted = all(self._statements(ends[key]) for ends in (self._into, self._out_of))
                remark = f"{what}, kept only as a note" if noted else f"{what} of no two statements"
                yield Item(key, "relation", "left_out", remark)
            elif key in saying:
                yield Item(key, "other", "merged")
            elif node.type in _DIALOGUE:
                yield Item(key, "other", "left_out", "part of the dialogue layer")
            else:
                yield Item(key, "other", "left_out", f"a node of type '{shorten(node.type)}'")
        for start, end in self._analysis.edges:
            if {self._type(start), self._type(end)} <= {"I", ""}:
                yield Item(f"{start}→{end}", "other", "left_out", "an edge of no relation")
        for key in self._analysis.spans:
            if key not in self._nodes:
                yield Item(f"node{key}", "other", "left_out", "a highlight whose node is gone")

    def _type(self, key: str) -> str:
        return self._nodes[key].type if key in self._nodes else ""

    def _statements(self, keys: list[str]) -> list[str]:
        return [key for key in keys if self._type(key) == "I"]

    def _is_input(self, key: str) -> bool:
        """An edge from the dialogue only anchors a link, and one from a link is aimed at it."""
        return self._type(key) not in (*_DIALOGUE, "RA", "CA", *_ASIDES)

    def _former_link(self, key: str) -> Link | None:
        """The link that we wrote as this node, if the node can still be that link."""
        _, old = self._known.get(key, ("", None))
        if not isinstance(old, Connector | Stance) or node_for(old).type != self._type(key):
            return None
        on_a_link = not self._statements(self._out_of[key])
        return None if isinstance(old, Stance) and (old.type == "undercuts") != on_a_link else old

    def _as_before(self, relation: Relation) -> Relation:
        """An input keeps the role that it had, and a new one is a joint premise."""
        link, label = relation.link, self._nodes[relation.key].text
        keys = {self._known[key][0]: key for key in relation.inputs if key in self._known}
        lever = keys.get(link.lever_statement, "") if isinstance(link, Connector) else ""
        ordered = [*(keys[id] for id in link.inputs if id in keys), *relation.inputs]
        premises = [key for key in ordered if key != lever] or ordered
        if label != node_for(link).text:
            link = replace(link, note="; ".join(filter(None, [link.note, label])))
        id = self._known[relation.key][0]
        return replace(relation, link=link, inputs=premises, lever=lever, id=id)

    @cached_property
    def _asides(self) -> dict[str, list[str]]:
        notes: dict[str, list[str]] = defaultdict(list)
        references = 0
        for key, node in self._nodes.items():
            if node.type in _ASIDES and not self._former_link(key):
                starts, ends = (
                    self._statements(self._into[key]),
                    self._statements(self._out_of[key]),
                )
                check_references(references := references + len(starts) * len(ends))
                verb = _ASIDES[node.type][1]
                said = [f'{verb} "{shorten(self._nodes[end].text[:200])}"' for end in ends]
                for start in starts:
                    notes[start] += said
        return notes

    @cached_property
    def _locutions(self) -> dict[str, list[str]]:
        """Those in which each statement was said: L -> YA -> I."""
        locutions: dict[str, list[str]] = defaultdict(list)
        spans, references = self._analysis.spans, 0
        for key, node in self._nodes.items():
            if node.type == "YA" and node.text != "Analysing":
                said = [start for start in self._into[key] if self._type(start) == "L"]
                ends = self._statements(self._out_of[key])
                weight = sum(weight_of(self._nodes[key].text, spans.get(key, ())) for key in said)
                check_references(references := references + weight * len(ends))
                for end in ends:
                    locutions[end] += said
        return locutions

    def _speech(self, locution: str) -> tuple[str, str]:
        speaker, colon, words = self._nodes[locution].text.partition(":")
        return (shorten(speaker), words) if colon else ("", speaker)

    def _span(self, key: str, locutions: list[str]) -> tuple[quotes.Span, str]:
        text, marked = self._analysis.text, self._analysis.spans
        if marked or self._known:
            parts = [marked[node] for node in (key, *locutions) if node in marked]
            return (parts[0] if len(parts) == 1 else quotes.joined(text, *parts)), ""
        # With no highlights, look for the words. Those of a dialogue's I node are a rewording.
        words = self._speech(locutions[0])[1] if locutions else self._nodes[key].text
        found = quotes.occurrences(text, words) or quotes.occurrences(text, words.rstrip(" .!?"))
        if not found:
            return (), "its words are not in the text, so it has no span" if text else ""
        self._sought[found[0]] += 1  # nodes with the same words take its occurrences in turn
        remark = "its words occur more than once, so check its span" if len(found) > 1 else ""
        return found[min(self._sought[found[0]], len(found)) - 1], remark
