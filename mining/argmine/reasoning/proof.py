"""A verdict as a file that holds all that is needed to compute it again."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal

from argmine.document.checks import validate
from argmine.document.data import to_data
from argmine.document.fields import from_data
from argmine.document.findings import blocking
from argmine.document.joining import joined
from argmine.document.model import MAIN, SECTIONS, Document, Graph
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError
from argmine.reasoning.arguments import Argument
from argmine.reasoning.evaluation import Search, argumentation, listing
from argmine.reasoning.options import AXES, Options, options_from_data
from argmine.resources import schema
from argmine.text.display import shorten
from argmine.text.source import MEGABYTE, decode, read_bytes

Stage = Literal["hash", "arguments", "attacks", "defeats", "labels"]

# Format 1 lists every argument and every inherited defeat. Format 2 records the classes.
PROOF_FORMAT = 2
SIZE_LIMIT = 100 * MEGABYTE

# The keys of an entry that a verdict can depend on, and the text that it is a verdict about.
_BEARING = {
    *("text", "axiom", "strength", "evidence", "conclusion", "premise", "lever_statement"),
    *("joint_with", "type", "source", "target", "outweighed", "confidence", "instances", *AXES),
}
_DECISION = ("defeats", "attacker_strength", "target_strength", "axis")
_LISTS = ("arguments", "attacks", "defeats")
_LONGEST_INTEGER = 20
_DEEPEST = 32


@dataclass(frozen=True)
class Mismatch:
    """The first stage at which a proof is not what computing it again gives."""

    stage: Stage
    detail: str


def write_proof(
    graph: Graph, reading: str, id: str, options: Options, timeout: float | None = None
) -> bytes:
    """The proof of a statement's status. Equal input gives equal bytes on any machine."""
    # A debate's instances stay apart, with their ratings. Its issues are among the stances.
    whole = joined(graph).unmerged
    entries = {
        section: {name: _bearing(to_data(entry)) for name, entry in getattr(whole, section).items()}
        for section in SECTIONS.values()
    }
    choices = {k: v for k, v in asdict(options).items() if k not in ("aggregate", "standards")}
    proof = {
        "argmine_proof": PROOF_FORMAT,
        "statement": id,
        "reading": {"name": reading, **entries},
        "options": choices,
    }
    proof |= _computed(graph_of(_document_in(proof)), id, options, PROOF_FORMAT, timeout)
    data = (_canonical({**proof, "sha256": _digest(proof)}) + "\n").encode()
    if len(data) > SIZE_LIMIT:
        raise ArgmineError(
            f"the proof would be over the limit of {SIZE_LIMIT // MEGABYTE} MB. Split the reading."
        )
    return data


def read_proof(path: Path) -> dict[str, Any]:
    """The data of a proof. Whether it can be trusted is for `replay` to say."""
    text = decode(read_bytes(path, SIZE_LIMIT), path).text
    remedy = "Make one with: argmine explain FILE ID --proof OUT"
    try:
        proof = json.loads(text, object_pairs_hook=_without_repeats, parse_int=_short_integer)
        _check_depth(proof)
        _canonical(proof)  # refuses NaN and infinities
    except (ValueError, RecursionError) as error:
        raise ArgmineError(
            f"this is not a proof, or it is damaged: {error}. {remedy}", path
        ) from None
    if not isinstance(proof, dict) or "argmine_proof" not in proof:
        raise ArgmineError(f"this is JSON, but not a proof. {remedy}", path)
    if isinstance(version := proof["argmine_proof"], int) and version > PROOF_FORMAT:
        raise ArgmineError(
            f"this proof has format {version}, which is too new: upgrade argmine.", path
        )
    return proof


def is_proof(path: Path) -> bool:
    try:
        read_proof(path)
    except ArgmineError:
        return False
    return True


def replay(proof: Mapping[str, Any], timeout: float | None = None) -> Mismatch | None:
    """Compute a proof again from its own reading and options. None means that it holds."""
    if proof.get("sha256") != _digest({k: v for k, v in proof.items() if k != "sha256"}):
        return Mismatch("hash", "the file was damaged or changed after it was written.")
    _check_form(proof)
    document = _document_in(proof)
    graph, id = graph_of(document), proof["statement"]
    if errors := blocking(validate(document), MAIN):
        raise ArgmineError(f"the proof's reading has an error: {errors[0].message}")
    if id not in graph.statements:
        raise ArgmineError(f"the proof is about {id}, which its reading lacks. Make it again.")
    options = options_from_data(proof["options"])
    again = _computed(graph, id, options, proof["argmine_proof"], timeout)
    for (stage, saved), (_, computed) in zip(_stages(proof), _stages(again), strict=True):
        if _canonical(saved) != _canonical(computed):
            return Mismatch(stage, _first_difference(saved, computed))
    return None


def _bearing(data: Mapping[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in data.items() if key in _BEARING}
    return {key: _bearing(v) if isinstance(v, dict) else v for key, v in kept.items()}


def _document_in(proof: Mapping[str, Any]) -> Document:
    """Entries are taken in the order of their IDs, since canonical JSON keeps no other."""
    reading = proof["reading"]
    data = {name: dict(sorted(reading[name].items())) for name in SECTIONS.values()}
    return from_data(Document, data)


def _computed(
    graph: Graph, id: str, options: Options, version: int, timeout: float | None
) -> dict[str, Any]:
    graph = joined(graph)
    id = graph.claim_of.get(id, id)
    if version == 1:
        built = listing(graph, options)
        defeats = list(built.framework().attacks)
        keys = [key for key in Argument._fields if key != "kind"]
    else:
        built = argumentation(graph, options)
        defeats = list(
            dict.fromkeys((winner, loser) for winner, loser, _ in built.direct_defeats())
        )
        keys = list(Argument._fields)
    names = [node.name for node in built.arguments]
    held = Search(graph, built, options, timeout).acceptance(id)
    return {
        "arguments": [
            {key: getattr(node, key) for key in keys} | {"parts": [names[n] for n in node.parts]}
            for node in built.arguments
        ],
        "attacks": [
            {
                "attacker": names[attack.attacker],
                "target": names[attack.target],
                "stance": attack.stance,
                "type": attack.type,
                "defeats": attack.defeats,
                "attacker_strength": attack.comparison.attacker,
                "target_strength": attack.comparison.target,
                "axis": attack.comparison.axis,
            }
            for attack in built.attacks
        ],
        "defeats": [(names[winner], names[loser]) for winner, loser in defeats],
        "labels": dict(zip(names, built.labels, strict=True)),
        "verdict": {"status": built.statuses[id], "acceptance": held},
    }


def _stages(proof: Mapping[str, Any]) -> Iterator[tuple[Stage, list[Any]]]:
    attacks = proof["attacks"]
    yield "arguments", proof["arguments"]
    yield "attacks", [{k: v for k, v in each.items() if k not in _DECISION} for each in attacks]
    yield "defeats", [*attacks, *proof["defeats"]]
    yield "labels", [*sorted(proof["labels"].items()), proof["verdict"]]


def _first_difference(saved: list[Any], computed: list[Any]) -> str:
    pairs = zip_longest(map(_canonical, saved), map(_canonical, computed), fillvalue="nothing")
    old, new = next(pair for pair in pairs if pair[0] != pair[1])
    return f"the proof has {shorten(old, 200)} where computing it again gives {shorten(new, 200)}."


def _check_form(proof: Mapping[str, Any]) -> None:
    from jsonschema import Draft202012Validator
    from referencing import Registry, Resource

    others = {f"{name}.schema.json": schema(name) for name in ("annotation", "settings")}
    registry = Registry().with_resources((k, Resource.from_contents(v)) for k, v in others.items())
    # The long lists are compared with what they should be, which is stricter and far quicker.
    brief: dict[str, Any] = {**proof, **{k: [] for k in _LISTS if isinstance(proof.get(k), list)}}
    for fault in Draft202012Validator(schema("proof"), registry=registry).iter_errors(brief):
        place = ".".join(map(str, fault.path)) or "the proof"
        raise ArgmineError(f"{place}: {shorten(fault.message, 200)}. Make the proof again.")
    if not all(isinstance(attack, dict) for attack in proof["attacks"]):
        raise ArgmineError("attacks: each must be an object. Make the proof again.")


def _canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), allow_nan=False)


def _digest(value: Any) -> str:
    return hashlib.sha256(_canonical(value).encode()).hexdigest()


def _check_depth(value: Any) -> None:
    level: list[Any] = [[value]]
    for _ in range(_DEEPEST):
        children = (each.values() if isinstance(each, dict) else each for each in level)
        level = [child for each in children for child in each if isinstance(child, dict | list)]
    if level:
        raise ValueError(f"it is nested more than {_DEEPEST} deep")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key would show one value to a person, and give another to the check."""
    if len(mapping := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same key twice")
    return mapping


def _short_integer(digits: str) -> int:
    if len(digits) > _LONGEST_INTEGER:
        raise ValueError(f"the number {shorten(digits, 30)} is too long")
    return int(digits)
