"""The app for a debate: its state, its six steps with their dialogs, and its screen."""

from typing import Any

from argmine_tui.debate.answer_step import AnswerStep
from argmine_tui.debate.middle_steps import (
    DebateChecksStep,
    DebateLinksStep,
    DebateReadingsStep,
    DebateReviewStep,
    DocumentsStep,
)
from argmine_tui.debate.pairs_step import PairsStep
from argmine_tui.steps.step import Step

DEBATE_STEPS: tuple[type[Step[Any]], ...] = (
    DebateReviewStep,
    PairsStep,
    DocumentsStep,
    DebateLinksStep,
    DebateReadingsStep,
    DebateChecksStep,
    AnswerStep,
)
