"""Stopping a computation: at a deadline, or from another thread."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from argmine.errors import ArgmineError

_is_cancelled: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=lambda: False)


class CancelledError(Exception):
    """The result is no longer wanted. It is no ArgmineError, as there is nothing to report."""


@contextmanager
def cancelled_when(is_cancelled: Callable[[], bool]) -> Iterator[None]:
    """Make evaluations in this block raise CancelledError soon after `is_cancelled()` is true.

    Enter it in the thread that evaluates. Other threads are not affected. An object whose
    method was cancelled may be left half done, so build it again.
    """
    token = _is_cancelled.set(is_cancelled)
    try:
        yield
    finally:
        _is_cancelled.reset(token)


def check_cancelled() -> None:
    """Call this in each loop that can run for long."""
    if _is_cancelled.get()():
        raise CancelledError


# A limit on the time that a solver may take.


class SolverTimeoutError(ArgmineError):
    """The time ran out before the answer was whole."""


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._seconds = math.inf if seconds is None else seconds
        self._end = time.monotonic() + self._seconds

    def check(self) -> None:
        """Raise if the time is up, or the caller has cancelled the work."""
        check_cancelled()
        if time.monotonic() >= self._end:
            raise SolverTimeoutError(
                f"no answer within {self._seconds:g} s. Allow more time with --timeout, "
                "or use grounded semantics, which is always quick."
            )
