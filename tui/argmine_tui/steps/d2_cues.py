"""D2: say what each candidate is."""

from collections.abc import Iterator, Sequence
from functools import partial
from operator import ne

from rich.text import Text

from argmine import edits
from argmine.document.checks.of_file import NEEDS, awaits_link
from argmine.document.model import Disposition
from argmine.document.spans import source_text
from argmine.errors import ArgmineError
from argmine.suggest.why import why_candidate
from argmine.text.words import counted, shorten
from argmine_tui.dialogs import deciding_passages, inspecting, linking
from argmine_tui.dialogs.choosing import term_choices
from argmine_tui.drawing import Highlight, Key, one_line, plain
from argmine_tui.prompts import Action, Advice, Command, Prompts, rare_command
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View
from argmine_tui.steps.step import Step, neighbours, share_decided
from argmine_tui.vocabulary import DISPOSITIONS, MARKER_TESTS
from argmine_tui.word_editing import Selection


class CandidatesStep(Step[int]):
    NAME = "Cues"
    TITLE = "D2 · Which words signal an argument?"
    GUIDE = (
        "Say what each cue does, or make the links first, which settles most cues. " + MARKER_TESTS
    )
    EMPTY = (
        "No cue (a word such as “because”) was found. Many arguments have none. Press a to add one."
    )
    BY_PARAGRAPH = True
    paragraph_decisions = (deciding_passages.accept_cues, deciding_passages.dismiss_cues)

    def commands(self) -> Iterator[Command]:
        add = Command("a", "add", "Select a cue that was missed.", self.add_words)
        if (index := self.row) is None:
            yield add
            return
        dialog, mark = self.dialog, self._marking
        menu, adjust = dialog(_choose_disposition, index), dialog(_adjust_cue, index)
        yield Command(
            "enter",
            "accept",
            "Agree with the suggestion of what this cue is, or choose yourself.",
            self.choose,
        )
        yield Command(
            "d",
            "all 8 dispositions",
            "Choose what this cue is (its disposition) from the whole list.",
            menu,
        )
        if self.doc.suggestions.enabled:
            every = "Give every cue that is left its suggested disposition."
            yield Command("A", "accept all", every, self._accept_all)
        yield Command("c", "connector", "It marks a reason or a conclusion.", mark("connector"))
        yield Command("s", "stance", "It marks an objection or a reply.", mark("stance"))
        yield Command("l", "lever", "It brings in what makes a reason relevant.", mark("lever"))
        yield Command("x", "no argument", "Dismiss it: it signals nothing.", mark("no_argument"))
        yield add
        yield rare_command("b", "bounds", "Change which words the cue has.", adjust)
        if self.document.candidates[index].disposition in NEEDS:
            tie = dialog(linking.from_cue, index)
            yield rare_command("t", "tie to link", "Say which link the cue belongs to.", tie)
        yield rare_command("X,delete", "delete", "Delete this cue from the list.", self._delete)
        edit = dialog(inspecting.edit_candidate, index)
        yield rare_command("f", "fields", "Edit any field, such as the note.", edit)

    def list_rows(self) -> Sequence[int]:
        cues = self.in_paragraph(range(len(self.document.candidates)))
        return sorted(cues, key=self.view.spans.__getitem__)

    def subject_of(self, row: int) -> Key:
        return row

    def lists(self, view: View, key: Key) -> bool:
        return isinstance(key, int)

    def is_open(self, row: int) -> bool:
        return self.document.candidates[row].disposition is None

    def open_keys(self, view: View) -> Iterator[Key]:
        return (index for index, cue in enumerate(view.document.candidates) if not cue.disposition)

    def progress(self, view: View) -> str:
        found = view.document.candidates
        return share_decided(sum(cue.disposition is not None for cue in found), len(found))

    def draw(self, row: int, position: int) -> Text:
        candidate = self.document.candidates[row]
        cue = (f"{'✓' if candidate.disposition else '?'} {shorten(candidate.cue, 30):<30} ", "bold")
        if candidate.disposition is None:
            likely = self.doc.suggestions.likely(candidate)
            return one_line(cue, (f"{likely}?" if likely else "", "italic"))
        ids = " ".join(filter(None, [candidate.connector, candidate.statement, candidate.stance]))
        waiting = "(link it in step 3)" if awaits_link(candidate) else ""
        return one_line(cue, f"{candidate.disposition} {ids or waiting}")

    def detail(self) -> Text:
        if self.row is None:
            return Text()
        candidate = self.document.candidates[self.row]
        if candidate.disposition:
            meaning = DISPOSITIONS[candidate.disposition].meaning
            return plain((f"{candidate.disposition}: ", "bold"), f"it {meaning}.")
        if likely := self.doc.suggestions.likely(candidate):
            why = why_candidate(candidate)
            return plain((f"Suggested: {likely}. ", "bold italic"), (why, "italic"))
        return plain("Press Enter to say what it is.")

    def highlight(self) -> Highlight:
        if self.row is None:
            return Highlight()
        cue = self.document.candidates[self.row]
        roles = neighbours(self.view, cue.connector or cue.stance)
        return Highlight(self.view.span(self.row), neighbours=roles)

    async def choose(self) -> None:
        index = self.rows[self.cursor]
        likely = self.doc.suggestions.likely(self.document.candidates[index])
        if likely and self.on_open_row:
            dispose(self.doc, index, likely)
        else:
            await _choose_disposition(self.doc, self.ask, index)

    async def add_words(self, start: Selection | None = None) -> None:
        await _add_cue(self.doc, self.ask, start)

    def _marking(self, disposition: Disposition) -> Action:
        return partial(dispose, self.doc, self.rows[self.cursor], disposition)

    def _accept_all(self) -> None:
        before, after = self.document, edits.accept_cues(self.document)
        if not (count := sum(map(ne, before.candidates, after.candidates))):
            raise ArgmineError("no cue with a suggested disposition is left.")
        done = f"Accepted {counted(count, 'cue')} as suggested."
        if unlinked := sum(map(awaits_link, after.candidates)):
            done += f" {counted(unlinked, 'awaits its link', 'await their links')} in step 3."
        self.doc.edit(after, done)
        self.advance(include_current=True)

    def _delete(self) -> None:
        document = edits.set_candidate(self.document, self.rows[self.cursor], None)
        self.doc.edit(document, "Deleted the cue. u brings it back.")


# Adding a cue, and saying what it is.


async def _add_cue(doc: OpenDocument, ask: Prompts, start: Selection | None = None) -> None:
    text, index = source_text(doc.document), len(doc.document.candidates)
    start = start or Selection.at(text, doc.view.start(doc.selected))
    added = partial(edits.add_candidate, doc.document)
    document = await ask.words("Select the words of a cue", start, added)
    doc.edit(document, "Added the cue.", select=index)
    await _choose_disposition(doc, ask, index)


async def _adjust_cue(doc: OpenDocument, ask: Prompts, index: int) -> None:
    text, span = source_text(doc.document), doc.view.span(index)
    start = Selection.of(text, span) if span else Selection.at(text, 0)
    adjusted = partial(edits.set_cue, doc.document, index)
    document = await ask.words("Select the words of the cue", start, adjusted)
    doc.edit(document, "The cue has its new words.")


async def _choose_disposition(doc: OpenDocument, ask: Prompts, index: int) -> None:
    candidate = doc.document.candidates[index]
    question, choices = f'What is "{shorten(candidate.cue, 30)}"?', term_choices(DISPOSITIONS)
    likely = candidate.disposition or doc.suggestions.likely(candidate)
    dispose(doc, index, await ask.pick(question, choices, Advice(MARKER_TESTS), likely))


def dispose(doc: OpenDocument, index: int, disposition: Disposition) -> None:
    done = f'"{shorten(doc.document.candidates[index].cue, 20)}": {disposition}.'
    doc.edit(edits.dispose(doc.document, index, disposition), done, settles=True)
