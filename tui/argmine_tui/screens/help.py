"""The page behind `?`: the keys of the moment, and an example of each decision."""

from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from textual.binding import Binding, BindingType
from textual.screen import Screen

from argmine_tui.drawing import plain
from argmine_tui.steps.step import Step
from argmine_tui.vocabulary import DISPOSITIONS, MARKER_TESTS, STANCES, WORDS, Term
from argmine_tui.widgets.keys import documented_bindings
from argmine_tui.widgets.panes import Page
from argmine_tui.widgets.pickers import Picker, Selector, TextInput, WordingInput

_MARKS = {
    "?": "suggested, or waiting for your decision",
    "★": "a main claim",
    "↩": "a wording that opens with a pronoun; o in step 1 offers what it may stand for",
    "? · -": "above a long text: a paragraph with open work, one without, and one set aside",
    "P V J": "the premise, the lever and a joint premise of a connector; C is its conclusion",
    "O X": "the objection or other source of a stance, and its target",
    "S1 T1 A1 L1": "the ID of a statement, a connector, a stance and a line of argument",
    "⇄ ↑": "a statement that several links share, and one that is shown in full further up",
    "◆": "in a review: a proposal on which the main claim's drafted verdict hinges",
    "▸": "a folded row; the right arrow unfolds it",
    "(15)": "before a row that is too deep to be indented further: its depth",
    "!": "an unanswered objection that brings down a main claim, or a folded row that hides one",
    "★ falls": "in the top line: a main claim falls in this reading, or in the main one",
    "…": "still being evaluated",
    "+ ~ −": "added, replaced or dropped by this reading",
}
_DEBATE_MARKS = {
    "? ✓": "a proposed pair that is open, and a pair that you have decided",
    "reply:S1": "the entry S1 of the document whose key is reply",
    "C1 I1": "the ID of a claim that several statements make, and that of an issue",
    "=": "an instance of the claim above it, or of the claim that is named",
    **{mark: _MARKS[mark] for mark in ("★", "P V J", "O X", "S1 T1 A1 L1", "⇄ ↑", "▸", "…")},
    "+": "an entry of the debate itself, or in another reading one that this adds",
    "Answer 1/2": "in the top line: one of two issues is resolved",
}
_CLICK = "Click words to go to their statement or cue; click again for the next."


def text_help(screen: Screen[None], step: Step[Any]) -> Page:
    sections: dict[str, RenderableType] = {
        "Marks": term_table(_MARKS.items()),
        "Dispositions: a cue…": _glossary(DISPOSITIONS.items()),
        "How to tell a connector": plain(MARKER_TESTS),
    }
    return _help_page(screen, step, f"{_CLICK} Drag to select.", sections)


def debate_help(screen: Screen[None], step: Step[Any]) -> Page:
    return _help_page(screen, step, _CLICK, {"Marks": term_table(_DEBATE_MARKS.items())})


def _help_page(
    screen: Screen[None], step: Step[Any], mouse: str, own: Mapping[str, RenderableType]
) -> Page:
    sections: dict[str, RenderableType] = {
        step.TITLE: plain(step.GUIDE),
        **({"This row": detail} if (detail := step.detail()) else {}),
        "Keys that apply to this row": term_table(
            [*key_terms(screen), ("^c", "Quit the app."), ("mouse", mouse)]
        ),
        "Keys for choosing from a list": _keys_of(screen, Picker.BINDINGS),
        "Keys for selecting words": _keys_of(screen, Selector.BINDINGS),
        "Keys for rewording": _keys_of(screen, [*WordingInput.BINDINGS, *TextInput.BINDINGS]),
        "Words": term_table(WORDS.items()),
        **own,
        "Stances: a statement…": _glossary(STANCES.items()),
    }
    parts = [
        part
        for heading, body in sections.items()
        for part in (plain((heading, "bold underline")), body, plain(" "))
    ]
    return Page("Help", Group(*parts[:-1]))


def _keys_of(screen: Screen[None], bindings: Iterable[BindingType]) -> Table:
    told = (binding for binding in Binding.make_bindings(bindings) if binding.tooltip)
    return term_table((screen.app.get_key_display(each), each.tooltip) for each in told)


def key_terms(screen: Screen[None]) -> list[tuple[str, str]]:
    """Each key that applies now, with what it does."""
    bindings = (active.binding for active in documented_bindings(screen))
    return [(screen.app.get_key_display(binding), binding.tooltip) for binding in bindings]


def _glossary(terms: Iterable[tuple[str, Term]]) -> Table:
    return term_table((name, f"{term.meaning}\n{term.example}") for name, term in terms)


def term_table(rows: Iterable[tuple[str, str]]) -> Table:
    table = Table.grid(padding=(0, 2))
    for name, meaning in rows:
        table.add_row(plain((name, "bold")), plain(meaning))
    return table
