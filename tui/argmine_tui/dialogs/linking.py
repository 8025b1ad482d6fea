"""The questions by which links are made and put into lines, and the main claim is chosen."""

from dataclasses import replace
from typing import Protocol

from argmine import edits
from argmine.document.model import Connector, Document, Line, Link, Stance, StanceType
from argmine.document.readings import graph_of
from argmine.document.voices import Report, is_analysts, report_in
from argmine.edits.links import id_for, objection_type
from argmine.edits.statements import with_view
from argmine.errors import ArgmineError
from argmine.text.quotes import words_at
from argmine_tui.dialogs.choosing import (
    choices,
    likely_points,
    nearest,
    pick_statement,
    target_choices,
    term_choices,
)
from argmine_tui.prompts import Advice, Choice, Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View
from argmine_tui.vocabulary import CONCESSIVE_CUES, STANCES

_CONCLUSION = Advice("The conclusion is what the reader is asked to accept.")
_PREMISE = Advice("The premise is what is offered as the reason.")
_TARGET = Advice(
    "Choose a statement if the objection says that it is false. Choose a link (T or A) if it "
    'denies only the step: "true, but that does not follow".'
)
_LEVER = Advice(
    'The lever says why the premise bears on the conclusion: in "all men die, and Socrates is a '
    'man", the second claim. If you are unsure which is which, link it now, and swap them later '
    "with s."
)
_JOINT = Advice(
    "A joint premise is a reason only together with the other premise. If it is a reason by "
    "itself, give it a link of its own."
)


class Editable(Protocol):
    """What the dialogs that change a link need: an open document, or a version in adjudication."""

    view: View

    @property
    def document(self) -> Document: ...

    @property
    def reading(self) -> str: ...

    def edit(
        self, document: Document, done: str, *, select: str | None = None, settles: bool = False
    ) -> None: ...


def add_connector(doc: OpenDocument, premise: str, conclusion: str, cue: int | None = None) -> None:
    _add(doc, doc.document, Connector(conclusion, premise), f"{premise} supports {conclusion}", cue)


def add_objection(
    doc: OpenDocument,
    source: str,
    target: str,
    cue: int | None = None,
    kind: StanceType | None = None,
) -> None:
    """Unless its `kind` was chosen, an objection to a report answers the view that is reported."""
    document, target, remark = (doc.document, target, "") if kind else objected_to(doc, target)
    kind = kind or objection_type(graph_of(document, doc.reading), target)
    gist, words = f"{source} {kind} {target}{remark}", words_at(doc.view.text, doc.view.span(cue))
    if conceded := " ".join(words.lower().replace(",", " ").split()) in CONCESSIVE_CUES:
        gist += ", outweighed, since its cue concedes it. Press - on it to make it count"
    _add(doc, document, Stance(kind, source, target, outweighed=conceded), gist, cue)


def objected_to(doc: OpenDocument, id: str) -> tuple[Document, str, str]:
    """The document with the view that an entry reports, its ID, and a remark that says so."""
    if not (report := report_at(doc, id)):
        return doc.document, id, ""
    remark = f", now the view of {report.speaker}. To deny the report itself, undo and use O"
    return *with_view(doc.document, id, report, doc.reading), remark


def report_at(doc: OpenDocument, id: str) -> Report | None:
    """In a blind study, the app rewords nothing."""
    statement = doc.view.statements.get(id) if doc.suggestions.enabled else None
    return report_in(statement.text) if statement and not is_analysts(statement) else None


def _add(doc: OpenDocument, document: Document, link: Link, gist: str, cue: int | None) -> None:
    id = id_for(document, link, doc.reading)
    document = edits.add_link(document, link, doc.reading)
    if cue is not None:
        document = _tied(document, cue, id)
    doc.edit(document, f"{id}: {gist}.", select=id, settles=True)


async def support(doc: OpenDocument, ask: Prompts, premise: str, cue: int | None = None) -> None:
    targets = target_choices(doc, ask, premise)
    if cue is not None and doc.document.candidates[cue].premise_side == "before":
        concluded = _either_side(doc.view, cue)[1][:1]
        targets.sort(key=lambda target: target.value not in concluded)
    conclusion = await ask.pick(f"{premise} is a reason for…", targets, _CONCLUSION)
    add_connector(doc, premise, conclusion, cue)


async def give_premise(doc: OpenDocument, ask: Prompts, conclusion: str) -> None:
    question = f"The reason for {conclusion} is…"
    premise = await pick_statement(doc.view, ask, question, _PREMISE, near=conclusion)
    add_connector(doc, premise, conclusion)


async def object_to(doc: OpenDocument, ask: Prompts, source: str, cue: int | None = None) -> None:
    targets = target_choices(doc, ask, source, objects=True)
    add_objection(doc, source, await ask.pick(f"{source} objects to…", targets, _TARGET), cue)


async def add_stance(doc: OpenDocument, ask: Prompts, source: str) -> None:
    view, kind = doc.view, await ask.pick(f"{source}…", term_choices(STANCES))
    if kind == "undercuts":
        targets = choices(view, nearest(view, view.graph.links, source))
    else:
        targets = target_choices(doc, ask, source)
    add_objection(doc, source, await ask.pick(f"{source} {kind}…", targets), kind=kind)


async def change_stance_type(doc: Editable, ask: Prompts, id: str) -> None:
    view, stance = doc.view, doc.view.graph.stances[id]
    kind = await ask.pick(f"What does {id} do?", term_choices(STANCES), current=stance.type)
    target = stance.target
    if (kind == "undercuts") != (target in view.graph.links):
        pool = view.graph.links if kind == "undercuts" else view.statements
        target = await ask.pick(f"{id} {kind}…", choices(view, nearest(view, pool, id)))
    changed = replace(stance, type=kind, target=target)
    document = edits.put(doc.document, id, changed, doc.reading)
    doc.edit(_checked(document, id, stance), f"{id} {kind} {target}.", select=id)


def toggle_outweighed(doc: OpenDocument, id: str) -> None:
    stance = doc.view.graph.stances[id]
    document = edits.toggle_outweighed(doc.document, id, doc.reading)
    now = "counts again" if stance.outweighed else "is outweighed"
    doc.edit(_checked(document, id, stance), f"{id} {now}.")


def _checked(document: Document, id: str, stance: Stance) -> Document:
    """Whoever corrects a proposed objection has checked it, so that accepts it."""
    return edits.accept(document, id) if stance.proposed else document


async def contradict(doc: OpenDocument, ask: Prompts, id: str) -> None:
    other = await pick_statement(doc.view, ask, f"{id} contradicts…", near=id)
    document = edits.contradict(doc.document, id, other, doc.reading)
    doc.edit(document, f"{id} and {other} rebut each other.", select=id)


async def set_lever(doc: Editable, ask: Prompts, id: str, cue: int | None = None) -> None:
    """From a connector, choose the statement; from a statement, the connector."""
    view, connectors = doc.view, doc.view.graph.connectors
    if own := connectors.get(id):
        taken = (own.conclusion, own.premise, own.lever_statement)
        ids = [each for each in nearest(view, view.statements, id) if each not in taken]
        options = [Choice("No lever", "")] if own.lever_statement else []
        options += choices(view, ids)
        connector, lever = id, await ask.pick(f"The lever of {id} is…", options, _LEVER)
    else:
        fitting = (t for t, each in connectors.items() if id not in (each.conclusion, each.premise))
        options = choices(view, nearest(view, fitting, id))
        connector, lever = await ask.pick(f"{id} is the lever of…", options, _LEVER), id
    document = edits.set_lever(doc.document, connector, lever, doc.reading)
    if cue is not None:
        document = edits.dispose(document, cue, "lever", connector=connector, statement=lever)
    done = f"{lever} is the lever of {connector}." if lever else f"{connector} has no lever now."
    doc.edit(document, done, select=connector, settles=True)


async def add_joint(doc: Editable, ask: Prompts, id: str) -> None:
    """From a link, choose the statement; from a statement, the link."""
    view, all_links = doc.view, doc.view.graph.links
    if own := all_links.get(id):
        link, question, taken = id, f"A joint premise of {id} is…", (own.target, *own.inputs)
        statement = await pick_statement(view, ask, question, _JOINT, near=id, without=taken)
    else:
        fitting = (k for k, each in all_links.items() if id not in (each.target, *each.inputs))
        options = choices(view, nearest(view, fitting, id))
        link, statement = await ask.pick(f"{id} works jointly in…", options, _JOINT), id
    document = edits.add_joint(doc.document, link, statement, doc.reading)
    doc.edit(document, f"{statement} works jointly in {link}.", select=link, settles=True)


async def from_cue(doc: OpenDocument, ask: Prompts, index: int) -> None:
    """Make the link that a cue marks, starting from the statement on its likely side."""
    view, cue = doc.view, doc.document.candidates[index]
    supports = cue.disposition == "connector"
    earlier, later = _either_side(view, index)
    ids = [*earlier, *later] if supports and cue.premise_side == "before" else [*later, *earlier]
    ids += [id for id in view.statements if not view.span(id)]
    if cue.disposition == "lever":
        lever = await ask.pick(f'The lever that "{cue.cue}" brings in', choices(view, ids), _LEVER)
        await set_lever(doc, ask, lever, index)
        return
    existing = view.graph.connectors if supports else view.graph.stances
    offered = []
    for id in ids:  # a link that the statement already has comes before making another
        offered += [*(each for each in view.uses.get(id, ()) if each in existing), id]
    role = "premise" if supports else "objection"
    advice = Advice(
        f"Choose the {role}, and next what it bears on. Or choose a link that is already there."
    )
    id = await ask.pick(f'The {role} that "{cue.cue}" marks', choices(view, offered), advice)
    if id in existing:
        done = f'"{cue.cue}" marks {id}.'
        doc.edit(_tied(doc.document, index, id), done, select=id, settles=True)
    else:
        await (support if supports else object_to)(doc, ask, id, index)


def _either_side(view: View, cue: int) -> tuple[list[str], list[str]]:
    """The statements before a cue and after it, nearest first.

    A cue speaks for its whole clause, so the statement in which it stands counts as after it.
    """
    ids = [id for id in nearest(view, view.statements, cue) if view.span(id)]
    earlier = dict.fromkeys(id for id in ids if view.span(id)[-1][1] <= view.start(cue))
    return list(earlier), [id for id in ids if id not in earlier]


def _tied(document: Document, cue: int, link: str) -> Document:
    disposition = document.candidates[cue].disposition
    return edits.dispose(document, cue, disposition, connector=link, stance=link)


# Putting a link into a named line of argument.


async def choose_line(doc: OpenDocument, ask: Prompts, member: str) -> None:
    choices = [
        Choice(f"{'Leave' if member in line.members else 'Join'} {line.name}", id)
        for id, line in doc.document.lines.items()
    ]
    advice = "A line groups the links of one independent case for or against a claim."
    new = Choice("Start a new line", "", takes_typed=True)
    id = await ask.pick(f"The line of {member}", [*choices, new], advice)
    if id not in doc.document.lines:
        _start_line(doc, member, id or await ask.text("The name of the line", "", _name))
        return
    line = doc.document.lines[id]
    if member in line.members:
        verb, members = "leaves", tuple(each for each in line.members if each != member)
    else:
        verb, members = "joins", (*line.members, member)
    document = edits.set_line(doc.document, id, replace(line, members=members))
    doc.edit(document, f"{member} {verb} {line.name}.", select=member)


def _name(typed: str) -> str:
    if not typed:
        raise ArgmineError("a line needs a name. Type one.")
    return typed


def _start_line(doc: OpenDocument, member: str, name: str) -> None:
    """The claim and the direction are those of the first member; f changes them."""
    graph, path = doc.view.graph, [member]
    while (link := graph.links.get(path[-1])) and link.target not in path:
        path.append(link.target)
    attacks = sum(id in graph.stances for id in path)
    line = Line(name, path[-1], "against" if attacks % 2 else "for", (member,))
    id = edits.new_id(doc.document, Line)
    done = f"{id} argues {line.direction} {line.claim}. Press f to change that."
    doc.edit(edits.set_line(doc.document, id, line), done, select=id)


# Asking for the main claim before the links, since the suggestions for those build on it.

_MAIN_CLAIM = Advice(
    "The main claim is what the text as a whole argues for. The likeliest comes first. "
    "Later, m marks another main claim or takes the mark away."
)
_GUESSES = 5


async def choose_main_claim(doc: OpenDocument, ask: Prompts) -> None:
    view, guesses = doc.view, likely_points(doc)[:_GUESSES]
    options = [
        *choices(view, guesses),
        Choice("None, or not yet", ""),
        *choices(view, [id for id in view.order if id not in guesses]),
    ]
    if id := await ask.pick("Which statement is the main claim?", options, _MAIN_CLAIM):
        done = f"{id} is a main claim. Now link the rest."
        doc.edit(edits.toggle_main_claim(doc.document, id), done)
    else:
        ask.say("No main claim is marked. Press m on a statement to mark one.")
