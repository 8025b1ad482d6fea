"""The report: one self-contained page for a document, and an index for a folder of them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from argmine.document.labels import in_words
from argmine.document.model import Connector, Document, Issue, Judgement, Stance, Statement
from argmine.document.readings import graph_of
from argmine.explaining.facts import Assessed
from argmine.formats.losses import (
    CORE_FIELDS,
    HEADING,
    INSTANCES,
    ISSUES,
    LABELS,
    VOICES,
    every_field,
    named,
)
from argmine.formats.output import Output, Part, Subject
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import Options
from argmine.report.markup import Phrasing, ReadingMarkup
from argmine.report.rendering import THIS_READING, Pieces, render, sizes, texts, title_of
from argmine.text.words import counted

_INDEX = "index.html"
_KEEPS = CORE_FIELDS.union(
    *(HEADING, VOICES, INSTANCES, ISSUES, LABELS, named(Statement, "cites")),
    *(named(Connector, "questions"), named(Stance, "question")),
    *(named(Document, "judgements"), every_field(Judgement), named(Issue, "presumption")),
)


@dataclass(frozen=True)
class _Claim:
    """A main claim, as the index shows it."""

    text: str
    assessment: Assessed | None
    # By status, the name and the address of each reading that gives it. None means "not in it".
    readings: Mapping[str | None, Sequence[tuple[str, str]]]


@dataclass(frozen=True)
class _Summary:
    title: str
    facts: list[str]
    is_draft: bool
    claims: list[_Claim]


def write(subjects: Sequence[Subject]) -> Output:
    """The page for some readings of one document."""
    first = subjects[0]
    document = first.document
    graphs = {subject.reading: subject.graph for subject in subjects}
    evaluations = {name: Evaluation(graph, first.options) for name, graph in graphs.items()}
    main = graph_of(document)
    phrasing = Phrasing(document, THIS_READING, graphs.values())
    readings = [ReadingMarkup(subject, evaluations, main, phrasing) for subject in subjects]
    notices = list(dict.fromkeys(notice for reading in readings for notice in reading.notices))
    notices += [
        f"the report shows {reading.name} without statuses: {reading.why_unevaluated}"
        for reading in readings
        if reading.why_unevaluated
    ]
    title, facts = title_of(document), _facts(subjects)
    facts = [first.name, *facts] if title else facts
    page = render(
        "report.html",
        title=title or first.title,
        facts=facts,
        document=document,
        readings=readings,
        left_out=[name for name in document.reading_names if name not in graphs],
        texts=texts(document, list(graphs.values())),
        pieces=Pieces(),
        method=_method(first.options),
        index=_INDEX if first.indexed else "",
    )
    byline = filter(None, [document.author, document.date])
    claims = list(_claims(readings))
    summary = _Summary(title or first.name, [*byline, *facts], not document.finished, claims)
    return Output({".html": page}, _KEEPS, notices=tuple(notices), payload=summary)


def gather(parts: Sequence[Part]) -> Output:
    """The index of a folder of pages."""
    return Output(
        {_INDEX: render("index.html", title=counted(len(parts), "document"), parts=parts)}
    )


def _claims(readings: Sequence[ReadingMarkup]) -> Iterator[_Claim]:
    first = readings[0]
    for id in first.claims:
        by_status = defaultdict(list)
        for reading in readings:
            by_status[reading.statuses.get(id)].append((reading.name, reading.address(id)))
        yield _Claim(first.statements[id].text, first.assessments.get(id), by_status)


def _facts(subjects: Sequence[Subject]) -> list[str]:
    document, graph = subjects[0].document, subjects[0].graph
    documents = [counted(len(document.documents), "document")] if document.documents else []
    return [*documents, *sizes(graph, len(subjects)), *in_words(document.labels)]


def _method(options: Options) -> str:
    return (
        f"{options.framework} framework, grounded labelling, {options.preference} preference, "
        f"{options.set_comparison} comparison, stances from confidence {options.min_confidence:g}, "
        f"weights by {options.aggregate}"
    ).replace("_", "-")
