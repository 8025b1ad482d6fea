"""Rings, long paths and classes of arguments, against a reference that shares no code with us."""

import random
from itertools import islice

import pytest

from argmine.dung import Solver
from argmine.formats.dung_files import read_framework
from tests.reasoning.dung.checks import PATHS, check_agreement, check_answers, forcing
from tests.reasoning.dung.generators import GENERATORS, generate
from tests.reasoning.dung.labellings import by_labelling
from tests.reasoning.dung.shapes import REBUTTALS, as_classes, framework, mutual


def sample(generator, sizes):
    for size in sizes:
        rng = random.Random(size)
        generated = generate(generator, size, rng)
        yield generated, [set(rng.sample(range(len(generated.names)), k)) for k in (1, 1, 3)]


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize(
    ("path", "step"), [("as shipped", 10), ("clingo, and branching to count", 95)]
)
def test_every_answer_equals_the_reference(generator, path, step):
    for generated, groups in sample(generator, range(10, 201, step)):
        with forcing(path):
            check_answers(generated, by_labelling(generated), groups)


@pytest.mark.parametrize("generator", GENERATORS)
def test_clingo_loses_no_extension(generator):
    """Its equivalence preprocessing did so on about one of these frameworks in seventy."""
    for generated, _ in sample(generator, range(10, 70)):
        expected = by_labelling(generated)
        with forcing("clingo alone"):
            for semantics in ("complete", "preferred", "stable"):
                assert set(Solver(generated, semantics).extensions()) == expected[semantics]


@pytest.mark.parametrize("generator", GENERATORS)
def test_the_tasks_agree_with_one_another(generator):
    for generated, groups in sample(generator, [15, 30, 60, 120]):
        check_agreement(generated, groups)


@pytest.mark.parametrize("path", PATHS)
def test_a_ring_with_a_detour_keeps_its_preferred_extension(path):
    ring = [(a, (a + 1) % 6) for a in range(6)]
    detour = [(2, 6), (6, 7), (7, 8), (8, 9), (9, 10), (10, 3)]
    accepted = frozenset({0, 2, 4, 7, 9})
    expected = {"complete": {frozenset(), accepted}, "preferred": {accepted}, "ideal": {accepted}}
    with forcing(path):
        check_answers(framework(ring + detour), expected, [{0}, {1}])


@pytest.mark.parametrize("path", PATHS)
def test_the_reported_missed_extension_is_found(shared, path):
    read = read_framework(shared / "cases/deep/missed-extension.af")
    missed = frozenset(read.names.index(name) for name in ("1", "3", "6", "8", "10", "12"))
    expected = {"complete": {frozenset(), missed}, "preferred": {missed}, "ideal": {missed}}
    with forcing(path):
        check_answers(read, expected, [{read.names.index("1")}])


@pytest.mark.parametrize("shape", REBUTTALS)
@pytest.mark.parametrize("semantics", ["complete", "preferred"])
def test_classes_in_many_rebuttals_are_counted_and_listed(shape, semantics):
    few, many = REBUTTALS[shape](4), REBUTTALS[shape](100)
    assert Solver(as_classes(few), semantics).count() == len(
        by_labelling(framework(few))[semantics]
    )
    solver = Solver(as_classes(many), semantics, timeout=60)
    assert solver.count() == Solver(framework(many), semantics, timeout=60).count() > 10**12
    assert len(set(islice(solver.extensions(), 20))) == 20


def test_the_complete_extensions_of_a_chain_of_mutual_attacks_are_counted():
    # Rows of in, out and undecided, extended one label at a time by the rule for the one before.
    def fits(before, label, after):
        rivals = {before, after}
        return label == (
            "out" if "in" in rivals else "undecided" if "undecided" in rivals else "in"
        )

    labels = ("in", "out", "undecided")
    rows = {("out", label): 1 for label in labels}
    for _ in range(200):
        rows = {
            (label, after): sum(rows.get((b, label), 0) for b in labels if fits(b, label, after))
            for label in labels
            for after in labels
        }
    chain = framework(mutual((a, a + 1) for a in range(199)))
    assert Solver(chain, "complete", 60).count() == sum(rows[label, "out"] for label in labels)


def test_the_preferred_extensions_of_an_odd_ring_of_mutual_attacks_are_counted():
    # They are the maximal independent sets of a cycle: a Perrin number.
    counts = [3, 0, 2]
    while len(counts) <= 201:
        counts.append(counts[-2] + counts[-3])
    ring = as_classes(mutual((a, (a + 1) % 201) for a in range(201)))
    assert Solver(ring, "preferred", 60).count() == counts[201]
