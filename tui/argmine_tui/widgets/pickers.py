"""Widgets that take the keys while the user chooses a row, selects words or types."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from rich.text import Text
from textual.binding import Binding
from textual.message import Message
from textual.widgets import Static, TextArea
from textual.widgets.text_area import Location
from textual.widgets.text_area import Selection as Cursor

from argmine.suggest.engine import Suggester
from argmine.text.decoding import canonical
from argmine.text.paragraphs import paragraph_at, paragraphs
from argmine.text.quotes import Fragment, Span, words_at
from argmine.text.words import printable_lines, shorten
from argmine_tui.drawing import Highlight, Listing, one_line, plain
from argmine_tui.prompts import Choice, Choices
from argmine_tui.suggestions import begins_clause, begins_with_joiner
from argmine_tui.widgets.keys import key
from argmine_tui.widgets.panes import RowList
from argmine_tui.widgets.source_view import SourceView
from argmine_tui.word_editing import Selection, Wording, character_at, later_clauses, tidied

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
        self, source: SourceView, question: str, choices: Choices[object], current: object
    ) -> None:
        self._source, self._question, self._choices = source, question, choices
        self._filter("", current)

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

    def _filter(self, typed: str, current: object = None) -> None:
        self._typed = typed
        rows = self._choices(typed) if callable(self._choices) else _matching(self._choices, typed)
        self.border_title = one_line(self._question, (f" {typed}▏" if typed else "", "reverse"))
        self.listing.rows = rows
        values = [] if current is None else [row.value for row in rows]
        self.move_to(values.index(current) if current in values else 0)

    def _take(self, choice: Choice[object] | None) -> None:
        if choice:
            self._answer(choice.value)


def _matching(choices: Sequence[Choice[object]], typed: str) -> Sequence[Choice[object]]:
    if not (words := typed.casefold().split()):
        return choices
    listed = (each for each in choices if not each.takes_typed)
    rows = [each for each in listed if all(word in each.label.casefold() for word in words)]

    def distance(choice: Choice[object]) -> tuple[bool, bool]:
        """Who types "s1" means S1, not S12."""
        label = choice.label.casefold().split()
        return label != words, label[:1] != words[:1]

    rows.sort(key=distance)
    is_listed = rows and rows[0].label.casefold().split() == words
    if not is_listed and any(each.takes_typed for each in choices):
        new = canonical(" ".join(typed.split()))
        rows.append(Choice(f"new: {new}", new))
    return rows


_RANGE_KEYS = {"mark", "flip", "clause", "sentence", "paragraph", "gap", "take_back", "extend"}


class Selector(Static, can_focus=True):
    """Takes the keys while words are being selected, and shows which they are."""

    BINDINGS = [
        key("enter", "confirm", "confirm", "Use the selected words."),
        Binding("1", "number(0)", "by number", key_display="1-9", tooltip="Take a numbered place."),
        *(Binding(str(index + 1), f"number({index})", show=False) for index in range(1, 9)),
        key("right", "step(1)", "word", "Move to the next word."),
        Binding("left", "step(-1)", show=False),
        Binding("up", "line(-1)", show=False),
        Binding("down", "line(1)", show=False),
        Binding("shift+right", "extend(1)", show=False),
        Binding("shift+left", "extend(-1)", show=False),
        key("full_stop", "leap(1)", "next clause", "Move to the next comma or clause."),
        key("comma", "leap(-1)", "back", "Move to the previous comma or clause."),
        key("space", "mark", "mark/unmark", "Fix one end here, or let it go."),
        key("tab", "flip", "other end", "Move the other end of the selection."),
        key("c", "clause", "clause", "Select the clause; again, the next one too."),
        key("s", "sentence", "sentence", "Select the sentence; again, the next one too."),
        key("p", "paragraph", "paragraph", "Select the paragraph; again, the next one too."),
        Binding("home", "edge(0)", show=False),
        Binding("end", "edge(1)", show=False),
        key("g", "gap", "gap", "Keep these words, skip some, and select more."),
        key("backspace", "take_back", "undo gap", "Take the last fragment back.", show=False),
    ]

    _source: SourceView

    def __init__(self, answer: Callable[[Span], None], engine: Suggester) -> None:
        super().__init__(id="selector")
        self.selection = Selection("", (0, 0))
        self.begins_clause = partial(begins_clause, engine)
        self._answer, self._engine = answer, engine
        self._within: Fragment | None = None
        # The likely places in that stretch, each of which a digit chooses.
        self.numbered: list[int] = []

    def begin(self, source: SourceView, start: Selection, within: Fragment | None) -> None:
        """`within` asks for a place in that stretch instead: the one before the cursor's word."""
        self._source, self._within = source, within
        places = later_clauses(start.text, within, self.begins_clause) if within else ()
        self.numbered = list(islice(places, len(_DIGITS)))
        self.change(start)

    def change(self, selection: Selection) -> None:
        if self._within:
            first, last = self._within
            selection = Selection.at(selection.text, max(first, min(selection.cursor[0], last - 1)))
        self.selection = selection
        places = map(self._source.wrapped.place_for_label, self.numbered)
        labels = {at: str(number) for number, at in enumerate(places, 1)}
        self._source.light(Highlight(selection.span, (selection.cursor,), jump_labels=labels))
        text, (start, _) = selection.text, selection.cursor
        if self._within:
            before, after = text[max(0, start - 35) : start], text[start : start + 35]
            self.update(plain(" ".join(before.split()), (" ✂ ", "bold"), " ".join(after.split())))
        else:
            self.update(plain(("Selected: ", "bold"), shorten(words_at(text, selection.span), 400)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "number":
            return bool(self.numbered)
        return not (self._within and action in _RANGE_KEYS)

    def action_confirm(self) -> None:
        self._answer(self.selection.span)

    def action_number(self, index: int) -> None:
        if index < len(self.numbered):
            self._answer(self.selection.to(self.numbered[index]).span)

    def action_step(self, direction: int) -> None:
        self.change(self.selection.stepped(direction))

    def action_extend(self, direction: int) -> None:
        anchored = self.selection if self.selection.anchor else self.selection.toggled()
        self.change(anchored.stepped(direction))

    def action_line(self, direction: int) -> None:
        wrapped, moved = self._source.wrapped, self.selection
        line, column = wrapped.cell_of(moved.cursor[0])
        while moved == self.selection and 0 <= (line := line + direction) < len(wrapped):
            moved = self.selection.to(wrapped.offset_at(line, column))  # passes blank lines
        self.change(moved)

    def action_leap(self, direction: int) -> None:
        self.change(self.selection.leapt(direction, self.begins_clause))

    def action_mark(self) -> None:
        self.change(self.selection.toggled())

    def action_flip(self) -> None:
        self.change(self.selection.flipped())

    def action_clause(self) -> None:
        self.change(self.selection.by(self._engine.clause_at))

    def action_sentence(self) -> None:
        self.change(self.selection.by(self._engine.sentence_at))

    def action_paragraph(self) -> None:
        self.change(self.selection.by(lambda text, at: paragraphs(text)[paragraph_at(text, at)]))

    def action_edge(self, side: int) -> None:
        self.change(self.selection.to(side * len(self.selection.text)))

    def action_gap(self) -> None:
        self.change(self.selection.with_gap())

    def action_take_back(self) -> None:
        self.change(self.selection.without_last())


class TextInput(TextArea):
    """For a typed answer, with room for a sentence or two."""

    BINDINGS = [
        key(
            "enter",
            "confirm",
            "confirm",
            "Use what you typed. Until then the usual editing keys work, such as ^w and ^z.",
        ),
        key("ctrl+u", "clear", "clear", "Start from an empty line."),
    ]

    def __init__(self, answer: Callable[[str], None], id: str = "input") -> None:
        super().__init__(id=id, compact=True, highlight_cursor_line=False)
        self.cursor_blink = False
        self._initial, self._answer = "", answer

    def begin(self, initial: str) -> None:
        self._initial = initial
        self.load_text(printable_lines(initial))
        self.move_cursor(self.document.end)

    def on_resize(self) -> None:
        # Up and Down keep to a column, which was noted before the text had a width to wrap to.
        self.call_after_refresh(self.record_cursor_width)

    # Textual moves and deletes by code points, of which an emoji may have many.

    def get_cursor_left_location(self) -> Location:
        return self._outside_characters(super().get_cursor_left_location())

    def get_cursor_right_location(self) -> Location:
        return self._outside_characters(super().get_cursor_right_location())

    def validate_selection(self, selection: Cursor) -> Cursor:
        return Cursor(*map(self._outside_characters, selection))

    def _outside_characters(self, location: Location) -> Location:
        """A place inside a character is moved on, the way that the cursor is going."""
        row, column = self.clamp_visitable(location)
        start, end = character_at(self.document[row], column)
        return row, end if start < column and location > self.cursor_location else start

    def take_text(self, text: str) -> None:
        self.replace(text, *self.selection, maintain_selection_offset=False)

    def action_clear(self) -> None:
        self.clear()

    def action_confirm(self) -> None:
        # What only stood in for a control character must not replace it.
        untouched = self.text == printable_lines(self._initial)
        self._answer(self._initial if untouched else canonical(self.text).strip())


class WordingInput(TextInput):
    """With keys that save typing. Its answer is None if other words are to be put in first."""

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
