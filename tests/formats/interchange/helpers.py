"""Small foreign files, and the way from a document through a format and back."""

import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path
from xml.sax.saxutils import quoteattr

from argmine.document.checks import validate
from argmine.document.joining import joined
from argmine.document.readings import graph_of
from argmine.document.spans import anchored
from argmine.errors import ArgmineError
from argmine.formats.aif.writer import write
from argmine.formats.foreign_file import ForeignFile, Names
from argmine.formats.import_inputs import format_of, read_as
from argmine.formats.losses import losses
from argmine.formats.output import Subject
from argmine.formats.spans import brat, inception
from argmine.reasoning.options import DEFAULTS
from argmine.storage.annotation_file import new_file, parse_file
from tests.documents import document_from

WRITERS = {"xaif": write, "brat": brat.write, "inception": inception.write}

TEXT = "😀 Men, being born, die. Al is a man, so Al dies.\nBut Al is\na god, they say."
ANNOTATION = """
    language: en
    main_claims: [dies]
    statements:
      men: {text: "Men die.", span: "Men … die", strength: strong}
      man: {text: "Al is a man.", span: "Al is a man", note: "Two\\nlines"}
      dies: {text: "Al dies.", span: "Al dies"}
      god: {text: "Al is a god.", span: "Al is a god"}
      gods: {text: "Gods do not die.", reconstructed: true}
    candidates:
      - {cue: so, disposition: connector, connector: T7}
      - {cue: they say, disposition: content}
    connectors:
      T7: {conclusion: dies, premise: men, lever_statement: man}
    stances:
      A3: {type: undercuts, source: god, target: T7, joint_with: [gods], outweighed: true}
    readings:
      main: {}
      plain: {drop: [A3, gods]}
"""


def example():
    return anchored(document_from(ANNOTATION, TEXT))


def written(format, document, reading=None):
    document = anchored(document)
    reading = reading or document.main_reading
    graph = joined(graph_of(document, reading))
    subject = Subject("doc", Path("doc.yaml"), document, reading, graph, DEFAULTS)
    output = WRITERS[format](subject)
    return replace(output, losses=losses([subject], output))


def results_of(file, **mapping):
    """What a file imports as. Every document must survive being saved, and have no errors."""
    results = list(read_as(format_of(file), replace(file, names=Names.mapped(mapping))))
    for result in results:
        if isinstance(result, ArgmineError):
            raise result
        saved = parse_file(Path("a.yaml"), new_file(Path("a.yaml"), result.document).to_bytes())
        assert not saved.form_findings
        assert saved.document == result.document
        findings = validate(replace(saved.document, text=result.document.text))
        assert [finding for finding in findings if finding.severity == "error"] == []
    return results


def as_bytes(content):
    content = json.dumps(content) if isinstance(content, dict | list) else content
    return content.encode() if isinstance(content, str) else content


def all_imported(content, **mapping):
    return results_of(ForeignFile(Path("nowhere", "doc"), as_bytes(content)), **mapping)


def imported(content, **mapping):
    [result] = all_imported(content, **mapping)
    return result


def listed(result):
    return {item.id: item.remark for item in result.items if item.remark}


def imported_brat(folder, text, records, **mapping):
    (folder / "doc.txt").write_bytes(text.encode())
    [result] = results_of(ForeignFile(folder / "doc.ann", records.encode()), **mapping)
    return result


def round_trip(folder, format, document):
    files = written(format, document).files
    if format == "brat":
        return imported_brat(folder, files[".txt"], files[".ann"])
    return imported(next(iter(files.values())))


def words(document, entry):
    return [document.text[start:end] for start, end in entry.at]


def fates(result):
    return {item.id: item.outcome for item in result.items}


def aif(nodes, edges, **rest):
    """Nodes as {ID: "TYPE text"}, and edges as "a>b b>c"."""
    graph = {
        "nodes": [
            {"nodeID": id, "type": type, "text": text}
            for id, (type, _, text) in ((id, node.partition(" ")) for id, node in nodes.items())
        ],
        "edges": [
            dict(zip(("fromID", "toID"), edge.split(">"), strict=True)) for edge in edges.split()
        ],
    }
    return {"AIF": graph, **rest}


def xmi(text, body):
    return (
        '<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore" '
        f'xmlns:c="http:///webanno/custom.ecore"><cas:NULL xmi:id="0"/>{body}'
        f'<cas:Sofa xmi:id="1" sofaID="_InitialView" sofaString={quoteattr(text)}/></xmi:XMI>'
    )


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), as_bytes(content), compression)
    return buffer.getvalue()
