"""Where a user's files are, and which settings govern them.

Texts and annotations are in a project's `corpora/` and `annotations/`, or side by side.
"""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unicodedata import normalize

from argmine.errors import ArgmineError
from argmine.resources import schema_path
from argmine.storage.disk import write_atomically
from argmine.storage.side_files import Kind, from_toml
from argmine.text.words import shorten

CORPORA = "corpora"
ANNOTATIONS = "annotations"
EXPORTS = "exports"
_PROJECT_SCHEMA = "schemas/annotation.schema.json"
ANNOTATION_SUFFIXES = (".yaml", ".yml")
TEXT_SUFFIXES = (".txt", ".md", ".markdown")
SUBTITLE_SUFFIXES = (".srt", ".vtt")
# Formats whose text is extracted once, into a .txt that then serves as the source.
EXTRACTED_SUFFIXES = (".html", ".htm", ".xhtml", ".pdf", ".docx", *SUBTITLE_SUFFIXES)
# How our own exports are known wherever they were put: a store, its batches, and a report.
_PROPSTORE = (("claims", "concepts", "forms"), ("claims.yaml", "concepts.yaml", "stances.yaml"))
_REPORT_MARK = b'<meta name="generator" content="argmine">'
# The requests for a language model and its answers, in an exchange folder among the texts.
_EXCHANGED = re.compile(r"-[0-9a-f]{10}\.(request|answer)\.")
_LONGEST_NAME = 255  # in bytes, on the usual file systems


def is_project(folder: Path) -> bool:
    return (folder / CORPORA).is_dir() or (folder / ANNOTATIONS).is_dir()


def is_annotation(path: Path) -> bool:
    return path.suffix.lower() in ANNOTATION_SUFFIXES


def files_in(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """The files below a folder with one of these suffixes, but no hidden ones and no exports."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _is_passed_over(Path(parent, name))]
        found += [
            Path(parent, name)
            for name in names
            if not name.startswith((".", "~$")) and Path(name).suffix.lower() in suffixes
        ]
    return sorted(found)


def _is_passed_over(folder: Path) -> bool:
    is_propstore = any(
        all(os.path.lexists(folder / part) for part in parts) for parts in _PROPSTORE
    )
    return folder.name.startswith(".") or folder.name == EXPORTS or is_propstore


def _is_report(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return _REPORT_MARK in file.read(1024)
    except OSError:  # whoever reads it says why not
        return False


def annotation_files(paths: Iterable[Path]) -> list[Path]:
    """The annotation files that files, folders and projects stand for, each once."""
    found = []
    for path in paths:
        if folder := _folder_for(path, ANNOTATIONS):
            found += _without_settings(files_in(folder, ANNOTATION_SUFFIXES))
        else:
            found.append(path)
    return list(dict.fromkeys(found))


def _without_settings(files: list[Path]) -> list[Path]:
    named: set[str] = set()
    for folder in {file.parent for file in files}:
        # Whatever needs the settings says why they, or a path in them, cannot be used.
        with suppress(ArgmineError, ValueError):
            named.update(map(os.path.realpath, settings_for(folder).yaml_files))
    return [file for file in files if os.path.realpath(file) not in named] if named else files


def source_files(paths: Iterable[Path]) -> list[Path]:
    """The texts that files, folders and projects stand for. A PDF yields to its extracted text."""
    found = []
    for path in paths:
        if folder := _folder_for(path, CORPORA):
            texts = [p for p in files_in(folder, TEXT_SUFFIXES) if not _EXCHANGED.search(p.name)]
            extracted = set(texts)
            originals = [
                original
                for original in files_in(folder, EXTRACTED_SUFFIXES)
                if original.with_suffix(".txt") not in extracted and not _is_report(original)
            ]
            found += sorted(texts + originals)
        else:
            found.append(path)
    return list(dict.fromkeys(found))


def other_documents(paths: Iterable[Path], suffixes: tuple[str, ...]) -> list[Path]:
    """The files with these suffixes that lie among the texts of folders and projects."""
    folders = filter(None, (_folder_for(path, CORPORA) for path in paths))
    return [
        path for folder in folders for path in files_in(folder, suffixes) if not _is_report(path)
    ]


def _folder_for(path: Path, part: str) -> Path | None:
    """That part of a project, or else the folder itself. What cannot be looked at is a file."""
    return next(filter(os.path.isdir, (path / part, path)), None)


def require_plain_name(annotator: str) -> None:
    is_long = len(annotator.encode(errors="replace")) > _LONGEST_NAME
    if is_long or annotator.startswith(".") or not set(annotator).isdisjoint('/\\:*?"<>|\0'):
        raise ArgmineError(
            f"'{shorten(annotator)}' cannot name a folder. Choose a short, plain name, such as a1."
        )


def annotation_path(source: Path, annotator: str = "") -> Path:
    """Where a text's annotation is, or belongs."""
    require_plain_name(annotator)
    full = source if CORPORA in source.parts[:-1] else source.absolute()
    corpora = next((folder for folder in full.parents if folder.name == CORPORA), None)
    if corpora:
        place = corpora.parent / ANNOTATIONS / annotator / full.relative_to(corpora)
    else:
        place = source.parent / (f"{ANNOTATIONS}/{annotator}" if annotator else "") / source.name
    choices = [place.with_suffix(suffix) for suffix in ANNOTATION_SUFFIXES]
    return next((choice for choice in choices if choice.exists()), choices[0])


def source_reference(source: Path, annotation: Path) -> str:
    """The `source` line by which an annotation file finds its text on any system."""
    folder = annotation.resolve().parent
    text = source.parent.resolve() / source.name
    try:
        return Path(os.path.relpath(text, folder)).as_posix()
    except ValueError:  # on another drive
        return text.as_posix()


def source_at(reference: str, annotation: Path) -> Path:
    """The text that the `source` line of an annotation file names."""
    folder = annotation.resolve().parent if annotation.is_symlink() else annotation.parent
    path = folder / reference.replace("\\", "/")
    return path if reference.isascii() else _as_on_disk(path)


def _as_on_disk(path: Path) -> Path:
    """A Mac may write é as e and an accent. Other systems take that for another name."""
    if os.path.lexists(path):
        return path
    found = Path()
    for part in path.parts:
        spellings = (
            found / name for name in (part, normalize("NFC", part), normalize("NFD", part))
        )
        found = next(filter(os.path.lexists, spellings), found / part)
    return found


def schema_reference(annotation: Path) -> str:
    """Where an editor finds the schema of an annotation file."""
    folder = annotation.resolve().parent
    for parent in (folder, *folder.parents):
        if (parent / _PROJECT_SCHEMA).is_file():
            return source_reference(parent / _PROJECT_SCHEMA, annotation)
    return schema_path("annotation").as_uri()


def provide_schema(annotation: Path) -> None:
    """Give a project its own copy of the schema, which every checkout can then refer to."""
    folder = next((f for f in annotation.absolute().parents if f.name == ANNOTATIONS), None)
    if folder and not (folder.parent / _PROJECT_SCHEMA).exists():
        write_atomically(folder.parent / _PROJECT_SCHEMA, schema_path("annotation").read_bytes())


# A team's settings: the nearest `argmine.toml`, checked against its schema.

SETTINGS_FILE = "argmine.toml"
_SETTINGS = Kind("settings", from_toml, name="a file of settings", remedy="Shorten that value.")


@dataclass(frozen=True)
class Settings:
    values: Mapping[str, Any] = field(default_factory=dict)
    # Paths in the settings are relative to this.
    folder: Path = Path()

    def table(self, name: str) -> Mapping[str, Any]:
        table: Mapping[str, Any] = self.values.get(name, {})
        return table

    @property
    def yaml_files(self) -> list[Path]:
        """The team's own questions and patterns, which are no annotation files."""
        names = self.table("critique").get("questions"), self.table("suggest").get("patterns")
        return [self.folder / name for name in names if name]


def settings_for(path: Path) -> Settings:
    """The settings that govern a file or folder: those in it, or nearest above it."""
    path = path.resolve()
    for folder in (path, *path.parents):
        if (folder / SETTINGS_FILE).is_file():
            return Settings(_SETTINGS.read(folder / SETTINGS_FILE).data, folder)
    return Settings()
