"""Why a statement has its status, in the words that `argmine explain` prints."""

from functools import partial

from rich.text import Text

from argmine.reasoning.explanation import explain
from argmine.reasoning.wording.phrases import FULL, SHORT
from argmine.reasoning.wording.prose import Label, Quote, Row
from argmine.storage.question_file import questionnaire_of
from argmine_tui.commands import Command, rare_command
from argmine_tui.prompts import Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.text import plain

_STYLES: dict[type, str] = {Quote: "italic", Label: "dim"}
_CUT_SHORT = "Some of these lists are cut short. Close this page and press W to see them whole."


async def explain_status(
    doc: OpenDocument, ask: Prompts, id: str, reading: str = "", *, in_full: bool = False
) -> None:
    reading = reading or doc.reading
    doc.require_sound(reading)
    questionnaire, _ = questionnaire_of(doc.path, doc.document, reading)
    lengths = FULL if in_full else SHORT
    work = partial(explain, doc.document, reading, id, doc.options, lengths, questionnaire)
    account = (await ask.wait(f"Explaining {id}", work)).account
    ending = ["", _CUT_SHORT] if account.is_cut else []
    ask.show_page(f"{id} in the reading {reading}", [*map(styled, account.rows()), *ending])


def in_full_command(doc: OpenDocument, ask: Prompts, id: str, reading: str = "") -> Command:
    dialog = partial(explain_status, doc, ask, id, reading, in_full=True)
    return rare_command("W", "why, in full", "Explain it, with no list cut short.", dialog)


def styled(row: Row) -> Text:
    styles = ("bold" if row.is_heading else _STYLES.get(type(part), "") for part in row.sentence)
    return plain("  " * row.depth, *zip(map(str, row.sentence), styles, strict=True))
