"""Ask the solver every question, by each of its methods, and compare with known extensions."""

from contextlib import contextmanager
from unittest.mock import patch

from argmine.dung import SEMANTICS, Solver, circuits, families, solver
from argmine.dung.families import merge_equals


def merge_nothing(graph):
    return graph, list(range(graph.size))


# Lower limits force each method on graphs that are small enough to check.
PATHS = {
    "as shipped": (10, 25, 16, merge_equals),
    "merging": (2, 25, 16, merge_equals),
    "conditioning": (3, 25, 16, merge_nothing),
    "conditioning around hubs": (3, 25, 1, merge_nothing),
    "conditioning over budget": (3, 0, 16, merge_nothing),
    "clingo, and branching to count": (0, 25, 16, merge_nothing),
    "clingo alone": (0, 0, 16, merge_nothing),
}


@contextmanager
def forcing(path):
    small, budget, hub, merge = PATHS[path]
    with (
        patch.object(families, "_SMALL", small),
        patch.object(circuits, "_OPTIONS_PER_ARGUMENT", budget),
        patch.object(circuits, "HUB", hub),
        patch.object(solver, "merge_equals", merge),
    ):
        yield


def check_answers(framework, extensions, groups):
    for semantics, expected in extensions.items():
        solver = Solver(framework, semantics)
        for group in groups:
            holding = {each for each in expected if each & group}
            assert solver.extension_with(group) in (holding or {None}), semantics
            assert solver.extension_without(group) in (expected - holding or {None}), semantics
        check_acceptance(solver, expected, groups)
        listed = list(solver.extensions())
        assert set(listed) == expected, semantics
        assert solver.count() == len(listed) == len(expected), semantics
        assert solver.one() in (expected or {None}), semantics
        # Counting may leave a circuit behind, which then takes over.
        check_acceptance(solver, expected, groups)


def check_acceptance(solver, expected, groups):
    assert solver.credulous(groups) == [any(e & group for e in expected) for group in groups]
    assert solver.skeptical(groups) == [all(e & group for e in expected) for group in groups]


def check_agreement(framework, groups):
    """What must hold among the solver's own answers, with no reference to compare them to."""
    listed = {each: set(Solver(framework, each).extensions()) for each in SEMANTICS}
    (grounded,), (ideal,) = listed["grounded"], listed["ideal"]
    assert listed["stable"] <= listed["semi-stable"] <= listed["preferred"] <= listed["complete"]
    assert listed["semi-stable"]
    assert grounded == frozenset.intersection(*listed["complete"])
    assert ideal in listed["complete"]
    assert ideal <= frozenset.intersection(*listed["preferred"])

    def range_of(extension):
        assert not any(a in extension and b in extension for a, b in framework.attacks)
        return extension | {b for a, b in framework.attacks if a in extension}

    stage_ranges = set(map(range_of, listed["stage"]))
    assert stage_ranges
    for covered in stage_ranges:
        assert not any(covered < other for other in stage_ranges)
    for covered in map(range_of, listed["semi-stable"]):
        assert any(covered <= other for other in stage_ranges)
    if listed["stable"]:
        assert listed["stable"] == listed["semi-stable"] == listed["stage"]
    check_answers(framework, listed, groups)
