import hashlib
import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from argmine.document.model import Evidence
from argmine.errors import ArgmineError
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import DEFAULTS
from argmine.reasoning.proof import read_proof, replay, write_proof
from argmine.resources import schema
from tests.reasoning.graphs import OPTIONS, graph, graphs, ladder

STORED = Path(__file__).parents[1] / "format1" / "proofs"
READING = graph(
    "T1: c < p q",
    "A1: r rebuts p",
    "A2: s undercuts T1",
    p={"evidence": Evidence(sample_size=1200, uncertainty=0.05, year=2024)},
    r={"strength": "weak"},
    A2={"confidence": 0.8},
)
PROOF = write_proof(READING, "main", "c", DEFAULTS)


def sealed(proof):
    """The proof with a hash that fits it, made as the docs say."""
    rest = {key: value for key, value in proof.items() if key != "sha256"}
    text = json.dumps(rest, sort_keys=True, separators=(",", ":"))
    return {**rest, "sha256": hashlib.sha256(text.encode()).hexdigest()}


def changed(place, value):
    proof = parent = json.loads(PROOF)
    for step in place[:-1]:
        parent = parent[step]
    if value is ...:
        del parent[place[-1]]
    else:
        parent[place[-1]] = value
    return proof


def places(value, above=()):
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield (*above, step)
            yield from places(value[step], (*above, step))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("proofs") / "proof.json"


def test_the_bytes_are_pinned_and_depend_on_no_order():
    backwards = replace(READING, statements=dict(reversed(READING.statements.items())))
    assert write_proof(backwards, "main", "c", DEFAULTS) == PROOF
    assert sealed(json.loads(PROOF)) == json.loads(PROOF)
    assert hashlib.sha256(PROOF).hexdigest()[:16] == "d713ec59c79485e3"


@pytest.mark.parametrize("path", sorted(STORED.glob("*.json")), ids=lambda path: path.stem)
def test_stored_proofs_replay(path):
    """These files are frozen. Those of format 1 were written by the first release."""
    proof = read_proof(path)
    assert replay(proof) is None
    assert replay(sealed({**proof, "defeats": proof["defeats"][1:]})).stage == "defeats"


def test_a_proof_records_classes_where_the_arguments_are_too_many():
    proof = json.loads(write_proof(graph(*ladder(40), "A1: x rebuts a3"), "main", "S40", DEFAULTS))
    assert (proof["verdict"]["status"], replay(proof)) == ("accepted", None)
    top = {"name": "S40", "top": "S40", "conclusion": "S40", "strength": None, "kind": "class"}
    assert {**top, "parts": ["Ta39", "Tb39"]} in proof["arguments"]


@pytest.mark.parametrize("key", ["arguments", "attacks", "defeats", "labels", "verdict"])
def test_the_results_fit_the_schema(key):
    Draft202012Validator(schema("proof")["properties"][key]).validate(json.loads(PROOF)[key])


@settings(max_examples=40)
@given(graphs(), OPTIONS)
def test_a_proof_replays(reading, options):
    proof = json.loads(write_proof(reading, "main", "S0", options))
    assert replay(proof) is None
    assert proof["verdict"]["status"] == Evaluation(reading, options).statuses["S0"]


@pytest.mark.parametrize(
    ("place", "value", "stage"),
    [
        (("arguments", -1), ..., "arguments"),
        (("reading", "connectors", "T1", "joint_with"), ..., "arguments"),
        (("options", "min_confidence"), 0.9, "arguments"),
        (("attacks", 0, "target"), "q", "attacks"),
        (("attacks", 0, "defeats"), True, "defeats"),
        (("attacks", 1, "defeats"), 1, "defeats"),
        (("defeats", 0), ..., "defeats"),
        (("labels", "T1"), "in", "labels"),
        (("verdict", "status"), "accepted", "labels"),
    ],
)
def test_the_first_stage_that_differs_is_named(place, value, stage):
    assert replay(changed(place, value)).stage == "hash"
    assert replay(sealed(changed(place, value))).stage == stage


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_proof_survives_being_laid_out_and_saved_again(path, encoding):
    path.write_bytes(json.dumps(json.loads(PROOF), indent=2).replace("\n", "\r\n").encode(encoding))
    assert replay(read_proof(path)) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a proof"),
        (PROOF.decode()[:200], "proof.json:1:201"),
        ("[]", "JSON, but not a proof"),
        ('{"argmine_proof": 3}', "upgrade argmine"),
        ('{"argmine_proof": 1, "a": NaN}', "not a proof"),
        ('{"argmine_proof": 1, "a": 1e999}', "not a proof"),
        ('{"argmine_proof": 1, "a": 1, "a": 2}', "same key twice"),
        ("9" * 5000, "too long"),
        ("[" * 100_000, "not a proof"),
        ('{"argmine_proof": 1, "a": ' + "[" * 40 + "]" * 40 + "}", "more than 32 deep"),
        (json.dumps(sealed(changed(("statement",), "gone"))), "its reading lacks"),
        (json.dumps(sealed(changed(("reading", "statements", "p"), ...))), "does not exist"),
        (json.dumps(sealed(changed(("options", "semantics"), "best"))), "options.semantics"),
        (json.dumps(sealed(changed(("attacks", 0), 1))), "must be an object"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_proof_is_refused(path, text, message):
    path.write_text(text)
    with pytest.raises(ArgmineError, match=message):
        replay(read_proof(path))


NAMES = st.sampled_from(["", "c", "p", "T1", "A1", "x-a", "x\n", "\ud800", "undercuts", "claims"])
KEYS = NAMES | st.sampled_from(["text", "at", "proposed", "assessment", "year", "review"])
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | NAMES
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2)
)


def outcome(path):
    """Whether a proof is refused or holds, or else the stage at which it differs."""
    try:
        mismatch = replay(read_proof(path))
    except ArgmineError:
        return "refused"
    return mismatch.stage if mismatch else "holds"


@settings(max_examples=200)
@given(st.sampled_from(list(places(json.loads(PROOF)))), st.just(...) | SCALARS | VALUES)
@example(("statement",), "c")
def test_a_changed_result_never_holds_though_its_hash_fits(path, place, value):
    path.write_text(text := json.dumps(sealed(changed(place, value))))
    found = outcome(path)
    assert found != "hash"
    if text == json.dumps(sealed(json.loads(PROOF))):
        assert found == "holds"
    elif place[0] in ("arguments", "attacks", "defeats", "labels", "verdict"):
        assert found != "holds"


@given(st.integers(0, len(PROOF)), st.integers(0, 9), st.binary(max_size=4))
@example(0, 0, b" ")
@example(PROOF.index(b"1200"), 1, b"2")
def test_damage_is_refused_or_shows_in_the_hash(path, start, length, noise):
    data = PROOF[:start] + noise + PROOF[start + length :]
    path.write_bytes(data)
    try:
        is_whole = json.loads(data) == json.loads(PROOF)
    except ValueError:
        is_whole = False
    assert outcome(path) in (["holds"] if is_whole else ["refused", "hash"])
