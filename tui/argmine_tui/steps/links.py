"""D3: link the statements, in an outline of the graph."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from argmine.document.checks.document import awaits_link
from argmine.document.edits import links
from argmine.document.model import Connector, Stance, Statement
from argmine.document.outline import OutlineRow, label, outline, row_text
from argmine.suggest.suggester import Target
from argmine.text.display import shorten
from argmine_tui import alerts
from argmine_tui.keyboard import key
from argmine_tui.steps.entry_step import EntryStep
from argmine_tui.tasks import grouping, judging, linking
from argmine_tui.vocabulary import STANCES
from argmine_tui.widgets.picker import Choice
from argmine_tui.widgets.row_list import WIDEST_ROW
from argmine_tui.widgets.source_view import Key, Light
from argmine_tui.widgets.text import one_line, plain

if TYPE_CHECKING:
    from argmine_tui.workbench import Workbench

# The kinds of entry on which each key does something.
_APPLIES_TO = {
    **dict.fromkeys(["support", "premise", "object", "stance", "contradict"], (Statement,)),
    "lever": (Statement, Connector),
    "joint": (Statement, Connector, Stance),
    "type": (Connector, Stance),
    "line": (Connector, Stance),
}


class LinksStep(EntryStep[OutlineRow | int]):
    """A row is a line of the outline, or the index of a cue that still lacks its link."""

    NAME = "Links"
    TITLE = "D3 · What is a reason for what?"
    GUIDE = (
        "P, the premise, is offered as the reason. L, the lever, is a claim of likeness or "
        "membership that makes it relevant. J works only jointly. Link only what the text argues."
    )
    EMPTY = "No statements to link yet. Accept some in step 1."
    COMPONENT_CLASSES = {"links--support", "links--stance"}
    BINDINGS = [
        key("enter", "choose", "accept", "Take the suggested link, or link this cue."),
        key("k", "skip", "skip", "Dismiss the suggestion, and leave the statement unlinked."),
        key("l", "support", "supports…", "Make this a premise for a conclusion."),
        key("o", "object", "objects to…", "Make this an objection to a statement or a link."),
        key("v", "lever", "lever", "Give a connector its lever, or make this the lever of one."),
        key("j", "joint", "joint", "Add a joint premise to a link, or make this one."),
        key("s", "swap", "swap P/L", "Swap the connector's premise and lever."),
        key(
            "minus", "outweighed", "outweighed", "The author overrules this objection, unanswered."
        ),
        key("t", "type", "type", "Choose the stance's type, or the connector's argument type."),
        key("p", "premise", "premise…", "Choose a premise for this conclusion."),
        key("c", "contradict", "contradicts…", "Have two statements rebut each other."),
        key(
            "O",
            "stance",
            "other stance…",
            "Add a stance of any type, such as explains.",
            show=False,
        ),
        key("L", "line", "line", "Put this link in a named line of argument.", show=False),
    ]

    def __init__(self, bench: "Workbench") -> None:
        super().__init__(bench)
        self._skipped: set[str] = set()
        self._suggestions: dict[str, Target | None] = {}
        self._unanswered: dict[str, str] = {}

    def list_rows(self) -> Sequence[OutlineRow | int]:
        view = self.view
        self._suggestions = {}
        self._unanswered = alerts.unanswered_objections(view, self.bench.workspace.options)
        cues = [index for index, cue in enumerate(self.document.candidates) if awaits_link(cue)]
        return [*sorted(cues, key=view.spans.__getitem__), *outline(view.graph, order=view.order)]

    def key_of(self, row: OutlineRow | int) -> Key:
        return row if isinstance(row, int) else row.id

    def lists(self, key: Key) -> bool:
        return isinstance(key, str) and bool(
            self.view.graph.get(key) or key in self.view.graph.lines
        )

    def is_open(self, row: OutlineRow | int) -> bool:
        return isinstance(row, int) or self._is_loose(row.id)

    def _is_loose(self, id: str) -> bool:
        """Does a statement bear on nothing, though it is no main claim?"""
        view, graph = self.view, self.view.graph
        if id in view.uses or id not in graph.statements or id in self._skipped:
            return False
        return id not in graph.main_claims if graph.main_claims else id not in view.bearing

    def progress(self) -> str:
        view = self.view
        waiting = sum(map(awaits_link, self.document.candidates))
        waiting += sum(self._is_loose(id) for id in view.graph.statements.keys() - view.uses)
        if waiting:
            return f"{waiting}?"
        return "✓" if view.uses else ""

    def draw(self, row: OutlineRow | int, position: int) -> Text:
        if isinstance(row, int):
            cue = self.document.candidates[row]
            return one_line(
                (f'? "{shorten(cue.cue, 30)}" ', "bold"), f"needs its {cue.disposition}"
            )
        text = one_line(f"{self._mark(row):<2}", row_text(self.view.graph, row)[:WIDEST_ROW])
        text.highlight_words([f" {row.id} "], "bold")
        if row.id not in self.view.statements:
            kind = "stance" if row.id in self.view.graph.stances else "support"
            text.stylize(self.get_component_rich_style(f"links--{kind}", partial=True))
        return text

    def _mark(self, row: OutlineRow) -> str:
        if self.is_open(row):
            return "?"
        return "!" if row.id in self._unanswered else self.change_mark(row.id)

    def _suggestion(self) -> Target | None:
        id = self.id_here
        if not self._is_loose(id):
            return None
        if id not in self._suggestions:
            targets = self.bench.workspace.targets(id)
            self._suggestions[id] = targets[0] if targets else None
        return self._suggestions[id]

    def detail(self) -> Text:
        graph, id, entry = self.view.graph, self.id_here, self.entry
        if isinstance(self.row, int):
            return plain(
                "Enter says what this cue links. If it links nothing, change it in step 2."
            )
        if isinstance(entry, Statement):
            return self.statement_detail(id) + self._advice()
        detail = plain((f"{id} ", "bold"), label(graph, id)) if id else Text()
        if isinstance(entry, Stance) and entry.type:
            detail += plain(f": it {STANCES[entry.type].meaning}.")
        if isinstance(entry, Connector):
            detail += plain(f": {shorten(label(graph, entry.conclusion), 60)}")
            detail += plain((judging.type_note(self.bench, id), "italic"))
        if claim := self._unanswered.get(id):
            detail += plain((f"\nUnanswered, it brings down the main claim {claim}.", "bold"))
        return detail

    def _advice(self) -> Text:
        if target := self._suggestion():
            verb = "objects to" if target.against else "supports"
            return plain(
                (f"\nSuggested: {verb} {target.id}. ", "bold italic"), (target.why, "italic")
            )
        return Text()

    def light(self) -> Light:
        light = super().light()
        if target := self._suggestion():
            return Light(light.current, neighbours={**light.neighbours, target.id: "?"})
        return light

    def _link_here(self, kind: type[Connector | Stance]) -> str:
        """The link of this kind on this row, or the one whose input this row is."""
        ids = (self.row.id, self.row.parent) if isinstance(self.row, OutlineRow) else ()
        return next((id for id in ids if isinstance(self.view.graph.get(id), kind)), "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "choose":
            return self.row is not None and self.is_open(self.row)
        if action == "skip":
            return self._is_loose(self.id_here)
        if action == "swap":
            return bool(self._link_here(Connector))
        if action == "outweighed":
            return bool(self._link_here(Stance) or self._unanswered)
        if action in _APPLIES_TO:
            return isinstance(self.entry, _APPLIES_TO[action])
        return super().check_action(action, parameters)

    def action_choose(self) -> None:
        if isinstance(self.row, int):
            linking.from_cue(self.bench, self.row)
        elif target := self._suggestion():
            add = linking.add_objection if target.against else linking.add_connector
            add(self.bench, self.id_here, target.id)
        elif isinstance(self.entry, Statement):
            self.action_support()

    def action_skip(self) -> None:
        self._skipped.add(self.id_here)
        self.bench.say(f"{self.id_here} stays unlinked for now. l or o still links it.")
        self.bench.go(self)
        self.advance()

    def action_support(self) -> None:
        linking.choose_conclusion(self.bench, self.id_here)

    def action_premise(self) -> None:
        linking.choose_premise(self.bench, self.id_here)

    def action_object(self) -> None:
        linking.choose_target(self.bench, self.id_here)

    def action_stance(self) -> None:
        linking.choose_stance(self.bench, self.id_here)

    def action_lever(self) -> None:
        linking.choose_lever(self.bench, self.id_here)

    def action_joint(self) -> None:
        linking.choose_joint(self.bench, self.id_here)

    def action_contradict(self) -> None:
        linking.choose_contrary(self.bench, self.id_here)

    def action_swap(self) -> None:
        id = self._link_here(Connector)
        document = links.swap(self.document, id, self.view.reading)
        self.bench.edit(document, f"Swapped the premise and the lever of {id}.", then=id)

    def action_outweighed(self) -> None:
        id = self._link_here(Stance) or next(iter(self._unanswered))
        now = "counts again" if self.view.graph.stances[id].outweighed else "is outweighed"
        self.bench.edit(
            links.toggle_outweighed(self.document, id, self.view.reading), f"{id} {now}."
        )

    def milder_deletes(self) -> list[Choice]:
        if not (isinstance(row := self.row, OutlineRow) and row.parent):
            return []

        def unlink() -> None:
            document = links.remove_input(self.document, row.parent, row.id, self.view.reading)
            self.bench.edit(document, f"Took {row.id} out of {row.parent}.", then=row.id)

        return [Choice(f"Only take {row.id} out of {row.parent}", unlink)]

    def action_type(self) -> None:
        if isinstance(self.entry, Stance):
            linking.change_stance_type(self.bench, self.id_here)
        else:
            judging.classify(self.bench, self.id_here)

    def action_line(self) -> None:
        grouping.choose_line(self.bench, self.id_here)
