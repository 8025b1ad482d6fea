"""What a release keeps to itself: private remarks, the annotators' names, and perhaps the texts."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal
from unicodedata import normalize

import regex

from argmine.document.fields import Field, Trait, fields_of
from argmine.document.ids import PREFIXES, next_id, renamed
from argmine.document.model import MAIN, Document, Issue, Line, Record, Statement
from argmine.document.readings import every_entry
from argmine.document.spans import Place, Quoter, map_quoting
from argmine.document.voices import ANALYST, authors_only
from argmine.storage.disk import folded, numbered
from argmine.text.quotes import quote_for, words_at
from argmine.text.words import as_sentence

Private = Literal["notes", "x-keys", "assessments", "critique"]
# It stands wherever a file needs words, and the release may not give them.
WITHHELD = "[withheld]"

_NEEDED = {(Statement, "text"), (Issue, "text"), (Line, "name")}
_QUOTES = ("span", "cue")
# Fields with terms that a team has coined.
_TERMS = ("labels", "drafted_by", "kind", "rule", "question", "questions")
_NO_WORDINGS = ("source_sha256", "annotator", "drafted_by")
# The tool's own memory of what was deleted or turned down, in the words of the text.
_HISTORY = regex.compile("retired_.*|dismissed|rejected")
_PLAIN_ID = regex.compile("[A-Z]{1,2}[0-9]+")
# A name is a word of its own: "ana" is in "ana_2" but not in "banana", and "a1" is not in "a12".
_NAME = r"(?fi)(?<!\p{Cased})\L<names>(?!\p{Cased}|(?<=\d)\d)"
# So many bytes of letters and digits in a row make a run of the text. A label gets more, since a
# long word such as "consequences" is a category, even in a text that uses it.
_RUN_IN_NAME, _RUN_IN_LABEL = 10, 16

_X_KEYS = Field("extra", {}, Mapping, Trait.PROSE | Trait.REMARK)


def without_private(document: Document, keep: Collection[Private]) -> Document:
    """Without notes, `x-` keys, assessments and the analyst's critique, but for those to keep."""

    def change(kind: type[Record], field: Field, value: Any) -> Any:
        if kind is Document and _HISTORY.fullmatch(field.name):
            return field.default
        if field is _X_KEYS:
            return value if "x-keys" in keep else {}
        if field.name == "assessment":
            return value if "assessments" in keep else None
        # An assessment or a judgement that stays has its reasoning.
        is_note = field.has(Trait.REMARK) and field.name not in ("name", "reasoning")
        return field.default if is_note and "notes" not in keep else value

    kept: Document = _changed(document if "critique" in keep else authors_only(document), change)
    return kept


# The annotators' names.


@dataclass(frozen=True)
class Pseudonyms:
    """A pseudonym for each way in which an annotator is named, in its `folded` form."""

    by_name: Mapping[str, str]
    # The names that the texts use too, as they spell them. In a wording, "will" is such a word.
    in_texts: frozenset[str] = frozenset()

    @classmethod
    def of(cls, people: Iterable[Sequence[str]], texts: Iterable[str]) -> "Pseudonyms":
        """Each person comes with their names, such as ("ana", "Ana Ruiz"), and may come again."""
        by_name: dict[str, str] = {}
        for names in people:
            parts = (part for name in names for part in regex.findall(r"\p{Lu}\p{L}{2,}", name))
            keys = [folded(name.strip()) for name in names if name.strip()]
            new = f"annotator-{len(set(by_name.values())) + 1}"
            pseudonym = next((by_name[key] for key in keys if key in by_name), new)
            for key in (*keys, *map(folded, parts)):
                by_name.setdefault(key, pseudonym)
        pattern = cls(by_name).pattern
        return cls(by_name, frozenset(name for text in texts for name in pattern.findall(text)))

    @cached_property
    def pattern(self) -> "regex.Pattern[str]":
        """A number or a single letter names nobody, and may well be a label."""
        names = (name for name in self.by_name if regex.search(r"\p{L}.|.\p{L}", name))
        spellings = [normalize(form, name) for name in names for form in ("NFC", "NFD")]
        return regex.compile(_NAME, names=spellings) if spellings else regex.compile("(?!)")

    def in_words(self, words: str, but: Container[str] = ()) -> str:
        def pseudonym(found: "regex.Match[str]") -> str:
            return found[0] if found[0] in but else self.by_name.get(folded(found[0]), "annotator")

        return self.pattern.sub(pseudonym, words)

    def in_document(self, document: Document) -> Document:
        ids = set(filter(_PLAIN_ID.fullmatch, document.mentions))  # the stance A1 is not "a1"
        ordinary = ids | self.in_texts

        def change(kind: type[Record], field: Field, value: Any) -> Any:
            if field.name == "annotator":
                return self.by_name.get(folded(value.strip()), "")
            if field.name in _TERMS or field.has(Trait.REMARK):
                return _strings(value, lambda words: self.in_words(words, but=ids))
            if field.has(Trait.PROSE) and not (field.bookkeeping or field.name in _QUOTES):
                return _strings(value, lambda words: self.in_words(words, but=ordinary))
            return value

        return _with_plain_names(_changed(document, change), self.pattern.search)


def _with_plain_names(document: Document, tells: Callable[[str], object]) -> Document:
    """Number the entries and the readings whose names would tell something."""
    records = {**every_entry(document), **document.lines, **document.issues, **document.judgements}
    for id, record in records.items():
        if tells(id) and not _PLAIN_ID.fullmatch(id):
            document = renamed(document, {id: next_id(document, PREFIXES[type(record)])})
    free = (name for name in numbered("reading") if name not in document.readings)
    readings = {
        next(free) if tells(name) and name != MAIN else name: reading
        for name, reading in document.readings.items()
    }
    return replace(document, readings=readings)


# The words of the text.


def without_words(document: Document, listed: Container[str]) -> Document:
    """Offsets, links, labels and ratings alone. The labels that are `listed` quote nothing.

    Speakers and origins are numbered, since it matters which statements share one.
    """
    text, numbers = _squeezed(document.text or ""), dict[str, int]()

    def label(word: str) -> str:
        return WITHHELD if word not in listed and _has_run(word, text, _RUN_IN_LABEL) else word

    def change(kind: type[Record], field: Field, value: Any) -> Any:
        if (kind, field.name) in _NEEDED:
            return WITHHELD
        if field.name == "labels":
            return {name: label(each) for name, each in value.items() if label(name) == name}
        if field.name in ("speaker", "origin"):
            number = numbers.setdefault(value, len(numbers) + 1)
            return ANALYST if folded(value.strip()) == ANALYST else f"{field.name}-{number}"
        is_wording = field.has(Trait.PROSE) and field.name not in _NO_WORDINGS
        return field.default if is_wording or field.name == "candidates" else value

    return replace(_with_plain_names(_changed(document, change), bool), text=None)


def quotes_text(name: str, text: str) -> bool:
    """Whether a document is called after words of its text, as by its title."""
    length = min(len(_squeezed(name)), _RUN_IN_NAME)
    return any(map(str.isalpha, name)) and _has_run(name, _squeezed(text), length)


def _has_run(words: str, squeezed_text: bytes, length: int) -> bool:
    own = _squeezed(words)
    return any(own[at : at + length] in squeezed_text for at in range(len(own) - length + 1))


def _squeezed(words: str) -> bytes:
    """Letters and digits alone, without case or accents, as a file's name may have them."""
    return regex.sub(r"[^\p{L}\p{N}]+", "", normalize("NFKD", words.casefold())).encode()


def with_words_again(document: Document) -> Document:
    """A document that was released without its text, now with the words that its offsets select."""
    text = document.text or ""

    def worded(_: Place, entry: Quoter) -> Quoter:
        if not (isinstance(entry, Statement) and entry.text == WITHHELD and entry.at):
            return entry
        wording = as_sentence(words_at(text, entry.at))
        return replace(entry, text=wording, span=quote_for(text, entry.at))

    return map_quoting(document, worded)


# Walking over a document.

_Change = Callable[[type[Record], Field, Any], Any]


def _changed(value: Any, change: _Change) -> Any:
    """Apply a function to each field that is set, at any depth. `x-` keys count as one field."""
    if isinstance(value, Record):
        kind = type(value)
        values = {
            name: _changed(own, change) if field.records or field.is_section else own
            for name, field in fields_of(kind).items()
            if (own := getattr(value, name)) != field.default
        }
        fields = {**fields_of(kind), "extra": _X_KEYS}
        values |= {"extra": value.extra} if value.extra else {}
        return replace(value, **{n: change(kind, fields[n], own) for n, own in values.items()})
    if isinstance(value, Mapping):
        return {key: _changed(each, change) for key, each in value.items()}
    return tuple(_changed(each, change) for each in value)


def _strings(value: Any, change: Callable[[str], str]) -> Any:
    """Apply a function to each string in plain data, and to each key."""
    if isinstance(value, Mapping):
        return {_strings(key, change): _strings(each, change) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_strings(each, change) for each in value]
    return change(value) if isinstance(value, str) else value
