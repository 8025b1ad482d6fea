"""The documents behind a subject: the file itself and, in a debate, those that it names."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from argmine.document.ids import renamed
from argmine.document.model import SECTIONS, Candidate, Document, Graph, Stance
from argmine.document.qualified import key_of, qualified
from argmine.text.display import printable
from argmine.text.source import sha256

HEADING_FIELDS = ("title", "author", "date")


def documents_by_key(document: Document) -> dict[str, Document]:
    """Each under the key that the IDs of its entries have. The file's own key is empty."""
    named = {key: each.document for key, each in document.loaded.items() if each.document}
    return {"": document, **named}


def parts_by_key(graph: Graph) -> Mapping[str, Graph]:
    """What each document brings to a reading as it is written, whether that is anything or not."""
    parts: dict[str, dict[str, Any]] = defaultdict(lambda: defaultdict(dict))
    written = as_written(graph)
    for section in (*SECTIONS.values(), "lines", "issues"):
        for id, record in getattr(written, section).items():
            parts[key_of(id)][section][id] = record
    return defaultdict(Graph, {key: Graph(**sections) for key, sections in parts.items()})


class TextFile(NamedTuple):
    name: str
    text: str


def text_files(name: str, document: Document, graph: Graph) -> dict[str, TextFile]:
    """For each statement that has offsets, the text that they count in.

    The source will not do: its line ends, accents or format may differ. The digest in the name
    keeps a later export from replacing the text that an earlier one refers to.
    """
    files = {
        key: TextFile(f"source-texts/{key or name}-{sha256(each.text)[:8]}.txt", each.text)
        for key, each in documents_by_key(document).items()
        if each.text is not None
    }
    quoting = (id for id, each in graph.all_statements.items() if each.at)
    return {id: files[key_of(id)] for id in quoting if key_of(id) in files}


def heading_of(document: Document) -> dict[str, str]:
    """The title, author and date, as far as they are given."""
    return {name: value for name in HEADING_FIELDS if (value := getattr(document, name))}


def caption(document: Document, key: str = "") -> str:
    """The heading on one line, after the key that the document has in a debate."""
    heading = ", ".join(heading_of(document).values())
    return printable(" ".join(": ".join(filter(None, [key, heading])).split()))


def candidates_of(document: Document) -> Iterator[tuple[str, Candidate]]:
    """Each candidate after its document's key. It names entries as the debate does."""
    for key, each in documents_by_key(document).items():
        for candidate in each.candidates:
            ids = {id: qualified(key, id) for id in candidate.mentions if key}
            yield key, renamed(candidate, ids)


def as_written(graph: Graph) -> Graph:
    """A reading before it was joined: instances apart, and no stances that issues imply."""
    written = graph.unmerged
    stances = {id: each for id, each in written.stances.items() if id not in graph.issue_of}
    return replace(written, stances=stances)


def with_issues_noted(graph: Graph) -> dict[str, Stance]:
    """The stances as they are written, and those of each issue with its question as their note."""
    stances = dict(graph.unmerged.stances)
    for id, name in graph.issue_of.items():
        issue = graph.issues[name]
        note = " ".join(filter(None, [f"Issue {name}:", issue.text, issue.note]))
        stances[id] = replace(stances[id], note=note)
    return stances
