"""Writing a corpus that can be published."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_args

from argmine.api.files import AnyPath, as_list, no_progress
from argmine.corpus.data_card import Member, data_card
from argmine.corpus.selection import (
    SPLITS,
    Examined,
    agreement_on,
    examined,
    files_to_release,
    people_behind,
    refuse,
    repeats,
    shares_of,
    splits_of,
)
from argmine.corpus.withholding import (
    Private,
    Pseudonyms,
    quotes_text,
    with_words_again,
    without_private,
    without_words,
)
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError, WrongCallError
from argmine.formats.datasets import example, json_line
from argmine.parallel import Progress, in_parallel
from argmine.reasoning.options import options_from
from argmine.signatures import checked
from argmine.storage.annotation_file import new_file
from argmine.storage.disk import FileNames, Saver, document_names, file_name
from argmine.storage.project import ANNOTATIONS, CORPORA, is_project, settings_for
from argmine.study.overview import word_count
from argmine.text.decoding import encoding_needed, sha256
from argmine.text.words import counted, shorten

_NOT_BEGUN = "this file is left out, since it has no statement and is not marked as finished."


@dataclass(frozen=True)
class Released:
    """What a release wrote. `splits` has the names of the documents in train, dev and test.

    >>> import argmine
    >>> argmine.save(argmine.example(), "study/library.yaml")
    >>> argmine.release("study", "corpus", split="0/0/100").splits
    {'train': (), 'dev': (), 'test': ('library',)}
    """

    out: Path
    written: tuple[Path, ...]
    splits: dict[str, tuple[str, ...]]
    notices: tuple[str, ...]

    def record(self) -> dict[str, Any]:
        return {"out": str(self.out), "splits": self.splits}

    def __str__(self) -> str:
        sizes = ", ".join(f"{len(names):,} in {split}" for split, names in self.splits.items())
        documents = counted(sum(map(len, self.splits.values())), "document")
        return f"Wrote {documents} to {self.out}: {sizes}. Its README.md still needs a licence."


@checked
def release(
    folder: AnyPath,
    out: AnyPath,
    *,
    split: str | Sequence[float] = "80/10/10",
    seed: int = 0,
    without_text: bool = False,
    keep: Annotated[Private | Iterable[Private], get_args(Private)] = (),
    workers: int | None = 1,
    progress: Progress = no_progress,
) -> Released:
    """Write a folder's annotations, or a team's gold, as a corpus with splits and a data card.

    A document with no label `split` gets one by the percentages in `split` and by `seed`. Notes,
    `x-` keys, assessments and the analyst's critique are left out, unless `keep` names them.
    `out` must be new or empty. If any file is not fit to be published, nothing is written.

    >>> import argmine
    >>> argmine.save(argmine.example(), "study/library.yaml")
    >>> done = argmine.release("study", "corpus", split="100/0/0")
    >>> [path.name for path in done.written]
    ['library.yaml', 'library.txt', 'train.jsonl', 'README.md']
    """
    folder, out, shares, keep = Path(folder), Path(out), shares_of(split), as_list(keep)
    if without_text and (prose := sorted(set(keep) - {"critique"})):
        raise WrongCallError(f"{prose[0]} may quote the text, so they cannot be kept without it.")
    inputs, notices = files_to_release(folder)
    _require_apart(out, folder)
    paths = [each.path for each in inputs]
    examine = partial(examined, options=options_from(settings_for(folder)))
    files = list(progress(in_parallel(examine, paths, workers), len(paths)))
    refuse([fault for each in files for fault in each.faults] or list(repeats(files)))
    notices += (notice for each in files for notice in each.notices)
    notices += (f"{each.path}: {_NOT_BEGUN}" for each in files if not each.is_begun)
    if not (files := [each for each in files if each.is_begun]):
        raise ArgmineError("nothing is annotated here yet, so there is nothing to release.", folder)

    pseudonyms = Pseudonyms.of(people_behind(files), (each.text for each in files))
    lists = settings_for(folder).table("labels").values()
    listed = {word for own in lists for name, values in own.items() for word in (name, *values)}
    cleaning = _Cleaning(pseudonyms, keep, without_text, listed)
    items = list(map(_Item, files, cleaning.names(files), splits_of(files, shares, seed)))
    members, annotations = zip(*in_parallel(cleaning, items, workers), strict=True)
    splits = {name: [each for each in members if each.split == name] for name in SPLITS}
    filled = [name for name in SPLITS if splits[name]]

    contents: dict[str, str | bytes] = {}
    for item, annotation in zip(items, annotations, strict=True):
        contents[f"{ANNOTATIONS}/{item.name}.yaml"] = annotation
        contents |= {} if without_text else {f"{CORPORA}/{item.name}.txt": item.file.text}
    for name in filled:
        contents[f"{name}.jsonl"] = "".join(json_line(each.example) for each in splits[name])
    contents["README.md"] = data_card(
        members,
        filled,
        how_split=_how_split(files, shares, seed),
        agreement=agreement_on(files),
    )
    return Released(
        out,
        _write(out, contents),
        {name: tuple(each.example["id"] for each in own) for name, own in splits.items()},
        (*notices, *_doubts(files, shares, filled, cleaning)),
    )


class _Item(NamedTuple):
    file: Examined
    name: str
    split: str


@dataclass(frozen=True)
class _Cleaning:
    """From a document as it is kept to the one that is published."""

    pseudonyms: Pseudonyms
    keep: Collection[Private]
    without_text: bool
    # The names and values of labels that the project lists.
    listed: Collection[str]

    def names(self, files: Sequence[Examined]) -> Iterator[str]:
        own, taken = document_names([each.path for each in files]), FileNames()
        for each in files:
            name = self.pseudonyms.in_words(own[each.path])
            is_quote = self.without_text and quotes_text(own[each.path], each.text)
            yield taken.take(f"text-{sha256(each.text)[:8]}" if is_quote else file_name(name))

    def __call__(self, item: _Item) -> tuple[Member, bytes]:
        file, text = item.file, item.file.text
        public = without_private(with_words_again(file.document), self.keep)
        document = self.pseudonyms.in_document(public)
        if self.without_text:
            document = without_words(document, self.listed)
        document = replace(
            document,
            source=f"../{CORPORA}/{item.name}.txt",
            source_sha256=sha256(text),
            encoding=encoding_needed(text),
            labels={**document.labels, "split": item.split},
        )
        ids = zip(public.connectors, document.connectors, strict=True)
        types = {new: file.types.get(old, "") for old, new in ids}
        line = example(item.name, document, graph_of(document), types)
        member = Member(item.split, document, word_count(text), line, len(file.annotators))
        # The first line is for editors, and has the path of the schema on this computer.
        _, _, annotation = new_file(file.path, document).to_bytes().partition(b"\n")
        return member, annotation


def _how_split(files: Sequence[Examined], shares: Sequence[float], seed: int) -> str:
    labelled = sum("split" in each.document.labels for each in files)
    if labelled == len(files):
        return "Each document came with its split."
    chances = "/".join(f"{each:g}" for each in shares)
    drawn = f"by lot, with the chances {chances} and the seed {seed}"
    if not labelled:
        return f"The texts were split {drawn}."
    return f"{counted(labelled, 'document')} came with a split. The other texts were split {drawn}."


def _doubts(
    files: Sequence[Examined], shares: Sequence[float], filled: Sequence[str], cleaning: _Cleaning
) -> Iterator[str]:
    if unfinished := [each.path.name for each in files if not each.document.finished]:
        count = counted(len(unfinished), "document is", "documents are")
        yield f"{count} released, though not marked as finished: {shorten(', '.join(unfinished))}"
    if not all("split" in each.document.labels for each in files):
        for name, share in zip(SPLITS, shares, strict=True):
            if share and name not in filled:
                yield (
                    f"No text fell to {name}, so there is no {name}.jsonl. Try another --seed, or "
                    "give documents the label 'split'."
                )
    if (names := cleaning.pseudonyms.in_texts) and not cleaning.without_text:
        yield (
            f"The texts have words that are also annotators' names: {', '.join(sorted(names))}. "
            "Texts and wordings keep them."
        )


# Writing, over nothing.


def _require_apart(out: Path, folder: Path) -> None:
    """Among a project's own files, the release would be taken for more of them."""
    real = folder.resolve()
    project = next(
        (each.parent for each in (real, *real.parents) if each.name == ANNOTATIONS), real
    )
    own = (project / ANNOTATIONS, project / CORPORA) if is_project(project) else (real,)
    if any(map(out.resolve().is_relative_to, own)):
        raise ArgmineError("this lies among the project's own files. Choose another --out.", out)


def _write(out: Path, contents: Mapping[str, str | bytes]) -> tuple[Path, ...]:
    """Only the same release may be there already, or a part of it. Hidden files do not count.

    Whatever else stayed there would be published with it, such as the texts of an earlier one.
    """
    files = {
        out / name: content.encode() if isinstance(content, str) else content
        for name, content in contents.items()
    }
    present = (path for top in out.glob("[!.]*") for path in (top, *top.rglob("[!.]*")))
    others = (path for path in present if path.is_file() and files.get(path) != path.read_bytes())
    if other := out if out.is_file() else next(others, None):
        raise ArgmineError(
            f"{other} is in the way, and a release replaces nothing. Choose a new or empty --out."
        )
    saver = Saver(force=False)
    saver.save(files)
    return tuple(saver.written)
