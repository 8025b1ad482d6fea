"""What passes between a step and whoever shows it: its questions, and its commands."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, Protocol, TypeVar

from rich.text import Text

from argmine.text.quotes import Fragment, Span
from argmine_tui.word_editing import Selection, WordingAids

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Advice(str):
    """How to make one kind of decision. Once the user has had practice, only ? shows it.

    Whatever else is given as a question's `advice`, such as the argument in question, always shows.
    """


SELECTING = Advice(
    "Move with the arrows, or click. c takes a clause and s a sentence. Space fixes one end, so "
    "that the arrows stretch the selection, and Tab goes to the other end. g leaves a gap."
)


class Choice(NamedTuple, Generic[T_co]):
    label: str
    value: T_co
    # Its words in the text, and what the guide says about it while it is under the cursor.
    span: Span = ()
    hint: str = ""
    # It stands for an answer that is not listed. Once something is typed, its value is that.
    takes_typed: bool = False


# A fixed list, or a function that finds the choices for what has been typed so far.
Choices = Sequence[Choice[T]] | Callable[[str], Sequence[Choice[T]]]


class Prompts(Protocol):
    """If `parse` refuses an answer with an `ArgmineError`, the question stays as it was left."""

    async def pick(
        self, question: str, choices: Choices[T], advice: str = "", current: object = None
    ) -> T:
        """The value of the choice that is made. The cursor starts on that of `current`, if any."""

    async def text(
        self, question: str, initial: str, parse: Callable[[str], T], advice: str = ""
    ) -> T:
        """What `parse` makes of a typed line."""

    async def wording(
        self, question: str, initial: str, parse: Callable[[str], T], aids: WordingAids, advice: str
    ) -> T:
        """Like `text`, with keys that complete words, drop clauses and put in other words."""

    async def words(
        self,
        question: str,
        start: Selection,
        parse: Callable[[Span], T],
        advice: str = SELECTING,
        within: Fragment | None = None,
    ) -> T:
        """What `parse` makes of words selected in the text; with `within`, of one word there."""

    async def wait(self, title: str, work: Callable[[], T]) -> T:
        """Do slow work in the background. Escape cancels it, and other keys wait for its end."""

    async def meanwhile(self, name: str, work: Callable[[], T]) -> T:
        """Do slow work while the user goes on, and return once no other dialog is open.

        The document may have changed by then. Earlier work of the same name is given up.
        """

    def say(self, text: str, *, alarm: bool = False) -> None:
        """Put a sentence on the message line."""

    def show_page(self, title: str, lines: Iterable[str | Text]) -> None:
        """Open a page to read."""

    def edit_file(self, path: Path, line: int) -> None:
        """Hand the terminal to the user's own editor, until that ends."""


async def confirm(ask: Prompts, question: str, yes: str, no: str, advice: str = "") -> bool:
    return await ask.pick(question, [Choice(yes, True), Choice(no, False)], advice)


# A key and what it does. The key bar, the help and the palette are all made from these.

# A plain function, or a dialog that has been given its arguments.
Action = Callable[[], Awaitable[object] | None]


class Command(NamedTuple):
    keys: str  # one or several, separated by commas
    label: str
    help: str  # without it, the command is listed nowhere
    run: Action
    in_key_bar: bool = True
    key_display: str | None = None


def one_for_each_key(commands: Iterable[Command]) -> list[Command]:
    """Leave out a command whose keys are all taken by earlier ones."""
    kept: list[Command] = []
    taken: set[str] = set()
    for command in commands:
        if not taken.issuperset(keys := command.keys.split(",")):
            kept.append(command)
            taken.update(keys)
    return kept


# A command that only the help and the palette list.
rare_command = partial(Command, in_key_bar=False)
