"""Every export format. To add one, list it here. Its module is imported only when it is used."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal

from argmine.errors import ArgmineError, did_you_mean


@dataclass(frozen=True)
class Format:
    """`writer` takes a `Subject` and gives an `Output`.

    With `all_readings` it takes a sequence of them instead: the readings of one document.
    `gather` takes the `Part` of each output in a folder, and gives files that belong to them all.
    """

    name: str
    summary: str
    writer: str  # MODULE.FUNCTION in this package
    suffix: str = ""  # of the main file; none if an output is a folder
    # Do outputs get a file each, share one if a file is named, always share one, or form a store?
    layout: Literal["each", "joinable", "joined", "store"] = "each"
    all_readings: bool = False
    gather: str = ""
    framework: Literal["claims"] | None = None  # unless another is asked for


FORMATS = {
    format.name: format
    for format in [
        Format(
            "propstore",
            "propstore's YAML store and SQLite sidecar",
            "propstore.store.write",
            layout="store",
            framework="claims",
        ),
        Format(
            "propstore-batch",
            "propstore's source batches",
            "propstore.batch.write",
            framework="claims",
        ),
        Format("apx", "Dung framework as ASPARTIX facts", "frameworks.write_apx", ".apx"),
        Format("tgf", "Dung framework in Trivial Graph Format", "frameworks.write_tgf", ".tgf"),
        Format("i23", "Dung framework for ICCMA 2023", "frameworks.write_i23", ".af"),
        Format("xaif", "xAIF for OVA and AIFdb", "xaif.write", ".json"),
        Format("brat", "brat standoff", "brat.write", ".ann"),
        Format("inception", "UIMA XMI for INCEpTION", "inception.write", ".xmi"),
        Format("argdown", "Argdown text", "argdown.write", ".argdown"),
        Format("mermaid", "Mermaid diagram", "mermaid.write", ".mmd"),
        Format("dot", "Graphviz diagram", "dot.write", ".dot"),
        Format("csv", "table for a spreadsheet", "csv.write", ".csv", "joinable"),
        Format(
            "html",
            "report for a browser",
            "report.write",
            ".html",
            all_readings=True,
            gather="report.gather",
        ),
        Format(
            "atip",
            "ATIP records as JSON Lines",
            "atip.write",
            ".jsonl",
            "joined",
            all_readings=True,
        ),
    ]
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        remedy = did_you_mean(name, FORMATS) or f" Choose one of: {', '.join(FORMATS)}."
        raise ArgmineError(f"'{name}' is no export format.{remedy}")
    return FORMATS[name]


def load(reference: str) -> Any:
    module, _, name = reference.rpartition(".")
    package = "argmine" if module == "report" else __package__
    return getattr(import_module(f"{package}.{module}"), name)
