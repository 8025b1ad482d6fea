"""Deciding a conflict: which side prevails and why, and revising that later."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from argmine import edits
from argmine.document.joining import is_denial
from argmine.document.model import Document
from argmine.document.outline import label
from argmine.errors import ArgmineError
from argmine.explaining.cruxes import Crux, Cruxes, judgements_for
from argmine.reasoning.evaluation import Evaluation
from argmine.text.words import counted, has_words, shorten
from argmine_tui.prompts import Advice, Choice, Prompts
from argmine_tui.state.open_document import OpenDocument

_JUDGING = Advice(
    "Your judgement makes the other side's objections fail. It is recorded as yours, with its "
    "reason, and changes no text's own analysis."
)
_NAMED = 2  # of the statements on a side, and of the issues that it settles


class _Way(NamedTuple):
    """One way to decide: each statement to prefer, with the one that it prevails over."""

    pairs: Sequence[tuple[str, str]]
    effect: str = ""


async def decide_crux(doc: OpenDocument, ask: Prompts, stances: Sequence[str]) -> bool:
    """False if the user would rather see the conflict, or if no judgement can decide it."""
    evaluation = await _evaluation(doc, ask)
    cruxes = Cruxes(evaluation).all
    ways = list(_ways(evaluation, [crux for crux in cruxes if crux.stances == tuple(stances)]))
    return bool(ways) and await _choose(doc, ask, ways, "Neither yet: show me the conflict")


async def decide_issue(doc: OpenDocument, ask: Prompts, cruxes: Sequence[Crux]) -> None:
    if not (ways := list(_ways(await _evaluation(doc, ask), cruxes))):
        raise ArgmineError("it turns on an undercut, which no judgement decides. Answer that (o).")
    await _choose(doc, ask, ways)


async def decide_clash(doc: OpenDocument, ask: Prompts, stances: Sequence[str]) -> None:
    """Even a clash that stands one way or the other can be decided for the side under attack."""
    evaluation = await _evaluation(doc, ask)
    graph, held = evaluation.graph, evaluation.conflicts.as_held
    denials = (id for id in stances if id in graph.judged_by or is_denial(graph.stances[id]))
    pairs = dict.fromkeys(
        (held(each.target), held(each.inputs[0])) for each in map(graph.link_as_written, denials)
    )
    if not pairs:
        raise ArgmineError(
            "a judgement decides only a rebuttal or an undermining. Answer this (o)."
        )
    await _choose(doc, ask, [_Way([pair]) for pair in reversed(pairs)])


async def revise(doc: OpenDocument, ask: Prompts, id: str) -> None:
    judgement = doc.document.judgements[id]
    prefer, over = judgement.prefer, judgement.over
    is_main = doc.reading == doc.document.main_reading
    choices = [
        Choice("Confirm it, or change its reason", (prefer, over), doc.view.span(prefer)),
        Choice(f"Decide for {over} instead", (over, prefer), doc.view.span(over)),
        Choice("Delete it" if is_main else "Leave it out of this reading", None),
    ]
    sides = f"{_quoted(doc, prefer)} prevails over {_quoted(doc, over)}"
    if pair := await ask.pick(f"The judgement {id}", choices, sides):
        await _give_reason(doc, ask, [pair], judgement.reasoning if pair[0] == prefer else "")
    else:
        done = f"Deleted {id}." if is_main else f"{doc.reading} leaves {id} out."
        doc.edit(edits.delete(doc.document, id, doc.reading), f"{done} u brings it back.")


async def _evaluation(doc: OpenDocument, ask: Prompts) -> Evaluation:
    doc.require_sound(doc.reading)
    evaluation = doc.evaluation_of(doc.reading)
    await ask.wait("Evaluating", lambda: evaluation.issues)
    return evaluation


def _ways(evaluation: Evaluation, cruxes: Sequence[Crux]) -> Iterator[_Way]:
    graph, held = evaluation.graph, evaluation.conflicts.as_held
    for side in (side for crux in cruxes for side in crux.sides):
        resolved = [
            f"“{shorten(issue.text, 70)}” ({id})"
            for id, issue in graph.issues.items()
            if any(side.follows.get(each) == "accepted" for each in issue.positions)
        ]
        effect = f"That settles {counted(len(side.follows), 'statement')}"
        effect += f", and resolves {_some(resolved)}." if resolved else "."
        if pairs := judgements_for(graph, side):
            yield _Way([(held(prefer), held(over)) for prefer, over in pairs], effect)


async def _choose(
    doc: OpenDocument, ask: Prompts, ways: Sequence[_Way], neither: str = "Neither yet"
) -> bool:
    def choice(way: _Way) -> Choice[_Way | None]:
        winners, losers = (list(dict.fromkeys(side)) for side in zip(*way.pairs, strict=True))
        words = _some([_quoted(doc, id) for id in winners])
        hint = f"It prevails over {_some([_quoted(doc, id) for id in losers])}\n{way.effect}"
        return Choice(words, way, doc.view.span(winners[0]), hint.rstrip())

    way = await ask.pick(
        "Which side prevails?", [*map(choice, ways), Choice(neither, None)], _JUDGING
    )
    if way:
        await _give_reason(doc, ask, way.pairs)
    return way is not None


async def _give_reason(
    doc: OpenDocument, ask: Prompts, pairs: Sequence[tuple[str, str]], earlier: str = ""
) -> None:
    winners, losers = (_some(list(dict.fromkeys(side))) for side in zip(*pairs, strict=True))
    advice = f"You prefer {_quoted(doc, pairs[0][0])} to {_quoted(doc, pairs[0][1])}"
    question = f"Why prefer {winners} to {losers}?"
    after = await ask.text(question, earlier, partial(_judged, doc, pairs), advice)
    doc.edit(after, f"You prefer {winners} to {losers}.")


def _judged(doc: OpenDocument, pairs: Sequence[tuple[str, str]], reasoning: str) -> Document:
    if not has_words(reasoning):
        raise ArgmineError("a judgement needs its reason. Type one.")
    document = doc.document
    for prefer, over in pairs:
        document = edits.prefer(document, prefer, over, reasoning, doc.reading)
    return document


def _quoted(doc: OpenDocument, id: str) -> str:
    return f"{id} “{shorten(label(doc.view.graph, id), 110)}”"


def _some(names: Sequence[str]) -> str:
    if len(names) <= _NAMED:
        return " and ".join(names)
    return f"{names[0]} and {len(names) - 1:,} more"
