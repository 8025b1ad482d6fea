"""The types of the Periodic Table of Arguments: a form, then a substance, then a lever."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal, cast

from argmine.document.model import Connector, Graph
from argmine.document.spans import span_of
from argmine.errors import ArgmineError, did_you_mean
from argmine.resources import yaml_table
from argmine.text import quotes
from argmine.text.decoding import sha256
from argmine.text.quotes import Span
from argmine.text.words import shorten


@dataclass(frozen=True)
class ArgumentType:
    form: str
    substance: str
    symbol: str
    name: str
    keyword: str
    description: str
    # The lever as a sentence, with {premise} and {conclusion} in it.
    lever: str = "What {premise} says is a reason to accept {conclusion}."
    # What else people call it, separated by commas.
    also_called: str = ""

    @property
    def code(self) -> str:
        """As it is stored and shown, such as `α FF Cau`."""
        return f"{self.form} {self.substance} {self.symbol}".lstrip()

    @property
    def title(self) -> str:
        """The name, and then the code: `cause (α FF Cau)`."""
        return f"{self.name} ({self.code})" if self.form else self.name


@dataclass(frozen=True)
class Classification:
    """A connector's type. Its confidence takes the reconstruction for granted."""

    type: str
    by: Literal["classifier", "person"]
    input_hash: str
    confidence: float | None = None
    runner_up: str | None = None
    stale: bool = False

    @property
    def label(self) -> str:
        """The short form, for wherever the connector is shown."""
        name = type_of(self.type).name
        return f"{name}, stale" if self.stale else name


# The table is open. This stands alone, or ends a code whose form and substance are known.
NOVEL = ArgumentType("", "", "novel", "novel", "", "A lever that the table does not list.")


def forms() -> dict[str, str]:
    """The description of each form, by its letter."""
    return {letter: form["description"] for letter, form in _table().items()}


def substances(form: str) -> dict[str, str]:
    """The description of each substance of a form, by its code."""
    groups = _table()[form]["groups"]
    return {code: text for group in groups for code, text in group["substances"].items()}


def levers(form: str, substance: str) -> list[ArgumentType]:
    """The types that a form and a substance allow. The last is always a novel one."""
    listed = [
        ArgumentType(form, substance, symbol, *details)
        for group in _table()[form]["groups"]
        if substance in group["substances"]
        for symbol, details in group.get("levers", {}).items()
    ]
    return [*listed, replace(NOVEL, form=form, substance=substance)]


def names() -> list[str]:
    """The name of each lever, and of the novel one."""
    return list(dict.fromkeys(each.name for each in _by_spelling().values()))


def by_name(*preferred: tuple[str, str]) -> list[ArgumentType]:
    """One type for each lever, in the first of these forms and substances that has it, if any."""
    every = (each for each in _by_spelling().values() if each.name != NOVEL.name)
    found: dict[str, ArgumentType] = {}
    for each in (*(lever for place in preferred for lever in levers(*place)[:-1]), *every):
        found.setdefault(each.name, each)
    return list(found.values())


def type_of(code: str) -> ArgumentType:
    """The type of a code. Letter case is ignored, and a form may be spelt out: `alpha FF Cau`."""
    types = _by_spelling()
    if found := types.get(" ".join(code.lower().split())):
        return found
    named = (
        each.code
        for each in by_name()
        if code and code.lower() in (each.name, *each.name.split(), *each.also_called.split(", "))
    )
    remedy = did_you_mean(next(named, code), (each.code for each in types.values()))
    raise ArgmineError(
        f"'{shorten(code, 40)}' is no argument type."
        + (remedy or " Give a form, a substance and a lever, as in 'α FF Cau', or 'novel'.")
    )


def code_in(text: str) -> str:
    """The usual spelling of a code. It is empty if the text is none."""
    found = _by_spelling().get(" ".join(text.lower().split())) if text else None
    return found.code if found else ""


@cache
def _by_spelling() -> Mapping[str, ArgumentType]:
    return {NOVEL.code: NOVEL} | {
        f"{spelling} {substance} {each.symbol}".lower(): each
        for letter, form in _table().items()
        for spelling in (letter, form["name"])
        for substance in substances(letter)
        for each in levers(letter, substance)
    }


@cache
def _table() -> Mapping[str, Any]:
    return yaml_table(Path(__file__).with_suffix(".yaml"))


# What a classifier of argument types is given for one connector.

# A longer text is not repeated for every connector: each gets the passages around its statements.
_WHOLE_TEXT = 20_000
_MARGIN = 1_000


@dataclass(frozen=True)
class Handoff:
    conclusion: str
    premise: str
    lever: str | None
    joint_with: tuple[str, ...]
    context: str | None

    @property
    def input_hash(self) -> str:
        return sha256(json.dumps(asdict(self), sort_keys=True))


def handoff(text: str | None, graph: Graph, id: str) -> Handoff:
    """The input for a connector. While it is unfinished, a missing statement has no wording."""
    connector = cast(Connector, graph.link_as_written(id))
    statements = {
        each: graph.all_statements[each]
        for each in (connector.conclusion, *connector.inputs)
        if each in graph.all_statements
    }

    def wording(each: str) -> str:
        return statements[each].text if each in statements else ""

    if text and len(text) > _WHOLE_TEXT:
        text = _passages(text, [span_of(text, each) for each in statements.values()])
    return Handoff(
        wording(connector.conclusion),
        wording(connector.premise),
        wording(connector.lever_statement) or None,
        tuple(map(wording, connector.joint_with)),
        text,
    )


def _passages(text: str, spans: list[Span]) -> str:
    wide = tuple((max(a - _MARGIN, 0), b + _MARGIN) for span in spans for a, b in span)
    return quotes.GAP.join(text[start:end] for start, end in quotes.joined(text, wide))
