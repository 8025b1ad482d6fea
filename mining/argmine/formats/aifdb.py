"""The JSON of AIFdb: the graph of xAIF, with nothing around it."""

from argmine.formats.xaif import read as read
from argmine.importing.syntax import ForeignFile


def recognises(file: ForeignFile) -> bool:
    return file.starts_with("{") and "nodes" in file.json and "edges" in file.json
