"""Our own key in xAIF. It holds the whole document, and a digest of the analysis beside it."""

import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from argmine.critique.argument_types import Classification
from argmine.document.checks import validate
from argmine.document.findings import Finding, FindingsError
from argmine.document.ids import to_data
from argmine.document.joining import joined
from argmine.document.model import (
    MAIN,
    SECTIONS,
    Connector,
    Document,
    Entry,
    Graph,
    Issue,
    Judgement,
    Stance,
    Statement,
)
from argmine.document.proposals import without_proposals
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError
from argmine.formats import losses
from argmine.formats.foreign_file import listed, mapping, scalar
from argmine.formats.losses import with_only
from argmine.formats.output import with_graph
from argmine.reasoning.arguments import TooManyArgumentsError
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import DEFAULTS, Options
from argmine.storage.annotation_file import SIZE_LIMIT, parse_file
from argmine.storage.critique_files import TypeFile, TypePlace, types_from
from argmine.storage.side_files import SideFile
from argmine.text.words import counted

KEY = "argmine"

_NOT_ASCII = re.compile(r"[^ -~]")

_SOME_QUESTION = "Which of these positions holds?"  # an issue needs one, and no node shows it
# A field that is new to the model stays out of the unseen comment until it is listed here.
_FOR_VERDICTS = losses.SPANS.union(
    *(losses.MARKS, losses.VOICES, losses.LEVERS, losses.STANCE_TYPES, losses.STRENGTHS),
    losses.named(Document, *SECTIONS.values(), "issues", "judgements"),
    losses.named(Statement, "text") | losses.EVIDENCE | losses.INSTANCES,
    losses.named(Connector, "conclusion", "premise", "joint_with"),
    losses.named(Stance, "source", "target", "joint_with", "confidence", "question"),
    losses.named(Issue, "positions", "presumption") | losses.named(Judgement, "prefer", "over"),
)

# The parts that a document can do without, and what to call those that it has to.
_PARTS = {
    "candidates": "open or unattached candidate",
    "main_claims": "unattached main claim",
    "lines": "broken line",
    "issues": "broken issue",
    "judgements": "broken judgement",
    "readings": "broken reading",
}


@dataclass(frozen=True)
class Whole:
    document: Document
    reading: str  # the one that the nodes show
    ids: Mapping[str, str]  # ours, by node
    digest: str
    types: Mapping[TypePlace, Classification] = field(default_factory=dict)
    locutions: tuple[str, ...] = ()  # the texts of those that we wrote
    # Those of that reading at the time of the export, with the default options.
    verdicts: Mapping[str, str] = field(default_factory=dict)
    abridged: bool = False  # whether `for_verdicts` left anything out

    @cached_property
    def graph(self) -> Graph:
        return joined(graph_of(self.document, self.reading))

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        """Those that the nodes stand for. A link names the statements that it was written for."""
        links = {id: self.graph.link_as_written(id) for id in self.graph.links}
        return {**self.graph.all_statements, **links}

    def for_verdicts(self) -> "Whole":
        """The reading that the nodes show, with only what they show and what its verdicts need."""
        alone = with_graph(self.document, graph_of(self.document, self.reading))
        document = with_only(alone, lambda kind, field: (kind, field.name) in _FOR_VERDICTS)
        issues = {id: replace(each, text=_SOME_QUESTION) for id, each in document.issues.items()}
        document = replace(document, issues=issues)
        types = {
            (MAIN, id): Classification(each.type, each.by, each.input_hash)
            for (reading, id), each in self.types.items()
            if reading == self.reading and not each.stale
        }
        abridged = document != replace(self.document, source="", source_sha256="", encoding="")
        return replace(self, document=document, reading=MAIN, types=types, abridged=abridged)

    def to_json(self) -> dict[str, Any]:
        # Where the text was on this machine is nobody else's business.
        document = to_data(replace(self.document, source="", encoding=""))
        return {
            "reading": self.reading,
            "ids": self.ids,
            "digest": self.digest,
            # The first reading is the main one, but other tools may sort an object's keys.
            "main_reading": self.document.main_reading,
            "file": document,
            "types": TypeFile(Path(), self.types).to_data(self.document),
            "locutions": self.locutions,
            "verdicts": self.verdicts,
            **({"abridged": True} if self.abridged else {}),
        }


def whole_from(data: Any) -> Whole:
    """Check what stands under our key, as an annotation file is checked."""
    if not isinstance(data, dict) or not isinstance(ids := data.get("ids"), dict):
        raise ArgmineError("it is not as argmine writes it")
    try:
        file = parse_file(Path(f"{KEY}.yaml"), _as_yaml(data.get("file")).encode())
    except FindingsError as error:
        raise ArgmineError(error.findings[0].message) from None
    if file.form_findings:
        raise ArgmineError(file.form_findings[0].message)
    if (reading := scalar(data.get("reading"))) not in file.document.reading_names:
        raise ArgmineError("it lacks the reading that the nodes show")
    main = data.get("main_reading")
    readings = dict(sorted(file.document.readings.items(), key=lambda item: item[0] != main))
    document = without_proposals(replace(file.document, source="", encoding="", readings=readings))
    ids = {node: scalar(id) for node, id in ids.items()}
    types = types_from(SideFile(Path("types"), data["types"])).types if "types" in data else {}
    locutions = tuple(map(scalar, listed(data.get("locutions"))))
    verdicts = {id: scalar(status) for id, status in mapping(data.get("verdicts")).items()}
    digest, abridged = scalar(data.get("digest")), data.get("abridged") is True
    return Whole(document, reading, ids, digest, types, locutions, verdicts, abridged)


def _as_yaml(value: Any) -> str:
    """JSON is YAML, but for the two escapes by which it spells one character past U+FFFF."""
    try:
        text = json.dumps(value, ensure_ascii=False)
    except RecursionError:
        raise ArgmineError("it is nested too deeply") from None
    return _NOT_ASCII.sub(lambda match: f"\\U{ord(match[0]):08x}", text)


def without_faults(document: Document) -> tuple[Document, tuple[str, ...]] | None:
    """The document without the parts that have errors, and what they were.

    None if the errors are in the main graph, which it cannot do without.
    """
    document = before = without_proposals(document)
    while errors := [finding for finding in validate(document) if finding.severity == "error"]:
        faulty = {_part(finding) for finding in errors}
        if any(part not in _PARTS for part, _ in faulty):
            return None
        if ("readings", document.main_reading) in faulty:
            faulty |= {("readings", name) for name in document.readings}
        document = replace(document, **{part: _kept(document, part, faulty) for part in _PARTS})
    lost = {noun: len(getattr(before, p)) - len(getattr(document, p)) for p, noun in _PARTS.items()}
    return document, tuple(counted(number, noun) for noun, number in lost.items() if number)


def _part(finding: Finding) -> tuple[object, object]:
    if finding.reading:
        return "readings", finding.reading
    return finding.place[0], finding.place[1]


def _kept(document: Document, part: str, faulty: set[tuple[object, object]]) -> Any:
    entries = getattr(document, part)
    if isinstance(entries, tuple):
        return tuple(entry for index, entry in enumerate(entries) if (part, index) not in faulty)
    return {key: entry for key, entry in entries.items() if (part, key) not in faulty}


# A comment in the text, for what verdicts need. OVA drops our key, but keeps the text's HTML.

# Compressed and in hexadecimal, so that a browser finds nothing in it to rewrite.
_COMMENT = re.compile("<!--argmine ([0-9a-f]*+)-->")


def as_comment(data: Any) -> str:
    return f"<!--argmine {zlib.compress(json.dumps(data).encode()).hex()}-->"


def has_copy(markup: str) -> bool:
    return "<!--argmine " in markup


def copy_in(markup: str) -> Any:
    if len(found := set(_COMMENT.findall(markup))) > 1:
        raise ArgmineError("several exports were loaded into one analysis")
    try:
        # What is over the limit is cut off, and so is no JSON.
        return json.loads(
            zlib.decompressobj().decompress(bytes.fromhex("".join(found)), SIZE_LIMIT)
        )
    except (ValueError, RecursionError, zlib.error):
        raise ArgmineError("its copy in the text is damaged") from None


# Which verdicts change on the way through AIF.

_LISTED = 20


def verdicts_of(graph: Graph, options: Options = DEFAULTS) -> Mapping[str, str]:
    """Each statement's status. A graph that is too large to evaluate has none to compare."""
    try:
        return Evaluation(graph, options).statuses
    except TooManyArgumentsError:
        return {}


def changes(before: Mapping[str, str], after: Mapping[str, str]) -> str:
    """Such as: S1 from accepted to defeated, S2 from undecided to accepted."""
    return first_few(
        [
            f"{id} from {status} to {after[id]}"
            for id, status in before.items()
            if after.get(id, status) != status
        ]
    )


def first_few(phrases: list[str]) -> str:
    more = f" and {len(phrases) - _LISTED:,} more" if phrases[_LISTED:] else ""
    return ", ".join(phrases[:_LISTED]) + more
