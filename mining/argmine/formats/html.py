"""The report for a browser, which `argmine.report` makes."""

from collections.abc import Sequence
from dataclasses import replace

from argmine import report
from argmine.document.model import Connector, Document, Reading, Stance, Statement
from argmine.exporting.losses import CORE_FIELDS, named
from argmine.exporting.output import Output, Subject
from argmine.report import gather as gather

_KEEPS = CORE_FIELDS.union(
    named(Document, "title", "author", "date", "documents", "issues", "questions"),
    named(Statement, "speaker", "origin", "instances"),
    named(Connector, "questions"),
    named(Stance, "question"),
    named(Reading, "use"),
)


def write(subjects: Sequence[Subject]) -> Output:
    return replace(report.write(subjects), keeps=_KEEPS)
