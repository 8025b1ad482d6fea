"""The example project, and the lessons that lead through its first text."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from argmine.document.checks.of_file import awaits_link
from argmine.document.model import Connector, Document, Link, Stance
from argmine.document.readings import has_changes
from argmine.resources import DATA
from argmine.storage.project import ANNOTATIONS, CORPORA
from argmine.suggest.ranking import Target
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.steps.workflow import Workflow

FOLDER = Path("argmine-example")
_FINISHED_EXAMPLES = ("abstract", "editorial", "reply", "ruling")


class _Lesson(NamedTuple):
    step: int
    instruction: str
    is_done: Callable[[Document], object]
    # Where its edit has to be made: in the main reading, in the other, or in either.
    in_alternative: bool | None = None


_LESSONS = (
    _Lesson(
        1,
        "The rows marked ? are suggested statements: claims that may play a part in an argument. "
        "Each is highlighted in the text. All five are good, so press Enter on each.",
        lambda d: not any(each.proposed for each in d.statements.values()),
    ),
    _Lesson(
        1,
        "What does the whole text argue for? Go up to S1 and press m to mark the main claim.",
        lambda d: d.main_claims,
    ),
    _Lesson(
        2,
        'A cue is a word that may signal an argument. "because" marks a reason, and "But" a '
        "reply. Both suggestions are right, so press Enter on each. d lists the other answers.",
        lambda d: all(each.disposition for each in d.candidates),
    ),
    _Lesson(
        3,
        'Now link the statements. Go to "because", press Enter, and choose its premise, S2. Then '
        "choose its conclusion, S1. A number or Enter chooses.",
        lambda d: d.connectors,
        in_alternative=False,
    ),
    _Lesson(
        3,
        "Why is S2, on large trees, a reason to plant oaks? S3 says why: it is the lever. "
        "Go to S3, press v, and choose the connector T1.",
        lambda d: any(each.lever_statement for each in d.connectors.values()),
        in_alternative=False,
    ),
    _Lesson(
        3,
        "S4 speaks against the plan. Go to S4, press o, and choose S1. Where a link is suggested, "
        "Enter is a shorter way to make it.",
        lambda d: d.stances,
        in_alternative=False,
    ),
    _Lesson(
        3,
        "The objection now defeats S1. But the author replies: the cost is real, yet it is no "
        "reason against. So the reply aims at the step, and leaves the statement S4 standing. "
        "Go to S5, press o, and choose the link A1.",
        lambda d: len(d.stances) > 1,
        in_alternative=False,
    ),
    _Lesson(
        3,
        'Each cue has to name its link. Go to "But", press Enter, and choose the reply, A2. '
        'If "because" is still listed, its link is T1.',
        lambda d: not any(map(awaits_link, d.candidates)),
    ),
    _Lesson(
        4,
        "Another analyst may find that a grant for most of the cost answers nothing. Keep that "
        "view as a second reading: press a, and complete the name to R-doubt.",
        lambda d: len(d.readings) > 1,
    ),
    _Lesson(
        3,
        "Edits now change only the new reading. Go to the reply, A2, and press x to drop it.",
        lambda d: any(map(has_changes, d.readings.values())),
        in_alternative=True,
    ),
    _Lesson(
        5,
        "S1 holds in one reading and falls in the other; Enter on its row says why. "
        "e exports. Press d to mark the text as finished.",
        lambda d: d.finished,
    ),
)
_THE_END = (
    "That was all five steps. Press q to see four finished examples. "
    "For a text of your own, run: argmine annotate FILE"
)

# What the lessons name, and so rely on.
_STATEMENTS = ("S1", "S2", "S3", "S4", "S5")
_CUES = {"because": "connector", "But": "stance"}
_LINKS: dict[str, list[Link]] = {
    "T1": [Connector("S1", "S2"), Connector("S1", "S2", "S3")],
    "A1": [Stance("rebuts", "S4", "S1")],
    "A2": [Stance("undercuts", "S5", "A1")],
}
_MARKED = {"because": "S2", "But": "S5"}
_TARGETS = {
    "S2": Target("S1", False, '"because" gives it as a reason for the plan.'),
    "S4": Target("S1", True, "A cost speaks against the plan."),
    "S5": Target("A1", True, "It grants the cost, but denies that this tells against the plan."),
}


def lesson(workflow: Workflow, *, asking: bool) -> str:
    """What to do next. The document alone tells, so the lessons go on where they were left."""
    document = workflow.doc.document
    if not document.statements:
        return "The lessons start from suggested statements. If none appear, press G."
    departure = next(_departures(document), None)
    if departure and not document.finished:
        return (
            f"{departure}, which the lessons do not expect. Press u until they go on. "
            f"Or, to start afresh, quit and delete {workflow.doc.path}."
        )
    for number, each in enumerate(_LESSONS, 1):
        if not (departure or each.is_done(document)):
            advice = _way_to(each, workflow, asking) or each.instruction
            return f"Lesson {number}/{len(_LESSONS)}: {advice}"
    return _THE_END


def targets(doc: OpenDocument, id: str) -> list[Target]:
    """The link that a lesson asks for, once it can be made. An engine might suggest another."""
    target = _TARGETS.get(id)
    can_be_made = target and doc.view.graph.get(target.id) and not doc.view.is_alternative
    return [target] if target and can_be_made else []


def enter_would_stray(workflow: Workflow) -> bool:
    """Would Enter on this row lead to a link that the lessons do not ask for?"""
    doc, key = workflow.doc, workflow.step.key
    if workflow.step.NAME != "Links" or key is None or doc.document.finished:
        return False
    source = key if isinstance(key, str) else _MARKED.get(doc.document.candidates[key].cue, "")
    return not targets(doc, source)


def _way_to(lesson: _Lesson, workflow: Workflow, asking: bool) -> str:
    """How to get to where a lesson happens, unless the learner is there."""
    if workflow.step is not workflow.steps[lesson.step - 1]:
        way = f"{lesson.step} to go to step {lesson.step}"
    elif lesson.in_alternative not in (None, workflow.doc.view.is_alternative):
        way = f"r to go to the {'new' if lesson.in_alternative else 'main'} reading"
    else:
        return ""
    return f"When this question is closed, press {way}." if asking else f"Press {way}."


def _departures(document: Document) -> Iterator[str]:
    """Each way in which the learner has left the path of the lessons."""
    yield from (f"{id} is gone" for id in _STATEMENTS if id not in document.statements)
    yield from (f"{id} is a main claim" for id in document.main_claims if id != "S1")
    for cue in document.candidates:
        if cue.cue in _CUES and cue.disposition not in (None, _CUES[cue.cue]):
            yield f'"{cue.cue}" is marked as {cue.disposition}'
    for id, link in document.links.items():
        if link not in _LINKS.get(id, ()):
            yield f"{id} is another link"
    for name, reading in document.readings.items():
        if has_changes(reading) and "A2" not in reading.drop:
            yield f"{name} has another change"


def copy_example(folder: Path = FOLDER) -> Path:
    """Make the example project, or complete it, and return the text of the lessons."""
    text = folder / CORPORA / "tutorial.txt"
    copies = {text: Path(__file__).with_suffix(".txt")}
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
