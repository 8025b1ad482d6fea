"""Finding cues with spaCy's matchers, and telling them from other uses by their neighbours."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import spacy
from spacy.attrs import IS_PUNCT, LOWER
from spacy.language import Language
from spacy.matcher import Matcher, PhraseMatcher
from spacy.tokens import Doc

from argmine.errors import ArgmineError, did_you_mean
from argmine.suggest.rules.cue_patterns import CueMatch, Rule
from argmine.suggest.rules.grammar import Grammar
from argmine.suggest.rules.sentences import as_parsed
from argmine.suggest.rules.word_classes import REMEMBERED_WORDS, Words
from argmine.text.words import shorten

# Half a surrogate pair can come in through JSON, and spaCy cannot store it.
_SPACE = re.compile(r"[^\S ]|[\ud800-\udfff]")
_SURPLUS_SPACE = re.compile(r"  +")
# The tokenizer takes quadratic time on a long run of punctuation, and no cue is in one.
_OVERLONG_WORD = re.compile(r" [^ ]{100,}")
_SET_BY_A_PIPELINE = ("ENT_", "SENT_START", "IS_SENT_START")
_Hit = tuple[int, int, int]  # start, end, and the rule's place in the list


def load_pipeline(language: str, model: str = "") -> Language:
    """The named spaCy pipeline, or else the language's tokenizer alone."""
    if not model:
        try:
            return spacy.blank(language)
        except (ImportError, AttributeError):  # unknown, or its tokenizer is a package of its own
            return spacy.blank("xx")
    try:
        return spacy.load(model)
    except (OSError, ImportError, ValueError, AttributeError):
        remedy = did_you_mean(model, spacy.util.get_installed_models()) or (
            f" Install it with: python -m spacy download {model}"
        )
        raise ArgmineError(
            f"'{model}' is not a spaCy pipeline that can be loaded.{remedy}"
        ) from None


def lean_pipeline(language: str, rules: Sequence[Rule]) -> Language:
    """A tokenizer that does only what some built-in rules need, in half the time."""
    if not rules:  # some languages' own tokenizers take seconds to build
        return spacy.blank("xx")
    nlp = spacy.blank(language)
    vocab: Any = nlp.vocab  # spaCy's stubs lack what is set here
    tokenizer: Any = nlp.tokenizer
    vocab.lex_attr_getters = {key: vocab.lex_attr_getters[key] for key in (LOWER, IS_PUNCT)}
    # Once a text has had a special case, such as "don't", spaCy caches no more of its words.
    used = {word.strip("'") for rule in rules for each in rule.phrases for word in each.split()}
    tokenizer.rules = {
        word: tokens for word, tokens in tokenizer.rules.items() if word.lower().strip("'") in used
    }
    tokenizer.max_cache_size = REMEMBERED_WORDS
    return nlp


class CueFinder:
    """Rules compiled for one pipeline.

    Phrases go to the PhraseMatcher, whose cost does not grow with their number, as the Matcher's
    does with each token pattern.
    """

    def __init__(self, nlp: Language, rules: Sequence[Rule], grammar: Grammar) -> None:
        self._grammar = grammar
        self._nlp = nlp
        self._rules = rules
        self._places = {nlp.vocab.strings.add(str(place)): place for place in range(len(rules))}
        self._phrases = PhraseMatcher(nlp.vocab, attr="LOWER")
        self._patterns = Matcher(nlp.vocab, validate=True)
        for place, rule in enumerate(rules):
            # The tokenizer's exceptions are case-sensitive: "z.B." is one token and "z.b." two.
            spellings = [s for p in rule.phrases for s in (p.replace("’", "'"), p.capitalize())]
            self._phrases.add(str(place), list(map(nlp.make_doc, spellings)))
            if rule.pattern:
                self._add_pattern(str(place), rule, rule.pattern)

    def _add_pattern(self, key: str, rule: Rule, pattern: list[dict[str, Any]]) -> None:
        place = f"{rule.file}: rules.{rule.name}.pattern"
        try:
            self._patterns.add(key, [pattern], greedy="LONGEST")
        except (ValueError, TypeError, KeyError, re.error) as error:
            fault = shorten(str(error).strip().splitlines()[-1], 150)
            raise ArgmineError(
                f"{place}: spaCy's Matcher refuses it: {fault}. "
                "Write one mapping per token, such as {LOWER: hence}."
            ) from None
        # The Matcher accepts the following, and then finds nothing.
        for name, value in ((k.upper(), v) for token in pattern for k, v in token.items()):
            if name == "LOWER" and isinstance(value, str) and value != value.lower():
                raise ArgmineError(f"{place}: LOWER never equals '{value}'. Use '{value.lower()}'.")
            if name.startswith(_SET_BY_A_PIPELINE) and not self._nlp.pipe_names:
                raise ArgmineError(
                    f"{place}: {name} needs a spaCy pipeline that sets it. Name one with --model."
                )

    def find(
        self, text: str, sentences: Sequence[Words], parsed: Doc | None = None
    ) -> list[CueMatch]:
        """The cues in some neighbouring sentences. `parsed` is the text, if a pipeline has run."""
        squeezed, offset_of = _squeezed(text, sentences[0].edges[0], sentences[-1].edges[-1])
        doc = self._nlp(squeezed) if parsed is None else self._nlp.make_doc(squeezed)
        return self._in_context(self._hits(doc, offset_of, parsed), sentences)

    def read(self, text: str, sentences: Sequence[Words]) -> tuple[list[Words], list[CueMatch]]:
        """Some neighbouring sentences as the pipeline divides and tags them, and their cues."""
        squeezed, offset_of = _squeezed(text, sentences[0].edges[0], sentences[-1].edges[-1])
        doc = self._nlp(squeezed)
        if self._nlp.pipe_names:
            sentences = as_parsed(text, sentences, doc, offset_of, self._grammar)
        return list(sentences), self._in_context(self._hits(doc, offset_of), sentences)

    def _hits(
        self, doc: Doc, offset_of: Callable[[int], int], parsed: Doc | None = None
    ) -> list[_Hit]:
        matches = list(self._matches(self._phrases, doc, offset_of))
        if len(self._patterns):
            source = (doc, offset_of) if parsed is None else (parsed, int)
            try:
                matches += self._matches(self._patterns, *source)
            except (ValueError, AttributeError):
                raise self._needs_pipeline() from None
        return matches

    def _matches(
        self, matcher: Matcher | PhraseMatcher, doc: Doc, offset_of: Callable[[int], int]
    ) -> Iterator[_Hit]:
        for key, first, stop in matcher(doc):
            # Punctuation at the start of a pattern is its context, and no part of the cue.
            while first < stop - 1 and doc[first].is_punct:
                first += 1
            last = doc[stop - 1]
            start, end = offset_of(doc[first].idx), offset_of(last.idx + len(last) - 1) + 1
            yield start, end, self._places[key]

    def _in_context(self, matches: list[_Hit], sentences: Sequence[Words]) -> list[CueMatch]:
        starts = [words.edges[0] for words in sentences]
        cues: list[CueMatch] = []
        for start, end, place in sorted(matches, key=lambda m: (m[0], -m[1], m[2])):
            if cues and start < cues[-1].end:
                continue
            number = bisect_right(starts, start) - 1
            words, rule = sentences[number], self._rules[place]
            first, stop = words.between(start, end)
            # Not across two sentences, nor inside a compound such as "so-called".
            if end > words.edges[-1] or words.start(first) != start:
                continue
            if "-" in words.forms[first][end - start :]:
                continue
            if (
                rule.after_statement
                and number
                and not first
                and not self._asserts(sentences[number - 1])
            ):
                continue
            if rule.context.holds(words, first, stop):
                cues.append(CueMatch(start, end, rule))
        return cues

    def _asserts(self, sentence: Words) -> bool:
        finite, plain = self._grammar.shapes["finite"], self._grammar.shapes["plain_clause"]
        has_verb = finite.search(sentence.classes) or plain.match(sentence.classes)
        return bool(has_verb) and sentence.forms[-1] not in "?!-"

    def _needs_pipeline(self) -> ArgmineError:
        file = next((rule.file for rule in self._rules if rule.file), "argmine")
        return ArgmineError(
            "a pattern uses tags, lemmas, dependencies or extensions that this pipeline "
            "does not set. Name an installed spaCy pipeline that does, with --model.",
            file,
        )


def _squeezed(text: str, start: int, end: int) -> tuple[str, Callable[[int], int]]:
    """A stretch with single spaces, so that a phrase may span lines, and the way back from it."""
    spaced = _SPACE.sub(" ", text[start:end]).replace("’", "'")
    spaced = _OVERLONG_WORD.sub(lambda word: " " * len(word[0]), f" {spaced}")[1:]
    places, shifts = [0], [start]
    for run in _SURPLUS_SPACE.finditer(spaced):
        shifts.append(shifts[-1] + len(run[0]) - 1)
        places.append(start + run.end() - shifts[-1])
    return _SURPLUS_SPACE.sub(" ", spaced), lambda at: at + shifts[bisect_right(places, at) - 1]
