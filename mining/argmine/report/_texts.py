"""The texts on a page: that of a document, or those of a debate's documents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from argmine.document.model import Document, Graph
from argmine.document.qualified import key_of
from argmine.exporting.documents import documents_by_key
from argmine.report._passages import Key, Passage, passages
from argmine.text.quotes import Span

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
        for id, statement in graph.all_statements.items():
            spans[key_of(id)][number, id] = statement.at
    return {
        key: Text(title_of(each) or key, each, _passages(each, spans[key]))
        for key, each in documents_by_key(document).items()
        if not each.is_debate
    }


def title_of(document: Document) -> str:
    """Its `title`, or else the text's first line if that looks like a heading."""
    line, _, rest = (document.text or "").lstrip().partition("\n\n")
    line = line.strip("# ")
    is_heading = rest and "\n" not in line and not line.endswith((".", ",", ":", "。"))
    return document.title or (line if is_heading and len(line) <= _LONGEST_HEADING else "")


def _passages(document: Document, spans: dict[Key, Span]) -> list[Passage]:
    cues = [each.at for each in document.candidates if each.connector or each.stance]
    return list(passages(document.text, spans, cues, document.set_aside)) if document.text else []
