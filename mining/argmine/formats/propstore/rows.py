"""A reading as propstore's papers, claims, stances and defeats, under its IDs."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, NamedTuple

from argmine.document.joining import instances_of, reading_of
from argmine.document.model import Document, Graph, Link, Stance, Statement, key_of
from argmine.document.readings import changes_of
from argmine.formats import losses
from argmine.formats.output import (
    Fields,
    Subject,
    documents_by_key,
    heading_of,
    noted_stances,
    role,
    unused_entries,
    wording,
)
from argmine.reasoning.arguments import ATTACK_LIMIT, TooManyArgumentsError
from argmine.reasoning.claims_framework import StanceRow, claim_store
from argmine.reasoning.evaluation import Evaluation
from argmine.storage.yaml_writing import inline, inline_entry
from argmine.text.decoding import page_at, sha256

CONCEPT = "document_statement"
FORM = "structural"
DEFINITION = "A statement annotated in a document."

# A claim's notes hold a statement's strength and note too, but those of no link.
OF_CLAIMS = losses.HEADING.union(
    *(losses.SPANS, losses.MARKS, losses.VOICES, losses.INSTANCES),
    losses.named(Statement, "strength", "note"),
)
_OF_ROWS = losses.LEVERS.union(
    *(losses.STANCE_TYPES, losses.STRENGTHS, losses.NOTES, losses.TYPES),
    *(losses.ISSUES, losses.JUDGEMENTS),
    losses.named(Stance, "confidence", "conditions_differ"),
)
_RESERVED = ("ps", "propstore")


class Paper(NamedTuple):
    """A document, or the debate itself. `name` fits propstore, but may not be free."""

    name: str
    file: str
    reading: str
    metadata: dict[str, object]


class Claim(NamedTuple):
    key: str  # of its paper
    text: str
    notes: str
    page: int = 0
    quote: str = ""


class Defeat(NamedTuple):
    """A row of the sidecar's `defeat` table."""

    source: str
    target: str
    type: str
    preference: str
    set_comparison: str
    attacker_strength: float | None
    target_strength: float | None


@dataclass(frozen=True)
class Content:
    """What one reading brings to propstore. Rows and defeats name claims by our own IDs."""

    papers: dict[str, Paper]  # by key; that of the file itself is empty
    claims: dict[str, Claim]
    rows: tuple[StanceRow, ...]
    defeats: tuple[Defeat, ...]
    keeps: Fields
    losses: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    flat: bool = True  # whether the claims are statements, and not arguments
    # Whether each statement is accepted, if the rows are such that propstore agrees.
    verdicts: Mapping[str, bool] = field(default_factory=dict)


def content_of(subject: Subject) -> Content:
    """The plain rows, unless the structured framework was asked for."""
    return _structured(subject) if subject.asked_framework == "structured" else _flat(subject)


def each_instance(graph: Graph, id: str) -> list[str]:
    """The claims of propstore that stand for one of ours. Each instance is one, in its paper."""
    return list(instances_of(graph, id)) if id in graph.statements else [id]


def metadata_file(metadata: object) -> str:
    return json.dumps(metadata, ensure_ascii=False, indent=2) + "\n"


def _flat(subject: Subject) -> Content:
    graph, options = subject.graph, replace(subject.options, framework="claims")
    store, built = claim_store(graph, options), Evaluation(graph, options).built
    papers = _papers(subject)
    instances = {id: each_instance(graph, id) for id in store.claims}
    if sum(len(instances[r.source]) * len(instances[r.target]) for r in store.rows) > ATTACK_LIMIT:
        raise TooManyArgumentsError(
            f"with a row for each instance, this reading has more than {ATTACK_LIMIT:,}. Split it."
        )
    claims = {}
    for id in dict.fromkeys([*graph.all_statements, *store.claims]):
        if id not in instances or instances[id] == [id]:
            statement = graph.all_statements.get(id)
            text = statement.text if statement else store.claims[id]
            claims[id] = _claim(subject, id, text, id, papers[key_of(id)])
    notes = _notes_of_links(subject)
    rows = (
        replace(row, source=source, target=target, note=". ".join([row.note, *notes[row.link]]))
        for row in store.rows
        for source, target in product(instances[row.source], instances[row.target])
        if source != target or row.type != "supports"
    )
    principle = options.preference, options.set_comparison
    defeats = (
        Defeat(source, target, attack.type, *principle, compared.attacker, compared.target)
        for winner, loser, attack in built.direct_defeats()
        for source in instances[built.arguments[winner].name]
        for target in instances[built.arguments[loser].name]
        for compared in [attack.comparison]
    )
    return Content(papers, claims, (*rows,), (*dict.fromkeys(defeats),), OF_CLAIMS | _OF_ROWS)


def _notes_of_links(subject: Subject) -> dict[str, list[str]]:
    links: dict[str, Link] = {**subject.graph.connectors, **noted_stances(subject.graph)}
    types = {id: f"Type {code}" for id, code in subject.type_codes.items()}
    return {id: [*filter(None, [types.get(id), link.note])] for id, link in links.items()}


def _structured(subject: Subject) -> Content:
    """An undercut always defeats in propstore, so it evaluates this framework unchanged."""
    graph, options = subject.graph, subject.options
    built, (nodes, framework), notices = Evaluation(graph, options).for_export()
    papers = _papers(subject)
    claims = {}
    for argument in nodes:
        heading = f"{argument.name}: {role(graph, argument)}"
        if argument.parts:
            heading += ", from " + ", ".join(nodes[part].name for part in argument.parts)
        key, text = key_of(argument.top), wording(graph, argument)
        claim = _claim(subject, argument.conclusion, text, heading, papers[key])
        # A debate's own connector may conclude a statement whose words are in another paper.
        elsewhere = key != claim.key
        claims[argument.name] = Claim(key, claim.text, claim.notes) if elsewhere else claim
    rows, defeats = [], []
    for pair in framework.attacks:
        winner, loser = (nodes[index] for index in pair)
        names, principle = (winner.name, loser.name), (options.preference, options.set_comparison)
        rows.append(
            StanceRow(*names, "undercuts", winner.top, f"{winner.name} defeats {loser.name}")
        )
        defeats.append(Defeat(*names, "undercuts", *principle, winner.strength, loser.strength))
    lost, keeps = unused_entries(graph, built), OF_CLAIMS - losses.INSTANCES
    return Content(papers, claims, (*rows,), (*defeats,), keeps, lost, notices, flat=False)


def _papers(subject: Subject) -> dict[str, Paper]:
    debate, use = subject.document, changes_of(subject.document, subject.reading).use
    return {
        key: Paper(
            _paper_name(key or subject.name),
            os.path.realpath(debate.loaded[key].path) if key else "",
            reading_of(debate, key, use) if key else subject.reading,
            _metadata(document),
        )
        for key, document in documents_by_key(debate).items()
    }


def _metadata(document: Document) -> dict[str, object]:
    """With the keys of the metadata.json that propstore keeps for a paper."""
    heading: dict[str, object] = {**heading_of(document)}
    if author := heading.pop("author", None):
        heading["authors"] = [author]
    if year := re.search(r"\b\d{4}\b", document.date):
        heading["year"] = year[0]
    return heading


def _claim(subject: Subject, id: str, text: str, heading: str, paper: Paper) -> Claim:
    key, notes = key_of(id), [heading, f"reading {paper.reading}"]
    if (statement := subject.graph.all_statements.get(id)) is None:
        return Claim(key, text, "; ".join(notes))
    source = subject.document.document_of(id).text
    page = page_at(source, statement.at[0][0]) if source and statement.at else 0
    if text_file := subject.text_files.get(id):
        offsets = ", ".join(f"{start}-{end}" for start, end in statement.at)
        notes.append(f"characters {offsets} of {text_file.name}")
    notes += filter(None, _remarks(subject.graph, id, statement))
    return Claim(key, text or statement.span or id, "; ".join(notes), page, statement.span)


def _remarks(graph: Graph, id: str, statement: Statement) -> Iterator[str | None]:
    yield "reconstructed" if statement.reconstructed else ""
    yield "main claim" if graph.is_main(id) else ""
    yield "axiom" if statement.axiom else ""
    yield statement.speaker and f"speaker: {statement.speaker}"
    yield statement.origin and f"origin: {statement.origin}"
    yield f"made by {', '.join(statement.instances)}" if statement.instances else ""
    yield from (statement.strength, statement.note)
    if name := graph.claim_of.get(id):
        claim = graph.statements[name]
        yield from (f"instance of {name}: {claim.text}", claim.note)


def _paper_name(name: str) -> str:
    """A name that must change gets a digest, which keeps it apart in later exports too."""
    fitted = re.sub("[^A-Za-z0-9_-]+", "_", name).strip("_-")
    if fitted == name and name not in _RESERVED:
        return name
    return f"{fitted or 'document'}-{sha256(name)[:8]}"


# YAML as propstore's own files have it: a block for each claim, a line for each stance.


def dump(data: Mapping[str, Any], indent: str = "") -> str:
    lines = []
    for key, value in data.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            lines.append(f"{indent}{key}:\n")
            for item in value:
                body = dump(item, "  ")[2:] if key == "claims" else inline(0, item) + "\n"
                lines.append(f"{indent}- {body}")
        else:
            lines.append(f"{indent}{inline_entry(key, value)}\n")
    return "".join(lines)


def given(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value not in (None, "")}
