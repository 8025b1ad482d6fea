"""How the cost of the HTML report grows with a document.

    python -m benchmarks.report

Each shape is exported at a tenth of its size and at its full size. Times are CPU time, and include
reading the file. A linear cost gives a ratio of about 10.

    python -m benchmarks.report CHECKOUT

compares the command with that of another checkout, on 3,000 statements and on 50 readings. The time
of one reading is spread over wording its explanations, drawing its maps, and packing its markup.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import argmine
from argmine import Connector, Document, Reading, Stance, Statement
from benchmarks.debates import write_debate

HIGHEST_RATIO = 15


def statements(number):
    return {f"S{n}": Statement(f"This is statement {n}.") for n in range(number + 1)}


def one_claim(size):
    """Every statement is linked to one claim. One link in ten is an objection."""
    others = range(1, size + 1)
    return Document(
        main_claims=("S0",),
        statements=statements(size),
        connectors={f"T{n}": Connector("S0", f"S{n}") for n in others if n % 10},
        stances={f"A{n}": Stance("rebuts", f"S{n}", "S0") for n in others if not n % 10},
    )


def chain(size):
    """Each step needs the one before and a lever, so the last rests on half of all statements."""
    steps = range(0, size - 1, 2)
    return Document(
        main_claims=("S0",),
        statements=statements(size),
        connectors={f"T{n}": Connector(f"S{n}", f"S{n + 2}", f"S{n + 1}") for n in steps},
    )


def tree(size, readings=1):
    """One statement in five is an objection. Each reading but the first drops one of those."""
    objections = size // 5
    reasons = size - objections
    connectors = {f"T{n}": Connector(f"S{(n - 1) // 3}", f"S{n}") for n in range(1, reasons)}
    stances = {
        f"A{n}": Stance("rebuts", f"S{reasons + n}", f"S{4 * n + 1}") for n in range(objections)
    }
    others = {f"R{n}": Reading(drop=(f"A{n % objections}",)) for n in range(1, readings)}
    return Document(
        main_claims=("S0",),
        statements=statements(size - 1),
        connectors=connectors,
        stances=stances,
        readings={"main": Reading(), **others},
    )


def many_readings(size):
    return tree(100, readings=size)


def saved(shape):
    def write(folder, size):
        argmine.save(shape(size), folder / "case.yaml")
        return folder / "case.yaml"

    return write


SHAPES = {
    "statements linked to one claim": (saved(one_claim), 1200),
    "statements in one chain": (saved(chain), 1200),
    "readings of 100 statements": (saved(many_readings), 80),
    "documents in one debate": (write_debate, 600),
}


def cost(write, size):
    """The seconds that the export takes, and the megabytes of its page."""
    with tempfile.TemporaryDirectory() as folder:
        path, page = write(Path(folder), size), Path(folder, "case.html")
        start = time.process_time()
        if errors := argmine.export(path, "html", page, workers=1).errors:
            sys.exit("\n".join(map(str, errors)))
        return time.process_time() - start, page.stat().st_size / 1e6


def command_cost(path, checkout):
    """As `cost`, for the command of a checkout. This includes the time that it takes to start."""
    page, start = path.with_suffix(".html"), os.times().children_user
    command = ["-m", "argmine", "export", path, "--to", "html", "--out", page, "--force"]
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve() / "mining")}
    subprocess.run([sys.executable, *command], env=environment, check=True, capture_output=True)
    return os.times().children_user - start, page.stat().st_size / 1e6


def compare(other):
    for name, document in {"3,000 statements": tree(3000), "50 readings": tree(100, 50)}.items():
        with tempfile.TemporaryDirectory() as folder:
            argmine.save(document, path := Path(folder, "case.yaml"))
            their_time, their_size = command_cost(path, other)
            seconds, size = command_cost(path, Path(__file__).parents[1])
        print(
            f"{name:<18}{seconds:5.1f} s, {seconds / their_time:.2f} of the time;"
            f"{size:5.1f} MB, {size / their_size:.2f} of the size"
        )


def main():
    cost(saved(one_claim), 10)  # loads the libraries and the templates
    ratios = []
    for name, (write, size) in SHAPES.items():
        (small, small_page), (large, page) = cost(write, size // 10), cost(write, size)
        ratios += [large / small, page / small_page]
        print(
            f"{size:>5,} {name:<32}{large:5.1f} s {large / small:5.1f}x"
            f"{page:7.1f} MB {page / small_page:5.1f}x"
        )
    sys.exit(max(ratios) > HIGHEST_RATIO)


if __name__ == "__main__":
    compare(Path(sys.argv[1])) if sys.argv[1:] else main()
