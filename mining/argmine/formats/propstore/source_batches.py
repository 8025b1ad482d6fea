"""The source batches that later versions of propstore import.

A batch can name only its own claims and those that are in the store already. Documents that rebut
each other could therefore not be imported one by one, so a debate is one source of several papers.
"""

import re
from dataclasses import replace
from typing import Any

from argmine.document.model import Graph
from argmine.formats.losses import STANCE_TYPES
from argmine.formats.output import Output, Subject, identifiers
from argmine.formats.propstore.rows import (
    CONCEPT,
    DEFINITION,
    FORM,
    OF_CLAIMS,
    Content,
    content_of,
    dump,
    each_instance,
    given,
    metadata_file,
)
from argmine.formats.propstore.same_verdicts import CURRENT, evaluated, keeping_verdicts
from argmine.reasoning.claims_framework import StanceRow
from argmine.reasoning.ratings import is_confident
from argmine.storage.disk import FileNames
from argmine.text.words import counted

_STEPS = """\
Run these commands inside your store, with DIR in place of the path to this folder.
The first makes the context that the claims name. Without it, promote blocks every claim.
Run it with the Python that has propstore. Versions that still have `pks context add` take this
instead: pks context add --name {context} --description {name}

python -c "from propstore.repository import Repository; \
from propstore.families.contexts import Context; \
Repository.find().families.context.save(\
'{context}', Context(context_id='{context}', name='{context}'), message='Add {context}')"
pks source init {name} --kind academic_paper --origin-type manual --origin-value {name}
{metadata}pks source add-concepts {name} --batch DIR/concepts.yaml
pks source add-claim {name} --batch DIR/claims.yaml
pks source add-justification {name} --batch DIR/justifications.yaml
pks source add-stance {name} --batch DIR/stances.yaml
pks source finalize {name}
pks source promote {name}
pks build
"""
_MAY_DIFFER = (
    "verdicts may differ in propstore, which ignores our ratings and lets support carry defeat. "
    "Without --framework claims none would."
)


def write(subject: Subject) -> Output:
    content, graph = content_of(subject), subject.graph.unmerged
    # A justification can be undercut by name here, so no claim has to stand for a connector.
    claims = {
        id: claim
        for id, claim in content.claims.items()
        if id in graph.statements or not content.flat
    }
    ids = identifiers(graph.entries if content.flat else claims)
    taken = FileNames()
    papers = {key: taken.take(paper.name) for key, paper in content.papers.items()}
    name, context = papers[""], "ctx_" + re.sub(r"\W", "_", papers[""])
    if content.flat:
        steps = {id: _justifications(subject.graph, id, ids) for id in graph.connectors}
        justifications = [each for made in steps.values() for each in made.values()]
        rows = _rows(subject, content)
        if subject.asked_framework is None:
            changed = keeping_verdicts(claims, rows, evaluated(subject), CURRENT)
            rows, notices = changed.rows, [*changed.notices]
        else:
            notices = [_MAY_DIFFER] if any(map(CURRENT.attacks, rows)) else []
        stances = _stances(subject, rows, ids, steps)
        if aimed := sum("target_justification_id" in stance for stance in stances):
            undercuts = counted(aimed, "undercut")
            notices.append(f"recent propstore drops the justification named in {undercuts}.")
        keeps, lost = OF_CLAIMS | STANCE_TYPES, _losses(subject, content)
    else:
        justifications, keeps, lost = [], content.keeps, content.losses
        notices = [*content.notices]
        stances = [
            given(source_claim=ids[row.source], target=ids[row.target], type=row.type)
            for row in content.rows
        ]
    entries = [
        {
            "id": ids[id],
            "type": "observation",
            "statement": claim.text,
            "context": context,
            "concepts": [CONCEPT],
            "provenance": {"paper": papers[claim.key], "page": claim.page},
            # They name the ID too: propstore takes claims with equal content for one.
            "notes": claim.notes,
        }
        for id, claim in claims.items()
    ]
    source = {"source": {"paper": name}}
    concept = {"local_name": CONCEPT, "definition": DEFINITION, "form": FORM}
    files = {
        "concepts.yaml": dump({"concepts": [concept]}),
        "claims.yaml": dump({**source, "claims": entries}),
        "justifications.yaml": dump({**source, "justifications": justifications}),
        "stances.yaml": dump({**source, "stances": stances}),
    }
    command = ""
    if metadata := _metadata(content, papers):
        files["metadata.json"] = metadata_file(metadata)
        command = f"pks source write-metadata {name} --file DIR/metadata.json\n"
    files["steps.txt"] = _STEPS.format(name=name, context=context, metadata=command)
    files |= dict(subject.text_files.values())
    notices.append(
        f"before you add these to the source {name}, make the context {context} in your store. "
        "Current propstore has no command for that, so call Repository.find().families.context"
        ".save in Python. steps.txt has that call and all the commands, in order."
    )
    return Output(files, keeps, lost, tuple(notices))


def _metadata(content: Content, names: dict[str, str]) -> dict[str, object]:
    papers = {names[key]: p.metadata for key, p in content.papers.items() if key and p.metadata}
    return content.papers[""].metadata | ({"papers": papers} if papers else {})


def _step(graph: Graph, id: str) -> tuple[list[str], list[str]]:
    """The premises of a connector, and its conclusion's instances, which each get a justification.

    Premises that are listed together work only together, so one instance stands for each.
    """
    premises = [each_instance(graph, each)[0] for each in graph.unmerged.connectors[id].inputs]
    conclusions = each_instance(graph, graph.connectors[id].conclusion)
    return premises, [each for each in conclusions if each not in premises]


def _justifications(graph: Graph, id: str, ids: dict[str, str]) -> dict[str, dict[str, Any]]:
    """Those of a connector, by conclusion."""
    premises, conclusions = _step(graph, id)
    is_shared = len(each_instance(graph, graph.connectors[id].conclusion)) > 1
    return {
        conclusion: {
            "id": f"{ids[id]}.{ids[conclusion]}" if is_shared else ids[id],
            "conclusion": ids[conclusion],
            "premises": [ids[each] for each in premises],
            "rule_kind": "supports",
            "rule_strength": "defeasible",
        }
        for conclusion in conclusions
    }


def _counting(subject: Subject, content: Content) -> list[StanceRow]:
    """The reader of a batch has no threshold."""
    threshold = subject.options.min_confidence
    return [r for r in content.rows if r.type != "none" and is_confident(r.confidence, threshold)]


def _rows(subject: Subject, content: Content) -> list[StanceRow]:
    """Those that count. An undercut of a connector aims at each conclusion of its justifications.

    They have no notes, so that only a row that is changed gets one.
    """
    graph, rows = subject.graph, {}
    for row in _counting(subject, content):
        if row.source in graph.all_statements:
            stance, targets = graph.stances.get(row.link), [row.target]
            if stance and stance.target in graph.connectors:
                targets = _step(graph, stance.target)[1]
            for target in targets:
                rows[row.source, target, row.link] = replace(row, target=target, note="")
    return list(rows.values())


def _stances(
    subject: Subject,
    rows: list[StanceRow],
    ids: dict[str, str],
    steps: dict[str, dict[str, dict[str, Any]]],
) -> list[dict[str, Any]]:
    stances = {}
    for row in rows:
        stance = None if row.note else subject.graph.stances.get(row.link)
        step = steps[stance.target][row.target]["id"] if stance and stance.target in steps else None
        stances[row.source, row.target, row.type, step, row.note] = given(
            source_claim=ids[row.source],
            target=ids[row.target],
            type=row.type,
            target_justification_id=step,
            note=row.note,
        )
    return list(stances.values())


def _losses(subject: Subject, content: Content) -> tuple[str, ...]:
    if idle := subject.graph.stances.keys() - {row.link for row in _counting(subject, content)}:
        return (counted(len(idle), "stance that does not count", "stances that do not count"),)
    return ()
