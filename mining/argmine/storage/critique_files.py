"""The files that serve the testing of arguments: a document's types, and a team's questions."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from argmine.critique import argument_types
from argmine.critique.argument_types import Classification, handoff, type_of
from argmine.critique.critical_questions import (
    EVIDENCE,
    PLACEHOLDER,
    Question,
    Questionnaire,
    built_in_questions,
    questions_from,
)
from argmine.document.findings import Finding
from argmine.document.joining import reading_of
from argmine.document.model import Document, qualified
from argmine.document.readings import changes_of, graph_of
from argmine.document.spans import Place
from argmine.errors import ArgmineError, did_you_mean
from argmine.storage.annotation_file import SIZE_LIMIT
from argmine.storage.disk import write_atomically
from argmine.storage.project import Settings, settings_for
from argmine.storage.side_files import Kind, SideFile, from_json, sound_tree
from argmine.storage.yaml_tree import Node
from argmine.text.words import shorten

SUFFIX = ".types.json"
_TYPES = Kind(
    "types",
    from_json,
    SIZE_LIMIT,
    mark="format",
    name="a file of argument types",
    remedy="Mend or delete it.",
)

TypePlace = tuple[str, str]  # a reading and a connector
# New types by their places. None takes a type away.
Retyping = Mapping[TypePlace, Classification | None]


@dataclass(frozen=True)
class TypeFile:
    """A value: `chosen` and `cleared` give the next one, and `save` puts one on disk."""

    path: Path
    types: Mapping[TypePlace, Classification] = field(default_factory=dict)

    def in_reading(self, document: Document, reading: str) -> dict[str, Classification]:
        """The types of a reading's connectors, each marked stale if its input has changed."""
        return dict(_Marked(self, document, reading))

    def chosen(self, document: Document, reading: str, connector: str, code: str) -> "TypeFile":
        """With a person's choice for a connector as it stands now."""
        return self.retyped({(reading, connector): choice(document, reading, connector, code)})

    def cleared(self, reading: str, connector: str) -> "TypeFile":
        return self.retyped({(reading, connector): None})

    def retyped(self, changes: Retyping) -> "TypeFile":
        types = {**self.types, **changes}
        return replace(self, types={place: each for place, each in types.items() if each})

    def save(self, document: Document) -> None:
        write_atomically(self.path, self.to_bytes(document))

    def to_bytes(self, document: Document) -> bytes:
        return f"{json.dumps(self.to_data(document), ensure_ascii=False, indent=2)}\n".encode()

    def to_data(self, document: Document) -> dict[str, Any]:
        """The type of a connector that is gone is kept, and marked stale."""
        current = {name: self.in_reading(document, name) for name in document.reading_names}
        readings: dict[str, dict[str, Any]] = {}
        for (reading, id), stored in sorted(self.types.items()):
            marked = current.get(reading, {}).get(id) or replace(stored, stale=True)
            readings.setdefault(reading, {})[id] = asdict(marked)
        return {"format": _TYPES.newest, "readings": readings}


class _Marked(Mapping[str, Classification]):
    """A reading's types. Telling whether one is stale takes time, so that is done on demand."""

    def __init__(self, file: TypeFile, document: Document, reading: str) -> None:
        self._text, self._graph = document.text, graph_of(document, reading)
        stored = ((id, file.types.get((reading, id))) for id in self._graph.connectors)
        self._stored = {id: each for id, each in stored if each}

    def __getitem__(self, id: str) -> Classification:
        stored = self._stored[id]
        current = handoff(self._text, self._graph, id).input_hash
        return replace(stored, stale=stored.input_hash != current)

    def __contains__(self, id: object) -> bool:
        return id in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)


def open_types(annotation: Path) -> TypeFile:
    """The types beside an annotation file; none, if no such file is there yet."""
    path = annotation.with_suffix(SUFFIX)
    if not path.exists():
        return TypeFile(path)
    return _parsed(_TYPES.text_at(path), path)


# The app reads the types again after every edit.
@lru_cache(maxsize=32)
def _parsed(text: str, path: Path) -> TypeFile:
    return types_from(_TYPES.unchecked(text, path))


def types_from(file: SideFile) -> TypeFile:
    file.check(_TYPES.schema)
    types = {}
    for reading, connectors in file.data["readings"].items():
        for id, entry in connectors.items():
            try:
                types[reading, id] = checked(Classification(**entry))
            except ArgmineError as error:
                raise file.fault(("readings", reading, id), str(error)) from None
    return TypeFile(file.path, types)


def choice(document: Document, reading: str, connector: str, code: str) -> Classification:
    """A person's choice for a connector as it stands now."""
    graph = graph_of(document, reading)
    if connector not in graph.connectors:
        raise ArgmineError(f"reading {reading} has no connector {connector}.")
    input_hash = handoff(document.text, graph, connector).input_hash
    return Classification(type_of(code).code, "person", input_hash)


def types_in(
    annotation: Path | None, document: Document, reading: str
) -> tuple[Mapping[str, Classification], list[str]]:
    """The types of a reading's connectors, and a notice for each type file that cannot be read.

    A debate has the types of its documents, unless it gives a connector another. A document that
    is in no file has none of its own.
    """
    types: dict[str, Classification] = {}
    notices = []
    for key, loaded in document.loaded.items():
        name = reading_of(document, key, changes_of(document, reading).use)
        if loaded.document and name in loaded.graphs:
            brought, faults = types_in(loaded.path, loaded.document, name)
            types |= {qualified(key, id): each for id, each in brought.items()}
            notices += faults
    if types:
        kept = graph_of(document, reading).connectors
        types = {id: each for id, each in types.items() if id in kept}
    try:
        if annotation and annotation.is_file() and (stored := open_types(annotation)).types:
            own = _Marked(stored, document, reading)
            return {**types, **own} if types else own, notices
    except ArgmineError as error:
        notices.append(f"{error} Its argument types are left out.")
    return types, notices


def type_findings(annotation: Path) -> list[Finding]:
    """Why the types beside an annotation file cannot be read. That stops no computation."""
    try:
        open_types(annotation)
    except ArgmineError as error:
        return [Finding("broken-types", str(error), line=1, column=1)]
    return []


def checked(given: Classification) -> Classification:
    """With its codes in their usual spelling. Refuses an unknown code or an unfit confidence."""
    confidence = given.confidence
    if confidence is not None and not (type(confidence) in (int, float) and 0 <= confidence <= 1):
        raise ArgmineError("'confidence' must be a number from 0 to 1.")
    runner_up = type_of(given.runner_up).code if given.runner_up else None
    return replace(given, type=type_of(given.type).code, runner_up=runner_up)


# The critical questions that apply to a file: the built-in ones, and those of its team.


def questionnaire_of(
    path: Path, document: Document, reading: str | None
) -> tuple[Questionnaire, list[str]]:
    """The questions of a reading, and a notice for each type file that cannot be read.

    A document that is in no file belongs to no team.
    """
    reading = reading or document.main_reading
    types, notices = types_in(path, document, reading)
    questions = questions_for(settings_for(path) if path.is_file() else Settings())
    return Questionnaire(graph_of(document, reading), types, questions), notices


def questions_for(settings: Settings) -> Mapping[str, Question]:
    """The built-in questions, with the team's additions and without those that it mutes."""
    if not (name := settings.table("critique").get("questions")):
        return built_in_questions()
    team = _read(settings.folder / name)
    questions = {**built_in_questions(), **questions_from(team)}
    return {name: each for name, each in questions.items() if name not in team.get("mute", ())}


def question_findings(annotation: Path) -> list[Finding]:
    """Why the questions of an annotation file's team cannot be read."""
    try:
        settings = settings_for(annotation)
    except ArgmineError:  # whatever needs the settings says why
        return []
    try:
        if settings.table("critique"):
            questions_for(settings)
    except ArgmineError as error:
        return [Finding("broken-questions", str(error), line=1, column=1)]
    return []


def _read(path: Path) -> dict[str, Any]:
    file = Kind("questions", _as_words).read(path)
    data: dict[str, Any] = file.data
    if root := sound_tree(file.text, path):
        for place, problem in _faults(root, data):
            raise ArgmineError(problem, path, *file.position(place))
    return data


def _as_words(text: str, path: Path) -> Any:
    root = sound_tree(text, path)
    return {} if root is None or root.is_blank else _data(root)


def _data(node: Node) -> Any:
    """Every value in this format is text. A key with nothing after it counts as absent."""
    if isinstance(node.value, dict):
        return {
            key: {} if child.is_blank else _data(child)
            for key, child in node.value.items()
            if not (child.is_blank and key in ("questions", "mute"))
        }
    return list(map(_data, node.value)) if isinstance(node.value, list) else node.value


def _faults(root: Node, data: Mapping[str, Any]) -> Iterator[tuple[Place, str]]:
    """What the schema cannot see."""
    levers, questions = [*argument_types.names(), EVIDENCE], questions_from(data)
    for name, question in questions.items():
        for index, lever in enumerate(question.levers):
            if lever not in levers:
                remedy = did_you_mean(lever, levers) or " Use a name such as 'expert opinion'."
                yield (
                    ("questions", name, "for", index),
                    f"'{shorten(lever)}' is not the name of a lever.{remedy}",
                )
        place = ("questions", name, "ask")
        if stray := re.search(r"\{[^{}]*\}?|\}", PLACEHOLDER.sub("", question.ask)):
            remedy = "Use {premise}, {conclusion} or {lever}."
            yield (
                place,
                f"'{shorten(stray[0], 30)}' is not a placeholder that a question can have. "
                f"{remedy}",
            )
        if root.nearest(place).cut_short:
            yield (
                place,
                "this wording ends before the #, which starts a comment. Put all of it in double "
                "quotes.",
            )
    known = [*built_in_questions(), *questions]
    for index, name in enumerate(data.get("mute", ())):
        if name not in known:
            remedy = did_you_mean(name, known) or " For the names, see: argmine show --about T1"
            yield ("mute", index), f"'{shorten(name)}' is not the name of a question.{remedy}"
