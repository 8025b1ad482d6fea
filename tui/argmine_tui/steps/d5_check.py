"""D5: the findings of every reading, and then what holds in which."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rich.text import Text

from argmine.document.findings import Finding
from argmine.document.model import Document, Statement
from argmine.document.outline import label
from argmine.document.readings import every_entry, graph_of, unchanged_graph
from argmine.explaining.prose import MEANINGS
from argmine.text.words import counted, shorten
from argmine_tui.dialogs import deciding_passages, inspecting, judging, saving
from argmine_tui.dialogs.reviewing import awaits_review
from argmine_tui.drawing import WIDEST_ROW, Key, one_line, plain, sentence
from argmine_tui.prompts import Choice, Command, Prompts, rare_command
from argmine_tui.state.open_document import OpenDocument, Verdicts, WordedCrux
from argmine_tui.state.place import Place
from argmine_tui.state.view import View
from argmine_tui.steps.step import Step

_HEADING = ""
_COLUMN, _WIDEST_ID = 12, 24
_ABSENT, _PENDING = "·", "…"
_LEGEND = "★ main claim   ≠ differs between readings"
_FILTERING = "A crux is a conflict between objections that nothing in the analysis settles."
_UNOPPOSED = "No objection counts, so statements are accepted for want of a challenge."


class CruxRow(NamedTuple):
    crux: WordedCrux
    readings: tuple[str, ...]


class _JudgementRow(NamedTuple):
    id: str


Row = Finding | CruxRow | _JudgementRow | str


class ChecksStep(Step[Row]):
    """A row is a finding, a crux, a judgement, the table's heading, or a statement's row in it."""

    NAME = "Check"
    TITLE = "D5 · Is it sound, and what holds?"
    GUIDE = (
        "Mend the errors; warnings and notices are for you to judge. The table gives each "
        "statement's status in each reading, and f filters it."
    )

    def __init__(self, doc: OpenDocument, ask: Prompts) -> None:
        super().__init__(doc, ask)
        # The statements of each reading that can be evaluated.
        self._statements: dict[str, Mapping[str, Statement]] = {}
        self._texts: dict[str, str] = {}
        self._main_claims: Sequence[str] = ()
        self._id_width = 0
        self._filter = _ALL
        # The verdicts that the rows were chosen by. Until they are ready, some rows are missing.
        self._table = _Table(doc.document, {}, {})
        self._awaited: Key | None = None

    def commands(self) -> Iterator[Command]:
        finding = self.row if isinstance(self.row, Finding) else None
        export, edit = self.dialog(saving.export), self.dialog(open_in_editor, finding)
        if isinstance(self.row, CruxRow):
            page = partial(self.ask.show_page, "A crux", self.row.crux.account)
            yield Command("enter", "decide", "Say which side prevails, and why.", self.choose)
            yield Command("w", "sides", "Show the conflict, and what each side would settle.", page)
        if isinstance(self.row, _JudgementRow):
            yield Command("enter", "revise", "Change the judgement, or delete it.", self.choose)
        yield Command(
            "enter,w",
            "go there / why",
            "Go to a finding, or explain a status.",
            self.choose,
        )
        yield Command(
            "f", "filter", "Show only some of the verdicts, or the cruxes.", self._choose_filter
        )
        yield Command(
            "e", "export", "Write the analysis in another format, or as a report.", export
        )
        yield Command("d", "done", "Mark or unmark the document as finished.", self._finish)
        if isinstance(id := self.row, str) and id:
            yield inspecting.in_full_command(self.doc, self.ask, id, self._reading_of(id))
        yield rare_command("E", "editor", "Open the file in your text editor.", edit)

    def list_rows(self) -> Sequence[Row]:
        sound = (name for name in self.document.reading_names if name not in self.doc.refusals)
        self._statements = {name: graph_of(self.document, name).statements for name in sound}
        entries = every_entry(self.document)
        self._main_claims = unchanged_graph(self.document).main_claims
        ids = dict.fromkeys(id for each in self._statements.values() for id in each)
        self._texts = {id: getattr(entries[id], "text", "") for id in ids}
        first = [id for id in (*self._main_claims, *self.view.order) if id in ids]
        self._id_width = min(_WIDEST_ID, max([5, *map(len, ids)])) + 3
        self._table = self._table._replace(main_claims=set(self._main_claims))
        wanted = partial(_FILTERS[self._filter], self._table)
        table = [_HEADING, *filter(wanted, dict.fromkeys([*first, *ids]))]
        if self._filter == _CRUXES:
            return self._crux_rows() or table
        if self._filter != _ALL:
            return table
        errors, warnings, notices = (
            [finding for finding in self.doc.findings if finding.severity == severity]
            for severity in ("error", "warning", "notice")
        )
        judgements = map(_JudgementRow, self.document.judgements)
        return [*errors, *warnings, *self._crux_rows(), *judgements, *table, *notices]

    def _crux_rows(self) -> list[CruxRow]:
        readings = defaultdict(list)
        for name, verdicts in self._table.now.items():
            for crux in verdicts.cruxes:
                readings[crux].append(name)
        return [CruxRow(crux, tuple(names)) for crux, names in readings.items()]

    def reload(self) -> None:
        """Rows come when the verdicts do, and the cursor then returns to the one that it was on."""
        doc, was = self.doc, self._table
        key = self._awaited or (None if isinstance(self.row, Finding) else self.key)
        now = doc.verdicts.get() or {}
        earlier = (self._filter == _CHANGED and doc.verdicts_before_edit.get()) or {}
        self._table = _Table(doc.document, now, earlier)
        is_news = (bool(now), bool(earlier)) != (bool(was.now), bool(was.earlier))
        if is_news and (self._filter != _ALL or any(each.cruxes for each in now.values())):
            self._listed = False
        rows = self.rows
        super().reload()
        if self.rows is rows:  # searching thousands of rows again would find nothing new
            self._await_row(key)
        else:
            self.point_at(key)

    def point_at(self, key: Key | None) -> None:
        super().point_at(key)
        self._await_row(key)

    def _await_row(self, key: Key | None) -> None:
        if key is not None:
            may_come = self.doc.is_evaluating and key != self.key
            self._awaited = (self._awaited or key) if may_come else None

    def advance(self, *, include_current: bool = False) -> bool:
        if self._filter != _ALL and any(map(self.is_open, self.doc.findings)):
            self._set_filter(_ALL)
            include_current = True
        return super().advance(include_current=include_current)

    def title(self) -> str:
        return self.TITLE if self._filter == _ALL else f"D5 · Filter: {self._filter}"

    def note_place(self, place: Place) -> Place:
        return place._replace(verdict_filter=self._filter)

    def resume(self, place: Place) -> None:
        # The last edit is not known any more.
        if place.verdict_filter in _FILTERS.keys() - {_CHANGED}:
            self._filter = place.verdict_filter

    async def _choose_filter(self) -> None:
        choices = [Choice(name.capitalize(), name) for name in _FILTERS]
        self._set_filter(await self.ask.pick("Show…", choices, _FILTERING))

    def _set_filter(self, name: str) -> None:
        self._filter = name
        self.relist()
        self._awaited = None
        self.move_to(0)

    def subject_of(self, row: Row) -> Key | None:
        if isinstance(row, CruxRow):
            return row.crux.stances[0]
        if isinstance(row, _JudgementRow):
            return row.id
        return _subject(row) if isinstance(row, Finding) else row or None

    def is_open(self, row: Row) -> bool:
        return isinstance(row, Finding) and row.severity != "notice"

    def progress(self, view: View) -> str:
        count = sum(finding.severity != "notice" for finding in self.doc.findings)
        if (fallen := self.doc.fallen.get()) and (fallen.here or fallen.in_main):
            return f"{count}! ★ falls" if count else "★ falls"
        if count:
            return f"{count}!"
        return "✓" if fallen else _PENDING

    def draw(self, row: Row, position: int) -> Text:
        if isinstance(row, Finding):
            severity = (f"{row.severity} ", "bold" if self.is_open(row) else "")
            return one_line(severity, f"[{row.reading}] " if row.reading else "", row.message)
        if isinstance(row, CruxRow):
            in_some = len(row.readings) < len(self._statements)
            where = f"[{', '.join(row.readings)}] " if in_some else ""
            return one_line(("crux ", "bold"), where, row.crux.gist[:WIDEST_ROW])
        if isinstance(row, _JudgementRow):
            judgement = self.document.judgements[row.id]
            words = f"{row.id} prefers {judgement.prefer} to {judgement.over}. "
            return one_line(("judgement ", "bold"), words, judgement.reasoning[:WIDEST_ROW])
        if row == _HEADING:
            names = "".join(f"{shorten(name, _COLUMN - 1):<{_COLUMN}}" for name in self._statements)
            names += self._assessment_cell("assessed")
            names = names or "(none until errors are mended)"
            return one_line((f"{'Status':<{self._id_width}}{names}", "underline"))
        cells = [self._status(row, name) for name in self._statements]
        name = f"{row}★" if row in self._main_claims else row
        if len(set(cells) - {_ABSENT}) > 1:
            name += "≠"
        columns = [
            (f"{cell:<{_COLUMN}}", "" if cell in ("accepted", _ABSENT) else "bold")
            for cell in cells
        ]
        own = self._verdicts(self._reading_of(row)).assessed.get(row)
        columns.append((self._assessment_cell(own.verdict if own else ""), "italic"))
        name = f"{name} ".ljust(self._id_width)
        return one_line((name, "bold"), *columns, self._texts[row][:WIDEST_ROW])

    def _verdicts(self, reading: str) -> Verdicts:
        return (self.doc.verdicts.get() or {}).get(reading, Verdicts())

    def _status(self, id: str, reading: str) -> str:
        if id not in self._statements[reading] or self._verdicts(reading).refusal:
            return _ABSENT
        return self._verdicts(reading).statuses.get(id, _PENDING)

    def _assessment_cell(self, words: str) -> str:
        """The column is as wide as its longest verdict, and absent where nothing is assessed."""
        found = (self._verdicts(name).assessed.values() for name in self._statements)
        width = max((len(own.verdict) + 2 for each in found for own in each), default=0)
        return words.ljust(max(width, _COLUMN)) if width else ""

    def _reading_of(self, id: str) -> str:
        """The open reading if it has the statement, or else the first that does."""
        names = (self.view.reading, *self._statements)
        return next(name for name in names if id in self._statements.get(name, ()))

    @property
    def needs_whole_detail(self) -> bool:
        """An error's remedy comes last."""
        return isinstance(self.row, Finding) and self.row.severity == "error"

    def detail(self) -> Text:
        row = self.row
        if isinstance(row, Finding):
            return plain((f"{row.code}: ", "bold"), row.message)
        if isinstance(row, CruxRow):
            conflict = f"A conflict of {counted(len(row.crux.stances), 'stance')}, such as: "
            return plain((conflict, "bold"), f"{row.crux.gist}. Enter decides it.")
        if isinstance(row, _JudgementRow):
            judgement, graph = self.document.judgements[row.id], self.view.graph
            prefer, over = (
                shorten(label(graph, id), 100) for id in (judgement.prefer, judgement.over)
            )
            return plain(f"“{prefer}” ", ("prevails over", "bold"), f" “{over}”")
        if not row:
            refusals = (self._verdicts(name).refusal for name in self.document.reading_names)
            notes = " ".join(map(sentence, filter(None, refusals)))
            if self._filter != _ALL:
                found = f"Found {len(self.rows) - 1:,}. Press f and Enter to show everything."
                notes = f"{'Evaluating…' if self.doc.is_evaluating else found} {notes}"
            return plain(notes or (_LEGEND if self.view.graph.stances else _UNOPPOSED))
        detail = plain((f"{row} ", "bold"), shorten(self._texts[row], 150))
        if changes := self._table.changes(row):
            former = ", ".join(f"{status} in {name}" for name, status in changes.items())
            return detail + plain(("\nBefore the last edit: ", "bold"), f"{former}.")
        verdicts = self._verdicts(self.view.reading)
        if status := verdicts.statuses.get(row):
            detail += plain(
                (f"\n{status.capitalize()}: ", "bold"), f"{MEANINGS[status]} Enter says why."
            )
        if own := verdicts.assessed.get(row):
            detail += plain((f"\nAssessed as {own.verdict}: ", "bold"), shorten(own.reasoning, 100))
        return detail

    async def choose(self) -> None:
        row = self.row
        if isinstance(row, Finding):
            await _go_to_finding(self.doc, self.ask, row)
        elif isinstance(row, CruxRow):
            if self.view.reading not in row.readings:
                self.doc.switch_to(row.readings[0])
            if not await judging.decide_crux(self.doc, self.ask, row.crux.stances):
                self.show_crux(row)
        elif isinstance(row, _JudgementRow):
            await judging.revise(self.doc, self.ask, row.id)
        elif row:
            await inspecting.explain_status(self.doc, self.ask, row, self._reading_of(row))

    def show_crux(self, row: CruxRow) -> None:
        self.doc.go_to(row.crux.stances[0], "Links")
        stances = shorten(", ".join(row.crux.stances))
        self.ask.say(f"The crux is {stances}. Answer a side (o), or mark it outweighed (-).")

    def _finish(self) -> None:
        if self.document.finished:
            self.doc.edit(replace(self.document, finished=False), "Reopened.")
            return
        done = "Marked as finished" + ("." if self.document.links else ", with no argument found.")
        if errors := sum(each.severity == "error" for each in self.doc.findings):
            done += f" It still has {counted(errors, 'error')}."
        self.doc.edit(replace(self.document, finished=True), done)


# The ways to narrow the table of step 5 down to some statements.


class _Table(NamedTuple):
    """The verdicts of each reading, now and before the last edit."""

    document: Document
    now: Mapping[str, Verdicts]
    earlier: Mapping[str, Verdicts]
    main_claims: Container[str] = ()

    def statuses(self, id: str) -> set[str]:
        return {each.statuses[id] for each in self.now.values() if id in each.statuses}

    def changes(self, id: str) -> dict[str, str]:
        """The former status in each reading where that has changed, or "absent"."""
        changes: dict[str, str] = {}
        for name, now in self.now.items():
            # A new reading starts as a copy of the main one.
            earlier = self.earlier.get(name) or self.earlier.get(self.document.main_reading)
            is_known = earlier and not (earlier.refusal or now.refusal)
            if earlier and is_known and earlier.statuses.get(id) != now.statuses.get(id):
                changes[name] = earlier.statuses.get(id, "absent")
        return changes


_ALL, _CHANGED, _CRUXES = "everything", "changed by the last edit", "cruxes"

_FILTERS: Mapping[str, Callable[[_Table, str], object]] = {
    _ALL: lambda table, id: True,
    "main claims": lambda table, id: id in table.main_claims,
    "not accepted": lambda table, id: table.statuses(id) - {"accepted"},
    "differing between readings": lambda table, id: len(table.statuses(id)) > 1,
    _CHANGED: _Table.changes,
    _CRUXES: lambda table, id: False,
}


# From a finding to the step and the place that mend it.

_MENDED_IN_STEP_1 = {"open-proposal", "no-span", "span-not-found", "ambiguous-span", "in-set-aside"}


def _subject(finding: Finding) -> Key | None:
    """The entry or the candidate that a finding is about."""
    match finding.place:
        case ["readings", _, "add", _, key, *_] | ["readings", _, "replace" | "merge", key, *_]:
            return key
        case ["statements" | "candidates" | "connectors" | "stances" | "lines", key, *_]:
            return key
    return None


async def _go_to_finding(doc: OpenDocument, ask: Prompts, finding: Finding) -> None:
    key, code = _subject(finding), finding.code
    if finding in doc.editor.file.form_findings or code == "duplicate-key":
        return await open_in_editor(doc, ask, finding)
    if finding.place[:1] == ("judgements",) and finding.place[1] in doc.document.judgements:
        return await judging.revise(doc, ask, str(finding.place[1]))
    if code in ("source-changed", "span-moved"):
        return await saving.move_spans(doc, ask)
    if finding.place[:1] == ("set_aside",):
        return await deciding_passages.place_again(doc, ask, int(finding.place[1]))
    doc.refresh(reading=finding.reading or doc.document.main_reading)
    if key is None and finding.place[:1] != ("readings",):
        return await inspecting.edit_document(doc, ask)
    doc.go_to(key, _step_for(doc.view, finding, key))
    ask.say(finding.message)
    if code.endswith("-assessment"):
        await inspecting.assess(doc, ask, str(key))
    return None


def _step_for(view: View, finding: Finding, key: Key | None) -> str:
    if isinstance(key, int):
        awaits_link = finding.code == "open-candidate" and view.document.candidates[key].disposition
        return "Links" if awaits_link else "Cues"
    if finding.code == "open-proposal" and awaits_review(view.document):
        return "Review"
    if finding.code in _MENDED_IN_STEP_1:
        return "Statements"
    in_changes = finding.place[0] == "readings" and len(finding.place) <= 4
    is_merge = in_changes and finding.place[2:3] == ("merge",)
    return "Links" if view.in_outline(key) and not is_merge else "Readings"


async def open_in_editor(doc: OpenDocument, ask: Prompts, finding: Finding | None) -> None:
    ask.edit_file(doc.path, doc.editor.file.located([finding])[0].line if finding else 0)
    if doc.autosave.files_changed():
        await saving.take_in_changes(doc, ask)
