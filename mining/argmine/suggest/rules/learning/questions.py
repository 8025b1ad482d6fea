"""An annotated document as questions that a model can be fitted to and tested on."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from argmine.document.model import Document, Graph, Stance
from argmine.document.spans import set_aside_in
from argmine.suggest.cue_kinds import ARGUING
from argmine.suggest.ranking import aimed_at, bears_on, links_among, passage_of
from argmine.suggest.rules.cues.patterns import CueMatch
from argmine.suggest.rules.grammar import Grammar
from argmine.suggest.rules.learning import features
from argmine.suggest.rules.links.ranker import Ranker
from argmine.suggest.rules.statements.clauses import clauses, cuts
from argmine.suggest.rules.statements.markdown import unmarked
from argmine.suggest.rules.statements.sentences import chunks, is_heading, sentence_in
from argmine.suggest.rules.word_classes import DIVIDERS
from argmine.suggest.rules.words import Words
from argmine.text.coverage import Coverage
from argmine.text.paragraphs import paragraphs
from argmine.text.quotes import extent

FindCues = Callable[[str, Sequence[Words]], list[CueMatch]]

_OBJECTING = ("rebuts", "undermines", "undercuts", "supersedes")


@dataclass(frozen=True)
class Example:
    """One decision of an annotator's: some options, each with its features and its answer."""

    part: str
    options: Sequence[Sequence[str]]
    answers: Sequence[bool]
    rules_right: bool


def questions(
    document: Document, graph: Graph, grammar: Grammar, find_cues: FindCues
) -> Iterator[Example]:
    """What a document teaches. It needs its text, and `at` filled in. Open work teaches nothing."""
    text = unmarked(document.text or "")
    decided = {c.at: c.disposition in ARGUING for c in document.candidates if c.disposition}
    arguing = Coverage(at for at, argues in decided.items() if argues)
    aside = Coverage([set_aside_in(document)])
    any_decision = Coverage([*decided, set_aside_in(document)])
    spans = [statement.at for statement in graph.statements.values() if statement.at]
    marked = Coverage(spans)
    edges = sorted({edge for span in spans for edge in extent(span)})
    undecided = Coverage(s.at for s in document.statements.values() if s.proposed)
    # In unfinished work, nobody may have read beyond the last statement.
    read_to = len(text) if document.finished else max(edges, default=0)

    for chunk in chunks(text, grammar):
        for cue in find_cues(text, chunk) if decided or document.set_aside else ():
            if any_decision.shared(span := ((cue.start, cue.end),)):
                argues = bool(arguing.shared(span))
                by_rule = cue.rule.likely in ARGUING
                seen = features.cue_features(cue, sentence_in(chunk, cue.start))
                yield Example("candidates", [seen], [argues], argues == by_rule)
        for words in chunk:
            start, end = words.edges[0], words.edges[-1]
            was_read = start < read_to or aside.shared(((start, end),))
            if was_read and not undecided.shared(((start, end),)):
                inside = edges[bisect_left(edges, start) : bisect_left(edges, end)]
                yield from _of_sentence(text, words, inside, marked, grammar)
    yield from _of_links(text, graph, grammar)


def _of_sentence(
    text: str, words: Words, edges: Sequence[int], marked: Coverage, grammar: Grammar
) -> Iterator[Example]:
    by_rule = cuts(words, grammar)
    places = features.cut_features(words, by_rule, grammar)
    cut_at = {_word_at(words, edge) for edge in edges} & places.keys()
    start, end = words.edges[0], words.edges[-1]
    if places and marked.shared(((start, end),)):
        answers = [index in cut_at for index in places]
        yield Example("boundaries", list(places.values()), answers, cut_at == set(by_rule))
    for span in clauses(words, sorted(cut_at), grammar):
        wanted = 2 * marked.shared(span) > sum(stop - first for first, stop in span)
        seen = features.statement_features(text, span, words, grammar)
        yield Example("statements", [seen], [wanted], wanted != is_heading(text, words, grammar))


def _word_at(words: Words, offset: int) -> int:
    """The first word from an offset on, dividing punctuation aside."""
    index = bisect_left(words.edges[1:-1:2], offset)
    return len(words.classes) - len(words.classes[index:].lstrip(DIVIDERS))


def _of_links(text: str, graph: Graph, grammar: Grammar) -> Iterator[Example]:
    """The links as the app would suggest them: with no main claim marked, and with those marked.

    The ranker looks only at the links of earlier statements, so it never sees the answer.
    """
    ids, passage = passage_of(text, paragraphs(text), graph)
    passage = replace(passage, confirmed=links_among(ids, bears_on(graph, set(ids))))
    yield from _of_ranker(Ranker(replace(passage, main_claims=()), grammar), graph, ids)
    if passage.main_claims:
        for each in _of_ranker(Ranker(passage, grammar), graph, ids):
            yield replace(each, part=f"{each.part}_with_main_claims")


def _of_ranker(ranker: Ranker, graph: Graph, ids: Sequence[str]) -> Iterator[Example]:
    targets_of = bears_on(graph, set(ids))
    for source, id in enumerate(ids):
        if id in targets_of and (links := features.link_features(ranker, source)):
            answers = [ids[target] in targets_of[id] for target in links]
            yield Example("links", list(links.values()), answers, answers[0])
    number = {id: index for index, id in enumerate(ids)}
    for link in graph.links.values():
        objects = isinstance(link, Stance) and link.type in _OBJECTING
        targets = [number[id] for id in aimed_at(graph, link) if id in number]
        for source in (number[id] for id in link.inputs if id in number):
            by_rule = ranker.sides.opposed(source, targets)
            for target, seen in features.against_features(ranker, source, targets).items():
                yield Example("against", [seen], [objects], objects == (target in by_rule))
