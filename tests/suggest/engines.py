"""Installing a tiny package that registers engines, by putting its distribution on the path."""

import re
import sys
from pathlib import Path

from argmine.suggest.drafting import propose, redraft

# The engine in the manual, so that its example is known to work.
MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
[LINES_ENGINE] = re.findall(r"^```python\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


def with_draft(document, suggester, within=None):
    return redraft(document, propose(document, suggester, within).proposals, within)


def install(folder, monkeypatch, changes="", package="argmine_lines"):
    """Register the manual's engine as `lines`. `changes` is source to add to its class."""
    metadata = folder / package / f"{package}-1.0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(f"[argmine.engines]\nlines = {package}:Lines\n")
    source = f"from argmine.suggest.engine import *\n{LINES_ENGINE}\n    {changes}\n"
    (metadata.parent / f"{package}.py").write_text(source)
    monkeypatch.syspath_prepend(metadata.parent)
    sys.modules.pop(package, None)
