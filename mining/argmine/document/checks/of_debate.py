"""Checks of what only a debate has: its documents, its claims, and what arises by joining."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from argmine.document.checks.of_graph import Scope, absent, identity
from argmine.document.digests import changed_entries
from argmine.document.findings import Finding
from argmine.document.joining import REBUTTAL_LIMIT, brought_graphs, issue_past_limit, reading_of
from argmine.document.model import (
    SECTIONS,
    Connector,
    Document,
    Evidence,
    Graph,
    Reading,
    Statement,
    key_of,
    local_id,
)
from argmine.document.readings import changes_of, every_entry
from argmine.document.spans import Place, quoting_entries, reading_at
from argmine.document.traversal import origin_key, support_circles
from argmine.errors import did_you_mean
from argmine.text.words import shorten

# A claim takes these from its instances.
NOT_OF_A_CLAIM = ("span", "at", "strength", "evidence", "axiom")


def form(document: Document) -> Iterator[Finding]:
    if document.is_debate and document.source:
        message = "a debate has 'documents' in place of 'source'. Take one of them out."
        yield Finding("schema", message, ("source",))
    for place, entry in quoting_entries(document).items():
        if isinstance(entry, Statement) and entry.instances:
            yield from claim_form(place, entry)


def claim_form(place: Place, claim: Statement) -> Iterator[Finding]:
    reading = reading_at(place)
    for field in NOT_OF_A_CLAIM:
        if getattr(claim, field):
            message = (
                f"{place[-1]} has instances, so it has no '{field}' of its own. "
                "Take it out, or give it to an instance in its document."
            )
            yield Finding("schema", message, (*place, field), reading)


def chosen_readings(document: Document) -> Iterator[Finding]:
    for key, reference in document.documents.items():
        yield from _reading(document, key, reference.reading, ("documents", key, "reading"), None)
    for name, reading in document.readings.items():
        for key, chosen in reading.use.items():
            place: Place = ("readings", name, "use", key)
            if key in document.documents:
                yield from _reading(document, key, chosen, place, name)
            else:
                hint = did_you_mean(key, document.documents) or " Use a key under 'documents'."
                yield Finding("unknown-reference", f"{key} is no document.{hint}", place, name)


def _reading(
    debate: Document, key: str, chosen: str, place: Place, reading: str | None
) -> Iterator[Finding]:
    loaded = debate.loaded.get(key)
    if chosen and loaded and loaded.document and chosen not in loaded.graphs:
        names = ", ".join(loaded.graphs)
        message = f"{loaded.file} has no reading '{chosen}'. Choose one of: {names}."
        yield Finding("unknown-reference", message, place, reading)


def broken_documents(debate: Document, reading: str) -> Iterator[Finding]:
    """One finding for each document that this reading of the debate cannot use."""
    use = changes_of(debate, reading).use
    for key, reference in debate.documents.items():
        if loaded := debate.loaded.get(key):
            fault = loaded.fault or loaded.errors.get(reading_of(debate, key, use))
        else:  # a missing 'file' is the schema's to report
            fault = reference.file and f"{reference.file} was not read. Load the debate's file."
        if fault:
            message = f"the document {key} cannot be used. {fault}"
            yield Finding("broken-document", message, ("documents", key))


def debates_own(debate: Document, findings: Iterable[Finding]) -> list[Finding]:
    """The findings without those that only follow from a document's being unusable."""
    unusable: dict[str | None, set[str]] = {
        name: set(_unusable(debate, changes_of(debate, name).use))
        for name in debate.readings or debate.reading_names
    }
    # A finding of the main graph holds for every reading, so it stays if any can use the document.
    unusable[None] = unusable[debate.main_reading] = set.intersection(*unusable.values())
    return [each for each in findings if key_of(each.missing) not in unusable[each.reading]]


def _unusable(debate: Document, use: Mapping[str, str]) -> Iterator[str]:
    brought = brought_graphs(debate, use)
    for key in debate.documents:
        if key not in brought or reading_of(debate, key, use) in debate.loaded[key].errors:
            yield key


def wordings(debate: Document) -> Iterator[Finding]:
    for id, version in changed_entries(debate).items():
        message = (
            f"{id} {version.change} after it was linked, and now {version.gist}. "
            "If its links still hold, confirm them in the app, or delete this line."
        )
        yield Finding("changed-statement", message, ("wordings", id), version.reading)


def considered_questions(debate: Document) -> Iterator[Finding]:
    entries = every_entry(debate) if debate.questions else {}
    for id in debate.questions:
        if not (key_of(id) and isinstance(entries.get(id), Connector)):
            message = (
                f"{id} is no connector of a debate's document. Correct its name, or delete this. "
                "A file's own connector has its 'questions' in its entry."
            )
            yield Finding("unknown-reference", message, ("questions", id), missing=id)


def same_evidence(debate: Document) -> Iterator[Finding]:
    """Statements of different documents with the same figures may well report one study."""
    first: dict[Evidence, tuple[str, str]] = {}
    for key, graph in brought_graphs(debate, {}).items():
        for id, statement in graph.statements.items():
            # Many studies share a year or a method, but few a sample or an uncertainty as well.
            if not (
                (evidence := statement.evidence) and (evidence.sample_size or evidence.uncertainty)
            ):
                continue
            origin = origin_key(statement.origin)
            other, its_origin = first.setdefault(evidence, (id, origin))
            if key_of(other) != key and not (origin and its_origin):
                message = (
                    f"{id} has the same evidence as {other}. If they report one study, give both "
                    "the same origin in their documents, so that it can count once."
                )
                yield Finding("same-evidence", message, ("documents", key, local_id(id)))


DEBATE_CHECKS = (form, chosen_readings, wordings, considered_questions, same_evidence)


# Checks of how a reading joins: its instances, and what arises only by joining.


def instances(scope: Scope) -> Iterator[Finding]:
    graph = scope.graph
    claim_of: dict[str, str] = {}
    for claim, statement in graph.statements.items():
        for index, id in enumerate(statement.instances):
            place = ("statements", claim, "instances", index)
            if graph.get(id) is None:
                message = f"{claim} names {absent(scope, id)}"
                yield Finding("unknown-reference", message, place, missing=id)
            elif id not in graph.statements:
                message = (
                    f"{id} is not a statement, so it cannot be one of the statements that make "
                    f"the claim {claim}. Take it out of 'instances'."
                )
                yield Finding("wrong-target", message, place)
            elif graph.statements[id].instances:
                message = (
                    f"{id} is itself a claim with instances. List those instances instead, or "
                    f"merge it with {claim}."
                )
                yield Finding("wrong-target", message, place)
            elif (first := claim_of.setdefault(id, claim)) != claim:
                message = (
                    f"{id} is an instance of both {first} and {claim}, but a statement can make "
                    "only one claim. Take it out of one, or merge the two."
                )
                other = ("statements", first, "instances")
                yield Finding("duplicate-instance", message, place, other=other)


def positions(scope: Scope) -> Iterator[Finding]:
    graph = scope.graph
    for name, issue in graph.issues.items():
        first: dict[str, str] = {}
        for id in issue.positions:
            claim, place = scope.joined.claim_for(id), ("issues", name, "positions")
            if (twin := first.setdefault(claim, id)) != id:
                message = (
                    f"{twin} and {id} make the same claim, so they count as one position of "
                    f"{name}. Name it once."
                )
                yield Finding("same-position", message, place)
            elif scope.joined.statements[claim].axiom and len(issue.positions) > 1:
                message = (
                    f"the axiom {id} is a position of {name}, so the other positions attack it, "
                    "but an axiom is beyond dispute. Take it out of the issue, or take 'axiom' "
                    "off it."
                )
                yield Finding("attacked-axiom", message, place)


def size_of_issues(scope: Scope) -> Iterator[Finding]:
    if id := issue_past_limit(scope.graph):
        message = (
            f"each position rebuts all others on its issue, and with {id} that makes more than "
            f"{REBUTTAL_LIMIT:,} rebuttals. Take positions out, or move issues to another file."
        )
        place = ("documents", key_of(id)) if key_of(id) else ("issues", id, "positions")
        yield Finding("too-large", message, place)


def contradictory_judgements(scope: Scope) -> Iterator[Finding]:
    first: dict[tuple[str, str], str] = {}
    for id, judgement in scope.joined.judgements.items() if scope.graph.judgements else ():
        prefer, over = judgement.prefer, judgement.over
        if (opposite := first.get((over, prefer))) and prefer != over:
            message = (
                f"{opposite} prefers {over} to {prefer}, and {id} prefers {prefer} to {over}. "
                "Delete one of them."
            )
            # Those of two documents can only contradict each other through the debate's claims.
            by_claims = key_of(id) and key_of(id) != key_of(opposite)
            place = ("statements", prefer) if by_claims else ("judgements", id)
            yield Finding("contradictory-judgements", message, place)
        first.setdefault((prefer, over), id)


def idle_judgements(scope: Scope) -> Iterator[Finding]:
    """A reading may well leave out the objection that a judgement is about."""
    if not scope.graph.judgements or scope.changes != Reading() or issue_past_limit(scope.graph):
        return
    deciding = {id for ids in scope.joined.judged_by.values() for id in ids}
    for id, judgement in scope.graph.judgements.items():
        if id not in deciding:
            message = (
                f"{id} decides nothing, as {judgement.over} neither rebuts nor undermines "
                f"{judgement.prefer}. Link the two, or delete the judgement."
            )
            yield Finding("idle-judgement", message, ("judgements", id))


def arising_by_joining(scope: Scope) -> Iterator[Finding]:
    """Notices, since each text may be right by itself. They change no verdict for the worse."""
    if any(map(key_of, scope.graph.statements)):
        for check in (_self_support, _repeats, _circles):
            yield from (replace(finding, by_joining=True) for finding in check(scope.joined))


def _self_support(graph: Graph) -> Iterator[Finding]:
    written = graph.unmerged.links
    for id, link in graph.links.items():
        if link.target in link.inputs and written[id].target not in written[id].inputs:
            if isinstance(link, Connector):
                message = (
                    f"{id} links two statements that both make the claim {link.target}, so it "
                    "adds no support."
                )
                yield Finding("self-support", message, _place(graph, [id]))
            else:
                message = (
                    f"{id} sets two statements against each other that are both said to make the "
                    f"claim {link.target}. Check that they do make the same claim."
                )
                yield Finding("self-attack", message, _place(graph, [id]))


def _repeats(graph: Graph) -> Iterator[Finding]:
    first: dict[object, str] = {}
    written = graph.unmerged.connectors
    for id, connector in graph.connectors.items():
        twin = first.setdefault(identity(connector), id)
        if key_of(twin) != key_of(id) or identity(written[twin]) != identity(written[id]):
            message = (
                f"{id} has the same premises and conclusion as {twin}, once the documents are "
                "joined."
            )
            yield Finding("duplicate-connector", message, _place(graph, [id, twin]))


def _circles(graph: Graph) -> Iterator[Finding]:
    if not (circles := support_circles(graph)):
        return
    alone = [each for each in support_circles(graph.unmerged) if len(set(map(key_of, each))) == 1]
    known = set(map(frozenset, alone))
    for circle in circles:
        if frozenset(circle) not in known:
            message = (
                f"{shorten(', '.join(circle))} support one another in a circle, once the "
                "documents are joined. Each statement keeps the support that it had."
            )
            yield Finding("circular-support", message, _place(graph, circle))


def _place(graph: Graph, links: list[str]) -> Place:
    """The debate's own entry that has most to do with these links: one of them, or a claim."""
    entries = [(id, entry) for id in links if (entry := graph.get(id))]
    entries += [(id, end) for _, link in entries for id in link.mentions if (end := graph.get(id))]
    own = ((SECTIONS[type(entry)], id) for id, entry in entries if not key_of(id))
    return next(own, ("connectors", links[0]))


JOINING_CHECKS = (
    instances,
    positions,
    size_of_issues,
    contradictory_judgements,
    idle_judgements,
    arising_by_joining,
)
