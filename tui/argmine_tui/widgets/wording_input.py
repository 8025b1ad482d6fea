"""Typing a statement's wording, with keys that save typing."""

from collections.abc import Callable, Sequence
from functools import partial

from argmine_tui.suggestions import Suggester, begins_with_joiner
from argmine_tui.text import one_line
from argmine_tui.widgets.keys import key
from argmine_tui.widgets.text_input import TextInput
from argmine_tui.wording import Wording, tidied


class WordingInput(TextInput):
    """Its answer is None if other words are to be put in first."""

    BINDINGS = [
        key("tab", "complete(0)", "complete", "Take the word that the title offers."),
        key("shift+tab", "complete(1)", "second word", "Take the other word.", show=False),
        key(
            "ctrl+o", "drop_clause", "drop clause", "Drop from the cursor to the end of its clause."
        ),
        key("ctrl+n", "next_clause", "next clause", "Move to the next comma or clause."),
        key("ctrl+t", "other_words", "other words", "Put in words from elsewhere in the text."),
    ]

    def __init__(self, answer: Callable[[str | None], None], engine: Suggester) -> None:
        super().__init__(
            lambda text: answer(text if text == self._initial else tidied(text)), "wording"
        )
        self.begins_clause = partial(begins_with_joiner, engine)
        self.completions: Callable[[str], Sequence[str]] = lambda _: ()
        self.question = ""
        self._ask_for_words = partial(answer, None)

    @property
    def wording(self) -> Wording:
        """Selected words are left out, as they are when one types."""
        start, end = sorted(self.selection)
        return Wording(
            self.get_text_range((0, 0), start), self.get_text_range(end, self.document.end)
        )

    def change(self, wording: Wording) -> None:
        """One edit, which ctrl+z takes back."""
        self.history.checkpoint()
        self.replace(wording.before + wording.after, (0, 0), self.document.end)
        self._move_behind(wording.before)

    def action_complete(self, number: int) -> None:
        if number < len(offered := self.completions(self.wording.before)):
            self.change(self.wording.completed(offered[number]))

    def action_drop_clause(self) -> None:
        self.move_cursor(self.cursor_location)  # ends the selection
        self.change(self.wording.without_clause(self.begins_clause))

    def action_next_clause(self) -> None:
        self.move_cursor(self.cursor_location)
        self._move_behind(self.wording.at_next_clause(self.begins_clause).before)

    def action_other_words(self) -> None:
        self._ask_for_words()

    def on_text_area_selection_changed(self) -> None:
        self.show_title()

    def show_title(self) -> None:
        before, title = self.wording.before, one_line(self.question)
        for name, rest in zip(("Tab", "⇧Tab"), self.completions(before), strict=False):
            title += one_line(f" · {name}: ", ((before + rest).split()[-1], "reverse"))
        self.border_title = title

    def _move_behind(self, before: str) -> None:
        self.move_cursor((before.count("\n"), len(before.rpartition("\n")[2])))
