"""The format of ICCMA 2023: `p af N`, then an attack `I J` per line, with `#` comments."""

import re
from pathlib import Path

from argmine.errors import ArgmineError
from argmine.reasoning.dung import Framework
from argmine.text.source import TooLargeError

# The header alone makes the arguments, so the size of the file sets no bound on them.
ARGUMENT_LIMIT = 5_000_000

_HEADER = re.compile(r"p\s+af\s+([0-9]+)", re.IGNORECASE)


def read(text: str, path: Path) -> Framework:
    uncommented = (line.partition("#")[0].strip() for line in text.split("\n"))
    lines = ((number, line) for number, line in enumerate(uncommented, 1) if line)
    number, line = next(lines, (1, ""))
    if not (header := _HEADER.fullmatch(line)):
        raise ArgmineError(
            "the header is missing. Begin with 'p af N', where N is the number of arguments.",
            path,
            number,
        )
    if float(header[1]) > ARGUMENT_LIMIT:  # int() refuses a very long number
        raise TooLargeError(
            f"this framework is over the limit of {ARGUMENT_LIMIT:,} arguments. Check the header.",
            path,
            number,
        )
    size = int(float(header[1]))

    attacks = []
    for number, line in lines:
        try:
            attacker, target = map(int, line.split())
        except ValueError:
            raise ArgmineError(
                "this line is not an attack. Write two numbers, ATTACKER TARGET, or begin a "
                "comment with #.",
                path,
                number,
            ) from None
        if not (0 < attacker <= size and 0 < target <= size):
            raise ArgmineError(
                f"argument {target if 0 < attacker <= size else attacker} is not "
                f"declared. The header gives {size} arguments, numbered from 1.",
                path,
                number,
            )
        attacks.append((attacker - 1, target - 1))
    return Framework(tuple(map(str, range(1, size + 1))), tuple(attacks))


def write(framework: Framework) -> str:
    """The names are not kept: each argument is its position, counted from 1."""
    attacks = "".join(f"{a + 1} {b + 1}\n" for a, b in framework.attacks)
    return f"p af {len(framework.names)}\n{attacks}"
