"""A discussion from Kialo, as its export to a text file has it.

Each claim has a number such as 1.2.3, which names its parent, and a label that says on which side
of the parent it is. Its words follow on the same line or on the next ones.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from argmine.document.model import Connector, Link, Stance, Statement
from argmine.errors import ArgmineError
from argmine.formats.assembly import Imported, Item, Relation, Unit, assemble, check_text
from argmine.formats.foreign_file import ForeignFile
from argmine.text.decoding import canonical
from argmine.text.words import shorten

# The labels are in the language of the discussion.
_SIDES: Mapping[str, Link] = {
    **dict.fromkeys(("pro", "pour"), Connector()),
    **dict.fromkeys(("con", "contra", "contre", "kontra"), Stance()),
}
_THESES = ("thesis", "these", "thèse", "tesis")
_QUESTIONS = ("question", "frage", "pregunta")
_MOST_LINKS = 10  # from a link to a link

_CLAIM = re.compile(r"^[ \t]*(1(?:\.\d{1,6})*)\.(?:[ \t]+(\w{1,20}) ?:)?(?=\s|\Z)", re.MULTILINE)
_SIGN = re.compile(rf"^[ \t]*1(?:\.\d+)+\. (?:{'|'.join(_SIDES)}) ?:", re.MULTILINE | re.IGNORECASE)
_LABELLED = re.compile(
    rf"^[ \t]*(\d+(?:\.\d+)+)\.?[ \t]*(?:{'|'.join([*_SIDES, *_THESES])}) ?:",
    re.MULTILINE | re.IGNORECASE,
)
_TITLE = re.compile(r"\s*[^\n:]{1,40}:\s*(.*)")
_SOURCES = re.compile(r"^(?!\d)[^\n:]{1,40}:[^\S\n]*\n\s*(?=\[\d+\] )", re.MULTILINE)
_SOURCE = re.compile(r"^[ \t]*\[(\d+)\] +(.*)", re.MULTILINE)
_SOURCE_MARK = re.compile(r" ?(?<!\\)\[(\d+)\]")
_LINK = re.compile(r"(?<!\\)\[((?:\\.|[^\[\]\\])*)\]\(((?:\\.|[^\s()\\]|\([^\s()]*\))+)\)")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_LINKED_CLAIM = re.compile(r"-> \w+ (1(?:\.\d+)*)\.?")
_OTHER_DISCUSSION = re.compile(r"\A-> \w+ (\w+ #\d+): *(?:1(?:\.\d+)*\. )?")


@dataclass(frozen=True)
class _Claim:
    number: str
    label: str
    words: str

    @property
    def parent(self) -> str:
        return self.number.rpartition(".")[0]

    @property
    def stands_for(self) -> str:
        """A claim that is used in several places is written out in one of them."""
        return linked[1] if (linked := _LINKED_CLAIM.fullmatch(self.words)) else ""


def is_kialo(file: ForeignFile) -> bool:
    if file.starts_with("Discussion Title:"):
        return True
    return file.path.suffix.lower() == ".txt" and bool(_SIGN.search(file.text))


def read_kialo(file: ForeignFile) -> Imported:
    """The text has each claim as a paragraph. A thesis is a main claim."""
    file.check_count("\n")
    check_text(export := canonical(file.text))
    body, sources = _split_off_sources(export)
    opening, claims = _claims(body, file)
    questions = {
        each.parent for each in claims.values() if each.label not in _SIDES and each.parent
    } - {each.parent for each in claims.values() if each.label in _SIDES}

    units, others, start = [], [], 0
    for number, claim in claims.items():
        if claim.stands_for:
            others.append(_linked_item(claim, claims))
        elif number in questions:
            others.append(Item(number, "unit", "left_out", "a question, which is in the note"))
        else:
            statement = _statement(claim.words, sources)
            span = ((start, start + len(statement.text)),)
            units.append(Unit(number, statement, span, main_claim=claim.label not in _SIDES))
            start += len(statement.text) + 2
    text = "\n\n".join(unit.statement.text for unit in units) + "\n"
    imported = assemble(text, units, list(_relations(claims)), others)

    title = _TITLE.match(opening)
    background = opening[title.end() :] if title else opening
    notes = [background.strip(), *(claims[n].words for n in claims if n in questions)]
    document = replace(
        imported.document,
        title=title[1].strip() if title else "",
        note="\n".join(filter(None, notes)),
    )
    return replace(imported, document=document)


def _split_off_sources(export: str) -> tuple[str, dict[str, str]]:
    """The export up to the list that follows its last claim, and that list by number."""
    last = max((head.start() for head in _LABELLED.finditer(export)), default=0)
    if not (heading := _SOURCES.search(export, last)):
        return export, {}
    return export[: heading.start()], dict(_SOURCE.findall(export[heading.end() :]))


def _claims(body: str, file: ForeignFile) -> tuple[str, dict[str, _Claim]]:
    """What comes before the first claim, and the claims by number."""
    heads = list(_CLAIM.finditer(body))
    # The background may have a numbered list, so the root is the last "1." before its children.
    first = next((n for n, head in enumerate(heads) if head[1] != "1"), len(heads))
    if not first:
        raise ArgmineError(
            "it has no thesis with the number 1. Export the whole discussion as text.", file.path
        )
    # Further down, a claim's own words may have such a list.
    heads = [heads[first - 1], *(head for head in heads[first:] if head[1] != "1")]
    for line in _LABELLED.finditer(body, heads[0].start()):
        if not _CLAIM.match(body, line.start()):  # it would pass for words of the claim above
            raise ArgmineError(
                f"the claim {shorten(line[1])} is not numbered as in '1.2.3. Pro:'. Begin its "
                "number with 1, and end it with a dot and a space.",
                file.path,
                body.count("\n", 0, line.start()) + 1,
            )
    claims: dict[str, _Claim] = {}
    ends = [*(head.start() for head in heads[1:]), len(body)]
    for head, end in zip(heads, ends, strict=True):
        label = (head[2] or "").lower()
        is_known = label in (*_SIDES, *_THESES, *_QUESTIONS)
        start = head.end() if is_known else head.end(1) + 1
        claim = _Claim(head[1], label if is_known else "", " ".join(body[start:end].split()))
        if fault := _fault(claim, claims):
            raise ArgmineError(fault, file.path, body.count("\n", 0, head.start()) + 1)
        claims[claim.number] = claim
    return body[: heads[0].start()], claims


def _fault(claim: _Claim, earlier: Mapping[str, _Claim]) -> str:
    if claim.number in earlier:
        return f"the number {claim.number} is used twice. Put each discussion in a file of its own."
    # Only the answers to a question have no side, and the first child shows if the root is one.
    sibling = earlier.get("1.1", claim)
    is_thesis = claim.parent == "1" and sibling.label not in _SIDES
    is_unknown = not claim.label and re.match(r"\w+ ?: ", claim.words)
    if claim.parent and claim.label not in _SIDES and (is_unknown or not is_thesis):
        return (
            f"“{shorten(claim.words, 30)}” is on no side that argmine knows. Put 'Pro:' or 'Con:' "
            "after the number of each claim."
        )
    return ""


def _statement(words: str, sources: Mapping[str, str]) -> Statement:
    """A claim without its markup. What it links to, it cites."""
    cites = [address for _, address in _LINK.findall(words)]
    words = _LINK.sub(r"\1", words)
    cites += [sources[number] for number in _SOURCE_MARK.findall(words) if number in sources]
    words = _SOURCE_MARK.sub(lambda mark: "" if mark[1] in sources else mark[0], words)
    elsewhere = _OTHER_DISCUSSION.match(words)
    return Statement(
        _ESCAPE.sub(r"\1", _OTHER_DISCUSSION.sub("", words)).strip(),
        cites=tuple(dict.fromkeys(_ESCAPE.sub(r"\1", each).strip() for each in cites)),
        note=f"from {elsewhere[1]}" if elsewhere else "",
    )


def _linked_item(claim: _Claim, claims: Mapping[str, _Claim]) -> Item:
    if _written_out(claim.number, claims) in claims:
        return Item(claim.number, "unit", "merged", "a claim that is linked from another place")
    return Item(claim.number, "unit", "left_out", "a link to a claim that is not in the file")


def _written_out(number: str, claims: Mapping[str, _Claim]) -> str:
    """Where the words of a claim are. Empty if its links go round in a circle, or on and on."""
    for _ in range(_MOST_LINKS):
        if number not in claims or not claims[number].stands_for:
            return number
        number = claims[number].stands_for
    return ""


def _relations(claims: Mapping[str, _Claim]) -> Iterator[Relation]:
    for number, claim in claims.items():
        if claim.label in _SIDES:
            source, target = (_written_out(each, claims) for each in (number, claim.parent))
            yield Relation(f"{number} {claim.label}", _SIDES[claim.label], [source], [target])
