"""Which files a release takes, whether they are fit for it, and which split each text is in."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from math import isclose
from pathlib import Path
from typing import Any

from argmine.document.model import Document
from argmine.errors import ArgmineError, WrongCallError
from argmine.reasoning.options import Options
from argmine.storage.annotation_file import AnnotationFile, open_file
from argmine.storage.critique_files import types_in
from argmine.storage.inputs import Input, by_annotator, files_among
from argmine.storage.project import ANNOTATIONS
from argmine.study.adjudication.gold import ResultFiles, remaining_for
from argmine.study.agreement import agreement
from argmine.study.comparison import Comparison, Plan, compare_document
from argmine.study.roster import roster_of
from argmine.study.team import Versions, annotators_in, is_adjudicated
from argmine.text.decoding import sha256
from argmine.text.words import counted, shorten

SPLITS = ("train", "dev", "test")
_LISTED = 20
_NO_TEXT = "this file names no text. Add 'source:' with its path, or move the file away."


def files_to_release(folder: Path) -> tuple[list[Input], list[str]]:
    """One annotation of each text, which in a team is the gold. Notices say what is left out."""
    if not folder.is_dir():
        raise ArgmineError("there is no such folder. Name a project, or its gold folder.", folder)
    found = files_among([Input(folder)])
    debates = [each for each in found if each.documents]
    notices = [
        f"{each.path}: this debate is left out. A release has single texts." for each in debates
    ]
    if not (team := by_annotator([each for each in found if each not in debates])):
        raise ArgmineError("no annotation of a text (.yaml or .yml) is here.", folder)
    golds = [files for files in team.values() if any(is_adjudicated(each.path) for each in files)]
    if len(team) == 1:
        [files] = team.values()
        return files, notices
    if len(golds) != 1:
        raise ArgmineError(
            f"several folders annotate the same texts ({', '.join(filter(None, team))}). Name the "
            "one to release, or merge them with: argmine adjudicate",
            folder,
        )
    absent = {each.name for files in team.values() for each in files} - {e.name for e in golds[0]}
    if absent:
        notices.append(
            f"{folder}: the gold lacks {counted(len(absent), 'document')} of the annotators, and "
            f"so does the release: {shorten(', '.join(sorted(absent)), 200)}"
        )
    return golds[0], notices


@dataclass(frozen=True)
class Examined:
    """An annotation file, with all that a release needs to know about it."""

    path: Path
    faults: Sequence[str] = ()
    notices: Sequence[str] = ()
    document: Document = field(default_factory=Document)
    source: Path | None = None
    types: Mapping[str, str] = field(default_factory=dict)  # by connector
    # Those whose files it was adjudicated from, where these are at hand, and how they compare.
    annotators: Sequence[str] = ()
    comparison: Comparison | None = None
    # Everyone who had a hand in it, each with their names.
    people: Sequence[tuple[str, ...]] = ()

    @property
    def text(self) -> str:
        return self.document.text or ""

    @property
    def is_begun(self) -> bool:
        """Otherwise it would pass for a text in which someone found no argument."""
        return bool(self.document.statements or self.document.finished)


def examined(path: Path, options: Options) -> Examined:
    try:
        file = open_file(path)
        result = ResultFiles(path) if is_adjudicated(path) else None
        if faults := _faults(file, result):
            return Examined(path, faults)
        document = file.anchored
        types, notices = types_in(path, file.document, document.main_reading)
        found = Examined(
            path,
            notices=[*file.notices(), *notices],
            document=document,
            source=file.source_path and file.source_path.resolve(),
            types={id: each.type for id, each in types.items() if not each.stale},
            people=[(document.annotator,)],
        )
        return _with_its_team(found, result, options) if result else found
    except ArgmineError as error:
        return Examined(path, [error.naming(path)])


def _faults(file: AnnotationFile, result: ResultFiles | None) -> list[str]:
    """The first error stands for all. Offsets into a text that has changed would be wrong."""
    errors = [
        each for each in file.findings if each.severity == "error" or each.code == "source-changed"
    ]
    if result and (left := remaining_for(result)):
        errors.insert(0, left.finding)
    if errors:
        more = f" ({len(errors) - 1:,} more in this file.)" if errors[1:] else ""
        return [errors[0].describe(file.path) + more]
    if file.document.text is None:
        return [f"{file.path}: {_NO_TEXT}"]
    if (split := file.document.labels.get("split", SPLITS[0])) not in SPLITS:
        return [f"{file.path}: '{shorten(split)}' is no split. Make the label train, dev or test."]
    return []


def _with_its_team(found: Examined, result: ResultFiles, options: Options) -> Examined:
    """A result of `adjudicate` is marked finished even where it merged nothing but drafts."""
    files = {name: open_file(path) for name, path in result.sources.items() if path.exists()}
    own = {name: file.document for name, file in files.items()}
    people = [
        *((name, own[name].annotator if name in own else "") for name in result.sources),
        *((name,) for each in result.record.decisions for name in (*each.versions, each.by)),
        *found.people,
    ]
    document = found.document
    if document.drafted_by and own and not any(each.finished for each in own.values()):
        document = replace(document, finished=False)
    # They are compared here, so that each file is read only once.
    versions = Versions(found.path.stem, {name: Input(f.path, f) for name, f in files.items()})
    compared = compare_document(Plan(tuple(files), options=options), versions)
    return replace(
        found, document=document, annotators=[*files], comparison=compared, people=people
    )


def agreement_on(files: Sequence[Examined]) -> dict[str, Any]:
    """The figures for the very files that these were adjudicated from, if there are any."""
    shared = [each for each in files if len(each.annotators) > 1]
    names = sorted({name for each in shared for name in each.annotators})
    comparisons = [each.comparison for each in shared if each.comparison]
    return agreement(Plan(tuple(names)), comparisons) if shared else {}


def people_behind(files: Sequence[Examined]) -> list[tuple[str, ...]]:
    """Those who worked on these files, and then the others in the project, whom a note may name."""
    folders = {folder for each in files for folder in each.path.resolve().parents}
    people = [names for each in files for names in each.people]
    for folder in sorted(each for each in folders if each.name == ANNOTATIONS):
        roster = roster_of(folder.parent)
        at_work = (n for n in annotators_in(folder.parent) if not is_adjudicated(folder / n))
        people += ((name,) for name in (*at_work, *roster.annotators, *roster.left))
    return list(dict.fromkeys(people))


def refuse(faults: Sequence[str]) -> None:
    if faults:
        rest = [f"… and {len(faults) - _LISTED:,} more."] if faults[_LISTED:] else []
        raise ArgmineError("\n".join([*faults[:_LISTED], *rest, "Nothing was released."]))


def repeats(files: Sequence[Examined]) -> Iterator[str]:
    """A fault for each text file that is annotated twice, and for each text in two splits."""
    first: dict[Path | None, Path] = {}
    labelled: dict[str, Examined] = {}
    for each in files:
        split = each.document.labels.get("split")
        if (other := first.setdefault(each.source, each.path)) != each.path:
            yield f"{each.path}: {other} annotates the same text. Move one away, or adjudicate."
        elif split:
            twin = labelled.setdefault(_identity(each.text), each)
            if (theirs := twin.document.labels["split"]) != split:
                yield (
                    f"{each.path}: this is in {split}, but {twin.path} has the same text and is "
                    f"in {theirs}. Give both one split."
                )


# Splits.


def shares_of(split: str | Sequence[float]) -> tuple[float, ...]:
    """The percentages of train, dev and test, from "80/10/10" or (80, 10, 10)."""
    written = split if isinstance(split, str) else "/".join(f"{each:g}" for each in split)
    try:
        shares = tuple(map(float, written.split("/")))
    except ValueError:
        shares = ()
    if len(shares) != len(SPLITS) or not all(0 <= each <= 100 for each in shares):
        fault = "is not a percentage each for train, dev and test"
    elif not isclose(sum(shares), 100):
        fault = f"adds up to {sum(shares):g}, not to 100"
    else:
        return shares
    raise WrongCallError(f"the split '{shorten(written)}' {fault}. Write it as 80/10/10.")


def splits_of(files: Sequence[Examined], shares: Sequence[float], seed: int) -> list[str]:
    """The split that a text is labelled with, or else the one that its own lot falls in.

    A lot depends on nothing but the text and the seed, so more texts move none that was there.
    """
    labelled = {
        _identity(each.text): each.document.labels["split"]
        for each in files
        if "split" in each.document.labels
    }

    def drawn(identity: str) -> str:
        lot = int(sha256(f"{seed}:{identity}")[:8], 16) / 16**8 * sum(shares)
        return SPLITS[bisect_right(list(accumulate(shares)), lot)]

    return [labelled.get(key) or drawn(key) for key in (_identity(each.text) for each in files)]


def _identity(text: str) -> str:
    """Two copies of a text may differ in their spaces and line breaks."""
    return sha256("".join(text.split()))
