"""Searching the statements and the text as one types."""

import re
from functools import partial
from itertools import islice

from argmine.document.reanchor import in_context
from argmine.text.quotes import Span
from argmine_tui.dialogs.choosing import choices
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View

_MOST_HITS = 200


async def search(doc: OpenDocument, ask: Prompts) -> str | Span:
    """The entry, or the words of the text, that the user has found."""
    advice = "Enter goes to a statement. On a place in the text, it starts a selection there."
    return await ask.pick("Search", partial(_hits, doc.view), advice)


def _hits(view: View, typed: str) -> list[Choice[str | Span]]:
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
