"""Comparing one document's annotations: the main readings, and the best-matching ones."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from pathlib import Path

from argmine.document.findings import FindingsError
from argmine.document.model import Graph
from argmine.errors import ArgmineError
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import DEFAULTS, Options
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.type_file import open_types
from argmine.study.alignment import MIN_OVERLAP
from argmine.study.items import Analysis, Item, Pair, cue_items, graph_items, set_aside_items
from argmine.study.set_aside import with_implied_cues
from argmine.study.shortlist import shortlist
from argmine.study.team import Opened, Versions, open_versions

# What decides how well two readings match, and with the cues how well two annotations do.
_RECONSTRUCTION = ("statements", "roles", "stance_types")


@dataclass(frozen=True)
class Plan:
    """Who is compared with whom, and how."""

    annotators: tuple[str, ...]
    gold: str | None = None
    min_overlap: float = MIN_OVERLAP
    finished_only: bool = False
    options: Options = DEFAULTS
    # Whether unfinished files count even where someone has finished.
    unfinished: bool = False

    def panels(self, present: Iterable[str]) -> list[tuple[str, ...]]:
        """Those who are aligned together. Against gold, nobody's score depends on a colleague."""
        names = tuple(present)
        if self.gold is None:
            return [names] if len(names) > 1 else []
        return [(name, self.gold) for name in names if name != self.gold and self.gold in names]

    @property
    def pairs(self) -> list[Pair]:
        return [pair for panel in self.panels(self.annotators) for pair in combinations(panel, 2)]


@dataclass(frozen=True)
class Comparison:
    name: str
    # The annotators whose files were compared, and those who have no usable one.
    compared: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    unfinished: tuple[str, ...] = ()
    refused: Mapping[Path, str] = field(default_factory=dict)
    notices: Sequence[str] = ()
    items: Sequence[Item] = ()
    # For the pairs who match best in other readings than their main ones: names, and items.
    best: Mapping[Pair, tuple[Pair, Sequence[Item]]] = field(default_factory=dict)
    # The annotators whose files were left out, because another's is finished and theirs is not.
    passed_over: tuple[str, ...] = ()

    def best_items(self, pairs: Sequence[Pair]) -> Iterator[Item]:
        for pair in pairs:
            yield from self.best[pair][1] if pair in self.best else _of_pair(self.items, pair)

    def mismatch(self, pairs: Sequence[Pair]) -> float:
        measures = (*_RECONSTRUCTION, "dispositions")
        return _mismatch((item for pair in pairs for item in _of_pair(self.items, pair)), measures)


def compare_document(plan: Plan, versions: Versions) -> Comparison:
    opened = open_versions(versions, finished_only=plan.finished_only)
    missing = tuple(n for n in plan.annotators if n not in {*opened.files, *opened.unusable})
    files = {name: file.authors_only for name, file in _counting(plan, opened).items()}
    passed_over = tuple(name for name in opened.files if name not in files)
    notices: list[str] = []
    if not (panels := plan.panels(files)):
        return Comparison(
            versions.name, missing=missing, refused=opened.refused, passed_over=passed_over
        )
    readings = {name: _sound_readings(file, notices) for name, file in files.items()}

    @cache
    def analysis(name: str, reading: str) -> Analysis:
        return _analysis(files[name], reading, readings[name][reading], plan.options, notices)

    items, best = [], {}
    for panel in panels:
        documents = with_implied_cues({name: files[name].anchored for name in panel})
        cues = cue_items({name: each.candidates for name, each in documents.items()})
        mains = {name: analysis(name, files[name].document.main_reading) for name in panel}
        graph = graph_items(mains, plan.min_overlap)
        items += [*set_aside_items(documents), *cues, *graph]
        for pair in combinations(panel, 2):
            if names := _better_readings(readings, pair, graph, plan.min_overlap):
                chosen = {who: analysis(who, name) for who, name in zip(pair, names, strict=True)}
                best[pair] = names, graph_items(chosen, plan.min_overlap)
    unfinished = tuple(name for name, file in files.items() if not file.document.finished)
    return Comparison(
        versions.name,
        tuple(files),
        missing,
        unfinished,
        opened.refused,
        notices,
        items,
        best,
        passed_over,
    )


def _counting(plan: Plan, opened: Opened) -> dict[str, AnnotationFile]:
    """The gold counts in any case, and whether it is finished says nothing about the others."""
    people = replace(opened, files={n: f for n, f in opened.files.items() if n != plan.gold})
    names = {*(people if plan.unfinished else people.without_unfinished()).files, plan.gold}
    return {name: file for name, file in opened.files.items() if name in names}


def _sound_readings(file: AnnotationFile, notices: list[str]) -> dict[str, Graph]:
    """The file's readings that have no errors. The others are named in `notices`."""
    graphs = {}
    for name in file.document.reading_names:
        try:
            graphs[name] = file.graph(name)
        except FindingsError:
            notices.append(f"{file.path}: reading {name} has errors, and is left out.")
    return graphs


def _analysis(
    file: AnnotationFile, name: str, graph: Graph, options: Options, notices: list[str]
) -> Analysis:
    """What cannot be had of the reading goes to `notices`."""
    outcome: Mapping[str, str] = {}
    types = {}
    try:
        outcome = Evaluation(graph, options).statuses
    except ArgmineError as error:
        notices.append(f"{file.path}: the outcome of reading {name} is left out: {error}")
    try:
        if name == file.document.main_reading:
            stored = open_types(file.path).in_reading(file.document, name)
            types = {id: each.type for id, each in stored.items() if not each.stale}
    except ArgmineError as error:
        notices.append(f"{error} Its argument types are left out.")
    return Analysis(graph, outcome, types)


def _better_readings(
    readings: Mapping[str, Mapping[str, Graph]],
    pair: Pair,
    main_items: Sequence[Item],
    min_overlap: float,
) -> Pair | None:
    """The pair of readings with the least mismatch, unless the main ones do as well."""
    a, b = pair
    mains = next(iter(readings[a])), next(iter(readings[b]))
    best, least = None, _mismatch(_of_pair(main_items, pair), _RECONSTRUCTION)
    for first, second in shortlist(readings[a], readings[b], min_overlap) if least else ():
        if least and (first, second) != mains:
            analyses = {a: Analysis(readings[a][first]), b: Analysis(readings[b][second])}
            if (mismatch := _mismatch(graph_items(analyses, min_overlap), _RECONSTRUCTION)) < least:
                best, least = (first, second), mismatch
    return best


def _mismatch(items: Iterable[Item], measures: Sequence[str]) -> float:
    """1 - F1 for one pair's items. It is a share, so that having more arguments earns nothing."""
    given = matched = 0
    for item in items:
        if item.measure in measures:
            given += len(item.labels)
            matched += 2 * (len(item.labels) == 2 and len(set(item.labels.values())) == 1)
    return 1 - matched / given if given else 0.0


def _of_pair(items: Iterable[Item], pair: Pair) -> Iterator[Item]:
    a, b = pair
    for item in items:
        if a in item.compared and b in item.compared and (a in item.labels or b in item.labels):
            labels, ids = ({n: d[n] for n in pair if n in d} for d in (item.labels, item.ids))
            yield Item(item.measure, pair, labels, ids)
