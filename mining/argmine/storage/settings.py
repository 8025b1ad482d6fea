"""A team's settings: the nearest `argmine.toml`, checked against its schema."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError
from argmine.storage.checking import check_against
from argmine.storage.project import SETTINGS_FILE
from argmine.text.source import MEGABYTE, read_text


@dataclass(frozen=True)
class Settings:
    values: Mapping[str, Any] = field(default_factory=dict)
    # Paths in the settings are relative to this.
    folder: Path = Path()

    def table(self, name: str) -> Mapping[str, Any]:
        table: Mapping[str, Any] = self.values.get(name, {})
        return table


def settings_for(path: Path) -> Settings:
    """The settings that govern a file or folder: those in it, or nearest above it."""
    path = path.resolve()
    for folder in (path, *path.parents):
        if (folder / SETTINGS_FILE).is_file():
            return _read(folder / SETTINGS_FILE)
    return Settings()


def _read(path: Path) -> Settings:
    import tomllib

    try:
        values = tomllib.loads(read_text(path, MEGABYTE))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ArgmineError(f"this is not valid TOML: {error}.", path) from None
    check_against("settings", values, path)
    return Settings(values, path.parent)
