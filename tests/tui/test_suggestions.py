import json
from dataclasses import replace

import pytest

from argmine import Document, Statement
from argmine.storage.annotation_file import create_file
from tests.cli.test_learn import DRUGS, abstract, annotation, write_team
from tests.tui.driving import annotating

ESSAY = "Roads are full. Air is foul. We should build a tram. Fares would pay for it."


async def on_the_links(app):
    await app.do("accept all")
    await app.open_step("Links")


def write(path, text):
    path.write_text(text)
    return path


async def test_the_main_claim_is_asked_for_before_the_links_with_a_guess(tmp_path):
    async with annotating(write(tmp_path / "a.txt", ESSAY)) as app:
        await on_the_links(app)
        assert app.shows("Suggested: S3 We should build a tram.")
        await app.do("main claim…")
        assert app.choices[0] == "S3 We should build a tram."
        await app.choose("Roads are full")
        assert app.saved.main_claims == ("S1",)
        await app.do("accept")
        [link] = app.saved.connectors.values()
        assert (link.premise, link.conclusion) == ("S2", "S1")


async def test_it_is_asked_for_while_most_statements_are_still_proposals(tmp_path):
    async with annotating(write(tmp_path / "a.txt", ESSAY)) as app:
        await app.do("accept")
        await app.open_step("Links")
        await app.do("main claim…")
        await app.choose("We should build a tram")
        assert app.saved.main_claims == ("S3",)
        assert not app.saved.statements["S3"].proposed


@pytest.mark.parametrize("keys", [["escape"], ["down", "enter"]])
async def test_it_is_asked_for_only_once(tmp_path, keys):
    async with annotating(write(tmp_path / "a.txt", ESSAY)) as app:
        await on_the_links(app)
        await app.do("main claim…")
        await app.press(*keys)
        await app.do("accept")
        assert (app.saved.main_claims, len(app.saved.connectors)) == ((), 1)


async def test_a_cue_inside_a_clause_marks_that_clause_as_the_conclusion(tmp_path):
    text = "We should act. Rents are rising fast. Demand has, therefore, grown. Towns are full."
    async with annotating(write(tmp_path / "a.txt", text)) as app:
        await app.do("accept all")
        await app.go_to("S1")
        await app.do("main claim")
        await app.open_step("Cues")
        await app.do("accept")
        await app.open_step("Links")
        await app.press("home")
        await app.do("accept", "choose", "choose")
        [link] = app.saved.connectors.values()
        assert (link.premise, link.conclusion) == ("S2", "S3")


def finish(document):
    return replace(document, finished=True)


async def test_the_tenth_finished_file_brings_the_offer_to_learn(tmp_path):
    write_team(tmp_path, DRUGS[:9], finish)
    write_team(tmp_path, DRUGS[9:10])
    write(tmp_path / "new.txt", abstract("aspirin"))
    async with annotating(tmp_path / f"{DRUGS[9]}.yaml") as app:
        await app.press("T")
        assert not (tmp_path / "learned.json").exists()
        await app.open_step("Check")
        await app.do("done")
        assert app.shows("T learns from them")
        await app.do("learn")
        assert app.shows("Learned learned.json from 10 files.")
        assert app.doc.suggestions.engine.statements(abstract("aspirin"))[0][0][0] > 0
    assert "statements" in json.loads((tmp_path / "learned.json").read_text())

    async with annotating(tmp_path) as app:
        assert not app.shows("T learn")
        await app.do("next unfinished")
        assert app.saved.statements["S1"].text == "Pain fell by 30%."


@pytest.mark.parametrize(("launch", "offered"), [({}, True), ({"suggestions": False}, False)])
async def test_a_project_gets_the_offer_unless_the_study_is_blind(tmp_path, launch, offered):
    (tmp_path / "corpora").mkdir()
    for drug in DRUGS[:10]:
        write(tmp_path / "corpora" / f"{drug}.txt", abstract(drug))
        document = replace(finish(annotation(drug)), source=f"../corpora/{drug}.txt")
        create_file(tmp_path / "annotations" / f"{drug}.yaml", document)
    async with annotating(tmp_path, **launch) as app:
        assert app.shows("T learns from them") == offered


def write_study(folder, annotator, drugs):
    (folder / "corpora").mkdir(exist_ok=True)
    for drug in drugs:
        write(folder / "corpora" / f"{drug}.txt", abstract(drug))
        document = replace(finish(annotation(drug)), source=f"../../corpora/{drug}.txt")
        create_file(folder / "annotations" / annotator / f"{drug}.yaml", document)


async def test_in_a_team_nobody_learns_from_a_colleague(tmp_path):
    write_study(tmp_path, "ana", DRUGS[:10])
    async with annotating(tmp_path, annotator="ana") as app:
        await app.do("learn")
        assert app.shows("Learned learned-ana.json from 10 files.")
    (tmp_path / "learned.json").write_bytes((tmp_path / "learned-ana.json").read_bytes())
    write(tmp_path / "corpora" / "a.txt", abstract("aspirin"))
    async with annotating(tmp_path, annotator="ben") as app:
        assert not app.shows("T learn")
        await app.do("next unfinished")
        assert app.saved.statements["S1"].text == "We enrolled adults to test aspirin."


async def test_the_gold_teaches_but_not_about_its_own_texts(tmp_path):
    write_study(tmp_path, "gold", DRUGS[:10])
    write(tmp_path / "annotations" / "gold" / f"{DRUGS[0]}.decisions.json", "{}")
    async with annotating(tmp_path, annotator="ben") as app:
        await app.do("learn")
        assert app.shows("Learned learned-ben.json from 10 files.")
        await app.do("next unfinished")
        assert app.saved.statements["S1"].text == f"We enrolled adults to test {DRUGS[0]}."
    new = write(tmp_path / "corpora" / "new.txt", abstract("aspirin"))
    async with annotating(new, annotator="ben") as app:
        assert app.saved.statements["S1"].text == "Pain fell by 30%."


async def test_suggesting_again_replaces_only_what_is_open(tmp_path):
    write(tmp_path / "a.txt", "We go. It rains. It is late.")
    statements = {
        "S1": Statement("Let us go.", "We go"),
        "S2": Statement("It rains and is late.", "It rains. It is late", proposed=True),
    }
    create_file(tmp_path / "a.yaml", Document(statements=statements, source="a.txt"))
    async with annotating(tmp_path / "a.yaml") as app:
        await app.press("G")
        assert app.shows("Suggested 2 statements and 0 cues. Withdrew 1 older suggestion.")
        assert list(app.saved.statements) == ["S1", "S3", "S4"]
        assert app.saved.statements["S1"] == statements["S1"]
