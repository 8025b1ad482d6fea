"""The app: which screen is up, and how to get from one to another."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.screen import Screen

from argmine.document.findings import FindingsError
from argmine.document.model import Document, local_id
from argmine.document.traversal import origins_in
from argmine.errors import ArgmineError
from argmine.sources import has_rows, prepare_source
from argmine.sources.authors import several_authors
from argmine.sources.spreadsheets import spread_table
from argmine.storage.annotation_file import AnnotationFile, new_file, open_file
from argmine.storage.project import annotation_path, is_annotation, is_project
from argmine.study.team import annotators_in, to_work_on
from argmine_tui.background import in_background
from argmine_tui.debate.debate_screen import DebateScreen
from argmine_tui.debate.open_debate import OpenDebate
from argmine_tui.dialogs import saving
from argmine_tui.screens.annotate_screen import AnnotateScreen
from argmine_tui.screens.folder_screen import DocumentsScreen, UnreadableScreen
from argmine_tui.screens.keyboard import KeyboardApp
from argmine_tui.state.open_document import Changed, Event, OpenDocument
from argmine_tui.suggestions import ENOUGH_FILES, Launch, ProjectModel
from argmine_tui.tutorial import FOLDER, copy_example
from argmine_tui.widgets.keys import Speaks, refusals_shown


def annotate(
    path: Path | None, launch: Launch, *, example: bool = False, column: str | None = None
) -> int:
    """Run the app, and give its exit status. With no path and no project here, it teaches."""
    if path or (is_project(Path()) and not example):
        app = AnnotateApp(path or Path(), launch, column=column)
    else:
        app = AnnotateApp(FOLDER, launch, lessons=copy_example())
    app.run()
    return app.return_code or 0


class AnnotateApp(KeyboardApp):
    """Opens a text, an annotation file or a folder. Refuses what it cannot open at all."""

    TITLE = "argmine"
    CSS_PATH = "app.tcss"

    def __init__(
        self,
        path: Path,
        launch: Launch | None = None,
        lessons: Path | None = None,
        *,
        column: str | None = None,
    ) -> None:
        """`lessons` names a text in the folder at `path`, to open at once with the tutorial."""
        super().__init__()
        self._launch, self._lessons = launch or Launch(), lessons
        self._notice = ""
        if column is not None or has_rows(path, self._launch.annotator):
            rows = spread_table(path, column, self._launch.encoding)
            path, self._notice = rows.folder, " ".join(rows.notices)
            self._launch = replace(self._launch, encoding=None)  # which was that of the table
        self._model = ProjectModel(path, self._launch)
        self._offers_to_learn = self._is_learning = False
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
        if not (found := to_work_on(folder, annotator)):
            raise ArgmineError(f"{folder}: no text is here. Put some in, or try --example.")
        return DocumentsScreen(folder, annotator, found, self._open, first=self._lessons)

    def _screen_for(self, path: Path) -> Screen[None]:
        try:
            doc, notice = open_document(path, self._model.launch)
        except FindingsError as error:
            if not Path(str(error.file)).is_file():
                raise
            return UnreadableScreen(error, partial(self._try_again, path))
        if isinstance(doc, OpenDebate):
            doc.visit = partial(self._visit, doc)
            return DebateScreen(doc)
        if debate := self._debate:
            doc.other_origins = origins_in(debate.view.statements.values())
        doc.listeners.append(partial(self._notice_finishing, doc))
        lessons = self._lessons is not None and path.stem == self._lessons.stem
        return AnnotateScreen(doc, notice, lessons=lessons)

    async def on_mount(self) -> None:
        for screen in filter(None, (self._documents, self._first)):
            await self.push_screen(screen)
        if self._notice:
            self._say(self._notice)
        # An open document has its own things to say first.
        self.run_worker(self._offer_to_learn(aloud=self._first is None))

    def _notice_finishing(self, doc: OpenDocument, event: Event) -> None:
        if isinstance(event, Changed) and doc.document.finished and not self._offers_to_learn:
            self.run_worker(self._offer_to_learn(aloud=True))

    async def _offer_to_learn(self, *, aloud: bool) -> None:
        if await in_background(self._model.is_due) and not self._is_learning:
            self._offers_to_learn = True
            self.refresh_bindings()
            if aloud:
                self._say(f"{ENOUGH_FILES} or more files are finished. T learns from them.")

    def action_learn(self) -> None:
        self._offers_to_learn, self._is_learning = False, True
        self.refresh_bindings()
        self._say("Learning in the background. You can go on working.")
        self.run_worker(self._learn())

    async def _learn(self) -> None:
        try:
            outcome = await in_background(self._model.learn)
            for screen in self.screen_stack:
                if isinstance(screen, AnnotateScreen):
                    screen.doc.reload_suggestions(self._model.launch)
            self._say(outcome)
        except ArgmineError as error:
            self._say(f"Nothing was learned: {error}", alarm=True)
        self._is_learning = False

    def _say(self, text: str, *, alarm: bool = False) -> None:
        """On the topmost screen that has a message line, which a page of help has not."""
        for screen in reversed(self.screen_stack):
            if isinstance(screen, Speaks):
                screen.say(text, alarm=alarm)
                return

    def _open(self, path: Path) -> None:
        """Show a document, in place of the one that is open."""
        screen = self._screen_for(path)
        if self.screen is self._documents:
            self.push_screen(screen)
        else:
            self.switch_screen(screen)

    @property
    def _debate(self) -> OpenDebate | None:
        """The debate that is open, perhaps below one of its documents."""
        screens = self.screen_stack if self.is_running else ()
        return next((each.doc for each in screens if isinstance(each, DebateScreen)), None)

    async def _visit(self, debate: OpenDebate, key: str, id: str) -> None:
        """Open a document above its debate, in the reading that it brings."""
        if (loaded := debate.document.loaded.get(key)) is None:
            raise ArgmineError(f"the debate names no file for {key}. Step 5 shows where.")
        await self.push_screen(screen := self._screen_for(loaded.path))
        if isinstance(screen, AnnotateScreen):
            doc = screen.doc
            doc.refresh(reading=debate.view.brought[key])
            doc.go_to(local_id(id) or None)
            where = f" in the reading {doc.reading}" if doc.view.is_alternative else ""
            screen.say(f"You are editing {key} itself{where}. q goes back to the debate.")

    def _try_again(self, path: Path) -> None:
        with refusals_shown(self.screen):
            self._open(path)

    def _unless_unsaved(self, leave: Callable[[], object], *, of_all: bool = False) -> None:
        stack = self.screen_stack if of_all else [self.screen]
        screens = [each for each in stack if isinstance(each, AnnotateScreen)]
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
        if action == "learn":
            return self._offers_to_learn
        if action == "next_unfinished":
            return self._documents is not None and self._debate is None
        return True

    def action_leave(self) -> None:
        is_last = len(self.screen_stack) <= 2  # Textual's own blank screen is at the bottom
        self._unless_unsaved(self.exit if is_last else self.pop_screen)

    async def action_quit(self) -> None:
        self._unless_unsaved(self.exit, of_all=True)

    def action_next_unfinished(self) -> None:
        assert self._documents is not None
        documents, one_is_open = self._documents.documents, self.screen is not self._documents
        self._unless_unsaved(partial(documents.open_unfinished, after_cursor=one_is_open))


# From the path that a user names to an open document.


def open_document(path: Path, launch: Launch) -> tuple[OpenDocument, str]:
    """Open an annotation file, or a text with the annotation that it has or is to get.

    The string is what the user should be told about how the text was read.
    """
    file, notice = (open_file(path), "") if is_annotation(path) else _for_text(path, launch)
    author = file.document.annotator
    if launch.annotator and author not in ("", launch.annotator):
        raise ArgmineError(
            f"{file.path}: this is the work of {author}, not of {launch.annotator}. "
            "Name the text instead, to get a file of your own."
        )
    return (OpenDebate if file.document.is_debate else OpenDocument)(file, launch), notice


def _for_text(path: Path, launch: Launch) -> tuple[AnnotationFile, str]:
    place = annotation_path(path, launch.annotator)
    existing = open_file(place) if place.exists() else None
    earlier = existing.document if existing else Document()
    encoding = launch.encoding or earlier.encoding or None
    source = prepare_source(path, encoding, whole_page=launch.whole_page, annotated=earlier.source)
    if existing is None:
        document = source.blank_document(place, launch.language or "", launch.annotator)
        notices = [*source.notices, *several_authors(source.text, path)]
        return new_file(place, document), " ".join(notices)
    named, text = existing.source_path, existing.document.text
    if named and text is not None and text != source.text and not named.samefile(source.path):
        raise ArgmineError(f"{place}: this annotates {named}, not {path}. Rename one of the texts.")
    return existing, ""
