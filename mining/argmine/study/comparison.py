"""Comparing one document's annotations: the main readings, and the best-matching ones."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations, product
from pathlib import Path

from argmine.document.findings import FindingsError
from argmine.document.model import Connector, Entries, Graph, Stance, Statement
from argmine.document.proposals import DraftCount
from argmine.errors import ArgmineError
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import DEFAULTS, Options
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.critique_files import open_types
from argmine.study.alignment import (
    MIN_OVERLAP,
    Analysis,
    Item,
    Pair,
    align,
    cue_items,
    graph_items,
    label_items,
    role_of,
    set_aside_items,
    with_implied_cues,
)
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
    # Whether proposals count, other than those in the gold.
    draft: bool = False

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
    drafts: tuple[DraftCount, ...] = ()

    def best_items(self, pairs: Sequence[Pair]) -> Iterator[Item]:
        for pair in pairs:
            yield from self.best[pair][1] if pair in self.best else _of_pair(self.items, pair)

    def mismatch(self, pairs: Sequence[Pair]) -> float:
        measures = (*_RECONSTRUCTION, "dispositions")
        return _mismatch((item for pair in pairs for item in _of_pair(self.items, pair)), measures)


def compare_document(plan: Plan, versions: Versions) -> Comparison:
    drafts = {*plan.annotators} - {plan.gold} if plan.draft else set()
    opened = open_versions(versions, finished_only=plan.finished_only, drafts=drafts)
    accounted_for = {*opened.files, *opened.unusable, *versions.excused}
    missing = tuple(name for name in plan.annotators if name not in accounted_for)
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
        items += [*set_aside_items(documents), *cues, *graph, *label_items(documents, panel, {})]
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
        tuple(file.draft for file in files.values() if file.draft),
    )


def _counting(plan: Plan, opened: Opened) -> dict[str, AnnotationFile]:
    """The gold counts in any case, and whether it is finished says nothing about the others."""
    people = replace(opened, files={n: f for n, f in opened.files.items() if n != plan.gold})
    names = {
        *(people if plan.unfinished or plan.draft else people.without_unfinished()).files,
        plan.gold,
    }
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


# Which pairs of two annotators' readings are worth aligning in full.
#
# Aligning every pair takes too long where each has dozens. So the statements of all readings are
# aligned once, which turns each reading into a set of features, and pairs are ranked by how many
# they share. That is an estimate, since a match can depend on what else is in the two readings.

SHORTLIST = 64

Readings = Mapping[str, Graph]


def shortlist(first: Readings, second: Readings, min_overlap: float) -> list[Pair]:
    """The most promising pairs of names, in the order of the files. Few pairs are all returned."""
    pairs = list(product(first, second))
    if len(pairs) <= SHORTLIST:
        return pairs
    numbers = _numbers({"a": _pooled(first), "b": _pooled(second)}, min_overlap)
    ours, theirs = (
        {name: _numbered(_features(graph, numbers[side])) for name, graph in readings.items()}
        for side, readings in (("a", first), ("b", second))
    )

    def likeness(pair: Pair) -> float:
        a, b = ours[pair[0]], theirs[pair[1]]
        return len(a & b) / (len(a) + len(b)) if a or b else 1.0

    best = set(sorted(pairs, key=likeness, reverse=True)[:SHORTLIST])
    return [pair for pair in pairs if pair in best]


def _versions(graph: Graph) -> dict[str, str]:
    """A name for each statement that is the same in all readings that leave it as it is."""
    return {id: f"{id} {each.at} {each.text}" for id, each in graph.statements.items()}


def _pooled(readings: Readings) -> Entries:
    """One graph with each version of a statement, and with the links that tell its place."""
    statements: dict[str, Statement] = {}
    ends: dict[tuple[str, ...], None] = {}
    for graph in readings.values():
        names = _versions(graph)
        statements.update((names[id], each) for id, each in graph.statements.items())
        for link in graph.links.values():
            ends[tuple(names.get(id, id) for id in (link.target, *link.inputs))] = None
    links = (Connector(target, joint_with=tuple(inputs)) for target, *inputs in ends)
    return Entries(statements, {f" {n}": link for n, link in enumerate(links)})


def _numbers(pools: Mapping[str, Entries], min_overlap: float) -> dict[str, dict[str, int]]:
    """For each side, a number for each version. Versions that can match have the same one."""
    groups = align(pools, min_overlap).statements
    numbers = {
        side: {group[side]: n for n, group in enumerate(groups) if side in group} for side in pools
    }
    # A version that lost its partner to another version can have it in a reading without that one.
    for side, other in (("a", "b"), ("b", "a")):
        pool = pools[side].statements
        alone = {group[side]: pool[group[side]] for group in groups if other not in group}
        rest = {**pools, side: replace(pools[side], statements=alone)}
        for group in align(rest, min_overlap).statements:
            if len(group) == 2:
                numbers[side][group[side]] = numbers[other][group[other]]
    return numbers


def _features(graph: Graph, numbers: Mapping[str, int]) -> Iterator[Hashable]:
    """One for each statement, each input in its role, and each stance with its type."""
    number = {id: numbers[name] for id, name in _versions(graph).items()}
    links = graph.links
    yield from number.values()
    for link in links.values():
        aim: Hashable = number.get(link.target)
        if undercut := links.get(link.target):
            aim = min(number[id] for id in undercut.inputs), number.get(undercut.target)
        yield from ((number[id], aim, role_of(link, id)) for id in link.inputs)
        if isinstance(link, Stance):
            yield number[link.source], aim, link.type


def _numbered(features: Iterator[Hashable]) -> set[Hashable]:
    """A set in which a feature that occurs twice counts twice."""
    return {(each, n) for each, times in Counter(features).items() for n in range(times)}
