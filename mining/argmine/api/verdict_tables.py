"""The readings of a document side by side: their statuses, or their weights."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from argmine.api.files import Annotation, as_file
from argmine.api.verdicts import LISTING_LIMIT, cautions_as_data, each_as_data
from argmine.debates.answer import answer, has_answer
from argmine.document.findings import FindingsError
from argmine.document.model import Document, Graph
from argmine.document.outline import voiced
from argmine.document.proposals import PROPOSED, DraftCount, draft_heading
from argmine.document.readings import changes_of, graph_of
from argmine.dung import in_full
from argmine.errors import ArgmineError
from argmine.explaining.facts import Assessed, assessed
from argmine.explaining.prose import (
    CUT_SHORT,
    FULL,
    SHORT,
    Lengths,
    Phrases,
    rows_of,
    tally_text,
    weight_text,
)
from argmine.explaining.turning_points import differences, id_set
from argmine.reasoning.evaluation import Evaluation, Extensions
from argmine.reasoning.options import options_of
from argmine.signatures import checked
from argmine.storage.annotation_file import AnnotationFile
from argmine.text.words import counted, in_columns, printable, shorten


@dataclass(frozen=True, repr=False)
class Table:
    """Statements by readings. It prints as its `rows`, with its `sentences` below them.

    `readings` has the same as plain data. A reading that is refused has only an `error` there, and
    never stops the others. Then `ok` is false, and `notices` says why.

    >>> import argmine
    >>> argmine.status_table(argmine.example("ruling")).readings["R-aside"]["status"]["S1"]
    'unsupported'
    """

    rows: tuple[str, ...]
    sentences: tuple[str, ...]
    readings: Mapping[str, Mapping[str, Any]]
    notices: tuple[str, ...]
    ok: bool
    draft: DraftCount | None = None

    def __repr__(self) -> str:
        return "\n".join([*self.rows, *self.sentences])


class _Column(NamedTuple):
    """What a table says of one reading."""

    cells: Mapping[str, str]  # by statement
    record: Mapping[str, Any]
    sentences: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    ok: bool = True


@checked
def status_table(
    document: Annotation,
    reading: str | None = None,
    *,
    limit: int = LISTING_LIMIT,
    whole: bool = False,
    timeout: float | None = None,
    author_only: bool = False,
    draft: bool = False,
    **options: Any,
) -> Table:
    """The statuses, extensions and answers of every reading, or of one.

    With `whole`, the sentences cut no list short. The rest is as for `extensions`.

    >>> import argmine
    >>> argmine.status_table(argmine.example()).sentences[1]
    'Reading main: 1 grounded extension'
    """
    file = as_file(document, author_only=author_only, draft=draft)
    chosen, lengths = options_of(file, options), FULL if whole else SHORT

    def column(name: str, graph: Graph) -> _Column:
        evaluation = Evaluation(graph, chosen, timeout=timeout)
        return _statuses(file.document, name, evaluation, limit, lengths)

    heading = f"{chosen.semantics} semantics, {chosen.framework} framework"
    return _table(file, reading, heading, column)


@checked
def weight_table(
    document: Annotation,
    reading: str | None = None,
    *,
    author_only: bool = False,
    draft: bool = False,
    **options: Any,
) -> Table:
    """The weights and proof standards of every reading, or of one. The rest is as for `weigh`.

    >>> import argmine
    >>> argmine.weight_table(argmine.example()).readings["main"]["standard"]["S1"]
    'preponderance'
    """
    file = as_file(document, author_only=author_only, draft=draft)
    chosen = options_of(file, options)

    def column(name: str, graph: Graph) -> _Column:
        return _weights(name, Evaluation(graph, chosen))

    heading = f"strength and proof standard, aggregated by {chosen.aggregate}"
    return _table(file, reading, heading, column)


def _table(
    file: AnnotationFile,
    reading: str | None,
    heading: str,
    column_of: Callable[[str, Graph], _Column],
) -> Table:
    changes_of(file.document, reading)  # refuses an unknown name
    main = graph_of(file.anchored)
    graphs, columns, assessments = {}, {}, {}
    records: dict[str, dict[str, Any]] = {}
    for name in [reading] if reading else file.document.reading_names:
        try:
            graph = file.graph(name)
            columns[name] = column_of(name, graph)
        except FindingsError as error:
            records[name] = {"error": str(error)}
        except ArgmineError as error:
            records[name] = {"error": f"{file.path}: in reading {name}: {error}"}
        else:
            graphs[name], assessments[name] = graph, assessed(graph, main)
            records[name] = {
                **columns[name].record,
                "assessments": each_as_data(assessments[name]),
                **cautions_as_data(file, name, graph),
            }
    errors = dict.fromkeys(each["error"] for each in records.values() if "error" in each)
    rows = [f"{file.path}: {heading}", "", *_rows(graphs, columns, assessments)] if columns else []
    sentences = [line for each in columns.values() for line in each.sentences]
    rows = [*draft_heading(file.draft), *rows]
    if file.only_proposals:
        rows, sentences = [file.only_proposals], []
    notices = (f"{file.path}: {notice}" for each in columns.values() for notice in each.notices)
    return Table(
        tuple(map(printable, rows)),
        tuple(map(printable, sentences)),
        records,
        (*file.notices(), *errors, *notices),
        ok=not errors and all(each.ok for each in columns.values()),
        draft=file.draft,
    )


def _rows(
    graphs: Mapping[str, Graph],
    columns: Mapping[str, _Column],
    assessments: Mapping[str, Mapping[str, Assessed]],
) -> list[str]:
    """A star marks a main claim, and ≠ a row whose cells differ."""
    texts: dict[str, str] = {}
    for graph in graphs.values():
        for id, statement in graph.all_statements.items():
            if id not in texts:
                marks = [PROPOSED] * statement.unchecked + ["★"] * graph.is_main(id)
                texts[id] = " ".join([*marks, shorten(voiced(statement))])
    if not texts:
        return ["There are no statements."]
    rows = [["", "", *columns, "assessed" if any(assessments.values()) else "", ""]]
    for id, text in texts.items():
        cells = [column.cells.get(id, "-") for column in columns.values()]
        differs = "≠" if len(set(cells) - {"-"}) > 1 else ""
        # A reading can replace a statement, and its assessment with it.
        verdicts = dict.fromkeys(each[id].verdict for each in assessments.values() if id in each)
        rows.append([id, differs, *cells, " / ".join(verdicts), text])
    return in_columns(rows, "<" * len(rows[0])).split("\n")


def _statuses(
    document: Document, reading: str, evaluation: Evaluation, limit: int, lengths: Lengths
) -> _Column:
    found = evaluation.extensions(limit)
    record = _as_data(found)
    record["issues"] = each_as_data(found.issues)
    record["line_tallies"] = each_as_data(evaluation.tallies)
    noun = "extension" if found.count == 1 else "extensions"
    heading = f"Reading {reading}: {in_full(found.count)} {evaluation.options.semantics} {noun}"
    details = list(_details(evaluation, found, lengths))
    if has_answer(document, evaluation.graph):
        given = answer(document, reading, evaluation, lengths)
        record["answer"] = given.record()
        for issue in given.issues:
            record["issues"][issue.id]["hinges"] = issue.hinges
        details += ["", *given.lines]
        if given.is_cut:
            details.append(CUT_SHORT)
    return _Column(found.status, record, ("", heading, *(line and f"  {line}" for line in details)))


def _details(evaluation: Evaluation, found: Extensions, lengths: Lengths) -> Iterator[str]:
    if found.count == 1:
        yield id_set(found.skeptical)
    elif found.count:
        words = Phrases(evaluation, {}, lengths)
        yield from map(str, rows_of(differences(words, found)))
        if words.is_cut:
            yield CUT_SHORT
    for id, line in evaluation.graph.lines.items():
        yield f"The line of argument “{line.name}” ({id}): {tally_text(evaluation.tallies[id])}."
    yield from found.notes


def _weights(reading: str, evaluation: Evaluation) -> _Column:
    weights, aggregate = evaluation.weights, evaluation.options.aggregate

    def cell(id: str) -> str:
        words = [weight_text(weights.strength[id], weights.rated[id], places=3)]
        words += filter(None, [weights.standard[id]])
        if aggregate == "independent":
            words.append(f"[{counted(weights.sources[id], 'source')}]")
        if (status := weights.status.get(id, "accepted")) != "accepted":
            words.append(f"({status})")
        return " ".join(words)

    notices = []
    if weights.unsettled:
        remedy = " Try --aggregate top." if aggregate != "top" else ""
        notices.append(
            f"in reading {reading}: the strengths of {shorten(', '.join(weights.unsettled))} do "
            "not converge: they depend on each other in a circle, and keep changing. Do not rely "
            f"on them, or on what they bear on.{remedy}"
        )
    if evaluation.refusal:
        notices.append(
            f"reading {reading} is too large to get statuses, so no proof standard is named."
        )
    cells = {id: cell(id) for id in weights.strength}
    return _Column(cells, _as_data(weights), notices=tuple(notices), ok=not weights.unsettled)


def _as_data(result: Any) -> dict[str, Any]:
    """Like `asdict`, but without copying, which is slow for a long list of extensions."""
    return {each.name: getattr(result, each.name) for each in fields(result)}
