"""From a file as people have it to a plain-text source.

The text of HTML, PDF, DOCX and subtitles is written out once, and that file is the source from
then on. So offsets never depend on the version of the library that extracted it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from shlex import quote

from argmine.document.model import Document
from argmine.document.spans import new_document
from argmine.errors import ArgmineError
from argmine.sources.authors import chosen, overview, shares_of, texts_of
from argmine.sources.extraction import CONTROLS, Original, metadata
from argmine.sources.spreadsheets import TABLE_SUFFIXES, is_table
from argmine.sources.text_folders import (
    Piece,
    Spread,
    files_for,
    folder_for,
    index_of,
    metadata_beside,
    write_pieces,
)
from argmine.storage.annotation_file import open_file
from argmine.storage.disk import file_name, write_atomically
from argmine.storage.project import (
    EXTRACTED_SUFFIXES,
    SUBTITLE_SUFFIXES,
    TEXT_SUFFIXES,
    annotation_path,
    other_documents,
    source_reference,
)
from argmine.text.decoding import (
    MEGABYTE,
    SOURCE_LIMIT,
    TooLargeError,
    canonical,
    decode,
    read_bytes,
    read_source,
)
from argmine.text.paragraphs import front_matter

# Higher than for plain text, as most of a large PDF or DOCX is pictures.
_ORIGINAL_LIMIT = 200 * MEGABYTE

_FILES_NAMED = 5
_SIGNS = {
    "pdf": re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-"),
    # A ZIP, or Office's older container.
    "docx": re.compile(rb"PK\x03\x04|PK\x05\x06|\xd0\xcf\x11\xe0"),
}
_HTML = re.compile(r"(?:\s|<\?.*?>|<!--.*?-->)*+<(?:!doctype\s+html|html)\b", re.I | re.DOTALL)
_KIALO = re.compile(
    r"\s*Discussion Title:.{0,20000}?\n1\.1\. |.{0,20000}?\n1\.1\. (?:Pro|Con):\n", re.DOTALL
)
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*")
# Most load a heavy library.
_READERS = {"docx": "word_files", "html": "web_pages", "pdf": "pdf_files", "subtitles": "subtitles"}


@dataclass(frozen=True)
class Source:
    path: Path  # of the plain text: the file itself, or the text extracted from it
    text: str
    notices: tuple[str, ...] = ()
    encoding: str = ""  # for the annotation file's `encoding`, where the text needs one
    # The text's `title`, `author` and `date`, as far as its file names them.
    metadata: Mapping[str, str] = field(default_factory=dict, kw_only=True)

    def blank_document(self, place: Path, language: str = "", annotator: str = "") -> Document:
        """A document for this text, with nothing annotated, that is to be saved at `place`."""
        document = new_document(self.text, source_reference(self.path, place), language, annotator)
        title, author, date = (self.metadata.get(key, "") for key in ("title", "author", "date"))
        return replace(document, encoding=self.encoding, title=title, author=author, date=date)


def prepare_source(
    path: Path, encoding: str | None = None, *, whole_page: bool = False, annotated: str = ""
) -> Source:
    """Read a text, or extract it from another kind of file into NAME.txt, which is never replaced.

    `annotated` is the source that its annotation names. Subtitles that are one stay as they are.
    """
    data = read_bytes(path, _ORIGINAL_LIMIT)
    if is_table(path) and Path(annotated).name != path.name:
        raise ArgmineError(
            "this is a table, with a text in each row. Give it to argmine mine, or in Python to "
            "argmine.mine_files.",
            path,
        )
    kind = _recognise(data, path, encoding)
    if kind == "text" or (kind == "subtitles" and Path(annotated).name == path.name):
        source = _plain(path, encoding)
        notices = (*source.notices, *_markup_notices(source.text, path))
        if not annotated and _KIALO.match(source.text):
            remedy = f"argmine import {quote(str(path))} --out FOLDER"
            raise ArgmineError(f"this is a discussion from Kialo. Import it: {remedy}", path)
        about = metadata_beside(path) or metadata(front_matter(source.text))
        return replace(source, notices=notices, metadata=about)

    reader, target = import_module(f"{__name__}.{_READERS[kind]}"), _extracted_path(path)
    original = Original(path, data, encoding, whole_page)
    if target.exists():
        source = _plain(target, None)
        notice = (
            f"{path}: using {target.name}, which is already there. To extract the text again, "
            "move that file away."
        )
        source = replace(source, notices=(notice, *source.notices))
    else:
        extracted = reader.extract(original)
        text = _cleaned(extracted.text, path)
        write_atomically(target, text.encode())
        notice = f"text extracted to {target}. The annotation refers to that file."
        notices = tuple(f"{path}: {each}" for each in (notice, *extracted.notices))
        source = Source(target, text, notices)
    with suppress(ArgmineError):  # a text that is already there serves, whatever its original is
        source = replace(source, metadata=reader.describe(original))
    return source


def _cleaned(text: str, path: Path) -> str:
    text = canonical(CONTROLS.sub("", text))
    if not text.strip():
        raise ArgmineError("there is no text in it. Copy the text into a .txt file.", path)
    if len(text.encode()) > SOURCE_LIMIT:
        limit = SOURCE_LIMIT // MEGABYTE
        raise TooLargeError(f"its text is over the limit of {limit} MB. Split it.", path)
    return text


def _recognise(data: bytes, path: Path, encoding: str | None) -> str:
    suffix = path.suffix.lower()
    if not data:
        return "text"
    if _PICTURE.match(data):
        raise ArgmineError("this is a picture. Run text recognition (OCR) on it first.", path)
    if data.startswith(b"{\\rtf"):
        raise ArgmineError("this is Rich Text (RTF). Save it as DOCX or as plain text.", path)
    for kind, sign in _SIGNS.items():
        if sign.match(data):
            return kind
    if suffix in SUBTITLE_SUFFIXES:
        return "subtitles"
    # Markdown may begin with HTML, and so may a text that was extracted from a page about it.
    if suffix not in TEXT_SUFFIXES:
        with suppress(ArgmineError):  # the reader of its kind says what is wrong with it
            if _HTML.match(decode(data[:SOURCE_LIMIT], path, encoding).text[:8192]):
                return "html"
    if suffix in (".pdf", ".docx"):
        return suffix[1:]
    return "html" if suffix in EXTRACTED_SUFFIXES else "text"


def _extracted_path(original: Path) -> Path:
    if original.suffix.lower() in EXTRACTED_SUFFIXES:
        return original.with_suffix(".txt")
    # What follows the dot in a name such as 2301.04567 is part of the name.
    return original.with_name(f"{original.name}.txt")


def _plain(path: Path, encoding: str | None) -> Source:
    decoded = read_source(path, encoding)
    if not decoded.text.strip():
        raise ArgmineError("this file is empty. Put the text to analyse in it.", path)
    recorded = decoded.encoding if decoded.guessed else encoding or ""
    return Source(path, decoded.text, decoded.notices(path), recorded)


# A file that holds many texts.


def has_rows(path: Path, annotator: str = "") -> bool:
    """Is it a table, and not one that has been annotated as a single text?"""
    if not is_table(path):
        return False
    with suppress(ArgmineError):
        return Path(open_file(annotation_path(path, annotator)).document.source).name != path.name
    return True


def spread_authors(
    source: Source, wanted: Iterable[str] = (), cuts: Mapping[str, str] | None = None
) -> Spread:
    """Write a text for each author of a source, or for those that are wanted."""
    text, folder = source.text, folder_for(source.path)
    try:
        shares = shares_of(text, cuts)
        taken = chosen(shares, wanted)
    except ArgmineError as error:
        raise ArgmineError(error.message, source.path) from None
    date = source.metadata.get("date")
    pieces = [
        Piece(share.key, words, share.key, metadata({**vars(share), "date": date}))
        for share, words in zip(taken, texts_of(text, taken), strict=True)
    ]
    files = files_for(pieces, folder)
    for file, piece in zip(files, pieces, strict=True):
        if file.stem != file_name(piece.name):
            raise ArgmineError(
                f"{folder / piece.name}.txt has other words than this cut gives, and is kept. To "
                f"cut again, move {folder} and its drafts away.",
                source.path,
            )
    write_pieces(zip(files, pieces, strict=True), folder)
    notice = f"{source.path} is cut into {folder}:\n{overview(text, shares, taken)}"
    return Spread(folder, files, (*source.notices, notice))


# The kinds of file that are not read, or whose markup stays in their text.

# Each kind, with its suffixes, what gives it away, and pandoc's name for it.
_UNREAD = (
    (
        "LaTeX",
        (".tex", ".ltx"),
        r"^\s*\\(?:documentclass|usepackage|begin|(?:sub)*section)\b",
        "latex",
    ),
    ("reStructuredText", (".rst",), r"^\.\. [a-z-]+::", "rst"),
    ("Org", (".org",), r"^#\+(?i:title|author|begin_)", "org"),
    ("MediaWiki", (".wiki", ".mediawiki"), r"^(==+)[^=\n]+\1$[\s\S]{0,2000}\[\[", "mediawiki"),
    ("Typst", (".typ",), r"^#(?:set|show|import) ", "typst"),
    ("a Jupyter notebook", (".ipynb",), r'\A\{\s*"cells"', "ipynb"),
    ("AsciiDoc", (".adoc", ".asciidoc"), r"\A= \S.*\n(?:.*\n)?:\w+:", ""),
    ("a web archive", (".mht", ".mhtml"), r"^Content-Type: multipart/related", ""),
    ("XML", (".xml",), r"\A\s*<\?xml\b", ""),
    ("JSON", (".json", ".jsonl"), r'\A\s*\[?\s*\{\s*"[^"\n]*"\s*:', ""),
)
_OTHER_SUFFIXES = (
    *(suffix for _, suffixes, _, pandoc in _UNREAD if pandoc for suffix in suffixes),
    *(".doc", ".odt", ".rtf", ".epub"),
)
_SUBTITLE = re.compile(r"^\d\d:\d\d[:.,\d]+ --> ", re.MULTILINE)
_LOOKED_AT = 20_000


def passed_over(paths: Sequence[Path], taken: Sequence[Path]) -> Iterator[str]:
    """Notices on the documents in these folders that are not among the texts that were taken."""
    left = sorted(set(other_documents(paths, EXTRACTED_SUFFIXES + _OTHER_SUFFIXES)) - set(taken))
    if originals := [path for path in left if path.suffix.lower() in EXTRACTED_SUFFIXES]:
        yield (
            f"passed over {_named(originals)}, as a .txt of the same name is taken for its text. "
            "If that is another text, rename one of the two."
        )
    tables = other_documents(paths, TABLE_SUFFIXES)
    if tables := [table for table in tables if not index_of(table.with_suffix(""))]:
        yield f"passed over {_named(tables)}. For a document of each row, name the table itself."
    if others := [path for path in left if path.suffix.lower() in _OTHER_SUFFIXES]:
        yield (
            f"passed over {_named(others)}: argmine reads text, Markdown, HTML, PDF, DOCX and "
            "subtitles."
        )


def _named(paths: Sequence[Path]) -> str:
    more = f" and {len(paths) - _FILES_NAMED:,} more" if len(paths) > _FILES_NAMED else ""
    return ", ".join(map(str, paths[:_FILES_NAMED])) + more


def _markup_notices(text: str, path: Path) -> Iterator[str]:
    suffix = path.suffix.lower()
    if suffix not in (".md", *SUBTITLE_SUFFIXES) and _SUBTITLE.search(text, 0, _LOOKED_AT):
        yield (
            f"{path}: this looks like subtitles, whose markup will be read as words. "
            "End its name with .srt or .vtt."
        )
    for name, suffixes, sign, pandoc in _UNREAD:
        # Markdown may quote any of them.
        if suffix in suffixes or (suffix != ".md" and re.search(sign, text[:_LOOKED_AT], re.M)):
            convert = f"pandoc -f {pandoc} -t plain --wrap=none {path.name} -o NAME.txt"
            remedy = f"Convert it first: {convert}" if pandoc else "Copy its text into a .txt file."
            yield f"{path}: this looks like {name}, whose markup will be read as words. {remedy}"
            return
