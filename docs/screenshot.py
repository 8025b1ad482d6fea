"""Take the README's picture from the real app: python docs/screenshot.py"""

import asyncio
import os
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import argmine
from argmine_tui.app import AnnotateApp

ROOT = Path(__file__).parents[1]


async def screenshot(folder):
    """The review of the rules' draft, with one link accepted and one dismissed."""
    os.environ["XDG_STATE_HOME"] = str(folder)  # a newcomer's screen, with all its advice
    text = shutil.copy(ROOT / "corpora" / "editorial.txt", folder)
    [drafted] = argmine.mine_files(text, links=True)
    app = AnnotateApp(drafted.out)
    async with app.run_test(size=(132, 34)) as pilot:
        await pilot.press("enter", "x")
        await app.workers.wait_for_complete()
        await pilot.pause()
        svg = app.export_screenshot(title="argmine annotate editorial.txt")
    # Without its web fonts the picture loads nothing, and falls back on the reader's monospace.
    return re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        svg = asyncio.run(screenshot(Path(folder)))
    (ROOT / "docs" / "screenshot.svg").write_text(svg, encoding="utf-8")
