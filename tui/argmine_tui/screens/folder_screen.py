"""What is shown before a document is open: the files of a folder, or the faults of one."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from argmine.document.findings import FindingsError
from argmine.errors import ArgmineError
from argmine.storage.disk import stamp
from argmine.storage.linked_files import documents_in, gather
from argmine.storage.project import ANNOTATION_SUFFIXES, ANNOTATIONS, files_in
from argmine.study.team import Assignment, Progress, document_name, progress_at
from argmine.text.words import counted, shorten
from argmine_tui.background import in_background
from argmine_tui.drawing import Listing, one_line, plain
from argmine_tui.screens.prompt_screen import edit_outside
from argmine_tui.widgets.keys import LEARN_KEY, KeyBar, key
from argmine_tui.widgets.panes import MessageLine, RowList

_NAMED = 4  # of a debate's documents


class DocumentsScreen(Screen[None]):
    """The documents of a folder, each with its progress, and then its debates."""

    def __init__(
        self,
        folder: Path,
        annotator: str,
        assignments: Sequence[Assignment],
        open: Callable[[Path], None],
        *,
        first: Path | None = None,
    ) -> None:
        """`first` is the text on which the cursor starts."""
        super().__init__()
        debates = _FolderDebates(folder, annotator, assignments)
        self.documents = DocumentList(assignments, debates, open)
        if first:
            self.documents.listing.move_to([each.source for each in assignments].index(first))
        self._title = " · ".join(filter(None, [folder.resolve().name, annotator]))
        self._bar, self._message = Static(id="bar"), MessageLine()

    def compose(self) -> ComposeResult:
        yield from (self._bar, self.documents, self._message, KeyBar())

    def say(self, text: str, *, alarm: bool = False) -> None:
        self._message.say(text, alarm=alarm)

    def on_screen_resume(self) -> None:
        if (row := self.documents.listing.row) and row in self.documents.debates.found:
            # Any of its documents may have been edited from there.
            self.documents.debates.read_again(row)
            self.documents.progress.clear()
        self.documents.show_rows()
        self.run_worker(self._read_progress(), exclusive=True)

    def on_screen_suspend(self) -> None:
        self.workers.cancel_node(self)
        listing = self.documents.listing
        self.documents.progress.pop(listing.rows[listing.cursor], None)

    async def _read_progress(self) -> None:
        documents, rows = self.documents, self.documents.assignments
        for row in [row for row in rows if row not in documents.progress]:
            documents.progress[row] = await in_background(partial(progress_at, row.annotation))
            finished = sum(progress.finished for progress in documents.progress.values())
            summary = f"{finished} of {counted(len(rows), 'document')} finished"
            self._bar.update(one_line((f" {self._title} ", "bold"), summary), layout=False)
            documents.refresh()


class _FolderDebates:
    def __init__(self, folder: Path, annotator: str, documents: Sequence[Assignment]) -> None:
        annotations = folder / ANNOTATIONS
        self._own_folder = annotations / annotator if annotator or annotations.is_dir() else folder
        self._names = {each.name for each in documents}
        own = {each.annotation.resolve() for each in documents}
        # Each debate with its documents. An annotator sees those that have one of theirs.
        self.found: dict[Assignment, list[Path]] = {}
        for path in files_in(folder, ANNOTATION_SUFFIXES):
            named = [] if path.resolve() in own else _documents(path)
            if named and not (annotator and own.isdisjoint(named)):
                self.found[self._row(path)] = named

    def _row(self, path: Path) -> Assignment:
        folder = next(each for each in (self._own_folder, path.parent) if path.is_relative_to(each))
        return Assignment(document_name(path, folder), None, path)

    def read_again(self, debate: Assignment) -> None:
        self.found[debate] = _documents(debate.annotation) or self.found[debate]

    def of(self, documents: Sequence[Assignment]) -> Assignment:
        """The debate of just these documents. It is started if there is none."""
        if len(documents) < 2:
            raise ArgmineError("a debate needs two annotated documents. Space marks one.")
        paths = [each.annotation for each in documents]
        wanted = {path.resolve() for path in paths}
        for debate, named in self.found.items():
            if set(named) == wanted and debate.annotation.exists():
                return debate
        names = (f"debate-{number}" if number > 1 else "debate" for number in count(1))
        # A text of that name would take the debate for its annotation.
        taken = self._names | {path.stem for path in self._own_folder.glob("debate*")}
        out = self._own_folder / f"{next(name for name in names if name not in taken)}.yaml"
        if errors := gather(paths, out).errors:
            out.unlink()
            raise ArgmineError(f"No debate was started. {errors[0]}")
        self.found[debate := self._row(out)] = _documents(out)
        return debate


def _documents(debate: Path) -> list[Path]:
    return [path.resolve() for path in documents_in(debate)]


class DocumentList(RowList[Assignment]):
    BINDINGS = [
        key("enter", "choose", "open", "Open this document."),
        key("n,N", "app.next_unfinished", "next unfinished", "Open the next unfinished document."),
        key("space", "mark", "mark", "Choose this document for a debate, or no longer."),
        key("d", "debate", "debate", "Start a debate of the marked documents, or else of all."),
        LEARN_KEY,
        key("q", "app.quit", "quit", "Leave the app."),
    ]

    def __init__(
        self,
        assignments: Sequence[Assignment],
        debates: _FolderDebates,
        open: Callable[[Path], None],
    ) -> None:
        super().__init__(Listing([*assignments, *debates.found]))
        self.assignments, self.debates = assignments, debates
        self._marked: list[Assignment] = []
        self.progress: dict[Assignment, Progress] = {}
        self._open = open
        self._name_width = min(40, max(len("debate-2"), *(len(r.name) for r in self.listing.rows)))

    def draw(self, row: Assignment, position: int) -> Text:
        name = f"{shorten(row.name, self._name_width):<{self._name_width}}"
        if documents := self.debates.found.get(row):
            names = ", ".join(path.stem for path in documents[:_NAMED])
            names += f" and {len(documents) - _NAMED:,} more" if documents[_NAMED:] else ""
            return one_line(f"  {name}  ", (f"{'debate':<13}", "bold"), names)
        if (progress := self.progress.get(row)) is None:
            return one_line(f"  {name}  …")
        waiting = progress.open_candidates + progress.open_proposals
        remarks = [f"{waiting} open"] if waiting else []
        if progress.errors:
            remarks.append(counted(progress.errors, "error"))
        if row in self._marked:
            remarks.insert(0, "marked for a debate")
        mark = "!" if progress.errors else "✓" if progress.finished else " "
        return one_line(f"{mark} {name}  ", (f"{progress.state:<13}", "bold"), ", ".join(remarks))

    def action_choose(self) -> None:
        row = self.listing.rows[self.listing.cursor]
        self.progress.pop(row, None)  # it is read again when the list comes back
        self._open(row.source if row.source and not row.annotation.exists() else row.annotation)

    def action_mark(self) -> None:
        row = self.listing.rows[self.listing.cursor]
        if row in self.debates.found:
            raise ArgmineError("one debate cannot contain another. Mark its documents instead.")
        if row in self._marked:
            self._marked.remove(row)
        elif row.annotation.exists():
            self._marked.append(row)
        else:
            raise ArgmineError(f"{row.name} has no annotation yet. Press Enter to start one.")
        self.move_to(self.listing.cursor + 1)

    def action_debate(self) -> None:
        debate = self.debates.of(
            self._marked or [each for each in self.assignments if each.annotation.exists()]
        )
        self._marked, self.listing.rows = [], [*self.assignments, *self.debates.found]
        self.move_to(self.listing.rows.index(debate))
        self.action_choose()

    def open_unfinished(self, *, after_cursor: bool) -> None:
        rows = self.assignments
        cursor = min(self.listing.cursor, len(rows))
        positions = [*range(cursor, len(rows)), *range(cursor)]
        for position in positions[1:] if after_cursor else positions:
            if not progress_at(rows[position].annotation).finished:
                self.move_to(position)
                self.action_choose()
                return
        raise ArgmineError(f"every {'other ' if after_cursor else ''}document is finished.")


class UnreadableScreen(Screen[None]):
    """What is shown for a file that holds no document: its findings, until it is mended."""

    BINDINGS = [
        key("enter,E", "edit", "open in editor", "Open the file in your text editor."),
        key("q", "app.leave", "quit", "Leave the file as it is."),
    ]

    def __init__(self, error: FindingsError, try_again: Callable[[], None]) -> None:
        super().__init__()
        self._error, self._try_again = error, try_again
        self._path = Path(str(error.file))
        self._seen = stamp(self._path)

    def compose(self) -> ComposeResult:
        yield Static(one_line((" This file cannot be opened as it is", "bold")), id="bar")
        advice = "\n\nThe file is untouched. Mend it in a text editor, and it opens when you save."
        yield Static(plain(str(self._error), advice), id="findings")
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_interval(0.5, self._look_again)

    def _look_again(self) -> None:
        if (now := stamp(self._path)) and now != self._seen:
            self._seen = now
            self._try_again()

    def action_edit(self) -> None:
        edit_outside(self.app, self._path, self._error.findings[0].line)
