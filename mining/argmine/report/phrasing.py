"""Sentences, lists and labels as markup. A page has so many that a template would be too slow.

Each function gives markup, in which all that came as text has passed through `escaped`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import TypeVar
from urllib.parse import quote

from markupsafe import Markup, escape

from argmine.document.model import Statement
from argmine.document.voices import is_analysts
from argmine.explaining.prose import LINK_OUTCOMES, Label, Part, Point, Quote, Remark, Sentence
from argmine.text.words import printable_lines

Item = TypeVar("Item")

# Each status has a sign as well as a colour, for print and for colour-blind readers.
_SIGNS = {"accepted": "✓", "defeated": "✕", "unsupported": "○", "undecided": "?"}
_AT_FIRST = 12  # a longer list folds its rest away
# What JavaScript's encodeURIComponent leaves as it is, and the colon of a qualified ID.
_UNQUOTED = "!'()*:"
_REMEMBERED = 20_000


@lru_cache(_REMEMBERED)
def escaped(text: str) -> str:
    return str(escape(printable_lines(text)))


@lru_cache(_REMEMBERED)
def in_address(name: str | int) -> str:
    return quote(str(name), _UNQUOTED)


@cache
def status(name: str | None) -> Markup:
    if not name:
        return Markup()
    sign = f'<span aria-hidden="true">{_SIGNS[name]}</span>'
    return Markup(f'<span class="status {name}">{sign} {name}</span>')


@cache
def outcome(name: str) -> Markup:
    return Markup(name and f'<span class="outcome {name}">{LINK_OUTCOMES[name][0]}</span>')


def listed(items: Sequence[Item], caller: Callable[[Item], str]) -> Markup:
    """`caller` gives an item's markup. It has the name by which a template passes its block."""
    rows = list(map(caller, items))
    if len(rows) <= _AT_FIRST + 2:
        return Markup(f"<ul>{''.join(rows)}</ul>\n")
    shown, rest = "".join(rows[:_AT_FIRST]), "".join(rows[_AT_FIRST:])
    summary = f"<summary>{len(rows) - _AT_FIRST:,} more</summary>"
    return Markup(f'<ul>{shown}</ul>\n<details class="rest">{summary}\n<ul>{rest}</ul></details>\n')


def remarks(texts: Iterable[str]) -> Markup:
    return Markup(" · ".join(f"<bdi>{escaped(text)}</bdi>" for text in texts))


class Phrasing:
    """What links to an entry. `stem` begins its address, and `language` gives that of its text."""

    def __init__(
        self, stem: str, language: Callable[[str], str], shown_in: Mapping[str, str]
    ) -> None:
        """`shown_in` says where a mention leads, for the entries that have no card."""
        self._stem, self._language, self._shown_in = stem, language, shown_in
        # The readings of a page share one of these, and so all that it has worded.
        self.key, self.mention = cache(self._key), cache(self._mention)
        self._part, self._said = cache(self._worded), cache(self._spoken)

    def _key(self, name: str | int) -> Markup:
        return Markup(f"{self._stem}/{in_address(name)}")

    def _mention(self, id: str) -> Markup:
        address = self.key(self._shown_in.get(id, id))
        return Markup(f'<a class="id" href="#{address}">{escaped(id)}</a>')

    def places(self, id: str, names: Iterable[str]) -> Markup:
        links = (f'<a href="#{self.key(id)}/{name}">Show in {name}</a>' for name in names)
        return Markup(f'<p class="places needs-script">{" ".join(links)}</p>')

    def said(self, id: str, statement: Statement) -> Markup:
        return self._said(id, statement.text, statement.speaker, is_analysts(statement))

    def _spoken(self, id: str, text: str, speaker: str, by_analyst: bool) -> Markup:
        look = "speaker analyst" if by_analyst else "speaker"
        who = speaker and f'<bdi class="{look}">{escaped(speaker)}:</bdi> '
        return Markup(who + self._in_its_language(id, text))

    def _in_its_language(self, id: str, text: str) -> str:
        return f'<bdi lang="{escaped(self._language(id))}">{escaped(text)}</bdi>'

    def sentence(self, parts: Sentence) -> Markup:
        return Markup("".join(map(self._part, parts)))

    def _worded(self, part: Part) -> str:
        match part:
            case Quote():
                return self._quotation(part)
            case Label(id):
                return f'<span class="muted">[{self.mention(id)}]</span>'
            case Remark(text):
                return f"<bdi>{escaped(text)}</bdi>"
        return escaped(part)

    def _quotation(self, part: Quote) -> str:
        words = f"“{self._in_its_language(part.id, part.text)}”"
        if part.is_bare:
            return f'<a class="quote" href="#{self.key(part.id)}">{words}</a>'
        marks = (status(mark) if mark in _SIGNS else escaped(mark) for mark in part.marks)
        label = ", ".join([self.mention(part.id), *marks])
        return f'<span class="quote">{words}</span> <span class="muted">({label})</span>'

    def points(
        self, found: Sequence[Point], look: Callable[[str], str], noted: Callable[[str], str]
    ) -> Markup:
        """For the link that a point introduces, `look` gives classes, and `noted` markup."""

        def item(point: Point) -> str:
            opening = f'<li class="link {look(point.link)}">' if point.link else "<li>"
            notes = point.link and noted(point.link)
            below = f'<p class="muted">{notes}</p>' if notes else ""
            details = listed(point.details, item) if point.details else ""
            return f"{opening}{self.sentence(point.sentence)}\n{below}{details}</li>\n"

        return listed(found, item)
