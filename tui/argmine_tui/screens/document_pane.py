"""A text pane of a debate. It shows whichever document has the words that are to stand out."""

from collections.abc import Mapping
from dataclasses import replace

from argmine.document.qualified import local_id
from argmine.text.display import shorten
from argmine.text.quotes import Span
from argmine_tui.highlight import Highlight, Key
from argmine_tui.state.debate_view import DebateView
from argmine_tui.state.open_debate import OpenDebate
from argmine_tui.text import one_line
from argmine_tui.widgets.source_view import SourceView


class DocumentPane(SourceView):
    def __init__(self, doc: OpenDebate) -> None:
        super().__init__()
        self.key, self._title, self._doc = "", "", doc
        self._view: DebateView | None = None
        self._own_spans: Mapping[Key, Span] = {}
        self._current: Span = ()

    def show_document(self, key: str) -> None:
        view = self._doc.view
        if key == self.key and view is self._view:
            return
        spans = view.spans_in(key) if key in view.brought else {}
        self._own_spans = {id: span for id, span in spans.items() if id in view.statements}
        within = view.texts.bounds.get(key, (0, 0))
        self.show(view.text, self._own_spans, lambda _: "statement", within=within)
        if key != self.key:
            self.scroll_to(y=0, animate=False, immediate=True)
        self.key, self._view = key, view

    def light(self, light: Highlight) -> None:
        texts = self._doc.view.texts
        if span := light.cursor or light.current:
            self.show_document(texts.key_at(span[0][0]))
        start, end = texts.bounds.get(self.key, (0, 0))
        current = tuple(each for each in light.current if start <= each[0] < end)
        super().light(replace(light, current=current))
        if not light.jump_labels:
            self._current = current
            self.show_title()

    def show_title(self) -> None:
        view, standing, current = self._doc.view, self._doc.standing.get(), self._current
        parts, loaded = [self.key], view.document.loaded.get(self.key)
        if loaded and (document := loaded.document):
            if view.brought[self.key] != document.main_reading:
                parts[0] += f" in {view.brought[self.key]}"
            parts.append(shorten(document.title, 28))
        if id := next((str(id) for id, span in self._own_spans.items() if span == current), ""):
            star = " ★" if id in view.graph.main_claims else ""
            status = standing.statuses.get(id, "") if standing else "…"
            parts.append(f"{local_id(id)}{star} {status}".rstrip())
        if (title := " · ".join(filter(None, parts))) != self._title:
            self._title, self.border_title = title, one_line(title)

    def _name_of(self, id: str) -> str:
        return super()._name_of(id).replace(id, local_id(id))
