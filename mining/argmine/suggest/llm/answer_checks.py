"""From a model's answer to entries that stand on the text's own words and pass D5.

An answer is only data, whatever the text told the model. What fails a check is left out.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from argmine.document.checks import validate
from argmine.document.ids import renamed
from argmine.document.labels import lists_for
from argmine.document.mentions import without
from argmine.document.model import (
    MAIN,
    AnyEntry,
    Candidate,
    Connector,
    Document,
    Entries,
    Link,
    Reading,
    Stance,
    Statement,
)
from argmine.document.traversal import support_circles
from argmine.document.voices import is_analysts
from argmine.edits.statements import wording
from argmine.suggest.llm.parts import Part, by_kind
from argmine.suggest.llm.prompting import ENTRIES, Json, Task, entries_of, filled, id_of
from argmine.text.prose import speaker_of
from argmine.text.quotes import Span, find, tokens_of, words_at
from argmine.text.words import OTHER_STOPS, has_words, printable, shorten

_ID = re.compile(r"\w{1,20}")
_NUMBER = re.compile(r"\d+")
_DIGITS = re.compile(r"\d{1,9}")
_EDGE_MARKS = f" .,;:!?\"'“”‘’{OTHER_STOPS}，"
_SENTENCES_IN_A_QUOTE = 3
_LONGEST_WHY = 200
_LONGEST_SPEAKER = 100
# Words count as the same if they begin alike, which allows for their endings.
_STEM = 4
_LEAST_SHARE_FROM_THE_TEXT = 1 / 3


@dataclass(frozen=True)
class Flaw:
    """Why something was left out. The message goes back to the model."""

    kind: str  # a noun that can be counted
    message: str


@dataclass(frozen=True)
class Checked:
    """What is sound in an answer, under the answer's own IDs. Nothing is marked `proposed` yet."""

    entries: Document
    same: Sequence[Sequence[str]]
    flaws: Sequence[Flaw]


def checked(answer: Json, task: Task, part: Part) -> Checked:
    return _Reader({key: answer.get(key) for key in task.lists}, part).read()


class _FlawError(Exception):
    """One entry of an answer cannot be used."""


class _Reader:
    def __init__(self, answer: Json, part: Part) -> None:
        self._answer, self._part = answer, part
        self._flaws: list[Flaw] = []
        self._taken = set(part.names)
        self._worded: dict[Span, str] = {}

    def read(self) -> Checked:
        statements: dict[str, Statement] = {}
        for entry in self._entries("statements", "statement", self._answer):
            try:
                id = self._new_id(entry)
                statements[id] = self._labelled(self._statement(entry), entry)
            except _FlawError as error:
                self._flaw("statement", entry, error)
        links = self._links(self._answer)
        connectors, stances = by_kind(links)
        readings = self._entries("readings", "reading", self._answer)
        entries = Document(
            main_claims=tuple(self._main_claims({*statements, *self._part.known.statements})),
            statements=statements,
            candidates=self._cues({**self._part.known.links, **links}),
            connectors=connectors,
            stances=stances,
            readings={f"R{n}": self._reading(each) for n, each in enumerate(readings, 1)},
        )
        same = list(self._entries("same", "group", self._answer))
        entries, flaws = sound(entries, self._part.known)
        return Checked(entries, same, [*self._flaws, *flaws])

    def _entries(self, key: str, kind: str, holder: Json) -> Iterator[Any]:
        """The entries of a list that have the right shape."""
        from jsonschema import Draft202012Validator

        validator = Draft202012Validator(ENTRIES[key])
        for entry in map(_with_numbers, map(filled, entries_of(holder, key))):
            if misfit := next(validator.iter_errors(entry), None):
                self._flaw(kind, entry, f"{misfit.json_path}: {shorten(misfit.message, 200)}.")
            else:
                yield entry

    def _flaw(self, kind: str, entry: object, fault: object) -> None:
        name = shorten(id_of(entry), 20) or f"A {kind}"
        self._flaws.append(Flaw(kind, _plain(f"{name}: {fault}")))

    def _new_id(self, entry: Json) -> str:
        if not _ID.fullmatch(id := id_of(entry)) or id in self._taken:
            raise _FlawError("it needs an ID that nothing else has, such as S1 or L1.")
        self._taken.add(id)
        return id

    def _statement(self, entry: Json) -> Statement:
        words = _plain(entry.get("text", ""))
        speaker = shorten(_plain(entry.get("speaker", "")), _LONGEST_SPEAKER)
        if is_analysts(Statement(speaker=speaker)):  # that name is kept for the annotator
            speaker = f"{speaker} (in the text)"
        if not (entry.get("quote") or entry.get("sentence")):
            if not has_words(words):
                raise _FlawError("it has neither a quote nor a text.")
            if fault := self._new_number(words):
                raise _FlawError(fault)
            return Statement(words, reconstructed=True, speaker=speaker)
        text = self._part.text
        span = anchor(self._part, int(entry.get("sentence", 0)), entry.get("quote", ""))
        if words and (fault := self._new_number(words) or self._foreign(words)):
            self._flaw("wording", entry, fault)
            words = ""
        words = words if has_words(words) else wording(text, span)
        if self._worded.setdefault(span, words) != words:
            raise _FlawError("another statement has the same quote. Quote only this one's words.")
        speaker = speaker or speaker_of(text, span)
        return Statement(words, words_at(text, span), span, speaker=speaker)

    def _labelled(self, record: AnyEntry, entry: Json) -> AnyEntry:
        """A label that is not in the project's list is left out, and its entry stays."""
        said, labels = entry.get("labels"), {}
        for name, values in lists_for(record, self._part.labels).items():
            value = str(said.get(name) or "").strip() if isinstance(said, dict) else ""
            alike = [each for each in values if each.casefold() == value.casefold()]
            if alike:
                labels[name] = value if value in alike else alike[0]
            elif value:
                self._flaw("label", entry, f"its {name} must be one of: {', '.join(values)}.")
        return replace(record, labels=labels)

    def _new_number(self, words: str) -> str:
        new = [each for each in _NUMBER.findall(words) if each not in self._numbers]
        return (
            f"its text has the number {shorten(new[0])}, which the author does not." if new else ""
        )

    def _foreign(self, words: str) -> str:
        stems = _stems(words)
        if len(stems & self._own_stems) >= _LEAST_SHARE_FROM_THE_TEXT * len(stems):
            return ""
        return "its text is far from the author's words. Keep to them, and to their language."

    @cached_property
    def _source(self) -> str:
        part = self._part
        known = (each.text for each in part.known.statements.values())
        return " ".join([words_at(part.text, (*part.before, *part.sentences)), *known])

    @cached_property
    def _numbers(self) -> set[str]:
        return set(_NUMBER.findall(self._source))

    @cached_property
    def _own_stems(self) -> set[str]:
        return _stems(self._source)

    def _links(self, holder: Json) -> dict[str, Link]:
        links = {}
        for entry in self._entries("links", "link", holder):
            try:
                id = self._new_id(entry)
                links[id] = self._labelled(_link(entry), entry)
            except _FlawError as error:
                self._flaw("link", entry, error)
        return links

    def _main_claims(self, statements: Collection[str]) -> Iterator[str]:
        for id in dict.fromkeys(self._entries("main_claims", "main claim", self._answer)):
            if id in statements:
                yield id
            else:
                self._flaw("main claim", None, f"{shorten(id, 20)} is not a statement.")

    def _reading(self, entry: Json) -> Reading:
        # A link that a reading drops may come back in it under the same ID.
        links = entry.get("links", ())
        ids: dict[str | None, str] = {id: f"{id}_{len(self._taken)}" for id in map(id_of, links)}
        own = [{**each, "id": ids[id_of(each)]} for each in links]
        own = [{**each, "target": ids.get(each.get("target"), each.get("target"))} for each in own]
        connectors, stances = by_kind(self._links({"links": own}))
        added = Entries(connectors=connectors, stances=stances)
        return Reading(add=added, drop=tuple(entry.get("drop", ())), **_grounds(entry))

    def _cues(self, links: Mapping[str, Link]) -> tuple[Candidate, ...]:
        """A cue that the answer passes over keeps the disposition that the rules think likely."""
        said = {id_of(each): each for each in self._entries("cues", "cue", self._answer)}
        numbered = enumerate(self._part.cues, 1)
        return tuple(_cue(cue, said.get(f"C{number}", {}), links) for number, cue in numbered)


def _with_numbers(entry: Any) -> Any:
    """A chat may put a number in quotes, which leaves no doubt about what it means."""
    if not isinstance(entry, dict):
        return entry
    quoted = (key for key in ("sentence", "certainty") if _DIGITS.fullmatch(str(entry.get(key))))
    return {**entry, **{key: int(entry[key]) for key in quoted}}


def anchor(part: Part, number: int, quote: str) -> Span:
    """The one place where a quote begins in a sentence. It may run on into the next ones."""
    if not 1 <= number <= len(part.sentences):
        raise _FlawError(f"there is no sentence {number}. Name the one in which its quote begins.")
    if not has_words(quote):
        raise _FlawError("its quote has no words.")
    sentences = part.sentences[number - 1 : number - 1 + _SENTENCES_IN_A_QUOTE]
    (start, end), (_, furthest) = sentences[0], sentences[-1]
    for stop in (end, furthest):
        # Models like to close a clause with a full stop.
        for words in (quote, quote.strip(_EDGE_MARKS)):
            spans = [s for s in find(part.text[start:stop], words) if start + s[0][0] < end]
            if len(spans) == 1:
                return tuple((start + first, start + last) for first, last in spans[0])
            if spans:
                raise _FlawError(f"its quote fits several places in sentence {number}. Quote more.")
    raise _FlawError(f'"{shorten(quote)}" is not in sentence {number}. Copy the exact words.')


def _link(entry: Json) -> Link:
    sources, target = (
        list(dict.fromkeys(filter(None, entry.get("sources", ())))),
        entry.get("target"),
    )
    if not (sources and target and "type" in entry):
        raise _FlawError("it needs sources, a type and a target.")
    first, *joint = sources
    if entry["type"] != "supports":
        outweighed = entry.get("outweighed", False) and entry["type"] != "explains"
        return Stance(
            entry["type"], first, target, tuple(joint), outweighed=outweighed, **_grounds(entry)
        )
    lever = "" if entry.get("lever") == first else entry.get("lever", "")
    return Connector(target, first, lever, tuple(j for j in joint if j != lever), **_grounds(entry))


def _grounds(entry: Json) -> dict[str, Any]:
    certainty = entry["certainty"] / 10 if entry.get("certainty") is not None else None
    return {"certainty": certainty, "why": shorten(_plain(entry.get("why", "")), _LONGEST_WHY)}


def _cue(cue: Candidate, entry: Json, links: Mapping[str, Link]) -> Candidate:
    role, id = entry.get("role", cue.likely), entry.get("link", "")
    link = links.get(id) if role in ("connector", "lever", "stance") else None
    if isinstance(link, Stance):
        return replace(cue, likely="stance", stance=id)
    if link and role == "lever" and link.lever_statement:
        return replace(cue, likely="lever", connector=id, statement=link.lever_statement)
    return replace(cue, likely="connector", connector=id) if link else replace(cue, likely=role)


def _plain(words: str) -> str:
    return printable(" ".join(words.split())).encode(errors="replace").decode()


def _stems(words: str) -> set[str]:
    return {token[:_STEM] for token in tokens_of(words) if has_words(token)}


def sound(own: Document, known: Entries) -> tuple[Document, list[Flaw]]:
    """The entries without those that D5 finds fault with, once they stand beside the known ones."""
    flaws = []
    while found := dict(_findings(own, known)):
        flaws += [flaw for flaw in found.values() if flaw]
        readings = {name: each for name, each in own.readings.items() if name not in found}
        own = replace(without(own, found.keys()), readings=readings)
        own = renamed(own, dict.fromkeys(found, ""))
    return own, flaws


def _findings(own: Document, known: Entries) -> Iterator[tuple[str, Flaw | None]]:
    """Each entry or reading that has to go, with no flaw if nothing is lost by that."""
    whole = Document(
        main_claims=own.main_claims,
        statements={**known.statements, **own.statements},
        connectors={**known.connectors, **own.connectors},
        stances={**known.stances, **own.stances},
        readings={MAIN: Reading(), **own.readings},
    )
    for finding in validate(whole):
        is_repeat = finding.code in ("duplicate-connector", "duplicate-stance")
        if finding.reading and (finding.severity == "error" or finding.code == "circular-support"):
            yield finding.reading, Flaw("reading", _plain(f"In a reading, {finding.message}"))
        elif (is_repeat or finding.severity == "error") and not finding.reading:
            id = str(finding.place[1])
            if entry := own.get(id):
                kind = "statement" if isinstance(entry, Statement) else "link"
                yield id, None if is_repeat else Flaw(kind, _plain(finding.message))
    for name, reading in own.readings.items():
        if not (reading.drop or reading.add.entries):
            yield name, None
    # D5 lets a person record these two, as an author may really argue so.
    for id, stance in own.stances.items():
        if stance.target in (id, *stance.inputs):
            yield id, Flaw("link", _plain(f"{id} sets {stance.target} against itself."))
    for circle in support_circles(whole):
        if ours := [id for id in reversed(circle) if id in own.connectors]:
            weakest = min(ours, key=lambda id: own.connectors[id].certainty or 0)
            message = f"{shorten(', '.join(circle))} run in a circle. Turn or re-aim one of them."
            yield weakest, Flaw("link", message)
