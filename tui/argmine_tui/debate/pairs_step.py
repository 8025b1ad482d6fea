"""A debate's first step: say how the statements of each proposed pair relate."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from rich.text import Text

from argmine import edits
from argmine.debates.matcher import ProposedPair, open_pairs
from argmine.debates.model_matching import pairs_proposed_in
from argmine.document.model import Document, key_of
from argmine.document.outline import label
from argmine.document.readings import graph_of
from argmine.suggest.engine import LlmOptions
from argmine.suggest.llm.server import asker_for
from argmine.text.words import counted, shorten
from argmine_tui.debate import relating
from argmine_tui.debate.open_debate import DebateView, OpenDebate, Proposals
from argmine_tui.drawing import WIDEST_ROW, Key, one_line, plain, sentence
from argmine_tui.prompts import Command, Prompts
from argmine_tui.state.open_document import Changed
from argmine_tui.state.view import View
from argmine_tui.steps.step import Step

_TAKEN_FOR = {"same": relating.SAME, "opposed": relating.CONTRADICTS}
_ADVICE = {
    "same": "Proposed as the same claim, and Enter agrees.",
    "opposed": "Proposed as contradicting each other, and Enter agrees.",
    "related": "They seem to be on one subject.",
}
_MAY_BE_RIVALS = "Both are main claims, so they may be rivals. i puts them on one issue."
_VERB = 13  # columns


class _Tie(NamedTuple):
    """What the debate already says of two entries."""

    first: str
    second: str
    kind: Literal["claim", "link", "issue", "unrelated"]
    verb: str
    # The claim, the link or the issue.
    id: str = ""

    def __str__(self) -> str:
        both = f"{self.first} and {self.second} are"
        return {
            "claim": f"{both} one claim, {self.id}.",
            "link": f"{self.id}: {self.first} {self.verb} {self.second}.",
            "issue": f"{both} positions on {self.id}.",
            "unrelated": f"{both} unrelated.",
        }[self.kind]


class PairRow(NamedTuple):
    ends: frozenset[str]
    proposal: ProposedPair | None = None

    @property
    def drafted(self) -> str:
        """The ID of what a language model has proposed for the pair, if it has."""
        return self.proposal.proposal if self.proposal else ""


class PairsStep(Step[PairRow]):
    """What the debate already ties stands above the proposals, which keep their rows."""

    NAME = "Pairs"
    TITLE = "How do these two relate?"
    GUIDE = (
        "Link only what bears on the argument: most pairs need not be decided. "
        "a links any two statements that you find by search."
    )
    EMPTY = "No pairs so far. Press a to link two statements of your own choice."

    doc: OpenDebate
    view: DebateView

    def __init__(self, doc: OpenDebate, ask: Prompts) -> None:
        super().__init__(doc, ask)
        self._proposals: Proposals | None = None
        self._ties: dict[frozenset[str], list[_Tie]] = {}
        # What a language model has proposed, which the debate's file holds.
        self._drafted: dict[frozenset[str], ProposedPair] = {}
        self._open: set[frozenset[str]] = set()
        self._counted: tuple[View, Proposals | None] | None = None
        # Whether the later document's statement comes first.
        self._swapped = False

    def commands(self) -> Iterator[Command]:
        doc, ask, row = self.doc, self.ask, self.row
        if row and (id := row.drafted):
            yield Command("enter", "accept", "Accept what the model proposes.", self.choose)
            dismiss = partial(self._decide, edits.dismiss, "Dismissed", id)
            yield Command("x,delete", "dismiss", "Never propose this again.", dismiss)
        elif row and self.is_open(row):
            ends = self.ends(row)
            for each in relating.RELATIONS:
                relate = partial(relating.relate, doc, each, *ends, settles=True)
                yield Command(each.key, each.label, each.help, relate)
            reject = partial(relating.reject, doc, *ends)
            yield Command("x,delete", "unrelated", "Never propose this pair again.", reject)
            yield Command("s", "swap", "Put the second statement first.", self._swap)
            yield Command(
                "enter", "accept", "Take the proposal, or choose from a list.", self.choose
            )
            rivals = partial(relating.take_position, doc, ask, *ends)
            yield Command("i", "issue", "Make them rival positions on an issue.", rivals)
        elif row:
            undo = partial(_take_back, doc, self._ties_of(row))
            yield Command("x,delete", "take back", "Take back what is said of this pair.", undo)
            yield Command(
                "enter", "go there", "Show this in the outline or the answer.", self.choose
            )
        add = partial(relating.relate_any, doc, ask)
        yield Command("a", "any pair", "Find any two statements, and link them.", add)
        if doc.llm:
            yield Command(
                "K", "ask model", "Have the language model relate the documents.", self._ask
            )

    async def _ask(self) -> None:
        doc, asker = self.doc, asker_for(self.doc.llm or LlmOptions())
        self.ask.say(f"{asker.destination} You can go on meanwhile.")
        before = found = None
        # After an edit meanwhile, the answers are fitted in again. They are in the cache by then.
        while found is None or doc.document is not before:
            before = doc.document
            found = await self.ask.meanwhile("matching", partial(doc.matched_by, asker, before))
        count = counted(len(pairs_proposed_in(found.debate)), "pair")
        doc.edit(found.debate, " ".join([f"The model proposes {count}.", *found.notices]))
        self.move_to(0)
        self.advance(include_current=True)

    def _decide(self, edit: Callable[[Document, str], Document], done: str, id: str) -> None:
        self.doc.edit(edit(self.doc.document, id), f"{done} {id}.", settles=True)

    def _catch_up(self) -> None:
        view, found = self.doc.view, self.doc.proposals.get()
        if not (self._counted and self._counted[0] is view and self._counted[1] is found):
            still = open_pairs(list(found.pairs), view.document, view.reading) if found else []
            self._counted, self._ties = (view, found), _ties_by_pair(view)
            self._drafted = {
                frozenset(ends): each
                for each in pairs_proposed_in(view.document)
                if all(map(view.graph.get, ends := (each.a, each.b)))
            }
            self._open = {frozenset((each.a, each.b)) for each in still} - self._ties.keys()
            self._open |= self._drafted.keys()

    def list_rows(self) -> Sequence[PairRow]:
        self._catch_up()
        pairs = self._proposals.pairs if self._proposals else ()
        proposed = {(ends := frozenset((each.a, each.b))): PairRow(ends, each) for each in pairs}
        if drafted := {ends: PairRow(ends, each) for ends, each in self._drafted.items()}:
            proposed = drafted | {
                ends: row
                for ends, row in proposed.items()
                if self.is_open(row) and ends not in drafted
            }
        rows = [*(PairRow(ends) for ends in self._ties if ends not in proposed), *proposed.values()]
        return [row for row in rows if self.is_open(row) or self._ties_of(row)]

    def reload(self) -> None:
        found, had = self.doc.proposals.get(), self._proposals
        if found is not had:
            self._proposals, self._listed = found, False
        super().reload()
        if found and found is not had:
            self.advance(include_current=True)

    def follow(self, change: Changed) -> None:
        """A decision leads on to the next pair, and any other change to its own pair."""
        before, position = self._ties, self.cursor
        was_drafted = self.row and self.row.drafted
        self.reload()
        if change.settles:
            # A model's pairs come first, and the one that was decided has moved away.
            if was_drafted and self._drafted:
                self.move_to(next(at for at, row in enumerate(self.rows) if row.drafted))
            elif not self.advance(include_current=True):
                self.ask.say(f"{change.message} No pair is left. 6 shows the answer.")
        elif self._ties is not before:
            now = self._ties
            changed = (
                at for at, row in enumerate(self.rows) if before.get(row.ends) != now.get(row.ends)
            )
            self.move_to(min(changed, key=lambda at: abs(at - position), default=self.cursor))

    def _ties_of(self, row: PairRow) -> list[_Tie]:
        if (ties := self._ties.get(row.ends)) or not (pair := row.proposal):
            return ties or []
        claim = self.view.claim_of.get(pair.a)
        is_one = claim is not None and claim == self.view.claim_of.get(pair.b)
        return [_Tie(pair.a, pair.b, "claim", "same", claim or "")] if is_one else []

    def ends(self, row: PairRow) -> tuple[str, str]:
        """The two as they are shown. Of a link, the first is the one that bears on the other."""
        ties = self._ties_of(row)
        if row.proposal and row.proposal.relation == "reply":
            return row.proposal.a, row.proposal.b
        if len(ties) == 1 and ties[0].kind == "link":
            return ties[0].first, ties[0].second
        ends = sorted(row.ends, key=lambda id: (self.view.start(id), id), reverse=self._swapped)
        return ends[0], ends[-1]

    def subject_of(self, row: PairRow) -> Key:
        return self.ends(row)[0]

    def is_open(self, row: PairRow) -> bool:
        return row.ends in self._open

    def progress(self, view: View) -> str:
        self._catch_up()
        if self.doc.proposals.get() is None:
            return "…"
        # What the rules add to a model's pairs, or to a finished debate, is not work that is due.
        due = self._drafted if view.document.drafted_by or view.document.finished else self._open
        return f"{len(due)}?" if due else "✓" if self._ties else ""

    def title(self) -> str:
        return self.TITLE if self._proposals else "Looking for pairs…"

    def why_empty(self) -> str:
        if self.view.unchecked:
            return "A draft has no pairs until you check it. Press D to open its document."
        return self.EMPTY if self._proposals else ""

    def draw(self, row: PairRow, position: int) -> Text:
        ties = self._ties_of(row)
        verbs = [tie.verb for tie in ties]
        if row.proposal and not ties:
            text = one_line((f"? {row.proposal.relation}".ljust(_VERB), "italic"))
        else:
            verb = "contradict" if verbs.count("rebuts") > 1 else verbs[0]
            text = one_line((f"✓ {verb}".ljust(_VERB), "bold"))
        room = max(10, (self.width - _VERB - 4) // 2)
        for number, id in enumerate(self.ends(row)):
            end = one_line((f"{id} ", "bold"), label(self.view.graph, id)[:WIDEST_ROW])
            end.truncate(room, overflow="ellipsis", pad=True)
            text += plain(" │ " if number else "") + end
        if verbs == ["unrelated"]:
            text.stylize("dim")
        return text

    @property
    def needs_whole_detail(self) -> bool:
        return self.on_open_row

    def detail(self) -> Text:
        refusal = sentence(self._proposals.refusal) if self._proposals else ""
        if (row := self.row) is None:
            return plain((refusal, "bold"))
        detail, graph = Text(), self.view.graph
        for id in self.ends(row):
            star = " ★" if id in graph.main_claims else ""
            words = shorten(label(graph, id), max(40, 2 * self.width - len(id) - 20))
            detail += plain((f"{id}{star} ", "bold"), f"{words}\n")
        if (pair := row.proposal) and pair.proposal:
            return detail + plain((f"{pair.why} Certainty {pair.score:.1f}.", "italic"))
        if pair and self.is_open(row):
            return detail + plain((self._advice_on(pair, self.ends(row)[0]), "italic"))
        return detail + plain((refusal or " ".join(map(str, self._ties_of(row))), "italic"))

    async def choose(self) -> None:
        if (row := self.row) is None:
            return
        if id := row.drafted:
            self._decide(edits.accept, "Accepted", id)
        elif ties := self._ties_of(row):
            tie = ties[0]
            self.doc.go_to(tie.id or tie.first, "Answer" if tie.kind == "issue" else "Links")
        elif (pair := row.proposal) and pair.relation in _TAKEN_FOR:
            relating.relate(self.doc, _TAKEN_FOR[pair.relation], *self.ends(row), settles=True)
        else:
            await relating.choose_relation(self.doc, self.ask, *self.ends(row))

    def _advice_on(self, pair: ProposedPair, first: str) -> str:
        score = f"Score {pair.score:.2f}."
        if pair.relation != "related":
            return f"{_ADVICE[pair.relation]} {score}"
        if {pair.a, pair.b} <= set(self.view.graph.main_claims):
            return f"{_MAY_BE_RIVALS} {score}"
        return f"{_ADVICE[pair.relation]} {score} l and o start from {key_of(first)}."

    def _swap(self) -> None:
        self._swapped = not self._swapped
        first, second = self.ends(self.rows[self.cursor])
        self.ask.say(f"l and o now lead from {first} to {second}.")


def _ties_by_pair(view: DebateView) -> dict[frozenset[str], list[_Tie]]:
    found = defaultdict(list)
    for tie in _ties(view):
        found[frozenset((tie.first, tie.second))].append(tie)
    return dict(found)


def _ties(view: DebateView) -> Iterator[_Tie]:
    """Each instance of a claim is tied to the first one, and so is each position of an issue."""
    graph = view.graph
    for pair in view.document.rejected:
        if pair.a in graph.statements and pair.b in graph.statements:
            yield _Tie(pair.a, pair.b, "unrelated", "unrelated")
    for id in dict.fromkeys(view.claim_of.values()):
        first, *others = view.instances(id)
        yield from (_Tie(first, other, "claim", "same", id) for other in others)
    for id, link in graph.links.items():
        if link.inputs and not key_of(id):
            verb = graph.stances[id].type or "stance" if id in graph.stances else "supports"
            yield _Tie(link.inputs[0], link.target, "link", verb, id)
    for id, issue in view.document.issues.items():
        for other in () if issue.proposed else issue.positions[1:]:
            yield _Tie(issue.positions[0], other, "issue", "issue", id)


def _take_back(doc: OpenDebate, ties: Sequence[_Tie]) -> None:
    after, reading = doc.document, doc.reading
    for tie in ties:
        if tie.kind == "unrelated":
            after = edits.unreject(after, tie.first, tie.second)
        elif tie.kind == "claim":
            after = edits.separate(after, tie.second, reading)
        elif tie.kind == "issue":
            after = edits.toggle_position(after, tie.id, tie.second)
        elif graph_of(after, reading).get(tie.id):
            after = edits.delete(after, tie.id, reading)
    left = graph_of(after, reading).entries
    gone = ", ".join(id for id in doc.view.graph.entries if id not in left)
    doc.edit(after, f"Taken back{gone and f', which deletes {gone}'}. u undoes that.")
