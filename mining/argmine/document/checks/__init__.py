"""D5: every finding of a document, in every reading."""

from collections.abc import Iterator
from dataclasses import replace

from argmine.document.checks.of_debate import (
    DEBATE_CHECKS,
    JOINING_CHECKS,
    arising_by_joining,
    broken_documents,
    debates_own,
)
from argmine.document.checks.of_file import (
    DOCUMENT_CHECKS,
    check_set_aside,
    check_source,
    check_span,
    readings,
)
from argmine.document.checks.of_graph import GRAPH_CHECKS, SHAPE_CHECKS, Scope, circles
from argmine.document.findings import Finding
from argmine.document.model import Document, Reading, key_of
from argmine.document.proposals import as_accepted
from argmine.document.spans import QUOTING_FIELDS, Place, Quoter, quoting_entries
from argmine.document.traversal import surroundings


def validate(document: Document) -> list[Finding]:
    """All findings. A fault of the main graph is reported once, not once per reading."""
    return Checker().check(document)


def errors_of_reading(document: Document, reading: str | None) -> list[Finding]:
    """The errors in one reading's changes and in its graph, each at its place in that graph."""
    name = reading or document.main_reading
    in_changes = (each for each in readings(document) if each.reading == name)
    found = [*in_changes, *Checker(only_errors=True).check_graph(document, name)]
    return [finding for finding in found if finding.severity == "error"]


class Checker:
    """Checks one document after each edit, and skips what the edit left as it was."""

    def __init__(self, *, only_errors: bool = False) -> None:
        """`only_errors` skips the slow checks of a graph that never find one."""
        skipped = (circles, arising_by_joining) if only_errors else ()
        self._shape_checks = [
            each for each in (*SHAPE_CHECKS, *JOINING_CHECKS) if each not in skipped
        ]
        self._text: str | None = None
        self._spans: dict[Place, tuple[Quoter, list[Finding]]] = {}
        self._results: dict[object, tuple[object, list[Finding]]] = {}
        # The last document, if accepting its proposals would have brought no error. Then the next
        # one can have such an error only near what has changed.
        self._acceptable: Document | None = None

    def check(self, document: Document) -> list[Finding]:
        quoting = [getattr(document, name) for name in QUOTING_FIELDS]
        # The text of a debate is in its documents, which have checked their own spans.
        spans = iter(()) if document.is_debate else self._check_spans(document)
        findings = [
            *(() if document.is_debate else check_source(document)),
            *self._unless_same("spans", quoting, spans),
            *(each for check in (*DOCUMENT_CHECKS, *DEBATE_CHECKS) for each in check(document)),
            *self.check_readings(document),
        ]
        findings += self._check_proposals(document, findings)
        return debates_own(document, findings) if document.is_debate else findings

    def _unless_same(self, name: object, inputs: object, check: Iterator[Finding]) -> list[Finding]:
        """Run a check only if its inputs differ from those of its last run."""
        if name not in self._results or self._results[name][0] != inputs:
            self._results[name] = inputs, list(check)
        return self._results[name][1]

    def _check_spans(self, document: Document) -> Iterator[Finding]:
        if document.text != self._text:
            self._text, self._spans = document.text, {}
        for place, entry in quoting_entries(document).items():
            known = self._spans.get(place)
            if known is None or known[0] is not entry:
                known = self._spans[place] = entry, list(check_span(document.text, place, entry))
            yield from known[1]
        yield from check_set_aside(document)

    def check_readings(self, document: Document) -> Iterator[Finding]:
        main, *others = document.reading_names
        common = self.check_graph(document, main)
        if not others:
            yield from common
            return
        by_reading = {name: self.check_graph(document, name) for name in others}
        shared, present = set(common), {name: set(found) for name, found in by_reading.items()}
        for finding in common:
            mended = tuple(name for name in others if finding not in present[name])
            yield replace(finding, mended_in=mended) if mended else finding
        for name, findings in by_reading.items():
            for finding in findings:
                if finding not in shared:
                    place = _place_in(name, document.readings[name], finding.place)
                    yield replace(finding, reading=name, place=place, other=())

    def _check_proposals(self, document: Document, known: list[Finding]) -> Iterator[Finding]:
        """The errors that accepting the proposed links and readings would bring."""
        own = document.entries if document.documents else document.links
        last, self._acceptable = self._acceptable, None
        if not any(each.proposed for each in (*own.values(), *document.readings.values())):
            return
        errors = _errors_if_accepted(surroundings(last, document)) if last else []
        if errors or not last:
            errors = _errors_if_accepted(document)
        if errors:
            places = {each.place for each in known if each.code != "open-proposal"}
            yield from (replace(e, code="broken-proposal") for e in errors if e.place not in places)
        elif not document.is_debate:  # whose documents may change too
            self._acceptable = document

    def check_graph(self, document: Document, reading: str) -> list[Finding]:
        scope = Scope.of(document, reading)
        graph = scope.graph
        marks = [(id, s.axiom, s.reconstructed, s.instances) for id, s in graph.statements.items()]
        ends = (graph.connectors, graph.stances, graph.issues, graph.judgements, graph.main_claims)
        shape = (*ends, marks, len(document.statements), scope.proposed_links)
        checks = (each for check in self._shape_checks for each in check(scope))
        found = self._unless_same(("shape", reading), (shape, scope.changes, scope.keys), checks)
        found = [*found, *(finding for check in GRAPH_CHECKS for finding in check(scope))]
        if document.is_debate:
            found = [*broken_documents(document, reading), *_of_the_debate(found, scope.changes)]
        return found


def _errors_if_accepted(document: Document) -> list[Finding]:
    found = Checker(only_errors=True).check_readings(as_accepted(document))
    return [finding for finding in found if finding.severity == "error"]


def _of_the_debate(findings: list[Finding], changes: Reading) -> Iterator[Finding]:
    """A document reports on its own entries, unless the debate's reading has spoilt them."""
    for finding in findings:
        id = str(finding.place[1])
        by_merging = changes.merge and finding.code in ("self-support", "duplicate-connector")
        if by_merging or not key_of(id) or id in changes.replace or finding.missing in changes.drop:
            yield finding


def _place_in(name: str, reading: Reading, place: Place) -> Place:
    """Where the entry at a place of the reading's graph is written."""
    section, id, *rest = place
    if key_of(str(id)) and id not in reading.replace:
        return ("readings", name)
    if id in reading.replace:
        return ("readings", name, "replace", id, *rest)
    return ("readings", name, "add", section, id, *rest) if id in reading.add.entries else place
