"""A Word equation as one line of text, such as (a+b)/c or x^2."""

from lxml import etree

from argmine.sources._docx.styles import Element, value
from argmine.sources._extraction import grouped

_SIGNS = {"sub": "_", "sup": "^", "lim": "_"}


def equation_text(element: Element) -> str:
    name = etree.QName(element).localname
    if name == "t":
        return element.text or ""
    if name.endswith("Pr") or name in ("del", "moveFrom"):
        return ""
    children = [child for child in element.iterchildren("*") if not child.tag.endswith("Pr")]
    parts = list(map(equation_text, children))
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


def _in_a_row(children: list[Element], parts: list[str]) -> str:
    """A space keeps 3 and 1/2 from becoming 31/2. Only plain runs may share a number."""
    text, was_run = "", True
    for child, part in zip(children, parts, strict=True):
        is_run = etree.QName(child).localname in ("r", "ins")
        if not (is_run and was_run) and text[-1:].isdigit() and part[:1].isdigit():
            text += " "
        if part:
            text, was_run = text + part, is_run
    return text


def _sign(element: Element, path: str, usual: str) -> str:
    return usual if (given := value(element, path)) is None else given
