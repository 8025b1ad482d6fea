"""What a suggestion engine does, and the plain data that it takes and gives.

Other packages build on this module, so its names stay as they are. Offsets count characters from
0, a `Fragment` is `(start, end)`, and a `Span` is a tuple of fragments with gaps between them.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from argmine.document.labels import LabelLists
from argmine.document.model import Disposition, Document, Side
from argmine.text.quotes import Fragment, Span

BUILT_IN = "rules"
LLM = "llm"


@dataclass(frozen=True)
class LlmOptions:
    """How a language model is reached. The key is not here, so that it travels nowhere."""

    url: str = ""  # --llm-url
    model: str = ""  # --llm-model
    exchange: Path | None = None  # --llm-exchange


@dataclass(frozen=True)
class EngineOptions:
    """What an engine is made from. It may ignore what it has no use for."""

    language: str = "en"
    patterns: Path | None = None  # --patterns
    pipeline: str = ""  # --model
    learned: Mapping[str, Any] = field(default_factory=dict)  # the data that its `learn` gave
    llm: LlmOptions = field(default_factory=LlmOptions)
    labels: LabelLists = field(default_factory=dict)  # the project's, as in argmine.toml


@dataclass(frozen=True, slots=True)
class Cue:
    """Words that may signal an argument."""

    start: int
    end: int
    kind: str
    rule: str = ""  # what found it; by default, the engine's name
    likely: Disposition | None = None
    premise_side: Side | None = None


@dataclass(frozen=True)
class Passage:
    """Statements of a text, in its order. Each is named by its index in `statements`."""

    text: str
    paragraphs: Sequence[Fragment]
    statements: Sequence[Fragment]
    main_claims: Sequence[int] = ()
    confirmed: Mapping[int, int] = field(default_factory=dict)  # source: target, as annotated


@dataclass(frozen=True, slots=True)
class Ranking:
    """The statements that one statement may bear on."""

    order: Sequence[int]  # best first
    against: Collection[int] = ()  # those that it would oppose; it would support the others
    why: Mapping[int, str] = field(default_factory=dict)  # a sentence for the annotator
    certainty: Mapping[int, float] = field(default_factory=dict)  # from 0 to 1


@dataclass(frozen=True)
class Draft:
    """A whole graph, as an engine's optional method `draft` gives it.

    `proposals` holds statements, connectors, stances, `main_claims`, readings other than the main
    one, and open cues, each with its `likely` disposition and the link that it signals. Its IDs
    are its own, and are replaced. An ID that it names and does not define means the entry of the
    document that the engine was given. Its `drafted_by` is by default the engine's name.
    """

    proposals: Document
    notices: Sequence[str] = ()  # what is missing from it, and why


@dataclass(frozen=True)
class Outcome:
    """For one part of an engine, the share of the team's decisions that it gets right.

    >>> import argmine
    >>> argmine.Outcome("links", "link target", cases=200, rules=0.5, learned=0.7).used
    'learned'
    """

    part: str
    title: str
    cases: int
    rules: float | None  # before learning
    learned: float | None  # cross-validated; None where there is too little to tell
    remark: str = ""
    by_chance: bool = False  # the gain is too small to trust

    @property
    def used(self) -> str:
        """The better method. A tie goes to the rules."""
        is_better = (self.learned or 0) > (self.rules or 0) and not self.by_chance
        return "learned" if is_better else "rules"


@dataclass(frozen=True)
class Learning:
    data: Mapping[str, Any]  # stored as JSON, and given back as `EngineOptions.learned`
    outcomes: Sequence[Outcome] = ()


class Engine(Protocol):
    """What every engine does. It may also have any of the methods that `Suggester` adds."""

    def cues(self, text: str) -> Iterable[Cue]: ...

    def statements(self, text: str) -> Iterable[Span]: ...

    def targets(self, passage: Passage, sources: Sequence[int]) -> Iterable[Ranking]:
        """One ranking for each of the sources."""


@runtime_checkable
class Drafter(Protocol):
    """An engine that proposes the whole graph itself."""

    def draft(self, document: Document, within: Fragment | None = None) -> Draft:
        """Proposals for a text, or for one passage of it.

        `document` has the text, and what a person has decided or worked on, with `at` filled in.
        """


class Suggester(Engine, Protocol):
    """An engine as argmine uses it. The built-in rules supply what the engine itself lacks."""

    name: str
    language: str
    learned: str  # the learned model that it uses, as `drafted_by` names it
    notices: list[str]  # what its user should know of its limits

    def check(self) -> None:
        """Raise now any fault that every text would meet."""

    def wordings(self, text: str, spans: Sequence[Span]) -> Iterable[str]:
        """Each of the engine's own statements as a sentence that stands alone."""

    def without_joiners(self, sentence: str) -> str:
        """A wording without the markers that open it, such as "and since"."""

    def paragraphs(self, text: str) -> Sequence[Fragment]: ...

    def points(self, passage: Passage) -> Sequence[int]:
        """The statement that makes each paragraph's point. The likeliest main claim is first."""

    def sentence_at(self, text: str, offset: int) -> Fragment:
        """The sentence at an offset. Between two it is the next."""

    def clause_at(self, text: str, offset: int) -> Fragment:
        """The innermost clause at an offset. Between two it is the next."""

    def learn(self, documents: Sequence[Document]) -> Learning:
        """Fit the engine to annotated documents that have their texts."""
