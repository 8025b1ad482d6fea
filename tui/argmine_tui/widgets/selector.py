"""Takes the keys while words are being selected, and shows which they are."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from textual.binding import Binding
from textual.widgets import Static

from argmine.text.display import shorten
from argmine.text.paragraphs import paragraph_at, paragraphs
from argmine.text.quotes import Fragment, Span, words_at
from argmine_tui.highlight import Highlight
from argmine_tui.selection import Selection
from argmine_tui.suggestions import Suggester, begins_clause
from argmine_tui.text import plain
from argmine_tui.widgets.keys import key
from argmine_tui.widgets.source_view import SourceView

_RANGE_KEYS = {"mark", "flip", "clause", "sentence", "paragraph", "gap", "take_back", "extend"}


class Selector(Static, can_focus=True):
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
        self.numbered = list(islice(self._clause_starts(start.text, *within), 9)) if within else []
        self.change(start)

    def _clause_starts(self, text: str, first: int, last: int) -> Iterator[int]:
        selection = Selection.at(text, first)
        while (moved := selection.leapt(1, self.begins_clause)) != selection:
            selection = moved
            if moved.cursor[1] >= last:
                return
            if text[moved.cursor[0] - 1].isspace():
                yield moved.cursor[0]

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
