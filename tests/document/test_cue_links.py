"""A cue is tied to its link, whichever of the two is decided first."""

import pytest

import argmine
from argmine import Connector, Stance, edits
from argmine.edits.cues import without_unlinked_cues

SHUT, FLOODS, COSTS = "we should shut the ford", "it floods every winter", "the detour costs time"


def document(template):
    """S1, S2 and S3 are the three clauses, wherever the template puts them."""
    text = template.format(SHUT, FLOODS, COSTS, "We should shut the ford", "It floods every winter")
    made = argmine.mine(text)
    for id in made.statements:
        made = edits.delete(made, id)
    ids = {}
    for name, clause in enumerate((SHUT, FLOODS, COSTS), 1):
        start = text.lower().index(clause)
        ids[name] = edits.new_id(made, argmine.Statement)
        made = edits.add_statement(made, (start, start + len(clause)))
    return made, ids


def link(ids, kind, source, target):
    if kind == "connector":
        return Connector(ids[target], ids[source])
    return Stance("rebuts", ids[source], ids[target])


@pytest.mark.parametrize(
    ("template", "kind", "source", "target", "is_marked"),
    [
        ("{3}, because {1}. Now {2}.", "connector", 2, 1, True),
        ("{3}, because {1}. Now {2}.", "connector", 1, 2, False),
        ("{3}, because {1}. Now {2}.", "stance", 2, 1, False),
        ("Now {2}. {3}, because {1}.", "connector", 2, 3, False),
        ("Now {2}. Because {1}, {0}.", "connector", 2, 1, True),
        ("Now {2}. Because {1}, {0}.", "connector", 2, 3, False),
        ("{4}. Therefore {0}. Now {2}.", "connector", 2, 1, True),
        ("{4}. Therefore {0}. Now {2}.", "connector", 3, 1, False),
        ("{4}. Therefore {0}. Now {2}.", "connector", 1, 3, False),
        ("{3}. Now {2}. For example, {1}.", "connector", 2, 1, True),
        ("{3}. {4}. But {2}.", "stance", 3, 1, True),
        ("{3}. {4}. But {2}.", "stance", 2, 1, False),
        ("{4}. Although {2}, {0}.", "stance", 3, 1, True),
        ("{4}. Now {2}, but {0}.", "stance", 3, 1, True),
    ],
)
def test_a_link_settles_the_cue_that_marks_it_and_no_other(
    template, kind, source, target, is_marked
):
    undecided, ids = document(template)
    made = link(ids, kind, source, target)
    in_each_order = [
        edits.add_link(undecided, made),
        edits.add_link(edits.accept_cues(undecided), made),
    ]
    wanted = ("T1" if kind == "connector" else "A1",) if is_marked else ()
    for each in in_each_order:
        [cue] = each.candidates
        assert cue.mentions == wanted
    assert in_each_order[0].candidates[0].disposition == (kind if is_marked else None)

    reopened = edits.dispose(in_each_order[0], 0, None)
    assert reopened.candidates[0].mentions == ()
    likely = reopened.candidates[0].likely
    assert edits.dispose(reopened, 0, likely).candidates[0].mentions == wanted
    assert edits.accept_cues(reopened).candidates[0].mentions == wanted


@pytest.mark.parametrize("order", [1, -1])
def test_a_contrast_before_a_reason_marks_the_objection_that_is_drawn_from_it(order):
    made, ids = document("{3}. However, {1}, so {2}.")
    for each in [link(ids, "connector", 2, 3), link(ids, "stance", 3, 1)][::order]:
        made = edits.add_link(made, each)
    assert [cue.mentions for cue in made.candidates] == [("A1",), ("T1",)]


def test_what_a_person_said_of_a_cue_stays():
    made, ids = document("{3}, because {1}. Now {2}.")
    linked = edits.add_link(edits.dispose(made, 0, "content"), link(ids, "connector", 2, 1))
    assert (linked.candidates[0].disposition, linked.candidates[0].mentions) == ("content", ())


def test_a_lever_settles_its_cue():
    made, ids = document("Now {2}, and since {1}, {0}.")
    made = edits.add_link(edits.dispose(made, 0, "lever"), link(ids, "connector", 3, 1))
    assert edits.set_lever(made, "T1", ids[2]).candidates[0].mentions == ("T1", ids[2])


def test_open_cues_alone_give_no_notice_and_two_edits_close_them(tmp_path, run):
    made, ids = document("{3}, because {1}. But {2}.")
    made = edits.add_link(made, link(ids, "connector", 2, 1))
    argmine.save(made, path := tmp_path / "ford.yaml")
    for command in (["show"], ["extensions"], ["weigh"], ["explain", ids[1]]):
        result = run(command[0], path, *command[1:])
        assert (result.exit_code, result.stderr) == (0, "")
    assert "open-candidate" in run("validate", path).output
    closed = without_unlinked_cues(edits.accept_cues(made))
    assert [cue.disposition for cue in closed.candidates] == ["connector", "no_argument"]


def test_accepting_a_proposed_link_settles_a_cue_that_the_draft_left_untied():
    draft = argmine.mine(f"We should shut the ford, because {FLOODS}.", links=True)
    untied = edits.dispose(draft, 0, None)
    assert untied.candidates[0].mentions == ()
    assert edits.accept(untied, "T1").candidates == edits.accept(draft, "T1").candidates
