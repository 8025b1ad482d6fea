"""Describing the annotators' versions, and editing one until it is fit to be taken."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from argmine import edits
from argmine.critique.argument_types import type_of
from argmine.critique.critical_questions import spelled_lever
from argmine.document.checks.of_file import NEEDS, awaits_link
from argmine.document.ids import to_data
from argmine.document.model import (
    MAIN,
    Candidate,
    Connector,
    Document,
    Entries,
    Entry,
    Graph,
    Link,
    Statement,
)
from argmine.document.outline import input_letters
from argmine.document.readings import every_entry
from argmine.document.spans import Quoter
from argmine.document.traversal import consequences
from argmine.errors import ArgmineError
from argmine.study.adjudication.case import Adjudication
from argmine.study.adjudication.disputes import Question
from argmine.study.adjudication.pooling import is_about_type
from argmine.study.adjudication.shared_ids import as_graph
from argmine.study.adjudication.topics import (
    NOTHING,
    SHARED_FIELDS,
    Subject,
    Version,
    holding,
    part_with,
    value_in,
    with_entries,
    without_values,
)
from argmine.text.quotes import Span
from argmine.text.words import shorten
from argmine_tui.dialogs import linking
from argmine_tui.dialogs.choosing import choices, nearest, term_choices
from argmine_tui.drawing import describe as describe_entry
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.view import View
from argmine_tui.vocabulary import DISPOSITIONS
from argmine_tui.word_editing import Selection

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
        code = value_in(version.part)
        graph = Graph(known.statements, subject_of(question).connectors)
        levers = (spelled_lever(graph, id, code, 36) for id in graph.connectors)
        return [type_of(code).title, *filter(None, levers)]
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


def _lines(part: Document, graph: Entries) -> Iterator[str]:
    if (value := value_in(part)) is not None:
        yield _words(to_data(value))
    for passage in part.set_aside:
        yield f"Set aside: “{passage.span}” {passage.note}".rstrip()
    for id, entry in (part.links or part.statements).items():
        yield from _entry(id, entry, graph)
    yield from (f"★ {_name(id, graph)}" for id in part.main_claims)
    for cue in part.candidates:
        yield from _cue(cue, graph)
    for line in part.lines.values():
        yield f"{line.name}: {line.direction} {_name(line.claim, graph)}"
        yield from (f"  {_name(id, graph)}" for id in line.members)
    for title, reading in part.readings.items():
        yield f"Reading {title}. {reading.note}"
        for id, entry in {**reading.add.entries, **reading.replace}.items():
            first, *rest = _entry(id, entry, graph)
            yield from (f"{'~' if id in reading.replace else '+'} {first}", *rest)
        yield from (f"= {_name(id, graph)} is {into}" for id, into in reading.merge.items())
        yield from (f"− {_name(id, graph)}" for id in reading.drop)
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
        yield f"{id} {verb} {_name(entry.target, graph)}"
        yield from (f"  {letter} {_name(each, graph)}" for each, letter in input_letters(entry))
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
    yield from (f"  {_name(id, graph)}" for id in named)
    if awaits_link(cue):
        yield "  (its link is not in the result)"
    if cue.note:
        yield f"  note: {cue.note}"


def _name(id: str, graph: Entries) -> str:
    return shorten(
        describe_entry(Graph(graph.statements, graph.connectors, graph.stances), id), 120
    )


# Changing a version, one edit after another, until it is fit to be taken.

# A line of the menu, with the dialog that edits the draft.
_Offer = Choice[Callable[[], Awaitable[None]]]
_NOTHING_TO_EDIT = "there is nothing to edit here. Choose another version, or take one."


async def edit_version(
    ask: Prompts, case: Adjudication, question: Question, part: Document
) -> Document:
    """A menu of edits, which comes back after each. Nothing is saved."""
    if subject := question.topic.subject:
        return await _type_value(ask, subject, value_in(part) or "")
    draft = _Draft(case, question, part)
    while True:
        if not (menu := list(_Menu(ask, draft).offers(question))):
            raise ArgmineError(_NOTHING_TO_EDIT)
        done = Choice("Done: take it as it now stands", None)
        now = f"Now: {in_a_line(draft.part, case.work.known)}"
        if not (edit := await ask.pick("Edit", [done, *menu], now)):
            return draft.part
        try:
            await edit()
        except ArgmineError as error:  # a refused edit must not cost the ones before it
            ask.say(str(error), alarm=True)


async def _type_value(ask: Prompts, subject: Subject, value: object) -> Document:
    if not (subject.is_text and isinstance(value, str)):
        raise ArgmineError(_NOTHING_TO_EDIT)
    return await ask.text(f"The {subject.title}", value, lambda new: holding(new.strip() or None))


class _Draft:
    """A version among the entries of the result, so that the annotator's dialogs can edit it."""

    reading = MAIN

    def __init__(self, case: Adjudication, question: Question, part: Document) -> None:
        rivals = {id for version in question.versions for id in version.part.links}
        around = {id: each for id, each in every_entry(case.document).items() if id not in rivals}
        self._known, self._own = case.work.known.entries, dict[str, None]()
        self.edit(with_entries(replace(part, text=case.document.text), around))
        self.take_in(part)

    @property
    def document(self) -> Document:
        return self.view.document

    @property
    def part(self) -> Document:
        own = {id: entry for id in self._own if (entry := self.document.get(id))}
        document = self.document
        return replace(
            part_with(own), main_claims=document.main_claims, candidates=document.candidates
        )

    def edit(self, document: Document, done: str = "", **_: object) -> None:
        self.view = View(document, self.reading)

    def take_in(self, part: Document) -> None:
        """Add a version's entries, and what they name. Those that the draft has stay."""
        named = {id: self._known[id] for id in part.mentions if id in self._known}
        entries = {**named, **self.document.entries, **part.entries, **self.part.entries}
        self._own |= dict.fromkeys(part.entries)
        self.edit(with_entries(self.document, entries))


class _Menu:
    def __init__(self, ask: Prompts, draft: _Draft) -> None:
        self._ask, self._draft = ask, draft
        self._document, self._view = draft.document, draft.view

    def offers(self, question: Question) -> Iterator[_Offer]:
        document, part = self._document, self._draft.part
        match question.topic.kind:
            case "statement":
                for id, statement in part.statements.items():
                    reworded = partial(edits.reword, document, id)
                    dialog = partial(self._ask.text, "Wording", statement.text, reworded)
                    yield self._asking("Reword", dialog)
                    yield from self._bounds(statement.at, partial(edits.set_span, document, id))
            case "main claims":
                toggle = partial(edits.toggle_main_claim, document)
                yield self._naming("Mark or unmark a main claim", self._view.order, toggle)
            case "links":
                for id, link in part.links.items():
                    yield from self._for_link(id, link)
                for version in question.versions:
                    if not version.part.links.keys() <= part.links.keys():
                        label = f"Add the links of {', '.join(version.annotators)}"
                        yield Choice(label, partial(self._add_links, version))
            case "cue":
                for cue in part.candidates:
                    yield self._asking("Disposition", self._dispose)
                    yield from self._bounds(cue.at, partial(edits.set_cue, document, 0))

    def _for_link(self, id: str, link: Link) -> Iterator[_Offer]:
        document, graph, shared = self._document, self._view.graph, (self._draft, self._ask, id)

        def end(field: str) -> _Offer:
            def changed(value: str) -> Document:
                return edits.put(document, id, replace(link, **{field: value}))  # type: ignore[arg-type]

            among = graph.links if getattr(link, field) in graph.links else graph.statements
            return self._naming(f"{id}: {field}", nearest(self._view, among, id), changed)

        if isinstance(link, Connector):
            yield from map(end, ("conclusion", "premise"))
            yield Choice(f"{id}: lever…", partial(linking.set_lever, *shared))
            if link.lever_statement:
                yield self._at_once(f"{id}: swap premise and lever", edits.swap, id)
        else:
            yield Choice(f"{id}: type…", partial(linking.change_stance_type, *shared))
            yield from map(end, ("target", "source"))
            label = f"{id}: {'not ' if link.outweighed else ''}outweighed"
            yield self._at_once(label, edits.toggle_outweighed, id)
        yield Choice(f"{id}: add a joint premise…", partial(linking.add_joint, *shared))
        if len(link.inputs) > 1:
            less = partial(_less, document, id)
            yield self._naming(f"{id}: take an input away", link.inputs, less)
        yield self._at_once(f"{id}: delete", edits.delete, id)

    def _asking(self, label: str, ask: Callable[[], Awaitable[Document]]) -> _Offer:
        async def dialog() -> None:
            self._draft.edit(await ask())

        return Choice(f"{label}…", dialog)

    def _at_once(self, label: str, edit: Callable[[Document, str], Document], id: str) -> _Offer:
        async def dialog() -> None:
            self._draft.edit(edit(self._document, id))

        return Choice(label, dialog)

    def _naming(self, label: str, among: Iterable[str], edit: Callable[[str], Document]) -> _Offer:
        async def dialog() -> Document:
            return edit(await self._ask.pick(label, choices(self._view, among)))

        return self._asking(label, dialog)

    def _bounds(self, span: Span, edit: Callable[[Span], Document]) -> Iterator[_Offer]:
        if self._view.text and span:
            start = Selection.of(self._view.text, span)
            yield self._asking("Bounds", partial(self._ask.words, "Which words?", start, edit))

    async def _add_links(self, version: Version) -> None:
        self._draft.take_in(version.part)

    async def _dispose(self) -> Document:
        kind = await self._ask.pick("Disposition", term_choices(DISPOSITIONS))
        view, connectors, id = self._view, self._view.graph.connectors, ""
        if kind in NEEDS:
            fitting = [t for t, c in connectors.items() if c.lever_statement or kind != "lever"]
            among = nearest(view, view.graph.stances if kind == "stance" else fitting, 0)
            id = await self._ask.pick("Which link does it mark?", choices(view, among))
        lever = connectors.get(id, Connector()).lever_statement
        return edits.dispose(self._document, 0, kind, connector=id, stance=id, statement=lever)


def _less(document: Document, id: str, statement: str) -> Document:
    _, weakened = consequences(part_with({id: document.links[id]}), statement)
    if id not in weakened:
        raise ArgmineError(
            f"{id} cannot stand without {statement}. Swap its premise and lever, or delete {id}."
        )
    return edits.put(document, id, weakened[id])
