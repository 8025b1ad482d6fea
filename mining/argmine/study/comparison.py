"""Comparing one document's annotations, in their main readings and their best-matching ones.

Aligned entries become items, with a label from each annotator. Every figure comes from these.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from argmine.document.findings import FindingsError
from argmine.document.labels import Labelled, level_of
from argmine.document.model import (
    Candidate,
    Connector,
    Document,
    Entries,
    Graph,
    Link,
    Stance,
    Statement,
)
from argmine.document.proposals import DraftCount
from argmine.document.spans import set_aside_in
from argmine.errors import ArgmineError
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import DEFAULTS, Options
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.critique_files import types_in
from argmine.study.alignment import MIN_OVERLAP, align, align_cues, normalised, with_implied_cues
from argmine.study.team import Opened, Versions, open_versions
from argmine.text.paragraphs import paragraphs
from argmine.text.quotes import Coverage

# What decides how well two readings match, and with the cues how well two annotations do.
_RECONSTRUCTION = ("statements", "roles", "stance_types")
# The label of an item that is merely there or not.
_FOUND = "1"
# The label of an entry that has no speaker, or no rating.
NOT_GIVEN = "(none)"

Pair = tuple[str, str]


class Item(NamedTuple):
    measure: str
    # The annotators who were compared. One with no label does not have the item.
    compared: tuple[str, ...]
    labels: Mapping[str, str]
    # Where each annotator's file has it.
    ids: Mapping[str, str]


@dataclass(frozen=True)
class _Analysis:
    """One reading by one annotator, with its statements' statuses and its connectors' types."""

    graph: Graph
    statuses: Mapping[str, str] = field(default_factory=dict)
    types: Mapping[str, str] = field(default_factory=dict)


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
    def analysis(name: str, reading: str) -> _Analysis:
        return _analysis(files[name], reading, readings[name][reading], plan.options, notices)

    items, best = [], {}
    for panel in panels:
        documents = with_implied_cues({name: files[name].anchored for name in panel})
        cues = cue_items({name: each.candidates for name, each in documents.items()})
        mains = {name: analysis(name, files[name].document.main_reading) for name in panel}
        graph = graph_items(mains, plan.min_overlap)
        items += [*set_aside_items(documents), *cues, *graph, *_label_items(documents, panel, {})]
        for pair in combinations(panel, 2):
            if names := _better_readings(readings, pair, graph, plan.min_overlap):
                chosen = {who: analysis(who, name) for who, name in zip(pair, names, strict=True)}
                best[pair] = names, graph_items(chosen, plan.min_overlap)
    return Comparison(
        versions.name,
        compared=tuple(files),
        missing=missing,
        unfinished=tuple(name for name, file in files.items() if not file.document.finished),
        refused=opened.refused,
        notices=notices,
        items=items,
        best=best,
        passed_over=passed_over,
        drafts=tuple(file.draft for file in files.values() if file.draft),
    )


def _counting(plan: Plan, opened: Opened) -> Mapping[str, AnnotationFile]:
    """The gold counts in any case, and whether it is finished says nothing about the others."""
    finished = {name for name, file in opened.files.items() if file.document.finished}
    if plan.unfinished or plan.draft or finished <= {plan.gold}:
        return opened.files
    return {name: file for name, file in opened.files.items() if name in (*finished, plan.gold)}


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
) -> _Analysis:
    """What cannot be had of the reading goes to `notices`."""
    outcome: Mapping[str, str] = {}
    try:
        outcome = Evaluation(graph, options).statuses
    except ArgmineError as error:
        notices.append(f"{file.path}: the outcome of reading {name} is left out: {error}")
    if name != file.document.main_reading:
        return _Analysis(graph, outcome)
    types, faults = types_in(file.path, file.document, name)
    notices += faults
    return _Analysis(
        graph, outcome, {id: each.type for id, each in types.items() if not each.stale}
    )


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
    for first, second in _shortlist(readings[a], readings[b], min_overlap) if least else ():
        if least and (first, second) != mains:
            analyses = {a: _Analysis(readings[a][first]), b: _Analysis(readings[b][second])}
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


# From aligned entries to items.


def cue_items(candidates: Mapping[str, Sequence[Candidate]]) -> Iterator[Item]:
    """A candidate that is still open is only a suggestion, and is left out."""
    decided = {name: [c for c in own if c.disposition] for name, own in candidates.items()}
    compared = tuple(candidates)
    for group in align_cues(decided):
        cues = {name: decided[name][index] for name, index in group.items()}
        ids = {name: cue.cue for name, cue in cues.items()}
        yield Item("candidates", compared, dict.fromkeys(cues, _FOUND), ids)
        yield Item("dispositions", compared, {n: str(c.disposition) for n, c in cues.items()}, ids)


def set_aside_items(documents: Mapping[str, Document]) -> Iterator[Item]:
    """An item for each paragraph of which someone has set more than half aside."""
    aside = {name: Coverage([set_aside_in(d)]) for name, d in documents.items() if d.set_aside}
    text = next((documents[name].text or "" for name in aside), "")
    for number, (start, end) in enumerate(paragraphs(text), 1):
        names = [n for n, own in aside.items() if 2 * own.shared(((start, end),)) > end - start]
        if names:
            ids = dict.fromkeys(names, f"paragraph {number}")
            yield Item("set_aside", tuple(documents), dict.fromkeys(names, _FOUND), ids)


def graph_items(analyses: Mapping[str, _Analysis], min_overlap: float) -> list[Item]:
    graphs = {name: analysis.graph for name, analysis in analyses.items()}
    alignment, compared, items = align(graphs, min_overlap), tuple(analyses), []
    stance_types = {name: _stance_types_by_source(graph) for name, graph in graphs.items()}

    def add(measure: str, ids: Mapping[str, str], label: Callable[[str, str], str | None]) -> None:
        if labels := {name: found for name, id in ids.items() if (found := label(name, id))}:
            items.append(Item(measure, compared, labels, ids))

    def rating(name: str, id: str) -> str:
        entry = graphs[name].get(id)
        return (entry.strength if entry else None) or NOT_GIVEN

    for group in alignment.statements:
        add("statements", group, lambda *_: _FOUND)
        equal: dict[Hashable, dict[str, str]] = defaultdict(dict)
        for name, id in group.items():
            equal[_extent(graphs[name].statements[id])][name] = id
        for ids in equal.values():
            add("statements_exact", ids, lambda *_: _FOUND)
        add(
            "main_claims",
            group,
            lambda name, id: _FOUND if id in graphs[name].main_claims else None,
        )
        add("speakers", group, lambda name, id: graphs[name].statements[id].speaker or NOT_GIVEN)
        add("ratings", group, rating)
        add("outcome", group, lambda name, id: analyses[name].statuses.get(id))
        add("stance_types_by_source", group, lambda name, id: stance_types[name].get(id))
    for group in alignment.links:
        add("stance_types", group, lambda name, id: graphs[name].stances.get(id, Stance()).type)
        add("ratings", group, rating)
        add("types", group, lambda name, id: analyses[name].types.get(id))
    entries = {name: graph.entries for name, graph in graphs.items()}
    for group in (*alignment.statements, *alignment.links):
        holders = {name: entries[name][id] for name, id in group.items()}
        items += _label_items(holders, compared, group)
    return items + list(_arrow_items(graphs, alignment.numbers()))


def _stance_types_by_source(graph: Graph) -> dict[str, str]:
    """Another type often means another target, so as links an undercut and a rebuttal differ."""
    types: dict[str, set[str]] = defaultdict(set)
    for stance in graph.stances.values():
        types[stance.source].add(str(stance.type))
    return {source: "+".join(sorted(own)) for source, own in types.items()}


def _label_items(
    holders: Mapping[str, Labelled], compared: tuple[str, ...], ids: Mapping[str, str]
) -> Iterator[Item]:
    """An item for each label that anyone gave to one thing. Who gave none has not disagreed."""
    given: dict[str, dict[str, str]] = defaultdict(dict)
    for annotator, holder in holders.items():
        for name, value in holder.labels.items():
            given[f"labels.{level_of(holder)}.{name}"][annotator] = value
    return (Item(measure, compared, values, ids) for measure, values in given.items())


def _extent(statement: Statement) -> Hashable:
    return statement.at or normalised(statement.text)


def _arrow_items(
    graphs: Mapping[str, Graph], numbers: Mapping[tuple[str, str], int]
) -> Iterator[Item]:
    """An item for each input and what it bears on, so that a missed lever costs only itself."""
    roles: dict[tuple[int, int], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    ids: dict[tuple[int, int], dict[str, str]] = defaultdict(dict)
    for name, graph in graphs.items():
        for link in graph.links.values():
            for id in link.inputs:
                arrow = numbers[name, id], numbers[name, link.target]
                roles[arrow][name].add(_role_of(link, id))
                ids[arrow][name] = f"{id}>{link.target}"
    compared = tuple(graphs)
    for arrow in sorted(roles):
        labels = {name: "+".join(sorted(own)) for name, own in roles[arrow].items()}
        yield Item("links", compared, dict.fromkeys(labels, _FOUND), ids[arrow])
        yield Item("roles", compared, labels, ids[arrow])


def _role_of(link: Link, id: str) -> str:
    if not isinstance(link, Connector):
        return "stance"
    if id == link.lever_statement:
        return "lever"
    # Which of several joint premises is written first means nothing.
    return "joint" if link.joint_with else "premise"


# Which pairs of two annotators' readings are worth aligning in full.
#
# Aligning every pair takes too long where each has dozens. So the statements of all readings are
# aligned once, which turns each reading into a set of features, and pairs are ranked by how many
# they share. That is an estimate, since a match can depend on what else is in the two readings.

SHORTLIST = 64

_Readings = Mapping[str, Graph]


def _shortlist(first: _Readings, second: _Readings, min_overlap: float) -> list[Pair]:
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


def _pooled(readings: _Readings) -> Entries:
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
        yield from ((number[id], aim, _role_of(link, id)) for id in link.inputs)
        if isinstance(link, Stance):
            yield number[link.source], aim, link.type


def _numbered(features: Iterator[Hashable]) -> set[Hashable]:
    """A set in which a feature that occurs twice counts twice."""
    return {(each, n) for each, times in Counter(features).items() for n in range(times)}
