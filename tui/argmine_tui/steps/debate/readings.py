"""A debate's fourth step: other readings, in which the documents may bring others of theirs."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from argmine.document.readings import changes_of
from argmine_tui.commands import Command
from argmine_tui.dialogs import debate_documents
from argmine_tui.prompts import Choice
from argmine_tui.state.open_debate import OpenDebate
from argmine_tui.steps.readings import ReadingRow, ReadingsStep
from argmine_tui.text import one_line


class DebateReadingsStep(ReadingsStep):
    TITLE = "Can the debate be read another way?"
    GUIDE = (
        "Press a for a new reading. It may add or drop links, change the documents' entries for "
        "itself alone, and with b have a document bring another of its readings."
    )

    doc: OpenDebate

    def commands(self) -> Iterator[Command]:
        yield from super().commands()
        bring = partial(self._choose_brought, self._reading)
        yield Command("b", "brings reading", "Choose which reading a document brings here.", bring)

    def draw(self, row: ReadingRow, position: int) -> Text:
        text, use = super().draw(row, position), changes_of(self.document, row.reading).use
        if use and not row.change:
            brought = ", ".join(f"{key} brings {name}" for key, name in use.items())
            name, note = text.divide([len(row.reading) + 3])
            return name + one_line(f"({brought}) ") + note
        return text

    async def _choose_brought(self, reading: str) -> None:
        loaded = self.document.loaded
        keys = sorted(loaded, key=lambda key: len(loaded[key].graphs) < 2)
        choices = [Choice(f"{key}: {', '.join(loaded[key].graphs)}", key) for key in keys]
        key = await self.ask.pick("Which document?", choices)
        if reading != self.doc.reading:
            self.doc.switch_to(reading)
        await debate_documents.choose_reading(self.doc, self.ask, key)
