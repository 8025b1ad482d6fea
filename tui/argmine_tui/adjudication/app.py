"""Starting the adjudication app."""

from collections.abc import Sequence

from argmine.study.adjudication.jobs import JobStatus
from argmine_tui.adjudication.screen import AdjudicateScreen
from argmine_tui.adjudication.state import OpenAdjudication
from argmine_tui.screens.keyboard import KeyboardApp


class AdjudicateApp(KeyboardApp):
    TITLE = "argmine"
    CSS_PATH = ["../app.tcss", "app.tcss"]

    def __init__(self, adjudication: OpenAdjudication) -> None:
        super().__init__()
        self._screen = AdjudicateScreen(adjudication)

    async def on_mount(self) -> None:
        await self.push_screen(self._screen)


def adjudicate(statuses: Sequence[JobStatus], by: str = "") -> list[JobStatus]:
    """Let a person settle questions, and return how far each document has then come."""
    adjudication = OpenAdjudication(statuses, by)
    AdjudicateApp(adjudication).run()
    return adjudication.statuses
