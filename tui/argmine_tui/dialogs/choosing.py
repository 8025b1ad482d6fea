"""Asking which statement or link is meant, with the likeliest first."""

from collections.abc import Collection, Iterable

from argmine.text.quotes import extent
from argmine_tui.highlight import Key
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.view import View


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
