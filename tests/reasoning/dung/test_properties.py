"""Every answer of the solver, on each of its paths, against the definitions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argmine.dung import Framework, grounded_labelling
from tests.reasoning.dung.checks import PATHS, check_answers, forcing
from tests.reasoning.dung.definitions import by_definition
from tests.reasoning.dung.labellings import by_labelling


@st.composite
def frameworks(draw):
    """Mutual attacks leave much undecided, and attacks in one direction make many components."""
    size = draw(st.integers(0, 9))
    if not size:
        return Framework((), ())
    pairs = st.tuples(st.integers(0, size - 1), st.integers(0, size - 1))
    mutual = draw(st.lists(pairs, min_size=size // 3, max_size=size // 2 + 1))
    onward = draw(st.lists(pairs, min_size=size // 2, max_size=size))
    attacks = [
        *mutual,
        *((b, a) for a, b in mutual),
        *((min(p), max(p)) for p in onward if p[0] != p[1]),
    ]
    return Framework(tuple("abcdefghi"[:size]), (*attacks, *draw(st.lists(pairs, max_size=size))))


@st.composite
def linked_cycles(draw):
    """Short cycles and single arguments in a tree, which falls apart as they are settled."""
    lengths = [2, *draw(st.lists(st.sampled_from([2, 1, 2, 3]), min_size=3, max_size=4))]
    attacks, size = [], 0
    for length in lengths:
        if size + length > 9:
            break
        if length > 1:
            attacks += [(size + a, size + (a + 1) % length) for a in range(length)]
        if size:
            link = (draw(st.integers(0, size - 1)), size)
            attacks += draw(st.sampled_from([[link], [link[::-1]], [link, link[::-1]]]))
        size += length
    return Framework(tuple("abcdefghi"[:size]), tuple(attacks))


@pytest.mark.parametrize("path", PATHS)
@settings(max_examples=50)
@given(frameworks() | linked_cycles(), st.lists(st.sets(st.integers(0, 8), max_size=4), max_size=4))
def test_every_answer_follows_the_definitions(path, framework, groups):
    arguments = set(range(len(framework.names)))
    groups = [group & arguments for group in groups] + [{a} for a in arguments]
    with forcing(path):
        check_answers(framework, by_definition(framework), groups)


@given(frameworks() | linked_cycles())
def test_the_reference_for_large_frameworks_follows_the_definitions(framework):
    assert by_labelling(framework).items() <= by_definition(framework).items()


@given(frameworks())
def test_the_grounded_labelling_follows_the_definition(framework):
    (accepted,) = by_definition(framework)["grounded"]
    defeated = {target for attacker, target in framework.attacks if attacker in accepted}
    assert grounded_labelling(framework) == tuple(
        "in" if a in accepted else "out" if a in defeated else "undecided"
        for a in range(len(framework.names))
    )
