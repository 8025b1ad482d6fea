"""What the rules learned, and how it changes their suggestions."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from argmine.document.model import Disposition
from argmine.suggest.cue_kinds import ARGUING
from argmine.suggest.rules.cues.patterns import CueMatch
from argmine.suggest.rules.grammar import Grammar
from argmine.suggest.rules.learning import features
from argmine.suggest.rules.links.ranker import Ranker
from argmine.suggest.rules.statements.clauses import clauses, cuts
from argmine.suggest.rules.statements.sentences import is_heading
from argmine.suggest.rules.words import Words
from argmine.text.quotes import Span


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
            argues = self.candidates.score(features.cue_features(cue, sentence)) > 0
            if argues != (cue.rule.likely in ARGUING):
                return "connector" if argues else "no_argument"
        return cue.rule.likely

    def spans(self, text: str, sentence: Words, grammar: Grammar) -> list[Span]:
        """The statements of one sentence."""
        starts = cuts(sentence, grammar)
        if model := self.boundaries:
            places = features.cut_features(sentence, starts, grammar)
            starts = [index for index, seen in places.items() if model.score(seen) > 0]
        spans = clauses(sentence, starts, grammar)
        if model := self.statements:
            return [
                span
                for span in spans
                if model.score(features.statement_features(text, span, sentence, grammar)) > 0
            ]
        return [] if is_heading(text, sentence, grammar) else spans

    def ranked(self, ranker: Ranker, source: int) -> dict[int, str]:
        """A statement's targets, best first, each with a key of `ranker.WHY`."""
        ranked = ranker.ranked(source)
        model = self.links_with_main_claims if ranker.main_claims else self.links
        if not (model and ranked):
            return ranked
        links = features.link_features(ranker, source)
        order = sorted(links, key=lambda to: -model.score(links[to]))
        if order[0] != next(iter(ranked)) and ranked[order[0]] != "main-claim":
            ranked[order[0]] = "learned"
        return {target: ranked[target] for target in order}

    def opposed(self, ranker: Ranker, source: int, targets: Collection[int]) -> set[int]:
        """Those of some targets that a statement would argue against, rather than for."""
        model = self.against_with_main_claims if ranker.main_claims else self.against
        if not model:
            return ranker.sides.opposed(source, targets)
        links = features.against_features(ranker, source, targets)
        return {target for target, seen in links.items() if model.score(seen) > 0}
