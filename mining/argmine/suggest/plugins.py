"""Engines from other packages: finding one by its entry point, and checking what it returns."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import EntryPoint, entry_points
from typing import Any, get_args

from argmine.document.model import Disposition, Document, Side
from argmine.edits.statements import wording
from argmine.errors import ArgmineError, did_you_mean, own_fault
from argmine.storage.conform import misfits
from argmine.suggest.engine import (
    BUILT_IN,
    LLM,
    Cue,
    Draft,
    EngineOptions,
    Learning,
    Outcome,
    Passage,
    Ranking,
)
from argmine.suggest.rules import RuleEngine
from argmine.text.quotes import Fragment, Span
from argmine.text.words import shorten

_GROUP = "argmine.engines"


class PluginEngine:
    """Another package's engine as a whole `Suggester`. Its faults become errors that name it."""

    def __init__(self, name: str, options: EngineOptions) -> None:
        self.name, self.language = name, options.language
        self.learned = ""
        self.notices: list[str] = []
        self._rules = RuleEngine(EngineOptions(options.language))
        entry = _entry_point(name)
        with self._blamed(f"loading {entry.value}"):
            self._engine = entry.load()(options)
            for method in ("cues", "statements", "targets"):
                _expect(hasattr(self._engine, method), f"an engine with {method}()", self._engine)
        if hasattr(self._engine, "draft"):
            self.draft = self._draft

    def check(self) -> None:
        if hasattr(self._engine, "check"):
            with self._blamed("check()"):
                self._engine.check()

    def cues(self, text: str) -> list[Cue]:
        with self._blamed("cues()"):
            cues = [_cue(cue, text, self.name) for cue in self._engine.cues(text)]
        return sorted(cues, key=lambda cue: cue.start)

    def statements(self, text: str) -> list[Span]:
        with self._blamed("statements()"):
            return sorted(_span(span, text) for span in self._engine.statements(text))

    def targets(self, passage: Passage, sources: Sequence[int]) -> list[Ranking]:
        with self._blamed("targets()"):
            found = list(self._engine.targets(passage, sources))
            _expect(len(found) == len(sources), "one Ranking for each source", found)
            return [_ranking(*pair, passage) for pair in zip(found, sources, strict=True)]

    def _draft(self, document: Document, within: Fragment | None = None) -> Draft:
        with self._blamed("draft()"):
            found = self._engine.draft(document, within)
            _expect(isinstance(found, Draft), "a Draft", found)
            proposals = found.proposals
            _expect(isinstance(proposals, Document), "a Document of proposals", proposals)
            faults = [each.message for each in misfits(proposals)]
            _expect(not faults, "proposals that a file can hold", faults)
            cues = tuple(replace(cue, rule=cue.rule or self.name) for cue in proposals.candidates)
            return Draft(replace(proposals, candidates=cues), [*map(_sentence, found.notices)])

    def wordings(self, text: str, spans: Sequence[Span]) -> list[str]:
        if not hasattr(self._engine, "wordings"):
            return [self.without_joiners(wording(text, span)) for span in spans]
        with self._blamed("wordings()"):
            found = list(map(_sentence, self._engine.wordings(text, spans)))
            _expect(len(found) == len(spans), "one wording for each span", found)
            return found

    def without_joiners(self, sentence: str) -> str:
        with self._blamed("without_joiners()"):
            found = self._method("without_joiners")(sentence)
            return _sentence(found) if sentence.strip() else sentence

    def paragraphs(self, text: str) -> list[Fragment]:
        with self._blamed("paragraphs()"):
            return sorted(_fragment(found, text) for found in self._method("paragraphs")(text))

    def points(self, passage: Passage) -> list[int]:
        with self._blamed("points()"):
            return _indexes(self._method("points")(passage), passage)

    def sentence_at(self, text: str, offset: int) -> Fragment:
        with self._blamed("sentence_at()"):
            return _fragment(self._method("sentence_at")(text, offset), text)

    def clause_at(self, text: str, offset: int) -> Fragment:
        with self._blamed("clause_at()"):
            return _fragment(self._method("clause_at")(text, offset), text)

    def learn(self, documents: Sequence[Document]) -> Learning:
        if not hasattr(self._engine, "learn"):
            raise ArgmineError(f"The engine '{self.name}' does not learn. Use --engine {BUILT_IN}.")
        with self._blamed("learn()"):
            found = self._engine.learn(documents)
            _expect(isinstance(found, Learning), "a Learning", found)
            outcomes = list(found.outcomes)
            _expect(all(isinstance(each, Outcome) for each in outcomes), "Outcomes", outcomes)
            return Learning(json.loads(json.dumps(dict(found.data))), outcomes)

    def _method(self, name: str) -> Any:
        return getattr(self._engine if hasattr(self._engine, name) else self._rules, name)

    @contextmanager
    def _blamed(self, doing: str) -> Iterator[None]:
        try:
            yield
        except (ArgmineError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            if own_fault(error) is None:
                raise
            raise ArgmineError(
                f"The engine '{self.name}' failed in {doing} ({type(error).__name__}: {error}). "
                f"Use --engine {BUILT_IN}, or set ARGMINE_DEBUG=1 for details to give its authors."
            ) from error


def _entry_point(name: str) -> EntryPoint:
    installed = entry_points(group=_GROUP)
    found = list(installed.select(name=name))
    if not found:
        names = [BUILT_IN, *sorted({LLM, *installed.names} - {BUILT_IN})]
        remedy = did_you_mean(name, names) or f" Install it, or use one of: {', '.join(names)}."
        raise ArgmineError(f"No engine named '{name}' is installed.{remedy}")
    if len(found) > 1:
        packages = " and ".join(sorted(entry.dist.name for entry in found if entry.dist))
        raise ArgmineError(f"{packages} each have an engine named '{name}'. Keep only one.")
    return found[0]


def _expect(holds: bool, wanted: str, got: object) -> None:
    if not holds:
        raise ValueError(f"expected {wanted}, not {shorten(repr(got), 100)}")


def _fragment(got: Any, text: str) -> Fragment:
    is_pair = isinstance(got, tuple | list) and [type(edge) for edge in got] == [int, int]
    _expect(is_pair and 0 <= got[0] <= got[1] <= len(text), "(start, end) within the text", got)
    return got[0], got[1]


def _span(got: Any, text: str) -> Span:
    is_span = isinstance(got, tuple | list) and bool(got) and not isinstance(got[0], int)
    _expect(is_span, "a span such as ((0, 9),)", got)
    span = tuple(_fragment(fragment, text) for fragment in got)
    edges = [edge for fragment in span for edge in fragment]
    has_words = all(text[start:end].strip() for start, end in span)
    _expect(has_words and edges == sorted(edges), "words of the text, in their order", got)
    return span


def _cue(got: Cue, text: str, engine: str) -> Cue:
    _expect(isinstance(got, Cue), "a Cue", got)
    _span([(got.start, got.end)], text)
    _expect(isinstance(got.kind, str) and isinstance(got.rule, str), "a kind and a rule", got)
    _expect(got.likely in (None, *get_args(Disposition)), "a disposition", got.likely)
    _expect(got.premise_side in (None, *get_args(Side)), "before or after", got.premise_side)
    # A candidate with no rule counts as an annotator's own.
    return replace(got, rule=got.rule or engine)


def _ranking(got: Ranking, source: int, passage: Passage) -> Ranking:
    _expect(isinstance(got, Ranking), "a Ranking", got)
    others = [index for index in _indexes(got.order, passage) if index != source]
    certainty = {index: float(each) for index, each in got.certainty.items()}
    _expect(all(0 <= each <= 1 for each in certainty.values()), "certainties from 0 to 1", got)
    reasons = {index: str(why) for index, why in got.why.items()}
    return Ranking(others, set(got.against), reasons, certainty)


def _indexes(got: Iterable[int], passage: Passage) -> list[int]:
    indexes, count = list(got), len(passage.statements)
    is_sound = all(type(index) is int and 0 <= index < count for index in indexes)
    _expect(is_sound, "indexes of the passage's statements", indexes)
    return list(dict.fromkeys(indexes))


def _sentence(got: str) -> str:
    _expect(isinstance(got, str) and bool(got.strip()), "a sentence", got)
    return got
