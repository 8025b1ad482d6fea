"""Trivial Graph Format: an argument per line, a line `#`, and an attack per line.

A label may follow either, and is not kept.
"""

from collections.abc import Iterator
from pathlib import Path

from argmine.errors import ArgmineError
from argmine.reasoning.dung import Framework


def read(text: str, path: Path) -> Framework:
    lines = [line.strip() for line in text.split("\n")]
    divided = "#" in lines
    divider = lines.index("#") if divided else len(lines)

    index: dict[str, int] = {}
    for number, words in _rows(lines[:divider], 1, path):
        if len(words) > 1 and not divided:  # or attacks would pass for labelled arguments
            raise ArgmineError(
                "this may be an attack or an argument with a label. "
                "Put a line with only # after the last argument.",
                path,
                number,
            )
        if len(words) > 1 and words[0] in index:
            raise ArgmineError(
                f"'{words[0]}' is declared twice. A name ends at the first "
                "space, and attacks belong below the line with only #.",
                path,
                number,
            )
        index.setdefault(words[0], len(index))

    attacks = []
    for number, words in _rows(lines[divider:], divider + 1, path):
        if len(words) < 2:
            raise ArgmineError("an attack needs two names: ATTACKER TARGET.", path, number)
        try:
            attacks.append((index[words[0]], index[words[1]]))
        except KeyError as missing:
            raise ArgmineError(
                f"'{missing.args[0]}' is not declared. Give it a line of its own above the #.",
                path,
                number,
            ) from None
    return Framework(tuple(index), tuple(attacks))


def write(framework: Framework) -> str:
    names = framework.names
    for name in names:
        if name.split() != [name] or name.startswith("#"):
            raise ArgmineError(
                f"{name!r} cannot be a name in tgf, where a name is one word that does not "
                "begin with #. Rename it, or use apx."
            )
    lines = [*names, "#", *(f"{names[a]} {names[b]}" for a, b in framework.attacks)]
    return "\n".join(lines) + "\n"


def _rows(lines: list[str], first: int, path: Path) -> Iterator[tuple[int, list[str]]]:
    """The number and the first words of each line that is neither blank nor a comment."""
    for number, line in enumerate(lines, first):
        words = line.split(maxsplit=2)
        if words and line[0] != "#":
            yield number, words
        elif words and words[0].strip("#"):
            raise ArgmineError(
                "this may be a name or a comment. "
                "Put a space after the # of a comment, and begin no name with #.",
                path,
                number,
            )
