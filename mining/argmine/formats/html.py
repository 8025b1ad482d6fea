"""The report for a browser, which `argmine.report` makes."""

from collections.abc import Sequence
from dataclasses import replace

from argmine import report
from argmine.document.model import Connector, Stance
from argmine.exporting.losses import CORE_FIELDS, HEADING, INSTANCES, ISSUES, VOICES, named
from argmine.exporting.output import Output, Subject
from argmine.report import gather as gather

_KEEPS = CORE_FIELDS.union(
    HEADING, VOICES, INSTANCES, ISSUES, named(Connector, "questions"), named(Stance, "question")
)


def write(subjects: Sequence[Subject]) -> Output:
    return replace(report.write(subjects), keeps=_KEEPS)
