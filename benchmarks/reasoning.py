"""How the commands that reason grow with a document, as ratios within one run.

python -m benchmarks.reasoning

Each figure is the CPU time of a whole process, reading the file included. Ten times the statements
may cost 15 times as much, in under 1 GB. A document with very many arguments may cost twice as
much as the Galileo passage. Comparing 80 readings may cost 20 times as much as comparing one.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import argmine
from argmine.document.model import Connector, Document, Entries, Reading, Stance, Statement

CASES = Path(__file__).parents[2] / "shared" / "cases"
STEEPEST_GROWTH = 15
MOST_MEGABYTES = 1000
MOST_AGAINST_GALILEO = 2
MOST_FOR_READINGS = 20


def layered(size):
    """Each statement has three reasons among the six before it, and 40% of all is rated.

    One statement in twenty is rebutted, since strengths matter only below a rebuttal.
    """
    rng = random.Random(0)

    def strength():
        return rng.choice(["weak", "moderate", "strong"]) if rng.random() < 0.4 else None

    statements = {f"S{n}": Statement(f"Statement {n}.", strength=strength()) for n in range(size)}
    connectors, stances = {}, {}
    for n in range(6, size):
        before = [f"S{each}" for each in range(n - 6, n)]
        for premise in rng.sample(before, 3):
            lever = rng.choice([each for each in before if each < premise] or [""])
            connector = Connector(f"S{n}", premise, lever, strength=strength())
            connectors[f"T{len(connectors)}"] = connector
        if n % 20 == 0:
            statements[f"O{n}"] = Statement(f"Objection {n}.", strength=strength())
            stances[f"A{n}"] = Stance("rebuts", f"O{n}", f"S{n}")
    return Document(statements=statements, connectors=connectors, stances=stances)


def cost(*arguments):
    """The CPU seconds and peak megabytes of a command."""
    call = [sys.executable, "-m", "argmine", *map(str, arguments)]
    process = subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"This failed: {' '.join(call)}")
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit


def growth(scratch):
    sizes = 1000, 10_000
    for size in sizes:
        argmine.save(layered(size), scratch / f"{size}.yaml")
    for command in ("extensions", "explain"):
        for preference in ("last_link", "weakest_link"):
            (small, _), (large, memory) = (
                cost(
                    command,
                    scratch / f"{size}.yaml",
                    *([f"S{size - 1}"] if command == "explain" else []),
                    f"--preference={preference}",
                )
                for size in sizes
            )
            print(
                f"{command}, {preference}: 1,000 statements {small:.1f} s, "
                f"10,000 statements {large:.1f} s and {memory:.0f} MB: x{large / small:.1f}"
            )
            yield large / small <= STEEPEST_GROWTH and memory < MOST_MEGABYTES


def many_arguments(scratch):
    commands = {
        "extensions": [],
        "explain": ["S1", "--proof", scratch / "proof.json"],
        "export": ["--to=html", "--force", "--out", scratch / "report.html"],
    }
    files = [CASES / "galileo" / "galileo.yaml", *sorted((CASES / "deep").glob("*.yaml"))]
    for command, rest in commands.items():
        galileo, *deep = (min(cost(command, file, *rest)[0] for _ in range(3)) for file in files)
        print(
            f"{command}: Galileo {galileo:.2f} s, the deep cases x{max(deep) / galileo:.1f} at most"
        )
        yield max(deep) / galileo <= MOST_AGAINST_GALILEO


def with_readings(document, number, rng):
    """The document less a few stances, with readings that each add a stance or drop a link."""
    stances = {id: each for id, each in document.stances.items() if rng.random() < 0.8}
    undercut = {each.target for each in stances.values()}
    open_to_attack = [id for id, each in document.statements.items() if not each.axiom]
    readings = {"main": Reading()}
    for n in range(1, number):
        added = Entries(stances={"A999": Stance("supersedes", *rng.sample(open_to_attack, 2))})
        dropped = rng.choice([id for id in document.connectors if id not in undercut])
        readings[f"R{n}"] = Reading(add=added) if n % 2 else Reading(drop=(dropped,))
    return replace(document, stances=stances, readings=readings, candidates=(), lines={})


def many_readings(scratch):
    essay = argmine.load(CASES / "federalist" / "fed78.yaml")
    (scratch / essay.source).write_bytes((CASES / "federalist" / essay.source).read_bytes())
    seconds = {}
    for number in (1, 80):
        files = [scratch / f"{name}{number}.yaml" for name in "ab"]
        for seed, file in enumerate(files):
            argmine.save(with_readings(essay, number, random.Random(seed)), file)
        seconds[number], _ = cost("compare", *files)
    ratio = seconds[80] / seconds[1]
    print(
        f"compare: one reading each {seconds[1]:.1f} s, 80 each {seconds[80]:.1f} s: x{ratio:.1f}"
    )
    yield ratio <= MOST_FOR_READINGS


def main():
    parts = {"growth": growth, "arguments": many_arguments, "readings": many_readings}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=parts, help="run just this part")
    only = parser.parse_args().only
    if not hasattr(os, "wait4"):
        print("Skipped: this system does not report what a child process used.")
        return 0
    met = []
    with tempfile.TemporaryDirectory() as scratch:
        for name in [only] if only else parts:
            if name == "growth" or CASES.is_dir():
                met += parts[name](Path(scratch))
            else:
                print(f"Skipped {name}: it needs the public data in ../shared.")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
