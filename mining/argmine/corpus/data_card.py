"""A release's README: what it holds and how it was made, as far as the files show that."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import yaml

from argmine.corpus.withholding import WITHHELD
from argmine.document.model import Document
from argmine.study.agreement import MEASURES, by_key, measure_of
from argmine.text.words import counted, printable

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$:@]")
_FIGURES = {"f1": "F1", "alpha": "Krippendorff's alpha", "kappa": "Cohen's kappa"}


@dataclass(frozen=True)
class Member:
    """A document as it is released."""

    split: str
    document: Document
    words: int
    # Its line in the split's file.
    example: Mapping[str, Any]
    # The number of annotations that it was adjudicated from, where those are at hand.
    versions: int

    @property
    def label_names(self) -> set[str]:
        labelled = self.document.entries.values()
        return {*self.document.labels, *(name for each in labelled for name in each.labels)}


def data_card(
    members: Sequence[Member],
    splits: Sequence[str],
    *,
    how_split: str,
    agreement: Mapping[str, Any],
) -> str:
    """`agreement` has the figures of `compare`, if there are any."""
    has_text = members[0].document.text is not None
    sections = [
        _for_datasets(members, splits),
        "# A corpus of arguments",
        "These are texts annotated with their statements, and with the links of support and "
        "attack between them. argmine wrote this card from the files. It cannot know where the "
        "texts come from, who annotated them or under which licence they may be used, so whoever "
        "publishes the corpus should add that here.",
        "## Files",
        *_files(has_text),
        "## Counts",
        how_split,
        _counts(members, splits),
        "## How it was annotated",
        *_making(members),
        "## Agreement",
        *_agreement(agreement, members),
    ]
    return "\n\n".join(sections) + "\n"


def _files(has_text: bool) -> Iterable[str]:
    yield (
        "Each split is a `.jsonl` file with a line for each document, which has the `statements` "
        "and `links` of its main reading. Offsets count Unicode characters. To load them, give "
        "this folder to `datasets.load_dataset`, where dev is called `validation`."
    )
    if has_text:
        yield "`annotations/` has the same documents as files of argmine, and `corpora/` the texts."
        return
    yield (
        f"The texts are not included, and every wording reads `{WITHHELD}`. `text_sha256` is the "
        "hash of a text as UTF-8, with LF line ends, in Unicode's form NFC, and with no byte "
        "order mark. If you have the texts, put them into a folder `corpora/` here, under any "
        "names. These commands then write the corpus with its words:"
    )
    yield "```sh\nargmine reanchor .\nargmine release . --out ../with-text\n```"


def _counts(members: Sequence[Member], splits: Sequence[str]) -> str:
    sums = {split: Counter[tuple[str, ...]]() for split in splits}
    for member in members:
        own, example = sums[member.split], member.example
        own["documents",] += 1
        own["words",] += member.words
        own.update(("documents", *label) for label in example["labels"].items())
        for part in ("statements", "links"):
            own[part,] += len(example[part])
            own.update((part, *label) for each in example[part] for label in each["labels"].items())
        own.update(("links", each["type"]) for each in example["links"])
    order = "documents", "words", "statements", "links"
    keys = {key for own in sums.values() for key in own if key[:2] != ("documents", "split")}
    rows = []
    for key in sorted(keys, key=lambda key: (order.index(key[0]), len(key), key)):
        numbers = [sums[split][key] for split in splits]
        title = f"{key[0]}, {' = '.join(map(_plain, key[1:]))}" if key[1:] else f"**{key[0]}**"
        rows.append([title, *(f"{number:,}" for number in (*numbers, sum(numbers)))])
    return _table(["", *splits, "all"], rows)


def _making(members: Sequence[Member]) -> Iterable[str]:
    documents = [each.document for each in members]
    drafted = [each for each in documents if each.drafted_by]
    unchecked = sum(not each.finished for each in drafted)
    rows = {
        "marked as finished": sum(each.finished for each in documents),
        "adjudicated from several annotations": sum(each.versions > 1 for each in members),
        "with no record of a draft by an engine": len(documents) - len(drafted),
        "drafted by an engine, and then marked as finished": len(drafted) - unchecked,
        "model-labelled": unchecked,
    }
    shown = ([title, f"{number:,}"] for title, number in rows.items() if number)
    yield _table(["Documents", f"of {len(documents):,}"], shown)
    if unchecked:
        yield (
            f"{counted(unchecked, 'document is', 'documents are')} **model-labelled**: drafted by "
            "an engine, and marked as finished by nobody."
        )
    if engines := Counter(name for each in drafted for name in each.drafted_by):
        shown = ([_plain(name), f"{engines[name]:,}"] for name in sorted(engines))
        yield _table(["Drafted by", "documents"], shown)
    examples = (each.example for each in members)
    entries = (entry for each in examples for entry in (*each["statements"], *each["links"]))
    if inferred := sum(bool(each["inferred"]) for each in entries):
        yield (
            f"For {counted(inferred, 'entry', 'entries')}, an import inferred something that its "
            "source did not say. The key `inferred` names that."
        )


def _agreement(figures: Mapping[str, Any], members: Sequence[Member]) -> Iterable[str]:
    if not (documents := figures.get("documents")):
        yield "None was measured, since no document came with two annotators' files to compare."
        return
    yield (
        f"This is the agreement on {counted(documents, 'document')}, between the annotators' own "
        "files as they were at the time of the release. It is what `argmine compare` gives, with "
        "95% intervals from resampling the documents. People who start from the same draft agree "
        "more than people who do not."
    )
    # The name of a label that is not released could give away what was withheld.
    labels = {name for each in members for name in each.label_names}
    rows = (
        [_plain(measure_of(key).title), f"{own['n']:,}", *(_figure(own, f) for f in _FIGURES)]
        for key, own in by_key(figures).items()
        if own["n"] and measure_of(key).is_shown(own)
        if key in MEASURES or key.split(".")[-1] in labels
    )
    yield _table(["", "items", *_FIGURES.values()], rows)


def _figure(figures: Mapping[str, Any], key: str) -> str:
    if figures.get(key) is None:
        return "undefined" if key in figures else ""
    bounds = figures[f"{key}_interval"]
    return f"{figures[key]:.3f}" + (" ({:.3f} to {:.3f})".format(*bounds) if bounds else "")


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---", *["--:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, rule, *rows))


def _plain(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(words))


# The card's head tells `datasets` the files and their types. It would otherwise guess the types
# from the first split, which need not have every label.


def _for_datasets(members: Sequence[Member], splits: Sequence[str]) -> str:
    examples = [each.example for each in members]

    def strings(*names: str) -> list[dict[str, Any]]:
        return [{"name": name, "dtype": "string"} for name in names]

    def labels(records: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
        names = sorted({name for each in records for name in each["labels"]})
        return {"name": "labels", "struct": strings(*names)}

    statement = [
        *strings("id"),
        *({"name": name, "dtype": "int64"} for name in ("start", "end")),
        {"name": "fragments", "list": {"list": "int64"}},
        *strings("text"),
        labels(each for example in examples for each in example["statements"]),
        *({"name": name, "dtype": "bool"} for name in ("main_claim", "reconstructed")),
        *strings("speaker"),
        {"name": "inferred", "list": "string"},
    ]
    link = [
        *strings("id", "type", "source", "target"),
        {"name": "joint_with", "list": "string"},
        *strings("lever"),
        labels(each for example in examples for each in example["links"]),
        {"name": "outweighed", "dtype": "bool"},
        *strings("argument_type"),
        {"name": "inferred", "list": "string"},
    ]
    features = [
        *strings("id", "text", "text_sha256"),
        labels(examples),
        {"name": "statements", "list": statement},
        {"name": "links", "list": link},
    ]
    files = [{"split": s.replace("dev", "validation"), "path": f"{s}.jsonl"} for s in splits]
    head = {
        "configs": [{"config_name": "default", "data_files": files}],
        "dataset_info": {"features": features},
    }
    return f"---\n{yaml.safe_dump(head, sort_keys=False, default_flow_style=None)}---"
