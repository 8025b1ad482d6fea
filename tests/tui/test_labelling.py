"""Labels through the real app."""

import shutil
from pathlib import Path

from tests.tui.driving import annotating

STORED = Path(__file__).parents[1] / "format1" / "labels"


async def test_two_keys_set_a_label_and_a_digit_each_of_the_rest(tmp_path):
    path = shutil.copytree(STORED, tmp_path / "ford") / "ford.yaml"
    path.write_text(path.read_text().replace("genre: letter", "genre: gone"))
    async with annotating(path) as app:
        await app.open_step("Statements")
        await app.go_to("swept")
        await app.press("semicolon", "2")
        assert app.saved.get("S2").labels == {"kind": "value"}
        assert app.shows("[kind: value]")
        await app.press("asterisk")
        assert app.shows("The kind of S3 (1 of 3)")
        await app.press("1", "3", "2")
        assert app.shows("Skipped 1 label.")
        labels = [each.labels for each in (app.saved.get("S3"), app.saved.get("A1"), app.saved)]
        assert labels == [{"kind": "fact"}, {}, {"genre": "speech"}]
