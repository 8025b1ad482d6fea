"""A reading as propstore's claims, stances and defeats, by the IDs that propstore accepts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from argmine.document.model import Graph, Stance, Statement
from argmine.exporting.arguments import role, unused_entries, wording
from argmine.exporting.identifiers import identifiers
from argmine.exporting.losses import LEVERS, MARKS, NOTES, SPANS, STANCE_TYPES, STRENGTHS, named
from argmine.exporting.output import Fields, Subject
from argmine.reasoning.claims import StanceRow, claim_store
from argmine.reasoning.evaluation import argumentation, for_export
from argmine.text.source import page_at, sha256

CONCEPT = "document_statement"
FORM = "structural"
DEFINITION = "A statement annotated in a document."

# A claim's notes hold a statement's strength and note too, but those of no link.
IN_NOTES = SPANS | MARKS | named(Statement, "strength", "note")
_IN_ROWS = (
    LEVERS | STANCE_TYPES | STRENGTHS | NOTES | named(Stance, "confidence", "conditions_differ")
)
_RESERVED = ("ps", "propstore")


class Claim(NamedTuple):
    text: str
    notes: str
    page: int = 0
    quote: str = ""


class Defeat(NamedTuple):
    """A row of the sidecar's `defeat` table."""

    attacker: str
    target: str
    type: str
    preference: str
    set_comparison: str
    attacker_strength: float | None
    target_strength: float | None


@dataclass(frozen=True)
class Paper:
    """Rows and defeats name claims by our own IDs, which `local_ids` makes fit."""

    name: str
    claims: dict[str, Claim]
    rows: tuple[StanceRow, ...]
    defeats: tuple[Defeat, ...]
    keeps: Fields
    losses: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()

    def local_ids(self) -> dict[str, str]:
        return identifiers(self.claims)

    def full_ids(self) -> dict[str, str]:
        return {id: f"{self.name}:{local}" for id, local in self.local_ids().items()}


def paper_of(subject: Subject) -> Paper:
    return _structured(subject) if subject.options.framework == "structured" else _flat(subject)


def _flat(subject: Subject) -> Paper:
    graph, options = subject.graph, subject.options
    store, built = claim_store(graph, options), argumentation(graph, options)
    claims = {id: _claim(subject, id, text, id) for id, text in store.claims.items()}
    links = graph.links
    rows = tuple(
        replace(row, note=f"{row.note}. {links[row.link].note}") if links[row.link].note else row
        for row in store.rows
    )
    defeats = (
        Defeat(
            built.arguments[winner].name,
            built.arguments[loser].name,
            attack.type,
            options.preference,
            options.set_comparison,
            attack.comparison.attacker,
            attack.comparison.target,
        )
        for winner, loser, attack in built.direct_defeats()
    )
    keeps = IN_NOTES | _IN_ROWS
    return Paper(_paper_name(subject.name), claims, rows, tuple(dict.fromkeys(defeats)), keeps)


def _structured(subject: Subject) -> Paper:
    """An undercut always defeats in propstore, so it evaluates this framework unchanged."""
    graph, options = subject.graph, subject.options
    built, (nodes, framework), notices = for_export(graph, options)
    claims = {}
    for argument in nodes:
        heading = f"{argument.name}: {role(graph, argument)}"
        if argument.parts:
            heading += ", from " + ", ".join(nodes[part].name for part in argument.parts)
        claims[argument.name] = _claim(
            subject, argument.conclusion, wording(graph, argument), heading
        )
    rows, defeats = [], []
    for pair in framework.attacks:
        winner, loser = (nodes[index] for index in pair)
        names, principle = (winner.name, loser.name), (options.preference, options.set_comparison)
        rows.append(
            StanceRow(*names, "undercuts", winner.top, f"{winner.name} defeats {loser.name}")
        )
        defeats.append(Defeat(*names, "undercuts", *principle, winner.strength, loser.strength))
    lost = unused_entries(graph, built)
    name = _paper_name(subject.name)
    return Paper(name, claims, tuple(rows), tuple(defeats), IN_NOTES, lost, notices)


def _claim(subject: Subject, id: str, text: str, heading: str) -> Claim:
    notes = "; ".join([heading, f"reading {subject.reading}", *_remarks(subject.graph, id)])
    if (statement := subject.graph.statements.get(id)) is None:
        return Claim(text, notes)
    source = subject.document.text
    page = page_at(source, statement.at[0][0]) if source and statement.at else 0
    return Claim(text or statement.span or id, notes, page, statement.span)


def _remarks(graph: Graph, id: str) -> Iterator[str]:
    if statement := graph.statements.get(id):
        offsets = ", ".join(f"{start}-{end}" for start, end in statement.at)
        remarks = (
            offsets and f"characters {offsets}",
            "reconstructed" if statement.reconstructed else "",
            "main claim" if id in graph.main_claims else "",
            "axiom" if statement.axiom else "",
            statement.strength,
            statement.note,
        )
        yield from filter(None, remarks)


def _paper_name(name: str) -> str:
    """A name that must change gets a digest, which keeps it apart in later exports too."""
    fitted = re.sub("[^A-Za-z0-9_-]+", "_", name).strip("_-")
    if fitted == name and name not in _RESERVED:
        return name
    return f"{fitted or 'document'}-{sha256(name)[:8]}"
