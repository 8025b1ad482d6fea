"""D3: edits of connectors, stances, lines of argument and issues."""

from collections.abc import Iterable

from argmine.api.arguments import as_list
from argmine.document.edits import (
    entries,
    issues,
    links,
)
from argmine.document.model import (
    Connector,
    Document,
    Issue,
    Line,
    Link,
    Stance,
)
from argmine.document.readings import graph_of
from argmine.edits._checking import (
    checked,
    require_entry,
    require_fit,
    require_kind,
)
from argmine.errors import ArgmineError


@checked
def add_link(document: Document, link: Link, reading: str | None = None) -> Document:
    """Add a connector or a stance, under the ID that `new_id` gives.

    A proposed statement that the link names is accepted by that.

    >>> from argmine import Stance, edits, example, extensions
    >>> doubted = edits.add_link(example(), Stance("undercuts", source="S8", target="T2"))
    >>> extensions(doubted).status["S2"]
    'unsupported'
    """
    require_kind(link, "link", Connector, Stance)
    require_entry(document, entries.new_id(document, type(link)), link)
    return links.add_link(document, link, reading)


@checked
def set_lever(document: Document, id: str, lever: str, reading: str | None = None) -> Document:
    """Give a connector its lever statement. An empty ID takes the lever away.

    >>> from argmine import edits, example
    >>> edits.set_lever(example(), "T1", "S9").connectors["T1"].lever_statement
    'S9'
    """
    return links.set_lever(document, id, lever, reading)


@checked
def add_joint(document: Document, id: str, statement: str, reading: str | None = None) -> Document:
    """Add a statement that works only together with a link's premise or source.

    >>> from argmine import edits, example
    >>> edits.add_joint(example(), "T4", "S7").connectors["T4"].inputs
    ('S5', 'S7')
    """
    return links.add_joint(document, id, statement, reading)


@checked
def remove_input(
    document: Document, id: str, statement: str, reading: str | None = None
) -> Document:
    """Take a statement out of a link. A link that is left with no reason goes.

    >>> from argmine import edits, example
    >>> "T5" in edits.remove_input(example(), "T5", "S9").connectors
    False
    """
    link = graph_of(document, reading).links.get(id)
    if link and statement not in link.inputs:
        raise ArgmineError(
            f"{statement} is not an input of {id}, whose inputs are {', '.join(link.inputs)}."
        )
    return links.remove_input(document, id, statement, reading)


@checked
def swap(document: Document, id: str, reading: str | None = None) -> Document:
    """Exchange a connector's premise and lever.

    >>> from argmine import edits, example
    >>> edits.swap(edits.set_lever(example(), "T1", "S9"), "T1").connectors["T1"].premise
    'S9'
    """
    return links.swap(document, id, reading)


@checked
def contradict(document: Document, first: str, second: str, reading: str | None = None) -> Document:
    """Have two statements rebut each other, adding whichever stances are missing.

    >>> from argmine import edits, example, extensions
    >>> extensions(edits.contradict(example(), "S8", "S9")).status["S9"]
    'undecided'
    """
    return links.contradict(document, first, second, reading)


@checked
def toggle_outweighed(document: Document, id: str, reading: str | None = None) -> Document:
    """Mark an objection as one that the author overrules, or take the mark away.

    >>> from argmine import edits, example, extensions
    >>> extensions(edits.toggle_outweighed(example(), "A3")).status["S1"]
    'defeated'
    """
    return links.toggle_outweighed(document, id, reading)


@checked
def set_line(document: Document, id: str, line: Line | None) -> Document:
    """Add or replace a line of argument, or with None delete it. Its members stay.

    >>> from argmine import Line, edits, example
    >>> line = Line("Demand", claim="S1", direction="for", members=["T3", "T4"])
    >>> edits.set_line(example(), "L1", line).lines["L1"].members
    ('T3', 'T4')
    """
    if line is not None:
        require_kind(line, "line", Line)
        require_fit(lines={id: line})
    elif id not in document.lines:
        raise ArgmineError(f"there is no line of argument {id}.")
    return links.set_line(document, id, line)


@checked
def add_issue(document: Document, text: str, positions: Iterable[str] = ()) -> Document:
    """Add a question whose positions are statements that exclude each other.

    >>> from argmine import edits, example
    >>> edits.add_issue(example(), "Is it worth it?", ["S8", "S9"]).issues["I1"].positions
    ('S8', 'S9')
    """
    return issues.add_issue(document, text, as_list(positions))


@checked
def set_issue(document: Document, id: str, issue: Issue | None) -> Document:
    """Add or replace an issue, or with None delete it. Its positions stay as statements.

    >>> from argmine import Issue, edits, example
    >>> edits.set_issue(example(), "I1", Issue("Worth it?", ["S8", "S9"])).issues["I1"].text
    'Worth it?'
    """
    if issue is not None:
        require_kind(issue, "issue", Issue)
        require_fit(issues={id: issue})
    elif id not in document.issues:
        raise ArgmineError(f"there is no issue {id}.")
    return issues.set_issue(document, id, issue)


@checked
def toggle_position(document: Document, id: str, statement: str) -> Document:
    """Make a statement a position of an issue, or take it out.

    >>> from argmine import edits, example
    >>> asked = edits.add_issue(example(), "Is it worth it?", ["S8"])
    >>> edits.toggle_position(asked, "I1", "S9").issues["I1"].positions
    ('S8', 'S9')
    """
    return issues.toggle_position(document, id, statement)
