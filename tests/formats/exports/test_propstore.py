"""The export against propstore's own rules, read with PyYAML and SQLite alone."""

import json
import re

import pytest

from argmine import export
from tests.formats.exports.propstore_rules import grounded, load, query
from tests.formats.exports.samples import MARKUP, TRAM, saying

CLAIM_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_'-]*:[A-Za-z][A-Za-z0-9_]*")
STANCE_COLUMNS = (
    "claim_id target_claim_id stance_type strength conditions_differ note resolution_method "
    "resolution_model embedding_model embedding_distance pass_number confidence"
)
DEFEAT_COLUMNS = (
    "attacker_id target_id attack_type preference_principle set_comparison "
    "attacker_strength target_strength"
)


def claims_in(store):
    """The claims by ID, once they have passed what `pks build` checks and what it does not."""
    concepts = [load(path) for path in (store / "concepts").iterdir()]
    claims = [c for path in sorted((store / "claims").iterdir()) for c in load(path)["claims"]]
    by_id = {claim["id"]: claim for claim in claims}
    assert len(by_id) == len(claims)
    assert all((store / "forms" / f"{concept['form']}.yaml").exists() for concept in concepts)
    for claim in claims:
        assert CLAIM_ID.fullmatch(claim["id"])
        assert set(claim) - {"stances"} == {
            "id",
            "type",
            "statement",
            "concepts",
            "provenance",
            "notes",
        }
        assert set(claim["concepts"]) <= {concept["id"] for concept in concepts}
        assert set(claim["provenance"]) - {"quote_fragment"} == {"paper", "page"}
        for stance in claim.get("stances", ()):
            assert stance["target"] in by_id
            assert set(stance) <= {
                "type",
                "target",
                "strength",
                "note",
                "conditions_differ",
                "resolution",
            }
    return by_id


def test_the_yaml_and_the_sidecar_hold_the_same_rows(exported):
    store = exported(TRAM, "propstore")
    claims = claims_in(store)
    rows = query(
        store, "SELECT claim_id, target_claim_id, stance_type, confidence FROM claim_stance"
    )
    assert sorted(rows) == [
        ("doc:S2", "doc:S1", "supports", None),
        ("doc:S2", "doc:S5", "explains", None),
        ("doc:S3", "doc:S1", "supports", None),
        ("doc:S4", "doc:S1", "undercuts", 0.8),
        ("doc:S5", "doc:S1", "supports", None),
        ("doc:S5", "doc:S4", "rebuts", None),
        ("doc:end", "doc:S1", "none", None),
    ]
    assert set(rows) == {
        (id, stance["target"], stance["type"], stance.get("resolution", {}).get("confidence"))
        for id, claim in claims.items()
        for stance in claim.get("stances", ())
    }
    assert claims["doc:S3"]["stances"][0]["note"] == "T1: lever"
    assert "reconstructed" in claims["doc:S3"]["notes"]
    for table, columns in [("claim_stance", STANCE_COLUMNS), ("defeat", DEFEAT_COLUMNS)]:
        assert [row[1] for row in query(store, f"PRAGMA table_info({table})")] == columns.split()
    assert query(store, "PRAGMA foreign_key_check") == []
    assert query(store, "SELECT status FROM concept") == [("accepted",)], "export-graph reads it"


def test_the_defeat_table_follows_the_preferences(exported):
    statements = {
        "S1": {"text": "It works.", "strength": "weak"},
        "S2": {"text": "It fails.", "strength": "strong"},
    }
    stances = {
        "A1": {"type": "rebuts", "source": "S1", "target": "S2"},
        "A2": {"type": "rebuts", "source": "S2", "target": "S1"},
    }
    data = {"statements": statements, "stances": stances}
    options = {"preference": "weakest_link", "set_comparison": "democratic"}
    store = exported(data, "propstore", framework="claims", **options)
    assert query(store, "SELECT * FROM defeat") == [
        ("doc:S2", "doc:S1", "rebuts", "weakest_link", "democratic", 0.75, 0.25)
    ]
    assert "S2 is accepted here and undecided in propstore" in exported.result.notices[1]


def test_text_stays_text(exported):
    texts = [*MARKUP, "on", "null", "1:30", "010", "1.10", "2026-11-06", "see #1", "so, then"]
    store = exported(saying(texts), "propstore")
    assert [claim["statement"] for claim in claims_in(store).values()] == texts
    assert query(store, "SELECT statement FROM claim ORDER BY rowid") == [(t,) for t in texts]


def test_a_corpus_goes_into_one_store_without_collisions(tmp_path):
    data = {"statements": {id: {"text": id} for id in ["S-1", "S_1", "S_1_2", "é1", "è1"]}}
    names = ["a1/doc", "a2/doc", "doc.v1", "doc_v1", "doc v1", "论文", "摘要", "_x", "ps"]
    for name in names:
        path = tmp_path / "in" / f"{name}.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(data))
    assert export(tmp_path / "in", "propstore", tmp_path / "store").errors == ()
    claims = claims_in(tmp_path / "store")
    assert len(claims) == 45
    assert claims["a2-doc:S_1"]["statement"] == "S_1"
    assert {id for (id,) in query(tmp_path / "store", "SELECT id FROM claim")} == claims.keys()


def test_page_numbers_reach_the_provenance(exported, tmp_path):
    (tmp_path / "doc.txt").write_text("It rains.\f\fIt is wet.\f")
    statements = {
        "S1": {"text": "Rain.", "span": "It rains"},
        "S2": {"text": "Wet.", "span": "It is wet"},
        "S3": {"text": "No span."},
    }
    claims = claims_in(exported({"source": "doc.txt", "statements": statements}, "propstore"))
    assert [claim["provenance"]["page"] for claim in claims.values()] == [1, 3, 0]
    assert claims["doc:S2"]["provenance"]["quote_fragment"] == "It is wet"


def test_the_worked_cases_keep_their_verdicts_and_plain_rows_list_each_that_differs(
    shared, tmp_path
):
    folder = shared / "cases" / "reasoning"
    cases = map(json.loads, (folder / "expected.jsonl").read_text().splitlines())
    grounded_only = "--semantics grounded"
    default_preference = "--preference last_link --set-comparison elitist"
    expected = {
        f"{case['file'].removesuffix('.yaml')}:{id}"
        for case in cases
        if case["options"] in (grounded_only, f"{grounded_only} {default_preference}")
        for id in case["extensions"][0]
    }
    export(folder, "propstore", tmp_path / "structured", framework="structured")
    claims = claims_in(tmp_path / "structured")
    assert expected == {
        f"{id.partition(':')[0]}:{conclusion[1]}"
        for id in grounded(tmp_path / "structured")
        if (conclusion := re.search(r"argument for (\w+)", claims[id]["notes"]))
    }

    notices = "\n".join(export(folder, "propstore", tmp_path / "flat", framework="claims").notices)
    listed = re.findall(r"([\w-]+)\.yaml: (\w+) is (\w+) here and (\w+) in propstore", notices)
    there = {id for id in grounded(tmp_path / "flat") if ":S" in id}
    assert there ^ expected == {f"{name}:{id}" for name, id, *both in listed if "accepted" in both}
    assert there != expected

    export(folder, "propstore", tmp_path / "default")
    assert {id for id in grounded(tmp_path / "default") if ":S" in id} == expected


def test_each_reading_gets_a_store(exported):
    readings = {"first": {}, "../calm": {"drop": ["A1"]}}
    out = exported(TRAM | {"readings": readings}, "propstore", all_readings=True)
    rows = {s.name: len(query(s, "SELECT * FROM claim_stance")) for s in out.iterdir()}
    assert rows == {"first": 7, "_._calm": 6}


@pytest.fixture
def their_store(tmp_path):
    files = {
        "forms/structural.yaml": "name: structural # theirs",
        "concepts/pitch.yaml": "id: concept7\nform: structural",
        "concepts/tone.yaml": "{form: structural, id: 'concept12'}",
        "claims/paper.yaml": "claims:\n- id: taken:S1\n  statement: Theirs.",
        "sidecar/propstore.sqlite": "built by pks",
    }
    for name, text in files.items():
        (path := tmp_path / "propstore" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    yield tmp_path / "propstore"
    assert {name: (tmp_path / "propstore" / name).read_text() for name in files} == files


def test_an_existing_store_only_gains_yaml(exported, their_store):
    for name in ("one", "two"):
        exported(TRAM, "propstore", name, force=True)
        assert load(their_store / "claims" / f"{name}.yaml")["claims"][0]["concepts"] == [
            "concept13"
        ]
        assert "pks build" in exported.result.notices[-1]
    assert load(their_store / "concepts" / "document_statement.yaml")["id"] == "concept13"


@pytest.mark.parametrize(("counter", "taken"), [("13\n", 13), ("20", 20), ("2\n", 13)])
def test_the_stores_counter_moves_past_our_concept(exported, their_store, counter, taken):
    (path := their_store / "concepts" / ".counters" / "global.next").parent.mkdir()
    path.write_text(counter)
    for name in ("one", "two"):
        exported(TRAM, "propstore", name)
        assert load(their_store / "concepts" / "document_statement.yaml")["id"] == f"concept{taken}"
        assert path.read_text() == f"{taken + 1}\n"


@pytest.mark.parametrize(("name", "cause"), [("taken", "is already in"), ("paper", "exists")])
def test_what_a_store_already_has_is_not_repeated_or_replaced(their_store, tmp_path, name, cause):
    (path := tmp_path / f"{name}.yaml").write_text(json.dumps(TRAM))
    done = export(path, "propstore", their_store)
    assert cause in done.errors[0]
    assert done.written == ()


def test_our_own_sidecar_is_renewed_only_by_an_export_of_the_whole_store(exported):
    exported(TRAM, "propstore")
    store = exported(saying(["New."]), "propstore", force=True)
    assert query(store, "SELECT statement FROM claim") == [("New.",)]
    exported(TRAM, "propstore", "other")
    assert query(store, "SELECT statement FROM claim") == [("New.",)]
    assert "pks build" in exported.result.notices[-1]


def test_batches(exported):
    statements = TRAM["statements"] | {"S6": TRAM["statements"]["S5"]}
    connectors = TRAM["connectors"] | {"T2": {"conclusion": "S1", "premise": "S6"}}
    data = TRAM | {"statements": statements, "connectors": connectors}
    out = exported(data, "propstore-batch", framework="claims")
    claims = load(out / "claims.yaml")["claims"]
    assert [claim.pop("id") for claim in claims] == list(statements)
    assert len(set(map(json.dumps, claims))) == 7, "propstore merges claims with equal content"
    assert claims[0]["context"] == "ctx_doc"
    assert "make the context ctx_doc" in exported.result.notices[-1]
    assert "Context(context_id='ctx_doc'" in (out / "steps.txt").read_text()
    assert claims[0]["concepts"] == [load(out / "concepts.yaml")["concepts"][0]["local_name"]]
    assert load(out / "justifications.yaml")["justifications"][0] == {
        "id": "T1",
        "conclusion": "S1",
        "premises": ["S2", "S3", "S5"],
        "rule_kind": "supports",
        "rule_strength": "defeasible",
    }
    assert load(out / "stances.yaml")["stances"] == [
        *(
            {"source_claim": id, "target": "S1", "type": "supports"}
            for id in ["S2", "S3", "S5", "S6"]
        ),
        {
            "source_claim": "S4",
            "target": "S1",
            "type": "undercuts",
            "target_justification_id": "T1",
        },
        {"source_claim": "S5", "target": "S4", "type": "rebuts"},
        {"source_claim": "S2", "target": "S5", "type": "explains"},
    ]
    assert "1 stance that does not count, 1 lever role" in exported.result.losses[0]


def test_structured_batches_hold_the_defeats(exported):
    out = exported(TRAM, "propstore-batch", framework="structured")
    stances = load(out / "stances.yaml")["stances"]
    pairs = {(each["source_claim"], each["target"]) for each in stances}
    assert pairs == {("A1", "T1"), ("A3", "S4"), ("A3", "A1")}
