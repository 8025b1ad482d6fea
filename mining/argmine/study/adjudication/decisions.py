"""Decisions, and the file that records them beside the result."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from argmine.storage.annotation_file import SIZE_LIMIT
from argmine.storage.conflicts import sides
from argmine.storage.side_files import Kind, from_json
from argmine.storage.type_file import Place
from argmine.study.adjudication.topics import TopicKind
from argmine.text.source import canonical

Action = Literal["take", "edit", "reject"]

_DECISIONS = Kind(
    "decisions",
    from_json,
    SIZE_LIMIT,
    mark="format",
    name="a file of decisions",
    remedy="Mend it, or restore it from git.",
)


@dataclass(frozen=True)
class Decision:
    """Fields are those of schemas/decisions.schema.json, which describes them."""

    kind: TopicKind
    about: Sequence[str]
    versions: Mapping[str, str]
    action: Action
    reason: str
    take: str = ""
    keep: Sequence[str] = ()
    edit: Mapping[str, Any] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    by: str = ""
    overruled: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class DecisionFile:
    """These fields are those of the schema too."""

    annotators: Mapping[str, str] = field(default_factory=dict)
    unfinished: bool = False
    ids: Mapping[str, str] = field(default_factory=dict)
    decisions: tuple[Decision, ...] = ()
    types: Mapping[Place, str] = field(default_factory=dict)
    results: tuple[str, ...] = ()
    written: tuple[str, ...] = ()

    def to_text(self) -> str:
        """A line for each decision, so that git takes or leaves it as a whole."""
        decisions = [{k: v for k, v in asdict(each).items() if v} for each in self.decisions]
        types = [[*place, code] for place, code in sorted(self.types.items())]
        lines = ['"format": 1', f'"annotators": {_json(self.annotators)}']
        lines += ['"unfinished": true'] if self.unfinished else []
        ids = [f"{_json(id)}: {_json(anchor)}" for id, anchor in self.ids.items()]
        lines.append(f'"ids": {{{_block(ids, "  ")}}}')
        lines.append(f'"decisions": [{_block(list(map(_json, decisions)), "  ")}]')
        lines += [f'"types": [{_block(list(map(_json, types)), "  ")}]'] if types else []
        # In one line, which git never mixes from two branches.
        lines.append(f'"results": {_json(self.results)}')
        return canonical(f"{{{_block(lines, '')}}}\n")


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _block(lines: Sequence[str], indent: str) -> str:
    return ",".join(f"\n{indent}  {line}" for line in lines) + f"\n{indent}" if lines else ""


def parse_decisions(text: str, path: Path) -> DecisionFile:
    """Where git has marked a conflict, the file holds what both branches recorded."""
    records = [_checked(side, path) for side in sides(text)]
    decisions = {_json(each): each for record in records for each in record["decisions"]}

    def listed(key: str) -> list[Any]:
        return [each for record in records for each in record.get(key, ())]

    def keyed(key: str) -> dict[str, str]:
        return {k: v for record in records for k, v in record.get(key, {}).items()}

    return DecisionFile(
        keyed("annotators"),
        any(record.get("unfinished") for record in records),
        keyed("ids"),
        tuple(Decision(**each) for each in decisions.values()),
        {(reading, id): code for reading, id, code in listed("types")},
        tuple(dict.fromkeys(listed("results"))),
        tuple(listed("written")),
    )


def _checked(text: str, path: Path) -> dict[str, Any]:
    file = _DECISIONS.parse(text, path)
    record: dict[str, Any] = file.data
    for index, decision in enumerate(record["decisions"]):
        if "edit" in decision:
            file.check("annotation", within=("decisions", index, "edit"))
    return record
