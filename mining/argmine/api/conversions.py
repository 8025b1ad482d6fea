"""A document as other libraries want it: rows for pandas, a networkx graph, a spaCy Doc."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

from argmine.api.files import Annotation, as_file, as_inputs
from argmine.document.fields import fields_of
from argmine.document.model import SECTIONS, Connector, Graph, Record
from argmine.errors import WrongCallError
from argmine.formats.exporter import subject_of
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import DEFAULTS, Options, options_of
from argmine.reasoning.ratings import counts
from argmine.signatures import checked
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.inputs import with_names
from argmine.text.quotes import extent

if TYPE_CHECKING:
    from networkx import DiGraph
    from spacy.tokens import Doc

_Row = dict[str, Any]
_SECTIONS = (*SECTIONS.values(), "candidates")
_NO_VERDICT = dict.fromkeys(("status", "weight", "rated", "standard"))


@checked
def to_records(
    documents: Annotation | Iterable[Annotation],
    reading: str | None = None,
    *,
    section: Annotated[str, _SECTIONS] = "statements",
    all_readings: bool = False,
    **options: Any,
) -> list[_Row]:
    """A flat dict for each statement with its verdict, ready for `pandas.DataFrame`.

    Give one or more documents, files or folders. `section` may also be connectors, stances or
    candidates. All rows of a section have the same keys, with None where a value is not set. A
    proposal has no verdict. `options` are as for `extensions`.

    >>> import argmine
    >>> rows = argmine.to_records(argmine.example("ruling"), all_readings=True)
    >>> [(row["reading"], row["status"]) for row in rows if row["main_claim"]]
    [('R-answered', 'accepted'), ('R-aside', 'unsupported')]
    """
    if reading is not None and all_readings:
        raise WrongCallError("choose one reading or all of them, not both.")
    records: list[_Row] = []
    for given, name in with_names(as_inputs(documents, "documents")):
        file = given.open()
        if section == "candidates":  # all readings share them
            cues = enumerate(file.anchored.candidates)
            records += ({"document": name, "index": index, **_flat(cue)} for index, cue in cues)
            continue
        main = file.document.main_reading
        for each in file.document.reading_names if all_readings else [reading or main]:
            rows = _rows(file.graph(each), options_of(file, options))[section]
            rows = {**rows, **_proposals(file)[section]}
            records += ({"document": name, "reading": each, "id": id, **rows[id]} for id in rows)
    return records


@checked
def to_networkx(document: Annotation, reading: str | None = None, **options: Any) -> "DiGraph[str]":
    """A reading as a directed graph, with a node for each statement, connector and stance.

    A link is a node because it may have several inputs, and may be undercut. Edges lead from each
    input to its link, and from the link to its target. A node has its `kind` and the values that
    `to_records` gives it. An edge has its `role`, and the link's `type`: supports, rebuts, etc.
    In a debate, an edge also leads from each instance to its claim.

    >>> import argmine
    >>> graph = argmine.to_networkx(argmine.example())
    >>> graph.nodes["S1"]["status"], graph.edges["A1", "T4"]
    ('accepted', {'role': 'target', 'type': 'undercuts'})
    """
    from networkx import DiGraph

    file = as_file(document)
    reading = reading or file.document.main_reading
    graph = file.graph(reading)
    network: DiGraph[str] = DiGraph(document=file.name, reading=reading)
    for section, rows in _rows(graph, options_of(file, options)).items():
        for id, row in rows.items():
            # GraphML and GEXF cannot hold None.
            values = {key: value for key, value in row.items() if value is not None}
            network.add_node(id, kind=section.removesuffix("s"), **values)
    for id, link in graph.links.items():
        if isinstance(link, Connector):
            kind, end, roles = "supports", "conclusion", {s: str(role) for role, s in link.roles}
        else:
            kind, end = str(link.type), "target"
            roles = dict.fromkeys(link.inputs, "joint") | {link.source: "source"}
        network.add_edges_from((s, id, {"role": role, "type": kind}) for s, role in roles.items())
        network.add_edge(id, link.target, role=end, type=kind)
    for claim, statement in graph.statements.items():
        for instance in statement.instances:
            network.add_edge(instance, claim, role="instance", type="same")
    return network


@checked
def to_spacy(document: Annotation, reading: str | None = None) -> "Doc":
    """The text as a spaCy Doc, with the span groups `statements`, `proposals` and `cues`.

    A span's `id_` is its statement's ID, or for a cue that of its link. The reading's statements,
    connectors and stances are in `doc.user_data["argmine"]`, with the keys of the file.
    A debate's texts follow one another in one Doc.

    >>> import argmine
    >>> doc = argmine.to_spacy(argmine.example())
    >>> span = doc.spans["statements"][0]
    >>> span.id_, span.label_, span.text
    ('S1', 'main_claim', 'The council should open the library on Sundays')
    """
    from argmine.formats.spacy import to_doc

    file = as_file(document)
    subject, _ = subject_of(file, file.name, reading, DEFAULTS)
    return to_doc(subject)


def _rows(graph: Graph, options: Options) -> Mapping[str, Mapping[str, _Row]]:
    """By section and ID."""
    evaluation = Evaluation(graph, options)
    statuses, weights = evaluation.statuses, evaluation.weights
    statements = {
        id: {
            "text": statement.text,
            "main_claim": graph.is_main(id),
            "status": statuses[id],
            "weight": weights.strength[id],
            "rated": weights.rated[id],
            "standard": weights.standard[id],
            **_flat(statement),
        }
        for id, statement in graph.all_statements.items()
    }
    return {
        "statements": statements,
        "connectors": {
            id: {**_flat(each), "push": weights.push.get(id)}
            for id, each in graph.connectors.items()
        },
        "stances": {
            id: {**_flat(each), "push": weights.push.get(id), "counts": counts(each, options)}
            for id, each in graph.stances.items()
        },
    }


def _proposals(file: AnnotationFile) -> dict[str, dict[str, _Row]]:
    no_verdict: dict[str, _Row] = {
        "statements": {"text": None, "main_claim": False, **_NO_VERDICT},
        "connectors": {"push": None},
        "stances": {"push": None, "counts": False},
    }
    return {
        section: {
            id: unset | _flat(each)
            for id, each in getattr(file.anchored, section).items()
            if each.proposed
        }
        for section, unset in no_verdict.items()
    }


def _flat(record: Record) -> _Row:
    """Every declared field as one plain value. Those of an inner record are spread out."""
    row: _Row = {}
    for name, field in fields_of(type(record)).items():
        value = getattr(record, name)
        if field.bookkeeping:
            continue
        if field.record:
            inner = _flat(value or field.record())
            row |= {name if key == "status" else key: each for key, each in inner.items()}
        elif name == "at":
            row["start"], row["end"] = extent(value) if value else (None, None)
        elif isinstance(value, Mapping):
            row[name] = " ".join(f"{key}={each}" for key, each in value.items()) or None
        elif isinstance(value, tuple):
            row[name] = " ".join(map(str, value)) or None
        else:
            row[name] = None if value == "" else value
    return row
