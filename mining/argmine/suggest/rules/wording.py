"""A proposed statement's words as a sentence that stands alone."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache

from argmine.suggest.rules.clauses import after_joiners, clauses, cuts, omitted
from argmine.suggest.rules.cue_patterns import CueMatch, Rule, load_rules
from argmine.suggest.rules.grammar import Grammar, grammar_for
from argmine.suggest.rules.sentences import sentence_at, sentences
from argmine.suggest.rules.word_classes import Phrases, WordClass, Words, any_of, shape
from argmine.text.prose import running_text, visible, without_marks
from argmine.text.quotes import Span, extent
from argmine.text.words import as_sentence

_FIRST_WORD = re.compile(r"[\s,:;–—-]*(\w*)")
_LONGEST_OPENING = 6
_LONGEST_CONJUNCTION = len("and yet ")
_LOOK_AHEAD = 60  # characters
_LOOK_BACK = 1500  # characters
_THAT_CLAUSE = shape("that ([determiner quantifier subject_pronoun pronoun contraction] | $)")
_FOOTNOTE_MARK = re.compile(r"(?<=[^\W\d]{3})(,?)\(\d{1,2}\)")
_BEFORE_A_MAIN_CLAUSE = re.compile(r",(?!\s+(?:and|but|und|aber)\b)")
_SUBORDINATING = any_of("subordinator that")
_COMMA_AFTER = re.compile(r"\s*(,|$)")


def wordings(
    text: str, spans: Sequence[Span], cues: Sequence[CueMatch], grammar: Grammar
) -> Iterator[str]:
    """Each span as a sentence. `cues` are all of the text's, in its order."""
    starts = [cue.start for cue in cues]
    for own in spans:
        span = _completed(text, own, grammar)
        inside = cues[bisect_left(starts, span[0][0]) : bisect_left(starts, span[-1][1])]
        yield _wording(text, span, inside, grammar)


def without_joiners(sentence: str, language: str) -> str:
    """A wording without the markers that open it: "And since it rains." becomes "It rains."

    It is for spans that a person chose, and needs no spaCy.
    """
    grammar = grammar_for(language)
    words = grammar.words(sentence, 0, len(sentence))
    # In "Because it rains, we stay" the marker still joins two clauses.
    if not words.forms or cuts(words, grammar):
        return sentence
    cues = [
        CueMatch(words.start(first), words.end(stop - 1), rule)
        for first in range(min(len(words.forms), _LONGEST_OPENING))
        for stop, rule in sorted(_markers(language).at(words.forms, first), key=lambda m: m[0])
        if rule.context.holds(words, first, stop)
    ]
    opening = _after_markers(sentence, 0, cues, grammar)
    if not opening or not sentence[opening:].strip(".!?"):
        return sentence
    span = ((0, len(sentence.removesuffix("."))),)
    return _wording(sentence, span, [c for c in cues if c.end <= opening], grammar)


@cache
def _markers(language: str) -> Phrases[Rule]:
    return Phrases((rule.phrases, rule) for rule in load_rules(language))


def _completed(text: str, span: Span, grammar: Grammar) -> Span:
    """A clause that goes on from an earlier one, with the words that the two share."""
    start, end = span[0]
    own = grammar.words(text, start, end)
    opening = after_joiners(own, 0, grammar)
    if not (text[start].islower() and grammar.shapes["continuation"].match(own.classes, opening)):
        return span
    words = grammar.words(text, *sentence_at(text, start, grammar))
    shared = omitted(words, cuts(words, grammar), words.between(start, end)[0], grammar)
    if not shared:
        return span
    opening += own.classes[opening] == WordClass.THAT  # the shared words end with their own
    return (words.start(shared[0]), words.end(shared[-1])), (own.start(opening), end), *span[1:]


def _wording(text: str, span: Span, cues: Sequence[CueMatch], grammar: Grammar) -> str:
    """The span's words without its markers. `cues` are those from its start to its end."""
    markers = [
        cue for cue in cues if not cue.rule.keep and not _still_joins(text, span, cue, grammar)
    ]
    start = _after_markers(text, span[0][0], markers, grammar)
    if start == span[0][0]:
        start = _after_subordinator(text, span, grammar)
    if start >= span[0][1] and len(span) > 1:
        return _wording(text, span[1:], cues, grammar)
    if start > span[0][0] and not _stands_alone(text, start, span, grammar):
        start, markers = _after_markers(text, span[0][0], [], grammar), []
    if start >= span[0][1]:
        start = span[0][0]
    parts = _around_markers(text, ((start, span[0][1]), *span[1:]), markers, grammar)
    words = visible(" ".join(parts)).replace(" ,", ",")
    words = _FOOTNOTE_MARK.sub(r"\1", words)
    for relative, instead in grammar.relatives.items():
        if words.startswith(f"{relative} ") and _follows_a_comma(text, span[0][0]):
            words = instead + words.removeprefix(relative)
    # "Must we not conclude that it is so?" asserts that it is so.
    if text[span[0][0] : start].rstrip().endswith("that"):
        words = words.rstrip("?…")
    if words.strip()[:1].islower() or start > span[0][0]:
        words = _reordered(words, grammar)
    sentence = as_sentence(words)
    # A name with capitals inside it, such as "mRNA", keeps its spelling.
    return words[0] + sentence[1:] if words[1:2].isupper() else sentence


def _follows_a_comma(text: str, start: int) -> bool:
    return text[max(0, start - _LOOK_BACK) : start].rstrip().endswith(",")


def _around_markers(
    text: str, span: Span, markers: Sequence[CueMatch], grammar: Grammar
) -> Iterator[str]:
    """The stretches between the markers inside a clause, as in "we should, therefore, build it"."""
    for first, end in span:
        for cue in markers:
            if first < cue.start and cue.end <= end:
                before = text[first : cue.start].rstrip()
                comma = _COMMA_AFTER.match(text, cue.end, end)
                if before.endswith(",") and comma:
                    if not _are_two_clauses(before, text[comma.end() : end], grammar):
                        yield before[:-1] if comma[1] else before
                        first = comma.end()
                elif text[cue.start : cue.end].isalpha() and _is_inner_adverb(
                    grammar.words(text, first, cue.end).classes, grammar
                ):
                    yield before
                    first = cue.end
        yield text[first:end]


def _after_subordinator(text: str, span: Span, grammar: Grammar) -> int:
    """Where a clause begins, if its sentence was divided at words that are no cue."""
    start, end = span[0]
    words = grammar.words(text, start, end)
    stop, kind = max(grammar.openers.at(words.forms, 0), default=(0, ""))
    if kind != "fronted" or not _BEFORE_A_MAIN_CLAUSE.match(text, end):
        stop, _ = max(grammar.joiners.at(words.forms, 0), default=(0, True))
        divided_here = text[start].islower() and not text.endswith("; ", 0, start)
        if not (stop and divided_here and words.classes[stop - 1] in _SUBORDINATING):
            return start
    return words.start(stop) if grammar.shapes["whole"].match(words.classes, stop) else start


def _still_joins(text: str, span: Span, cue: CueMatch, grammar: Grammar) -> bool:
    """Is this the "while" of a "While A B" that was left whole, and would make no sense without?"""
    start, end = extent(span)
    if cue.start - start > _LONGEST_CONJUNCTION or text.startswith(",", end):
        return False
    words = grammar.words(text, cue.start, end)
    if (cue.start == start and text[start].islower()) or not grammar.openers.at(words.forms, 0):
        return False
    if text.startswith(",", cue.end):  # "Having said that, ..."
        return False
    return "," in words.forms or len(grammar.shapes["finite"].findall(words.classes)) > 1


def _stands_alone(text: str, start: int, span: Span, grammar: Grammar) -> bool:
    """Is a sentence left without the markers? Not of "No doubt remains", nor "I believe in it"."""
    classes = grammar.words(text, start, span[-1][1]).classes
    return not grammar.shapes["remnant"].match(classes)


def _are_two_clauses(before: str, after: str, grammar: Grammar) -> bool:
    """Would these run together without the marker between them, as "it is, yet, we stay" would?"""
    first, second = (grammar.words(part, 0, len(part)).classes for part in (before, after))
    return bool(grammar.shapes["finite"].search(first) and grammar.shapes["pronoun"].match(second))


def _is_inner_adverb(classes: str, grammar: Grammar) -> bool:
    """Do these words end as "we should therefore" does, and not as "it rains and thus"?"""
    return classes.endswith(WordClass.ADVERB) and not grammar.shapes["finite"].search(classes[:-2])


def _reordered(clause: str, grammar: Grammar) -> str:
    """A dependent clause in the word order of a main one, where the grammar can tell it."""
    for parts, order in grammar.reorderings:
        words = grammar.words(clause, 0, len(clause))
        if match := parts.fullmatch(words.classes):
            groups = (match.span(group) for group in order if match[group])
            return " ".join(clause[words.start(a) : words.end(b - 1)] for a, b in groups)
    return clause


def _after_markers(text: str, start: int, markers: Sequence[CueMatch], grammar: Grammar) -> int:
    ends = {cue.start: cue.end for cue in markers if not cue.rule.keep}
    after_cue = False
    while word := _FIRST_WORD.match(text, start):
        form = word[1].lower()
        if word.start(1) in ends:
            start, after_cue = ends[word.start(1)], True
        elif form in grammar.conjunctions or _introduces_clause(text, word, after_cue, grammar):
            start = word.end()
        else:
            return word.start(1)
    return start


def _introduces_clause(text: str, word: re.Match[str], after_cue: bool, grammar: Grammar) -> bool:
    """Is this the "as" that a sentence was divided at, or the "that" of "conclude that it is"?"""
    if not (after_cue or word[1].islower()):
        return False
    classes = grammar.words(text, word.start(1), word.end() + _LOOK_AHEAD).classes
    if classes.startswith(WordClass.AS):
        return not after_cue and bool(grammar.shapes["clause"].match(classes, 1))
    return after_cue and bool(_THAT_CLAUSE.match(classes))  # not "so that is why"


# A pronoun that opens a wording, and what it may stand for.

_OPENING = 200  # characters of a wording
_LONGEST_FACT = 180
_CLAUSES_BACK = 5
_MOST_ANTECEDENTS = 8
_OPENING_WORD = re.compile(r"\w*")
_CONTRACTED = {"s": "is", "re": "are", "ve": "have", "ll": "will", "d": "would"}
_NEVER_A_NAME = any_of("determiner quantifier plural gerund adjective")


def open_pronoun(wording: str, language: str) -> str:
    """The pronoun that a wording opens with, if it stands for something that was said before."""
    grammar = grammar_for(language)
    first = _OPENING_WORD.match(wording)
    if not first or first[0].lower() not in grammar.references:
        return ""
    opening = _uncontracted(wording[:_OPENING], first[0])
    words = grammar.words(opening, 0, len(opening))
    if words.forms[0] != first[0].lower():  # "He-men"
        return ""
    if words.classes[0] == WordClass.PRONOUN and grammar.references[words.forms[0]] == "singular":
        stands_for_something = not grammar.shapes["empty_it"].match(words.classes, 1)
    else:
        is_personal = words.classes[0] == WordClass.SUBJECT_PRONOUN
        stands_for_something = is_personal or bool(
            grammar.shapes["bare_reference"].match(words.classes, 1)
        )
    return first[0] if stands_for_something else ""


def resolutions(text: str, start: int, wording: str, language: str) -> dict[str, str]:
    """What the pronoun of the statement at `start` may stand for, the likeliest first.

    Each antecedent comes with the wording that has it in the pronoun's place.
    """
    if not (pronoun := open_pronoun(wording, language)):
        return {}
    grammar = grammar_for(language)
    before = visible(without_marks(running_text(text)[max(0, start - _LOOK_BACK) : start]))
    rest = _uncontracted(wording, pronoun)[len(pronoun) :]
    found: dict[str, str] = {}
    for phrase in _antecedents(before, grammar.references[pronoun.lower()], grammar):
        phrase = " ".join(phrase.split())
        phrase = phrase if phrase[1:2].isupper() else phrase[0].upper() + phrase[1:]
        found.setdefault(phrase, phrase + rest)
    return dict(list(found.items())[:_MOST_ANTECEDENTS])


def _uncontracted(wording: str, pronoun: str) -> str:
    """A wording with "It is" in place of its opening "It's"."""
    ending = re.match(rf"{pronoun}['’](s|re|ve|ll|d)\b", wording)
    return f"{pronoun} {_CONTRACTED[ending[1]]}{wording[ending.end() :]}" if ending else wording


def _antecedents(text: str, kind: str, grammar: Grammar) -> Iterator[str]:
    """The subjects of the last clauses, the latest first, and then their other noun phrases."""
    recent = _last_clauses(text, grammar)
    if kind == "clause" and recent and grammar.shapes["finite"].search(recent[0].classes):
        yield from _as_a_fact(text[recent[0].edges[0] : recent[0].edges[-1]], grammar)
    phrases = []
    for age, words in enumerate(recent):
        opening = after_joiners(words, 0, grammar)
        for first, stop in _noun_phrases(words, grammar):
            plural = bool(grammar.shapes["plural_phrase"].match(words.classes, first, stop))
            if kind == "any" or plural == (kind == "plural"):
                is_subject = first == opening or (
                    not words.classes.endswith(WordClass.PREPOSITION, 0, first)
                    and grammar.shapes["verb_next"].match(words.classes, stop)
                )
                # A subject counts as much as any other phrase that stands two clauses nearer.
                distance = age if is_subject else age + 2.5
                phrases.append((distance, first, text[words.start(first) : words.end(stop - 1)]))
    yield from (phrase for _, _, phrase in sorted(phrases))


def _last_clauses(text: str, grammar: Grammar) -> list[Words]:
    found = []
    for start, end in list(sentences(text, grammar))[-_CLAUSES_BACK:]:
        words = grammar.words(text, start, end)
        found += [extent(span) for span in clauses(words, cuts(words, grammar), grammar)]
    return [grammar.words(text, start, end) for start, end in found[: -_CLAUSES_BACK - 1 : -1]]


def _noun_phrases(words: Words, grammar: Grammar) -> Iterator[tuple[int, int]]:
    """Each noun phrase. One that goes on with "of" has that part, which also comes by itself."""
    spans = [match.span() for match in grammar.shapes["noun_phrase"].finditer(words.classes)]
    ends = dict(spans)
    for first, stop in spans:
        if stop + 1 in ends and words.forms[stop] == "of":
            stop = ends[stop + 1]
        if words.forms[stop - 1] not in grammar.never_antecedents:
            yield first, stop


def _as_a_fact(clause: str, grammar: Grammar) -> Iterator[str]:
    clause = without_joiners(clause, grammar.code)
    if grammar.fact and 0 < len(clause) <= _LONGEST_FACT and not clause.endswith("?"):
        words = grammar.words(clause, 0, len(clause))
        common = words.classes[0] in _NEVER_A_NAME or words.forms[0] in grammar.function_words
        lower = common and words.forms[0] != "i"
        yield f"{grammar.fact} {clause[0].lower() if lower else clause[0]}{clause[1:].rstrip('.')}"
