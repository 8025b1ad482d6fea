"""The keys that steps 1 and 3 share, since both list entries of the graph."""

from collections.abc import Iterator

from rich.text import Text

from argmine.document.model import Entry, Statement
from argmine.document.outline import voiced
from argmine.edits import toggle_main_claim
from argmine.text.display import shorten
from argmine_tui.commands import Action, Command, rare_command
from argmine_tui.dialogs import (
    assessing,
    deleting,
    explaining,
    fields,
    rewording,
    statements,
    voices,
)
from argmine_tui.listing import Item
from argmine_tui.steps.step import Dialog, Step
from argmine_tui.text import plain


class EntryStep(Step[Item]):
    def commands(self) -> Iterator[Command]:
        yield from self.judging_commands()
        yield from self.changing_commands()
        yield from self.text_commands()

    def judging_commands(self) -> Iterator[Command]:
        """Those that leave the entry itself as it is."""
        own = self.dialog(voices.add_own)
        yield rare_command("+", "own", "Add a statement in your own voice.", own)
        if isinstance(self.entry, Statement):
            yield Command(
                "m",
                "main claim",
                "Mark or unmark this as a main claim, which the whole text argues for.",
                self._mark_main,
            )
            explain = self.on_entry(explaining.explain_status)
            yield rare_command("w", "why", "Explain the statement's status.", explain)
            yield explaining.in_full_command(self.doc, self.ask, self.id_here)

    def changing_commands(self) -> Iterator[Command]:
        """Those that change or delete the entry."""
        here, id = self.on_entry, self.id_here
        if id:
            delete = self.dialog(deleting.delete, id, self.parent_here)
            yield Command(
                "x,delete", "delete", "Delete this, or dismiss it if it is only suggested.", delete
            )
            edit = here(fields.edit_entry)
            yield rare_command("f", "fields", "Edit any field: note, strength, evidence…", edit)
        if isinstance(self.entry, Statement):
            yield Command("e", "reword", "Change the statement's wording.", here(rewording.reword))
            speaker, origin = here(voices.set_speaker), here(voices.set_origin)
            yield rare_command("@", "speaker", "Say whose statement this is.", speaker)
            yield rare_command(
                "#", "origin", "Name the study or witness that this statement comes from.", origin
            )
            assess = here(assessing.assess)
            yield rare_command(
                "V", "verdict", "Record or confirm your own verdict on this statement.", assess
            )

    def text_commands(self) -> Iterator[Command]:
        """Those that say which statements the file's own text makes."""
        if isinstance(self.entry, Statement):
            adjust, merge = self.on_entry(statements.adjust), self.on_entry(statements.merge)
            yield Command(
                "b", "bounds", "Change which words of the text the statement has.", adjust
            )
            yield rare_command("=", "same as", "Merge this statement into another.", merge)
        yield Command("a", "add", "Select words in the text for a new statement.", self.add_words)
        imply = self.dialog(statements.reconstruct)
        yield Command("i", "implicit", "Add a statement that the text leaves implicit.", imply)

    def on_entry(self, dialog: Dialog[str]) -> Action:
        """A dialog about the entry under the cursor."""
        return self.dialog(dialog, self.id_here)

    @property
    def parent_here(self) -> str:
        """The link under which this row stands."""
        return ""

    @property
    def id_here(self) -> str:
        return self.key if isinstance(self.key, str) else ""

    @property
    def entry(self) -> Entry | None:
        return self.view.statements.get(self.id_here) or self.view.graph.get(self.id_here)

    def change_mark(self, id: str) -> str:
        """In another reading, + marks what it adds and ~ what it replaces."""
        if not self.view.is_alternative:
            return ""
        reading = self.document.readings[self.view.reading]
        if reading.add.get(id):
            return "+ "
        return "~ " if id in reading.replace else ""

    def statement_detail(self, id: str) -> Text:
        statement = self.view.statements[id]
        verdict = statement.assessment
        return plain(
            (f"{id} ", "bold"),
            shorten(voiced(statement), 150),
            (f" [from {statement.origin}]" if statement.origin else "", "italic"),
            (f" [assessed {verdict.status}]" if verdict else "", "italic"),
            (voices.speaker_hint(self.doc, id), "italic"),
        )

    def _mark_main(self) -> None:
        id = self.id_here
        now = "no longer a" if id in self.document.main_claims else "a"
        self.doc.edit(toggle_main_claim(self.document, id), f"{id} is {now} main claim.", select=id)
