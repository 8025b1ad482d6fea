"""Running one dialog at a time, and knowing when the next key may be handled."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from textual.screen import Screen
from textual.worker import Worker, get_current_worker

from argmine_tui.background import in_background
from argmine_tui.commands import Action
from argmine_tui.widgets.keys import refusals_shown

T = TypeVar("T")

# Work that is done sooner than this is not announced.
_UNNOTICED_SECONDS = 0.3


class DialogRunner:
    """A dialog is a task of its own. Keys wait until it has asked its next question, or ended."""

    def __init__(self, screen: Screen[None], on_end: Callable[[], None]) -> None:
        self._screen, self._on_end = screen, on_end
        self.current: Worker[None] | None = None
        # Whether that is waiting for slow work, which only Escape may interrupt.
        self.is_waiting = False
        # The dialogs that have stepped aside while their work is done, by the name of that work.
        self._aside: dict[str, Worker[None]] = {}
        self._answer: asyncio.Future[Any] | None = None
        self._ready, self._ended = asyncio.Event(), asyncio.Event()
        self._ready.set()

    def start(self, action: Action) -> None:
        """Run a command or a dialog, in place of any that is open."""
        if self.current:
            self.cancel()
        self._ready.clear()
        # Left without a description, the worker would print the whole document into one.
        run = partial(self._run, action)
        self.current = self._screen.run_worker(run, group="dialog", description="dialog")

    def cancel(self) -> None:
        if self.current:
            self.current.cancel()
        self._end()

    async def ready_for_key(self) -> None:
        while not self._ready.is_set():
            await self._ready.wait()

    async def next_answer(self) -> Any:
        self._answer = asyncio.get_running_loop().create_future()
        self._ready.set()
        return await self._answer

    def answer(self, value: object) -> None:
        if self._answer and not self._answer.done():
            self._ready.clear()
            self._answer.set_result(value)

    async def wait(self, work: Callable[[], T], on_slow: Callable[[], None]) -> asyncio.Task[T]:
        """The task that did the work, once it has a result or an error."""
        task = asyncio.create_task(in_background(work))
        try:
            await asyncio.wait([task], timeout=_UNNOTICED_SECONDS)
            if not task.done():
                on_slow()
                self.is_waiting = True
                self._ready.set()
                await asyncio.wait([task])
        finally:
            task.cancel()
        self.is_waiting = False
        self._ready.clear()
        return task

    async def meanwhile(self, name: str, work: Callable[[], T]) -> T:
        dialog = get_current_worker()
        if (earlier := self._aside.get(name, dialog)) is not dialog:
            earlier.cancel()
        self._aside[name] = dialog
        self._end()
        result = await in_background(work)
        while self.current:
            self._ended.clear()
            await self._ended.wait()
        self.current = dialog
        self._ready.clear()
        return result

    async def _run(self, action: Action) -> None:
        try:
            with refusals_shown(self._screen):
                if dialog := action():
                    await dialog
        except Exception:
            self._ready.set()  # or the app could not get to reporting the fault
            raise
        if self.current is get_current_worker():
            self._end()

    def _end(self) -> None:
        self.current, self.is_waiting = None, False
        self._ready.set()
        self._ended.set()
        self._on_end()
