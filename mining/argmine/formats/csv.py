"""One table for a spreadsheet or a data frame: a row for each statement, connector and stance."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from argmine.document.data import to_data
from argmine.exporting.losses import Feature, losses
from argmine.exporting.output import Output, Subject
from argmine.text.display import printable_lines

_COLUMNS = (
    *("document", "reading", "kind", "id", "text", "span", "at", "main_claim", "reconstructed"),
    *("conclusion", "premise", "lever_statement", "type", "source", "target", "joint_with", "cue"),
    *("outweighed", "axiom", "strength", "confidence", "conditions_differ"),
    *("sample_size", "uncertainty", "year", "methodology", "review"),
    *("context", "assessment", "reasoning", "note"),
)
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def write(subject: Subject) -> Output:
    rows = table(map(row.get, _COLUMNS) for row in _rows(subject))
    head = header(_COLUMNS)
    return Output({".csv": head + rows}, losses(subject, Feature.ENTRIES), header=head)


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
    for candidate in subject.document.candidates:
        cues[candidate.connector or candidate.stance].append(candidate.cue)
    for id, entry in subject.graph.entries.items():
        row = to_data(entry)
        assessment = row.get("assessment", {})
        yield {
            **row,
            **row.get("evidence", {}),
            "document": subject.name,
            "reading": subject.reading,
            "kind": type(entry).__name__.lower(),
            "id": id,
            "main_claim": id in subject.graph.main_claims or None,
            "joint_with": " ".join(row.get("joint_with", ())),
            "cue": "; ".join(cues[id]),
            "assessment": assessment.get("status"),
            "reasoning": assessment.get("reasoning"),
        }


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None else json.dumps(value)
    text = printable_lines(value)
    # A spreadsheet would run it. The apostrophe makes it text.
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
