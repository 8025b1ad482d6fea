"""The keys that work in every step."""

from collections.abc import Iterator
from functools import partial

from argmine.text.display import counted
from argmine_tui.commands import Command, rare_command
from argmine_tui.dialogs import (
    drafting,
    fields,
    questioning,
    readings,
    reanchoring,
    saving,
    searching,
)
from argmine_tui.selection import Selection
from argmine_tui.steps.workflow import Workflow


def common_commands(workflow: Workflow) -> Iterator[Command]:
    doc, dialog = workflow.doc, workflow.step.dialog
    yield Command(
        "n", "next open", "Go to the next open decision, in whichever step.", workflow.next_open
    )
    yield Command("u,ctrl+z", "undo", "Take back the last edit.", doc.undo)
    first, *others = (partial(workflow.go, step) for step in workflow.steps)
    yield Command("1", "steps", "Go to a step.", first, key_display=f"1-{len(workflow.steps)}")
    yield from (Command(str(number), "", "", go) for number, go in enumerate(others, 2))
    if len(doc.document.readings) > 1:
        yield Command(
            "r",
            "reading",
            "Switch to another reading (interpretation) of the text.",
            dialog(readings.switch),
        )
    yield rare_command("U,ctrl+y", "redo", "Make the edit that you took back.", doc.redo)
    queue = dialog(questioning.go_through_queue)
    yield rare_command(
        "Q",
        "test arguments",
        "Test the arguments with critical questions, one argument at a time.",
        queue,
    )
    yield rare_command(
        "F", "document", "Edit the fields of the whole document.", dialog(fields.edit_document)
    )
    if doc.suggestions.enabled:
        yield rare_command(
            "G", "suggest", "Make the open suggestions anew.", partial(suggest, workflow)
        )
    if doc.autosave.failure:
        yield Command(
            "S", "save", "Try again to save, or save elsewhere.", dialog(saving.offer_ways_out)
        )


def text_commands(workflow: Workflow) -> Iterator[Command]:
    """Those that need a text of the file's own."""
    yield Command("/", "search", "Search the statements and the text.", partial(_search, workflow))
    yield rare_command(
        "tab",
        "overlap",
        "Go to the next statement or cue that has the same words.",
        partial(_overlap, workflow),
    )
    yield rare_command(
        "R",
        "reanchor",
        "Find the annotated words again after the text was edited.",
        workflow.step.dialog(reanchoring.move_spans),
    )


async def suggest(workflow: Workflow, notice: str = "") -> None:
    await drafting.suggest(workflow.doc, workflow.ask, notice)
    workflow.step.advance(include_current=True)


async def _search(workflow: Workflow) -> None:
    found = await searching.search(workflow.doc, workflow.ask)
    if isinstance(found, str):
        workflow.doc.go_to(found)
    else:
        await workflow.step.add_words(Selection.of(workflow.doc.view.text, found))


def _overlap(workflow: Workflow) -> None:
    view = workflow.doc.view
    keys = view.keys_at(view.span(workflow.doc.selected))
    workflow.ask.say(f"These words belong to {counted(len(keys), 'entry', 'entries')}.")
    workflow.cycle_through(keys)
