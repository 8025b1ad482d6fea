"""Where sentences end. Each end is decided by its surroundings alone, so the cost is local."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from argmine.suggest.rules.grammar import Grammar
from argmine.suggest.rules.word_classes import WordClass, Words, any_of
from argmine.text.prose import HIDDEN, NEW_TURN, without_marks
from argmine.text.quotes import Fragment
from argmine.text.words import OTHER_STOPS, RAISED_MARK

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


# A longer stretch with no end in it is cut at a space.
LONGEST_SENTENCE = 2000

_BULLET = (
    r"(?:[-*+•◦▪–]|#{1,6}|\[[ x]\]"
    r"|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[ivx]{2,4})\)|\d{1,2}(?:\.\d{1,2})*\.)"
)
_MARKER = re.compile(rf"\s*(?:{_BULLET}[ \t]+)*")
_LIST_ITEM = re.compile(rf"[ \t]*{_BULLET}[ \t]")
# A sentence keeps its closing quotes. A footnote mark after them belongs to no sentence.
_STOP = re.compile(
    r"""([.!?…][.!?…]{0,5}(?:[ \xa0]\.(?!\w)){0,5}(?:\s?»)?["'”’“»«)\]*_]{0,4}
    (?:[ \xa0\u2009\u202f](?:[”’]|["'](?!\S))){0,3})
    (?:\ ?\[[\d,–\ -]{1,20}\]|\(\d{1,2}\)|(?<=[a-z)]\.)\d{1,2}(?:[,–-]\d{1,2})*){0,5}"""
    + rf"(?:{RAISED_MARK})?(?=\s)|[\n\u2029]"
    + rf"|[{OTHER_STOPS}][{OTHER_STOPS}]{{0,3}}[”’」』）]{{0,2}}",
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r"""\s*["'“‘„«»¿¡(\[*_]{0,3}(\w{0,60})(\.?)""")
# Three spaced dots stand for words that were left out. A fourth is a full stop.
_OMISSION = re.compile(r"\.\s\.\s\.")
_LAST_WORD = re.compile(r"[\w.]*\Z")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)*[^\W\d]")
_CAPITALS = re.compile(r"(\w+)(\s|[+&/])([A-Z]+)\Z")
_TITLES = ("MR", "MRS", "MESSRS", "DR", "PROF", "HON", "REV", "SEN", "REP", "GOV")
_ORDINAL = re.compile(r"\d{1,2}(?:st|nd|rd|th|d)")
_BLANK_LINE = re.compile(r"[^\S\n\f]*(?:[\n\f]|\Z)")
_WORD = re.compile(r"\w")
_LETTERS = re.compile(r"[^\W\d]+")
_CAPITALISED = re.compile(r"[A-ZÄÖÜ][a-zäöü]")
_ENDS_PROSE = any_of("stop question_mark quote")
_NOUNS = any_of("noun plural")
_AFTER_A_NOUN = any_of("conjunction preposition")
_LONGEST_HEADING = 80
_SHORT_LINE = 40
_WIDEST_WRAP = 130
_SHORTEST_CITATION = 7  # the marks of emphasis are shorter
# spaCy gets about this many characters at a time, which bounds its memory.
_CHUNK = 20_000


def sentences(text: str, grammar: Grammar) -> Iterator[Fragment]:
    """The sentences, headings and list items of a text, without bullets and outer white space."""
    start = 0
    for stop in _STOP.finditer(text):
        if _ends_sentence(text, stop, grammar):
            yield from _pieces(text, start, stop.end(1) if stop[1] else stop.end())
            start = stop.end()
    yield from _pieces(text, start, len(text))


def chunks(text: str, grammar: Grammar) -> Iterator[list[Words]]:
    """A text's sentences as words, some at a time."""
    chunk: list[Words] = []
    for start, end in sentences(text, grammar):
        if chunk and end - chunk[0].edges[0] > _CHUNK:
            yield chunk
            chunk = []
        chunk.append(grammar.words(text, start, end))
    if chunk:
        yield chunk


def sentence_in(chunk: Sequence[Words], offset: int) -> Words:
    return chunk[bisect_right(chunk, offset, key=lambda words: words.edges[0]) - 1]


def sentence_at(text: str, offset: int, grammar: Grammar) -> Fragment:
    """The sentence at an offset. Between two it is the next; with none near, it is empty."""
    # Starting on a fixed grid keeps the cuts in an endless sentence from moving with the offset.
    shift = max(0, (offset // LONGEST_SENTENCE - 1) * LONGEST_SENTENCE)
    nearby = without_marks(text[shift : offset + 2 * LONGEST_SENTENCE])
    found = (offset, offset)
    for start, end in sentences(nearby, grammar):
        found = (shift + start, shift + end)
        if offset < found[1]:
            break
    return found


def may_assert(sentence: Words, grammar: Grammar) -> bool:
    return bool(grammar.shapes["may_assert"].search(sentence.classes))


def is_heading(text: str, sentence: Words, grammar: Grammar) -> bool:
    """Do these lines name a topic, greet or sign off, rather than assert something?"""
    start, end = sentence.edges[0], sentence.edges[-1]
    before = text[max(0, start - 12) : start].rpartition("\n")[2]
    if before.startswith("#"):
        return True
    if before.strip() or not _BLANK_LINE.match(text, end):
        return False
    return _frames_a_letter(text, start, end, grammar) or (
        end - start <= _LONGEST_HEADING
        and sentence.classes[-1] not in _ENDS_PROSE
        and not any(stop in sentence.forms[-2:] for stop in OTHER_STOPS)
        and bool(_WORD.search(text, end))
        and (
            text[start:end].istitle()
            or bool(grammar.shapes["heading"].match(sentence.classes))
            or not grammar.shapes["finite"].search(sentence.classes)
        )
    )


def _frames_a_letter(text: str, start: int, end: int, grammar: Grammar) -> bool:
    """Are these whole lines a salutation, a closing formula or a signature?

    A last line with no stop may be a claim whose verb is not known, so that alone is not enough.
    """
    lines = [line.strip() for line in text[start:end].split("\n") if line.strip()]
    if not (grammar.is_own and all(_is_label(line, grammar) for line in lines)):
        return False
    if _greets(lines[0], grammar):
        return True
    earlier = text[max(0, start - LONGEST_SENTENCE) : start]
    above = earlier.rstrip().rpartition("\n")[2].strip()
    in_one_block = earlier[len(earlier.rstrip()) :].count("\n") == 1
    if (in_one_block or above.endswith(",")) and _is_label(above, grammar):
        lines.insert(0, above)
    follows_prose = any(stop in earlier for stop in ".!?")
    appeals = grammar.shapes["appeal"].match(grammar.words(lines[0], 0, len(lines[0])).classes)
    return follows_prose and not appeals and any(_signs_off(line, grammar) for line in lines)


def _is_label(line: str, grammar: Grammar) -> bool:
    """Is this a short line with no verb and no sentence end? "May" and "Works" may be names."""
    if not 0 < len(line) <= _LONGEST_HEADING:
        return False
    words = grammar.words(line, 0, len(line))
    if words.classes[-1] in _ENDS_PROSE and not grammar.may_abbreviate("".join(words.forms[-2:-1])):
        return False
    first = max(grammar.greetings.at(words.forms, 0), default=(0, True))[0]
    classes = "".join(
        WordClass.NOUN if index and _CAPITALISED.match(line, words.start(index)) else word_class
        for index, word_class in enumerate(words.classes)
    )[first:]
    return line.istitle() or not grammar.shapes["finite"].search(classes)


def _greets(line: str, grammar: Grammar) -> bool:
    """Is this like "Liebe Eva,"? In "Liebe zur Natur," the first word is a noun."""
    words = grammar.words(line, 0, len(line))
    return line.endswith((",", ":")) and any(
        words.classes[stop] not in _AFTER_A_NOUN for stop, _ in grammar.greetings.at(words.forms, 0)
    )


def _signs_off(line: str, grammar: Grammar) -> bool:
    """Is this like "Yours,", like "Tom", or like "Tom Walsh, resident"?"""
    return (
        (line.endswith(",") and len(line) < _SHORT_LINE)
        or bool(_name(line, grammar))
        or len(_name(line.partition(",")[0], grammar)) > 1
    )


def _name(line: str, grammar: Grammar) -> list[str]:
    """The words of a line that is only a name, without such as the "of" in "Friends of Easton"."""
    words = [word for word in _LETTERS.findall(line) if word.lower() not in grammar.function_words]
    return [] if line.isupper() or any(map(str.islower, words)) else words


def _pieces(text: str, start: int, end: int) -> Iterator[Fragment]:
    """A sentence without its bullet and outer white space, in pieces if it is too long."""
    if marker := _MARKER.match(text, start, end):
        start = marker.end()
    while start < end:
        stop = end
        if end - start > LONGEST_SENTENCE:
            limit = start + LONGEST_SENTENCE
            stop = text.rfind(" ", start, limit) + 1 or limit
        piece = text[start:stop]
        if _WORD.search(piece):
            yield stop - len(piece.lstrip()), start + len(piece.rstrip())
        start = stop


def _ends_sentence(text: str, stop: re.Match[str], grammar: Grammar) -> bool:
    mark, at = stop[0], stop.start()
    if mark == "\n":
        return _ends_at_line_break(text, at) or _ends_a_salutation(text, at, grammar)
    if mark[0] in OTHER_STOPS or mark == NEW_TURN:
        return True
    if _OMISSION.fullmatch(mark):
        return False
    following = _NEXT_WORD.match(text, stop.end())
    word, dot = following.groups() if following else ("", "")
    if mark[0] != "." or mark.startswith(("..", ". .")):
        return not word[:1].islower() and text[at - 1 : at] not in "(["
    token = text[max(0, at - 12) : at].rpartition(" ")[2]
    last = _LAST_WORD.search(token)
    before = last[0].lower() if last else ""
    if word.istitle() and not dot and _ends_with_a_name(text, at, grammar):
        return True
    if before in grammar.abbreviations or _precedes_a_surname(text, at, word, grammar):
        return False
    if before.replace(".", "").isdigit() and _numbers_an_item(text, at, before):
        return False
    if _ORDINAL.fullmatch(before) and text.endswith(f": {before}", 0, at):  # "these: 1st. The"
        return False
    if (
        grammar.may_abbreviate(before)
        or (_INITIALS.fullmatch(before) and before.islower())  # not in a script without capitals
        or (not grammar.is_own and "." in token[-4:])  # initials that have vowel signs
        or (grammar.ordinals and before.isdigit() and len(before) <= 2)
    ):
        return word.istitle() and not dot and grammar.opens_sentences(word.lower())
    if not before and word[:1].isdigit():  # "P <. 01"
        return text[at - 1] in ")]%"
    # Some people type no capitals, and some names have none ("mRNA").
    return not word.islower() or (len(before) > 3 and mark == "." and grammar.is_own)


def _ends_a_salutation(text: str, at: int, grammar: Grammar) -> bool:
    """A letter may go on in the very next line, as a sentence does after any other comma."""
    start = _line_start(text, at)
    line = text[start:at].strip()
    if not (grammar.is_own and line.endswith((",", ":")) and _is_label(line, grammar)):
        return False
    if _greets(line, grammar):
        return not line[0].islower()
    # "Sir,", but not "In Easton," or "Allegedly,".
    opens_with_a_noun = grammar.words(line, 0, len(line)).classes[0] in _NOUNS
    goes_on = text[at + 1 : at + _SHORT_LINE].lstrip()[:1].islower()
    return not start and opens_with_a_noun and not goes_on and bool(_name(line, grammar))


def _ends_with_a_name(text: str, at: int, grammar: Grammar) -> bool:
    """Are the capitals before a full stop a name, as in "plan B", "R&D" and "seen on CT"?"""
    found = text[at - 1 : at].isupper() and _CAPITALS.search(text, max(0, at - 30), at)
    if not (found and grammar.is_own):
        return False
    word, gap, capitals = found.groups()
    if len(capitals) > 1:  # "said MR. Justice Elm" has a title
        return word.islower() and capitals not in _TITLES
    return not gap.isspace() or word.lower() in grammar.lettered


def _precedes_a_surname(text: str, at: int, word: str, grammar: Grammar) -> bool:
    """Is this like "J. May" or "Dr. J.K. May", and not like "in the U.S. May we"?"""
    if not (grammar.is_own and word.lower() in grammar.surnames and text[at - 1 : at].isupper()):
        return False
    *earlier, initials = text[max(0, at - 30) : at].lower().split()
    has_title = bool(earlier) and earlier[-1].rstrip(".") in grammar.abbreviations
    return bool(_INITIALS.fullmatch(initials)) and (len(initials) == 1 or has_title)


def _numbers_an_item(text: str, at: int, number: str) -> bool:
    start = _line_start(text, at)
    opens_line = text[start:at].strip() == number
    return opens_line and (not start or _ends_at_line_break(text, start - 1))


def _line_start(text: str, at: int) -> int:
    """Where a line starts, or, if it is longer than wrapped lines are, a place inside it."""
    earliest = max(0, at - _WIDEST_WRAP - 1)
    return text.rfind("\n", earliest, at) + 1 or earliest


def _ends_at_line_break(text: str, at: int) -> bool:
    """Tell the end of a paragraph, heading or list item from a line that was merely wrapped."""
    line = text[_line_start(text, at) : at].strip()
    following = text[at + 1 : at + _WIDEST_WRAP].partition("\n")[0]
    if not line or not following.strip() or line.startswith("#"):
        return True
    first = following.lstrip()[0]
    if _LIST_ITEM.match(following):
        # "... under section" and "12. The appeal ..." may be one wrapped line and the next.
        wrapped = len(line) >= _SHORT_LINE and line[-1].isalpha() and not _LIST_ITEM.match(line)
        return not (wrapped and first.isdigit() and not following.lstrip().startswith("1."))
    if first in "=-" and not following.strip("=- \r"):
        return True
    if first.islower() or line.endswith((",", "-")):
        return False
    if HIDDEN * _SHORTEST_CITATION in text[_line_start(text, at) : at]:
        return False  # the length of the line says nothing
    if len(line) >= _WIDEST_WRAP:
        return True
    if _LIST_ITEM.match(line) and not following[0].isspace() and len(line) < _SHORT_LINE:
        return True
    # A wrapped line is full: the next word would not have fitted on it.
    return (
        len(line) + len(following.split()[0]) < min(len(following.strip()), _LONGEST_HEADING) * 0.8
    )


# Sentences and word classes as a spaCy pipeline sees them, for `--model`.

# The grammar lists the words of the other classes, and tells them apart more finely than tags do.
_GUESSED = any_of("noun plural adjective verb verb_s past participle gerund")
_BY_TAG = {"ADJ": WordClass.ADJECTIVE, "ADV": WordClass.ADVERB, "PROPN": WordClass.NOUN}


def as_parsed(
    text: str,
    by_rule: Sequence[Words],
    doc: "Doc",
    offset_of: Callable[[int], int],
    grammar: Grammar,
) -> list[Words]:
    """Some sentences again, with whichever of their bounds and tags the pipeline has set."""
    sentences = list(by_rule)
    if doc.has_annotation("SENT_START"):
        starts = [offset_of(sentence[0].idx) for sentence in doc.sents]
        bounds = _bounds(text, by_rule, starts, grammar)
        sentences = [grammar.words(text, start, end) for start, end in bounds]
    if doc.has_annotation("POS"):
        tokens = {offset_of(token.idx): token for token in doc}
        sentences = [_tagged(words, tokens, grammar) for words in sentences]
    return sentences


def _bounds(
    text: str, by_rule: Sequence[Words], starts: Sequence[int], grammar: Grammar
) -> Iterator[Fragment]:
    """The pipeline sees no line breaks, so paragraphs, headings and list items still end one."""
    stretches = [(by_rule[0].edges[0], by_rule[0].edges[-1])]
    for before, words in pairwise(by_rule):
        gap = text[before.edges[-1] : words.edges[0]]
        wrapped = gap.count("\n") == 1 and before.classes.endswith(WordClass.STOP)
        if gap.isspace() and ("\n" not in gap or wrapped):
            stretches[-1] = stretches[-1][0], words.edges[-1]
        else:
            stretches.append((words.edges[0], words.edges[-1]))
    for start, end in stretches:
        inside = starts[bisect_right(starts, start) : bisect_left(starts, end)]
        for first, stop in pairwise([start, *inside, end]):
            yield from _pieces(text, first, stop)


def _tagged(words: Words, tokens: dict[int, "Token"], grammar: Grammar) -> Words:
    classes = list(words.classes)
    for index, guess in enumerate(classes):
        token = tokens.get(words.start(index))
        # spaCy parts "co-ordinate", and the tag of "co" says nothing of the whole.
        if guess in _GUESSED and token is not None and len(token) == len(words.forms[index]):
            tagged = _class_of(token) or guess
            classes[index] = grammar.merged_classes.get(tagged, tagged)
    return replace(words, classes="".join(classes))


def _class_of(token: "Token") -> WordClass | None:
    morph = token.morph
    if token.pos_ == "NOUN":
        return WordClass.PLURAL if "Number=Plur" in morph else WordClass.NOUN
    if token.pos_ != "VERB":
        return _BY_TAG.get(token.pos_)
    if "VerbForm=Part" in morph or "VerbForm=Ger" in morph:
        return WordClass.GERUND if "Tense=Pres" in morph else WordClass.PARTICIPLE
    if "Tense=Past" in morph:
        return WordClass.PAST
    return WordClass.VERB_S if "Person=3" in morph else WordClass.VERB
