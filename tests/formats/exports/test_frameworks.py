"""apx, tgf and i23, solved by clingo and compared with the worked cases."""

import json

import clingo
import pytest

from argmine import export, extensions, load
from argmine.formats.dung_files import read_framework
from tests.formats.exports.samples import TRAM, read_csv
from tests.reasoning.graphs import WIDE, graph, saved

STABLE = """
{ in(A) } :- arg(A).
:- in(A), in(B), att(A, B).
:- arg(A), not in(A), not in(B) : att(B, A).
#show in/1.
"""


def stable_extensions(path):
    names = {row["name"]: row["statement"] for row in read_csv(path.with_suffix(".names.csv"))}
    control = clingo.Control(["0", "--warn=none"])
    control.add(path.read_text() + STABLE)
    control.ground()
    declared = control.symbolic_atoms.by_signature("arg", 1)
    assert {str(atom.symbol.arguments[0]) for atom in declared} == names.keys()
    with control.solve(yield_=True) as models:
        return sorted(
            sorted({names[str(atom.arguments[0])] for atom in model.symbols(shown=True)} - {""})
            for model in models
        )


def test_clingo_finds_the_stable_extensions_of_the_worked_cases(shared, tmp_path):
    folder = shared / "cases" / "reasoning"
    cases = map(json.loads, (folder / "expected.jsonl").read_text().splitlines())
    stable = [case for case in cases if case["options"] == "--semantics stable"]
    assert len(stable) > 5
    export(folder, "apx", tmp_path)
    for case in stable:
        found = stable_extensions((tmp_path / case["file"]).with_suffix(".apx"))
        assert found == sorted(map(sorted, case["extensions"])), case["file"]


@pytest.mark.parametrize("to", ["apx", "propstore", "propstore-batch"])
def test_classes_are_written_where_the_arguments_are_too_many(tmp_path, to):
    stances = "A1: x rebuts a0", "A2: a0 rebuts x", "A3: x undercuts Tb0"
    path = saved(tmp_path / "wide.yaml", graph(*WIDE, *stances))
    result = export(path, to, tmp_path / "out", framework="structured")
    assert "classes of arguments were written" in result.notices[0]
    if to == "apx":
        expected = extensions(load(path), semantics="stable").extensions
        assert len(expected) == 2
        assert stable_extensions(tmp_path / "out" / "wide.apx") == sorted(map(sorted, expected))


def test_ids_that_clingo_would_misread_stay_apart(exported):
    ids = ["not", "S-1", "S_1", "s_1", "Ärger", "Örger"]
    stance = {"type": "rebuts", "source": "S-1", "target": "S_1"}
    data = {"statements": {id: {"text": "x"} for id in ids}, "stances": {"A1": stance}}
    assert stable_extensions(exported(data, "apx") / "doc.apx") == [sorted(set(ids) - {"S_1"})]


@pytest.mark.parametrize(
    ("to", "file"), [("apx", "doc.apx"), ("tgf", "doc.tgf"), ("i23", "doc.af")]
)
@pytest.mark.parametrize(
    ("framework", "defeats"),
    [(None, {("A1", "T1"), ("A3", "S4"), ("A3", "A1")}), ("claims", {("S4", "S1"), ("S5", "S4")})],
)
def test_the_table_names_each_argument(exported, to, file, framework, defeats):
    out = exported(TRAM, to, framework=framework)
    table = {row["name"]: row["argument"] for row in read_csv(out / "doc.names.csv")}
    read = read_framework(out / file)
    assert list(read.names) == list(table)
    assert {(table[read.names[a]], table[read.names[b]]) for a, b in read.attacks} == defeats
    assert "2 stances with no part in the framework" in exported.result.losses[0]
