"""D3: connectors, stances and the lines of argument that group them."""

from dataclasses import replace

from argmine.document.checks.graph import identity, is_overruled
from argmine.document.edits.entries import delete, entry_of, new_id, put, without_inputs
from argmine.document.ids import retiring
from argmine.document.model import Connector, Document, Line, Link, Stance, Statement
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError


def add_link(document: Document, link: Link, reading: str | None = None) -> Document:
    """Add a connector or a stance, under the ID that `new_id` gives."""
    return set_link(document, new_id(document, type(link)), link, reading)


def set_link(document: Document, id: str, link: Link, reading: str | None = None) -> Document:
    """Like `put`, but refuse a link that could never be right."""
    if link.target in link.inputs:
        raise ArgmineError(
            f"{link.target} cannot be a reason for itself, or an objection to itself. Choose "
            "another statement."
        )
    for other, existing in graph_of(document, reading).links.items():
        if other == id or existing.target != link.target or is_overruled(other, existing):
            continue
        if identity(existing) == identity(link):
            raise ArgmineError(f"{other} already links these statements.")
    return put(document, id, link, reading)


def set_lever(document: Document, id: str, lever: str, reading: str | None = None) -> Document:
    """Give a connector its lever statement. An empty ID takes the lever away."""
    connector = entry_of(document, id, Connector, reading)
    if lever == connector.premise:
        raise ArgmineError(
            f"{lever} is the premise of {id}. Choose another statement, or swap the premise and "
            "the lever."
        )
    joint = tuple(each for each in connector.joint_with if each != lever)
    return set_link(
        document, id, replace(connector, lever_statement=lever, joint_with=joint), reading
    )


def add_joint(document: Document, id: str, statement: str, reading: str | None = None) -> Document:
    """Add a statement that works only together with a link's premise or source."""
    link = _link(document, id, reading)
    if statement in link.inputs:
        raise ArgmineError(f"{statement} is already used in {id}. Choose another statement.")
    return set_link(document, id, replace(link, joint_with=(*link.joint_with, statement)), reading)


def remove_input(
    document: Document, id: str, statement: str, reading: str | None = None
) -> Document:
    """Take a statement out of a link. A link that is left with no reason goes."""
    rest = without_inputs(_link(document, id, reading), [statement])
    return set_link(document, id, rest, reading) if rest else delete(document, id, reading)


def swap(document: Document, id: str, reading: str | None = None) -> Document:
    """Exchange a connector's premise and lever."""
    connector = entry_of(document, id, Connector, reading)
    if not connector.lever_statement:
        raise ArgmineError(f"{id} has no lever to swap with its premise. Add one first.")
    swapped = replace(
        connector, premise=connector.lever_statement, lever_statement=connector.premise
    )
    return put(document, id, swapped, reading)


def contradict(document: Document, first: str, second: str, reading: str | None = None) -> Document:
    """Have two statements rebut each other, adding whichever stances are missing."""
    for source, target in ((first, second), (second, first)):
        entry_of(document, source, Statement, reading)
        stance = Stance("rebuts", source, target)
        stances = graph_of(document, reading).stances.items()
        if identity(stance) not in (identity(s) for id, s in stances if not is_overruled(id, s)):
            document = add_link(document, stance, reading)
    return document


def toggle_outweighed(document: Document, id: str, reading: str | None = None) -> Document:
    stance = entry_of(document, id, Stance, reading)
    return put(document, id, replace(stance, outweighed=not stance.outweighed), reading)


def set_line(document: Document, id: str, line: Line | None) -> Document:
    """Add or replace a line of argument, or with None delete it. Its members stay."""
    lines = {**document.lines, id: line}
    after = replace(document, lines={id: line for id, line in lines.items() if line})
    return retiring(document, after)


def _link(document: Document, id: str, reading: str | None) -> Link:
    if (link := graph_of(document, reading).links.get(id)) is None:
        raise ArgmineError(f"there is no connector or stance {id}.")
    return link
