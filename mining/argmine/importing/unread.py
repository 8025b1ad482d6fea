"""Formats that argmine knows of and does not import, so that it can say what to do instead."""

import re

from argmine.errors import ArgmineError
from argmine.importing.syntax import ForeignFile

_XMI = "Export it from INCEpTION or WebAnno as UIMA CAS XMI instead."
_AIF = "Convert it to AIF JSON first, with arguebuf or AIFdb."
_BRAT = "Convert it to brat standoff first."
_TEXT = "It is a source with no annotations. To start on it, run: argmine annotate"
_HEAD = 20_000

# A sign near the start of the file, the format's name, and the remedy.
_FORMATS = (
    (r"\A#FORMAT=WebAnno|\A# ?webanno\.", "WebAnno TSV", _XMI),
    (r"\A\xac\xed|\A(?:UIMA|AMIU)", "a binary UIMA CAS", _XMI),
    (r"<CAS[\s>]", "UIMA XCAS", _XMI),
    (r"<typeSystemDescription", "a UIMA type system", "Name the XMI file that goes with it."),
    (
        r'\A\s*\[.*"annotation_id"\s*:',
        "Label Studio's JSON-MIN",
        "It has no relations. Export as JSON instead.",
    ),
    (
        r"\A[^\n{]*\bannotation_id\b",
        "a table from Label Studio",
        "It has no relations. Export as JSON instead.",
    ),
    (r'\A\s*\{[^\n{]*"connector"\s*:', "a classifier's results", "To store them, add --from atip."),
    (
        r"\A\s*(?:```|//|/\*|#)[^\n]*\n\s*(?:\[\s*)?\{",
        "JSON after a line of other text",
        "Remove that line.",
    ),
    (r"<ARG[\s>]", "Araucaria's AML", _AIF),
    (r"arg\.dundee\.ac\.uk/aif#", "AIF in RDF", "Download the map from AIFdb as JSON instead."),
    (r'\A\s*\{.*"arguments"\s*:.*"(?:statements|members)"\s*:', "Argdown's JSON", _AIF),
    (r"\A(?:===\s*\n|(?:[^<]*\n)?[\[<][^\n\[\]<>]+[\]>]: )", "Argdown", _AIF),
    (r"\ADiscussion Title:", "a discussion from Kialo", _AIF),
    (r"<(?:caf|lkif)[\s>]", "a graph from Carneades", _AIF),
    (r"<graphml[\s>]", "GraphML", _AIF),
    (r"<rst[\s>]", "an RST tree", _BRAT),
    (r"<GateDocument[\s>]", "GATE XML", _BRAT),
    (r"<collection[\s>].*<passage[\s>]", "BioC XML", _BRAT),
    (r"<(?:TEI|teiCorpus)[\s>]", "TEI XML", _BRAT),
    (r"\A-DOCSTART-|\A# (?:sent_id|newdoc|global\.columns)|\t[BI]-\w", "CoNLL", _BRAT),
    (r"\A\s*(?:arg\(|p af \d)", "a Dung framework", "To solve it, run: argmine solve"),
    (r"(?:\A|\n)(?:statements|documents):", "an annotation file of argmine", "It opens as it is."),
    (r"\A%PDF-", "a PDF", _TEXT),
    (r"\APK\x03\x04", "an Office document", _TEXT),
    (r"(?i)\A\s*<(?:!doctype html|html)", "a web page", _TEXT),
    (r"\A(?:\x1f\x8b|7z\xbc\xaf|Rar!|BZh\d)", "an archive other than a ZIP", "Unpack it first."),
)


def refusal_by_name(file: ForeignFile) -> str | None:
    """What to say of a file in one of these formats."""
    try:
        head = file.text[:_HEAD]
    except ArgmineError:  # the signs of a binary format are bytes
        head = file.data[:_HEAD].decode("latin-1")
    for sign, name, remedy in _FORMATS:
        if re.search(sign, head, re.DOTALL):
            return f"this is {name}, which argmine does not import as an annotation. {remedy}"
    return None
