"""Changing a version, one edit after another, until it is fit to be taken."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from argmine import edits
from argmine.document.checks.document import NEEDS
from argmine.document.model import MAIN, Connector, Document, Link
from argmine.document.readings import every_entry
from argmine.document.traversal import consequences
from argmine.errors import ArgmineError
from argmine.study.adjudication.case import Adjudication
from argmine.study.adjudication.questions import Question
from argmine.study.adjudication.topics import (
    Subject,
    Version,
    holding,
    part_with,
    value_in,
    with_entries,
)
from argmine.text.quotes import Span
from argmine_tui.adjudication.describing import in_a_line
from argmine_tui.dialogs import linking
from argmine_tui.dialogs.choosing import choices, nearest
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.selection import Selection
from argmine_tui.state.view import View
from argmine_tui.vocabulary import DISPOSITIONS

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
        kinds = [
            Choice(f"{kind}: {term.meaning}", kind, hint=term.example)
            for kind, term in DISPOSITIONS.items()
        ]
        kind = await self._ask.pick("Disposition", kinds)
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
