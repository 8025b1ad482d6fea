"""The requests of one run: sending several at once, counting them, and stopping without loss.

An engine knows nothing of this. Whoever calls it opens `metered`, and the askers report there.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any, TypeVar

from argmine.dung.stopping import check_cancelled
from argmine.errors import ArgmineError, Interrupted
from argmine.parallel import cluster_at, this_worker
from argmine.suggest.llm.asking import ServerError, awaiting
from argmine.text.words import counted

Item = TypeVar("Item")
Result = TypeVar("Result")

# Is told how many requests are answered, and how many were asked.
Watch = Callable[[int, int], object]

_TICK = 0.2  # seconds between two looks at whether the work is still wanted
# So many results at most wait behind one that is slow.
_AHEAD = 256


def unwatched(answered: int, asked: int) -> None:
    pass


def number_from(variable: str, default: float) -> float:
    """A positive number from the environment."""
    given = os.environ.get(variable) or default
    with suppress(ValueError):
        if 0 < (number := float(given)) < 1e6:
            return number
    raise ArgmineError(f"{variable} is '{given}'. Set it to a number above 0, such as {default}.")


def width(default: int = 4) -> int:
    """How many requests may be under way."""
    return max(1, int(number_from("ARGMINE_LLM_PARALLEL", default)))


@dataclass
class Usage:
    """The requests of some work so far."""

    asked: int = 0
    answered: int = 0
    cached: int = 0
    awaited: int = 0  # in an exchange folder
    sent: int = 0
    prompt_tokens: int = 0
    answer_tokens: int = 0

    def __str__(self) -> str:
        if self.awaited:
            return awaiting(self.awaited)
        sent = f"Sent {counted(self.sent, 'request')}" if self.sent else "Sent no request"
        if self.prompt_tokens or self.answer_tokens:
            sent += f": {self.prompt_tokens:,} tokens in, {self.answer_tokens:,} out"
        kept = f" {counted(self.cached, 'answer')} came from the cache." if self.cached else ""
        return f"{sent}.{kept}"


@dataclass
class Meter:
    """`watch` is called now and then, in the thread that made the meter."""

    notify: Callable[[str], object] = lambda text: None
    watch: Callable[[Usage], object] = lambda usage: None
    usage: Usage = field(default_factory=Usage)
    # Held by each request that is under way.
    slots: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(width()))
    # Once this is set, it is raised in place of sending anything more.
    stop: BaseException | None = None
    # With a cluster: calls a function that sends a request.
    on_a_worker: Callable[[Callable[[], Any]], Any] | None = None
    _owner: int = field(default_factory=threading.get_ident)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def count(self, more: Usage) -> None:
        with self._lock:
            for name in (each.name for each in fields(Usage)):
                setattr(self.usage, name, getattr(self.usage, name) + getattr(more, name))

    def check(self) -> None:
        if self.stop:
            raise self.stop
        check_cancelled()
        if threading.get_ident() == self._owner:
            self.watch(self.usage)


_METER: ContextVar[Meter | None] = ContextVar("meter", default=None)
# The name of the text that is being worked on, for the names of its requests' files.
SUBJECT: ContextVar[str] = ContextVar("subject", default="")


@contextmanager
def metered(meter: Meter | None) -> Iterator[None]:
    """Count on this meter all that is asked meanwhile, through whatever engine."""
    token = _METER.set(meter)
    try:
        yield
    finally:
        _METER.reset(token)


@contextmanager
def about(subject: str) -> Iterator[None]:
    token = SUBJECT.set(subject)
    try:
        yield
    finally:
        SUBJECT.reset(token)


def current_meter() -> Meter:
    return _METER.get() or Meter()


@contextmanager
def reported(meter: Meter | None) -> Iterator[None]:
    """Say at the end what some work has cost, however it ended."""
    if meter is None:
        yield
        return
    try:
        yield
    except KeyboardInterrupt:
        raise Interrupted(
            "Interrupted. The answers so far are kept, and are not asked for again."
        ) from None
    finally:
        meter.watch(Usage())
        if meter.usage.sent or meter.usage.cached or meter.usage.awaited:
            meter.notify(str(meter.usage))


@contextmanager
def sending_from(address: str, meter: Meter) -> Iterator[int]:
    """Have a cluster's workers send the requests, and give how many may be under way.

    All else stays on this machine, so that an answer is kept whichever worker has paid for it.
    """

    def on_a_worker(send: Callable[[], Result]) -> Result:
        try:
            outcome, usage = cluster.submit(partial(_sent_by_a_worker, send))()
        except ArgmineError as error:  # the cluster's own, which every other request would meet
            raise ServerError(error.message, error.file) from None
        meter.count(usage)
        if isinstance(outcome, ArgmineError):
            raise outcome
        return outcome

    with cluster_at(address) as cluster:
        most = width(cluster.threads)
        meter.on_a_worker, meter.slots = on_a_worker, threading.Semaphore(most)
        yield most


def _sent_by_a_worker(send: Callable[[], Result]) -> tuple[Result | ArgmineError, Usage]:
    """An error names the worker, since it is that worker's key or network that is at fault."""
    with metered(meter := Meter()):
        try:
            return send(), meter.usage
        except ArgmineError as error:
            return type(error)(f"On the worker {this_worker()}: {error}"), meter.usage


def at_once(
    job: Callable[[Item], Result], items: Iterable[Item], meter: Meter, workers: int | None = None
) -> Iterator[Result]:
    """Like `map`, for jobs that mostly wait for a server.

    Whatever ends it early, the jobs that have begun run to their end, since their answers are paid
    for. Only a second Ctrl-C gives them up.
    """
    begun: deque[Future[Result]] = deque()

    def until(most: int, ahead: int) -> Iterator[Result]:
        while True:
            while begun and begun[0].done():
                yield begun.popleft().result()
            if failed := [each for each in begun if each.done() and each.exception()]:
                failed[0].result()
            meter.check()
            running = [each for each in begun if not each.done()]
            if len(running) <= most and len(begun) <= ahead:
                return
            wait(running, _TICK, FIRST_COMPLETED)

    try:
        for item in items:
            yield from until((workers or width()) - 1, _AHEAD)
            begun.append(_in_thread(job, item, meter))
        yield from until(0, 0)
    except (KeyboardInterrupt, GeneratorExit):
        _stop(meter, begun)
        raise
    except Exception:
        wait(begun)
        raise


def _stop(meter: Meter, begun: Iterable[Future[Result]]) -> None:
    is_first, meter.stop = meter.stop is None, KeyboardInterrupt()
    with suppress(KeyboardInterrupt):
        if wait(begun, _TICK).not_done and is_first:
            meter.notify("Waiting for the answers that are under way. Ctrl-C gives them up.")
        wait(begun)


def _in_thread(job: Callable[[Item], Result], item: Item, meter: Meter) -> Future[Result]:
    """Not an executor's thread, which would keep Python from exiting."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            with metered(meter):
                future.set_result(job(item))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    return future
