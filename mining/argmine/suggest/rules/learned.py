"""What the rules learned: the weights of their models, and the features that those look at.

Stored models name their weights by these features, so a feature must never be renamed.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from argmine.document.model import Disposition
from argmine.suggest.rules.clauses import clauses, cuts
from argmine.suggest.rules.cue_patterns import CueMatch
from argmine.suggest.rules.grammar import Grammar
from argmine.suggest.rules.ranker import Ranker
from argmine.suggest.rules.sentences import is_heading, may_assert
from argmine.suggest.rules.word_classes import WordClass, Words, any_of
from argmine.suggest.why import ARGUING
from argmine.text.quotes import Span, extent


@dataclass(frozen=True)
class Linear:
    """A logistic model over features that are present or absent. Above 0 means yes."""

    bias: float
    weights: Mapping[str, float]

    def score(self, seen: Iterable[str]) -> float:
        weights = self.weights
        return self.bias + sum([weights.get(feature, 0.0) for feature in seen])


@dataclass(frozen=True)
class LearnedWeights:
    """The parts that were learned. For a part that is None, the rules decide alone.

    Marked main claims change what the rules make of links, so those are learned apart for that.
    """

    candidates: Linear | None = None
    boundaries: Linear | None = None
    statements: Linear | None = None
    links: Linear | None = None
    against: Linear | None = None
    links_with_main_claims: Linear | None = None
    against_with_main_claims: Linear | None = None

    def likely(self, cue: CueMatch, sentence: Words) -> Disposition:
        if self.candidates:
            argues = self.candidates.score(cue_features(cue, sentence)) > 0
            if argues != (cue.rule.likely in ARGUING):
                return "connector" if argues else "no_argument"
        return cue.rule.likely

    def spans(self, text: str, sentence: Words, grammar: Grammar) -> list[Span]:
        """The statements of one sentence."""
        if is_heading(text, sentence, grammar):  # which a model may never have seen
            return []
        starts = cuts(sentence, grammar)
        if model := self.boundaries:
            places = cut_features(sentence, starts, grammar)
            starts = [index for index, seen in places.items() if model.score(seen) > 0]
        spans = clauses(sentence, starts, grammar)
        if model := self.statements:
            return [
                span
                for span in spans
                if model.score(statement_features(text, span, sentence, grammar)) > 0
            ]
        return spans if may_assert(sentence, grammar) else []

    def ranked(self, ranker: Ranker, source: int) -> dict[int, str]:
        """A statement's targets, best first, each with a key of `ranker.WHY`."""
        ranked = ranker.ranked(source)
        model = self.links_with_main_claims if ranker.main_claims else self.links
        if not (model and ranked):
            return ranked
        links = link_features(ranker, source)
        order = sorted(links, key=lambda to: -model.score(links[to]))
        if order[0] != next(iter(ranked)) and ranked[order[0]] != "main-claim":
            ranked[order[0]] = "learned"
        return {target: ranked[target] for target in order}

    def opposed(self, ranker: Ranker, source: int, targets: Collection[int]) -> set[int]:
        """Those of some targets that a statement would argue against, rather than for."""
        model = self.against_with_main_claims if ranker.main_claims else self.against
        if not model:
            return ranker.sides.opposed(source, targets)
        links = against_features(ranker, source, targets)
        return {target for target, seen in links.items() if model.score(seen) > 0}


# The features.

_STEPS = (0, 1, 2, 3, 4, 6, 9, 14, 22, 35)
_FEW = 3  # statements, with the source
# A statement may begin at a conjunction or the like, or after one, or after punctuation.
_BEGINS_AT = any_of("conjunction subordinator wh_word that as")
_BEGINS_AFTER = any_of("comma semicolon colon dash conjunction subordinator that as")
# Reasons that count as one.
_WHY_FEATURE = {"point": "likely-claim", "reason": "same-sentence", "next": "nearby"}


def cue_features(cue: CueMatch, words: Words) -> list[str]:
    first, stop = words.between(cue.start, cue.end)
    phrase = " ".join(words.forms[first:stop])
    around = _around(words, first, stop)
    return [
        f"rule={cue.rule.name}",
        f"kind={cue.rule.kind}",
        f"likely={cue.rule.likely}",
        f"cue={phrase}",
        *around,
        *(f"{cue.rule.name}&{feature}" for feature in around),
    ]


def cut_features(words: Words, by_rule: Sequence[int], grammar: Grammar) -> dict[int, list[str]]:
    """The words of a sentence at which a statement might begin, each with its features."""
    classes, found = words.classes, {}
    for index in range(1, len(classes) - 1):
        begins = classes[index] in _BEGINS_AT or classes[index - 1] in _BEGINS_AFTER
        if begins or index in by_rule:
            cut = index in by_rule
            clause_before = bool(grammar.shapes["finite"].search(classes, 0, index))
            after = index + (classes[index] in _BEGINS_AT)
            clause_after = bool(grammar.shapes["clause"].match(classes, after))
            opened = classes.count(WordClass.OPENING_BRACKET, 0, index)
            bracketed = opened > classes.count(WordClass.CLOSING_BRACKET, 0, index)
            join = f"{classes[index - 1]} {words.forms[index]}"
            found[index] = [
                f"rule={cut}",
                f"rule={cut}&{join}",
                f"clauses={clause_before},{clause_after}",
                f"clauses={clause_before},{clause_after}&{join}",
                f"word={words.forms[index]}",
                f"opener={words.forms[0]}&{classes[index - 1]}&{cut}",
                f"left={_step(index)}",
                f"right={_step(len(classes) - index)}",
                f"bracketed={bracketed}",
                *_around(words, index, index + 1),
            ]
    return found


def statement_features(text: str, span: Span, sentence: Words, grammar: Grammar) -> list[str]:
    """The words of a sentence or of a part of one, and where in the text it stands."""
    start, end = extent(span)
    words = grammar.words(text, start, end)
    whole = len(words.forms) + 1 >= len(sentence.forms)
    return [
        f"tenth={10 * start // len(text)}",
        f"end-tenth={10 * end // len(text)}",
        f"length={_step(len(words.forms))}&whole={whole}",
        f"clause={bool(grammar.shapes['finite'].search(words.classes))}&whole={whole}",
        f"first={words.forms[0]}",
        f"numbers={_numbers(words)}",
        *_bag(words),
        *dict.fromkeys(f"pair={a} {b}" for a, b in pairwise(_plain(words))),
    ]


def link_features(ranker: Ranker, source: int) -> dict[int, list[str]]:
    """The targets that the rules rank for a source, each with the features of that link."""
    profiles = ranker.profiles
    own, around = profiles[source], ranker.around(source)
    traits = [*sorted(own.signals), f"numbers={_numbers(own.words)}", f"opens={own.opens_sentence}"]
    ranked, found = ranker.ranked(source), {}
    overlaps = {target: len(own.stems & profiles[target].stems) for target in ranked}
    # A word that few neighbours have says more of a link than the topic of the whole text does.
    rare = {stem for stem in own.stems if sum(stem in profiles[i].stems for i in around) <= _FEW}
    for rank, (target, why) in enumerate(ranked.items()):
        other = profiles[target]
        why = _WHY_FEATURE.get(why, why)
        distance = f"{'ahead' if target > source else 'back'}={_step(abs(target - source))}"
        shared = overlaps[target]
        numbers = f"target-numbers={_numbers(other.words)}"
        found[target] = [
            f"rank={_step(rank)}",
            f"why={why}",
            distance,
            numbers,
            f"shared={_step(shared)}",
            f"share={10 * shared // (len(other.stems) + 1)}",
            f"own-share={10 * shared // (len(own.stems) + 1)}",
            f"rare-shared={_step(len(rare & other.stems))}",
            f"sharing-more={_step(sum(each > shared for each in overlaps.values()))}",
            f"from-start={_step(abs(target - around.start))}",
            f"from-end={_step(abs(around.stop - 1 - target))}",
            f"first={''.join(other.words.forms[:1])}",
            f"length={_step(len(other.words.forms))}",
            f"before-target={_numbers(profiles[target - 1].words) if target else ''}&{numbers}",
            *(f"target={signal}" for signal in sorted(other.signals)),
            *(f"{trait}&{feature}" for trait in traits for feature in (distance, why, numbers)),
            *_bag(other.words),
            *_marked(ranker, source, target, distance),
        ]
    return found


def _marked(ranker: Ranker, source: int, target: int, distance: str) -> Iterator[str]:
    """What the annotator's work so far says about a link."""
    if ranker.confirmed.get(source - 1) == target:
        yield "target-of-previous"
    if ranker.main_claims:
        point, claims = ranker.points.point(source), ranker.main_claims
        roles = f"main={source in claims},{target in claims}"
        yield roles
        yield f"{roles}&{distance}"
        yield f"{roles}&point={source == point},{target == point}"
        yield f"{roles}&same-paragraph={target in ranker.points.paragraph(source)}"


def against_features(ranker: Ranker, source: int, targets: Collection[int]) -> dict[int, list[str]]:
    """For each of some targets, what may tell whether a source is for it or against it."""
    own, by_rule = ranker.profiles[source], ranker.sides.opposed(source, targets)
    traits = [*sorted(own.signals), f"first={''.join(own.words.forms[:1])}"]
    words, found = _bag(own.words), {}
    for target in targets:
        other = ranker.profiles[target]
        direction = "ahead" if target > source else "back"
        found[target] = [
            f"rule={target in by_rule}",
            f"rule={target in by_rule}&{direction}={_step(abs(target - source))}",
            f"other-side={source in ranker.sides.other},{target in ranker.sides.other}",
            f"negated={'negation' in own.signals},{'negation' in other.signals}",
            *(f"{trait}&{direction}" for trait in traits),
            *(f"target={signal}&{direction}" for signal in sorted(other.signals)),
            *words,
        ]
    return found


def _around(words: Words, first: int, stop: int) -> list[str]:
    return [
        f"before={''.join(words.forms[max(0, first - 1) : first])}",
        f"after={''.join(words.forms[stop : stop + 1])}",
        f"classes-before={words.classes[max(0, first - 2) : first]}",
        f"classes-after={words.classes[stop : stop + 2]}",
    ]


def _plain(words: Words) -> Iterator[str]:
    """The words with every number made alike."""
    for form, word_class in zip(words.forms, words.classes, strict=True):
        yield "0" if word_class == WordClass.NUMBER else form


def _bag(words: Words) -> list[str]:
    return [f"word={form}" for form in dict.fromkeys(_plain(words))]


def _numbers(words: Words) -> int:
    return min(2, words.classes.count(WordClass.NUMBER))


def _step(number: int) -> int:
    """A count, rounded down the more coarsely the larger it is."""
    return _STEPS[bisect_right(_STEPS, number) - 1]
