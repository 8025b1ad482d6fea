"""The words of WebVTT and SRT subtitles, written out as a transcript.

A subtitle ends wherever the screen is full, so subtitles are joined until the speaker changes.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from argmine.errors import ArgmineError
from argmine.sources.extraction import Extracted, Original
from argmine.text.decoding import (
    MEGABYTE,
    SOURCE_LIMIT,
    TooLargeError,
    canonical,
    decode,
    html_unescaped,
)
from argmine.text.transcripts import named_speaker
from argmine.text.words import OTHER_STOPS, shorten

_CLOCK = r"(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,:]\d{1,3})?"
_TIMES = re.compile(rf"\s*{_CLOCK}\s*--?>\s*{_CLOCK}(?!\S)")
_NO_SUBTITLE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>]{1,80})>")
_BEFORE_A_VOICE = re.compile(r"(?=<v[.\s])")
_TAG = re.compile(
    r"<rt>[^<]*|</?(?:[bciuv]|font|lang|ruby|rt)(?:[.\s][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}", re.I
)
_ANOTHER_SPEAKER = re.compile(r">>+\s*|[-–]\s*(?=[^\W\d])")
_ENDS_A_SENTENCE = re.compile(rf"""[.!?…{OTHER_STOPS}\])]["'”’]?\Z""")
_SPACELESS = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff])")
_PAUSE = 2  # seconds
_LONG_PARAGRAPH = 20  # lines of subtitles


@dataclass(frozen=True)
class _Line:
    start: int  # in seconds
    end: int
    speaker: str | None  # None where none is named, and empty where only a change is marked
    words: str


def extract(original: Original) -> Extracted:
    if len(original.data) > SOURCE_LIMIT:
        limit = SOURCE_LIMIT // MEGABYTE
        raise TooLargeError(f"subtitles may have {limit} MB. Split the file.", original.path)
    decoded = decode(original.data, original.path, original.encoding)
    lines = _without_repeats(list(_lines(canonical(decoded.text), original)))
    if not lines:
        raise ArgmineError(
            "there are no subtitles in it, with times such as 00:00:01,000 --> 00:00:04,000. "
            "If it is a plain transcript, end its name with .txt.",
            original.path,
        )
    return Extracted("\n\n".join(_paragraphs(lines)) + "\n", decoded.notices())


def describe(original: Original) -> dict[str, str]:
    """Subtitles name no title, author or date."""
    return {}


def _lines(text: str, original: Original) -> Iterator[_Line]:
    """The lines that are shown. Blank lines are not relied on, since editors add and drop them."""
    rows = ["", *text.split("\n"), ""]
    times, is_comment = None, False
    for number in range(1, len(rows) - 1):
        before, row, after = (each.strip() for each in rows[number - 1 : number + 2])
        if found := _TIMES.match(row):
            parts = [int(part or 0) for part in found.groups()]
            times, is_comment = (_seconds(*parts[:3]), _seconds(*parts[3:])), False
        elif "-->" in row and row[0].isdigit():
            raise ArgmineError(
                f"line {number}: '{shorten(row)}' is no pair of times. "
                "Write it as 00:00:01,000 --> 00:00:04,000.",
                original.path,
            )
        elif not row or (not before and _NO_SUBTITLE.match(row)):
            is_comment = bool(row)
        elif times and not is_comment and not _names_a_subtitle(rows, number, before, after):
            yield from _spoken(row, *times)


def _names_a_subtitle(rows: Sequence[str], number: int, before: str, after: str) -> bool:
    """Is this line the number or the name that stands above a subtitle's times?"""
    if rows[number].strip().isdigit():
        following = after or "".join(rows[number + 2 : number + 3])
        is_words = _TIMES.match(before) and not after  # a subtitle that says "42"
        return bool(_TIMES.match(following)) and not is_words
    return not before and bool(_TIMES.match(after))


def _seconds(hours: int, minutes: int, seconds: int) -> int:
    return 3600 * hours + 60 * minutes + seconds


def _spoken(row: str, start: int, end: int) -> Iterator[_Line]:
    for part in _BEFORE_A_VOICE.split(row):
        words, speaker = _plain(part), None
        if change := _ANOTHER_SPEAKER.match(words):
            words, speaker = words[change.end() :], ""
        if voice := _VOICE.match(part):
            speaker = _plain(voice[1]).replace(":", "")
        elif name := named_speaker(words):
            words, speaker = words[len(name) + 1 :].strip(), name
        if words or speaker:
            yield _Line(start, end, speaker, words)


def _plain(markup: str) -> str:
    return " ".join(html_unescaped(_TAG.sub("", markup)).split())


def _without_repeats(lines: list[_Line]) -> list[_Line]:
    """Subtitles that roll up show each line again, above the next."""
    new = lines[:1]
    new += (b for a, b in pairwise(lines) if b.words != a.words or b.start > a.end)
    # People repeat themselves too, but not in every third line.
    return new if 3 * (len(lines) - len(new)) >= len(lines) > 3 else lines


def _paragraphs(lines: Sequence[_Line]) -> Iterator[str]:
    """One for each turn, and another after a pause, each with its time."""
    has_stops = any(_ENDS_A_SENTENCE.search(line.words.rstrip("])")) for line in lines)
    first, speaker = 0, lines[0].speaker
    for number in range(1, len(lines)):
        before, line = lines[number - 1], lines[number]
        is_new = line.speaker is not None and (not line.speaker or line.speaker != speaker)
        is_due = line.start - before.end >= _PAUSE or number - first >= _LONG_PARAGRAPH
        if is_new or (is_due and (not has_stops or _ENDS_A_SENTENCE.search(before.words))):
            yield _paragraph(lines[first:number], speaker)
            first, speaker = number, line.speaker if is_new else speaker or None
    yield _paragraph(lines[first:], speaker)


def _paragraph(lines: Sequence[_Line], speaker: str | None) -> str:
    minutes, seconds = divmod(lines[0].start, 60)
    label = "" if speaker is None else f"{speaker}: " if speaker else ">> "
    words = _SPACELESS.sub("", " ".join(line.words for line in lines if line.words))
    return f"[{minutes // 60:02}:{minutes % 60:02}:{seconds:02}] {label}{words}"
