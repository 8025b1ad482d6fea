"""The decisions of a review. Each is one edit, so that one undo takes it back."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain

from argmine import edits
from argmine.document.checks.of_file import NEEDS, awaits_link
from argmine.document.model import (
    Candidate,
    Connector,
    Document,
    Entries,
    Graph,
    Link,
    Proposable,
    Stance,
    Statement,
)
from argmine.document.outline import label, outline
from argmine.document.proposals import accepted, proposed_in
from argmine.document.readings import graph_of
from argmine.document.spans import span_of, standing_in
from argmine.document.traversal import ends_of
from argmine.edits.changes import entry_of
from argmine.edits.cues import without_unlinked_cues
from argmine.edits.links import id_for, objection_type
from argmine.errors import ArgmineError
from argmine.text.quotes import Span, united
from argmine.text.words import counted
from argmine_tui.dialogs import linking, stating
from argmine_tui.dialogs.choosing import choices, nearest, suggested_targets, target_choices
from argmine_tui.drawing import Key
from argmine_tui.prompts import Action, Choice, Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View
from argmine_tui.word_editing import Selection

_SEVERAL_WORDS = re.compile(r"\w+(?:\W+\w+){3}")
_NEIGHBOURS = 9
_CERTAINTIES = (0.9, 0.8, 0.7, 0.6, 0.5)
_TARGET = "The link is then accepted. What rests on it is not listed: ^ exchanges its two ends."
_OF_OBJECTION = " Choose a link (T or A) to deny only that step."
_THE_REST = "A certainty is the engine's own guess, and no check. u takes the whole decision back."


def awaits_review(document: Document) -> bool:
    """Does it hold a draft of the graph? Mere statements and cues are for steps 1 and 2."""
    proposals = proposed_in(document.entries)
    return (
        not proposals <= document.statements.keys()
        or any(document.statements[id].instances for id in proposals)
        or any(each.proposed for each in (*document.issues.values(), *document.readings.values()))
    )


def open_decisions(graph: Graph) -> set[str]:
    """The proposed links, and the proposed statements that are not decided along with one."""
    links = {id: link for id, link in graph.links.items() if link.proposed}
    linked = ends_of(links.values())
    proposals = ((id, each) for id, each in graph.statements.items() if each.proposed)
    decided_along = {
        max(pair, key=lambda id: (len(id), id)) for pair in _contradictions(graph).items()
    }
    return {
        *links.keys() - decided_along,
        *(id for id, each in proposals if each.instances or id not in linked),
    }


def _contradictions(graph: Entries) -> dict[str, str]:
    """Each proposed rebuttal with the one that goes the other way. The two are one decision."""
    rebuttals: dict[tuple[tuple[str, ...], ...], str] = {
        (each.inputs, (each.target,)): id
        for id, each in graph.stances.items()
        if each.proposed and each.type == "rebuts"
    }
    return {id: back for ends, id in rebuttals.items() if (back := rebuttals.get(ends[::-1]))}


def with_other_direction(graph: Entries, id: str) -> list[str]:
    return [id, *filter(None, [_contradictions(graph).get(id)])]


def accept(doc: OpenDocument, id: str) -> None:
    ids = with_other_direction(doc.document, id)
    doc.edit(edits.accept(doc.document, ids), f"Accepted {' and '.join(ids)}.")


def dismiss(doc: OpenDocument, id: str) -> None:
    _dismiss(doc, with_other_direction(doc.document, id))


def accept_reading(doc: OpenDocument, name: str) -> None:
    doc.edit(edits.accept_reading(doc.document, name), f"Accepted the reading {name}.")


def dismiss_reading(doc: OpenDocument, name: str) -> None:
    doc.edit(edits.delete_reading(doc.document, name), f"Dismissed the reading {name}.")


def accept_branch(doc: OpenDocument, top: str) -> None:
    _accept(doc, _proposals_among(doc, _branch(doc.view.graph, [top])))


def dismiss_branch(doc: OpenDocument, top: str) -> None:
    """What another argument needs as well stays, and so does another main claim."""
    graph, uses = doc.view.graph, doc.view.uses
    branch = _branch(graph, [top])
    shared = [
        id for id in branch - {top} if id in graph.main_claims or set(uses.get(id, ())) - branch
    ]
    _dismiss(doc, _proposals_among(doc, (branch - _branch(graph, shared)) | {top}))


def accept_the_rest(doc: OpenDocument) -> None:
    _accept(doc, proposed_in(_decidable(doc.document)))


async def decide_by_certainty(doc: OpenDocument, ask: Prompts) -> None:
    document = doc.document
    everything, options = proposed_in(_decidable(document)), list[Choice[Action]]()
    by_count = {len(ids): (least, ids) for least, ids in _sure_links(document)[::-1] if ids}
    for count, (least, ids) in sorted(by_count.items()):
        words = f"Accept {counted(count, 'link')} with a certainty of {least:.0%} or more"
        options.append(Choice(words, partial(_accept, doc, ids)))
    words = f"Dismiss all that is left: {_amount(document, everything)}"
    options.append(Choice(words, partial(_dismiss, doc, everything)))
    if not by_count:  # or a hasty Enter would dismiss the whole draft
        options.insert(0, Choice("No link has a certainty. Go on checking", lambda: None))
    decide = await ask.pick("Decide without looking at each", options, _THE_REST)
    decide()


def _sure_links(document: Document) -> list[tuple[float, set[str]]]:
    """For each certainty, the links that have it. An undercut is no surer than its target."""
    links = {id: link for id, link in document.links.items() if link.proposed}

    def certainty(id: str) -> float:
        chain = [id]
        while (aim := links[chain[-1]].target) in links and aim not in chain:
            chain.append(aim)
        return min(links[each].certainty or 0 for each in chain)

    known = {id: certainty(id) for id in links}
    return [(least, {id for id in links if known[id] >= least}) for least in _CERTAINTIES]


def _branch(graph: Graph, tops: list[str]) -> set[str]:
    return {row.id for row in outline(graph, tops)}


def _proposals_among(doc: OpenDocument, ids: set[str]) -> set[str]:
    if not (found := ids & proposed_in(doc.document.entries)):
        raise ArgmineError("nothing is proposed in this branch.")
    return found


def _accept(doc: OpenDocument, ids: Collection[str]) -> None:
    before, after = doc.document, edits.accept(doc.document, ids)
    taken = proposed_in(_decidable(before)) - proposed_in(_decidable(after))
    doc.edit(after, f"Accepted {_amount(before, taken)}.")


def _dismiss(doc: OpenDocument, ids: Collection[str]) -> None:
    before, after = doc.document, edits.dismiss(doc.document, ids)
    gone = _decidable(before).keys() - _decidable(after).keys()
    what = min(gone) if len(gone) == 1 else _amount(before, gone)
    doc.edit(after, f"Dismissed {what}.")


def _decidable(document: Document) -> dict[str, Proposable]:
    return {**document.entries, **document.issues}


def _amount(document: Document, ids: Collection[str]) -> str:
    sections = {"link": document.links, "statement": document.statements, "issue": document.issues}
    counts = {noun: len(section.keys() & set(ids)) for noun, section in sections.items()}
    parts = [counted(count, noun) for noun, count in counts.items() if count]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


# Statements that the draft lacks, or has cut too small.


async def adjust(doc: OpenDocument, ask: Prompts, id: str) -> None:
    """A proposal whose words the statement takes in becomes part of it, with its links."""
    view, document = doc.view, await stating.with_new_words(doc, ask, id)
    wider, old = view.next(document, doc.reading).span(id), view.span(id)
    taken = [
        other
        for other in view.order
        if view.statements[other].proposed
        and _holds(wider, view.span(other))
        and not (other == id or _holds(old, view.span(other)))
    ]
    for other in taken:
        document = edits.merge(document, other, id, doc.reading)
    news = f" It has taken in {', '.join(taken)}, so check its wording." if taken else ""
    doc.edit(document, f"{id} has its new words.{news}")


def _holds(span: Span, part: Span) -> bool:
    return bool(part) and united([*span, *part]) == span


def first_unstated(view: View, near: Key | None) -> int:
    """Where the nearest words begin that no statement has, and that are enough for one."""
    here = view.start(near)
    stated = united(chain(view.set_aside, *map(view.span, view.statements)))
    edges = [0, *chain(*stated), len(view.text)]
    gaps = zip(edges[::2], edges[1::2], strict=True)
    for start, end in sorted(gaps, key=lambda gap: max(gap[0] - here, here - gap[1])):
        if words := _SEVERAL_WORDS.search(view.text, start, end):
            return words.start()
    return here


async def add_argument(doc: OpenDocument, ask: Prompts, start: Selection | None) -> None:
    """It comes with its likeliest link as a proposal, which is then checked like any other."""
    start = start or Selection.at(doc.view.text, first_unstated(doc.view, doc.selected))
    document, id = await stating.with_selected(doc, ask, start)
    _edit_with_link(doc, ask, document, id, f"Added {id}", None)


async def split(doc: OpenDocument, ask: Prompts, id: str) -> None:
    """The part that the other one argues for keeps the links, and the other gets a proposal."""
    document, new = await stating.with_split(doc, ask, id)
    first, second = (entry_of(document, each, Statement, doc.reading) for each in (id, new))
    link = None
    # As in "since A, B" and in "A, so B".
    if _premise_side(document, first) == "after" or _premise_side(document, second) == "before":
        document = edits.put(document, id, accepted(second), doc.reading)
        document = edits.put(document, new, first, doc.reading)
    elif _is_only_added(doc, document, second):
        link = _same_work(doc.view, id, new)
    _edit_with_link(doc, ask, document, new, f"Split into {id} and {new}", link)


def _premise_side(document: Document, statement: Statement) -> str | None:
    cues = _opening_cues(document, statement)
    return next((cue.premise_side for cue in cues if cue.premise_side), None)


def _opening_cues(document: Document, statement: Statement) -> list[Candidate]:
    """They may stand after an "and"."""
    start = span_of(document.text, statement)[0][0]
    near = standing_in(document, (start, start + len("and a"))).values()
    return [each for each in near if isinstance(each, Candidate)]


def _is_only_added(doc: OpenDocument, document: Document, statement: Statement) -> bool:
    """Does it open with a joining word that is no cue, as "and" is?"""
    has_joiner = doc.suggestions.engine.without_joiners(statement.span) != statement.span
    return has_joiner and not _opening_cues(document, statement)


def _same_work(view: View, id: str, other: str) -> Link | None:
    """A link that does for `other` what the first link from a statement does."""
    links = (view.graph.links[each] for each in view.uses.get(id, ()))
    if not (link := next((each for each in links if each.inputs[0] == id), None)):
        return None
    why = f"It stands beside {id}."
    if isinstance(link, Stance):
        return Stance(link.type, other, link.target, outweighed=link.outweighed, why=why)
    return Connector(link.target, other, why=why)


def _edit_with_link(
    doc: OpenDocument, ask: Prompts, document: Document, id: str, done: str, link: Link | None
) -> None:
    """Without a `link`, the statement gets the one that the engine thinks likeliest."""
    view = doc.view.next(document, doc.reading, for_review=True)
    if view.is_alternative or not (link := link or _likeliest_link(doc, ask, view, id)):
        doc.edit(document, f"{done}. Link {id} with l or o.", select=id)
        return
    new = edits.new_id(document, type(link))
    document = edits.add_link(document, replace(link, proposed=True))
    doc.edit(document, f"{done}, with a likely link.", select=new)


def _likeliest_link(doc: OpenDocument, ask: Prompts, view: View, id: str) -> Link | None:
    if not (targets := suggested_targets(doc, ask, id, view)):
        return None
    link = _link(view.graph, id, targets[0].id, against=targets[0].against)
    return replace(link, why=targets[0].why)


def _link(graph: Graph, source: str, target: str, *, against: bool) -> Link:
    if against:
        return Stance(objection_type(graph, target), source, target)
    return Connector(target, source)


# Correcting a proposed link. Whoever says what it does has checked it, so that accepts it.


async def retarget(doc: OpenDocument, ask: Prompts, id: str, *, against: bool) -> None:
    link = doc.document.links[id]
    source, below = link.inputs[0], _branch(doc.view.graph, [id])
    is_turned = against != isinstance(link, Stance)
    targets = [
        each
        for each in target_choices(doc, ask, source, objects=against)
        if each.value not in below
    ]
    # A wrong target is often next to the right one. If the side changes, it may be the right one.
    near = _next_to(doc.view, link.target)
    if not doc.suggestions.enabled:  # as in a debate, where the source's neighbours are no rivals
        near += nearest(doc.view, doc.view.statements, link.target)[:_NEIGHBOURS]
    targets = [each for each in targets if is_turned or each.value != link.target]
    targets.sort(key=lambda each: near.index(each.value) if each.value in near else len(near))
    question = f"{source} {'objects to' if against else 'is a reason for'}…"
    target = await ask.pick(question, targets, _TARGET + _OF_OBJECTION * against)
    document, remark = doc.document, ""
    if against:
        document, target, remark = linking.objected_to(doc, target)
    if is_turned and against:  # only a stance can aim at a link
        document, id = _turned(document, id)
    document = edits.retarget(document, id, target)
    if is_turned and not against:
        document, id = _turned(document, id)
    _accept_corrected(doc, document, id, remark)


def _accept_corrected(doc: OpenDocument, document: Document, id: str, remark: str = "") -> None:
    document = edits.accept(document, id)
    gist = f"{document.links[id].inputs[0]} {label(graph_of(document), id)}"
    doc.edit(document, f"Accepted {id}: {gist}{remark}.")


async def separate(
    doc: OpenDocument, ask: Prompts, id: str, statement: str, *, against: bool
) -> None:
    """A joint premise or a lever gets a link of its own. The rest is still to be checked."""
    link, below = doc.document.links[id], _branch(doc.view.graph, [statement])
    targets = target_choices(doc, ask, statement, objects=against)
    targets = [each for each in targets if each.value not in below]
    near = [id, link.target] if against and isinstance(link, Connector) else [link.target]
    near += link.inputs
    targets.sort(key=lambda each: near.index(each.value) if each.value in near else len(near))
    question = f"{statement} by itself {'objects to' if against else 'is a reason for'}…"
    target = await ask.pick(question, targets, f"It then leaves {id}.")
    document = edits.remove_input(doc.document, id, statement)
    own = _link(doc.view.graph, statement, target, against=against)
    new = id_for(document, own, None)
    document = edits.add_link(document, own)
    doc.edit(document, f"{new}: {statement} {label(graph_of(document), new)}. It has left {id}.")


def _next_to(view: View, id: str) -> list[str]:
    """An entry, and the link that it is or that it feeds, with that link's ends."""
    links = view.graph.links
    own = [id] if id in links else view.uses.get(id, [])[:1]
    return [id, *own, *(end for each in own for end in (links[each].target, *links[each].inputs))]


def turn(doc: OpenDocument, id: str) -> None:
    _accept_corrected(doc, *_turned(doc.document, id))


def _turned(document: Document, id: str) -> tuple[Document, str]:
    other = edits.new_id(document, Stance if id in document.connectors else Connector)
    return edits.turn(document, id), other


def reverse(doc: OpenDocument, id: str) -> None:
    """If its target was a main claim, the new target takes that place."""
    document, link = doc.document, doc.document.links[id]
    first, target = link.inputs[0], link.target
    if target not in doc.view.statements:
        raise ArgmineError(f"{id} is aimed at a link, which cannot take the place of {first}.")
    if isinstance(link, Connector):
        link = replace(link, conclusion=first, premise=target)
    else:
        link = replace(link, source=target, target=first)
    document = edits.put(document, id, link)
    is_new_claim = target in document.main_claims and first not in document.main_claims
    if is_new_claim:
        document = edits.toggle_main_claim(edits.toggle_main_claim(document, target), first)
    _accept_corrected(doc, document, id, ", which is now the main claim" if is_new_claim else "")


def replace_main_claim(doc: OpenDocument, new: str) -> None:
    """What was proposed for and against the old claim goes to the new one, and so does the old."""
    document, (old,) = doc.document, doc.document.main_claims
    for id, link in doc.document.links.items():
        if link.proposed and new in link.inputs and id in document.links:
            document = edits.remove_input(document, id, new)
    for id, link in document.links.items():
        if link.proposed and link.target == old:
            with suppress(ArgmineError):  # the new claim has that link already
                document = edits.retarget(document, id, new)
    document = edits.toggle_main_claim(edits.toggle_main_claim(document, old), new)
    with suppress(ArgmineError):
        document = edits.add_link(document, Connector(new, old, proposed=True))
    doc.edit(document, f"{new} is the main claim, and has the proposed links of {old}.")


async def make_joint(doc: OpenDocument, ask: Prompts, id: str) -> None:
    view, inputs = doc.view, doc.document.links[id].inputs
    below = _branch(view.graph, [id])
    fitting = (each for each in doc.document.links if each not in below and view.graph.get(each))
    options = choices(view, nearest(view, fitting, id))
    other = await ask.pick(f"{inputs[0]} works jointly in…", options, f"{id} then goes.")
    document = doc.document
    for statement in inputs:
        if statement not in document.links[other].inputs:
            document = edits.add_joint(document, other, statement)
    doc.edit(edits.dismiss(document, id), f"{inputs[0]} works jointly in {other}.")


# The end of a review.


def unsettled_cues(document: Document) -> int:
    return sum(not cue.disposition or awaits_link(cue) for cue in document.candidates)


def settle_cues(doc: OpenDocument) -> None:
    count = counted(unsettled_cues(doc.document), "cue")
    doc.edit(_with_cues_settled(doc.document), f"Settled {count}. Step 2 lists them.")


def cues_without_link(document: Document) -> list[str]:
    """The words of the open cues that seem to mark a link, and would be settled as marking none."""
    pairs = zip(document.candidates, _with_cues_settled(document).candidates, strict=True)
    return [
        old.cue
        for old, new in pairs
        if new.disposition == "no_argument" and (old.disposition or old.likely) in NEEDS
    ]


def _with_cues_settled(document: Document) -> Document:
    """A cue that the draft said nothing of, or whose link was dismissed, signals no argument."""
    document = without_unlinked_cues(edits.accept_cues(document))
    return edits.dismiss_cues(document, (0, len(document.text))) if document.text else document


def finish(doc: OpenDocument) -> None:
    if errors := sum(each.severity == "error" for each in doc.findings):
        raise ArgmineError(f"the file still has {counted(errors, 'error')}. Step 5 lists them.")
    doc.go_to(None, "Check")
    doc.edit(replace(doc.document, finished=True), "The draft is checked, and marked as finished.")
