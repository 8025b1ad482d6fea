"""How `validate`, `compare` and `mine --jsonl` grow with their input, as ratios within one run.

python benchmarks/corpus.py

Ten times the files may cost at most 12 times the CPU time, workers included. The memory of
`validate` must stay flat: its largest process may grow by a quarter, for the list of file names.
So must that of `mine --jsonl`, on 3,000 and 30,000 records.

Likewise for building a document with 1,000 calls of `edits.add_link` against 100. Any other kind of
edit may cost 15 times, all through a draft in which everything is proposed and every cue is open.
`validate` of an adjudicated result of 1,500 statements may cost twice that of an annotator's file,
since it reads the decisions too.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import argmine
from argmine import edits
from argmine.document.model import Candidate, Connector, Document, Stance, Statement
from argmine.document.spans import new_document
from argmine.storage.annotation_file import new_file

ANNOTATORS = ("a", "b", "c")
STATEMENTS = 12
# Documents repeat after this many, since making one takes longer than checking it.
DISTINCT = 50
STEEPEST_GROWTH = 12
MOST_MEMORY_GROWTH = 1.25
MOST_FOR_A_RESULT = 2
# An edit copies the table that it changes, which shows in the cheapest of them.
STEEPEST_IN_A_DRAFT = 15
# A process starts with the peak memory of its parent, so a small one has to start the command.
_METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def annotation(sentences, rng):
    """A tree over the sentences, in which each annotator departs now and then from the rest."""
    text = " ".join(sentences)
    document = new_document(text, "../../corpora/NAME.txt")
    for number, sentence in enumerate(sentences, 1):
        start = text.index(sentence)
        span = (start + rng.choice([3, 3, 3, 0]), start + len(sentence) - 1)
        document = edits.add_statement(document, (span,))
        if number == 1:
            continue
        target = f"S{number // 2 if rng.random() < 0.85 else number - 1}"
        if number % 4:
            link, disposition = Connector(target, f"S{number}"), "connector"
        else:
            link = Stance(rng.choice(["rebuts", "undermines"]), f"S{number}", target)
            disposition = "stance"
        named = {disposition: edits.new_id(document, type(link))}
        document = edits.add_candidate(edits.add_link(document, link), ((start, start + 2),))
        document = edits.dispose(document, number - 2, disposition, **named)
    return replace(document, finished=True, main_claims=("S1",))


def samples():
    rng = random.Random(0)
    for _ in range(DISTINCT):
        sentences = [
            f"So {' '.join(f'w{rng.randrange(5000)}' for _ in range(12))}."
            for _ in range(STATEMENTS)
        ]
        files = [new_file(Path("x.yaml"), annotation(sentences, rng)) for _ in ANNOTATORS]
        yield " ".join(sentences), [file.to_bytes() for file in files]


def write_project(folder, files, made):
    for place in ("corpora", *(f"annotations/{name}" for name in ANNOTATORS)):
        (folder / place).mkdir(parents=True)
    for number in range(files // len(ANNOTATORS)):
        text, annotations = made[number % len(made)]
        (folder / f"corpora/{number}.txt").write_text(text, encoding="utf-8")
        for name, data in zip(ANNOTATORS, annotations, strict=True):
            path = folder / f"annotations/{name}/{number}.yaml"
            path.write_bytes(data.replace(b"NAME", str(number).encode()))
    return folder


def write_records(path, count, made):
    """Each record has a long key that is not analysed, so that holding the input would show."""
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            text = made[number % len(made)][0][:160]
            print(json.dumps({"id": number, "text": text, "notes": "x" * 4000}), file=file)
    return path


def cost(command, path):
    """CPU seconds of the command with its workers, and the peak megabytes of any one process."""
    call = [sys.executable, "-m", "argmine", *command.split(), str(path), "--json"]
    done = subprocess.run([sys.executable, "-c", _METER, *call], capture_output=True, check=False)
    if done.returncode:
        sys.exit(f"{command} failed.")
    seconds, peak = map(float, done.stdout.split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def linked(size):
    """A tree that is built link by link, and the seconds that this takes."""
    statements = {f"S{n}": Statement(f"Point {n}.", reconstructed=True) for n in range(size + 1)}
    document, start = Document(statements=statements, finished=True), time.process_time()
    for n in range(1, size + 1):
        source, target = f"S{n}", f"S{n // 2}"
        link = Connector(target, source) if n % 5 else Stance("rebuts", source, target)
        document = edits.add_link(document, link)
    return document, time.process_time() - start


def draft(size):
    """A tree of proposals, with an open cue for each link. Each sentence has words to spare."""
    text, statements, connectors, cues = "", {}, {}, []
    for n in range(size + 1):
        start, text = len(text), f"{text}Because point {n} holds, take step {n}. "
        words = f"point {n} holds"
        at = ((start + 8, start + 8 + len(words)),)
        statements[f"S{n}"] = Statement(f"Point {n} holds.", words, at, proposed=True)
        if n:
            connectors[f"T{n}"] = Connector(f"S{n // 2}", f"S{n}", proposed=True)
            named = f"T{n}" if n % 2 else ""
            cues.append(
                Candidate("Because", ((start, start + 7),), None, named, likely="connector")
            )
    return replace(
        new_document(text),
        drafted_by=("a model",),
        statements=statements,
        connectors=connectors,
        candidates=cues,
    )


def spare_words(document, n):
    end = document.statements[f"S{n}"].at[0][1]
    return end + 2, end + len(f", take step {n}")


EDITS_OF_A_DRAFT = {
    "add_link": lambda d, n: edits.add_link(d, Connector(f"S{n - 1}", f"S{n}")),
    "add_link, proposed already": lambda d, n: edits.add_link(d, Connector(f"S{n // 2}", f"S{n}")),
    "add_link, a stance": lambda d, n: edits.add_link(d, Stance("undercuts", f"S{n - 1}", f"T{n}")),
    "add_statement": lambda d, n: edits.add_statement(d, spare_words(d, n)),
    "reword": lambda d, n: edits.reword(d, f"S{n}", "It holds."),
    "accept": lambda d, n: edits.accept(d, f"T{n}"),
    "dismiss, a link": lambda d, n: edits.dismiss(d, f"T{n}"),
    "dismiss, a statement": lambda d, n: edits.dismiss(d, f"S{n}"),
    "retarget": lambda d, n: edits.retarget(d, f"T{n}", f"S{n - 1}"),
    "turn": lambda d, n: edits.turn(d, f"T{n}"),
    "dispose": lambda d, n: edits.dispose(d, n - 1, "connector"),
}


def edited(size, edit):
    """The seconds that it takes to make one kind of edit at each link of a draft."""
    document, start = draft(size), time.process_time()
    for n in range(1, size + 1):
        document = edit(document, n)
    return time.process_time() - start


def grows_in_step(name, seconds, most):
    rounds = [(sum(seconds(100) for _ in range(10)) / 10, seconds(1000)) for _ in range(3)]
    small, large = map(min, zip(*rounds, strict=True))
    print(f"{name}: 100 calls {small:.3f} s, 1,000 calls {large:.2f} s: time x{large / small:.1f}")
    return large / small <= most


def editing():
    yield grows_in_step("add_link", lambda size: linked(size)[1], STEEPEST_GROWTH)
    for name, edit in EDITS_OF_A_DRAFT.items():
        most = STEEPEST_GROWTH if name.startswith("add_link") else STEEPEST_IN_A_DRAFT
        yield grows_in_step(f"in a draft, {name}", partial(edited, edit=edit), most)


def validating_a_result(folder):
    document, _ = linked(1500)
    for name in ANNOTATORS:
        (folder / "annotations" / name).mkdir(parents=True)
        argmine.save(document, own := folder / "annotations" / name / "long.yaml")
    [status] = argmine.adjudicate(folder, folder / "annotations" / "gold")
    (plain, _), (result, _) = cost("validate", own), cost("validate", status.job.out)
    print(f"validate: a file {plain:.1f} s, a result {result:.1f} s: time x{result / plain:.2f}")
    return result / plain <= MOST_FOR_A_RESULT


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--files", type=int, default=600, help="files in the smaller corpus")
    files = parser.parse_args().files
    if not hasattr(os, "wait4"):
        print("Skipped: this system does not report what a child process used.")
        return 0
    made = list(samples())
    with tempfile.TemporaryDirectory() as scratch:
        missed = not all([*editing(), validating_a_result(Path(scratch, "long"))])
        projects = [write_project(Path(scratch, str(n)), n, made) for n in (files, files * 10)]
        records = [
            write_records(Path(scratch, f"{n}.jsonl"), n, made) for n in (files * 5, files * 50)
        ]
        for command, paths, count, unit in (
            ("validate", projects, files, "files"),
            ("compare", projects, files, "files"),
            ("mine --jsonl", records, files * 5, "records"),
        ):
            (small, low), (large, high) = (cost(command, path) for path in paths)
            print(
                f"{command}: {count:,} {unit} {small:.1f} s and {low:.0f} MB, "
                f"{count * 10:,} {unit} {large:.1f} s and {high:.0f} MB: "
                f"time x{large / small:.1f}, memory x{high / low:.2f}"
            )
            missed |= large / small > STEEPEST_GROWTH
            missed |= command != "compare" and high / low > MOST_MEMORY_GROWTH
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
