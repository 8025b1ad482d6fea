"""What an edit did besides what was meant, which the annotator should hear of at once."""

from collections.abc import Sequence
from dataclasses import replace

from argmine.document.findings import Finding
from argmine.document.model import Graph
from argmine.errors import ArgmineError
from argmine.reasoning.evaluation import statuses
from argmine.reasoning.options import Options
from argmine.reasoning.ratings import counts
from argmine_tui.state.view import View


def broken_reading(before: Sequence[Finding], after: Sequence[Finding]) -> str:
    known = {(found.code, found.message) for found in before if _breaks_reading(found)}
    for found in after:
        if _breaks_reading(found) and (found.code, found.message) not in known:
            return f"That breaks the reading {found.reading}: {found.message}"
    return ""


def _links_and_claims(graph: Graph) -> tuple[object, ...]:
    return graph.connectors, graph.stances, graph.main_claims


def _breaks_reading(finding: Finding) -> bool:
    return finding.reading is not None and finding.severity == "error"


def fallen_main_claim(before: View, view: View, options: Options) -> str:
    if _links_and_claims(before.graph) == _links_and_claims(view.graph):
        return ""
    if not (found := unanswered_objections(view, options)):
        return ""
    objection, claim = next(iter(found.items()))
    return (
        f"{objection} is unanswered, and brings down the main claim {claim}. "
        "Link the reply (o), or mark it outweighed (-)."
    )


def unanswered_objections(view: View, options: Options) -> dict[str, str]:
    """Each objection that stands and makes a main claim fall, with that claim."""
    if not view.graph.stances:
        return {}
    found = {}
    for claim in view.graph.main_claims:
        case = _case_for(view, claim)
        try:
            status = statuses(case, options) if case.stances else {}
        except ArgmineError:  # too many arguments; step 5 says so
            continue
        if status.get(claim) not in ("defeated", "unsupported"):
            continue
        standing = {
            id: stance
            for id, stance in case.stances.items()
            if counts(stance, options) and all(status.get(i) == "accepted" for i in stance.inputs)
        }
        answered = {stance.target for stance in standing.values()}
        for id, stance in standing.items():
            link = case.connectors.get(stance.target)
            hit = status.get(link.conclusion if link else stance.target)
            if id not in answered and hit in ("defeated", "unsupported"):
                found[id] = claim
    return found


def _case_for(view: View, claim: str) -> Graph:
    """The part of the graph that can bear on a claim, nearest first."""
    graph, links = view.graph, view.graph.links
    reached = [claim]
    seen = {claim}
    for id in reached:
        for below in (*view.bearing.get(id, ()), *(links[id].inputs if id in links else ())):
            if below not in seen:
                seen.add(below)
                reached.append(below)
    return replace(
        graph,
        statements={id: graph.statements[id] for id in reached if id in graph.statements},
        connectors={id: graph.connectors[id] for id in reached if id in graph.connectors},
        stances={id: graph.stances[id] for id in reached if id in graph.stances},
    )
