"""From one reading to annotations on the layers Statement, Connector, Stance and Same."""

import json
import re
from collections.abc import Iterator, Mapping

from argmine.document.fields import given
from argmine.document.model import Candidate, Connector, Entry, Stance, Statement
from argmine.formats import losses
from argmine.formats.foreign_file import PROVENANCE
from argmine.formats.output import Subject, heading_of, noted_stances
from argmine.formats.spans.anchoring import Annotation
from argmine.text.quotes import trimmed, united
from argmine.text.words import counted

# Candidates are kept only in part, so `lost_candidates` counts the rest.
KEEPS = losses.TEXT.union(
    *(losses.SPANS, losses.MARKS, losses.LEVERS, losses.STANCE_TYPES, losses.STRENGTHS),
    *(losses.NOTES, losses.CANDIDATES, losses.HEADING, losses.VOICES, losses.TYPES),
    *(losses.INSTANCES, losses.ISSUES, losses.JUDGEMENTS, losses.LABELS),
    *(losses.EVIDENCE, losses.named(Stance, "confidence")),
)
# INCEpTION counts these marks of writing direction as white space.
_INVISIBLE = re.compile("[\u200e\u200f]")


def annotations_of(subject: Subject, text: str) -> Iterator[Annotation]:
    """Keys are our IDs. What has no span or cue gets an empty one, beside what it bears on.

    `text` is the source as it is written out. No span has white space at an edge there.
    """
    graph, text = subject.graph.unmerged, _INVISIBLE.sub(" ", text)
    cues = {id: cue.at for id, cue in _cues(subject).items()}
    spans = {id: at for id, each in graph.statements.items() if (at := trimmed(text, each.at))}
    places: dict[str, int] = {}
    for id, link in graph.links.items():
        ends = (link.target, *link.inputs)
        if place := next((spans[end][0][0] for end in ends if end in spans), 0):
            for key in (id, *ends):
                places.setdefault(key, place)
    for instance, claim in subject.graph.claim_of.items():
        if instance in spans:
            places.setdefault(claim, spans[instance][0][0])
    for id, entry in {**graph.entries, **noted_stances(subject.graph)}.items():
        nowhere = ((places.get(id, 0),) * 2,)
        span = united(spans.get(id) or trimmed(text, cues.get(id, ()))) or nowhere
        values = {"identifier": id, **_values(id, entry, subject)}
        yield Annotation(
            id,
            type(entry).__name__,
            span,
            _links(entry),
            {
                name: "true" if value is True else str(value)
                for name, value in values.items()
                if value
            },
        )
        if isinstance(entry, Statement) and entry.instances:
            links = [("claim", id), *(("instance", each) for each in entry.instances)]
            yield Annotation(f"{id} same", "Same", nowhere, links)
    if heading := heading_of(subject.document) | _labels(subject.document.labels):
        yield Annotation(f" {PROVENANCE}", PROVENANCE, ((0, 0),), values=heading)


def lost_candidates(subject: Subject) -> tuple[str, ...]:
    cues, lost = _cues(subject), []
    if others := len(subject.document.candidates) - len(cues):
        nouns = ("candidate that is no link's cue", "candidates that are no link's cue")
        lost.append(counted(others, *nouns))
    if notes := sum(bool(cue.note) for cue in cues.values()):
        lost.append(counted(notes, "note on a cue", "notes on cues"))
    return tuple(lost)


def _cues(subject: Subject) -> dict[str, Candidate]:
    """The first cue of each link."""
    cues: dict[str, Candidate] = {}
    links = subject.graph.links
    for candidate in subject.document.candidates:
        named = {"connector": candidate.connector, "stance": candidate.stance}
        if (id := named.get(candidate.disposition or "")) in links:
            cues.setdefault(id, candidate)
    return cues


def _links(entry: Entry) -> list[tuple[str, str]]:
    if isinstance(entry, Statement):
        return []
    if isinstance(entry, Stance):
        return [("target", entry.target), *(("source", id) for id in entry.inputs)]
    inputs = [("lever" if role == "lever" else "premise", id) for role, id in entry.roles]
    return [("conclusion", entry.conclusion), *inputs]


def _labels(labels: Mapping[str, str]) -> dict[str, str]:
    """One feature holds them all, so that the layers are the same in every project."""
    return {"labels": json.dumps(labels, ensure_ascii=False)} if labels else {}


def _values(id: str, entry: Entry, subject: Subject) -> dict[str, object]:
    common: dict[str, object] = {
        "strength": entry.strength,
        **_labels(entry.labels),
        "inferred": " ".join(entry.inferred),
        "note": entry.note,
    }
    if isinstance(entry, Connector):
        return {"argumenttype": subject.type_codes.get(id), **common}
    if isinstance(entry, Stance):
        confidence = "" if entry.confidence is None else str(entry.confidence)
        own = {"kind": entry.type, "outweighed": entry.outweighed, "confidence": confidence}
        return own | common
    return {
        "text": entry.text,
        "reconstructed": entry.reconstructed,
        "mainclaim": id in subject.graph.unmerged.main_claims,
        "axiom": entry.axiom,
        "speaker": entry.speaker,
        "origin": entry.origin,
        "evidencerecord": entry.evidence and json.dumps(given(entry.evidence)),
        **common,
    }
