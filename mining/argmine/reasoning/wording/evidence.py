"""What is said of reasons that are the same evidence."""

from collections.abc import Iterator

from argmine.reasoning.facts import Facts
from argmine.reasoning.independence import SharedOrigin
from argmine.reasoning.wording.phrases import Phrases, joined
from argmine.reasoning.wording.prose import Point, Remark


def shared_origins(words: Phrases, facts: Facts) -> Iterator[Point]:
    graph = words.graph
    counted = words.evaluation.options.aggregate != "sum"
    effect = (
        "so they count as one in its weight:"
        if counted
        else "yet its weight adds them up (--aggregate independent counts them as one):"
    )

    def member(id: str) -> Point:
        link = graph.connectors.get(id) or graph.stances.get(id)
        return Point(words.together(link.inputs) if link else (words.quote(id),))

    def point(shared: SharedOrigin) -> Point:
        kind = "objections" if shared.ids[0] in graph.stances else "reasons"
        origins = joined(Remark(name) for name in shared.origins)
        sentence = (f"These {len(shared.ids)} {kind} go back to ", *origins, f", {effect}")
        return Point(sentence, tuple(words.listed(shared.ids, member)))

    return words.listed(facts.shared_origins, point)
