"""The numbers that Word puts before paragraphs. The file has only the rules for counting them."""

import re
from collections import defaultdict

from argmine.sources._docx.styles import Element, Styles, attribute, is_on, value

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


class Numbering:
    """It counts, so it has to be asked about each paragraph once, in order."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._lists = {attribute(each, "numId"): each for each in root.iter("{*}num")}
        self._definitions = {
            attribute(each, "abstractNumId"): each for each in root.iter("{*}abstractNum")
        }
        # Lists with one definition count on from each other.
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str | None, int]] = set()

    def label(self, paragraph: Element) -> str:
        """Its number as Word shows it, such as "2.1" or "(b)". A bullet gives nothing."""
        style = value(paragraph, "pPr/pStyle")
        id = value(paragraph, "pPr/numPr/numId") or self._styles.value("pPr/numPr/numId", style)
        if (definition := self._definition(id)) is None:
            return ""
        levels = _by_level(definition, "{*}lvl") | _by_level(self._lists[id], "*/{*}lvl")
        styled = (n for n, level in levels.items() if style and value(level, "pStyle") == style)
        given = value(paragraph, "pPr/numPr/ilvl") or self._styles.value("pPr/numPr/ilvl", style)
        if (depth := int(given or next(styled, 0))) not in levels:
            return ""
        counts = self._counts[definition]
        self._count(id, depth, levels, counts)
        if value(levels[depth], "numFmt") == "bullet":
            return ""

        def written(place: re.Match[str]) -> str:
            if (level := levels.get(number := int(place[1]) - 1)) is None:
                return ""
            legal = is_on(value(levels[depth], "isLgl"))
            return _written(counts.get(number, 0), "decimal" if legal else value(level, "numFmt"))

        return re.sub(r"%(\d)", written, value(levels[depth], "lvlText") or "")

    def _definition(self, id: str | None) -> Element | None:
        found = None
        for _ in range(2):  # a definition may stand for that of a list style
            if id not in self._lists:
                break
            found = self._definitions.get(value(self._lists[id], "abstractNumId"))
            link = None if found is None else value(found, "numStyleLink")
            id = self._styles.value("pPr/numPr/numId", link)
        return found

    def _count(
        self, id: str | None, depth: int, levels: dict[int, Element], counts: dict[int, int]
    ) -> None:
        override = _by_level(self._lists[id], "{*}lvlOverride").get(depth)
        restart = None if override is None else value(override, "startOverride")
        if restart and (id, depth) not in self._begun:
            counts[depth] = int(restart)
        elif depth in counts:
            counts[depth] += 1
        self._begun.add((id, depth))
        for number, level in levels.items():
            if number <= depth:
                counts.setdefault(number, int(value(level, "start") or 0))
            elif depth < int(value(level, "lvlRestart") or number):
                counts.pop(number, None)


def _by_level(parent: Element, path: str) -> dict[int, Element]:
    return {int(attribute(each, "ilvl") or 0): each for each in parent.iterfind(path)}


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
