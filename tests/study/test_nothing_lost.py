"""Adjudication loses nothing that anyone recorded, and an open result does not pass for done."""

import json
import random
import re
import shutil
import subprocess
from dataclasses import asdict, replace

import pytest

import argmine
from argmine import edits
from argmine.document.checks import validate
from argmine.document.findings import blocking
from argmine.document.ids import renamed, to_data
from argmine.document.mentions import with_entry
from argmine.document.model import Assessment, Connector, Issue, Line, Reading, SetAside, Statement
from argmine.document.readings import every_entry
from argmine.errors import ArgmineError
from argmine.study.adjudication.gold import ResultFiles
from argmine.study.adjudication.topics import holding
from tests.random_edits import random_edit
from tests.study.teams import BASE, RETARGETED, SWAPPED, renumbered, without, write, write_team
from tests.study.test_adjudicate import case_of, errors, opened, result_of, take, version


def having(document, id, **fields):
    return with_entry(document, id, replace(document.get(id), **fields))


def titles(case, state="open"):
    return [question.title for question in case.questions if question.state == state]


def marked(document, rng):
    """The document with marks such as <S2 note x> in all kinds of places."""

    def filled(record, name, *fields):
        def mark(field):
            return rng.choice(["", "", "", f"<{name} {field} x>", f"<{name} {field} y>"])

        extra = {"x-label": label} if (label := mark("label")) else {}
        return replace(record, **{field: mark(field) for field in fields}, extra=extra)

    for id, entry in document.entries.items():
        fields = ["speaker", "context"] if isinstance(entry, Statement) else []
        document = with_entry(document, id, filled(entry, id, "note", *fields))
    verdict = Assessment(rng.choice(["supported", "contested"]), f"<S1 why {rng.random()}>")
    document = having(document, "S1", assessment=verdict) if document.get("S1") else document
    if rng.random() < 0.5:
        passage = SetAside(at=[rng.choice([(0, 24), (26, 46)])])
        document = replace(document, set_aside=[passage])
    readings = document.readings or {"main": Reading()}
    return replace(
        filled(document, "file", "title", "author", "note"),
        candidates=[
            filled(cue, f"cue{cue.at}", "note") if cue.disposition else cue
            for cue in document.candidates
        ],
        set_aside=[filled(each, f"aside{each.at}", "note") for each in document.set_aside],
        lines={id: filled(each, each.claim, "description") for id, each in document.lines.items()},
        readings={name: filled(each, name, "note") for name, each in readings.items()},
    )


def marks(*things):
    return set(re.findall("<[^<>]+>", json.dumps(things)))


def unaccounted(case):
    """The entries and marks that are not in the result, nor in a decision or an open question."""
    asked = [
        part for q in case.questions if q.state != "settled" for part in q.topic.parts.values()
    ]
    recorded = [
        argmine.Document(**sections(each)) for d in case.decisions for each in d.overruled.values()
    ]
    seen = marks(*map(to_data, [case.document, *asked]), *map(asdict, case.decisions))
    result = every_entry(case.document)
    in_dispute = {id for part in (*asked, *recorded) for id in every_entry(part)}
    lost = []
    for document in case.work.documents.values():
        entries = every_entry(document)

        def falls(id, entries=entries, way=()):
            """Whether it is out of the result because of a dispute about it or what it needs."""
            if id in result or id in way:
                return False
            entry = entries[id]
            if id in in_dispute:
                return True
            if isinstance(entry, Statement):
                users = [k for k, e in entries.items() if id in e.mentions]
                return entry.reconstructed and any(
                    k in in_dispute or falls(k, entries, (*way, id)) for k in users
                )
            return any(falls(each, entries, (*way, id)) for each in entry.mentions)

        fallen = {id for id in entries if falls(id)}
        lost += [id for id in entries if id not in result and id not in fallen]
        lost += [
            id
            for id in document.main_claims
            if id not in {*case.document.main_claims, *fallen}
            and not any(id in part.main_claims for part in (*asked, *recorded))
        ]
        gone = [entries[id] for id in fallen] + [
            e for e in document.lines.values() if e.claim in fallen
        ]
        lost += marks(to_data(document)) - seen - marks(*map(to_data, gone))
    return lost


def sections(data):
    return {key: value for key, value in data.items() if not key.startswith("x-")}


@pytest.mark.parametrize("seed", range(12))
def test_every_value_is_in_the_result_in_a_decision_or_in_an_open_question(seed):
    rng = random.Random(seed)

    def changed(document, times):
        for _ in range(times):
            edited = random_edit(document, rng, rng.choice(["Trams last.", "Air matters."]))
            document = document if blocking(validate(edited), edited.main_reading) else edited
        return document

    common = changed(BASE, 6)
    team = {name: marked(changed(common, 3), rng) for name in "abc"}
    case = case_of(**{**team, "b": renumbered(team["b"])})
    assert unaccounted(case) == []
    case = case.by_majority()
    assert unaccounted(case) == []
    for _ in range(8):
        unsettled = [each for each in case.questions if each.state != "settled"]
        if structural := [each for each in unsettled if each.topic.kind != "value"] or unsettled:
            question = rng.choice(structural)
            try:
                case = case.decided(question, rng.choice([*question.versions, None]), "By lot.")
            except ArgmineError:
                continue
            assert unaccounted(case) == []


def test_one_can_take_one_persons_speaker_with_anothers_rating():
    case = case_of(a=having(BASE, "S3", speaker="critics"), b=having(BASE, "S3", strength="weak"))
    assert titles(case) == ["speaker of S3", "strength of S3"]
    document = take(take(case, "a"), "b").document
    assert document.statements["S3"] == replace(BASE.get("S3"), speaker="critics", strength="weak")
    assert document.finished


def test_a_rating_can_be_kept_as_a_reading_and_a_text_can_be_typed():
    a, b = (having(BASE, "S3", speaker=s, strength=r) for s, r in [("x", "weak"), ("y", "strong")])
    case = case_of(a=a, b=b)
    case = case.decided(case.questions[0], holding("critics"), "Both mean them.")
    document = take(case, "a", keep="b").document
    assert document.get("S3") == replace(a.get("S3"), speaker="critics")
    assert document.readings["R-b"].replace == {"S3": replace(b.get("S3"), speaker="critics")}


def test_a_mapping_is_settled_key_by_key():
    a = having(BASE, "T1", questions={"premise": "settled", "lever": "open"})
    b = having(BASE, "T1", questions={"exception": "settled", "lever": "settled"})
    assert titles(case := case_of(a=a, b=b)) == ["questions.lever of T1"]
    assert take(case, "b").document.get("T1").questions == {
        **a.get("T1").questions,
        **b.get("T1").questions,
    }


def test_wordings_may_differ_in_punctuation_but_not_in_a_sign():
    a, b, c = (edits.reword(BASE, "S2", f"Demand {end}") for end in ("> 5.", "> 5!", "< 5."))
    assert titles(case_of(a=a, b=b)) == []
    assert take(case_of(a=a, c=c), "c").document.get("S2").text == "Demand < 5."


def test_those_who_left_a_value_out_do_not_outvote_it():
    case = case_of(a=BASE, b=BASE, c=having(BASE, "S3", speaker="critics")).by_majority()
    assert titles(case) == ["speaker of S3"]


def test_a_line_has_one_name_and_everyones_description():
    a, b = (
        replace(BASE, lines={id: Line(name, "S1", "for", ["T1"], description=name)})
        for id, name in [("L1", "Need"), ("L2", "Demand")]
    )
    (line,) = take(case_of(a=a, b=b), "b").document.lines.values()
    assert (line.name, line.description) == ("Demand", "a: Need\nb: Demand")


def test_a_reconstructed_main_claim_stays_without_a_link():
    implied = with_entry(BASE, "S9", Statement("Transport must change.", reconstructed=True))
    implied = replace(implied, main_claims=["S9"])
    a, b = (with_entry(implied, "T3", Connector("S9", premise)) for premise in ("S1", "S2"))
    on_issue = replace(implied, issues={"I1": Issue("What now?", ["S9", "S3"])})
    rejected = take(take(case_of(a=a, b=b), None), None)
    for case in (rejected, case_of(a=implied, b=implied), case_of(a=on_issue, b=on_issue)):
        document = case.document
        assert (document.main_claims, document.get("S9")) == (("S9",), implied.get("S9"))
        assert (errors(document), document.finished) == ([], True)


@pytest.fixture
def study(shared, tmp_path, monkeypatch):
    def copied(name):
        monkeypatch.chdir(shutil.copytree(shared / "cases/defaults/study" / name, tmp_path / name))
        return tmp_path / name

    return copied


ADJUDICATE = ("adjudicate", ".", "--out", "annotations/gold", "--no-app")


def test_a_label_is_voted_on_and_every_note_is_kept(study, run):
    study("labels")
    assert run(*ADJUDICATE).stdout.endswith("1 open\n")
    run(*ADJUDICATE, "--majority")
    statement = argmine.load("annotations/gold/roof.yaml").statements["S2"]
    assert statement.extra == {"x-label": "Premise"}
    assert statement.note == "ana: Claim\nben, cy: Premise"


def test_what_two_recorded_stays_though_the_first_recorded_nothing(study, run):
    project = study("fields")
    run(*ADJUDICATE, "--majority")
    text, gold = (project / "annotations/gold/pool.yaml").read_text(), result_of(project, "pool")
    for name in ("ben", "cy"):
        own = (project / f"annotations/{name}/pool.yaml").read_text()
        missing = {mark for mark in re.findall(rf"\w+-{name}", own) if mark not in text}
        # On these two they differ, so each is still a question.
        assert missing <= {f"OWN-{name}", f"COND-{name}"}
    assert "conditions_differ of A2" in titles(opened(project)[0])
    assert (gold.title, gold.author, gold.extra) == ("Pool letter", "J. Reed", {"x-split": "test"})
    assert gold.connectors["T3"].questions == {"premise": "settled"}
    assert [each.span for each in gold.set_aside] == ["Thanks for reading"]
    assert gold.readings["R-dark"].confidence == 0.3


def test_what_differs_about_a_reading_or_a_type_is_asked(study, run):
    project = study("readings")
    run(*ADJUDICATE)
    assert {
        "name of the reading",
        "confidence of the reading",
        "title of the file",
        "argument type of T2",
    } <= set(titles(opened(project)[0]))
    assert not (project / "annotations/gold/pool.types.json").exists()


def test_open_questions_show_wherever_the_result_is_used(study, run):
    study("open-questions")
    run(*ADJUDICATE)
    checked = run("validate", "--strict", "annotations/gold")
    assert (checked.exit_code, "4 questions are still open" in checked.output) == (1, True)
    assert "adjudicating, 4 open questions" in run("status").stdout
    for command in (
        ("export", "annotations/gold", "--to", "csv", "--out", "all.csv"),
        ("compare", ".", "--gold", "annotations/gold"),
    ):
        assert "4 questions are still open" in run(*command).stderr


def test_unfinished_files_do_not_count_once_someone_has_finished(study, run):
    project = study("unfinished")
    assert "not marked finished" in run(*ADJUDICATE, "--majority").stderr
    assert not (project / "annotations/gold").exists()
    assert "left out without --unfinished, for ben: pool" in run("compare", ".").stdout
    counts = [argmine.compare(".", unfinished=flag).figures["documents"] for flag in (False, True)]
    assert counts == [0, 1]
    assert run(*ADJUDICATE, "--unfinished").stdout.endswith("open\n")


def test_a_denial_is_no_agreement_and_speakers_and_ratings_have_rows(study, run):
    study("opposite-levers")
    figures = argmine.compare(".").figures
    assert (figures["statements"]["f1"], figures["links"]["f1"]) == (0.666667, 0.5)
    assert (figures["speakers"]["agreement"], figures["ratings"]["agreement"]) == (0.5, 0.666667)
    assert re.search(r"speakers.*ratings", run("compare", ".").stdout, re.DOTALL)


@pytest.mark.parametrize(
    ("id", "wording", "matches"),
    [
        ("S4", "Buses aren't full.", False),
        ("S4", "There is no room on the buses.", True),
        ("S5", "High demand should never be met.", False),
        ("S5", "High demand should not only be met.", True),
    ],
)
def test_which_wordings_deny_each_other(id, wording, matches):
    found = argmine.compare({"a": BASE, "b": edits.reword(BASE, id, wording)}, resamples=0)
    assert (found.figures["statements"]["f1"] == 1) == matches


def settle(project, title, annotator):
    case, result = opened(project)
    question = next(each for each in case.questions if each.title == title)
    result.save(case.decided(question, version(question, annotator), "Why not."))
    return result


def open_findings(path):
    return [each.message for each in argmine.validate(path) if each.code == "open-question"]


def test_a_finished_result_is_open_again_once_an_annotator_changes_their_file(tmp_path):
    write_team(tmp_path, a=BASE, b=BASE)
    gold = argmine.adjudicate(tmp_path, tmp_path / "annotations/gold")[0].job.out
    assert open_findings(gold) == []
    write(tmp_path, "b", SWAPPED)
    assert "1 question is still open" in open_findings(gold)[0]
    write(tmp_path, "a", SWAPPED)
    assert "have changed since" in open_findings(gold)[0]
    shutil.rmtree(tmp_path / "annotations/a")
    assert open_findings(gold) == []
    gold.write_text(gold.read_text().replace("finished: true", "finished:  True"))
    assert open_findings(gold) == []
    gold.write_text(gold.read_text().replace("finished:  True", ""))
    assert "is not finished" in open_findings(gold)[0]


def test_the_stored_count_of_questions_holds_until_any_file_changes(tmp_path):
    write_team(tmp_path, a=BASE, b=SWAPPED)
    gold = argmine.adjudicate(tmp_path, tmp_path / "annotations/gold")[0].job.out
    assert ResultFiles(gold).known_count() == 1
    settle(tmp_path, "links", "a")
    assert (ResultFiles(gold).known_count(), open_findings(gold)) == (0, [])
    theirs = tmp_path / "annotations/b/tram.yaml"
    for path in (gold, theirs, theirs.parent / argmine.load(theirs).source):
        original = path.read_bytes()
        path.write_bytes(original.replace(b"\n", b"\r\n"))
        assert ResultFiles(gold).known_count() == 0
        path.write_bytes(original + b"\n")
        assert ResultFiles(gold).known_count() is None
        path.write_bytes(original)
    decisions = gold.with_suffix(".decisions.json")
    decisions.write_text(json.dumps(json.loads(decisions.read_text()) | {"decisions": []}))
    assert "1 question is still open" in open_findings(gold)[0]


def test_edits_by_hand_stay_while_adjudication_goes_on(tmp_path):
    other = having(having(without(RETARGETED, "S4"), "S3", speaker="critics"), "S2", origin="poll")
    write_team(tmp_path, a=other, b=BASE)
    gold = argmine.adjudicate(tmp_path, tmp_path / "annotations/gold")[0].job.out
    mine = having(having(argmine.load(gold), "S3", note="Mine."), "S2", origin="census")
    argmine.save(edits.add_statement(mine, "they cannot take more riders"), gold)
    gold.write_text(f"{gold.read_text()}# checked\n")
    added = set(argmine.load(gold).statements) - set(mine.statements)

    settle(tmp_path, "speaker of S3", "a")
    assert "S2 origin stays" in settle(tmp_path, "origin of S2", "a").notices[0]
    settle(tmp_path, "statement", "b")
    argmine.adjudicate(tmp_path, gold.parent)
    result = result_of(tmp_path)
    assert (result.get("S3").speaker, result.get("S3").note) == ("critics", "Mine.")
    assert (result.get("S2").origin, "# checked" in gold.read_text()) == ("census", True)
    assert [result.get(id).span for id in added] == ["they cannot take more riders"]
    assert "Buses are full." in [each.text for each in result.statements.values()]


@pytest.fixture
def git(tmp_path):
    if not shutil.which("git"):
        pytest.skip("git is not installed")

    def run(*arguments, check=True):
        settings = ["-c", "user.name=a", "-c", "user.email=a@example.org"]
        subprocess.run(
            ["git", *settings, *arguments], cwd=tmp_path, check=check, capture_output=True
        )

    run("init", "-b", "main")
    return run


def merged(project, git, ours, theirs, style="merge"):
    """Do some work on each of two branches, merge them, and adjudicate again."""
    out = project / "annotations/gold"
    for branch, start, work in [
        ("main", [], lambda: argmine.adjudicate(project, out)),
        ("theirs", ["main"], theirs),
        ("ours", ["main"], ours),
    ]:
        git("checkout", "-B", branch, *start)
        work()
        git("add", "-A")
        git("commit", "-m", branch)
    git("-c", f"merge.conflictStyle={style}", "merge", "theirs", check=False)
    (status,) = argmine.adjudicate(project, out)
    assert not any(b"<<<<<<<" in path.read_bytes() for path in out.iterdir())
    return status


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_two_branches_that_settle_different_questions_merge(tmp_path, git, style):
    a = having(without(without(BASE, "S6"), "S4"), "S3", speaker="critics")
    write_team(tmp_path, a=a, b=replace(BASE, candidates=a.candidates))
    gold = tmp_path / "annotations/gold/tram.yaml"

    def take_with_its_link(words):
        case, result = opened(tmp_path)
        for kind in ("statement", "links"):
            about = (q for q in case.questions if words in min(q.topic.about))
            question = next(q for q in about if q.topic.kind == kind and q.state == "open")
            case = case.decided(question, version(question, "b"), "It is there.")
        result.save(case)

    def theirs():
        take_with_its_link("the air")
        settle(tmp_path, "speaker of S3", "a")
        argmine.save(having(argmine.load(gold), "S2", note="Theirs."), gold)

    status = merged(tmp_path, git, lambda: take_with_its_link("buses are full"), theirs, style)
    assert (status.summary, status.notices, open_findings(gold)) == ("5 settled", [], [])
    result = result_of(tmp_path)
    assert (len(result.entries), result.finished) == (len(BASE.entries), True)
    assert (result.get("S2").note, result.get("S3").speaker) == ("Theirs.", "critics")


def test_a_question_that_two_branches_decide_differently_is_asked_again(tmp_path, git):
    write_team(tmp_path, a=BASE, b=SWAPPED)
    ours, theirs = (lambda name=name: settle(tmp_path, "links", name) for name in "ab")
    assert merged(tmp_path, git, ours, theirs).summary == "1 flagged"
    assert len(settle(tmp_path, "links", "a").record.decisions) == 1
    assert result_of(tmp_path).connectors == BASE.connectors


def test_judgements_follow_their_statements_and_are_asked_about_if_they_differ():
    torn = edits.presume(edits.add_issue(BASE, "Which?", ["S2", "S3"]), "I1", "S3")
    judged = edits.prefer(torn, "S2", "S3", "It was counted.")
    judged = edits.delete(edits.add_reading(judged, "R"), "J1", "R")
    same = case_of(a=judged, b=renamed(renumbered(judged), {"J1": "J4"}))
    assert (titles(same), errors(same.document)) == ([], [])
    assert (same.document.judgements, same.document.issues) == (judged.judgements, judged.issues)
    assert same.document.readings["R"].drop == ("J1",)
    for other in (edits.prefer(torn, "S3", "S2"), torn):
        split = case_of(a=judged, b=other)
        assert {"the judgements"} in [each.topic.about for each in split.questions]
        assert not any(errors(take(split, name).document) for name in "ab")


def test_each_annotators_reason_for_a_judgement_is_kept():
    torn = edits.add_issue(BASE, "Which?", ["S2", "S3"])
    case = case_of(**{name: edits.prefer(torn, "S2", "S3", f"<why {name}>") for name in "ab"})
    assert not unaccounted(case)
