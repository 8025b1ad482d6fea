"""What every step is: rows drawn from the document, some of which await a decision.

A step that lists entries of the graph also gets the keys that act on those.
"""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar, Concatenate, ParamSpec, TypeVar

from rich.text import Text

from argmine.document.model import Connector, Document, Entry, Stance, Statement
from argmine.document.outline import end_letters, voiced
from argmine.edits import toggle_main_claim
from argmine.text.words import shorten
from argmine_tui.dialogs import inspecting, labelling, stating
from argmine_tui.dialogs.deciding_passages import Decision
from argmine_tui.drawing import Highlight, Item, Key, Listing, plain
from argmine_tui.prompts import Action, Command, Prompts, rare_command
from argmine_tui.state.open_document import Changed, OpenDocument
from argmine_tui.state.place import Place
from argmine_tui.state.view import View
from argmine_tui.word_editing import Selection

P = ParamSpec("P")
_AnyKey = TypeVar("_AnyKey", bound=Key)
_Dialog = Callable[Concatenate[OpenDocument, Prompts, P], Awaitable[object]]


class Step(Listing[Item]):
    """A subclass needs its three texts, `list_rows` and `draw`. The rest is optional."""

    NAME: ClassVar[str]  # one word
    TITLE: ClassVar[str]
    # Shown until the user has had practice in this step, and then on ?. A narrow screen shows its
    # first sentence, which must fit on one line.
    GUIDE: ClassVar[str]
    EMPTY: ClassVar[str] = "Nothing here."
    # Can it be worked a paragraph at a time? Then it needs `open_keys`.
    BY_PARAGRAPH: ClassVar[bool] = False
    # Does its view hold the proposed links?
    SHOWS_PROPOSALS: ClassVar[bool] = False
    # What accepts, and what dismisses, all that is open in a paragraph.
    paragraph_decisions: Sequence[Decision] = ()

    def __init__(self, doc: OpenDocument, ask: Prompts) -> None:
        super().__init__()
        self.doc, self.ask = doc, ask
        # The view that the rows come from. While another step is shown, it falls behind.
        self.view = doc.view
        self._listed = False
        # The index of the only paragraph whose open decisions count for now.
        self.paragraph: int | None = None
        self.width = 80  # of the list, in columns

    def list_rows(self) -> Sequence[Item]:
        raise NotImplementedError

    def draw(self, row: Item, position: int) -> Text:
        raise NotImplementedError

    def commands(self) -> Iterable[Command]:
        """The step's own keys, as they apply to the row under the cursor."""
        return ()

    def choose(self) -> Awaitable[object] | None:
        """What a double click on a row does."""
        return None

    def style_of(self, row: Item) -> str:
        """The end of the name of a style of `StepList`, for the whole row."""
        return ""

    def subject_of(self, row: Item) -> Key | None:
        """The entry or the candidate that a row is about."""
        return None

    def is_open(self, row: Item) -> bool:
        return False

    def open_keys(self, view: View) -> Iterable[Key]:
        """What awaits a decision anywhere in the text, whether it is listed or not."""
        return ()

    def why_empty(self) -> str:
        """What stands in place of the rows while there are none."""
        return self.EMPTY

    def title(self) -> str:
        return self.TITLE if self.paragraph is None else f"{self.TITLE} ¶ {self.paragraph + 1}"

    def note_place(self, place: Place) -> Place:
        """Add what the user has chosen about which rows are shown, for `resume` to take up."""
        return place

    def resume(self, place: Place) -> None:
        """Called before the rows are first listed."""

    def resize(self, width: int) -> None:
        self.width = width

    def detail(self) -> Text:
        """What the guide says about the row under the cursor."""
        return Text()

    @property
    def needs_whole_detail(self) -> bool:
        """Is the row decided by its detail? Any other may be cut short, as the help has it all."""
        return False

    def lists(self, view: View, key: Key) -> bool:
        """Is this the kind of step in which to look at that entry?"""
        return False

    def progress(self, view: View) -> str:
        """What the step bar shows after the name."""
        return ""

    @property
    def document(self) -> Document:
        return self.view.document

    @property
    def key(self) -> Key | None:
        return None if self.row is None else self.subject_of(self.row)

    @property
    def on_open_row(self) -> bool:
        return self.row is not None and self.is_open(self.row)

    def open_by_paragraph(self, view: View) -> Counter[int | None]:
        return Counter(map(view.paragraph_of, self.open_keys(view)))

    def in_paragraph(self, keys: Sequence[_AnyKey]) -> Sequence[_AnyKey]:
        """Those of the paragraph that is worked on, and those that stand in none."""
        if self.paragraph is None:
            return keys
        return [key for key in keys if self.view.paragraph_of(key) in (self.paragraph, None)]

    def _is_due(self, row: Item) -> bool:
        return self.is_open(row) and (
            self.paragraph is None or self.view.paragraph_of(self.subject_of(row)) == self.paragraph
        )

    def dialog(self, dialog: _Dialog[P], *args: P.args, **kwargs: P.kwargs) -> Action:
        """A dialog with its arguments, for a command to run."""
        return partial(dialog, self.doc, self.ask, *args, **kwargs)

    def move_to(self, position: int) -> None:
        super().move_to(position)
        self.doc.selected = self.key

    def reload(self) -> None:
        """List the rows again, and keep the cursor on its row if that is still there."""
        position = self.cursor
        if not self._listed or self.view is not self.doc.view:
            row, self.view, self._listed = self.row, self.doc.view, True
            self.rows = self.list_rows()
            position = self.rows.index(row) if row in self.rows else position
        self.move_to(position)

    def relist(self) -> None:
        """Like `reload`, where the document is the same but other rows are to be shown."""
        self._listed = False
        self.reload()

    def point_at(self, key: Key | None) -> None:
        if key not in (None, self.key):
            positions = (i for i, row in enumerate(self.rows) if self.subject_of(row) == key)
            self.move_to(next(positions, self.cursor))

    def advance(self, *, include_current: bool = False) -> bool:
        """Go to this step's next open decision, round the end if need be. Is there one?"""
        start = self.cursor if include_current else self.cursor + 1
        positions = (*range(start, len(self.rows)), *range(min(start, len(self.rows))))
        position = next((at for at in positions if self._is_due(self.rows[at])), None)
        if position is not None:
            self.move_to(position)
        return position is not None

    def follow(self, change: Changed) -> None:
        """Catch up with the document, and put the cursor where the change asks for it."""
        if not (change.settles and (change.select is None or self.on_open_row)):
            self.reload()
            self.point_at(change.select)
            return
        later = (self.subject_of(row) for row in self.rows[self.cursor + 1 :] if self._is_due(row))
        following = next(later, None)
        self.reload()
        self.point_at(following)
        if not self.advance(include_current=True):
            self.point_at(change.select)
            if not (change.alarm or self.doc.autosave.failure):
                where = "in this step" if self.paragraph is None else "here"
                self.ask.say(f"{change.message} Nothing more is open {where}: press n to go on.")

    def highlight(self) -> Highlight:
        return Highlight(self.view.span(self.key), neighbours=neighbours(self.view, self.key))

    async def add_words(self, start: Selection | None = None) -> None:
        """Have words selected in the text, for whatever this step makes of new words."""
        await stating.add(self.doc, self.ask, start)


def share_decided(decided: int, total: int) -> str:
    """A step's progress, for the step bar."""
    if decided < total:
        return f"{decided}/{total}"
    return "✓" if total else ""


def neighbours(view: View, key: Key | None) -> dict[Key, str]:
    """The statements at the other ends of an entry's links, each with its role letter."""
    if not isinstance(key, str):
        return {}
    roles: dict[str, str] = {}
    for id in (key, *view.bearing.get(key, ()), *view.uses.get(key, ())):
        if isinstance(link := view.graph.get(id), Connector | Stance):
            roles |= end_letters(link)
    return {id: letter for id, letter in roles.items() if id != key}


class EntryStep(Step[Item]):
    """It has the keys that steps 1 and 3 share, since both list entries of the graph."""

    def commands(self) -> Iterator[Command]:
        own = self.dialog(stating.add_own)
        yield rare_command("+", "own", "Add a statement in your own voice.", own)
        if isinstance(self.entry, Statement):
            yield Command(
                "m",
                "main claim",
                "Mark or unmark this as a main claim, which the whole text argues for.",
                self._mark_main,
            )
            explain = self.on_entry(inspecting.explain_status)
            yield rare_command("w", "why", "Explain the statement's status.", explain)
            yield inspecting.in_full_command(self.doc, self.ask, self.id_here)
        yield from self.changing_commands()
        yield from self.text_commands()

    def changing_commands(self) -> Iterator[Command]:
        """Those that change or delete the entry."""
        here, id = self.on_entry, self.id_here
        if id:
            delete = self.dialog(inspecting.delete, id, self.parent_here)
            yield Command(
                "x,delete", "delete", "Delete this, or dismiss it if it is only suggested.", delete
            )
            edit = here(inspecting.edit_entry)
            yield rare_command("f", "fields", "Edit any field: note, strength, evidence…", edit)
        if self.entry:
            yield labelling.label_command(self.doc, self.ask, id)
        if isinstance(self.entry, Statement):
            yield Command("e", "reword", "Change the statement's wording.", here(stating.reword))
            speaker, origin = here(stating.set_speaker), here(stating.set_origin)
            yield rare_command("@", "speaker", "Say whose statement this is.", speaker)
            yield rare_command(
                "#", "origin", "Name the study or witness that this statement comes from.", origin
            )
            assess = here(inspecting.assess)
            yield rare_command(
                "V", "verdict", "Record or confirm your own verdict on this statement.", assess
            )

    def text_commands(self) -> Iterator[Command]:
        """Those that say which statements the file's own text makes."""
        if isinstance(self.entry, Statement):
            adjust, merge = self.on_entry(stating.adjust), self.on_entry(stating.merge)
            yield Command(
                "b", "bounds", "Change which words of the text the statement has.", adjust
            )
            yield rare_command("=", "same as", "Merge this statement into another.", merge)
        yield Command("a", "add", "Select words in the text for a new statement.", self.add_words)
        imply = self.dialog(stating.reconstruct)
        yield Command("i", "implicit", "Add a statement that the text leaves implicit.", imply)

    def on_entry(self, dialog: _Dialog[str]) -> Action:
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
            (labelling.shown(statement.labels), "italic"),
            (stating.speaker_hint(self.doc, id), "italic"),
        )

    def _mark_main(self) -> None:
        id = self.id_here
        now = "no longer a" if id in self.document.main_claims else "a"
        self.doc.edit(toggle_main_claim(self.document, id), f"{id} is {now} main claim.", select=id)
