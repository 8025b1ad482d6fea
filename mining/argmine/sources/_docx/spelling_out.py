"""Rewriting a part of a Word file so that all that Word shows, and nothing else, is plain runs."""

from lxml import etree

from argmine.sources._docx.equations import equation_text
from argmine.sources._docx.numbering import Numbering
from argmine.sources._docx.styles import Element, Styles, attribute, is_on, value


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
        hidden.append(_take_hidden(paragraph, word, styles))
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


def _take_hidden(paragraph: Element, word: str, styles: Styles) -> str:
    style, texts = value(paragraph, "pPr/pStyle"), list[str]()
    for run in list(paragraph.iter(f"{word}r")):
        inherited = styles.value("rPr/vanish", value(run, "rPr/rStyle"), style)
        if is_on(value(run, "rPr/vanish") or inherited):
            texts += (piece.text or "" for piece in run.iter(f"{word}t"))
            # The marks of a field stay, as the library has to see them in pairs.
            run[:] = run.findall(f"{word}fldChar")
    return "".join(texts)


def _is_drop_cap(paragraph: Element) -> bool:
    frame = paragraph.find("{*}pPr/{*}framePr")
    return frame is not None and attribute(frame, "dropCap") in ("drop", "margin")
