"""The requests that draft a text: one for each part in turn, then repairs and joins at once.

The parts are told only what first answers said. So no request depends on a repair or a join, and
where a person carries the requests, a draft is whole without those and loses nothing by them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from argmine.document.ids import renamed
from argmine.document.labels import LabelLists
from argmine.document.mentions import without
from argmine.document.model import Candidate, Document, Graph, Reading, Statement
from argmine.errors import ArgmineError
from argmine.suggest.llm.answer_checks import Checked, Flaw, checked, sound
from argmine.suggest.llm.asking import Answer, Asker, Fault, Request, require_answered
from argmine.suggest.llm.parts import Cutter, Outline, Part
from argmine.suggest.llm.prompting import (
    DRAFT,
    JOIN,
    Json,
    Task,
    asked_again,
    repair_of,
    repaired,
    request_for,
)
from argmine.text.quotes import Coverage, Fragment, extent, tokens_of
from argmine.text.words import counted, has_words

# In characters. A person should carry an essay of 3,000 words in one request.
LARGEST_PART_BY_HAND = 22_000
LARGEST_PART = 12_000
SMALLEST_PART = 600
# A part is told of one statement elsewhere for this many characters of its own size.
_ROOM_FOR_A_KNOWN_STATEMENT = 400
_FEWEST_KNOWN = 6
_SENTENCES_BEFORE = 2
_FAILURES_IN_A_ROW = 3
_MOST_READINGS = 8
_WORDS_IN_A_NAME = 5


@dataclass(frozen=True)
class _Exchange:
    """A request that was answered."""

    task: Task
    part: Part
    request: Request
    answer: Json
    result: Checked

    def entries(self) -> Document:
        """What it adds to the draft, under IDs that no other request and no file has."""
        own = self.result.entries
        added = (id for reading in own.readings.values() for id in reading.add.entries)
        names = {id: f"{self.request.name}.{id}" for id in chain(own.entries, added)}
        readings = {f"{self.request.name}.{name}": each for name, each in own.readings.items()}
        return renamed(replace(own, readings=readings), {**self.part.names, **names})


class Drafting:
    """One run over a text, which adds to what is `known` of its graph."""

    def __init__(
        self,
        text: str,
        known: Graph,
        asker: Asker,
        examples: str = "",
        labels: LabelLists | None = None,
    ) -> None:
        self._labels = labels or {}
        self.notices: list[str] = []
        self._text, self._known, self._asker, self._examples = text, known, asker, examples
        self._outline = Outline(known)
        self._size = LARGEST_PART_BY_HAND if asker.by_hand else LARGEST_PART

    def run(
        self,
        task: Task,
        sentences: Sequence[Fragment],
        cues: Sequence[Candidate] = (),
        before: Sequence[Fragment] = (),
    ) -> Document:
        """The new entries for some sentences. `before` has those that precede them."""
        if not sentences:
            return Document()
        parts = list(self._parts(task, sentences, cues, before))
        loose = self._loose_ends(extent(tuple(sentences))) if len(parts) > 1 else ()
        parts, joins = self._second_round(parts, list(loose))
        entries, lost = self._assembled(parts, joins)
        self._count([*(flaw for each in (*parts, *joins) for flaw in each.result.flaws), *lost])
        return entries

    def _parts(
        self,
        task: Task,
        sentences: Sequence[Fragment],
        cues: Sequence[Candidate],
        before: Sequence[Fragment],
    ) -> Iterator[_Exchange]:
        cutter, cues_at = Cutter(self._text, sentences), _by_sentence(cues, sentences)
        first = done = failures = 0
        while first < len(sentences):
            stop = cutter.stop(first, self._size)
            earlier = sentences[max(0, first - _SENTENCES_BEFORE) : first] or before
            part = Part(
                self._text,
                sentences[first:stop],
                list(chain(*cues_at[first:stop])),
                *self._outline.shown(
                    self._outline.around(extent(tuple(sentences[first:stop])), self._room)
                ),
                before=earlier[-_SENTENCES_BEFORE:],
                goes_on=stop < len(sentences),
                labels=self._labels,
            )
            length = cutter.length(first, stop)
            can_shrink = stop - first > 1 and length > SMALLEST_PART
            request = self._request(task, part, f"part-{done + 1}")
            answer = self._first_answer(request, can_shrink)
            if data := _readable(answer, request):
                exchange = _Exchange(task, part, request, data, checked(data, task, part))
                self._outline.add(exchange.entries())
                done, failures = done + 1, 0
                yield exchange
            elif can_shrink and answer.fault is not Fault.REFUSAL:
                self._size = max(SMALLEST_PART, int(length * 0.55))  # two parts, not three
                continue
            else:
                failures += 1
                if failures == _FAILURES_IN_A_ROW:  # the rest would only cost more
                    part, stop = replace(part, sentences=sentences[first:]), len(sentences)
                if stop == len(sentences) and not done:
                    raise ArgmineError(f"nothing was drafted: {_cause(answer)} {_remedy(answer)}")
                self.notices.append(f"{part.lines()} could not be drafted: {_cause(answer)}")
            first = stop

    @property
    def _room(self) -> int:
        return max(_FEWEST_KNOWN, self._size // _ROOM_FOR_A_KNOWN_STATEMENT)

    def _request(self, task: Task, part: Part, name: str) -> Request:
        return request_for(task, part, name, self._examples, strict=not self._asker.by_hand)

    def _first_answer(self, request: Request, can_shrink: bool) -> Answer:
        """An answer that cannot be read is asked for once more, unless less text is the cure."""
        [answer] = self._asker.ask([request])
        hopeless = {Fault.AWAITED, Fault.REFUSAL, Fault.PROMPT_CUT}
        if can_shrink:
            hopeless.add(Fault.ANSWER_CUT)
        if not _readable(answer, request) and answer.fault not in hopeless:
            again = asked_again(request, _cause(answer), was_cut=answer.fault is Fault.ANSWER_CUT)
            [answer] = self._asker.ask([again])
        require_answered([answer])
        return answer

    def _loose_ends(self, stretch: Fragment) -> Iterator[Part]:
        """The statements that bear on nothing, some at a time, with the top of the outline."""
        outline = self._outline
        places = {id: outline.statements[id].at for id in outline.loose}
        loose = [id for id, at in places.items() if not at or stretch[0] <= at[0][0] < stretch[1]]
        top, step = outline.top(self._room), 2 * self._room
        for first in range(0, len(loose), step):
            ids = loose[first : first + step]
            if len(outline.main_claims) != 1 or ids != list(outline.main_claims):
                known, names = outline.shown([*top, *ids])
                yield Part(self._text, known=known, names=names, labels=self._labels)

    def _second_round(
        self, parts: Sequence[_Exchange], loose: Sequence[Part]
    ) -> tuple[list[_Exchange], list[_Exchange]]:
        """The parts as repaired, and the joins that were answered."""
        repairs = {
            index: repair_of(each.request, each.answer, [f.message for f in each.result.flaws])
            for index, each in enumerate(parts)
            if each.result.flaws
        }
        requests = [self._request(JOIN, part, f"join-{n}") for n, part in enumerate(loose, 1)]
        answers = self._optional([*repairs.values(), *requests])
        mended, joins = list(parts), []
        for (index, request), answer in zip(repairs.items(), answers, strict=False):
            if repair := _readable(answer, request):
                mended[index] = _with_repair(parts[index], repair)
        for part, request, answer in zip(loose, requests, answers[len(repairs) :], strict=False):
            if data := _readable(answer, request):
                joins.append(_Exchange(JOIN, part, request, data, checked(data, JOIN, part)))
            elif answer.fault is not Fault.AWAITED:
                self.notices.append(f"its parts may not all be joined: {_cause(answer)}")
        return mended, joins

    def _optional(self, requests: Sequence[Request]) -> list[Answer]:
        """Answers that only improve the draft, which is therefore not given up for them."""
        try:
            answers = self._asker.ask(requests) if requests else []
        except ArgmineError as error:
            self.notices.append(f"the draft could not be repaired or joined: {error}")
            return []
        if awaited := [each.detail for each in answers if each.fault is Fault.AWAITED]:
            self.notices.append(
                "the draft can be used as it is. To have it repaired or its parts joined, answer "
                f"{', '.join(awaited)}, and draft it again (with mine, add --force)."
            )
        return answers

    def _assembled(
        self, parts: Sequence[_Exchange], joins: Sequence[_Exchange]
    ) -> tuple[Document, list[Flaw]]:
        drafted, joined = ([each.entries() for each in group] for group in (parts, joins))
        for exchange, entries in zip(parts, drafted, strict=True):
            if exchange.task is DRAFT and not (entries.entries or exchange.result.flaws):
                self.notices.append(f"the model found no argument in {exchange.part.lines()}.")
        whole = _together([*drafted, *joined])
        claims = _together(joined).main_claims or whole.main_claims
        if self._known.main_claims:  # a person has chosen
            claims = ()
        by_certainty = sorted(whole.readings.items(), key=lambda each: -(each[1].certainty or 0))
        readings = {_name_of(each): each for _, each in by_certainty[:_MOST_READINGS]}
        surplus = [Flaw("reading", "too many readings.")] * (len(by_certainty) - len(readings))
        whole = replace(whole, main_claims=claims, readings=readings)
        same = [
            [each.part.names[id] for id in group if id in each.part.known.statements]
            for each in joins
            for group in each.result.same
        ]
        entries, flaws = sound(_without_twins(whole, self._known, same), self._known)
        return entries, [*surplus, *flaws]

    def _count(self, flaws: Sequence[Flaw]) -> None:
        if flaws:
            kinds = Counter(flaw.kind for flaw in flaws)
            counts = ", ".join(counted(number, kind) for kind, number in kinds.items())
            self.notices.append(
                f"left out what failed the checks: {counts}. The first fault: {flaws[0].message}"
            )


def _by_sentence(cues: Iterable[Candidate], sentences: Sequence[Fragment]) -> list[list[Candidate]]:
    whole, inside = Part(sentences=sentences), Coverage([tuple(sentences)])
    found: list[list[Candidate]] = [[] for _ in sentences]
    for cue in cues:
        if inside.shared(cue.at) and (number := whole.number_at(cue.at[0][0])):
            found[number - 1].append(cue)
    return found


def _readable(answer: Answer, request: Request) -> Json | None:
    """An object with a list that was asked for. Its entries are judged one by one."""
    if answer.fault not in (None, Fault.MALFORMED) or not isinstance(answer.data, dict):
        return None
    has_list = any(isinstance(answer.data.get(key), list) for key in request.schema["properties"])
    return answer.data if has_list else None


def _cause(answer: Answer) -> str:
    detail = f" ({answer.detail.rstrip('.')})" if answer.detail else ""
    return f"{answer.fault or Fault.MALFORMED}{detail}."


def _remedy(answer: Answer) -> str:
    if answer.fault is Fault.PROMPT_CUT:
        return "Give the model a larger context: with Ollama, set OLLAMA_CONTEXT_LENGTH."
    return "Try another model, or --engine rules."


def _with_repair(exchange: _Exchange, repair: Json) -> _Exchange:
    answer = repaired(exchange.answer, repair)
    result = checked(answer, exchange.task, exchange.part)
    is_better = len(result.flaws) < len(exchange.result.flaws)
    return replace(exchange, answer=answer, result=result) if is_better else exchange


def _name_of(reading: Reading) -> str:
    """The first words of its reason, so that one which was dismissed is known again by its name."""
    words = filter(has_words, tokens_of(reading.why))
    return "-".join(["R", *islice(words, _WORDS_IN_A_NAME)])


def _together(drafts: Sequence[Document]) -> Document:
    return Document(
        main_claims=tuple(dict.fromkeys(id for each in drafts for id in each.main_claims)),
        statements={id: s for each in drafts for id, s in each.statements.items()},
        candidates=tuple(cue for each in drafts for cue in each.candidates),
        connectors={id: link for each in drafts for id, link in each.connectors.items()},
        stances={id: link for each in drafts for id, link in each.stances.items()},
        readings={name: r for each in drafts for name, r in each.readings.items()},
    )


def _without_twins(own: Document, known: Graph, same: Iterable[Sequence[str]]) -> Document:
    """One statement for each claim: a known one, or else the first that quotes the text."""
    new = sorted(own.statements.items(), key=lambda each: each[1].reconstructed)
    statements = {**known.statements, **dict(new)}
    rank = {id: position for position, id in enumerate(statements)}
    into: dict[str, str] = {}
    for group in chain(_worded_alike(statements), same):
        firsts: dict[str, str] = {}  # by speaker
        for id in sorted({_end(into, id) for id in group if id in rank}, key=rank.__getitem__):
            first = firsts.setdefault(statements[id].speaker.casefold(), id)
            if first != id and id in own.statements:
                into[id] = first
    names = {id: _end(into, id) for id in into}
    merged = renamed(without(own, names.keys()), names)
    # A claim that is repeated is no reason for itself.
    idle = {id for id, link in merged.connectors.items() if link.target in link.inputs}
    gone = {id for id in merged.main_claims if id not in rank}  # a repair may have lost it
    return renamed(without(merged, idle), dict.fromkeys(idle | gone, ""))


def _worded_alike(statements: Mapping[str, Statement]) -> Iterable[list[str]]:
    groups: dict[tuple[str, ...], list[str]] = {}
    for id, statement in statements.items():
        groups.setdefault(tokens_of(statement.text.rstrip(".")), []).append(id)
    return groups.values()


def _end(into: Mapping[str, str], id: str) -> str:
    while id in into:
        id = into[id]
    return id
