"""A guess at the form and the substance of an argument, from the wording of its two statements."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from argmine.resources import yaml_table
from argmine.text.words import base_language, shorten

_PREDICATES = {"P": "a policy", "V": "a value judgement", "F": "a fact"}
_SUBJECTS = {"s": "one thing", "p": "some of a kind", "u": "a whole kind"}
# A longer wording is no single claim, and its start says all that can be guessed.
_LONGEST = 1000


class Guess(NamedTuple):
    code: str
    why: str


@dataclass(frozen=True)
class LikelyType:
    """The likely form, and the likely substance under each form for which there is a guess."""

    form: Guess
    substances: Mapping[str, Guess]

    @property
    def substance(self) -> Guess | None:
        return self.substances.get(self.form.code)


class _Words:
    """The word lists of one language."""

    def __init__(self, lists: Mapping[str, str]) -> None:
        lists = {name: each.replace("| ", "|") for name, each in lists.items()}
        self._lists = {name: re.compile(rf"\b(?:{each})\b") for name, each in lists.items()}
        self._ending = re.compile(rf"(?<=\w{{3}})(?:{lists['endings']})$")

    def find(self, name: str, text: str) -> str:
        return found[0] if (found := self._lists[name].search(text)) else ""

    def opens(self, name: str, text: str) -> str:
        return found[0] if (found := self._lists[name].match(text)) else ""

    def stems(self, text: str) -> set[str]:
        """Those of the words that carry content."""
        content = self._lists["filler"].sub("", self._lists["verb"].sub("", text))
        return {self._ending.sub("", word) for word in re.findall(r"\w\w+", content)}

    def split(self, text: str) -> tuple[str, str]:
        """Subject and predicate. With no known verb, the subject is one word of content."""
        if verb := self._lists["verb"].search(text, 1):
            return text[: verb.start()].strip(), text[verb.start() :]
        words = text.split()
        first = next((n for n, word in enumerate(words) if self.stems(word)), 0)
        end = 1 if self.opens("pronoun", text) else first + 1
        return " ".join(words[:end]), " ".join(words[end:])

    def split_both(self, first: str, second: str) -> list[tuple[str, str]]:
        """If two statements with no known verb end alike, that ending is their predicate."""
        both = [each.rstrip(".!").split() for each in (first, second)]
        endings = ([self._ending.sub("", word) for word in words[:0:-1]] for words in both)
        pairs = zip(*endings, strict=False)
        length = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        if length < 2 or self.find("verb", f"{first} {second}"):
            return [self.split(first), self.split(second)]
        return [(" ".join(words[:-length]), " ".join(words[-length:])) for words in both]


@cache
def _words(language: str) -> _Words | None:
    lists = yaml_table(Path(__file__).with_suffix(".yaml")).get(language)
    return _Words(lists) if lists else None


def likely_type(conclusion: str, premise: str, language: str = "") -> LikelyType | None:
    """None in a language that has no word lists."""
    if (words := _words(base_language(language))) is None:
        return None
    conclusion, premise = (shorten(each, _LONGEST).lower() for each in (conclusion, premise))
    subjects = [subject for subject, _ in words.split_both(conclusion, premise)]
    substances = {
        "α": _pair(_PREDICATES, _predicate(words, conclusion), _predicate(words, premise)),
        "β": _pair(_SUBJECTS, *(_extent(words, each) for each in subjects)),
        "δ": _party(words, premise),
    }
    return LikelyType(_form(words, conclusion, premise), substances)


def _form(words: _Words, conclusion: str, premise: str) -> Guess:
    if (report := words.find("report", premise)) and not words.find("report", conclusion):
        return Guess("δ", f"The premise reports what is said or believed (“{report}”).")
    (subject, predicate), (other, other_predicate) = words.split_both(conclusion, premise)
    if pronoun := words.opens("pronoun", other if other.isalpha() else ""):
        return Guess("α", f"“{pronoun.capitalize()}” seems to be the conclusion's subject again.")
    own, others = words.stems(subject), words.stems(other)
    same_predicate = _overlap(words.stems(predicate), words.stems(other_predicate)) > 0.7
    if same_predicate and subject != other:
        return Guess("β", f"Both say “{_brief(predicate)}”, of different subjects.")
    if _overlap(own, others) >= 0.5:
        return Guess("α", f"Both have the subject “{_brief(min(subject, other, key=len))}”.")
    if own and own <= words.stems(premise):
        return Guess("α", f"The premise too speaks of the subject “{_brief(subject)}”.")
    if (kind := _predicate(words, conclusion)).code != "F":
        reason = f"The conclusion is {_PREDICATES[kind.code]} (“{kind.why}”)"
        return Guess("α", f"{reason}, whose premise can mostly be reworded to share its subject.")
    return Guess("γ", "The two seem to share neither subject nor predicate. Try rewording them.")


def _overlap(first: set[str], second: set[str]) -> float:
    return len(first & second) / max(len(first), len(second), 1)


def _brief(words: str) -> str:
    return shorten(words.rstrip("."), 40)


def _predicate(words: _Words, text: str) -> Guess:
    """Its kind, with the word that shows it."""
    if word := words.find("policy", text):
        return Guess("P", word)
    word = words.find("value", words.split(text)[1])
    return Guess("V" if word else "F", word)


def _extent(words: _Words, subject: str) -> Guess:
    """How much a subject takes in, with the word that shows it."""
    for code, name in (("u", "universal"), ("p", "particular"), ("u", "plural")):
        if word := words.opens(name, subject):
            return Guess(code, word)
    return Guess("s", "")


def _pair(meanings: Mapping[str, str], conclusion: Guess, premise: Guess) -> Guess:
    first, second = (
        meanings[code] + (f" (“{_brief(word)}”)" if word else "")
        for code, word in (conclusion, premise)
    )
    verb = "states" if meanings is _PREDICATES else "is about"
    why = f"The conclusion {verb} {first}, and the premise {verb} {second}."
    return Guess(conclusion.code + premise.code, why)


def _party(words: _Words, premise: str) -> Guess:
    if word := words.opens("speaker", premise):
        return Guess("I", f"The premise is about the speaker (“{word.capitalize()}”).")
    if word := words.find("addressee", premise):
        return Guess("II", f"The premise speaks to someone (“{word}”).")
    return Guess("III", "The premise is about neither the speaker nor the person addressed.")
