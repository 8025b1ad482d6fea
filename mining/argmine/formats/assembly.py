"""From another tool's units and relations to a document that has no errors."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import suppress
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from itertools import chain, count
from pathlib import Path
from typing import Literal, get_args

from argmine.critique.argument_types import Classification, handoff
from argmine.document.checks.of_graph import identity
from argmine.document.model import (
    FORMAT,
    MAIN,
    Candidate,
    Connector,
    Document,
    Graph,
    Link,
    Stance,
    Statement,
)
from argmine.document.readings import graph_of
from argmine.document.spans import new_document, pointing_at
from argmine.document.traversal import ends_of
from argmine.errors import ArgmineError
from argmine.ordering import strong_components
from argmine.reasoning.evaluation import Evaluation
from argmine.resources import id_pattern
from argmine.text import quotes
from argmine.text.decoding import MEGABYTE, SOURCE_LIMIT, TooLargeError
from argmine.text.quotes import Span
from argmine.text.words import counted, shorten

# A unit could become a statement, and a relation a connector or a stance.
ItemKind = Literal["unit", "relation", "other"]
Outcome = Literal["carried", "merged", "left_out"]

_IDS_SHOWN = 20
_LAYERS_SHOWN = 30


@dataclass(frozen=True)
class Item:
    """One thing in the source, under the ID that it has there, and what became of it."""

    id: str
    kind: ItemKind
    outcome: Outcome = "carried"
    remark: str = ""


@dataclass(frozen=True)
class Imported:
    """`document.text` holds the canonical text, if the source has one."""

    document: Document
    items: tuple[Item, ...] = ()
    notices: tuple[str, ...] = ()
    # These three come from the file: do not trust them. They say what the document is called if
    # not after its file, which of the file's documents it is, and in whose folder it belongs.
    name: str = ""
    part: str = ""
    annotator: str = ""
    # Each statement's ID by the key of its unit, and by what other files may know it as.
    ids: Mapping[str, str] = field(default_factory=dict)
    shared: Mapping[tuple[str, str], str] = field(default_factory=dict)
    # The text is one author's case, in a scheme that cannot mark an objection as overruled.
    single_author: bool = False
    outweighed: tuple[str, ...] = ()  # the stances that the import has marked so
    # The argument types, by reading and connector.
    types: Mapping[tuple[str, str], Classification] = field(default_factory=dict)

    def counts(self, kind: ItemKind) -> dict[str, int]:
        outcomes = Counter(item.outcome for item in self.items if item.kind == kind)
        return {"total": outcomes.total(), **{key: outcomes[key] for key in get_args(Outcome)}}

    def summary(self) -> str:
        """Such as: 5 units (4 carried, 1 merged), 3 relations (3 carried)."""
        parts = []
        for kind in get_args(ItemKind):
            counts = self.counts(kind)
            total = counts.pop("total")
            shares = ", ".join(f"{n:,} {_spelled(key)}" for key, n in counts.items() if n)
            noun = counted(total, "other item" if kind == "other" else kind)
            if total or kind != "other":
                parts.append(f"{noun} ({shares})" if total else noun)
        return ", ".join(parts)

    def remarks(self) -> list[str]:
        """A line for each reason why something was not carried over as it stood."""
        groups: dict[tuple[str, str], list[str]] = defaultdict(list)
        for item in self.items:
            if item.remark:
                groups[item.outcome, item.remark].append(shorten(item.id))
        lines = []
        for (outcome, remark), ids in groups.items():
            more = len(ids) - _IDS_SHOWN
            rest = f" and {more:,} more (--json lists all)" if more > 0 else ""
            lines.append(f"{_spelled(outcome)} {', '.join(ids[:_IDS_SHOWN])}{rest}: {remark}.")
        return lines


class PassedOverError(ArgmineError):
    """A file or record that holds nothing to import. It is mentioned, and is no failure."""


class NoArgumentsError(ArgmineError):
    """Annotations that are all about something else. `empty` is the document without them."""

    def __init__(self, path: Path, layers: Counter[str], empty: Imported) -> None:
        listed = [f"{shorten(layer)} ({n:,})" for layer, n in layers.most_common(_LAYERS_SHOWN)]
        if len(layers) > len(listed):
            listed.append("…")
        super().__init__(
            "no statements, claims or premises are annotated here. It holds: "
            f"{', '.join(listed)}. If these are arguments, say "
            "which is which: --map NAME=statement --map NAME=connector",
            path,
        )
        self.layers, self.empty = layers, empty


def _spelled(outcome: str) -> str:
    return outcome.replace("_", " ")


# Building a document.

# A small file can ask for much: many spans over one long text, or each premise for each conclusion.
REFERENCE_LIMIT = 500_000
_LONGEST_ID = 100


@dataclass(frozen=True)
class Unit:
    """A statement-to-be. `key` is its ID in the source, and `id` the one that it asks for here.

    A claim names its instances by their keys.
    """

    key: str
    statement: Statement
    span: Span = ()
    id: str = ""
    main_claim: bool = False
    remark: str = ""


@dataclass(frozen=True)
class Relation:
    """A link-to-be, with its ends as keys. `link` supplies every other field.

    A stance with no type is a plain attack: it rebuts a statement, and undercuts a link.
    A `mutual` relation also makes a link from each target back to its input.
    """

    key: str
    link: Link
    inputs: Sequence[str]
    targets: Sequence[str]
    lever: str = ""
    cue: Span = ()
    id: str = ""
    remark: str = ""
    mutual: bool = False
    type: str = ""  # the code of a connector's argument type


def assemble(
    text: str | None,
    units: Sequence[Unit],
    relations: Sequence[Relation],
    others: Iterable[Item] = (),
    retired_ids: Iterable[str] = (),
) -> Imported:
    """Build the document. Keys are unique, and spans lie in the text, which is canonical.

    `others` is what the reader has already accounted for. No new entry gets a retired ID.
    """
    spans = [*(unit.span for unit in units), *(relation.cue for relation in relations)]
    if sum(end - start for span in spans for start, end in span) > SOURCE_LIMIT:
        raise TooLargeError(
            f"its spans quote over {SOURCE_LIMIT // MEGABYTE} MB of text. Split it into parts."
        )
    wished = [*(unit.id for unit in units), *(relation.id for relation in relations)]
    assembly = _Assembly(text, {*wished, *retired_ids})
    for unit in units:
        assembly.add_unit(unit)
    by_key = {relation.key: relation for relation in relations}
    *levels, rest = in_levels({key: each.targets for key, each in by_key.items()})
    for key in chain.from_iterable(levels):
        assembly.add_relation(by_key[key])
    aims = {key: by_key[key].targets for key in rest}
    for keys in strong_components(aims, lambda key: [each for each in aims[key] if each in aims]):
        assembly.add_circle({key: by_key[key] for key in keys})
    document = assembly.document()
    graph = graph_of(document)
    types = {
        (MAIN, id): Classification(code, "person", handoff(text, graph, id).input_hash)
        for id, code in assembly.types.items()
    }
    return Imported(document, (*assembly.items, *others), ids=assembly.statement_of, types=types)


def in_one_line(*remarks: str) -> str:
    """Those that say something, each once."""
    return "; ".join(dict.fromkeys(filter(None, remarks)))


def as_labels(**values: str | None) -> dict[str, str]:
    """Those of a source's labels that say something."""
    return {name: value for name, value in values.items() if value and value.strip()}


def weight_of(words: str, parts: Sized) -> int:
    """How many references it counts as to repeat something that has these words and parts."""
    return 1 + len(words) // 100 + len(parts)


def check_text(text: str) -> None:
    """For a text that lies inside another file, before any work is done on it."""
    if len(text) > SOURCE_LIMIT:
        raise TooLargeError(
            f"its text is over the limit of {SOURCE_LIMIT // MEGABYTE} MB. Split it into parts."
        )


def check_references(number: int) -> None:
    if number > REFERENCE_LIMIT:
        raise TooLargeError(f"its links have over {REFERENCE_LIMIT:,} ends. Split it into parts.")


def in_levels(targets: Mapping[str, Sequence[str]]) -> Iterator[list[str]]:
    """Each link in a level after those that it is aimed at. Those in a circle come last."""
    waiting = {key: number for number, key in enumerate(targets)}
    order = TopologicalSorter({key: waiting.keys() & aims for key, aims in targets.items()})
    with suppress(CycleError):
        order.prepare()
    while ready := sorted(order.get_ready(), key=waiting.pop):
        yield ready
        order.done(*ready)
    yield list(waiting)


class _UnusableError(Exception):
    """Why a relation makes no link to one of its targets."""


def _as_one(first: Link, repeat: Link) -> Link:
    """What the source said outright takes the place of what was only inferred."""
    if not {"target", "reverse"}.isdisjoint(repeat.inferred):
        return first
    if not {"target", "reverse"}.isdisjoint(first.inferred):
        return repeat
    return replace(first, inferred=("merged",))


class _Assembly:
    def __init__(self, text: str | None, reserved: set[str]) -> None:
        self.items: list[Item] = []
        self.types: dict[str, str] = {}
        self._text = text
        self._statements: dict[str, Statement] = {}
        self._links: dict[str, Link] = {}
        self._candidates: list[Candidate] = []
        self._main_claims: list[str] = []
        self.statement_of: dict[str, str] = {}
        self._links_of: dict[str, list[str]] = {}
        self._twins: dict[object, str] = {}
        self._references = 0
        self._reserved = reserved
        self._numbers = {prefix: count(1) for prefix in "STA"}

    def add_unit(self, unit: Unit) -> None:
        statement = unit.statement
        if self._text is not None:
            statement = pointing_at(self._text, statement, unit.span)
            if not statement.text.strip():
                statement = replace(statement, text=quotes.words_at(self._text, statement.at))
        if not statement.text:
            self._account(unit.key, "unit", "left_out", "it has no words", unit.remark)
            return
        id = self.statement_of[unit.key] = self._new_id("S", unit.id)
        self._statements[id] = statement
        if unit.main_claim:
            self._main_claims.append(id)
        self._account(unit.key, "unit", "carried", unit.remark)

    def add_relation(self, relation: Relation) -> None:
        ids, faults = [], [relation.remark]
        before = len(self._links)
        targets = [id for key in dict.fromkeys(relation.targets) for id in self._entries_of(key)]
        self._references += len(targets) * weight_of(relation.link.note, relation.inputs)
        check_references(self._references)
        for each, target in (*((relation, id) for id in targets), *self._reverses(relation)):
            try:
                ids.append(self._add_link(each, self._link(each, target)))
            except _UnusableError as fault:
                faults.append(str(fault))
        self._links_of[relation.key] = list(dict.fromkeys(ids))
        if not targets:
            faults.append("it lacks a conclusion or target that could be carried")
        elif ids and not self._has_all_ends(relation):
            faults.append("one of its ends is missing, or is no statement")
        outcome: Outcome = "carried" if len(self._links) > before else "left_out"
        if ids and outcome == "left_out":
            outcome = "merged"
            faults.append("it repeats another relation")
        self._account(relation.key, "relation", outcome, *faults)
        if relation.type:
            self.types |= dict.fromkeys(ids, relation.type)
        if ids:
            self._add_cue(relation.cue, ids[0])

    def add_circle(self, circle: Mapping[str, Relation]) -> None:
        """Stances may undercut one another in a circle. Then all need their IDs first."""
        if not all(self._undercuts_one_of(each, circle) for each in circle.values()):
            for relation in circle.values():
                self.add_relation(relation)
            return
        for key, relation in circle.items():
            id = self._new_id("A", relation.id)
            self._links[id], self._links_of[key] = relation.link, [id]
        for key, relation in circle.items():
            [id], [target] = self._links_of[key], self._links_of[relation.targets[0]]
            self._links[id] = self._link(relation, target)
            self._account(key, "relation", "carried", relation.remark)
            self._add_cue(relation.cue, id)

    def document(self) -> Document:
        used = ends_of(self._links.values())
        statements, known = dict(self._statements), self.statement_of
        for id, statement in self._statements.items():
            if statement.instances:
                instances = tuple(known[key] for key in statement.instances if key in known)
                statements[id] = replace(statement, instances=instances)
                used.update((id, *instances) if instances else ())
        for id in statements.keys() - used:
            statements[id] = replace(statements[id], reconstructed=False)
        return replace(
            Document(format=FORMAT) if self._text is None else new_document(self._text),
            statements=statements,
            connectors={id: c for id, c in self._links.items() if isinstance(c, Connector)},
            stances={id: s for id, s in self._links.items() if isinstance(s, Stance)},
            candidates=tuple(sorted(self._candidates, key=lambda candidate: candidate.at)),
            main_claims=tuple(self._main_claims),
        )

    def _undercuts_one_of(self, relation: Relation, keys: Container[str]) -> bool:
        link, inputs, targets = relation.link, relation.inputs, relation.targets
        undercuts = isinstance(link, Stance) and link.type in (None, "undercuts")
        has_source = bool(inputs) and all(key in self.statement_of for key in inputs)
        return undercuts and has_source and len(targets) == 1 and targets[0] in keys

    def _reverses(self, relation: Relation) -> list[tuple[Relation, str]]:
        """A link has no way back from a link, or to several inputs that work only together."""
        if not relation.mutual or len(relation.inputs) != 1:
            return []
        link = replace(relation.link, inferred=("reverse",))
        return [
            (replace(relation, link=link, inputs=[key]), id)
            for key in filter(self.statement_of.__contains__, relation.targets)
            for id in self._entries_of(relation.inputs[0])
        ]

    def _entries_of(self, key: str) -> list[str]:
        if key in self.statement_of:
            return [self.statement_of[key]]
        return self._links_of.get(key, [])

    def _has_all_ends(self, relation: Relation) -> bool:
        inputs = filter(None, (*relation.inputs, relation.lever))
        found = all(key in self.statement_of for key in inputs)
        return found and all(map(self._entries_of, relation.targets))

    def _link(self, relation: Relation, target: str) -> Link:
        known, link = self.statement_of, relation.link
        inputs = tuple(dict.fromkeys(known[key] for key in relation.inputs if key in known))
        lever = known.get(relation.lever, "")
        if not inputs:
            raise _UnusableError("it lacks a premise or source that is a statement")
        typed = isinstance(link, Stance) and link.type
        if target in (*inputs, lever) and not typed:
            raise _UnusableError("it joins a statement to itself")
        if isinstance(link, Stance):
            link = replace(link, source=inputs[0], target=target, joint_with=inputs[1:])
            return self._fitted(link)
        if target in self._links:
            raise _UnusableError("it supports a relation, and only a statement can be supported")
        return replace(
            link,
            conclusion=target,
            premise=inputs[0],
            lever_statement="" if lever == inputs[0] else lever,
            joint_with=tuple(id for id in inputs[1:] if id != lever),
        )

    def _fitted(self, stance: Stance) -> Stance:
        """The stance with a type that its target admits."""
        statement = self._statements.get(stance.target)
        type = stance.type or ("rebuts" if statement else "undercuts")
        if (type == "undercuts") == bool(statement):
            raise _UnusableError(f"'{type}' cannot be aimed at such a target")
        if statement and statement.axiom and type != "explains":
            self._statements[stance.target] = replace(statement, axiom=False)
            self._account(stance.target, "other", "left_out", "the mark of an attacked axiom")
        return replace(stance, type=type)

    def _add_link(self, relation: Relation, link: Link) -> str:
        # Equal stances are no error, so those that have IDs of their own stay apart.
        twin = self._twins.get(identity(link))
        if twin and not (relation.id and isinstance(link, Stance)):
            self._links[twin] = _as_one(self._links[twin], link)
            return twin
        id = self._new_id("T" if isinstance(link, Connector) else "A", relation.id)
        self._links[id] = link
        self._twins.setdefault(identity(link), id)
        return id

    def _add_cue(self, span: Span, id: str) -> None:
        if self._text is None or not quotes.trimmed(self._text, span):
            return
        if isinstance(self._links[id], Connector):
            candidate = Candidate(disposition="connector", connector=id)
        else:
            candidate = Candidate(disposition="stance", stance=id)
        self._candidates.append(pointing_at(self._text, candidate, span))

    def _new_id(self, prefix: str, wished: str) -> str:
        free = wished not in self._statements and wished not in self._links
        if free and len(wished) <= _LONGEST_ID and re.fullmatch(id_pattern(), wished):
            return wished
        ids = (f"{prefix}{number}" for number in self._numbers[prefix])
        return next(id for id in ids if id not in self._reserved)

    def _account(self, key: str, kind: ItemKind, outcome: Outcome, *remarks: str) -> None:
        self.items.append(Item(key, kind, outcome, in_one_line(*remarks)))


# Objections that an author raises and overrules.
#
# An essay concedes a point and keeps its conclusion, often without a word of answer. Most formats
# record only the attack, which would then defeat the author's own main claim.


def with_objections_outweighed(imported: Imported) -> Imported:
    """Mark the unanswered objections that would defeat a main claim, and say so."""
    document = imported.document
    if not (document.main_claims and document.stances):
        return imported
    evaluation = Evaluation(graph_of(document))
    if evaluation.refusal:
        notice = f"no objection was marked as outweighed, because {evaluation.refusal}"
        return replace(imported, notices=(*imported.notices, notice))
    graph, fallen = evaluation.graph, evaluation.fallen_claims
    felling = evaluation.grounds.felling(fallen) if fallen else {}
    firm = _never_conceded(graph)
    found = {id for id in felling if firm.isdisjoint(graph.stances[id].inputs)}
    if not found:
        return imported
    marked = {
        id: replace(stance, outweighed=True, inferred=(*stance.inferred, "outweighed"))
        for id, stance in graph.stances.items()
        if id in found
    }
    ids, claims = (shorten(", ".join(each), 200) for each in (marked, fallen))
    notice = (
        f"marked {ids} as outweighed. Otherwise the main claim ({claims}) would fall to what its "
        "own author concedes. To let every objection count, add --keep-objections."
    )
    return replace(
        imported,
        document=replace(document, stances={**document.stances, **marked}),
        notices=(*imported.notices, notice),
        outweighed=tuple(marked),
    )


def _never_conceded(graph: Graph) -> set[str]:
    """Nobody overrules their own main claim, or what another party to a discussion says."""
    claimants = {graph.statements[claim].speaker for claim in graph.main_claims}
    if "" in claimants:  # the author, who may quote others only to overrule them
        return set(graph.main_claims)
    others = (id for id, each in graph.statements.items() if each.speaker not in ("", *claimants))
    return {*graph.main_claims, *others}
