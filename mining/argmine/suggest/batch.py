"""Many texts in one run: the suggester that each gets, and where its draft goes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from uuid import UUID, uuid4

from argmine.storage.project import CORPORA, annotation_path
from argmine.storage.settings import Settings, settings_for
from argmine.suggest.suggester import Suggester, base_language, guess_language, load_suggester


@dataclass(frozen=True)
class Batch:
    """What overrides `argmine.toml` in one run. Each process loads what it names only once."""

    language: str | None = None
    engine: str | None = None
    patterns: Path | None = None
    model: str | None = None
    learned: Path | None = None
    # Part of the caches' key, so that a later run reads its files anew.
    _run: UUID = field(default_factory=uuid4)

    def settings(self, folder: Path) -> Settings:
        return _settings(self, folder)

    def named_language(self, folder: Path) -> str:
        """The language of a folder's texts, or nothing if each text must tell its own."""
        named: str = self.language or self.settings(folder).values.get("language", "")
        return named and base_language(named)

    def suggester(self, folder: Path, text: str) -> Suggester:
        language = self.named_language(folder) or guess_language(text)
        return _suggester(self, self.settings(folder).folder, language)

    def check(self, folder: Path) -> None:
        """Raise a fault in the settings, patterns or models once, and not once for each text."""
        _suggester(self, self.settings(folder).folder, self.named_language(folder)).check()


@lru_cache(256)
def _settings(batch: Batch, folder: Path) -> Settings:
    return settings_for(folder)


@lru_cache(8)
def _suggester(batch: Batch, settings_folder: Path, language: str) -> Suggester:
    return load_suggester(
        batch.settings(settings_folder),
        language,
        engine=batch.engine,
        patterns=batch.patterns,
        model=batch.model,
        learned=batch.learned,
    )


@dataclass(frozen=True)
class Destination:
    """Where drafts go. Below `out`, a text keeps its place within the folder that was named."""

    folders: Sequence[Path]
    out: Path | None
    annotator: str

    def place(self, source: Path) -> Path:
        if not self.out:
            return annotation_path(source, self.annotator)
        folders = (folder for path in self.folders for folder in (path / CORPORA, path))
        folder = next((folder for folder in folders if folder in source.parents), source.parent)
        return self.out / source.relative_to(folder).with_suffix(".yaml")

    def clashes(self, sources: Sequence[Path]) -> dict[Path, Path]:
        """Each text whose draft would land on another's, with that other text."""
        taken: dict[Path, Path] = {}
        firsts = {s: taken.setdefault(self.place(s).resolve(), s) for s in sources}
        return {source: first for source, first in firsts.items() if first != source}
