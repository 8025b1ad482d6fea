"""D5: the findings of every reading, and then what holds in which."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rich.text import Text

from argmine.document.findings import Finding
from argmine.document.readings import every_entry
from argmine.errors import ArgmineError
from argmine.text.display import counted, shorten
from argmine_tui.commands import Command, rare_command
from argmine_tui.dialogs import explaining, exporting, mending
from argmine_tui.highlight import Key
from argmine_tui.listing import WIDEST_ROW
from argmine_tui.prompts import Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View
from argmine_tui.steps.step import Step
from argmine_tui.text import one_line, plain, sentence

_HEADING = ""
_COLUMN = 12
_ABSENT = "·"
_LEGEND = "★ main claim   ≠ differs between readings"
_UNOPPOSED = "No stance counts, so whatever has a basis is accepted for that alone."
_MEANINGS = {
    "accepted": "some argument for it stands",
    "undecided": "its arguments neither stand nor fall",
    "defeated": "an objection to it stands",
    "unsupported": "its reasons fell, which does not make it false",
}


class ChecksStep(Step[Finding | str]):
    """A row is a finding, the heading of the table, or a statement's row in that table."""

    NAME = "Check"
    TITLE = "D5 · Is it sound, and what holds?"
    GUIDE = (
        "Mend the errors; warnings and notices are for you to judge. The table gives each "
        "statement's status in each reading."
    )

    def __init__(self, doc: OpenDocument, ask: Prompts) -> None:
        super().__init__(doc, ask)
        self._statuses: dict[str, Mapping[str, str]] = {}
        self._refusals: list[str] = []
        self._texts: dict[str, str] = {}

    def commands(self) -> Iterator[Command]:
        finding = self.row if isinstance(self.row, Finding) else None
        export, edit = self.dialog(exporting.export), self.dialog(mending.open_in_editor, finding)
        yield Command(
            "enter,w",
            "go there / why",
            "Go to a finding's place, or explain a status.",
            self.choose,
        )
        yield Command(
            "e", "export", "Write the analysis in another format, or as a report.", export
        )
        yield Command("d", "done", "Mark or unmark the document as finished.", self._finish)
        yield rare_command("E", "editor", "Open the file in your text editor.", edit)

    def list_rows(self) -> Sequence[Finding | str]:
        self._statuses, self._refusals = {}, []
        for name in self.document.reading_names:
            try:
                self._statuses[name] = self.doc.statuses(name)
            except ArgmineError as error:
                self._refusals.append(str(error))
        entries = every_entry(self.document)
        ids = dict.fromkeys(id for statuses in self._statuses.values() for id in statuses)
        self._texts = {id: getattr(entries[id], "text", "") for id in ids}
        first = [id for id in (*self.document.main_claims, *self.view.order) if id in ids]
        table = [_HEADING, *dict.fromkeys([*first, *ids])]
        errors, warnings, notices = (
            [finding for finding in self.doc.findings if finding.severity == severity]
            for severity in ("error", "warning", "notice")
        )
        return [*errors, *warnings, *table, *notices]

    def key_of(self, row: Finding | str) -> Key | None:
        return mending.subject(row) if isinstance(row, Finding) else row or None

    def is_open(self, row: Finding | str) -> bool:
        return isinstance(row, Finding) and row.severity != "notice"

    def progress(self, view: View) -> str:
        count = sum(finding.severity != "notice" for finding in self.doc.findings)
        return f"{count}!" if count else "✓"

    def draw(self, row: Finding | str, position: int) -> Text:
        if isinstance(row, Finding):
            severity = (f"{row.severity} ", "bold" if self.is_open(row) else "")
            return one_line(severity, f"[{row.reading}] " if row.reading else "", row.message)
        if row == _HEADING:
            names = "".join(f"{shorten(name, _COLUMN - 1):<{_COLUMN}}" for name in self._statuses)
            heading = f"{'Status':<8}{names or '(none until errors are mended)'}"
            return one_line((heading, "underline"))
        cells = [statuses.get(row, _ABSENT) for statuses in self._statuses.values()]
        label = f"{row}★" if row in self.document.main_claims else row
        if len(set(cells) - {_ABSENT}) > 1:
            label += "≠"
        columns = (
            (f"{cell:<{_COLUMN}}", "" if cell in ("accepted", _ABSENT) else "bold")
            for cell in cells
        )
        return one_line((f"{label:<8}", "bold"), *columns, self._texts[row][:WIDEST_ROW])

    def detail(self) -> Text:
        row = self.row
        if isinstance(row, Finding):
            return plain((f"{row.code}: ", "bold"), row.message)
        if not row:
            notes = " ".join(map(sentence, self._refusals))
            return plain(notes or (_LEGEND if self.view.graph.stances else _UNOPPOSED))
        status = self._statuses.get(self.view.reading, {}).get(row)
        meaning = f"\nIt is {status}: {_MEANINGS[status]}. Enter says why." if status else ""
        return plain((f"{row} ", "bold"), shorten(self._texts[row], 150), meaning)

    async def choose(self) -> None:
        row = self.row
        if isinstance(row, Finding):
            await mending.go_to_finding(self.doc, self.ask, row)
        elif row:
            readings = [name for name, statuses in self._statuses.items() if row in statuses]
            reading = self.view.reading if self.view.reading in readings else readings[0]
            await explaining.explain_status(self.doc, self.ask, row, reading)

    def _finish(self) -> None:
        if self.document.finished:
            self.doc.edit(replace(self.document, finished=False), "Reopened.")
            return
        done = "Marked as finished" + ("." if self.document.links else ", with no argument found.")
        if errors := sum(each.severity == "error" for each in self.doc.findings):
            done += f" It still has {counted(errors, 'error')}."
        self.doc.edit(replace(self.document, finished=True), done)
