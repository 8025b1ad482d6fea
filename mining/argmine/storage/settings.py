"""A team's settings: the nearest `argmine.toml`, checked against its schema."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from argmine.storage.side_files import Kind, from_toml

SETTINGS_FILE = "argmine.toml"
_SETTINGS = Kind("settings", from_toml, name="a file of settings", remedy="Shorten that value.")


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
            return Settings(_SETTINGS.read(folder / SETTINGS_FILE).data, folder)
    return Settings()
