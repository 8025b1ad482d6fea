"""The aligned items as rows, from which anyone can compute the figures again."""

from collections.abc import Iterator, Sequence

from argmine.study.agreement import MEASURES
from argmine.study.comparison import Comparison, Plan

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
        by_reading = (item for item in best if MEASURES[item.measure].by_reading)
        for readings, items in (("main", comparison.items), ("best", by_reading)):
            for item in items:
                absent = "" if MEASURES[item.measure].labelled else "0"
                labels = {**dict.fromkeys(item.compared, absent), **item.labels}
                yield [
                    *(comparison.name, readings, item.measure, "|".join(item.compared)),
                    *(labels.get(name, "") for name in names),
                    *(item.ids.get(name, "") for name in names),
                ]
