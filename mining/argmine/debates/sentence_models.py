"""Matching with sentence-transformers: an embedding model, and one for inference (NLI)."""

import re
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

import numpy
from numpy.typing import NDArray
from platformdirs import user_cache_path

from argmine.debates.letters import Relation
from argmine.errors import ArgmineError
from argmine.text.decoding import sha256
from argmine.text.words import shorten

Input = TypeVar("Input")
Rows = NDArray[numpy.float32]

# Work is stored in parts of this size, so that little is lost if it is interrupted.
_PART = 512


def cached(model: Callable[[list[Input]], Rows], inputs: Sequence[Input], probe: Input) -> Rows:
    """The model's row for each input. It computes only those that it has not computed before.

    A model is known by what it gives for the `probe`, since a name or a folder may come to hold
    another one.
    """
    known_as = sha256(numpy.round(model([probe]), 4).tobytes().hex())
    keys = [sha256(known_as + ascii(each)) for each in inputs]
    path = user_cache_path("argmine") / "models.sqlite"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=60)) as store:
            store.execute("create table if not exists results (key text primary key, row blob)")

            def stored(key: str) -> tuple[bytes] | None:
                query = store.execute("select row from results where key = ?", [key])
                found: tuple[bytes] | None = query.fetchone()
                return found

            new = {key: each for key, each in zip(keys, inputs, strict=True) if not stored(key)}
            pending = list(new)
            for start in range(0, len(pending), _PART):
                part = pending[start : start + _PART]
                rows = model([new[key] for key in part]).astype(numpy.float32)
                with store:
                    values = zip(part, (row.tobytes() for row in rows), strict=True)
                    store.executemany("insert or replace into results values (?, ?)", values)
            data = b"".join(row for key in keys for row in stored(key) or ())
    except (sqlite3.Error, OSError) as error:
        message = f"this cache cannot be used ({error}). Delete it, or make its folder writable."
        raise ArgmineError(message, path) from None
    return numpy.frombuffer(data, numpy.float32).reshape(len(keys), -1)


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
