"""ASPARTIX facts: `arg(a).` and `att(a,b).`, in any order and layout, with `%` comments."""

import re
from itertools import islice
from pathlib import Path

from argmine.errors import ArgmineError
from argmine.reasoning.dung import Framework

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
_CONSTANT = re.compile(r"(?!not\Z)[a-z][A-Za-z0-9_]*|0|[1-9][0-9]{0,8}")


def read(text: str, path: Path) -> Framework:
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


def write(framework: Framework) -> str:
    """A name that an ASP solver would not take for a constant is written as a string."""
    names = [_constant(name) for name in framework.names]
    arguments = "".join(f"arg({name}).\n" for name in names)
    return arguments + "".join(f"att({names[a]},{names[b]}).\n" for a, b in framework.attacks)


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


def _constant(name: str) -> str:
    if _CONSTANT.fullmatch(name):
        return name
    escaped = name.replace("\\", r"\\").replace('"', r"\"").replace("\n", r"\n")
    return f'"{escaped}"'
