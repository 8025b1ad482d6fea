"""What the learned models look at. Each includes what the rules made of the same case.

Stored models name their weights by these features, so a feature must never be renamed.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from argmine.suggest.rules.cues.patterns import CueMatch
from argmine.suggest.rules.grammar import Grammar
from argmine.suggest.rules.links.ranker import Ranker
from argmine.suggest.rules.word_classes import WordClass, any_of
from argmine.suggest.rules.words import Words
from argmine.text.quotes import Span, extent

_STEPS = (0, 1, 2, 3, 4, 6, 9, 14, 22, 35)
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
    found = {}
    for rank, (target, why) in enumerate(ranker.ranked(source).items()):
        other = profiles[target]
        why = _WHY_FEATURE.get(why, why)
        distance = f"{'ahead' if target > source else 'back'}={_step(abs(target - source))}"
        shared = len(own.stems & other.stems)
        numbers = f"target-numbers={_numbers(other.words)}"
        found[target] = [
            f"rank={_step(rank)}",
            f"why={why}",
            distance,
            numbers,
            f"shared={_step(shared)}",
            f"share={10 * shared // (len(other.stems) + 1)}",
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
