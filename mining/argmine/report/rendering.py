"""Filling the templates, packing what a page repeats, and cutting the source texts for it.

Whatever is put into a template stays text.
"""

import base64
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from argmine.document.model import Document, Graph, SetAside, local_id
from argmine.document.voices import is_analysts
from argmine.explaining.prose import LINK_OUTCOMES, MEANINGS, Label, Quote
from argmine.formats.output import parts_by_key
from argmine.report.markup import assessed, bearing, escaped, listed, outcome, status, table_rows
from argmine.text.quotes import Span
from argmine.text.words import counted, printable_lines, shorten

_TEMPLATES = Path(__file__).with_name("templates")


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_printed,
    )
    script = _joined("outline.js", "places.js", "parts.js", "search.js", "report.js")
    environment.globals.update(
        style=Markup(_joined("parts.css", "page.css", "print.css")),
        # For a notebook, inside one rule, so that it reaches nothing else on the page.
        nested_style=Markup(_joined("parts.css").replace(":root", "&")),
        script=Markup(script),
        # The page's security policy lets this script run, and no other.
        script_hash=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
        meanings=MEANINGS,
        link_outcomes=LINK_OUTCOMES,
        counted=counted,
        is_analysts=is_analysts,
        local_id=local_id,
        shorten=shorten,
        assessed=assessed,
        bearing=bearing,
        listed=_listed,
        outcome=outcome,
        status=status,
        table_rows=table_rows,
    )
    environment.tests.update(
        quote=lambda part: isinstance(part, Quote),
        label=lambda part: isinstance(part, Label),
    )
    return environment


def _listed(items: Iterable[Any], caller: Callable[[Any], str]) -> Markup:
    """`caller` gives an item's markup. It has the name by which a template passes its block."""
    return Markup(listed(list(map(caller, items))))


def _printed(value: object) -> object:
    return printable_lines(value) if type(value) is str and not value.isprintable() else value


def _joined(*names: str) -> str:
    return "\n".join((_TEMPLATES / name).read_text(encoding="utf-8") for name in names)


# What the readings of a page have in common, and what one reading repeats, is written once.

# Stands for a reading's name in its markup. Escaped text never has it. See `unpack` in parts.js.
THIS_READING = "&;"
_THIS_ENTRY = "&_"  # the same for an ID within a piece
_KEY = re.compile(f'{THIS_READING}/([^"/ ]+)')
_CARD = "<article"
_CUT = "\0"  # no text has it either
_OPENINGS = "<a class", "<bdi", '<p class="places', "<polyline", "<foreign", "<text"
_LONGEST_WRITTEN_OUT = 500_000  # characters


class Pieces:
    """Turns markup into short codes, from which the page's script makes it again.

    A piece's code is the number of a pattern, and then any ID that is to be filled in.
    """

    def __init__(self) -> None:
        self._patterns: dict[str, int] = {}
        self._code, self._codes = cache(self._code_of), cache(self._codes_of)

    def _code_of(self, piece: str) -> str:
        key = _KEY.search(piece)
        pattern = piece.replace(key[1], _THIS_ENTRY) if key else piece
        number = self._patterns.setdefault(pattern, len(self._patterns))
        return f"{number},{key[1]}" if key else str(number)

    def _codes_of(self, markup: str) -> str:
        return " ".join(map(self._code, _cut(markup)))

    def part(self, markup: str, reading: str, *, is_first: bool) -> Markup:
        """One reading's part of a section. The first needs no script, unless it is very long."""
        opening = f'<div data-reading="{escaped(reading)}"'
        if is_first and len(markup) <= _LONGEST_WRITTEN_OUT:
            return Markup(f"{opening}>{str(markup).replace(THIS_READING, reading)}</div>")
        # Card by card, since readings have most of those in common.
        start, *cards = str(markup).split(_CARD)
        codes = " ".join(map(self._codes, [start, *(_CARD + rest for rest in cards)]))
        return Markup(f'{opening} data-pieces="{codes}"></div>')

    def as_json(self) -> Markup:
        """No piece can end a script element, since all text in it is escaped."""
        return Markup(json.dumps(list(self._patterns), ensure_ascii=False, separators=(",", ":")))


def _cut(markup: str) -> list[str]:
    """Into pieces that are likely to come again, each with at most one text, ID or position."""
    for opening in _OPENINGS:
        markup = markup.replace(opening, _CUT + opening)
    return markup.replace("</bdi>", f"</bdi>{_CUT}").split(_CUT)


# A source text, cut wherever a span, a cue or a passage that is set aside begins or ends.

Key = tuple[int, str]  # the position of a reading, and a statement in it
Mark = Literal["cue", "aside"]


class Passage(NamedTuple):
    text: str
    statements: list[Key]  # all that cover it, shortest first
    opening: list[Key]  # those that begin with it
    marks: list[Mark]
    set_aside: SetAside | None  # the one that begins with it


def passages(
    text: str, spans: Mapping[Key, Span], cues: Sequence[Span], set_aside: Sequence[SetAside]
) -> Iterator[Passage]:
    """Each character once, however the spans overlap."""
    asides = {each.at[0][0]: each for each in set_aside if each.at}
    marked: list[tuple[Key | Mark, Span]] = [*spans.items()]
    marked += (("cue", cue) for cue in cues)
    marked += (("aside", ((start, each.at[-1][1]),)) for start, each in asides.items())
    changes: dict[int, list[tuple[Key | Mark, int]]] = defaultdict(list)
    for key, span in marked:
        for start, end in span:
            changes[start].append((key, 1))
            changes[end].append((key, -1))
    length = {key: sum(end - start for start, end in span) for key, span in spans.items()}
    covering: dict[Key | Mark, int] = defaultdict(int)
    for start, end in pairwise(sorted({0, *changes, len(text)})):
        for key, change in changes[start]:
            covering[key] += change
            if not covering[key]:
                del covering[key]
        keys = sorted((key for key in covering if isinstance(key, tuple)), key=length.__getitem__)
        opening = [key for key in reversed(keys) if spans[key][0][0] == start]
        marks = [key for key in covering if isinstance(key, str)]
        yield Passage(text[start:end], keys, opening, marks, asides.get(start))


# The texts on a page: that of a document, or those of a debate's documents.

_LONGEST_HEADING = 100


@dataclass(frozen=True)
class Text:
    title: str
    document: Document
    passages: list[Passage]  # none if the document has no source text


def texts(document: Document, graphs: Sequence[Graph]) -> dict[str, Text]:
    """By key, each text with the spans that it has in these readings."""
    spans: dict[str, dict[Key, Span]] = defaultdict(dict)
    for number, graph in enumerate(graphs):
        for key, part in parts_by_key(graph).items():
            spans[key] |= {(number, id): each.at for id, each in part.statements.items()}
    return {
        key: Text(title_of(each) or each.author or key, each, _passages(each, spans[key]))
        for key, each in document.annotations.items()
    }


def _passages(document: Document, spans: dict[Key, Span]) -> list[Passage]:
    cues = [each.at for each in document.candidates if each.connector or each.stance]
    return list(passages(document.text, spans, cues, document.set_aside)) if document.text else []


def title_of(document: Document) -> str:
    """Its `title`, or else the text's first line if that looks like a heading."""
    line, _, rest = (document.text or "").lstrip().partition("\n\n")
    line = line.strip("# ")
    is_heading = rest and "\n" not in line and not line.endswith((".", ",", ":", "。"))
    return document.title or (line if is_heading and len(line) <= _LONGEST_HEADING else "")


def sizes(graph: Graph, readings: int) -> list[str]:
    """What stands below a document's title."""
    return [
        counted(len(graph.statements), "statement"),
        counted(len(graph.connectors), "argument"),
        counted(len(graph.stances), "stance"),
        counted(readings, "reading"),
    ]
