"""The report for a browser, which `argmine.report` makes."""

from collections.abc import Sequence
from dataclasses import replace

from argmine import report
from argmine.exporting.losses import CORE_FIELDS
from argmine.exporting.output import Output, Subject
from argmine.report import gather as gather


def write(subjects: Sequence[Subject]) -> Output:
    return replace(report.write(subjects), keeps=CORE_FIELDS)
