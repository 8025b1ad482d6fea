"""Carrying the annotators' argument types over to the result of an adjudication."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from argmine.document.argument_types import Classification
from argmine.document.handoff import handoff
from argmine.document.model import Document
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import SIZE_LIMIT, AnnotationFile
from argmine.storage.conflicts import sides
from argmine.storage.side_files import SideFile
from argmine.storage.type_file import SUFFIX, Place, TypeFile, open_types, type_findings, types_from
from argmine.study.adjudication.ids import anchors
from argmine.study.adjudication.questions import Question
from argmine.text.source import read_text

# What the value is called in questions.
TYPE = "argument type"
# By reading and connector, the type that each annotator gave. The main reading has no name here.
Votes = Mapping[Place, Mapping[str, Classification]]
# By reading and connector of the result, the votes for the type that holds.
Types = Mapping[Place, Sequence[Classification]]


def is_about_type(question: Question) -> bool:
    return question.title.startswith(TYPE)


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


def types_beside(result: Path) -> TypeFile:
    """The types of a result. Where git has marked a conflict, those of both branches."""
    try:
        return open_types(result)
    except ArgmineError as error:
        path = result.with_suffix(SUFFIX)
        try:
            both = [json.loads(side) for side in sides(read_text(path, SIZE_LIMIT))]
        except (ValueError, RecursionError):
            raise error from None
        if len(both) == 1:
            raise
    ours, theirs = (types_from(SideFile(path, data)).types for data in both)
    return TypeFile(path, {**theirs, **ours})


def own_types(stored: TypeFile, carried: Mapping[Place, str]) -> dict[Place, Classification]:
    """The types that were chosen for the result itself, and not `carried` over to it."""
    return {place: each for place, each in stored.types.items() if carried.get(place) != each.type}


def carried_over(
    types: Types, result: Document, path: Path, earlier: Mapping[Place, str]
) -> tuple[TypeFile, dict[Place, str]]:
    """The result's types, and the codes of those among them that come from the annotators.

    `earlier` has those codes from the last time.
    """
    stored = types_beside(path)
    own, carried = own_types(stored, earlier), {}
    graphs = {name: graph_of(result, name) for name in result.reading_names} if types else {}
    for (reading, id), votes in types.items():
        if (reading, id) not in own and reading in graphs and id in graphs[reading].connectors:
            # Where the result is worded as none of them has it, the type is stale.
            current = handoff(result.text, graphs[reading], id).input_hash
            carried[reading, id] = min(votes, key=lambda each: each.input_hash != current)
    codes = {place: each.type for place, each in carried.items()}
    return TypeFile(stored.path, {**own, **carried}), codes
