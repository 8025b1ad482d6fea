"""From one reading to annotations on the layers Statement, Connector and Stance."""

from collections.abc import Iterator

from argmine.document.model import Candidate, Connector, Entry, Graph, Stance, Statement
from argmine.errors import ArgmineError
from argmine.exporting.losses import (
    CANDIDATES,
    LEVERS,
    MARKS,
    NOTES,
    SPANS,
    STANCE_TYPES,
    STRENGTHS,
    TEXT,
)
from argmine.exporting.output import Subject
from argmine.formats.standoff.model import Annotation
from argmine.text.display import counted
from argmine.text.quotes import united

# Candidates are kept only in part, so `lost_candidates` counts the rest.
KEEPS = TEXT | SPANS | MARKS | LEVERS | STANCE_TYPES | STRENGTHS | NOTES | CANDIDATES


def text_of(subject: Subject) -> str:
    if subject.document.text is None:
        raise ArgmineError(
            "this format marks up a text, and the file names none. "
            "Add 'source:' with the path of the text, or export to xaif.",
            subject.path,
        )
    return subject.document.text


def annotations_of(subject: Subject) -> Iterator[Annotation]:
    """Keys are our IDs. What has no span or cue gets an empty one, beside what it bears on."""
    graph, cues = subject.graph, {id: cue.at for id, cue in _cues(subject).items()}
    spans = {id: statement.at for id, statement in graph.statements.items() if statement.at}
    places: dict[str, int] = {}
    for id, link in graph.links.items():
        ends = (link.target, *link.inputs)
        if place := next((spans[end][0][0] for end in ends if end in spans), 0):
            for key in (id, *ends):
                places.setdefault(key, place)
    for id, entry in graph.entries.items():
        span = united(spans.get(id) or cues.get(id, ())) or ((places.get(id, 0),) * 2,)
        values = {"identifier": id, **_values(id, entry, graph)}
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


def _values(id: str, entry: Entry, graph: Graph) -> dict[str, object]:
    common: dict[str, object] = {"strength": entry.strength, "note": entry.note}
    if isinstance(entry, Connector):
        return common
    if isinstance(entry, Stance):
        return {"kind": entry.type, "outweighed": entry.outweighed, **common}
    return {
        "text": entry.text,
        "reconstructed": entry.reconstructed,
        "mainclaim": id in graph.main_claims,
        "axiom": entry.axiom,
        **common,
    }
