"""The top line: the steps with their progress, the reading, and the document."""

from rich.text import Text

from argmine.text.display import shorten
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.steps.workflow import Workflow
from argmine_tui.text import one_line


def step_bar(workflow: Workflow, width: int) -> Text:
    """On a narrow screen the document's name gives way first, and then the other steps' names."""
    flags = _flags(workflow.doc)
    room = width - flags.cell_len
    progress = [step.progress(workflow.doc.view) for step in workflow.steps]
    steps = _steps(workflow, progress, all_named=True)
    if steps.cell_len > room:
        steps = _steps(workflow, progress, all_named=False)
    room = max(0, room - steps.cell_len)
    name = one_line((f" {workflow.doc.editor.file.name} ", "italic"))
    if name.cell_len > room:
        name = Text()
    name.align("right", room)
    return steps + name + flags


def _steps(workflow: Workflow, progress: list[str], *, all_named: bool) -> Text:
    text = Text()
    for number, (step, done) in enumerate(zip(workflow.steps, progress, strict=True), 1):
        here = step is workflow.step
        label = f"{number} {step.NAME} {done}" if here or all_named else f"{number} {done}"
        label = label.rstrip()
        text += one_line((f"[{label}]", "bold reverse") if here else f" {label} ")
    return text


def _flags(doc: OpenDocument) -> Text:
    flags = Text()
    if doc.view.is_alternative:
        flags += one_line((f" in {shorten(doc.view.reading, 16)} ", "bold reverse"))
    if doc.autosave.failure:
        flags += one_line((" NOT SAVED ", "bold"))
    elif doc.document.finished:
        flags += one_line((" finished ", "bold"))
    return flags
