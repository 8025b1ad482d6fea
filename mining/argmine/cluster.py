"""One job per item, on the workers of a Dask cluster, with the results in order.

This uses Dask's own client. joblib's backend for it waits for ever on a worker that died.
"""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from typing import Any, TypeVar

from argmine.errors import ArgmineError
from argmine.parallel import batched

Item = TypeVar("Item")
Result = TypeVar("Result")

CONNECT_SECONDS = 4
WORKER_SECONDS = 30
_TASKS_AHEAD = 4  # for each thread of the cluster


def on_cluster(
    address: str, job: Callable[[Item], Result], items: Iterable[Item], batch_size: int = 1
) -> Iterator[Result]:
    """Like `map`. The job must not need this machine's files, which a worker may not have."""
    with _connect(address) as client:
        from distributed import KilledWorker
        from distributed.comm.core import CommClosedError

        try:
            _check_workers(client, address)
            ahead = _TASKS_AHEAD * sum(client.nthreads().values())
            pending: deque[Any] = deque()
            for batch in batched(items, batch_size):
                # Not as arguments, which Dask would search for the names of its own tasks.
                pending.append(client.submit(partial(_run, job, batch), pure=False))
                if len(pending) > ahead:
                    yield from _results(client, address, pending.popleft())
            while pending:
                yield from _results(client, address, pending.popleft())
        except KilledWorker:
            raise ArgmineError(
                "workers died on one text, perhaps for lack of memory, and the rest were not "
                "done. Give the workers more memory, or split the longest texts.",
                address,
            ) from None
        except (CancelledError, CommClosedError):
            raise ArgmineError(
                "the scheduler was lost, and the remaining texts were not done. Start it again.",
                address,
            ) from None


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise ArgmineError("--cluster needs Dask. Run: pip install 'argmine[cluster]'") from None
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # we word its failures
    try:
        return Client(  # type: ignore[no-untyped-call]
            address, timeout=CONNECT_SECONDS, set_as_default=False
        )
    except (OSError, ValueError, TypeError):
        raise ArgmineError(
            "no Dask scheduler answers here. Check that one is running, and give its address "
            "as tcp://HOST:PORT.",
            address,
        ) from None


def _check_workers(client: Any, address: str) -> None:
    _wait_for_a_worker(client, address)
    ours, theirs = version("argmine"), set()
    with suppress(PackageNotFoundError):
        theirs = set(client.run(version, "argmine").values())
    if theirs != {ours}:
        raise ArgmineError(f"a worker lacks argmine {ours}. Install it on all of them.", address)


def _wait_for_a_worker(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError:
        raise ArgmineError(
            f"this cluster has no worker. Start one with: dask worker {address}", address
        ) from None


def _results(client: Any, address: str, future: Any) -> Any:
    """Dask itself would wait for ever once the last worker has left."""
    while True:
        with suppress(TimeoutError):
            return future.result(timeout=CONNECT_SECONDS)
        _wait_for_a_worker(client, address)


def _run(job: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return list(map(job, batch))
