"""Which files an import reads, and in what format. A ZIP counts as the folder that it holds."""

import io
import os
import re
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from argmine.errors import ArgmineError
from argmine.formats.assembly import Imported, PassedOverError
from argmine.formats.foreign_file import (
    SIZE_LIMIT,
    ForeignFile,
    Members,
    listed,
    mapping,
    scalar,
    text_paths,
)
from argmine.formats.table import IMPORT_FORMATS, ImportFormat, load
from argmine.storage.project import files_in
from argmine.text.decoding import MEGABYTE, TooLargeError, canonical

_RECOGNISED = [format for format in IMPORT_FORMATS.values() if format.suffixes]
_SUFFIXES = sorted({suffix for format in _RECOGNISED for suffix in format.suffixes} - {".txt"})
# Files of formats that are not read are looked at too, so that they can be named.
_OTHER_SUFFIXES = (".zip", ".tsv", ".conll", ".conllu", ".aml", ".argdown", ".rdf", ".rs3")
_LOOKED_AT = (*_SUFFIXES, *_OTHER_SUFFIXES, ".txt")
_IGNORED = "its project has locked this document for its annotator (IGNORE). It was passed over."
_NOTHING_IN_ZIP = (
    "this ZIP holds no file that argmine imports. If it is a project of INCEpTION, "
    "export it again with UIMA CAS XMI as the secondary format."
)


class _UnknownFormatError(ArgmineError):
    """A file that may be sound, but is in no format that argmine imports."""


def format_of(file: ForeignFile) -> ImportFormat:
    try:
        for format in _RECOGNISED:
            if format.recognises(file):
                return format
    except ArgmineError as error:
        # What is broken as JSON, XML or text may be perfectly good as something else.
        if isinstance(error, TooLargeError) or not _refusal_by_name(file):
            raise
    if refusal := _refusal_by_name(file):
        raise _UnknownFormatError(refusal, file.path)
    if not file.text.strip():
        raise ArgmineError("this file is empty. Export it again.", file.path)
    raise _UnknownFormatError(
        "this is not xAIF or another of the formats that 'argmine import --help' lists. "
        "To start on a text, run: argmine annotate",
        file.path,
    )


def read_as(format: ImportFormat, file: ForeignFile) -> Iterable[Imported | ArgmineError]:
    """A file with several documents gives a result for each, so that one may fail."""
    results = format.read(file)
    return [results] if isinstance(results, Imported) else results


@dataclass(frozen=True, eq=False)
class Input:
    """A file, with its format or with the reason why it will not be read."""

    path: Path
    origin: Path  # the file on disk that it is, or is packed in
    neighbours: Members | None = None
    format: ImportFormat | None = None
    refusal: ArgmineError | None = None
    finished: bool = False  # by the word of the project that it is in
    # Hashes of its bytes, of the text beside it and of the texts in it, for telling teams apart.
    content: int = 0
    text: int | None = None
    texts: Set[int] = frozenset()

    def open(self, encoding: str | None) -> ForeignFile:
        return ForeignFile.read(self.path, encoding, self.neighbours)


@dataclass(frozen=True)
class Finder:
    chosen: ImportFormat | None = None  # without one, each file's content decides
    encoding: str | None = None
    # The states in each project of INCEpTION, or why they cannot be read.
    _projects: dict[Path, Mapping[tuple[str, str], str] | ArgmineError] = field(
        default_factory=dict, init=False
    )

    def inputs(self, paths: Iterable[Path]) -> list[Input]:
        """Files that only accompany others, such as a text or a type system, are not among them."""
        given = list(dict.fromkeys(map(_annotations_of, paths)))
        texts = {text for path in given if path.name for text in text_paths(path)}
        wanted = [p for p in _without_bookkeeping(given) if p not in texts and p.suffix != ".conf"]
        found = [each for path in wanted or given for each in self._within(path)]
        return list({os.path.realpath(each.path): each for each in found}.values())

    def _within(self, path: Path) -> list[Input]:
        files = [path]
        if path.is_dir():
            files = _without_bookkeeping(files_in(path, _LOOKED_AT))
            files = [file for file in files if not self._is_mere_text(Input(file, file))]
        if not files:
            refusal = ArgmineError(f"no file here ends in {', '.join(_SUFFIXES)} or .zip.", path)
            return [Input(path, path, refusal=refusal)]
        inputs = [each for file in files for each in self._examined(Input(file, file))]
        if not any(each.format for each in inputs):
            # Reading a file as what it was said to be tells best why it is not.
            return [
                replace(each, format=self.chosen, refusal=None)
                if self.chosen and _is_unknown(each)
                else each
                for each in inputs
            ]
        return [_passed_over(each) if _is_unknown(each) else each for each in inputs]

    def _is_mere_text(self, input: Input) -> bool:
        """Most .txt files among annotations are the texts that those are about."""
        if input.path.suffix.lower() != ".txt":
            return False
        try:
            return not IMPORT_FORMATS["kialo"].recognises(input.open(self.encoding))
        except ArgmineError:  # the reader that needs it says what is wrong with it
            return True

    def _examined(self, input: Input) -> Iterator[Input]:
        try:
            file = input.open(self.encoding)
            if _is_archive(file.data) and not input.neighbours:
                yield from self._unpacked(file)
            else:
                yield self._recognised(input, file)
        except ArgmineError as error:
            # A copy, since a traceback would keep the file's content in memory.
            yield replace(
                input, refusal=type(error)(error.message, error.file, error.line, error.column)
            )

    def _unpacked(self, file: ForeignFile) -> Iterator[Input]:
        inside = _members(file.path, file.data, _LOOKED_AT)
        places = [p for p in inside if not self._is_mere_text(Input(p, file.path, inside))]
        if not (places := _without_bookkeeping(places)):
            raise _UnknownFormatError(_NOTHING_IN_ZIP, file.path)
        for place in places:
            yield from self._examined(Input(place, file.path, inside))

    def _recognised(self, input: Input, file: ForeignFile) -> Input:
        if self.chosen and not self.chosen.recognises(file):
            raise _UnknownFormatError(f"this is not {self.chosen.summary}.", file.path)
        format = self.chosen or format_of(file)
        if (state := self._state_of(file)) == "IGNORE":
            raise PassedOverError(_IGNORED, file.path)
        return replace(
            input,
            format=format,
            finished=state == "FINISHED",
            content=hash(file.data),
            text=_text_hash(file),
            texts=load(format.texts)(file) if format.texts else frozenset(),
        )

    def _state_of(self, file: ForeignFile) -> str:
        """It is empty for a file that is in no project."""
        if not (work := work_at(file.path)):
            return ""
        if work.project not in self._projects:
            try:
                self._projects[work.project] = _states(work.project, file.neighbours)
            except ArgmineError as error:
                self._projects[work.project] = error
        if isinstance(states := self._projects[work.project], ArgmineError):
            raise states
        return states.get((work.document, work.annotator), "")


def _annotations_of(path: Path) -> Path:
    """Whoever names the text of a pair means the pair."""
    if path.suffix.lower() != ".txt":
        return path
    return next(filter(Path.is_file, map(path.with_suffix, (".ann", ".ann.json"))), path)


def _text_hash(file: ForeignFile) -> int | None:
    try:
        source = file.text_beside()
        return hash(canonical(source.text)) if source else None
    except ArgmineError:  # the reader says why not, if it needs the text
        return None


def _is_unknown(input: Input) -> bool:
    return isinstance(input.refusal, _UnknownFormatError)


def _passed_over(input: Input) -> Input:
    reason = input.refusal.message if input.refusal else ""
    return replace(
        input, refusal=PassedOverError(f"{reason.rstrip('.')}. It was passed over.", input.path)
    )


# ZIPs, which are read in memory.

UNPACKED_LIMIT = 200 * MEGABYTE
MEMBER_LIMIT = 100_000
# A download may hold a corpus as it was published, which holds the ZIP of its annotations.
DEPTH_LIMIT = 3

_DIRECTORY_ENTRY = b"PK\x01\x02"
_OFFICE = "[Content_Types].xml"
_UTF8_NAME = 0x800
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, zlib.error)


def _is_archive(data: bytes) -> bool:
    """A file of Word or Excel is a ZIP too, but it stands for no folder."""
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return False
    if _OFFICE.encode() in data and data.count(_DIRECTORY_ENTRY) <= MEMBER_LIMIT:
        with suppress(*_DAMAGE):
            return _OFFICE not in ZipFile(io.BytesIO(data)).namelist()
    return True


def _members(path: Path, data: bytes, suffixes: Collection[str]) -> Members:
    """The files with these suffixes, each under the path that it would have if ZIPs were folders.

    Those paths are for names and messages. Nothing is ever read from them on disk.
    """
    found: dict[Path, Callable[[int], bytes]] = {}
    size = entries = 0
    pending = [(path, data, 1)]
    while pending:
        folder, data, depth = pending.pop()
        if (entries := entries + data.count(_DIRECTORY_ENTRY)) > MEMBER_LIMIT:
            raise TooLargeError(
                f"this ZIP is over the limit of {MEMBER_LIMIT:,} files. Export fewer documents at "
                "once.",
                path,
            )
        with _unless_damaged(folder):
            archive = ZipFile(io.BytesIO(data))
        wanted = {
            folder.joinpath(*parts): info
            for info in archive.infolist()
            if (parts := _parts(info)) and Path(parts[-1]).suffix.lower() in suffixes
        }
        size += sum(info.file_size for info in wanted.values())
        if size > UNPACKED_LIMIT or any(info.file_size > SIZE_LIMIT for info in wanted.values()):
            raise TooLargeError(
                f"unpacked, it is over the limit of {UNPACKED_LIMIT // MEGABYTE} MB, "
                f"or of {SIZE_LIMIT // MEGABYTE} MB for one file. Export fewer documents at once.",
                path,
            )
        for place, info in wanted.items():
            read = partial(_read, archive, info, place)
            if place.suffix.lower() != ".zip" or not _is_archive(inner := read(SIZE_LIMIT)):
                found[place] = read
            elif depth < DEPTH_LIMIT:
                pending.append((place, inner, depth + 1))
            else:
                raise TooLargeError(
                    f"over the limit of {DEPTH_LIMIT} ZIPs in one another. Unpack it.", path
                )
    return dict(sorted(found.items()))


def unpack(archive: ZipFile, member: ZipInfo, path: Path) -> bytes:
    """The caller checks `member.file_size` first. `path` names the archive in messages."""
    if member.flag_bits & 1:
        raise encrypted(path)
    # With other methods, zipfile puts no bound on what one read unpacks.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ArgmineError(
            "this ZIP is compressed in a way that argmine cannot read. Unpack it, or save it "
            "again.",
            path,
        )
    with archive.open(member) as file:
        return file.read(member.file_size)


def encrypted(path: Path) -> ArgmineError:
    return ArgmineError("this file is encrypted. Save a copy without its password.", path)


def _parts(member: ZipInfo) -> list[str]:
    """A file's folders and name. None of them leads upwards, and a hidden file has none."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    parts = [part for part in name.replace("\\", "/").split("/") if part.strip(".")]
    hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in parts)
    return [] if hidden or name.endswith("/") else parts


def _read(archive: ZipFile, member: ZipInfo, path: Path, limit: int) -> bytes:
    if member.file_size > limit:
        raise TooLargeError(f"over the limit of {limit // MEGABYTE} MB. Split it into parts.", path)
    with _unless_damaged(path):
        return unpack(archive, member, path)


@contextmanager
def _unless_damaged(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise ArgmineError(f"this ZIP is damaged ({error}). Export it again.", path) from None


# The folders and settings of an INCEpTION project's export, as a ZIP or unpacked.

_STAGES = ("annotation", "curation")
_SETTINGS = re.compile(r"exportedproject\d*\.json")
# Before version 25, as in webanno5173705207688145129export.zip.
_TEMPORARY = re.compile(r"\D+\d{6,}\D*")


class AnnotatorFile(NamedTuple):
    project: Path
    document: str
    annotator: str

    @property
    def name(self) -> str:
        return Path(self.document).stem


def _states(project: Path, packed: Members | None) -> dict[tuple[str, str], str]:
    """By document and person, how far the work is: such as FINISHED or IGNORE."""
    # In a project that was unpacked, each person's work is still a ZIP of its own.
    packed = packed if packed and not project.is_dir() else None
    states = {}
    for path in packed or project.glob("*.json"):
        if path.parent != project or not _SETTINGS.fullmatch(path.name):
            continue
        settings = mapping(ForeignFile.read(path, neighbours=packed).json)
        for each in map(mapping, listed(settings.get("annotation_documents"))):
            states[scalar(each.get("name")), scalar(each.get("user"))] = scalar(each.get("state"))
        for each in map(mapping, listed(settings.get("source_documents"))):
            if each.get("state") == "CURATION_FINISHED":
                states[scalar(each.get("name")), "curation"] = "FINISHED"
    return states


def _without_bookkeeping(files: Sequence[Path]) -> list[Path]:
    """Of a project, only what may hold a person's work. Other files all stay."""
    projects = {file.parent for file in files if _SETTINGS.fullmatch(file.name)}
    return [
        file
        for file in files
        if not file.stem.lower().endswith("typesystem")
        and "INITIAL_CAS" not in (file.stem, file.parent.stem)
        and all(
            file.relative_to(p).parts[0] in _STAGES for p in projects.intersection(file.parents)
        )
    ]


def work_at(path: Path) -> AnnotatorFile | None:
    """Whose work this is: annotation/DOCUMENT/PERSON.xmi, perhaps with a ZIP around the file."""
    match path.parts:
        case [*above, "annotation" | "curation" as stage, document, _]:
            person = path.stem
        case [*above, "annotation" | "curation" as stage, document, wrapper, _]:
            person = wrapper.removesuffix(".zip")
            person = path.stem if _TEMPORARY.fullmatch(person) else person
        case _:
            return None
    # Anybody may call a folder `annotation`. INCEpTION calls the ones in it after files.
    zipped = any(part.lower().endswith(".zip") for part in above)
    if zipped or Path(document).suffix.lower() not in ("", ".zip"):
        return AnnotatorFile(Path(*above), document, person if stage == "annotation" else stage)
    return None


# Formats that argmine knows of and does not import, so that it can say what to do instead.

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


def _refusal_by_name(file: ForeignFile) -> str | None:
    """What to say of a file in one of these formats."""
    try:
        head = file.text[:_HEAD]
    except ArgmineError:  # the signs of a binary format are bytes
        head = file.data[:_HEAD].decode("latin-1")
    for sign, name, remedy in _FORMATS:
        if re.search(sign, head, re.DOTALL):
            return f"this is {name}, which argmine does not import as an annotation. {remedy}"
    return None
