"""A document's proposals: leaving them out, and taking them as if they were accepted.

A proposed reading is proposed as a whole, so the entries that it adds need no mark of their own.
An open cue may name a proposed link, and is settled when that link is accepted.
"""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypedDict, TypeVar

from argmine.document.fields import with_values
from argmine.document.joining import qualified_graph
from argmine.document.mentions import (
    deleting,
    forgetting,
    merging,
    unchanged,
    with_entry,
)
from argmine.document.model import (
    MAIN,
    SECTIONS,
    Candidate,
    Disposition,
    Document,
    Entries,
    Entry,
    Graph,
    Issue,
    Link,
    LoadedDocument,
    Pair,
    Proposable,
    Reading,
    Stance,
    Statement,
)
from argmine.document.readings import every_entry, graph_of, unchanged_graph
from argmine.document.spans import Place
from argmine.document.traversal import (
    AnyEntries,
    consequences,
    ends_of,
    naming,
    outer_part,
    proposed_links,
    records_at,
    with_records,
)
from argmine.text.words import counted

AnyProposable = TypeVar("AnyProposable", bound=Proposable)


def accepted(record: AnyProposable) -> AnyProposable:
    """An entry or a reading without all that made it a proposal."""
    return replace(record, proposed=False, certainty=None, why="", revised=False)


def proposables(document: Document) -> Iterator[tuple[Place, Entry | Issue | Reading]]:
    """All that the file holds and that could be proposed, each with its place."""
    for section in (*SECTIONS.values(), "issues"):
        yield from (((section, id), each) for id, each in getattr(document, section).items())
    for name, reading in document.readings.items():
        if name != document.main_reading:
            yield ("readings", name), reading
        for id, entry in reading.add.entries.items():
            yield ("readings", name, "add", SECTIONS[type(entry)], id), entry
        for id, entry in reading.replace.items():
            yield ("readings", name, "replace", id), entry


def has_proposals(document: Document) -> bool:
    return any(each.proposed for _, each in proposables(document))


def as_accepted(document: Document) -> Document:
    """The document as if all its proposals were accepted, and those of a debate's documents.

    Each entry and reading that was proposed is `unchecked`, and keeps its `certainty` and `why`.
    The mark goes with it into every graph. The result is for computing with, never for saving.
    """
    loaded = {key: _loaded_as_accepted(key, each) for key, each in document.loaded.items()}
    if not has_proposals(document):
        return document if loaded == document.loaded else replace(document, loaded=loaded)
    document = replace(document, loaded=loaded)
    readings = {
        name: _reading_as_accepted(_following_drops(document, name)) for name in document.readings
    }
    entries = every_entry(document)
    cues = tuple(_settled(cue, entries) for cue in document.candidates)
    issues = {id: _taken(each) for id, each in document.issues.items()}
    taken = replace(changing(document, _taken), readings=readings, issues=issues)
    taken = with_claims_joined(document, replace(taken, candidates=cues))
    if not any(each.proposed and each.instances for each in document.statements.values()):
        return taken
    following = {name: _following_claims(taken, name) for name in taken.reading_names[1:]}
    return replace(taken, readings={**taken.readings, **following})


def with_claims_joined(before: Document, after: Document) -> Document:
    """A claim that is no longer proposed joins the accepted ones that share an instance with it."""
    claims = {
        id: each
        for id, each in before.statements.items()
        if each.instances and id in after.statements
    }
    claim_of = {
        one: id for id, each in claims.items() if not each.proposed for one in each.instances
    }
    for id, claim in claims.items():
        if claim.proposed and not after.statements[id].proposed:
            into, *others = *_claims_of(claim.instances, claim_of), id
            unchecked = after.statements[id].unchecked
            for other in others:
                kept = after.statements[into]
                instances = tuple(dict.fromkeys(kept.instances + after.statements[other].instances))
                kept = replace(kept, instances=instances, unchecked=unchecked)
                after = merging(with_entry(after, into, kept), other, into)
                claim_of |= dict.fromkeys(instances, into)
    return after


def _claims_of(instances: Iterable[str], claim_of: Mapping[str, str]) -> list[str]:
    return list(dict.fromkeys(claim_of[each] for each in instances if each in claim_of))


def in_both_directions(debate: Document, ids: Iterable[str]) -> list[str]:
    """Some proposals, with the stances that keep them from favouring one side of a debate.

    Those are the other direction of a rebuttal, and what a claim says back to its deniers.
    """
    ids = list(ids)
    own = debate.stances if debate.documents else {}
    stances = {id: each for id, each in own.items() if each.proposed}
    back = {(stances[id].target, stances[id].source) for id in ids if id in stances}
    claims = {id for id in ids if id in debate.statements and debate.statements[id].instances}
    more = (id for id, s in stances.items() if s.source in claims or (s.source, s.target) in back)
    return list(dict.fromkeys([*ids, *more]))


def _taken(record: AnyProposable) -> AnyProposable:
    return with_values(record, proposed=False, unchecked=True) if record.proposed else record


def _following_drops(document: Document, name: str) -> Reading:
    """A reading does without the proposals that need what it lacks, as it would once they stand."""
    reading = document.readings[name]
    if reading.proposed or not (reading.drop or reading.use):
        return reading
    links, lacking = proposed_links(document), list(reading.drop)
    if reading.use:
        usual, used = (unchanged_graph(document, each).entries for each in (None, name))
        lacking += (id for id in usual if id not in used)
    gone, weakened = consequences(with_records(Entries(), links), *lacking)
    if not (gone or weakened):
        return reading
    dropped = dict.fromkeys([*reading.drop, *gone])
    kept = (link for id, link in (links | weakened).items() if id not in dropped)
    needed = {*ends_of(kept), *outer_part(document).mentions}
    loose = records_at(document, sorted(ends_of(links[id] for id in gone) - needed))
    implicit = (
        id
        for id, each in loose.items()
        if isinstance(each, Statement) and each.proposed and each.reconstructed
    )
    return replace(reading, replace={**weakened, **reading.replace}, drop=(*dropped, *implicit))


def _following_claims(as_if: Document, name: str) -> Reading:
    """In a reading, a new claim loses the instances that are not there, and joins its like."""
    reading, statements = as_if.readings[name], graph_of(as_if, name).statements
    claims: dict[str, Statement] = {}
    claim_of: dict[str, str] = {}
    merged = {}
    for id, claim in statements.items():
        instances = [each for each in claim.instances if each in statements or not claim.unchecked]
        for other in _claims_of(instances, claim_of):
            instances += claims.pop(other).instances
            merged[other] = id
        if claim.instances:
            claims[id] = replace(claim, instances=tuple(dict.fromkeys(instances)))
            claim_of |= dict.fromkeys(instances, id)
    changed = {id: claim for id, claim in claims.items() if claim != statements[id]}
    return replace(
        reading, replace={**reading.replace, **changed}, merge={**reading.merge, **merged}
    )


def _reading_as_accepted(reading: Reading) -> Reading:
    def taken(entry: Entry) -> Entry:
        return _taken(replace(entry, proposed=True) if reading.proposed else entry)

    return _taken(changing_own(reading, taken))


def _loaded_as_accepted(key: str, loaded: LoadedDocument) -> LoadedDocument:
    if loaded.document is None or not has_proposals(loaded.document):
        return loaded
    document = as_accepted(loaded.document)
    names = document.reading_names
    graphs = {name: qualified_graph(key, graph_of(document, name)) for name in names}
    return replace(loaded, document=document, graphs=graphs)


def changing(graph: AnyEntries, change: Callable[[Entry], Entry]) -> AnyEntries:
    """Apply a function to each entry. It must keep the entry's type."""
    sections: dict[str, Any] = {
        section: {id: change(entry) for id, entry in getattr(graph, section).items()}
        for section in SECTIONS.values()
    }
    return replace(graph, **sections)


def changing_own(reading: Reading, change: Callable[[Entry], Entry]) -> Reading:
    """Apply a function to each entry that a reading adds or replaces."""
    replaced = {id: change(entry) for id, entry in reading.replace.items()}
    return replace(reading, add=changing(reading.add, change), replace=replaced)


def settling(document: Document, links: Collection[str]) -> Document:
    """The document with a disposition for each open cue that names one of these links."""
    found = naming(document, links) if document.candidates else {}
    cues = {index: cue for index, cue in found.items() if isinstance(cue, Candidate)}
    return with_records(document, {index: _settled(cue, links) for index, cue in cues.items()})


def _settled(cue: Candidate, links: Container[str]) -> Candidate:
    if cue.disposition or (cue.connector or cue.stance) not in links:
        return cue
    of_connector: Disposition = "lever" if cue.statement else "connector"
    return replace(cue, disposition=of_connector if cue.connector else "stance")


def without_proposals(document: Document) -> Document:
    """The document with no proposal, and no trace of one that was dismissed. Its open cues stay.

    The same goes for a debate's documents.
    """
    loaded = {
        key: replace(each, document=each.document and without_proposals(each.document))
        for key, each in document.loaded.items()
    }
    document = replace(document, loaded=loaded, dismissed=())
    if not has_proposals(document):
        return document
    rest = without_readings(document, document.readings.keys() - document.reading_names)
    issues = {id: each for id, each in document.issues.items() if not each.proposed}
    rest = deleting(replace(rest, issues=issues), proposed_in(document.entries))
    readings = {
        name: unchanged(each, proposed_in({**each.add.entries, **each.replace}))
        for name, each in rest.readings.items()
    }
    return forgetting(replace(rest, readings=readings), every_entry(document))


def without_readings(document: Document, names: Collection[str]) -> Document:
    """A bare main reading goes too, if it was listed only so that these could follow it."""
    if not names:
        return document
    readings = {name: each for name, each in document.readings.items() if name not in names}
    return replace(document, readings={} if readings == {MAIN: Reading()} else readings)


def gist(link: Link) -> tuple[object, ...]:
    """What a proposal has in common with a link that a person made for the same step.

    Whether an objection rebuts or undermines depends on links that may not be accepted yet.
    """
    kind = link.type if isinstance(link, Stance) else None
    return "rebuts" if kind == "undermines" else kind, link.target, frozenset(link.inputs)


def pairs_of(link: Link) -> list[Pair]:
    """Each input of a link with its target, the premise or the source first."""
    return [Pair(id, link.target) for id in link.inputs]


def proposed_in(records: Mapping[str, Proposable]) -> set[str]:
    return {id for id, each in records.items() if each.proposed}


# Saying that a result rests on proposals.

PROPOSED = "?"


class DraftCount(TypedDict):
    """How many statements and links a draft has in all its readings, and how many are proposals."""

    proposed: int
    entries: int


def draft_count(as_if: Document) -> DraftCount:
    """Count a document that `as_accepted` gave."""
    entries = every_entry(as_if).values()
    return {"proposed": sum(each.unchecked for each in entries), "entries": len(entries)}


def draft_warning(count: DraftCount | None) -> str:
    """What stands at the top of such a result. It is empty if nothing is proposed."""
    if not (count and count["proposed"]):
        return ""
    entries = counted(count["entries"], "statement or link", "statements and links")
    verb = "is a proposal" if count["proposed"] == 1 else "are proposals"
    return f"Unchecked draft: {count['proposed']:,} of {entries} {verb} that nobody has accepted."


def draft_heading(count: DraftCount | None) -> list[str]:
    """The same for an outline or a table, with the key to its mark."""
    warning = draft_warning(count)
    return [f"{warning} Each is marked {PROPOSED}"] if warning else []


def unchecked_in(graph: Graph) -> list[str]:
    entries: dict[str, Entry] = {**graph.all_statements, **graph.links}
    return [id for id, each in entries.items() if each.unchecked]
