"""The four source batches that later versions of propstore import."""

import re
from collections.abc import Iterator
from typing import Any

from argmine.exporting.identifiers import identifiers
from argmine.exporting.losses import STANCE_TYPES
from argmine.exporting.output import Output, Subject
from argmine.formats.propstore._yaml import dump, given
from argmine.formats.propstore.claims import CONCEPT, DEFINITION, FORM, IN_NOTES, Paper, paper_of
from argmine.reasoning.claims import StanceRow
from argmine.reasoning.ratings import is_confident
from argmine.text.display import counted


def write(subject: Subject) -> Output:
    paper, flat = paper_of(subject), subject.options.framework == "claims"
    graph = subject.graph
    # A justification can be undercut by name here, so no claim has to stand for a connector.
    claims = {id: paper.claims[id] for id in (graph.statements if flat else paper.claims)}
    ids = identifiers(graph.entries if flat else claims)
    context = "ctx_" + re.sub(r"\W", "_", paper.name)
    if flat:
        justifications, stances = list(_justifications(subject, ids)), _stances(subject, paper, ids)
        lost, notices = _losses(subject, paper), [*_cautions(stances)]
    else:
        justifications, lost, notices = [], paper.losses, [*paper.notices]
        stances = [
            given(source_claim=ids[row.source], target=ids[row.target], type=row.type)
            for row in paper.rows
        ]
    entries = [
        {
            "id": ids[id],
            "type": "observation",
            "statement": claim.text,
            "context": context,
            "concepts": [CONCEPT],
            "provenance": {"paper": paper.name, "page": claim.page},
            # They name the ID too: propstore takes claims with equal content for one.
            "notes": claim.notes,
        }
        for id, claim in claims.items()
    ]
    source = {"source": {"paper": paper.name}}
    concept = {"local_name": CONCEPT, "definition": DEFINITION, "form": FORM}
    files = {
        "concepts.yaml": dump({"concepts": [concept]}),
        "claims.yaml": dump({**source, "claims": entries}),
        "justifications.yaml": dump({**source, "justifications": justifications}),
        "stances.yaml": dump({**source, "stances": stances}),
    }
    notices.append(f"add these to the source {paper.name}, in a store with the context {context}.")
    return Output(files, IN_NOTES | STANCE_TYPES if flat else IN_NOTES, lost, tuple(notices))


def _justifications(subject: Subject, ids: dict[str, str]) -> Iterator[dict[str, Any]]:
    for id, connector in subject.graph.connectors.items():
        yield {
            "id": ids[id],
            "conclusion": ids[connector.conclusion],
            "premises": [ids[input] for input in connector.inputs],
            "rule_kind": "supports",
            "rule_strength": "defeasible",
        }


def _counting(subject: Subject, paper: Paper) -> list[StanceRow]:
    """A batch cannot say that a row does not count, and its reader has no threshold."""
    threshold = subject.options.min_confidence
    return [r for r in paper.rows if r.type != "none" and is_confident(r.confidence, threshold)]


def _stances(subject: Subject, paper: Paper, ids: dict[str, str]) -> list[dict[str, Any]]:
    graph, stances = subject.graph, {}
    for row in _counting(subject, paper):
        if row.source in graph.statements:
            stance = graph.stances.get(row.link)
            step = stance.target if stance and stance.target in graph.connectors else ""
            target = graph.connectors[step].conclusion if step else row.target
            stances[row.source, target, row.type, step] = given(
                source_claim=ids[row.source],
                target=ids[target],
                type=row.type,
                target_justification_id=ids.get(step),
            )
    return list(stances.values())


def _losses(subject: Subject, paper: Paper) -> tuple[str, ...]:
    if idle := subject.graph.stances.keys() - {row.link for row in _counting(subject, paper)}:
        return (counted(len(idle), "stance that does not count", "stances that do not count"),)
    return ()


def _cautions(stances: list[dict[str, Any]]) -> Iterator[str]:
    if any(stance["type"] not in ("supports", "explains") for stance in stances):
        yield (
            "verdicts may differ in propstore, which ignores our ratings and lets support carry "
            "defeat. With --framework structured none would."
        )
    if aimed := sum("target_justification_id" in stance for stance in stances):
        yield f"recent propstore drops the justification named in {counted(aimed, 'undercut')}."
