"""A debate's third step: one outline of all its documents, with the links between them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rich.text import Text

from argmine.document.outline import INSTANCE, OutlineRow
from argmine.document.qualified import key_of
from argmine.edits import toggle_main_claim
from argmine_tui.commands import Command
from argmine_tui.dialogs import issues, relating
from argmine_tui.highlight import Key
from argmine_tui.state.debate_view import DebateView
from argmine_tui.state.open_debate import OpenDebate
from argmine_tui.state.view import View
from argmine_tui.steps.links import LinksStep
from argmine_tui.text import plain


class DebateLinksStep(LinksStep):
    TITLE = "What bears on what, in all the documents?"
    GUIDE = (
        "/ finds any statement or link, and l, o, c or = ties it to another that you find. "
        "+ marks the debate's own entries. z folds, > focuses, and Z makes room."
    )
    EMPTY = "The documents have no statements yet. Open one in step 2."
    BY_PARAGRAPH = False

    doc: OpenDebate
    view: DebateView

    def relating_commands(self) -> Iterator[Command]:
        for each in relating.RELATIONS:
            relate = partial(relating.relate_to_found, self.doc, self.ask, each, self.id_here)
            yield Command(each.key, f"{each.label}…", f"This {each.verb} another.", relate)
        position = partial(issues.take_position, self.doc, self.ask, self.id_here)
        yield Command("i", "issue", "Make this a position on an issue.", position)

    def rarer_relating_commands(self) -> Iterator[Command]:
        yield self.other_stance_command("A")  # O is one of the relations here

    def changing_commands(self) -> Iterator[Command]:
        """Only another reading of the debate may change an entry of a document."""
        id = self.id_here
        may_change = self.view.is_alternative or not key_of(id)
        is_below_claim = isinstance(self.row, OutlineRow) and self.row.role == INSTANCE
        if id in self.view.claim_of and (is_below_claim or not may_change):
            separate = partial(relating.separate, self.doc, id)
            yield Command("x,delete", "separate", "Take this out of its claim.", separate)
        if may_change:
            yield from super().changing_commands()

    def text_commands(self) -> Iterator[Command]:
        return iter(())

    def _is_loose(self, id: str) -> bool:
        """Each document has settled what its statements bear on."""
        return False

    def open_keys(self, view: View) -> Iterator[Key]:
        return iter(())

    def progress(self, view: View) -> str:
        return ""

    def change_mark(self, id: str) -> str:
        return super().change_mark(id) or ("" if key_of(id) or self.view.is_alternative else "+")

    def _status(self, id: str) -> str:
        return standing.statuses.get(id, "") if (standing := self.doc.standing.get()) else ""

    def remark_on(self, row: OutlineRow) -> str:
        claim = self.view.claim_of.get(row.id) if row.role != INSTANCE else None
        status = self._status(row.id)
        remarks = [f"= {claim}" if claim else "", "" if status == "accepted" else status]
        return "".join(f"[{each}] " for each in remarks if each)

    def statement_detail(self, id: str) -> Text:
        detail = super().statement_detail(id)
        if status := self._status(id):
            detail += plain((f" It is {status} in the debate, and w says why.", "italic"))
        return detail

    async def choose(self) -> None:
        """A double click does nothing, since no link is suggested."""

    def _mark_main(self) -> None:
        """A debate that names none has its documents' main claims, so it starts from those."""
        id, claims = self.id_here, self.document.main_claims or self.view.graph.main_claims
        document = toggle_main_claim(replace(self.document, main_claims=claims), id)
        now = "no longer a" if id in claims else "a"
        self.doc.edit(document, f"{id} is {now} main claim of the debate.", select=id)
