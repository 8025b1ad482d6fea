"""What holds in a document. These functions may be slow, and are run in the background."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from argmine.document.model import Document, Graph
from argmine.document.readings import graph_of
from argmine.document.traversal import bearing_on
from argmine.document.voices import authors_only, critique_in
from argmine.errors import ArgmineError
from argmine.reasoning.arguments import Status
from argmine.reasoning.assessed import Assessed, assessed
from argmine.reasoning.cruxes import Cruxes
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import Options
from argmine.reasoning.ratings import counts
from argmine.reasoning.wording.phrases import SHORT, Phrases
from argmine.reasoning.wording.prose import plain, rows_of
from argmine.reasoning.wording.turning_points import crux_point

_FALLEN = ("defeated", "unsupported")


class WordedCrux(NamedTuple):
    stances: tuple[str, ...]
    # What its first stance does; and the whole conflict, with what follows from each side.
    gist: str
    account: tuple[str, ...]


class Verdicts(NamedTuple):
    """Those of one reading, or else why it has none."""

    statuses: Mapping[str, Status] = {}
    assessed: Mapping[str, Assessed] = {}
    refusal: str = ""
    cruxes: Sequence[WordedCrux] = ()


class Fallen(NamedTuple):
    """Whether a main claim falls in a reading, or in the main one."""

    here: bool
    in_main: bool
    # Each objection that stands and makes a main claim fall here, with that claim.
    objections: Mapping[str, str]


def verdicts_of(
    document: Document, refusals: Mapping[str, str], options: Options
) -> dict[str, Verdicts]:
    """Those of every reading. `refusals` names the readings that are not to be evaluated."""
    found, main = {}, graph_of(document)
    for name in document.reading_names:
        found[name] = Verdicts(refusal=refusals.get(name, ""))
        if name not in refusals:
            graph = graph_of(document, name)
            try:
                status = Evaluation(graph, options).statuses
                cruxes = list(_cruxes(graph, options)) if "undecided" in status.values() else []
                found[name] = Verdicts(status, assessed(graph, main), cruxes=cruxes)
            except ArgmineError as error:
                found[name] = Verdicts(refusal=str(error))
    return found


def _cruxes(graph: Graph, options: Options) -> Iterator[WordedCrux]:
    evaluation = Evaluation(graph, options)
    for crux in Cruxes(evaluation.graph, evaluation.built).all:
        words = Phrases(evaluation, {}, SHORT)
        account = tuple(map(str, rows_of([crux_point(words, crux)])))
        yield WordedCrux(crux.stances, plain(words.clause(crux.stances[0])), account)


def fallen_in(document: Document, reading: str, options: Options) -> Fallen:
    """Quicker than `verdicts_of`, since it evaluates only what bears on the main claims.

    It is about the author's case. A claim that falls to the analyst's critique lacks no reply.
    """
    if critique_in(graph_of(document, reading)):
        document = authors_only(document)
    claims = dict(_fallen_claims(graph_of(document, reading), options))
    objections = {id: claim for claim, ids in claims.items() for id in ids}
    is_main = reading == document.main_reading
    in_main = claims if is_main else dict(_fallen_claims(graph_of(document), options))
    return Fallen(bool(claims), bool(in_main), objections)


def _fallen_claims(graph: Graph, options: Options) -> Iterator[tuple[str, list[str]]]:
    """Each main claim that falls, with the unanswered objections that bring it down."""
    bearing = bearing_on(graph)
    for claim in graph.main_claims:
        case = _case_for(graph, bearing, claim)
        try:
            # Rival positions bear on a claim with no link. In the claims framework, so does an
            # undercut of a stance that has the claim as its source.
            is_enough = options.framework == "structured" and not graph.issues
            status = Evaluation(case if is_enough else graph, options).statuses
        except ArgmineError:  # step 5 says why
            continue
        if status.get(claim) not in _FALLEN:
            continue
        standing = {
            id: stance.target
            for id, stance in case.stances.items()
            if counts(stance, options) and all(status.get(i) == "accepted" for i in stance.inputs)
        }
        down = {id for id in status if status[id] in _FALLEN}
        down |= {id for id, link in case.connectors.items() if link.conclusion in down}
        answered = set(standing.values())
        yield (
            claim,
            [id for id, target in standing.items() if target in down and id not in answered],
        )


def _case_for(graph: Graph, bearing: Mapping[str, Sequence[str]], claim: str) -> Graph:
    """The part of the graph that can bear on a claim, nearest first."""
    links, reached, seen = graph.links, [claim], {claim}
    for id in reached:
        for below in (*bearing.get(id, ()), *(links[id].inputs if id in links else ())):
            if below not in seen:
                seen.add(below)
                reached.append(below)
    return replace(
        graph,
        statements={id: graph.statements[id] for id in reached if id in graph.statements},
        connectors={id: graph.connectors[id] for id in reached if id in graph.connectors},
        stances={id: graph.stances[id] for id in reached if id in graph.stances},
    )
