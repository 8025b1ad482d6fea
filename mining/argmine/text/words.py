"""Words: the tokens of a text, its language, and showing them safely on a terminal."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

Word = tuple[int, int]

# The full stops and question marks of Chinese, Japanese, Indic scripts, Arabic, Urdu, Ethiopic,
# Armenian, Myanmar, Khmer and Tibetan. Unlike ".", they never mark an abbreviation.
OTHER_STOPS = "。｡！？।॥؟۔።፧։။។།"
# The commas, semicolons and colons of those scripts.
OTHER_COMMAS = "，、､；：،؛፣፤၊"
# The mark of a note, such as ³ or ³⁻⁵, as a pattern.
RAISED_MARK = "[⁰¹²³⁴-⁹]{1,3}(?:[,⁻][ ]?[⁰¹²³⁴-⁹]{1,3}){0,9}"

# Thai, Lao, Myanmar, Khmer, kana and Han are written without spaces: each character is a token.
_SPACELESS = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\uff66-\uff9f\U00020000-\U0003ffff"
)
# Accents, vowel signs and emoji modifiers belong to what precedes them, though `\w` omits them.
_MARKS = (
    "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff\u0e31\u0e34-\u0e3a"
    "\u0e47-\u0e4e\u20d0-\u20ff\u3099\u309a\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
)
_LETTER = rf"[^\W_{_SPACELESS}]"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
TOKEN = re.compile(rf"{_LETTER}(?:{_LETTER}+|[{_MARKS}])*+|{_FLAG}|\S(?:[{_MARKS}]|\u200d\S)*+")
_LOOK_BACK = 200

# Words that only deny, once `spelled_out`. "Nobody" or "seldom" say something of their own.
DENIAL = re.compile(
    r"""\b(?:not(?!\ (?:only|just|merely)\b)|no(?!,)|never
    |nicht(?!\ nur\b)|kein(?:e[mnrs]?)?|nie(?:mals)?|keines(?:falls|wegs)
    |pas|jamais|nunca|niet|geen|nooit|não)\b""",
    re.VERBOSE,
)
_CONTRACTIONS = {"won't": "will not", "can't": "can not", "cannot": "can not", "n't": " not"}
_CONTRACTION = re.compile("|".join(_CONTRACTIONS))


def spelled_out(text: str) -> str:
    """A text in lower case, in which each "not" is a word of its own."""
    return _CONTRACTION.sub(
        lambda found: _CONTRACTIONS[found[0]], text.casefold().replace("’", "'")
    )


def word_from(text: str, offset: int) -> Word | None:
    """The token that holds an offset, or else the next one."""
    tokens = TOKEN.finditer(text, _safe_start(text, offset))
    return next((token.span() for token in tokens if token.end() > offset), None)


def word_before(text: str, offset: int) -> Word | None:
    """The last token that starts before an offset."""
    while offset > 0 and text[offset - 1].isspace():
        offset -= 1
    return word_from(text, offset - 1) if offset else None


def _safe_start(text: str, offset: int) -> int:
    """A place not far before an offset from which tokens can be read."""
    floor = max(0, offset - _LOOK_BACK)
    return max(floor, text.rfind(" ", floor, offset), text.rfind("\n", floor, offset))


def has_words(text: str) -> bool:
    """Whether there is a letter or a digit in it."""
    return any(map(str.isalnum, text))


# A sentence, in whatever script.

# By the first word of a letter's name in Unicode. Thai and Lao have none, and the rest have ".".
_FULL_STOPS = {
    **dict.fromkeys(("CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA"), "。"),
    **dict.fromkeys(("DEVANAGARI", "BENGALI", "GURMUKHI", "ORIYA"), "।"),
    **dict.fromkeys(("THAI", "LAO"), ""),
    "ARMENIAN": "։",
    "ETHIOPIC": "።",
    "KHMER": "។",
    "MYANMAR": "။",
    "TIBETAN": "།",
}
_ONLY_IN_URDU = re.compile("[ٹڈڑںےہ]")


def as_sentence(words: str) -> str:
    """Some words on one line, with a capital, and with the full stop of their script."""
    words = " ".join(words.split()).strip(f" ,;:–—{OTHER_COMMAS}")
    if words and not words.rstrip("\"'”’“»«」』)） ").endswith(tuple(f".!?…{OTHER_STOPS}")):
        words += _full_stop(words)
    return capitalised(words)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _full_stop(words: str) -> str:
    if words.isascii():
        return "."
    # Counted in tokens, so that a name in Latin letters does not outweigh the Chinese around it.
    letters = (token[0] for token in TOKEN.findall(words) if token[0].isalpha())
    scripts = Counter(unicodedata.name(letter, "").partition(" ")[0] for letter in letters)
    script = max(scripts, key=scripts.__getitem__, default="")
    if script == "ARABIC" and _ONLY_IN_URDU.search(words):
        return "۔"
    return _FULL_STOPS.get(script, ".")


# Language codes.

_NAMES = {"": "en", "english": "en", "german": "de", "deutsch": "de"}


def base_language(language: str) -> str:
    """The language without its region: "de" for "de-AT". No language means English."""
    code = re.split("[-_]", language.strip().lower())[0]
    return _NAMES.get(code, code)


# Making a user's text safe to show on a terminal.

_REPLACEMENT = "\N{REPLACEMENT CHARACTER}"
_BIDI_CONTROLS = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_ON_ONE_LINE = {
    **{code: chr(0x2400 + code) for code in range(0x20)},  # Unicode's pictures of the controls
    **dict.fromkeys([*range(0x7F, 0xA0), *_BIDI_CONTROLS, *range(0xD800, 0xE000)], _REPLACEMENT),
    **dict.fromkeys(map(ord, "\t\n\v\f\r\x85\u2028\u2029"), " "),
}


def printable(text: str) -> str:
    """Swap control characters and line breaks one for one, so that offsets still hold."""
    return text if text.isprintable() else text.translate(_ON_ONE_LINE)


def printable_line(text: str) -> str:
    """Like `printable`, with one space for each run of white space."""
    return printable(" ".join(text.split()))


def printable_lines(text: str) -> str:
    """A text that is safe to print: control characters are shown, and only line feeds act.

    >>> import argmine
    >>> argmine.printable_lines("Build it." + chr(27) + "[2J")
    'Build it.␛[2J'
    """
    return "\n".join(map(printable, text.split("\n")))


def shorten(text: str, width: int = 60) -> str:
    """One line of at most `width` characters, for quoting in a message."""
    line = " ".join(text.split())
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def in_columns(rows: Sequence[Sequence[str]], alignments: str) -> str:
    """Each column is aligned by a `<` or a `>`. One with nothing in it takes no room."""
    from rich.cells import cell_len

    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def line(row: Sequence[str]) -> str:
        padded = []
        for cell, width, alignment in zip(row, widths, alignments, strict=True):
            if width:
                space = " " * (width - cell_len(cell))
                padded.append(cell + space if alignment == "<" else space + cell)
        return "  ".join(padded).rstrip()

    return "\n".join(map(line, cells))
