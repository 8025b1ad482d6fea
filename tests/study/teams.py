"""Small teams for tests: each annotator is a change to one annotation of one text."""

from dataclasses import replace

from argmine import edits
from argmine.document.ids import renamed
from argmine.document.model import Connector, Stance
from argmine.document.spans import anchored, new_document
from argmine.storage.annotation_file import new_file
from argmine.storage.project import source_reference
from tests.documents import document_from, span_in

TEXT = (
    "We should build the tram, since demand is high. Buses would do, some say. "
    "But buses are full, so they cannot take more riders. Besides, the air would be cleaner."
)
BASE = anchored(
    document_from(
        """
        finished: true
        main_claims: [S1]
        statements:
          S1: {text: We should build the tram., span: We should build the tram}
          S2: {text: Demand is high., span: demand is high}
          S3: {text: Buses would do., span: Buses would do}
          S4: {text: Buses are full., span: buses are full}
          S5: {text: High demand should be met., reconstructed: true}
          S6: {text: The air would be cleaner., span: the air would be cleaner}
        candidates:
          - {cue: since, disposition: connector, connector: T1}
          - {cue: some say, disposition: content}
          - {cue: But, disposition: stance, stance: A2}
          - {cue: Besides, disposition: connector, connector: T2}
        connectors:
          T1: {conclusion: S1, premise: S2, lever_statement: S5}
          T2: {conclusion: S1, premise: S6}
        stances:
          A1: {type: rebuts, source: S3, target: S1}
          A2: {type: undercuts, source: S4, target: A1}
        """,
        TEXT,
    )
)
SWAPPED = edits.swap(BASE, "T1")
RETARGETED = edits.put(BASE, "T2", Connector("S2", "S6"))
REBUTTING = edits.put(BASE, "A2", Stance("rebuts", "S4", "S3"))


def moved(document, id, words):
    return edits.set_span(document, id, span_in(document.text, words))


def without(document, id):
    """The document without an entry, and without the cues that pointed to it."""
    after = edits.delete(document, id)
    pairs = zip(document.candidates, after.candidates, strict=True)
    return replace(after, candidates=tuple(new for old, new in pairs if old == new))


def renumbered(document):
    """The same document with its IDs dealt out anew, and its statements in reverse order."""
    ids = list(document.entries)
    other = renamed(document, dict(zip(ids, [*ids[1:], ids[0]], strict=True)))
    return replace(other, statements=dict(reversed(other.statements.items())))


def write(project, annotator, document, name="tram"):
    source = project / "corpora" / f"{name}.txt"
    path = project / "annotations" / annotator / f"{name}.yaml"
    for folder in (source.parent, path.parent):
        folder.mkdir(parents=True, exist_ok=True)
    source.write_bytes(document.text.encode())
    digest = new_document(document.text).source_sha256
    document = replace(document, source=source_reference(source, path), source_sha256=digest)
    path.write_bytes(new_file(path, document).to_bytes())
    return path


def write_team(project, name="tram", **documents):
    """Returns the annotators' folders."""
    return [write(project, who, document, name).parent for who, document in documents.items()]
