"""Loading the engine that the settings name, with what it has learned."""

import json
import os
import threading
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, TypedDict
from uuid import NAMESPACE_OID, UUID, uuid4, uuid5

from argmine.document.model import Document
from argmine.errors import ArgmineError
from argmine.storage.disk import write_atomically
from argmine.storage.project import SETTINGS_FILE, Settings, settings_for
from argmine.storage.side_files import Kind, from_json
from argmine.suggest.engine import BUILT_IN, LLM, EngineOptions, LlmOptions, Suggester
from argmine.suggest.llm.server import engine_and_llm, llm_options
from argmine.suggest.rules import RuleEngine, guess_language
from argmine.text.decoding import MEGABYTE, read_bytes, sha256
from argmine.text.words import base_language

_File = str | os.PathLike[str]
_FILES = ("patterns", "learned")


class LearningKeywords(TypedDict, total=False):
    """The keyword arguments that say which engine learns."""

    language: str | None
    engine: str | None
    patterns: _File | None
    model: str | None


class LlmKeywords(TypedDict, total=False):
    """Those that choose a language model."""

    engine: str | None
    llm_url: str | None
    llm_model: str | None
    llm_exchange: _File | None


class EngineKeywords(LearningKeywords, LlmKeywords, total=False):
    """All that say which engine makes the suggestions."""

    learned: _File | None


@dataclass(frozen=True)
class Overrides:
    """What a user has chosen of the engine. Each choice overrides its setting in `argmine.toml`."""

    language: str | None = None
    engine: str | None = None
    patterns: Path | None = None
    model: str | None = None
    learned: Path | None = None
    llm: LlmOptions = field(default_factory=llm_options)

    @classmethod
    def of(cls, keywords: Mapping[str, Any], **more: Any) -> Self:
        """From `EngineKeywords`. The environment is read now, and so never on a cluster."""
        given = {**keywords, **more}
        llm = [given.pop(f"llm_{name}", None) for name in ("url", "model", "exchange")]
        given["engine"], given["llm"] = engine_and_llm(given.get("engine"), *llm)
        given |= {key: Path(given[key]) for key in _FILES if given.get(key)}
        return cls(**given)

    def engine_under(self, settings: Settings) -> str:
        return self.engine or settings.table("suggest").get("engine") or BUILT_IN

    def llm_under(self, settings: Settings) -> LlmOptions:
        """The settings may name a server's model. They never name its address."""
        if self.llm.model or self.llm.exchange:
            return self.llm
        return replace(self.llm, model=settings.table("suggest").get("llm_model", ""))

    def files_under(self, settings: Settings) -> dict[str, Path]:
        """The files of `patterns` and `learned`, as far as any is named."""
        named = settings.table("suggest")
        paths = {key: settings.folder / named[key] for key in _FILES if named.get(key)}
        return paths | {key: path for key in _FILES if (path := getattr(self, key))}


def load_suggester(settings: Settings, chosen: Overrides, *, seen: bool = False) -> Suggester:
    """The suggester that the settings and a user's choices describe.

    A learned model is used only by the engine that made it, and only for its own language. Nor is
    it used for an annotator's text that it has `seen`, which would give others' work away.
    """
    learned = chosen.files_under(settings).get("learned")
    if not learned:
        return make_suggester(settings, chosen, {})
    fitted = load_model(learned)
    language = chosen.language or settings.values.get("language") or fitted.language
    if fitted.engine != chosen.engine_under(settings):
        objection = f"was made by the engine '{fitted.engine}', and is not used"
    elif fitted.language != base_language(language):
        objection = f"was fitted to '{fitted.language}', not '{language}', and is not used"
    elif seen:
        objection = (
            "was learned from this very text, and is not used for it, so that the annotation "
            "stays independent"
        )
    else:
        objection = ""
    data = {} if objection else fitted.data
    suggester = make_suggester(settings, replace(chosen, language=language), data)
    if objection:  # by its name alone, since a cluster's worker has only a copy of it
        suggester.notices += [f"{learned.name} {objection}."]
    suggester.learned = f"learned: {learned.name}" if data else ""
    return suggester


def texts_learned_from(settings: Settings, chosen: Overrides) -> frozenset[str]:
    """The digests of the texts that went into the model that `load_suggester` would use."""
    learned = chosen.files_under(settings).get("learned")
    return load_model(learned).texts if learned else frozenset()


def rule_suggester(language: str) -> Suggester:
    """The built-in rules with no settings. They give bounds even where nothing is suggested."""
    return RuleEngine(EngineOptions(base_language(language)))


def make_suggester(settings: Settings, chosen: Overrides, learned: Mapping[str, Any]) -> Suggester:
    """Like `load_suggester`, but given what was learned. Learning itself starts from nothing."""
    options = EngineOptions(
        base_language(chosen.language or settings.values.get("language", "")),
        chosen.files_under(settings).get("patterns"),
        chosen.model or settings.table("suggest").get("model", ""),
        learned,
        chosen.llm_under(settings),
        settings.table("labels"),
    )
    if (name := chosen.engine_under(settings)) == BUILT_IN:
        return RuleEngine(options)
    if name == LLM:
        from argmine.suggest.llm.llm_engine import LlmEngine

        return LlmEngine(options)
    from argmine.suggest.plugins import PluginEngine  # importlib.metadata is slow to import

    try:
        return PluginEngine(name, options)
    except ArgmineError as error:
        if chosen.engine or error.file:
            raise
        raise ArgmineError(error.message, settings.folder / SETTINGS_FILE) from error


# The JSON file that `learn` writes. Using it needs no library, and runs no code.

_MODEL = Kind(
    "model",
    from_json,
    50 * MEGABYTE,
    mark="argmine_model",
    name="a file that argmine learn wrote",
    remedy="Make one with: argmine learn PATH --out MODEL",
)
_LARGEST_WEIGHT = 1e6


@dataclass(frozen=True)
class Model:
    """What one engine learned from texts in one language."""

    engine: str
    language: str
    data: Mapping[str, Any]
    texts: frozenset[str]  # their digests


def save_model(model: Model, path: Path) -> None:
    body = model.data if model.engine == BUILT_IN else {"engine": model.engine, "data": model.data}
    head = {_MODEL.mark: _MODEL.newest, "language": model.language, "texts": sorted(model.texts)}
    data = json.dumps({**head, **body}, indent=1)
    write_atomically(path, f"{data}\n".encode())


def is_model(path: Path) -> bool:
    """Did `learn` write this file, in whatever version?"""
    return _MODEL.is_at(path)


def load_model(path: Path) -> Model:
    file = _MODEL.read(path)
    values = file.data
    texts = frozenset(values.get("texts", ()))
    if "engine" in values:
        return Model(values["engine"], values["language"], values["data"], texts)
    parts = {name: part for name, part in values.items() if isinstance(part, dict)}
    # The schema leaves the weights to this loop, which is a hundred times faster.
    for name, part in parts.items():
        for weight in (part["bias"], *part["weights"].values()):
            if not (isinstance(weight, int | float) and abs(weight) < _LARGEST_WEIGHT):
                raise file.fault((name,), "a weight is damaged. Run argmine learn again.")
    return Model(BUILT_IN, values["language"], parts, texts)


# Many texts in one run, and the suggester that each gets.

_FILE_LIMIT = 50 * MEGABYTE
_LOADING = threading.Lock()  # so that threads share one engine


@dataclass(frozen=True)
class Batch(Overrides):
    """The choices for one run. Each process loads what they name only once."""

    links: bool = field(default=False, compare=False)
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
        with _LOADING:
            return _suggester(self, self.settings(folder).folder, language)

    def llm_for(self, folder: Path) -> LlmOptions | None:
        """How a folder's texts reach a language model, if they are to."""
        settings = self.settings(folder)
        is_on = settings.table("suggest").get("enabled", True)
        asks = is_on and self.engine_under(settings) == LLM
        return self.llm_under(settings) if asks else None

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
        paths = self.files_under(settings)
        files = {key: (path.name, read_bytes(path, _FILE_LIMIT)) for key, path in paths.items()}
        return replace(self, _settings=settings, _files=files)


@lru_cache(256)
def _settings(batch: Batch, folder: Path) -> Settings:
    return settings_for(folder)


@lru_cache(8)
def _texts_learned_from(batch: Batch, settings_folder: Path) -> frozenset[str]:
    return texts_learned_from(batch.settings(settings_folder), batch)


@lru_cache(8)
def _suggester(batch: Batch, settings_folder: Path, language: str) -> Suggester:
    with ExitStack() as cleanup:
        paths: dict[str, Any] = {}
        for key, (name, data) in batch._files.items():
            paths[key] = Path(cleanup.enter_context(TemporaryDirectory()), name)
            paths[key].write_bytes(data)
        chosen = replace(batch, language=language, **paths)
        suggester = load_suggester(batch.settings(settings_folder), chosen, seen=batch._seen)
        if batch._files:
            suggester.check()  # reads the files while they are there
        return suggester
