"""How many keys it takes to rebuild the annotation of a long essay, now and in the first release.

The released code is taken from this repository's history, and runs in a process of its own.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
ESSAY = SHARED / "cases" / "federalist" / "fed78.yaml"
RELEASE = "ee728cb"
MOST = 2 / 3


def keys_with(code, state):
    paths = os.pathsep.join(str(code / folder) for folder in ("", "mining", "tui"))
    script, scorer = Path(__file__).with_name("rebuild.py"), SHARED / "tools" / "score.py"
    environment = os.environ | {"PYTHONPATH": paths, "XDG_STATE_HOME": state}
    output = subprocess.check_output([sys.executable, script, ESSAY, scorer], env=environment)
    return json.loads(output)


def compare():
    """Print the keys for each task. Are they few enough?"""
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        released, now = keys_with(Path(folder), folder), keys_with(ROOT, folder)
    released["all"], now["all"] = sum(released.values()), sum(now.values())
    print(f"{'Keys for ' + ESSAY.name:<26}{'released':>9}{'now':>6}")
    for task, keys in released.items():
        print(f"{task:<26}{keys:>9}{now[task]:>6}")
    share = now["all"] / released["all"]
    print(f"That is {share:.1%} of the released app's keys (target: at most {MOST:.1%}).")
    return share <= MOST
