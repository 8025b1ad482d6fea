"""A limit on the time that a solver may take."""

import math
import time

from argmine.errors import ArgmineError
from argmine.reasoning.cancellation import check_cancelled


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
