"""The one exception that callers need to catch, and help with wording it."""

import os
from collections.abc import Iterable
from pathlib import Path


class ArgmineError(Exception):
    """Input that cannot be used. It prints as `FILE:LINE:COLUMN: message`, as far as is known.

    The message gives the cause and the remedy, and leaves the place to the other arguments.

    >>> import argmine
    >>> try:
    ...     argmine.load("missing.yaml")
    ... except argmine.ArgmineError as error:
    ...     print(error.file)
    missing.yaml
    """

    def __init__(
        self, message: str = "", file: Path | str | None = None, line: int = 0, column: int = 0
    ) -> None:
        self.message, self.file, self.line, self.column = message, file, line, column
        place = ":".join(str(part) for part in (file, line, column) if part)
        super().__init__(f"{place}: {message}" if place else message)

    def naming(self, file: Path) -> str:
        """The text, with a file in front unless the error lies in it (or in a member of it)."""
        return str(self) if str(self.file or "").startswith(str(file)) else f"{file}: {self}"


class WrongCallError(ArgmineError):
    """Arguments that do not go together, whatever the files hold."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with something to say about the work that it left unfinished."""


def failure_on(file: Path, error: ArgmineError | OSError | MemoryError) -> str:
    """What to tell a user when the work on one of several files has failed."""
    if isinstance(error, ArgmineError):
        return error.naming(file)
    if isinstance(error, OSError):
        return f"{error.filename or file}: {error.strerror}."
    return f"{file}: there is not enough memory for this file. Split it into parts."


def own_fault(error: BaseException) -> str | None:
    """What to tell a user about a bug; None if they asked for tracebacks."""
    if os.environ.get("ARGMINE_DEBUG"):
        return None
    return (
        f"argmine stopped on a fault of its own ({type(error).__name__}: {error}). Your saved "
        "files are not damaged. To get the details for a bug report, set ARGMINE_DEBUG=1 and run "
        "it again."
    )


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return a question that offers the closest choice, with a space before it, or nothing."""
    from difflib import get_close_matches

    by_case = {choice.lower(): choice for choice in choices}
    # In a debate, an ID that lacks its document's key is close, however long the key is.
    close = [each for each in by_case if each.endswith(f":{word.lower()}")]
    close = close or get_close_matches(word.lower(), by_case, n=1)
    return f" Did you mean '{by_case[close[0]]}'?" if close else ""
