"""Asking which statement, link or term is meant, with the likeliest first, and searching."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from itertools import islice
from typing import TypeVar

from argmine.document.model import Graph
from argmine.document.reanchoring import in_context
from argmine.errors import ArgmineError
from argmine.suggest.ranking import Target
from argmine.text.quotes import Span, extent
from argmine_tui.drawing import Key
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View
from argmine_tui.vocabulary import Term

_Name = TypeVar("_Name", bound=str)


async def pick_statement(
    view: View,
    ask: Prompts,
    question: str,
    advice: str = "",
    *,
    near: Key,
    without: Collection[str] = (),
) -> str:
    ids = [id for id in nearest(view, view.statements, near) if id not in without]
    return await ask.pick(question, choices(view, ids), advice)


def nearest(view: View, ids: Iterable[str], near: Key) -> list[str]:
    """Entries by their distance in the text from another, which is left out."""
    span = view.span(near)
    start, end = extent(span) if span else (0, 0)

    def distance(id: str) -> int:
        other = view.span(id)
        # What has no words is waiting to be linked, or else is rarely meant.
        if not other:
            return len(view.text) if id in view.uses else 0
        return min(max(first - end, start - last, 0) for first, last in other)

    return sorted((id for id in ids if id != near), key=distance)


def choices(view: View, ids: Iterable[str]) -> list[Choice[str]]:
    return [Choice(view.describe(id), id, view.span(id)) for id in ids]


def term_choices(terms: Mapping[_Name, Term]) -> list[Choice[_Name]]:
    width = max(map(len, terms))
    return [
        Choice(f"{name:<{width}} {term.meaning}", name, hint=term.example)
        for name, term in terms.items()
    ]


# The list from which the target of a link is chosen. Its first nine rows take one key each.

# How many of each kind come before all others.
_SUGGESTED, _RECENT, _POINTS = 5, 3, 3
_NUMBERED = 9
_RECENT_LINKS = 8
_IS_RECENT = "A recent link has this target."
_IS_POINT = "This seems to be the point of its paragraph."


def suggested_targets(doc: OpenDocument, ask: Prompts, id: str, view: View) -> list[Target]:
    """What a statement is likely to bear on, best first. A faulty engine stops no work by hand."""
    try:
        return doc.suggestions.targets(view.text, view.anchored, id)
    except ArgmineError as error:
        ask.say(str(error), alarm=True)
        return []


def target_choices(
    doc: OpenDocument, ask: Prompts, source: str, *, objects: bool = False
) -> list[Choice[str]]:
    """The statements that one may bear on, likeliest first. If it objects, their links too."""
    view, near = doc.view, nearest(doc.view, doc.view.statements, source)
    targets = suggested_targets(doc, ask, source, view)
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


# Searching the statements and the text as one types.

_MOST_HITS = 200


async def search(doc: OpenDocument, ask: Prompts) -> str | Span:
    """The entry, or the words of the text, that the user has found."""
    advice = "Enter goes to a statement. On a place in the text, it starts a selection there."
    return await ask.pick("Search", partial(hits, doc.view), advice)


def hits(view: View, typed: str) -> list[Choice[str | Span]]:
    pattern = re.compile(r"\s+".join(map(re.escape, typed.split())), re.IGNORECASE)
    ids = (*view.statements, *view.graph.links, *view.graph.lines)
    named = [id for id in ids if id.casefold() == typed.strip().casefold()]
    worded = (id for id in view.order if pattern.search(view.statements[id].text))
    found = islice(pattern.finditer(view.text), _MOST_HITS) if typed.strip() else ()
    spans = ((match.span(),) for match in found)
    return [
        *choices(view, dict.fromkeys([*named, *islice(worded, _MOST_HITS)])),
        *(Choice(f"… {in_context(view.text, span, 20)}", span, span) for span in spans),
    ]
