import json
from dataclasses import replace

import pytest

import argmine
from argmine.document.model import Candidate, Connector, Stance, Statement
from argmine.document.spans import new_document
from argmine.storage.annotation_file import create_file

DRUGS = [f"drug{letter}" for letter in "abcdefghijklmnopqrstuvwx"]


def abstract(drug):
    return (
        f"We enrolled adults to test {drug}. Pain fell by 30%, but it rose again later. "
        f"Sleep should improve by 10%. The treatment with {drug} is effective."
    )


def annotation(drug):
    """This team marks no methods, divides no sentences, and links everything to the last one."""
    spans = ["Pain fell by 30%, but it rose again later", "Sleep should improve by 10%"]
    spans.append(f"The treatment with {drug} is effective")
    return replace(
        new_document(abstract(drug), f"{drug}.txt"),
        statements={f"S{i}": Statement(span, span) for i, span in enumerate(spans)},
        candidates=(Candidate("but", disposition="content"),),
        connectors={"T1": Connector("S2", "S0"), "T2": Connector("S2", "S1")},
    )


def write_team(folder, drugs, change=lambda document: document):
    for drug in drugs:
        (folder / f"{drug}.txt").write_text(abstract(drug))
        create_file(folder / f"{drug}.yaml", change(annotation(drug)))


def test_mine_follows_what_was_learned(run, tmp_path):
    write_team(tmp_path, DRUGS)
    result = run("learn", tmp_path, "--out", tmp_path / "model.json", "--json")
    parts = json.loads(result.stdout)["parts"]
    assert [part["used"] for part in parts.values()] == ["learned"] * 4 + ["rules"]

    (tmp_path / "argmine.toml").write_text('[suggest]\nlearned = "model.json"')
    text = abstract("aspirin")
    (tmp_path / "new.jsonl").write_text(json.dumps({"id": "new", "text": text}))
    found = json.loads(run("mine", "--jsonl", tmp_path / "new.jsonl").stdout)
    assert [text[s["start"] : s["end"]] for s in found["statements"]] == [
        statement.span for statement in annotation("aspirin").statements.values()
    ]
    assert [found["ranking"][source][0] for source in "01"] == [2, 2]
    assert [cue["likely"] for cue in found["cues"]] == ["no_argument"]
    assert "not used" in run("mine", "--jsonl", tmp_path / "new.jsonl", "--language", "de").stderr


def test_for_and_against_are_learned(run, tmp_path):
    def with_objection(document):
        stances = {"A1": Stance("rebuts", "S0", "S2")}
        return replace(document, connectors={"T2": Connector("S2", "S1")}, stances=stances)

    write_team(tmp_path, DRUGS, with_objection)
    result = run("learn", tmp_path, "--out", tmp_path / "model.json", "--json")
    against = json.loads(result.stdout)["parts"]["against"]
    assert against == {"cases": 48, "rules": 0.5, "learned": 1.0, "used": "learned"}

    (tmp_path / "new.jsonl").write_text(json.dumps({"text": abstract("aspirin")}))
    result = run("mine", "--jsonl", tmp_path / "new.jsonl", "--learned", tmp_path / "model.json")
    assert [2 in json.loads(result.stdout)["against"][source] for source in "01"] == [True, False]


def test_rules_are_kept_where_they_do_as_well(run, tmp_path):
    agreeing = Candidate("but", disposition="connector", connector="T1")
    write_team(tmp_path, DRUGS, lambda document: replace(document, candidates=(agreeing,)))
    result = run("learn", tmp_path, "--out", tmp_path / "model.json")
    assert result.stdout.splitlines()[1].split()[-3:] == ["100.0%", "100.0%", "rules"]
    assert "candidates" not in json.loads((tmp_path / "model.json").read_text())


def test_links_are_learned_apart_for_texts_with_marked_main_claims(run, tmp_path):
    """Told the main claim, the rules already send everything to it."""
    write_team(tmp_path, DRUGS, lambda document: replace(document, main_claims=("S2",)))
    result = run("learn", tmp_path, "--out", model := tmp_path / "model.json", "--json")
    parts = json.loads(result.stdout)["parts"]
    assert (parts["links"]["used"], parts["links_with_main_claims"]["used"]) == ("learned", "rules")

    # With another main claim than usual, the model would have led past it.
    text = abstract("aspirin")
    spans = [statement.span for statement in annotation("aspirin").statements.values()]
    given = [{"start": text.index(span), "end": text.index(span) + len(span)} for span in spans]
    records = ({"text": text, "statements": given, "main_claims": each} for each in ([], [0]))
    (path := tmp_path / "new.jsonl").write_text("\n".join(map(json.dumps, records)))
    found = argmine.mine_records(path, given_statements=True, learned=model)
    assert [record["ranking"]["1"][0] for record in found] == [2, 0]


@pytest.mark.parametrize(("misses", "used"), [(4, "rules"), (8, "learned")])
def test_a_gain_that_may_be_chance_leaves_the_rules_in_use(tmp_path, misses, used):
    """Everything is support here, and the rules take what "critics say" for an objection."""
    documents = []
    for number, drug in enumerate(DRUGS):
        claim, reason = f"We should use {drug}", "Critics say" * (number < misses) + " it is cheap"
        statements = {"S1": Statement(claim, claim), "S2": Statement(reason, reason.strip())}
        blank = new_document(f"{claim}. {reason}.", f"{drug}.txt", "en")
        documents.append(
            replace(blank, statements=statements, connectors={"T1": Connector("S1", "S2")})
        )
    against = argmine.learn(documents, tmp_path / "model.json").outcomes[4]
    assert (against.rules, against.learned) == ((len(DRUGS) - misses) / len(DRUGS), 1)
    assert against.used == used


def test_nothing_is_learned_from_proposals(run, tmp_path):
    for drug in DRUGS[:3]:
        (tmp_path / f"{drug}.txt").write_text(abstract(drug))
    run("mine", tmp_path)
    result = run("learn", tmp_path, "--out", tmp_path / "model.json")
    assert result.exit_code == 1
    assert "Annotate more" in result.stderr


def test_a_bad_file_stops_nothing_and_only_a_model_is_replaced(run, tmp_path):
    write_team(tmp_path, DRUGS[:2])
    (tmp_path / "broken.yaml").write_text("statements: [")
    for _ in range(2):
        result = run("learn", tmp_path, "--out", tmp_path / "model.json")
        assert "broken.yaml" in result.stderr
        assert "from 2 files" in result.stdout
    (tmp_path / "notes.md").write_text("Mine.")
    assert "--force" in run("learn", tmp_path, "--out", tmp_path / "notes.md").stderr
    assert run("learn", tmp_path, "--out", tmp_path / "druga.txt").exit_code == 1
    assert (tmp_path / "druga.txt").read_text() == abstract("druga")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x80\x04\x95\x00", "not a file that argmine learn wrote"),
        (b"[]", "not a file that argmine learn wrote"),
        (b'{"argmine_model": 2}', "too new"),
        (b'{"argmine_model": 1, "language": "en", "links": {"bias": 0}}', "weights"),
        (
            b'{"argmine_model": 1, "language": "en", "links": {"bias": NaN, "weights": {}}}',
            "damaged",
        ),
    ],
)
def test_a_damaged_model_is_refused(run, tmp_path, content, message):
    (tmp_path / "model.json").write_bytes(content)
    (tmp_path / "a.txt").write_text("It rains.")
    result = run("mine", tmp_path / "a.txt", "--learned", tmp_path / "model.json")
    assert result.exit_code == 1
    assert message in result.stderr


def test_a_shared_model_shows_no_annotator_how_others_did_the_same_text(run, tmp_path):
    write_team(tmp_path, DRUGS)
    run("learn", tmp_path, "--out", tmp_path / "model.json")
    (tmp_path / "argmine.toml").write_text('[suggest]\nlearned = "model.json"')
    (tmp_path / "new.txt").write_text(abstract("aspirin"))
    result = run("mine", tmp_path / "druga.txt", tmp_path / "new.txt", "--annotator", "ben")
    assert result.stderr.count("was learned from this very text") == 1
    seen, new = (argmine.load(tmp_path / f"annotations/ben/{n}.yaml") for n in ("druga", "new"))
    assert seen.statements["S1"].text.startswith("We enrolled")
    assert new.statements["S1"].text.startswith("Pain fell")
