"""A reader sees status, explanation, weight and standard together, so they have to agree."""

import re
from dataclasses import replace
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from argmine.document.model import Stance
from argmine.explaining.explanation import Explainer
from argmine.explaining.prose import FULL, Phrases, plain, rows_of
from argmine.explaining.turning_points import differences
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.ratings import counts, ratings
from argmine.reasoning.weights import Standard
from tests.reasoning.graphs import OPTIONS, graphs

RANK = {standard: rank for rank, standard in enumerate([None, *get_args(Standard)])}
FALLEN = ("defeated", "unsupported")


def below(reading, id, links):
    """The entry, and all that bears on it through these links."""
    found = [id]
    for each in found:
        inputs = reading.links[each].inputs if each in reading.links else ()
        on_it = [link for link in links if reading.links[link].target == each]
        found += [new for new in dict.fromkeys([*inputs, *on_it]) if new not in found]
    return set(found)


def explanations(reading, options):
    explainer = Explainer({"main": Evaluation(reading, options)}, "main", reading)
    return {id: explainer.explain(id, FULL) for id in reading.statements}


@settings(max_examples=150)
@given(graphs(), OPTIONS)
def test_a_standard_needs_a_reason_that_can_bear_it(reading, options):
    found, weights = explanations(reading, options), Evaluation(reading, options).weights
    axioms = {id for id, statement in reading.statements.items() if statement.axiom}
    rated = axioms.union(ratings(reading, options.evidence))
    pushing = [*reading.connectors]
    pushing += (
        id
        for id, stance in reading.stances.items()
        if counts(replace(stance, outweighed=False), options)
    )

    def can_bear(reason, rank):
        inputs = [found[id] for id in reading.connectors[reason.connector].inputs]
        has_rating = not rated.isdisjoint(below(reading, reason.connector, reading.connectors))
        is_settled = reason.outcome != "undecided" and all(i.status == "accepted" for i in inputs)
        return (
            reason.outcome not in ("falls", "baseless")
            and all(each.status not in FALLEN for each in inputs)
            and all(RANK[each.standard] >= rank for each in inputs if each.reasons)
            and (rank <= RANK["preponderance"] or (has_rating and is_settled))
        )

    for id, each in found.items():
        assert (each.strength, each.standard) == (weights.strength[id], weights.standard[id])
        assert each.rated != rated.isdisjoint(below(reading, id, pushing))
        if each.standard:
            assert each.status not in FALLEN
            assert each.status == "accepted" or RANK[each.standard] <= RANK["preponderance"]
            assert any(can_bear(reason, RANK[each.standard]) for reason in each.reasons)


@settings(max_examples=150)
@given(graphs(), OPTIONS)
def test_the_words_agree_with_the_status(reading, options):
    has_ratings = bool(ratings(reading, options.evidence))
    for id, each in explanations(reading, options).items():
        summary, weight = plain(each.account.summary), plain(each.account.weight)
        text = "\n".join(each.lines)
        top = {
            section.topic: "\n".join(plain(point.sentence) for point in section.points)
            for section in each.account.sections
        }
        reasons, objections = top.get("reasons", ""), top.get("objections", "")
        assert each.lines[0].startswith(f"{id} is {each.status}:")
        assert bool(weight) == (each.rated and has_ratings and not reading.statements[id].axiom)
        assert ("meets no standard" in weight) == (bool(weight) and each.standard is None)
        assert ("defeats it" in summary or "defeat it" in summary) == (each.status == "defeated")
        assert ("not make it false" in summary) == (each.status == "unsupported")
        assert ("settle" in summary) == ("cruxes" in top) == (each.status == "undecided")
        assert f"would be {each.status} " not in text
        if "It is an axiom" in summary:
            assert each.status == "accepted"
            continue
        holds = "This reason holds" in reasons
        assert holds == (" hold" in summary)
        if each.status == "accepted":
            assert holds or "taken as given" in summary
            assert "and succeeds" not in objections
            assert "undecided" not in objections.replace(", undecided)", "")
        else:
            assert "rests_on" not in top
        if each.status == "defeated":
            assert "and succeeds" in objections
        if each.status == "unsupported":
            assert not holds
            assert "This reason is undecided" not in reasons
            assert "and succeeds" not in objections


@settings(max_examples=150)
@given(graphs(), OPTIONS, st.sampled_from(["complete", "preferred", "stable", "semi-stable"]))
def test_the_differences_between_extensions_are_real_and_complete(reading, options, semantics):
    # Answering each rebuttal in kind gives most readings several extensions.
    replies = {
        f"B{id}": Stance("rebuts", stance.target, stance.source)
        for id, stance in reading.stances.items()
        if stance.type in ("rebuts", "undermines") and not reading.statements[stance.source].axiom
    }
    reading = replace(reading, stances={**reading.stances, **replies})
    options = replace(options, semantics=semantics)
    found = Evaluation(reading, options).extensions()
    words = Phrases(Evaluation(reading, options), {}, FULL)
    text = "\n".join(map(str, rows_of(differences(words, found))))

    def sets_after(opening):
        return [set(each.split(", ")) for each in re.findall(opening + r" \{(.+?)\}", text)]

    gains = sets_after("that adds")
    assert all(any(gain <= set(each) for each in found.extensions) for gain in gains)
    named = set().union(*gains, *sets_after("no single conflict:"))
    assert named == set(found.credulous) - set(found.skeptical)
