"""Carrying the annotators' argument types over to the result of an adjudication."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from argmine.document.argument_types import Classification
from argmine.document.handoff import handoff
from argmine.document.model import Document
from argmine.document.readings import graph_of
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.type_file import Place, TypeFile, open_types, type_findings
from argmine.study.adjudication.ids import anchors

# By reading and connector, the type that each annotator gave. The main reading has no name here.
Votes = Mapping[Place, Mapping[str, Classification]]


@dataclass(frozen=True)
class TypeDispute:
    reading: str
    connector: str
    codes: Mapping[str, str]  # by annotator

    def __str__(self) -> str:
        return ", ".join(f"{annotator} has {code}" for annotator, code in self.codes.items())


def votes_in(files: Mapping[str, AnnotationFile], unified: Mapping[str, Document]) -> Votes:
    """The types that are not stale, under the IDs that the annotators share.

    A type file that cannot be read is passed over, and `status_of` names it.
    """
    votes: dict[Place, dict[str, Classification]] = defaultdict(dict)
    for annotator, document in unified.items():
        path = files[annotator].path
        if type_findings(path) or not (stored := open_types(path)).types:
            continue
        own = files[annotator].anchored
        places, ids = anchors(own), {anchor: id for id, anchor in anchors(document).items()}
        for reading in own.reading_names:
            name = "" if reading == own.main_reading else reading
            for id, found in stored.in_reading(own, reading).items():
                if not found.stale and places[id] in ids:
                    votes[name, ids[places[id]]][annotator] = found
    return votes


def carried_over(
    votes: Votes, result: Document, path: Path, earlier: Mapping[Place, str]
) -> tuple[TypeFile, dict[Place, str]]:
    """The result's types, and the codes of those among them that come from the annotators.

    `earlier` has those codes from the last time. Any other type was chosen for the result itself,
    and stays.
    """
    stored = open_types(path)
    own = {place: each for place, each in stored.types.items() if earlier.get(place) != each.type}
    carried = {}
    for place, given in _in_result(votes, result).items():
        if place not in own and (code := _majority(given)):
            # Where the result is worded as none of them has it, the type is stale.
            current = handoff(result.text, graph_of(result, place[0]), place[1]).input_hash
            agreeing = [each for each in given.values() if each.type == code]
            carried[place] = min(agreeing, key=lambda each: each.input_hash != current)
    codes = {place: each.type for place, each in carried.items()}
    return TypeFile(stored.path, {**own, **carried}), codes


def disputes(votes: Votes, result: Document, path: Path) -> list[TypeDispute]:
    """The connectors that have no type in the result, because no type has a majority."""
    tied = {place: each for place, each in _in_result(votes, result).items() if not _majority(each)}
    chosen = open_types(path).types if tied else {}
    return [
        TypeDispute(*place, {annotator: each.type for annotator, each in given.items()})
        for place, given in tied.items()
        if place not in chosen
    ]


def _in_result(votes: Votes, result: Document) -> Votes:
    if not votes:
        return {}
    kept = {name: graph_of(result, name).connectors for name in result.reading_names}
    named = {(name or result.main_reading, id): given for (name, id), given in votes.items()}
    return {place: given for place, given in named.items() if place[1] in kept.get(place[0], ())}


def _majority(given: Mapping[str, Classification]) -> str:
    [(code, count)] = Counter(each.type for each in given.values()).most_common(1)
    return code if count > len(given) / 2 else ""
