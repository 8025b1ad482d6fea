"""Looking up a property of a paragraph or a run, which its style may supply."""

from collections.abc import Iterator
from functools import cache

from lxml import etree

Element = etree._Element


def attribute(element: Element, name: str) -> str | None:
    """Word's attributes are in its elements' namespace, of which there are two."""
    return element.get(f"{{{etree.QName(element).namespace}}}{name}")


def value(element: Element, path: str) -> str | None:
    """The `val` at a path such as `pPr/pStyle`, or the attribute after an @. A switch has "1"."""
    path, _, name = path.partition("@")
    found = element.find("/".join(f"{{*}}{step}" for step in path.split("/")))
    if found is None:
        return None
    if name:
        return attribute(found, name)
    return "1" if (given := attribute(found, "val")) is None else given


def is_on(switch: str | None) -> bool:
    return switch not in (None, "0", "false", "off")


class Styles:
    def __init__(self, root: Element) -> None:
        self._by_id = {attribute(style, "styleId"): style for style in root.iter("{*}style")}
        self.value = cache(self._value)  # each run of the text asks

    def _value(self, path: str, *ids: str | None) -> str | None:
        """The value in the first of these styles that has one, or inherits one."""
        values = (value(style, path) for id in ids for style in self._ancestry(id))
        return next((found for found in values if found is not None), None)

    def _ancestry(self, id: str | None) -> Iterator[Element]:
        seen = set()
        while id not in seen and (style := self._by_id.get(id)) is not None:
            seen.add(id)
            yield style
            id = value(style, "basedOn")
