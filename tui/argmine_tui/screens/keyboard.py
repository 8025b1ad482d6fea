"""What both apps share: keys handled strictly in order, the palette, and the theme."""

import os
import re
from collections import deque
from collections.abc import Iterable
from functools import partial
from typing import Any, Protocol, runtime_checkable

from rich.text import Text
from textual import events, on
from textual.app import App, SystemCommand
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.worker import WorkerFailed

from argmine.errors import own_fault
from argmine.text.words import printable, printable_lines
from argmine_tui.screens.prompt_screen import PromptScreen
from argmine_tui.widgets.keys import documented_bindings, refusals_shown


@runtime_checkable
class TakesText(Protocol):
    def take_text(self, text: str) -> None: ...


class KeyboardApp(App[None]):
    ALLOW_SELECT = False
    # Without priority, Textual's own binding for copying would swallow the key.
    BINDINGS = [Binding("ctrl+c", "quit", show=False, priority=True)]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]

    def __init__(self) -> None:
        super().__init__()
        self._typed: deque[events.Key | events.Paste] = deque()
        self.animation_level = "none"
        # Many terminals announce their colours as FOREGROUND;BACKGROUND, where 7 and 15 are light.
        light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
        if light and "TEXTUAL_THEME" not in os.environ:
            self.theme = "textual-light"

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._typed.append(event)
            await self._handle_typed()
        # A key that comes back unused meant nothing when it was pressed, so it means nothing now.
        elif not isinstance(event, events.Key):
            await super().on_event(event)

    @on(PromptScreen.WaitEnded)
    async def _handle_typed(self) -> None:
        while self._typed:
            if isinstance(screen := self.screen, PromptScreen):
                await screen.dialogs.ready_for_key()
                if screen.dialogs.is_waiting:
                    last = self._typed[-1]
                    if not (isinstance(last, events.Key) and last.key in ("escape", "ctrl+c")):
                        return
                    self._typed = deque([last])  # the others were meant for the work's result
            event = self._typed.popleft()
            if isinstance(event, events.Key):
                taken = await self._take_key(event)
            else:  # every answer is one line, though text from a PDF is broken into many
                taken = self._type(re.sub(r"\s+", " ", event.text))
            if not taken:
                await super().on_event(event)

    def _type(self, text: str) -> bool:
        if not isinstance(self.focused, TakesText):
            return False
        with refusals_shown(self.screen):
            self.focused.take_text(printable(text))
        return True

    async def _take_key(self, event: events.Key) -> bool:
        # Textual hands a key to the focused widget's own queue. Keys that arrive in a burst, as
        # they do over SSH, would go to a list that the first of them has already left.
        self.app_focus = True
        asks_for_help = event.key == "question_mark" and event.key in self.screen.active_bindings
        typed = event.character if event.is_printable and not asks_for_help else None
        if typed and self._type(typed):
            return True
        active = self.screen.active_bindings.get(event.key)
        return active is not None and await self._perform(active)

    async def _perform(self, active: ActiveBinding) -> bool:
        with refusals_shown(self.screen):
            return await self.run_action(active.binding.action, active.node)
        return True

    def _fatal_error(self) -> None:
        # Textual has no public hook for this, and its own report prints the document's text.
        fault = self._exception
        if message := fault and own_fault(
            fault.error if isinstance(fault, WorkerFailed) else fault
        ):
            self.panic(Text(printable_lines(message)))
        else:
            super()._fatal_error()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for active in documented_bindings(screen):
            binding = active.binding
            title = f"{binding.description.capitalize()} ({self.get_key_display(binding)})"
            yield SystemCommand(title, active.tooltip, partial(self._perform, active))
        yield SystemCommand("Light or dark", "Switch the theme.", self.action_toggle_dark)
