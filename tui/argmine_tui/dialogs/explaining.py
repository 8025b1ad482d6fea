"""Why a statement has its status: the view that `argmine explain` prints."""

from argmine.reasoning.explanation import explain
from argmine.reasoning.weights import weigh
from argmine_tui.prompts import Prompts
from argmine_tui.state.open_document import OpenDocument


async def explain_status(doc: OpenDocument, ask: Prompts, id: str, reading: str = "") -> None:
    view = doc.view.next(doc.document, reading or doc.reading)
    doc.require_sound(view.reading)
    lines = [*explain(doc.document, view.reading, id, doc.options).lines, ""]
    weights = weigh(view.graph, doc.options)
    standard = (weights.standard[id] or "none").replace("_", " ")
    lines.append(f"Graded strength: {weights.strength[id]:.2f}. Proof standard met: {standard}.")
    if verdict := view.statements[id].assessment:
        lines.append(f"Assessed as {verdict.status}: {verdict.reasoning}")
    ask.show_page(f"{id} in the reading {view.reading}", lines)
