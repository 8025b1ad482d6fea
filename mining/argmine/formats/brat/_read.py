"""Reading records. Every quote is checked, since files differ in how they count offsets."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from argmine.errors import ArgmineError
from argmine.formats.brat._syntax import UNANCHORED, UNFIT
from argmine.formats.standoff.anchoring import anchored
from argmine.formats.standoff.model import Annotation, unescaped
from argmine.formats.standoff.reading import to_document, unless_unargued
from argmine.importing.account import Imported, Item
from argmine.importing.names import plain
from argmine.importing.syntax import ForeignFile, repeated_id
from argmine.text.display import shorten
from argmine.text.quotes import Span
from argmine.text.source import canonical

_OFFSETS = r"[0-9]{1,12} +[0-9]{1,12}"
_MARK = re.compile(rf"(T\S*)\s+(\S+) +({_OFFSETS}(?:; ?{_OFFSETS})*+)(?:\s(.*))?", re.DOTALL)
_LINK = re.compile(r"([ER]\S*)\s+([^\s:]+)(?::(\S+))?((?:\s+[^\s:]+:\S+)*+)")
_ATTRIBUTE = re.compile(r"([AM]\S*)\s+(\S+)\s+(\S+)(?:\s+(.*))?")
_COMMENT = re.compile(r"(#\S*)\s+(\S+) +(\S+)(?:\s(.*))?", re.DOTALL)
_EQUIVALENCE = re.compile(r"\*\s+(\S+)((?:\s+\S+){2,}+)")
_END_TAG = re.compile(r"</[A-Za-z][\w:-]*>")
_FIRST_MARK = re.compile(rf"^T\S*[ \t]+\S+ +{_OFFSETS}", re.MULTILINE)
# How far from its offsets the next line of a quote may stand, since counts of line ends differ.
_NEAR = 5_000


@dataclass
class _Records:
    marks: dict[str, Annotation] = field(default_factory=dict)
    links: dict[str, Annotation] = field(default_factory=dict)
    triggers: dict[str, str] = field(default_factory=dict)
    # The ID of an attribute or comment, its name, what it is on, and its value.
    values: list[tuple[str, str, str, str]] = field(default_factory=list)
    unread: list[Item] = field(default_factory=list)


def recognises(file: ForeignFile) -> bool:
    return file.path.suffix.lower() == ".ann" or bool(_FIRST_MARK.search(file.text))


def read(file: ForeignFile) -> Iterator[Imported | ArgmineError]:
    source = file.required_text()
    records = _parse(file, canonical(source.text))
    text, marks = anchored(source.text, list(records.marks.values()), bom=source.decoded.bom)
    annotations, others = _annotations({mark.key: mark for mark in marks}, records)
    notices = source.decoded.notices(source.path)
    if tag := _END_TAG.search(text):
        notices += (
            f"its text has markup, such as {shorten(tag[0])}. It was kept, as offsets count it.",
        )
    imported = replace(to_document(text, annotations, file.names, others), notices=notices)
    yield unless_unargued(imported, annotations, file.names, file.path)


def _lines(file: ForeignFile, text: str) -> Iterator[tuple[int, str]]:
    """Each record with its line's number. Some scripts write a quote with its line breaks."""
    lines = deque(enumerate(re.split(r"\r\n?|\n", file.text), 1))
    while lines:
        number, line = lines.popleft()
        parts = [line]
        if mark := _MARK.fullmatch(line.lstrip()):
            span = _span(mark[3])
            read, length = len(mark[4] or ""), sum(end - start for start, end in span)
            while lines and read < length and _stands_near(text, lines[0][1], span[0][0] + read):
                parts.append(lines.popleft()[1])
                read += 1 + len(parts[-1])
        yield number, "\n".join(parts).strip()


def _stands_near(text: str, line: str, offset: int) -> bool:
    return canonical(line).strip() in text[max(offset - _NEAR, 0) : offset + len(line) + _NEAR]


def _span(offsets: str) -> Span:
    return tuple((int(start), int(end)) for start, end in map(str.split, offsets.split(";")))


def _parse(file: ForeignFile, text: str) -> _Records:
    file.check_count("\n", "\r", ";", ":", " T")
    records = _Records()
    for number, line in _lines(file, text):
        if match := _MARK.fullmatch(line) or _LINK.fullmatch(line):
            if match[1] in records.marks or match[1] in records.links:
                raise repeated_id(f"{file.path}:{number}", match[1])
            _add(records, *match.groups(""))
        elif match := _ATTRIBUTE.fullmatch(line):
            records.values.append((match[1], match[2], match[3], match[4] or "true"))
        elif match := _COMMENT.fullmatch(line):
            records.values.append((match[1], match[2], match[3], unescaped(match[4] or "", UNFIT)))
        elif match := _EQUIVALENCE.fullmatch(line):
            _add_equivalence(records, f"line {number}", match[1], match[2].split(), file)
        elif line:
            remark = "a normalisation" if line[0] == "N" else "this is not a brat record"
            records.unread.append(Item(f"line {number}", "other", "left_out", remark))
    if records.unread and not records.marks:
        raise ArgmineError(
            "no line is a brat span, such as 'T1<TAB>Claim 0 5<TAB>words'. "
            "Check that this is the .ann file.",
            file.path,
        )
    return records


def _add(records: _Records, key: str, type: str, third: str, rest: str) -> None:
    if key.startswith("T"):
        records.marks[key] = Annotation(key, type, _span(third), quote=rest)
    else:
        links = [(role, id) for role, _, id in (word.partition(":") for word in rest.split())]
        records.links[key], records.triggers[key] = Annotation(key, type, links=links), third


def _add_equivalence(
    records: _Records, key: str, type: str, members: Sequence[str], file: ForeignFile
) -> None:
    """Its members stand in no order, so it can have no meaning that needs a direction."""
    meaning = file.names.relation(type)
    if meaning in ("", "same", "parts") or (meaning == "contradicts" and len(members) == 2):
        links = [("Arg1", members[0]), *(("Arg2", member) for member in members[1:])]
        records.links[key], records.triggers[key] = Annotation(key, type, links=links), ""
    else:
        remark = f"an equivalence, which does not say which way '{shorten(type)}' runs"
        records.unread.append(Item(key, "relation", "left_out", remark))


def _annotations(
    marks: Mapping[str, Annotation], records: _Records
) -> tuple[Sequence[Annotation], list[Item]]:
    """Events take the place of their triggers, and attributes and comments become values."""
    triggers = set(records.triggers.values())
    annotations = {key: mark for key, mark in marks.items() if key not in triggers}
    for key, link in records.links.items():
        trigger = marks.get(records.triggers[key], link)
        annotations[key] = replace(link, span=trigger.span, remark=trigger.remark)
    items = [Item(key, "unit", "merged") for key in marks if key in triggers]

    given: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(lambda: defaultdict(list))
    for id, name, key, value in records.values:
        if key not in annotations:
            items.append(Item(id, "other", "left_out", "it is on nothing that can have it"))
        elif name == UNANCHORED:
            annotations[key] = replace(annotations[key], span=(), remark="")
            items.append(Item(id, "other"))
        elif name == "AnnotatorNotes" and plain(annotations[key].layer) == "statement":
            given[key]["text"].append((id, value))
        else:
            given[key]["note" if name in ("AnnotatorNotes", "Note") else name].append((id, value))
    for key, by_name in given.items():
        values, ids = dict(annotations[key].values), {}
        for name, pairs in by_name.items():
            values[name] = "; ".join(dict.fromkeys(value for _, value in pairs))
            ids[name] = [id for id, _ in pairs]
        annotations[key] = replace(annotations[key], values=values, value_ids=ids)
    return list(annotations.values()), items + records.unread
