"""The list from which the target of a link is chosen. Its first nine rows take one key each."""

from collections.abc import Iterable, Iterator
from itertools import islice

from argmine.document.model import Graph
from argmine.errors import ArgmineError
from argmine_tui.dialogs.choosing import describe, nearest
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.suggestions import Target

# How many of each kind come before all others.
_SUGGESTED, _RECENT = 5, 3


def suggested_targets(doc: OpenDocument, ask: Prompts, id: str) -> list[Target]:
    """What a statement is likely to bear on, best first. A faulty engine stops no work by hand."""
    try:
        return doc.suggestions.targets(doc.view.text, doc.view.anchored, id)
    except ArgmineError as error:
        ask.say(str(error), alarm=True)
        return []


def target_choices(
    doc: OpenDocument, ask: Prompts, source: str, *, with_links: bool = False
) -> list[Choice[str]]:
    """The statements that one may bear on, likeliest first, and perhaps the links from each."""
    view = doc.view
    suggested = {each.id: f"Suggested. {each.why}" for each in suggested_targets(doc, ask, source)}
    recent = dict.fromkeys(_recent_targets(view.graph), "A recent link has this target.")
    if not with_links:
        suggested = {id: why for id, why in suggested.items() if id in view.statements}
    hints: dict[str, str] = {}

    def offer(ids: Iterable[str], most: int | None = None) -> None:
        for id in list(islice((id for id in ids if id not in hints and id != source), most)):
            hints[id] = suggested.get(id) or recent.get(id, "")

    offer(suggested, _SUGGESTED)
    offer(recent, _RECENT)
    offer(id for id in view.graph.main_claims if id in view.statements)
    offer(suggested)
    offer(nearest(view, view.statements, source))
    rows = (each for id in hints for each in (id, *(view.uses.get(id, ()) if with_links else ())))
    return [
        Choice(describe(view, id), id, view.span(id), hints.get(id, ""))
        for id in dict.fromkeys(rows)
    ]


def _recent_targets(graph: Graph, links: int = 8) -> Iterator[str]:
    """The file has its links in the order in which they were made, so this outlasts a sitting."""
    for section in (graph.connectors, graph.stances):
        newest = islice(reversed(list(section.values())), links)
        yield from (link.target for link in newest if link.target in graph.statements)
