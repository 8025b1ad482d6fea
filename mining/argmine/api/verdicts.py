"""What a reading establishes: extensions, weights, explanations and proofs."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from argmine.api.files import Annotation, AnyPath, as_file
from argmine.debates.answer import explain_issue
from argmine.debates.clashes import Clash
from argmine.debates.result import IssueAnswer
from argmine.document.findings import FindingsError
from argmine.document.model import Graph
from argmine.document.proposals import DraftCount, draft_warning, unchecked_in
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError, did_you_mean
from argmine.explaining import explanation
from argmine.explaining.prose import CUT_SHORT, FULL, SHORT, Account
from argmine.reasoning import evaluation, proof, weights
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import Options, options_of
from argmine.signatures import checked
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.critique_files import questionnaire_of, type_findings
from argmine.storage.disk import Saver, write_atomically
from argmine.text.words import printable

LISTING_LIMIT = 1000
_WARNING_KEYS = ("code", "message", "line", "column")


class _OfGraph:
    """A result that shows its statements' words. The graph is no field, so the rest stays data."""

    _graph = Graph()
    # With `draft=True`, how much of what it rests on is only proposed.
    draft: DraftCount | None = None

    def _of(self, graph: Graph, draft: DraftCount | None) -> Self:
        vars(self).update(_graph=graph, draft=draft)
        return self


@dataclass(frozen=True)
class Extensions(evaluation.Extensions, _OfGraph):
    """What a reading establishes.

    `status` has each statement's status. `count` is the number of extensions, and `extensions`
    lists them up to the limit. The `skeptical` statements are in all of them, and the `credulous`
    in some. `notes` has what a reader needs to know so as not to misread the rest. `issues` has the
    `outcome`, the `winner` and the `standing` positions of each issue.

    >>> import argmine
    >>> found = argmine.extensions(argmine.example())
    >>> found.count, found.status["S1"], "S1" in found.skeptical
    (1, 'accepted', True)
    """

    def _repr_html_(self) -> str:
        from argmine.report.notebook import extensions_html

        return extensions_html(self, self._graph, self.draft)


@dataclass(frozen=True)
class Weights(weights.Weights, _OfGraph):
    """Each statement's `strength` from 0 to 1, and the highest proof `standard` that it meets.

    `rated` says whether any rating bears on the statement; if none does, its strength only
    reflects the shape of the graph. `push` has the force of each link. Do not rely on the entries
    in `unsettled`, whose numbers did not converge.

    >>> import argmine
    >>> weights = argmine.weigh(argmine.example())
    >>> weights.standard["S1"], weights.rated["S1"]
    ('preponderance', False)
    """

    def _repr_html_(self) -> str:
        from argmine.report.notebook import weights_html

        return weights_html(self, self._graph, self.draft)


@dataclass(frozen=True, kw_only=True, repr=False)
class _Explained:
    account: Account
    options: Options
    warnings: tuple[Mapping[str, Any], ...]
    notices: tuple[str, ...]
    draft: DraftCount | None = None
    proposed: tuple[str, ...] = ()  # the IDs of the proposals that it names

    @property
    def caution(self) -> list[str]:
        """The lines that it opens with, if it rests on proposals."""
        named = f"Of those named below, these are proposals: {', '.join(self.proposed)}."
        return list(filter(None, [draft_warning(self.draft), named if self.proposed else ""]))

    def _draft_record(self) -> dict[str, Any]:
        return {"draft": self.draft, "proposed": self.proposed} if self.draft else {}

    def __str__(self) -> str:
        ending = ["", CUT_SHORT] if self.account.is_cut else []
        return "\n".join(map(printable, [*self.caution, *map(str, self.account.rows()), *ending]))

    def _repr_html_(self) -> str:
        from argmine.report.notebook import account_html

        return account_html(self.account, self.caution)


@dataclass(frozen=True, kw_only=True, repr=False)
class Explanation(_Explained, explanation.Explanation):
    """Why a statement has its status. It prints as sentences, and `record()` gives plain data.

    Its fields, such as `status`, `reasons`, `objections` and `hinge_stances`, are the keys of
    `argmine explain --json`. It was computed under `options`, and `notices` has what it left out.

    >>> import argmine
    >>> why = argmine.explain(argmine.example(), "S1")
    >>> why.status, why.record()["id"]
    ('accepted', 'S1')
    """

    def record(self) -> dict[str, Any]:
        return super().record() | {"warnings": self.warnings} | self._draft_record()

    def __repr__(self) -> str:
        return f"<Explanation: {self.id} is {self.status} in reading {self.reading}>"


@dataclass(frozen=True, kw_only=True, repr=False)
class IssueExplanation(_Explained, IssueAnswer):
    """Why an issue has its outcome. It prints as sentences, and `record()` gives plain data.

    It has the fields of an issue in an `Answer`, and the `clashes` that bear on it.

    >>> import argmine
    >>> why = argmine.explain(argmine.example("debate"), "I1")
    >>> why.outcome, why.prevails, why.by
    ('resolved', 'reply:S1', 'argument')
    """

    reading: str
    clashes: tuple[Clash, ...]

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(map(str, self.account.rows()))

    def record(self) -> dict[str, Any]:
        data = asdict(self)
        del data["account"], data["options"], data["notices"], data["draft"], data["proposed"]
        return data | {"lines": self.lines} | self._draft_record()

    def __repr__(self) -> str:
        return f"<IssueExplanation: {self.id} is {self.outcome} in reading {self.reading}>"


@dataclass(frozen=True)
class Replayed:
    """What a proof says, and whether computing it again gave the same.

    If not, `stage` names the first stage that differs, and `detail` says how. In the proof of an
    issue, `status` is its outcome, and `prevails` and `by` take the place of `acceptance`.

    >>> import argmine
    >>> argmine.prove(argmine.example(), "S1", "proof.json")
    >>> replayed = argmine.replay("proof.json")
    >>> replayed.ok, replayed.statement, replayed.status
    (True, 'S1', 'accepted')
    """

    ok: bool
    statement: str = ""
    reading: str = ""
    status: str = ""
    acceptance: str = ""
    stage: str = ""
    detail: str = ""
    prevails: str | None = None
    by: str | None = None

    def record(self) -> dict[str, Any]:
        return {"ok": self.ok} | {key: value for key, value in vars(self).items() if value}

    def __str__(self) -> str:
        if self.ok:
            text = f"ok: {self.statement} is {self.status} in reading {self.reading}."
            text += f" {self.prevails} prevails by {self.by}." if self.prevails else ""
        else:
            text = f"differs at {self.stage}: {self.detail}"
        return printable(text)


@checked
def extensions(
    document: Annotation,
    name: str | None = None,
    *,
    limit: int = LISTING_LIMIT,
    timeout: float | None = None,
    author_only: bool = False,
    draft: bool = False,
    **options: Any,
) -> Extensions:
    """The statuses and extensions of the reading `name`, by default the main one.

    A loaded document is evaluated under its project's `argmine.toml`, as the command would.
    `options` have the names of the settings under `[reasoning]` there, and override them.
    `author_only` leaves out the analyst's own statements and questions. `draft` takes all
    proposals as if they were accepted, and the result's `draft` then counts them.

    >>> import argmine
    >>> ruling = argmine.example("ruling")
    >>> argmine.extensions(ruling, "R-aside", semantics="preferred").status["S1"]
    'unsupported'
    """
    file = as_file(document, author_only=author_only, draft=draft)
    graph = file.graph(name)
    found = Evaluation(graph, options_of(file, options), timeout=timeout).extensions(limit)
    return Extensions(**vars(found))._of(graph, file.draft)


@checked
def weigh(
    document: Annotation,
    reading: str | None = None,
    *,
    author_only: bool = False,
    draft: bool = False,
    **options: Any,
) -> Weights:
    """Grade each statement from 0 to 1, and name the highest proof standard that it meets.

    The rest is as for `extensions`.

    >>> import argmine
    >>> argmine.weigh(argmine.example(), aggregate="top").strength["S3"]
    0.5
    """
    file = as_file(document, author_only=author_only, draft=draft)
    graph = file.graph(reading)
    found = Evaluation(graph, options_of(file, options)).weights
    return Weights(**vars(found))._of(graph, file.draft)


@checked
def explain(
    document: Annotation,
    id: str,
    reading: str | None = None,
    *,
    whole: bool = False,
    timeout: float | None = None,
    author_only: bool = False,
    draft: bool = False,
    **options: Any,
) -> Explanation | IssueExplanation:
    """Say why the statement `id` has its status, or the issue its outcome, and what that turns on.

    With `whole`, the sentences cut no list short. Other readings that have errors are not
    compared. The rest is as for `extensions`.

    >>> import argmine
    >>> print(argmine.explain(argmine.example(), "S1").lines[0])
    S1 is accepted: “The council should open the library on Sundays.”
    """
    file = as_file(document, author_only=author_only, draft=draft)
    reading = reading or file.document.main_reading
    graphs, notices = {reading: file.graph(reading)}, file.notices()
    chosen, lengths = options_of(file, options), FULL if whole else SHORT
    if id in graphs[reading].issues:
        evaluated = Evaluation(graphs[reading], chosen, timeout=timeout)
        issue, clashes, account = explain_issue(file.document, id, evaluated, lengths)
        return IssueExplanation(
            **vars(issue),
            reading=reading,
            clashes=clashes,
            account=account,
            options=chosen,
            warnings=_warnings_as_data(file, reading),
            notices=tuple(notices),
            draft=file.draft,
            proposed=_proposals_named(graphs[reading], account),
        )
    if id not in graphs[reading].all_statements:
        file.refuse_proposal(id)
    notices += (
        f"{each.message} Its argument types are left out." for each in type_findings(file.path)
    )
    for name in file.document.reading_names:
        try:
            graphs[name] = graphs.get(name) or file.graph(name)
        except FindingsError:
            notices.append(f"{file.path}: reading {name} has errors, so it is not compared.")
    readings = {name: Evaluation(graph, chosen, timeout=timeout) for name, graph in graphs.items()}
    questionnaire, _ = questionnaire_of(file.path, file.document, reading)
    explainer = explanation.Explainer(readings, reading, graph_of(file.anchored), questionnaire)
    found = explainer.explain(id, lengths)
    return Explanation(
        **vars(found),
        draft=file.draft,
        proposed=_proposals_named(graphs[reading], found.account),
        options=chosen,
        warnings=_warnings_as_data(file, reading),
        notices=tuple(notices),
    )


def _proposals_named(graph: Graph, account: Account) -> tuple[str, ...]:
    named = {word for row in account.rows() for word in re.findall(r"[\w:-]*\w", str(row))}
    return tuple(id for id in unchecked_in(graph) if id in named)


@checked
def prove(
    document: Annotation,
    id: str,
    out: AnyPath,
    reading: str | None = None,
    *,
    force: bool = False,
    timeout: float | None = None,
    author_only: bool = False,
    **options: Any,
) -> None:
    """Write a proof of a status or an issue's outcome, which `replay` can check by itself.

    A file that is no proof is replaced only with `force`. The rest is as for `extensions`.

    >>> import argmine
    >>> argmine.prove(argmine.example("ruling"), "S1", "aside.json", "R-aside")
    >>> argmine.replay("aside.json").status
    'unsupported'
    """
    file, path = as_file(document, author_only=author_only), Path(out)
    Saver(force, [file.path, *file.inputs], proof.PROOF.is_at).require_free(path)
    reading = reading or file.document.main_reading
    graph = file.graph(reading)
    if id not in graph.all_statements and id not in graph.issues:
        hint = did_you_mean(id, graph.all_statements)
        raise ArgmineError(f"there is no statement {id} in reading {reading}.{hint}")
    data = proof.write_proof(graph, reading, id, options_of(file, options), timeout)
    write_atomically(path, data)


@checked
def replay(path: AnyPath, *, timeout: float | None = None) -> Replayed:
    """Compute a saved proof again, from that file alone.

    >>> import argmine
    >>> argmine.prove(argmine.example(), "S1", "proof.json")
    >>> argmine.replay("proof.json").ok
    True
    """
    saved = proof.read_proof(Path(path))
    if mismatch := proof.replay(saved, timeout):
        return Replayed(False, stage=mismatch.stage, detail=mismatch.detail)
    return Replayed(True, saved["statement"], saved["reading"]["name"], **saved["verdict"])


def cautions_as_data(file: AnnotationFile, reading: str, graph: Graph) -> dict[str, Any]:
    """What ends the record of a reading: its warnings, and in a draft its proposals."""
    proposed = {"proposed": unchecked_in(graph)} if file.draft else {}
    return {"warnings": _warnings_as_data(file, reading), **proposed}


def each_as_data(values: Mapping[str, Any]) -> dict[str, Any]:
    return {id: asdict(value) for id, value in values.items()}


def _warnings_as_data(file: AnnotationFile, reading: str) -> tuple[dict[str, Any], ...]:
    found = file.warnings(reading)
    return tuple({key: getattr(each, key) for key in _WARNING_KEYS} for each in found)
