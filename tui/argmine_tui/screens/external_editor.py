"""Opening a file in the user's own text editor."""

import os
import shlex
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

from argmine.errors import ArgmineError

_TAKES_A_LINE = {"vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "joe", "kak"}


def edit_outside(app: App[Any], path: Path, line: int) -> None:
    """Hand the terminal to the user's own editor for a while."""
    by_hand = (
        f"Mend line {line or 1} of {path} in a text editor. The app reads the file again when you "
        "save it."
    )
    if not (editor := os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        raise ArgmineError(f"{by_hand} Set EDITOR to have it opened for you.")
    try:
        command = editor_command(editor, windows=os.name == "nt")
        if line and Path(command[0]).stem in _TAKES_A_LINE:
            command.append(f"+{line}")
        with app.suspend():
            failure = _run([*command, str(path.absolute())])
    except (SuspendNotSupported, ValueError):
        raise ArgmineError(by_hand) from None
    if failure:
        raise ArgmineError(f"{editor}: {failure}. {by_hand}")


def editor_command(editor: str, *, windows: bool) -> list[str]:
    """The words of an EDITOR. On Windows a backslash is part of a path, and escapes nothing."""
    if found := shutil.which(editor):
        return [found]
    words = shlex.shlex(editor, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if windows:
        words.escape = ""
    program, *arguments = words
    # Windows itself would find code.exe, but not code.cmd.
    return [shutil.which(program) or program, *arguments]


def _run(command: list[str]) -> str:
    """Why it failed, if it did. An exception would keep `suspend` from taking the terminal back."""
    on_interrupt = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is meant for the editor
    try:
        subprocess.run(command, check=False)
    except OSError as error:
        return error.strerror or "it cannot be started"
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
    return ""
