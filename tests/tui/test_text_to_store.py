"""The whole way: a text is mined, annotated in the app, and exported to propstore."""

import json
from pathlib import Path

from tests.formats.exports.propstore_rules import classic, current, rows_in_batch, rows_in_sidecar
from tests.tui.driving import annotating

TEXT = (
    "We should build the tram, because the buses are full. The count of riders is old. "
    "A tram is dear. A grant would pay for it."
)


async def take_stance(app, source, kind, target):
    await app.go_to(source)
    await app.do("other stance…")
    await app.choose(kind, target)


async def test_a_text_reaches_propstore_with_the_same_verdicts(tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    Path("tram.txt").write_text(TEXT)
    assert run("mine", "tram.txt").exit_code == 0
    async with annotating(Path("tram.yaml")) as app:
        await app.do("accept all")
        await app.go_to("S1")
        await app.do("main claim")
        await app.open_step("Cues")
        await app.do("accept")
        await app.open_step("Links")
        await app.press("home")
        await app.do("accept", "choose", "choose")
        await take_stance(app, "S3", "undermines", "S2")
        await take_stance(app, "S4", "rebuts", "S1")
        await take_stance(app, "S5", "undercuts", "A2")
        await app.open_step("Check")
        for format, out in [("propstore", "store"), ("propstore-batch", "batch")]:
            await app.do("export")
            await app.choose(f"{format} ")
            await app.retype(out)
            await app.do("close")

    status = json.loads(run("extensions", "tram.yaml", "--json").stdout)["readings"]["main"][
        "status"
    ]
    assert list(status.values()) == ["unsupported", "defeated", *["accepted"] * 3]
    assert classic(*rows_in_sidecar(Path("store"))) == {"tram:S3", "tram:S4", "tram:S5"}
    assert current(*rows_in_batch(Path("batch"))) == {"S3", "S4", "S5"}

    run("export", "tram.yaml", "--to", "propstore", "--out", "plain", "--framework", "claims")
    assert classic(*rows_in_sidecar(Path("plain"))) == {"tram:S1", "tram:S3", "tram:S5"}
