"""The list from which the target of a link is chosen. Its first nine rows take one key each."""

from collections.abc import Iterable
from itertools import islice

from argmine.document.model import Graph
from argmine.errors import ArgmineError
from argmine_tui.dialogs.choosing import nearest
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.suggestions import Target

# How many of each kind come before all others.
_SUGGESTED, _RECENT, _POINTS = 5, 3, 3
_NUMBERED = 9
_RECENT_LINKS = 8
_IS_RECENT = "A recent link has this target."
_IS_POINT = "This seems to be the point of its paragraph."


def suggested_targets(doc: OpenDocument, ask: Prompts, id: str) -> list[Target]:
    """What a statement is likely to bear on, best first. A faulty engine stops no work by hand."""
    try:
        return doc.suggestions.targets(doc.view.text, doc.view.anchored, id)
    except ArgmineError as error:
        ask.say(str(error), alarm=True)
        return []


def target_choices(
    doc: OpenDocument, ask: Prompts, source: str, *, objects: bool = False
) -> list[Choice[str]]:
    """The statements that one may bear on, likeliest first. If it objects, their links too."""
    view, near = doc.view, nearest(doc.view, doc.view.statements, source)
    targets = suggested_targets(doc, ask, source)
    if objects:  # what it seems to support is an unlikely target
        targets = sorted(targets, key=lambda each: not each.against)
    suggested = {
        each.id: f"Suggested. {each.why}"
        for each in targets
        if objects or each.id in view.statements
    }
    recent = _recent_targets(view.graph)
    points = set(likely_points(doc))
    near_points = [id for id in near if id in points]
    ids: dict[str, None] = {}

    def offer(found: Iterable[str], most: int | None = None, *, links: bool = False) -> None:
        if links and objects:
            found = (each for id in found for each in (id, *view.uses.get(id, ())))
        new = (id for id in dict.fromkeys(found) if id not in ids and id != source)
        ids.update(dict.fromkeys(islice(new, most)))

    offer(suggested, _SUGGESTED, links=True)
    offer(recent[:_RECENT])
    offer(id for id in view.graph.main_claims if id in view.statements)
    offer(near_points[:_POINTS])
    # In a short text, the rest of the ranking is of more use than further points.
    offer([*suggested, *near], max(0, _NUMBERED - len(ids)), links=True)
    offer(near_points)
    offer([*suggested, *near], links=True)

    def choice(id: str) -> Choice[str]:
        label = view.describe(id)
        hint = suggested.get(id) or (_IS_RECENT if id in recent else "")
        if id in points:
            label, hint = label.replace(" ", " (point) ", 1), f"{hint} {_IS_POINT}".lstrip()
        return Choice(label, id, view.span(id), hint)

    return list(map(choice, ids))


def likely_points(doc: OpenDocument) -> list[str]:
    """Each paragraph's point. The likeliest main claim is first."""
    try:
        return doc.suggestions.points(doc.view.text, doc.view.anchored)
    except ArgmineError:  # `suggested_targets` tells of a faulty engine
        return []


def _recent_targets(graph: Graph) -> list[str]:
    """The newest first. The file keeps links in the order in which they were made."""
    targets = [link.target for link in graph.connectors.values()][::-1][:_RECENT_LINKS]
    targets += [link.target for link in graph.stances.values()][::-1][:_RECENT_LINKS]
    return [id for id in dict.fromkeys(targets) if id in graph.statements]
