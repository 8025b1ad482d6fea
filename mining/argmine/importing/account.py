"""An imported document, with an account of everything that its source held."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from argmine.document.argument_types import Classification
from argmine.document.model import Document
from argmine.errors import ArgmineError
from argmine.text.display import counted, shorten

# A unit could become a statement, and a relation a connector or a stance.
ItemKind = Literal["unit", "relation", "other"]
Outcome = Literal["carried", "merged", "left_out"]

_IDS_SHOWN = 20
_LAYERS_SHOWN = 30


@dataclass(frozen=True)
class Item:
    """One thing in the source, under the ID that it has there, and what became of it."""

    id: str
    kind: ItemKind
    outcome: Outcome = "carried"
    remark: str = ""


@dataclass(frozen=True)
class Imported:
    """`document.text` holds the canonical text, if the source has one."""

    document: Document
    items: tuple[Item, ...] = ()
    notices: tuple[str, ...] = ()
    # These three come from the file: do not trust them. They say what the document is called if
    # not after its file, which of the file's documents it is, and in whose folder it belongs.
    name: str = ""
    part: str = ""
    annotator: str = ""
    # Each statement's ID by the key of its unit, and by what other files may know it as.
    ids: Mapping[str, str] = field(default_factory=dict)
    shared: Mapping[tuple[str, str], str] = field(default_factory=dict)
    # The text is one author's case, in a scheme that cannot mark an objection as overruled.
    single_author: bool = False
    outweighed: tuple[str, ...] = ()  # the stances that the import has marked so
    # The argument types, by reading and connector.
    types: Mapping[tuple[str, str], Classification] = field(default_factory=dict)

    def counts(self, kind: ItemKind) -> dict[str, int]:
        outcomes = Counter(item.outcome for item in self.items if item.kind == kind)
        return {"total": outcomes.total(), **{key: outcomes[key] for key in get_args(Outcome)}}

    def summary(self) -> str:
        """Such as: 5 units (4 carried, 1 merged), 3 relations (3 carried)."""
        parts = []
        for kind in get_args(ItemKind):
            counts = self.counts(kind)
            total = counts.pop("total")
            shares = ", ".join(f"{n:,} {_spelled(key)}" for key, n in counts.items() if n)
            noun = counted(total, "other item" if kind == "other" else kind)
            if total or kind != "other":
                parts.append(f"{noun} ({shares})" if total else noun)
        return ", ".join(parts)

    def remarks(self) -> list[str]:
        """A line for each reason why something was not carried over as it stood."""
        groups: dict[tuple[str, str], list[str]] = defaultdict(list)
        for item in self.items:
            if item.remark:
                groups[item.outcome, item.remark].append(shorten(item.id))
        lines = []
        for (outcome, remark), ids in groups.items():
            more = len(ids) - _IDS_SHOWN
            rest = f" and {more:,} more (--json lists all)" if more > 0 else ""
            lines.append(f"{_spelled(outcome)} {', '.join(ids[:_IDS_SHOWN])}{rest}: {remark}.")
        return lines


class PassedOverError(ArgmineError):
    """A file or record that holds nothing to import. It is mentioned, and is no failure."""


class NoArgumentsError(ArgmineError):
    """Annotations that are all about something else. `empty` is the document without them."""

    def __init__(self, path: Path, layers: Counter[str], empty: Imported) -> None:
        listed = [f"{shorten(layer)} ({n:,})" for layer, n in layers.most_common(_LAYERS_SHOWN)]
        if len(layers) > len(listed):
            listed.append("…")
        super().__init__(
            "no statements, claims or premises are annotated here. It holds: "
            f"{', '.join(listed)}. If these are arguments, say "
            "which is which: --map NAME=statement --map NAME=connector",
            path,
        )
        self.layers, self.empty = layers, empty


def _spelled(outcome: str) -> str:
    return outcome.replace("_", " ")
