"""One text by several authors: the opinions of a court, or the speakers of a hearing."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from shlex import quote

from argmine.errors import ArgmineError, did_you_mean
from argmine.storage.disk import folded
from argmine.storage.linked_files import key_for
from argmine.text.decoding import PAGE_BREAK
from argmine.text.quotes import Fragment, Span, find
from argmine.text.transcripts import interjections, turns
from argmine.text.words import counted, has_words, in_columns, shorten

_AUTHOR_LIMIT = 1_000
# The debate is saved among its documents under this name, so none of them may have it.
DEBATE = "debate"
_COURT = "The Court"


@dataclass(frozen=True)
class Share:
    """All that one author says in a text. What nobody is named for has no author and no key."""

    key: str
    author: str
    title: str
    span: Span


@dataclass(frozen=True)
class _Stretch:
    """One author's words from one cut to the next, without their heading or label."""

    author: str
    start: int
    end: int
    title: str = ""


def shares_of(text: str, cuts: Mapping[str, str] | None = None) -> list[Share]:
    """A text by author. `cuts` has words at which an author begins, each with that name."""
    stretches = _at_cuts(text, cuts) if cuts else _opinions(text)
    stretches = _with_notes_returned(text, stretches) if stretches else _speeches(text)
    by_author = defaultdict(list)
    for each in stretches:
        if has_words(text[each.start : each.end]):
            by_author[folded(each.author)].append(each)
    if len(by_author) > _AUTHOR_LIMIT:
        raise ArgmineError(f"it is over the limit of {_AUTHOR_LIMIT:,} authors. Split it.")
    keys = _keys([own[0].author for own in by_author.values()])
    return [
        Share(key, own[0].author, own[0].title, tuple((each.start, each.end) for each in own))
        for key, own in zip(keys, by_author.values(), strict=True)
    ]


def chosen(shares: Sequence[Share], wanted: Iterable[str]) -> list[Share]:
    """Those that are wanted, by key or by name, or else all that have an author."""
    named = [share for share in shares if share.key]
    if len(named) < 2:
        found = f"only one author was found, {named[0].author}" if named else "no author was found"
        raise ArgmineError(
            f"{found}. Say at which words each begins, as in: "
            '--cut "Majority=We hold that" --cut "Dissent=I cannot agree"'
        )
    known = {folded(name): share for share in named for name in (share.author, share.key)}
    picked = []
    for name in wanted:
        if folded(name) not in known:
            keys = [share.key for share in named]
            raise ArgmineError(
                f"it has no author '{name}'.{did_you_mean(name, keys)} Choose from: "
                f"{shorten(', '.join(keys), 400)}."
            )
        picked.append(known[folded(name)])
    return list(dict.fromkeys(picked)) or named


def texts_of(text: str, shares: Iterable[Share]) -> Iterator[str]:
    """Each share as a text of its own, in which every word is still on the page that it was on."""
    breaks = [match.start() for match in re.finditer(PAGE_BREAK, text)]
    # Without its labels a speech is no transcript, so stage directions would count as its words.
    asides = sorted(interjections(text)) if turns(text) else []
    for share in shares:
        passages, page = [], 0
        for start, end in share.span:
            skipped = PAGE_BREAK * (bisect_left(breaks, start) - page)
            passages.append(skipped + _without(text, start, end, asides).strip(" \t\n"))
            page = bisect_left(breaks, end)
        yield "\n\n".join(passages) + "\n"


def overview(text: str, shares: Sequence[Share], taken: Sequence[Share]) -> str:
    """Where a text was cut, as a table."""
    newlines = [match.start() for match in re.finditer("\n", text)]
    rows = []
    for share in shares:
        start, end = share.span[0]
        words = text[start:end]
        first = bisect_left(newlines, end - len(words.lstrip())) + 1
        last = bisect_left(newlines, start + len(words.rstrip())) + 1
        lines = f"lines {first}-{last}" if last > first else f"line {first}"
        if len(share.span) > 1:
            lines = f"{counted(len(share.span), 'passage')} from line {first}"
        key = share.key if share in taken else f"{share.key} (left out)".strip()
        rows.append(["", key, share.title or share.author, lines, f"“{shorten(words, 40)}”"])
    return in_columns(rows, "<<<<<")


def several_authors(text: str, path: Path) -> Iterator[str]:
    """A notice on a text that could be made a debate."""
    try:
        keys = [share.key for share in shares_of(text) if share.key]
    except ArgmineError:  # too many for a debate
        return
    if len(keys) > 1:
        yield (
            f"{path} has {len(keys):,} authors ({shorten(', '.join(keys))}). For a document of "
            f"each, and their debate, run: argmine mine {quote(str(path))} --by-author"
        )


def _keys(authors: Sequence[str]) -> list[str]:
    """Each author's last name, or the whole name where that does not tell them apart."""
    short = [(re.sub(r" of .*|,.*", "", each.lower()).split() or [""])[-1] for each in authors]
    uses, taken, keys = Counter(short), {DEBATE}, []
    for author, name in zip(authors, short, strict=True):
        is_clear = uses[name] == 1 and len(name) > 1 and not name.isdigit()
        keys.append(author and key_for(name if is_clear else author.lower(), taken))
        taken.add(keys[-1])
    return keys


def _at_cuts(text: str, cuts: Mapping[str, str]) -> list[_Stretch]:
    starts = {0: ""}
    for words, author in cuts.items():
        places = find(text, words)
        if not places:
            raise ArgmineError(f"the cut “{shorten(words)}” is not in it. Copy the words exactly.")
        if len(places) > 1:
            raise ArgmineError(
                f"the cut “{shorten(words)}” is in it {len(places):,} times. Give more words."
            )
        starts[places[0][0][0]] = " ".join(author.split())
    ends = [*sorted(starts)[1:], len(text)]
    return [_Stretch(starts[at], at, end) for at, end in zip(sorted(starts), ends, strict=True)]


# The speakers of a transcript.


def _speeches(text: str) -> list[_Stretch]:
    if not (found := turns(text)):
        return []
    speeches = (_Stretch(_as_name(turn.speaker), turn.start, turn.end) for turn in found)
    return [_Stretch("", 0, found[0].label), *speeches]


def _without(text: str, start: int, end: int, asides: Sequence[Fragment]) -> str:
    within = asides[bisect_left(asides, (start,)) : bisect_left(asides, (end,))]
    kept = []
    for first, last in [*within, (end, end)]:
        kept.append(text[start:first].strip(" "))
        start = max(start, last)
    return " ".join(filter(None, kept))


def _as_name(label: str) -> str:
    """MR. McREYNOLDS becomes Mr. McReynolds."""
    return re.sub(r"[A-ZÀ-Þ]{2,}", lambda run: run[0].capitalize(), " ".join(label.split()))


# The opinions of a court. A heading fills its lines, and so is told from a mention of a judge.

_WORD = r"[A-ZÀ-Þ][\w'’-]{1,30}"
_NAME = rf"(?:[A-Z]\.\ ){{0,2}}{_WORD}(?:\ (?:[A-Z]\.\ )?{_WORD}){{0,2}}"
_BEFORE = r"(?i:(?:(?:chief|associate|presiding|lord|lady)\ )?(?:justice|judge)|lord|lady)"
_OFFICE = r"(?i:(?:(?:senior|chief|circuit|district|presiding)\ ){0,3}(?:judge|justice))"
_AFTER = rf"(?:{_OFFICE}|(?:[CPL]\.?\ ?)?J\.?)"
_JOINED = r"(?:,?\s(?:with\swhom|joined\sby)\s[^:;()]{1,300}?)?"
_SIDE = r"(?i:(?:concurr|dissent)ing(?:,?\s(?:and|in|part|the|judgment|result|\w+ing)){0,16})"
_APART = rf"(?:{_SIDE}|\({_SIDE}\))"
_FOR_THE_COURT = (
    r"(?:delivered|announced)\sthe\s(?:opinion|judgment)\sof\sthe\s[Cc]ourt"
    r"(?:,?\s(?:and\s(?:delivered|an)|except)\s[^:;()]{1,400}?)?"
)
_HEADING = re.compile(
    rf"""^[ \t\f#*]*(?:\*\d+\ )?(?:
      (?i:(?:mr|mrs|ms|madam)\.?\ )?(?P<titled>{_BEFORE}\ {_NAME}){_JOINED}
        (?:,?\s{_FOR_THE_COURT}|[,:]?\s{_APART})     # JUSTICE ELM, dissenting.
    | (?P<peer>(?:LORD|LADY)\ {_NAME}):?(?:\s\([^()]{{1,300}}\))?(?:(?<=[:)])|(?=:))
    | (?P<plain>{_NAME}),\ {_AFTER}{_JOINED}
        (?:,?\s{_APART}|\s{_FOR_THE_COURT})?        # ELM, Circuit Judge.
    | (?i:(?:(?:joint|partly|and|concurring|dissenting|separate),?\ ){{1,6}}opinion\ of\ )
        (?P<european>(?i:judges?|justices?)\ {_NAME}(?:(?:,|\ AND|\ and)\ {_NAME}){{0,9}})
    | Abweichende\ Meinung\ de[rs]\ (?P<german>Richter\w*\ {_NAME})
    | (?i:per\ curiam|opinion\ of\ the\ court)
    )[.:]?[ \t*]*(?:\[\w{{1,3}}\])?$""",
    re.VERBOSE | re.MULTILINE,
)
_ROLE = re.compile(r"concurring|dissenting|separate|abweichende", re.IGNORECASE)


def _opinions(text: str) -> list[_Stretch]:
    headings = list(_HEADING.finditer(text))
    if not any(_ROLE.search(each[0]) or each["peer"] for each in headings):
        return []
    # What comes before the court's opinion is a summary. Before a dissent, it is that opinion.
    opening = _COURT if _ROLE.search(headings[0][0]) else ""
    stretches = [_Stretch(opening, 0, headings[0].start())]
    ends = [*(each.start() for each in headings[1:]), len(text)]
    for heading, author, end in zip(headings, _authors(headings), ends, strict=True):
        roles = " and ".join(dict.fromkeys(_ROLE.findall(heading[0].lower())))
        title = f"{author}, {roles}" if roles and not heading["german"] else ""
        stretches.append(_Stretch(author, heading.end(), end, title))
    return stretches


def _authors(headings: Sequence[re.Match[str]]) -> list[str]:
    """The head of a page, "ELM, J., dissenting" or "Opinion of the Court", names no new author."""
    names = [_as_name(each[each.lastgroup]) if each.lastgroup else _COURT for each in headings]
    in_full = {}
    for heading, name in zip(headings, names, strict=True):
        if heading["titled"]:
            in_full[name.split()[-1]] = name
        if re.search(_FOR_THE_COURT, heading[0]):
            in_full[_COURT] = name
    return [in_full.get(name, name) for name in names]


# Notes that are gathered at the end of the text, whoever wrote them.

_NOTE = re.compile(
    r"^(?:(?i:(?:foot|end)?notes):?\n+)?[ \t]*\[ ?(?:Footnote )?(\d{1,3}) ?\]", re.MULTILINE
)
_NOTE_MARK = re.compile(r"\[(\d{1,3})\]")


def _with_notes_returned(text: str, stretches: list[_Stretch]) -> list[_Stretch]:
    """Each note goes to the next author who has its mark, or else with the note before it."""
    *others, last = stretches
    notes = list(_NOTE.finditer(text))
    if not notes or notes[0].start() <= last.start:  # each has their own notes already
        return stretches
    stretches = [*others, replace(last, end=notes[0].start())]
    citing: dict[str, deque[str]] = defaultdict(deque)
    for each in stretches:
        for number in set(_NOTE_MARK.findall(text, each.start, each.end)):
            citing[number].append(each.author)
    author = last.author
    ends = [*(note.start() for note in notes[1:]), len(text)]
    for note, end in zip(notes, ends, strict=True):
        author = citing[note[1]].popleft() if citing[note[1]] else author
        if stretches[-1].author == author:
            stretches[-1] = replace(stretches[-1], end=end)
        else:
            stretches.append(_Stretch(author, note.start(), end))
    return stretches
