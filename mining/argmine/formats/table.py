"""Every format that argmine writes or reads.

A row names its code instead of importing it, so that using one format does not load them all.
"""

from dataclasses import KW_ONLY, dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal

from argmine.errors import ArgmineError, did_you_mean

if TYPE_CHECKING:
    from argmine.formats.foreign_file import ForeignFile


def load(name: str) -> Any:
    """Something in a module of argmine, such as `formats.diagrams:write_dot`."""
    return resolve_name(f"argmine.{name}")


@dataclass(frozen=True)
class ExportFormat:
    name: str
    summary: str
    suffix: str  # of the main file; empty if an output is a folder
    writer: str  # makes an `Output` of a `Subject`, or of a list of them if it holds all readings
    _: KW_ONLY
    all_readings: bool = False
    # Do outputs get a file each, share one if a file is named, or always share one?
    layout: Literal["each", "joinable", "joined"] = "each"
    join: str = ""  # makes one file of several outputs, unless they are texts to put end to end
    index: str = ""  # makes an `Output` of the `Part`s in a folder
    store: str = ""  # a class that lays out a folder itself, from the outputs' payloads
    twin: str = ""  # the same in another form, which is written to a file with its suffix
    # It is a page or a picture, which is not written where it would be empty.
    is_for_people: bool = False

    @property
    def is_folder(self) -> bool:
        """Such an output keeps a debate's documents apart, and so can stand in for them."""
        return not self.suffix


@dataclass(frozen=True)
class ImportFormat:
    name: str
    summary: str
    suffixes: tuple[str, ...]  # of the files to look at in a folder; none if it must be named
    # Its `is_NAME` recognises a `ForeignFile`, and `read_NAME` makes one `Imported` or several.
    module: str
    _: KW_ONLY
    # The tool calls a file after its user, so one that is alone in a ZIP takes the ZIP's name.
    named_by_zip: bool = False
    texts: str = ""  # tells apart the texts in a file, if the tool writes one for each annotator

    def recognises(self, file: "ForeignFile") -> bool:
        return bool(load(f"formats.{self.module}:is_{self.name}")(file))

    @property
    def read(self) -> Any:
        return load(f"formats.{self.module}:read_{self.name}")


# In the order in which they are offered: what people read, and then what other tools do.
_EXPORTS = (
    ExportFormat(
        "html",
        "report for a browser",
        ".html",
        "report:write",
        all_readings=True,
        index="report:gather",
        is_for_people=True,
    ),
    ExportFormat(
        "memo",
        "memo to hand on, in Markdown",
        ".md",
        "report.memo:write_markdown",
        twin="memo-docx",
        is_for_people=True,
    ),
    ExportFormat(
        "memo-docx",
        "the memo for Word",
        ".docx",
        "report.memo:write_docx",
        twin="memo",
        is_for_people=True,
    ),
    ExportFormat(
        "mermaid", "Mermaid diagram", ".mmd", "formats.diagrams:write_mermaid", is_for_people=True
    ),
    ExportFormat(
        "dot", "Graphviz diagram", ".dot", "formats.diagrams:write_dot", is_for_people=True
    ),
    ExportFormat(
        "csv", "table for a spreadsheet", ".csv", "formats.datasets:write_csv", layout="joinable"
    ),
    ExportFormat(
        "argdown", "Argdown text", ".argdown", "formats.diagrams:write_argdown", is_for_people=True
    ),
    ExportFormat("xaif", "xAIF for OVA and AIFdb", ".json", "formats.aif.writer:write"),
    ExportFormat(
        "propstore",
        "propstore's YAML store and SQLite sidecar",
        "",
        "formats.propstore.store:write",
        store="formats.propstore.store:Store",
    ),
    ExportFormat(
        "propstore-batch",
        "propstore's source batches",
        "",
        "formats.propstore.source_batches:write",
    ),
    ExportFormat("apx", "Dung framework as ASPARTIX facts", ".apx", "formats.dung_files:write_apx"),
    ExportFormat(
        "tgf", "Dung framework in Trivial Graph Format", ".tgf", "formats.dung_files:write_tgf"
    ),
    ExportFormat("i23", "Dung framework for ICCMA 2023", ".af", "formats.dung_files:write_i23"),
    ExportFormat("brat", "brat standoff", ".ann", "formats.spans.brat:write"),
    ExportFormat("inception", "UIMA XMI for INCEpTION", ".xmi", "formats.spans.inception:write"),
    ExportFormat(
        "spacy",
        "spaCy's DocBin, with span groups",
        ".spacy",
        "formats.spacy:write",
        layout="joinable",
        join="formats.spacy:join",
    ),
    ExportFormat(
        "jsonl",
        "training data as JSON Lines",
        ".jsonl",
        "formats.datasets:write_jsonl",
        layout="joinable",
    ),
    ExportFormat(
        "conll",
        "BIO tags with link targets",
        ".conll",
        "formats.datasets:write_conll",
        layout="joinable",
    ),
    ExportFormat(
        "atip",
        "ATIP records as JSON Lines",
        ".jsonl",
        "formats.atip:write",
        all_readings=True,
        layout="joined",
    ),
)
# A file is read by the first of these that recognises it.
_IMPORTS = (
    ImportFormat("xaif", "xAIF, as OVA3 saves it", (".json",), "aif.reader"),
    ImportFormat("ova2", "OVA2 JSON", (".json",), "aif.dialects"),
    ImportFormat("arguebuf", "arguebuf JSON", (".json",), "aif.dialects"),
    ImportFormat("aifdb", "AIFdb JSON", (".json",), "aif.dialects"),
    ImportFormat(
        "inception",
        "UIMA XMI or CAS JSON",
        (".xmi", ".xml", ".json"),
        "spans.inception",
        named_by_zip=True,
    ),
    ImportFormat("microtext", "microtext XML", (".xml",), "microtext"),
    ImportFormat("cdcp", "CDCP's NAME.ann.json", (".json",), "spans.tasks"),
    ImportFormat("labelstudio", "Label Studio JSON", (".json",), "spans.labelstudio"),
    ImportFormat("prodigy", "Prodigy JSON Lines", (".jsonl", ".json"), "spans.tasks"),
    ImportFormat(
        "doccano",
        "doccano JSON Lines",
        (".jsonl", ".json"),
        "spans.tasks",
        texts="formats.spans.tasks:doccano_texts",
    ),
    ImportFormat("brat", "brat standoff", (".ann",), "spans.brat"),
    ImportFormat("kialo", "a discussion from Kialo", (".txt",), "kialo"),
    # It makes no documents. Its results are stored beside annotation files that exist.
    ImportFormat("atip", "a classifier's argument types (only with --from)", (), "atip"),
)

EXPORT_FORMATS = {format.name: format for format in _EXPORTS}
IMPORT_FORMATS = {format.name: format for format in _IMPORTS}


def export_format(name: str, out: str = "") -> ExportFormat:
    if name not in EXPORT_FORMATS:
        choices = f" Choose one of: {', '.join(EXPORT_FORMATS)}."
        remedy = did_you_mean(name, EXPORT_FORMATS) or choices
        raise ArgmineError(f"'{name}' is no export format.{remedy}")
    twin = EXPORT_FORMATS.get(EXPORT_FORMATS[name].twin)
    return twin if twin and out.lower().endswith(twin.suffix) else EXPORT_FORMATS[name]
