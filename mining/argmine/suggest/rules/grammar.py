"""What the rules know of a language: the class of each word, and constructions over those.

There is no parser. A word gets its class from a list or by its ending.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import accumulate, product
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError, did_you_mean
from argmine.resources import yaml_table
from argmine.suggest.rules.word_classes import (
    REMEMBERED_WORDS,
    TOKEN,
    Phrases,
    WordClass,
    Words,
    any_of,
    class_named,
    form_of,
    regex,
    shape,
    spellings,
)
from argmine.text.words import OTHER_COMMAS

_FOLDER = Path(__file__).parent / "languages"
LANGUAGES = ("en", "de")
_WITH_OWN_STOPS = ("fr",)
_ORDINALS_WITH_A_STOP = ("cs", "et", "fi", "hr", "hu", "lb", "lv", "sk", "sl", "sr", "tr")

_PUNCTUATION = {
    **dict.fromkeys(f",{OTHER_COMMAS}", WordClass.COMMA),
    ";": WordClass.SEMICOLON,
    ":": WordClass.COLON,
    "?": WordClass.QUESTION_MARK,
    **dict.fromkeys(".!…", WordClass.STOP),
    **dict.fromkeys("\"'‘’‚“”„«»", WordClass.QUOTE),
    **dict.fromkeys("-–—", WordClass.DASH),
    **dict.fromkeys("([", WordClass.OPENING_BRACKET),
    **dict.fromkeys(")]", WordClass.CLOSING_BRACKET),
}
# The full stop in "Dr. Lee" or "am 3. Mai" must not end the clause that it stands in.
_INNER_STOP = shape("stop (?<=[noun plural number] stop) (?=[^punctuation])")
_FUNCTION_CLASSES = any_of(
    "subject_pronoun pronoun object_pronoun contraction determiner quantifier auxiliary be to "
    "preposition as conjunction subordinator wh_word that adverb"
)
_SHAPE_NAME = re.compile(r"<(\w+)>")
_SIDES = ("preceded_by", "followed_by", "earlier")
_LOOK_BACK = 8
_EARLIER = 15


@dataclass(frozen=True)
class _Neighbour:
    """Words and shapes, one of which must, or none of which may, stand on one side."""

    phrases: frozenset[tuple[str, ...]]
    lengths: frozenset[int]
    shape: re.Pattern[str] | None
    side: str  # preceded_by, followed_by, or earlier
    wanted: bool

    def stands_by(self, words: Words, first: int, stop: int) -> bool:
        if self.side == "followed_by":
            return any(words.forms[stop : stop + n] in self.phrases for n in self.lengths) or bool(
                self.shape and self.shape.match(words.classes, stop)
            )
        ends = [first] if self.side == "preceded_by" else range(max(0, first - _EARLIER), first + 1)
        return any(self._ends_at(words, end) for end in ends)

    def _ends_at(self, words: Words, end: int) -> bool:
        return any(
            words.forms[max(0, end - n) : end] in self.phrases for n in self.lengths
        ) or bool(self.shape and self.shape.search(words.classes, max(0, end - _LOOK_BACK), end))


@dataclass(frozen=True)
class Context:
    """The neighbours that tell one use of a phrase from its others."""

    neighbours: tuple[_Neighbour, ...]

    def holds(self, words: Words, first: int, stop: int) -> bool:
        for neighbour in self.neighbours:
            if neighbour.stands_by(words, first, stop) != neighbour.wanted:
                return False
        return True


class Grammar:
    """A language's `grammar.yaml`, ready for use."""

    is_own = True  # is it the grammar of the text's own language?

    def __init__(self, code: str) -> None:
        self.code = self._language = code
        data = language_file(code, "grammar")
        self.abbreviations = frozenset(data["abbreviations"].split())
        self._closing_abbreviations = frozenset(data["closing_abbreviations"].split())
        self.surnames = frozenset(data["surnames"].split())
        self.lettered = frozenset(data.get("lettered", "").split())
        self.greetings = Phrases([(data["greetings"], True)])
        self.ordinals = "ordinals" in data
        self._capital_nouns = "capital_nouns" in data
        self._classes = _listed_classes(data)
        self.function_words = frozenset(
            form for form, found in self._classes.items() if found in _FUNCTION_CLASSES
        )
        self._guesses = {
            class_named(name): re.compile(end) for name, end in data["guesses"].items()
        }
        self.merged_classes: dict[str, str] = {
            class_named(name): class_named(into) for name, into in data["merged_classes"].items()
        }
        self._class_of: Callable[[str], str] = lru_cache(REMEMBERED_WORDS)(self._classify)

        self._groups: dict[str, str] = data["groups"]
        self.shapes: dict[str, re.Pattern[str]] = {}
        for name, source in data["shapes"].items():
            self.shapes[name] = re.compile(self._regex(source))

        self.openers = Phrases((data[kind], kind) for kind in ("fronted", "conditional"))
        self.cuts = Phrases((cut["phrases"], self.context(cut)) for cut in data["cuts"])
        self.suspending = Phrases([(data["suspending"], True)])
        self.prepositions_too = frozenset(data["prepositions_too"])
        self.insertions = frozenset(data["insertions"])
        self.lead_ins = Phrases([(data["lead_ins"], True)])
        self.joiners = Phrases([(data["joiners"], True)])
        self.commands = frozenset(data["commands"])
        self.negatives = frozenset(data["negatives"])
        self.relatives: dict[str, str] = data["relatives"]
        self.never_antecedents = frozenset(data["never_antecedents"].lower().split())
        self.fact: str = data["fact"]
        self.references: dict[str, str] = data["references"]
        self.conjunctions = frozenset(data["conjunctions"])
        self.reorderings = [
            (re.compile("".join(f"({self._regex(part)})" for part in r["parts"])), r["order"])
            for r in data["reorderings"]
        ]

    def __reduce__(self) -> tuple[Callable[[str], "Grammar"], tuple[str]]:
        """spaCy pickles a pipeline for its workers, and the cache of classes does not pickle."""
        return grammar_for, (self._language,)

    def may_abbreviate(self, form: str) -> bool:
        """May a full stop after this word leave the sentence open?"""
        return form in self._closing_abbreviations

    def opens_sentences(self, form: str) -> bool:
        """Is this word so common that, after an abbreviation, it is no name?"""
        return form in self.function_words

    def words(self, text: str, start: int, end: int) -> Words:
        pieces = TOKEN.split(text[start:end])
        tokens = pieces[1::2]
        return Words(
            tuple(map(form_of, tokens)),
            _INNER_STOP.sub(WordClass.NOUN, "".join(map(self._class_of, tokens))),
            list(accumulate(map(len, pieces), initial=start)),
        )

    def context(self, rule: Mapping[str, Any]) -> Context:
        """Read a rule's `preceded_by`, `followed_by` and `earlier`, and their `not_` forms."""
        neighbours = []
        for side, wanted in product(_SIDES, (True, False)):
            if items := rule.get(side if wanted else f"not_{side}"):
                before = side != "followed_by"
                names = [match[1] for match in map(_SHAPE_NAME.fullmatch, items) if match]
                source = "|".join(map(self._shape, names))
                shapes = re.compile(f"(?:{source})$" if before else source) if names else None
                phrases = frozenset(spellings(i for i in items if not _SHAPE_NAME.fullmatch(i)))
                lengths = frozenset(map(len, phrases))
                neighbours.append(_Neighbour(phrases, lengths, shapes, side, wanted))
        return Context(tuple(neighbours))

    def _regex(self, source: str) -> str:
        return _SHAPE_NAME.sub(lambda match: self._shape(match[1]), regex(source, self._groups))

    def _shape(self, name: str) -> str:
        if name not in self.shapes:
            remedy = did_you_mean(name, self.shapes) or f" There are: {', '.join(self.shapes)}."
            raise ArgmineError(f"<{name}> is not a known shape.{remedy}")
        return f"(?:{self.shapes[name].pattern})"

    def _classify(self, token: str) -> WordClass:
        form = form_of(token)
        if listed := self._classes.get(form):
            return listed
        if form[0].isdigit():
            return WordClass.NUMBER
        if not form[0].isalpha() or (self._capital_nouns and token[0].isupper()):
            return _PUNCTUATION.get(form[0], WordClass.NOUN)
        guesses = (guess for guess, ending in self._guesses.items() if ending.fullmatch(form))
        return next(guesses, WordClass.NOUN)


class _StandIn(Grammar):
    """For any other language: the English word classes, which a team's patterns may name, and
    its own abbreviations. It divides no sentence, and leaves out no word."""

    is_own = False

    def __init__(self, language: str) -> None:
        super().__init__(LANGUAGES[0])
        self._language = language
        self.ordinals = language in _ORDINALS_WITH_A_STOP
        self.cuts, self.openers = Phrases(()), Phrases(())
        self.insertions = self.conjunctions = frozenset()
        self.relatives, self.references = {}, {}
        self.shapes["may_assert"] = shape("[^punctuation number]")

    def may_abbreviate(self, form: str) -> bool:
        return form in self._own_words[0] or super().may_abbreviate(form)

    def opens_sentences(self, form: str) -> bool:
        return form in self._own_words[1]

    @cached_property
    def _own_words(self) -> tuple[set[str], set[str]]:
        """The abbreviations and the commonest words: from the language's folder, or spaCy's."""
        if self._language in _WITH_OWN_STOPS:
            data = language_file(self._language, "stops")
            return set(data["abbreviations"].split()), set(data["openers"].split())

        from spacy.util import get_lang_class

        try:
            known = get_lang_class(self._language).Defaults
        except (ImportError, AttributeError):
            known = get_lang_class("xx").Defaults
        short = {form[:-1].lower() for form in known.tokenizer_exceptions if form.endswith(".")}
        return short - {""}, set(known.stop_words)


def _listed_classes(data: Mapping[str, Any]) -> dict[str, WordClass]:
    classes: dict[str, WordClass] = {}
    for verb in data["verbs"].split():
        stem = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|sh|ch|x|o)$", r"\1e", verb))
        classes |= {verb: WordClass.VERB, f"{stem}s": WordClass.VERB_S}
    for name, forms in data["classes"].items():
        classes |= dict.fromkeys(forms.split(), class_named(name))
    return classes


@cache
def grammar_for(code: str) -> Grammar:
    return Grammar(code) if code in LANGUAGES else _StandIn(code)


def language_file(code: str, name: str) -> dict[str, Any]:
    """One of the YAML files in a language's folder."""
    return yaml_table(_FOLDER / code / f"{name}.yaml")
