"""What the command line tells the app."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Launch:
    """The options that the app was started with. Each overrides its setting."""

    annotator: str = ""
    encoding: str | None = None
    whole_page: bool = False
    language: str | None = None
    suggestions: bool = True
    engine: str | None = None
    patterns: Path | None = None
    model: str | None = None
    learned: Path | None = None
