"""Every format that argmine writes or reads. The lambdas put off each import until it is needed."""

from argmine import formats
from argmine.errors import ArgmineError, did_you_mean
from argmine.exporting.format import AllReadings, EachReading, ExportFormat
from argmine.importing.format import ImportFormat

_EXPORTS = [
    ExportFormat(
        "propstore",
        "propstore's YAML store and SQLite sidecar",
        "",
        lambda: EachReading(formats.propstore.store.write, store=formats.propstore.store.Store),
        framework="claims",
    ),
    ExportFormat(
        "propstore-batch",
        "propstore's source batches",
        "",
        lambda: EachReading(formats.propstore.batch.write),
        framework="claims",
    ),
    ExportFormat(
        "apx",
        "Dung framework as ASPARTIX facts",
        ".apx",
        lambda: EachReading(formats.frameworks.write_apx),
    ),
    ExportFormat(
        "tgf",
        "Dung framework in Trivial Graph Format",
        ".tgf",
        lambda: EachReading(formats.frameworks.write_tgf),
    ),
    ExportFormat(
        "i23",
        "Dung framework for ICCMA 2023",
        ".af",
        lambda: EachReading(formats.frameworks.write_i23),
    ),
    ExportFormat(
        "xaif", "xAIF for OVA and AIFdb", ".json", lambda: EachReading(formats.xaif.write)
    ),
    ExportFormat("brat", "brat standoff", ".ann", lambda: EachReading(formats.brat.write)),
    ExportFormat(
        "inception", "UIMA XMI for INCEpTION", ".xmi", lambda: EachReading(formats.inception.write)
    ),
    ExportFormat("argdown", "Argdown text", ".argdown", lambda: EachReading(formats.argdown.write)),
    ExportFormat("mermaid", "Mermaid diagram", ".mmd", lambda: EachReading(formats.mermaid.write)),
    ExportFormat("dot", "Graphviz diagram", ".dot", lambda: EachReading(formats.dot.write)),
    ExportFormat(
        "csv", "table for a spreadsheet", ".csv", lambda: EachReading(formats.csv.write), "joinable"
    ),
    ExportFormat(
        "html",
        "report for a browser",
        ".html",
        lambda: AllReadings(formats.html.write, index=formats.html.index),
    ),
    ExportFormat(
        "atip",
        "ATIP records as JSON Lines",
        ".jsonl",
        lambda: AllReadings(formats.atip.write),
        "joined",
    ),
]

# A file is read by the first of these that recognises it.
_IMPORTS = [
    ImportFormat(
        "xaif",
        "xAIF",
        (".json",),
        lambda file: formats.xaif.recognises(file),
        lambda file, _: [formats.xaif.read(file)],
    ),
    ImportFormat(
        "aifdb",
        "AIFdb JSON",
        (".json",),
        lambda file: formats.xaif.recognises_aifdb(file),
        lambda file, _: [formats.xaif.read(file)],
    ),
    ImportFormat(
        "inception",
        "UIMA XMI or CAS JSON",
        (".xmi", ".xml", ".json", ".zip"),
        lambda file: formats.inception.recognises(file),
        lambda file, names: formats.inception.read(file, names),
    ),
    ImportFormat(
        "microtext",
        "microtext XML",
        (".xml",),
        lambda file: formats.microtext.recognises(file),
        lambda file, _: [formats.microtext.read(file)],
    ),
    ImportFormat(
        "brat",
        "brat standoff",
        (".ann",),
        lambda file: formats.brat.recognises(file),
        lambda file, names: [formats.brat.read(file, names)],
    ),
]

EXPORT_FORMATS = {format.name: format for format in _EXPORTS}
IMPORT_FORMATS = {format.name: format for format in _IMPORTS}
# Until the app has changed over.
FORMATS = EXPORT_FORMATS
Format = ExportFormat


def export_format(name: str) -> ExportFormat:
    if name not in EXPORT_FORMATS:
        choices = f" Choose one of: {', '.join(EXPORT_FORMATS)}."
        remedy = did_you_mean(name, EXPORT_FORMATS) or choices
        raise ArgmineError(f"'{name}' is no export format.{remedy}")
    return EXPORT_FORMATS[name]
