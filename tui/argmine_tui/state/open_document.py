"""One annotation file while it is worked on: its reading, the selection, undo and saving."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from argmine.document.checks import Checker
from argmine.document.findings import Finding, blocking
from argmine.document.labels import LabelLists, label_findings
from argmine.document.model import Document, Graph, Link, Stance
from argmine.document.readings import graph_of
from argmine.document.traversal import bearing_on, consequences
from argmine.document.voices import authors_only, critique_in
from argmine.errors import ArgmineError
from argmine.explaining.cruxes import Hinges, most_settling
from argmine.explaining.facts import Assessed, assessed
from argmine.explaining.prose import SHORT, Phrases, plain, rows_of
from argmine.explaining.turning_points import crux_point
from argmine.ordering import needs_first
from argmine.reasoning.arguments import Status
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import Options, options_from
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.critique_files import Retyping
from argmine.storage.disk import stamp
from argmine.storage.editor import ChangedOutsideError, Editor
from argmine.storage.project import settings_for
from argmine.text.words import counted
from argmine_tui.background import Deferred
from argmine_tui.drawing import Key
from argmine_tui.state.view import View
from argmine_tui.suggestions import Launch, Suggestions

T = TypeVar("T")


class WordedCrux(NamedTuple):
    stances: tuple[str, ...]
    # What its first stance does; and the whole conflict, with what follows from each side.
    gist: str
    account: tuple[str, ...]


class Verdicts(NamedTuple):
    """What the table of step 5 shows of one reading, or else why it has nothing to show."""

    statuses: Mapping[str, Status] = {}
    assessed: Mapping[str, Assessed] = {}
    refusal: str = ""
    cruxes: Sequence[WordedCrux] = ()


class Fallen(NamedTuple):
    """Whether a main claim falls in a reading, or in the main one."""

    here: bool
    in_main: bool
    # Each objection that stands and makes a main claim fall here, with that claim.
    objections: Mapping[str, str]


class Changed(NamedTuple):
    """The document or its reading has changed. `select` and `settles` are those of `edit`."""

    message: str | None = None
    alarm: bool = False
    select: Key | None = None
    settles: bool = False
    # Only for the first of a run of failures.
    save_failed: bool = False
    # As opposed to an undo, or a change from outside.
    is_edit: bool = False


class Jumped(NamedTuple):
    """The user is to be shown an entry, a step, or an entry in a step."""

    key: Key | None
    step: str


class Evaluated(NamedTuple):
    """Some work in the background is ready, perhaps with something to say of the last edit."""

    message: str = ""
    alarm: bool = True


Event = Changed | Jumped | Evaluated


class OpenDocument:
    VIEW = View

    findings: list[Finding]
    # Why a reading cannot be evaluated, for each that has errors.
    refusals: dict[str, str]
    # These three are worked out in the background. An edit cancels them, and they start anew.
    verdicts: Deferred[dict[str, Verdicts]]
    verdicts_before_edit: Deferred[dict[str, Verdicts]]
    fallen: Deferred[Fallen]
    # What was said of the last edit, if that changed the links or the main claims.
    _last_relinking: str

    def __init__(self, file: AnnotationFile, launch: Launch) -> None:
        settings = settings_for(file.path)
        self.editor = Editor(file)
        self.autosave = Autosave(self.editor)
        self.options = options_from(settings)
        self.suggestions = Suggestions(file.document, settings, launch)
        self.view = self.VIEW(file.document, file.document.main_reading, path=file.path)
        # The entry or the candidate under the cursor.
        self.selected: Key | None = None
        # Where it was opened from a debate, the origins that the other documents name.
        self.other_origins: Sequence[str] = ()
        self.listeners: list[Callable[[Event], None]] = []
        self._checker = Checker()
        # For the top line: how far a draft in the background has come, if one is under way.
        self.drafting = ""
        self._shows_proposals = False
        # The links that `hinges` was last asked about, and its result for them.
        self._hinges: tuple[object, Deferred[set[str]]] = None, self._deferred(set)
        self._check_and_evaluate(before_edit=dict)

    @property
    def document(self) -> Document:
        return self.editor.document

    @property
    def reading(self) -> str:
        return self.view.reading

    @property
    def path(self) -> Path:
        return self.editor.file.path

    def reload_suggestions(self, launch: Launch) -> None:
        self.suggestions = Suggestions(self.document, settings_for(self.path), launch)

    def _check(self) -> list[Finding]:
        file = self.editor.file
        found = [*file.form_findings, *file.source_findings, *self._checker.check(file.document)]
        return [*found, *label_findings(file.document, self.label_lists)]

    @cached_property
    def label_lists(self) -> LabelLists:
        return settings_for(self.path).table("labels")

    def edit(
        self,
        document: Document,
        done: str,
        *,
        select: Key | None = None,
        settles: bool = False,
        types: Retyping | None = None,
    ) -> None:
        """Make an edit, save it, say `done`, and put the cursor on `select`.

        If the edit `settles` an open decision, the cursor goes to the next one instead.
        """
        graph, known = self.view.graph, self._reading_errors()
        done += _left_out(self.document, document, self.reading)
        self.editor.change(document, types)
        change = self._save(done)._replace(select=select, settles=settles, is_edit=True)
        broken = [found for what, found in self._reading_errors().items() if what not in known]
        if broken and not self.autosave.failure:
            alert = f"That breaks the reading {broken[0].reading}: {broken[0].message}"
            change = change._replace(message=f"{done} {alert}", alarm=True)
        elif _links_and_claims(graph) != _links_and_claims(self.view.graph):
            self._last_relinking = done
        self._tell(change)

    def undo(self) -> None:
        self._travel(self.editor.undo(), "undo", "Undone. U makes the edit again.")

    def redo(self) -> None:
        self._travel(self.editor.redo(), "redo", "Redone.")

    def save(self, done: str, *, recreate: bool = False) -> None:
        self._tell(self._save(done, recreate=recreate))

    def refresh(self, message: str | None = None, *, reading: str | None = None) -> None:
        """Catch up with the editor, and perhaps go over to another reading."""
        self._derive(reading or self.reading)
        self._tell(Changed(message))

    def show_proposals(self, shown: bool) -> None:
        """Have the view's graph hold the proposals, as a review needs it, or leave them out."""
        if shown != self._shows_proposals:
            self._shows_proposals = shown
            self._look_at(self.reading)

    def show_drafting(self, progress: str) -> None:
        if progress != self.drafting:
            self.drafting = progress
            self._tell(Evaluated())

    def hinges(self) -> Container[str]:
        """The links on which a main claim's drafted verdict hinges, once those are known."""
        return self._hinges[1].get() or ()

    def switch_to(self, reading: str) -> None:
        message = f"You are in the reading {reading}. Edits are recorded as its changes."
        if reading == self.document.main_reading:
            message = "You are in the main reading. Edits here change every reading."
        self.refresh(message, reading=reading)

    def go_to(self, key: Key | None, step: str = "") -> None:
        """Select an entry: in the step of this name, or else in one that lists it."""
        self._tell(Jumped(key, step))

    def take_in_changes(self) -> bool:
        """Take in what another program did to the file or to its text. Was there anything?"""
        text_touched = self.autosave.look()
        if self.editor.missing:
            # It is not written back unasked: another branch may have been checked out.
            self.refresh("")
        elif self.autosave.file_gone:
            self.save("The file is back.")
        elif self.editor.unsaved:
            self.save("Saved.")
        changed = self.editor.catch_up()
        changed |= text_touched and self.editor.reread_source()
        if changed:
            self.refresh(
                "The file or its text was changed by another program, and is shown as it is now."
            )
        return changed

    def require_sound(self, reading: str) -> None:
        if refusal := self.refusals.get(reading):
            raise ArgmineError(refusal)

    @property
    def is_evaluating(self) -> bool:
        return any(each.is_running for each in (*self._evaluations(), self._hinges[1]))

    def stop_evaluating(self) -> None:
        for each in self._evaluations():
            each.cancel()

    def _evaluations(self) -> tuple[Deferred[Any], ...]:
        return self.verdicts, self.verdicts_before_edit, self.fallen

    def _reading_errors(self) -> dict[tuple[str, str], Finding]:
        errors = (each for each in self.findings if each.reading and each.severity == "error")
        return {(each.code, each.message): each for each in errors}

    def _travel(self, moved: bool, verb: str, done: str) -> None:
        if moved:
            before, change = self.view, self._save(done)
            self._tell(change._replace(select=self.view.first_change_from(before)))
        else:
            self._tell(Changed(f"There is nothing to {verb}."))

    def _save(self, done: str, *, recreate: bool = False) -> Changed:
        was_saved = not self.autosave.failure
        if self.autosave.save(recreate=recreate):
            done += " Another program's change was taken in as well."
        self._derive(self.reading)
        return Changed(done, save_failed=was_saved and bool(self.autosave.failure))

    def _derive(self, reading: str) -> None:
        self.stop_evaluating()
        is_edit = self.document is not self.view.document
        self._look_at(reading)
        self._check_and_evaluate((self.verdicts if is_edit else self.verdicts_before_edit).work)

    def _look_at(self, reading: str) -> None:
        self.view = self.view.next(
            self.document, reading, self.path, for_review=self._shows_proposals
        )
        if self._shows_proposals:
            graph = self.view.graph
            # Accepting changes no drafted verdict, so most keys of a review evaluate nothing.
            shape = graph.main_claims, {id: _effect(link) for id, link in graph.links.items()}
            if shape != self._hinges[0]:
                self._hinges[1].cancel()
                work = partial(hinges_in, graph, self.options)
                self._hinges = shape, self._deferred(work)

    def _check_and_evaluate(self, before_edit: Callable[[], dict[str, Verdicts]]) -> None:
        document, self.findings, self._last_relinking = self.document, self._check(), ""
        self.refusals = {
            name: f"the reading {name} has {counted(len(errors), 'error')}: see step 5."
            for name in document.reading_names
            if (errors := blocking(self.findings, name))
        }
        # It gives the same one each time, so whoever asks shares what has been computed.
        self.evaluation_of = cache(lambda name: Evaluation(graph_of(document, name), self.options))
        every = partial(_verdicts_of, document, self.refusals, self.evaluation_of)
        self.verdicts = self._deferred(every)
        self.verdicts_before_edit = self._deferred(before_edit)
        claims = partial(fallen_in, document, self.reading, self.options)
        self.fallen = Deferred(claims, self._report_fallen)

    def _deferred(self, work: Callable[[], T]) -> Deferred[T]:
        return Deferred(work, lambda _: self._tell(Evaluated()))

    def _report_fallen(self, fallen: Fallen) -> None:
        alert = ""
        if self._last_relinking and fallen.objections and not self.autosave.failure:
            objection, claim = next(iter(fallen.objections.items()))
            alert = (
                f"{self._last_relinking} {objection} is unanswered, and brings down the main "
                f"claim {claim}. Link the reply (o), or mark it outweighed (-)."
            )
        self._tell(Evaluated(alert))

    def _tell(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)


def _left_out(before: Document, after: Document, shown: str) -> str:
    """A sentence on each other reading that cannot have something that the edit added."""
    sentences = ""
    for name, changes in after.readings.items():
        old = before.readings.get(name, changes)
        if name != shown and (new := [id for id in changes.drop if id not in old.drop]):
            sentences += f" The reading {name} leaves out {', '.join(new)}."
    return sentences


def _links_and_claims(graph: Graph) -> tuple[object, ...]:
    return graph.connectors, graph.stances, graph.main_claims


def _effect(link: Link) -> tuple[object, ...]:
    return link.target, link.inputs, isinstance(link, Stance) and (link.type, link.outweighed)


class Autosave:
    """Keeps a file on disk in step with its editor, and knows why it is not."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._seen = self._stamps()
        # Why the work in memory is not on disk; empty when it is.
        self.failure = ""
        # Whether that is a change from outside that clashes with it, or the file's removal.
        self.clashed = self.file_gone = False

    def _stamps(self) -> tuple[object, object]:
        return stamp(self._editor.file.path), stamp(self._editor.file.source_path)

    def save(self, *, recreate: bool = False) -> bool:
        """Save, or note the failure. Was a change from outside taken in?"""
        outside = False
        try:
            outside = self._editor.save(recreate=recreate)
            self.failure, self.file_gone = "", False
        except ArgmineError as error:
            self.failure, self.clashed = str(error), isinstance(error, ChangedOutsideError)
        self._note_if_gone()
        return outside

    def files_changed(self) -> bool:
        """Has the file or its text been touched since the last `look`?"""
        return self._stamps() != self._seen

    def look(self) -> bool:
        """Note the present state of the file and its text. Has the text been touched?"""
        (_, text_was), self._seen = self._seen, self._stamps()
        self._note_if_gone()
        return self._seen[1] != text_was

    def _note_if_gone(self) -> None:
        if self._editor.missing:
            self.failure = f"{self._editor.file.path} was deleted or moved by another program."
            self.clashed, self.file_gone = False, True


# What is worked out in the background.


def _verdicts_of(
    document: Document, refusals: Mapping[str, str], evaluation_of: Callable[[str], Evaluation]
) -> dict[str, Verdicts]:
    """Those of every reading. `refusals` names the readings that are not to be evaluated."""
    found, main = {}, graph_of(document)
    for name in document.reading_names:
        if refusal := refusals.get(name) or evaluation_of(name).refusal:
            found[name] = Verdicts(refusal=refusal)
            continue
        evaluation = evaluation_of(name)
        cruxes = list(_cruxes(evaluation)) if "undecided" in evaluation.statuses.values() else []
        found[name] = Verdicts(evaluation.statuses, assessed(evaluation.graph, main), cruxes=cruxes)
    return found


def _cruxes(evaluation: Evaluation) -> Iterator[WordedCrux]:
    for crux in most_settling(evaluation):
        words = Phrases(evaluation, {}, SHORT)
        account = tuple(map(str, rows_of([crux_point(words, crux)])))
        yield WordedCrux(crux.stances, plain(words.clause(crux.stances[0])), account)


def fallen_in(document: Document, reading: str, options: Options) -> Fallen:
    """Quicker than `_verdicts_of`, since it evaluates only what bears on the main claims.

    It is about the author's case. A claim that falls to the analyst's critique lacks no reply.
    """
    if document.judgements or critique_in(graph_of(document, reading)):
        document = authors_only(document)
    here = main = _case(graph_of(document, reading), options)
    if reading != document.main_reading:
        main = _case(graph_of(document), options)
    # Step 5 says why a reading is refused.
    fallen, fallen_in_main = ([] if each.refusal else each.fallen_claims for each in (here, main))
    return Fallen(
        bool(fallen), bool(fallen_in_main), here.grounds.felling(fallen) if fallen else {}
    )


def hinges_in(graph: Graph, options: Options) -> set[str]:
    """The links without which, each taken alone, a main claim would have another status."""
    case = _case(graph, options)
    if case.refusal:
        return set()
    claims, hinges = case.graph.main_claims, Hinges(case)
    found = {id for claim in claims for id in hinges.of(claim) if id in case.graph.stances}
    for id in _decisive_reasons(case, found):
        gone = {id, *consequences(graph, id)[0]}
        rest = replace(
            graph,
            connectors={each: link for each, link in graph.connectors.items() if each not in gone},
            stances={each: link for each, link in graph.stances.items() if each not in gone},
        )
        other = _case(rest, options)
        if not other.refusal and any(other.statuses[c] != case.statuses[c] for c in claims):
            found.add(id)
    return found


def _decisive_reasons(case: Evaluation, hinge_stances: set[str]) -> Iterator[str]:
    """The few connectors that are worth trying: a last reason that holds, or a sole one that fails.

    A statement that loses its sole reason is taken for granted, so that one decides nothing.
    """
    graph, bearing = case.graph, bearing_on(case.graph)
    sources = (each for id in hinge_stances for each in graph.stances[id].inputs)
    reached = list(seen := {*graph.main_claims, *sources})
    for statement in reached:
        reasons = [id for id in bearing.get(statement, ()) if id in graph.connectors]
        holding = [id for id in reasons if case.grounds.reason(id).outcome == "holds"]
        if len(deciding := holding or reasons) == 1 and (len(reasons) > 1 or not holding):
            yield deciding[0]
        if len(holding) < 2:
            below = {each for id in deciding for each in graph.connectors[id].inputs} - seen
            seen |= below
            reached += below


def _case(graph: Graph, options: Options) -> Evaluation:
    """The evaluation of the part of a reading that can bear on its main claims."""
    # Rival positions bear on a claim with no link. In the claims framework, so does an undercut of
    # a stance that has the claim as its source.
    if graph.issues or options.framework == "claims":
        return Evaluation(graph, options)
    links, bearing = graph.links, bearing_on(graph)

    def below(id: str) -> Sequence[str]:
        return *bearing.get(id, ()), *(links[id].inputs if id in links else ())

    reached = list(needs_first(graph.main_claims, below))
    case = replace(
        graph,
        statements={id: graph.statements[id] for id in reached if id in graph.statements},
        connectors={id: graph.connectors[id] for id in reached if id in graph.connectors},
        stances={id: graph.stances[id] for id in reached if id in graph.stances},
    )
    return Evaluation(case, options)
