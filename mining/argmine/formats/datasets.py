"""A reading as data: CSV for a spreadsheet, and JSON Lines and CoNLL for training."""

import csv
import io
import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

from argmine.document.fields import fields_of, given
from argmine.document.ids import to_data
from argmine.document.joining import as_written
from argmine.document.model import (
    SECTIONS,
    Connector,
    Document,
    Graph,
    Issue,
    Judgement,
    Link,
    Record,
    Stance,
    Statement,
)
from argmine.document.proposals import draft_warning, unchecked_in
from argmine.formats.losses import (
    DATA,
    LABELS,
    MAIN_CLAIMS,
    SPANS,
    STANCE_TYPES,
    TEXT,
    TYPES,
    named,
)
from argmine.formats.one_text import as_one_document
from argmine.formats.output import (
    HEADING_FIELDS,
    Output,
    Subject,
    candidates_of,
    heading_of,
)
from argmine.text import quotes
from argmine.text.decoding import sha256
from argmine.text.paragraphs import paragraphs
from argmine.text.quotes import Fragment
from argmine.text.words import (
    TOKEN,
    as_sentence,
    counted,
    printable,
    printable_line,
    printable_lines,
)

# CSV: a row for each statement, link, issue and judgement.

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


def write_csv(subject: Subject) -> Output:
    declared = (column for kind in (*SECTIONS, Issue, Judgement) for column in _columns(kind))
    columns = dict.fromkeys([*_FIRST_COLUMNS, *_LATER_COLUMNS, *declared, "document_labels"])
    if subject.draft is None:  # then a proposal is in no reading
        del columns["proposed"]
    head, rows = header(columns), table(map(row.get, columns) for row in _csv_rows(subject))
    files = {".csv": head + rows, **dict(subject.text_files.values())}
    return Output(files, DATA, header=head)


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


def _csv_rows(subject: Subject) -> Iterator[dict[str, Any]]:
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


# JSON Lines: a line for each document.

_IN_JSON = TEXT.union(
    *(SPANS, MAIN_CLAIMS, STANCE_TYPES, TYPES, LABELS),
    named(Statement, "reconstructed", "speaker"),
    named(Connector, "lever_statement"),
)
# JSON may hold these as they are, but some readers end a line at them.
_LINE_ENDS = {ord(each): f"\\u{ord(each):04x}" for each in "\x85\u2028\u2029"}


def write_jsonl(subject: Subject) -> Output:
    whole = as_one_document(subject)
    line = example(subject.name, whole.document, whole.graph, whole.type_codes)
    if subject.with_other_readings:
        line["reading"] = subject.reading
    if warning := draft_warning(subject.draft):
        line["draft"] = warning
        line["proposed"] = unchecked_in(whole.graph)
    return Output({".jsonl": json_line(line)}, _IN_JSON)


def example(
    name: str, document: Document, graph: Graph, types: Mapping[str, str]
) -> dict[str, Any]:
    """One reading as plain data. A key is there even if it is empty, so that tables can load it."""
    written = as_written(graph)
    return {
        "id": name,
        "text": document.text,
        "text_sha256": document.source_sha256 if document.text is None else sha256(document.text),
        "labels": dict(document.labels),
        "statements": [
            _statement(id, each, graph.is_main(id)) for id, each in written.statements.items()
        ],
        "links": [_link(id, each, types.get(id, "")) for id, each in written.links.items()],
    }


def _statement(id: str, statement: Statement, is_main: bool) -> dict[str, Any]:
    start, end = quotes.extent(statement.at) if statement.at else (None, None)
    return {
        "id": id,
        "start": start,
        "end": end,
        "fragments": statement.at,
        "text": statement.text,
        "labels": dict(statement.labels),
        "main_claim": is_main,
        "reconstructed": statement.reconstructed,
        "speaker": statement.speaker,
        "inferred": statement.inferred,
    }


def _link(id: str, link: Link, argument_type: str) -> dict[str, Any]:
    return {
        "id": id,
        "type": _type_of(link),
        "source": link.inputs[0],
        "target": link.target,
        "joint_with": link.joint_with,
        "lever": link.lever_statement if isinstance(link, Connector) else "",
        "labels": dict(link.labels),
        "outweighed": isinstance(link, Stance) and link.outweighed,
        "argument_type": argument_type,
        "inferred": link.inferred,
    }


def _type_of(link: Link) -> str:
    return "supports" if isinstance(link, Connector) else str(link.type)


def json_line(data: Mapping[str, Any]) -> str:
    return json.dumps(data, ensure_ascii=False).translate(_LINE_ENDS) + "\n"


# CoNLL: BIO tags, with a statement's links and labels on its first token.

_IN_CONLL = SPANS | named(Document, "labels") | named(Statement, "labels") | named(Stance, "type")
_CONLL_HEADER = "# global.columns = ID FORM START END TAG STATEMENT LINKS LABELS\n"
_EMPTY = "_"


def write_conll(subject: Subject) -> Output:
    whole = as_one_document(subject)
    text, graph = whole.required_text(), as_written(whole.graph)
    tokens = _tokens(text, graph)
    tags = _tags(tokens, graph)
    details = _details(graph)
    tagged = {id for _, id in tags.values()}
    untagged = {id: each for id, each in graph.statements.items() if id not in tagged}
    comments = {
        "newdoc id": subject.name,
        "reading": subject.reading if subject.with_other_readings else "",
        "draft": draft_warning(subject.draft),
        "proposed": " ".join(unchecked_in(graph)),
        "labels": _labels(whole.document.labels),
    }
    lines = [f"# {key} = {printable_line(value)}" for key, value in comments.items() if value]
    lines += (
        "\t".join([f"# untagged = {id}", *details[id], printable_line(each.text)])
        for id, each in untagged.items()
    )
    lines += _token_rows(text, tokens, tags, details)
    files = {
        ".conll": _CONLL_HEADER + "\n".join(lines) + "\n\n",
        **dict(subject.text_files.values()),
    }
    reworded = sum(
        each.text not in (words := quotes.words_at(text, each.at), as_sentence(words))
        for id, each in graph.statements.items()
        if id in tagged
    )
    lost = {
        ("wording that differs from its span", "wordings that differ from their spans"): reworded,
        ("span that overlaps another", "spans that overlap another"): sum(
            bool(each.at) for each in untagged.values()
        ),
    }
    losses = tuple(counted(number, *nouns) for nouns, number in lost.items() if number)
    return Output(files, _IN_CONLL, losses, header=_CONLL_HEADER)


def _tokens(text: str, graph: Graph) -> list[Fragment]:
    """Words and marks, also cut wherever a span begins or ends, so that spans are exact."""
    cuts = sorted({at for each in graph.statements.values() for ends in each.at for at in ends})
    tokens: list[Fragment] = []
    for token in TOKEN.finditer(text):
        start, end = token.span()
        within = cuts[bisect_left(cuts, start + 1) : bisect_left(cuts, end)]
        tokens += pairwise([start, *within, end])
    return tokens


def _tags(tokens: list[Fragment], graph: Graph) -> dict[int, tuple[str, str]]:
    """The tag and the statement of each token that has one. Of two that overlap, the first wins."""
    starts = [start for start, _ in tokens]
    tags: dict[int, tuple[str, str]] = {}
    for id, statement in graph.statements.items():
        kind = "_".join(printable(statement.labels.get("kind", "statement")).split())
        parts = [range(bisect_left(starts, a), bisect_left(starts, b)) for a, b in statement.at]
        own = {n: (f"{'I' if n > part[0] else 'B'}-{kind}", id) for part in parts for n in part}
        if not any(number in tags for number in own):
            tags |= own
    return tags


def _details(graph: Graph) -> dict[str, tuple[str, str]]:
    """The columns LINKS and LABELS of each statement."""
    links = defaultdict(list)
    for id, link in graph.links.items():
        for statement in link.inputs:
            links[statement].append(f"{id}:{_type_of(link)}:{link.target}")
    return {
        id: ("|".join(links[id]) or _EMPTY, _labels(each.labels) or _EMPTY)
        for id, each in graph.statements.items()
    }


def _token_rows(
    text: str,
    tokens: list[Fragment],
    tags: Mapping[int, tuple[str, str]],
    details: Mapping[str, tuple[str, str]],
) -> Iterator[str]:
    """An empty line ends a paragraph, unless a statement runs on."""
    untold, first = dict(details), 0
    breaks = {bisect_left(tokens, (start, start)) for start, _ in paragraphs(text)}
    for number, (start, end) in enumerate(tokens):
        tag, id = tags.get(number, ("O", _EMPTY))
        if number and number in breaks and not tag.startswith("I-"):
            first = number
            yield ""
        cells = number - first + 1, printable(text[start:end]), start, end, tag, id
        yield "\t".join(map(str, (*cells, *untold.pop(id, (_EMPTY, _EMPTY)))))


def _labels(labels: Mapping[str, str]) -> str:
    pairs = (f"{name}={printable_line(value)}" for name, value in labels.items())
    return "|".join(pair.replace("|", "¦").replace(" ", "_") for pair in pairs)
