"""Reading records. Every quote is checked, since files differ in how they count offsets."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from argmine.errors import ArgmineError
from argmine.formats.brat._syntax import UNANCHORED, UNFIT
from argmine.formats.standoff.model import Annotation, unescaped
from argmine.formats.standoff.reading import has_statements, no_arguments, to_document
from argmine.importing.account import Imported, Item
from argmine.importing.names import plain
from argmine.importing.offsets import Utf16
from argmine.importing.syntax import ForeignFile, repeated_id
from argmine.text import quotes
from argmine.text.source import SOURCE_LIMIT, Decoded, canonical

_OFFSETS = r"[0-9]{1,12} +[0-9]{1,12}"
_MARK = re.compile(rf"(T\S*)\s+(\S+) +({_OFFSETS}(?:; ?{_OFFSETS})*+)(?:\s(.*))?", re.DOTALL)
_LINK = re.compile(r"([ER]\S*)\s+([^\s:]+)(?::(\S+))?((?:\s+[^\s:]+:\S+)*+)")
_ATTRIBUTE = re.compile(r"([AM]\S*)\s+(\S+)\s+(\S+)(?:\s+(.*))?")
_COMMENT = re.compile(r"(#\S*)\s+(\S+) +(\S+)(?:\s(.*))?", re.DOTALL)
_FIRST_MARK = re.compile(rf"^T\S*[ \t]+\S+ +{_OFFSETS}", re.MULTILINE)


@dataclass
class _Records:
    marks: dict[str, Annotation] = field(default_factory=dict)
    quotes: dict[str, str] = field(default_factory=dict)
    links: dict[str, Annotation] = field(default_factory=dict)
    triggers: dict[str, str] = field(default_factory=dict)
    # The ID of an attribute or comment, its name, what it is on, and its value.
    values: list[tuple[str, str, str, str]] = field(default_factory=list)
    unread: list[Item] = field(default_factory=list)


def recognises(file: ForeignFile) -> bool:
    return file.path.suffix.lower() == ".ann" or bool(_FIRST_MARK.search(file.text))


def read(file: ForeignFile) -> Imported:
    records = _parse(file)
    source = file.beside(".txt", SOURCE_LIMIT)
    if source is None:
        raise ArgmineError(
            f"its text is missing. Put {file.path.stem}.txt in the same folder.", file.path
        )
    text, marks = _anchored(source.decoded, records)
    annotations, others = _annotations(marks, records)
    if annotations and not has_statements(annotations, file.names):
        raise no_arguments(file.path, Counter(annotation.layer for annotation in annotations))
    imported = to_document(text, annotations, file.names, others)
    return replace(imported, notices=source.decoded.notices(source.path))


def _parse(file: ForeignFile) -> _Records:
    file.check_count("\n", "\r", ";", ":")
    records = _Records()
    for number, line in enumerate(re.split(r"\r\n?|\n", file.text), 1):
        line = line.strip()
        if match := _MARK.fullmatch(line) or _LINK.fullmatch(line):
            if match[1] in records.marks or match[1] in records.links:
                raise repeated_id(f"{file.path}:{number}", match[1])
            _add(records, *match.groups(""))
        elif match := _ATTRIBUTE.fullmatch(line):
            records.values.append((match[1], match[2], match[3], match[4] or "true"))
        elif match := _COMMENT.fullmatch(line):
            records.values.append((match[1], match[2], match[3], unescaped(match[4] or "", UNFIT)))
        elif line:
            kinds = {"*": "an equivalence", "N": "a normalisation"}
            remark = kinds.get(line[0], "this is no brat record")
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
        span = tuple((int(a), int(b)) for a, b in map(str.split, third.split(";")))
        records.marks[key], records.quotes[key] = Annotation(key, type, span), rest
    else:
        links = [(role, id) for role, _, id in (word.partition(":") for word in rest.split())]
        records.links[key], records.triggers[key] = Annotation(key, type, links=links), third


def _anchored(source: Decoded, records: _Records) -> tuple[str, dict[str, Annotation]]:
    """The form of the text in which most quotes stand at their offsets, and the spans in it."""
    saved, unix = source.text, source.text.replace("\r\n", "\n")
    forms = [saved, unix, unix.replace("\n", "\r\n"), canonical(saved)]
    if source.bom:
        forms += [f"\ufeff{form}" for form in forms]
    best: tuple[str, dict[str, quotes.Span]] = saved, {}
    for text in dict.fromkeys(forms):
        for point in (int, Utf16(text).point):
            if len(found := _matching(text, point, records)) > len(best[1]):
                best = text, found
        if len(best[1]) == len(records.marks):
            break
    text, found = best
    return text, {
        key: replace(mark, span=found[key]) if key in found else _sought(text, mark, records)
        for key, mark in records.marks.items()
    }


def _matching(text: str, point: Callable[[int], int], records: _Records) -> dict[str, quotes.Span]:
    found = {}
    for key, mark in records.marks.items():
        span, quote = tuple((point(a), point(b)) for a, b in mark.span), records.quotes[key]
        # Far more text than its quote cannot match, and need not be copied to find that out.
        plausible = sum(end - start for start, end in span) <= 4 * len(quote) + 100
        if plausible and all(start <= end <= len(text) for start, end in span):
            selected = " ".join(text[start:end] for start, end in span)
            if _letters(selected) == _letters(quote):
                found[key] = span
    return found


def _letters(words: str) -> str:
    return "".join(unicodedata.normalize("NFC", words).split())


def _sought(text: str, mark: Annotation, records: _Records) -> Annotation:
    """A span whose offsets are wrong. Its quote is the authority."""
    quote, start = records.quotes[mark.key], mark.span[0][0]
    if not quote and all(a <= b <= len(text) for a, b in mark.span):
        return replace(mark, remark="it has no quote by which to check its offsets")
    if found := quotes.occurrences(text, quote):
        nearest = min(found, key=lambda span: abs(span[0][0] - start))
        remark = "its offsets missed its quote, and were moved to it"
        return replace(mark, span=nearest, remark=remark)
    remark = "its quote is not in the text, so it has no span"
    return replace(mark, span=(), values={"text": quote}, remark=remark)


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

    values: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for id, name, key, value in records.values:
        if key not in annotations:
            items.append(Item(id, "other", "left_out", "it is on nothing that can have it"))
        elif name == UNANCHORED:
            annotations[key] = replace(annotations[key], span=(), remark="")
        elif name == "AnnotatorNotes" and plain(annotations[key].layer) == "statement":
            values[key]["text"].append(value)
        else:
            values[key]["note" if name in ("AnnotatorNotes", "Note") else name].append(value)
    for key, given in values.items():
        joined = {name: "; ".join(dict.fromkeys(parts)) for name, parts in given.items()}
        annotations[key] = replace(annotations[key], values={**annotations[key].values, **joined})
    return list(annotations.values()), items + records.unread
