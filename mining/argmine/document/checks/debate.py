"""Checks of what only a debate has: its documents, its claims, and the wordings that it links."""

from collections.abc import Iterable, Iterator, Mapping

from argmine.document.debate import brought_graphs, reading_of
from argmine.document.findings import Finding
from argmine.document.model import Connector, Document, Evidence, Statement
from argmine.document.origins import origin_key
from argmine.document.qualified import key_of, local_id
from argmine.document.readings import changes_of, every_entry
from argmine.document.spans import Place, quoting_entries, reading_at
from argmine.document.wordings import changed_entries
from argmine.errors import did_you_mean

# A claim takes these from its instances.
_NOT_OF_A_CLAIM = ("span", "at", "strength", "evidence", "axiom")


def form(document: Document) -> Iterator[Finding]:
    if document.is_debate and document.source:
        message = "a debate has 'documents' in place of 'source'. Take one of them out."
        yield Finding("schema", message, ("source",))
    for place, entry in quoting_entries(document).items():
        if isinstance(entry, Statement) and entry.instances:
            yield from _claim(document, place, entry)


def _claim(document: Document, place: Place, claim: Statement) -> Iterator[Finding]:
    reading = reading_at(place)
    # A proof holds the entries of a debate's documents, and not the documents.
    if not (document.is_debate or any(map(key_of, document.statements))):
        message = (
            f"{place[-1]} has instances, but this file has no 'documents'. "
            "Within one text, merge statements that make the same claim."
        )
        yield Finding("schema", message, (*place, "instances"), reading)
    for field in _NOT_OF_A_CLAIM:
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
        name: set(_unusable(debate, changes_of(debate, name).use)) for name in debate.reading_names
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
