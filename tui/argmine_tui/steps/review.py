"""The review of a draft: down from the main claim, one argument at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text

from argmine.document.model import Connector, Link, Stance, Statement
from argmine.document.outline import OutlineRow, input_letters, label
from argmine.document.proposals import proposed_in
from argmine.document.readings import differences
from argmine.text.quotes import Coverage, Fragment
from argmine.text.words import counted, shorten
from argmine_tui.dialogs import labelling, reviewing, stating
from argmine_tui.drawing import WIDEST_ROW, Highlight, Key, one_line, plain
from argmine_tui.prompts import Command, Prompts, one_for_each_key, rare_command
from argmine_tui.state.open_document import Changed, OpenDocument
from argmine_tui.state.place import Place
from argmine_tui.state.view import View
from argmine_tui.steps.d3_links import LinksStep
from argmine_tui.word_editing import Selection

# A sentence with a cue of these kinds probably argues, so the user sees it if the draft has not.
_ARGUING_CUES = ("reason", "contrast")
# These ask what follows from an entry, and nothing follows from a proposal.
_NEED_ACCEPTANCE = {"C", "I", "L", "V", "w", "W"}
_ROLES = {"P": "because", "V": "given that", "J": "and", "O": "but"}
_LONGEST_WORDING, _LONGEST_LIST = 400, 120


class EndRow(OutlineRow):
    """A stop after the outline. Its `role` says which, and `id` names what is to be decided."""


_LINK, _ISSUE, _READING = "link", "issue", "reading"
_CUES, _FINISH = EndRow("", role="cues"), EndRow("", role="finish")


class ReviewStep(LinksStep):
    """Step 3's outline with the proposals in it. An index is a cue in a sentence left out."""

    NAME = "Review"
    TITLE = "Does the text argue this?"
    GUIDE = (
        "Nothing counts until you accept it, and M corrects a wrong main claim. Correcting a link "
        "accepts it too. D dismisses an argument with all below it, b mends a statement's bounds, "
        "a adds a missing one, and → unfolds what is still to come."
    )
    EMPTY = "There is no draft to check."
    BY_PARAGRAPH = False
    SHOWS_PROPOSALS = True

    def __init__(self, doc: OpenDocument, ask: Prompts) -> None:
        super().__init__(doc, ask)
        # What awaits a decision, in the order in which it is asked.
        self._stops: list[OutlineRow] = []
        self.open_decisions: set[str] = set()
        # The statements that are folded until the link above them is accepted.
        self._held: set[str] = set()
        # A link keeps its place among its siblings, though it loses its certainty when accepted.
        self._ranks: dict[str, tuple[bool, bool, float]] = {}
        self._left_out: dict[int, Fragment] = {}
        self.folding.rank = self._rank

    def commands(self) -> Iterator[Command]:
        own = [*self._deciding_commands(), *self._premise_commands(), *self._sweeping_commands()]
        is_proposal = bool(self.entry and self.entry.proposed)
        barred = {"enter", "k", *(_NEED_ACCEPTANCE if is_proposal else ())}
        if is_proposal and isinstance(self.entry, Connector):
            barred.add("t")
        usual = (each for each in super().commands() if each.keys not in barred)
        return iter(one_for_each_key([*own, *usual]))

    def _deciding_commands(self) -> Iterator[Command]:
        row, id = self.row, self._stop_here
        if isinstance(row, int):
            yield Command("enter", "add", "Make a statement of this sentence.", self.choose)
        elif row is _CUES:
            yield Command("enter", "settle", "Settle the cues as they were drafted.", self.choose)
        elif row is _FINISH:
            yield Command("enter", "finish", "Mark it as finished, and see step 5.", self.choose)
        elif isinstance(row, EndRow):
            yield Command("enter", "accept", f"Accept this {row.role}.", self.choose)
            drop = reviewing.dismiss_reading if row.role == _READING else reviewing.dismiss
            dismiss = partial(drop, self.doc, row.id)
            yield Command("x,delete", "dismiss", f"Dismiss this {row.role}.", dismiss)
        elif id:
            yield Command("enter", "accept", "Accept this, and go to the next.", self.choose)
        if self.entry and self.entry.proposed:
            dismiss = partial(reviewing.dismiss, self.doc, self.id_here)
            yield Command("x,delete", "dismiss", "Dismiss only the proposal on this row.", dismiss)
        if link := self._link(id):
            if self.id_here in link.inputs[1:]:
                yield from self._separating_commands(id, self.id_here)
            yield from self._correcting_commands(id)

    def _separating_commands(self, id: str, statement: str) -> Iterator[Command]:
        support = self.dialog(reviewing.separate, id, statement, against=False)
        oppose = self.dialog(reviewing.separate, id, statement, against=True)
        yield Command("l", "supports…", "Take it out of this link, as a reason by itself.", support)
        yield Command("o", "objects to…", "Take it out of this link, as an objection.", oppose)

    def _sweeping_commands(self) -> Iterator[Command]:
        """Those that decide many proposals at once."""
        if self.entry and self.open_decisions:
            top = self._stop_here or self.id_here
            accept = partial(reviewing.accept_branch, self.doc, top)
            dismiss = partial(reviewing.dismiss_branch, self.doc, top)
            yield Command("Y", "accept branch", "Accept this with all that is below it.", accept)
            yield rare_command(
                "D", "dismiss branch", "Dismiss this with all that is below it.", dismiss
            )
        if self.open_decisions:
            rest = partial(reviewing.accept_the_rest, self.doc)
            yield Command("A", "accept all", "Accept every proposal that is left.", rest)
            sure = self.dialog(reviewing.decide_by_certainty)
            meaning = "Accept the links above a certainty, or dismiss all that is left."
            yield Command("percent_sign", "by certainty…", meaning, sure)

    def _correcting_commands(self, id: str) -> Iterator[Command]:
        support = self.dialog(reviewing.retarget, id, against=False)
        oppose = self.dialog(reviewing.retarget, id, against=True)
        turn = partial(reviewing.turn, self.doc, id)
        yield Command("l", "supports…", "Accept it as a reason for another target.", support)
        yield Command("o", "objects to…", "Accept it as an objection to another target.", oppose)
        yield Command("d", "turn", "Accept it, but turned between for and against.", turn)
        joint = self.dialog(reviewing.make_joint, id)
        yield rare_command("&", "joint in…", "Accept it as a joint premise of another link.", joint)
        reverse = partial(reviewing.reverse, self.doc, id)
        yield rare_command("^", "reverse", "Accept it, with its two ends exchanged.", reverse)

    def _premise_commands(self) -> Iterator[Command]:
        """On a link's row, the keys of step 1 act on its premise."""
        link = self._link(self.id_here)
        id = link.inputs[0] if link and link.inputs else self.id_here
        if id not in self.view.statements:
            return
        yield Command("e", "reword", "Change the wording.", self.dialog(stating.reword, id))
        claims = self.document.main_claims
        if self.open_decisions and len(claims) == 1 and id not in claims:
            instead = partial(reviewing.replace_main_claim, self.doc, id)
            meaning = "Make this the main claim instead, with the links proposed for the other."
            yield rare_command("M", "main claim instead", meaning, instead)
        adjust, split = self.dialog(reviewing.adjust, id), self.dialog(reviewing.split, id)
        yield rare_command(
            "b", "bounds", "Change which words of the text the statement has.", adjust
        )
        yield rare_command("|", "split", "Cut the statement in two.", split)
        join = self.dialog(stating.join, id)
        yield rare_command("J", "join with", "Join the statement with another.", join)

    def _outweighing_commands(self) -> Iterator[Command]:
        return super()._outweighing_commands() if self._link_here(Stance) else iter(())

    def _link(self, id: str) -> Link | None:
        graph = self.view.graph
        return graph.connectors.get(id) or graph.stances.get(id)

    @property
    def _stop_here(self) -> str:
        """The open decision on this row, or that of the link whose input this row is."""
        return next(
            (id for id in (self.id_here, self.parent_here) if id in self.open_decisions), ""
        )

    def is_at(self, stop: str) -> bool:
        """Is the cursor at this proposal? With no name: at the end, where no proposal is left."""
        return stop == (self.row.id if isinstance(self.row, EndRow) else self._stop_here or None)

    def _rank(self, id: str) -> tuple[bool, bool, float]:
        """After what was accepted earlier come the objections, and then the least certain."""
        if id not in self._ranks and (link := self._link(id)):
            self._ranks[id] = link.proposed, isinstance(link, Connector), link.certainty or 0
        return self._ranks.get(id, (False, False, 0))

    def list_rows(self) -> Sequence[OutlineRow | int]:
        graph, folding = self.view.graph, self.folding
        self.open_decisions = reviewing.open_decisions(graph)
        held = {
            each for id in self.open_decisions if (link := self._link(id)) for each in link.inputs
        }
        folding.folded = (folding.folded - (self._held - held)) | (held - self._held)
        self._held = held
        rows = folding.shown_rows(graph, self.view.order)
        ends = [] if self.open_decisions else list(self._end_rows())
        self._stops = self._top_down(folding.whole) if self.open_decisions else []
        self._stops += (row for row in ends if isinstance(row, EndRow))
        return [*rows, *ends]

    def _top_down(self, rows: Sequence[OutlineRow]) -> list[OutlineRow]:
        """Level by level below the main claims, and then likewise below each other top."""
        claims, tree, placed = set(self.view.graph.main_claims), 0, {}
        for position, row in enumerate(rows):
            if not row.depth:
                tree = 0 if row.id in claims else position + 1
            if row.id in self.open_decisions and not row.repeat:
                placed[tree, row.depth, position] = row
        stops = {placed[place].id: placed[place] for place in sorted(placed)}
        # Accepting a link would accept a debate's claim unseen, so the claim comes before it.
        ids = (each for id in stops for each in (*self._ends_of(id), id))
        return [stops[id] for id in dict.fromkeys(ids) if id in stops]

    def _ends_of(self, id: str) -> Sequence[str]:
        return (link.target, *link.inputs) if (link := self._link(id)) else ()

    def _end_rows(self) -> Iterator[OutlineRow | int]:
        document = self.document
        # These are in no outline, since they name something that the graph lacks.
        yield from (EndRow(id, role=_LINK) for id, each in document.links.items() if each.proposed)
        yield from (
            EndRow(id, role=_ISSUE) for id, each in document.issues.items() if each.proposed
        )
        readings = document.readings.items()
        yield from (EndRow(name, role=_READING) for name, each in readings if each.proposed)
        self._left_out = self._sentences_left_out()
        if reviewing.unsettled_cues(document):
            yield _CUES
            yield from self._left_out
        if not document.finished:
            yield _FINISH

    def _sentences_left_out(self) -> dict[int, Fragment]:
        """By its first cue, each sentence that seems to argue and has no statement."""
        view, found = self.view, dict[Fragment, int]()
        stated = Coverage([view.set_aside, *(view.spans[id] for id in view.statements)])
        for index, cue in enumerate(view.document.candidates):
            if cue.kind in _ARGUING_CUES and not cue.disposition and view.span(index):
                sentence = self.doc.suggestions.engine.sentence_at(view.text, view.start(index))
                if not stated.shared((sentence,)):
                    found.setdefault(sentence, index)
        return {found[sentence]: sentence for sentence in sorted(found)}

    def subject_of(self, row: OutlineRow | int) -> Key:
        if not isinstance(row, EndRow):
            return super().subject_of(row)
        issue = self.document.issues.get(row.id) if row.role == _ISSUE else None
        return issue.positions[0] if issue and issue.positions else ""

    def lists(self, view: View, key: Key) -> bool:
        entry = view.document.get(key) if isinstance(key, str) else None
        return view.in_outline(key) or bool(entry and entry.proposed)

    def is_open(self, row: OutlineRow | int) -> bool:
        return isinstance(row, EndRow) or (
            isinstance(row, OutlineRow) and row.id in self.open_decisions
        )

    def _is_loose(self, id: str) -> bool:
        """The draft has said what bears on what. Step 3 suggests links for the rest."""
        return False

    @property
    def _asks_for_claim(self) -> bool:
        return False

    @property
    def _unanswered(self) -> Mapping[str, str]:
        """An objection's reply may be the very next proposal, so it is too early to warn."""
        return {}

    def progress(self, view: View) -> str:
        document = view.document
        claims = {id: each for id, each in document.statements.items() if each.instances}
        drafted = {**document.links, **claims, **document.issues}
        return f"{len(drafted) - len(proposed_in(drafted))}/{len(drafted)}"

    def note_place(self, place: Place) -> Place:
        """What is folded here follows from the decisions, so only step 3's folds are kept."""
        return place

    def resume(self, place: Place) -> None:
        pass

    def advance(self, *, include_current: bool = False) -> bool:
        later = self.stops_from_here()
        if later and self.on_open_row and not include_current:
            later.append(later.pop(0))
        if later:
            self._go_to(later[0])
        return bool(later)

    def stops_from_here(self) -> list[OutlineRow]:
        """All of them, from the one under the cursor round to the one before it."""
        row, id = self.row, self._stop_here
        found = (at for at, stop in enumerate(self._stops) if stop == row or (id and stop.id == id))
        here = next(found, 0)
        return [*self._stops[here:], *self._stops[:here]]

    def _go_to(self, stop: OutlineRow) -> None:
        if isinstance(stop, EndRow):
            self.move_to(self.rows.index(stop))
        else:
            self.point_at(stop.id)

    def follow(self, change: Changed) -> None:
        """The cursor stays with a proposal until that is decided, and then goes to the next."""
        row, here, later = self.row, self._stop_here, self.stops_from_here()
        was_open = self.open_decisions
        self.reload()
        if change.select in self.open_decisions:  # as the link of a statement that was added
            self.point_at(change.select)
        elif not change.is_edit and (back := self.open_decisions - was_open):  # as after an undo
            self._go_to(next(each for each in self._stops if each.id in back))
        elif here in self.open_decisions:
            self.point_at(None if row in self.rows else here)
        elif not (here or isinstance(row, EndRow)) and was_open <= self.open_decisions:
            self.point_at(change.select)
        elif stops := [*(each for each in later if each.id in self.open_decisions), *self._stops]:
            self._go_to(stops[0])

    def draw(self, row: OutlineRow | int, position: int) -> Text:
        if isinstance(row, int):
            start, end = self._left_out[row]
            return one_line(("    left out: ", "dim"), self.view.text[start:end][:WIDEST_ROW])
        if isinstance(row, EndRow):
            return one_line((f"? {self._end_words(row)}", "bold"))
        return self.draw_in_outline(
            row, "?" if row.id in self.open_decisions else self.change_mark(row.id)
        )

    def _end_words(self, row: EndRow) -> str:
        if row is _CUES:
            return f"Settle {counted(reviewing.unsettled_cues(self.document), 'cue')}"
        if row.role == _LINK:
            link = self.document.links[row.id]
            return f"{row.id}, from {', '.join(link.inputs)} to {link.target}"
        if row.role == _ISSUE:
            return f"Issue {row.id}: {self.document.issues[row.id].text}"
        return "Finish" if row is _FINISH else f"Another reading: {row.id}"

    def style_of(self, row: OutlineRow | int) -> str:
        return "" if isinstance(row, EndRow) else super().style_of(row)

    def remark_on(self, row: OutlineRow) -> str:
        if row.id not in self.open_decisions or (entry := self.view.graph.get(row.id)) is None:
            return ""
        hinge = "◆ " if row.id in self.doc.hinges() else ""
        return hinge + ("" if entry.certainty is None else f"{entry.certainty:.0%} ")

    @property
    def needs_whole_detail(self) -> bool:
        return bool(self._stop_here) or isinstance(self.row, EndRow)

    def detail(self) -> Text:
        if isinstance(self.row, int):
            return plain("The draft has no statement in this sentence. Enter makes one.")
        if isinstance(self.row, EndRow):
            return self._end_detail(self.row)
        if not (id := self._stop_here):
            return super().detail()
        graph = self.view.graph
        entry = graph.statements.get(id) or graph.links[id]
        lines = [self._line(*each) for each in self._parts(id, entry)]
        remarks = [
            "" if entry.certainty is None else f"Certainty {entry.certainty:.0%}.",
            "Each contradicts the other." if reviewing.with_other_direction(graph, id)[1:] else "",
            shorten(entry.why, _LONGEST_WORDING),
            "◆ The main claim's verdict hinges on it." if id in self.doc.hinges() else "",
        ]
        lines.append(plain((" ".join(filter(None, remarks)), "italic")))
        return plain("\n").join(filter(None, lines))

    def _parts(self, id: str, entry: Statement | Link) -> Iterator[tuple[str, str]]:
        """The argument as it is read out: each entry after the words that introduce it."""
        if isinstance(entry, Statement):
            yield "" if entry.instances or id in self.view.graph.main_claims else "unlinked:", id
            yield from (("made by", each) for each in entry.instances)
            return
        if aim := self._link(entry.target):
            yield from (("", each) for each in (aim.target,) if each in self.view.statements)
            yield from ((_ROLES[letter], each) for each, letter in input_letters(aim)[:1])
        else:
            yield "", entry.target
        for each, letter in input_letters(entry):
            if isinstance(entry, Stance) and each == entry.source:
                yield _objecting(entry), each
            else:
                yield _ROLES[letter], each

    def _line(self, opening: str, id: str) -> Text:
        words = shorten(label(self.view.graph, id), _LONGEST_WORDING)
        star = " ★" if id in self.view.graph.main_claims else ""
        return plain((f"{opening} ".lstrip(), "bold"), (f"{id}{star} ", "dim"), words)

    def _end_detail(self, row: EndRow) -> Text:
        if row is _FINISH:
            advice = "The draft is checked. Enter marks it as finished, and shows what holds."
            if count := len(list(labelling.labels_due(self.doc))):
                advice += f" First, * asks for the {counted(count, 'label')} that it lacks."
            return plain(advice)
        if row is _CUES:
            advice = "Enter settles each cue as drafted."
            if cues := reviewing.cues_without_link(self.document):
                named = shorten(", ".join(f"“{each}”" for each in cues), _LONGEST_LIST)
                advice += f" With no link, these signal no argument: {named}. Step 2 can tie them."
            if self._left_out:
                advice += " First look at the sentences below, which may argue and were left out."
            return plain(advice)
        if row.role == _LINK:
            parts = self._parts(row.id, self.document.links[row.id])
            return plain("\n").join(self._line(*each) for each in parts)
        if row.role == _ISSUE:
            issue = self.document.issues[row.id]
            lines = [
                self._line("or" if n else "either", id) for n, id in enumerate(issue.positions)
            ]
            return plain("\n").join([*lines, plain((issue.why, "italic"))])
        reading = self.document.readings[row.id]
        changes = ", ".join(f"{each.id} is {each.kind}" for each in differences(reading))
        reasons = " ".join(filter(None, (reading.note, reading.why)))
        return plain(
            (f"In {row.id}, {shorten(changes, _LONGEST_LIST)}. ", "bold"), (reasons, "italic")
        )

    def highlight(self) -> Highlight:
        row, view = self.row, self.view
        if isinstance(row, int):
            return Highlight((self._left_out[row],))
        if isinstance(row, EndRow) and row.role == _READING:
            changed = [each.id for each in differences(self.document.readings[row.id])]
            return Highlight(next(filter(None, map(view.span, changed)), ()))
        light = super().highlight()
        if (link := self._link(self.id_here)) and not light.current:  # an implicit premise
            return replace(light, shown=view.span(link.target))
        return light

    async def add_words(self, start: Selection | None = None) -> None:
        await reviewing.add_argument(self.doc, self.ask, start)

    async def choose(self) -> None:
        doc, row = self.doc, self.row
        if isinstance(row, int):
            await self.add_words(Selection.of(self.view.text, (self._left_out[row],)))
        elif row is _CUES:
            reviewing.settle_cues(doc)
        elif row is _FINISH:
            reviewing.finish(doc)
        elif isinstance(row, EndRow) and row.role == _READING:
            reviewing.accept_reading(doc, row.id)
        elif id := row.id if isinstance(row, EndRow) else self._stop_here:
            reviewing.accept(doc, id)


def _objecting(stance: Stance) -> str:
    words = {"explains": "as explained by", "undercuts": "but that fails, as"}
    return words.get(str(stance.type), "although" if stance.outweighed else "but")
