"""Rewriting a part of a Word file so that all that Word shows, and nothing else, is plain runs."""

import re

from lxml import etree

from argmine.sources._docx.equations import equation_text
from argmine.sources._docx.numbering import Numbering
from argmine.sources._docx.styles import Element, Styles, attribute, is_on, value
from argmine.sources._extraction import in_font

_LOOKS = ("vanish", "strike", "dstrike", "vertAlign", "position", "rFonts@ascii")
# In half points. Text is often nudged by less, only to line it up.
_LEAST_SHIFT = 4


def spell_out(root: Element, styles: Styles, numbering: Numbering) -> list[str]:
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
            equation[:] = _run(word, equation_text(equation))
            equation.tag = f"{word}r"

    hidden = []
    for paragraph in list(root.iter(f"{word}p")):
        hidden.append(_spell_out_runs(paragraph, word, styles))
        if _is_drop_cap(paragraph) and (rest := paragraph.getnext()) is not None:
            rest[:0] = paragraph.findall(f"{word}r")
        elif (
            value(paragraph, "pPr/rPr/del") is None and value(paragraph, "pPr/rPr/moveFrom") is None
        ):
            label = numbering.label(paragraph)
            if label and any(piece.text for piece in paragraph.iter(f"{word}t")):
                paragraph.insert(0, _run(word, f"{label} "))
    return [text for text in hidden if text.strip()]


def _run(word: str, text: str) -> Element:
    run = etree.Element(f"{word}r")
    etree.SubElement(run, f"{word}t").text = text
    return run


def _spell_out_runs(paragraph: Element, word: str, styles: Styles) -> str:
    """Apply what a run's look means for its text, and return the hidden text."""
    style, hidden = value(paragraph, "pPr/pStyle"), list[str]()
    for run in list(paragraph.iter(f"{word}r")):
        look = _look(run, style, styles)
        pieces = run.findall(f"{word}t")
        if is_on(look.get("vanish")):
            hidden += (piece.text or "" for piece in run.iter(f"{word}t"))
            # The marks of a field stay, as the library has to see them in pairs.
            run[:] = run.findall(f"{word}fldChar")
        elif look:
            for piece in pieces:
                piece.text = in_font(piece.text or "", look.get("rFonts@ascii", ""))
            run[:] = [_properties(word, look), *(part for part in run if part.tag != f"{word}rPr")]
    return "".join(hidden)


def _look(run: Element, style: str | None, styles: Styles) -> dict[str, str]:
    """The properties that bear on a run's text: its own, over those of its styles."""
    ids = value(run, "rPr/rStyle"), style
    found = (value(run, f"rPr/{name}") or styles.value(f"rPr/{name}", *ids) for name in _LOOKS)
    return {name: setting for name, setting in zip(_LOOKS, found, strict=True) if setting}


def _properties(word: str, look: dict[str, str]) -> Element:
    """The library reads no property from a style, and knows only one way to raise or strike."""
    properties = etree.Element(f"{word}rPr")
    if is_on(look.get("strike")) or is_on(look.get("dstrike")):
        etree.SubElement(properties, f"{word}strike")
    alignment = look.get("vertAlign", "baseline")
    position = re.fullmatch(r"(-?)(\d{1,4})", look.get("position", ""))
    if alignment == "baseline" and position and int(position[2]) >= _LEAST_SHIFT:
        alignment = "subscript" if position[1] else "superscript"
    etree.SubElement(properties, f"{word}vertAlign", {f"{word}val": alignment})
    return properties


def _is_drop_cap(paragraph: Element) -> bool:
    frame = paragraph.find("{*}pPr/{*}framePr")
    return frame is not None and attribute(frame, "dropCap") in ("drop", "margin")
