"""Every format that argmine writes or reads. The lambdas put off each import until it is needed."""

from argmine import formats
from argmine.errors import ArgmineError, did_you_mean
from argmine.exporting.format import AllReadings, ExportFormat, OneReading
from argmine.importing.format import ImportFormat, ResultsFormat

_EXPORTS: list[ExportFormat] = [
    OneReading(
        "propstore",
        "propstore's YAML store and SQLite sidecar",
        "",
        lambda: formats.propstore.store.write,
        store=lambda: formats.propstore.store.Store,
        framework="claims",
        prefers_debates=True,
    ),
    OneReading(
        "propstore-batch",
        "propstore's source batches",
        "",
        lambda: formats.propstore.batch.write,
        framework="claims",
        prefers_debates=True,
    ),
    OneReading(
        "apx", "Dung framework as ASPARTIX facts", ".apx", lambda: formats.frameworks.write_apx
    ),
    OneReading(
        "tgf",
        "Dung framework in Trivial Graph Format",
        ".tgf",
        lambda: formats.frameworks.write_tgf,
    ),
    OneReading("i23", "Dung framework for ICCMA 2023", ".af", lambda: formats.frameworks.write_i23),
    OneReading("xaif", "xAIF for OVA and AIFdb", ".json", lambda: formats.xaif.write),
    OneReading("brat", "brat standoff", ".ann", lambda: formats.brat.write),
    OneReading("inception", "UIMA XMI for INCEpTION", ".xmi", lambda: formats.inception.write),
    OneReading("argdown", "Argdown text", ".argdown", lambda: formats.argdown.write),
    OneReading("mermaid", "Mermaid diagram", ".mmd", lambda: formats.mermaid.write),
    OneReading("dot", "Graphviz diagram", ".dot", lambda: formats.dot.write),
    OneReading(
        "csv", "table for a spreadsheet", ".csv", lambda: formats.csv.write, layout="joinable"
    ),
    OneReading(
        "spacy",
        "spaCy's DocBin, with span groups",
        ".spacy",
        lambda: formats.spacy.write,
        layout="joinable",
        join=lambda: formats.spacy.join,
    ),
    AllReadings(
        "html",
        "report for a browser",
        ".html",
        lambda: formats.html.write,
        index=lambda: formats.html.gather,
    ),
    AllReadings(
        "atip", "ATIP records as JSON Lines", ".jsonl", lambda: formats.atip.write, layout="joined"
    ),
]
# A file is read by the first of these that recognises it.
_IMPORTS = [
    ImportFormat("xaif", "xAIF, as OVA3 saves it", (".json",), lambda: formats.xaif),
    ImportFormat("ova2", "OVA2 JSON", (".json",), lambda: formats.ova),
    ImportFormat("arguebuf", "arguebuf JSON", (".json",), lambda: formats.arguebuf),
    ImportFormat("aifdb", "AIFdb JSON", (".json",), lambda: formats.aifdb),
    ImportFormat(
        "inception",
        "UIMA XMI or CAS JSON",
        (".xmi", ".xml", ".json"),
        lambda: formats.inception,
        named_by_zip=True,
    ),
    ImportFormat("microtext", "microtext XML", (".xml",), lambda: formats.microtext),
    ImportFormat("cdcp", "CDCP's NAME.ann.json", (".json",), lambda: formats.cdcp),
    ImportFormat("labelstudio", "Label Studio JSON", (".json",), lambda: formats.labelstudio),
    ImportFormat("prodigy", "Prodigy JSON Lines", (".jsonl", ".json"), lambda: formats.prodigy),
    ImportFormat(
        "doccano",
        "doccano JSON Lines",
        (".jsonl", ".json"),
        lambda: formats.doccano,
        texts=lambda file: formats.doccano.texts(file),
    ),
    ImportFormat("brat", "brat standoff", (".ann",), lambda: formats.brat),
]
_RESULTS = [
    ResultsFormat(
        "atip",
        "a classifier's argument types (only with --from)",
        lambda results, folder, force: formats.atip.import_results(results, folder, force=force),
    ),
]

EXPORT_FORMATS = {format.name: format for format in _EXPORTS}
IMPORT_FORMATS = {format.name: format for format in _IMPORTS}
RESULTS_FORMATS = {format.name: format for format in _RESULTS}


def export_format(name: str) -> ExportFormat:
    if name not in EXPORT_FORMATS:
        choices = f" Choose one of: {', '.join(EXPORT_FORMATS)}."
        remedy = did_you_mean(name, EXPORT_FORMATS) or choices
        raise ArgmineError(f"'{name}' is no export format.{remedy}")
    return EXPORT_FORMATS[name]
