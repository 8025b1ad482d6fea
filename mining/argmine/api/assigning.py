"""Sharing the texts of a project among its annotators."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from argmine.api.files import AnyPath, as_list
from argmine.errors import ArgmineError
from argmine.signatures import checked, wrong
from argmine.sources import prepare_source
from argmine.storage.disk import write_atomically
from argmine.storage.project import annotation_path
from argmine.study.overview import word_count
from argmine.study.roster import (
    ROSTER_FILE,
    dealt,
    roster_of,
    with_team,
    without_leavers,
    words_by_annotator,
)
from argmine.study.team import Progress, assignments, progress_at, project_of
from argmine.text.decoding import canonical
from argmine.text.words import counted, in_columns, shorten


@dataclass(frozen=True)
class Assigned:
    """Who has each of the `documents`, which of them are `new`, and each person's `words`.

    >>> import argmine, pathlib
    >>> pathlib.Path("letter.txt").write_text("Close the ford.")
    15
    >>> argmine.assign(".", ["ana"]).words
    {'ana': 3}
    """

    file: Path
    documents: dict[str, list[str]]
    new: list[str]
    words: dict[str, int]
    notices: tuple[str, ...]

    def record(self) -> dict[str, object]:
        shared = {"documents": self.documents, "new": self.new, "words": self.words}
        return {"file": str(self.file), **shared}

    def __str__(self) -> str:
        texts = Counter(name for own in self.documents.values() for name in own)
        shared = Counter(name for own in self.documents.values() if own[1:] for name in own)
        rows = [
            [name, *(f"{each[name]:,}" for each in (texts, shared, self.words))]
            for name in self.words
        ]
        table = in_columns([["annotator", "texts", "shared", "words"], *rows], "<>>>")
        done = f"assigned {counted(len(self.new), 'text')}" if self.new else "no text is new"
        return f"{self.file}: {done}.\n\n{table}"


@checked
def assign(
    project: AnyPath = ".",
    annotators: str | Iterable[str] = (),
    *,
    overlap: float | None = None,
    seed: int | None = None,
    left: str | Iterable[str] = (),
) -> Assigned:
    """Give each new text of a project to one annotator, evenly by words, and a share to all.

    The result is saved in `assignments.toml`, which also has the values of what you leave out.
    Whoever has begun a text gets it. What those who `left` have not finished goes to the others.

    >>> import argmine, pathlib
    >>> for name in "abc":
    ...     _ = pathlib.Path(f"{name}.txt").write_text("Close the ford.")
    >>> argmine.assign(".", ["ana", "ben"], overlap=0.3).words
    {'ana': 6, 'ben': 6}
    """
    if overlap is not None and not 0 <= overlap <= 1:
        raise wrong(overlap, "overlap", "a share from 0 to 1, such as 0.2")
    folder = project_of(Path(project))
    found = assignments(folder) if folder.is_dir() else []
    if not (texts := {canonical(each.name): each.source for each in found if each.source}):
        raise ArgmineError(
            "there is no text here. Name a project that has some in corpora. To make texts of "
            "the rows of a table there, open it once: argmine annotate corpora/NAME.csv",
            folder,
        )

    def state(annotator: str, name: str) -> Progress:
        return progress_at(annotation_path(texts[name], annotator))

    before = roster_of(folder)
    roster = with_team(before, folder, _names(annotators), _names(left))
    roster = without_leavers(roster, lambda who, name: name in texts and state(who, name).finished)
    overlap = before.overlap if overlap is None else overlap
    seed = before.seed if seed is None else seed
    begun = {
        name: [who for who in roster.annotators if state(who, name).state != "not started"]
        for name in texts
        if name not in roster.documents
    }
    words = {name: word_count(prepare_source(path).text) for name, path in texts.items()}
    roster = dealt(replace(roster, overlap=float(overlap), seed=int(seed)), words, begun)
    file = folder / ROSTER_FILE
    if roster != before:
        write_atomically(file, roster.to_bytes())
    notices = []
    if gone := sorted(roster.documents.keys() - texts.keys()):
        names = shorten(", ".join(gone), 200)
        notices.append(f"{file}: there is no text for {names}. Rename or remove each such line.")
    if before.documents and overlap != before.overlap:
        notices.append(f"The new overlap applies only to new texts. To start over, delete {file}")
    documents = {name: list(roster.of(name)) for name in texts}
    load = dict(words_by_annotator(roster, words))
    return Assigned(file, documents, list(begun), load, tuple(notices))


def _names(given: str | Iterable[str]) -> list[str]:
    names = (name.strip() for each in as_list(given) for name in canonical(each).split(","))
    return list(filter(None, names))
