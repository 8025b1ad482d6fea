"""The six steps of a debate. Links, Readings and Check are numbered as for a text."""

from typing import Any

from argmine_tui.steps.debate.answer import AnswerStep
from argmine_tui.steps.debate.checks import DebateChecksStep
from argmine_tui.steps.debate.documents import DocumentsStep
from argmine_tui.steps.debate.links import DebateLinksStep
from argmine_tui.steps.debate.pairs import PairsStep
from argmine_tui.steps.debate.readings import DebateReadingsStep
from argmine_tui.steps.step import Step

DEBATE_STEPS: tuple[type[Step[Any]], ...] = (
    PairsStep,
    DocumentsStep,
    DebateLinksStep,
    DebateReadingsStep,
    DebateChecksStep,
    AnswerStep,
)
