"""The app's use of `argmine.suggest`: its options, its engine, and the model that it learns."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import argmine
from argmine.critique.likely_type import LikelyType, likely_type
from argmine.document.model import Candidate, Disposition, Document, Graph, Statement
from argmine.errors import ArgmineError
from argmine.storage.project import (
    ANNOTATION_SUFFIXES,
    ANNOTATIONS,
    CORPORA,
    Settings,
    annotation_files,
    settings_for,
)
from argmine.study.team import annotators_in, document_name, is_adjudicated, progress_at
from argmine.suggest import rules
from argmine.suggest.drafting import propose, redraft
from argmine.suggest.engine import Draft, Drafter, Suggester
from argmine.suggest.llm.metering import Meter, metered
from argmine.suggest.ranking import Target, paragraph_points, rank_targets
from argmine.suggest.suggester import (
    Overrides,
    is_model,
    load_suggester,
    rule_suggester,
    texts_learned_from,
)
from argmine.suggest.why import Attribution, attribution, why_statement
from argmine.text.decoding import sha256
from argmine.text.quotes import Fragment, Span
from argmine.text.words import counted


@dataclass(frozen=True)
class Launch(Overrides):
    """The options that the app was started with."""

    annotator: str = ""
    encoding: str | None = None
    whole_page: bool = False
    suggestions: bool = True

    def suggests_under(self, settings: Settings) -> bool:
        return self.suggestions and bool(settings.table("suggest").get("enabled", True))


class Suggestions:
    """In a blind study they are not `enabled`, and the engine only finds clauses and sentences."""

    def __init__(self, document: Document, settings: Settings, launch: Launch) -> None:
        language = document.language or launch.language or settings.values.get("language")
        language = language or rules.guess_language(document.text or "")
        self._language = language
        self.enabled = launch.suggests_under(settings)
        self.engine = rule_suggester(language)
        # What is missing from the last draft, and why.
        self.faults: Sequence[str] = ()
        if self.enabled:
            in_team = bool(launch.annotator or document.annotator)
            seen = in_team and sha256(document.text or "") in texts_learned_from(settings, launch)
            self.engine = load_suggester(settings, replace(launch, language=language), seen=seen)

    @property
    def drafts_whole(self) -> bool:
        """Does the engine propose the links unasked, as a language model does?"""
        return isinstance(self.engine, Drafter)

    @property
    def destination(self) -> str:
        """A sentence on where a text goes to be drafted. An engine that cannot draft raises."""
        if not self.drafts_whole:
            return ""
        self.engine.check()
        return getattr(
            self.engine, "destination", f"The engine {self.engine.name} drafts the text."
        )

    def propose(
        self,
        document: Document,
        within: Fragment | None,
        links: bool,
        tell: Callable[[str], object],
    ) -> Draft:
        """`tell` hears how many of a model's answers have come."""
        remarks: list[str] = []
        meter = Meter(remarks.append, lambda usage: tell(f"{usage.answered}/{usage.asked}"))
        with metered(meter):
            found = propose(document, self.engine, within, links=links)
        return replace(found, notices=[*found.notices, *remarks])

    def draft(self, document: Document, within: Fragment | None = None) -> Document:
        return redraft(document, propose(document, self.engine, within).proposals, within)

    def targets(self, text: str, graph: Graph, id: str) -> list[Target]:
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


# The model that the app learns from a project's finished files, and uses from then on.
#
# In a team, each annotator has a model of their own, learned from their own files and the gold. A
# colleague's files would make their work alike, and so spoil a measure of agreement.

ENOUGH_FILES = 10


class ProjectModel:
    def __init__(self, opened: Path, launch: Launch) -> None:
        """`opened` is the folder or the file that the app was started on."""
        opened = opened.absolute()
        parts = (each for each in (opened, *opened.parents) if each.name in (ANNOTATIONS, CORPORA))
        part = next(parts, None)
        self._is_loose_file = not (part or opened.is_dir())
        self._folder = part.parent if part else opened.parent if self._is_loose_file else opened
        self._launch = launch
        self._team = {
            name: self._folder / ANNOTATIONS / name for name in annotators_in(self._folder)
        }
        owners = (name for name, folder in self._team.items() if opened.is_relative_to(folder))
        self._annotator = launch.annotator or next(owners, "")
        name = f"learned-{self._annotator}" if self._annotator else "learned"
        self.path = self._folder / f"{name}.json"
        settings = settings_for(self._folder)
        # A model that the user has named is neither passed over nor replaced.
        named = launch.learned or settings.table("suggest").get("learned")
        self._applies = launch.suggests_under(settings) and not named

    @property
    def launch(self) -> Launch:
        """The options with which to open a document."""
        if self._applies and is_model(self.path):
            return replace(self._launch, learned=self.path)
        return self._launch

    def is_due(self) -> bool:
        """Are enough files finished, since the model was last learned?"""
        if not self._applies:
            return False
        since = self.path.stat().st_mtime if self.path.exists() else 0
        return len(list(islice(self._finished(since), ENOUGH_FILES))) == ENOUGH_FILES

    def learn(self) -> str:
        """Write the model, and say what came of it."""
        launch = self._launch
        learned = argmine.learn(
            list(self._finished(since=0)),
            self.path,
            language=launch.language,
            engine=launch.engine,
            patterns=launch.patterns,
            model=launch.model,
        )
        done = f"Learned {self.path.name} from {counted(learned.documents, 'file')}."
        if better := [each.title for each in learned.outcomes if each.used == "learned"]:
            return f"{done} These suggestions are better now: {'; '.join(better)}."
        return f"{done} The built-in rules do just as well, so they stay in use."

    def _finished(self, since: float) -> Iterator[Path]:
        for path in self._files():
            with suppress(OSError, ArgmineError):  # whoever opens it is told what is wrong
                # Parsing every draft would slow the app down.
                may_be = path.stat().st_mtime > since and b"finished" in path.read_bytes()
                if may_be and progress_at(path).finished:
                    yield path

    def _files(self) -> list[Path]:
        if self._annotator:
            own = self._folder / ANNOTATIONS / self._annotator
            # The gold of a document takes the place of one's own file.
            folders = [*filter(Path.is_dir, [own]), *filter(is_adjudicated, self._team.values())]
            by_name = {
                document_name(path, folder): path
                for folder in folders
                for path in annotation_files([folder])
            }
            return list(by_name.values())
        if self._is_loose_file:  # it may lie in a home folder, which is not to be searched
            return sorted(p for end in ANNOTATION_SUFFIXES for p in self._folder.glob(f"*{end}"))
        files = annotation_files([self._folder])
        return [path for path in files if not any(map(path.is_relative_to, self._team.values()))]
