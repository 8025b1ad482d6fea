"""The Argument Interchange Format: xAIF, as OVA3 saves it, and what other graphs share with it."""

from argmine.formats.xaif._analysis import Analysis, Node, names_of, records_in
from argmine.formats.xaif._markup import parse as parse_markup
from argmine.formats.xaif._read import from_analysis, read, recognises
from argmine.formats.xaif._write import write

__all__ = [
    "Analysis",
    "Node",
    "from_analysis",
    "names_of",
    "parse_markup",
    "read",
    "recognises",
    "records_in",
    "write",
]
