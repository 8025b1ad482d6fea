"""D1: list the statements."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.text import Text

from argmine.document.outline import voiced
from argmine.edits import accept
from argmine.errors import ArgmineError
from argmine.text.words import counted
from argmine_tui.dialogs import deciding_passages, stating
from argmine_tui.drawing import WIDEST_ROW, Key, one_line, plain
from argmine_tui.prompts import Command, rare_command
from argmine_tui.state.view import View
from argmine_tui.steps.step import EntryStep, share_decided


class StatementsStep(EntryStep[str]):
    NAME = "Statements"
    TITLE = "D1 · What does the text claim?"
    GUIDE = (
        "Keep every claim that could be a conclusion, a reason or an objection. Give each its own "
        "statement. Dismiss what only sets the scene. Mark the main claim."
    )
    EMPTY = "No statements here. Press a to select one in the text."
    BY_PARAGRAPH = True
    paragraph_decisions = (deciding_passages.accept_proposals, deciding_passages.dismiss_proposals)

    def commands(self) -> Iterator[Command]:
        if self.on_open_row:
            yield Command(
                "enter",
                "accept",
                "Accept this suggested statement, and go to the next.",
                self.choose,
            )
        if self.row and (pronoun := self._open_pronoun(self.row)):
            resolve = self.on_entry(stating.resolve)
            yield Command("o", "resolve", f"Say what '{pronoun}' stands for.", resolve)
        if self.row:
            split, join = self.on_entry(stating.split), self.on_entry(stating.join)
            yield Command("s", "split", "Cut the statement in two.", split)
            yield Command(
                "j", "join next", "Join the statement with the one that follows.", self._join_next
            )
            yield rare_command(
                "J",
                "join with",
                "Join it with a statement elsewhere, without the words between them.",
                join,
            )
        if self._proposals:
            yield Command(
                "A",
                "accept all",
                "Accept every suggested statement that is left.",
                self._accept_all,
            )
        yield from super().commands()

    def list_rows(self) -> Sequence[str]:
        return self.in_paragraph(self.view.order)

    def subject_of(self, row: str) -> Key:
        return row

    def lists(self, view: View, key: Key) -> bool:
        return key in view.statements

    def is_open(self, row: str) -> bool:
        return self.view.statements[row].proposed

    def open_keys(self, view: View) -> Iterator[Key]:
        return (id for id, statement in view.statements.items() if statement.proposed)

    def progress(self, view: View) -> str:
        return share_decided(len(view.graph.statements), len(view.statements))

    def draw(self, row: str, position: int) -> Text:
        statement = self.view.statements[row]
        marks = self.change_mark(row)
        if row in self.view.graph.main_claims:
            marks += "★ "
        if statement.reconstructed:
            marks += "(reconstructed) "
        if self._open_pronoun(row):
            marks += "↩ "
        state, style = ("?", "italic") if statement.proposed else ("✓", "")
        return one_line(
            (f"{state} {row} ", "bold"), (marks + voiced(statement)[:WIDEST_ROW], style)
        )

    def detail(self) -> Text:
        if self.row is None:
            return Text()
        detail, statement = self.statement_detail(self.row), self.view.statements[self.row]
        if pronoun := self._open_pronoun(self.row):
            detail += plain(("\n↩ ", "bold"), (f"Press o to say what '{pronoun}' stands for.", ""))
        if statement.proposed:
            placed = replace(statement, at=self.view.span(self.row))
            why = self.doc.suggestions.why_statement(self.view.text, placed)
            detail += plain(("\nSuggested. ", "bold italic"), (why, "italic"))
        return detail

    def _open_pronoun(self, id: str) -> str:
        return self.doc.suggestions.open_pronoun(self.view.statements[id].text)

    @property
    def _proposals(self) -> int:
        return len(self.view.statements) - len(self.view.graph.statements)

    def choose(self) -> None:
        if self.row and self.on_open_row:
            self.doc.edit(accept(self.document, self.row), f"Accepted {self.row}.", settles=True)

    def _accept_all(self) -> None:
        self.doc.edit(
            accept(self.document, self.document.statements.keys()),
            f"Accepted {counted(self._proposals, 'proposal')}.",
        )

    async def _join_next(self) -> None:
        if self.cursor + 1 == len(self.rows):
            raise ArgmineError("no statement follows this one. Press J to choose another.")
        await stating.join(self.doc, self.ask, self.id_here, self.rows[self.cursor + 1])
