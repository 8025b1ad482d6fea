"""The app: which screen is up, and how to get from one to another."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual.screen import Screen

from argmine.document.findings import FindingsError
from argmine.errors import ArgmineError
from argmine.study.assignments import annotators_in, assignments
from argmine_tui.dialogs import saving
from argmine_tui.launch import Launch
from argmine_tui.screens.annotate import AnnotateScreen
from argmine_tui.screens.documents import DocumentList, DocumentsScreen
from argmine_tui.screens.keyboard import KeyboardApp
from argmine_tui.screens.unreadable import UnreadableScreen
from argmine_tui.state.opening import open_document
from argmine_tui.widgets.keys import refusals_shown


class AnnotateApp(KeyboardApp):
    """Opens a text, an annotation file or a folder. Refuses what it cannot open at all."""

    TITLE = "argmine"
    CSS_PATH = "app.tcss"

    def __init__(
        self, path: Path, launch: Launch | None = None, lessons: Path | None = None
    ) -> None:
        """`lessons` names a text in the folder at `path`, to open at once with the tutorial."""
        super().__init__()
        self._launch, self._lessons = launch or Launch(), lessons
        self._documents = self._list_documents(path) if path.is_dir() else None
        first = lessons or (None if self._documents else path)
        self._first = self._screen_for(first) if first else None

    def _list_documents(self, folder: Path) -> DocumentsScreen:
        annotator = self._launch.annotator
        if not annotator and (team := annotators_in(folder)):
            raise ArgmineError(
                f"{folder}: this project has annotators ({', '.join(team)}). "
                "Say who you are with --annotator NAME."
            )
        if not (found := assignments(folder, annotator)):
            raise ArgmineError(f"{folder}: no text is here. Put some in, or try --example.")
        documents = DocumentList(found, self._open)
        if self._lessons:
            documents.listing.move_to([row.source for row in found].index(self._lessons))
        return DocumentsScreen(
            " · ".join(filter(None, [folder.resolve().name, annotator])), documents
        )

    def _screen_for(self, path: Path) -> Screen[None]:
        try:
            doc, notice = open_document(path, self._launch)
        except FindingsError as error:
            if not Path(str(error.file)).is_file():
                raise
            return UnreadableScreen(error, partial(self._try_again, path))
        lessons = self._lessons is not None and path.stem == self._lessons.stem
        return AnnotateScreen(doc, notice, lessons=lessons)

    async def on_mount(self) -> None:
        for screen in filter(None, (self._documents, self._first)):
            await self.push_screen(screen)

    def _open(self, path: Path) -> None:
        """Show a document, in place of the one that is open."""
        screen = self._screen_for(path)
        if self.screen is self._documents:
            self.push_screen(screen)
        else:
            self.switch_screen(screen)

    def _try_again(self, path: Path) -> None:
        with refusals_shown(self.screen):
            self._open(path)

    def _unless_unsaved(self, leave: Callable[[], object]) -> None:
        screens = [each for each in self.screen_stack if isinstance(each, AnnotateScreen)]
        unsaved = next((each for each in reversed(screens) if each.doc.autosave.failure), None)
        if unsaved is None:
            for screen in screens:
                # This writes only if the highest ID was deleted by hand, to record that.
                with suppress(ArgmineError):
                    screen.doc.editor.save()
            leave()
            return

        async def ask_first() -> None:
            if await saving.offer_ways_out(unsaved.doc, unsaved, leaving=True):
                leave()

        while self.screen is not unsaved:
            self.pop_screen()
        unsaved.dialogs.start(ask_first)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._documents is not None if action == "next_unfinished" else True

    def action_leave(self) -> None:
        self._unless_unsaved(self.pop_screen if self._documents else self.exit)

    async def action_quit(self) -> None:
        self._unless_unsaved(self.exit)

    def action_next_unfinished(self) -> None:
        assert self._documents is not None
        documents, one_is_open = self._documents.documents, self.screen is not self._documents
        self._unless_unsaved(partial(documents.open_unfinished, after_cursor=one_is_open))
