"""Progress and agreement as tables of plain text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from argmine.api.study import Agreement, Status
from argmine.text.display import counted, in_columns

_FIGURES = {
    "f1": "F1",
    "precision": "precision",
    "recall": "recall",
    "agreement": "same",
    "alpha": "alpha",
    "kappa": "kappa",
}
_LISTINGS = {
    "missing": "Missing",
    "unfinished": "Compared, though not marked finished",
    "passed_over": "Not marked finished, and left out without --unfinished,",
}
_LISTED = 10


def progress_table(status: Status) -> str:
    cells = {(each["document"], each["annotator"]): _cell(each) for each in status.records()}
    annotators = list(status.totals)
    rows = [
        [name, *(cells.get((name, annotator), "not started") for annotator in annotators)]
        for name in status.works
    ]
    return in_columns([["document", *annotators], *rows], "<" * (len(annotators) + 1))


def _cell(record: Mapping[str, Any]) -> str:
    parts = [
        record["open_candidates"] and f"{record['open_candidates']:,} open",
        record["open_proposals"] and f"{record['open_proposals']:,} proposed",
        record["open_questions"] and counted(record["open_questions"], "open question"),
        record["errors"] and counted(record["errors"], "error"),
    ]
    return ", ".join([record["state"], *(part for part in parts if part)])


def totals_table(totals: Mapping[str, Mapping[str, int]]) -> str:
    rows = [
        [
            f"  {key.partition(': ')[2]}" if ":" in key else key,
            *(f"{own[key]:,}" for own in totals.values()),
        ]
        for key in next(iter(totals.values()))
    ]
    return in_columns([["totals", *totals], *rows], "<" + ">" * len(totals))


def agreement_report(found: Agreement) -> str:
    record = found.figures
    names, gold = [n for n in record["annotators"] if n != record["gold"]], record["gold"]
    title = ", ".join(names) + (f" against {gold}" if gold else "")
    title += f": {counted(record['documents'], 'shared document')}"
    if not record["documents"]:
        sections = [f"{title}, so agreement is undefined."]
    else:
        sections = [f"{title}.", _figure_table(found), _pair_table(record["pairs"])]
        sections += [_confusion_table(record, key, row) for _, row, key in found.measures]
        rows = [[d["document"], f"{d['mismatch']:.0%}"] for d in record["most_disputed"]]
        sections.append(in_columns([["Most disputed", "mismatch"], *rows], "<>") if rows else "")
    sections += [_listing(record, key) for key in _LISTINGS]
    return "\n\n".join(filter(None, sections))


def _figure_table(found: Agreement) -> str:
    record = found.figures
    best = record["best_readings"] if record["best_readings"]["chosen"] else {}
    rows = [["", "n", "", "value", "95% interval", "best readings" if best else ""]]
    for stage, measures in groupby(found.measures, key=lambda measure: measure[0]):
        rows.append([stage, *[""] * 5])
        for _, title, key in measures:
            rows += _figure_rows(title, record[key], best.get(key, {}))
    return in_columns(rows, "<><>>>")


def _figure_rows(
    title: str, figures: Mapping[str, Any], best: Mapping[str, Any]
) -> Iterator[list[str]]:
    for index, key in enumerate(key for key in _FIGURES if key in figures):
        n = {"f1": figures["n"], "agreement": figures.get("n_shared")}.get(key)
        yield [
            "" if index else f"  {title}",
            "" if n is None else f"{n:,}",
            _FIGURES[key],
            _number(figures[key]),
            " to ".join(map(_number, figures[f"{key}_interval"] or ())),
            _number(best[key]) if key in best else "",
        ]


def _pair_table(pairs: Sequence[Mapping[str, Any]]) -> str:
    if len(pairs) < 2:
        return ""
    columns = {"cues": "candidates", "statements": "statements", "links": "links", "roles": "roles"}
    rows = [
        [
            " and ".join(pair["annotators"]),
            f"{pair['documents']:,}",
            *(_number(pair[name]["f1"]) for name in columns.values()),
        ]
        for pair in pairs
    ]
    return in_columns([["F1 by pair", "documents", *columns], *rows], "<>>>>>")


def _confusion_table(record: Mapping[str, Any], key: str, measure: str) -> str:
    """Only where labels were confused. Columns go by number, since labels are long."""
    confusion = record[key].get("confusion", {})
    if all(list(row) == [label] for label, row in confusion.items()):
        return ""
    labels = sorted({*confusion, *(label for row in confusion.values() for label in row)})
    rows = [
        [f"{number} {first}", *(str(confusion.get(first, {}).get(each, "·")) for each in labels)]
        for number, first in enumerate(labels, 1)
    ]
    pairs = [pair["annotators"] for pair in record["pairs"]]
    down, across = pairs[0] if len(pairs) == 1 else ("each", record["gold"] or "each later one")
    head = ["", *map(str, range(1, len(labels) + 1))]
    title = f"Confusion of {measure} (rows: {down}; columns: {across})"
    return f"{title}\n{in_columns([head, *rows], '<' + '>' * len(labels))}"


def _listing(record: Mapping[str, Any], key: str) -> str:
    by_annotator: dict[str, list[str]] = {name: [] for name in record["annotators"]}
    for document, annotators in record[key].items():
        for annotator in annotators:
            by_annotator[annotator].append(document)
    return "\n".join(
        f"{_LISTINGS[key]} for {annotator}: {', '.join(documents[:_LISTED])}"
        + (f" and {len(documents) - _LISTED:,} more" if len(documents) > _LISTED else "")
        for annotator, documents in by_annotator.items()
        if documents
    )


def _number(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"
