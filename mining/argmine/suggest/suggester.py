"""Loading the engine that the settings name, with what it has learned."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError
from argmine.storage.settings import SETTINGS_FILE, Settings
from argmine.suggest.engine import BUILT_IN, EngineOptions, Suggester
from argmine.suggest.language import base_language
from argmine.suggest.model import load_model
from argmine.suggest.rules import RuleEngine


def load_suggester(
    settings: Settings,
    language: str | None = None,
    *,
    engine: str | None = None,
    patterns: Path | None = None,
    model: str | None = None,
    learned: Path | None = None,
    seen: bool = False,
) -> Suggester:
    """The suggester that the settings describe. Each argument overrides its setting.

    A learned model is used only by the engine that made it, and only for its own language. Nor is
    it used for an annotator's text that it has `seen`, which would give others' work away.
    """
    learned = learned or _path(settings, "learned")
    fitted = load_model(learned) if learned else None
    language = language or settings.values.get("language") or (fitted.language if fitted else "")
    data: Mapping[str, Any] = {}
    notices = []
    if fitted and fitted.engine != _engine(settings, engine):
        notices = [f"{learned} was made by the engine '{fitted.engine}', and is not used."]
    elif fitted and fitted.language != base_language(language):
        notices = [
            f"{learned} was fitted to '{fitted.language}', not '{language}', and is not used."
        ]
    elif fitted and seen:
        notices = [
            f"{learned} was learned from this very text, and is not used for it, so that the "
            "annotation stays independent."
        ]
    elif fitted:
        data = fitted.data
    suggester = make_suggester(settings, language, engine, patterns, model, data)
    suggester.notices += notices
    return suggester


def texts_learned_from(settings: Settings, learned: Path | None) -> frozenset[str]:
    """The digests of the texts that went into the model that `load_suggester` would use."""
    learned = learned or _path(settings, "learned")
    return load_model(learned).texts if learned else frozenset()


def rule_suggester(language: str) -> Suggester:
    """The built-in rules with no settings. They give bounds even where nothing is suggested."""
    return RuleEngine(EngineOptions(base_language(language)))


def make_suggester(
    settings: Settings,
    language: str,
    engine: str | None,
    patterns: Path | None,
    model: str | None,
    learned: Mapping[str, Any],
) -> Suggester:
    """Like `load_suggester`, but given what was learned. Learning itself starts from nothing."""
    pipeline = model or settings.table("suggest").get("model", "")
    patterns = patterns or _path(settings, "patterns")
    options = EngineOptions(base_language(language), patterns, pipeline, learned)
    if (name := _engine(settings, engine)) == BUILT_IN:
        return RuleEngine(options)
    from argmine.suggest.plugins import PluginEngine  # importlib.metadata is slow to import

    try:
        return PluginEngine(name, options)
    except ArgmineError as error:
        if engine or error.file:
            raise
        raise ArgmineError(error.message, settings.folder / SETTINGS_FILE) from error


def _engine(settings: Settings, chosen: str | None) -> str:
    return chosen or settings.table("suggest").get("engine") or BUILT_IN


def _path(settings: Settings, key: str) -> Path | None:
    name = settings.table("suggest").get(key)
    return settings.folder / name if name else None
