"""A language model's proposals for a debate: its same claims, conflicts, replies and issues."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, count, product
from pathlib import Path
from string import ascii_uppercase
from typing import Any, Literal, NamedTuple

from argmine.debates.matcher import Matcher, ProposedPair, decided_pairs, proposed_pairs
from argmine.document.digests import recording
from argmine.document.ids import next_number, retiring
from argmine.document.joining import brought_graphs, joined, together
from argmine.document.model import Document, Graph, Issue, Stance, Statement
from argmine.document.outline import label, voiced
from argmine.document.proposals import as_accepted, has_proposals
from argmine.document.readings import graph_of
from argmine.document.voices import is_analysts
from argmine.edits.debates import OTHER_DIRECTION
from argmine.errors import ArgmineError
from argmine.reasoning.evaluation import Evaluation
from argmine.storage.project import Settings
from argmine.suggest import llm
from argmine.suggest.engine import LLM
from argmine.suggest.llm.asking import Asker, Fault, Request, require_answered
from argmine.text.decoding import sha256
from argmine.text.words import counted, has_words, printable, shorten

_Proposal = Statement | Stance | Issue

_PROMPT = Path(llm.__file__).parent / "prompts" / "match.md"
# So many statements go into one request to a server, and twice as many into one for a chat.
_STATEMENTS_A_REQUEST = 250
# A request that is cut is halved, and so on this often.
_HALVINGS = 4
_LONGEST_WORDING, _LONGEST_WHY = 600, 300

_WORDS = {"type": "string"}
_FIELDS: Mapping[str, Mapping[str, Any]] = {
    "issues": {"question": _WORDS, "positions": {"type": "array", "items": _WORDS}},
    "same": {"a": _WORDS, "b": _WORDS},
    "conflicts": {"a": _WORDS, "b": _WORDS},
    "replies": {"source": _WORDS, "reason": _WORDS, "conclusion": _WORDS},
}
_REMARKS = {"why": _WORDS, "certainty": {"type": "integer", "enum": list(range(10))}}


def _strict(fields: Mapping[str, Any]) -> dict[str, Any]:
    closed = {"required": list(fields), "additionalProperties": False}
    return {"type": "object", "properties": fields, **closed}


_SCHEMA = _strict(
    {
        kind: {"type": "array", "items": _strict({**own, **_REMARKS})}
        for kind, own in _FIELDS.items()
    }
)


class Matched(NamedTuple):
    debate: Document
    notices: Sequence[str]


def match_by_model(
    debate: Document, settings: Settings, matcher: Matcher, asker: Asker, *, draft: bool = False
) -> Matched:
    """The debate with the model's proposals in place of its open ones. What was decided stays.

    With `draft`, the proposals in its documents are related too.
    """
    seen = replace(debate, loaded=as_accepted(debate).loaded) if draft else debate
    sides = _Sides(brought_graphs(seen, {}).values())
    if len(set(sides.letter.values())) < 2:
        raise ArgmineError(
            "fewer than two of its documents have accepted statements, so there is nothing to "
            "match. Add documents, or take their proposals too, with --draft."
        )
    shortlist = [(each.a, each.b) for each in proposed_pairs(seen, None, settings, matcher)]
    size = _STATEMENTS_A_REQUEST * (2 if asker.by_hand else 1)
    answers, notices = _ask(sides, sides.parts(shortlist, size), asker)
    ties, unsound = sides.ties(answers)
    if unsound:
        notices.append(
            f"Left out {counted(unsound, 'proposal')} of the model that named no statement or "
            "step of the documents, or stayed within one."
        )
    after = _Fitting(seen).result(ties)
    names = tuple(dict.fromkeys([*debate.drafted_by, f"{LLM}: {asker.model}"]))
    after = recording(replace(after, drafted_by=names))
    return Matched(replace(after, loaded=debate.loaded), notices)


def pairs_proposed_in(debate: Document) -> list[ProposedPair]:
    """A debate's own proposals: issues first, then the most certain. A conflict is one pair."""
    if not has_proposals(debate):
        return []
    graph = together([graph_of(as_accepted(debate)), Graph(debate.statements)])
    found: dict[frozenset[str], ProposedPair] = {}
    for id, entry in _own(debate).items():
        if (
            not entry.proposed
            or entry.note == OTHER_DIRECTION
            or not all(map(graph.get, entry.mentions))
        ):
            continue
        relation: Literal["same", "opposed", "issue", "reply"] = "same"
        why = entry.why
        if isinstance(entry, Issue):
            relation, why = "issue", f"{entry.text} {why}"
        elif isinstance(entry, Stance):
            relation = "opposed" if entry.target in graph.statements else "reply"
        for a, b in product(entry.mentions[:1], entry.mentions[1:]):
            said = _in_words(graph, a), _in_words(graph, b)
            pair = ProposedPair(a, b, relation, entry.certainty or 0, said, id, why)
            found.setdefault(frozenset((a, b)), pair)
    return sorted(found.values(), key=lambda pair: (pair.relation != "issue", -pair.score))


def _in_words(graph: Graph, id: str) -> str:
    if link := graph.links.get(id):
        return f"The step from “{label(graph, link.inputs[0])}” to “{label(graph, link.target)}”"
    return voiced(graph.statements[id])


def _own(debate: Document) -> dict[str, _Proposal]:
    return {**debate.statements, **debate.stances, **debate.issues}


# What the model is shown, and what its answers come to.


@dataclass(frozen=True)
class _Part:
    """The statements of one request, and the shortlisted pairs by which it can be divided."""

    ids: frozenset[str]
    pairs: Sequence[tuple[str, ...]]


@dataclass(frozen=True)
class _Tie:
    kind: str
    ends: tuple[str, ...]  # a reply's are its source, and the link that it undercuts
    certainty: float | None
    why: str
    question: str = ""


class _Sides:
    """The documents under letters that owe nothing to their names, or to their order."""

    def __init__(self, graphs: Iterable[Graph]) -> None:
        self.letter: dict[str, str] = {}
        self._label: dict[str, str] = {}
        self._words: dict[str, str] = {}
        self._main: dict[str, Sequence[str]] = {}
        # For each statement, what it bears on: how, and by which link.
        self._steps: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
        for number, graph in enumerate(sorted(graphs, key=_fingerprint)):
            self._add(ascii_uppercase[number % 26] * (number // 26 + 1), graph)
        self._id = {name: id for id, name in self._label.items()}
        self._place = {id: place for place, id in enumerate(self._label)}

    def _add(self, letter: str, graph: Graph) -> None:
        own = {id: each for id, each in graph.statements.items() if not is_analysts(each)}
        for number, (id, statement) in enumerate(own.items(), 1):
            self.letter[id], self._label[id] = letter, f"{letter}{number}"
            self._words[id] = shorten(voiced(statement), _LONGEST_WORDING)
        self._main[letter] = [id for id in graph.main_claims if id in own]
        for name, link in graph.links.items():
            is_against = isinstance(link, Stance) and link.type != "explains"
            for id in link.inputs if link.target in own else ():
                self._steps[id][link.target] = "objects to" if is_against else "supports", name

    def parts(self, shortlist: Iterable[tuple[str, str]], size: int) -> list[_Part]:
        """All statements at once if they are few. Otherwise the shortlisted ones, in order."""
        pairs = [tuple(sorted(pair, key=self._place.__getitem__)) for pair in shortlist]
        pairs.sort(key=lambda pair: [self._place[id] for id in pair])
        if len(self._label) <= size:
            return [_Part(frozenset(self._label), pairs)]
        groups: list[list[tuple[str, ...]]] = []
        held: set[str] = set()
        for pair in pairs:
            if not groups or len(held) >= size:
                groups.append([])
                held = set()
            groups[-1].append(pair)
            held |= self._with_setting(pair)
        return list(map(self.part, groups))

    def part(self, pairs: Sequence[tuple[str, ...]]) -> _Part:
        return _Part(frozenset().union(*map(self._with_setting, pairs)), pairs)

    def _with_setting(self, ids: Sequence[str]) -> set[str]:
        """Some statements with what they bear on, and the main claims of their documents."""
        return {each for id in ids for each in (id, *self._steps[id], *self._main[self.letter[id]])}

    def request(self, part: _Part) -> Request:
        lines: dict[str, list[str]] = defaultdict(list)
        for id in sorted(part.ids, key=self._place.__getitem__):
            steps = self._steps[id].items()
            roles = [f"{how} {self._label[to]}" for to, (how, _) in steps if to in part.ids]
            roles += ["main claim"] if id in self._main[self.letter[id]] else []
            role = f" [{'; '.join(roles)}]" if roles else ""
            lines[self.letter[id]].append(f"{self._label[id]} {self._words[id]}{role}")
        prompt = "\n\n".join("\n".join([f"# Document {k}", *own]) for k, own in lines.items())
        limit = min(16_000, 1_000 + 40 * len(part.ids))
        return Request("match", _PROMPT.read_text("utf-8"), prompt, _SCHEMA, limit)

    def ties(self, answers: Iterable[Mapping[str, Any]]) -> tuple[list[_Tie], int]:
        """The sound ones, the most certain first, and how many others there were."""
        said = [(kind, each) for answer in answers for kind in _FIELDS for each in answer[kind]]
        ties = [tie for kind, entry in said if (tie := self._tie(kind, entry))]
        return sorted(ties, key=lambda tie: -(tie.certainty or 0)), len(said) - len(ties)

    def _tie(self, kind: str, entry: Mapping[str, Any]) -> _Tie | None:
        labels = entry["positions"] if kind == "issues" else map(entry.get, _FIELDS[kind])
        ends = tuple(dict.fromkeys(self._id.get(str(name).strip(), "") for name in labels))
        question = printable(shorten(entry.get("question", ""), _LONGEST_WHY))
        if not all(ends) or len({self.letter[id] for id in ends}) < 2:
            return None
        if kind == "issues" and not has_words(question):
            return None
        if kind != "replies":
            ends = tuple(sorted(ends, key=self._place.__getitem__))
        elif step := len(ends) == 3 and self._steps[ends[1]].get(ends[2]):
            ends = ends[0], step[1]
        else:
            return None
        why = printable(shorten(entry["why"], _LONGEST_WHY))
        return _Tie(kind, ends, entry["certainty"] / 10, why, question)


def _fingerprint(graph: Graph) -> str:
    return sha256("\n".join(each.text for each in graph.statements.values()))


def _ask(sides: _Sides, parts: Sequence[_Part], asker: Asker) -> tuple[list[Any], list[str]]:
    """The answers that can be used, and notices of what is missing."""
    usable, notices = [], []
    failed: Counter[str] = Counter()
    for halvings in range(_HALVINGS + 1):
        answers = asker.ask([sides.request(part) for part in parts])
        require_answered(answers)
        smaller = []
        for part, answer in zip(parts, answers, strict=True):
            is_cut = answer.fault in (Fault.PROMPT_CUT, Fault.ANSWER_CUT)
            if not answer.fault:
                usable.append(answer.data)
            elif is_cut and halvings < _HALVINGS and (half := len(part.pairs) // 2):
                smaller += [sides.part(part.pairs[:half]), sides.part(part.pairs[half:])]
            else:
                failed[f"{answer.fault}{answer.detail and f' ({answer.detail})'}"] += 1
        if not (parts := smaller):
            break
        notices = [
            "The model could not take all at once, so it saw only statements that look alike."
        ]
    if failed and not usable:
        raise ArgmineError(
            f"nothing is proposed, since {next(iter(failed))}. Try another model, or a larger "
            "context."
        )
    missing = (f"{counted(n, 'request')} gave nothing, since {why}." for why, n in failed.items())
    return usable, [*notices, *missing]


# Fitting the proposals in around what a person has decided.

_SECTIONS = {Statement: ("statements", "C"), Stance: ("stances", "A"), Issue: ("issues", "I")}


class _Fitting:
    """A pair gets one tie at most, the most certain. A proposal that is made again keeps its ID."""

    def __init__(self, debate: Document) -> None:
        self._old = debate
        own = _own(debate)
        untouched = {id for id, each in own.items() if _is_untouched(each)}
        untouched -= set(_without(debate, untouched).mentions)
        self._earlier = {_gist(own[id]): id for id in untouched}
        self._kept = _without(debate, untouched)
        self._graph = self._as_if(self._kept)
        self._taken = decided_pairs(self._kept, self._graph)
        self._numbers = {prefix: count(next_number(debate, prefix)) for prefix in "CAI"}
        self._new: dict[str, _Proposal] = {}
        # For each statement, those that are said to make the same claim.
        self._groups: dict[str, tuple[str, ...]] = {}
        self._joined_by: dict[tuple[str, ...], _Tie] = {}

    def result(self, ties: Sequence[_Tie]) -> Document:
        graph = joined(self._graph)
        # An issue says all that a conflict between its positions would.
        for tie in sorted(ties, key=lambda tie: tie.kind != "issues"):
            ends = [graph.claim_for(id) for id in tie.ends]
            groups = [self._groups.get(id, (id,)) for id in ends]
            pairs = {frozenset(p) for two in combinations(groups, 2) for p in product(*two)}
            if len(set(groups)) < len(groups) or not pairs.isdisjoint(self._taken):
                continue
            if tie.kind == "same":
                self._join(groups[0] + groups[1], tie)
            else:
                self._taken |= pairs
                self._add_all(self._proposals(tie), tie)
        dismissed = {each.text for each in self._kept.dismissed}
        for group in dict.fromkeys(self._groups.values()):
            statements = {id: self._graph.statements[id] for id in group}
            wordings = [each.text for each in statements.values()]
            if dismissed.isdisjoint(wordings):
                instances = tuple((each.instances or [id])[0] for id, each in statements.items())
                claim = Statement(min(wordings, key=len), instances=instances)
                self._add_all([claim], self._joined_by[group])
        self._answer_denials()
        return retiring(self._old, self._with_new())

    def _join(self, group: tuple[str, ...], tie: _Tie) -> None:
        """A group may add to one of the debate's claims. To merge two is left to a person."""
        if sum(bool(self._graph.statements[id].instances) for id in group) < 2:
            self._groups |= dict.fromkeys(group, group)
            self._joined_by[group] = tie

    def _answer_denials(self) -> None:
        """Through a new claim, one document may deny what another holds. That too is mutual."""
        old = Evaluation(self._graph).conflicts.one_way()
        graph = joined(self._as_if(self._with_new()))
        claims = {one: id for id, each in self._new.items() for one in _instances(each)}
        back: dict[tuple[str, str], Stance] = {}
        for id in Evaluation(graph).conflicts.one_way():
            denial = graph.link_as_written(id)
            instances = graph.statements[graph.stances[id].target].instances
            if id not in old and (claim := next(filter(None, map(claims.get, instances)), "")):
                stance = Stance("rebuts", claim, denial.inputs[0], note=OTHER_DIRECTION)
                back[claim, graph.claim_for(stance.target)] = stance
        for stance in back.values():
            self._add_all([stance], _Tie("conflicts", (), self._new[stance.source].certainty, ""))

    def _as_if(self, debate: Document) -> Graph:
        return graph_of(replace(as_accepted(debate), loaded=debate.loaded))

    def _with_new(self) -> Document:
        """What was there before keeps its place, so that the file changes as little as it can."""
        sections: dict[str, Any] = {}
        for kind, (section, _) in _SECTIONS.items():
            new = {id: each for id, each in self._new.items() if type(each) is kind}
            now = getattr(self._kept, section) | new
            sections[section] = {
                id: now[id] for id in getattr(self._old, section) if id in now
            } | now
        return replace(self._kept, **sections)

    def _proposals(self, tie: _Tie) -> Iterator[_Proposal]:
        if tie.kind == "issues":
            yield Issue(tie.question, tie.ends)
        elif tie.kind == "replies":
            yield Stance("undercuts", tie.ends[0], tie.ends[1])
        else:  # between two documents a denial is a conflict, whichever was written last
            yield Stance("rebuts", tie.ends[0], tie.ends[1])
            yield Stance("rebuts", tie.ends[1], tie.ends[0])

    def _add_all(self, proposals: Iterable[_Proposal], tie: _Tie) -> None:
        for each in proposals:
            prefix = _SECTIONS[type(each)][1]
            id = self._earlier.pop(_gist(each), "") or f"{prefix}{next(self._numbers[prefix])}"
            self._new[id] = replace(each, proposed=True, certainty=tie.certainty, why=tie.why)


def _is_untouched(entry: _Proposal) -> bool:
    return (
        entry.proposed
        and entry.note in ("", OTHER_DIRECTION)
        and not (entry.revised or entry.extra)
    )


def _instances(entry: _Proposal) -> tuple[str, ...]:
    return entry.instances if isinstance(entry, Statement) else ()


def _gist(entry: _Proposal) -> object:
    return entry.mentions if isinstance(entry, Stance) else (type(entry), frozenset(entry.mentions))


def _without(debate: Document, ids: set[str]) -> Document:
    sections: dict[str, Any] = {
        section: {id: each for id, each in getattr(debate, section).items() if id not in ids}
        for section, _ in _SECTIONS.values()
    }
    return replace(debate, **sections)
