"""Annotators who differ from the microtext corpus by one known kind of change each."""

import json
from dataclasses import replace

import pytest

from argmine import edits
from argmine.document.model import Statement
from argmine.formats import microtext
from argmine.formats.foreign_file import ForeignFile
from tests.study.teams import write_team

FIGURES = ("statements_exact", "statements", "links", "roles")


def with_lever(document):
    """The corpus has no levers, so the first connector gets one to swap."""
    lever = edits.new_id(document, Statement)
    document = edits.add_reconstructed(document, "This is a reason for that.")
    return edits.set_lever(document, next(iter(document.connectors)), lever)


def moved_boundary(document):
    id, statement = next(iter(document.statements.items()))
    (start, end), *rest = statement.at
    moved = edits.set_span(document, id, ((document.text.index(" ", start), end), *rest))
    return edits.reword(moved, id, statement.text)  # its first word may be a denial


def swapped_roles(document):
    return edits.swap(document, next(iter(document.connectors)))


def dropped_link(document):
    return edits.delete(document, list(document.links)[-1])


@pytest.fixture(scope="module")
def project(shared, tmp_path_factory):
    project = tmp_path_factory.mktemp("microtexts")
    for path in sorted((shared / "data/mining/microtexts/en").glob("*.xml"))[::4]:
        document = microtext.read_microtext(ForeignFile.read(path)).document
        if document.connectors and len(document.links) > 1:
            corpus = replace(with_lever(document), finished=True)
            changes = (moved_boundary, swapped_roles, dropped_link)
            team = {change.__name__: change(corpus) for change in changes}
            write_team(project, path.stem, corpus=corpus, **team)
    return project


def against_corpus(run, project, annotator):
    folders = [project / "annotations" / name for name in (annotator, "corpus")]
    result = run("compare", folders[0], "--gold", folders[1], "--json", "--workers", 1)
    record = json.loads(result.stdout)
    assert (result.exit_code, record["documents"] > 25) == (0, True)
    return record


@pytest.mark.parametrize(
    ("annotator", "lowered", "roles_confused"),
    [
        ("moved_boundary", ["statements_exact"], False),
        ("dropped_link", ["links", "roles"], False),
        ("swapped_roles", ["roles"], True),
    ],
)
def test_a_change_lowers_its_own_figure_and_no_earlier_one(
    run, project, annotator, lowered, roles_confused
):
    record = against_corpus(run, project, annotator)
    assert [name for name in FIGURES if record[name]["f1"] < 1] == lowered
    assert (record["roles"]["alpha"] < 1) == roles_confused


def test_their_adjudication_validates_and_restores_the_corpus(run, project):
    gold = project / "annotations/gold"
    team = [gold.with_name(name) for name in ("moved_boundary", "swapped_roles", "dropped_link")]
    result = run("adjudicate", *team, "--out", gold, "--majority", "--json", "--workers", 1)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert all(line["settled"] and not line["open"] for line in lines)
    assert run("validate", "--strict", gold, "--workers", 1).exit_code == 0
    record = against_corpus(run, project, "gold")
    assert [record[name]["f1"] for name in FIGURES] == [1] * 4
