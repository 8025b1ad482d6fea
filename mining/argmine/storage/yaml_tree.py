"""YAML as a tree of strings that knows where each one stands in the text.

No scalar is interpreted here, so `no`, `010` and `1.10` stay as they were typed.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from argmine.document.findings import Finding
from argmine.document.spans import Place

DEPTH_LIMIT = 32

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?=\s)", re.MULTILINE)
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
# libyaml takes these three for line ends, which editors and YAML 1.2 do not. It gets stand-ins.
_SEPARATORS, _STAND_INS = "\x85\u2028\u2029", "\ufdd0\ufdd1\ufdd2"
_UNMASK = str.maketrans(_STAND_INS, _SEPARATORS)
_HASH_WORD = re.compile(r" #[^\s#]")
_SPECIAL_SPACE = re.compile(r"[^\S \t\r\n]")
_SPACE_IN_SYNTAX = re.compile(rf"^ *+(?:[\w-]++:|-)?{_SPECIAL_SPACE.pattern}", re.MULTILINE)
_COMMENT = re.compile(r"#[^\r\n]*")
_TOO_DEEP = (
    f"lists and keys are nested more than {DEPTH_LIMIT} levels deep here, which is the limit. "
    "Nest them less deeply."
)
_QUOTE_IT = "Put text in double quotes if it holds any of : # , [ ] { } and check the indentation."


class UnreadableYamlError(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    start: int
    end: int
    # A plain scalar, or a collection in block style: one without quotes or brackets.
    bare: bool
    # Where its key starts, if it has one; otherwise `start`.
    head: int
    # A plain scalar that stops before a word such as `#1`, which YAML takes for a comment.
    cut_short: bool = False

    @property
    def is_blank(self) -> bool:
        return self.bare and self.value == ""

    @property
    def children(self) -> list[tuple[str, "Node"]]:
        """The entries of a collection. Those of a list have the key ""."""
        if isinstance(self.value, dict):
            return list(self.value.items())
        return [("", item) for item in self.value] if isinstance(self.value, list) else []

    def nearest(self, place: Place) -> "Node":
        """The node at a place, or the last one on the way to it."""
        node = self
        for step in place:
            if (child := node._child(step)) is None:
                break
            node = child
        return node

    def _child(self, step: str | int) -> "Node | None":
        if isinstance(self.value, dict):
            capitalised = (child for key, child in self.value.items() if key.lower() == step)
            return self.value.get(str(step)) or next(capitalised, None)
        if isinstance(self.value, list) and isinstance(step, int) and step < len(self.value):
            return self.value[step]
        return None


class Lines:
    """From an index into a text to its line and column, both counted from 1."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def position(self, index: int) -> tuple[int, int]:
        line = bisect_right(self._starts, index)
        return line, index - self._starts[line - 1] + 1


def parse(text: str) -> tuple[Node | None, list[Finding]]:
    """The root of a YAML text, and its repeated keys, of which the first is kept."""
    builder = _Builder(text)
    if markers := [match.start() for match in _CONFLICT_MARKER.finditer(text)]:
        lines = " and ".join(str(Lines(text).position(index)[0]) for index in markers[:2])
        raise builder.fault(
            markers[0],
            f"git conflict markers stand on {'lines' if len(markers) > 1 else 'line'} {lines}. "
            f"{_conflict_advice(text)}",
        )
    if control := _FORBIDDEN.search(text):
        escape = f"\\u{ord(control[0]):04x}"
        raise builder.fault(
            control.start(),
            f"YAML cannot hold this control character. Delete it, or write {escape} in quotes.",
        )
    try:
        for event in yaml.parse(_masked(text), _LOADER):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        raise builder.syntax_fault(error) from None
    except (yaml.YAMLError, ValueError) as error:
        raise builder.fault(0, f"this is not valid YAML: {error}. {_QUOTE_IT}") from None
    return builder.root, builder.repeated_keys()


def _masked(text: str) -> str:
    for separator, stand_in in zip(_SEPARATORS, _STAND_INS, strict=True):
        text = text.replace(separator, stand_in)
    return text


class _Builder:
    """Builds the tree from a stream of events, so that deep nesting is refused as it begins."""

    def __init__(self, text: str) -> None:
        self.root: Node | None = None
        self._text = text
        self._decomposed = not unicodedata.is_normalized("NFC", text)
        self._has_separators = any(separator in text for separator in _SEPARATORS)
        self._open: list[Node] = []
        self._key: tuple[str, int] | None = None
        self._repeats: list[tuple[str, int, int]] = []
        self._last_end = 0

    def take(self, event: Any) -> None:
        kind = type(event)
        if kind is yaml.ScalarEvent:
            self._scalar(event)
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            start = event.start_mark.index
            if len(self._open) == DEPTH_LIMIT:
                raise self.fault(start, _TOO_DEEP, "too-large")
            self._refuse_properties(event)
            value: list[Node] | dict[str, Node] = {} if kind is yaml.MappingStartEvent else []
            node = Node(value, start, start, not event.flow_style, start)
            self._attach(node)
            self._open.append(node)
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            node = self._open.pop()
            # The end mark of a block swallows the comment of the entry that follows it.
            node.end = self._last_end = self._last_end if node.bare else event.end_mark.index
        elif kind is yaml.AliasEvent:
            self._refuse_properties(event)

    def _scalar(self, event: Any) -> None:
        if event.anchor or event.tag:
            self._refuse_properties(event)
        value, start, end = event.value, event.start_mark.index, event.end_mark.index
        if event.style in ("|", ">"):
            end = start + len(self._text[start:end].rstrip(" \t\r\n"))
            # The blank lines that lead to the next entry would come and go with that entry.
            value = value.rstrip(" \t\n")
            if value and "-" not in self._text[start : start + 3]:
                value += "\n"
        elif start == end and self._key and self._open[-1].bare and self._text[end - 1] != ":":
            start = end = self._last_end  # the missing value of `? key` is marked at the next key
        if self._has_separators:
            value = value.translate(_UNMASK)
        # Accents that were typed apart are composed; those written as escapes are meant.
        if self._decomposed and not unicodedata.is_normalized("NFC", self._text[start:end]):
            value = unicodedata.normalize("NFC", value)
        self._last_end = end
        if self._key is None and self._open and isinstance(self._open[-1].value, dict):
            self._key = value, start
        else:
            cut_short = not event.style and _HASH_WORD.match(self._text, end) is not None
            self._attach(Node(value, start, end, not event.style, start, cut_short))

    def _attach(self, node: Node) -> None:
        siblings = self._open[-1].value if self._open else None
        if isinstance(siblings, dict):
            if self._key is None:
                raise self.fault(node.start, f"a key must be a word. {_QUOTE_IT}")
            (key, node.head), self._key = self._key, None
            if (first := siblings.setdefault(key, node)) is not node:
                self._repeats.append((key, first.head, node.head))
        elif isinstance(siblings, list):
            siblings.append(node)
        elif self.root is None:
            self.root = node
        elif not node.is_blank:
            raise self.fault(node.start, "a second YAML document starts here. Delete its ---.")

    def _refuse_properties(self, event: Any) -> None:
        if event.anchor:
            problem = "anchors and aliases (& and *) are not allowed. Write the value out"
        elif event.tag:
            problem = "tags (!) are not allowed. Delete the tag"
        else:
            return
        raise self.fault(event.start_mark.index, f"{problem}, or put text in double quotes.")

    def repeated_keys(self) -> list[Finding]:
        lines = Lines(self._text if self._repeats else "")
        findings: list[Finding] = []
        for key, first, second in self._repeats:
            line, column = lines.position(second)
            message = (
                f"'{key}' stands on line {lines.position(first)[0]} and again on line {line}. "
                "Rename or delete one of them."
            )
            if not findings:  # the advice costs a search of the whole text
                message = f"{message} {_renaming_advice(key, self._text)}".rstrip()
            findings.append(Finding("duplicate-key", message, line=line, column=column))
        return findings

    def syntax_fault(self, error: yaml.MarkedYAMLError) -> UnreadableYamlError:
        index = error.problem_mark.index if error.problem_mark else 0
        if "nesting" in str(error.problem):  # libyaml looked ahead, past a limit of its own
            return self.fault(index, _TOO_DEEP, "too-large")
        context = ""
        if error.context and error.context_mark:
            context = f" {error.context} that starts on line {error.context_mark.line + 1}"
        return self.fault(index, f"{error.problem}{context}. {self._remedy(index, context)}")

    def _remedy(self, index: int, context: str) -> str:
        text = self._text
        if text.startswith("\t", index):
            return "Indent with spaces, not tabs."
        if text.startswith("```", index):
            return "Delete the lines with ``` that came along from Markdown."
        if "quoted scalar" in context and "\\" in text[max(0, index - 2) : index + 1]:
            return "In double quotes, type a backslash twice, and a character as itself."
        odd_space = _SPACE_IN_SYNTAX.search(text)
        if odd_space and odd_space.start() <= index:
            line, _ = Lines(text).position(odd_space.start())
            return f"See line {line}. {space_advice(odd_space[0])}"
        return _QUOTE_IT

    def fault(self, index: int, message: str, code: str = "yaml-syntax") -> UnreadableYamlError:
        line, column = Lines(self._text[:index]).position(index)
        return UnreadableYamlError(Finding(code, message, line=line, column=column))


def space_advice(text: str) -> str:
    """What was pasted from a web page often has spaces that YAML does not take for spaces."""
    odd = _SPECIAL_SPACE.search(text)
    return f"Replace its special space (U+{ord(odd[0]):04X}) with an ordinary one." if odd else ""


def comments_in(text: str) -> Iterator[str]:
    """The comments of a YAML text: whatever follows a # outside a scalar."""
    if "#" not in text:
        return
    position = 0
    for token in yaml.scan(_masked(text), _LOADER):
        if isinstance(token, yaml.ScalarToken) and token.start_mark and token.end_mark:
            start, end = token.start_mark.index, token.end_mark.index
            if token.style in ("|", ">"):  # the line of the indicator may hold a comment
                start = text.index("\n", start)
            yield from _COMMENT.findall(text, position, start)
            position = end
    yield from _COMMENT.findall(text, position)


# What to tell someone whose file holds the work of two git branches under one ID.

_CONFLICT = re.compile(r"^<{7}\s(.*?)^={7}\s(.*?)^>{7}\s", re.DOTALL | re.MULTILINE)
# With merge.conflictStyle=diff3, git also shows what both branches started from.
_COMMON_START = re.compile(r"^\|{7}\s", re.MULTILINE)
_WHOLE_CONFLICT = re.compile(
    r"^<{7} [^\n]*\n(?P<ours>.*?)(?:^\|{7} .*?)?^={7}\n(?P<theirs>.*?)^>{7} [^\n]*\n?",
    re.DOTALL | re.MULTILINE,
)
_ENTRY = re.compile(r"^ +([A-Z]+[0-9]{1,18}):", re.MULTILINE)
_OPEN_ENTRY = re.compile(rf"{_ENTRY.pattern}\s*\Z", re.MULTILINE)


def sides(text: str) -> list[str]:
    """A text as each of two branches has it where git has marked conflicts, or else the text."""
    ours = _WHOLE_CONFLICT.sub(r"\g<ours>", text)
    return [text] if ours == text else [ours, _WHOLE_CONFLICT.sub(r"\g<theirs>", text)]


def _conflict_advice(text: str) -> str:
    """How to resolve the conflicts that git has marked in a text."""
    ids: list[str] = []
    position = 0
    for conflict in _CONFLICT.finditer(text):
        ours, *start = _COMMON_START.split(conflict[1])
        if "retired_" in ours and "retired_" in conflict[2]:
            return "Of the two 'retired_' lines keep the higher ID, and delete the markers."
        old = _ENTRY.findall("".join(start))
        theirs = set(_ENTRY.findall(conflict[2])).difference(old)
        ids += [id for id in _ENTRY.findall(ours) if id in theirs]
        # Git leaves the line of the ID above the markers, since both sides have it.
        if not any(side.partition("\n")[2] for side in start):
            ids += _OPEN_ENTRY.findall(text[position : conflict.start()])
        position = conflict.end()
    usual = "Keep one side of the conflict, or both, and delete the markers."
    return " ".join([usual, *(_renaming_advice(id, text) for id in ids[:1])])


def _renaming_advice(id: str, text: str) -> str:
    """For an ID that is defined twice in a text. Empty for a key that is no numbered ID."""
    if not _ENTRY.fullmatch(f" {id}:"):
        return ""
    prefix = id.rstrip("0123456789")
    highest = max(map(int, re.findall(rf"\b{prefix}([0-9]{{1,18}})\b", text)), default=0)
    return (
        f"If two branches each added their own {id}, keep both entries: call one of them "
        f"{prefix}{highest + 1}, and write that wherever its branch names it, as in its links."
    )
