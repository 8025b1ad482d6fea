"""Working on an analysis: its outline, its critical questions, and the answer of a debate."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from argmine.api.files import Annotation, AnyPath, as_file, as_paths
from argmine.api.verdicts import cautions_as_data, each_as_data
from argmine.critique.critical_questions import Questionnaire
from argmine.critique.likely_type import LikelyType, likely_type
from argmine.debates import answer as wording
from argmine.document.findings import blocking
from argmine.document.ids import to_data
from argmine.document.joining import joined
from argmine.document.model import SECTIONS, Connector, Graph
from argmine.document.outline import OutlineRow, label, outline, row_text
from argmine.document.proposals import PROPOSED, DraftCount, draft_heading
from argmine.document.readings import graph_of
from argmine.document.traversal import bearing_on, components, role_links, uses
from argmine.errors import ArgmineError, did_you_mean
from argmine.explaining.facts import CriticalQuestion, Critique, assessed
from argmine.explaining.prose import FULL, SHORT, connector_note, tally_text
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import options_of
from argmine.signatures import checked
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.critique_files import open_types, questionnaire_of, types_in
from argmine.storage.linked_files import gather
from argmine.text.words import counted, printable, shorten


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
    draft: DraftCount | None = None

    def __repr__(self) -> str:
        return self.text


@checked
def show(
    document: Annotation,
    reading: str | None = None,
    *,
    about: str | None = None,
    author_only: bool = False,
    draft: bool = False,
) -> Outline:
    """The outline of every reading, or of one. `about` keeps it to what concerns one entry.

    `author_only` and `draft` are as for `extensions`.

    >>> import argmine
    >>> print(argmine.show(argmine.example()).text.splitlines()[1])
    S1 ★ The council should open the library on Sundays.  [accepted]
    """
    file = as_file(document, author_only=author_only, draft=draft)
    file.refuse_proposed_reading(reading)
    path = file.path
    names = [reading] if reading else file.document.reading_names
    graphs = {name: graph_of(file.anchored, name) for name in names}
    known = [id for graph in graphs.values() for id in graph.entries]
    if about and about not in known:
        file.refuse_proposal(about)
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
        record |= cautions_as_data(file, name, graph)
        lines = _about(verdicts, about) if about else _whole(verdicts)
        heading = f"{path}, reading {name}: {_summary(graph, len(record['components']))}"
        parts.append("\n".join(map(printable, [heading, *lines, ""])))
    notices += dict.fromkeys(error.describe(path) for each in errors.values() for error in each)
    ok = not any(errors.values())
    text = "\n".join([*draft_heading(file.draft), *parts])
    return Outline(file.only_proposals or text, readings, tuple(notices), ok, file.draft)


class _Annotated:
    """The rows of one reading, with what stands in brackets after them."""

    def __init__(
        self, written: Graph, main: Graph, questions: Questionnaire, evaluation: Evaluation | None
    ) -> None:
        self.written, self.graph = written, evaluation.graph if evaluation else joined(written)
        self.assessments, self.critique = assessed(written, main), Critique(questions, evaluation)
        self.statuses = evaluation.statuses if evaluation else {}
        self.tallies = evaluation.tallies if evaluation else {}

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
            "assessments": each_as_data(self.assessments),
            "line_tallies": each_as_data(self.tallies),
            "types": each_as_data(self.critique.questionnaire.types),
            "questions": {
                id: {each.name: self.critique.state(each) for each in self.critique.asked(id)}
                for id in self.graph.connectors
            },
        }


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
        "judgements": to_data(graph.judgements),
    }
    if about:
        about = whole.claim_for(about)
        bearing = bearing_on(whole).get(about, [])
        record["about"] = {
            "supported_by": [id for id in bearing if id in whole.connectors],
            "target_of": [id for id in bearing if id in whole.stances],
            "used_by": uses(whole).get(about, []),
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


def _row_text(graph: Graph, row: OutlineRow) -> str:
    """A proposal has its mark, and the engine's certainty."""
    text, entry = row_text(graph, row), graph.get(row.id)
    if not (entry and entry.unchecked):
        return text
    certainty = "" if entry.certainty is None else f"  [certainty {entry.certainty:.2g}]"
    return text.replace(f"{row.id} ", f"{row.id} {PROPOSED} ", 1) + certainty


def _rows(verdicts: _Annotated, roots: list[str] | None = None) -> Iterator[str]:
    """The outline, with the instances of a claim below its first row."""
    graph = verdicts.graph
    for row in outline(graph, roots):
        yield _row_text(graph, row) + verdicts.after(row.id)
        if not row.repeat and (claim := graph.statements.get(row.id)):
            for id in claim.instances:
                text = _row_text(verdicts.written, OutlineRow(id, row.depth + 1))
                yield text.replace(id, f"= {id}", 1)


def _whole(verdicts: _Annotated) -> Iterator[str]:
    graph = verdicts.written
    yield from _rows(verdicts)
    for id, issue in graph.issues.items():
        yield f"{id} issue: {' '.join(issue.text.split())}"
        for position in issue.positions:
            presumed = " (has the presumption)" if position == issue.presumption else ""
            yield f"  {position} {label(graph, position)}{presumed}{verdicts.after(position)}"
    for id, judgement in graph.judgements.items():
        reasoning = " ".join(judgement.reasoning.split())
        yield f"{id} judgement: {judgement.prefer} over {judgement.over}. {reasoning}".rstrip()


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


# Testing arguments: their types, and their critical questions.


@checked
def suggest_type(conclusion: str, premise: str, language: str = "en") -> LikelyType | None:
    """Guess the form and the substance of "conclusion, because premise", each with its reason.

    Only English and German have the word lists for it. Any other language gives None.

    >>> import argmine
    >>> argmine.suggest_type("The bridge should be shut.", "The bridge is unsafe.").substance.code
    'PV'
    """
    return likely_type(conclusion, premise, language)


@checked
def set_type(
    document: Annotation, connector: str, code: str | None, reading: str | None = None
) -> None:
    """Give a connector an argument type such as "α FF Cau", or with None take its type away.

    Types are kept beside the annotation file, so this writes `NAME.types.json` at once.

    >>> import argmine
    >>> argmine.save(argmine.example(), "editorial.yaml")
    >>> argmine.set_type("editorial.yaml", "T4", "alpha FF Sig")
    >>> argmine.questions("editorial.yaml", "T4")[3].name
    'sign-reliable'
    """
    file = as_file(document)
    reading = reading or file.document.main_reading
    if not file.path.is_file():
        raise ArgmineError("types are kept beside an annotation file. Save the document first.")
    types = open_types(file.path)
    if code is None:
        types.cleared(reading, connector).save(file.document)
    else:
        types.chosen(file.document, reading, connector, code).save(file.document)


@checked
def questions(
    document: Annotation,
    connector: str | None = None,
    reading: str | None = None,
    *,
    author_only: bool = False,
    **options: Any,
) -> list[CriticalQuestion]:
    """The critical questions of one connector, or of all: first those that a main claim rests on.

    The rest is as for `extensions`.

    >>> import argmine
    >>> argmine.questions(argmine.example(), "T2")[0].text
    'Is “Many pupils have no quiet place to work at home” true?'
    """
    file = as_file(document, author_only=author_only)
    evaluation = Evaluation(file.graph(reading), options_of(file, options))
    questionnaire, _ = questionnaire_of(file.path, file.document, reading)
    ids = questionnaire.order if connector is None else [connector]
    tested = Critique(questionnaire, evaluation)
    return [question for id in ids for question in tested.of(id)]


# Several documents taken together: starting a debate, and what it comes to.


@dataclass(frozen=True)
class Debated:
    """What `debate` did. `documents` has each document's file by key, as the debate names it.

    >>> import argmine
    >>> argmine.save(argmine.example("editorial"), "editorial.yaml")
    >>> argmine.debate("editorial.yaml", "sundays.yaml").documents
    {'editorial': 'editorial.yaml'}
    """

    file: Path
    documents: Mapping[str, str]
    added: tuple[str, ...]  # the keys that are new
    notices: tuple[str, ...]
    errors: tuple[str, ...]  # why a file was left out

    def record(self) -> dict[str, Any]:
        return vars(self) | {"file": str(self.file)}

    def __str__(self) -> str:
        added, total = shorten(", ".join(self.added)), counted(len(self.documents), "document")
        return f"Added {added or 'nothing'}. {self.file} has {total}."


@dataclass(frozen=True, repr=False)
class Answer(wording.Answer):
    """What a debate comes to. It prints as sentences, and `record()` gives plain data.

    Each of `issues` has its `outcome`, who `prevails` and `by` what, its `positions`, its `cruxes`
    and its `hinges`. `clashes` has the rows of the table. `agreed` has the claims that several
    documents make, `unanswered` the objections between documents that succeed, and `fallen` the
    statements that are accepted only in their own.

    >>> import argmine
    >>> found = argmine.answer(argmine.example("debate"))
    >>> [(each.id, each.status) for each in found.fallen][0]
    ('editorial:S1', 'defeated')
    """

    def __repr__(self) -> str:
        return "\n".join(map(printable, self.lines))


@checked
def debate(paths: AnyPath | Iterable[AnyPath], out: AnyPath) -> Debated:
    """Start a debate of annotation files or folders at `out`, or add them to the one there.

    Each document's key is made from the name of its file. No document is changed.

    >>> import argmine
    >>> for name in ("editorial", "reply"):
    ...     argmine.save(argmine.example(name), f"{name}.yaml")
    >>> argmine.debate(["editorial.yaml", "reply.yaml"], "sundays.yaml").added
    ('editorial', 'reply')
    >>> argmine.extensions("sundays.yaml").status["reply:S1"]
    'accepted'
    """
    if not (given := as_paths(paths)):
        raise ArgmineError("paths is empty. Give annotation files, or a folder of them.")
    done = gather(given, Path(out))
    documents = {key: each.file for key, each in done.file.document.documents.items()}
    return Debated(Path(out), documents, done.added, done.notices, done.errors)


@checked
def answer(
    document: Annotation,
    reading: str | None = None,
    *,
    whole: bool = False,
    author_only: bool = False,
    **options: Any,
) -> Answer:
    """How each issue comes out, what the documents agree on, and how each clash stands.

    One text has its issues and its objections. With `whole`, the sentences cut no list short.
    `author_only` and `options` are as for `extensions`.

    >>> import argmine
    >>> issue = argmine.answer(argmine.example("debate")).issues[0]
    >>> issue.outcome, issue.winner
    ('resolved', 'reply:S1')
    """
    file = as_file(document, author_only=author_only)
    evaluation = Evaluation(file.graph(reading), options_of(file, options))
    return Answer(
        **vars(wording.answer(file.document, reading, evaluation, FULL if whole else SHORT))
    )
