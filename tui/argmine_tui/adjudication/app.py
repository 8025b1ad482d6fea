"""Starting the adjudication app."""

from collections.abc import Sequence

from argmine.study.adjudication.jobs import JobStatus
from argmine_tui.adjudication.hearing import Hearing
from argmine_tui.adjudication.sitting import Sitting
from argmine_tui.keyboard import KeyboardApp


class AdjudicateApp(KeyboardApp):
    TITLE = "argmine"
    CSS_PATH = ["../app.tcss", "app.tcss"]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.hearing = Hearing(sitting)

    async def on_mount(self) -> None:
        await self.push_screen(self.hearing)


def adjudicate(statuses: Sequence[JobStatus], by: str = "") -> list[JobStatus]:
    """Let a person settle questions, and return how far each document has then come."""
    sitting = Sitting(statuses, by)
    AdjudicateApp(sitting).run()
    return sitting.statuses
