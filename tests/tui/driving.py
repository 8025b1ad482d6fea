"""Driving the real app by keys, through actions that are named as the screen names them."""

from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key, key_to_character

from argmine.storage.annotation_file import open_file
from argmine_tui.app import AnnotateApp
from argmine_tui.screens.prompt_screen import PromptScreen
from argmine_tui.suggestions import Launch


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def doc(self):
        return self.app.screen.doc

    @property
    def step(self):
        return self.app.screen.workflow.step

    @property
    def saved(self):
        """The document as it is on disk."""
        return open_file(self.doc.path).document

    @property
    def choices(self):
        return [choice.label for choice in self.app.screen.picker.listing.rows]

    async def do(self, *labels):
        """Press the keys that have these labels in the key bar or the palette, one by one."""
        for label in labels:
            active = self.app.screen.active_bindings
            keys = [key for key, each in active.items() if each.binding.description == label]
            assert keys, f"{label!r} is not offered here:\n{self.screen()}"
            await self.press(keys[0])

    async def choose(self, *answers):
        """Answer one list after another, each with its first choice that has these words."""
        for words in answers:
            found = [row for row, label in enumerate(self.choices) if words in label]
            assert self.app.screen.asking is self.app.screen.picker, self.screen()
            assert found, f"{words!r} is not among {self.choices}"
            await self.press("home", *["down"] * found[0], "enter")

    async def type(self, text):
        """Type at the cursor, and confirm."""
        await self.press(*text, "enter")

    async def retype(self, text):
        await self.press("ctrl+u", *text, "enter")

    async def go_to(self, words):
        """Search for an ID or for words, and take the first hit."""
        await self.press("/", *words, "enter")

    async def open_step(self, name):
        names = [step.NAME for step in self.app.screen.workflow.steps]
        await self.press(str(names.index(name) + 1))

    async def notice_changes(self):
        """What the app does by itself once a second."""
        self.app.screen.look_for_changes()
        await self.settle()

    async def press(self, *keys):
        """Send keys in one burst, as a fast typist or SSH would."""
        self.send(*keys)
        await self.settle()

    def send(self, *keys):
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 else key
            self.app.post_message(events.Key(name, key if len(key) == 1 else key_to_character(key)))

    async def settle(self):
        """Wait until the keys are handled, slow work is done, and the screen is drawn."""
        await self.pilot.pause()
        while self._is_busy():
            await self.pilot.pause()
            if not self._is_busy():
                await self.pilot.pause()

    def _is_busy(self):
        if self.app.return_code is not None:
            return False
        screens = [each for each in self.app.screen_stack if isinstance(each, PromptScreen)]
        docs = [each.doc for each in screens if hasattr(each, "doc")]
        # A dialog that waits for an answer is a worker too, and stays one.
        idle = {
            each.dialogs.current for each in screens if each.asking and not each.dialogs.is_waiting
        }
        working = any(not each.is_finished for each in self.app.workers if each not in idle)
        # A pause ends with a layout, and a list scrolls only when it has heard of its new size.
        widgets = self.app.screen.walk_children(with_self=True)
        unheard = any(each.message_queue_size for each in widgets)
        return working or unheard or any(doc.is_evaluating for doc in docs)

    def screen(self):
        """What is on the screen, as lines of text."""
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips)

    def shows(self, words):
        """A long path is broken wherever the line ends, so white space does not count."""
        return "".join(words.split()) in "".join(self.screen().split())


@asynccontextmanager
async def driving(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver


def annotating(path, size=(80, 24), lessons=None, **launch):
    return driving(AnnotateApp(path, Launch(**launch), lessons), size)
