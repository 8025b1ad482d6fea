"""From annotations on layers to a document."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from argmine.document.model import Connector, Link, Stance, Statement, Strength
from argmine.errors import ArgmineError
from argmine.formats.standoff.model import Annotation
from argmine.importing.account import Imported, Item, ItemKind
from argmine.importing.assembly import Relation, Unit, assemble, check_references
from argmine.importing.names import LABELS, STANCE_TYPES, Names, plain
from argmine.importing.offsets import to_canonical
from argmine.text import quotes
from argmine.text.display import shorten
from argmine.text.quotes import united

_UNITS = ("statement", "mainclaim")
_LINKS: Mapping[str, Link] = {
    "connector": Connector(),
    "support": Connector(),
    "attack": Stance(),
    "partialattack": Stance(strength="weak"),
    **{type: Stance(type) for type in STANCE_TYPES},
}
_STRENGTHS: Mapping[str, Strength] = {strength: strength for strength in get_args(Strength)}
_OUR_LAYERS = ("statement", "connector", "stance", *STANCE_TYPES)
_LAYERS_SHOWN = 30
_BREAK = re.compile(r" *+\s+")  # white space that is more than plain spaces


def to_document(
    raw: str, annotations: Sequence[Annotation], names: Names, others: Iterable[Item] = ()
) -> Imported:
    """Spans count the code points of the raw text, and lie within it."""
    check_references(sum(len(annotation.span) for annotation in annotations))
    offsets = (offset for a in annotations for fragment in a.span for offset in fragment)
    text, moved = to_canonical(raw, offsets)
    annotations = [
        replace(a, span=tuple((moved[start], moved[end]) for start, end in a.span))
        for a in annotations
    ]
    meanings = {annotation.key: _meaning(annotation, names) for annotation in annotations}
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
    imported = assemble(text, units, relations, [*items, *others])
    return replace(imported, single_author=not any(_is_ours(a, names) for a in annotations))


def _is_ours(annotation: Annotation, names: Names) -> bool:
    """Our own scheme can say that an objection is outweighed, so its silence is to be trusted."""
    features = set(map(names.feature, annotation.values))
    return "outweighed" in features or (
        plain(annotation.layer) == "statement" and "mainclaim" in features
    )


def has_statements(annotations: Sequence[Annotation], names: Names) -> bool:
    return any(_meaning(annotation, names) in _UNITS for annotation in annotations)


def no_arguments(path: Path, layers: Counter[str]) -> ArgmineError:
    """The refusal of annotations that are all about something else."""
    listed = [f"{shorten(layer)} ({n:,})" for layer, n in layers.most_common(_LAYERS_SHOWN)]
    if len(layers) > len(listed):
        listed.append("…")
    return ArgmineError(
        "no statements, claims or premises are annotated here. It holds: "
        f"{', '.join(listed)}. If these are arguments, say "
        "which is which: --map NAME=statement --map NAME=connector",
        path,
    )


def _labels(annotation: Annotation, names: Names) -> list[str]:
    return [value for name, value in annotation.values.items() if names.feature(name) in LABELS]


def _meaning(annotation: Annotation, names: Names) -> str:
    """What the layer means, unless a label says more exactly what the annotation is."""
    layer = names.layer(annotation.layer)
    for label in filter(None, map(names.layer, _labels(annotation, names))):
        if not layer or (label in _UNITS) == (layer in _UNITS):
            layer = label
    return "" if layer == "stance" else layer  # without a type, it could be for or against


def _filling(annotation: Annotation, role: str, names: Names) -> list[str]:
    return [key for name, key in annotation.links if names.role(name) == role]


def _span(text: str, *parts: Annotation) -> quotes.Span:
    """A span that was cut at a line break is whole again."""

    def is_break(start: int, end: int) -> bool:
        return bool(_BREAK.fullmatch(text, start, end))

    return united((fragment for part in parts for fragment in part.span), is_break)


def _values(annotation: Annotation, names: Names) -> dict[str, str]:
    """The features by our names. The source's label, and any other feature, go in the note."""
    values, notes = {}, []
    if plain(annotation.layer) not in _OUR_LAYERS:
        notes.append(annotation.layer)
    for name, value in annotation.values.items():
        feature = names.feature(name)
        if feature and (feature not in LABELS or value in STANCE_TYPES):
            values[feature] = value
        elif value:
            notes.append(f"{name}: {value}")
    if "strength" in values and values["strength"].lower() not in _STRENGTHS:
        notes.append(f"strength: {values['strength']}")
    return {**values, "note": "; ".join(filter(None, [*notes, values.get("note")]))}


def _is_set(values: Mapping[str, str], flag: str) -> bool:
    return values.get(flag, "").lower() in ("true", "yes", "1")


def _unit(annotation: Annotation, meaning: str, names: Names) -> Unit:
    values = _values(annotation, names)
    statement = Statement(
        text=values.get("text", ""),
        reconstructed=_is_set(values, "reconstructed"),
        axiom=_is_set(values, "axiom"),
        strength=_STRENGTHS.get(values.get("strength", "").lower()),
        note=values["note"],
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
    values, link = _values(annotation, names), _LINKS[meaning]
    strength = _STRENGTHS.get(values.get("strength", "").lower(), link.strength)
    link = replace(link, strength=strength, note=values["note"])
    premises, levers = (_filling(annotation, role, names) for role in ("premise", "lever"))
    remark = _remark(annotation, ("premise", "lever", "conclusion", "continuation"), names)
    if isinstance(link, Stance):
        link = replace(link, outweighed=_is_set(values, "outweighed"))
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
    )


def _remark(annotation: Annotation, roles: Sequence[str], names: Names) -> str:
    unknown = dict.fromkeys(name for name, _ in annotation.links if names.role(name) not in roles)
    remarks = [f"its link '{shorten(name)}' has no role here; see --map" for name in unknown]
    return "; ".join(filter(None, [annotation.remark, *remarks]))
