"""The app's only contact with `argmine.suggest`."""

from collections.abc import Callable

from argmine.document.model import Candidate, Disposition, Document, Graph, Statement
from argmine.document.spans import source_text
from argmine.errors import ArgmineError
from argmine.storage.settings import Settings
from argmine.suggest import rules
from argmine.suggest.drafting import draft, redraft, withdrawn
from argmine.suggest.engine import Suggester
from argmine.suggest.likely_type import Guess, LikelyType, likely_type
from argmine.suggest.model import is_model
from argmine.suggest.ranking import Target, paragraph_points, rank_targets
from argmine.suggest.speakers import Attribution, attribution
from argmine.suggest.suggester import load_suggester, rule_suggester, texts_learned_from
from argmine.suggest.why import why_candidate, why_statement
from argmine.text.quotes import Fragment, Span
from argmine.text.source import sha256
from argmine_tui.launch import Launch

__all__ = [
    "Guess",
    "LikelyType",
    "Suggester",
    "Suggestions",
    "Target",
    "begins_clause",
    "begins_with_joiner",
    "is_model",
    "rule_suggester",
    "why_candidate",
    "withdrawn",
]


class Suggestions:
    """In a blind study they are not `enabled`, and the engine only finds clauses and sentences."""

    def __init__(self, document: Document, settings: Settings, launch: Launch) -> None:
        language = document.language or launch.language or settings.values.get("language")
        language = language or rules.guess_language(document.text or "")
        self._language = language
        self.enabled = launch.suggestions and settings.table("suggest").get("enabled", True)
        self.engine = rule_suggester(language)
        # Takes the place of the engine's ranking. The lessons set it, to suggest what they teach.
        self.fixed_targets: Callable[[str], list[Target]] | None = None
        if self.enabled:
            in_team = launch.annotator or document.annotator
            seen = texts_learned_from(settings, launch.learned) if in_team else ()
            self.engine = load_suggester(
                settings,
                language,
                engine=launch.engine,
                patterns=launch.patterns,
                model=launch.model,
                learned=launch.learned,
                seen=sha256(document.text or "") in seen,
            )

    def draft(self, document: Document, within: Fragment | None = None) -> Document:
        return redraft(document, draft(source_text(document), self.engine), within)

    def targets(self, text: str, graph: Graph, id: str) -> list[Target]:
        if self.fixed_targets:
            return self.fixed_targets(id)
        return rank_targets(self.engine, text, graph, id) if self.enabled else []

    def points(self, text: str, graph: Graph) -> list[str]:
        """Each paragraph's point. The likeliest main claim is first."""
        return paragraph_points(self.engine, text, graph) if self.enabled else []

    def likely(self, candidate: Candidate) -> Disposition | None:
        return candidate.likely if self.enabled else None

    def likely_type(self, conclusion: str, premise: str) -> LikelyType | None:
        return likely_type(conclusion, premise, self._language) if self.enabled else None

    def open_pronoun(self, wording: str) -> str:
        return rules.open_pronoun(wording, self.engine.language) if self.enabled else ""

    def resolutions(self, text: str, start: int, wording: str) -> dict[str, str]:
        return rules.resolutions(text, start, wording, self.engine.language)

    def speaker(self, document: Document, span: Span) -> Attribution | None:
        cues = (
            each.at[0] for each in document.candidates if each.kind == "attribution" and each.at
        )
        return attribution(document.text or "", span, cues) if self.enabled else None

    def why_statement(self, text: str, statement: Statement) -> str:
        try:
            return why_statement(text, statement, self.engine)
        except ArgmineError as error:  # from the engine of another package
            return str(error)


def begins_clause(engine: Suggester, text: str, offset: int) -> bool:
    """More generous than the proposals are, since it serves where they missed a boundary."""
    return begins_with_joiner(engine, text, offset) or engine.clause_at(text, offset)[0] == offset


def begins_with_joiner(engine: Suggester, text: str, offset: int) -> bool:
    """Does a word such as "and" or "because" stand at this offset?"""
    words = text[offset : offset + 40].strip()
    return len(engine.without_joiners(words)) < len(words)
