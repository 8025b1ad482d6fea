"""D3: link the statements, in an outline of the graph."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from rich.text import Text

from argmine import edits
from argmine.document.checks.of_file import awaits_link
from argmine.document.model import Connector, Stance, Statement
from argmine.document.outline import OutlineRow, label
from argmine.edits.cues import without_unlinked_cues
from argmine.suggest.ranking import Target
from argmine.text.words import counted, shorten
from argmine_tui.dialogs import labelling, linking, questioning
from argmine_tui.dialogs.choosing import likely_points, suggested_targets
from argmine_tui.drawing import Highlight, Key, one_line, plain
from argmine_tui.prompts import Command, Prompts, rare_command
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View
from argmine_tui.steps.d2_cues import dispose
from argmine_tui.steps.outline_step import OutlineStep
from argmine_tui.vocabulary import STANCES


class LinksStep(OutlineStep):
    """A row is a line of the outline, or the index of a cue that still lacks its link."""

    NAME = "Links"
    TITLE = "D3 · What is a reason for what?"
    GUIDE = (
        "Link only what the text argues: P is a premise, V a lever, O an objection. A lever says "
        "why the premise is relevant, and J is a further, joint premise. Press ← or z to fold, > "
        "to focus, and Z for more room."
    )
    EMPTY = "No statements to link yet. Accept some in step 1."
    BY_PARAGRAPH = True

    def __init__(self, doc: OpenDocument, ask: Prompts) -> None:
        super().__init__(doc, ask)
        self._skipped: set[str] = set()
        self._suggestions: dict[str, Target | None] = {}
        self._asked_for_claim = False

    def commands(self) -> Iterator[Command]:
        here, entry = self.on_entry, self.entry
        is_statement, is_link = isinstance(entry, Statement), isinstance(entry, Connector | Stance)
        if self._asks_for_claim:
            yield Command("enter", "main claim…", "Say what the text argues for.", self.choose)
        elif self.on_open_row:
            yield Command(
                "enter", "accept", "Take the suggested link, or link this cue.", self.choose
            )
        yield from self._cue_commands()
        if self._is_loose(self.id_here):
            yield Command(
                "k", "skip", "Dismiss the suggestion, and leave the statement unlinked.", self._skip
            )
        if is_statement:
            yield from self.relating_commands()
        if isinstance(entry, Statement | Connector):
            lever = here(linking.set_lever)
            yield Command(
                "v",
                "lever",
                "Add a lever, the statement that says why a premise is relevant.",
                lever,
            )
        if entry:
            joint = here(linking.add_joint)
            yield Command(
                "j",
                "joint",
                "Add a joint premise, which works only together with another premise.",
                joint,
            )
        if self._link_here(Connector):
            yield Command("s", "swap P/V", "Swap the connector's premise and lever.", self._swap)
        yield from self._outweighing_commands()
        if is_link:
            is_stance = isinstance(entry, Stance)
            retype = here(linking.change_stance_type if is_stance else questioning.classify)
            yield Command(
                "t",
                "type",
                "Choose what kind of objection this is, or what type of argument.",
                retype,
            )
            group = here(linking.choose_line)
            yield rare_command("L", "line", "Put this link in a named line of argument.", group)
        yield from self._critique_commands()
        if is_statement:
            premise = here(linking.give_premise)
            yield Command("p", "premise…", "Choose a premise for this conclusion.", premise)
            yield from self.rarer_relating_commands()
        yield from super().commands()

    def relating_commands(self) -> Iterator[Command]:
        support, oppose = self.on_entry(linking.support), self.on_entry(linking.object_to)
        yield Command("l", "supports…", "Make this a premise for a conclusion.", support)
        yield Command(
            "o", "objects to…", "Make this an objection to a statement or a link.", oppose
        )

    def rarer_relating_commands(self) -> Iterator[Command]:
        contradict = self.on_entry(linking.contradict)
        yield Command(
            "c", "contradicts…", "Say that two statements contradict each other.", contradict
        )
        yield self.other_stance_command("O")

    def other_stance_command(self, key: str) -> Command:
        stance = self.on_entry(linking.add_stance)
        return rare_command(
            key, "other stance…", "Add another kind of link, such as an explanation.", stance
        )

    def _cue_commands(self) -> Iterator[Command]:
        if isinstance(self.row, int):
            this = partial(dispose, self.doc, self.row, "no_argument")
            yield Command("x", "no argument", "This cue signals no argument after all.", this)
            every = "No cue that still awaits a link signals an argument."
            yield Command("X", "dismiss all cues", every, self._dismiss_cues)

    def _outweighing_commands(self) -> Iterator[Command]:
        if self._link_here(Stance) or self._unanswered:
            yield Command(
                "-",
                "outweighed",
                "Mark this objection as outweighed: the author grants it, yet keeps the claim.",
                self._outweigh,
            )
        elif not self.doc.fallen.get():  # typed ahead, it waits to learn what is unanswered
            yield Command("-", "", "", self._outweigh)

    def _critique_commands(self) -> Iterator[Command]:
        link = self.parent_here if isinstance(self.entry, Statement) else self.id_here
        if id := questioning.connector_behind(self.doc, link):
            test = self.dialog(questioning.question, id)
            yield Command("C", "questions", "Test the argument with its critical questions.", test)
        if (id := self._link_here(Connector)) in self.view.types:
            write = self.dialog(questioning.write_lever, id)
            yield Command(
                "I",
                "write lever",
                "Write down, as a statement, the lever that this type of argument relies on.",
                write,
            )

    def list_rows(self) -> Sequence[OutlineRow | int]:
        view = self.view
        self._suggestions = {}
        cues = [index for index, cue in enumerate(self.document.candidates) if awaits_link(cue)]
        rows = super().list_rows()
        return rows if self.folding.focus else [*sorted(cues, key=view.spans.__getitem__), *rows]

    def lists(self, view: View, key: Key) -> bool:
        return view.in_outline(key)

    def is_open(self, row: OutlineRow | int) -> bool:
        return isinstance(row, int) or self._is_loose(row.id)

    def _is_loose(self, id: str) -> bool:
        return id in self.view.loose and id not in self._skipped

    def open_keys(self, view: View) -> Iterator[Key]:
        yield from (index for index, cue in enumerate(view.document.candidates) if awaits_link(cue))
        yield from view.loose - self._skipped

    def progress(self, view: View) -> str:
        if waiting := len(list(self.open_keys(view))):
            return f"{waiting}?"
        if (fallen := self.doc.fallen.get()) and fallen.here:
            return "!"
        return ("✓" if fallen else "…") if view.uses else ""

    @property
    def _unanswered(self) -> Mapping[str, str]:
        return fallen.objections if (fallen := self.doc.fallen.get()) else {}

    def draw(self, row: OutlineRow | int, position: int) -> Text:
        if isinstance(row, int):
            cue = self.document.candidates[row]
            return one_line(
                (f'? "{shorten(cue.cue, 30)}" ', "bold"), f"needs its {cue.disposition}"
            )
        return self.draw_in_outline(row, self._mark(row))

    def style_of(self, row: OutlineRow | int) -> str:
        if isinstance(row, int) or row.id in self.view.statements:
            return ""
        return "stance" if row.id in self.view.graph.stances else "support"

    def _mark(self, row: OutlineRow) -> str:
        if self.is_open(row):
            return "?"
        unanswered, hidden = self._unanswered, self.folding.hidden.get(row.id, ())
        if unanswered and any(each.id in unanswered for each in (row, *hidden)):
            return "!"
        return self.change_mark(row.id)

    @property
    def _asks_for_claim(self) -> bool:
        """Once, before the first link. It serves the suggestions, where those have a choice."""
        graph = self.view.graph
        is_early = not (self._asked_for_claim or graph.main_claims or graph.links)
        helps = self.doc.suggestions.enabled and len(self.view.statements) > 2
        return is_early and helps and self.on_open_row

    def _suggestion(self) -> Target | None:
        id = self.id_here
        if self._asks_for_claim or not self._is_loose(id):
            return None
        if id not in self._suggestions:
            targets = suggested_targets(self.doc, self.ask, id, self.doc.view)
            self._suggestions[id] = targets[0] if targets else None
        return self._suggestions[id]

    def detail(self) -> Text:
        graph, id, entry = self.view.graph, self.id_here, self.entry
        if self._asks_for_claim:
            return self._claim_advice()
        if isinstance(self.row, int):
            return plain(
                "Press Enter to say what this cue links, or x if it links nothing. Or just link "
                "its statements, which settles the cue too."
            )
        if isinstance(entry, Statement):
            return self.statement_detail(id) + self._advice()
        detail = plain((f"{id} ", "bold"), label(graph, id)) if id else Text()
        if isinstance(entry, Stance) and entry.type:
            detail += plain(f": it {STANCES[entry.type].meaning}.")
        if isinstance(entry, Connector):
            detail += plain(f": {shorten(label(graph, entry.conclusion), 60)}")
            detail += plain((questioning.type_note(self.view, id), "italic"))
        if entry:
            detail += plain((labelling.shown(entry.labels), "italic"))
        if claim := self._unanswered.get(id):
            detail += plain(
                (f"\nNothing answers it, so it brings down the main claim {claim}.", "bold")
            )
        return detail

    def _claim_advice(self) -> Text:
        advice = plain(("First say which statement is the main claim: press Enter.", "bold"))
        for id in likely_points(self.doc)[:1]:
            words = shorten(label(self.view.graph, id), 150)
            advice += plain((f"\nSuggested: {id} ", "bold italic"), (words, "italic"))
        return advice

    def _advice(self) -> Text:
        if target := self._suggestion():
            verb = "objects to" if target.against else "supports"
            why = target.why
            if target.against and (report := linking.report_at(self.doc, target.id)):
                why = f"It answers the view of {report.speaker}, and not the report of it."
            return plain((f"\nSuggested: {verb} {target.id}. ", "bold italic"), (why, "italic"))
        return Text()

    def highlight(self) -> Highlight:
        light = super().highlight()
        if target := self._suggestion():
            return Highlight(light.current, neighbours={**light.neighbours, target.id: "?"})
        return light

    @property
    def parent_here(self) -> str:
        return self.row.parent if isinstance(self.row, OutlineRow) else ""

    def _link_here(self, kind: type[Connector | Stance]) -> str:
        """The link of this kind on this row, or the one whose input this row is."""
        ids = (self.id_here, self.parent_here)
        return next((id for id in ids if isinstance(self.view.graph.get(id), kind)), "")

    async def choose(self) -> None:
        if self._asks_for_claim:
            self._asked_for_claim = True
            await linking.choose_main_claim(self.doc, self.ask)
            self.advance(include_current=True)
        elif isinstance(self.row, int):
            await linking.from_cue(self.doc, self.ask, self.row)
        elif target := self._suggestion():
            add = linking.add_objection if target.against else linking.add_connector
            add(self.doc, self.id_here, target.id)
        elif isinstance(self.entry, Statement):
            await linking.support(self.doc, self.ask, self.id_here)

    def _dismiss_cues(self) -> None:
        count = counted(sum(map(awaits_link, self.document.candidates)), "cue")
        self.doc.edit(without_unlinked_cues(self.document), f"Dismissed {count}.", settles=True)

    def _skip(self) -> None:
        self._skipped.add(self.id_here)
        self.ask.say(f"{self.id_here} stays unlinked for now. l or o still links it.")
        self.advance()

    def _swap(self) -> None:
        id = self._link_here(Connector)
        document = edits.swap(self.document, id, self.view.reading)
        self.doc.edit(document, f"Swapped the premise and the lever of {id}.", select=id)

    async def _outweigh(self) -> None:
        if not (id := self._link_here(Stance)):
            fallen = self.doc.fallen.get() or await self.ask.wait(
                "Evaluating", self.doc.fallen.work
            )
            if not (id := next(iter(fallen.objections), "")):
                return
        linking.toggle_outweighed(self.doc, id)
