"""A text's cues, statements and link targets, by rule or with what was learned."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from argmine.document.model import Disposition
from argmine.suggest import features
from argmine.suggest.clauses import clauses, cuts
from argmine.suggest.grammar import Grammar, grammar_for
from argmine.suggest.markdown import unmarked
from argmine.suggest.model import Model
from argmine.suggest.passage import Passage
from argmine.suggest.patterns import Cue, load_rules
from argmine.suggest.sentences import is_heading, sentences
from argmine.suggest.words import Words
from argmine.text.quotes import Span

if TYPE_CHECKING:
    from argmine.suggest.finder import CueFinder

ARGUING: tuple[Disposition, ...] = ("connector", "lever", "stance")
# spaCy gets about this many characters at a time, which bounds its memory.
_CHUNK = 20_000
# Added to the learned log odds of a main claim, and of what the statement before bears on.
_KNOWN = 1.5


@dataclass(frozen=True)
class Suggester:
    """Everything that suggestions depend on. spaCy is loaded when cues are first wanted."""

    language: str = "en"
    patterns: Path | None = None
    pipeline: str = ""
    learned: Model = field(default_factory=Model)
    notices: tuple[str, ...] = ()  # what its user should know of its limits

    @property
    def grammar(self) -> Grammar:
        return grammar_for(self.language)

    @cached_property
    def finder(self) -> "CueFinder":
        from argmine.suggest.finder import CueFinder, load_pipeline

        rules = load_rules(self.language, self.patterns)
        return CueFinder(load_pipeline(self.language, self.pipeline), rules, self.grammar)

    def check(self) -> None:
        """Raise now any fault in the patterns or the pipeline."""
        if self.patterns or self.pipeline:
            self.analyse("A test.")

    def analyse(self, text: str) -> tuple[list[Cue], list[Span]]:
        """A text's cues and the spans of its statements, both in text order."""
        text = unmarked(text)
        cues: list[Cue] = []
        spans: list[Span] = []
        for chunk in chunks(text, self.grammar):
            cues += [
                self.judged(cue, sentence_of(cue, chunk)) for cue in self.finder.find(text, chunk)
            ]
            for words in chunk:
                spans += self.statements(text, words)
        return cues, spans

    def judged(self, cue: Cue, words: Words) -> Cue:
        """The cue, with another likely disposition where the team's files call for one."""
        if not (model := self.learned.candidates):
            return cue
        argues = model.score(features.cue_features(cue, words)) > 0
        if argues == (cue.likely in ARGUING):
            return cue
        return replace(cue, likely="connector" if argues else "no_argument")

    def statements(self, text: str, sentence: Words) -> list[Span]:
        grammar = self.grammar
        starts = cuts(sentence, grammar)
        if model := self.learned.boundaries:
            places = features.cut_features(sentence, starts, grammar)
            starts = [index for index, seen in places.items() if model.score(seen) > 0]
        spans = clauses(sentence, starts, grammar)
        if model := self.learned.statements:
            return [
                span
                for span in spans
                if model.score(features.statement_features(text, span, sentence, grammar)) > 0
            ]
        return [] if is_heading(text, sentence, grammar) else spans

    def ranked(self, passage: Passage, source: int) -> dict[int, str]:
        """A statement's targets, best first, each with a key of `passage.WHY`."""
        ranked = passage.ranked(source)
        if not (model := self.learned.links) or not ranked:
            return ranked
        links = features.link_features(passage, source)
        known = {*passage.main_claims, passage.confirmed.get(source - 1)}
        order = sorted(links, key=lambda to: -model.score(links[to]) - _KNOWN * (to in known))
        if order[0] != next(iter(ranked)) and ranked[order[0]] != "main-claim":
            ranked[order[0]] = "learned"
        return {target: ranked[target] for target in order}


def chunks(text: str, grammar: Grammar) -> Iterator[list[Words]]:
    """A text's sentences, some at a time."""
    chunk: list[Words] = []
    for start, end in sentences(text, grammar):
        if chunk and end - chunk[0].edges[0] > _CHUNK:
            yield chunk
            chunk = []
        chunk.append(grammar.words(text, start, end))
    if chunk:
        yield chunk


def sentence_of(cue: Cue, chunk: Sequence[Words]) -> Words:
    return chunk[bisect_right(chunk, cue.start, key=lambda words: words.edges[0]) - 1]
