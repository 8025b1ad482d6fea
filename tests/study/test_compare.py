import csv
import json
from dataclasses import replace
from itertools import product

import pandas as pd
import pytest
import simpledorff

from argmine import edits
from argmine.document.model import Connector, Document, Stance
from argmine.storage.annotation_file import open_file
from argmine.storage.critique_files import open_types
from argmine.study import comparison
from argmine.study.alignment import align
from tests.documents import document_from, span_in
from tests.study.teams import (
    BASE,
    REBUTTING,
    RETARGETED,
    SWAPPED,
    TEXT,
    moved,
    renumbered,
    without,
    write,
    write_team,
)


@pytest.fixture
def compare(tmp_path, run):
    def compare(*options, **documents):
        write_team(tmp_path, **documents)
        return json.loads(run("compare", tmp_path, "--json", *options).stdout)

    return compare


def f1s(record, *measures):
    return [record[measure]["f1"] for measure in measures]


def test_no_shared_work_is_undefined(tmp_path, run, compare):
    write(tmp_path, "a", BASE, "one")
    write(tmp_path, "b", BASE, "two")
    record = compare()
    assert record["documents"] == 0
    assert f1s(record, "candidates", "statements", "links", "roles") == [None] * 4
    assert record["missing"] == {"one": ["b"], "two": ["a"]}
    assert "0 shared documents" in run("compare", tmp_path).stdout


def test_two_who_found_no_argument_have_no_f1(compare):
    nothing = Document(finished=True, text=TEXT)
    record = compare(a=nothing, b=nothing)
    assert (record["documents"], record["links"]["f1"]) == (1, None)


def test_a_shifted_span_never_scores_higher(compare):
    spans = ["We should build the tram", "should build the tram, since", "tram, since demand"]
    records = [compare(a=BASE, b=moved(BASE, "S1", words)) for words in spans]
    assert [f1s(record, "statements_exact", "statements") for record in records] == [
        [1, 1],
        [0.833333, 1],
        [0.833333, 0.833333],
    ]


@pytest.mark.filterwarnings("ignore:::simpledorff.data_transforms")
def test_the_table_gives_the_same_alpha_in_an_independent_library(tmp_path, compare):
    missed = edits.set_candidate(BASE, 3, None)
    other = edits.dispose(BASE, 1, "rhetorical")
    record = compare("--table", tmp_path / "items.csv", a=BASE, b=missed, c=other)
    table = pd.read_csv(tmp_path / "items.csv").query("measure == 'dispositions'")
    labels = table.filter(like="label:").melt(ignore_index=False).reset_index().dropna()
    alpha = simpledorff.calculate_krippendorffs_alpha_for_df(labels, "index", "variable", "value")
    assert (len(table), len(labels)) == (4, 11)
    assert record["dispositions"]["alpha"] == pytest.approx(alpha, abs=1e-6)
    assert 0 < alpha < 1
    assert record["candidates"]["f1"] == pytest.approx(2 * (3 + 4 + 3) / (7 + 8 + 7), abs=1e-6)


def test_the_table_gives_every_f1_again(tmp_path, compare):
    flexible = edits.swap(edits.add_reading(RETARGETED, "R"), "T1", "R")
    record = compare("--table", tmp_path / "t.csv", a=SWAPPED, b=flexible, c=without(BASE, "S4"))
    with (tmp_path / "t.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    for kind, figures in (("main", record), ("best", record["best_readings"])):
        for measure in ("statements", "statements_exact", "links", "roles"):
            pairs = [
                [row[f"label:{name}"].strip("0") for name in pair]
                for row in rows
                for pair in ("ab", "ac", "bc")
                if (row["readings"], row["measure"]) == (kind, measure)
                and set(pair) <= set(row["compared"].split("|"))
            ]
            equal = sum(x == y != "" for x, y in pairs)
            given = sum(bool(x) + bool(y) for x, y in pairs)
            assert figures[measure]["f1"] == pytest.approx(2 * equal / given, abs=1e-6)


def test_ids_play_no_part(compare):
    record = compare(a=BASE, b=renumbered(BASE))
    assert f1s(record, "candidates", "statements", "main_claims", "links", "roles") == [1] * 5
    record = compare(b=renumbered(SWAPPED))
    assert f1s(record, "statements", "links", "roles") == [1, 1, 0.6]
    assert record["roles"]["confusion"]["premise"] == {"lever": 1, "premise": 1}


def test_a_stance_type_is_no_missed_link(compare):
    record = compare(a=BASE, b=edits.put(BASE, "A1", Stance("explains", "S3", "S1")))
    assert f1s(record, "links", "roles") == [1, 1]
    assert record["stance_types"]["agreement"] == 0.5


def test_an_undercut_against_a_rebuttal_is_a_disagreement_on_the_type(compare):
    record = compare(a=BASE, b=REBUTTING)
    same_target, any_target = record["stance_types"], record["stance_types_by_source"]
    assert (same_target["n"], same_target["agreement"]) == (1, 1)
    assert (any_target["n"], any_target["agreement"]) == (2, 0.5)
    assert any_target["confusion"]["undercuts"] == {"rebuts": 1}


def test_the_outcome_shows_what_a_missed_reply_does(compare):
    record = compare(a=BASE, b=without(BASE, "A2"))
    assert record["outcome"]["confusion"] == {"accepted": {"accepted": 5, "defeated": 1}}


def test_the_order_of_joint_premises_means_nothing(compare):
    a, b = (
        edits.put(BASE, "T2", Connector("S1", first, joint_with=(second,)))
        for first, second in (("S6", "S4"), ("S4", "S6"))
    )
    assert compare(a=a, b=b)["roles"]["f1"] == 1


@pytest.mark.parametrize(
    ("wording", "f1"), [("A city ought to meet high demand.", 1), ("Trams are lovely.", 0.833333)]
)
def test_reconstructions_match_by_wording_and_place(compare, wording, f1):
    assert compare(a=BASE, b=edits.reword(BASE, "S5", wording))["statements"]["f1"] == f1


def test_equal_reconstructions_are_told_apart_by_their_place():
    twice = edits.set_lever(edits.add_reconstructed(BASE, BASE.statements["S5"].text), "T2", "S7")
    crossed = edits.set_lever(edits.set_lever(twice, "T2", "S5"), "T1", "S7")
    groups = align({"a": twice, "b": crossed}).statements
    assert {"a": "S5", "b": "S7"} in groups
    assert {"a": "S7", "b": "S5"} in groups


def test_one_statement_matches_only_one_of_its_halves(compare):
    halves = edits.split(BASE, "S1", TEXT.index(" the tram"))
    assert compare(a=BASE, b=halves)["statements"]["f1"] == pytest.approx(12 / 13, abs=1e-6)


def test_undercuts_that_run_in_a_circle_align():
    circle = edits.put(BASE, "A1", Stance("undercuts", "S3", "A2"))
    assert all(len(group) == 2 for group in align({"a": circle, "b": renumbered(circle)}).links)


def test_files_without_a_source_align_by_wording():
    document = document_from("statements: {S1: {text: It rains.}, S2: {text: Roads are wet.}}")
    groups = align({"a": document, "b": renumbered(document)}).statements
    assert groups == [{"a": "S1", "b": "S2"}, {"a": "S2", "b": "S1"}]


def test_choosing_the_others_alternative_is_the_lesser_disagreement(tmp_path, run, compare):
    both = edits.swap(edits.add_reading(BASE, "R-swapped"), "T1", "R-swapped")
    record = compare(a=both, b=SWAPPED)
    assert f1s(record, "roles") + f1s(record["best_readings"], "roles") == [0.6, 1]
    assert record["best_readings"]["chosen"] == [
        {"document": "tram", "readings": {"a": "R-swapped", "b": "main"}}
    ]
    assert "best readings" in run("compare", tmp_path).stdout


def test_the_best_of_many_readings_is_found_without_aligning_every_pair(compare, monkeypatch):
    def with_readings(document, targets):
        for number, (premise, conclusion) in enumerate(product(("S3", "S4", "S6"), targets)):
            for name in (f"R{number}", f"R{number}-again"):
                document = edits.add_reading(document, name)
                document = edits.add_link(document, Stance("supersedes", premise, conclusion), name)
        return document

    a = edits.swap(edits.add_reading(with_readings(BASE, ["S1", "S2"]), "R-last"), "T1", "R-last")
    b = with_readings(SWAPPED, ["S2", "S5"])
    aligned, graph_items = [], comparison.graph_items
    monkeypatch.setattr(comparison, "graph_items", lambda *x: aligned.append(x) or graph_items(*x))
    monkeypatch.setattr(comparison, "SHORTLIST", 2)
    best = compare(a=a, b=b)["best_readings"]
    assert best["chosen"] == [{"document": "tram", "readings": {"a": "R-last", "b": "main"}}]
    assert 0 < len(aligned) <= 4


def test_a_reading_with_every_possible_link_earns_nothing(compare):
    greedy = edits.add_reading(BASE, "R-all")
    for premise in ("S3", "S4", "S6"):
        greedy = edits.add_link(greedy, Connector("S2", premise), "R-all")
    record = compare(a=greedy, b=RETARGETED)
    assert record["best_readings"]["links"]["f1"] == record["links"]["f1"] == 0.8


def test_against_gold_each_annotator_has_precision_and_recall(tmp_path, compare):
    gold = tmp_path / "annotations/gold"
    record = compare("--gold", gold, a=without(BASE, "T2"), b=BASE, gold=BASE)
    assert [
        (pair["annotators"], pair["links"]["precision"], pair["links"]["recall"])
        for pair in record["pairs"]
    ] == [(["a", "gold"], 1, 0.8), (["b", "gold"], 1, 1)]


def test_types_are_scored_apart_from_roles(tmp_path, compare):
    for annotator, second in (("a", "α FF Cau"), ("b", "novel")):
        file = open_file(write(tmp_path, annotator, BASE))
        types = open_types(file.path).chosen(file.document, "main", "T1", "α FF Cau")
        types.chosen(file.document, "main", "T2", second).save(file.document)
    record = compare()
    assert (record["roles"]["f1"], record["types"]["agreement"]) == (1, 0.5)
    stale = compare(b=edits.reword(BASE, "S6", "The air would be far cleaner."))
    assert (stale["types"]["n"], stale["types"]["agreement"]) == (1, 1)


def test_different_texts_and_broken_files_are_refused_by_name(tmp_path, run):
    for name in ("one", "two", "three"):
        write_team(tmp_path, name, a=BASE, b=BASE)
    (tmp_path / "corpora/other.txt").write_text(f"Well. {TEXT}")
    path = tmp_path / "annotations/b/one.yaml"
    path.write_text(path.read_text().replace("one.txt", "other.txt"))
    (tmp_path / "annotations/b/two.yaml").write_text("statements: [")
    result = run("compare", tmp_path, "--json")
    assert (result.exit_code, json.loads(result.stdout)["documents"]) == (1, 1)
    assert all(word in result.stderr for word in ("texts differ", "other.txt", "two.yaml"))


def test_suggestions_are_nobodys_work(compare):
    unsure = edits.add_candidate(replace(BASE, finished=False), span_in(TEXT, "so they"))
    draft = Document(candidates=unsure.candidates[-1:], text=TEXT)
    record = compare("--unfinished", a=BASE, b=unsure, c=draft)
    assert record["candidates"]["f1"] == 1
    assert (record["missing"], record["unfinished"]) == ({"tram": ["c"]}, {"tram": ["b"]})
    assert compare("--finished")["documents"] == 0


def test_the_output_depends_on_the_seed_and_not_on_the_workers(tmp_path, run, compare):
    for name, other in enumerate([BASE, SWAPPED, RETARGETED, REBUTTING, without(BASE, "S3")]):
        write_team(tmp_path, str(name), a=BASE, b=other)
    record = compare("--resamples", 50)
    assert compare("--resamples", 50, "--workers", 2) == record
    assert compare("--resamples", 50, "--seed", 1)["roles"] != record["roles"]
    low, high = record["roles"]["f1_interval"]
    assert low < record["roles"]["f1"] < high
    assert [each["document"] for each in record["most_disputed"]] == ["4", "1", "3", "2"]
    report = run("compare", tmp_path).stdout
    assert all(part in report for part in ("5 shared documents", "Confusion of roles", "disputed"))


def test_single_files_need_no_common_name(tmp_path, run):
    a, b = write(tmp_path, "a", BASE), write(tmp_path, "b", SWAPPED)
    assert json.loads(run("compare", a, b, "--json").stdout)["annotators"] == ["a", "b"]
    b = b.rename(b.with_name("mine.yaml"))
    assert json.loads(run("compare", a, b, "--json").stdout)["roles"]["f1"] == 0.6
    assert run("compare", a).exit_code == 2


def test_the_table_overwrites_nothing_and_holds_no_formula(tmp_path, run):
    write_team(tmp_path, "=SUM(A1)", a=BASE, b=BASE)
    table = tmp_path / "items.csv"
    table.write_text("mine")
    assert (run("compare", tmp_path, "--table", table).exit_code, table.read_text()) == (1, "mine")
    run("compare", tmp_path, "--table", table, "--force")
    assert '"\'=SUM(A1)"' in table.read_text()


def test_a_table_of_items_is_written_again_without_force(tmp_path, run):
    table = tmp_path / "items.csv"
    for name in "bc":
        write_team(tmp_path, a=BASE, **{name: BASE})
        assert run("compare", tmp_path, "--table", table).exit_code == 0
    assert "label:c" in table.read_text()


def test_the_annotations_folder_stands_for_its_project(tmp_path, run):
    write_team(tmp_path, a=BASE, b=SWAPPED)
    result = run("compare", tmp_path / "annotations")
    assert (result.exit_code, result.stdout) == (0, run("compare", tmp_path).stdout)


def test_gold_is_never_scored_as_an_annotator_in_silence(tmp_path, run):
    folders, gold = write_team(tmp_path, a=BASE, b=SWAPPED), tmp_path / "annotations/gold"
    run("adjudicate", tmp_path, "--out", gold)
    record = json.loads(run("compare", *folders, gold, "--gold", gold, "--json").stdout)
    assert [pair["annotators"] for pair in record["pairs"]] == [["a", "gold"], ["b", "gold"]]
    assert "inflates the agreement" in run("compare", *folders, gold).stderr
