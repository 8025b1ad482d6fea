"""One job per item, on all cores or on a Dask cluster, with the results in order."""

import logging
import signal
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from argmine.errors import ArgmineError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Is given the results and their number, and passes them on as they come.
Progress = Callable[[Iterable[Any], int], Iterable[Any]]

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


@dataclass(frozen=True)
class Cluster:
    """A job must not need this machine's files, which a worker may not have."""

    address: str
    client: Any

    @property
    def threads(self) -> int:
        return int(sum(self.client.nthreads().values()))

    def submit(self, job: Callable[[], Result]) -> Callable[[], Result]:
        """Start a job, and give the function that waits for its result."""
        with self._worded():
            # It takes no arguments, since Dask would search those for the names of its own tasks.
            return partial(self._result, self.client.submit(job, pure=False))

    def check(self) -> None:
        from importlib.metadata import PackageNotFoundError, version  # slow to import

        ours, theirs = version("argmine"), set()
        with self._worded(), suppress(PackageNotFoundError):
            self._wait_for_a_worker()
            theirs = set(self.client.run(version, "argmine").values())
        if theirs != {ours}:
            message = f"a worker lacks argmine {ours}. Install it on all of them."
            raise ArgmineError(message, self.address)

    def _result(self, future: Any) -> Any:
        """Dask itself would wait for ever once the last worker has left."""
        with self._worded():
            while True:
                with suppress(TimeoutError):
                    return future.result(timeout=CONNECT_SECONDS)
                self._wait_for_a_worker()

    def _wait_for_a_worker(self) -> None:
        try:
            self.client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            message = f"this cluster has no worker. Start one with: dask worker {self.address}"
            raise ArgmineError(message, self.address) from None

    @contextmanager
    def _worded(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.comm.core import CommClosedError

        try:
            yield
        except KilledWorker:
            raise ArgmineError(
                "workers died on one text, perhaps for lack of memory, and the rest were not "
                "done. Give the workers more memory, or split the longest texts.",
                self.address,
            ) from None
        except (CancelledError, CommClosedError):
            raise ArgmineError(
                "the scheduler was lost, and the remaining texts were not done. Start it again.",
                self.address,
            ) from None


@contextmanager
def cluster_at(address: str) -> Iterator[Cluster]:
    with _connect(address) as client:
        cluster = Cluster(address, client)
        cluster.check()
        yield cluster


def on_cluster(
    address: str, job: Callable[[Item], Result], items: Iterable[Item], batch_size: int = 1
) -> Iterator[Result]:
    """Like `map`."""
    with cluster_at(address) as cluster:
        ahead = _TASKS_AHEAD * cluster.threads
        pending: deque[Callable[[], list[Result]]] = deque()
        for batch in batched(items, batch_size):
            pending.append(cluster.submit(partial(_run, job, batch)))
            if len(pending) > ahead:
                yield from pending.popleft()()
        while pending:
            yield from pending.popleft()()


def this_worker() -> str:
    """Its name in the cluster, which by default is its address."""
    from distributed import get_worker

    return str(get_worker().name)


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


def _run(job: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return list(map(job, batch))
