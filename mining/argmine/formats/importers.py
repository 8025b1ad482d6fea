"""Every import format, in the order in which they are tried. To add one, list it here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from argmine.errors import ArgmineError
from argmine.formats import brat, inception, microtext, xaif
from argmine.formats.standoff.names import Names
from argmine.importing.account import Imported
from argmine.importing.syntax import ForeignFile


@dataclass(frozen=True)
class Importer:
    """`read` gives a result for each document in the file, so that a bad one stops no other."""

    name: str
    suffixes: tuple[str, ...]  # of the files to look at in a folder
    recognises: Callable[[ForeignFile], bool]
    read: Callable[[ForeignFile, Names], Iterable[Imported | ArgmineError]]


IMPORTERS = {
    importer.name: importer
    for importer in [
        # First, because it alone takes a file that is not text.
        Importer(
            "inception", (".xmi", ".xml", ".json", ".zip"), inception.recognises, inception.read
        ),
        Importer("xaif", (".json",), xaif.recognises, lambda file, _: [xaif.read(file)]),
        Importer("aifdb", (".json",), xaif.recognises_aifdb, lambda file, _: [xaif.read(file)]),
        Importer(
            "microtext", (".xml",), microtext.recognises, lambda file, _: [microtext.read(file)]
        ),
        Importer("brat", (".ann",), brat.recognises, lambda file, names: [brat.read(file, names)]),
    ]
}
SUFFIXES = tuple(dict.fromkeys(end for importer in IMPORTERS.values() for end in importer.suffixes))


def importer_for(file: ForeignFile) -> Importer:
    for importer in IMPORTERS.values():
        if importer.recognises(file):
            return importer
    if not file.text.strip():
        raise ArgmineError("this file is empty. Export it again.", file.path)
    raise ArgmineError(
        "this is not xAIF, AIFdb JSON, UIMA XMI or CAS JSON, brat or microtext XML. "
        "For a classifier's results, add --from atip; to start on a text, run: argmine annotate",
        file.path,
    )
