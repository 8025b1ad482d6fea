"""What holds in a document. These functions may be slow, and are run in the background."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from argmine.document.model import Document, Graph
from argmine.document.readings import graph_of
from argmine.document.traversal import bearing_on
from argmine.document.voices import authors_only, critique_in
from argmine.reasoning.arguments import Status
from argmine.reasoning.assessed import Assessed, assessed
from argmine.reasoning.cruxes import Cruxes
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import Options
from argmine.reasoning.wording.phrases import SHORT, Phrases
from argmine.reasoning.wording.prose import plain, rows_of
from argmine.reasoning.wording.turning_points import crux_point


class WordedCrux(NamedTuple):
    stances: tuple[str, ...]
    # What its first stance does; and the whole conflict, with what follows from each side.
    gist: str
    account: tuple[str, ...]


class Verdicts(NamedTuple):
    """What the table of step 5 shows of one reading, or else why it has nothing to show."""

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


def evaluations_of(document: Document, options: Options) -> Callable[[str], Evaluation]:
    """Gives a reading's evaluation by its name, and the same one each time."""
    return cache(lambda name: Evaluation(graph_of(document, name), options))


def verdicts_of(
    document: Document, refusals: Mapping[str, str], evaluation_of: Callable[[str], Evaluation]
) -> dict[str, Verdicts]:
    """Those of every reading. `refusals` names the readings that are not to be evaluated."""
    found, main = {}, graph_of(document)
    for name in document.reading_names:
        if refusal := refusals.get(name) or evaluation_of(name).refusal:
            found[name] = Verdicts(refusal=refusal)
            continue
        evaluation = evaluation_of(name)
        cruxes = list(_cruxes(evaluation)) if "undecided" in evaluation.statuses.values() else []
        found[name] = Verdicts(evaluation.statuses, assessed(evaluation.graph, main), cruxes=cruxes)
    return found


def _cruxes(evaluation: Evaluation) -> Iterator[WordedCrux]:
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
    here = main = _case(graph_of(document, reading), options)
    if reading != document.main_reading:
        main = _case(graph_of(document), options)
    # Step 5 says why a reading is refused.
    fallen, fallen_in_main = ([] if each.refusal else each.fallen_claims for each in (here, main))
    return Fallen(
        bool(fallen), bool(fallen_in_main), here.grounds.felling(fallen) if fallen else {}
    )


def _case(graph: Graph, options: Options) -> Evaluation:
    """The evaluation of the part of a reading that can bear on its main claims."""
    # Rival positions bear on a claim with no link. In the claims framework, so does an undercut of
    # a stance that has the claim as its source.
    if graph.issues or options.framework == "claims":
        return Evaluation(graph, options)
    links, bearing = graph.links, bearing_on(graph)
    reached, seen = list(graph.main_claims), set(graph.main_claims)
    for id in reached:
        for below in (*bearing.get(id, ()), *(links[id].inputs if id in links else ())):
            if below not in seen:
                seen.add(below)
                reached.append(below)
    case = replace(
        graph,
        statements={id: graph.statements[id] for id in reached if id in graph.statements},
        connectors={id: graph.connectors[id] for id in reached if id in graph.connectors},
        stances={id: graph.stances[id] for id in reached if id in graph.stances},
    )
    return Evaluation(case, options)
