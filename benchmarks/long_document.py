"""The app on a long document, against the Galileo file.

    python -m benchmarks.long_document

Each document is opened in a process of its own, in the real app at 120x40. Times are CPU time
until the screen is drawn, without the imports, which would be the same on both sides.
"""

import asyncio
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from textual import events

from argmine.cli import collect_garbage_less_often
from argmine.document.model import Connector, Stance, Statement
from argmine.document.proposals import changing
from argmine.document.spans import new_document, pointing_at
from argmine.edits.statements import wording
from argmine.storage.annotation_file import create_file, open_file
from argmine_tui.app import AnnotateApp

GALILEO = Path(__file__).parents[2] / "shared" / "cases" / "galileo"
TARGETS = {
    "open": 4,
    "cursor": 2,
    "reword": 5,
    "swap": 5,
    "link": 5,
    "fold": 5,
    "cursor, folded": 2,
    "swap, folded": 5,
    "cursor, step 5": 2,
    "undo, step 5": 5,
    "filter, step 5": 5,
    "cursor, review": 2,
    "accept, review": 5,
    "dismiss, review": 5,
    "turn, review": 5,
}
# A key of the review against another edit of a link. It leaves a fifth for noise.
REVIEW_AGAINST_EDITS = 1.2
MEGABYTES = 400
ROUNDS = 5


def draft_of(path):
    return path.with_stem(f"{path.stem}-draft")


def write_draft(path):
    """A copy of a file in which every statement and link is only proposed."""
    document = open_file(path).document
    draft = changing(document, lambda entry: replace(entry, proposed=True, certainty=0.8))
    create_file(draft_of(path), replace(draft, readings={}))


def write_long(folder, name, paragraph_break):
    """100,000 words; 3,000 statements; 1,500 connectors in trees, a third with levers."""
    rng = random.Random(1)
    lexicon = ["".join(rng.choices("aeioustrnlmdp", k=rng.randint(2, 9))) for _ in range(5000)]
    weights = [1 / rank for rank in range(1, len(lexicon) + 1)]
    text, spans = "", []
    for number in range(5000):
        sentence = " ".join(rng.choices(lexicon, weights, k=20)).capitalize()
        if number % 5 < 3:
            spans.append(((len(text), len(text) + len(sentence)),))
        text += sentence + "." + (paragraph_break if number % 5 == 4 else " ")
    statements = {
        f"S{n}": pointing_at(text, Statement(wording(text, span)), span)
        for n, span in enumerate(spans, 1)
    }
    connectors = {}
    for n in range(1, 1501):
        conclusion = 1 if n % 50 == 1 else 2 * n - rng.choice([1, 2])
        lever = f"S{2 * n + 1}" if n % 3 == 1 else ""
        connectors[f"T{n}"] = Connector(f"S{conclusion}", f"S{2 * n}", lever)
    stances = {f"A{n}": Stance("rebuts", f"S{60 * n - 1}", f"S{60 * n - 4}") for n in range(1, 51)}
    (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    document = replace(
        new_document(text, f"{name}.txt", "en"),
        main_claims=("S1",),
        statements=statements,
        connectors=connectors,
        stances=stances,
    )
    return create_file(folder / f"{name}.yaml", document).path


async def until_idle():
    """The pilot's own way to wait costs more than a key does, and would flatter the ratios."""
    while True:
        before = time.process_time()
        await asyncio.sleep(0.04)  # longer than Textual waits before it draws
        if time.process_time() - before < 0.001:
            return


async def press(app, *keys):
    """The app takes keys in order, so those that only prepare a measurement need one wait."""
    for key in keys:
        app.post_message(events.Key(key, key if len(key) == 1 else None))
    await until_idle()


async def cost_of_keys(app, *keys):
    start = time.process_time()
    for key in keys:
        await press(app, key)
    return time.process_time() - start


async def measure(path):
    async def cost(*keys):
        return await cost_of_keys(app, *keys)

    collect_garbage_less_often()  # as the command does
    start = time.process_time()
    app = AnnotateApp(path)
    async with app.run_test(size=(120, 40)):
        await cost("3")
        costs = {"open": time.process_time() - start}
        costs["cursor"] = median([await cost(key) for key in ["down"] * 10 + ["up"] * 10])
        await press(app, "home", "down")
        before = app.screen.doc.document
        costs["swap"] = median([await cost("s") for _ in range(7)])
        assert app.screen.doc.document != before
        await press(app, "home")
        rewordings, links = [], []
        for _ in range(7):
            await press(app, "e", "x")
            rewordings.append(await cost("enter"))
        for _ in range(5):
            before = app.screen.doc.document
            await press(app, "home", "p", "down", "down", "down")
            links.append(await cost("enter"))
            assert len(app.screen.doc.document.connectors) == len(before.connectors) + 1
            await press(app, "u")
        costs |= {"reword": median(rewordings), "link": median(links)}

        await press(app, "z", "2", "home")
        assert app.screen.workflow.step.folding.hidden
        costs["fold"] = median([await cost(key) for key in ["left", "right"] * 4])
        costs["cursor, folded"] = median([await cost(key) for key in ["down", "up"] * 5])
        await press(app, "down")
        costs["swap, folded"] = median([await cost("s") for _ in range(7)])

        await press(app, "5", "end")
        costs["cursor, step 5"] = median([await cost(key) for key in ["up", "down"] * 5])
        costs["undo, step 5"] = median([await cost(key) for key in "uUuUu"])
        costs["filter, step 5"] = median([await cost("f", number) for number in "23434"])
        assert app.screen.doc.verdicts.get()

    app = AnnotateApp(draft_of(path))
    async with app.run_test(size=(120, 40)):
        await press(app, "n")
        costs["cursor, review"] = median([await cost(key) for key in ["down", "up"] * 5])
        for name, key in (("accept", "enter"), ("dismiss", "x"), ("turn", "d")):
            before, times = app.screen.doc.document, []
            for _ in range(5):
                times.append(await cost(key))
                assert app.screen.doc.document != before
                await press(app, "u")
            costs[f"{name}, review"] = median(times)
    return costs | {"megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}


def in_own_process(path):
    originals = {each: each.read_bytes() for each in (path, draft_of(path))}
    command = [sys.executable, "-m", __spec__.name, str(path)]
    with tempfile.TemporaryDirectory() as state:  # or the app would reopen at its last place
        environment = {**os.environ, "XDG_STATE_HOME": state}
        output = subprocess.run(command, stdout=subprocess.PIPE, check=True, env=environment).stdout
    for each, data in originals.items():
        each.write_bytes(data)
    return json.loads(output)


def main():
    if not GALILEO.is_dir():
        sys.exit("needs ../shared/cases/galileo")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file in GALILEO.iterdir():
            shutil.copyfile(file, folder / file.name)
        paths = {
            "Galileo": folder / "galileo.yaml",
            "paragraphs": write_long(folder, "paragraphs", "\n\n"),
            "one paragraph": write_long(folder, "one", " "),
        }
        for path in paths.values():
            write_draft(path)
        rounds = [
            {name: in_own_process(path) for name, path in paths.items()} for _ in range(ROUNDS)
        ]
    costs = {
        name: {what: median(each[name][what] for each in rounds) for what in rounds[0][name]}
        for name in paths
    }
    base, met = costs.pop("Galileo"), True
    for name, long in costs.items():
        print(f"{name}: {long['megabytes']:.0f} MB (target under {MEGABYTES})")
        met &= long["megabytes"] < MEGABYTES
        for what, target in TARGETS.items():
            ratio = long[what] / base[what]
            met &= ratio <= target
            times = f"{long[what] * 1000:.0f} ms against {base[what] * 1000:.0f} ms"
            print(f"  {what:<16}{ratio:4.1f}x (target {target}x)  {times}")
        review = max(long[f"{key}, review"] for key in ("accept", "dismiss", "turn"))
        ratio = review / max(long["swap"], long["link"])
        met &= ratio <= REVIEW_AGAINST_EDITS
        print(f"  review against other edits {ratio:.2f}x (target {REVIEW_AGAINST_EDITS}x)")
    sys.exit(not met)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(asyncio.run(measure(Path(sys.argv[1])))))
    else:
        main()
