"""From annotations on layers to a document."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
    assemble,
    check_references,
)
from argmine.formats.foreign_file import LABELS, PROVENANCE, STANCE_TYPES, Names, plain
from argmine.formats.spans.anchoring import Annotation, to_canonical
from argmine.storage.conform import misfits
from argmine.text import quotes
from argmine.text.quotes import united
from argmine.text.words import shorten

_REMARKS = {
    "parts": "a further part of a statement",
    "same": "the same claim said again, and now a further fragment of its span",
}
_NO_ENDS = "it does not join two statements"


class Merger:
    """Each group of units goes on under the key of the one that comes first in the text."""

    def __init__(self, text: str, units: Iterable[Unit]) -> None:
        self.items: list[Item] = []
        self._text = text
        self._units = {unit.key: unit for unit in units}
        self._merged_into: dict[str, str] = {}

    @property
    def units(self) -> list[Unit]:
        return list(self._units.values())

    def kept_as(self, key: str) -> str:
        while key in self._merged_into:
            parent = self._merged_into[key]
            self._merged_into[key] = self._merged_into.get(parent, parent)  # keeps chains short
            key = parent
        return key

    def merge(self, meaning: str, relations: Mapping[str, Sequence[str]]) -> None:
        """`relations` has the keys that each relation of this meaning joins."""
        for key, ends in relations.items():
            known = [end for end in dict.fromkeys(ends) if self.kept_as(end) in self._units]
            if len(known) < 2:
                self.items.append(Item(key, "relation", "left_out", _NO_ENDS))
                continue
            remark = "" if set(ends) == set(known) else "one of its ends is no statement"
            self.items.append(Item(key, "relation", "merged", remark))
            first, *others = sorted(set(map(self.kept_as, known)), key=self._position)
            self._merged_into.update(dict.fromkeys(others, first))
        groups = defaultdict(list)
        for key in sorted(self._merged_into.keys() & self._units, key=self._position):
            unit = self._units.pop(key)
            groups[self.kept_as(key)].append(unit)
            remark = "; ".join(filter(None, [_REMARKS[meaning], unit.remark]))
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
            note="; ".join(dict.fromkeys(filter(None, notes))),
        )
        return replace(
            first,
            statement=statement,
            span=quotes.joined(self._text, *(unit.span for unit in units)),
            main_claim=any(unit.main_claim for unit in units),
        )


# From annotations on layers to a document.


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
_STRENGTHS: Mapping[str, Strength] = {strength: strength for strength in get_args(Strength)}
_FLAGS = {
    **dict.fromkeys(("true", "yes", "1"), True),
    **dict.fromkeys(("false", "no", "0"), False),
}
_UNIT_FLAGS = ("reconstructed", "mainclaim", "axiom")
_OUR_LAYERS = ("statement", "connector", "stance", *STANCE_TYPES)
_HEADING = {"title", "author", "date", "labels"}
_BREAK = re.compile(r" *+\s+")  # white space that is more than plain spaces


def to_document(
    raw: str, annotations: Sequence[Annotation], names: Names, others: Iterable[Item] = ()
) -> Imported:
    """Spans count the code points of the raw text, and lie within it."""
    check_references(sum(len(annotation.span) for annotation in annotations))
    offsets = (offset for a in annotations for fragment in a.span for offset in fragment)
    text, moved = to_canonical(raw, offsets)
    provenance = next(filter(_is_provenance, annotations), None)
    annotations = [
        replace(a, span=tuple((moved[start], moved[end]) for start, end in a.span))
        for a in annotations
        if a is not provenance
    ]
    meanings = {annotation.key: _meaning(annotation, names) for annotation in annotations}
    units, relations, items = _entries(text, annotations, meanings, names)
    mergers = [a for a in annotations if meanings[a.key] in _MERGERS]
    units, shared = _with_instances(units, mergers)
    items += [Item(key, "relation") for key in shared]
    merger = Merger(text, units)
    for meaning in _MERGERS:
        joining = (a for a in mergers if meanings[a.key] == meaning and a.key not in shared)
        merger.merge(meaning, {a.key: [key for _, key in a.links] for a in joining})
    claims = [unit.key for unit in merger.units if unit.main_claim]
    for annotation in annotations:
        meaning = meanings[annotation.key]
        items += _account_of_values(annotation, meaning, names)
        relations += _taking_sides(annotation, meaning, names, claims)
    check_references(sum(len(relation.targets) for relation in relations))
    relations = [_renamed(relation, merger) for relation in relations]
    relations, unaimed = _with_undercuts_aimed(relations, {unit.key for unit in merger.units})
    imported = assemble(text, merger.units, relations, [*merger.items, *unaimed, *items, *others])
    if provenance:
        imported = _with_heading(imported, provenance)
    return replace(imported, single_author=not any(_is_ours(a, names) for a in annotations))


def _is_provenance(annotation: Annotation) -> bool:
    features = set(map(plain, annotation.values))
    return annotation.layer == PROVENANCE and bool(features) and features <= _HEADING


def _with_heading(imported: Imported, provenance: Annotation) -> Imported:
    heading: dict[str, Any] = {plain(name): value for name, value in provenance.values.items()}
    heading["labels"] = _our_labels(heading.get("labels", ""))
    ids = (provenance.key, *(id for ids in provenance.value_ids.values() for id in ids))
    items = (*imported.items, *(Item(id, "other") for id in ids))
    return replace(imported, document=replace(imported.document, **heading), items=items)


def unless_unargued(
    imported: Imported, annotations: Sequence[Annotation], names: Names, path: Path
) -> Imported | ArgmineError:
    """The document, or its refusal if it has annotations and none of them is a statement."""
    annotations = [each for each in annotations if not _is_provenance(each)]
    if annotations and not any(_meaning(each, names) in _UNITS for each in annotations):
        return NoArgumentsError(path, Counter(each.layer for each in annotations), imported)
    return imported


def _entries(
    text: str, annotations: Sequence[Annotation], meanings: Mapping[str, str], names: Names
) -> tuple[list[Unit], list[Relation], list[Item]]:
    fragments = {a.key: a for a in annotations if meanings[a.key] == "fragment"}
    units, relations, items = [], [], []
    for annotation in annotations:
        meaning = meanings[annotation.key]
        if meaning in _UNITS or meaning in _LINKS:
            parts = [
                fragments.pop(key)
                for key in _filling(annotation, "continuation", names)
                if key in fragments
            ]
            items += [Item(part.key, "unit", "merged") for part in parts]
            whole = replace(annotation, span=_span(text, annotation, *parts))
            if meaning in _UNITS:
                units.append(_unit(whole, meaning, names))
            else:
                relations.append(_relation(whole, meaning, names))
        elif not meaning:
            name = shorten(" ".join([annotation.layer, *_labels(annotation, names)]))
            remark = f"'{name}' has no meaning here; --map can give it one"
            kind: ItemKind = "relation" if annotation.links else "unit"
            items.append(Item(annotation.key, kind, "left_out", remark))
    items += [Item(key, "unit", "left_out", "a fragment of nothing") for key in fragments]
    return units, relations, items


def _with_instances(
    units: Sequence[Unit], mergers: Sequence[Annotation]
) -> tuple[list[Unit], dict[str, None]]:
    """The units with a debate's claims as we wrote them, and the keys of what says so.

    To merge their instances would lose the rating of each. What no longer fits is left to merge.
    """
    by_key, shared = {unit.key: unit for unit in units}, {}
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


def _taking_sides(
    annotation: Annotation, meaning: str, names: Names, claims: Sequence[str]
) -> Iterator[Relation]:
    """A stance for or against is a link to the main claim, in each place where that is stated."""
    remark = "it was linked to each of several main claims" if len(claims) > 1 else ""
    for name, value in annotation.values.items():
        if _feature(name, value, meaning, names) == "stance":
            link = Connector() if names.side(value) == "for" else Stance()
            link = replace(link, inferred=("target",), note=f"{name}: {value}")
            for id in _ids_of(annotation, name):
                yield Relation(id, link, [annotation.key], claims, remark=remark)


def _renamed(relation: Relation, merger: Merger) -> Relation:
    return replace(
        relation,
        inputs=list(map(merger.kept_as, relation.inputs)),
        targets=list(map(merger.kept_as, relation.targets)),
        lever=merger.kept_as(relation.lever),
    )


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


def _is_ours(annotation: Annotation, names: Names) -> bool:
    """Our own scheme can say that an objection is outweighed, so its silence is to be trusted."""
    features = set(map(names.feature, annotation.values))
    return "outweighed" in features or (
        plain(annotation.layer) == "statement" and "mainclaim" in features
    )


def _labels(annotation: Annotation, names: Names) -> list[str]:
    return [value for name, value in annotation.values.items() if names.feature(name) in LABELS]


def _meaning(annotation: Annotation, names: Names) -> str:
    """What the layer means, unless a label says more exactly what the annotation is."""
    layer = _looked_up(annotation.layer, annotation, names)
    for label in _labels(annotation, names):
        if not layer:
            layer = _looked_up(label, annotation, names)
        elif layer not in _UNITS:
            layer = names.relation(label) or layer
        elif names.span(label) == "mainclaim":
            layer = "mainclaim"
    return "" if layer == "stance" else layer  # without a type, it could be for or against


def _looked_up(name: str, annotation: Annotation, names: Names) -> str:
    roles = {names.role(role) for role, _ in annotation.links} - {"continuation"}
    if not roles:
        return names.span(name) or names.layer(name)
    if not annotation.span:
        return names.relation(name)
    joins = roles >= {"premise", "conclusion"}
    return (joins and names.relation(name)) or names.layer(name)


def _filling(annotation: Annotation, role: str, names: Names) -> list[str]:
    return [key for name, key in annotation.links if names.role(name) == role]


def _span(text: str, *parts: Annotation) -> quotes.Span:
    """A span that was cut at a line break is whole again."""

    def is_break(start: int, end: int) -> bool:
        return bool(_BREAK.fullmatch(text, start, end))

    return united((fragment for part in parts for fragment in part.span), is_break)


def _feature(name: str, value: str, meaning: str, names: Names) -> str:
    """Our name for a feature, if this kind of annotation can have it with this value."""
    feature, is_unit = names.feature(name), meaning in _UNITS
    if feature in LABELS:
        fits = names.span(value) in _UNITS if is_unit else bool(names.relation(value))
    elif not is_unit and meaning not in _LINKS:
        fits = False
    elif feature in _UNIT_FLAGS:
        fits = is_unit and value.lower() in _FLAGS
    elif feature == "outweighed":
        fits = isinstance(_LINKS.get(meaning), Stance) and value.lower() in _FLAGS
    elif feature == "strength":
        fits = value.lower() in _STRENGTHS
    elif feature == "labels":
        fits = bool(_our_labels(value))
    elif feature == "evidencerecord":
        fits = is_unit and _our_evidence(value) is not None
    elif feature == "confidence":
        fits = isinstance(_LINKS.get(meaning), Stance) and _confidence(value) is not None
    elif feature == "inferred":
        fits = set(value.split()) <= set(get_args(Inference))
    elif feature == "stance":
        fits = meaning == "statement" and bool(names.side(value))
    elif feature == "argumenttype":
        fits = isinstance(_LINKS.get(meaning), Connector) and bool(code_in(value))
    else:
        fits = is_unit or feature not in ("text", "speaker", "origin")
    return feature if fits else ""


def _our_labels(value: str) -> Mapping[str, str]:
    """Our own exports hold the labels of an entry as one JSON object."""
    with suppress(ValueError, RecursionError):
        labels = json.loads(value)
        if isinstance(labels, dict) and not misfits(Document(labels=labels)):
            return labels
    return {}


def _our_evidence(value: str) -> Evidence | None:
    with suppress(ValueError, RecursionError, TypeError):
        evidence = Evidence(**json.loads(value))
        if not misfits(Document(statements={"S1": Statement("Any.", evidence=evidence)})):
            return evidence
    return None


def _confidence(value: str) -> float | None:
    with suppress(ValueError):
        if 0 <= float(value) <= 1:
            return float(value)
    return None


def _ids_of(annotation: Annotation, name: str) -> Sequence[str]:
    return annotation.value_ids.get(name) or [f"{annotation.key}.{name}"]


def _account_of_values(annotation: Annotation, meaning: str, names: Names) -> Iterator[Item]:
    """Each value that has an ID of its own or is not understood. A stance counts as a relation."""
    for name, value in annotation.values.items():
        feature, own_ids = _feature(name, value, meaning, names), annotation.value_ids.get(name, ())
        if not meaning:
            yield from (
                Item(id, "other", "left_out", "it is on something that was left out")
                for id in own_ids
            )
        elif feature and feature != "stance":
            yield from (Item(id, "other") for id in own_ids)
        elif not feature and _says_something(name, value, names):
            what = f"{name}: {value}" if names.feature(name) else name
            noted = ", and is kept only as a note" if meaning in (*_UNITS, *_LINKS) else ""
            remark = f"the attribute '{shorten(what)}' has no meaning here{noted}; see --map"
            yield from (Item(id, "other", "left_out", remark) for id in _ids_of(annotation, name))


def _says_something(name: str, value: str, names: Names) -> bool:
    """INCEpTION writes every flag of a layer on each annotation, set or not."""
    return bool(value) and not (names.feature(name) and value == "false")


def _values(annotation: Annotation, meaning: str, names: Names) -> dict[str, str]:
    """The features by our names, and any other in the note. `kind` is the source's own label."""
    values, kinds, notes = {}, [], []
    for name, value in annotation.values.items():
        feature = _feature(name, value, meaning, names)
        if feature in LABELS:
            kinds.append(value)
        elif feature:
            values[feature] = value
        elif _says_something(name, value, names):
            notes.append(f"{name}: {value}")
    if _looked_up(annotation.layer, annotation, names):  # or it only holds the labels
        kinds.append(annotation.layer)
    foreign = [each for each in dict.fromkeys(kinds) if plain(each) not in _OUR_LAYERS]
    kind, *others = foreign or [""]
    note = "; ".join(filter(None, [*others, *notes, values.get("note")]))
    return {**values, "kind": kind, "note": note}


def _common_fields(values: Mapping[str, str]) -> dict[str, Any]:
    """Those that statements and links both have."""
    given = {name: values[name] for name in ("kind", "stance") if values.get(name)}
    return {
        "labels": {**_our_labels(values.get("labels", "")), **given},
        "inferred": values.get("inferred", "").split(),
        "note": values["note"],
    }


def _is_set(values: Mapping[str, str], flag: str) -> bool:
    return _FLAGS.get(values.get(flag, "").lower(), False)


def _unit(annotation: Annotation, meaning: str, names: Names) -> Unit:
    values = _values(annotation, meaning, names)
    statement = Statement(
        text=values.get("text", ""),
        speaker=values.get("speaker", ""),
        origin=values.get("origin", ""),
        reconstructed=_is_set(values, "reconstructed"),
        axiom=_is_set(values, "axiom"),
        strength=_STRENGTHS.get(values.get("strength", "").lower()),
        evidence=_our_evidence(values.get("evidencerecord", "")),
        **_common_fields(values),
    )
    return Unit(
        annotation.key,
        statement,
        annotation.span,
        id=values.get("identifier", ""),
        main_claim=meaning == "mainclaim" or _is_set(values, "mainclaim"),
        remark=_remark(annotation, ("continuation",), names),
    )


def _relation(annotation: Annotation, meaning: str, names: Names) -> Relation:
    values, link = _values(annotation, meaning, names), _LINKS[meaning]
    strength = _STRENGTHS.get(values.get("strength", "").lower(), link.strength)
    link = replace(link, strength=strength, **_common_fields(values))
    premises, levers = (_filling(annotation, role, names) for role in ("premise", "lever"))
    remark = _remark(annotation, ("premise", "lever", "conclusion", "continuation"), names)
    if isinstance(link, Stance):
        confidence = _confidence(values.get("confidence", ""))
        link = replace(link, outweighed=_is_set(values, "outweighed"), confidence=confidence)
    if levers and (len(levers) > 1 or isinstance(link, Stance)):
        premises, levers = premises + levers, []
        remark = "; ".join(filter(None, [remark, "its levers became joint premises"]))
    return Relation(
        annotation.key,
        link,
        inputs=premises,
        targets=_filling(annotation, "conclusion", names),
        lever=levers[0] if levers else "",
        cue=annotation.span,
        id=values.get("identifier", ""),
        remark=remark,
        mutual=meaning == "contradicts",
        type=code_in(values.get("argumenttype", "")),
    )


def _remark(annotation: Annotation, roles: Sequence[str], names: Names) -> str:
    unknown = dict.fromkeys(name for name, _ in annotation.links if names.role(name) not in roles)
    remarks = [f"its link '{shorten(name)}' has no role here; see --map" for name in unknown]
    return "; ".join(filter(None, [annotation.remark, *remarks]))
