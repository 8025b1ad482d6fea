"""Choosing one of many: by number, by a label in the text, or by typing part of it."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.text import Text
from textual.binding import Binding
from textual.message import Message

from argmine_tui.highlight import Highlight
from argmine_tui.listing import Listing
from argmine_tui.prompts import Choice, Choices
from argmine_tui.text import one_line
from argmine_tui.widgets.keys import key
from argmine_tui.widgets.row_list import RowList
from argmine_tui.widgets.source_view import SourceView

_DIGITS = set("123456789")
_JUMP_LETTERS = "asdfghjklqwertyuiopzxcvbnm"


class Picker(RowList[Choice[object]]):
    BINDINGS = [
        key("enter", "choose", "choose", "Choose the row under the cursor."),
        Binding("1", "number", "by number", key_display="1-9", tooltip="Choose a row by number."),
        Binding("a", "type", "filter", key_display="a-z", tooltip="Type part of what you seek."),
        key("tab", "label", "jump labels", "Show a letter on each choice in the text; type it."),
        Binding("backspace", "erase", show=False),
    ]

    @dataclass
    class Moved(Message):
        hint: str

    _source: SourceView

    def __init__(self, answer: Callable[[object], None]) -> None:
        super().__init__(Listing(), "Nothing matches. Backspace widens the search.", id="picker")
        self._answer = answer
        self._question = self._typed = ""
        self._choices: Choices[object] = ()
        self._labelled: dict[str, Choice[object]] = {}

    def begin(
        self, source: SourceView, question: str, choices: Choices[object], cursor: int
    ) -> None:
        self._source, self._question, self._choices = source, question, choices
        self._filter("", cursor)

    @property
    def _numbered(self) -> bool:
        return not (self._typed or callable(self._choices))

    def take_text(self, text: str) -> None:
        if self._labelled:
            self._take(self._labelled.get(text.lower()))
        elif self._numbered and text in _DIGITS:
            rows = self.listing.rows
            self._take(rows[int(text) - 1] if int(text) <= len(rows) else None)
        else:
            self._filter(self._typed + text)

    def pick_at(self, offset: int) -> None:
        """Take the choice with the fewest words of those at a place in the text."""
        here = [row for row in self.listing.rows if any(a <= offset < b for a, b in row.span)]
        self._take(min(here, key=lambda row: sum(b - a for a, b in row.span), default=None))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "label":
            return any(row.span for row in self.listing.rows)
        return self._numbered if action == "number" else True

    def action_choose(self) -> None:
        self._take(self.listing.row)

    def action_erase(self) -> None:
        self._filter(self._typed[:-1])

    def action_label(self) -> None:
        if self._labelled:
            self.cursor_moved()
            return
        self.refresh()
        first, last = self._source.visible_text()
        letters: dict[int, str] = {}
        for row in self.listing.rows:
            # Two choices may start on one word; the second then takes the next character.
            places = (
                at
                for start, end in row.span
                if start < last and first < end
                for at in range(
                    max(self._source.wrapped.place_for_label(start), first), min(end, last)
                )
            )
            place = next((at for at in places if at not in letters), None)
            if place is not None and len(letters) < len(_JUMP_LETTERS):
                letters[place] = letter = _JUMP_LETTERS[len(letters)]
                self._labelled[letter] = row
        self._source.light(Highlight(jump_labels=letters))

    def draw(self, row: Choice[object], position: int) -> Text:
        return one_line((f"{self._key_for(row, position):<2}", "bold"), row.label)

    def _key_for(self, row: Choice[object], position: int) -> str:
        if self._labelled:
            return next((letter for letter, each in self._labelled.items() if each is row), "")
        return str(position + 1) if self._numbered and position < len(_DIGITS) else ""

    def cursor_moved(self) -> None:
        if self._labelled:
            self.refresh()
        self._labelled, row = {}, self.listing.row
        if row and row.span:
            self._source.light(Highlight(row.span))
        self.post_message(self.Moved(row.hint if row else ""))

    def _filter(self, typed: str, cursor: int = 0) -> None:
        self._typed = typed
        if callable(self._choices):
            rows = self._choices(typed)
        else:
            words = typed.casefold().split()
            rows = [c for c in self._choices if all(w in c.label.casefold() for w in words)]
            # Who types "s1" means S1, not S12.
            rows.sort(key=lambda choice: choice.label.casefold().split()[:1] != words[:1])
        self.border_title = one_line(self._question, (f" {typed}▏" if typed else "", "reverse"))
        self.listing.rows = rows
        self.move_to(cursor)

    def _take(self, choice: Choice[object] | None) -> None:
        if choice:
            self._answer(choice.value)
