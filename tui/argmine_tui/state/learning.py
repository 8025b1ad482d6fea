"""The model that the app learns from a project's finished files, and uses from then on.

In a team, each annotator has a model of their own, learned from their own files and the gold.
A colleague's files would make their work alike, and so spoil a measure of agreement.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

import argmine
from argmine.errors import ArgmineError
from argmine.storage.project import (
    ANNOTATION_SUFFIXES,
    ANNOTATIONS,
    CORPORA,
    annotation_files,
)
from argmine.storage.settings import settings_for
from argmine.study.assignments import annotators_in, document_name
from argmine.study.progress import progress_at
from argmine.study.team import is_adjudicated
from argmine.text.display import counted
from argmine_tui.launch import Launch
from argmine_tui.suggestions import is_model

ENOUGH_FILES = 10


class ProjectModel:
    def __init__(self, opened: Path, launch: Launch) -> None:
        """`opened` is the folder or the file that the app was started on."""
        opened = opened.absolute()
        parts = (each for each in (opened, *opened.parents) if each.name in (ANNOTATIONS, CORPORA))
        part = next(parts, None)
        self._is_loose_file = not (part or opened.is_dir())
        self._folder = part.parent if part else opened.parent if self._is_loose_file else opened
        self._launch = launch
        self._team = {
            name: self._folder / ANNOTATIONS / name for name in annotators_in(self._folder)
        }
        owners = (name for name, folder in self._team.items() if opened.is_relative_to(folder))
        self._annotator = launch.annotator or next(owners, "")
        name = f"learned-{self._annotator}" if self._annotator else "learned"
        self.path = self._folder / f"{name}.json"
        settings = settings_for(self._folder).table("suggest")
        # A model that the user has named is neither passed over nor replaced.
        named = launch.learned or settings.get("learned")
        self._applies = launch.suggestions and settings.get("enabled", True) and not named

    @property
    def launch(self) -> Launch:
        """The options with which to open a document."""
        if self._applies and is_model(self.path):
            return replace(self._launch, learned=self.path)
        return self._launch

    def is_due(self) -> bool:
        """Are enough files finished, since the model was last learned?"""
        if not self._applies:
            return False
        since = self.path.stat().st_mtime if self.path.exists() else 0
        return len(list(islice(self._finished(since), ENOUGH_FILES))) == ENOUGH_FILES

    def learn(self) -> str:
        """Write the model, and say what came of it."""
        launch = self._launch
        learned = argmine.learn(
            list(self._finished(since=0)),
            self.path,
            language=launch.language,
            engine=launch.engine,
            patterns=launch.patterns,
            model=launch.model,
        )
        done = f"Learned {self.path.name} from {counted(learned.documents, 'file')}."
        if better := [each.title for each in learned.outcomes if each.used == "learned"]:
            return f"{done} These suggestions are better now: {'; '.join(better)}."
        return f"{done} The built-in rules do just as well, so they stay in use."

    def _finished(self, since: float) -> Iterator[Path]:
        for path in self._files():
            with suppress(OSError, ArgmineError):  # whoever opens it is told what is wrong
                # Parsing every draft would slow the app down.
                may_be = path.stat().st_mtime > since and b"finished" in path.read_bytes()
                if may_be and progress_at(path).finished:
                    yield path

    def _files(self) -> list[Path]:
        if self._annotator:
            own = self._folder / ANNOTATIONS / self._annotator
            # The gold of a document takes the place of one's own file.
            folders = [*filter(Path.is_dir, [own]), *filter(is_adjudicated, self._team.values())]
            by_name = {
                document_name(path, folder): path
                for folder in folders
                for path in annotation_files([folder])
            }
            return list(by_name.values())
        if self._is_loose_file:  # it may lie in a home folder, which is not to be searched
            return sorted(p for end in ANNOTATION_SUFFIXES for p in self._folder.glob(f"*{end}"))
        files = annotation_files([self._folder])
        return [path for path in files if not any(map(path.is_relative_to, self._team.values()))]
