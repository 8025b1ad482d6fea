"""A team's settings: the nearest `argmine.toml`, checked against its schema."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError
from argmine.storage.checking import check_against
from argmine.storage.tree import space_advice
from argmine.text.source import MEGABYTE, read_text

SETTINGS_FILE = "argmine.toml"


@dataclass(frozen=True)
class Settings:
    values: Mapping[str, Any] = field(default_factory=dict)
    # Paths in the settings are relative to this.
    folder: Path = Path()

    def table(self, name: str) -> Mapping[str, Any]:
        table: Mapping[str, Any] = self.values.get(name, {})
        return table

    @property
    def yaml_files(self) -> list[Path]:
        """The team's own questions and patterns, which are no annotation files."""
        names = self.table("critique").get("questions"), self.table("suggest").get("patterns")
        return [self.folder / name for name in names if name]


def settings_for(path: Path) -> Settings:
    """The settings that govern a file or folder: those in it, or nearest above it."""
    path = path.resolve()
    for folder in (path, *path.parents):
        if (folder / SETTINGS_FILE).is_file():
            return _read(folder / SETTINGS_FILE)
    return Settings()


def _read(path: Path) -> Settings:
    import tomllib

    text = read_text(path, MEGABYTE)
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text, path) from None
    except (RecursionError, ValueError):
        raise ArgmineError(
            "a value is nested too deeply, or is too long a number. Shorten it.", path
        ) from None
    check_against("settings", values, path)
    return Settings(values, path.parent)


def _syntax_error(message: str, text: str, path: Path) -> ArgmineError:
    """tomllib gives the place only in its message, and none for the end of the file."""
    cause, _, place = message.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    line, column = map(int, re.findall(r"\d+", place) or (len(lines), len(lines[-1]) + 1))
    words = "".join(lines[line - 1 : line])
    if words.startswith("```"):
        remedy = "Delete the lines with ``` that came along from Markdown."
    elif "\\" in words:
        remedy = "Write a path with / in place of \\, or put it in single quotes."
    else:
        remedy = space_advice(words) or 'Write each setting once, in the form: language = "en"'
    return ArgmineError(f"this is not valid TOML: {cause}. {remedy}", path, line, column)
