"""Language codes."""

import re

_NAMES = {"": "en", "english": "en", "german": "de", "deutsch": "de"}


def base_language(language: str) -> str:
    """The language without its region: "de" for "de-AT". No language means English."""
    code = re.split("[-_]", language.strip().lower())[0]
    return _NAMES.get(code, code)
