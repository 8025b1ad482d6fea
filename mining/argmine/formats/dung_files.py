"""Dung frameworks in the three formats of other solvers: ASPARTIX, TGF and ICCMA 2023."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from argmine.document.proposals import draft_warning, unchecked_in
from argmine.dung import Framework
from argmine.errors import ArgmineError
from argmine.formats.datasets import header, table
from argmine.formats.output import Output, Subject, identifiers, unused_entries, wording
from argmine.reasoning.evaluation import Evaluation
from argmine.text.decoding import MEGABYTE, TooLargeError, read_text

FILE_LIMIT = 100 * MEGABYTE

# In order of trust: an i23 or apx file may hold a bare # too.
_SIGNS = {
    "i23": re.compile(r"\A(?:\s++|#.*+)*+p\s+af\b", re.IGNORECASE),
    "apx": re.compile(r"\A\s*+(?:%|(?:arg|att)\s*\()"),
    "tgf": re.compile(r"^[ \t]*+#[ \t]*+$", re.MULTILINE),
}
_SUFFIXES = {".af": "i23", ".i23": "i23", ".apx": "apx", ".tgf": "tgf"}


def read_framework(path: Path, file_format: str | None = None) -> Framework:
    text = read_text(path, FILE_LIMIT)
    return READERS[file_format or _recognise(text, path)](text, path)


def _recognise(text: str, path: Path) -> str:
    """By the content first, since `.af` and `.txt` are used for all three."""
    for name, sign in _SIGNS.items():
        if sign.search(text):
            return name
    if path.suffix.lower() in _SUFFIXES:
        return _SUFFIXES[path.suffix.lower()]
    raise ArgmineError(
        "this does not look like a Dung framework in apx, i23 or tgf. Name its format "
        "with --format, or make one from an annotation file with: argmine export --to apx",
        path,
    )


# ASPARTIX: the facts `arg(NAME).` and `att(ATTACKER,TARGET).`

_STRING = r'"(?:[^"\\\n]|\\["\\n])*+"'
# As in clingo, `%*` opens a comment that runs to `*%`, and a `%` in a string opens none.
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|%\*.*?(?:\*%|\Z)|%[^\n]*+', re.DOTALL)
# Wider than a constant, as people write S1 and a-1, but no pool (a;b) or interval (1..3).
_WORD = r'(?:[^\s(),;.%"]++|\.(?!\.))++'
_NAME = rf"{_STRING}|{_WORD}(?:\(\s*{_WORD}(?:\s*,\s*{_WORD})*+\s*\))?"
# The groups are an argument, or an attacker and its target. The rest from a fault on has none.
_FACT = re.compile(
    rf"(?:arg\s*+\(\s*+({_NAME})|att\s*+\(\s*+({_NAME})\s*+,\s*+({_NAME}))\s*+\)\s*+\.?|\S.*",
    re.DOTALL,
)


def _read_apx(text: str, path: Path) -> Framework:
    text = _without_comments(text, path)

    def error(number: int, problem: str) -> ArgmineError:
        fact = next(islice(_FACT.finditer(text), number, None))
        return _error(path, text, fact.start(), problem)

    facts = _FACT.findall(text)
    if facts and not any(facts[-1]):
        raise error(
            len(facts) - 1,
            "this is neither arg(NAME). nor att(ATTACKER,TARGET). Write one of those, "
            'with any name that has spaces or punctuation in "double quotes".',
        )

    spellings: dict[str, str] = {}
    for number, (spelt, _, _) in enumerate(facts):
        if spelt and (other := spellings.setdefault(_name(spelt), spelt)) != spelt:
            raise error(number, f"{spelt} and {other} would have the same name. Rename one.")

    index = {name: position for position, name in enumerate(spellings)}
    attacks = []
    for number, (_, attacker, target) in enumerate(facts):
        try:
            if attacker:
                attacks.append((index[_name(attacker)], index[_name(target)]))
        except KeyError:
            spelt = target if _name(attacker) in index else attacker
            raise error(number, f"{spelt} is not declared. Add: arg({spelt}).") from None
    return Framework(tuple(index), tuple(attacks))


def _without_comments(text: str, path: Path) -> str:
    """The line breaks stay, so that an error names the right line."""

    def replacement(match: re.Match[str]) -> str:
        found = match[0]
        if found.startswith("%*") and not found.endswith("*%", 2):
            problem = "this comment is never closed. End it with *%, or begin it with %."
            raise _error(path, text, match.start(), problem)
        return found if found.startswith('"') else " " + "\n" * found.count("\n")

    return _STRING_OR_COMMENT.sub(replacement, text) if "%" in text else text


def _error(path: Path, text: str, offset: int, problem: str) -> ArgmineError:
    line = text.count("\n", 0, offset) + 1
    return ArgmineError(problem, path, line)


def _name(spelt: str) -> str:
    if spelt[0] == '"':
        return re.sub(r"\\(.)", lambda escape: escape[1].replace("n", "\n"), spelt[1:-1])
    return "".join(spelt.split()) if "(" in spelt else spelt


# Trivial Graph Format: an argument per line, a line `#`, and an attack per line.
#
# A label may follow either, and is not kept.


def _read_tgf(text: str, path: Path) -> Framework:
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


# The format of ICCMA 2023: `p af N`, then an attack `I J` per line, with `#` comments.

# The header alone makes the arguments, so the size of the file sets no bound on them.
ARGUMENT_LIMIT = 5_000_000

_HEADER = re.compile(r"p\s+af\s+([0-9]+)", re.IGNORECASE)


def _read_i23(text: str, path: Path) -> Framework:
    uncommented = (line.partition("#")[0].strip() for line in text.split("\n"))
    lines = ((number, line) for number, line in enumerate(uncommented, 1) if line)
    number, line = next(lines, (1, ""))
    if not (opening := _HEADER.fullmatch(line)):
        raise ArgmineError(
            "the header is missing. Begin with 'p af N', where N is the number of arguments.",
            path,
            number,
        )
    if float(opening[1]) > ARGUMENT_LIMIT:  # int() refuses a very long number
        raise TooLargeError(
            f"this framework is over the limit of {ARGUMENT_LIMIT:,} arguments. Check the header.",
            path,
            number,
        )
    size = int(float(opening[1]))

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


READERS = {"apx": _read_apx, "i23": _read_i23, "tgf": _read_tgf}


# A reading's Dung framework for other solvers, with a table from its names to statements.

_COLUMNS = ("name", "argument", "statement", "text", "built_from")
_Attacks = Iterable[tuple[str, str]]


def write_apx(subject: Subject) -> Output:
    return _write(subject, ".apx", _as_apx, _constants)


def write_tgf(subject: Subject) -> Output:
    return _write(subject, ".tgf", _as_tgf, _constants)


def write_i23(subject: Subject) -> Output:
    return _write(subject, ".af", _as_i23, lambda names: [str(n + 1) for n in range(len(names))])


def _as_apx(names: Sequence[str], attacks: _Attacks, comment: str) -> Iterator[str]:
    if comment:
        yield f"% {comment}"
    yield from (f"arg({name})." for name in names)
    yield from (f"att({attacker},{target})." for attacker, target in attacks)


def _as_tgf(names: Sequence[str], attacks: _Attacks, comment: str) -> Iterator[str]:
    """TGF has no comments, and solvers take a label for a name."""
    yield from (*names, "#")
    yield from map(" ".join, attacks)


def _as_i23(names: Sequence[str], attacks: _Attacks, comment: str) -> Iterator[str]:
    yield f"p af {len(names)}"
    if comment:
        yield f"# {comment}"
    yield from map(" ".join, attacks)


def _constants(names: Sequence[str]) -> list[str]:
    """Names that every solver reads. To an ASP solver S1 is a variable, and `not` a keyword."""
    return [f"a_{name}" for name in identifiers(names).values()]


def _write(
    subject: Subject,
    suffix: str,
    lines: Callable[[Sequence[str], _Attacks, str], Iterator[str]],
    rename: Callable[[Sequence[str]], list[str]],
) -> Output:
    built, (nodes, framework), notices = Evaluation(subject.graph, subject.options).for_export()
    names, warning = rename(framework.names), draft_warning(subject.draft)
    columns, unchecked = [*_COLUMNS], set(unchecked_in(subject.graph))
    if warning:
        columns.append("proposed")
    rows = []
    for name, node in zip(names, nodes, strict=True):
        parts = " ".join(names[part] for part in node.parts)
        proposed = node.top in unchecked or node.conclusion in unchecked or None
        row = name, node.name, node.conclusion, wording(subject.graph, node), parts, proposed
        rows.append(row[: len(columns)])
    attacks = ((names[attacker], names[target]) for attacker, target in framework.attacks)
    text = "".join(f"{line}\n" for line in lines(names, attacks, warning))
    files = {suffix: text, ".names.csv": header(columns) + table(rows)}
    return Output(files, losses=unused_entries(subject.graph, built), notices=notices)
