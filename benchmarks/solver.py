"""The Dung solver beside formal-argumentation, PyArg and a plain clingo encoding.

    python -m benchmarks.solver [documents | classes | process | public]

Times are CPU time from a parsed framework to the answer; `process` times whole commands instead.
The exit status is 1 if a target is missed. It takes about ten CPU minutes, most of them spent
waiting for the others to give up.
"""

import gc
import multiprocessing
import os
import resource
import runpy
import subprocess
import sys
import threading
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from argumentation.core import dung
from argumentation.solving.af_sat import find_preferred_extension
from py_arg.abstract_argumentation_classes import abstract_argumentation_framework as pyarg_classes
from py_arg.algorithms.semantics.get_grounded_extension import get_grounded_extension
from py_arg.algorithms.semantics.get_preferred_extensions import get_preferred_extensions

from argmine.dung import (
    SEMANTICS,
    Framework,
    Solver,
    SolverTimeoutError,
    grounded_labelling,
    in_full,
)
from argmine.formats.dung_files import read_framework
from benchmarks.plain_clingo import Plain, command_for_one_preferred
from tests.reasoning.dung.shapes import REBUTTALS, as_classes

SHARED = Path(__file__).resolve().parents[2] / "shared"
LIMIT = 10  # seconds
ROUNDS = 7
COUNTED = [("doc", 100_000), ("nixon", 10_000), ("debate", 10_000), ("hub", 200), ("ladder", 200)]
PUBLIC_TASKS = [
    *(("one", semantics) for semantics in SEMANTICS),
    *(("count", semantics) for semantics in SEMANTICS if semantics not in ("grounded", "ideal")),
    ("extension_with", "complete"),
    ("extension_with", "stable"),
    ("extension_without", "stable"),
    ("extension_without", "preferred"),
]


def generator():
    return runpy.run_path(SHARED / "tools/gen_af.py")


def generated(family, size):
    arguments, attacks = generator()["generate"](family, size)
    return Framework(tuple(map(str, range(arguments))), tuple((a - 1, b - 1) for a, b in attacks))


# Each system builds its own kind of framework, untimed, and returns a call for one extension.


def argmine(framework, semantics):
    return lambda: Solver(framework, semantics).one()


def plain_clingo(framework, semantics):
    return Plain(framework, semantics, timeout=float("inf")).one


def formal_argumentation(framework, semantics):
    names = framework.names
    attacks = frozenset((names[a], names[b]) for a, b in framework.attacks)
    find = dung.grounded_extension if semantics == "grounded" else find_preferred_extension
    return partial(find, dung.ArgumentationFramework(frozenset(names), attacks))


def pyarg(framework, semantics):
    arguments = [pyarg_classes.Argument(name) for name in framework.names]
    defeats = [pyarg_classes.Defeat(arguments[a], arguments[b]) for a, b in framework.attacks]
    theirs = pyarg_classes.AbstractArgumentationFramework("", arguments, defeats)
    if semantics == "grounded":
        return partial(get_grounded_extension, theirs)
    return lambda: next(iter(get_preferred_extensions(theirs)))  # it can only list them all


def count_preferred(framework):
    return Solver(framework, "preferred").count()


def timed(call):
    gc.collect()
    start = time.process_time()
    answer = call()
    return time.process_time() - start, answer


def fastest(*calls):
    """The best time of each. They take turns, so that a busy spell slows them all alike."""
    rounds = [[timed(call)[0] for call in calls] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def peak_memory(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def time_or_quit(system, semantics, size):
    """Runs in a process of its own, since most of these systems cannot be interrupted."""
    call = system(generated("doc", size), semantics)
    end = time.process_time() + LIMIT
    answered = threading.Event()

    def watch():
        while not answered.wait(0.2):
            if time.process_time() > end:
                os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    seconds, _ = timed(call)
    answered.set()
    return min(seconds, *fastest(call)) if seconds < LIMIT / 4 else seconds


def target(name, ratio, *, least=0, most=float("inf")):
    met = least <= ratio <= most
    bound = f"at least {least}" if least else f"at most {most}"
    print(f"{'met   ' if met else 'MISSED'} {name}: {ratio:.2f} ({bound})", flush=True)
    return met


def race(semantics, size, least):
    times = {}
    for system in (argmine, formal_argumentation, pyarg, plain_clingo):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            try:
                times[system] = pool.submit(time_or_quit, system, semantics, size).result()
                result = f"{times[system] * 1000:,.0f} ms"
            except (BrokenProcessPool, RecursionError) as failure:
                times[system] = LIMIT
                result = "too deep" if isinstance(failure, RecursionError) else f"over {LIMIT} s"
        print(f"         {system.__name__}: {result}")
    ours = times.pop(argmine)
    name = f"one {semantics} extension of doc {size}, the best other's time over ours"
    return target(name, min(times.values()) / ours, least=least)


def documents():
    yield race("grounded", 100_000, least=3)
    yield race("preferred", 10_000, least=10)

    grounded = argmine(generated("doc", 100_000), "grounded")
    for family, size in COUNTED:
        count = partial(count_preferred, generated(family, size))
        base, seconds = fastest(grounded, count)
        print(f"         {seconds * 1000:,.0f} ms for a count of {len(in_full(count()))} digits")
        name = f"counting preferred of {family} {size}, over grounded of doc 100000"
        yield target(name, seconds / base, most=10)

    for family in ("doc", "chain"):
        frameworks = [generated(family, size) for size in (10_000, 100_000)]
        for task, calls in {
            "grounded": [argmine(each, "grounded") for each in frameworks],
            "counting preferred": [partial(count_preferred, each) for each in frameworks],
        }.items():
            costs = {"time": fastest(*calls), "memory": map(peak_memory, calls)}
            for cost, (small, large) in costs.items():
                yield target(
                    f"{task}, {cost} of {family} 100000 over 10000", large / small, most=15
                )


def classes():
    """Mutual rebuttals as the long cycles that classes of arguments make of them."""

    def list_some(solver):
        return list(islice(solver.extensions(), 1000))

    grounded = argmine(generated("doc", 100_000), "grounded")
    for shape, attacks in REBUTTALS.items():
        framework = as_classes(attacks(200))
        for semantics in ("complete", "preferred"):
            new_solver = partial(Solver, framework, semantics)
            base, seconds = fastest(grounded, lambda new=new_solver: new().count())
            listing, _ = timed(partial(list_some, new_solver()))
            print(f"         {seconds * 1000:,.0f} ms to count, {listing * 1000:,.0f} to list 1000")
            name = f"counting {semantics} of 200 rebuttals, {shape}, over grounded of doc 100000"
            yield target(name, seconds / base, most=10)


def process_time(command, answer):
    """The CPU time of a command, which has to print this sign of an answer."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if answer not in result.stdout:
        sys.exit(f"No answer from {command}: {result.stderr}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def process():
    """From starting Python to the printed answer. clingo reads only apx, and we each format."""
    tools = generator()
    document = tools["generate"]("doc", 100_000)
    with TemporaryDirectory() as folder:
        runs = {}
        for name in ("apx", "i23", "tgf"):
            file = Path(folder, f"doc.{name}")
            file.write_text(tools["render"](*document, name), encoding="utf-8")
            runs[name] = [sys.executable, "-m", "argmine", "solve", "-p", "SE-PR", "-f", file], "w "
        runs["clingo"] = command_for_one_preferred(Path(folder, "doc.apx")), "\nSATISFIABLE"
        rounds = [{name: process_time(*run) for name, run in runs.items()} for _ in range(ROUNDS)]
    times = {name: min(each[name] for each in rounds) for name in runs}
    theirs = times.pop("clingo")
    for name, ours in times.items():
        print(f"         argmine: {ours * 1000:,.0f} ms; plain_clingo: {theirs * 1000:,.0f} ms")
        yield target(f"SE-PR on doc 100000 as {name}, their time over ours", theirs / ours, least=3)


def attempt(system, framework, question, semantics, *arguments):
    """The time and the comparable part of the answer, or None past the limit."""
    # Our timeout is by the clock, so leave room for a busy machine, and judge by CPU time.
    solver = system(framework, semantics, LIMIT * 3 if system is Solver else LIMIT)
    start = time.process_time()
    try:
        answer = getattr(solver, question)(*arguments)
    except (TimeoutError, SolverTimeoutError):
        return None
    seconds = time.process_time() - start
    return (seconds, answer if question == "count" else answer is None) if seconds < LIMIT else None


def public():
    folder = SHARED / "data/frameworks"
    files = sorted(file for file in folder.iterdir() if file.suffix in (".af", ".apx", ".tgf"))
    our_time = their_time = solved = missed = 0
    for file in files:
        framework = read_framework(file)
        labels = grounded_labelling(framework)
        asked_about = [labels.index("undecided") if "undecided" in labels else 0]
        for question, semantics in PUBLIC_TASKS:
            task = (question, semantics, *([] if question in ("one", "count") else [asked_about]))
            if (theirs := attempt(Plain, framework, *task)) is None:
                continue
            solved += 1
            ours = attempt(Solver, framework, *task)
            if ours is None or ours[1] != theirs[1]:
                print(f"         {file.name}: {task}: ours {ours}, theirs {theirs}")
                missed += 1
            our_time += ours[0] if ours else LIMIT
            their_time += theirs[0]
    print(f"         plain_clingo solves {solved} of {len(files) * len(PUBLIC_TASKS)} tasks")
    yield target("of those, the ones that we miss or answer differently", missed, most=0)
    print(f"         argmine: {our_time:.1f} s; plain_clingo: {their_time:.1f} s")
    yield target("our total time over theirs", our_time / their_time, most=1)


def main():
    parts = {"documents": documents, "classes": classes, "process": process, "public": public}
    chosen = sys.argv[1:] or list(parts)
    if not set(chosen) <= set(parts):
        sys.exit(__doc__)
    if not SHARED.is_dir():
        print("Skipped: this needs the generator and the public frameworks in ../shared.")
        return
    results = [met for name in chosen for met in parts[name]()]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
