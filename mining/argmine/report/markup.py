"""The markup that a page has for every entry, which a template would be too slow to write.

All that came as text passes through `escaped`. What a template may print is given as `Markup`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from urllib.parse import quote

from markupsafe import Markup, escape

from argmine.document.model import Connector, Document, Graph
from argmine.document.voices import is_analysts
from argmine.explaining.facts import Assessed
from argmine.explaining.prose import (
    LINK_OUTCOMES,
    Account,
    Label,
    Part,
    Point,
    Quote,
    Remark,
    Section,
    Sentence,
)
from argmine.formats.output import Subject
from argmine.reasoning.evaluation import Evaluation
from argmine.report.maps import Drawing, Map
from argmine.report.reading_view import ReadingView, Row, in_large_issues
from argmine.text.words import counted, printable_lines

# Each status has a sign as well as a colour, for print and for colour-blind readers.
_SIGNS = {"accepted": "✓", "defeated": "✕", "unsupported": "○", "undecided": "?"}
_UNCHECKED = '<abbr class="warning" title="Proposed, not checked">?</abbr> '
# The sections that stand on the right of a card. The others stand below the verdict.
_GROUNDS = ("reasons", "objections", "explains", "uses")
_AT_FIRST = 12  # a longer list folds its rest away
# What JavaScript's encodeURIComponent leaves as it is, and the colon of a qualified ID.
_UNQUOTED = "!'()*:"
_REMEMBERED = 20_000


@lru_cache(_REMEMBERED)
def escaped(text: str) -> str:
    return str(escape(text if text.isprintable() else printable_lines(text)))


@lru_cache(_REMEMBERED)
def _in_address(name: str | int) -> str:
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


def assessed(found: Assessed | None) -> str:
    return Markup(f' <span class="muted">· assessed {found.verdict}</span>') if found else ""


def listed(items: Sequence[str]) -> str:
    if len(items) <= _AT_FIRST + 2:
        return f"<ul>{''.join(items)}</ul>\n"
    shown, rest = "".join(items[:_AT_FIRST]), "".join(items[_AT_FIRST:])
    summary = f"<summary>{len(items) - _AT_FIRST:,} more</summary>"
    return f'<ul>{shown}</ul>\n<details class="rest">{summary}\n<ul>{rest}</ul></details>\n'


class Phrasing:
    """What names or quotes an entry. The readings of a page share one, and all that it has worded.

    `stem` begins the address of each entry.
    """

    def __init__(self, document: Document, stem: str, graphs: Iterable[Graph]) -> None:
        self._document, self._stem = document, stem
        # Where a mention leads, for the entries that have no card.
        self._shown_in = {id: to for graph in graphs for id, to in in_large_issues(graph).items()}
        self.mention, self.in_its_language = cache(self._mention), cache(self._in_its_language)
        self.key, self._part = cache(self._key), cache(self._worded)

    def _key(self, name: str | int) -> str:
        return f"{self._stem}/{_in_address(name)}"

    def _mention(self, id: str) -> str:
        return f'<a class="id" href="#{self.key(self._shown_in.get(id, id))}">{escaped(id)}</a>'

    def _in_its_language(self, id: str, text: str) -> str:
        language = self._document.document_of(id).language
        return f'<bdi lang="{escaped(language)}">{escaped(text)}</bdi>'

    def sentence(self, parts: Sentence) -> str:
        return "".join(map(self._part, parts))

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
        words = f"“{self.in_its_language(part.id, part.text)}”"
        if part.is_bare:
            return f'<a class="quote" href="#{self.key(part.id)}">{words}</a>'
        marks = (status(mark) if mark in _SIGNS else escaped(mark) for mark in part.marks)
        label = ", ".join([self.mention(part.id), *marks])
        return f'<span class="quote">{words}</span> <span class="muted">({label})</span>'


class ReadingMarkup(ReadingView):
    """A reading with its cards, the shapes of its maps, and its rows in the outline and table."""

    def __init__(
        self, subject: Subject, readings: Mapping[str, Evaluation], main: Graph, phrasing: Phrasing
    ) -> None:
        super().__init__(subject, readings, main)
        self.prefix = _in_address(self.name)
        self._key, self._mention, self._sentence = phrasing.key, phrasing.mention, phrasing.sentence
        self._in_its_language = phrasing.in_its_language
        self._wording, self._remarks = cache(self._spoken), cache(self._remarked)
        self._cards: dict[str, str] = {}

    def key(self, name: str | int) -> Markup:
        """The address of an entry or a map within this reading's own part of the page."""
        return Markup(self._key(name))

    def address(self, name: str | int) -> str:
        """That of an entry or a map, which is its element's ID too. No entry's ID is a number."""
        return f"{self.prefix}/{_in_address(name)}"

    def mention(self, id: str) -> Markup:
        return Markup(self._mention(id))

    def said(self, id: str) -> Markup:
        return Markup(self._said(id))

    def quoted(self, id: str, text: str) -> Markup:
        return Markup(f"“{self._in_its_language(id, text)}”")

    def points(self, found: Sequence[Point]) -> Markup:
        return Markup(self._points(found, with_remarks=True))

    def _said(self, id: str) -> str:
        return (
            _UNCHECKED + self._wording(id) if self.statements[id].unchecked else self._wording(id)
        )

    def _spoken(self, id: str) -> str:
        statement = self.statements[id]
        look = "speaker analyst" if is_analysts(statement) else "speaker"
        who = statement.speaker and f'<bdi class="{look}">{escaped(statement.speaker)}:</bdi> '
        return who + self._in_its_language(id, statement.text)

    def _remarked(self, id: str) -> str:
        return " · ".join(f"<bdi>{escaped(text)}</bdi>" for text in self.remarks(id))

    def _link_to(self, id: str) -> str:
        """The attributes of a link that chooses an entry, and that lights up with it."""
        key = self._key(id)
        return f'href="#{key}" data-entry="{key}"'

    def _points(self, found: Sequence[Point], with_remarks: bool) -> str:
        items = []
        for point in found:
            opening = f'<li class="link {self.look(point.link)}">' if point.link else "<li>"
            notes = with_remarks and point.link and self._remarks(point.link)
            below = f'<p class="muted">{notes}</p>' if notes else ""
            details = self._points(point.details, with_remarks) if point.details else ""
            items.append(f"{opening}{self._sentence(point.sentence)}\n{below}{details}</li>\n")
        return listed(items)

    # All that is said about a statement or a link. The panel shows a copy of the chosen one's card.

    def cards(self, ids: Iterable[str], first: "ReadingMarkup") -> Markup:
        """Each is that of the first reading, unless some difference reaches it."""
        if not self._cards and self is not first:
            own = self.differing_from(first)
            self._cards = {id: card for id, card in first._cards.items() if id not in own}
        return Markup("".join(map(self._card, ids)))

    def claim_card(self, id: str) -> Markup:
        look = self.statuses[id] or "unevaluated"
        about = self._about_statement(id, is_claim=True)
        return Markup(f'<article class="card claim {look}">{about}</article>')

    def _card(self, id: str) -> str:
        if id not in self._cards:
            self._cards[id] = self._link_card(id) if id in self.links else self._statement_card(id)
        return self._cards[id]

    def _opening(self, id: str, look: str, lit: Iterable[str]) -> str:
        """`lit` are the other statements whose passages light up with the card."""
        key, passages = self._key(id), " ".join(map(self._key, lit))
        more = passages and f' data-passages="{passages}"'
        return f'<article class="{look}" id="{key}" data-entry="{key}"{more}>'

    def _statement_card(self, id: str) -> str:
        lit = self.instances(id) if self.statements[id].instances else ()
        about = self._about_statement(id, is_claim=False)
        return f"{self._opening(id, 'card statement', lit)}\n{about}</article>\n"

    def _link_card(self, id: str) -> str:
        title, sections = self.link_account(id)
        heading = self._heading(id, f"{outcome(self.outcome(id))} {self._sentence(title)}")
        columns = '</div><div class="points grounds">'.join(
            self._section(each, with_remarks=False) for each in sections
        )
        opening = self._opening(id, "card", self.graph.link_as_written(id).inputs)
        return f'{opening}\n<div class="points">\n{heading}{columns}</div>\n</article>\n'

    def _about_statement(self, id: str, is_claim: bool) -> str:
        account = self.account(id)
        top = self._heading(id, self._said(id)) + self._verdict(id, account)
        if is_claim:
            top += _depending(self.elsewhere(id))
        if self.statements[id].instances:
            top += self._instances(id, with_ids=not is_claim)
        grounds = rest = ""
        for section in account.sections:
            if section.topic in _GROUNDS:
                grounds += self._section(section, with_remarks=section.topic != "uses")
            elif section.topic != "instances":
                rest += self._section(section, with_remarks=True)
        right = grounds and f'<div class="points grounds">\n{grounds}</div>\n'
        return f'<div class="points">\n{top}</div>\n{right}<div class="points">\n{rest}</div>\n'

    def _heading(self, id: str, title: str) -> str:
        key = self._key(id)
        links = [f'<a href="#{key}/{name}">Show in {name}</a>' for name in self.places(id)]
        return (
            f"<h3>{self._mention(id)} {title}</h3>\n"
            f'<p class="muted">{self._remarks(id)}</p>\n'
            f'<p class="places needs-script">{" ".join(links)}</p>\n'
        )

    def _section(self, section: Section, with_remarks: bool) -> str:
        return f"<h4>{escaped(section.heading)}</h4>\n{self._points(section.points, with_remarks)}"

    def _verdict(self, id: str, account: Account) -> str:
        summary = f"{status(self.statuses[id])} {self._sentence(account.summary)}"
        rows = f"<dt>Computed</dt>\n<dd>{summary}</dd>\n"
        if account.assessment:
            look = ' class="warning"' if self.assessments[id].stale else ""
            rows += f"<dt>Assessed</dt>\n<dd{look}>{self._sentence(account.assessment)}</dd>\n"
        if account.weight:
            bar = _bar(self.weights.strength[id]) if self.weights.rated[id] else ""
            rows += f"<dt>Weight</dt>\n<dd>\n{bar}{self._sentence(account.weight)}\n</dd>\n"
        if sources := self.weights.sources[id]:
            number = counted(sources, "independent source")
            rows += f"<dt>Sources</dt>\n<dd>{number} of rated evidence</dd>\n"
        return f'<dl class="verdict">\n{rows}</dl>\n'

    def _instances(self, claim: str, with_ids: bool) -> str:
        def item(id: str) -> str:
            key = self._key(id)
            opening = f'<li id="{key}">' if with_ids else "<li>"
            place = f'<span class="places"><a href="#{key}/text">Show in text</a></span>'
            return (
                f"{opening}\n"
                f'<b class="id">{escaped(id)}</b> <span class="quote">{self._said(id)}</span>\n'
                f'<span class="muted">{self._remarks(id)}</span>'
                f"{assessed(self.assessments.get(id))}\n"
                f"{place if self.has_passage(id) else ''}</li>\n"
            )

        return f"<h4>Who makes this claim</h4>\n{listed([*map(item, self.instances(claim))])}"

    # What stands within the SVG element of a map.

    def shapes(self, map: Map, drawing: Drawing) -> Markup:
        return Markup("".join([*self._arrows(drawing), *self._boxes_and_pills(map, drawing)]))

    def _arrows(self, drawing: Drawing) -> Iterator[str]:
        for source, target, _, points, _ in drawing.arrows:
            look = f"{self.look(source)} outgoing" if source in self.links else self.look(target)
            path = " ".join([f"{x},{y}" for x, y in points])
            yield f'<polyline class="{look}" points="{path}"/>\n'
        for source, _, label, _, place in drawing.arrows:
            if place:
                look = self.look(source) if source in self.links else ""
                x, y = place
                yield f'<text class="label {look}" x="{x}" y="{y}">{escaped(label)}</text>\n'

    def _boxes_and_pills(self, map: Map, drawing: Drawing) -> Iterator[str]:
        for id, x, y, width, height in drawing.shapes:
            content = self._pill(id) if id in self.links else self._box(id)
            place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
            yield f"<foreignObject {place}>{content}\n</foreignObject>\n"
            if id not in self.links and (more := self.maps.continued_in(id, map)):
                yield (
                    f'<a class="more" href="#{self._key(more)}">\n'
                    f'<rect x="{x + width - 72}" y="{y - 12}" width="68" height="16" rx="8"/>\n'
                    f'<text x="{x + width - 38}" y="{y}">→ map {more}</text>\n</a>\n'
                )

    def _box(self, id: str) -> str:
        statement = self.statements[id]
        looks = ["box", self.statuses[id] or "unevaluated"]
        if id in self.graph.main_claims:
            looks.append("main")
        if statement.reconstructed:
            looks.append("reconstructed")
        if is_analysts(statement):
            looks.append("analysts")
        name = self._starred(id) + (" ?" if statement.unchecked else "")
        return (
            f'<a {self._link_to(id)} class="{" ".join(looks)}">\n'
            f'<span class="heading"><b>{name}</b> {status(self.statuses[id])}</span>\n'
            f'<span class="wording">{self._wording(id)}</span>\n</a>'
        )

    def _pill(self, id: str) -> str:
        name = escaped(id) + (" ?" if self.links[id].unchecked else "")
        opening = f'<a {self._link_to(id)} class="pill {self.look(id)}">'
        return f"{opening}<b>{name}</b> {outcome(self.outcome(id))}</a>"

    def _starred(self, id: str) -> str:
        return f"★ {escaped(id)}" if id in self.graph.main_claims else escaped(id)

    # The outline is flat, since a browser nests only so deep. outline.js folds it by `aria-level`.

    def outline_items(self) -> Markup:
        return Markup("".join(map(self._outline_item, self.outline)))

    def _outline_item(self, row: Row) -> str:
        if line := self.graph.lines.get(row.id):
            kind = f'<span class="muted">a line of argument {bearing(line.direction)} it</span>'
            content = f"<b><bdi>{escaped(line.name)}</bdi></b> {kind}\n"
        else:
            content = self._in_outline(row)
        if row.below:
            content = (
                '<button type="button" class="needs-script" '
                f'aria-expanded="{"false" if row.folded else "true"}" '
                f'aria-label="What bears on {escaped(row.id)}"></button>'
                f'{content}<span class="muted below">{row.below:,} below</span>'
            )
        return f'<li aria-level="{row.depth + 1}" style="--depth: {row.depth}">\n{content}</li>\n'

    def _in_outline(self, row: Row) -> str:
        id = row.id
        above = f'<a class="muted" href="#{self._key(id)}/outline">↑ unfolded above</a>\n'
        return (
            f"{row.link and self._relation(row)}\n"
            f'<a class="entry" {self._link_to(id)}>'
            f'<b class="id">{self._starred(id)}</b> {self._said(id)}</a>\n'
            f"{status(self.statuses[id])}\n{above if row.repeat else ''}"
        )

    def _relation(self, row: Row) -> str:
        """How a row's statement bears on what stands above it."""
        if row.role not in ("premise", "source"):
            role = "with the lever" if row.role == "lever" else "together with"
            return f'<span class="muted">{role}</span>'
        id, link = row.link, self.links[row.link]
        words = f"{escaped(id)} {'supports' if isinstance(link, Connector) else link.type}"
        if link.target in self.links:
            words += f" {escaped(link.target)}"
        if result := self.outcome(id):
            words += f" · {outcome(result)}"
        return f'<a class="relation {self.look(id)}" {self._link_to(id)}>{words}</a>'

    def cell(self, id: str) -> str:
        """A statement's cell in this reading's column of the table."""
        opening = f'<td data-column="{escaped(self.name)}"'
        if id not in self.statuses:
            return f'{opening} class="muted">not in it</td>\n'
        link = f'<a href="#{self.address(id)}">{status(self.statuses[id]) or "not evaluated"}</a>'
        weight = f' <span class="muted">{self.weight(id)}</span>' if self.weights.rated[id] else ""
        return f"{opening}>{link}{weight}{assessed(self.assessments.get(id))}</td>\n"


def table_rows(readings: Sequence[ReadingMarkup]) -> Markup:
    """Each statement with a cell for each reading, in the words of the first one that has it."""
    rows = []
    for id in dict.fromkeys(id for reading in readings for id in reading.graph.statements):
        having = [reading for reading in readings if id in reading.graph.statements]
        statuses = {reading.statuses[id] for reading in having} - {""}
        opening = '<tr class="differs">' if len(statuses) > 1 else "<tr>"
        heading = f'<th scope="row"><b class="id">{escaped(id)}</b> {having[0].said(id)}</th>'
        cells = "".join([reading.cell(id) for reading in readings])
        rows.append(f"{opening}{heading}\n{cells}</tr>\n")
    return Markup("".join(rows))


def bearing(direction: str | None) -> str:
    """How a line of argument bears on its claim."""
    return direction if direction in ("for", "against") else "about"


def _bar(share: float) -> str:
    filling = f'<span style="width: {round(share * 100)}%"></span>'
    return f'<span class="bar" aria-hidden="true">{filling}</span>\n'


def _depending(elsewhere: Mapping[str | None, Sequence[str]]) -> str:
    """The other statuses of a claim, each with the first readings that give it."""
    sentences = ""
    for name, readings in elsewhere.items():
        named = ", ".join(f"<bdi>{escaped(each)}</bdi>" for each in readings[:3])
        more = f" and {len(readings) - 3} more" if readings[3:] else ""
        sentences += f"It is {name or 'left out'} in {named}{more}.\n"
    label = '<span class="status depends">depends on the reading</span>'
    return sentences and f'<p class="elsewhere">\n{label}\n{sentences}</p>\n'
