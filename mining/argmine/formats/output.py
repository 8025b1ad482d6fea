"""What every export format is given, and what it gives back. Writers never touch the disk."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from argmine.critique.argument_types import Classification
from argmine.document.findings import Finding
from argmine.document.ids import renamed
from argmine.document.joining import as_written, upheld
from argmine.document.model import (
    SECTIONS,
    Candidate,
    Document,
    Graph,
    Record,
    Stance,
    key_of,
    qualified,
)
from argmine.document.proposals import DraftCount
from argmine.errors import ArgmineError
from argmine.reasoning.arguments import Argument, Argumentation
from argmine.reasoning.options import FrameworkKind, Options
from argmine.text.decoding import sha256
from argmine.text.quotes import Span
from argmine.text.words import counted, printable

HEADING_FIELDS = ("title", "author", "date")
_SECTIONS = (*SECTIONS.values(), "lines", "issues", "judgements")


Fields = frozenset[tuple[type[Record], str]]


class TextFile(NamedTuple):
    name: str
    text: str


@dataclass(frozen=True)
class Subject:
    """One reading of one document, free of errors and with `at` filled in."""

    name: str  # the document's: unique in its export, and safe in a file name
    path: Path  # of the annotation file
    document: Document  # its `text` is None if the file names no source
    reading: str
    graph: Graph
    options: Options
    with_other_readings: bool = False  # in the same export, so that they are no loss
    types: Mapping[str, Classification] = field(default_factory=dict)  # by connector
    _: KW_ONLY
    warnings: tuple[Finding, ...] = ()
    # The document has no proposals. These are the spans of the statements that were left out.
    proposals: Mapping[str, Span] = field(default_factory=dict)
    draft: DraftCount | None = None  # if they were taken instead
    indexed: bool = False  # the format's index will stand beside it
    # The framework that this export was asked for, apart from the one in the settings.
    asked_framework: FrameworkKind | None = None

    @property
    def title(self) -> str:
        """Its own, or else the authors of a debate between two or three, or else its name."""
        texts = [each.document for each in self.document.loaded.values()]
        authors = list(dict.fromkeys(text.author for text in texts if text and text.author))
        if self.document.title or not 2 <= len(authors) == len(texts) <= 3:
            return self.document.title or self.name
        return f"{', '.join(authors[:-1])} and {authors[-1]}"

    @cached_property
    def type_codes(self) -> dict[str, str]:
        """A stale one is marked, so that no reader takes it for the connector's type."""
        return {id: f"{t.type}, stale" if t.stale else t.type for id, t in self.types.items()}

    @cached_property
    def text_files(self) -> dict[str, TextFile]:
        """For each statement that has offsets, the text that they count in.

        The source will not do: its line ends, accents or format may differ. The digest in the name
        keeps a later export from replacing the text that an earlier one refers to.
        """
        files = {
            key: TextFile(f"source-texts/{key or self.name}-{sha256(each.text)[:8]}.txt", each.text)
            for key, each in documents_by_key(self.document).items()
            if each.text is not None
        }
        quoting = (id for id, each in self.graph.all_statements.items() if each.at)
        return {id: files[key_of(id)] for id in quoting if key_of(id) in files}

    def required_text(self) -> str:
        if self.document.text is None:
            raise ArgmineError(
                "this format marks up a text, and the file names none. "
                "Add 'source:' with the path of the text, or export to xaif.",
                self.path,
            )
        return self.document.text


@dataclass(frozen=True)
class Output:
    """Files to write, the main one first. Text is saved as UTF-8, with its line ends as they are.

    A key that starts with a dot is a suffix for the output's name. Any other is the path of a
    file beside it, which outputs may share and must therefore give the same content.
    """

    files: Mapping[str, str | bytes] = field(default_factory=dict)
    keeps: Fields = frozenset()  # beside statements and links; see `losses`, which reports the rest
    losses: tuple[str, ...] = ()  # any that `keeps` cannot express, such as "1 note on a cue"
    notices: tuple[str, ...] = ()  # whole sentences
    header: str = ""  # how the main file begins; written only once where outputs are joined
    payload: object = None  # for the format's index or store; it must pickle


@dataclass(frozen=True)
class Part:
    """One output, as a format's index sees it."""

    name: str
    file: str  # its main file's name
    payload: object


# Views of a subject's document and graph.


def documents_by_key(document: Document) -> dict[str, Document]:
    """Each under the key that the IDs of its entries have. The file's own key is empty."""
    return {"": document, **document.annotations}


def parts_by_key(graph: Graph) -> Mapping[str, Graph]:
    """What each document brings to a reading as it is written, whether that is anything or not."""
    parts: dict[str, dict[str, Any]] = defaultdict(lambda: defaultdict(dict))
    written = as_written(graph)
    for section in _SECTIONS:
        for id, record in getattr(written, section).items():
            parts[key_of(id)][section][id] = record
    return defaultdict(Graph, {key: Graph(**sections) for key, sections in parts.items()})


def heading_of(document: Document) -> dict[str, str]:
    """The title, author and date, as far as they are given."""
    return {name: value for name in HEADING_FIELDS if (value := getattr(document, name))}


def caption(document: Document, key: str = "") -> str:
    """The heading on one line, after the key that the document has in a debate."""
    heading = ", ".join(heading_of(document).values())
    return printable(" ".join(": ".join(filter(None, [key, heading])).split()))


def candidates_of(document: Document) -> Iterator[tuple[str, Candidate]]:
    """Each candidate after its document's key. It names entries as the debate does."""
    for key, each in documents_by_key(document).items():
        for candidate in each.candidates:
            ids = {id: qualified(key, id) for id in candidate.mentions if key}
            yield key, renamed(candidate, ids)


def with_graph(document: Document, graph: Graph) -> Document:
    """The document with this graph as its main one."""
    return replace(document, **{name: getattr(graph, name) for name in (*_SECTIONS, "main_claims")})


def noted_stances(graph: Graph) -> dict[str, Stance]:
    """The stances as they are written, for a format that has neither issues nor judgements.

    Those of an issue have its question as their note. One that a judgement decides against is
    outweighed, and one that it upholds supersedes, so that no rating stops it. Their notes say why.
    """
    stances = dict(graph.unmerged.stances)
    for id, name in graph.issue_of.items():
        issue = graph.issues[name]
        presumption = graph.unmerged.issues[name].presumption
        presumed = presumption and f"The presumption is for {presumption}."
        note = " ".join(filter(None, [f"Issue {name}:", issue.text, issue.note, presumed]))
        stances[id] = replace(stances[id], note=note)
    favoured = upheld(graph)
    for id, names in (*graph.judged_by.items(), *favoured.items()):
        reasons = (f"Judgement {name}. {graph.judgements[name].reasoning}" for name in names)
        stance = replace(stances[id], note=" ".join([stances[id].note, *reasons]).strip())
        if id in favoured:
            stances[id] = replace(stance, type="supersedes")
        else:
            stances[id] = replace(stance, outweighed=True)
    return stances


# IDs in a form that any format accepts.


def identifiers(ids: Collection[str]) -> dict[str, str]:
    """Each ID as an ASCII letter followed by letters, digits and `_`. One that fits is kept."""
    fitted = {id: _fitted(id) for id in ids}
    taken = {id for id, name in fitted.items() if name == id}
    suffixes: dict[str, int] = {}
    for id, stem in fitted.items():
        if stem != id:
            while fitted[id] in taken:
                suffixes[stem] = suffixes.get(stem, 1) + 1
                fitted[id] = f"{stem}_{suffixes[stem]}"
            taken.add(fitted[id])
    return fitted


def _fitted(id: str) -> str:
    name = re.sub("[^A-Za-z0-9_]", "_", id)
    return name if name[:1].isalpha() else f"x{name}"


# Describing a framework, whose nodes are arguments and not always statements.

# The nodes that only a framework of classes has, by kind. Each is about the entry in its `top`.
_HELPERS = {
    "inputs": "These inputs of {} hold together.",
    "choice": "One of these alternatives for {} holds.",
    "falls": "This part, which comes from {}, falls.",
    "no way": "None of these alternatives for {} holds.",
}


def role(graph: Graph, argument: Argument) -> str:
    if argument.conclusion:
        return f"argument for {argument.conclusion}"
    is_objection = argument.top in graph.stances and argument.kind not in _HELPERS
    return "objection" if is_objection else "step towards a class"


def wording(graph: Graph, argument: Argument) -> str:
    if argument.conclusion:
        statement = graph.statements[argument.conclusion]
        return statement.text or statement.span or argument.conclusion
    if argument.kind in _HELPERS:
        return _HELPERS[argument.kind].format(argument.top)
    if argument.top in graph.statements:
        return f"{argument.top} stands by itself."
    if stance := graph.stances.get(argument.top):
        return f"{' and '.join(stance.inputs)} {stance.type} {stance.target}."
    return f"The step {argument.top} holds."


def unused_entries(graph: Graph, built: Argumentation) -> tuple[str, ...]:
    """The entries of which the framework shows no trace, as losses."""
    used = {attack.stance for attack in built.attacks if attack.defeats}
    used.update(id for argument in built.arguments for id in (argument.top, argument.conclusion))
    sections = {
        "statement": graph.statements,
        "connector": graph.connectors,
        "stance": graph.stances,
    }
    return tuple(
        f"{counted(number, noun)} with no part in the framework"
        for noun, section in sections.items()
        if (number := len(section.keys() - used))
    )
