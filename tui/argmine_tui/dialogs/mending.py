"""From a finding to the step and the place that mend it."""

from argmine.document.findings import Finding
from argmine_tui.dialogs import assessing, fields, passages, reanchoring, saving
from argmine_tui.highlight import Key
from argmine_tui.prompts import Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View

_MENDED_IN_STEP_1 = {"open-proposal", "no-span", "span-not-found", "ambiguous-span", "in-set-aside"}


def subject(finding: Finding) -> Key | None:
    """The entry or the candidate that a finding is about."""
    match finding.place:
        case ["readings", _, "add", _, key, *_] | ["readings", _, "replace" | "merge", key, *_]:
            return key
        case ["statements" | "candidates" | "connectors" | "stances" | "lines", key, *_]:
            return key
    return None


async def go_to_finding(doc: OpenDocument, ask: Prompts, finding: Finding) -> None:
    key, code = subject(finding), finding.code
    if finding in doc.editor.file.form_findings or code == "duplicate-key":
        return await open_in_editor(doc, ask, finding)
    if code in ("source-changed", "span-moved"):
        return await reanchoring.move_spans(doc, ask)
    if finding.place[:1] == ("set_aside",):
        return await passages.place_again(doc, ask, int(finding.place[1]))
    doc.refresh(reading=finding.reading or doc.document.main_reading)
    if key is None and finding.place[:1] != ("readings",):
        return await fields.edit_document(doc, ask)
    doc.go_to(key, _step_for(doc.view, finding, key))
    ask.say(finding.message)
    if code.endswith("-assessment"):
        await assessing.assess(doc, ask, str(key))
    return None


def _step_for(view: View, finding: Finding, key: Key | None) -> str:
    if isinstance(key, int):
        awaits_link = finding.code == "open-candidate" and view.document.candidates[key].disposition
        return "Links" if awaits_link else "Cues"
    if finding.code in _MENDED_IN_STEP_1:
        return "Statements"
    in_changes = finding.place[0] == "readings" and len(finding.place) <= 4
    is_merge = in_changes and finding.place[2:3] == ("merge",)
    return "Links" if view.in_outline(key) and not is_merge else "Readings"


async def open_in_editor(doc: OpenDocument, ask: Prompts, finding: Finding | None) -> None:
    ask.edit_file(doc.path, doc.editor.file.located([finding])[0].line if finding else 0)
    if doc.autosave.files_changed():
        await saving.take_in_changes(doc, ask)
