"""One table for a spreadsheet or a data frame: a row for each statement, link and issue."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from argmine.document.fields import fields_of, given
from argmine.document.ids import to_data
from argmine.document.model import SECTIONS, Issue, Judgement, Record
from argmine.formats.losses import ENTRIES, HEADING, ISSUES, JUDGEMENTS, LABELS, TYPES
from argmine.formats.output import HEADING_FIELDS, Output, Subject, candidates_of, heading_of
from argmine.text.words import printable_lines

# These keep their places. Any other field of an entry gets a column after them.
_FIRST_COLUMNS = (
    *("document", "reading", "kind", "id", "text", "span", "at", "main_claim", "reconstructed"),
    *("conclusion", "premise", "lever_statement", "type", "source", "target", "joint_with", "cue"),
    *("outweighed", "axiom", "strength", "confidence", "conditions_differ"),
    *("sample_size", "uncertainty", "year", "methodology", "review"),
    *("context", "assessment", "reasoning", "note"),
)
_LATER_COLUMNS = (
    *(*HEADING_FIELDS, "argument_type", "positions", "issue"),
    *("speaker", "origin", "instances", "questions", "question", "text_file"),
)
_RENAMED = {"status": "assessment"}
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def write(subject: Subject) -> Output:
    declared = (column for kind in (*SECTIONS, Issue, Judgement) for column in _columns(kind))
    columns = dict.fromkeys([*_FIRST_COLUMNS, *_LATER_COLUMNS, *declared, "document_labels"])
    if subject.draft is None:  # then a proposal is in no reading
        del columns["proposed"]
    head, rows = header(columns), table(map(row.get, columns) for row in _rows(subject))
    files = {".csv": head + rows, **dict(subject.text_files.values())}
    return Output(files, ENTRIES | HEADING | ISSUES | JUDGEMENTS | TYPES | LABELS, header=head)


def _columns(kind: type[Record]) -> Iterator[str]:
    for field in fields_of(kind).values():
        if field.record:
            yield from _columns(field.record)
        elif not field.bookkeeping:
            yield _RENAMED.get(field.name, field.name)


def header(columns: Iterable[str]) -> str:
    # Without the byte order mark, Excel would not read the file as UTF-8.
    return "\ufeff" + ",".join(columns) + "\r\n"


def table(rows: Iterable[Iterable[Any]]) -> str:
    buffer = io.StringIO()
    # Quoted throughout, or a spreadsheet set to split at ; would find a formula in "a;=1+1".
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows(map(_cell, row) for row in rows)
    return buffer.getvalue()


def _rows(subject: Subject) -> Iterator[dict[str, Any]]:
    cues = defaultdict(list)
    for _, candidate in candidates_of(subject.document):
        cues[candidate.connector or candidate.stance].append(candidate.cue)
    graph = subject.graph
    written = graph.unmerged
    for id, entry in {**written.entries, **written.issues, **written.judgements}.items():
        yield {
            **dict(_values(entry)),
            "proposed": getattr(entry, "unchecked", False) or None,
            "document": subject.name,
            "reading": subject.reading,
            "kind": type(entry).__name__.lower(),
            "id": id,
            **heading_of(subject.document.document_of(id)),
            "document_labels": subject.document.document_of(id).labels or None,
            "main_claim": graph.is_main(id) or None,
            "argument_type": subject.type_codes.get(id),
            "issue": graph.issue_of.get(id),
            "cue": "; ".join(cues[id]),
            "text_file": subject.text_files[id].name if id in subject.text_files else None,
        }


def _values(record: Record) -> Iterator[tuple[str, Any]]:
    for name, value in given(record).items():
        if isinstance(value, Record):
            yield from _values(value)
        elif isinstance(value, tuple) and fields_of(type(record))[name].refers:
            yield name, " ".join(value)
        else:
            yield _RENAMED.get(name, name), to_data(value)


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None else json.dumps(value)
    text = printable_lines(value)
    # A spreadsheet would run it. The apostrophe makes it text.
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
