"""The citations in a text: legal ones, author and year, and numbers in brackets.

They are known by their form. The Free Law Project's list of abbreviations tells "9 Pet. 692" from
the end of one sentence and the start of the next.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from argmine.text.quotes import Coverage, Fragment, united


@dataclass(frozen=True, slots=True)
class Citation:
    """A stretch of text that cites, with the commas or brackets that set it off."""

    start: int
    end: int
    sources: tuple[str, ...]  # each as the text gives it, with a signal such as "But see"
    # Its sentence cannot do without it, as in "18 U.S.C. § 922 forbids the sale".
    is_needed: bool = False


def citations(text: str) -> list[Citation]:
    """A text's citations in its order. None overlaps another."""
    references = list(_legal_references(text))
    found: list[Citation] = []
    # Of two that overlap, the one that was found first takes in more.
    for some in (
        _citing_sentences(text, references),
        _citing_brackets(text, references),
        _within_sentences(text, references),
        _numbers(text),
    ):
        taken, last_end = Coverage(((each.start, each.end),) for each in found), 0
        for each in some:
            if each.start >= last_end and not taken.shared(((each.start, each.end),)):
                found.append(each)
                last_end = each.end
    return sorted(found, key=lambda each: each.start)


def as_clause(sources: Sequence[str]) -> str:
    """Sources for the middle of a sentence: "citing Roe", or with their signal, "but see Roe"."""
    listed = "; ".join(sources)
    if _OPENS_WITH_SIGNAL.match(listed):
        return listed[0].lower() + listed[1:]
    return listed and f"citing {listed}"


# Legal references: a volume, a reporter and a page; a code and its section; a brief and its page.

_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
_SERIES = r"\d{1,3}(?:st|nd|rd|th|d)\b"
_SHORT_WORD = rf"(?!{_MONTH})(?:[A-Z][A-Za-z'’]{{0,9}}\.|{_SERIES}|&)"
_TITLE = rf"(?:(?:{_SHORT_WORD}|(?!{_MONTH})[A-Z][A-Za-z'’]{{1,14}}\b)\s{{0,3}}){{1,6}}"
_PAGE = r"\*?[A-Z]?\d+(?:[.:–-]\d+)*[a-z]?(?:\(\w{1,4}\))*(?![\w%])"
# A further number is a page unless a word follows, as when it is the volume of the next reference.
_PAGES = (
    rf"{_PAGE}(?:(?:,|,?\s+and)?\s+(?:at|nn?\.|pp?\.|¶+)\s*{_PAGE}"
    rf"|,\s+{_PAGE}(?=\s*[^\w\s]|\s*\Z)){{0,12}}(?:\s+et\s+seq\b)?"
)
_CONGRESS = rf"(?:,\s+{_SERIES}\s+Cong\.,\s+{_SERIES}\s+Sess(?:\.,?\s+{_PAGE}|\.(?=,))?)?"
_COURT_AND_YEAR = r"(?:\s+\([^()]{0,40}\b\d{4}\))?"
_REFERENCE = re.compile(
    rf"""(?<![\w.,$§-])(?=[\d\[A-Z])(?:
      (?:\d{{1,4}}|\[\d{{4}}\](?:\s\d)?)\s+(?P<reporter>{_TITLE})(?:,?\s*(?:at|Part)\s+|§§?\s*)?
    | (?P<code>(?:(?:{_SHORT_WORD}|Code\b)\s{{0,3}}){{2,7}})(?:§§?\s*)?
    | (?:(?:Reply\s+)?Br(?:ief|\.)\s+(?:for|in|of)|(?:App|Tr|Pet)\.)
      (?:\s+(?:to|of|for|as|at|et\ al\.|[A-Z][\w.]*)){{0,10}}\s+
    ){_PAGES}{_CONGRESS}{_COURT_AND_YEAR}""",
    re.VERBOSE,
)
_ABBREVIATED = re.compile(r"[A-Za-z'’]+\.")
_NO_LETTERS = re.compile(rf"{_SERIES}|[\W\d]")
_WITHOUT_STOPS = re.compile(r"CFR|USCA?|WL|\w*LEXIS|UK(?:SC|HL|PC)|EW(?:CA|HC)\w*|WLR|SC[CR]|HCA")


def _legal_references(text: str) -> Iterator[Fragment]:
    at = 0
    while match := _REFERENCE.search(text, at):
        if _is_legal(match):
            yield match.span()
            at = match.end()
        else:
            at = match.start() + 1


def _is_legal(match: re.Match[str]) -> bool:
    if not (title := match["reporter"] or match["code"]):
        return True
    letters, words = _NO_LETTERS.sub("", title), _ABBREVIATED.findall(title)
    if not words:
        # One word, as in "4 Day 12", may be anything.
        is_listed = " " in title.strip() and letters in _titles()
        return is_listed or bool(_WITHOUT_STOPS.fullmatch(letters))
    if not all(len(word) == 2 or word in _abbreviations() for word in words):
        return False
    if match["reporter"]:
        return letters in _titles() or len(words) > 1 or "§" in match[0]
    # Not "the U.S. 20 years ago".
    return "§" in match[0] or (len(words) > 1 and any(len(word) > 2 for word in words))


@cache
def _titles() -> frozenset[str]:
    """The letters of each known reporter, code and journal."""
    return frozenset(_NO_LETTERS.sub("", title) for title in _listed())


@cache
def _abbreviations() -> frozenset[str]:
    return frozenset(["Dept.", "Pt.", *_ABBREVIATED.findall(" ".join(_listed()))])


def _listed() -> list[str]:
    import reporters_db as known

    lists = known.EDITIONS, known.VARIATIONS_ONLY, known.LAWS, known.JOURNALS
    return [title for each in (*lists, known.CASE_NAME_ABBREVIATIONS) for title in each]


# Sentences that do nothing but cite.

_SIGNAL = (
    r"(?:(?:[Bb]ut|[Aa]nd)\s+)?(?:[Ss]ee(?:\s+(?:also|generally))?|[Cc]f\.|[Aa]ccord|[Cc]ompare"
    r"|[Ee]\.\s?g\.|[Vv]gl\.|[Ss]iehe),?\s+(?:e\.\s?g\.,?\s+)?"
)
_OPENS_WITH_SIGNAL = re.compile(_SIGNAL)
_REFERS_BACK = re.compile(
    r"\b(?:[Ii]d\.|[Ii]bid\b|supra\b|[Aa]nte,\s+at\b|[Pp]ost,\s+at\s+\d|op\.\s+cit\b)"
)
_CITING_WORD = re.compile(rf"{_REFERS_BACK.pattern}|\b(?:See|Cf\.|Vgl\.)\s")
_NOTE_ON_A_QUOTATION = re.compile(
    r"\s?\((?i:(?:emphas[ie]s|italics|citations?|footnotes?|internal|alterations?)\b"
    r"[^()]{0,60}(?:added|omitted|original|supplied|ours|mine)|cleaned up)\.?\)"
)
_BRACKETS = r"\((?:[^()]|\([^()]{0,40}\)){1,400}+\)"
_IN_BRACKETS = re.compile(_BRACKETS)
_FULL_STOP = re.compile(
    rf"""{_BRACKETS}(?<![a-z][.!?]\))
    | (?P<stop>[.!?:](?:\ ?["'”’)]){{0,4}}(?:\[\d+\])?(?=\s|\Z) | \n\s*\n | \u2029 | \Z)""",
    re.VERBOSE,
)
_AROUND_A_STOP = re.compile(r"([\w'’]*)\.\s+(\S*)")
_LAST_WORD = re.compile(r"[\w'’]*\Z")
_OPENS_A_SENTENCE = re.compile(
    r"""["“\[]|(?:See|Cf|Id|Ibid|But|And|The|This|That|Th[eo]se|There|It|In|We|An?|As|If)\b(?!\.)"""
    r"|(?:Cf|Id|Ibid)\."
)
_NEVER_LAST = {"v", "vs", "cf", "vgl", "p", "pp", "n", "nn", "no", "op", "cit", "ch", "art", "fig"}
_SMALL_WORD = re.compile(r"(?<![\w'’-])[a-zß-ÿ]+")
_SMALL_WORDS_OF_CITATIONS = frozenset(
    """a accord aff al also an and ante art as at but by cert cf ch cit cl compare curiam de denied
    e ed eds et ex f ff for g generally grounds ibid id in infra n nn note notes of on op other p
    para parte per post pp re rel rev see seq slip supra the to und v van von vs with y""".split()  # noqa: SIM905
)
_LONGEST_SENTENCE = 1500


def _citing_sentences(text: str, references: Sequence[Fragment]) -> Iterator[Citation]:
    signs = [*references, *(word.span() for word in _CITING_WORD.finditer(text))]
    stops = _full_stops(text, references) if signs else []
    for number in sorted({bisect_right(stops, start) for start, _ in signs}):
        start, end = stops[number - 1], stops[number]
        words = text[start:end].strip()
        start = text.index(words, start)
        if _only_cites(text, start, start + len(words), references):
            yield Citation(start, start + len(words), _sources(words))


def _full_stops(text: str, references: Sequence[Fragment]) -> list[int]:
    """Where sentences end, as far as it matters to citations."""
    inside, starts = Coverage((each,) for each in references), {start for start, _ in references}
    stops = [0]
    for match in _FULL_STOP.finditer(text):
        at = match.start()
        if match["stop"] is not None and not inside.shared(((at, at + 1),)):
            is_plain = match[0] not in (".", ":")
            if is_plain or _ends_here(text, at, starts):
                stops.append(match.end())
    return stops


def _ends_here(text: str, at: int, reference_starts: set[int]) -> bool:
    if text[at] == ":":
        return text.startswith("\n", at + 1)
    last = _LAST_WORD.findall(text[max(0, at - 12) : at])[0]
    around = _AROUND_A_STOP.match(text, at)
    following = around[2] if around else ""
    if last.lower() in _NEVER_LAST or following[:1].islower():
        return False
    if re.fullmatch(_MONTH, last) and following[:1].isdigit():
        return False
    if last.lower() in ("id", "ibid"):
        return not following.startswith(("§", "¶", "("))
    if (len(last) == 1 and last.isalpha()) or f"{last}." in _abbreviations():
        opens = not around or around.start(2) in reference_starts
        return opens or bool(_OPENS_A_SENTENCE.match(following))
    return True


def _only_cites(text: str, start: int, end: int, references: Sequence[Fragment]) -> bool:
    """Is there nothing here but names, titles and numbers, of which some point to a source?"""
    if end - start > _LONGEST_SENTENCE:
        return False
    words = _IN_BRACKETS.sub("()", text[start:end])
    if not _SMALL_WORDS_OF_CITATIONS.issuperset(_SMALL_WORD.findall(words)):
        return False
    first = bisect_left(references, (start, start))
    if first < len(references) and references[first][0] < end:
        # Not the command "Repeal 18 U.S.C. § 922."
        before = text[start : references[first][0]].rstrip()
        if not before or before.endswith((",", ";")):
            return True
    has_place = bool(re.search(r"\d|\sv\.\s", text[start:end]))
    return bool(_REFERS_BACK.search(words) or (has_place and _OPENS_WITH_SIGNAL.match(words)))


def _sources(words: str) -> tuple[str, ...]:
    words = " ".join(_NOTE_ON_A_QUOTATION.sub("", words).split())
    words = re.sub(r"(?<![Ii]d)\.(?:\[\d+\])?\Z|(?<=\.)\.\Z", "", words)
    return tuple(re.split(r"; (?![^()]*\))", words))


# Citations in brackets.

_NO_AUTHOR = (
    rf"{_MONTH}|(?:Spring|Summer|Autumn|Fall|Winter|In|Since|From|Until|Before|After|By|Born|Died"
    r"|Est|FY|Stand|Seit|Ab|Bis|Januar|Februar|März|Mai|Juni|Juli|Oktober|Dezember)\b"
)
_AUTHOR = rf"(?!{_NO_AUTHOR})(?:(?:van|von|de|der)\s+){{0,2}}[A-ZÀ-Þ][^\W\d]*(?:['’-][^\W\d]+)?"
_AUTHORS = rf"{_AUTHOR}(?:(?:,?\s+(?:and|und|&)\s+|,?\s+|/){_AUTHOR}){{0,5}}(?:\s+et\s+al\.?)?"
_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?"
_PLACE = r"(?:[,:]\s*(?:(?:pp?|S|ch)\.\s*)?\d+(?:[–-]\d+)?(?:\s?ff?\.)?)"
_YEARS = rf"(?:{_YEAR}|n\.d\.|in\s+press)(?:,\s*{_YEAR})*{_PLACE}?"
_AUTHOR_AND_YEAR = re.compile(rf"\s*(?:{_SIGNAL})?{_AUTHORS},?\s+{_YEARS}")
_YEAR_ALONE = re.compile(_YEARS)
_AUTHORS_BEFORE = re.compile(
    rf"\b(?:{_AUTHOR},\s+){{0,3}}(?:{_AUTHOR},?\s+(?:and|und|&)\s+)?{_AUTHOR}(?:\s+et\s+al\.?)?\s\Z"
)
_NAMES_AN_AUTHOR = re.compile(r"(?:al\.?|\b(?i:according\s+to|by|see|laut|nach)\s+\S+)\s\Z")
_REPORTS = re.compile(
    r"\s+(?:\w+ly\s+|also\s+|ha(?:s|ve)\s+)?"
    r"(?:argu|claim|conclu|[fF]ind|found|not[ei]|observ|propos|report|sa[yi]|show|stat|suggest"
    r"|wr[io]t|demonstrat|describ|estimat|point|zeig|schreib|beton|fand)"
)
_LOOK_BACK = 150


def _citing_brackets(text: str, references: Sequence[Fragment]) -> Iterator[Citation]:
    for match in _IN_BRACKETS.finditer(text):
        (start, end), inside = match.span(), match[0][1:-1]
        before = text[max(0, start - _LOOK_BACK) : start]
        if _NOTE_ON_A_QUOTATION.fullmatch(match[0]):
            yield Citation(_with_space(text, start), end, ())
        elif all(map(_AUTHOR_AND_YEAR.fullmatch, inside.split(";"))) or _only_cites(
            text, start + 1, end - 1, references
        ):
            yield Citation(_with_space(text, start), end, _sources(inside))
        elif _YEAR_ALONE.fullmatch(inside):
            authors = _AUTHORS_BEFORE.search(before)
            # In "France (2019) and Spain (2020)" the years are part of the claim.
            is_work = not inside.isdigit() or _NAMES_AN_AUTHOR.search(before)
            if authors and (is_work or _REPORTS.match(text, end)):
                yield Citation(_with_space(text, start), end, _sources(authors[0] + match[0]))


def _with_space(text: str, start: int) -> int:
    """Where a citation starts, with the space or the line break before it."""
    is_spaced = start > 1 and text[start - 1].isspace() and not text[start - 2].isspace()
    return start - is_spaced


_NUMBER = r"[1-9]\d{0,2}"
_NUMBERS = re.compile(rf"\[{_NUMBER}(?:\s?[,;–-]\s?{_NUMBER}){{0,20}}\](?!\()")
_NEXT_NUMBERS = re.compile(rf"(?:(?:,\s?|[–-])?{_NUMBERS.pattern}){{0,20}}")
_GOVERNING = re.compile(r"\b(?i:in|by|of|from|to|with|see|and|than|unlike|ref\.?)\s\Z")
# As in "F [4,162]", or the median in "3.2 [3] days".
_MATHEMATICS = re.compile(
    r"(?:\b(?:range|interval|vector|list|array|CI|IQR|[A-Za-z]|\d{1,3})|[=∈])\s?\Z"
)


def _numbers(text: str) -> Iterator[Citation]:
    for match in _NUMBERS.finditer(text):
        start, before = match.start(), text[max(0, match.start() - 12) : match.start()]
        # At the start of a line, it labels a note or an entry in a list of references.
        if before.rpartition("\n")[2].strip() and not _MATHEMATICS.search(before):
            end = (_NEXT_NUMBERS.match(text, match.end()) or match).end()
            is_needed = bool(_GOVERNING.search(before))
            first = start if is_needed else _with_space(text, start)
            yield Citation(first, end, _sources(text[start:end]), is_needed)


# Legal references within a sentence.

_PARTY = r"[A-Z][\w.'’-]*(?:,?\s+(?:(?:of|the|&)\s+)*[A-Z][\w.'’-]*){0,6}"
# These have a capital because they open the sentence, and are no part of a name.
_BEFORE_A_CASE = (
    "After|Although|And|As|Because|Before|Both|But|By|Cf|Compare|Despite|Either|Even|Following|For"
    "|From|Given|If|In|Like|Neither|Nor|Only|See|Since|So|Then|Though|Thus|Under|Unless|Unlike"
    "|Until|When|Whereas|While|With|Yet"
)
_FIRST_PARTY = rf"(?!(?:{_BEFORE_A_CASE})\b)(?:[A-Z][\w'’-]*(?:(?<!\w{{5}})\.)?\s+(?:&\s+)?){{1,5}}"
_CASE_BEFORE = re.compile(rf"\b{_FIRST_PARTY}v\.?\s+{_PARTY},?\s+\Z")
_SIGNAL_BEFORE = re.compile(rf"[,;]\s+({_SIGNAL})\Z")
_COMMA_BEFORE = re.compile(r"[,;]\s+\Z")
_PAUSE = re.compile(r"\s*(?:[.,;:)]|\Z)")
_COMMA_BEFORE_A_VERB = re.compile(
    r",(?=\s+(?:is|are|was|were|ha[sd]|have|made|held|(?!as\b|its\b|this\b|thus\b)[a-z]+(?:s|ed))\b)"
)
# The phrases that a sentence can do without, if they hold nothing but a reference.
_AS_BEFORE = re.compile(r",\s+as\s+\Z")
_SAYS = re.compile(r"\s+(?:require|provide|say|state|hold|show|direct|allow|permit)s(?:,|(?=[.;]))")
_RULE_BEFORE = re.compile(
    r"\b[Tt]he\s+(?:rule|test|standard|holding|ruling|decision|definition|exception)(\s+in\s+)\Z"
)


def _within_sentences(text: str, references: Sequence[Fragment]) -> Iterator[Citation]:
    for start, end in _parallel(text, references):
        shift = max(0, start - _LOOK_BACK)
        before = text[shift:start]
        case = _CASE_BEFORE.search(before) if " v" in before else None
        named = shift + case.start() if case else start
        sources, pauses = _sources(text[named:end]), _PAUSE.match(text, end)
        if pauses and (signal := _SIGNAL_BEFORE.search(text, shift, named)):
            sources = _sources(text[signal.start(1) : end])
            yield Citation(signal.start(), _with_comma(text, end), sources)
        elif (pauses or case) and (comma := _COMMA_BEFORE.search(text, shift, start)):
            yield Citation(comma.start(), _with_comma(text, end), sources)
        elif (lead := _AS_BEFORE.search(text, shift, start)) and (says := _SAYS.match(text, end)):
            yield Citation(lead.start(), says.end(), sources)
        elif rule := _RULE_BEFORE.search(text, shift, start):
            yield Citation(rule.start(1), end, sources)
        else:
            yield Citation(start, end, sources, is_needed=True)


def _parallel(text: str, references: Sequence[Fragment]) -> list[Fragment]:
    """References as one where only a comma parts them, as when two reporters have one case."""
    return list(united(references, lambda start, end: text[start:end].strip() == ","))


def _with_comma(text: str, end: int) -> int:
    """Where a citation ends, with the comma that would else part a subject from its verb."""
    return end + bool(_COMMA_BEFORE_A_VERB.match(text, end))
