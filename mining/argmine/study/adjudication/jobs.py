"""The documents of an adjudication, each tied to the files that hold its result."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from argmine.errors import ArgmineError
from argmine.storage.project import is_annotation
from argmine.storage.type_file import type_findings
from argmine.study.adjudication.argument_types import disputes
from argmine.study.adjudication.case import Adjudication, open_case
from argmine.study.adjudication.decisions import ResultFiles
from argmine.study.adjudication.questions import STATES
from argmine.study.team import Versions, documents_of, open_versions
from argmine.text.display import counted


@dataclass(frozen=True)
class Job:
    """One document to adjudicate, and where its result goes."""

    versions: Versions
    out: Path

    def open(self, *, force: bool = False) -> tuple[Adjudication, ResultFiles] | None:
        """None if fewer than two people have worked on it."""
        opened = open_versions(self.versions)
        # Going on without someone would undo the decisions that took their side.
        if opened.refused:
            raise ArgmineError("\n".join(opened.refused.values()))
        if len(opened.files) < 2:
            return None
        result_files = ResultFiles(self.out, force=force)
        case = open_case(opened.files, self.out, result_files.decisions, result_files.ids)
        result_files.anchors, result_files.type_votes = case.anchors, case.type_votes
        return case, result_files


@dataclass(frozen=True)
class JobStatus:
    """How far a document has come."""

    job: Job
    annotators: Sequence[str] = ()
    # The number of questions that are open, flagged and settled.
    states: Counter[str] = field(default_factory=Counter)
    notices: Sequence[str] = ()
    error: str = ""
    # The number of connectors that wait for a choice between the annotators' types.
    tied_types: int = field(default=0, kw_only=True)

    @property
    def unsettled(self) -> int:
        return self.states["open"] + self.states["flagged"]

    @property
    def summary(self) -> str:
        counts = [f"{self.states[state]} {state}" for state in STATES if self.states[state]]
        counts += [counted(self.tied_types, "tied type")] if self.tied_types else []
        return ", ".join(counts) or "unanimous"


def jobs_for(team: Mapping[str, Path], out: Path) -> list[Job]:
    """`out` is a folder, or for single files a file. It may not be, or lie in, anyone's own."""
    documents = documents_of(team)
    single = is_annotation(out) and not out.is_dir()
    if single and any(path.is_dir() for path in team.values()):
        raise ArgmineError("for folders of annotations, --out must be a folder.", out)
    if out.is_file() and not single:
        raise ArgmineError("--out must be a folder, or a file that ends in .yaml.", out)
    jobs = [Job(each, out if single else out / f"{each.name}.yaml") for each in documents]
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
        if not (opened := job.open(force=force)):
            return JobStatus(job)
        case, result_files = opened
        case = case.by_majority() if majority else case
        result_files.save(case.document, case.decisions)
    except ArgmineError as error:
        return JobStatus(job, error=str(error))
    return status_of(job, case)


def status_of(job: Job, case: Adjudication) -> JobStatus:
    tied = disputes(case.type_votes, case.document, job.out)
    notices = [error.describe(job.out) for error in case.errors]
    notices += (
        f"{job.out}: nobody has {each.about[0]} any more, so the decision on it is not used."
        for each in case.unmatched
    )
    notices += (
        f"{job.out}: {each.connector} has no type in reading {each.reading}, because {each}. "
        "Choose one with t, in adjudicate or in annotate."
        for each in tied
    )
    notices += (
        f"{fault.message} Its argument types are left out."
        for name in case.documents
        for fault in type_findings(job.versions.paths[name])
    )
    notices += (
        f"{job.versions.paths[name]}: this file is used, though it is not marked finished."
        for name, document in case.documents.items()
        if not document.finished
    )
    return JobStatus(job, tuple(case.documents), case.states, notices, tied_types=len(tied))
