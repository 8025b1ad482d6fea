"""A debate's fifth step. It differs in where its findings and cruxes lead."""

from argmine.document.findings import Finding
from argmine.document.joining import joined
from argmine.document.qualified import qualified
from argmine.document.readings import graph_of
from argmine_tui.dialogs import debate_documents, mending
from argmine_tui.highlight import Key
from argmine_tui.state.open_debate import OpenDebate
from argmine_tui.steps.checks import ChecksStep, CruxRow, Row


class DebateChecksStep(ChecksStep):
    TITLE = "Is it sound, and what holds?"

    doc: OpenDebate

    def subject_of(self, row: Row) -> Key | None:
        match row:
            case Finding(place=["wordings" | "issues", id, *_]):
                return id
            case Finding(code="same-evidence", place=[_, str(key), str(id)]):
                return qualified(key, id)
        return super().subject_of(row)

    async def choose(self) -> None:
        doc, ask, row = self.doc, self.ask, self.row
        match row:
            case Finding(code="changed-statement"):
                await debate_documents.review_rewording(doc, ask, str(self.key))
            case Finding(code="same-evidence", message=message):
                doc.go_to(self.key, "Links")
                ask.say(f"{message} D opens the document, where # names the origin.")
            case Finding(code="broken-document", place=[_, str(key)]) if self._exists(key):
                await doc.visit(key, "")
            case Finding(place=["issues", *_], message=message):
                doc.go_to(self.key, "Answer")
                ask.say(message)
            case Finding(place=["documents" | "questions", *_] | ["readings", _, "use", _]):
                await mending.open_in_editor(doc, ask, row)
            case CruxRow() if issue := self._issue_of(row):
                if doc.reading not in row.readings:
                    doc.switch_to(row.readings[0])
                doc.go_to(issue, "Answer")
            case _:
                await super().choose()

    def _exists(self, key: str) -> bool:
        return key in self.document.loaded and self.document.loaded[key].path.is_file()

    def _issue_of(self, row: CruxRow) -> str:
        """The rebuttals between positions have no rows in the outline."""
        return joined(graph_of(self.document, row.readings[0])).issue_of.get(str(self.key), "")
