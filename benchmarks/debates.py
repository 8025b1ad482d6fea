"""What `extensions` costs on a debate of 2,000 documents, against one of 200.

python -m benchmarks.debates
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = (200, 2000)
MOST = 15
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


def cpu_seconds(*arguments):
    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = used()
    command = [sys.executable, "-m", "argmine", *map(str, arguments)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return used() - start


def main():
    seconds = []
    for size in (20, *SIZES):
        with tempfile.TemporaryDirectory() as folder:
            seconds.append(cpu_seconds("extensions", write_debate(Path(folder), size)))
        print(f"{size:>5,} documents {seconds[-1]:6.2f} s")
    least, small, large = seconds
    print(f"2,000 against 200: {large / small:.1f}x (at most {MOST}x)")
    # Linear growth gives 11 here.
    print(f"beyond the cost of 20 documents: {(large - least) / (small - least):.1f}x")
    sys.exit(large / small > MOST)


if __name__ == "__main__":
    main()
