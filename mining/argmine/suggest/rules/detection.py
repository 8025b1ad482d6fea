"""Telling a text's language by its function words."""

from argmine.suggest.rules.grammar import LANGUAGES, grammar_for

_SAMPLE = 2000  # characters
# In English and German prose, a third of the words or more are function words.
_FEWEST_FUNCTION_WORDS = 0.1
_FEWEST_TO_JUDGE = 30


def guess_language(text: str) -> str:
    """Of the languages with a grammar, the one whose function words the text uses most."""
    forms = text[:_SAMPLE].lower().split()
    return max(LANGUAGES, key=lambda code: _function_words(forms, code))


def seems_foreign(text: str) -> bool:
    """Is a text long enough to tell that it is in none of the languages with a grammar?"""
    forms = text[:_SAMPLE].lower().split()
    known = max(_function_words(forms, code) for code in LANGUAGES)
    return len(forms) >= _FEWEST_TO_JUDGE and known < _FEWEST_FUNCTION_WORDS * len(forms)


def _function_words(forms: list[str], code: str) -> int:
    return sum(map(grammar_for(code).function_words.__contains__, forms))
