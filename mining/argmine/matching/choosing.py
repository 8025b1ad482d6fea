"""The matcher that a project's settings ask for."""

from dataclasses import replace
from pathlib import Path

from argmine.matching.letters import by_negation, letter_vectors
from argmine.matching.matcher import Matcher
from argmine.matching.models import embedder, inference_judge
from argmine.storage.settings import Settings

_BY_LETTERS = Matcher([(1, letter_vectors)], by_negation, related=0.15, near=0.3, same=0.4)


def matcher_for(
    settings: Settings, embedding: str | None = None, nli: str | None = None
) -> Matcher:
    """A model that is named here overrides the settings', and is looked for from this folder."""
    named, matcher = settings.table("match"), _BY_LETTERS
    if name := embedding or named.get("embedding"):
        model = embedder(name, Path() if embedding else settings.folder)
        # Letters still count, since a model makes little of names and rare terms.
        vectors = [(2 / 3, model), (1 / 3, letter_vectors)]
        matcher = replace(matcher, vectors=vectors, related=0.33, near=0.4, same=0.65)
    if name := nli or named.get("nli"):
        matcher = replace(matcher, judge=inference_judge(name, Path() if nli else settings.folder))
    return matcher
