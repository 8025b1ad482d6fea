"""The example project, and the lessons that lead through the draft of its first text."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from argmine.document.model import Connector, Document, Link, Stance
from argmine.resources import DATA
from argmine.storage.project import ANNOTATIONS, CORPORA
from argmine_tui.steps.review import ReviewStep
from argmine_tui.steps.workflow import Workflow

FOLDER = Path("argmine-example")
_FINISHED_EXAMPLES = ("abstract", "editorial", "reply", "ruling")
_READING = "R-doubt"


class _Lesson(NamedTuple):
    stop: str  # the proposal that it is about
    instruction: str
    is_done: Callable[[Document], object]


def _decided(id: str) -> Callable[[Document], bool]:
    return lambda document: id not in document.links or not document.links[id].proposed


_LESSONS = (
    _Lesson(
        "A1",
        "This is a draft of the text's argument, for you to check. It says that the cost is an "
        "objection to the main claim ★. That is right, so press Enter.",
        _decided("A1"),
    ),
    _Lesson(
        "T1",
        "The premise P is the reason for the plan. The lever V says why that reason bears on oaks. "
        "Both are right: press Enter.",
        _decided("T1"),
    ),
    _Lesson(
        "A2",
        "A mistake: the grant does not deny that planting is expensive, only that this tells "
        "against the plan. So it aims at the link. Press o, and choose A1.",
        _decided("A2"),
    ),
    _Lesson(
        "T2",
        "That oaks are large does not show that large trees cool a street, and the text never "
        "says so. Press x to dismiss this link.",
        _decided("T2"),
    ),
    _Lesson(
        _READING,
        "A text can often be read in two ways. This second reading leaves the reply out. Press "
        "Enter to keep it.",
        lambda document: _READING in document.reading_names,
    ),
    _Lesson(
        "",
        "All is checked. The cues “because” and “But” were settled with their links. Press Enter "
        "to see what holds.",
        lambda document: document.finished,
    ),
)
_THE_END = (
    "S1 holds in one reading and falls in the other, and Enter on its row says why. Press q to see "
    "four finished examples. For a text of your own, run: argmine annotate FILE"
)

# What the lessons name, and so rely on.
_STATEMENTS = ("S1", "S2", "S3", "S4", "S5")
_LINKS: dict[str, Link] = {
    "T1": Connector("S1", "S2", "S3"),
    "A1": Stance("rebuts", "S4", "S1"),
    "A2": Stance("undercuts", "S5", "A1"),
}


def lesson(workflow: Workflow, *, asking: bool) -> str:
    """What to do next. The document alone tells, so the lessons go on where they were left."""
    document = workflow.doc.document
    if document.finished:
        return _THE_END
    if departure := next(_departures(document), None):
        return (
            f"{departure}, which the lessons do not expect. Press u until they go on. "
            f"Or, to start afresh, quit and delete {workflow.doc.path}."
        )
    number, due = next(
        (n, each) for n, each in enumerate(_LESSONS, 1) if not each.is_done(document)
    )
    return f"Lesson {number}/{len(_LESSONS)}: {_way_to(due, workflow, asking) or due.instruction}"


def _way_to(lesson: _Lesson, workflow: Workflow, asking: bool) -> str:
    """How to get to where a lesson happens, unless the learner is there."""
    step = workflow.step
    if not isinstance(step, ReviewStep):
        way = "0 to go back to the draft"
    elif not step.is_at(lesson.stop):
        way = f"n until the cursor is on {lesson.stop or 'Finish'}"
    else:
        return ""
    return f"When this question is closed, press {way}." if asking else f"Press {way}."


def _departures(document: Document) -> Iterator[str]:
    """Each way in which the learner has left the path of the lessons."""
    named = (*_STATEMENTS, *_LINKS)
    yield from (f"{id} is gone" for id in named if not document.get(id))
    yield from (f"{id} is a main claim" for id in document.main_claims if id != "S1")
    for id, link in document.links.items():
        if not link.proposed and link != _LINKS.get(id):
            yield f"{id} is accepted as it stands"
    if _READING not in document.readings:
        yield f"{_READING} is gone"


def copy_example(folder: Path = FOLDER) -> Path:
    """Make the example project, or complete it, and return the text of the lessons."""
    text, here = folder / CORPORA / "tutorial.txt", Path(__file__)
    copies = {
        text: here.with_suffix(".txt"),
        folder / ANNOTATIONS / "tutorial.yaml": here.with_suffix(".yaml"),
    }
    for name in _FINISHED_EXAMPLES:
        for part in (f"{CORPORA}/{name}.txt", f"{ANNOTATIONS}/{name}.yaml"):
            copies[folder / part] = DATA / part
    for other in (DATA / ANNOTATIONS / "debate.yaml", *(DATA / ANNOTATIONS).glob("*.types.json")):
        copies[folder / ANNOTATIONS / other.name] = other
    for copy, original in copies.items():
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
    return text
