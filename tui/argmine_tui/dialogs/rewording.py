"""Changing a statement's wording, with the document's own words at hand."""

from functools import cache, partial

from argmine import edits
from argmine.text.quotes import Span, words_at
from argmine_tui.completion import Completer
from argmine_tui.dialogs.choosing import choices, nearest
from argmine_tui.highlight import Key
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.selection import Selection
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View
from argmine_tui.wording import WordingAids

_WORDING = (
    "Write a sentence that stands alone: resolve pronouns, leave out markers such as "
    '"because" and "I think", and keep to the author\'s meaning.'
)
# Words are completed from this many characters on each side, so a long text costs no more.
_REACH = 20_000
_NEARBY = 600


async def reword(doc: OpenDocument, ask: Prompts, id: str) -> None:
    old = doc.view.statements[id].text
    reworded = partial(edits.reword, doc.document, id, reading=doc.reading)
    aids = wording_aids(doc.view, ask, id)
    document = await ask.wording(f"The wording of {id}", old, reworded, aids, _WORDING)
    # Rewording accepts a proposal, so the cursor goes on as it does after Enter.
    doc.edit(document, f"Reworded {id}.", settles=doc.view.statements[id].proposed)


def wording_aids(view: View, ask: Prompts, near: Key | None) -> WordingAids:
    return WordingAids(
        cache(_completer(view, near).completions), partial(_other_words, view, ask, near)
    )


def _completer(view: View, id: Key | None) -> Completer:
    """The statement's own words count most, then those around it and in accepted wordings."""
    start = view.start(id)

    def around(reach: int) -> str:
        return view.text[max(0, start - reach) : start + reach]

    accepted = view.graph.statements.items()
    wordings = [each.text for other, each in accepted if abs(view.start(other) - start) < _REACH]
    return Completer(
        [
            (words_at(view.text, view.span(id)), 20),
            (around(_NEARBY), 3),
            *((wording, 3) for wording in wordings),
            (around(_REACH), 1),
        ]
    )


async def _other_words(view: View, ask: Prompts, id: Key | None) -> str:
    options = [
        Choice("Select words in the text…", ""),
        *choices(view, nearest(view, view.statements, "" if id is None else id)),
    ]
    advice = "Choose a statement to put in its wording. Escape goes back to what you have typed."
    if other := await ask.pick("Put in the words of…", options, advice):
        return _as_clause(view.text, view.statements[other].text)

    def selected(span: Span) -> str:
        return " ".join(words_at(view.text, (fragment,)) for fragment in span)

    start = Selection.at(view.text, view.start(id))
    return await ask.words("Select the words to put in", start, selected)


def _as_clause(text: str, sentence: str) -> str:
    """Without its full stop, and without its capital if the text has that word in small letters."""
    first, space, rest = sentence.rstrip(". ").partition(" ")
    return (first.lower() if f" {first.lower()} " in text else first) + space + rest
