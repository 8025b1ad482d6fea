"""What a model gave for a text, kept between runs."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import TypeVar

import numpy
from numpy.typing import NDArray
from platformdirs import user_cache_path

from argmine.errors import ArgmineError
from argmine.text.source import sha256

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
