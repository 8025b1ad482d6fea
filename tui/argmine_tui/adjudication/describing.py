"""What a version says, in lines, and where it stands in the text."""

from collections.abc import Iterator

from argmine.document.argument_types import type_of
from argmine.document.checks.document import awaits_link
from argmine.document.critical_questions import spelled_lever
from argmine.document.data import to_data
from argmine.document.model import (
    Candidate,
    Connector,
    Document,
    Entries,
    Entry,
    Graph,
    Statement,
)
from argmine.document.outline import input_letters
from argmine.document.readings import every_entry
from argmine.document.spans import Quoter
from argmine.study.adjudication.argument_types import is_about_type
from argmine.study.adjudication.ids import as_graph
from argmine.study.adjudication.questions import Question
from argmine.study.adjudication.topics import (
    NOTHING,
    SHARED_FIELDS,
    Version,
    value_in,
    without_values,
)
from argmine.text.display import shorten
from argmine.text.quotes import Span
from argmine_tui.text import describe as describe_entry

# These are shown in words of their own.
_SPELLED_OUT = (
    *("text", "span", "at", "conclusion", "premise", "lever_statement", "joint_with"),
    *("type", "source", "target"),
)


def describe(part: Document, known: Entries) -> list[str]:
    """`known` gives the wording of the statements that the part only names."""
    graph = as_graph({**known.entries, **every_entry(part)})
    return list(_lines(part, graph)) or ["(nothing)"]


def describe_version(question: Question, version: Version, known: Entries) -> list[str]:
    """What the first of its annotators has, and then what each of the others adds to that."""
    if version.part != NOTHING and is_about_type(question):
        code, graph = (
            value_in(version.part),
            Graph(known.statements, subject_of(question).connectors),
        )
        levers = (spelled_lever(graph, id, code, 36) for id in graph.connectors)
        return [f"{code}  {type_of(code).name}", *filter(None, levers)]
    lines = describe(version.part, known)
    return lines + [
        f"{line} ({annotator})"
        for annotator in version.annotators[1:]
        for line in describe(question.topic.parts[annotator], known)
        if line not in lines
    ]


def subject_of(question: Question) -> Document:
    """For a question about a value, the entry that has it."""
    subject = question.topic.subject
    return without_values(subject.part) if subject else NOTHING


def in_a_line(part: Document, known: Entries) -> str:
    return " · ".join(line.strip() for line in describe(part, known))


def _lines(part: Document, graph: Entries) -> Iterator[str]:
    if (value := value_in(part)) is not None:
        yield _words(to_data(value))
    for passage in part.set_aside:
        yield f"Set aside: “{passage.span}” {passage.note}".rstrip()
    for id, entry in (part.links or part.statements).items():
        yield from _entry(id, entry, graph)
    yield from (f"★ {name(id, graph)}" for id in part.main_claims)
    for cue in part.candidates:
        yield from _cue(cue, graph)
    for line in part.lines.values():
        yield f"{line.name}: {line.direction} {name(line.claim, graph)}"
        yield from (f"  {name(id, graph)}" for id in line.members)
    for title, reading in part.readings.items():
        yield f"Reading {title}. {reading.note}"
        for id, entry in {**reading.add.entries, **reading.replace}.items():
            first, *rest = _entry(id, entry, graph)
            yield from (f"{'~' if id in reading.replace else '+'} {first}", *rest)
        yield from (f"= {name(id, graph)} is {into}" for id, into in reading.merge.items())
        yield from (f"− {name(id, graph)}" for id in reading.drop)
    for field, value in to_data(part).items():
        if field in SHARED_FIELDS:
            yield f"{field}: {_words(value)}"


def _entry(id: str, entry: Entry, graph: Entries) -> Iterator[str]:
    if isinstance(entry, Statement):
        yield f"{id} {entry.text}"
        if entry.span:
            yield f"Words: “{entry.span}”"
    else:
        verb = "supports" if isinstance(entry, Connector) else entry.type
        yield f"{id} {verb} {name(entry.target, graph)}"
        yield from (f"  {letter} {name(each, graph)}" for each, letter in input_letters(entry))
    for field, value in to_data(entry).items():
        if field not in _SPELLED_OUT:
            yield f"  {field}" if value is True else f"  {field}: {_words(value)}"


def _words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {item}" for key, item in value.items() if key != "basis")
    return str(value)


def _cue(cue: Candidate, graph: Entries) -> Iterator[str]:
    yield f"“{cue.cue}”: {cue.disposition}"
    named = [id for id in (cue.connector, cue.stance, cue.statement) if id]
    yield from (f"  {name(id, graph)}" for id in named)
    if awaits_link(cue):
        yield "  (its link is not in the result)"
    if cue.note:
        yield f"  note: {cue.note}"


def name(id: str, graph: Entries) -> str:
    return shorten(
        describe_entry(Graph(graph.statements, graph.connectors, graph.stances), id), 120
    )


def span_of(part: Document, known: Entries) -> Span:
    """The words that a version is about: its own, or those of its links' inputs."""
    ids = [*part.main_claims, *(id for link in part.links.values() for id in link.inputs)]
    quoting: list[Quoter] = [*part.statements.values(), *part.candidates, *part.set_aside]
    quoting += [known.statements[id] for id in ids if id in known.statements]
    return tuple(sorted({fragment for each in quoting for fragment in each.at}))


def verdict(question: Question) -> str:
    """The decision on a question, or what to do about it."""
    if not (decision := question.decision):
        advice = "←→ show each version in the text. Enter takes one, and asks for your reason."
        if question.allows_alternatives:
            advice += " First mark with k any other that should stay as an alternative reading."
        return advice
    done = {"take": f"took {decision.take}", "edit": "edited", "reject": "rejected all"}
    kept = f", kept {', '.join(decision.keep)} as a reading" if decision.keep else ""
    said = f"{decision.by or 'The adjudicator'} {done[decision.action]}{kept}: {decision.reason}"
    if question.state == "flagged" and question.twins:
        return f"This was decided in more than one way, so decide again. The last: {said}"
    if question.state == "flagged":
        return f"The versions have changed, so decide again. Before that: {said}"
    return said
