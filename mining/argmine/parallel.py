"""One job per item, on all cores, with the results in order."""

import signal
import warnings
from collections.abc import Callable, Iterable, Iterator, Sized
from itertools import islice
from typing import TypeVar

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
