"""The critical questions that apply to a file: the built-in ones, and those of its team."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from argmine.document import argument_types
from argmine.document.critical_questions import (
    EVIDENCE,
    PLACEHOLDER,
    Question,
    Questionnaire,
    built_in_questions,
    questions_from,
)
from argmine.document.findings import Finding
from argmine.document.model import Document
from argmine.document.readings import graph_of
from argmine.document.spans import Place
from argmine.errors import ArgmineError, did_you_mean
from argmine.storage.settings import Settings, settings_for
from argmine.storage.side_files import Kind, sound_tree
from argmine.storage.tree import Node
from argmine.storage.type_file import types_in
from argmine.text.display import shorten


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
