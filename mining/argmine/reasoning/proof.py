"""A verdict as a file that holds all that is needed to compute it again."""

import hashlib
import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal

from argmine.document.checks import validate
from argmine.document.fields import from_data
from argmine.document.findings import blocking
from argmine.document.ids import to_data
from argmine.document.joining import joined
from argmine.document.model import MAIN, SECTIONS, Document, Graph
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError
from argmine.reasoning.arguments import Argument
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import AXES, Options, options_from_data
from argmine.storage.side_files import Kind, SideFile, from_json
from argmine.text.decoding import MEGABYTE
from argmine.text.words import shorten

Stage = Literal["hash", "arguments", "attacks", "defeats", "labels"]

# Format 1 lists every argument and every inherited defeat. Format 2 records the classes.
PROOF_FORMAT = 2
SIZE_LIMIT = 100 * MEGABYTE
PROOF = Kind(
    "proof",
    from_json,
    SIZE_LIMIT,
    mark="argmine_proof",
    newest=PROOF_FORMAT,
    name="a proof",
    remedy="Make one with: argmine explain FILE ID --proof OUT",
)

# The keys of an entry that a verdict can depend on, and the text that it is a verdict about.
_BEARING = {
    *("text", "axiom", "strength", "evidence", "conclusion", "premise", "lever_statement"),
    *("joint_with", "type", "source", "target", "outweighed", "confidence", "instances", *AXES),
    *("prefer", "over", "reasoning", "positions", "presumption"),
}
_SECTIONS = (*SECTIONS.values(), "issues", "judgements")
_DECISION = ("defeats", "attacker_strength", "target_strength", "axis")
_LISTS = ("arguments", "attacks", "defeats")
_LARGEST_INTEGER = 10**20
_DEEPEST = 32


@dataclass(frozen=True)
class Mismatch:
    """The first stage at which a proof is not what computing it again gives."""

    stage: Stage
    detail: str


def write_proof(
    graph: Graph, reading: str, id: str, options: Options, timeout: float | None = None
) -> bytes:
    """The proof of a statement's status, or of an issue's outcome.

    Equal input gives equal bytes on any machine.
    """
    # A debate's instances stay apart, with their ratings. Other issues are among the stances.
    graph = joined(graph)
    written = graph.unmerged
    whole = replace(
        written,
        stances={k: each for k, each in written.stances.items() if graph.issue_of.get(k) != id},
        issues={id: written.issues[id]} if id in written.issues else {},
    )
    entries = {
        section: {name: _bearing(to_data(entry)) for name, entry in getattr(whole, section).items()}
        for section in _SECTIONS
        if section in SECTIONS.values() or getattr(whole, section)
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
    proof: dict[str, Any] = PROOF.unchecked(PROOF.text_at(path), path).data
    if fault := _unfit_value(proof):
        raise PROOF.damaged(fault, path)
    return proof


def replay(proof: Mapping[str, Any], timeout: float | None = None) -> Mismatch | None:
    """Compute a proof again from its own reading and options. None means that it holds."""
    if proof.get("sha256") != _digest({k: v for k, v in proof.items() if k != "sha256"}):
        return Mismatch("hash", "the file was damaged or changed after it was written.")
    _check_form(proof)
    document = _document_in(proof)
    graph, id = graph_of(document), proof["statement"]
    if errors := blocking(validate(document), MAIN):
        raise ArgmineError(f"the proof's reading has an error: {errors[0].message}")
    if id not in graph.statements and id not in graph.issues:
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
    data = {name: dict(sorted(reading.get(name, {}).items())) for name in _SECTIONS}
    return from_data(Document, data)


def _computed(
    graph: Graph, id: str, options: Options, version: int, timeout: float | None
) -> dict[str, Any]:
    # A proof spells out the objections between positions, as it does any other.
    graph = replace(joined(graph), issue_of={})
    evaluation = Evaluation(graph, options, timeout=timeout, by_classes=version > 1)
    built = evaluation.built
    if version == 1:
        defeats = list(built.framework().attacks)
        keys = [key for key in Argument._fields if key != "kind"]
    else:
        defeats = list(
            dict.fromkeys((winner, loser) for winner, loser, _ in built.direct_defeats())
        )
        keys = list(Argument._fields)
    names = [node.name for node in built.arguments]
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
        "verdict": _verdict(evaluation, id),
    }


def _verdict(evaluation: Evaluation, id: str) -> dict[str, str | None]:
    if issue := evaluation.issues.get(id):
        return {"status": issue.outcome, "prevails": issue.prevails, "by": issue.by}
    return {"status": evaluation.statuses[id], "acceptance": evaluation.acceptance(id)}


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
    # The long lists are compared with what they should be, which is stricter and far quicker.
    brief: dict[str, Any] = {**proof, **{k: [] for k in _LISTS if isinstance(proof.get(k), list)}}
    try:
        SideFile(Path(), brief).check(PROOF.schema, remedy="Make the proof again.")
    except ArgmineError as error:  # the caller names the file
        raise ArgmineError(error.message) from None
    if not all(isinstance(attack, dict) for attack in proof["attacks"]):
        raise ArgmineError("attacks: each must be an object. Make the proof again.")


def _canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), allow_nan=False)


def _digest(value: Any) -> str:
    return hashlib.sha256(_canonical(value).encode()).hexdigest()


def _unfit_value(proof: dict[str, Any]) -> str:
    """What JSON can hold, but a digest or a verdict cannot be computed from."""
    level: list[Any] = [proof]
    for _ in range(_DEEPEST):
        values = [v for each in level for v in (each.values() if isinstance(each, dict) else each)]
        for number in (each for each in values if isinstance(each, int | float)):
            if isinstance(number, int) and abs(number) >= _LARGEST_INTEGER:
                return f"the number {shorten(str(number), 30)} is too long"
            if not math.isfinite(number):
                return f"{number} is not a number that it can hold"
        level = [each for each in values if isinstance(each, dict | list)]
    return f"it is nested more than {_DEEPEST} deep" if level else ""
