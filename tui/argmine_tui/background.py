"""Slow work, off the main thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from typing import Generic, TypeVar

from argmine.dung.stopping import cancelled_when

T = TypeVar("T")


async def in_background(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, but cancelling stops any reasoning, and quitting does not wait."""
    future: Future[T] = Future()
    unwanted = Event()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                with cancelled_when(unwanted.is_set):
                    future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    Thread(target=run, daemon=True).start()
    try:
        return await asyncio.wrap_future(future)
    finally:
        unwanted.set()


class Deferred(Generic[T]):
    """A value that is worked out in the background, from when it is first asked for."""

    def __init__(self, work: Callable[[], T], on_ready: Callable[[T], None]) -> None:
        self.work, self._on_ready = work, on_ready
        self._task: asyncio.Task[None] | None = None
        self._value: T | None = None

    def get(self) -> T | None:
        """The value, or None as long as it is not there."""
        self._task = self._task or asyncio.create_task(self._run())
        if self._task.done() and not self._task.cancelled():
            self._task.result()  # raises what the work raised
        return self._value

    @property
    def is_running(self) -> bool:
        return self._value is None and self._task is not None and not self._task.done()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    async def _run(self) -> None:
        self._value = await in_background(self.work)
        self._on_ready(self._value)
