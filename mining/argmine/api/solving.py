"""Solving any Dung framework, by the conventions of the ICCMA competitions."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from argmine.api.files import AnyPath, as_list
from argmine.dung import Extension, Framework, Semantics, Solver, in_full
from argmine.errors import ArgmineError, WrongCallError, did_you_mean
from argmine.formats.dung_files import READERS, read_framework
from argmine.signatures import checked, fitted
from argmine.text.decoding import canonical
from argmine.text.words import printable_lines

_SEMANTICS: dict[str, Semantics] = {
    "GR": "grounded",
    "CO": "complete",
    "PR": "preferred",
    "ST": "stable",
    "SST": "semi-stable",
    "STG": "stage",
    "ID": "ideal",
}
_TASKS = [f"{kind}-{code}" for code in _SEMANTICS for kind in ("DC", "DS", "SE", "EE", "CE")]
_PLAIN_NAME = re.compile(r'[^\s,\[\]"]+')


@dataclass(frozen=True)
class Solution:
    """The answer to a task. What the task does not ask for is None.

    >>> import argmine
    >>> solution = argmine.solve("DS-PR", {"a": ["b"], "b": ["a"]}, "a")
    >>> solution.answer, solution.extension
    (False, ('b',))
    """

    size: int  # the number of arguments in the framework
    answer: bool | None = None  # DC and DS
    # SE: some extension. DC and DS: the one that shows the answer. None if there is none.
    extension: tuple[str, ...] | None = None
    count: int | None = None  # CE
    # EE. They are found as they are asked for, since there may be more than fit in memory.
    extensions: Iterator[tuple[str, ...]] | None = None

    def printed(self) -> Iterator[str]:
        """The text that an ICCMA solver prints, piece by piece."""
        if self.extensions is not None:
            yield from _listing(self.extensions)
        elif self.count is not None:
            yield f"{in_full(self.count)}\n"
        elif self.answer is not None or self.extension is None:
            yield "YES\n" if self.answer else "NO\n"
        if self.extension is not None:
            yield " ".join(["w", *_quoted(self.extension)]) + "\n"


@checked
def solve(
    task: Annotated[str, _TASKS],
    framework: AnyPath | Mapping[str, Iterable[str]],
    argument: str | None = None,
    *,
    format: Annotated[str | None, list(READERS)] = None,
    timeout: float | None = None,
) -> Solution:
    """Answer a task, such as SE-PR, about a file or a dict from each argument to its targets.

    The tasks are those of `argmine solve --help`. DC and DS ask about `argument`.

    >>> import argmine
    >>> sorted(argmine.solve("EE-PR", {"a": ["b"], "b": ["a", "c"]}).extensions)
    [('a', 'c'), ('b',)]
    """
    question, code = task.split("-")
    if (question in ("DC", "DS")) != (argument is not None):
        need = "needs an argument: add -a ARG" if argument is None else "takes no -a ARG"
        raise WrongCallError(f"{task} {need}.")
    if isinstance(framework, str | os.PathLike):
        file: Path | None = Path(framework)
        built = read_framework(Path(framework), format)
    else:
        file, built = None, _from_targets(framework)
    solver, size = Solver(built, _SEMANTICS[code], timeout), len(built.names)

    def named(extension: Extension) -> tuple[str, ...]:
        return tuple([built.names[index] for index in sorted(extension)])

    if question == "CE":
        return Solution(size, count=solver.count())
    if question == "EE":
        return Solution(size, extensions=map(named, solver.extensions()))
    if argument is None:
        found, answer = solver.one(), None
    else:
        find = solver.extension_with if question == "DC" else solver.extension_without
        found = find([_index_of(argument, built, file)])
        answer = (found is not None) == (question == "DC")
    return Solution(size, answer, None if found is None else named(found))


def _from_targets(given: Mapping[str, Iterable[str]]) -> Framework:
    attacks = [(name, target) for name, targets in given.items() for target in as_list(targets)]
    names = (fitted(name, str, "an argument") for name in (*given, *(end for _, end in attacks)))
    numbers: dict[str, int] = {}  # two spellings may come to one name
    index = {
        name: numbers.setdefault(canonical(name), len(numbers)) for name in dict.fromkeys(names)
    }
    pairs = dict.fromkeys((index[attacker], index[target]) for attacker, target in attacks)
    return Framework(tuple(numbers), tuple(pairs))


def _index_of(argument: str, framework: Framework, file: Path | None) -> int:
    name = canonical(argument)
    if name not in framework.names:
        hint = did_you_mean(name, framework.names[:1000]) or " Give -a a name that it declares."
        raise ArgmineError(f"there is no argument '{name}'.{hint}", file)
    return framework.names.index(name)


def _quoted(names: Sequence[str]) -> Sequence[str]:
    """A name that could pass for two, or for none, is quoted."""
    if all(names) and _is_plain("".join(names)):  # as is usual, and quicker to see at once
        return names
    return [
        name if _is_plain(name) else printable_lines(json.dumps(name, ensure_ascii=False))
        for name in names
    ]


def _is_plain(name: str) -> bool:
    return bool(_PLAIN_NAME.fullmatch(name)) and name.isprintable()


def _listing(extensions: Iterable[Sequence[str]]) -> Iterator[str]:
    """Every piece but the last ends in a comma, so an interrupted list never looks whole."""
    opening, held = "[", ""
    for extension in extensions:
        if held:
            yield f"{opening}{held},"
            opening = ""
        held = f"[{','.join(_quoted(extension))}]"
    yield f"{opening}{held}]\n"
