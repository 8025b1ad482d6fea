"""A project's own labels: which of its lists apply where, what they lack, and what is not in them.

The lists are in the project's settings, and so they are given to each function here.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, get_args

from argmine.document.findings import Finding
from argmine.document.model import SECTIONS, Document, Entries, Entry, Labels, Statement
from argmine.document.spans import Place
from argmine.errors import did_you_mean
from argmine.text.words import shorten

Level = Literal["statement", "link", "document"]
LEVELS: tuple[Level, ...] = get_args(Level)
# By level, and then by the name of a label, the values that it may have.
LabelLists = Mapping[str, Mapping[str, Sequence[str]]]
Labelled = Entry | Document


def level_of(holder: Labelled) -> Level:
    if isinstance(holder, Document):
        return "document"
    return "statement" if isinstance(holder, Statement) else "link"


def in_words(labels: Labels) -> list[str]:
    return [f"{name}: {value}" for name, value in labels.items()]


def lists_for(holder: Labelled, lists: LabelLists) -> Mapping[str, Sequence[str]]:
    return lists.get(level_of(holder), {})


def lacking(holder: Labelled, lists: LabelLists) -> list[str]:
    """The listed labels for which it has no value, or one that is not in the list."""
    listed = lists_for(holder, lists).items()
    return [name for name, values in listed if holder.labels.get(name) not in values]


def labelled(document: Document) -> Iterator[tuple[Place, Labelled]]:
    """All that has a label in the file, in any reading, with its place."""

    def within(entries: Entries, *place: str) -> Iterator[tuple[Place, Labelled]]:
        for id, entry in entries.entries.items():
            if entry.labels:
                yield (*place, SECTIONS[type(entry)], id), entry

    if document.labels:
        yield (), document
    yield from within(document)
    for name, reading in document.readings.items():
        yield from within(reading.add, "readings", name, "add")
        replaced = (pair for pair in reading.replace.items() if pair[1].labels)
        yield from ((("readings", name, "replace", id), entry) for id, entry in replaced)


def label_findings(document: Document, lists: LabelLists) -> Iterator[Finding]:
    """Each value that is not in its list, and once each label that has no list among others."""
    noticed = set()
    for place, holder in labelled(document) if lists else ():
        level, listed = level_of(holder), lists_for(holder, lists)
        owner = place[-1] if place else "this file"
        for name, value in holder.labels.items():
            if name in listed and value not in listed[name]:
                message = (
                    f"{owner} has the {name} '{shorten(value)}', and the project's list has only: "
                    f"{shorten(', '.join(listed[name]), 200)}.{did_you_mean(value, listed[name])} "
                    "Choose one of those, as * in the app does for each such label. If the list "
                    f"has changed by mistake, put the value back under [labels.{level}] in "
                    "argmine.toml."
                )
                yield Finding("unknown-label", message, (*place, "labels", name))
            elif listed and name not in listed and (level, name) not in noticed:
                noticed.add((level, name))
                message = (
                    f"{owner} has the label '{shorten(name)}', for which [labels.{level}] in "
                    f"argmine.toml has no list, so any value goes.{did_you_mean(name, listed)}"
                )
                yield Finding("unlisted-label", message, (*place, "labels", name))
