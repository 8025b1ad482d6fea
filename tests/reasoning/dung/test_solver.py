"""Frameworks too large for the definitions: published results, and shapes with a known answer."""

import json
import random
import subprocess
import sys
from itertools import islice

import pytest

from argmine.dung import SEMANTICS, Framework, Solver, SolverTimeoutError, in_full
from argmine.dung.stopping import CancelledError, cancelled_when
from argmine.formats.dung_files import read_framework
from tests.reasoning.dung.shapes import framework, mutual, pairs, pigeons

CODES = dict(zip(["GR", "CO", "PR", "ST", "SST", "STG", "ID"], SEMANTICS, strict=True))
MULTIPLE = ["preferred", "stable", "semi-stable", "stage"]


def test_every_published_result_is_reproduced(shared):
    folder = shared / "data/frameworks"
    published = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    assert len(published) == 28
    for name, results in published.items():
        read = read_framework(folder / name)
        for code, expected in results.items():
            extensions = Solver(read, CODES[code]).extensions()
            found = sorted(sorted(read.names[a] for a in extension) for extension in extensions)
            assert found == expected, (name, code)


@pytest.mark.parametrize("semantics", MULTIPLE)
def test_independent_parts_multiply(semantics):
    solver = Solver(framework(pairs(300)), semantics)
    assert solver.count() == 2**300
    assert len(set(islice(solver.extensions(), 50))) == 50


@pytest.mark.parametrize("semantics", MULTIPLE)
def test_a_hub_is_counted_without_listing(semantics):
    hub = framework([*pairs(200), *((a, 400) for a in range(0, 400, 2))])
    assert Solver(hub, semantics).count() == 2**200


def test_a_ladder_has_a_fibonacci_number_of_extensions_and_needs_no_recursion():
    rungs = 1200
    ladder = framework([*pairs(rungs), *((a, a + 2) for a in range(0, 2 * rungs - 2, 2))])
    before, fibonacci = 1, 1
    for _ in range(rungs):
        before, fibonacci = fibonacci, before + fibonacci
    solver = Solver(ladder, "preferred")
    assert solver.count() == fibonacci
    assert solver.extension_with([2398]) >= {2397, 2398}


@pytest.mark.parametrize("semantics", MULTIPLE)
def test_floating_conclusions_are_found_among_very_many_extensions(semantics):
    # Either side of each of 100 disputes defeats an objection to the claim.
    claim = 300
    objections = [(a, 200 + a // 2) for a in range(200)]
    floating = framework([*pairs(100), *objections, *((a, claim) for a in range(200, 300))])
    solver = Solver(floating, semantics)
    groups = [[claim], [0, 1], [0, 2], [200], []]
    assert solver.skeptical(groups) == [True, True, False, False, False]
    assert solver.credulous(groups) == [True, True, True, False, False]
    assert solver.extension_without([claim]) is None
    assert solver.extension_without([0, 2]) >= {1, 3, claim}


@pytest.mark.parametrize("entry", range(2, 14))
def test_a_ring_broken_from_outside_is_settled_from_the_break_onward(entry):
    # Twelve arguments in a ring, one of them in a dispute with 14; 0 breaks the ring.
    ring = [(2 + a, 2 + (a + 1) % 12) for a in range(12)]
    broken = framework([*pairs(1), *ring, (0, entry), *mutual([(8, 14)])])
    solver = Solver(broken, "complete")
    # The count comes from conditioning, and the list from clingo.
    assert solver.count() == len(set(solver.extensions()))


def test_an_odd_cycle_does_not_make_semi_stable_list_the_rest():
    # The hub can never be in, so a range is maximal whenever some dispute puts it out.
    aside = framework([*pairs(60), *((a, 120) for a in range(0, 120, 2)), (121, 121), (121, 120)])
    assert Solver(aside, "semi-stable").count() == 2**60 - 1


def test_one_part_with_no_stable_extension_spares_the_hard_one():
    hard = pigeons(14)
    spoiler = len(hard.names)
    solver = Solver(framework([*hard.attacks, (spoiler, spoiler)]), "stable", timeout=60)
    assert (solver.one(), solver.count()) == (None, 0)
    assert (solver.credulous([[0]]), solver.skeptical([[0]])) == ([False], [True])


@pytest.mark.parametrize("semantics", SEMANTICS)
def test_a_long_chain_below_a_dispute_needs_no_recursion(semantics):
    chain = framework([(1, 0), *((a, a + 1) for a in range(3000))])
    expected = {"grounded": 1, "ideal": 1, "complete": 3}.get(semantics, 2)
    assert Solver(chain, semantics).count() == expected


@pytest.mark.parametrize("semantics", SEMANTICS)
def test_the_order_depends_on_neither_the_attacks_order_nor_earlier_questions(semantics):
    tangle = framework(mutual((a, (a + 1) % 13) for a in range(13)))
    shuffled = random.Random(1).sample(tangle.attacks * 2, 2 * len(tangle.attacks))
    asked = Solver(Framework(tangle.names, tuple(shuffled)), semantics)
    asked.count()
    asked.extension_with([5])
    assert list(asked.extensions()) == list(Solver(tangle, semantics).extensions())


@pytest.mark.parametrize(
    "question",
    [
        lambda: Solver(pigeons(14), "stable", 0.1).one(),
        lambda: Solver(pigeons(12), "complete", 0.1).count(),
        lambda: list(Solver(framework(pairs(100)), "preferred", 0.1).extensions()),
    ],
    ids=["search", "count", "list"],
)
def test_a_timeout_raises_rather_than_give_part_of_an_answer(question):
    with pytest.raises(SolverTimeoutError, match=r"within 0\.1 s"):
        question()


def test_a_search_in_clingo_can_be_cancelled():
    answers = iter([False, False, False, True])  # clingo is searching by the third check
    with cancelled_when(answers.__next__), pytest.raises(CancelledError):
        Solver(pigeons(14), "stable").one()


def test_python_exits_cleanly_with_a_search_left_half_way():
    script = f"""
from argmine.dung import Framework, Solver
extensions = Solver({pigeons(6)!r}, "preferred").extensions()
next(extensions), next(extensions)
kept_until_exit = [extensions]
kept_until_exit.append(kept_until_exit)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_count_is_printed_in_full():
    assert in_full(10**5000 + 7) == "1" + "0" * 4999 + "7"
    assert in_full(0) == "0"


@pytest.mark.parametrize("semantics", MULTIPLE)
def test_a_chain_of_mutual_attacks_is_counted_without_listing(semantics):
    # Its extensions are the maximal independent sets of a path: a Padovan number.
    counts = [1, 1, 2]
    while len(counts) <= 300:
        counts.append(counts[-2] + counts[-3])
    path = framework(mutual([(a, a + 1) for a in range(299)]))
    assert Solver(path, semantics).count() == counts[300]
