"""Texts that come as JSON records rather than as files, and the suggestions for them."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from argmine.document.model import Document, Stance
from argmine.document.proposals import as_accepted
from argmine.document.readings import graph_of
from argmine.document.spans import anchored
from argmine.errors import ArgmineError
from argmine.suggest.engine import Drafter, Passage, Ranking, Suggester
from argmine.suggest.ranking import aimed_at, first_targets
from argmine.text.decoding import MEGABYTE, SOURCE_LIMIT, decode_lines, open_bytes
from argmine.text.quotes import Fragment, extent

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
    record: Mapping[str, Any],
    suggester: Suggester,
    *,
    given_statements: bool = False,
    links: bool = False,
) -> dict[str, Any]:
    """A record's cues, statements and rankings. Offsets count in its text exactly as given."""
    text = record["text"]
    places = _given(record) if given_statements else list(map(extent, suggester.statements(text)))
    main_claims = _main_claims(record, len(places)) if given_statements else []
    ranked = rankings(suggester, text, places, main_claims)
    found: dict[str, Any] = {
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
    if isinstance(suggester, Drafter) and not given_statements:
        found["links"] = _drafted_links(suggester, text, places)
    elif links or isinstance(suggester, Drafter):
        roots = main_claims or _likeliest_claim(suggester, text, places, ranked)
        sources = {index: each for index, each in enumerate(ranked) if index not in roots}
        found["links"] = [
            _link_record(source, to, to in ranked[source].against, ranked[source].certainty.get(to))
            for source, to in first_targets(sources, {}).items()
        ]
    return found


def rankings(
    suggester: Suggester, text: str, places: Sequence[Fragment], main_claims: Sequence[int] = ()
) -> list[Ranking]:
    """Each statement's targets. A statement is named by its index in `places`, in any order."""
    order = sorted(range(len(places)), key=places.__getitem__)
    claims = [order.index(claim) for claim in main_claims]
    passage = Passage(text, suggester.paragraphs(text), sorted(places), claims)
    found = {
        index: Ranking(
            [order[to] for to in ranking.order],
            [order[to] for to in ranking.order if to in ranking.against],
            certainty={
                order[to]: ranking.certainty[to] for to in ranking.certainty.keys() & ranking.order
            },
        )
        for index, ranking in zip(order, suggester.targets(passage, range(len(order))), strict=True)
    }
    return [found[index] for index in range(len(places))]


def _likeliest_claim(
    suggester: Suggester, text: str, places: Sequence[Fragment], ranked: Sequence[Ranking]
) -> list[int]:
    """An engine that gives some statement no target has said by that where the argument ends."""
    if not all(each.order for each in ranked) or not places:
        return []
    passage = Passage(text, suggester.paragraphs(text), sorted(places))
    return [places.index(passage.statements[index]) for index in suggester.points(passage)[:1]]


def _drafted_links(drafter: Drafter, text: str, places: Sequence[Fragment]) -> list[dict[str, Any]]:
    """The links of an engine's own draft, from each input that stands in the text."""
    proposals = drafter.draft(Document(text=text)).proposals
    graph = graph_of(as_accepted(anchored(replace(proposals, text=text))))
    number = {place: index for index, place in enumerate(places)}
    index = {id: number.get(extent(each.at)) for id, each in graph.statements.items() if each.at}
    records = []
    for link in graph.links.values():
        against = isinstance(link, Stance) and link.type != "explains"
        for id in link.inputs:
            source, target = index.get(id), index.get(aimed_at(graph, link)[0])
            if source is not None and target is not None:
                records.append(_link_record(source, target, against, link.certainty))
    return records


def _link_record(
    source: int, target: int, against: bool, certainty: float | None
) -> dict[str, Any]:
    return {"source": source, "target": target, "against": against, "certainty": certainty}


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
