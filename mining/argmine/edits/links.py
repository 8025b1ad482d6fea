"""D3: connectors and stances, the lines of argument that group them, issues, and judgements."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from argmine.document.checks.of_file import named
from argmine.document.digests import judgement_basis, keeping_bases
from argmine.document.findings import Finding
from argmine.document.ids import retiring
from argmine.document.joining import POSITION_LIMIT, claims_by_instance, joined
from argmine.document.model import (
    SECTIONS,
    Connector,
    Document,
    Entries,
    Entry,
    Issue,
    Judgement,
    Line,
    Link,
    Stance,
    StanceType,
    Statement,
    key_of,
)
from argmine.document.proposals import gist
from argmine.document.readings import edited, every_entry, graph_of, is_alternative
from argmine.document.traversal import links_like, links_naming, with_fields, without_inputs
from argmine.edits.changes import accepting, combined, discard, entry_of, is_proposal, store
from argmine.edits.entries import new_id, set_link, twin_of
from argmine.edits.guard import edit, refuse, require_fit
from argmine.errors import ArgmineError
from argmine.text.words import has_words


@edit
def add_link(document: Document, link: Link, reading: str | None = None) -> Document:
    """Add a connector or a stance, under the ID that `new_id` gives.

    A proposed statement that the link names is accepted by that. If the same link is proposed
    already, that one is accepted, and keeps its ID. A cue that marks the link is tied to it.

    >>> from argmine import Stance, edits, example, extensions
    >>> doubted = edits.add_link(example(), Stance("undercuts", source="S8", target="T2"))
    >>> extensions(doubted).status["S2"]
    'unsupported'
    """
    require_fit(SECTIONS[type(link)], new_id(document, type(link)), link)
    return _with_link(document, link, reading)


def _with_link(document: Document, link: Link, reading: str | None) -> Document:
    id = id_for(document, link, reading)
    if proposal := document.connectors.get(id) or document.stances.get(id):
        link = combined(link, proposal)
    return set_link(document, id, link, reading)


def id_for(document: Document, link: Link, reading: str | None) -> str:
    """The ID that `add_link` gives to a link."""
    if not (is_alternative(document, reading) or link.proposed):
        for id, other in links_like(document, [link]).items():
            if other.proposed and gist(other) == gist(link):
                return id
    return new_id(document, type(link))


@edit
def set_lever(document: Document, id: str, lever: str, reading: str | None = None) -> Document:
    """Give a connector its lever statement. An empty ID takes the lever away.

    >>> from argmine import edits, example
    >>> edits.set_lever(example(), "T1", "S9").connectors["T1"].lever_statement
    'S9'
    """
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


@edit
def add_joint(document: Document, id: str, statement: str, reading: str | None = None) -> Document:
    """Add a statement that works only together with a link's premise or source.

    >>> from argmine import edits, example
    >>> edits.add_joint(example(), "T4", "S7").connectors["T4"].inputs
    ('S5', 'S7')
    """
    link = _link(document, id, reading)
    if statement in link.inputs:
        raise ArgmineError(f"{statement} is already used in {id}. Choose another statement.")
    return set_link(document, id, replace(link, joint_with=(*link.joint_with, statement)), reading)


@edit
def remove_input(
    document: Document, id: str, statement: str, reading: str | None = None
) -> Document:
    """Take a statement out of a link. A link that is left with no reason goes.

    >>> from argmine import edits, example
    >>> "T5" in edits.remove_input(example(), "T5", "S9").connectors
    False
    """
    link = _link(document, id, reading)
    if statement not in link.inputs:
        raise ArgmineError(
            f"{statement} is not an input of {id}, whose inputs are {', '.join(link.inputs)}."
        )
    rest = without_inputs(link, [statement])
    return set_link(document, id, rest, reading) if rest else discard(document, id, reading)


@edit
def swap(document: Document, id: str, reading: str | None = None) -> Document:
    """Exchange a connector's premise and lever.

    >>> from argmine import edits, example
    >>> edits.swap(edits.set_lever(example(), "T1", "S9"), "T1").connectors["T1"].premise
    'S9'
    """
    connector = entry_of(document, id, Connector, reading)
    if not connector.lever_statement:
        raise ArgmineError(f"{id} has no lever to swap with its premise. Add one first.")
    swapped = replace(
        connector, premise=connector.lever_statement, lever_statement=connector.premise
    )
    return store(document, id, swapped, reading)


@edit
def contradict(document: Document, first: str, second: str, reading: str | None = None) -> Document:
    """Have two statements rebut each other, adding whichever stances are missing.

    >>> from argmine import edits, example, extensions
    >>> extensions(edits.contradict(example(), "S8", "S9")).status["S9"]
    'undecided'
    """
    for source, target in ((first, second), (second, first)):
        entry_of(document, source, Statement, reading)
        stance = Stance("rebuts", source, target)
        if not twin_of(edited(document, reading), stance):
            document = _with_link(document, stance, reading)
    return document


@edit
def toggle_outweighed(document: Document, id: str, reading: str | None = None) -> Document:
    """Mark an objection as one that the author overrules, or take the mark away.

    >>> from argmine import edits, example, extensions
    >>> extensions(edits.toggle_outweighed(example(), "A3")).status["S1"]
    'defeated'
    """
    stance = entry_of(document, id, Stance, reading)
    return store(document, id, replace(stance, outweighed=not stance.outweighed), reading)


def objection_type(graph: Entries, target: str) -> StanceType:
    """The type of an objection for which nobody chose one. A claim stands for its instances."""
    if target in graph.connectors or target in graph.stances:
        return "undercuts"
    aims = {target, *graph.statements.get(target, Statement()).instances}
    connectors = (
        each for each in links_naming(graph, aims).values() if isinstance(each, Connector)
    )
    is_premise = any(not aims.isdisjoint(each.inputs) for each in connectors)
    return "undermines" if is_premise else "rebuts"


@edit
def set_line(document: Document, id: str, line: Line | None) -> Document:
    """Add or replace a line of argument, or with None delete it. Its members stay.

    >>> from argmine import Line, edits, example
    >>> line = Line("Demand", claim="S1", direction="for", members=["T3", "T4"])
    >>> edits.set_line(example(), "L1", line).lines["L1"].members
    ('T3', 'T4')
    """
    old = document.lines.get(id)
    if line is not None:
        require_fit("lines", id, line, old)
        entries = every_entry(document)
        refuse(_line_references(entries, line), _line_references(entries, old or Line()))
    elif old is None:
        raise ArgmineError(f"there is no line of argument {id}.")
    lines = {**document.lines, id: line}
    after = with_fields(document, lines={id: line for id, line in lines.items() if line})
    return retiring(document, after)


@edit
def add_issue(document: Document, text: str, positions: str | Iterable[str] = ()) -> Document:
    """Add a question whose positions are statements that exclude each other.

    >>> from argmine import edits, example
    >>> edits.add_issue(example(), "Is it worth it?", ["S8", "S9"]).issues["I1"].positions
    ('S8', 'S9')
    """
    issue = Issue(text.strip(), (positions,) if isinstance(positions, str) else tuple(positions))
    return set_issue(document, new_id(document, Issue), issue)


@edit
def set_issue(document: Document, id: str, issue: Issue | None) -> Document:
    """Add or replace an issue, or with None delete it. Its positions stay as statements.

    >>> from argmine import Issue, edits, example
    >>> edits.set_issue(example(), "I1", Issue("Worth it?", ["S8", "S9"])).issues["I1"].text
    'Worth it?'
    """
    if key_of(id):
        raise ArgmineError(f"{id} belongs to the document {key_of(id)}. Open that to change it.")
    if issue is None:
        if id not in document.issues:
            raise ArgmineError(f"there is no issue {id}.")
        issues = {other: each for other, each in document.issues.items() if other != id}
        return retiring(document, with_fields(document, issues=issues))
    _require_issue(document, id, issue)
    after = accepting(document, *issue.positions)
    return with_fields(after, issues={**document.issues, id: issue})


@edit
def toggle_position(document: Document, id: str, statement: str) -> Document:
    """Make a statement a position of an issue, or take it out.

    >>> from argmine import edits, example
    >>> asked = edits.add_issue(example(), "Is it worth it?", ["S8"])
    >>> edits.toggle_position(asked, "I1", "S9").issues["I1"].positions
    ('S8', 'S9')
    """
    if (issue := graph_of(document).issues.get(id)) is None:
        raise ArgmineError(f"there is no issue {id}.")
    issue = document.issues.get(id, issue)
    claim_of = claims_by_instance(graph_of(document))
    claim = claim_of.get(statement, statement)
    others = tuple(each for each in issue.positions if claim_of.get(each, each) != claim)
    positions = (*others, statement) if others == issue.positions else others
    presumption = issue.presumption if issue.presumption in positions else ""
    return set_issue(document, id, replace(issue, positions=positions, presumption=presumption))


@edit
def presume(document: Document, id: str, position: str) -> Document:
    """Have a position prevail unless its issue is resolved for another. An empty ID undoes that.

    >>> from argmine import edits, example, extensions
    >>> asked = edits.add_issue(example(), "Is it worth it?", ["S8", "S9"])
    >>> extensions(edits.presume(asked, "I1", "S9")).issues["I1"].prevails
    'S9'
    """
    if (issue := document.issues.get(id) or graph_of(document).issues.get(id)) is None:
        raise ArgmineError(f"there is no issue {id}.")
    return set_issue(document, id, replace(issue, presumption=position))


@edit
def prefer(
    document: Document, statement: str, over: str, reasoning: str = "", reading: str | None = None
) -> Document:
    """Decide a conflict: the rebuttals and underminings of a statement by another one fail.

    It takes the place of an earlier judgement between the two. `reading` is one in which they
    conflict, but the judgement holds in every reading that does not drop it.

    >>> from argmine import edits, example, extensions
    >>> torn = edits.contradict(example(), "S8", "S9")
    >>> extensions(edits.prefer(torn, "S9", "S8", "The town paid for it.")).status["S8"]
    'defeated'
    """
    for each in (statement, over):
        entry_of(document, each, Statement, reading)
    graph = graph_of(document, reading)
    judgement = Judgement(statement, over, reasoning.strip())
    trial = joined(replace(graph, judgements={"": judgement}))
    if not trial.judged_by:
        raise ArgmineError(
            f"{over} neither rebuts nor undermines {statement}, so there is nothing to decide. "
            "Link the two first."
        )
    ends = set(map(trial.claim_for, judgement.mentions))
    earlier = (
        id
        for id, each in document.judgements.items()
        if set(map(trial.claim_for, each.mentions)) == ends
    )
    id = next(earlier, "") or new_id(document, Judgement)
    extra = document.judgements.get(id, judgement).extra
    judgement = replace(judgement, basis=judgement_basis(graph, judgement), extra=extra)
    require_fit("judgements", id, judgement)
    after = with_fields(document, judgements={**document.judgements, id: judgement})
    return keeping_bases(document, after)


def _link(document: Document, id: str, reading: str | None) -> Link:
    link = document.get(id) if is_proposal(document, id) else edited(document, reading).get(id)
    if not isinstance(link, Connector | Stance):
        raise ArgmineError(f"there is no connector or stance {id}.")
    return link


def _line_references(entries: Mapping[str, Entry], line: Line) -> Iterator[Finding]:
    yield from named(entries, line.claim, (Statement,), ())
    for member in line.members:
        yield from named(entries, member, (Connector, Stance), ())


def _require_issue(document: Document, id: str, issue: Issue) -> None:
    if not has_words(str(issue.text)):
        raise ArgmineError("an issue needs its question. Type one.")
    if len(issue.positions) > POSITION_LIMIT:
        raise ArgmineError(f"an issue has at most {POSITION_LIMIT} positions. Split it.")
    if issue.presumption and issue.presumption not in issue.positions:
        raise ArgmineError(f"{issue.presumption} is no position of {id}. Choose one of those.")
    require_fit("issues", id, issue, document.issues.get(id))
    entries = every_entry(document)
    for position in issue.positions:
        if not isinstance(entries.get(position), Statement):
            raise ArgmineError(f"there is no statement {position}.")
