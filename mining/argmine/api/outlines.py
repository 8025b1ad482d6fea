"""A document's graph as an outline, with the statuses."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from argmine.api.arguments import Annotation, as_file
from argmine.api.verdicts import warnings_as_data
from argmine.document.critical_questions import Questionnaire
from argmine.document.data import to_data
from argmine.document.findings import blocking
from argmine.document.joining import joined
from argmine.document.model import SECTIONS, Connector, Graph
from argmine.document.outline import OutlineRow, label, outline, row_text
from argmine.document.readings import graph_of
from argmine.document.traversal import bearing_on, components, role_links, uses
from argmine.errors import ArgmineError, did_you_mean
from argmine.reasoning.assessed import assessed
from argmine.reasoning.critique import Critique
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.given_options import options_of
from argmine.reasoning.wording.terms import connector_note, tally_text
from argmine.signatures import checked
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.question_file import questionnaire_of
from argmine.storage.type_file import types_in
from argmine.text.display import counted, printable


@dataclass(frozen=True, repr=False)
class Outline:
    """What `show` gives. It prints as its `text`; `readings` has the same as plain data.

    A reading with errors is shown without statuses. Then `ok` is false, and `notices` names them.

    >>> import argmine
    >>> argmine.show(argmine.example()).readings["main"]["main_claims"]
    ['S1']
    """

    text: str
    readings: Mapping[str, Mapping[str, Any]]
    notices: tuple[str, ...]
    ok: bool

    def __repr__(self) -> str:
        return self.text


class _Annotated:
    """The rows of one reading, with what stands in brackets after them."""

    def __init__(
        self, written: Graph, main: Graph, questions: Questionnaire, evaluation: Evaluation | None
    ) -> None:
        self.written, self.graph = written, evaluation.graph if evaluation else joined(written)
        self.assessments, self.critique = assessed(written, main), Critique(questions, evaluation)
        self.statuses = evaluation.statuses if evaluation else {}
        self.tallies = evaluation.tallies if evaluation else {}

    def row(self, row: OutlineRow) -> str:
        return row_text(self.graph, row) + self.after(row.id)

    def after(self, id: str) -> str:
        if id in self.tallies:
            return f"  [{tally_text(self.tallies[id])}]"
        if id in self.graph.connectors:
            return f"  [{note}]" if (note := connector_note(self.critique, id)) else ""
        status, assessment = self.statuses.get(id), self.assessments.get(id)
        if assessment:
            return f"  [{status or 'no status'}, assessed {assessment.verdict}]"
        is_notable = status != "accepted" or id in self.graph.main_claims
        return f"  [{status}]" if status and is_notable else ""

    def record(self) -> dict[str, Any]:
        return {
            "status": self.statuses,
            "assessments": {id: asdict(each) for id, each in self.assessments.items()},
            "line_tallies": {id: asdict(each) for id, each in self.tallies.items()},
            "types": {id: asdict(each) for id, each in self.critique.questionnaire.types.items()},
            "questions": {
                id: {each.name: self.critique.state(each) for each in self.critique.asked(id)}
                for id in self.graph.connectors
            },
        }


@checked
def show(
    document: Annotation,
    reading: str | None = None,
    *,
    about: str | None = None,
    author_only: bool = False,
) -> Outline:
    """The outline of every reading, or of one. `about` keeps it to what concerns one entry.

    >>> import argmine
    >>> print(argmine.show(argmine.example()).text.splitlines()[1])
    S1 ★ The council should open the library on Sundays.  [accepted]
    """
    file = as_file(document, author_only=author_only)
    path = file.path
    names = [reading] if reading else file.document.reading_names
    graphs = {name: graph_of(file.anchored, name) for name in names}
    known = [id for graph in graphs.values() for id in graph.entries]
    if about and about not in known:
        raise ArgmineError(f"there is no entry {about}.{did_you_mean(about, known)}")
    main, readings, parts, notices = graph_of(file.anchored), {}, [], file.notices()
    # An unfinished or faulty graph is still worth seeing, but never without its errors.
    errors = {name: blocking(file.findings, name) for name in names}
    for name, graph in graphs.items():
        questionnaire, faults = _questionnaire(file, name, graph)
        notices += (fault for fault in faults if fault not in notices)
        evaluation = None
        try:
            evaluation = None if errors[name] else _evaluated(file, graph)
        except ArgmineError as error:
            notices.append(f"{path}: reading {name} is shown without statuses: {error}")
        verdicts = _Annotated(graph, main, questionnaire, evaluation)
        readings[name] = record = _record(graph, verdicts.graph, about) | verdicts.record()
        record["warnings"] = warnings_as_data(file, name)
        lines = _about(verdicts, about) if about else _whole(verdicts)
        heading = f"{path}, reading {name}: {_summary(graph, len(record['components']))}"
        parts.append("\n".join(map(printable, [heading, *lines, ""])))
    notices += dict.fromkeys(error.describe(path) for each in errors.values() for error in each)
    ok = not any(errors.values())
    return Outline("\n".join(parts), readings, tuple(notices), ok)


def _evaluated(file: AnnotationFile, graph: Graph) -> Evaluation:
    evaluation = Evaluation(graph, options_of(file, {}))
    if evaluation.refusal:
        raise ArgmineError(evaluation.refusal)
    return evaluation


def _questionnaire(
    file: AnnotationFile, name: str, graph: Graph
) -> tuple[Questionnaire, list[str]]:
    try:
        return questionnaire_of(file.path, file.document, name)
    except ArgmineError as error:
        types, faults = types_in(file.path, file.document, name)
        return Questionnaire(graph, types), [*faults, f"{error} Only built-in questions are shown."]


def _record(graph: Graph, whole: Graph, about: str | None) -> dict[str, Any]:
    """The entries as they are written, and how they hang together in the joined graph `whole`."""
    record = {section: to_data(getattr(graph, section)) for section in SECTIONS.values()}
    record |= {
        "components": components(whole),
        "main_claims": list(graph.main_claims),
        "lines": to_data(graph.lines),
        "issues": to_data(graph.issues),
    }
    if about:
        graph, about = whole, whole.claim_for(about)
        bearing = bearing_on(graph).get(about, [])
        record["about"] = {
            "supported_by": [id for id in bearing if id in graph.connectors],
            "target_of": [id for id in bearing if id in graph.stances],
            "used_by": uses(graph).get(about, []),
        }
    return record


def _summary(graph: Graph, parts: int) -> str:
    counts = {
        "statement": len(graph.statements),
        "connector": len(graph.connectors),
        "link": len(list(role_links(graph))),
        "stance": len(graph.stances),
        "component": parts,
    }
    return ", ".join(counted(number, noun) for noun, number in counts.items())


def _rows(verdicts: _Annotated, roots: list[str] | None = None) -> Iterator[str]:
    """The outline, with the instances of a claim below its first row."""
    graph = verdicts.graph
    for row in outline(graph, roots):
        yield verdicts.row(row)
        if not row.repeat and (claim := graph.statements.get(row.id)):
            for id in claim.instances:
                text = row_text(verdicts.written, OutlineRow(id, row.depth + 1))
                yield text.replace(id, f"= {id}", 1)


def _whole(verdicts: _Annotated) -> Iterator[str]:
    graph = verdicts.written
    yield from _rows(verdicts)
    for id, issue in graph.issues.items():
        yield f"{id} issue: {' '.join(issue.text.split())}"
        for position in issue.positions:
            yield f"  {position} {label(graph, position)}{verdicts.after(position)}"


def _about(verdicts: _Annotated, id: str) -> Iterator[str]:
    graph = verdicts.graph
    id = graph.claim_for(id)
    if graph.get(id) is None:
        yield f"{id} is not in this reading."
        return
    yield from _rows(verdicts, [id])
    if id in graph.connectors:
        yield "Critical questions:"
        for each in verdicts.critique.of(id):
            yield f"  {each.name} ({each.kind}, {each.state}): {each.text}"
    links = graph.links
    for user in uses(graph).get(id, []):
        link = links[user]
        roles = {each: role for role, each in link.roles} if isinstance(link, Connector) else {}
        yield (
            f"Used as {roles.get(id, 'source')} by {user}, which {label(graph, user)}: "
            f"{label(graph, link.target)}{verdicts.after(link.target)}"
        )
