"""The Cornell eRulemaking Corpus (Park and Cardie): NAME.ann.json beside NAME.txt."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from argmine.errors import ArgmineError
from argmine.formats.standoff.anchoring import anchored
from argmine.formats.standoff.model import Annotation
from argmine.formats.standoff.reading import to_document
from argmine.formats.standoff.tasks import span
from argmine.importing.account import Imported, Item
from argmine.importing.assembly import check_references
from argmine.importing.syntax import ForeignFile, listed, mapping, scalar, whole_number

_LINKS = {"reasons": "reason", "evidences": "evidence"}
_KNOWN = ("prop_offsets", "prop_labels", "url", *_LINKS)


def recognises(file: ForeignFile) -> bool:
    return "prop_offsets" in file.first_record


def read(file: ForeignFile) -> Imported:
    data = mapping(file.json)
    if not isinstance(data.get("prop_offsets"), list):
        raise ArgmineError("this is not a CDCP file: it has no list 'prop_offsets'.", file.path)
    source = file.required_text()
    text, annotations = anchored(source.text, [*_propositions(file, data), *_links(file, data)])
    others = [
        Item(key, "other", "left_out", "a field that has no meaning here")
        for key, value in data.items()
        if value and key not in _KNOWN
    ]
    imported = to_document(text, annotations, file.names, others)
    return replace(imported, notices=source.decoded.notices(source.path))


def _propositions(file: ForeignFile, data: Mapping[str, Any]) -> Iterator[Annotation]:
    """The note has the type, such as policy, and the address that `__URL__` stands for."""
    labels, urls = dict(enumerate(listed(data.get("prop_labels")))), mapping(data.get("url"))
    for number, offsets in enumerate(data["prop_offsets"]):
        if not isinstance(offsets, list) or len(offsets) != 2:
            raise _misshapen(file, "prop_offsets", number, "[start, end]")
        note = "; ".join(filter(None, map(scalar, [labels.get(number), urls.get(str(number))])))
        yield replace(span(str(number), "Statement", *offsets), values={"note": note})


def _links(file: ForeignFile, data: Mapping[str, Any]) -> Iterator[Annotation]:
    """A range of propositions is one reason, so they become joint premises."""
    references = 0
    for key, label in _LINKS.items():
        for number, link in enumerate(listed(data.get(key))):
            match _numbers_of(link):
                case [int(first), int(last), int(conclusion)]:
                    check_references(references := references + max(last - first, 0) + 2)
                    links = [("premise", str(each)) for each in range(first, last + 1)]
                    links.append(("conclusion", str(conclusion)))
                    yield Annotation(
                        f"{label} {number + 1}", "Connector", (), links, {"note": label}
                    )
                case _:
                    raise _misshapen(file, key, number, "[[first, last], conclusion]")


def _numbers_of(link: object) -> list[int | None]:
    match link:
        case [[first, last], conclusion]:
            return [whole_number(each) for each in (first, last, conclusion)]
    return []


def _misshapen(file: ForeignFile, key: str, number: int, shape: str) -> ArgmineError:
    return ArgmineError(f"no. {number + 1} of '{key}' must be {shape}. Mend it.", file.path)
