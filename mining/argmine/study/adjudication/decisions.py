"""Decisions, and the two files that an adjudication writes."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from argmine.document.model import Document
from argmine.document.readings import every_entry
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import SIZE_LIMIT, new_file
from argmine.storage.disk import write_atomically
from argmine.storage.project import provide_schema
from argmine.storage.side_files import Kind, from_json
from argmine.study.adjudication.argument_types import Votes, carried_over
from argmine.study.adjudication.topics import TopicKind
from argmine.study.team import DECISIONS_SUFFIX
from argmine.text.source import canonical, read_text, sha256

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


class ResultFiles:
    """An adjudicated file and its decisions on disk. It overwrites only what it wrote itself."""

    def __init__(self, path: Path, *, force: bool = False) -> None:
        self.path, self._record_path = path, path.with_suffix(DECISIONS_SUFFIX)
        self._recorded = _text_of(self._record_path)
        record = self._parse(self._recorded) if self._recorded is not None else {}
        self.decisions = tuple(Decision(**each) for each in record.get("decisions", ()))
        # What each ID that the result has had stands for, and what the IDs of this run stand for.
        self.ids: Mapping[str, str] = record.get("ids", {})
        self.anchors: Mapping[str, str] = {}
        # The types that were last carried over from the annotators, and all that they gave.
        self._carried = {(reading, id): code for reading, id, code in record.get("types", ())}
        self.type_votes: Votes = {}
        self._written: list[str] = record.get("written", [])
        if force and (text := _text_of(path)) is not None:
            self._written = [sha256(text)]
        self._own_text()

    def save(self, document: Document, decisions: Sequence[Decision]) -> None:
        if _text_of(self._record_path) != self._recorded:
            raise ArgmineError(
                "someone else changed this file meanwhile, so the last "
                "decision was not saved. Quit, and run adjudicate again.",
                self._record_path,
            )
        old = self._own_text()
        present = (id for id in every_entry(document) if id in self.anchors)
        self.ids = {**self.ids, **{id: self.anchors[id] for id in present}}
        types, carried = carried_over(self.type_votes, document, self.path, self._carried)
        provide_schema(self.path)
        file = new_file(self.path, document)
        new = canonical(file.to_bytes().decode())
        if new != old:
            # A crash between the two files must leave an annotation that is known to be ours.
            self._record(decisions, [sha256(text) for text in (old, new) if text is not None])
            file.save()
        if types.types or types.path.exists():
            types.save(document)
        self._carried = carried
        self._record(decisions, [sha256(new)])

    def _record(self, decisions: Sequence[Decision], written: list[str]) -> None:
        entries = [{k: v for k, v in asdict(each).items() if v} for each in decisions]
        record = {"format": 1, "written": written, "ids": self.ids, "decisions": entries}
        if self._carried:
            record["types"] = [[*place, code] for place, code in sorted(self._carried.items())]
        text = canonical(json.dumps(record, indent=2, ensure_ascii=False)) + "\n"
        if text != self._recorded:
            write_atomically(self._record_path, text.encode(errors="backslashreplace"))
        self._recorded, self._written = text, written
        self.decisions = tuple(decisions)

    def _own_text(self) -> str | None:
        text = _text_of(self.path)
        if text is None or sha256(text) in self._written:
            return text
        fault = "was edited after it was adjudicated" if self._recorded else "exists"
        raise ArgmineError(
            f"this file {fault}, and is left as it is. "
            "Use --force to write it anew from the annotators' files and the decisions.",
            self.path,
        )

    def _parse(self, text: str) -> dict[str, Any]:
        file = _DECISIONS.parse(text, self._record_path)
        record: dict[str, Any] = file.data
        for index, decision in enumerate(record["decisions"]):
            if "edit" in decision:
                file.check("annotation", within=("decisions", index, "edit"))
        return record


def _text_of(path: Path) -> str | None:
    """A file's text, whatever line ends a checkout gave it."""
    return read_text(path, SIZE_LIMIT) if path.exists() else None
