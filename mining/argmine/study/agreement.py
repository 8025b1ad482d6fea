"""A corpus's agreement as plain data: the figures, and the items that they come from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from argmine.document.labels import LEVELS
from argmine.study.comparison import NOT_GIVEN, Comparison, Item, Pair, Plan

if TYPE_CHECKING:
    from argmine.study.statistics import Ratings


RESAMPLES = 1000
_MOST_DISPUTED = 10
_DIGITS = 6


@dataclass(frozen=True)
class Measure:
    stage: str
    title: str
    # Without labels there is no count of what all rightly left alone, so no chance correction.
    labelled: bool = False
    has_f1: bool = True
    by_reading: bool = True
    # Many studies have no use for it, so it is shown only where someone gave a label.
    optional: bool = False

    def is_shown(self, figures: Mapping[str, Any]) -> bool:
        rows = figures.get("confusion", {})
        unused = rows and {*rows, *(label for row in rows.values() for label in row)} == {NOT_GIVEN}
        return not self.optional or bool(figures["n"] and not unused)


MEASURES = {
    "set_aside": Measure("Finding", "paragraphs set aside", by_reading=False, optional=True),
    "candidates": Measure("Finding", "cues", by_reading=False),
    "dispositions": Measure(
        "Finding", "dispositions", labelled=True, has_f1=False, by_reading=False
    ),
    "statements_exact": Measure("Reconstructing", "statements, exact"),
    "statements": Measure("Reconstructing", "statements, overlap"),
    "main_claims": Measure("Reconstructing", "main claims"),
    "links": Measure("Reconstructing", "links"),
    "roles": Measure("Reconstructing", "roles", labelled=True),
    "stance_types_by_source": Measure(
        "Reconstructing", "stance types, any target", labelled=True, has_f1=False
    ),
    "stance_types": Measure(
        "Reconstructing", "stance types, same target", labelled=True, has_f1=False
    ),
    "speakers": Measure("Reconstructing", "speakers", labelled=True, has_f1=False, optional=True),
    "ratings": Measure("Reconstructing", "ratings", labelled=True, has_f1=False, optional=True),
    "outcome": Measure("Outcome", "statuses", labelled=True, has_f1=False),
    "types": Measure(
        "Classifying",
        "argument types",
        labelled=True,
        has_f1=False,
        by_reading=False,
        optional=True,
    ),
}


def measure_of(key: str) -> Measure:
    """The key of a project's own label is its path in the figures, as in labels.statement.kind."""
    if key in MEASURES:
        return MEASURES[key]
    _, level, name = key.split(".")
    return Measure("Labels", f"{name} of {level}s", labelled=True, has_f1=False, by_reading=False)


def by_key(figures: Mapping[str, Any]) -> dict[str, Mapping[str, Any]]:
    """The figures of each measure that is among them, the labels last."""
    levels = figures.get("labels", {}).items()
    labels = {f"labels.{level}.{name}": own[name] for level, own in levels for name in own}
    return {key: figures[key] for key in MEASURES if key in figures} | labels


def agreement(
    plan: Plan, comparisons: Sequence[Comparison], *, resamples: int = RESAMPLES, seed: int = 0
) -> dict[str, Any]:
    """Every figure. One that the data leave undefined is None."""
    from argmine.study import statistics

    shared, pairs = [each for each in comparisons if each.compared], plan.pairs
    draws = statistics.resamples(len(shared), resamples, seed)

    def figures(
        documents: Mapping[str, Sequence[Sequence[Item]]], pairs: Sequence[Pair], *, best: bool
    ) -> dict[str, Any]:
        found = {
            key: _figures(statistics.Ratings(items, pairs, draws), measure_of(key), plan, best)
            for key, items in documents.items()
            if measure_of(key).by_reading or not best
        }
        return found if best else _with_labels_nested(found)

    main = _by_measure([each.items for each in shared])
    overall = figures(main, pairs, best=False)
    improved = [each for each in shared if each.best]
    best = _by_measure([each.best_items(pairs) if each.best else each.items for each in shared])
    mismatches = {each.name: each.mismatch(pairs) for each in shared}
    disputed = sorted(filter(mismatches.get, mismatches), key=lambda name: -mismatches[name])
    return {
        "annotators": list(plan.annotators),
        "gold": plan.gold,
        "documents": len(shared),
        "min_overlap": plan.min_overlap,
        "resamples": len(draws),
        "seed": seed,
        **overall,
        "best_readings": {
            **figures(best, pairs, best=True),
            "chosen": [
                {"document": each.name, "readings": dict(zip(pair, names, strict=True))}
                for each in improved
                for pair, (names, _) in each.best.items()
            ],
        },
        "pairs": [
            {
                "annotators": list(pair),
                "documents": sum(set(pair) <= set(each.compared) for each in shared),
                **(overall if len(pairs) == 1 else figures(main, [pair], best=False)),
            }
            for pair in pairs
        ],
        "most_disputed": [
            {"document": name, "mismatch": round(mismatches[name], _DIGITS)}
            for name in disputed[:_MOST_DISPUTED]
        ],
        "missing": {each.name: list(each.missing) for each in comparisons if each.missing},
        "unfinished": {each.name: list(each.unfinished) for each in shared if each.unfinished},
        "passed_over": {e.name: list(e.passed_over) for e in comparisons if e.passed_over},
        "refused": [
            {"file": str(path), "error": error}
            for each in comparisons
            for path, error in each.refused.items()
        ],
    }


def _with_labels_nested(found: Mapping[str, Any]) -> dict[str, Any]:
    """Labels stand by level and name, as their lists do in the settings."""
    labels: dict[str, dict[str, Any]] = {level: {} for level in LEVELS}
    for key in sorted(found.keys() - MEASURES.keys()):
        _, level, name = key.split(".")
        labels[level][name] = found[key]
    return {**{key: found[key] for key in MEASURES}, "labels": labels}


def _by_measure(documents: Sequence[Iterable[Item]]) -> Mapping[str, list[list[Item]]]:
    found: dict[str, list[list[Item]]] = defaultdict(lambda: [[] for _ in documents])
    found.update({name: [[] for _ in documents] for name in MEASURES})
    for index, items in enumerate(documents):
        for item in items:
            found[item.measure][index].append(item)
    return found


def _figures(ratings: "Ratings", measure: Measure, plan: Plan, best: bool) -> dict[str, Any]:
    estimates = {}
    record: dict[str, Any] = {"n": ratings.count(1 if measure.has_f1 else 2)}
    if measure.has_f1:
        estimates["f1"] = ratings.f1()
        if plan.gold:
            estimates |= {"precision": ratings.precision(), "recall": ratings.recall()}
    if measure.labelled:
        record["n_shared"] = ratings.count(2)
        estimates["agreement"] = ratings.agreement()
        # Each pair has its own best readings, so there is no one table of all annotators.
        if not best:
            estimates["alpha"] = ratings.alpha()
        estimates["kappa"] = ratings.kappa()
        confusion: dict[str, dict[str, int]] = defaultdict(dict)
        for (first, second), times in sorted(ratings.confusion().items()):
            confusion[first][second] = times
        record["confusion"] = dict(confusion)
    for name, estimate in estimates.items():
        record[name] = None if estimate.value is None else round(estimate.value, _DIGITS)
        bounds = estimate.interval
        record[f"{name}_interval"] = bounds and [round(bound, _DIGITS) for bound in bounds]
    return record


# The aligned items as rows, from which anyone can compute the figures again.

# After these come two columns for each annotator.
FIRST_COLUMNS = ("document", "readings", "measure", "compared")


def item_rows(plan: Plan, comparisons: Sequence[Comparison]) -> Iterator[list[str]]:
    """A header, then a row for each item. A cell is empty where there is nothing to compare."""
    names = plan.annotators
    columns = (f"{column}:{name}" for column in ("label", "id") for name in names)
    yield [*FIRST_COLUMNS, *columns]
    with_best = any(comparison.best for comparison in comparisons)
    for comparison in comparisons:
        best = comparison.best_items(plan.pairs) if with_best else ()
        by_reading = (item for item in best if measure_of(item.measure).by_reading)
        for readings, items in (("main", comparison.items), ("best", by_reading)):
            for item in items:
                absent = "" if measure_of(item.measure).labelled else "0"
                labels = {**dict.fromkeys(item.compared, absent), **item.labels}
                yield [
                    *(comparison.name, readings, item.measure, "|".join(item.compared)),
                    *(labels.get(name, "") for name in names),
                    *(item.ids.get(name, "") for name in names),
                ]
