"""The decisions of a review. Each is one edit, so that one undo takes it back."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from argmine import edits
from argmine.document.checks.of_file import awaits_link
from argmine.document.model import Connector, Document, Entries, Graph, Proposable, Stance
from argmine.document.outline import label, outline
from argmine.document.proposals import proposed_in
from argmine.document.readings import graph_of
from argmine.document.spans import pointing_at
from argmine.document.traversal import ends_of
from argmine.edits.cues import without_unlinked_cues
from argmine.edits.links import id_for, objection_type
from argmine.errors import ArgmineError
from argmine.text.quotes import Coverage, Span, extent, united
from argmine.text.words import counted, has_words
from argmine_tui.dialogs.choosing import choices, nearest, target_choices
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View

_CERTAINTIES = (0.9, 0.8, 0.7, 0.6, 0.5)
_TARGET = "The link is then accepted. Choose a link (T or A) to deny only that step."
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


async def decide_the_rest(doc: OpenDocument, ask: Prompts) -> None:
    document = doc.document
    everything, options = proposed_in(_decidable(document)), []
    by_count = {len(ids): (least, ids) for least, ids in _sure_links(document)[::-1] if ids}
    for count, (least, ids) in sorted(by_count.items()):
        words = f"Accept {counted(count, 'link')} with a certainty of {least:.0%} or more"
        options.append(Choice(words, partial(_accept, doc, ids)))
    rest = _amount(document, everything)
    options += [
        Choice(f"Accept all that is left: {rest}", partial(_accept, doc, everything)),
        Choice(f"Dismiss all that is left: {rest}", partial(_dismiss, doc, everything)),
    ]
    decide = await ask.pick("Decide without looking at each", options, _THE_REST)
    decide()


def widen(doc: OpenDocument) -> None:
    """A model often quotes a claim without its lead-in, such as "One could argue that"."""
    if not (spans := whole_clauses(doc)):
        raise ArgmineError("each proposed statement has its whole clause already.")
    statements = dict(doc.document.statements)
    for id, span in spans.items():
        statements[id] = replace(pointing_at(doc.view.text, statements[id], span), revised=True)
    done = f"Widened {counted(len(spans), 'statement')}. No wording has changed."
    doc.edit(replace(doc.document, statements=statements), done)


def whole_clauses(doc: OpenDocument) -> dict[str, Span]:
    """The proposals that can take in more of their clauses, with no word of another statement."""
    view, clause_at, wider = doc.view, doc.suggestions.engine.clause_at, {}
    stated = Coverage([view.set_aside, *(view.spans[id] for id in view.statements)])

    def is_spare(start: int, end: int) -> bool:
        return has_words(view.text[start:end]) and not stated.shared(((start, end),))

    for id in proposed_in(doc.document.statements):
        if span := view.span(id):
            start, end = extent(span)
            before = clause_at(view.text, start)[0], start
            after = end, clause_at(view.text, end - 1)[1]
            if spare := [each for each in (before, after) if is_spare(*each)]:
                wider[id] = united([*span, *spare])
    return wider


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


# Correcting a proposed link. A user who chooses its target has checked it, so that accepts it.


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
    targets = [each for each in targets if is_turned or each.value != link.target]
    targets.sort(key=lambda each: near.index(each.value) if each.value in near else len(near))
    question = f"{source} {'objects to' if against else 'is a reason for'}…"
    target = await ask.pick(question, targets, _TARGET if against else "The link is then accepted.")
    document = doc.document
    if is_turned and against:  # only a stance can aim at a link
        document, id = _turned(document, id)
    document = edits.retarget(document, id, target)
    if is_turned and not against:
        document, id = _turned(document, id)
    document = edits.accept(document, id)
    doc.edit(document, f"{id}: {source} {label(graph_of(document), id)}.", select=id)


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
    kind = objection_type(doc.view.graph, target)
    own = Stance(kind, statement, target) if against else Connector(target, statement)
    new = id_for(document, own, None)
    document = edits.add_link(document, own)
    doc.edit(document, f"{new}: {statement} {label(graph_of(document), new)}. It has left {id}.")


def _next_to(view: View, id: str) -> list[str]:
    """An entry, and the link that it is or that it feeds, with that link's ends."""
    links = view.graph.links
    own = [id] if id in links else view.uses.get(id, [])[:1]
    return [id, *own, *(end for each in own for end in (links[each].target, *links[each].inputs))]


def turn(doc: OpenDocument, id: str) -> None:
    document, id = _turned(doc.document, id)
    side = "a reason" if id in document.connectors else "an objection"
    doc.edit(document, f"It is {side} now, {id}. Enter accepts it.", select=id)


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
    document = edits.put(document, id, replace(link, certainty=None, why=""))
    done = f"{target} now bears on {first}"
    if target in document.main_claims and first not in document.main_claims:
        document = edits.toggle_main_claim(edits.toggle_main_claim(document, target), first)
        done += ", which is the main claim"
    doc.edit(document, f"{done}. Enter accepts it.", select=id)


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
    """A cue that the draft said nothing of, or whose link was dismissed, signals no argument."""
    count = counted(unsettled_cues(doc.document), "cue")
    document = without_unlinked_cues(edits.accept_cues(doc.document))
    if text := doc.view.text:
        document = edits.dismiss_cues(document, (0, len(text)))
    doc.edit(document, f"Settled {count}. Step 2 lists them.")


def finish(doc: OpenDocument) -> None:
    if errors := sum(each.severity == "error" for each in doc.findings):
        raise ArgmineError(f"the file still has {counted(errors, 'error')}. Step 5 lists them.")
    doc.go_to(None, "Check")
    doc.edit(replace(doc.document, finished=True), "The draft is checked, and marked as finished.")
