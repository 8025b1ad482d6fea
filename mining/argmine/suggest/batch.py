"""Many texts in one run, and the suggester that each gets."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import NAMESPACE_OID, UUID, uuid4, uuid5

from argmine.document.model import Document
from argmine.storage.settings import Settings, settings_for
from argmine.suggest.engine import Suggester
from argmine.suggest.language import base_language
from argmine.suggest.rules import guess_language
from argmine.suggest.suggester import load_suggester, texts_learned_from
from argmine.text.source import MEGABYTE, read_bytes, sha256

_FILE_LIMIT = 50 * MEGABYTE


@dataclass(frozen=True)
class Batch:
    """What overrides `argmine.toml` in one run. Each process loads what it names only once."""

    language: str | None = None
    engine: str | None = None
    patterns: Path | None = None
    model: str | None = None
    learned: Path | None = None
    # Set by `for_document`.
    _seen: bool = False
    # Part of the caches' key, so that a later run reads its files anew.
    _run: UUID = field(default_factory=uuid4)
    # What `packed` fills in: the settings, and the name and bytes of each option's file.
    _settings: Settings | None = field(default=None, compare=False)
    _files: Mapping[str, tuple[str, bytes]] = field(default_factory=dict, compare=False)

    def settings(self, folder: Path) -> Settings:
        return self._settings or _settings(self, folder)

    def named_language(self, folder: Path) -> str:
        """The language of a folder's texts, or nothing if each text must tell its own."""
        named: str = self.language or self.settings(folder).values.get("language", "")
        return named and base_language(named)

    def suggester(self, folder: Path, text: str, recorded: str = "") -> Suggester:
        """`recorded` is the language that the text's annotation file names."""
        language = self.named_language(folder) or recorded or guess_language(text)
        return _suggester(self, self.settings(folder).folder, language)

    def for_document(self, document: Document, folder: Path) -> "Batch":
        """In a team, a model must not show one annotator how others annotated the same text."""
        if not document.annotator:
            return self
        seen = _texts_learned_from(self, self.settings(folder).folder)
        return replace(self, _seen=sha256(document.text or "") in seen)

    def check(self, folder: Path) -> None:
        """Raise a fault in the settings, patterns or models once, and not once for each text."""
        _suggester(self, self.settings(folder).folder, self.named_language(folder)).check()

    def reusable(self, folder: Path) -> "Batch":
        """The batch that shares what it loads with earlier ones, as long as no file has changed."""
        packed = self.packed(folder)
        return replace(self, _run=uuid5(NAMESPACE_OID, repr((packed._settings, packed._files))))

    def packed(self, folder: Path) -> "Batch":
        """The batch for a folder's texts, with all that it would read from this machine's disk."""
        settings = self.settings(folder)
        named = {key: settings.table("suggest").get(key) for key in ("patterns", "learned")}
        paths = {
            k: getattr(self, k) or (name and settings.folder / name) for k, name in named.items()
        }
        files = {
            key: (path.name, read_bytes(path, _FILE_LIMIT)) for key, path in paths.items() if path
        }
        return replace(self, _settings=settings, _files=files)


@lru_cache(256)
def _settings(batch: Batch, folder: Path) -> Settings:
    return settings_for(folder)


@lru_cache(8)
def _texts_learned_from(batch: Batch, settings_folder: Path) -> frozenset[str]:
    return texts_learned_from(batch.settings(settings_folder), batch.learned)


@lru_cache(8)
def _suggester(batch: Batch, settings_folder: Path, language: str) -> Suggester:
    with ExitStack() as cleanup:
        paths = {"patterns": batch.patterns, "learned": batch.learned}
        for key, (name, data) in batch._files.items():
            paths[key] = path = Path(cleanup.enter_context(TemporaryDirectory()), name)
            path.write_bytes(data)
        settings = batch.settings(settings_folder)
        suggester = load_suggester(
            settings, language, engine=batch.engine, model=batch.model, seen=batch._seen, **paths
        )
        if batch._files:
            suggester.check()  # reads the files while they are there
        return suggester
