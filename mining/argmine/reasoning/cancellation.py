"""Stopping an evaluation from another thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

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
