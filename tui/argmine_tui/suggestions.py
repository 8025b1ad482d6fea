"""The app's only contact with `argmine.suggest`."""

from dataclasses import dataclass

from argmine.document.model import Candidate, Disposition, Document, Graph, Statement
from argmine.storage.settings import Settings
from argmine.suggest import suggester
from argmine.suggest.suggester import Target as Target
from argmine.text.quotes import Fragment
from argmine_tui.launch import Launch


@dataclass(frozen=True)
class Segmenter:
    """Finds clauses and sentences, in a blind study too."""

    language: str

    def clause_at(self, text: str, offset: int) -> Fragment:
        return suggester.clause_at(text, offset, self.language)

    def sentence_at(self, text: str, offset: int) -> Fragment:
        return suggester.sentence_at(text, offset, self.language)

    def without_joiners(self, wording: str) -> str:
        return suggester.without_joiners(wording, self.language)

    def begins_clause(self, text: str, offset: int) -> bool:
        """More generous than the proposals are, since it serves where they missed a boundary."""
        words = text[offset : offset + 40].strip()
        joins = len(self.without_joiners(words)) < len(words)
        return joins or self.clause_at(text, offset)[0] == offset


class Suggestions:
    """What is proposed for one document. In a blind study it is not `enabled`."""

    def __init__(self, document: Document, settings: Settings, launch: Launch) -> None:
        self.language: str = (
            document.language
            or launch.language
            or settings.values.get("language")
            or suggester.guess_language(document.text or "")
        )
        self.segmenter = Segmenter(self.language)
        self._engine = None
        if launch.suggestions and settings.table("suggest").get("enabled", True):
            self._engine = suggester.load_suggester(
                settings,
                self.language,
                patterns=launch.patterns,
                model=launch.model,
                learned=launch.learned,
            )
        self.enabled = self._engine is not None
        self.notices = self._engine.notices if self._engine else ()

    def draft(self, document: Document) -> Document:
        return suggester.draft(document, self._engine) if self._engine else document

    def targets(self, text: str, graph: Graph, id: str) -> list[Target]:
        return suggester.rank_targets(self._engine, text, graph, id) if self._engine else []

    def likely(self, candidate: Candidate) -> Disposition | None:
        return candidate.likely if self.enabled else None

    def why_statement(self, text: str, statement: Statement) -> str:
        return suggester.why_statement(text, statement, self.language)

    def why_candidate(self, candidate: Candidate) -> str:
        return suggester.why_candidate(candidate)
