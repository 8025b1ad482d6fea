"""The report for a browser, which `argmine.report` makes."""

from collections.abc import Sequence
from dataclasses import replace

from argmine import report
from argmine.document.model import Connector, Document, Stance
from argmine.exporting.losses import CORE_FIELDS, named
from argmine.exporting.output import Output, Subject
from argmine.report import gather as gather


def write(subjects: Sequence[Subject]) -> Output:
    questions = named(Connector, "questions") | named(Document, "questions")
    keeps = CORE_FIELDS | questions | named(Stance, "question")
    return replace(report.write(subjects), keeps=keeps)
