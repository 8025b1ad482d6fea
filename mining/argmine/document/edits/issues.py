"""Issues: questions whose positions exclude each other. Any annotation file may have them."""

from collections.abc import Iterable
from dataclasses import replace

from argmine.document.edits.entries import accepting, new_id
from argmine.document.edits.wordings import recording
from argmine.document.joining import POSITION_LIMIT, claims_by_instance
from argmine.document.model import Document, Issue, Statement
from argmine.document.qualified import key_of
from argmine.document.readings import every_entry, graph_of
from argmine.errors import ArgmineError


def add_issue(document: Document, text: str, positions: Iterable[str] = ()) -> Document:
    """Add an issue, under the ID that `new_id` gives."""
    return set_issue(document, new_id(document, Issue), Issue(text.strip(), tuple(positions)))


def set_issue(document: Document, id: str, issue: Issue | None) -> Document:
    """Add or replace an issue, or with None delete it. Its positions stay as statements."""
    if key_of(id):
        raise ArgmineError(f"{id} belongs to the document {key_of(id)}. Open that to change it.")
    if issue is None:
        issues = {other: each for other, each in document.issues.items() if other != id}
        return recording(document, replace(document, issues=issues))
    _require_fit(document, issue)
    after = accepting(document, *issue.positions)
    return recording(document, replace(after, issues={**document.issues, id: issue}))


def toggle_position(document: Document, id: str, statement: str) -> Document:
    """Make a statement a position of an issue, or take it out. An instance stands for its claim."""
    if (issue := graph_of(document).issues.get(id)) is None:
        raise ArgmineError(f"there is no issue {id}.")
    issue = document.issues.get(id, issue)
    claim_of = claims_by_instance(graph_of(document))
    claim = claim_of.get(statement, statement)
    others = tuple(each for each in issue.positions if claim_of.get(each, each) != claim)
    positions = (*others, statement) if others == issue.positions else others
    return set_issue(document, id, replace(issue, positions=positions))


def _require_fit(document: Document, issue: Issue) -> None:
    if not issue.text.strip():
        raise ArgmineError("an issue needs its question. Type one.")
    if len(issue.positions) > POSITION_LIMIT:
        raise ArgmineError(f"an issue has at most {POSITION_LIMIT} positions. Split it.")
    entries = every_entry(document)
    for position in issue.positions:
        if not isinstance(entries.get(position), Statement):
            raise ArgmineError(f"there is no statement {position}.")
