"""The built-in engine. Code outside this package uses only the names below."""

from argmine.suggest.rules.detection import guess_language, seems_foreign
from argmine.suggest.rules.engine import RuleEngine

__all__ = ["RuleEngine", "guess_language", "seems_foreign"]
