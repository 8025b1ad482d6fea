"""Statements become entities, and links become events, which can be the target of others."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import count

from argmine.exporting.one_text import as_one_document
from argmine.exporting.output import Output, Subject
from argmine.formats.brat._syntax import UNANCHORED, UNFIT
from argmine.formats.standoff.model import Annotation, escaped
from argmine.formats.standoff.writing import KEEPS, annotations_of, lost_candidates, text_of
from argmine.importing.names import PROVENANCE
from argmine.text.quotes import Fragment, Span
from argmine.text.words import word_from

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
{UNANCHORED}\tArg:<ANY>
"""


def write(subject: Subject) -> Output:
    subject = as_one_document(subject)
    text = text_of(subject)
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
            yield f"{new('A')}\t{UNANCHORED} {id}"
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
