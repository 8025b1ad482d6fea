"""Transcripts: who speaks when, and the times, page markers and stage directions among their words.

Any text may have a line that starts "Name:", so it counts as a transcript only on more evidence.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from argmine.text.quotes import Fragment


@dataclass(frozen=True, slots=True)
class Turn:
    """What one speaker says, up to the next label or the end of the text."""

    speaker: str  # as the label has it; empty where a new speaker is not named
    label: int  # where the label starts, with its time
    start: int  # where the words start
    end: int


_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_TIME = rf"(?:\[{_CLOCK}\]|\({_CLOCK}\)|{_CLOCK})"
_TITLE = (
    r"(?i:(?:mr|mrs|ms|dr|prof|sen|rep|hon|gov)\b\.?|(?:miss|madam|sir|chair(?:man|woman|person)?"
    r"|senator|representative|judge|(?:chief\ )?justice|council+or|mayor|commissioner|secretary"
    r"|the\ (?:court|witness|clerk|chair\w*|president|presiding\ officer|speaker)"
    r"|speaker(?=[ _]\d)|interviewer|moderator|herr|frau|präsident(?:in)?)\b)"
)
_NAME_WORD = r"[^\W\da-zß-ÿа-я_][\w'’-]{0,25}"
_NAME = rf"{_NAME_WORD}\.?(?:\ (?:(?:van|von|der?|of|the)\ )?(?:{_NAME_WORD}\.?|\d{{1,2}})){{0,4}}"
_ANY_NAME = r"[^\s:.!?>][^\s:!?]{0,30}(?:\ [^\s:!?a-z][^\s:!?]{0,30}){0,6}"
_LABEL = re.compile(
    rf"""^[ \t]*(?:(?P<time>{_TIME})[ \t]*(?:[-–][ \t]+)?\n?)?(?P<change>>>[ ]*)?(?:\*\*)?(?:
      (?P<name>{_NAME})(?:[ ]*(?P<later>{_TIME})|[ ]\([^()\n]{{1,40}}\))?(?:\*\*)?
        (?::(?:\*\*)?(?=\s)|：)                                   # Dana Elm (Chair):
    | (?P<above>{_NAME})[ \t]+{_TIME}[ \t]*$                      # Dana Elm  0:14
    | (?P<record>{_TITLE}(?:\ {_NAME_WORD}){{0,3}}(?:\ of\ {_NAME_WORD}(?:\ {_NAME_WORD})?)?|[QA])
        \.(?=[ ]+[^\sa-z])                                        # Mr. ALDER of Ohio.
    | (?(time)(?P<any>{_ANY_NAME}):(?=\s)|(?!))                   # [00:14:07] Elm, Dana (she/her):
    | (?(change)|(?!))
    )""",
    re.VERBOSE | re.MULTILINE,
)
_TITLED = re.compile(_TITLE, re.VERBOSE)
_HEADING = re.compile(
    r"""(?:abstract|aims?|answer|attendees|authors?|background|cc|chapter|citations?|claim|con
    |conclusions?|date|design|discussion|examples?|figure|filed|findings|from|introduction|keywords
    |location|methods?|nb|notes?|objection|objectives?|option|part|present|pro|problem|ps|purpose
    |question|re|reason|reply|response|results?|section|sent|solution|sources?|step|subject|summary
    |table|time|tip|title|to|topic|update|warning|first|second|third|finally|however
    |beispiel|datum|fazit|hinweis|quelle)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_ENDS_A_TURN = re.compile(r"""(?:\A|[.!?:…–—\])-]["'”’]?|\n)[ \t\r]*\n\Z|\A\Z""")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
# An essay that quotes a short exchange has many more paragraphs than labels.
_PARAGRAPHS_TO_A_TURN = 4


@lru_cache(2)
def turns(text: str) -> Sequence[Turn]:
    """A transcript's turns in its order. Any other text has none."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    labels = [label for label in _LABEL.finditer(text) if _is_label(text, label)]
    if not {"Q", "A"} <= set(map(_speaker, labels)):  # "A." may letter a heading
        labels = [label for label in labels if _speaker(label) not in ("Q", "A")]
    if not _is_transcript(text, labels):
        return ()
    ends = [*(label.start() for label in labels[1:]), len(text)]
    return tuple(
        Turn(_speaker(label), label.start(), label.end(), end)
        for label, end in zip(labels, ends, strict=True)
    )


def named_speaker(line: str) -> str:
    """The name in a line that starts "Dana Elm:", if it is known to be someone's speech."""
    label = re.match(rf"({_ANY_NAME}):(?:\s|\Z)", line)
    return label[1] if label and not (line[0].islower() or _HEADING.match(line)) else ""


def _speaker(label: re.Match[str]) -> str:
    return label["name"] or label["above"] or label["record"] or label["any"] or ""


def _is_label(text: str, label: re.Match[str]) -> bool:
    speaker = _speaker(label)
    if _HEADING.match(speaker) and not _has_time(label):
        return False
    if label["record"] and re.fullmatch(r"(?i:mrs?|ms|dr|prof|sen|rep|hon|gov)", speaker):
        return False
    # A wrapped line may happen to start with a name.
    before = text[max(0, label.start() - 20) : label.start()]
    is_plain = label["record"] or not (speaker.isupper() or _has_time(label) or label["change"])
    return not is_plain or bool(_ENDS_A_TURN.search(before)) or _follows_a_label(text, label)


def _follows_a_label(text: str, label: re.Match[str]) -> bool:
    line = text.rfind("\n", 0, label.start() - 1) + 1
    return not label["record"] and bool(_LABEL.match(text, line))


def _has_time(label: re.Match[str]) -> bool:
    return bool(label["time"] or label["later"] or label["above"])


def _is_transcript(text: str, labels: Sequence[re.Match[str]]) -> bool:
    if any(map(_is_unmistakable, labels)):
        return True
    changes = [speaker for speaker, _ in groupby(filter(None, map(_speaker, labels)))]
    speakers = set(changes)
    if len(speakers) < 2:
        return False
    paragraphs = len(_PARAGRAPH_BREAK.findall(text.strip())) + 1
    if paragraphs > _PARAGRAPHS_TO_A_TURN * len(labels):
        return False
    is_formal = any(map(_TITLED.match, speakers)) or all(map(_has_time, labels))
    return is_formal or len(changes) > len(speakers) or speakers == {"Q", "A"}


def _is_unmistakable(label: re.Match[str]) -> bool:
    """Is it "[00:14:07] Dana Elm:", or "Mr. ALDER." as a parliament's record has it?"""
    speaker = _speaker(label)
    if label["record"]:
        return " " in speaker and speaker.split()[1].isupper() and len(speaker.split()[1]) > 2
    time = label["time"] or label["later"] or ""
    return bool(speaker) and len(time) > len("10:30")  # not "John 3:16:"


# What stands among the words of a text, and is none of them.

_PAGE_MARKER = re.compile(r"\[\[?(?:Page|Seite) [A-Z]{0,2}\d{1,6}\]\]?|\[\*{1,3}\d{1,5}\]")
# A law report marks its pages as *118, or as [12 U.S. 101, 118].
_REPORTS_PAGES = (
    re.compile(r"(\*)(?<!\S\*)(\d{1,4})(?!\S)"),
    re.compile(r"\[(\d{1,4}\s[A-Z][\w.\s]{1,20}\s\d{1,5}),\s(\d{1,5})\]"),
)
_TIME_IN_BRACKETS = re.compile(r"\[\d{1,2}:\d\d:\d\d(?:[.,]\d{1,3})?\]")
_TIME_IN_A_TRANSCRIPT = re.compile(rf"\[{_CLOCK}\]|^[ \t]*{_TIME}[ \t]*$", re.MULTILINE)
_REACTION = re.compile(
    r"[\[(](?i:(?:\w+ ){0,2}(?:laughter|applause|inaudible|crosstalk|beifall|heiterkeit))"
    r"\b[^\[\]()]{0,80}[\])]\.?(?<![\])]\.)"
)
_DIRECTION = re.compile(
    r"[\[(](?i:(?:\w+ ){0,2}(?:laugh(?:s|ing)|music|pause|silence|cough(?:s|ing)|sighs|cheers"
    r"|unintelligible|indiscernible|interruption|interposing|recess|gavel|whereupon|zurufe?))"
    r"\b[^\[\]()]{0,200}[\])]"
    r"|\[[A-Z][^\[\]]{1,200}\.\]|\[[A-Z][A-Z _]{3,40}\]"
    r"|^[ \t]*(?:\[[^\[\]]{1,200}\]|\([^()]{1,200}\))[ \t]*$",
    re.MULTILINE,
)


def interjections(text: str) -> Iterator[Fragment]:
    """The page markers, times and stage directions of a text, in no order."""
    kinds = [_PAGE_MARKER, _TIME_IN_BRACKETS, _REACTION]
    if turns(text) or _TIME_IN_BRACKETS.match(text):
        kinds += [_TIME_IN_A_TRANSCRIPT, _DIRECTION]
    for kind in kinds:
        yield from (match.span() for match in kind.finditer(text))
    # Only the pages beside it tell such a marker from a product or a citation.
    marks = [match for kind in _REPORTS_PAGES for match in kind.finditer(text)]
    pages = [("".join(mark[1].split()), int(mark[2])) for mark in marks]
    known = set(pages)
    for mark, (report, page) in zip(marks, pages, strict=True):
        if (report, page - 1) in known or (report, page + 1) in known:
            yield mark.span()
