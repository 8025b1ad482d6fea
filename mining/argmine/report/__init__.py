"""The report: one self-contained page for a document, and an index for a folder of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from argmine.document.model import Document
from argmine.document.readings import graph_of
from argmine.exporting.output import Output, Part, Subject
from argmine.reasoning.assessed import Assessed
from argmine.reasoning.explanation import Readings
from argmine.reasoning.options import Options
from argmine.report._passages import passages
from argmine.report._reading import ReadingView
from argmine.report._render import render
from argmine.text.display import counted

_LONGEST_TITLE = 100


@dataclass(frozen=True)
class _Summary:
    title: str
    facts: list[str]
    claims: Sequence[tuple[str, str, Assessed | None]]  # each one's wording and verdicts


def write(subjects: Sequence[Subject]) -> Output:
    """The page for some readings of one document."""
    first = subjects[0]
    document = first.document
    graphs = {subject.reading: subject.graph for subject in subjects}
    evaluated = Readings(graphs, graph_of(document), first.options)
    readings = [ReadingView(each, number, evaluated) for number, each in enumerate(subjects)]
    notices = list(dict.fromkeys(notice for reading in readings for notice in reading.notices))
    notices += [
        f"the report shows {reading.name} without statuses: {reading.why_unevaluated}"
        for reading in readings
        if reading.why_unevaluated
    ]
    spans = {
        (reading.number, id): statement.at
        for reading in readings
        for id, statement in reading.graph.statements.items()
    }
    cues = [each.at for each in document.candidates if each.connector or each.stance]
    claims = [
        (first.graph.statements[id].text, readings[0].statuses[id], readings[0].assessments.get(id))
        for id in readings[0].claims
    ]
    heading, facts = _heading(document), _facts(subjects)
    summary = _Summary(heading or first.name, [first.name, *facts] if heading else facts, claims)
    page = render(
        "report.html",
        title=summary.title,
        facts=summary.facts,
        document=document,
        readings=readings,
        left_out=[name for name in document.reading_names if name not in graphs],
        passages=list(passages(document.text, spans, cues)) if document.text else [],
        rows=_rows(readings),
        method=_method(first.options),
    )
    return Output({".html": page}, notices=tuple(notices), payload=summary)


def gather(parts: Sequence[Part]) -> Output:
    """The index of a folder of pages."""
    page = render("index.html", title=counted(len(parts), "document"), parts=parts)
    return Output({"index.html": page})


def _rows(readings: Sequence[ReadingView]) -> dict[str, list[ReadingView]]:
    """For each statement, the readings that have it."""
    rows = defaultdict(list)
    for reading in readings:
        for id in reading.graph.statements:
            rows[id].append(reading)
    return rows


def _heading(document: Document) -> str:
    """The text's first line, if it looks like a heading."""
    line, _, rest = (document.text or "").lstrip().partition("\n\n")
    line = line.strip("# ")
    is_heading = rest and "\n" not in line and not line.endswith((".", ",", ":", "。"))
    return line if is_heading and len(line) <= _LONGEST_TITLE else ""


def _facts(subjects: Sequence[Subject]) -> list[str]:
    first = subjects[0]
    facts = [
        counted(len(first.graph.statements), "statement"),
        counted(len(first.graph.connectors), "argument"),
        counted(len(first.graph.stances), "stance"),
        counted(len(subjects), "reading"),
    ]
    annotator = first.document.annotator
    return [*facts, f"annotator: {annotator}"] if annotator else facts


def _method(options: Options) -> str:
    return (
        f"{options.framework} framework, grounded labelling, {options.preference} preference, "
        f"{options.set_comparison} comparison, stances from confidence {options.min_confidence:g}, "
        f"weights by {options.aggregate}"
    ).replace("_", "-")
