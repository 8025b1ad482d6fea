"""The frame of every working screen: text, list, guide and keys. It implements `Prompts`."""

import asyncio
import os
import shlex
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from rich.text import Text
from textual.app import App, ComposeResult, SuspendNotSupported
from textual.binding import ActiveBinding, Binding
from textual.containers import Container, Vertical
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import ContentSwitcher, Static
from textual.worker import Worker, get_current_worker

from argmine.errors import ArgmineError
from argmine.suggest.engine import Suggester
from argmine.text.quotes import Fragment, Span
from argmine_tui.background import in_background
from argmine_tui.drawing import hanging, one_line, plain
from argmine_tui.prompts import SELECTING, Action, Advice, Choices, Command
from argmine_tui.state.place import Practice
from argmine_tui.widgets.keys import KeyBar, key, refusals_shown
from argmine_tui.widgets.panes import MessageLine, Page, Paragraph
from argmine_tui.widgets.pickers import Picker, Selector, TextInput, WordingInput
from argmine_tui.widgets.source_view import SourceView
from argmine_tui.word_editing import Selection, WordingAids

T = TypeVar("T")

# For a list pane to hold, so that they rest while a question is open.
TEXT_AND_PALETTE_KEYS = [
    key("ctrl+d", "screen.scroll_text(1)", "text down", "Scroll the text down.", show=False),
    key("ctrl+u", "screen.scroll_text(-1)", "text up", "Scroll the text up.", show=False),
    key("colon", "app.command_palette", "commands", "Find a command by name.", show=False),
]


class _GivenUpError(Exception):
    """Escape was pressed at a question that stands within another."""


class PromptScreen(Screen[None]):
    """A question takes the place of the list, so the text stays in view. Escape gives it up."""

    AUTO_FOCUS = ""
    BINDINGS = [
        key("escape", "cancel", "cancel", "Leave the question unanswered."),
        key("question_mark", "advise", "advice", "Show the advice on this question again."),
    ]

    class WaitEnded(Message):
        """The keys that were typed meanwhile can now be handled."""

    def __init__(self, engine: Suggester) -> None:
        super().__init__()
        # The text pane in which a question shows its choices, and has words selected.
        self.source = SourceView()
        self.dialogs = DialogRunner(self, self._close_question)
        answer = self.dialogs.answer
        self.picker, self.selector = Picker(answer), Selector(answer, engine)
        self.bar, self.guide, self.message = Static(id="bar"), Paragraph(id="guide"), MessageLine()
        self.asking: Widget | None = None
        self._input, self._panes = TextInput(answer), ContentSwitcher(id="panes")
        self.wording_input = WordingInput(answer, engine)
        self._within_question = False
        self._waiting = Static("This is taking a while. Escape cancels it.", id="waiting")
        self._waiting.can_focus = True
        self.practice = Practice()
        # What the guide says of the open question, and of the choice under the cursor.
        self._advice = self._hint = ""
        self._withholds_advice = False

    def text_panes(self) -> Iterable[Widget]:
        return [self.source]

    def list_panes(self) -> Iterable[Widget]:
        """What the questions take turns with. Each has an ID."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Show the state as it now is, and, unless a question is open, one of the list panes."""
        raise NotImplementedError

    def commands(self) -> Iterable[Command]:
        """The keys that work while no question is open."""
        return ()

    def compose(self) -> ComposeResult:
        yield self.bar
        with Container(id="body"):
            yield from self.text_panes()
            with Vertical(id="side"):
                with self._panes:
                    yield from self.list_panes()
                    yield from (self.selector, self.picker, self._input, self._waiting)
                    yield self.wording_input
                yield self.guide
        yield self.message
        yield KeyBar()

    def show_pane(self, pane: Widget) -> None:
        self._panes.current = pane.id
        self.set_focus(pane, scroll_visible=False)

    def advise(self, *parts: Text, rows: int | None = None) -> None:
        self.guide.show(plain("\n").join(part for part in parts if part), rows)

    async def pick(
        self, question: str, choices: Choices[T], advice: str = "", current: object = None
    ) -> T:
        if not choices:
            raise ArgmineError("there is nothing to choose from yet.")
        self._open_question(self.picker, question, advice)
        self.picker.begin(self.source, question, choices, current)
        return await self._answer(lambda value: cast(T, value))

    async def text(
        self, question: str, initial: str, parse: Callable[[str], T], advice: str = ""
    ) -> T:
        self._open_question(self._input, question, advice)
        self._input.begin(initial)
        return await self._answer(parse)

    async def wording(
        self, question: str, initial: str, parse: Callable[[str], T], aids: WordingAids, advice: str
    ) -> T:
        editor = self.wording_input
        editor.question, editor.completions = question, aids.completions
        editor.begin(initial)
        while True:
            self._open_question(editor, question, advice)
            editor.show_title()
            if answer := await self._answer(lambda text: () if text is None else (parse(text),)):
                return answer[0]
            self.asking, self._within_question = None, True
            with suppress(_GivenUpError):
                editor.change(editor.wording.with_words(await aids.other_words()))
            self.asking, self._within_question = None, False

    async def words(
        self,
        question: str,
        start: Selection,
        parse: Callable[[Span], T],
        advice: str = SELECTING,
        within: Fragment | None = None,
    ) -> T:
        self._open_question(self.selector, question, advice)
        self.selector.begin(self.source, start, within)
        return await self._answer(parse)

    async def wait(self, title: str, work: Callable[[], T]) -> T:
        show_notice = partial(self._open_question, self._waiting, f"{title}…", "")
        done = await self.dialogs.wait(work, show_notice)
        self.asking = None
        self.post_message(self.WaitEnded())
        return done.result()

    async def meanwhile(self, name: str, work: Callable[[], T]) -> T:
        return await self.dialogs.meanwhile(name, work)

    def say(self, text: str, *, alarm: bool = False) -> None:
        self.message.say(text, alarm=alarm)

    def show_page(self, title: str, lines: Iterable[str | Text]) -> None:
        self.app.push_screen(Page(title, hanging(lines)))

    def edit_file(self, path: Path, line: int) -> None:
        edit_outside(self.app, path, line)

    def _open_question(self, widget: Widget, question: str, advice: str) -> None:
        self.redraw()
        self.asking, self._advice, self._hint = widget, advice, ""
        # Where a line is typed, ? is part of the answer, and could not bring the advice back.
        may_wait = isinstance(advice, Advice) and not isinstance(widget, TextInput)
        self._withholds_advice = may_wait and not self.practice.needs(advice)
        widget.border_title = one_line(question)
        self._advise_on_question()
        self.show_pane(widget)

    def _advise_on_question(self) -> None:
        advice = "" if self._withholds_advice else self._advice
        self.advise(plain((self._hint, "italic")), plain(advice))
        self.refresh_bindings()

    async def _answer(self, parse: Callable[[Any], T]) -> T:
        while True:
            answer = await self.dialogs.next_answer()
            if isinstance(answer, _GivenUpError):
                raise answer
            with refusals_shown(self):
                result = parse(answer)
                self.asking = None
                if isinstance(self._advice, Advice):
                    self.practice.count(self._advice)
                return result

    def _close_question(self) -> None:
        self.asking, self._within_question = None, False
        self.redraw()

    def _active_commands(self) -> Iterable[Command]:
        return () if self.asking else self.commands()

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Those of the commands, and then those of the widgets."""
        bindings = Binding.make_bindings(
            Binding(
                command.keys,
                f"command({command.keys!r})",
                command.label,
                show=command.in_key_bar,
                key_display=command.key_display,
                tooltip=command.help,
            )
            for command in self._active_commands()
        )
        active = [ActiveBinding(self, binding, True, binding.tooltip) for binding in bindings]
        by_key: dict[str, ActiveBinding] = {}
        for each in (*active, *super().active_bindings.values()):
            by_key.setdefault(each.binding.key, each)
        return by_key

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "advise":
            return self.asking is not None and self._withholds_advice
        return self.asking is not None if action == "cancel" else True

    def action_advise(self) -> None:
        self._withholds_advice = False
        self._advise_on_question()

    def action_command(self, keys: str) -> None:
        if command := next((each for each in self._active_commands() if each.keys == keys), None):
            self.dialogs.start(command.run)

    def action_cancel(self) -> None:
        if self.message.alarmed:  # it was about an answer that is now given up
            self.say("")
        if self._within_question:
            self.dialogs.answer(_GivenUpError())
        else:
            self.dialogs.cancel()

    def action_scroll_text(self, direction: int) -> None:
        self.source.scroll_relative(
            y=direction * max(1, self.source.size.height - 1), animate=False
        )

    def on_picker_moved(self, event: Picker.Moved) -> None:
        if self.asking is self.picker:
            self._hint = event.hint
            self._advise_on_question()


# Running one dialog at a time, and knowing when the next key may be handled.

# Work that is done sooner than this is not announced.
_UNNOTICED_SECONDS = 0.3


class DialogRunner:
    """A dialog is a task of its own. Keys wait until it has asked its next question, or ended."""

    def __init__(self, screen: Screen[None], on_end: Callable[[], None]) -> None:
        self._screen, self._on_end = screen, on_end
        self.current: Worker[None] | None = None
        # Whether that is waiting for slow work, which only Escape may interrupt.
        self.is_waiting = False
        # The dialogs that have stepped aside while their work is done, by the name of that work.
        self._aside: dict[str, Worker[None]] = {}
        self._answer: asyncio.Future[Any] | None = None
        self._ready, self._ended = asyncio.Event(), asyncio.Event()
        self._ready.set()

    def start(self, action: Action) -> None:
        """Run a command or a dialog, in place of any that is open."""
        if self.current:
            self.cancel()
        self._ready.clear()
        # Left without a description, the worker would print the whole document into one.
        run = partial(self._run, action)
        self.current = self._screen.run_worker(run, group="dialog", description="dialog")

    def cancel(self) -> None:
        if self.current:
            self.current.cancel()
        self._end()

    async def ready_for_key(self) -> None:
        while not self._ready.is_set():
            await self._ready.wait()

    async def next_answer(self) -> Any:
        self._answer = asyncio.get_running_loop().create_future()
        self._ready.set()
        return await self._answer

    def answer(self, value: object) -> None:
        if self._answer and not self._answer.done():
            self._ready.clear()
            self._answer.set_result(value)

    async def wait(self, work: Callable[[], T], on_slow: Callable[[], None]) -> asyncio.Task[T]:
        """The task that did the work, once it has a result or an error."""
        task = asyncio.create_task(in_background(work))
        try:
            await asyncio.wait([task], timeout=_UNNOTICED_SECONDS)
            if not task.done():
                on_slow()
                self.is_waiting = True
                self._ready.set()
                await asyncio.wait([task])
        finally:
            task.cancel()
        self.is_waiting = False
        self._ready.clear()
        return task

    async def meanwhile(self, name: str, work: Callable[[], T]) -> T:
        dialog = get_current_worker()
        if (earlier := self._aside.get(name, dialog)) is not dialog:
            earlier.cancel()
        self._aside[name] = dialog
        self._end()
        result = await in_background(work)
        while self.current:
            self._ended.clear()
            await self._ended.wait()
        self.current = dialog
        self._ready.clear()
        return result

    async def _run(self, action: Action) -> None:
        try:
            with refusals_shown(self._screen):
                if dialog := action():
                    await dialog
        except Exception:
            self._ready.set()  # or the app could not get to reporting the fault
            raise
        if self.current is get_current_worker():
            self._end()

    def _end(self) -> None:
        self.current, self.is_waiting = None, False
        self._ready.set()
        self._ended.set()
        self._on_end()


# Opening a file in the user's own text editor.

_TAKES_A_LINE = {"vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "joe", "kak"}


def edit_outside(app: App[Any], path: Path, line: int) -> None:
    """Hand the terminal to the user's own editor for a while."""
    by_hand = (
        f"Mend line {line or 1} of {path} in a text editor. The app reads the file again when you "
        "save it."
    )
    if not (editor := os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        raise ArgmineError(f"{by_hand} Set EDITOR to have it opened for you.")
    try:
        command = editor_command(editor, windows=os.name == "nt")
        if line and Path(command[0]).stem in _TAKES_A_LINE:
            command.append(f"+{line}")
        with app.suspend():
            failure = _run([*command, str(path.absolute())])
    except (SuspendNotSupported, ValueError):
        raise ArgmineError(by_hand) from None
    if failure:
        raise ArgmineError(f"{editor}: {failure}. {by_hand}")


def editor_command(editor: str, *, windows: bool) -> list[str]:
    """The words of an EDITOR. On Windows a backslash is part of a path, and escapes nothing."""
    if found := shutil.which(editor):
        return [found]
    words = shlex.shlex(editor, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if windows:
        words.escape = ""
    program, *arguments = words
    # Windows itself would find code.exe, but not code.cmd.
    return [shutil.which(program) or program, *arguments]


def _run(command: list[str]) -> str:
    """Why it failed, if it did. An exception would keep `suspend` from taking the terminal back."""
    on_interrupt = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is meant for the editor
    try:
        subprocess.run(command, check=False)
    except OSError as error:
        return error.strerror or "it cannot be started"
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
    return ""
