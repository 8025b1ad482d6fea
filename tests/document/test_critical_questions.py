import re
from dataclasses import replace

import pytest

import argmine
from argmine import edits
from argmine.critique import argument_types
from argmine.critique.critical_questions import EVIDENCE, PLACEHOLDER, built_in_questions
from argmine.document.model import Stance
from argmine.edits import add_link
from argmine.errors import ArgmineError
from tests.document.test_argument_types import EVERY_TYPE

DAM = """
main_claims: [S1]
statements:
  S1: {text: The valley should stay open.}
  S2: {text: The dam is safe.}
  S3: {text: Dr Ames says that the dam is safe.}
  S4: {text: The dam's owner pays Dr Ames.}
  S5: {text: Rain has been light., evidence: {sample_size: 30}}
  S6: {text: The lake is low.}
  S7: {text: The spillway is dry.}
connectors:
  T1: {conclusion: S6, premise: S7, joint_with: [S5]}
  T2: {conclusion: S2, premise: S3}
  T3: {conclusion: S1, premise: S2}
readings:
  main: {}
  other: {}
"""


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "dam.yaml").write_text(DAM)
    argmine.set_type(path, "T2", "δ III Exp")
    return path


@pytest.fixture
def dam(path):
    return argmine.load(path)


def status(document, reading=None, **options):
    return argmine.extensions(document, reading, **options).status


def states(document, connector="T2"):
    return {each.name: each.state for each in argmine.questions(document, connector)}


def test_every_lever_has_questions_of_its_own_that_quote_the_statements():
    questions = built_in_questions().values()
    for name in argument_types.names():
        assert sum(name in each.levers for each in questions) >= 2, name
    assert {name for each in questions for name in each.levers} == {
        *argument_types.names(),
        EVIDENCE,
    }
    for each in questions:
        assert PLACEHOLDER.search(each.ask), each
        assert re.fullmatch(r"[A-Z][^{}]+\?", PLACEHOLDER.sub("", each.ask)), each
    assert len({each.ask for each in questions}) == len(questions)


def test_every_lever_is_spelled_out_with_both_statements():
    for each in EVERY_TYPE:
        assert sorted(PLACEHOLDER.findall(each.lever)) == ["conclusion", "premise"], each


def test_a_connector_has_three_questions_and_those_of_its_type_and_its_evidence(dam):
    assert list(states(dam, "T3")) == ["premise", "lever", "exception"]
    asked = {each.name: each.text for each in argmine.questions(dam, "T2")}
    assert asked["expert-disagreement"] == "Do other experts deny “The dam is safe”?"
    assert asked["lever"] == (
        "Does the lever hold: the source in “Dr Ames says that the dam is safe” knows enough to be "
        "believed about “The dam is safe”?"
    )
    stated = argmine.questions(edits.set_lever(dam, "T2", "S4"), "T2")[1]
    assert stated.text == "Does the lever hold: “The dam's owner pays Dr Ames”?"
    graded = argmine.questions(dam, "T1")[3:]
    names = ["risk-of-bias", "inconsistency", "indirectness", "imprecision", "publication-bias"]
    assert [each.name for each in graded] == names
    assert "Rain has been light" in graded[0].text
    assert "spillway" not in graded[0].text


def test_the_connectors_of_the_main_claim_come_first(dam):
    assert list(dict.fromkeys(each.connector for each in argmine.questions(dam))) == [
        "T3",
        "T2",
        "T1",
    ]


@pytest.mark.parametrize(
    ("name", "stance", "needs_reason", "fallen"),
    [
        ("source-said", ("undermines", "S3"), False, "unsupported"),
        ("expert-field", ("undercuts", "T2"), False, "unsupported"),
        ("expert-biased", ("undercuts", "T2"), True, "unsupported"),
        ("expert-disagreement", ("rebuts", "S2"), True, "defeated"),
    ],
)
def test_each_kind_makes_its_stance(dam, name, stance, needs_reason, fallen):
    bare = edits.raise_question(dam, "T2", name)
    assert bare.connectors["T2"].questions == {name: "open"}
    if needs_reason:
        assert (bare.statements, bare.stances) == (dam.statements, {})
        assert states(bare)[name] == "open"
    else:
        assert bare.statements[bare.stances["A1"].source].speaker == "analyst"
        assert status(bare)["S2"] == fallen

    raised = edits.raise_question(dam, "T2", name, statement="S4")
    assert raised.stances == {"A1": Stance(stance[0], "S4", stance[1], question=name)}
    assert (status(raised)["S2"], states(raised)[name]) == (fallen, "stands")
    assert status(raised, author_only=True) == status(dam)

    answered = edits.answer_question(raised, "T2", name, text="That is beside the point.")
    assert answered.stances["A2"] == Stance("undercuts", "S8", "A1")
    assert (status(answered)["S1"], states(answered)[name]) == ("accepted", "answered")
    assert status(answered, author_only=True) == status(dam)

    refuted = add_link(answered, Stance("rebuts", "S7", "S8"))
    assert (status(refuted)["S2"], states(refuted)[name]) == (fallen, "stands")

    settled = edits.settle_question(answered, "T2", name)
    assert (settled.statements, settled.stances) == (dam.statements, {})
    assert states(settled)[name] == "settled"


def test_an_answer_to_an_assumption_that_nobody_raised_can_fall(dam):
    answered = edits.answer_question(dam, "T2", "expert-field", statement="S4")
    assert states(answered)["expert-field"] == "answered"
    assert status(add_link(answered, Stance("rebuts", "S7", "S4")))["S2"] == "unsupported"


def test_one_of_several_premises_is_doubted(dam):
    raised = edits.raise_question(dam, "T1", "premise", about="S5")
    assert raised.stances["A1"].target == "S5"
    assert raised.statements["S8"].text == "In doubt: Is the premise true?"


def test_a_critique_in_another_reading_stays_there(dam):
    raised = edits.raise_question(dam, "T3", "lever", "other")
    assert (status(raised)["S1"], status(raised, "other")["S1"]) == ("accepted", "unsupported")
    assert raised.connectors == dam.connectors
    assert status(edits.settle_question(raised, "T3", "lever", "other"), "other") == status(dam)


def test_a_question_outlasts_its_type_and_its_question_file(path, dam):
    raised = edits.raise_question(dam, "T2", "expert-field")
    argmine.set_type(path, "T2", None)
    assert states(raised)["expert-field"] == "stands"
    foreign = add_link(dam, Stance("undercuts", "S4", "T2", question="theirs"))
    assert states(foreign)["theirs"] == "stands"


def test_what_cannot_be_done_is_refused(dam):
    axiom = replace(dam.statements["S3"], axiom=True)
    for refusal, work in {
        "Did you mean 'expert-field'": lambda: edits.settle_question(dam, "T2", "expert-feild"),
        "no connector S1": lambda: argmine.questions(dam, "S1"),
        "no statement S99": lambda: edits.raise_question(dam, "T2", "lever", statement="S99"),
        "nothing to answer": lambda: edits.answer_question(dam, "T2", "exception", text="No."),
        "A1 already raises this": lambda: edits.raise_question(
            edits.raise_question(dam, "T2", "lever"), "T2", "lever"
        ),
        "S3 is an axiom": lambda: edits.raise_question(
            replace(dam, statements={**dam.statements, "S3": axiom}), "T2", "premise"
        ),
    }.items():
        with pytest.raises(ArgmineError, match=refusal):
            work()


def test_show_explain_and_the_report_tell_the_type_and_the_questions(path, dam, run, tmp_path):
    tested = edits.settle_question(dam, "T2", "premise")
    tested = edits.raise_question(tested, "T2", "expert-field")
    argmine.save(edits.raise_question(tested, "T2", "expert-biased"), path)
    note = "[expert opinion; questions: 1 stands, 1 open, 1 settled, 5 unconsidered]"
    assert f"T2 supports S2  {note}" in run("show", path).output
    assert "expert-field (assumption, stands)" in run("show", path, "--about", "T2").output

    why = argmine.explain(path, "S2")
    found = {each["name"]: (each["state"], each["stances"]) for each in why.record()["questions"]}
    assert found["expert-field"] == ("stands", ("A1",))
    assert found["lever"] == ("unconsidered", ())
    assert why.types == {"T2": "δ III Exp"}
    assert "About the steps further down" in str(argmine.explain(path, "S1"))

    assert run("export", path, "--to", "html", "--out", tmp_path / "dam.html").exit_code == 0
    for text in (str(why), (tmp_path / "dam.html").read_text("utf-8")):
        for words in ("of the type expert opinion", "Raised, and standing", "Settled:"):
            assert words in text
        assert "Open, with no effect" in text
        assert "Not considered by anyone" in text
    for format in ("dot", "mermaid"):
        run("export", path, "--to", format, "--out", tmp_path / format / "a.txt")
        assert "expert opinion" in next((tmp_path / format).iterdir()).read_text("utf-8")


def test_a_debate_tests_the_arguments_of_its_documents_and_leaves_them_alone(path, tmp_path):
    (file := tmp_path / "debate.yaml").write_text("documents:\n  dam: {file: dam.yaml}\n")
    debate = edits.settle_question(argmine.load(file), "dam:T2", "premise")
    argmine.save(edits.raise_question(debate, "dam:T2", "expert-field"), file)
    assert status(file)["dam:S1"] == "unsupported"
    assert "Raised, and standing" in str(argmine.explain(file, "dam:S2"))
    answered = edits.answer_question(argmine.load(file), "dam:T2", "expert-field", text="Yes.")
    argmine.save(answered, file)
    assert status(file)["dam:S1"] == "accepted"
    found = states(file, "dam:T2")
    assert (found["premise"], found["expert-field"]) == ("settled", "answered")
    assert path.read_text() == DAM

    file.write_text(
        file.read_text().replace('"dam:T2": ', '"dam:T9": ').replace("dam:T2: ", "dam:T9: ")
    )
    assert "unknown-reference" in [each.code for each in argmine.validate(file)]


def with_team_file(path, text):
    (path.parent / "argmine.toml").write_text('[critique]\nquestions = "ours.yaml"\n')
    (path.parent / "ours.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_team_adds_replaces_and_mutes_questions(path, encoding):
    text = """questions:
  funding: {for: [expert opinion], kind: exception, ask: "Who paid for {premise}?"}
  lever: {kind: assumption, ask: "Trägt der Hebel?"}
mute: [expert-biased]
"""
    with_team_file(path, text.replace("\n", "\r\n").encode(encoding))
    asked = {each.name: each.text for each in argmine.questions(path, "T2")}
    assert asked["funding"] == "Who paid for “Dr Ames says that the dam is safe”?"
    assert asked["lever"] == "Trägt der Hebel?"
    assert "expert-biased" not in asked
    assert "funding" not in states(path, "T3")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("questions:\n  a:\n    ask: Why?\n    kind: exeption", 4, "'exeption' is not one of"),
        ("questions:\n  a:\n    kind: counter", 2, "'ask' is missing"),
        ("questions:\n  a:\n    kind: counter\n    ask: Why?\n    fro: [sign]", 5, "mean 'for'"),
        ("questions:\n  a:\n    kind: counter\n    ask: Why?\n    for: [sing]", 5, "mean 'sign'"),
        (
            "questions:\n  a:\n    kind: counter\n    ask: Is {premis} so?",
            4,
            "'{premis}' is not a placeholder",
        ),
        ("questions:\n  a:\n    kind: counter\n    ask: Is it #1?", 4, "ends before the #"),
        (
            "questions:\n  ok: {kind: counter, ask: x}\n  a b: {kind: counter, ask: x}",
            3,
            "one word",
        ),
        ("questions:\n  a: {}\n  a: {}", 3, "again on line 3"),
        ("questions:\n\ta: b", 2, "not tabs"),
        ("\nmute:\n  - levre", 3, "Did you mean 'lever'"),
        ("- a", 1, "has the keys questions and mute"),
    ],
)
def test_a_faulty_question_file_is_refused_with_its_line(path, text, line, cause):
    with_team_file(path, text)
    with pytest.raises(ArgmineError, match=rf"ours\.yaml:{line}:.*{re.escape(cause)}"):
        argmine.explain(path, "S1")
    assert argmine.validate(path)[-1].code == "broken-questions"


@pytest.mark.parametrize(
    ("code", "name"), [("β ss Pre", "precedent-binding"), ("α PF Ru", "rule-in-force")]
)
def test_a_precedent_and_a_rule_have_questions_and_a_doubt_quotes_nothing(path, code, name):
    argmine.set_type(path, "T3", code)
    document = edits.write_lever(argmine.load(path), "T3", code)
    assert len(states(document, "T3")) == 8
    for each in (name, "lever"):
        document = edits.raise_question(document, "T3", each)
    doubts = [document.statements[each.source].text for each in document.stances.values()]
    assert "the conclusion" in doubts[0]
    assert "“" not in doubts[0]
    assert doubts[1] == "In doubt: Does the lever hold?"


def test_settling_a_question_keeps_a_reason_that_is_a_position_too():
    document = edits.raise_question(argmine.example(), "T2", "lever", text="Cafés are loud.")
    document = edits.add_issue(document, "Where to work?", ["S10", "S9"])
    assert edits.settle_question(document, "T2", "lever").issues["I1"].positions == ("S10", "S9")
