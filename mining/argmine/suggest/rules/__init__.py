"""The built-in engine. Code outside this package uses only the names below."""

from argmine.suggest.rules.rule_engine import RuleEngine, guess_language
from argmine.suggest.rules.wording import open_pronoun, resolutions

__all__ = ["RuleEngine", "guess_language", "open_pronoun", "resolutions"]
