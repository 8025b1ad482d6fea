"""Deciding on proposals: accepting, dismissing and correcting them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from argmine.document.checks import of_file
from argmine.document.checks.of_debate import instances
from argmine.document.checks.of_graph import Scope, has_sound_ends, references
from argmine.document.findings import Finding
from argmine.document.ids import retiring
from argmine.document.model import Candidate, Connector, Document, Link, Pair, Stance
from argmine.document.proposals import (
    accepted,
    changing_own,
    in_both_directions,
    proposed_in,
    settling,
    with_claims_joined,
)
from argmine.document.readings import changes_of, unchanged_graph
from argmine.document.traversal import by_number, changed_ids, naming, with_fields, with_records
from argmine.edits.changes import accepting, discard, dismissing, tidied, with_reading
from argmine.edits.entries import new_id, set_link
from argmine.edits.guard import edit, known, refuse
from argmine.edits.links import objection_type
from argmine.errors import ArgmineError


@edit
def accept(document: Document, id: str | Iterable[str]) -> Document:
    """Accept one proposal, or several. A link takes along its statements, and settles its cue.

    >>> from argmine import edits, mine
    >>> draft = mine("We should build the tram, because the buses are full.", links=True)
    >>> [each.proposed for each in edits.accept(draft, "S2").entries.values()]
    [True, False, True]
    >>> [each.proposed for each in edits.accept(draft, "T1").entries.values()]
    [False, False, False]
    """
    ids = _decided_together(document, id)
    issues = {name: accepted(document.issues[name]) for name in ids if name in document.issues}
    after = accepting(document, *ids, *(each for i in issues.values() for each in i.positions))
    after = with_fields(after, issues={**after.issues, **issues})
    if issues or not all(_is_plain(after, id) for id in changed_ids(document, after)):
        after = with_claims_joined(document, after)
        refuse(_false_references(after), _false_references(document))
    return retiring(document, tidied(document, after, None))


@edit
def accept_all(document: Document) -> Document:
    """Accept every proposed statement, link, issue and reading.

    >>> from argmine import edits, mine
    >>> draft = mine("We should build the tram, because the buses are full.")
    >>> [each.proposed for each in edits.accept_all(draft).statements.values()]
    [False, False]
    """
    document = accept(document, proposed_in({**document.entries, **document.issues}))
    for name in proposed_in(document.readings):
        document = accept_reading(document, name)
    return document


@edit
def accept_reading(document: Document, name: str) -> Document:
    """Accept a proposed reading, and the proposals that its changes name.

    To dismiss one, use `delete_reading`.

    >>> from argmine import Reading, edits, example
    >>> from dataclasses import replace
    >>> readings = {"main": Reading(), "R-strict": Reading(drop=["A2"], proposed=True)}
    >>> edits.accept_reading(replace(example(), readings=readings), "R-strict").reading_names
    ('main', 'R-strict')
    """
    if name == document.main_reading:
        return document
    document = accept(document, set(changes_of(document, name).mentions) & document.entries.keys())
    reading = changing_own(accepted(changes_of(document, name)), accepted)
    return settling(with_reading(document, name, reading), reading.add.links)


@edit
def dismiss(document: Document, id: str | Iterable[str]) -> Document:
    """Delete one proposal, or several, and the proposals that need them. None is made again.

    >>> from argmine import edits, mine
    >>> draft = mine("We should build the tram, because the buses are full.", links=True)
    >>> list(edits.dismiss(draft, "S2").entries)
    ['S1']
    """
    ids = _decided_together(document, id)
    for each in ids:
        if not (document.get(each) or document.issues[each]).proposed:
            raise ArgmineError(f"{each} is accepted, so it cannot be dismissed. Delete it.")
    issues = {name: each for name, each in document.issues.items() if name not in ids}
    gone = (each.positions for name, each in document.issues.items() if name in ids)
    rejected = (*document.rejected, *(Pair(*each[:2]) for each in gone if each[1:]))
    rest = retiring(document, with_fields(document, issues=issues, rejected=rejected))
    return dismissing(rest, [each for each in ids if each not in document.issues])


@edit
def retarget(document: Document, id: str, target: str) -> Document:
    """Aim a link at something else. A proposal stays one, without the engine's certainty.

    >>> from argmine import edits, example
    >>> edits.retarget(example(), "T4", "S1").connectors["T4"].conclusion
    'S1'
    """
    link = _own_link(document, id)
    if known(document, target) == link.target:
        return document
    if target == id:
        raise ArgmineError(f"{id} cannot be aimed at itself. Choose another target.")
    if isinstance(link, Connector):
        link = replace(link, conclusion=target)
    else:
        kind = objection_type(unchanged_graph(document), target)
        is_kept = link.type in ("explains", "supersedes") and kind != "undercuts"
        link = replace(link, target=target, type=link.type if is_kept else kind)
    return set_link(document, id, replace(link, certainty=None, why=""), None)


@edit
def turn(document: Document, id: str) -> Document:
    """Make an objection of a connector, or a connector of a stance, under the ID from `new_id`.

    A proposal stays one. The link's cues follow it, and what undercut it goes.

    >>> from argmine import edits, example
    >>> edits.turn(example(), "T5").stances["A4"].source
    'S9'
    """
    old = _own_link(document, id)
    new = _opposite(document, id, old)
    new = replace(new, labels=old.labels, note=old.note, extra=old.extra)
    new = replace(new, proposed=old.proposed, revised=old.proposed)
    other = new_id(document, type(new))
    cues = {
        index: _signalling(cue, other, new)
        for index, cue in naming(document, [id]).items()
        if isinstance(cue, Candidate)
    }
    return discard(with_records(set_link(document, other, new, None), cues), id)


def _is_plain(document: Document, id: str) -> bool:
    """Whether an entry that was just accepted is no claim, and names only what the file has."""
    entry = document.get(id)
    if isinstance(entry, Connector | Stance):
        return has_sound_ends(document, entry)
    return not (entry and entry.instances)


def _false_references(document: Document) -> Iterator[Finding]:
    """In a debate, a proposal may name what its document has not accepted yet."""
    scope = Scope.of(document, None)
    yield from references(scope)
    yield from instances(scope)
    yield from (each for each in of_file.issues(document) if each.code != "broken-proposal")


def _opposite(document: Document, id: str, link: Link) -> Link:
    first, *others = link.inputs
    if isinstance(link, Connector):
        kind = objection_type(unchanged_graph(document), link.target)
        return Stance(kind, first, link.target, tuple(others))
    if link.type == "undercuts":
        raise ArgmineError(
            f"{id} is aimed at the link {link.target}, and only a statement can be supported. "
            "Give it another target first."
        )
    return Connector(link.target, first, joint_with=tuple(others))


def _signalling(cue: Candidate, id: str, link: Link) -> Candidate:
    if isinstance(link, Connector):
        cue = replace(cue, connector=id, statement="", stance="", likely="connector")
    else:
        cue = replace(cue, connector="", statement="", stance=id, likely="stance")
    return replace(cue, disposition=cue.likely) if cue.disposition else cue


def _decided_together(document: Document, given: str | Iterable[str]) -> list[str]:
    ids = [given] if isinstance(given, str) else sorted(given, key=by_number)
    for id in ids:
        if document.get(id) is None and id not in document.issues:
            raise ArgmineError(
                f"{known(document, id)} belongs to another reading or document. Decide on it there."
            )
    return in_both_directions(document, ids)


def _own_link(document: Document, id: str) -> Link:
    if (link := document.connectors.get(id) or document.stances.get(id)) is None:
        raise ArgmineError(f"there is no connector or stance {id} in the main reading.")
    return link
