"""The classes of words, and shapes: regular expressions that are written with their names."""

import re
from collections.abc import Mapping
from enum import StrEnum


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
