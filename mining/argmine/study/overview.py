"""Documents by annotators, and the totals that describe a corpus."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from argmine.document.findings import FindingsError
from argmine.document.model import Document
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import open_file
from argmine.storage.linked_files import documents_in
from argmine.storage.project import ANNOTATIONS, is_annotation
from argmine.study.adjudication.gold import remaining_in
from argmine.study.roster import roster_of
from argmine.study.team import (
    Progress,
    Versions,
    annotators_in,
    assignments,
    progress_at,
    progress_of,
    project_of,
)

# The name of the one annotator of a project without a folder for each person.
_SOLO = "annotations"


@dataclass(frozen=True)
class Work:
    """One annotator's work on one document."""

    path: Path
    progress: Progress
    counts: Mapping[str, int] = field(default_factory=dict)


def workload(path: Path, only: Iterable[str] = ()) -> list[Versions]:
    """Where each annotator's file for each document is, or belongs. `only` picks annotators."""
    if not path.is_dir():
        if not (path.exists() and is_annotation(path)):
            raise ArgmineError(
                "this is neither a folder nor an annotation file. Name the folder of a project.",
                path,
            )
        if documents_in(path):
            raise ArgmineError("this is a debate. Name the project of its documents.", path)
        return [Versions.at(path.stem, {_SOLO: path})]
    path = project_of(path)
    project = path.parent.parent
    if path.parent.name == ANNOTATIONS and path.name in annotators_in(project):
        path, only = project, [path.name]
    lists = {name: assignments(path, name) for name in only or annotators_in(path)}
    solo = [] if only else assignments(path)
    # In a team, drafts that were made for nobody are no further annotator.
    if not lists or any(progress_at(each.annotation).state != "not started" for each in solo):
        lists[_SOLO] = solo
    paths = {name: {each.name: each.annotation for each in own} for name, own in lists.items()}
    roster = roster_of(path)
    return [
        Versions.at(name, {who: own[name] for who, own in paths.items() if name in own}, roster)
        for name in sorted({name for own in paths.values() for name in own})
    ]


def work_on(versions: Versions) -> dict[str, Work]:
    works = {annotator: _work(path) for annotator, path in versions.paths.items()}
    for annotator in works.keys() & versions.excused:
        if works[annotator].progress.state == "not started":
            works[annotator] = Work(works[annotator].path, Progress("not assigned"))
    return works


def totals(documents: Iterable[Mapping[str, Work]]) -> dict[str, dict[str, int]]:
    """Each annotator's counts over the documents that they have begun, under the same keys."""
    sums: dict[str, Counter[str]] = {}
    for works in documents:
        for annotator, work in works.items():
            sums.setdefault(annotator, Counter()).update(work.counts)
    always = list(_counts(Document()))
    keys = sorted(
        [*always, *sorted({key for own in sums.values() for key in own}.difference(always))],
        key=lambda key: always.index(key.partition(":")[0]),
    )
    return {annotator: {key: sums[annotator][key] for key in keys} for annotator in sorted(sums)}


def word_count(text: str) -> int:
    return len(re.findall(r"\S*\w\S*", text))


def _work(path: Path) -> Work:
    try:
        file = open_file(path)
    except FindingsError:
        return Work(path, progress_at(path))
    progress, document = progress_of(file), file.document
    if remaining := remaining_in(path):
        progress = replace(progress, state="adjudicating", open_questions=remaining.questions)
        document = replace(document, finished=False)
    return Work(path, progress, {} if progress.state == "not started" else _counts(document))


def _counts(document: Document) -> Counter[str]:
    """What the main reading holds. A key with a colon is a part of the key before it."""
    graph = graph_of(document)
    dispositions = [each.disposition for each in document.candidates if each.disposition]
    connectors = graph.connectors.values()
    return Counter(
        {
            "documents": 1,
            "documents: finished": int(document.finished),
            "documents: no argument": int(document.finished and not graph.links),
            "words": word_count(document.text or ""),
            "statements": len(graph.statements),
            "statements: reconstructed": sum(s.reconstructed for s in graph.statements.values()),
            "statements: main claims": len(graph.main_claims),
            "cues": len(dispositions),
            **Counter(f"cues: {disposition}" for disposition in dispositions),
            "connectors": len(connectors),
            "connectors: with a lever": sum(bool(each.lever_statement) for each in connectors),
            "connectors: with joint premises": sum(bool(each.joint_with) for each in connectors),
            "stances": len(graph.stances),
            **Counter(f"stances: {each.type}" for each in graph.stances.values() if each.type),
            "alternative readings": len(document.reading_names) - 1,
        }
    )
