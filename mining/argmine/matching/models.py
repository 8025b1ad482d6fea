"""Matching with sentence-transformers: an embedding model, and one for inference (NLI)."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError
from argmine.matching.cache import Rows, cached
from argmine.matching.letters import Relation
from argmine.text.display import shorten

Judge = Callable[[Sequence[tuple[str, str]]], list[Relation]]

# How sure an NLI model must be, to be right nine times in ten. It sees contradictions too readily.
_SURE_OF_SAME, _SURE_OF_OPPOSED = 0.9, 0.98
_HUB_NAME = re.compile(r"\w[\w.-]*(/[\w.-]+)?")
_NAME = re.compile(r"(?<=\s)[A-Z]\w+")
_PROBE = "The bridge should be built, because the ferry is full."


def embedder(name: str, folder: Path) -> Callable[[Sequence[str]], Rows]:
    model = _load("SentenceTransformer", name, folder)
    encode = partial(model.encode, normalize_embeddings=True, show_progress_bar=False)
    return partial(cached, encode, probe=_PROBE)


def inference_judge(name: str, folder: Path) -> Judge:
    model = _load("CrossEncoder", name, folder)
    labels = {label.lower(): int(index) for index, label in model.config.id2label.items()}
    if not {"contradiction", "entailment"} <= labels.keys():
        raise ArgmineError(
            f"{name} cannot tell agreement from contradiction: it is no NLI model with the labels "
            "'contradiction' and 'entailment'. Name one such as cross-encoder/nli-MiniLM2-L6-H768."
        )
    predict = partial(model.predict, apply_softmax=True, show_progress_bar=False)

    def judge(pairs: Sequence[tuple[str, str]]) -> list[Relation]:
        both_ways = [*pairs, *((b, a) for a, b in pairs)]
        chances = cached(predict, both_ways, (_PROBE, _PROBE)).reshape(2, len(pairs), -1)
        opposed = chances[..., labels["contradiction"]].min(axis=0) > _SURE_OF_OPPOSED
        opposed &= [not _name_others(a, b) for a, b in pairs]
        # One of two wordings of a claim often says a little more than the other.
        same = chances[..., labels["entailment"]].max(axis=0) > _SURE_OF_SAME
        return [
            "opposed" if o else "same" if s else "related"
            for o, s in zip(opposed, same, strict=True)
        ]

    return judge


def _name_others(a: str, b: str) -> bool:
    """Does each name something that the other does not? A model takes that for a contradiction."""
    ours, theirs = set(_NAME.findall(a)), set(_NAME.findall(b))
    return bool(ours - theirs and theirs - ours)


@lru_cache(4)
def _load(kind: str, name: str, folder: Path) -> Any:
    """A model by the name of a folder, which may be relative to `folder`, or else on the hub."""
    local = folder / Path(name).expanduser()
    if not (local.is_dir() or _HUB_NAME.fullmatch(name)):
        raise ArgmineError("there is no folder with a model here. Correct the path.", local)
    try:
        import sentence_transformers
        import transformers
    except ImportError:
        raise ArgmineError(
            f"the model {name} needs the extra 'models'. In argmine's folder, run: pip install "
            '".[models]". Or name no model, and statements are compared by their spelling.'
        ) from None
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return getattr(sentence_transformers, kind)(str(local) if local.is_dir() else name)
    except Exception as error:  # the hub, the files and each architecture raise their own kinds
        raise ArgmineError(
            f"the model {name} could not be loaded ({shorten(str(error), 160)}). Check its name "
            "and the network, or download it elsewhere and name its folder."
        ) from None
