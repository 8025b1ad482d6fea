"""Random edits, killed at a random moment, 200 times.

    python -m benchmarks.crashes

A child process edits through the editor that the app uses, and reports each version before and
after it saves it. Once it is killed, the file must load, keep its comments, and be the last
version that was confirmed or the one that was being saved.
"""

import hashlib
import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from argmine.storage.annotation_file import open_file
from argmine.storage.editor import Editor
from argmine.storage.yaml_tree import comments_in
from tests.documents import ANNOTATION, write_tram
from tests.random_edits import random_edit

RUNS = 200


def edit_for_ever(path, seed, pipe):
    rng, editor = random.Random(seed), Editor(open_file(path))
    while True:
        if rng.random() > 0.1 or not editor.undo():
            editor.change(random_edit(editor.document, rng, f"Wording {rng.random()}"))
        digest = hashlib.sha256(editor.file.to_bytes()).digest()
        pipe.send(("saving", digest))
        editor.save()
        pipe.send(("saved", digest))


def run(folder, seed):
    """Is the file whole, and was the child killed in the middle of a save?"""
    path = write_tram(folder)
    versions = {"saved": hashlib.sha256(path.read_bytes()).digest()}
    ours, theirs = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.Process(target=edit_for_ever, args=(path, seed, theirs))
    child.start()
    theirs.close()
    ours.poll(None)
    time.sleep(random.Random(seed).uniform(0, 0.15))
    assert child.is_alive()
    child.kill()
    child.join()
    try:
        while True:
            state, versions[state] = ours.recv()
    except (EOFError, OSError):
        pass
    whole = (
        hashlib.sha256(path.read_bytes()).digest() in versions.values()
        and not open_file(path).form_findings
        and Counter(comments_in(path.read_text("utf-8"))) == Counter(comments_in(ANNOTATION))
    )
    return whole, state == "saving"


def main():
    results = []
    for seed in range(RUNS):
        with tempfile.TemporaryDirectory() as folder:
            results.append(run(Path(folder), seed))
    whole, mid_save = map(sum, zip(*results, strict=True))
    print(f"{whole} of {RUNS} files are whole. {mid_save} runs were killed during a save.")
    sys.exit(whole < RUNS)


if __name__ == "__main__":
    main()
