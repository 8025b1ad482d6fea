"""From nodes and edges to units and relations."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from argmine.document.model import Connector, Entry, Link, Stance, Statement
from argmine.formats.aif.analysis import Analysis, node_for, speech
from argmine.formats.assembly import Item, Relation, Unit, as_labels, check_references, weight_of
from argmine.formats.spans.anchoring import Search
from argmine.text import quotes
from argmine.text.words import shorten

_DIALOGUE = ("L", "YA", "TA")
# Illocutions that point at a statement without putting it forward. Agreeing counts, but last.
_NOT_SAYING = ("Analysing", "Disagreeing", "Challenging", "Pure Challenging")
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
        self._search = Search(analysis.text)

    def units(self) -> Iterator[Unit]:
        for key, node in self._nodes.items():
            if node.type != "I" and key not in self._reported:
                continue
            id, old = self._known.get(key, ("", None))
            if not isinstance(old, Statement):
                id, old = "", Statement()
            locutions = self._locutions[key] if node.type == "I" else [key]
            speakers = [speech(self._nodes[each])[0] for each in locutions] or [old.speaker]
            speaker, *others = [
                *dict.fromkeys(filter(None, [node.speaker, *speakers])),
                "",
            ]
            notes = [old.note, node.note, *(f"Also said by {name}" for name in others if name)]
            note = "; ".join(dict.fromkeys(filter(None, [*notes, *self._asides[key]])))
            span, remark = self._span(key, locutions)
            if node.type == "L":
                remark = "; ".join(
                    filter(None, ["a locution that a link starts or ends at", remark])
                )
            statement = replace(old, text=node.text, speaker=speaker, note=note)
            yield Unit(key, statement, span, id, node.main_claim, remark)

    def relations(self) -> Iterator[Relation]:
        for key, (inputs, targets, remark) in self._ends.items():
            node = self._nodes[key]
            former, kind = self._former_link(key), Connector if node.type == "RA" else Stance
            link = former or kind(labels=as_labels(kind=node.label), note=node.note)
            if isinstance(link, Stance) and node.outweighed:
                link = replace(link, outweighed=True)
            relation = Relation(key, link, inputs, targets, remark=remark, type=node.argument_type)
            yield self._as_before(relation) if former else relation

    def others(self) -> Iterator[Item]:
        """What is neither a unit nor a link."""
        saying = {key for keys in self._locutions.values() for key in keys}
        for key, node in self._nodes.items():
            if node.type in ("I", "RA", "CA") or key in self._reported or self._former_link(key):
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
            elif self._type(end) == "L" and start in self._ends and self._targets(start):
                remark = "an edge to a locution, from a link that has another conclusion or target"
                yield Item(f"{start}→{end}", "other", "left_out", remark)
        for key in self._analysis.spans:
            if key not in self._nodes:
                yield Item(f"node{key}", "other", "left_out", "a highlight whose node is gone")
        yield from self._analysis.others

    def _type(self, key: str) -> str:
        return self._nodes[key].type if key in self._nodes else ""

    def _statements(self, keys: list[str]) -> list[str]:
        return [key for key in keys if self._type(key) == "I"]

    def _targets(self, key: str) -> list[str]:
        return [end for end in self._out_of[key] if self._type(end) not in _DIALOGUE]

    @cached_property
    def _ends(self) -> dict[str, tuple[list[str], list[str], str]]:
        """The inputs and targets of each link, and a remark if a locution is among them."""
        said = defaultdict(list)
        for statement, locutions in self._locutions.items():
            for locution in locutions:
                said[locution].append(statement)
        ends, references = {}, 0
        for key, node in self._nodes.items():
            if node.type not in ("RA", "CA") and not self._former_link(key):
                continue
            inputs, targets = list(filter(self._is_input, self._into[key])), self._targets(key)
            starts = [start for start in self._into[key] if self._type(start) == "L"]
            stops = [end for end in self._out_of[key] if self._type(end) == "L" and not targets]
            check_references(
                references := references + sum(len(said[each]) for each in (*starts, *stops))
            )
            targets += _standing_for(stops, said, set(inputs))
            inputs += _standing_for(starts, said, set(targets))
            remark = "it starts or ends at a locution, for which a statement stands"
            ends[key] = inputs, targets, remark if starts or stops else ""
        return ends

    @cached_property
    def _reported(self) -> set[str]:
        """The locutions that become statements themselves."""
        ends = (key for inputs, targets, _ in self._ends.values() for key in (*inputs, *targets))
        return {key for key in ends if self._type(key) == "L"}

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
        link, label = relation.link, self._nodes[relation.key].label
        keys = {self._known[key][0]: key for key in relation.inputs if key in self._known}
        lever = keys.get(link.lever_statement, "") if isinstance(link, Connector) else ""
        ordered = [*(keys[id] for id in link.inputs if id in keys), *relation.inputs]
        premises = [key for key in ordered if key != lever] or ordered
        if label != node_for(link).label:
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
        for key, node in sorted(self._nodes.items(), key=lambda each: each[1].text == "Agreeing"):
            if node.type == "YA" and node.text not in _NOT_SAYING:
                said = [start for start in self._into[key] if self._type(start) == "L"]
                ends = self._statements(self._out_of[key])
                weight = sum(weight_of(self._nodes[key].text, spans.get(key, ())) for key in said)
                check_references(references := references + weight * len(ends))
                for end in ends:
                    locutions[end] += said
        return locutions

    def _span(self, key: str, locutions: list[str]) -> tuple[quotes.Span, str]:
        text, marked = self._analysis.text, self._analysis.spans
        parts = [marked[node] for node in dict.fromkeys((key, *locutions)) if node in marked]
        if parts or self._analysis.fully_marked or self._known:
            return (parts[0] if len(parts) == 1 else quotes.joined(text, *parts)), ""
        # With no highlight, look for the words. Those of a dialogue's I node are a rewording.
        wordings = [speech(self._nodes[each])[1] for each in locutions] or [self._nodes[key].text]
        if not (found := next(filter(None, map(self._search.wording, wordings)), None)):
            return (), "its words are not in the text, so it has no span" if text else ""
        self._sought[found[0]] += 1  # nodes with the same words take its occurrences in turn
        remark = "its words occur more than once, so check its span" if len(found) > 1 else ""
        return found[min(self._sought[found[0]], len(found)) - 1], remark


def _standing_for(
    locutions: Sequence[str], said: Mapping[str, list[str]], other_end: set[str]
) -> Iterator[str]:
    """What each locution says. If that is nothing, or is the link's other end, the locution."""
    for locution in locutions:
        statements = said[locution]
        yield from statements if statements and other_end.isdisjoint(statements) else [locution]
