"""What an export leaves out, counted and put into words."""

from collections.abc import Iterator
from enum import Flag, auto

from argmine.document.model import Reading
from argmine.exporting.output import Subject
from argmine.text.display import counted

_PLURALS = {"gap in a span": "gaps in spans", "line of argument": "lines of argument"}


class Feature(Flag):
    """What a format may keep beside statements and links."""

    TEXT = auto()
    SPANS = auto()
    GAPS = auto()
    RECONSTRUCTED = auto()
    LEVERS = auto()
    STANCE_TYPES = auto()
    OUTWEIGHED = auto()
    AXIOMS = auto()
    STRENGTHS = auto()
    EVIDENCE = auto()
    CONFIDENCES = auto()
    CONDITIONS = auto()
    CONTEXTS = auto()
    ASSESSMENTS = auto()
    NOTES = auto()
    MAIN_CLAIMS = auto()
    CANDIDATES = auto()

    # What a format keeps that holds every field of every entry, and nothing around them.
    ENTRIES = (
        SPANS | GAPS | RECONSTRUCTED | LEVERS | STANCE_TYPES | OUTWEIGHED | AXIOMS | STRENGTHS
    ) | (EVIDENCE | CONFIDENCES | CONDITIONS | CONTEXTS | ASSESSMENTS | NOTES | MAIN_CLAIMS)


def losses(subject: Subject, keeps: Feature) -> tuple[str, ...]:
    """What this reading has and a format that keeps only these features cannot hold."""
    if Feature.SPANS not in keeps:
        keeps |= Feature.GAPS  # they go with the spans, and are not worth a mention
    text = ["the source text"] if subject.document.text and Feature.TEXT not in keeps else []
    lost = (
        counted(number, noun, _PLURALS.get(noun))
        for feature, number, noun in _counts(subject)
        if number and (feature is None or feature not in keeps)
    )
    return (*text, *lost, *_details(subject))


def _details(subject: Subject) -> Iterator[str]:
    """What the file and the reading say of themselves."""
    document = subject.document
    reading = document.readings.get(subject.reading, Reading())
    given = {
        "file": [k for k in ("language", "annotator", "note", "finished") if getattr(document, k)],
        "reading": [k for k in ("note", "confidence") if getattr(reading, k) not in ("", None)],
    }
    return (f"the {whose}'s {', '.join(map(repr, keys))}" for whose, keys in given.items() if keys)


def _counts(subject: Subject) -> Iterator[tuple[Feature | None, int, str]]:
    """How many there are of each thing, after the feature that keeps it, if one does."""
    document, graph = subject.document, subject.graph
    statements, stances = graph.statements.values(), graph.stances.values()
    connectors, entries = graph.connectors.values(), graph.entries.values()

    yield Feature.SPANS, sum(bool(s.at or s.span) for s in statements), "span"
    yield Feature.GAPS, sum(len(s.at[1:]) for s in statements), "gap in a span"
    yield Feature.RECONSTRUCTED, sum(s.reconstructed for s in statements), "'reconstructed' mark"
    yield Feature.LEVERS, sum(bool(c.lever_statement) for c in connectors), "lever role"
    yield Feature.STANCE_TYPES, len(stances), "stance type"
    yield Feature.OUTWEIGHED, sum(s.outweighed for s in stances), "'outweighed' mark"
    yield Feature.AXIOMS, sum(s.axiom for s in statements), "'axiom' mark"
    yield Feature.STRENGTHS, sum(bool(e.strength) for e in entries), "strength"
    yield Feature.EVIDENCE, sum(bool(s.evidence) for s in statements), "evidence record"
    yield Feature.CONFIDENCES, sum(s.confidence is not None for s in stances), "confidence"
    yield Feature.CONDITIONS, sum(bool(s.conditions_differ) for s in stances), "differing condition"
    yield Feature.CONTEXTS, sum(bool(s.context) for s in statements), "context"
    yield Feature.ASSESSMENTS, sum(bool(s.assessment) for s in statements), "assessment"
    yield Feature.NOTES, sum(bool(e.note) for e in entries), "note"
    yield Feature.MAIN_CLAIMS, len(graph.main_claims), "'main claim' mark"
    yield None, len(graph.lines), "line of argument"
    yield Feature.CANDIDATES, len(document.candidates), "candidate"
    if not subject.with_other_readings:
        yield None, len(document.reading_names) - 1, "other reading"
    records = [document, *entries, *document.candidates, *graph.lines.values()]
    yield None, sum(len(record.extra) for record in records), "x- key"
