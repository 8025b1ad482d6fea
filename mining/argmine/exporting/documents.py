"""The documents behind a subject: the file itself and, in a debate, those that it names."""

from collections.abc import Iterator
from dataclasses import replace

from argmine.document.ids import renamed
from argmine.document.model import Candidate, Document, Graph, Stance
from argmine.document.qualified import qualified
from argmine.text.display import printable

HEADING_FIELDS = ("title", "author", "date")


def documents_by_key(document: Document) -> dict[str, Document]:
    """Each under the key that the IDs of its entries have. The file's own key is empty."""
    named = {key: each.document for key, each in document.loaded.items() if each.document}
    return {"": document, **named}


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
