"""From annotations on layers to a document."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from argmine.critique.argument_types import code_in
from argmine.document.model import (
    Connector,
    Document,
    Evidence,
    Inference,
    Link,
    Stance,
    Statement,
    Strength,
)
from argmine.errors import ArgmineError
from argmine.formats.assembly import (
    Imported,
    Item,
    ItemKind,
    NoArgumentsError,
    Relation,
    Unit,
    as_labels,
    assemble,
    check_references,
    in_one_line,
)
from argmine.formats.foreign_file import LABELS, PROVENANCE, STANCE_TYPES, Names, plain
from argmine.formats.output import HEADING_FIELDS
from argmine.formats.spans.anchoring import Annotation, to_canonical
from argmine.storage.conform import misfits
from argmine.text import quotes
from argmine.text.words import shorten

_UNITS = ("statement", "mainclaim")
_MERGERS = ("parts", "same")  # in this order, since a claim that is said again may be in parts
_LINKS: Mapping[str, Link] = {
    "connector": Connector(),
    "support": Connector(),
    "attack": Stance(),
    "contradicts": Stance(),
    "partialattack": Stance(strength="weak"),
    **{type: Stance(type) for type in STANCE_TYPES},
}
_ENTRIES = (*_UNITS, *_LINKS)
_BREAK = re.compile(r" *+\s+")  # white space that is more than plain spaces


def to_document(
    raw: str, annotations: Sequence[Annotation], names: Names, others: Iterable[Item] = ()
) -> Imported:
    """Spans count the code points of the raw text, and lie within it."""
    check_references(sum(len(annotation.span) for annotation in annotations))
    offsets = (offset for a in annotations for fragment in a.span for offset in fragment)
    text, moved = to_canonical(raw, offsets)
    provenance = next(filter(_is_provenance, annotations), None)
    marks = [
        _Mark(replace(a, span=tuple((moved[start], moved[end]) for start, end in a.span)), names)
        for a in annotations
        if a is not provenance
    ]
    units, relations, items = _entries(text, marks)
    units, shared = _with_instances(units, [m.annotation for m in marks if m.meaning in _MERGERS])
    items += [Item(key, "relation") for key in shared]
    merger = _Merger(text, units)
    for meaning in _MERGERS:
        joining = (m.annotation for m in marks if m.meaning == meaning and m.key not in shared)
        merger.merge(meaning, {a.key: [key for _, key in a.links] for a in joining})
    claims = [unit.key for unit in merger.units if unit.main_claim]
    for mark in marks:
        items += mark.account_of_values()
        relations += mark.taking_sides(claims)
    check_references(sum(len(relation.targets) for relation in relations))
    relations = list(map(merger.renamed, relations))
    relations, unaimed = _with_undercuts_aimed(relations, {unit.key for unit in merger.units})
    imported = assemble(text, merger.units, relations, [*merger.items, *unaimed, *items, *others])
    if provenance:
        imported = _with_heading(imported, provenance)
    return replace(imported, single_author=not any(mark.is_ours for mark in marks))


def unless_unargued(
    imported: Imported, annotations: Sequence[Annotation], names: Names, path: Path
) -> Imported | ArgmineError:
    """The document, or its refusal if it has annotations and none of them is a statement."""
    annotations = [each for each in annotations if not _is_provenance(each)]
    if annotations and not any(_Mark(each, names).meaning in _UNITS for each in annotations):
        return NoArgumentsError(path, Counter(each.layer for each in annotations), imported)
    return imported


def _is_provenance(annotation: Annotation) -> bool:
    features = set(map(plain, annotation.values))
    return (
        annotation.layer == PROVENANCE
        and bool(features)
        and features <= {*HEADING_FIELDS, "labels"}
    )


def _with_heading(imported: Imported, provenance: Annotation) -> Imported:
    heading: dict[str, Any] = {plain(name): value for name, value in provenance.values.items()}
    heading["labels"] = _our_labels(heading.get("labels", "")) or {}
    ids = (provenance.key, *(id for ids in provenance.value_ids.values() for id in ids))
    items = (*imported.items, *(Item(id, "other") for id in ids))
    return replace(imported, document=replace(imported.document, **heading), items=items)


def _entries(text: str, marks: Sequence["_Mark"]) -> tuple[list[Unit], list[Relation], list[Item]]:
    fragments = {mark.key: mark.annotation for mark in marks if mark.meaning == "fragment"}
    units, relations, items = [], [], []
    for mark in marks:
        if mark.meaning in _ENTRIES:
            parts = [fragments.pop(key) for key in mark.filling("continuation") if key in fragments]
            items += [Item(part.key, "unit", "merged") for part in parts]
            span = _span(text, mark.annotation, *parts)
            if mark.meaning in _UNITS:
                units.append(mark.unit(span))
            else:
                relations.append(mark.relation(span))
        elif not mark.meaning:
            name = shorten(" ".join([mark.annotation.layer, *mark.labels]))
            remark = f"'{name}' has no meaning here; --map can give it one"
            kind: ItemKind = "relation" if mark.annotation.links else "unit"
            items.append(Item(mark.key, kind, "left_out", remark))
    items += [Item(key, "unit", "left_out", "a fragment of nothing") for key in fragments]
    return units, relations, items


def _span(text: str, *parts: Annotation) -> quotes.Span:
    """A span that was cut at a line break is whole again."""

    def is_break(start: int, end: int) -> bool:
        return bool(_BREAK.fullmatch(text, start, end))

    return quotes.united((fragment for part in parts for fragment in part.span), is_break)


def _with_instances(
    units: Sequence[Unit], mergers: Sequence[Annotation]
) -> tuple[list[Unit], dict[str, None]]:
    """The units with a debate's claims as we wrote them, and the keys of what says so.

    To merge their instances would lose the rating of each. What no longer fits is left to merge.
    """
    by_key = {unit.key: unit for unit in units}
    shared: dict[str, None] = {}
    uses = Counter(key for each in mergers for _, key in each.links)
    for each in mergers:
        claims = [key for role, key in each.links if plain(role) == "claim"]
        if len(claims) != 1 or not all(key in by_key and uses[key] == 1 for _, key in each.links):
            continue
        claim = by_key[claims[0]]
        own, is_placed = claim.statement, any(start < end for start, end in claim.span)
        if not (is_placed or own.strength or own.evidence or own.axiom):
            instances = tuple(key for _, key in each.links if key != claim.key)
            by_key[claim.key] = replace(claim, statement=replace(own, instances=instances))
            shared[each.key] = None
    return list(by_key.values()), shared


def _with_undercuts_aimed(
    relations: Sequence[Relation], units: set[str]
) -> tuple[list[Relation], list[Item]]:
    """Most tools cannot aim at a relation, so their undercuts point at its premise."""
    steps: dict[str, dict[object, str]] = defaultdict(dict)
    objections: dict[str, dict[object, str]] = defaultdict(dict)
    for relation in relations:
        fed = steps if isinstance(relation.link, Connector) else objections
        ends = frozenset(relation.inputs), frozenset(relation.targets)  # a repeat counts once
        for key in (*relation.inputs, relation.lever) if relation.targets else ():
            fed[key].setdefault(ends, relation.key)
    aimed, items = [], []
    for relation in relations:
        undercuts = isinstance(relation.link, Stance) and relation.link.type == "undercuts"
        if not undercuts or units.isdisjoint(relation.targets):
            aimed.append(relation)
            continue
        found = [
            (steps[key] or objections[key]) if key in units else {(): key}
            for key in relation.targets
        ]
        if all(len(links) == 1 for links in found):
            targets = [key for each in found for key in each.values()]
            link = replace(relation.link, inferred=("target",))
            aimed.append(replace(relation, link=link, targets=targets))
        else:
            feeds = "several links" if all(found) else "no link"
            remark = (
                f"it undercuts a statement that feeds {feeds}"
                "; --map NAME=attack makes it an attack on the statement"
            )
            items.append(Item(relation.key, "relation", "left_out", remark))
    return aimed, items


# What one annotation says.

_OUR_LAYERS = ("statement", "connector", "stance", *STANCE_TYPES)
_CONNECTORS = [meaning for meaning, link in _LINKS.items() if isinstance(link, Connector)]
_STANCES = [meaning for meaning, link in _LINKS.items() if isinstance(link, Stance)]
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def _strength(value: str) -> str | None:
    return value.lower() if value.lower() in get_args(Strength) else None


def _inferred(value: str) -> list[str] | None:
    return value.split() if set(value.split()) <= set(get_args(Inference)) else None


def _confidence(value: str) -> float | None:
    with suppress(ValueError):
        if 0 <= float(value) <= 1:
            return float(value)
    return None


def _our_labels(value: str) -> Mapping[str, str] | None:
    """Our own exports hold the labels of an entry as one JSON object, and its evidence too."""
    with suppress(ValueError, RecursionError):
        labels = json.loads(value)
        if isinstance(labels, dict) and labels and not misfits(Document(labels=labels)):
            return labels
    return None


def _our_evidence(value: str) -> Evidence | None:
    with suppress(ValueError, RecursionError, TypeError):
        evidence = Evidence(**json.loads(value))
        if not misfits(Document(statements={"S1": Statement("Any.", evidence=evidence)})):
            return evidence
    return None


def _flag(value: str) -> bool | None:
    return _FLAGS.get(value.lower())


# The meanings that can have each feature, and what reads its value or gives None.
_FEATURES: Mapping[str, tuple[Container[str], Callable[[str], object]]] = {
    **dict.fromkeys(("identifier", "note"), (_ENTRIES, str)),
    **dict.fromkeys(("text", "speaker", "origin"), (_UNITS, str)),
    **dict.fromkeys(("reconstructed", "mainclaim", "axiom"), (_UNITS, _flag)),
    "strength": (_ENTRIES, _strength),
    "labels": (_ENTRIES, _our_labels),
    "inferred": (_ENTRIES, _inferred),
    "evidencerecord": (_UNITS, _our_evidence),
    "argumenttype": (_CONNECTORS, lambda value: code_in(value) or None),
    "outweighed": (_STANCES, _flag),
    "confidence": (_STANCES, _confidence),
}


class _Mark:
    """An annotation, with what its layer, its roles and its features mean under some names."""

    def __init__(self, annotation: Annotation, names: Names) -> None:
        self.annotation, self.key, self._names = annotation, annotation.key, names
        values = annotation.values
        self._features = {name: names.feature(name) for name in values}
        self.labels = [values[name] for name in values if self._features[name] in LABELS]
        self.meaning = self._meaning()
        read = {name: self._read(self._features[name], values[name]) for name in values}
        self._understood = {name: value for name, value in read.items() if value is not None}
        # INCEpTION writes every flag of a layer on each annotation, set or not.
        self._unknown = {
            name: value
            for name, value in values.items()
            if read[name] is None and value and not (self._features[name] and value == "false")
        }

    @property
    def is_ours(self) -> bool:
        """Our scheme can say that an objection is outweighed, so its silence is to be trusted."""
        features = self._features.values()
        is_statement = plain(self.annotation.layer) == "statement"
        return "outweighed" in features or (is_statement and "mainclaim" in features)

    def filling(self, role: str) -> list[str]:
        return [key for name, key in self.annotation.links if self._names.role(name) == role]

    def unit(self, span: quotes.Span) -> Unit:
        fields = self._fields()
        id, is_main = fields.pop("identifier", ""), fields.pop("mainclaim", False)
        evidence = fields.pop("evidencerecord", None)
        statement, remark = Statement(evidence=evidence, **fields), self._remark("continuation")
        return Unit(self.key, statement, span, id, is_main or self.meaning == "mainclaim", remark)

    def relation(self, cue: quotes.Span) -> Relation:
        fields = self._fields()
        id, type = fields.pop("identifier", ""), fields.pop("argumenttype", "")
        premises, levers = self.filling("premise"), self.filling("lever")
        remark = self._remark("premise", "lever", "conclusion", "continuation")
        if levers and (len(levers) > 1 or self.meaning in _STANCES):
            premises, levers = premises + levers, []
            remark = in_one_line(remark, "its levers became joint premises")
        return Relation(
            self.key,
            replace(_LINKS[self.meaning], **fields),
            inputs=premises,
            targets=self.filling("conclusion"),
            lever=levers[0] if levers else "",
            cue=cue,
            id=id,
            remark=remark,
            mutual=self.meaning == "contradicts",
            type=type,
        )

    def taking_sides(self, claims: Sequence[str]) -> Iterator[Relation]:
        """A stance for or against is a link to the main claim, wherever that is stated."""
        remark = "it was linked to each of several main claims" if len(claims) > 1 else ""
        for name, value in self._understood.items():
            if self._features[name] == "stance":
                link = Connector() if self._names.side(value) == "for" else Stance()
                link = replace(link, inferred=("target",), note=f"{name}: {value}")
                for id in self._ids_of(name):
                    yield Relation(id, link, [self.key], claims, remark=remark)

    def account_of_values(self) -> Iterator[Item]:
        """Each value that has an ID of its own or is not understood. A stance is a relation."""
        for name, value in self.annotation.values.items():
            own_ids = self.annotation.value_ids.get(name, ())
            if not self.meaning:
                remark = "it is on something that was left out"
                yield from (Item(id, "other", "left_out", remark) for id in own_ids)
            elif name in self._unknown:
                what = f"{name}: {value}" if self._features[name] else name
                noted = ", and is kept only as a note" if self.meaning in _ENTRIES else ""
                remark = f"the attribute '{shorten(what)}' has no meaning here{noted}; see --map"
                yield from (Item(id, "other", "left_out", remark) for id in self._ids_of(name))
            elif name in self._understood and self._features[name] != "stance":
                yield from (Item(id, "other") for id in own_ids)

    def _meaning(self) -> str:
        """What the layer means, unless a label says more exactly what the annotation is."""
        meaning = self._looked_up(self.annotation.layer)
        for label in self.labels:
            if not meaning:
                meaning = self._looked_up(label)
            elif meaning not in _UNITS:
                meaning = self._names.relation(label) or meaning
            elif self._names.span(label) == "mainclaim":
                meaning = "mainclaim"
        return "" if meaning == "stance" else meaning  # without a type, it could be for or against

    def _looked_up(self, name: str) -> str:
        names = self._names
        roles = {names.role(role) for role, _ in self.annotation.links} - {"continuation"}
        if not roles:
            return names.span(name) or names.layer(name)
        if not self.annotation.span:
            return names.relation(name)
        joins = roles >= {"premise", "conclusion"}
        return (joins and names.relation(name)) or names.layer(name)

    def _read(self, feature: str, value: str) -> Any:
        """None unless this kind of annotation can have the feature with this value."""
        if feature in LABELS:
            if self.meaning in _UNITS:
                return value if self._names.span(value) in _UNITS else None
            return value if self._names.relation(value) else None
        if feature == "stance":
            return value if self.meaning == "statement" and self._names.side(value) else None
        meanings, read = _FEATURES.get(feature, ((), str))
        return read(value) if self.meaning in meanings else None

    def _fields(self) -> dict[str, Any]:
        """The features by our names, and any other in the note. `kind` is the source's label."""
        pairs = [(self._features[name], value) for name, value in self._understood.items()]
        fields = {feature: value for feature, value in pairs if feature not in LABELS}
        kinds = [value for feature, value in pairs if feature in LABELS]
        if self._looked_up(self.annotation.layer):  # or it only holds the labels
            kinds.append(self.annotation.layer)
        foreign = [each for each in dict.fromkeys(kinds) if plain(each) not in _OUR_LAYERS]
        kind, *others = foreign or [""]
        notes = (f"{name}: {value}" for name, value in self._unknown.items())
        fields["note"] = in_one_line(*others, *notes, fields.get("note", ""))
        own = as_labels(kind=kind, stance=fields.pop("stance", ""))
        return fields | {"labels": {**fields.get("labels", {}), **own}}

    def _ids_of(self, name: str) -> Sequence[str]:
        return self.annotation.value_ids.get(name) or [f"{self.key}.{name}"]

    def _remark(self, *roles: str) -> str:
        unknown = (name for name, _ in self.annotation.links if self._names.role(name) not in roles)
        remarks = (f"its link '{shorten(name)}' has no role here; see --map" for name in unknown)
        return in_one_line(self.annotation.remark, *remarks)


# Several spans that make one statement.

_REMARKS = {
    "parts": "a further part of a statement",
    "same": "the same claim said again, and now a further fragment of its span",
}
_NO_ENDS = "it does not join two statements"


class _Merger:
    """Each group of units goes on under the key of the one that comes first in the text."""

    def __init__(self, text: str, units: Iterable[Unit]) -> None:
        self.items: list[Item] = []
        self._text = text
        self._units = {unit.key: unit for unit in units}
        self._merged_into: dict[str, str] = {}

    @property
    def units(self) -> list[Unit]:
        return list(self._units.values())

    def _kept_as(self, key: str) -> str:
        while key in self._merged_into:
            parent = self._merged_into[key]
            self._merged_into[key] = self._merged_into.get(parent, parent)  # keeps chains short
            key = parent
        return key

    def renamed(self, relation: Relation) -> Relation:
        return replace(
            relation,
            inputs=list(map(self._kept_as, relation.inputs)),
            targets=list(map(self._kept_as, relation.targets)),
            lever=self._kept_as(relation.lever),
        )

    def merge(self, meaning: str, relations: Mapping[str, Sequence[str]]) -> None:
        """`relations` has the keys that each relation of this meaning joins."""
        for key, ends in relations.items():
            known = [end for end in dict.fromkeys(ends) if self._kept_as(end) in self._units]
            if len(known) < 2:
                self.items.append(Item(key, "relation", "left_out", _NO_ENDS))
                continue
            remark = "" if set(ends) == set(known) else "one of its ends is no statement"
            self.items.append(Item(key, "relation", "merged", remark))
            first, *others = sorted(set(map(self._kept_as, known)), key=self._position)
            self._merged_into.update(dict.fromkeys(others, first))
        groups = defaultdict(list)
        for key in sorted(self._merged_into.keys() & self._units, key=self._position):
            unit = self._units.pop(key)
            groups[self._kept_as(key)].append(unit)
            remark = in_one_line(_REMARKS[meaning], unit.remark)
            self.items.append(Item(key, "unit", "merged", remark))
        for key, further in groups.items():
            self._units[key] = self._united([self._units[key], *further], meaning)

    def _position(self, key: str) -> tuple[bool, quotes.Span, str]:
        span = self._units[key].span
        return not span, span, key

    def _united(self, units: Sequence[Unit], meaning: str) -> Unit:
        first, statements = units[0], [unit.statement for unit in units]
        wordings = [u.statement.text or quotes.words_at(self._text, u.span) for u in units]
        notes = [part for statement in statements for part in statement.note.split("; ")]
        if meaning == "same":  # a wording that the annotator typed is in no span, and would be lost
            notes += [f"Also worded: {each.text}" for each in statements[1:] if each.text]
        labels = {name: value for s in reversed(statements) for name, value in s.labels.items()}
        others = (pair for s in statements for pair in s.labels.items())
        notes += [f"Also labelled: {value}" for name, value in others if value != labels[name]]
        statement = replace(
            first.statement,
            labels=labels,
            inferred=("merged",),
            text=" ".join(wordings) if meaning == "parts" else wordings[0],
            axiom=any(each.axiom for each in statements),
            strength=next((each.strength for each in statements if each.strength), None),
            note=in_one_line(*notes),
        )
        return replace(
            first,
            statement=statement,
            span=quotes.joined(self._text, *(unit.span for unit in units)),
            main_claim=any(unit.main_claim for unit in units),
        )
