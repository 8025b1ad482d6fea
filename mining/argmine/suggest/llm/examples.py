"""What the engine `llm` learns from a team: a few typical passages, and its habits in figures."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from statistics import fmean
from typing import Any

from argmine.document.model import Connector, Document, Link, Stance, Statement
from argmine.document.readings import graph_of
from argmine.document.spans import anchored
from argmine.edits.statements import wording
from argmine.errors import ArgmineError
from argmine.suggest.llm.parts import Cutter, Outline, Part, verb_of
from argmine.suggest.llm.prompting import Json, as_shown, prompt
from argmine.text.quotes import Fragment, extent, tokens_of, words_at

# In characters. Every request carries the examples, so they are few.
_LONGEST_PASSAGE = 3_000
_ALL_PASSAGES = 9_000
_MOST_PASSAGES = 5

_HABITS = (
    "{:.0%} of the sentences hold a statement",
    "{:.0%} of the statements share their sentence with another",
    "{:.0%} of the statements are the source of a link",
    "{:.0%} of the links are support",
)


def learned_from(documents: Sequence[tuple[Document, Sequence[Fragment]]]) -> dict[str, Any]:
    """The data for a model file, from documents with their sentences."""
    finished = [each for each in documents if each[0].finished]
    passages = [passage for each in finished or documents for passage in _passages(*each)]
    if not passages:
        raise ArgmineError(
            "No passage of these files has a link, so none can serve as an example. Accept or "
            "make some links first."
        )
    usual = [fmean(shares) for shares in zip(*map(_habits, passages), strict=True)]

    def oddness(passage: Part) -> float:
        return sum(abs(own - mean) for own, mean in zip(_habits(passage), usual, strict=True))

    passages.sort(key=oddness)
    # Objections are rare, and the typical passages alone might not show how they are treated.
    objecting = [each for each in passages if each.known.stances][: _MOST_PASSAGES // 2]
    plain = [each for each in passages if not any(each is other for other in objecting)]
    examples: list[dict[str, str]] = []
    room = _ALL_PASSAGES
    for passage in filter(None, chain.from_iterable(zip_longest(plain, objecting))):
        example = _example(passage)
        room -= len(example["text"])
        if room < 0 or len(examples) == _MOST_PASSAGES:
            break
        examples.append(example)
    habits = [habit.format(share) for habit, share in zip(_HABITS, usual, strict=True)]
    return {"examples": examples, "habits": habits}


def as_prompt(learned: Json) -> str:
    """The section of the instructions that shows what was learned, if anything was."""
    if not learned:
        return ""
    try:
        habits = f"In the team's passages, {'; '.join(learned['habits'])}."
        examples = [
            f"### Example {number}\n\n{each['text']}\n\n{each['answer']}"
            for number, each in enumerate(learned["examples"], 1)
        ]
    except (KeyError, TypeError):
        raise ArgmineError("the learned examples are damaged. Run argmine learn again.") from None
    return "\n\n".join([prompt("examples"), habits, *examples])


def _passages(document: Document, sentences: Sequence[Fragment]) -> Iterator[Part]:
    """Each is a part that `knows` its own statements and links."""
    text, outline = document.text or "", Outline(graph_of(anchored(document)))
    cutter, first = Cutter(text, sentences), 0
    while first < len(sentences):
        stop = cutter.stop(first, _LONGEST_PASSAGE)
        start, end = extent(tuple(sentences[first:stop]))
        inside = outline.around((start, end), 0)
        graph, _ = outline.shown(id for id in inside if outline.statements[id].at[-1][1] <= end)
        if graph.links:
            yield Part(text, sentences[first:stop], known=graph)
        first = stop


def _habits(passage: Part) -> tuple[float, ...]:
    """The share for each of `_HABITS`."""
    graph, count = passage.known, len(passage.known.statements)
    numbers = [passage.number_at(each.at[0][0]) for each in graph.statements.values()]
    return (
        len(set(numbers)) / len(passage.sentences),
        sum(numbers.count(number) > 1 for number in numbers) / count,
        len({id for link in graph.links.values() for id in link.inputs}) / count,
        len(graph.connectors) / len(graph.links),
    )


def _example(passage: Part) -> dict[str, str]:
    graph = passage.known
    answer = {
        "statements": [_statement(passage, *each) for each in graph.statements.items()],
        "main_claims": list(map(_own, graph.main_claims)),
        "links": [_link(*each) for each in graph.links.items()],
    }
    return {"text": passage.numbered(), "answer": as_shown(answer)}


def _statement(passage: Part, id: str, statement: Statement) -> Json:
    text, span = passage.text, statement.at
    quote = words_at(text, span)
    is_reworded = tokens_of(statement.text) not in map(tokens_of, (quote, wording(text, span)))
    return {
        "id": _own(id),
        "sentence": passage.number_at(span[0][0]),
        "quote": quote,
        "text": statement.text if is_reworded else "",
        "speaker": statement.speaker,
    }


def _own(id: str) -> str:
    """The ID that an answer would give to what is known as K1 or M1."""
    return id.replace("K", "S").replace("M", "L")


def _link(id: str, link: Link) -> Json:
    lever = link.lever_statement if isinstance(link, Connector) else ""
    return {
        "id": _own(id),
        "sources": [_own(each) for each in link.inputs if each != lever],
        "type": verb_of(link),
        "target": _own(link.target),
        "lever": _own(lever),
        "outweighed": isinstance(link, Stance) and link.outweighed,
    }
