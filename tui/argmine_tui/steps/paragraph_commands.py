"""The keys of steps 1 to 3 that move by paragraph, and that decide one at once."""

from collections.abc import Iterator, Sequence
from functools import partial

from argmine.errors import ArgmineError
from argmine.text.paragraphs import is_heading, paragraph_at, paragraphs
from argmine.text.quotes import Fragment
from argmine_tui.dialogs import deciding_passages
from argmine_tui.drawing import WIDEST_ROW, Key
from argmine_tui.prompts import Advice, Choice, Command, rare_command
from argmine_tui.steps.workflow import Workflow

_LISTING = Advice(
    "D1, D2 and D3 count the decisions that are open in steps 1, 2 and 3. Type a paragraph's "
    "number or some of its words, or “aside” for those that are set aside."
)


def paragraph_commands(workflow: Workflow) -> Iterator[Command]:
    step, view = workflow.step, workflow.doc.view
    if not (step.BY_PARAGRAPH and (found := paragraphs(view.text))):
        return
    # On a short text, the key bar is better spent on other keys.
    command = Command if view.is_long else rare_command
    if (here := workflow.paragraph_here) is not None:
        decide = partial(_deciding, workflow, found[here])
        if step.paragraph_decisions:
            accept, dismiss = (partial(decide, each) for each in step.paragraph_decisions)
            yield command("Y", "accept ¶", "Accept the open suggestions in this paragraph.", accept)
            yield command(
                "D", "dismiss ¶", "Dismiss the open suggestions in this paragraph.", dismiss
            )
        if view.is_set_aside(found[here]):
            back = partial(decide, deciding_passages.take_back)
            yield Command("B", "take back", "Take this paragraph back into the analysis.", back)
        else:
            aside = partial(decide, deciding_passages.set_aside)
            yield command(
                "B", "set aside", "Set this paragraph aside, because it does not argue.", aside
            )
    listed, select = partial(_choose_paragraph, workflow), partial(_decide_selected, workflow)
    yield command("g", "paragraphs", "List the paragraphs with what is open in each.", listed)
    yield rare_command("M", "passage", "Select a passage to accept, dismiss or set aside.", select)
    toggle = partial(_toggle_by_paragraph, workflow)
    if workflow.paragraph is None:
        yield rare_command("P", "by paragraph", "Take each paragraph through steps 1 to 3.", toggle)
    else:
        yield Command("P", "whole text", "Work on the whole text again.", toggle)
    for key, direction, headings, label in (
        ("]", 1, False, "next paragraph"),
        ("[", -1, False, "previous paragraph"),
        ("}", 1, True, "next heading"),
        ("{", -1, True, "previous heading"),
    ):
        jump = partial(_jump, workflow, direction, headings=headings)
        yield rare_command(key, label, f"Go to the {label}.", jump)


async def _deciding(
    workflow: Workflow, passage: Fragment, decision: deciding_passages.Decision
) -> None:
    """Y and D are offered on every row, since finding what is open would slow the cursor down."""
    step = workflow.step
    is_open = workflow.paragraph_here in step.open_by_paragraph(workflow.doc.view)
    if decision in step.paragraph_decisions and not is_open:
        raise ArgmineError("this step has nothing open in this paragraph.")
    await _decide(workflow, decision, passage)


async def _decide_selected(workflow: Workflow) -> None:
    start = paragraphs(workflow.doc.view.text)[workflow.paragraph_here or 0]
    await _decide(workflow, *await deciding_passages.select(workflow.doc, workflow.ask, start))


async def _decide(
    workflow: Workflow, decision: deciding_passages.Decision, passage: Fragment
) -> None:
    """Afterwards the cursor is on the next open decision from the passage's start on."""
    await decision(workflow.doc, workflow.ask, passage)
    step, view = workflow.step, workflow.doc.view
    here = workflow.paragraph
    if here is not None and view.is_set_aside(paragraphs(view.text)[here]):
        _leave_paragraph(workflow, here)
        return
    later = (key for key in step.open_keys(view) if view.start(key) >= passage[0])
    step.point_at(min(later, key=view.start, default=None))
    step.advance(include_current=True)


def _leave_paragraph(workflow: Workflow, here: int) -> None:
    """With suggestions off no work is open further on, though it is all still to be done."""
    view = workflow.doc.view
    if workflow.doc.suggestions.enabled:
        workflow.next_open(include_current=True)
    elif here + 1 < len(paragraphs(view.text)):
        workflow.confine(here + 1)


def _toggle_by_paragraph(workflow: Workflow) -> None:
    if workflow.paragraph is None:
        workflow.confine(workflow.paragraph_here or 0)
        workflow.ask.say("n leads through steps 1 to 3 here, and then to the next paragraph.")
    else:
        workflow.confine(None)
        workflow.ask.say("The steps cover the whole text again.")


def _first_keys(workflow: Workflow) -> dict[int, Key]:
    """For each paragraph that has any, this step's first open entry there, or else its first."""
    step, view = workflow.step, workflow.doc.view
    waiting = set(step.open_keys(view))
    keys = [
        key
        for key, span in view.spans.items()
        if span and (key in waiting or step.lists(view, key))
    ]
    keys.sort(key=lambda key: (key in waiting, -view.start(key)))
    return {paragraph_at(view.text, view.start(key)): key for key in keys}


def _jump(workflow: Workflow, direction: int, *, headings: bool) -> None:
    """On the whole text, a paragraph is passed over if this step lists nothing in it."""
    text, firsts = workflow.doc.view.text, _first_keys(workflow)
    found = paragraphs(text)
    stops: Sequence[int] = sorted(firsts) if workflow.paragraph is None else range(len(found))
    if headings:
        stops = [
            stop
            for before, stop in zip([-1, *stops], stops, strict=False)
            if any(is_heading(text, each) for each in found[before + 1 : stop + 1])
        ]
    here = -1 if workflow.paragraph_here is None else workflow.paragraph_here
    stop = next((each for each in stops[::direction] if (each - here) * direction > 0), None)
    if stop is None:
        noun, side = "heading" if headings else "paragraph", "later" if direction > 0 else "earlier"
        raise ArgmineError(f"there is no {side} {noun} to go to. g lists the whole text.")
    workflow.ask.say("")
    _go_to(workflow, stop, firsts.get(stop))


def _go_to(workflow: Workflow, paragraph: int, key: Key | None) -> None:
    if workflow.paragraph is not None or key is None:
        workflow.confine(paragraph)
    workflow.step.point_at(key)


async def _choose_paragraph(workflow: Workflow) -> None:
    view = workflow.doc.view
    counts = [step.open_by_paragraph(view) for step in workflow.steps if step.BY_PARAGRAPH]

    def choice(index: int, paragraph: Fragment) -> Choice[int]:
        cells = (f"D{n} {own[index]}" if own[index] else "" for n, own in enumerate(counts, 1))
        state = "".join(f"{cell:<6}" for cell in cells)
        if not state.strip():
            state = "set aside" if view.is_set_aside(paragraph) else "✓"
        words = view.text[paragraph[0] : paragraph[1]][:WIDEST_ROW]
        if is_heading(view.text, paragraph):
            words = f"# {words.lstrip('# ')}"
        return Choice(f"{index + 1:<3} {state:<18}{words}", index, (paragraph,))

    choices = [choice(index, paragraph) for index, paragraph in enumerate(paragraphs(view.text))]

    def matching(typed: str) -> list[Choice[int]]:
        if typed.isdecimal():
            return [each for each in choices if each.label.startswith(typed)]
        words = typed.casefold().split()
        return [each for each in choices if all(word in each.label.casefold() for word in words)]

    index = await workflow.ask.pick("Go to paragraph", matching, _LISTING, workflow.paragraph_here)
    key, was_whole = _first_keys(workflow).get(index), workflow.paragraph is None
    _go_to(workflow, index, key)
    if was_whole and key is None:
        workflow.ask.say(f"Only paragraph {index + 1} is listed now. P lists the whole text again.")
