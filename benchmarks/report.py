"""How the cost of the HTML report grows with a document.

    python -m benchmarks.report

Each shape is exported at a tenth of its size and at its full size. Times are CPU time, and include
reading the file. A linear cost gives a ratio of about 10.
"""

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


def many_readings(size):
    """A tree of 100 statements with 20 objections. Each other reading drops one objection."""
    connectors = {f"T{n}": Connector(f"S{(n - 1) // 3}", f"S{n}") for n in range(1, 80)}
    stances = {f"A{n}": Stance("rebuts", f"S{80 + n}", f"S{4 * n + 1}") for n in range(20)}
    others = {f"R{n}": Reading(drop=(f"A{n % 20}",)) for n in range(1, size)}
    return Document(
        main_claims=("S0",),
        statements=statements(99),
        connectors=connectors,
        stances=stances,
        readings={"main": Reading(), **others},
    )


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
    main()
