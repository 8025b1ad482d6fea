"""Editing any field of the format. The schema says which there are and what they take."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from argmine import edits
from argmine.document.data import opened
from argmine.document.fields import fields_of
from argmine.document.model import Document, Evidence, Reading, Record, Stance
from argmine.edits.changes import with_reading
from argmine.errors import ArgmineError
from argmine.resources import schema
from argmine.storage.conform import Rules, read_scalar, resolved
from argmine.text.display import shorten
from argmine_tui.dialogs import assessing
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument

# What the steps edit, and what the tool writes itself.
_NOT_IN_A_FORM = {
    *("at", "add", "replace", "merge", "drop", "questions"),
    *(name for name, each in fields_of(Document).items() if each.is_section or each.bookkeeping),
} - {"encoding"}


async def edit_entry(doc: OpenDocument, ask: Prompts, id: str) -> None:
    is_line = id in doc.document.lines

    def get() -> Record:
        if is_line:
            return doc.document.lines[id]
        return doc.view.statements.get(id) or doc.view.graph.links[id]

    def put(new: Any) -> Document:
        if is_line:
            return edits.set_line(doc.document, id, new)
        return edits.put(doc.document, id, new, doc.reading)

    await _Form(doc, ask, id, get, put).run()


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
        fields, cursor = self._rules["properties"], 0
        names = [name for name in fields if name not in _NOT_IN_A_FORM]
        while True:
            labels = {name: f"{name:<18}{_shown(getattr(self.get(), name))}" for name in names}
            choices = [
                Choice(labels[name], name, hint=fields[name]["description"]) for name in names
            ]
            question = f"The fields of {self.title}"
            name = await self.ask.pick(question, choices, "Escape closes the list.", cursor)
            if name == "assessment":
                return await assessing.assess(self.doc, self.ask, self.title)
            if name == "evidence":
                return await self._evidence_form().run()
            self.doc.edit(await self._edited(name), f"Set the {name} of {self.title}.")
            if name in ("source", "encoding") and self.doc.editor.reread_source():
                self.doc.refresh()
            cursor = names.index(name)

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
        cursor = list(labels).index(value) if value in labels else 0
        return self._with(name, await self.ask.pick(question, choices, cursor=cursor) or None)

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

    def _with(self, name: str, value: object) -> Document:
        record = self.get()
        changes: dict[str, Any] = {name: getattr(type(record)(), name) if value is None else value}
        if name in ("span", "cue") and value != getattr(record, name):
            changes["at"] = ()  # the new quote is looked up in the text
        return self.put(replace(record, **changes))


def _shown(value: object) -> str:
    value = opened(value)
    if isinstance(value, dict):
        value = [f"{name} {each}" for name, each in value.items() if name != "basis"]
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = ", ".join(value)
    return "–" if value in (None, "") else shorten(str(value), 200)
