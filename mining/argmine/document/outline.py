"""A graph as an outline: each conclusion above its reasons and objections."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from argmine.document.joining import claims_by_instance
from argmine.document.model import Connector, Graph, Link, Stance, Statement
from argmine.document.traversal import bearing_on, uses

# No ID begins with one of these letters, or with C and X, so each has a single meaning.
ROLE_LETTERS = {"premise": "P", "lever": "V", "joint": "J", "source": "O"}
INSTANCE = "="  # in place of a letter, for an instance below its claim
# Deeper rows show their depth as a number, so that a long chain stays readable.
_DEEPEST_INDENT = 12


class OutlineRow(NamedTuple):
    id: str
    depth: int = 0
    # The link that this statement is an input of, and its letter there: one of ROLE_LETTERS.
    parent: str = ""
    role: str = ""
    # An input of more than one link; and whether its reasons are already shown further up.
    shared: bool = False
    repeat: bool = False


def outline(
    graph: Graph,
    roots: Sequence[str] | None = None,
    order: Sequence[str] | None = None,
    rank: Callable[[str], Any] | None = None,
) -> list[OutlineRow]:
    """The rows below some entries.

    By default that is the whole graph: the main claims, and then the statements that bear on
    nothing, in the order of the file or the one given. `rank` sorts the links of one target.
    """
    bearing, used, claim_of = bearing_on(graph), uses(graph), claims_by_instance(graph)
    if rank:
        bearing = {target: sorted(links, key=rank) for target, links in bearing.items()}
    if roots is None:
        tops = (id for id in order or graph.statements if id not in used)
        # What is left after these hangs in a circle, or on something that is missing.
        roots = [claim_of.get(id, id) for id in (*graph.main_claims, *tops, *bearing, *graph.links)]
    below = _below(graph, bearing)
    for instance, claim in reversed(claim_of.items()):
        below[claim].insert(0, (instance, INSTANCE))
    shared = {id for id, links in used.items() if len(links) > 1}
    rows, seen = [], set()
    for root in roots:
        pending = [] if root in seen or graph.get(root) is None else [(root, 0, "", "")]
        while pending:
            id, depth, parent, role = pending.pop()
            rows.append(OutlineRow(id, depth, parent, role, id in shared, id in seen))
            if id not in seen:
                seen.add(id)
                for child, role in reversed(below.get(id, ())):
                    pending.append((child, depth + 1, id if role else "", role))
    return rows


def _below(graph: Graph, bearing: Mapping[str, Sequence[str]]) -> dict[str, list[tuple[str, str]]]:
    """What stands right below each entry: its inputs with their letters, then what bears on it."""
    below: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for id, link in graph.links.items():
        below[id] = input_letters(link)
    grouped = set()
    for id, line in graph.lines.items():
        own = [member for member in line.members if member in bearing.get(line.claim, ())]
        below[line.claim].append((id, ""))
        below[id] = [(member, "") for member in own]
        grouped.update(own)
    for target, links in bearing.items():
        below[target] += [(id, "") for id in links if id not in grouped]
    return below


def input_letters(link: Link) -> list[tuple[str, str]]:
    if isinstance(link, Connector):
        return [(id, ROLE_LETTERS[role]) for role, id in link.roles]
    return [(id, ROLE_LETTERS["joint" if i else "source"]) for i, id in enumerate(link.inputs)]


def end_letters(link: Link) -> dict[str, str]:
    """The letter of each end of a link. C is a conclusion, and X the target of a stance."""
    return {link.target: "C" if isinstance(link, Connector) else "X", **dict(input_letters(link))}


def row_text(graph: Graph, row: OutlineRow) -> str:
    """A row as one line of plain text."""
    indent = "  " * min(row.depth, _DEEPEST_INDENT)
    if row.depth > _DEEPEST_INDENT:
        indent += f"({row.depth}) "
    return indent + row_words(graph, row)


def row_words(graph: Graph, row: OutlineRow) -> str:
    """The same without its indentation."""
    parts = [row.role, row.id]
    if row.id in graph.main_claims:
        parts.append("★")
    if row.repeat or row.shared:
        parts.append("↑" if row.repeat else "⇄")
    return " ".join(filter(None, [*parts, label(graph, row.id)]))


def voiced(statement: Statement) -> str:
    """Its wording, after its speaker if that is not the author."""
    return f"{statement.speaker}: {statement.text}" if statement.speaker else statement.text


def label(graph: Graph, id: str) -> str:
    """What an entry says, without its ID."""
    if line := graph.lines.get(id):
        return f"line {line.direction} {line.claim}: {line.name}"
    if judgement := graph.judgements.get(id):
        return f"prefers {judgement.prefer} to {judgement.over}"
    match graph.get(id):
        case Statement() as statement:
            words = " ".join(voiced(statement).split())
            return f"(reconstructed) {words}".rstrip() if statement.reconstructed else words
        case Connector(conclusion=conclusion):
            return f"supports {conclusion}"
        case Stance(type=kind, target=target, outweighed=outweighed, question=question):
            words = f"{kind} {target} (question: {question})" if question else f"{kind} {target}"
            return f"{words} (outweighed)" if outweighed else words
    return "(missing)"
