"""The text of a Word document, with its tables and notes, and its tracked changes accepted."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import mammoth
from lxml import etree

from argmine.errors import ArgmineError
from argmine.formats.foreign_file import ELEMENT_LIMIT, SIZE_LIMIT
from argmine.formats.import_inputs import encrypted, unpack
from argmine.sources.extraction import (
    Extracted,
    Original,
    examples,
    grouped,
    in_font,
    metadata,
    struck_out_notices,
)
from argmine.sources.web_pages import as_text, paragraphs, take_struck_out, visible
from argmine.text.decoding import MEGABYTE, TooLargeError

_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
_TEXT_PART = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_UNREAD_PARTS = {
    "headers and footers": re.compile(r"word/(header|footer)\d*\.xml"),
    "comments": re.compile(r"word/comments\.xml"),
    "words in charts and diagrams": re.compile(r"word/(charts/chart|diagrams/data)\d*\.xml"),
}
# The library's other warnings are about formatting, which plain text does not have.
_SKIPPED = re.compile(r"(?:unrecognised element was ignored|unsupported character.*): (.*)")


def extract(original: Original) -> Extracted:
    with _reading(original) as parts:
        styles = _Styles(_parsed(parts, "word/styles.xml"))
        numbering, hidden = _parsed(parts, "word/numbering.xml"), []
        for name in filter(_TEXT_PART.fullmatch, parts):
            root = _parsed(parts, name)
            hidden += _spell_out(root, styles, _Numbering(numbering, styles))
            parts[name] = etree.tostring(root)
        converted = mammoth.convert_to_html(
            _archive(parts), convert_image=lambda _: [], include_embedded_style_map=False
        )
        left_out = {"hidden text": hidden, **dict(_unread(parts))}
    notices = [f"left out {kind}: {examples(texts)}." for kind, texts in left_out.items() if texts]
    found = (_SKIPPED.search(warning.message) for warning in converted.messages)
    if skipped := [match[1].rpartition("}")[2] for match in found if match]:
        notices.append(f"could not read {examples(skipped)}. Compare the text with the document.")
    # Each footnote ends with an arrow that leads back to its mark.
    page = visible(converted.value.replace('">↑</a>', '"></a>'), original.path)
    notices += struck_out_notices(take_struck_out(page))
    return Extracted(as_text(paragraphs(page)), notices)


def describe(original: Original) -> dict[str, str]:
    with _reading(original) as parts:
        core = _parsed(parts, "docProps/core.xml")
    title, author, created = (
        core.findtext(f"{{*}}{tag}") for tag in ("title", "creator", "created")
    )
    return metadata({"title": title, "author": author, "date": (created or "").partition("T")[0]})


@contextmanager
def _reading(original: Original) -> Iterator[dict[str, bytes]]:
    data, path = original.data, original.path
    if data.startswith(_OLD_CONTAINER):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise encrypted(path)
        raise ArgmineError("this is an old Office file, such as .doc. Save it as DOCX.", path)
    try:
        yield _xml_parts(data, path)
    except ArgmineError:
        raise
    except Exception:  # a damaged file raises all kinds, from zipfile, the parsers and mammoth
        raise ArgmineError(
            "this DOCX is damaged, or is not really a DOCX. Open it in Word and save it again.",
            path,
        ) from None


def _parsed(parts: Mapping[str, bytes], name: str) -> etree._Element:
    return etree.fromstring(parts.get(name, b"<absent/>"))


def _unread(parts: Mapping[str, bytes]) -> Iterator[tuple[str, list[str]]]:
    for kind, pattern in _UNREAD_PARTS.items():
        roots = (_parsed(parts, name) for name in filter(pattern.fullmatch, parts))
        blocks = (block for root in roots for block in root.iter("{*}p"))
        texts = ("".join(piece.text or "" for piece in block.iter("{*}t")) for block in blocks)
        yield kind, [text for text in texts if text.strip()]


def _archive(parts: Mapping[str, bytes]) -> io.BytesIO:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return data


def _xml_parts(data: bytes, path: Path) -> dict[str, bytes]:
    """The archive's XML by name. It is measured before anything parses it."""
    parts, room, elements = {}, SIZE_LIMIT, 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = dict.fromkeys(archive.namelist())
        if not any(name.startswith("word/") for name in names):
            raise ArgmineError(
                "this is an archive, but not a Word document. Unpack it, or save it as DOCX or as "
                "plain text.",
                path,
            )
        for name in (name for name in names if name.endswith((".xml", ".rels"))):
            member = archive.getinfo(name)
            if (room := room - member.file_size) < 0:
                raise _too_large(path, f"{SIZE_LIMIT // MEGABYTE} MB")
            xml = unpack(archive, member, path)
            if (elements := elements + xml.count(b"<") - xml.count(b"</")) > ELEMENT_LIMIT:
                raise _too_large(path, f"{ELEMENT_LIMIT:,} XML elements")
            if b"<!ENTITY" in xml.replace(b"\0", b""):
                raise ArgmineError(
                    f"{name} declares XML entities, which Word never does and which can "
                    "exhaust memory. Copy the text into a new file.",
                    path,
                )
            parts[name] = xml
    return parts


def _too_large(path: Path, limit: str) -> TooLargeError:
    return TooLargeError(f"it unpacks to more than the limit of {limit}. Split it.", path)


# Looking up a property of a paragraph or a run, which its style may supply.

_Element = etree._Element


def _attribute(element: _Element, name: str) -> str | None:
    """Word's attributes are in its elements' namespace, of which there are two."""
    return element.get(f"{{{etree.QName(element).namespace}}}{name}")


def _value(element: _Element, path: str) -> str | None:
    """The `val` at a path such as `pPr/pStyle`, or the attribute after an @. A switch has "1"."""
    path, _, name = path.partition("@")
    found = element.find("/".join(f"{{*}}{step}" for step in path.split("/")))
    if found is None:
        return None
    if name:
        return _attribute(found, name)
    return "1" if (given := _attribute(found, "val")) is None else given


def _is_on(switch: str | None) -> bool:
    return switch not in (None, "0", "false", "off")


class _Styles:
    def __init__(self, root: _Element) -> None:
        self._by_id = {_attribute(style, "styleId"): style for style in root.iter("{*}style")}
        self.value = cache(self._look_up)  # each run of the text asks

    def _look_up(self, path: str, *ids: str | None) -> str | None:
        """The value in the first of these styles that has one, or inherits one."""
        values = (_value(style, path) for id in ids for style in self._ancestry(id))
        return next((found for found in values if found is not None), None)

    def _ancestry(self, id: str | None) -> Iterator[_Element]:
        seen = set()
        while id not in seen and (style := self._by_id.get(id)) is not None:
            seen.add(id)
            yield style
            id = _value(style, "basedOn")


# The numbers that Word puts before paragraphs. The file has only the rules for counting them.

_ROMAN = {
    1000: "M",
    900: "CM",
    500: "D",
    400: "CD",
    100: "C",
    90: "XC",
    50: "L",
    40: "XL",
    10: "X",
    9: "IX",
    5: "V",
    4: "IV",
    1: "I",
}


class _Numbering:
    """It counts, so it has to be asked about each paragraph once, in order."""

    def __init__(self, root: _Element, styles: _Styles) -> None:
        self._styles = styles
        self._lists = {_attribute(each, "numId"): each for each in root.iter("{*}num")}
        self._definitions = {
            _attribute(each, "abstractNumId"): each for each in root.iter("{*}abstractNum")
        }
        # Lists with one definition count on from each other.
        self._counts: dict[_Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str | None, int]] = set()

    def label(self, paragraph: _Element) -> str:
        """Its number as Word shows it, such as "2.1" or "(b)". A bullet gives nothing."""
        style = _value(paragraph, "pPr/pStyle")
        id = _value(paragraph, "pPr/numPr/numId") or self._styles.value("pPr/numPr/numId", style)
        if (definition := self._definition(id)) is None:
            return ""
        levels = _by_level(definition, "{*}lvl") | _by_level(self._lists[id], "*/{*}lvl")
        styled = (n for n, level in levels.items() if style and _value(level, "pStyle") == style)
        given = _value(paragraph, "pPr/numPr/ilvl") or self._styles.value("pPr/numPr/ilvl", style)
        if (depth := int(given or next(styled, 0))) not in levels:
            return ""
        counts = self._counts[definition]
        self._count(id, depth, levels, counts)
        if _value(levels[depth], "numFmt") == "bullet":
            return ""

        def written(place: re.Match[str]) -> str:
            if (level := levels.get(number := int(place[1]) - 1)) is None:
                return ""
            legal = _is_on(_value(levels[depth], "isLgl"))
            return _written(counts.get(number, 0), "decimal" if legal else _value(level, "numFmt"))

        return re.sub(r"%(\d)", written, _value(levels[depth], "lvlText") or "")

    def _definition(self, id: str | None) -> _Element | None:
        found = None
        for _ in range(2):  # a definition may stand for that of a list style
            if id not in self._lists:
                break
            found = self._definitions.get(_value(self._lists[id], "abstractNumId"))
            link = None if found is None else _value(found, "numStyleLink")
            id = self._styles.value("pPr/numPr/numId", link)
        return found

    def _count(
        self, id: str | None, depth: int, levels: dict[int, _Element], counts: dict[int, int]
    ) -> None:
        override = _by_level(self._lists[id], "{*}lvlOverride").get(depth)
        restart = None if override is None else _value(override, "startOverride")
        if restart and (id, depth) not in self._begun:
            counts[depth] = int(restart)
        elif depth in counts:
            counts[depth] += 1
        self._begun.add((id, depth))
        for number, level in levels.items():
            if number <= depth:
                counts.setdefault(number, int(_value(level, "start") or 0))
            elif depth < int(_value(level, "lvlRestart") or number):
                counts.pop(number, None)


def _by_level(parent: _Element, path: str) -> dict[int, _Element]:
    return {int(_attribute(each, "ilvl") or 0): each for each in parent.iterfind(path)}


def _written(number: int, form: str | None) -> str:
    if form == "none":
        return ""
    if form in ("upperLetter", "lowerLetter") and 0 < number < 800:
        rounds, letter = divmod(number - 1, 26)
        text = chr(ord("A") + letter) * (rounds + 1)
    elif form in ("upperRoman", "lowerRoman") and 0 < number < 4000:
        text = ""
        for worth, letters in _ROMAN.items():
            times, number = divmod(number, worth)
            text += letters * times
    else:
        return f"{number:02}" if form == "decimalZero" else str(number)
    return text.lower() if form.startswith("lower") else text


# Rewriting a part of a Word file so that all that Word shows, and nothing else, is plain runs.

_LOOKS = ("vanish", "strike", "dstrike", "vertAlign", "position", "rFonts@ascii")
# In half points. Text is often nudged by less, only to line it up.
_LEAST_SHIFT = 4


def _spell_out(root: _Element, styles: _Styles, numbering: _Numbering) -> list[str]:
    """Change the part in place, and return the hidden texts that were taken out of it."""
    word = f"{{{etree.QName(root).namespace}}}"
    # A text box is stored twice, and the library reads the copy that is meant for older programs.
    etree.strip_elements(root, "{*}Choice", f"{word}rt", f"{word}rubyPr", f"{word}fldData")
    etree.strip_tags(
        root, *(word + name for name in ("fldSimple", "dir", "bdo", "ruby", "rubyBase"))
    )
    for element in root.iter(f"{word}cr", f"{word}ptab"):
        element.tag = word + ("br" if element.tag.endswith("cr") else "tab")
    for name in ("{*}oMathPara", "{*}oMath"):
        for equation in list(root.iter(name)):
            equation[:] = _run(word, _equation_text(equation))
            equation.tag = f"{word}r"

    hidden = []
    for paragraph in list(root.iter(f"{word}p")):
        hidden.append(_spell_out_runs(paragraph, word, styles))
        if _is_drop_cap(paragraph) and (rest := paragraph.getnext()) is not None:
            rest[:0] = paragraph.findall(f"{word}r")
        elif (
            _value(paragraph, "pPr/rPr/del") is None
            and _value(paragraph, "pPr/rPr/moveFrom") is None
        ):
            label = numbering.label(paragraph)
            if label and any(piece.text for piece in paragraph.iter(f"{word}t")):
                paragraph.insert(0, _run(word, f"{label} "))
    return [text for text in hidden if text.strip()]


def _run(word: str, text: str) -> _Element:
    run = etree.Element(f"{word}r")
    etree.SubElement(run, f"{word}t").text = text
    return run


def _spell_out_runs(paragraph: _Element, word: str, styles: _Styles) -> str:
    """Apply what a run's look means for its text, and return the hidden text."""
    style, hidden = _value(paragraph, "pPr/pStyle"), list[str]()
    for run in list(paragraph.iter(f"{word}r")):
        look = _look(run, style, styles)
        pieces = run.findall(f"{word}t")
        if _is_on(look.get("vanish")):
            hidden += (piece.text or "" for piece in run.iter(f"{word}t"))
            # The marks of a field stay, as the library has to see them in pairs.
            run[:] = run.findall(f"{word}fldChar")
        elif look:
            for piece in pieces:
                piece.text = in_font(piece.text or "", look.get("rFonts@ascii", ""))
            run[:] = [_properties(word, look), *(part for part in run if part.tag != f"{word}rPr")]
    return "".join(hidden)


def _look(run: _Element, style: str | None, styles: _Styles) -> dict[str, str]:
    """The properties that bear on a run's text: its own, over those of its styles."""
    ids = _value(run, "rPr/rStyle"), style
    found = (_value(run, f"rPr/{name}") or styles.value(f"rPr/{name}", *ids) for name in _LOOKS)
    return {name: setting for name, setting in zip(_LOOKS, found, strict=True) if setting}


def _properties(word: str, look: dict[str, str]) -> _Element:
    """The library reads no property from a style, and knows only one way to raise or strike."""
    properties = etree.Element(f"{word}rPr")
    if _is_on(look.get("strike")) or _is_on(look.get("dstrike")):
        etree.SubElement(properties, f"{word}strike")
    alignment = look.get("vertAlign", "baseline")
    position = re.fullmatch(r"(-?)(\d{1,4})", look.get("position", ""))
    if alignment == "baseline" and position and int(position[2]) >= _LEAST_SHIFT:
        alignment = "subscript" if position[1] else "superscript"
    etree.SubElement(properties, f"{word}vertAlign", {f"{word}val": alignment})
    return properties


def _is_drop_cap(paragraph: _Element) -> bool:
    frame = paragraph.find("{*}pPr/{*}framePr")
    return frame is not None and _attribute(frame, "dropCap") in ("drop", "margin")


# A Word equation as one line of text, such as (a+b)/c or x^2.

_SIGNS = {"sub": "_", "sup": "^", "lim": "_"}


def _equation_text(element: _Element) -> str:
    name = etree.QName(element).localname
    if name == "t":
        return element.text or ""
    if name.endswith("Pr") or name in ("del", "moveFrom"):
        return ""
    children = [child for child in element.iterchildren("*") if not child.tag.endswith("Pr")]
    parts = list(map(_equation_text, children))
    match name:
        case "sub" | "sup" | "lim":
            return _SIGNS[name] + grouped(inner) if (inner := "".join(parts)) else ""
        case "f":
            return "/".join(map(grouped, parts))
        case "rad":
            *degree, base = parts
            return f"{''.join(degree)}√{grouped(base)}"
        case "d":
            first = _sign(element, "dPr/begChr", "(")
            between, last = _sign(element, "dPr/sepChr", "|"), _sign(element, "dPr/endChr", ")")
            return first + between.join(parts) + last
        case "nary":
            *limits, body = parts
            return f"{_sign(element, 'naryPr/chr', '∫')}{''.join(limits)} {body}"
        case "acc":
            return "".join(parts) + _sign(element, "accPr/chr", "\N{COMBINING CIRCUMFLEX ACCENT}")
        case "func" | "mr" | "oMathPara":
            return " ".join(parts)
        case "m" | "eqArr":
            return "; ".join(parts)
        case "oMath" | "e" | "num" | "den":
            return _in_a_row(children, parts)
    return "".join(parts)


def _in_a_row(children: list[_Element], parts: list[str]) -> str:
    """A space keeps 3 and 1/2 from becoming 31/2. Only plain runs may share a number."""
    text, was_run = "", True
    for child, part in zip(children, parts, strict=True):
        is_run = etree.QName(child).localname in ("r", "ins")
        if not (is_run and was_run) and text[-1:].isdigit() and part[:1].isdigit():
            text += " "
        if part:
            text, was_run = text + part, is_run
    return text


def _sign(element: _Element, path: str, usual: str) -> str:
    return usual if (given := _value(element, path)) is None else given
