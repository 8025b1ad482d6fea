"""brat standoff: NAME.ann beside NAME.txt."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from argmine.errors import ArgmineError
from argmine.formats.assembly import Imported, Item
from argmine.formats.foreign_file import PROVENANCE, ForeignFile, plain, repeated_id
from argmine.formats.one_text import as_ordinary_file
from argmine.formats.output import Output, Subject
from argmine.formats.spans.anchoring import Annotation, anchored, escaped, unescaped
from argmine.formats.spans.from_layers import to_document, unless_unargued
from argmine.formats.spans.to_layers import KEEPS, annotations_of, lost_candidates
from argmine.text.decoding import canonical
from argmine.text.quotes import Fragment, Span
from argmine.text.words import shorten, word_from

# A record is one line with tabs between its fields, and readers strip its ends.
UNFIT = re.compile(r"[\x00-\x1f\x85\u2028\u2029]|\A\s|\s\Z")
# The attribute of an entry that has no span or cue, and stands on a word only because it must.
_UNANCHORED = "Unanchored"


# Reading records. Every quote is checked, since files differ in how they count offsets.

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


def is_brat(file: ForeignFile) -> bool:
    return file.path.suffix.lower() == ".ann" or bool(_FIRST_MARK.search(file.text))


def read_brat(file: ForeignFile) -> Iterator[Imported | ArgmineError]:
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
        elif name == _UNANCHORED:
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


# Statements become entities, and links become events, which can be the target of others.

_BREAKS = "\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029"
_LINE = re.compile(rf"\S(?:[^{_BREAKS}]*\S)?")
_LETTER = re.compile(r"\w")

_ATTRIBUTES = {
    "reconstructed": "Reconstructed",
    "mainclaim": "MainClaim",
    "axiom": "Axiom",
    "outweighed": "Outweighed",
    "strength": "Strength",
}
# An attribute takes one word from a fixed list, so any other value is a comment.
_COMMENTS = {
    "identifier": "Identifier",
    "text": "AnnotatorNotes",
    "note": "Note",
    "argumenttype": "ArgumentType",
    "evidencerecord": "EvidenceRecord",
    "confidence": "Confidence",
    "labels": "Labels",
    "inferred": "Inferred",
    **{name: name.capitalize() for name in ("speaker", "origin", "title", "author", "date")},
}
_CONFIGURATION = f"""\
[entities]

Statement
{PROVENANCE}

[relations]

<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>

[events]

Connector\tConclusion:Statement, Premise+:Statement, Lever?:Statement
Rebuts\tTarget:Statement, Source+:Statement
Undermines\tTarget:Statement, Source+:Statement
Undercuts\tTarget:<EVENT>, Source+:Statement
Supersedes\tTarget:Statement, Source+:Statement
Explains\tTarget:Statement, Source+:Statement
Same\tClaim:Statement, Instance+:Statement

[attributes]

Reconstructed\tArg:Statement
MainClaim\tArg:Statement
Axiom\tArg:Statement
Outweighed\tArg:Rebuts|Undermines|Undercuts|Supersedes|Explains
Strength\tArg:<ANY>, Value:weak|moderate|strong
{_UNANCHORED}\tArg:<ANY>
"""


def write(subject: Subject) -> Output:
    subject = as_ordinary_file(subject)
    text = subject.required_text()
    records = _records(text, list(annotations_of(subject, text)))
    files = {
        ".ann": "".join(f"{record}\n" for record in records),
        ".txt": text,
        "annotation.conf": _CONFIGURATION,
    }
    return Output(files, KEEPS, lost_candidates(subject))


def _records(text: str, annotations: list[Annotation]) -> Iterator[str]:
    numbers: Mapping[str, Iterator[int]] = defaultdict(lambda: count(1))

    def new(prefix: str) -> str:
        return f"{prefix}{next(numbers[prefix])}"

    marks = {annotation.key: new("T") for annotation in annotations}
    ids = {a.key: new("E") if a.links else marks[a.key] for a in annotations}
    for annotation in annotations:
        id, values = ids[annotation.key], annotation.values
        type = values.get("kind", annotation.layer).capitalize()
        own = _on_lines(text, annotation.span)
        span = own or (_stand_in(text, annotation.span[0][0]),)
        yield f"{marks[annotation.key]}\t{type} {_offsets_and_quote(text, span)}"
        if annotation.links:
            yield f"{id}\t{type}:{marks[annotation.key]} {' '.join(_arguments(annotation, ids))}"
        if not own:
            yield f"{new('A')}\t{_UNANCHORED} {id}"
        for feature, name in _ATTRIBUTES.items():
            if feature in values:
                yield f"{new('A')}\t{name} {id} {values[feature]}".removesuffix(" true")
        # AnnotatorNotes is the one comment that brat lets people edit.
        comments = _COMMENTS | ({"note": "AnnotatorNotes"} if annotation.links else {})
        for feature, name in comments.items():
            if feature in values:
                yield f"{new('#')}\t{name} {id}\t{escaped(values[feature], UNFIT)}"


def _on_lines(text: str, span: Span) -> Span:
    """A span, split wherever it holds a line break or a tab."""
    return tuple(line.span() for start, end in span for line in _LINE.finditer(text, start, end))


def _stand_in(text: str, offset: int) -> Fragment:
    """A word near an offset, since some readers refuse a span of no width."""
    letter = _LETTER.search(text, offset)
    return word_from(text, letter.start() if letter else 0) or (0, 0)


def _offsets_and_quote(text: str, span: Span) -> str:
    offsets = ";".join(f"{start} {end}" for start, end in span)
    return f"{offsets}\t{' '.join(text[start:end] for start, end in span)}"


def _arguments(annotation: Annotation, ids: Mapping[str, str]) -> Iterator[str]:
    times: Counter[str] = Counter()
    for role, key in annotation.links:
        times[role] += 1
        yield f"{role.capitalize()}{times[role] if times[role] > 1 else ''}:{ids[key]}"
