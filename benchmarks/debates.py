"""How the cost of a debate grows with its documents, and that of an issue with its positions.

    python -m benchmarks.debates

Times are CPU time. Those of a command include the time that it takes to start.
"""

import asyncio
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import process_time
from timeit import repeat
from unittest.mock import patch

import argmine
from argmine.cli import collect_garbage_less_often
from argmine_tui.app import AnnotateApp
from benchmarks.long_document import cost_of_keys

SIZES = (200, 2000)
MOST = 15
MOST_FOR_POSITIONS = 12
MOST_FOR_PAIRS = 130  # ten times the positions have 105 to 110 times the pairs
MOST_IN_THE_APP = 4  # each edit checks and evaluates the whole debate; runs give 2.3 to 3.9
IN_PYTHON = {
    "extensions": argmine.extensions,
    "explain": lambda path: argmine.explain(path, "S0"),
    "answer": argmine.answer,
}
TRIAL = """\
main_claims: [S1]
statements:
  S1: {{text: "Drug {drug} should be offered.", reconstructed: true}}
  S2: {{text: "Drug {drug} {effect}.", reconstructed: true, evidence: {{sample_size: {size}}}}}
  S3: {{text: "Trial {number} found so.", reconstructed: true}}
  S4: {{text: "Randomised trials are reliable.", reconstructed: true}}
  S5: {{text: "Many patients dropped out.", reconstructed: true}}
  S6: {{text: "As many dropped out in each arm.", reconstructed: true}}
connectors:
  T1: {{conclusion: S1, premise: S2}}
  T2: {{conclusion: S2, premise: S3, lever_statement: S4}}
stances:
  A1: {{type: undercuts, source: S5, target: T2}}
  A2: {{type: undercuts, source: S6, target: A1}}
"""


def write_debate(folder, size):
    """Twenty trials to a drug, for and against it. All trials share one premise."""

    def claim(id, numbers, statement):
        instances = ", ".join(f'"d{number}:{statement}"' for number in numbers)
        return f"  {id}: {{text: A claim., instances: [{instances}]}}"

    for number in range(size):
        effect = "has no effect" if number % 2 else "works"
        text = TRIAL.format(number=number, drug=number // 20, effect=effect, size=20 + number % 97)
        (folder / f"d{number}.yaml").write_text(text)
    starts = range(0, size, 20)
    lines = [
        "documents:",
        *(f"  d{number}: {{file: d{number}.yaml}}" for number in range(size)),
        "statements:",
        claim("C", range(size), "S4"),
        *(claim(f"F{start}", range(start, start + 20, 2), "S2") for start in starts),
        *(claim(f"N{start}", range(start + 1, start + 20, 2), "S2") for start in starts),
        "stances:",
        *(
            f'  A{n}: {{type: undercuts, source: "d{n + 1}:S5", target: "d{n}:T2"}}'
            for n in range(0, size, 4)
        ),
        "issues:",
        *(f"  I{n}: {{text: Does it work, positions: [F{n}, N{n}]}}" for n in starts),
    ]
    (folder / "debate.yaml").write_text("\n".join(lines))
    return folder / "debate.yaml"


def write_issues(folder, positions, issues=1):
    ids = [f"S{n}" for n in range(positions)]
    lines = [
        "statements:",
        *(f"  {id}: {{text: Option {id} is best., reconstructed: true}}" for id in ids),
        "issues:",
        *(f"  I{n}: {{text: Which, positions: [{', '.join(ids)}]}}" for n in range(issues)),
    ]
    (path := folder / f"issues-{issues}-{positions}.yaml").write_text("\n".join(lines))
    return path


def cpu_seconds(*arguments, exit_code=0):
    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = used()
    command = [sys.executable, "-m", "argmine", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != exit_code:
        sys.exit(f"{' '.join(command)} exited with {done.returncode}: {done.stderr}")
    return used() - start


def is_within(most, what, small, large, unit="s"):
    print(f"{what}: {large / small:.1f}x (at most {most}x), {large:.2f} against {small:.2f} {unit}")
    return large / small <= most


def in_process(work, path):
    """The least of a few runs, so that neither imports nor a busy machine count."""
    return min(repeat(lambda: work(path), timer=process_time, repeat=3, number=1))


def many_positions(folder):
    """An explanation names each pair of positions, so beyond the start it costs as the pairs do."""
    few, many = write_issues(folder, 20), write_issues(folder, 200)
    for command, *rest in (["extensions"], ["explain", "S0"]):
        seconds = [cpu_seconds(command, path, *rest) for path in (few, many)]
        yield is_within(MOST_FOR_POSITIONS, f"{command}, 200 positions against 20", *seconds)
    for name, work in IN_PYTHON.items():
        seconds = [in_process(work, path) for path in (few, many)]
        yield is_within(MOST_FOR_PAIRS, f"argmine.{name}, without the start", *seconds)

    def report(path):
        argmine.export(path, "html", path.with_suffix(".html"), force=True)

    paths = [write_issues(folder, size) for size in (10, 100)]
    seconds = [cpu_seconds("export", path, "--to", "html", "--out", folder) for path in paths]
    yield is_within(MOST_FOR_POSITIONS, "the report, 100 positions against 10", *seconds)
    seconds = [in_process(report, path) for path in paths]
    sizes = [path.with_suffix(".html").stat().st_size / 1e6 for path in paths]
    yield is_within(MOST_FOR_PAIRS, "argmine.export, without the start", *seconds)
    yield is_within(MOST_FOR_POSITIONS, "its size", *sizes, unit="MB")
    refusal = cpu_seconds("extensions", write_issues(folder, 200, 100), exit_code=1)
    usual = cpu_seconds("extensions", few)
    yield is_within(3, "refusing 100 issues of 200 positions, against one of 20", usual, refusal)


async def link_and_undo(path):
    """Each includes the evaluation that follows it in the background."""
    app, links, undos = AnnotateApp(path), [], []
    async with app.run_test(size=(120, 40)):
        await cost_of_keys(app, "3")
        for _ in range(9):
            before = app.screen.doc.document
            await cost_of_keys(app, "home", "l")
            links.append(await cost_of_keys(app, "enter"))
            assert len(app.screen.doc.document.connectors) == len(before.connectors) + 1
            undos.append(await cost_of_keys(app, "u"))
    return median(links), median(undos)


def in_the_app():
    collect_garbage_less_often()
    costs = []
    for size in (20, 200):
        with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, XDG_STATE_HOME=folder):
            costs.append(asyncio.run(link_and_undo(write_debate(Path(folder), size))))
    for what, *seconds in zip(("a link", "its undo"), *costs, strict=True):
        yield is_within(MOST_IN_THE_APP, f"{what} in the app, 200 documents against 20", *seconds)


def many_documents():
    seconds = []
    for size in (20, *SIZES):
        with tempfile.TemporaryDirectory() as folder:
            seconds.append(cpu_seconds("extensions", write_debate(Path(folder), size)))
        print(f"{size:>5,} documents {seconds[-1]:6.2f} s")
    least, small, large = seconds
    print(f"2,000 against 200: {large / small:.1f}x (at most {MOST}x)")
    # Linear growth gives 11 here.
    print(f"beyond the cost of 20 documents: {(large - least) / (small - least):.1f}x")
    return large / small <= MOST


def main():
    with tempfile.TemporaryDirectory() as folder:
        met = [many_documents(), *many_positions(Path(folder)), *in_the_app()]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
