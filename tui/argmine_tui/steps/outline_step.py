"""Getting about in the outline of step 3: folding it, and focusing on one statement."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from rich.text import Text

from argmine.document.model import Graph
from argmine.document.outline import OutlineRow, label, outline, row_words
from argmine.text.words import counted, shorten
from argmine_tui.drawing import WIDEST_ROW, Key, one_line
from argmine_tui.prompts import Choice, Command, Prompts, rare_command
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.place import Place
from argmine_tui.steps.step import EntryStep

# In columns. A row that is deeper still shows its depth as a number.
_WIDEST_INDENT = 14
_LONGEST_PATH = 6


class OutlineStep(EntryStep[OutlineRow | int]):
    """A subclass may list cues above the outline, each by its index."""

    def __init__(self, doc: OpenDocument, ask: Prompts) -> None:
        super().__init__(doc, ask)
        self.folding = Folding()

    def commands(self) -> Iterator[Command]:
        if self.folding.focus:
            yield Command("<", "up", "Widen the focus to the statement above.", self._widen)
            leave = partial(self._focus_on, "")
            yield Command("escape", "whole outline", "Show the whole outline again.", leave)
        if isinstance(row := self.row, OutlineRow):
            fold, unfold = partial(self._fold, row), partial(self._unfold, row)
            yield rare_command(
                "left", "fold", "Hide what is below this row, or go up from it.", fold
            )
            yield rare_command("right", "unfold", "Show what is below this row.", unfold)
            if row.id in self.view.graph.statements:
                focus = partial(self._focus_on, row.id)
                yield rare_command(
                    ">",
                    "focus",
                    "Focus on this: show only it, with its reasons and objections.",
                    focus,
                )
        if self.rows:
            yield rare_command(
                "z",
                "levels",
                "Choose how many levels of the outline are shown.",
                self._choose_levels,
            )
        yield from super().commands()

    def list_rows(self) -> Sequence[OutlineRow | int]:
        return self.folding.shown_rows(self.view.graph, self.view.order)

    def subject_of(self, row: OutlineRow | int) -> Key:
        return row if isinstance(row, int) else row.id

    def title(self) -> str:
        if not self.folding.focus:
            return super().title()
        path = self.folding.path_to_focus()
        if len(path) > _LONGEST_PATH:
            path[1 : 1 - _LONGEST_PATH] = ["…"]
        return f"D3 · Focus: {' › '.join(path)}"

    def draw_in_outline(self, row: OutlineRow, mark: str) -> Text:
        hidden = () if row.repeat else self.folding.hidden.get(row.id, ())
        # A shallow outline can spare two columns for each depth.
        columns = row.depth * (2 if self.folding.deepest * 2 <= _WIDEST_INDENT else 1)
        indent = " " * columns
        if columns > _WIDEST_INDENT:
            indent = f"({row.depth})".rjust(_WIDEST_INDENT + 1)
        before, id, after = f"{row_words(self.view.graph, row)} ".partition(f"{row.id} ")
        return one_line(
            mark.strip() or " ",
            (indent, "dim"),
            ("▸" if hidden else " ", "bold"),
            before,
            (id, "bold"),
            (f"({len(hidden)} more) " if hidden else "", "dim"),
            (self.remark_on(row), "italic"),
            after[:WIDEST_ROW].rstrip(),
            f" [{found.label}]" if (found := self.view.types.get(row.id)) else "",
        )

    def remark_on(self, row: OutlineRow) -> str:
        """What stands between a row's ID and its words."""
        return ""

    def point_at(self, key: Key | None) -> None:
        folding = self.folding
        if key is not None and (folding.focus or folding.hidden) and not self._shows(key):
            if isinstance(key, str):
                folding.reveal(key)
            else:
                folding.focus = ""
            self.relist()
        super().point_at(key)

    def advance(self, *, include_current: bool = False) -> bool:
        """An open decision is never folded away, but it may be outside the focus."""
        focus = self.folding.focus
        if not focus or (include_current and self.on_open_row):
            return super().advance(include_current=include_current)
        key, folded = self.key, set(self.folding.folded)
        self._refocus("", key)
        if super().advance(include_current=include_current):
            return True
        self.folding.folded = folded
        self._refocus(focus, key)
        return False

    def note_place(self, place: Place) -> Place:
        return place._replace(folded=sorted(self.folding.folded), focus=self.folding.focus)

    def resume(self, place: Place) -> None:
        self.folding.folded, self.folding.focus = set(place.folded), place.focus

    def _shows(self, key: Key | None) -> bool:
        return any(self.subject_of(row) == key for row in self.rows)

    def _has_row_below(self, row: OutlineRow) -> bool:
        following = self.rows[self.cursor + 1 : self.cursor + 2]
        return any(isinstance(each, OutlineRow) and each.depth > row.depth for each in following)

    def _fold(self, row: OutlineRow) -> None:
        if self._has_row_below(row):
            self.folding.folded.add(row.id)
            self.relist()
        elif row.depth:
            above = ((at, self.rows[at]) for at in reversed(range(self.cursor)))
            self.move_to(
                next(at for at, up in above if isinstance(up, OutlineRow) and up.depth < row.depth)
            )

    def _unfold(self, row: OutlineRow) -> None:
        if row.repeat:  # what is below it stands with its first row
            self.folding.reveal(row.id)
        elif self._has_row_below(row):
            self.move_to(self.cursor + 1)
            return
        self.folding.folded.discard(row.id)
        self.relist()
        self.move_to([self.subject_of(each) for each in self.rows].index(row.id))

    async def _choose_levels(self) -> None:
        deepest = max(self.folding.levels().values(), default=1)
        choices = [Choice(counted(level, "level"), level) for level in range(1, deepest)]
        choices.append(Choice(f"All levels ({deepest})", 0))
        advice = "Level 1 is the top, and level 2 its reasons and objections. Enter unfolds all."
        level = await self.ask.pick("Show how many levels?", choices, advice, current=0)
        key = self.key
        self.folding.fold_to(level)
        self.relist()
        hiding = (id for id, rows in self.folding.hidden.items() for row in rows if row.id == key)
        self.point_at(key if self._shows(key) else next(hiding, None))

    def _widen(self) -> None:
        *above, _ = self.folding.path_to_focus()
        self._focus_on(above[-1] if above else "")

    def _focus_on(self, id: str) -> None:
        self.folding.folded.discard(id)
        self._refocus(id, self.key)
        if not id:
            self.ask.say("")
        elif above := self.folding.path_to_focus()[-2:-1]:
            words = shorten(label(self.view.graph, above[0]), 36)
            self.ask.say(f"< goes up to {above[0]} “{words}”. Escape shows all.")
        else:
            self.ask.say("Escape shows the whole outline again.")

    def _refocus(self, focus: str, key: Key | None) -> None:
        self.folding.focus = focus
        self.relist()
        self.point_at(key)


class Folding:
    """Folds and focus name entries, so they outlast edits and apply to every reading."""

    def __init__(self) -> None:
        self.folded: set[str] = set()
        # The statement that is shown alone with all that is below it, if any.
        self.focus = ""
        # What each folded row now hides.
        self.hidden: dict[str, Sequence[OutlineRow]] = {}
        self.deepest = 0
        # Sorts the links that bear on one entry.
        self.rank: Callable[[str], Any] | None = None
        self._graph = Graph()
        self.whole: Sequence[OutlineRow] = ()
        self._in_focus: Sequence[OutlineRow] = ()

    def shown_rows(self, graph: Graph, order: Sequence[str]) -> Sequence[OutlineRow]:
        if graph is not self._graph:
            self._graph, self.whole = graph, outline(graph, order=order, rank=self.rank)
        if self.focus not in graph.statements:
            self.focus = ""
        rows = outline(graph, [self.focus], rank=self.rank) if self.focus else self.whole
        self._in_focus = rows
        self.deepest, self.hidden = max((row.depth for row in rows), default=0), {}
        if not self.folded:
            return rows
        shown, position = [], 0
        while position < len(rows):
            shown.append(row := rows[position])
            start = position = position + 1
            if row.id in self.folded:
                while position < len(rows) and rows[position].depth > row.depth:
                    position += 1
                if position > start:
                    self.hidden[row.id] = rows[start:position]
        return shown

    def reveal(self, id: str) -> None:
        """Unfold what hides an entry, and leave the focus if the entry is outside it."""
        if path := _path_to(id, self._in_focus):
            self.folded.difference_update(path[:-1])
        elif path := _path_to(id, self.whole):
            self.focus = ""
            self.folded.difference_update(path[:-1])

    def path_to_focus(self) -> list[str]:
        """The statements from the top of the outline down to the focus, which comes last."""
        return [id for id in _path_to(self.focus, self.whole) if id in self._graph.statements]

    def levels(self) -> dict[str, int]:
        """The level of each statement in the focus. The top is 1, and links do not count."""
        levels, above = {}, [0]
        for row in self._in_focus:
            is_statement = row.id in self._graph.statements
            above[row.depth + 1 :] = [above[row.depth] + is_statement]
            if is_statement and not row.repeat:
                levels[row.id] = above[-1]
        return levels

    def fold_to(self, level: int) -> None:
        """Show this many levels, or with 0 all. Unfolding a row then shows one level more."""
        self.folded.difference_update(row.id for row in self._in_focus)
        if level:
            self.folded.update(id for id, own in self.levels().items() if own >= level)


def _path_to(id: str, rows: Sequence[OutlineRow]) -> list[str]:
    """The entries from the top down to the first row of one, or none if it has no row."""
    path: list[str] = []
    for row in rows:
        path[row.depth :] = [row.id]
        if row.id == id:
            return path
    return []
