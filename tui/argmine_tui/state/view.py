"""A document in one reading, with the place of each entry in the text."""

from collections.abc import Container, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from typing import Self

from argmine.document.model import AnyEntry, Candidate, Document, Entry, Graph, Statement
from argmine.document.readings import graph_of
from argmine.document.spans import QUOTING_FIELDS, set_aside_in, span_of
from argmine.document.traversal import bearing_on, proposed_links, uses
from argmine.storage.critique_files import types_in
from argmine.text import quotes
from argmine.text.paragraphs import paragraph_at, paragraphs
from argmine.text.quotes import Coverage, Fragment, Span
from argmine_tui.drawing import Key, Look, describe

# From this many paragraphs on, the app shows where in the text the open work lies.
_LONG = 8


class View:
    """It never changes. Given the view before an edit, it reuses what the edit left alone."""

    # Those of the reading, and the proposals.
    statements: dict[str, Statement]
    spans: dict[Key, Span]
    # The statements as they come in the text; then those that have no words there.
    order: list[str]
    # Where each entry stood when it was last looked up, by the entry's identity.
    _known: dict[int, tuple[Statement | Candidate, Span]]

    def __init__(
        self,
        document: Document,
        reading: str,
        before: "View | None" = None,
        path: Path | None = None,
        *,
        for_review: bool = False,
    ) -> None:
        """The graph of a review holds the proposals too, marked as such."""
        self.document, self.text = document, document.text or ""
        self.reading = reading if reading in document.reading_names else document.main_reading
        self.is_alternative = self.reading != document.main_reading
        self.graph = graph_of(document, self.reading)
        # The types that are kept beside the file at `path`, and why some could not be read.
        self.types, self.type_faults = types_in(path, document, self.reading)
        self._known = before._known if before and before.document.text == document.text else {}
        if before and self._has_words_of(before):  # as after most edits of links
            self.statements, self.spans, self.order = before.statements, before.spans, before.order
        else:
            self._place_words()
        if for_review:
            self.graph = self._graph_with_proposals()

    def _place_words(self) -> None:
        document = self.document
        proposals = {id: each for id, each in document.statements.items() if each.proposed}
        self.statements = {**self.graph.statements, **proposals}
        self.spans = self._statement_spans()
        self.spans |= {index: self._find(each) for index, each in enumerate(document.candidates)}
        spans = self.spans
        placed = sorted((id for id in self.statements if spans[id]), key=spans.__getitem__)
        self.order = placed + [id for id in self.statements if not spans[id]]

    def _graph_with_proposals(self) -> Graph:
        document, graph = self.document, self.graph
        links = proposed_links(document)
        known = {*self.statements, *graph.links, *links}
        # Step 5 tells of a link that names something missing.
        links = {id: each for id, each in links.items() if known >= {each.target, *each.inputs}}
        claims = (id for id in document.main_claims if id in self.statements)
        return replace(
            graph,
            statements=self.statements,
            connectors={**graph.connectors, **_among(document.connectors, links)},
            stances={**graph.stances, **_among(document.stances, links)},
            main_claims=tuple(dict.fromkeys([*graph.main_claims, *claims])),
        )

    def next(
        self,
        document: Document,
        reading: str,
        path: Path | None = None,
        *,
        for_review: bool = False,
    ) -> Self:
        return type(self)(document, reading, self, path, for_review=for_review)

    def _has_words_of(self, other: "View") -> bool:
        same = (
            getattr(self.document, name) is getattr(other.document, name) for name in QUOTING_FIELDS
        )
        return self.reading == other.reading and all(same)

    def _statement_spans(self) -> dict[Key, Span]:
        return {id: self._find(each) for id, each in self.statements.items()}

    def _find(self, entry: Statement | Candidate) -> Span:
        known = self._known.get(id(entry))
        if known is None:
            known = self._known[id(entry)] = entry, span_of(self.document.text, entry)
        return known[1]

    @cached_property
    def anchored(self) -> Graph:
        """The graph with `at` as it is now, and with the proposals, which can be linked too."""
        spans = self.spans
        statements = {
            id: statement if statement.at == spans[id] else replace(statement, at=spans[id])
            for id, statement in self.statements.items()
        }
        return replace(self.graph, statements=statements)

    @cached_property
    def bearing(self) -> dict[str, list[str]]:
        return bearing_on(self.graph)

    @cached_property
    def uses(self) -> dict[str, list[str]]:
        return uses(self.graph)

    @cached_property
    def loose(self) -> set[str]:
        """The statements that bear on nothing, though they are no main claims."""
        # Until a main claim is named, whatever has reasons or objections may be one.
        claims = self.graph.main_claims or self.bearing
        return (self.graph.statements.keys() - self.uses).difference(claims)

    @cached_property
    def set_aside(self) -> Span:
        return quotes.joined(self.text, set_aside_in(self.document))

    @cached_property
    def _aside(self) -> Coverage:
        return Coverage([self.set_aside])

    def is_set_aside(self, passage: Fragment) -> bool:
        return bool(self.set_aside) and self._aside.shared((passage,)) == passage[1] - passage[0]

    @property
    def is_long(self) -> bool:
        return len(paragraphs(self.text)) >= _LONG

    def paragraph_of(self, key: Key | None) -> int | None:
        """The index of the paragraph in which an entry starts, if it has words in the text."""
        span = self.span(key)
        return paragraph_at(self.text, span[0][0]) if span and self.text else None

    def span(self, key: Key | None) -> Span:
        """The words of a statement or a cue; of a link, those of its inputs."""
        link = self.graph.get(key) if isinstance(key, str) else None
        if link is None or isinstance(link, Statement):
            return self.spans.get(key, ()) if key is not None else ()
        return quotes.joined(self.text, *(self.spans.get(id, ()) for id in link.inputs))

    def start(self, key: Key | None) -> int:
        return span[0][0] if (span := self.span(key)) else 0

    def entry(self, id: str) -> Entry:
        """A statement or a link of the reading, or a proposal."""
        return self.statements.get(id) or self.graph.get(id) or self.document.links[id]

    def describe(self, id: str) -> str:
        found = self.types.get(id)
        return describe(self._with_proposals, id, found.label if found else "")

    @cached_property
    def _with_proposals(self) -> Graph:
        return replace(self.graph, statements=self.statements)

    def first_change_from(self, other: "View") -> Key | None:
        """An entry or a candidate that is new or different here, or that has lost its link."""
        for id, entry in {**self.statements, **self.graph.links}.items():
            old_entry = other.statements.get(id) or other.graph.get(id)
            if entry is not old_entry and entry != old_entry:  # most are the very same object
                return id
        if self.document is other.document:  # so only a type can differ
            ids = self.graph.connectors
            return next((id for id in ids if self.types.get(id) != other.types.get(id)), None)
        pairs = zip_longest(self.document.candidates, other.document.candidates)
        for index, (own, old) in enumerate(pairs):
            if own and own != old:
                return index
        lost = (link for id, link in other.graph.links.items() if id not in self.graph.links)
        return next((id for link in lost for id in link.inputs), None)

    def keys_at(self, span: Span) -> list[Key]:
        """The statements and candidates that have some of these words, in the text's order."""
        found = [
            (fragment, key)
            for key, own in self.spans.items()
            for fragment in own
            if any(fragment[0] < end and start < fragment[1] for start, end in span)
        ]
        return list(dict.fromkeys(key for _, key in sorted(found, key=lambda pair: pair[0])))

    def look_of(self, key: Key) -> Look:
        if isinstance(key, int):
            return "cue" if self.document.candidates[key].disposition else "open-cue"
        return "proposal" if self.statements[key].proposed else "statement"

    def in_outline(self, key: Key | None) -> bool:
        return isinstance(key, str) and bool(self.graph.get(key) or key in self.graph.lines)


def _among(section: Mapping[str, AnyEntry], ids: Container[str]) -> dict[str, AnyEntry]:
    return {id: entry for id, entry in section.items() if id in ids}
