"""propstore accepts what argmine accepts, and no row is changed without need."""

import re
from dataclasses import replace
from functools import partial

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import argmine
from argmine.document.readings import graph_of
from tests.debates.debates import debates, document_of, written
from tests.formats.exports.propstore_rules import (
    classic,
    current,
    grounded,
    query,
    rows_in_batch,
    rows_in_sidecar,
    rows_in_yaml,
)
from tests.reasoning.graphs import OPTIONS, STRENGTHS, chain, graph, graphs, tangles

MUTED = re.compile(r"\[not counted as (\w+): .+\]$")
CURRENT = [current, partial(current, self_defeats=True)]
WEAK, STRONG = {"strength": "weak"}, {"strength": "strong"}


@st.composite
def with_a_reading(draw, documents):
    """The reading drops a stance, rates a statement anew and adds a rebuttal."""
    document = draw(documents)
    whole = graph_of(document)
    plain = [id for id, each in whole.statements.items() if not (each.axiom or each.instances)]
    assume(len(plain) > 1)
    source, target = draw(st.permutations(plain))[:2]
    aimed_at = {each.target for each in whole.stances.values()}
    other = argmine.Reading(
        add=argmine.Entries(stances={"A99": argmine.Stance("rebuts", source, target)}),
        replace={source: replace(whole.statements[source], strength=draw(STRENGTHS))},
        drop=[id for id in document.stances if id not in aimed_at][:1],
    )
    return replace(document, readings={"main": argmine.Reading(), "other": other})


def with_each_change_undone(rows):
    """Rows between the same two claims are muted together, so they are restored together."""
    for source, target, *_, note in rows:
        if note.startswith("derived:"):
            yield [row for row in rows if (*row[:2], row[4]) != (source, target, note)]
        elif muted := MUTED.search(note):
            yield [*rows, (source, target, muted[1], None, "")]


def agree(versions, claims, rows, verdicts):
    accepted = {id for id in verdicts if verdicts[id] == "accepted"}
    return all(version(claims, rows) & verdicts.keys() == accepted for version in versions)


def check(folder, path, reading, **options):
    status = argmine.extensions(path, reading, **options).status
    shared = {id for id, each in argmine.load(path).statements.items() if each.instances}
    store, batch = folder / f"store-{reading}", folder / f"batch-{reading}"
    for to, out in [("propstore", store), ("propstore-batch", batch)]:
        assert argmine.export(path, to, out, reading=reading, **options).errors == ()
    assert rows_in_yaml(store)[0] == rows_in_sidecar(store)[0]
    assert sorted(rows_in_yaml(store)[1], key=str) == sorted(rows_in_sidecar(store)[1], key=str)
    for versions, (claims, rows), name in [
        ([classic], rows_in_sidecar(store), lambda id: id if ":" in id else f"{path.stem}:{id}"),
        (CURRENT, rows_in_batch(batch), lambda id: id.replace(":", "_")),
    ]:
        verdicts = {name(id): status[id] for id in status.keys() - shared}
        assert claims >= verdicts.keys()
        assert agree(versions, claims, rows, verdicts)
        assert not any(agree(versions, claims, r, verdicts) for r in with_each_change_undone(rows))


def check_each_reading(folder, path, options):
    assume(not any(each.severity == "error" for each in argmine.validate(path)))
    chosen = ("preference", "set_comparison", "min_confidence")
    for reading in ("main", "other"):
        check(folder, path, reading, **{name: getattr(options, name) for name in chosen})


@settings(max_examples=20)
@given(document=with_a_reading((graphs() | tangles()).map(document_of)), options=OPTIONS)
def test_a_document_keeps_its_verdicts(tmp_path_factory, document, options):
    argmine.save(document, path := tmp_path_factory.mktemp("document") / "doc.yaml")
    check_each_reading(path.parent, path, options)


@settings(max_examples=6)
@given(debate=with_a_reading(debates()), options=OPTIONS)
def test_a_debate_keeps_its_verdicts(tmp_path_factory, debate, options):
    path = written(tmp_path_factory.mktemp("debate"), debate)
    check_each_reading(path.parent, path, options)


def changes(tmp_path, reading, to="propstore", **options):
    done = argmine.export(document_of(reading), to, tmp_path, **options)
    assert done.errors == ()
    rows = (rows_in_sidecar if to == "propstore" else rows_in_batch)(tmp_path)[1]
    return [
        f"{source} {type} {target}: {note}".replace("document:", "")
        for source, target, type, _, note in rows
        if note.startswith("derived:") or MUTED.search(note)
    ]


@pytest.mark.parametrize(
    ("reading", "expected"),
    [
        (graph("A1: p rebuts c", "A2: q rebuts p", "A3: x rebuts y", "A4: y rebuts x"), []),
        (
            graph("A1: p rebuts c", p=WEAK, c=STRONG),
            ["p none c: A1: rebuts c [not counted as rebuts: it is weaker than its target]"],
        ),
        (
            graph("A1: p rebuts c", "A2: q undercuts A1"),
            [
                "p none c: A1: rebuts c [not counted as rebuts: it is answered]",
                "q none p: A2: undercuts A1 [not counted as undercuts: it aims only at A1, and "
                "not at this claim]",
            ],
        ),
        (
            graph("T1: c < p", "A1: q rebuts p", "A2: c rebuts d"),
            ["q undercuts c: derived: c is unsupported in argmine, because of A1"],
        ),
        (
            graph("T1: c < p", "A1: q rebuts p", "A2: p rebuts q"),
            ["q undercuts c: derived: c is undecided in argmine, because of A1"],
        ),
        (
            graph("T1: c < p", "T2: p < c"),
            [
                f"{id} undercuts {id}: derived: {id} is unsupported in argmine, because it rests "
                "on a circle"
                for id in "cp"
            ],
        ),
    ],
)
def test_each_changed_row_says_why(tmp_path, reading, expected):
    assert changes(tmp_path, reading) == expected


def test_in_a_batch_a_fallen_reason_does_not_take_its_conclusion_along(tmp_path):
    reading = graph("T1: c < p", "T2: c < r", "T3: d < p", "A1: q rebuts p")
    assert changes(tmp_path, reading, "propstore-batch") == [
        "p none c: T1 [not counted as supports: its source is defeated, and its target stands "
        "without it]"
    ]


def test_the_store_still_responds_to_a_new_claim(tmp_path):
    changes(tmp_path, graph("T1: c < p", "A1: q rebuts p", "A2: c rebuts d"))
    claims, rows = rows_in_sidecar(tmp_path)
    answer = ("new", "document:q", "rebuts", None, "")
    assert classic({*claims, "new"}, [*rows, answer]) == {"new", "document:p", "document:c"}


def test_the_defeat_table_has_the_derived_rows_and_not_the_muted(tmp_path):
    changes(tmp_path, graph("T1: c < p", "A1: q rebuts p", "A2: x rebuts y", "A3: z undercuts A2"))
    assert query(tmp_path, "SELECT attacker_id, target_id FROM defeat") == [
        ("document:q", "document:p"),
        ("document:q", "document:c"),
    ]


def test_the_verdicts_are_those_of_the_projects_framework(tmp_path):
    (tmp_path / "argmine.toml").write_text('[reasoning]\nframework = "claims"')
    reading = graph("T1: c < p", "A1: q rebuts p", "A2: x rebuts y", x=WEAK, y=STRONG)
    argmine.save(document_of(reading), tmp_path / "doc.yaml")
    check(tmp_path, tmp_path / "doc.yaml", "main")
    assert grounded(tmp_path / "store-main") == {"doc:c", "doc:q", "doc:x", "doc:y"}


def test_the_verdicts_are_right_where_there_is_too_much_to_weigh_each_change(tmp_path, monkeypatch):
    monkeypatch.setattr("argmine.formats.propstore.same_verdicts.ATTACK_LIMIT", 3)
    reading = graph(*chain(5), "A1: q rebuts S0", "A2: S5 rebuts d")
    assert len(changes(tmp_path, reading, "propstore-batch")) == 1
    assert current(*rows_in_batch(tmp_path)) == {"q", "d"}


def test_a_reading_that_is_too_large_is_refused_with_a_way_out(tmp_path, monkeypatch):
    monkeypatch.setattr("argmine.reasoning.structured.ATTACK_LIMIT", 0)
    reading = graph("A1: p rebuts c")
    [error] = argmine.export(document_of(reading), "propstore", tmp_path).errors
    assert "add --framework claims" in error
    assert changes(tmp_path, reading, framework="claims") == []
