"""Where a sentence divides into statements."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from argmine.suggest.rules.grammar import Grammar
from argmine.suggest.rules.sentences import sentence_at
from argmine.suggest.rules.word_classes import DIVIDERS, WordClass, Words, any_of, shape
from argmine.text.prose import without_marks
from argmine.text.quotes import Fragment, Span

# This many words beside a joining word hold a verb, whether or not the grammar knows it.
_SURELY_A_CLAUSE = 6
_BRACKETED = WordClass.CLOSING_BRACKET
_PUNCTUATION = any_of("punctuation")
_COORDINATING = any_of("conjunction semicolon colon dash")
_JOINING = any_of("subordinator conjunction adverb")
_OPENING_A_CLAUSE = any_of("that subordinator wh_word")
_BRACKETS = shape("opening_bracket [^opening_bracket closing_bracket]* closing_bracket")
_LEAD_IN = shape(
    "[quote opening_bracket]* ([^punctuation] closing_bracket)? (conjunction | adverb comma)?"
)
_QUOTATION_MARKS = frozenset('"“”„«»')
_STRONG_BREAKS = any_of("semicolon colon dash")
_ASKS = shape("conjunction? [auxiliary wh_word] [^semicolon colon dash]* question_mark")
_INSERTION = shape("comma [^comma semicolon colon]{2,12} comma")


def cuts(words: Words, grammar: Grammar) -> list[int]:
    """The words at which a new statement begins, after the first."""
    forms = words.forms
    # What stands in brackets neither divides a sentence nor completes a clause.
    classes = _BRACKETS.sub(lambda match: _BRACKETED * len(match[0]), words.classes)
    quoted = _quoted(words)
    finite, main = grammar.shapes["finite"], grammar.shapes["main"]
    joiners = grammar.cuts.lengths
    found: list[int] = []
    start = 0
    waiting = _opener(words, 0, grammar)
    for index in [i for i, form in enumerate(forms) if form in joiners or form == ","]:
        if classes[index] == _BRACKETED or index <= start or index in quoted:
            continue
        if _is_half_a_compound(words, index) or _is_half_a_compound(words, index - 1):
            continue
        if waiting and forms[index] == ",":
            has_verb = finite.search(classes, start, index)
            if not has_verb and not grammar.prepositions_too.isdisjoint(forms[start : start + 2]):
                waiting = ""  # "Since the war, ..."
            elif (has_verb or index - start > _SURELY_A_CLAUSE) and main.match(classes, index + 1):
                if waiting == "fronted":
                    found.append(start := index + 1)
                waiting = _opener(words, index + 1, grammar)
        elif (
            (waiting != "conditional" or _sets_off(classes, index, forms[index], grammar))
            and any(rule.holds(words, index, stop) for stop, rule in grammar.cuts.at(forms, index))
            and not _is_unasserted(words, start, index, grammar)
            and not grammar.shapes["unfinished"].search(classes, max(start, index - 3), index)
            and _is_complete(classes, start, index, forms[index], grammar)
        ):
            found.append(start := index + (classes[index] in DIVIDERS))
            # "A, and since B, C": the main clause is still to come.
            if not waiting and classes[index] in _COORDINATING:
                waiting = _opener(words, start, grammar)
    if found and grammar.shapes["reason_alone"].match(classes, found[-1]):
        found.pop()
    return _without_fragments(replace(words, classes=classes), found, grammar) if found else found


def clauses(words: Words, starts: Iterable[int], grammar: Grammar) -> list[Span]:
    """The spans between cuts, in text order. An inserted clause leaves a gap in its host."""
    spans: list[Span] = []
    for first, stop in pairwise([0, *starts, len(words.forms)]):
        host, inserted = [(first, stop)], []
        if not grammar.insertions.isdisjoint(words.forms[first:stop]):
            for comma in range(first + 1, stop - 1):
                match = _INSERTION.match(words.classes, comma, stop)
                if (
                    match
                    and words.forms[comma + 1] in grammar.insertions
                    and grammar.shapes["clause"].match(words.classes, comma + 2, match.end())
                ):
                    host, inserted = [(first, comma), (match.end(), stop)], [match.span()]
                    break
        for parts in (host, inserted):
            if span := tuple(filter(None, (_fragment(words, *part) for part in parts))):
                spans.append(span)
    return spans


def clause_at(text: str, offset: int, grammar: Grammar) -> Fragment:
    """The innermost clause at an offset. Between two it is the next."""
    start, end = sentence_at(text, offset, grammar)
    words = grammar.words(without_marks(text[start:end]), 0, end - start)
    spans = clauses(words, cuts(words, grammar), grammar)
    parts = sorted((start + first, start + stop) for span in spans for first, stop in span)
    return next((part for part in parts if offset < part[1]), parts[-1] if parts else (start, end))


def _fragment(words: Words, first: int, stop: int) -> Fragment | None:
    classes = words.classes[first:stop]
    if not classes.strip(_PUNCTUATION):
        return None
    first, stop = stop - len(classes.lstrip(DIVIDERS)), first + len(classes.rstrip(DIVIDERS))
    return words.start(first), words.end(stop - 1)


def _quoted(words: Words) -> set[int]:
    """The words that a sentence quotes. Taken out of it, they would seem to be asserted."""
    marks = [index for index, form in enumerate(words.forms) if form in _QUOTATION_MARKS]
    if len(marks) % 2 and not _opens_a_quotation(words, marks[0]):
        del marks[0]  # it closes one that began in an earlier sentence
    bounds = zip(marks[::2], [*marks[1::2], len(words.forms)], strict=False)
    return {index for first, last in bounds for index in range(first, last)}


def _opens_a_quotation(words: Words, index: int) -> bool:
    return index + 1 < len(words.forms) and words.end(index) == words.start(index + 1)


def _is_half_a_compound(words: Words, index: int) -> bool:
    """Is this the hyphen of "pre- and post-war"?"""
    return (
        0 < index < len(words.forms) - 1
        and words.forms[index] == "-"
        and words.end(index - 1) == words.start(index) == words.end(index) - 1
        and words.end(index) < words.start(index + 1)
        and words.classes[index + 1] == WordClass.CONJUNCTION
    )


def _is_unasserted(words: Words, start: int, index: int, grammar: Grammar) -> bool:
    """May what follows this joiner still belong to a question, a condition or a denial?"""
    if words.classes[index] in _STRONG_BREAKS:
        return False
    if _ASKS.match(words.classes, start):
        return True
    last_comma = words.classes.rfind(WordClass.COMMA, start, index)
    since = range(max(start, last_comma + 1), index)
    return words.forms[index] != "," and any(grammar.suspending.at(words.forms, i) for i in since)


def _sets_off(classes: str, index: int, joiner: str, grammar: Grammar) -> bool:
    """Does this joiner end a conditional that had no comma, as in "If so we stay, but ..."?"""
    return classes[index - 1] == WordClass.COMMA and joiner not in grammar.conjunctions


def _is_complete(classes: str, start: int, index: int, joiner: str, grammar: Grammar) -> bool:
    """Is there a whole clause from `start` up to the joining word at `index`?"""
    shapes, before = grammar.shapes, classes[start:index]
    if joiner in grammar.conjunctions:
        # In "that the state and the city must", the clause that opened last still lacks its verb.
        return bool(shapes["finite"].search(before, max(0, *map(before.rfind, _OPENING_A_CLAUSE))))
    if shapes["finite"].search(before):
        return True
    # In "Old trams, though they are slow, work", the verb is still to come.
    if classes[index] not in _JOINING or shapes["interruption"].match(classes, index - 1):
        return False
    return len(before) > _SURELY_A_CLAUSE or bool(shapes["plain_clause"].fullmatch(before))


def _opener(words: Words, index: int, grammar: Grammar) -> str:
    """The kind of subordinate clause that opens at a word, if any: fronted or conditional."""
    if lead_in := _LEAD_IN.match(words.classes, index):
        index = lead_in.end()
    index = max(grammar.lead_ins.at(words.forms, index), default=(index, True))[0]
    return max(grammar.openers.at(words.forms, index), default=(0, ""))[1]


# Telling a clause that can stand alone from a fragment, and the words that complete one.


def _without_fragments(words: Words, starts: Sequence[int], grammar: Grammar) -> list[int]:
    """Of the words at which statements might begin, those that begin a whole one."""
    kept, host = [], 0
    for first, stop in pairwise([*starts, len(words.forms)]):
        opening = after_joiners(words, first, grammar)
        if _lacks_its_opening(words, opening, stop, grammar):
            if _shared(words, host, first, grammar):
                kept.append(first)
        elif grammar.shapes["whole"].match(words.classes, opening, stop) or any(
            " ".join(words.forms[first : first + length]) in grammar.relatives for length in (1, 2)
        ):
            kept.append(host := first)
    return kept


def omitted(words: Words, starts: Sequence[int], first: int, grammar: Grammar) -> range:
    """The earlier words that the clause at `first` goes on from, if it cannot do without them.

    They are "trams" in "Trams are dear, but last long", and "we deny that" in "We deny that it is
    dear; and that it is slow".
    """
    host = 0
    for start, stop in pairwise([*starts, len(words.forms)]):
        if not _lacks_its_opening(words, after_joiners(words, start, grammar), stop, grammar):
            host = start
        elif start == first:
            return _shared(words, host, first, grammar)
    return range(0)


def after_joiners(words: Words, index: int, grammar: Grammar) -> int:
    """The first word from here on that does more than join a clause to another."""
    while found := grammar.joiners.at(words.forms, index):
        index = max(found)[0]
    return index


def _lacks_its_opening(words: Words, opening: int, stop: int, grammar: Grammar) -> bool:
    return bool(grammar.shapes["continuation"].match(words.classes, opening, stop))


def _shared(words: Words, host: int, first: int, grammar: Grammar) -> range:
    """What the clause at `first` shares with that at `host`. It is empty where in doubt."""
    classes, host = words.classes, after_joiners(words, host, grammar)
    opening = after_joiners(words, first, grammar)
    if words.forms[opening] in grammar.commands:
        return range(0)
    if classes[opening] == WordClass.THAT:
        match = grammar.shapes["that_frame"].match(classes, host, first)
    else:
        match = grammar.shapes["lone_subject"].match(classes, host, first)
    # "Nobody pays, but rides" does not say that nobody rides.
    return (
        range(*match.span()) if match and words.forms[host] not in grammar.negatives else range(0)
    )
