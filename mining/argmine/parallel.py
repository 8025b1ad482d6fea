"""One job per item, on all cores or on a Dask cluster, with the results in order."""

import logging
import signal
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from argmine.errors import ArgmineError

Item = TypeVar("Item")
Result = TypeVar("Result")

# With fewer items than this, starting the workers takes longer than the work.
_WORTH_A_POOL = 16
# joblib runs ahead of a slow reader without bound, so each worker gets only so many at a time.
_ITEMS_AHEAD = 256
# Seconds. It ends the workers of a command that was killed.
_LONGEST_IDLE = 10


def cores() -> int:
    """How many this process may use, which in a container is fewer than the machine has."""
    from joblib import cpu_count

    return int(cpu_count())


def in_parallel(
    job: Callable[[Item], Result], items: Iterable[Item], workers: int | None = None
) -> Iterator[Result]:
    """Like `map`. The job and its results must pickle; `workers=None` chooses a number."""
    count = len(items) if isinstance(items, Sized) else _ITEMS_AHEAD
    if workers is None:
        workers = cores() if count >= _WORTH_A_POOL else 1
    if (workers := min(workers, count)) <= 1:
        yield from map(job, items)
        return
    from joblib import Parallel, delayed
    from joblib.externals.loky import BrokenProcessPool, get_reusable_executor

    warnings.filterwarnings("ignore", module=r"joblib\.")  # its advice, when a reader stops early
    parallel = Parallel(
        workers,
        backend="loky",
        return_as="generator",
        idle_worker_timeout=_LONGEST_IDLE,
        initializer=signal.signal,  # Ctrl-C is the parent's to handle
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    try:
        for batch in batched(items, workers * _ITEMS_AHEAD):
            for result, error in parallel(delayed(_outcome)(job, item) for item in batch):
                if error:
                    raise error
                yield result
    except BrokenProcessPool:
        raise ArgmineError(
            "a worker process died, perhaps for lack of memory, and the remaining files were "
            "not done. Try fewer files at once, or --workers 1."
        ) from None
    finally:  # workers that joblib kept for a later call would keep this working directory too
        get_reusable_executor(reuse=True).shutdown(kill_workers=True)


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, size)), [])


def _outcome(job: Callable[[Item], Result], item: Item) -> tuple[Result | None, Exception | None]:
    """An error travels as a value, since joblib would raise it before the results ahead of it."""
    try:
        return job(item), None
    except Exception as error:
        return None, error


# On a cluster, with Dask's own client. joblib's backend waits for ever on a worker that died.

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
    from importlib.metadata import PackageNotFoundError, version  # slow to import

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
