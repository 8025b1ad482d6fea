"""Dialogs about any entry: editing its fields, assessing, explaining and deleting it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args

from rich.text import Text

from argmine import edits
from argmine.document.checks.of_debate import NOT_OF_A_CLAIM
from argmine.document.fields import fields_of
from argmine.document.ids import opened
from argmine.document.model import (
    Assessment,
    Document,
    Evidence,
    Reading,
    Stance,
    Statement,
    Verdict,
)
from argmine.document.outline import label
from argmine.document.readings import graph_of
from argmine.document.traversal import consequences
from argmine.edits.changes import entry_of, with_reading
from argmine.errors import ArgmineError
from argmine.explaining.explanation import explain
from argmine.explaining.prose import FULL, SHORT, Label, Quote, Row
from argmine.resources import schema
from argmine.storage.conform import Rules, read_scalar, resolved
from argmine.storage.critique_files import questionnaire_of
from argmine.text.words import shorten
from argmine_tui.dialogs import labelling
from argmine_tui.drawing import plain
from argmine_tui.prompts import Choice, Command, Prompts, rare_command
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View

# What the steps edit, and what the tool writes itself.
_NOT_IN_A_FORM = {
    *("at", "add", "replace", "merge", "drop", "use"),
    *("questions", "certainty", "why", "revised", "inferred"),
    *(name for name, each in fields_of(Document).items() if each.is_section or each.bookkeeping),
} - {"encoding"}


async def edit_entry(doc: OpenDocument, ask: Prompts, id: str) -> None:
    def put_line(new: Any) -> Document:
        return edits.set_line(doc.document, id, new)

    def put(new: Any) -> Document:
        return edits.put(doc.document, id, new, doc.reading)

    if id in doc.document.lines:
        await _Form(doc, ask, id, lambda: doc.document.lines[id], put_line).run()
    else:
        await _Form(doc, ask, id, lambda: doc.view.entry(id), put).run()


async def edit_candidate(doc: OpenDocument, ask: Prompts, index: int) -> None:
    def put(new: Any) -> Document:
        return edits.set_candidate(doc.document, index, new)

    await _Form(doc, ask, "the cue", lambda: doc.document.candidates[index], put).run()


async def edit_reading(doc: OpenDocument, ask: Prompts, name: str) -> None:
    def put(new: Any) -> Document:
        return with_reading(doc.document, name, new)

    await _Form(doc, ask, name, lambda: doc.document.readings.get(name, Reading()), put).run()


async def edit_document(doc: OpenDocument, ask: Prompts) -> None:
    await _Form(doc, ask, "the document", lambda: doc.document, lambda new: new).run()


@dataclass(frozen=True)
class _Form:
    """A list of fields that comes back after each change, until Escape closes it."""

    doc: OpenDocument
    ask: Prompts
    title: str
    get: Callable[[], Any]
    put: Callable[[Any], Document]

    @property
    def _rules(self) -> Rules:
        root, kind = schema("annotation"), type(self.get()).__name__.lower()
        nested = {
            "document": root,
            "evidence": root["$defs"]["statement"]["properties"]["evidence"],
        }
        rules: Rules = nested.get(kind) or root["$defs"][kind]
        return rules

    async def run(self) -> None:
        fields, name = self._rules["properties"], ""
        while True:
            record = self.get()
            choices = [
                Choice(
                    f"{each:<18}{_shown(getattr(record, each))}", each, hint=field["description"]
                )
                for each, field in fields.items()
                if _is_offered(record, each)
            ]
            question = f"The fields of {self.title}"
            name = await self.ask.pick(question, choices, "Escape closes the list.", name)
            if name == "assessment":
                return await assess(self.doc, self.ask, self.title)
            if name == "labels":
                is_file = isinstance(self.get(), Document)
                return await labelling.label(self.doc, self.ask, None if is_file else self.title)
            if name == "evidence":
                return await self._evidence_form().run()
            self.doc.edit(await self._edited(name), f"Set the {name} of {self.title}.")
            if name in ("source", "encoding") and self.doc.editor.reread_source():
                self.doc.refresh()

    async def _edited(self, name: str) -> Document:
        field, value = self._rules["properties"][name], getattr(self.get(), name)
        rules, question = resolved(field), f"The {name} of {self.title}"
        if rules.get("type") == "boolean":
            return self._with(name, not value)
        if "enum" in rules:
            return await self._pick(name, question, {word: word for word in rules["enum"]})
        if field.get("$ref", "").endswith(("/id", "/reference")):
            labels = {id: self.doc.view.describe(id) for id in self._nameable(name)}
            return await self._pick(name, question, labels)
        if name == "cites":
            advice = "Put a semicolon between two citations."
            return await self.ask.text(question, "; ".join(value), self._with_cites, advice)
        if rules.get("type") == "array":
            return await self._toggle_id(name, question)
        typed, parse = "" if value is None else str(value), partial(self._with_typed, name, rules)
        return await self.ask.text(question, typed, parse, field["description"])

    def _evidence_form(self) -> "_Form":
        def put(evidence: Evidence) -> Document:
            return self.put(replace(self.get(), evidence=evidence if opened(evidence) else None))

        title = f"the evidence for {self.title}"
        return _Form(self.doc, self.ask, title, lambda: self.get().evidence or Evidence(), put)

    def _nameable(self, name: str) -> Iterable[str]:
        """The entries that a field may name."""
        graph, record = self.doc.view.graph, self.get()
        undercuts = isinstance(record, Stance) and record.type == "undercuts"
        if name == "members" or (name == "target" and undercuts):
            return graph.links
        if name == "connector":
            return graph.connectors
        return graph.stances if name == "stance" else self.doc.view.order

    async def _pick(self, name: str, question: str, labels: Mapping[str, str]) -> Document:
        view, value = self.doc.view, getattr(self.get(), name)
        choices = [Choice(label, each, view.span(each)) for each, label in labels.items()]
        if name not in self._rules.get("required", ()):
            choices.append(Choice("(none)", ""))
        picked = await self.ask.pick(question, choices, current=value or None)
        return self._with(name, picked or None)

    async def _toggle_id(self, name: str, question: str) -> Document:
        view, ids = self.doc.view, getattr(self.get(), name)
        choices = [
            Choice(f"[{'x' if id in ids else ' '}] {view.describe(id)}", id, view.span(id))
            for id in dict.fromkeys([*ids, *self._nameable(name)])
        ]
        id = await self.ask.pick(question, choices, "Choose one to put it in, or to take it out.")
        others = tuple(each for each in ids if each != id)
        return self._with(name, others if id in ids else (*others, id))

    def _with_typed(self, name: str, rules: Rules, typed: str) -> Document:
        if not typed and name in self._rules.get("required", ()):
            raise ArgmineError(f"{self.title} needs its {name}. Type one.")
        try:
            return self._with(name, read_scalar(typed, rules) if typed else None)
        except ValueError as error:
            raise ArgmineError(f"{name} {error}") from None

    def _with_cites(self, typed: str) -> Document:
        return self._with("cites", tuple(filter(None, map(str.strip, typed.split(";")))))

    def _with(self, name: str, value: object) -> Document:
        record = self.get()
        changes: dict[str, Any] = {name: getattr(type(record)(), name) if value is None else value}
        if name in ("span", "cue") and value != getattr(record, name):
            changes["at"] = ()  # the new quote is looked up in the text
        return self.put(replace(record, **changes))


def _is_offered(record: object, name: str) -> bool:
    """A field that the record cannot have is offered only so that its value can be taken out."""
    lacked: tuple[str, ...] = ()
    if isinstance(record, Document) and record.is_debate:
        lacked = "source", "encoding"
    elif isinstance(record, Statement) and record.instances:
        lacked = NOT_OF_A_CLAIM
    return name not in _NOT_IN_A_FORM and (name not in lacked or bool(getattr(record, name)))


def _shown(value: object) -> str:
    value = opened(value)
    if isinstance(value, dict):
        value = [f"{name} {each}" for name, each in value.items() if name != "basis"]
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = ", ".join(value)
    return "–" if value in (None, "") else shorten(str(value), 200)


# A person's own verdict on a statement.

_ASSESSING = (
    "Your own verdict stands beside the computed status, and is never derived from it. It is "
    "marked as stale if a reason for the statement or an objection to it changes."
)


async def assess(doc: OpenDocument, ask: Prompts, id: str) -> None:
    statement = entry_of(doc.document, id, Statement, doc.reading)
    old = statement.assessment
    choices: list[Choice[Assessment | None]] = [
        Choice(status, replace(old or Assessment(), status=status)) for status in get_args(Verdict)
    ]
    if old:
        choices.insert(0, Choice(f"Confirm: {old.status}", old, hint=old.reasoning))
        choices.append(Choice("Remove the assessment", None))
    new = await ask.pick(f"Your verdict on {id}", choices, _ASSESSING)
    if new is None:
        document = edits.put(doc.document, id, replace(statement, assessment=None), doc.reading)
        doc.edit(document, f"{id} has no assessment now.")
        return
    if new is old:
        document = edits.assess(doc.document, id, new, doc.reading)
    else:
        document = await ask.text(
            f"Why is {id} {new.status}?",
            new.reasoning,
            lambda why: edits.assess(doc.document, id, replace(new, reasoning=why), doc.reading),
        )
    doc.edit(document, f"{id} is assessed as {new.status}.")


# Why a statement has its status, in the words that `argmine explain` prints.

_STYLES: dict[type, str] = {Quote: "italic", Label: "dim"}
_CUT_SHORT = "Some of these lists are cut short. Close this page and press W to see them whole."


async def explain_status(
    doc: OpenDocument, ask: Prompts, id: str, reading: str = "", *, in_full: bool = False
) -> None:
    reading = reading or doc.reading
    doc.require_sound(reading)
    questionnaire, _ = questionnaire_of(doc.path, doc.document, reading)
    lengths = FULL if in_full else SHORT
    work = partial(explain, doc.document, reading, id, doc.options, lengths, questionnaire)
    account = (await ask.wait(f"Explaining {id}", work)).account
    ending = ["", _CUT_SHORT] if account.is_cut else []
    ask.show_page(f"{id} in the reading {reading}", [*map(styled, account.rows()), *ending])


def in_full_command(doc: OpenDocument, ask: Prompts, id: str, reading: str = "") -> Command:
    dialog = partial(explain_status, doc, ask, id, reading, in_full=True)
    return rare_command("W", "why, in full", "Explain it, with no list cut short.", dialog)


def styled(row: Row) -> Text:
    styles = ("bold" if row.is_heading else _STYLES.get(type(part), "") for part in row.sentence)
    return plain("  " * row.depth, *zip(map(str, row.sentence), styles, strict=True))


# Deleting an entry, after saying what would go with it.


async def delete(doc: OpenDocument, ask: Prompts, id: str, parent: str = "") -> None:
    """`parent` is a link that the entry may be meant to leave, and no more."""
    if id in doc.view.graph.lines:
        doc.edit(edits.set_line(doc.document, id, None), f"Deleted the line {id}.")
        return
    after, answer = edits.delete(doc.document, id, doc.reading), "delete"
    if effects := "; ".join(_effects(doc.view, id, after)):
        choices = [Choice(f"Only take {id} out of {parent}", "unlink")] if parent else []
        choices += [Choice(f"Delete {id}", "delete"), Choice("Keep it", "keep")]
        answer = await ask.pick(f"Delete {id}?", choices, f"If {id} is deleted: {effects}.")
    if answer == "keep":
        return
    if answer == "unlink":
        document = edits.remove_input(doc.document, parent, id, doc.reading)
        doc.edit(document, f"Took {id} out of {parent}.", select=id)
    elif id in doc.view.statements and doc.view.statements[id].proposed:
        doc.edit(after, f"Dismissed {id}.", settles=True)
    else:
        gone, _ = consequences(doc.view.graph, id)
        doc.edit(after, f"Deleted {', '.join([id, *gone])}. u brings it back.")


def _effects(view: View, id: str, after: Document) -> Iterator[str]:
    graph, left = view.graph, graph_of(after, view.reading)
    gone, weakened = consequences(graph, id)
    lines = [each for each, line in graph.lines.items() if line.claim == id]
    for each in (*gone, *lines):
        yield f"{each} ({label(graph, each)}) goes too"
    for each in weakened:
        yield f"{each} no longer uses it"
        if not left.get(each):
            yield f"{each} then repeats another link, and goes"
    for name, changes in after.readings.items():
        if changes.add.get(id):
            yield f"the reading {name} keeps it"
