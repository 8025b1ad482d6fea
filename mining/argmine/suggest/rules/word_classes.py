"""Text as words, the classes of words, and shapes: regular expressions over their names."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import product
from math import prod
from typing import Generic, TypeVar

from argmine.errors import ArgmineError

_Value = TypeVar("_Value")

TOKEN = re.compile(r"(\w++(?:['’.-]\w++|,\d++)*+|--+|\S)")
REMEMBERED_WORDS = 100_000

_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_MOST_CHOICES = 1000


@dataclass(frozen=True, slots=True)
class Words:
    """A stretch of text as lower-case words and punctuation, each with its class."""

    forms: tuple[str, ...]
    classes: str  # one `WordClass` for each word
    # Word i is text[edges[2 * i + 1] : edges[2 * i + 2]]; edges[0] is where the stretch starts.
    edges: Sequence[int]

    def start(self, index: int) -> int:
        return self.edges[2 * index + 1]

    def end(self, index: int) -> int:
        return self.edges[2 * index + 2]

    def between(self, start: int, end: int) -> tuple[int, int]:
        """The first of the words that some characters touch, and the index after the last."""
        return max(0, bisect_right(self.edges, start) // 2 - 1), bisect_left(self.edges, end) // 2


class Phrases(Generic[_Value]):
    """Phrases to look up at a word of a sentence, each with a value."""

    def __init__(self, entries: Iterable[tuple[Iterable[str], _Value]]) -> None:
        self._values: dict[tuple[str, ...], list[_Value]] = {}
        self.lengths: dict[str, set[int]] = {}  # by first word
        for phrases, value in entries:
            for forms in spellings(phrases):
                self._values.setdefault(forms, []).append(value)
                self.lengths.setdefault(forms[0], set()).add(len(forms))

    def at(self, forms: tuple[str, ...], index: int) -> list[tuple[int, _Value]]:
        """For each phrase that starts at a word: the index after it, and its value."""
        found = []
        for length in self.lengths.get(forms[index], ()) if index < len(forms) else ():
            phrase = forms[index : index + length]
            for value in self._values.get(phrase, ()):
                found.append((index + len(phrase), value))
        return found


@lru_cache(REMEMBERED_WORDS)
def form_of(token: str) -> str:
    return "-" if token[:1] in "-–—" else token.lower().replace("’", "'")


def spelled_out(phrases: Iterable[str]) -> list[str]:
    """Every phrase that choices stand for: "(i|we) (|now) hold" stands for four."""
    spelled = []
    for phrase in phrases:
        parts = [p.split("|") if i % 2 else [p] for i, p in enumerate(_CHOICE.split(phrase))]
        if prod(map(len, parts)) > _MOST_CHOICES:
            raise ArgmineError(
                f"a phrase stands for over {_MOST_CHOICES:,} wordings. Use a pattern."
            )
        spelled += [" ".join("".join(choice).split()) for choice in product(*parts)]
    return list(filter(None, spelled))


def spellings(phrases: Iterable[str]) -> list[tuple[str, ...]]:
    return [tuple(map(form_of, TOKEN.findall(phrase))) for phrase in spelled_out(phrases)]


# Word classes and shapes.


class WordClass(StrEnum):
    """Each value is one character, so that `re` can search a sentence's classes as a string.

    Learned models store the values, which therefore must not change. Nothing else spells them.
    """

    SUBJECT_PRONOUN = "p"  # we
    PRONOUN = "i"  # it, which may be a subject or an object
    OBJECT_PRONOUN = "o"  # us
    CONTRACTION = "k"  # we're
    DETERMINER = "d"
    QUANTIFIER = "q"  # many, this: a determiner that can stand alone
    NOUN = "n"  # or any word that is not known
    PLURAL = "m"
    NUMBER = "0"
    ADJECTIVE = "j"
    ADVERB = "l"
    AUXILIARY = "a"
    BE = "b"
    VERB = "v"  # help
    VERB_S = "z"  # helps
    PAST = "e"  # helped
    PARTICIPLE = "f"  # given
    GERUND = "g"  # helping
    PREPOSITION = "r"
    TO = "t"
    AS = "x"
    THAT = "h"
    CONJUNCTION = "c"  # and
    SUBORDINATOR = "s"  # because
    WH_WORD = "w"
    FILLER = "u"  # um
    COMMA = ","
    SEMICOLON = ";"
    COLON = ":"
    DASH = "-"
    STOP = "."
    QUESTION_MARK = "?"
    QUOTE = '"'
    OPENING_BRACKET = "("
    CLOSING_BRACKET = ")"


_GROUPS = {
    "divider": "comma semicolon colon dash stop",
    "punctuation": "divider question_mark quote opening_bracket closing_bracket",
}
_CLASSES = re.compile(r"\[(\^?)([^\]]*)\]|(?<![<\w])([a-z_]+)")
_COMMENT = re.compile(r"#.*")
_BRACKET = re.compile(r"\((?!\?)")


def class_named(name: str) -> WordClass:
    return WordClass[name.upper()]


def any_of(names: str, groups: Mapping[str, str] = _GROUPS) -> str:
    """The classes that some names of classes or groups stand for, to be tested with `in`."""
    return "".join(
        any_of(groups[name], groups) if name in groups else class_named(name)
        for name in names.split()
    )


def regex(source: str, groups: Mapping[str, str]) -> str:
    """A shape as a regular expression in which nothing captures. A <name> is left as it is."""
    known = {**_GROUPS, **groups}
    source = _BRACKET.sub("(?:", _COMMENT.sub("", source))
    source = _CLASSES.sub(
        lambda m: f"[{m[1] or ''}{re.escape(any_of(m[2] or m[3], known))}]", source
    )
    return "".join(source.split())


def shape(source: str) -> re.Pattern[str]:
    """A shape that holds in every language."""
    return re.compile(regex(source, _GROUPS))


DIVIDERS = any_of("divider")
