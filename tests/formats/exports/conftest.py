import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from argmine import export


def _unavailable(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture
def exported(tmp_path):
    """Export an annotation, given as data, and return the folder of the output."""

    def call(data, to, name="doc", **options):
        path = tmp_path / f"{name}.yaml"
        path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
        call.result = export(path, to, tmp_path / to, **options)
        assert call.result.errors == ()
        return tmp_path / to

    return call


@pytest.fixture
def graphviz():
    """What Graphviz itself draws for a file."""
    if not shutil.which("dot"):
        _unavailable("Graphviz")
    return lambda path: json.loads(subprocess.check_output(["dot", "-Tjson", path]))


@pytest.fixture
def node():
    """Run one of the scripts beside this file on some files."""
    if not shutil.which("node"):
        _unavailable("Node.js")

    def call(script, *files):
        command = ["node", Path(__file__).with_name(script), *files]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        if "MODULE_NOT_FOUND" in done.stderr:
            _unavailable("@argdown/core, mermaid and jsdom from npm, on NODE_PATH")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return call
