"""What to tell someone whose file holds the work of two git branches under one ID."""

import re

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


def conflict_advice(text: str) -> str:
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
    return " ".join([usual, *(renaming_advice(id, text) for id in ids[:1])])


def renaming_advice(id: str, text: str) -> str:
    """For an ID that is defined twice in a text. Empty for a key that is no numbered ID."""
    if not _ENTRY.fullmatch(f" {id}:"):
        return ""
    prefix = id.rstrip("0123456789")
    highest = max(map(int, re.findall(rf"\b{prefix}([0-9]{{1,18}})\b", text)), default=0)
    return (
        f"If two branches each added their own {id}, keep both entries: call one of them "
        f"{prefix}{highest + 1}, and write that wherever its branch names it, as in its links."
    )
