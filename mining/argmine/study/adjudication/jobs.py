"""The documents of an adjudication, each tied to the files that hold its result."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from argmine.document.findings import Finding
from argmine.errors import ArgmineError
from argmine.parallel import in_parallel
from argmine.storage.project import is_annotation, source_at
from argmine.storage.type_file import type_findings
from argmine.study.adjudication.argument_types import is_about_type
from argmine.study.adjudication.case import Adjudication, open_case
from argmine.study.adjudication.questions import STATES, Question
from argmine.study.adjudication.results import ResultFiles
from argmine.study.team import Opened, Versions, documents_of, is_adjudicated, open_versions
from argmine.text.display import counted


class OpenJob(NamedTuple):
    case: Adjudication
    result: ResultFiles
    # The unfinished files that have no vote.
    passed_over: Sequence[Path]


@dataclass(frozen=True)
class Job:
    """One document to adjudicate, and where its result goes."""

    versions: Versions
    out: Path
    # Whether unfinished files have a vote even where someone has finished.
    unfinished: bool = False

    def open(self, *, force: bool = False) -> OpenJob | Opened:
        """The case and its files or, if fewer than two people have a vote, only their work."""
        opened = open_versions(self.versions)
        # Going on without someone would undo the decisions that took their side.
        if opened.refused:
            raise ArgmineError("\n".join(opened.refused.values()))
        if len(opened.files) < 2:
            return opened
        result = ResultFiles(self.out, force=force)
        decisions = result.record.decisions
        if not self.unfinished:
            opened = opened.without_unfinished(but={who for d in decisions for who in d.versions})
        if len(opened.files) < 2:
            return opened
        case = open_case(opened.files, self.out, decisions, result.ids(), result.own_types())
        if result.record.written and result.is_marked_finished():
            case = case.by_majority(only=_was_merged_unasked)
        result.note_sources(self.versions.paths, unfinished=self.unfinished)
        return OpenJob(case, result, opened.passed_over)


def _was_merged_unasked(question: Question) -> bool:
    """Earlier releases took the majority's type and the first annotator's title or `x-` key.

    Where that was what most have, a finished result keeps it, now with a decision.
    """
    is_firsts = min(question.topic.parts) in question.versions[0].annotators
    return question.topic.kind == "value" and (is_firsts or is_about_type(question))


@dataclass(frozen=True)
class JobStatus:
    """How far a document has come."""

    job: Job
    annotators: Sequence[str] = ()
    # The number of questions that are open, flagged and settled.
    states: Counter[str] = field(default_factory=Counter)
    notices: Sequence[str] = ()
    error: str = ""

    @property
    def unsettled(self) -> int:
        return self.states["open"] + self.states["flagged"]

    @property
    def counts(self) -> dict[str, int]:
        return {state: self.states[state] for state in STATES}

    @property
    def summary(self) -> str:
        counts = [f"{count} {state}" for state, count in self.counts.items() if count]
        return ", ".join(counts) or "unanimous"


def jobs_for(team: Mapping[str, Path], out: Path, *, unfinished: bool = False) -> list[Job]:
    """`out` is a folder, or for single files a file. It may not be, or lie in, anyone's own."""
    documents = documents_of(team)
    single = is_annotation(out) and not out.is_dir()
    if single and any(path.is_dir() for path in team.values()):
        raise ArgmineError("for folders of annotations, --out must be a folder.", out)
    if out.is_file() and not single:
        raise ArgmineError("--out must be a folder, or a file that ends in .yaml.", out)
    jobs = [Job(d, out if single else out / f"{d.name}.yaml", unfinished) for d in documents]
    own = {path.resolve() for each in documents for path in each.paths.values()}
    inside = any(out.resolve().is_relative_to(path.resolve()) for path in team.values())
    if inside or any(job.out.resolve() in own for job in jobs):
        raise ArgmineError(
            "this is among the annotators' own files, which are never changed. "
            "Choose another --out, or leave it out of the list of annotators.",
            out,
        )
    return jobs


def prepare(job: Job, *, majority: bool = False, force: bool = False) -> JobStatus:
    """Write what is unanimous or already decided, and count what is left."""
    try:
        if isinstance(opened := job.open(force=force), Opened):
            return JobStatus(job, notices=_without_a_vote(opened.passed_over))
        if majority:
            opened = opened._replace(case=opened.case.by_majority())
        opened.result.save(opened.case)
    except ArgmineError as error:
        return JobStatus(job, error=str(error))
    return status_of(job, opened)


def status_of(job: Job, opened: OpenJob) -> JobStatus:
    case, result, passed_over = opened
    documents = case.work.documents
    notices = [error.describe(job.out) for error in result.errors]
    notices += (f"{job.out}: {notice}" for notice in result.notices)
    notices += (
        f"{job.out}: nobody has {each.about[0]} any more, so the decision on it is not used."
        for each in case.unmatched
    )
    notices += (
        f"{fault.message} Its argument types are left out."
        for name in documents
        for fault in type_findings(job.versions.paths[name])
    )
    notices += (
        f"{job.versions.paths[name]}: this file is used, though it is not marked finished."
        for name, document in documents.items()
        if not document.finished
    )
    notices += _without_a_vote(passed_over)
    return JobStatus(job, tuple(documents), case.states, notices)


def _without_a_vote(paths: Iterable[Path]) -> list[str]:
    return [
        f"{path}: this file is left out, because it is not marked finished and another is. "
        "To give it a vote, use --unfinished."
        for path in paths
    ]


@dataclass(frozen=True)
class Remaining:
    """Why an adjudicated file is not yet the result."""

    questions: int
    message: str

    @property
    def finding(self) -> Finding:
        return Finding("open-question", self.message, line=1, column=1)


def open_question_notices(paths: Iterable[Path], workers: int | None) -> list[str]:
    """For those who compute with files, or export them. Any that were adjudicated may have one."""
    results = [path for path in paths if is_adjudicated(path)]
    found = zip(results, in_parallel(remaining_in, results, workers), strict=True)
    return [left.finding.describe(path) for path, left in found if left]


def remaining_in(path: Path) -> Remaining | None:
    """What is left to do for a file that `adjudicate` wrote, given the annotators' files of today.

    A count that was stored would be wrong after a change to one of those, or a merge in git.
    """
    if not (path.is_file() and is_adjudicated(path)):
        return None
    remedy = "Run argmine adjudicate again."
    try:
        result = ResultFiles(path)
        paths = {name: source_at(each, path) for name, each in result.record.annotators.items()}
        # A published result may come without the annotators' files.
        if not (paths and all(each.exists() for each in paths.values())):
            message = "this adjudication is not finished, so disputed entries may be missing."
            return None if result.is_marked_finished() else Remaining(0, f"{message} {remedy}")
        opened = Job(Versions.at(path.stem, paths), path, result.record.unfinished).open()
    except ArgmineError as error:
        return Remaining(0, f"its open questions cannot be counted: {error}")
    if isinstance(opened, Opened):
        return Remaining(0, f"fewer than two of its annotators have a vote now. {remedy}")
    case, result, _ = opened
    if count := len(case.questions) - case.states["settled"]:
        message = f"{counted(count, 'question is', 'questions are')} still open in its adjudication"
        return Remaining(count, f"{message}, so disputed entries are missing. {remedy}")
    if not result.is_current(case):
        return Remaining(0, f"the annotators' files or the decisions have changed since. {remedy}")
    return None
