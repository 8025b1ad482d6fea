"""The review of a draft, and the five steps. Each is a list with its own keys and guidance."""

from typing import Any

from argmine_tui.steps.d1_statements import StatementsStep
from argmine_tui.steps.d2_cues import CandidatesStep
from argmine_tui.steps.d3_links import LinksStep
from argmine_tui.steps.d4_readings import ReadingsStep
from argmine_tui.steps.d5_check import ChecksStep
from argmine_tui.steps.review import ReviewStep
from argmine_tui.steps.step import Step

STEPS: tuple[type[Step[Any]], ...] = (
    ReviewStep,
    StatementsStep,
    CandidatesStep,
    LinksStep,
    ReadingsStep,
    ChecksStep,
)
