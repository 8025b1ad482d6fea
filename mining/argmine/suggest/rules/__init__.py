"""The built-in engine. Code outside this package uses only the names below."""

from argmine.suggest.rules.detection import guess_language
from argmine.suggest.rules.engine import RuleEngine
from argmine.suggest.rules.references import open_pronoun, resolutions

__all__ = ["RuleEngine", "guess_language", "open_pronoun", "resolutions"]
