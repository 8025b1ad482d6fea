"""Changing a version, one edit after another, until it is fit to be taken."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from argmine import edits
from argmine.document.checks.document import NEEDS
from argmine.document.mentions import with_entry, without
from argmine.document.model import Connector, Document, Link, Stance
from argmine.document.readings import every_entry
from argmine.document.traversal import consequences
from argmine.errors import ArgmineError
from argmine.study.adjudication.case import Adjudication
from argmine.study.adjudication.ids import as_graph
from argmine.study.adjudication.questions import Question
from argmine.study.adjudication.topics import part_with
from argmine.text.quotes import Span
from argmine_tui.adjudication.describing import in_a_line, name
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.selection import Selection
from argmine_tui.vocabulary import DISPOSITIONS, STANCES

# A line of the menu, with the dialog that gives the edited version.
_Offer = Choice[Callable[[], Awaitable[Document]]]


async def edit_version(
    ask: Prompts, case: Adjudication, question: Question, part: Document
) -> Document:
    """A menu of edits, which comes back after each. Nothing is saved."""
    while True:
        part = replace(part, text=case.document.text)
        if not (menu := list(_Menu(ask, case, question, part).offers())):
            raise ArgmineError(
                "there is nothing to edit here. Choose another version, or take one."
            )
        done, now = Choice("Done: take it as it now stands", None), in_a_line(part, case.known)
        if not (edit := await ask.pick("Edit", [done, *menu], f"Now: {now}")):
            return part
        try:
            part = await edit()
        except ArgmineError as error:  # a refused edit must not cost the ones before it
            ask.say(str(error), alarm=True)


class _Menu:
    def __init__(
        self, ask: Prompts, case: Adjudication, question: Question, part: Document
    ) -> None:
        self._ask, self._case, self._question, self._part = ask, case, question, part
        # What an edit may name.
        self._present = part_with({**every_entry(case.document), **part.entries})

    def offers(self) -> Iterator[_Offer]:
        part, ask = self._part, self._ask
        match self._question.topic.kind:
            case "statement":
                for id, statement in part.statements.items():
                    reworded = partial(edits.reword, part, id)
                    yield Choice("Reword…", partial(ask.text, "Wording", statement.text, reworded))
                    yield from self._bounds(statement.at, partial(edits.set_span, part, id))
            case "main claims":
                toggle = partial(self._edited, edits.toggle_main_claim)
                yield self._naming("Mark or unmark a main claim", self._present.statements, toggle)
            case "links":
                for id, link in part.links.items():
                    yield from self._for_link(id, link)
                for version in self._question.versions:
                    if not version.part.links.keys() <= part.links.keys():
                        both = partial(part_with, {**version.part.entries, **part.entries})
                        yield _at_once(f"Add the links of {', '.join(version.annotators)}", both)
            case "cue":
                for cue in part.candidates:
                    yield Choice("Disposition…", self._dispose)
                    yield from self._bounds(cue.at, partial(edits.set_cue, part, 0))

    def _for_link(self, id: str, link: Link) -> Iterator[_Offer]:
        part, ids = self._part, self._present.statements

        def changed(field: str, value: str) -> Document:
            return self._edited(edits.put, id, replace(link, **{field: value}))  # type: ignore[arg-type]

        if isinstance(link, Connector):
            yield self._naming(f"{id}: conclusion", ids, partial(changed, "conclusion"))
            yield self._naming(f"{id}: premise", ids, partial(changed, "premise"))
            yield self._naming(f"{id}: lever", ids, partial(self._edited, edits.set_lever, id))
            if link.lever_statement:
                yield _at_once(f"{id}: swap premise and lever", partial(edits.swap, part, id))
        else:
            yield Choice(f"{id}: type and target…", partial(self._retype, id, link))
            yield self._naming(f"{id}: source", ids, partial(changed, "source"))
            overruled = partial(edits.toggle_outweighed, part, id)
            yield _at_once(f"{id}: {'not ' if link.outweighed else ''}outweighed", overruled)
        yield self._naming(
            f"{id}: add a joint premise", ids, partial(self._edited, edits.add_joint, id)
        )
        if len(link.inputs) > 1:
            yield self._naming(f"{id}: take an input away", link.inputs, partial(_less, part, id))
        yield _at_once(f"{id}: delete", partial(edits.delete, part, id))

    def _edited(self, edit: Callable[..., Document], *args: Any, **ids: str) -> Document:
        """The part after an edit that may name entries outside it. It borrows those meanwhile."""
        part, given = self._part, (*args, *ids.values())
        named = {id for each in (part, *given) for id in getattr(each, "mentions", [each])}
        outside = self._present.entries.items()
        borrowed = {id: entry for id, entry in outside if id in named and not part.get(id)}
        for id, entry in borrowed.items():
            part = with_entry(part, id, entry)
        return without(edit(part, *args, **ids), borrowed)

    def _naming(self, label: str, among: Iterable[str], edit: Callable[[str], Document]) -> _Offer:
        async def dialog() -> Document:
            return edit(await self._pick(label, among))

        return Choice(f"{label}…", dialog)

    def _bounds(self, span: Span, edit: Callable[[Span], Document]) -> Iterator[_Offer]:
        if self._part.text and span:
            start = Selection.of(self._part.text, span)
            yield Choice("Bounds…", partial(self._ask.words, "Which words?", start, edit))

    async def _pick(self, question: str, among: Iterable[str]) -> str:
        graph = as_graph({**self._case.known.entries, **self._present.entries})
        spans = {id: each.at for id, each in graph.statements.items()}
        choices = [Choice(name(id, graph), id, spans.get(id, ())) for id in among]
        return await self._ask.pick(question, choices)

    async def _retype(self, id: str, stance: Stance) -> Document:
        types = [
            Choice(f"{k}: {term.meaning}", k, hint=term.example) for k, term in STANCES.items()
        ]
        kind, present = await self._ask.pick("Type", types), self._present
        targets = present.links.keys() - {id} if kind == "undercuts" else present.statements
        ranked = sorted(targets, key=lambda target: (target != stance.target, target))
        target = await self._pick(f"{id} {kind} what?", ranked)
        return self._edited(edits.put, id, replace(stance, type=kind, target=target))

    async def _dispose(self) -> Document:
        choices = [
            Choice(f"{kind}: {term.meaning}", kind, hint=term.example)
            for kind, term in DISPOSITIONS.items()
        ]
        kind = await self._ask.pick("Disposition", choices)
        connectors, id = self._present.connectors, ""
        if kind in NEEDS:
            fitting = [
                t for t, each in connectors.items() if each.lever_statement or kind != "lever"
            ]
            among = self._present.stances if kind == "stance" else fitting
            id = await self._pick("Which link does it mark?", among)
        lever = connectors.get(id, Connector()).lever_statement
        return self._edited(edits.dispose, 0, kind, connector=id, stance=id, statement=lever)


def _at_once(label: str, edit: Callable[[], Document]) -> _Offer:
    async def dialog() -> Document:
        return edit()

    return Choice(label, dialog)


def _less(part: Document, id: str, statement: str) -> Document:
    _, weakened = consequences(part_with({id: part.links[id]}), statement)
    if id not in weakened:
        raise ArgmineError(
            f"{id} cannot stand without {statement}. Swap its premise and lever, or delete {id}."
        )
    return edits.put(part, id, weakened[id])
