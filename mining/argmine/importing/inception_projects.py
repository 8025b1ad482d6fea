"""The folders and settings of an INCEpTION project's export, as a ZIP or unpacked."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from argmine.errors import ArgmineError
from argmine.importing.syntax import SIZE_LIMIT, ForeignFile, listed, mapping, scalar
from argmine.text.source import read_bytes

_STAGES = ("annotation", "curation")
_SETTINGS = re.compile(r"exportedproject\d*\.json")
# Before version 25, as in webanno5173705207688145129export.zip.
_TEMPORARY = re.compile(r"\D+\d{6,}\D*")


class AnnotatorFile(NamedTuple):
    project: Path
    document: str
    annotator: str

    @property
    def name(self) -> str:
        return Path(self.document).stem


class States:
    """How far each person is with each document, as the settings of their project say."""

    def __init__(self) -> None:
        self._projects: dict[Path, dict[tuple[str, str], str] | ArgmineError] = {}

    def of(self, file: ForeignFile) -> str:
        """Such as FINISHED or IGNORE. Empty for a file that is in no project."""
        if not (work := work_at(file.path)):
            return ""
        if work.project not in self._projects:
            try:
                self._projects[work.project] = _states(work.project, file)
            except ArgmineError as error:
                self._projects[work.project] = error
        if isinstance(states := self._projects[work.project], ArgmineError):
            raise states
        return states.get((work.document, work.annotator), "")


def _states(project: Path, file: ForeignFile) -> dict[tuple[str, str], str]:
    packed = file.neighbours or {}
    beside = [*(path for path in packed if path.parent == project), *project.glob("*.json")]
    states = {}
    for path in (path for path in beside if _SETTINGS.fullmatch(path.name)):
        data = packed[path](SIZE_LIMIT) if path in packed else read_bytes(path, SIZE_LIMIT)
        settings = mapping(ForeignFile(path, data).json)
        for each in map(mapping, listed(settings.get("annotation_documents"))):
            states[scalar(each.get("name")), scalar(each.get("user"))] = scalar(each.get("state"))
        for each in map(mapping, listed(settings.get("source_documents"))):
            if each.get("state") == "CURATION_FINISHED":
                states[scalar(each.get("name")), "curation"] = "FINISHED"
    return states


def without_bookkeeping(files: Sequence[Path]) -> list[Path]:
    """Of a project, only what may hold a person's work. Other files all stay."""
    projects = {file.parent for file in files if _SETTINGS.fullmatch(file.name)}
    return [
        file
        for file in files
        if not file.stem.lower().endswith("typesystem")
        and "INITIAL_CAS" not in (file.stem, file.parent.stem)
        and all(
            file.relative_to(p).parts[0] in _STAGES for p in projects.intersection(file.parents)
        )
    ]


def work_at(path: Path) -> AnnotatorFile | None:
    """Whose work this is: annotation/DOCUMENT/PERSON.xmi, perhaps with a ZIP around the file."""
    match path.parts:
        case [*above, "annotation" | "curation" as stage, document, _]:
            person = path.stem
        case [*above, "annotation" | "curation" as stage, document, wrapper, _]:
            person = wrapper.removesuffix(".zip")
            person = path.stem if _TEMPORARY.fullmatch(person) else person
        case _:
            return None
    # Anybody may call a folder `annotation`. INCEpTION calls the ones in it after files.
    zipped = any(part.lower().endswith(".zip") for part in above)
    if zipped or Path(document).suffix.lower() not in ("", ".zip"):
        return AnnotatorFile(Path(*above), document, person if stage == "annotation" else stage)
    return None
