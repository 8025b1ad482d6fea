import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from argmine import edits
from argmine.document.checks import validate
from argmine.document.findings import blocking
from argmine.document.model import Connector, Document, Issue, Line, Statement
from argmine.document.readings import graph_of
from argmine.document.reanchoring import reanchor
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import AnnotationFile, open_file
from argmine.study.adjudication.case import open_case
from argmine.study.adjudication.gold import jobs_for
from argmine.study.team import annotator_paths, team_of
from tests.random_edits import random_edit
from tests.study.teams import (
    BASE,
    REBUTTING,
    RETARGETED,
    SWAPPED,
    moved,
    renumbered,
    without,
    write,
    write_team,
)


def case_of(decisions=(), **documents):
    files = {name: AnnotationFile(Path(name), each) for name, each in documents.items()}
    return open_case(files, Path("gold.yaml"), decisions)


def version(question, annotator):
    return next(each for each in question.versions if annotator in each.annotators)


def take(case, annotator, keep=""):
    """Decide the first question that is not settled."""
    question = next(each for each in case.questions if each.state != "settled")
    choice = version(question, annotator) if annotator else None
    return case.decided(question, choice, "Why not.", keep=[version(question, n) for n in keep])


def kinds(case):
    return [(question.topic.kind, question.state) for question in case.questions]


def errors(document):
    return [finding for finding in validate(document) if finding.severity == "error"]


def test_what_is_unanimous_is_merged_whatever_its_ids():
    rich = edits.swap(edits.add_reading(BASE, "R"), "T1", "R")
    rich = edits.set_line(rich, "L1", Line("Need", "S1", "for", ("T1",)))
    case = case_of(a=rich, b=renumbered(rich))
    assert not case.questions
    assert replace(case.document, format=None, source_sha256="", note="") == rich


def test_galileos_readings_come_through(shared):
    galileo = open_file(shared / "cases/galileo/galileo.yaml").anchored
    merged = case_of(a=galileo, b=renumbered(galileo)).document
    assert [graph_of(merged, name) for name in merged.reading_names] == [
        graph_of(galileo, name) for name in galileo.reading_names
    ]


def test_rival_links_are_one_question_and_the_cue_follows_the_winner():
    case = case_of(a=BASE, b=renumbered(RETARGETED))
    assert kinds(case) == [("links", "open")]
    assert not case.document.finished
    document = take(case, "b").document
    assert document.connectors[document.candidates[3].connector] == Connector("S2", "S6")
    assert (len(document.connectors), document.finished, errors(document)) == (2, True, [])


def test_an_open_boundary_keeps_the_links_that_all_have():
    case = case_of(a=BASE, b=moved(BASE, "S1", "should build the tram"))
    assert kinds(case) == [("statement", "open")]
    assert case.document.links == BASE.links


def test_a_losing_analysis_becomes_a_reading():
    document = take(case_of(a=BASE, b=renumbered(SWAPPED)), "a", keep="b").document
    assert document.reading_names == ("main", "R-b")
    assert document.readings["R-b"].replace == {"T1": SWAPPED.connectors["T1"]}
    assert document.connectors == BASE.connectors


def test_a_kept_statement_takes_its_links_into_the_reading():
    case = take(case_of(a=BASE, b=without(BASE, "S6")), "b", keep="a")
    assert kinds(case) == [("statement", "settled"), ("cue", "open")]
    document = take(case, "a").document
    assert set(document.readings["R-a"].add.entries) == {"S6", "T2"}
    assert not errors(document)


def test_a_kept_analysis_that_is_already_a_reading_is_not_repeated():
    flexible = edits.swap(edits.add_reading(BASE, "R"), "T1", "R")
    case = take(take(case_of(a=flexible, b=SWAPPED), "a", keep="b"), "a")
    assert case.document.reading_names == ("main", "R")


def test_a_decision_on_one_reading_does_not_flag_its_rival():
    a, b = (
        edits.put(edits.add_reading(BASE, "R"), "T2", Connector(claim, "S6"), "R")
        for claim in ("S2", "S3")
    )
    case = take(case_of(a=a, b=b), "a")
    assert kinds(case) == [("reading", "settled"), ("reading", "open")]
    assert take(case, "b").document.reading_names == ("main", "R", "R-2")


def test_a_reconstruction_comes_and_goes_with_its_link():
    case = case_of(a=without(BASE, "S5"), b=BASE)
    assert kinds(case) == [("links", "open")]
    assert [len(take(case, name).document.statements) for name in "ab"] == [5, 6]


def test_a_reconstruction_comes_and_goes_with_the_issue_on_which_it_is_a_position():
    rival = {"S9": Statement("Nothing should change.", reconstructed=True)}
    issues = {"I1": Issue("What is to be done?", ("S1", "S9"))}
    raised = replace(BASE, statements={**BASE.statements, **rival}, issues=issues)

    def positions(document):
        ids = (id for issue in document.issues.values() for id in issue.positions)
        return [document.statements[id].text for id in ids]

    case = case_of(a=BASE, b=raised)
    assert positions(take(case, "b").document) == positions(raised)
    assert len(take(case, "a").document.statements) == len(BASE.statements)
    assert positions(case_of(a=raised, b=raised).document) == positions(raised)


def test_a_cue_whose_link_was_rejected_needs_another_disposition():
    case = take(case_of(a=BASE, b=RETARGETED), None)
    assert kinds(case) == [("links", "settled"), ("cue", "open")]
    with pytest.raises(ArgmineError, match="marks was not kept"):
        take(case, "a")
    cue = case.questions[1]
    edit = edits.dispose(cue.versions[0].part, 0, "structure")
    document = case.decided(cue, edit, "It only adds.").document
    assert (document.candidates[3].disposition, document.finished) == ("structure", True)


def test_an_undercut_falls_with_what_it_undercuts():
    case = take(case_of(a=BASE, b=without(BASE, "A1")), "b")
    assert not case.document.stances
    assert [kind for kind, _ in kinds(case)] == ["links", "cue"]


def test_an_edit_that_would_be_an_error_is_refused():
    fixed = edits.put(BASE, "S2", replace(BASE.statements["S2"], axiom=True))
    case = case_of(a=fixed, b=replace(fixed, stances=REBUTTING.stances))
    (question,) = case.questions
    ((id, stance),) = version(question, "b").part.stances.items()
    with pytest.raises(ArgmineError, match="attacks the axiom"):
        case.decided(question, Document(stances={id: replace(stance, target="S2")}), "No.")
    with pytest.raises(ArgmineError, match="needs its reason"):
        case.decided(question, None, " ")


@pytest.mark.parametrize(
    ("third", "state"),
    [
        (BASE, "settled"),
        (moved(RETARGETED, "S6", "air would be cleaner"), "settled"),
        (edits.put(BASE, "T2", Connector("S3", "S6")), "flagged"),
        (without(BASE, "T2"), "flagged"),
    ],
)
def test_with_a_third_annotator_a_decision_stays_or_is_flagged(third, state):
    first = take(case_of(b=BASE, c=RETARGETED), "c")
    again = case_of(first.decisions, a=renumbered(third), b=BASE, c=RETARGETED)
    assert ("links", state) in kinds(again)
    document = again.document
    claims = {document.statements[each.conclusion].text for each in document.connectors.values()}
    assert claims == {"We should build the tram.", "Demand is high."}
    assert state == "settled" or not document.finished


def test_an_edit_outlasts_new_ids():
    case = case_of(b=BASE, c=RETARGETED)
    edit = Document(connectors={"T2": Connector("S4", "S6")})
    decisions = case.decided(case.questions[0], edit, "Both missed it.").decisions
    document = case_of(decisions, a=renumbered(BASE), b=BASE, c=RETARGETED).document
    assert "Buses are full." in {
        document.statements[each.conclusion].text for each in document.connectors.values()
    }


def test_a_decision_is_flagged_when_the_version_that_it_took_is_gone():
    decisions = take(case_of(a=BASE, b=SWAPPED), "b").decisions
    again = case_of(decisions, a=BASE, b=BASE)
    assert kinds(again) == [("links", "flagged")]
    assert len(take(again, "a").decisions) == 1


def test_the_majority_settles_only_what_it_has():
    three_ways = edits.put(SWAPPED, "T2", Connector("S3", "S6"))
    case = case_of(a=BASE, b=RETARGETED, c=three_ways).by_majority()
    assert [decision.reason for decision in case.decisions] == ["Majority: 2 of 3."]
    assert case.states == {"settled": 1, "open": 1}


@pytest.mark.parametrize("seed", range(15))
def test_any_decisions_end_in_a_valid_file(seed):
    rng = random.Random(seed)

    def annotator():
        document = BASE
        for _ in range(10):
            edited = random_edit(document, rng, rng.choice(["Trams last.", "Air matters."]))
            document = document if blocking(validate(edited), edited.main_reading) else edited
        return rng.choice([document, renumbered(document)])

    team = {name: annotator() for name in "abc"}
    case = case_of(**team)
    while unsettled := [each for each in case.questions if each.state != "settled"]:
        question = rng.choice(unsettled)
        choice, keep = rng.choice([*question.versions, None]), rng.sample(question.versions, 1)
        try:
            case = case.decided(question, choice, "By lot.", keep=keep)
        except ArgmineError:
            case = case.decided(question, None, "By lot.")
    assert (errors(case.document), case.document.finished) == ([], True)
    assert case_of(case.decisions, **team).document == case.document


def opened(project):
    out = project / "annotations/gold"
    return jobs_for(team_of(annotator_paths([project])), out)[0].open()[:2]


@pytest.fixture
def adjudicate(tmp_path, run):
    write_team(tmp_path, a=BASE, b=SWAPPED)
    return lambda *more: run("adjudicate", tmp_path, "--out", tmp_path / "annotations/gold", *more)


def test_it_resumes_and_never_changes_the_annotators_files(tmp_path, run, adjudicate):
    own = {path: path.read_bytes() for path in tmp_path.glob("annotations/*/*")}
    assert adjudicate().stdout.endswith("tram.yaml: 1 open\n")
    case, result_files = opened(tmp_path)
    case = take(case, "b", keep="a")
    result_files.save(case)
    written = result_files.path.stat().st_mtime_ns
    assert json.loads(adjudicate("--json").stdout)["settled"] == 1
    assert result_files.path.stat().st_mtime_ns == written
    assert run("validate", "--strict", result_files.path).exit_code == 0
    (decision,) = json.loads(result_files.path.with_suffix(".decisions.json").read_text())[
        "decisions"
    ]
    assert (decision["take"], decision["keep"], decision["reason"]) == ("b", ["a"], "Why not.")
    write(tmp_path, "c", without(BASE, "S5"))
    assert "1 flagged" in adjudicate().stdout
    assert own == {path: path.read_bytes() for path in own}


def test_only_force_gives_up_an_edit_of_the_result(tmp_path, adjudicate):
    adjudicate()
    gold = tmp_path / "annotations/gold/tram.yaml"
    gold.write_bytes(gold.read_bytes().replace(b"\n", b"\r\n"))
    assert adjudicate().exit_code == 0
    gold.write_bytes(gold.read_bytes() + b"# mine\r\n")
    assert adjudicate().exit_code == 0
    assert b"# mine" in gold.read_bytes()
    assert adjudicate("--force").exit_code == 0
    assert b"# mine" not in gold.read_bytes()


def test_two_adjudicators_do_not_overwrite_each_other(tmp_path, adjudicate):
    adjudicate()
    (case, mine), (_, theirs) = opened(tmp_path), opened(tmp_path)
    theirs.save(take(case, "a"))
    with pytest.raises(ArgmineError, match="someone else"):
        mine.save(take(case, "b"))


@pytest.mark.parametrize(
    "content", ["", "[]", '{"format": 2, "decisions": []}', "{\n<<<<<<< HEAD\n", "[" * 100_000]
)
def test_a_broken_decisions_file_is_named_and_left_alone(tmp_path, adjudicate, content):
    adjudicate()
    path = tmp_path / "annotations/gold/tram.decisions.json"
    path.write_text(content)
    result = adjudicate("--force")
    assert (result.exit_code, path.name in result.stderr, path.read_text()) == (1, True, content)


def test_a_decision_that_nothing_matches_is_kept_and_mentioned(tmp_path, adjudicate):
    write_team(tmp_path, b=edits.reword(BASE, "S6", "Trams are clean."))
    case, result_files = opened(tmp_path)
    result_files.save(take(case, "b"))
    write_team(tmp_path, a=without(BASE, "S6"), b=without(BASE, "S6"))
    assert "the decision on it is not used" in adjudicate().stderr
    assert len(opened(tmp_path)[0].decisions) == 1


def test_the_result_cannot_go_among_the_annotators_files(tmp_path, run):
    a, b = write_team(tmp_path, a=BASE, b=SWAPPED)
    for call in ([a, b, "--out", a / "gold"], [a / "tram.yaml", b / "tram.yaml", "--out", b]):
        result = run("adjudicate", *call, "--force")
        assert (result.exit_code, "never changed" in result.stderr) == (1, True)


def test_the_result_is_not_taken_for_an_annotator(tmp_path, run, adjudicate):
    adjudicate()
    assert json.loads(run("compare", tmp_path, "--json").stdout)["annotators"] == ["a", "b"]


def test_a_decision_about_decomposed_accents_is_found_again(tmp_path, adjudicate):
    team = {
        name: edits.reword(BASE, "S5", f"Cafe\u0301 demand must be met{end}")
        for name, end in (("a", "."), ("b", " now."))
    }
    write_team(tmp_path, **team)
    case, result_files = opened(tmp_path)
    result_files.save(take(case, "b"))
    assert adjudicate().stdout.endswith(": 1 settled\n")


def test_a_cue_follows_the_winner_though_the_loser_stays_as_a_reading():
    case = take(case_of(a=BASE, b=RETARGETED), "b", keep="a")
    assert kinds(case) == [("links", "settled")]
    assert case.document.connectors[case.document.candidates[-1].connector] == Connector("S2", "S6")


def test_a_cue_never_moves_to_a_link_that_was_no_rival():
    both = edits.put(BASE, "T3", Connector("S4", "S6"))
    case = take(case_of(a=both, b=edits.put(both, "T2", Connector("S2", "S6"))), None)
    assert kinds(case) == [("links", "settled"), ("cue", "open")]


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_an_annotators_folder_is_refused_as_the_result(tmp_path, run, force):
    *_, own = write_team(tmp_path, a=BASE, b=BASE, c=SWAPPED)
    before = (own / "tram.yaml").read_bytes()
    result = run("adjudicate", tmp_path, "--out", own, *force)
    assert (result.exit_code, "never changed" in result.stderr) == (1, True)
    assert [path.read_bytes() for path in own.iterdir()] == [before]


def test_the_result_may_be_an_empty_folder_and_then_be_among_the_paths(tmp_path, run, adjudicate):
    (gold := tmp_path / "annotations/gold").mkdir()
    first = adjudicate()
    again = run("adjudicate", *sorted(gold.parent.iterdir()), "--out", gold)
    assert (first.exit_code, again.exit_code, again.stdout) == (0, 0, first.stdout)


def test_unfinished_work_is_pointed_out(tmp_path, adjudicate):
    write(tmp_path, "a", replace(BASE, finished=False))
    path = write(tmp_path, "b", replace(SWAPPED, finished=False))
    assert f"{path}: this file is used, though it is not marked finished" in adjudicate().stderr


def result_of(project, name="tram"):
    return open_file(project / f"annotations/gold/{name}.yaml").document


def test_the_result_does_not_give_out_the_id_of_what_was_rejected():
    result = take(case_of(a=BASE, b=without(BASE, "S6")), "b").document
    assert (edits.new_id(result, Statement), edits.new_id(result, Connector)) == ("S7", "T3")


def test_an_id_keeps_its_meaning_when_an_annotator_with_other_ids_joins(tmp_path, adjudicate):
    write_team(tmp_path, b=BASE)
    adjudicate()
    before = result_of(tmp_path)
    write(tmp_path, "0", renumbered(BASE))
    adjudicate()
    assert result_of(tmp_path).entries == before.entries


def test_an_id_of_an_earlier_result_is_not_given_to_another_entry(tmp_path, adjudicate):
    write_team(tmp_path, b=BASE)
    adjudicate()
    shorter = without(BASE, "S6")
    write_team(tmp_path, a=shorter, b=shorter)
    adjudicate()
    assert edits.new_id(result_of(tmp_path), Statement) == "S7"
    other = moved(edits.put(shorter, "S6", Statement("Full.")), "S6", "cannot take more riders")
    write_team(tmp_path, a=other, b=other)
    for _ in range(2):
        adjudicate()
        assert list(result_of(tmp_path).statements)[4:] == ["S5", "S7"]


def test_ids_stay_when_the_text_shifts(tmp_path, adjudicate):
    write_team(tmp_path, b=BASE)
    adjudicate()
    shifted = reanchor(replace(BASE, text=f"Trams. {BASE.text}")).document
    write_team(tmp_path, a=shifted, b=shifted)
    adjudicate()
    assert result_of(tmp_path).entries == shifted.entries
