"""A debate's second step: its documents, and the reading that each brings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from rich.text import Text

from argmine.document.model import Graph
from argmine.document.outline import label
from argmine.document.qualified import key_of
from argmine.text.display import counted, shorten
from argmine_tui.commands import Command
from argmine_tui.dialogs import debate_documents
from argmine_tui.highlight import Key
from argmine_tui.state.debate_view import DebateView
from argmine_tui.state.open_debate import OpenDebate
from argmine_tui.state.open_document import Changed
from argmine_tui.state.view import View
from argmine_tui.steps.step import Step
from argmine_tui.text import one_line, plain

_WIDEST_KEY = 24


class DocumentsStep(Step[str]):
    """A row is a document's key."""

    NAME = "Documents"
    TITLE = "Which documents take part?"
    GUIDE = "A debate never changes its documents. Enter opens one for editing, and q comes back."

    doc: OpenDebate
    view: DebateView

    def commands(self) -> Iterator[Command]:
        doc, ask = self.doc, self.ask
        if key := self.row:
            yield Command("enter,D", "open", "Open this document for editing.", self.choose)
            bring = partial(debate_documents.choose_reading, doc, ask, key)
            yield Command("b", "brings reading", "Choose the reading that it brings.", bring)
            remove = partial(debate_documents.remove, doc, key)
            yield Command("x,delete", "take out", "Take it out of the debate.", remove)
        add = partial(debate_documents.add, doc, ask)
        yield Command("a", "add", "Add another annotation file to the debate.", add)

    def list_rows(self) -> Sequence[str]:
        self._linked = Counter(map(key_of, set(self.document.mentions)))
        self._key_width = min(_WIDEST_KEY, max(map(len, self.document.documents), default=0))
        return list(self.document.documents)

    def follow(self, change: Changed) -> None:
        known = set(self.rows)
        self.reload()
        self.move_to(
            next((at for at, key in enumerate(self.rows) if key not in known), self.cursor)
        )

    def _graph(self, key: str) -> Graph:
        loaded = self.document.loaded.get(key)
        return (loaded and loaded.graphs.get(self.view.brought[key])) or Graph()

    def _fault(self, key: str) -> str:
        loaded = self.document.loaded.get(key)
        return (loaded.fault or loaded.errors.get(self.view.brought[key], "")) if loaded else ""

    def subject_of(self, row: str) -> Key | None:
        graph = self._graph(row)
        return next(iter(graph.main_claims or graph.statements), None)

    def progress(self, view: View) -> str:
        return f"×{len(view.document.documents)}"

    def draw(self, row: str, position: int) -> Text:
        key = f"{shorten(row, self._key_width):<{self._key_width}}  "
        if self._fault(row):
            return one_line(("! " + key, "bold"), self._fault(row))
        size = counted(len(self._graph(row).statements), "statement")
        facts = f"brings {self.view.brought[row]}, with {size}; {self._linked[row]:,} linked  "
        return one_line(("  " + key, "bold"), facts, (self.document.documents[row].file, "dim"))

    def detail(self) -> Text:
        if (key := self.row) is None:
            return Text()
        loaded = self.document.loaded.get(key)
        if self._fault(key) or not (loaded and (document := loaded.document)):
            return plain((self._fault(key), "bold"))
        about = ", ".join(filter(None, (document.title, document.author, document.date)))
        lines = [plain((f"{key} ", "bold"), f"{about}. " if about else "")]
        lines[0] += plain(f"Its readings: {', '.join(document.reading_names)}.")
        for id in self._graph(key).main_claims[:1]:
            lines.append(plain((f"{id} ★ ", "bold"), shorten(label(self._graph(key), id), 130)))
        return plain("\n").join(lines)

    async def choose(self) -> None:
        if self.row:
            await self.doc.visit(self.row, "")
