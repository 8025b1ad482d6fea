"""The folders of an INCEpTION project's export, as a ZIP or unpacked."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

_STAGES = ("annotation", "curation")
_SETTINGS = re.compile(r"exportedproject\d*\.json")
# Before version 25, as in webanno5173705207688145129export.zip.
_TEMPORARY = re.compile(r"\D+\d{6,}\D*")


class AnnotatorFile(NamedTuple):
    document: str
    annotator: str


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
        return AnnotatorFile(Path(document).stem, person if stage == "annotation" else stage)
    return None
