"""The annotation file as frozen values. Field names and order are those of the file.

A field is declared here and in the schema, and nowhere else. Its type says how it is read,
written, merged and adjudicated: see `fields.Trait`. Every field has a default.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, InitVar, dataclass, field
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from argmine.document.fields import Trait, convert_fields, fields_of, ids_in
from argmine.text.quotes import Span

FORMAT = 1
MAIN = "main"

Strength = Literal["weak", "moderate", "strong"]
Methodology = Literal["measured", "derived", "estimated", "assumed"]
Review = Literal["peer_reviewed", "preprint", "informal"]
StanceType = Literal["rebuts", "undermines", "undercuts", "supersedes", "explains"]
Role = Literal["premise", "lever", "joint"]
Side = Literal["before", "after"]
Considered = Literal["settled", "open"]
Direction = Literal["for", "against", "neutral"]
Verdict = Literal["verified", "supported", "contested", "unsupported", "contradicted", "unknown"]
Disposition = Literal[
    "connector",
    "lever",
    "stance",
    "rhetorical",
    "structure",
    "content",
    "no_argument",
    "unresolved",
]

Id = Annotated[str, Trait.ID]
OwnId = Annotated[Id, Trait.OWN]
Prose = Annotated[str, Trait.PROSE]
Remark = Annotated[Prose, Trait.REMARK, Trait.UNDISPUTED]
OwnProse = Annotated[Prose, Trait.OWN]
OwnFlag = Annotated[bool, Trait.OWN]
# A project's own categories, such as {"kind": "fact"}. No verdict rests on them.
Labels = Mapping[str, str]
# What an import made of an entry beyond what its source said.
Inference = Literal["outweighed", "target", "reverse", "merged"]
Inferred = Annotated[tuple[Inference, ...], Trait.OWN, Trait.BOOKKEEPING]
# The highest IDs that have gone from a section: see `ids.retiring`.
Retired = Annotated[tuple[str, ...], Trait.BOOKKEEPING]

# The types of stance that speak against their target.
ATTACKING = ("rebuts", "undermines", "undercuts", "supersedes")
# The types of stance that can fail by being the weaker side, or by a judgement.
CONTESTED = ("rebuts", "undermines")

_NOT_IN_FILE = {"in_file": False}


@dataclass(frozen=True)
class Record:
    """A mapping in the file. `extra` holds its `x-` keys, which are kept and never read."""

    extra: Mapping[str, Any] = field(
        default_factory=dict, kw_only=True, repr=False, hash=False, metadata=_NOT_IN_FILE
    )

    def __post_init__(self) -> None:
        convert_fields(self)

    @cached_property
    def mentions(self) -> tuple[str, ...]:
        """Every ID that stands in this record, at any depth."""
        fields = (each for each in fields_of(type(self)).values() if each.refers)
        return tuple(id for each in fields for id in ids_in(each, getattr(self, each.name)))


@dataclass(frozen=True, kw_only=True)
class Proposable(Record):
    """What an engine can propose. While it is `proposed`, it plays no part in any result."""

    proposed: OwnFlag = False
    # These three go when it is accepted. A `revised` proposal is one that a person has changed.
    certainty: Annotated[float | None, Trait.OWN, Trait.BOOKKEEPING] = field(
        default=None, repr=False
    )
    why: Annotated[OwnProse, Trait.BOOKKEEPING] = field(default="", repr=False)
    revised: Annotated[OwnFlag, Trait.BOOKKEEPING] = field(default=False, repr=False)
    # Set by `proposals.as_accepted`: it is a proposal that is only taken as if it were accepted.
    unchecked: bool = field(default=False, repr=False, compare=False, metadata=_NOT_IN_FILE)


@dataclass(frozen=True)
class Evidence(Record):
    """What is known of the study behind a statement. It rates the statement in a conflict.

    >>> import argmine
    >>> argmine.Statement("It works.", evidence=argmine.Evidence(year=2020)).evidence.year
    2020
    """

    sample_size: int | None = None
    uncertainty: float | None = None
    year: int | None = None
    methodology: Methodology | None = None
    review: Review | None = None


@dataclass(frozen=True)
class Assessment(Record):
    """A person's verdict. `basis` is a digest of what bore on the statement at the time.

    >>> import argmine
    >>> argmine.Assessment("verified", "The door count confirms it.").status
    'verified'
    """

    status: Verdict | None = None
    reasoning: Remark = ""
    basis: Annotated[Prose, Trait.BOOKKEEPING] = ""


@dataclass(frozen=True)
class Statement(Proposable):
    """A claim in its own words. `span` quotes where the text makes it, and `at` has the offsets.

    >>> import argmine
    >>> argmine.Statement("Buses are full.", span="buses are full", at=[[4, 18]]).at
    ((4, 18),)
    """

    text: OwnProse = ""
    span: OwnProse = ""
    at: Annotated[Span, Trait.OWN] = ()
    _: KW_ONLY
    reconstructed: OwnFlag = False
    proposed: OwnFlag = False
    axiom: OwnFlag = False
    speaker: Prose = ""
    origin: Prose = ""
    cites: Annotated[tuple[Prose, ...], Trait.UNDISPUTED] = ()
    strength: Strength | None = None
    evidence: Evidence | None = None
    instances: tuple[Id, ...] = ()
    context: Remark = ""
    assessment: Assessment | None = None
    labels: Labels = field(default_factory=dict, hash=False)
    inferred: Inferred = field(default=(), repr=False)
    note: Remark = ""


@dataclass(frozen=True)
class Connector(Proposable):
    """One step of support, from a premise and any further inputs to a conclusion.

    >>> import argmine
    >>> argmine.Connector(conclusion="S1", premise="S2", joint_with=["S3"]).inputs
    ('S2', 'S3')
    """

    conclusion: OwnId = ""
    premise: OwnId = ""
    lever_statement: OwnId = ""
    joint_with: tuple[OwnId, ...] = ()
    _: KW_ONLY
    strength: Strength | None = None
    questions: Annotated[Mapping[str, Considered], Trait.UNDISPUTED] = field(
        default_factory=dict, hash=False
    )
    labels: Labels = field(default_factory=dict, hash=False)
    inferred: Inferred = field(default=(), repr=False)
    note: Remark = ""

    @cached_property
    def roles(self) -> tuple[tuple[Role, str], ...]:
        """Each input with its role. One that is named twice counts once, in its first role."""
        roles: dict[str, Role] = {self.premise: "premise"}
        roles.setdefault(self.lever_statement, "lever")
        for statement in self.joint_with:
            roles.setdefault(statement, "joint")
        return tuple((role, statement) for statement, role in roles.items() if statement)

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        return _distinct(self.premise, self.lever_statement, *self.joint_with)

    @property
    def target(self) -> str:
        """What the connector bears on, under the name that a stance has for it."""
        return self.conclusion


@dataclass(frozen=True)
class Stance(Proposable):
    """An objection to a statement or a link, or an explanation of a statement.

    >>> import argmine
    >>> argmine.Stance("undercuts", source="S6", target="T4").inputs
    ('S6',)
    """

    type: Annotated[StanceType | None, Trait.OWN] = None
    source: OwnId = ""
    target: OwnId = ""
    joint_with: tuple[OwnId, ...] = ()
    _: KW_ONLY
    outweighed: OwnFlag = False
    strength: Strength | None = None
    confidence: float | None = None
    conditions_differ: Annotated[Prose, Trait.REMARK] = ""
    question: Annotated[str, Trait.OWN, Trait.UNDISPUTED] = ""
    labels: Labels = field(default_factory=dict, hash=False)
    inferred: Inferred = field(default=(), repr=False)
    note: Remark = ""

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        return _distinct(self.source, *self.joint_with)


def _distinct(*ids: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, ids)))


Link = Connector | Stance
Entry = Statement | Connector | Stance
AnyEntry = TypeVar("AnyEntry", bound=Entry)


@dataclass(frozen=True)
class Candidate(Record):
    """A place that might signal an argument. It is open until it has a disposition.

    >>> import argmine
    >>> argmine.Candidate("because", disposition="connector", connector="T1").mentions
    ('T1',)
    """

    cue: Prose = ""
    at: Span = ()
    disposition: Disposition | None = None
    connector: Id = ""
    statement: Id = ""
    stance: Id = ""
    kind: Annotated[str, Trait.UNDISPUTED] = ""
    rule: Annotated[str, Trait.UNDISPUTED] = ""
    likely: Annotated[Disposition | None, Trait.UNDISPUTED] = None
    premise_side: Annotated[Side | None, Trait.UNDISPUTED] = None
    note: Remark = ""


@dataclass(frozen=True)
class SetAside(Record):
    """A passage that does not argue. It runs from the quote's first word to its last.

    >>> import argmine
    >>> argmine.Document(set_aside=[argmine.SetAside(at=[[0, 27]])]).set_aside[0].at
    ((0, 27),)
    """

    span: Prose = ""
    at: Span = ()
    note: Remark = ""


@dataclass(frozen=True)
class Dismissed(Record):
    """A proposal that is not to be made again. One of the three fields names it.

    >>> import argmine
    >>> argmine.edits.dismiss(argmine.mine("We stay, because it rains."), "S2").dismissed
    (Dismissed(span='because it rains', text='', reading=''),)
    """

    span: Prose = ""
    text: Prose = ""  # of a statement that quotes no words
    reading: str = ""


@dataclass(frozen=True)
class Line(Record):
    """A named line of argument: connectors and stances that make one case about a claim.

    >>> import argmine
    >>> argmine.Line("Demand", claim="S1", direction="for", members=["T3", "T4"]).mentions
    ('S1', 'T3', 'T4')
    """

    name: Remark = ""
    claim: Id = ""
    direction: Direction | None = None
    members: tuple[Id, ...] = ()
    description: Remark = ""
    note: Remark = ""


@dataclass(frozen=True)
class Issue(Proposable):
    """A question. Its positions are statements that exclude each other.

    The position under `presumption` prevails unless the issue is resolved for another.

    >>> import argmine
    >>> argmine.Issue("Tram or bus?", ["S1", "S3"]).positions
    ('S1', 'S3')
    """

    text: OwnProse = ""
    positions: tuple[Id, ...] = ()
    note: Remark = ""
    presumption: Id = field(default="", kw_only=True)


@dataclass(frozen=True)
class Judgement(Record):
    """The analyst's decision of a conflict: what `over` objects to `prefer` fails.

    >>> import argmine
    >>> argmine.Judgement("S5", over="S2", reasoning="A photograph is better evidence.").mentions
    ('S5', 'S2')
    """

    prefer: OwnId = ""
    over: OwnId = ""
    reasoning: Remark = ""
    basis: Annotated[Prose, Trait.BOOKKEEPING] = ""  # a digest of the two wordings at the time


@dataclass(frozen=True)
class DocumentReference(Record):
    """An annotation file that takes part in a debate, and the reading that it brings.

    >>> import argmine
    >>> argmine.Document(documents={"reply": argmine.DocumentReference("reply.yaml")}).is_debate
    True
    """

    file: str = ""
    reading: str = ""


@dataclass(frozen=True)
class Pair(Record):
    """Two statements that are not to be linked. Either may have gone since, which does no harm.

    >>> import argmine
    >>> argmine.Pair("essay:S1", "reply:S2").ends == argmine.Pair("reply:S2", "essay:S1").ends
    True
    """

    a: str = ""
    b: str = ""

    @property
    def ends(self) -> frozenset[str]:
        return frozenset((self.a, self.b))


@dataclass(frozen=True)
class Entries(Record):
    """The three sections that make up a graph, each by ID.

    >>> import argmine
    >>> added = argmine.Entries(statements={"S10": argmine.Statement("Pupils matter.")})
    >>> argmine.Reading(add=added).add.get("S10").text
    'Pupils matter.'
    """

    statements: Mapping[OwnId, Statement] = field(default_factory=dict)
    connectors: Mapping[OwnId, Connector] = field(default_factory=dict)
    stances: Mapping[OwnId, Stance] = field(default_factory=dict)

    def get(self, id: str) -> Entry | None:
        return self.statements.get(id) or self.connectors.get(id) or self.stances.get(id)

    def is_brought(self, id: str) -> bool:
        """Whether an entry comes from a debate's document, and is not the file's own."""
        return bool(key_of(id))

    @property
    def links(self) -> dict[str, Link]:
        return {**self.connectors, **self.stances}

    @property
    def entries(self) -> dict[str, Entry]:
        return {**self.statements, **self.connectors, **self.stances}


SECTIONS: Mapping[type[Entry], str] = {
    Statement: "statements",
    Connector: "connectors",
    Stance: "stances",
}


@dataclass(frozen=True, kw_only=True)
class Reading(Proposable):
    """A change to the main graph, applied in the order add, replace, merge, drop.

    >>> import argmine
    >>> from dataclasses import replace
    >>> readings = {"main": argmine.Reading(), "R-strict": argmine.Reading(drop=["A2"])}
    >>> list(argmine.reading(replace(argmine.example(), readings=readings), "R-strict").stances)
    ['A1', 'A3']
    """

    note: Remark = ""
    confidence: Annotated[float | None, Trait.UNDISPUTED] = None
    # In a debate: by key, the reading that a document brings instead of its usual one.
    use: Mapping[str, str] = field(default_factory=dict)
    add: Entries = Entries()
    replace: Mapping[OwnId, Entry] = field(default_factory=dict)
    merge: Mapping[OwnId, OwnId] = field(default_factory=dict)
    drop: tuple[OwnId, ...] = ()


@dataclass(frozen=True)
class Graph(Entries):
    """One reading with its changes applied. It is derived from a document, never stored.

    >>> import argmine
    >>> list(argmine.reading(argmine.example()).links)
    ['T1', 'T2', 'T3', 'T4', 'T5', 'A1', 'A2', 'A3']
    """

    main_claims: tuple[Id, ...] = ()
    lines: Mapping[OwnId, Line] = field(default_factory=dict)
    issues: Mapping[OwnId, Issue] = field(default_factory=dict)
    judgements: Mapping[OwnId, Judgement] = field(default_factory=dict, kw_only=True)
    # `joining.joined` sets the rest: the claim of each instance, the issue behind each stance
    # that one implies, the judgements that make a stance fail, and the graph in which the
    # instances are still apart.
    claim_of: Mapping[str, str] = field(default_factory=dict, repr=False, metadata=_NOT_IN_FILE)
    issue_of: Mapping[str, str] = field(default_factory=dict, repr=False, metadata=_NOT_IN_FILE)
    judged_by: Mapping[str, tuple[str, ...]] = field(
        default_factory=dict, repr=False, metadata=_NOT_IN_FILE
    )
    _unmerged: "Graph | None" = field(default=None, repr=False, metadata=_NOT_IN_FILE)

    @property
    def unmerged(self) -> "Graph":
        """The same links, each naming the very statement that it was written for."""
        return self._unmerged or self

    @property
    def all_statements(self) -> Mapping[str, Statement]:
        """Every statement that has a verdict: those that are evaluated, and their instances."""
        return self.unmerged.statements

    def link_as_written(self, id: str) -> Link:
        """A link with the very statements that it names, though they are instances of claims."""
        return self.unmerged.connectors.get(id) or self.unmerged.stances[id]

    def claim_for(self, id: str) -> str:
        """The entry that is evaluated for an ID: an instance's claim, or else the entry itself."""
        return self.claim_of.get(id, id)

    def is_main(self, id: str) -> bool:
        """Whether a statement is a main claim, or an instance of one."""
        return self.claim_for(id) in self.main_claims


@dataclass(frozen=True, eq=False)
class LoadedDocument:
    """A document of a debate, as it was read."""

    # As the debate names it, and where that led.
    file: str
    path: Path
    # What tells whether the file or its text has changed on disk since.
    versions: Mapping[Path, tuple[int, ...]]
    # Either the document, with `at` filled in, or why it could not be read.
    document: "Document | None" = None
    fault: str = ""
    # By reading: its graph under qualified IDs, and a summary of its errors if it has any.
    graphs: Mapping[str, Graph] = field(default_factory=dict)
    errors: Mapping[str, str] = field(default_factory=dict)
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class LoadedFrom:
    """Where `argmine.load` read a document. All documents that are made from it share this."""

    path: Path
    # For each file, the version that was last loaded from it or given to `save`.
    versions: dict[Path, "Document"]


@dataclass(frozen=True, kw_only=True)
class Document(Entries):
    """One annotator's work on one text, or a debate. Its own three sections are the main graph.

    >>> import argmine
    >>> document = argmine.Document(
    ...     statements={"S1": {"text": "Build the tram."}, "S2": {"text": "It costs too much."}},
    ...     stances={"A1": argmine.Stance("rebuts", source="S2", target="S1")},
    ... )
    >>> argmine.extensions(document).status
    {'S1': 'defeated', 'S2': 'accepted'}
    """

    format: Annotated[int | None, Trait.BOOKKEEPING] = field(default=None, compare=False)
    source: Annotated[str, Trait.OWN] = ""
    source_sha256: Annotated[Prose, Trait.BOOKKEEPING] = ""
    documents: Annotated[Mapping[str, DocumentReference], Trait.OWN] = field(default_factory=dict)
    encoding: Annotated[str, Trait.BOOKKEEPING] = ""
    language: Annotated[str, Trait.UNDISPUTED] = ""
    title: Annotated[Prose, Trait.UNDISPUTED] = ""
    author: Annotated[Prose, Trait.UNDISPUTED] = ""
    date: Annotated[Prose, Trait.UNDISPUTED] = ""
    labels: Labels = field(default_factory=dict, hash=False)
    annotator: OwnProse = ""
    drafted_by: Annotated[tuple[Prose, ...], Trait.BOOKKEEPING] = ()
    finished: OwnFlag = False
    main_claims: tuple[Id, ...] = ()
    note: Annotated[Remark, Trait.OWN] = ""
    set_aside: Annotated[tuple[SetAside, ...], Trait.OWN] = ()
    # The three sections of the graph are declared again, to give them their places in the file.
    retired_statements: Retired = field(default=(), compare=False)
    statements: Mapping[OwnId, Statement] = field(default_factory=dict)
    candidates: tuple[Candidate, ...] = ()
    retired_connectors: Retired = field(default=(), compare=False)
    connectors: Mapping[OwnId, Connector] = field(default_factory=dict)
    retired_stances: Retired = field(default=(), compare=False)
    stances: Mapping[OwnId, Stance] = field(default_factory=dict)
    retired_lines: Retired = field(default=(), compare=False)
    lines: Mapping[OwnId, Line] = field(default_factory=dict)
    retired_issues: Retired = field(default=(), compare=False)
    issues: Mapping[OwnId, Issue] = field(default_factory=dict)
    retired_judgements: Retired = field(default=(), compare=False)
    judgements: Mapping[OwnId, Judgement] = field(default_factory=dict)
    # In a debate: what it records about the questions of its documents' connectors.
    questions: Annotated[Mapping[Id, Mapping[str, Considered]], Trait.UNDISPUTED] = field(
        default_factory=dict
    )
    readings: Mapping[str, Reading] = field(default_factory=dict)
    # What is not to be proposed again: statements and readings, and a link between two entries.
    dismissed: Annotated[tuple[Dismissed, ...], Trait.BOOKKEEPING] = ()
    rejected: Annotated[tuple[Pair, ...], Trait.BOOKKEEPING] = ()
    # In a debate: a digest of each linked wording.
    wordings: Annotated[Mapping[str, str], Trait.BOOKKEEPING] = field(default_factory=dict)
    # The canonical text of `source`, where it could be read. It is no part of the file.
    text: str | None = field(default=None, repr=False, compare=False, metadata=_NOT_IN_FILE)
    # Nor are a debate's documents, by key.
    loaded: Mapping[str, LoadedDocument] = field(
        default_factory=dict, repr=False, compare=False, metadata=_NOT_IN_FILE
    )
    if TYPE_CHECKING:
        loaded_from: LoadedFrom | None = None
    else:
        # An InitVar, because `replace` hands those on and `asdict` leaves them out.
        loaded_from: InitVar[LoadedFrom | None] = None

        def __post_init__(self, loaded_from):
            convert_fields(self)
            object.__setattr__(self, "loaded_from", loaded_from)

    def _repr_html_(self) -> str:
        # Named and not imported, because the report is built on this module.
        html: str = resolve_name("argmine.report.notebook:document_html")(self)
        return html

    @property
    def is_debate(self) -> bool:
        return bool(self.documents)

    @property
    def annotations(self) -> dict[str, "Document"]:
        """By key, the documents that each annotate a text: a debate's, or else this one alone."""
        if not self.is_debate:
            return {"": self}
        return {key: each.document for key, each in self.loaded.items() if each.document}

    def document_of(self, id: str) -> "Document":
        """The document that an entry comes from. Only in a debate can that be another one."""
        loaded = self.loaded.get(key_of(id))
        return loaded.document if loaded and loaded.document else self

    @property
    def reading_names(self) -> tuple[str, ...]:
        """The main reading, and then the others that are not merely proposed."""
        others = list(self.readings.items())[1:]
        return (self.main_reading, *(name for name, reading in others if not reading.proposed))

    @property
    def main_reading(self) -> str:
        return next(iter(self.readings), MAIN)


# Qualified IDs: in a debate, the entry S1 of the document `reply` is called `reply:S1`.

SEPARATOR = ":"


def qualified(key: str, id: str) -> str:
    return f"{key}{SEPARATOR}{id}"


def key_of(id: str) -> str:
    """The key of the document that an entry comes from. It is empty for a file's own entry."""
    return id.rpartition(SEPARATOR)[0]


def local_id(id: str) -> str:
    """The ID that an entry has in its own document."""
    return id.rpartition(SEPARATOR)[2]
