"""Telling a text's language."""

from functools import cache
from typing import TYPE_CHECKING

from argmine.suggest.rules.grammar import LANGUAGES, grammar_for
from argmine.suggest.rules.statements.markdown import unmarked

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

_SAMPLE = 2000  # characters
# Front matter or code may come first, and is no sign of the language.
_OPENING = 20_000
# A text that uses this many different function words of a grammar, and this often, is in its
# language. Dutch shares only a few with English or German ("is", "in", "die").
_SURE_VARIETY = 15
_SURE_SHARE = 0.35
_LEAST_CONFIDENCE = 0.5


def guess_language(text: str) -> str:
    """A text's ISO 639-1 code. One that is too short to tell counts as English or German."""
    forms = " ".join(unmarked(text[:_OPENING]).split())[:_SAMPLE].lower().split()
    found = {
        code: [form for form in forms if form in grammar_for(code).function_words]
        for code in LANGUAGES
    }
    nearest = max(found, key=lambda code: len(found[code]))
    # This spares most users the library's model, which takes a second and 100 MB to load.
    if len(set(found[nearest])) >= _SURE_VARIETY and len(found[nearest]) > _SURE_SHARE * len(forms):
        return nearest
    code, confidence = _identifier().classify(" ".join(forms))
    return str(code) if forms and confidence >= _LEAST_CONFIDENCE else nearest


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # Its longer codes are mostly close kin of another language, which they would be mistaken for.
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier
