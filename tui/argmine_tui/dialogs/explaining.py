"""Why a statement has its status: the view that `argmine explain` prints."""

from argmine.reasoning.explanation import explain
from argmine_tui.prompts import Prompts
from argmine_tui.state.open_document import OpenDocument


async def explain_status(doc: OpenDocument, ask: Prompts, id: str, reading: str = "") -> None:
    view = doc.view.next(doc.document, reading or doc.reading)
    doc.require_sound(view.reading)
    lines = explain(doc.document, view.reading, id, doc.options).lines
    ask.show_page(f"{id} in the reading {view.reading}", lines)
