"""Documents and results as a notebook shows them: HTML with no script, styled as the report is."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from html import escape
from typing import Any

from argmine.document.findings import UNFINISHED, FindingsError
from argmine.document.model import Document, Graph
from argmine.document.proposals import DraftCount, draft_warning
from argmine.document.readings import graph_of
from argmine.dung import in_full
from argmine.errors import ArgmineError
from argmine.explaining.prose import Account, weight_text
from argmine.formats.output import Subject
from argmine.reasoning.evaluation import Evaluation, Extensions
from argmine.reasoning.options import options_of
from argmine.reasoning.weights import Weights
from argmine.report.markup import Phrasing, ReadingMarkup
from argmine.report.reading_view import weight_caveats
from argmine.report.rendering import Passage, passages, render, sizes
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.inputs import in_memory
from argmine.text.decoding import sha256
from argmine.text.words import counted

# A notebook stores what it shows, and draws all of it at once. The report has no such limits.
_MOST = {"characters": 100_000, "maps": 20, "rows": 300, "errors": 10}


def document_html(document: Document) -> str:
    """The text with its spans, the main reading's map, and every reading's statuses.

    Unfinished or faulty work is shown as far as it can be, with what is wrong.
    """
    try:
        file = in_memory(document)
    except FindingsError as error:
        return _render("errors", errors=[each.message for each in error.findings])
    errors = [
        (f"In reading {each.reading}: " if each.reading else "") + each.message
        for each in file.findings
        if each.severity == "error" and each.code not in UNFINISHED
    ]
    if document.source and document.text is None:
        errors.append(f"Its text, {document.source}, was not read. Validate the file to see why.")
    graphs, view, statuses = _sound_graphs(file), None, {}
    try:
        options = options_of(file, {})
        readings = {name: Evaluation(graph, options) for name, graph in graphs.items()}
        for name, evaluation in readings.items():
            if evaluation.refusal:
                errors.append(f"Reading {name} has no statuses: {evaluation.refusal}")
            else:
                statuses[name] = evaluation.statuses
        if graph := graphs.get(main := document.main_reading):
            subject = Subject(file.name, file.path, file.anchored, main, graph, options)
            # Several outputs share a page, so each has anchors of its own.
            phrasing = Phrasing(file.anchored, sha256(repr(graph))[:8], [graph])
            view = ReadingMarkup(subject, readings, graph_of(file.anchored), phrasing)
    except ArgmineError as error:
        errors.append(str(error))
    own = file.anchored.statements
    statements = dict(view.graph.statements if view else own)
    for others in (*(graph.statements for graph in graphs.values()), own):
        statements |= {id: each for id, each in others.items() if id not in statements}
    return _render(
        "document",
        document=document,
        title=document.title or file.name,
        facts=_facts(document),
        errors=errors,
        passages=_passages(file.anchored),
        reading=view,
        statements=_claims_first(statements, document.main_claims),
        main_claims=document.main_claims,
        statuses=statuses,
    )


def extensions_html(found: Extensions, graph: Graph, draft: DraftCount | None) -> str:
    skeptical, credulous = set(found.skeptical), set(found.credulous)
    held = {id: "all" if id in skeptical else "some" for id in credulous}
    rows = {id: [held.get(id, "none")] for id in found.status}
    heading = f"{in_full(found.count)} extension{'' if found.count == 1 else 's'}"
    return _verdicts(
        _as_draft(heading, draft), graph, found.status, ["In extensions"], rows, found.notes
    )


def weights_html(weights: Weights, graph: Graph, draft: DraftCount | None) -> str:
    rows = {
        id: [
            weight_text(strength, weights.rated[id], places=3),
            (weights.standard[id] or "none").replace("_", " "),
        ]
        for id, strength in weights.strength.items()
    }
    columns, notes = ["Weight", "Proof standard"], list(weight_caveats(weights))
    return _verdicts(_as_draft("Weights", draft), graph, weights.status, columns, rows, notes)


def account_html(account: Account, cautions: Sequence[str] = ()) -> str:
    opening = "".join(f"<p><b>{escape(each)}</b></p>" for each in cautions)
    return opening + _render("account", account=account)


def agreement_html(
    figures: Mapping[str, Any], measures: Mapping[str, Mapping[str, Any]], notices: Iterable[str]
) -> str:
    heading = f"{', '.join(figures['annotators'])}: {counted(figures['documents'], 'document')}"
    measured = {title: each for title, each in measures.items() if each["n"]}
    return _render("agreement", heading=heading, measures=measured, notes=notices)


def _verdicts(
    heading: str,
    graph: Graph,
    statuses: Mapping[str, str],
    columns: Sequence[str],
    rows: Mapping[str, Sequence[str]],
    notes: Sequence[str],
) -> str:
    claims = list(filter(graph.is_main, rows))
    rows = _claims_first(rows, claims)
    table = {"statuses": statuses, "columns": columns, "rows": rows, "claims": claims}
    return _render("verdicts", heading=heading, graph=graph, notes=notes, **table)


def _as_draft(heading: str, draft: DraftCount | None) -> str:
    return f"{draft_warning(draft)} {heading}".strip()


def _claims_first(rows: Mapping[str, Any], claims: Iterable[str]) -> dict[str, Any]:
    return {id: rows[id] for id in (*claims, *rows) if id in rows}


def _render(what: str, **values: Any) -> str:
    return render("notebook.html", what=what, most=_MOST, **values)


def _sound_graphs(file: AnnotationFile) -> dict[str, Graph]:
    graphs = {}
    for name in file.document.reading_names:
        with suppress(FindingsError):
            graphs[name] = file.graph(name)
    return graphs


def _facts(document: Document) -> list[str]:
    open_work = {
        "proposed statement": sum(each.proposed for each in document.statements.values()),
        "proposed link": sum(each.proposed for each in document.links.values()),
        "open cue": sum(not each.disposition for each in document.candidates),
    }
    return [
        *sizes(graph_of(document), len(document.reading_names)),
        *(counted(number, noun) for noun, number in open_work.items() if number),
    ]


def _passages(document: Document) -> list[Passage]:
    """Unlike the report, a notebook also marks the proposals and the open cues."""
    text = (document.text or "")[: _MOST["characters"]]
    spans = {(0, id): each.at for id, each in document.statements.items() if each.at}
    cues = [
        cue.at for cue in document.candidates if cue.connector or cue.stance or not cue.disposition
    ]
    return [each for each in passages(text, spans, cues, document.set_aside) if each.text]
