"""Finding any statement or link of a debate's documents by typing some of its words."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice

from argmine.document.model import Statement
from argmine.document.outline import label
from argmine.document.qualified import key_of, local_id
from argmine.text.display import shorten
from argmine.text.quotes import words_at
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.debate_view import DebateView
from argmine_tui.state.open_debate import OpenDebate

SEARCHING = "Type some of its words, its ID, or its document's key, in any order."
_MOST_HITS = 200


async def find(
    doc: OpenDebate,
    ask: Prompts,
    question: str,
    advice: str = "",
    *,
    beside: str = "",
    links: bool = False,
    first: Sequence[Choice[str]] = (),
) -> str:
    """A statement, or with `links` any entry. `beside` stays in view, and is not offered.

    The choices in `first` head the list for as long as nothing is typed.
    """
    view, doc.in_question = doc.view, [beside] if beside else ()
    ids = _likeliest_first(doc, beside) + (list(view.graph.links) if links else [])
    words_of = cache(lambda id: _words_of(view, id))

    def hits(typed: str) -> list[Choice[str]]:
        words = typed.casefold().split()
        found: Iterable[str] = ids
        for word in words:
            found = [id for id in found if word in words_of(id)]
        if words:  # who types s1 means S1, not S12
            found = sorted(found, key=lambda id: _names(id).isdisjoint(words))
        rows = (_choice(view, id) for id in islice(found, _MOST_HITS))
        return [*(() if words else first), *rows]

    return await ask.pick(question, hits, f"{advice} {SEARCHING}".lstrip())


def _likeliest_first(doc: OpenDebate, beside: str) -> list[str]:
    """Those that are proposed with it, the main claims, the debate's own, and then all others."""
    view, pairs = doc.view, found.pairs if (found := doc.proposals.get()) else ()
    proposed = [id for pair in pairs if beside in (pair.a, pair.b) for id in (pair.a, pair.b)]
    own = [id for id in view.order if not key_of(id)]
    ids = dict.fromkeys([*proposed, *view.graph.main_claims, *own, *view.order])
    home = key_of(beside) or None
    others = (id for id in ids if id != beside and id in view.statements)
    return sorted(others, key=lambda id: key_of(id) == home)


def _names(id: str) -> set[str]:
    return {id.casefold(), local_id(id).casefold()}


def _words_of(view: DebateView, id: str) -> str:
    """A statement is found by its wording or its words in the text, and a link by its inputs."""
    entry = view.graph.get(id)
    inputs = () if entry is None or isinstance(entry, Statement) else entry.inputs
    parts = [id, *(label(view.graph, each) for each in (id, *inputs))]
    return " ".join([*parts, *inputs, words_at(view.text, view.spans.get(id, ()))]).casefold()


def _choice(view: DebateView, id: str) -> Choice[str]:
    words = view.describe(id)
    return Choice(words, id, view.span(id), shorten(words, 230))
