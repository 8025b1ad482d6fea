"""How far an annotation has come."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from argmine.document.findings import UNFINISHED, FindingsError
from argmine.document.model import Document
from argmine.storage.annotation_file import AnnotationFile, open_file

State = Literal[
    "not started",
    "D1",
    "D2",
    "D3",
    "D4",
    "D5",
    "finished",
    "no argument",
    "unreadable",
    "adjudicating",
]


@dataclass(frozen=True)
class Progress:
    state: State = "not started"
    open_candidates: int = 0
    open_proposals: int = 0
    # Errors other than open candidates and proposals.
    errors: int = 0
    # Those of an adjudication.
    open_questions: int = 0

    @property
    def finished(self) -> bool:
        return self.state in ("finished", "no argument")


def progress_at(path: Path) -> Progress:
    """The progress of an annotation file, which need not exist or be readable."""
    if not path.exists():
        return Progress()
    try:
        return progress_of(open_file(path))
    except FindingsError as error:
        return Progress("unreadable", errors=len(error.findings))


def progress_of(file: AnnotationFile) -> Progress:
    errors = [finding.code for finding in file.findings if finding.severity == "error"]
    return Progress(
        _state(file.document, valid=not errors),
        errors.count("open-candidate"),
        errors.count("open-proposal"),
        sum(code not in UNFINISHED for code in errors),
    )


def _state(document: Document, *, valid: bool) -> State:
    """The last step that left a trace. Suggestions alone are nobody's work."""
    if document.finished:
        return "finished" if document.links else "no argument"
    if document.links and valid:
        return "D5"
    if len(document.readings) > 1:
        return "D4"
    if document.links:
        return "D3"
    if any(candidate.disposition for candidate in document.candidates):
        return "D2"
    if any(not statement.proposed for statement in document.statements.values()):
        return "D1"
    return "not started"
