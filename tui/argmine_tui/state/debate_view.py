"""A debate in one reading. Its text is those of its documents, one after another."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from argmine.document.debate import reading_of
from argmine.document.joining import claims_by_instance
from argmine.document.model import Document, LoadedDocument, Statement
from argmine.document.qualified import key_of
from argmine.document.readings import changes_of
from argmine.text.quotes import Fragment, Span
from argmine_tui.highlight import Key
from argmine_tui.state.view import View


class Texts:
    """The documents' texts as one, so that a span also says which document it is in."""

    def __init__(self, loaded: Mapping[str, LoadedDocument]) -> None:
        self.loaded = loaded
        self.bounds: dict[str, Fragment] = {}
        # By a document's key and its reading, the span of each statement.
        self.spans: dict[tuple[str, str], dict[str, Span]] = {}
        parts, start = [], 0
        for key, document in loaded.items():
            parts.append(self._part(key, document, start))
            self.bounds[key] = start, (start := start + len(parts[-1]))
        self.text = "".join(parts)
        self._keys = list(self.bounds)

    def _part(self, key: str, loaded: LoadedDocument, start: int) -> str:
        """A document's text, and then the wordings of the statements that have no words in it."""
        text = (loaded.document.text or "") if loaded.document else ""
        part = f"{text or loaded.fault}\n" if text or loaded.fault else ""
        wordings: dict[tuple[str, str], Span] = {}
        heading = "\n(Not in the text)\n" if text else ""
        for reading, graph in loaded.graphs.items():
            spans = self.spans[key, reading] = {}
            for id, statement in graph.statements.items():
                at, words = statement.at, " ".join(statement.text.split())
                if not at or at[-1][1] > len(text):
                    if (id, words) not in wordings:
                        part, heading = f"{part}{heading}{words}\n", ""
                        wordings[id, words] = ((len(part) - len(words) - 1, len(part) - 1),)
                    at = wordings[id, words]
                spans[id] = tuple((start + first, start + last) for first, last in at)
        return part or "\n"

    def key_at(self, offset: int) -> str:
        return self._keys[bisect_right(self._keys, offset, key=lambda k: self.bounds[k][0]) - 1]


class DebateView(View):
    texts: Texts

    def __init__(
        self, document: Document, reading: str, before: View | None = None, path: Path | None = None
    ) -> None:
        if isinstance(before, DebateView) and before.texts.loaded == document.loaded:
            self.texts = before.texts
        else:
            self.texts = Texts(document.loaded)
        use = changes_of(document, reading if reading in document.readings else None).use
        # The reading that each document brings.
        self.brought = {key: reading_of(document, key, use) for key in document.documents}
        super().__init__(document, reading, before, path)
        self.text = self.texts.text

    def _has_words_of(self, other: View) -> bool:
        return (
            isinstance(other, DebateView)
            and other.texts is self.texts
            and other.brought == self.brought
            and super()._has_words_of(other)
        )

    def _statement_spans(self) -> dict[Key, Span]:
        found = {id: span for key in self.brought for id, span in self.spans_in(key).items()}
        return {id: found.get(id, ()) for id in self.statements}

    def spans_in(self, key: str) -> Mapping[str, Span]:
        return self.texts.spans.get((key, self.brought[key]), {})

    @cached_property
    def claim_of(self) -> dict[str, str]:
        return claims_by_instance(self.graph)

    def instances(self, id: str) -> list[str]:
        """Those of a claim. Anything else is its own only instance."""
        named = statement.instances if (statement := self.statements.get(id)) else ()
        return [each for each in named if self.claim_of.get(each) == id] or [id]

    def span(self, key: Key | None) -> Span:
        """A claim has the words of its first instance."""
        return super().span(self.instances(key)[0] if isinstance(key, str) else key)

    def document_of(self, id: str) -> str:
        """The key of the document that has an entry's words. It is empty if none has."""
        return self.texts.key_at(span[0][0]) if (span := self.span(id)) else key_of(id)

    def counterparts(self, id: str) -> list[str]:
        """An entry, and then what the debate ties it to. For one of its own, only its ends."""
        graph, claim = self.graph, self.claim_of.get(id, id)
        entry, same = graph.get(id), self.instances(claim)
        if issue := graph.issues.get(id):
            return [self.instances(each)[0] for each in issue.positions]
        if entry and not isinstance(entry, Statement) and not key_of(id):
            return [*entry.inputs[:1], entry.target, *entry.inputs[1:]]
        ends = [id, *same] if key_of(id) else same
        for each in (claim, *same):
            for name in (*self.bearing.get(each, ()), *self.uses.get(each, ())):
                link = graph.connectors.get(name) or graph.stances[name]
                ends += [] if key_of(name) else [link.target, *link.inputs]
        for issue in graph.issues.values():
            ends += issue.positions if {claim, *same} & {*issue.positions} else ()
        return list(dict.fromkeys(ends))

    def first_change_from(self, other: View) -> Key | None:
        issues = self.graph.issues.items()
        changed = (id for id, issue in issues if issue != other.graph.issues.get(id))
        return super().first_change_from(other) or next(changed, None)
