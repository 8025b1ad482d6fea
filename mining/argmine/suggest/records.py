"""Suggestions for texts that come as JSON records rather than as files."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError
from argmine.suggest.engine import Suggester
from argmine.suggest.ranking import rankings
from argmine.text.quotes import Fragment, extent
from argmine.text.source import MEGABYTE, SOURCE_LIMIT, decode_lines, open_bytes

_LINE_LIMIT = 500 * MEGABYTE
_SHAPE = 'Each line must be a JSON object such as {"id": "a", "text": "..."}.'


def read_lines(path: Path, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """The lines of a JSON Lines file that are not blank, numbered. The path - is standard input."""
    stdin: Any = nullcontext(sys.stdin.buffer) if str(path) == "-" else None
    with stdin or open_bytes(path) as file:
        lines = (
            line for line in decode_lines(file, path, encoding, _LINE_LIMIT) if line[1].strip()
        )
        if (first := next(lines, None)) is None:
            raise ArgmineError("this file is empty. Write one JSON record on each line.", path)
        if first[1].strip() in ("[", "{"):
            raise ArgmineError(f"this is JSON spread over lines, not JSON Lines. {_SHAPE}", path)
        yield first
        yield from lines


def read_record(line: str) -> dict[str, Any]:
    """One line of JSON Lines, which has a `text`."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise ArgmineError(f"this is not valid JSON. {_SHAPE}") from None
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise ArgmineError(f"there is no text here. {_SHAPE}")
    if len(record["text"]) > SOURCE_LIMIT:
        raise ArgmineError(f"the text is over {SOURCE_LIMIT // MEGABYTE} MB. Split it into parts.")
    return record


def suggestions(
    record: Mapping[str, Any], suggester: Suggester, *, given_statements: bool = False
) -> dict[str, Any]:
    """A record's cues, statements and rankings. Offsets count in its text exactly as given."""
    text = record["text"]
    places = _given(record) if given_statements else list(map(extent, suggester.statements(text)))
    main_claims = _main_claims(record, len(places)) if given_statements else []
    ranked = rankings(suggester, text, places, main_claims)
    return {
        "cues": [
            {
                "start": cue.start,
                "end": cue.end,
                "kind": cue.kind,
                "rule": cue.rule,
                "likely": cue.likely,
                "premise_side": cue.premise_side,
            }
            for cue in suggester.cues(text)
        ],
        "statements": [{"start": start, "end": end} for start, end in places],
        "ranking": {str(index): ranking.order for index, ranking in enumerate(ranked)},
        "against": {str(index): ranking.against for index, ranking in enumerate(ranked)},
    }


def _given(record: Mapping[str, Any]) -> list[Fragment]:
    try:
        places = [(given["start"], given["end"]) for given in record["statements"]]
    except (KeyError, TypeError):
        raise ArgmineError(
            'this record lists no statements, which --given-statements needs. Add "statements": '
            '[{"start": 0, "end": 9}, ...].'
        ) from None
    for index, (start, end) in enumerate(places):
        if not (type(start) is type(end) is int and 0 <= start < end <= len(record["text"])):
            raise ArgmineError(
                f"statement {index} is not in the text. Offsets count characters from 0."
            )
    return places


def _main_claims(record: Mapping[str, Any], count: int) -> list[int]:
    claims = record.get("main_claims")
    if claims is None:
        return []
    if not isinstance(claims, list) or not all(type(i) is int and 0 <= i < count for i in claims):
        raise ArgmineError(
            "its main_claims must be a list of indexes of its statements, counted from 0, "
            'such as "main_claims": [0].'
        )
    return claims
