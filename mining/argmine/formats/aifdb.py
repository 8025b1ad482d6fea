"""The JSON of AIFdb: the graph of xAIF, with nothing around it."""

from argmine.formats.xaif import read as read
from argmine.importing.syntax import ForeignFile


def recognises(file: ForeignFile) -> bool:
    return "edges" in file.first_record and isinstance(file.first_record.get("nodes"), list)
