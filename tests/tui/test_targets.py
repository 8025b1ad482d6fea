"""Finding a statement among many: as the target of a link, and by searching."""

import pytest

from tests.tui.driving import annotating


@pytest.fixture
def essay(tmp_path):
    """Ten paragraphs of three statements. S30 is only proposed."""
    claims = [f"Claim number {n} holds" for n in range(1, 31)]
    text = "".join(claim + (". " if n % 3 else ".\n\n") for n, claim in enumerate(claims, 1))
    (tmp_path / "essay.txt").write_text(text)
    rows = "".join(
        f"  S{n}: {{text: {claim}., span: {claim}, proposed: {str(n == 30).lower()}}}\n"
        for n, claim in enumerate(claims, 1)
    )
    path = tmp_path / "essay.yaml"
    path.write_text(
        f"source: essay.txt\nmain_claims: [S1]\nstatements:\n{rows}"
        "connectors:\n  T1: {conclusion: S5, premise: S20}\n"
    )
    return path


def ids(app):
    return [label.split()[0] for label in app.choices]


@pytest.mark.parametrize("suggestions", [True, False])
async def test_a_recent_target_and_the_main_claim_have_a_number_however_far(essay, suggestions):
    essay.write_text(essay.read_text().replace("proposed: true", "proposed: false"))
    async with annotating(essay, suggestions=suggestions) as app:
        await app.open_step("Links")
        await app.go_to("S25")
        await app.do("supports…")
        assert {"S5", "S1"} <= set(ids(app)[:9])
        assert any("(point)" in label for label in app.choices) is suggestions
        assert sorted(ids(app)) == sorted(f"S{n}" for n in range(1, 31) if n != 25)
        await app.press(str(ids(app).index("S5") + 1))
        assert app.saved.connectors["T2"].conclusion == "S5"


async def test_the_point_of_every_paragraph_comes_before_the_other_far_statements(essay):
    async with annotating(essay) as app:
        await app.open_step("Links")
        await app.go_to("S2")
        await app.do("supports…")
        points = [label.split()[0] for label in app.choices if "(point)" in label]
        assert {(int(id[1:]) - 1) // 3 for id in points} >= set(range(1, 10))
        assert set(points) <= set(ids(app)[: 9 + len(points)])
        assert set(points) & set(ids(app)[:9])


async def test_search_finds_a_proposal_by_its_id(essay):
    async with annotating(essay) as app:
        await app.open_step("Links")
        await app.go_to("s30")
        assert (app.step.NAME, app.step.key) == ("Statements", "S30")


async def test_an_objection_aims_at_the_claim_and_its_reply_at_the_objection(tmp_path):
    path = tmp_path / "tram.txt"
    path.write_text(
        "We should build a tram.\n\nIt may be objected that a tram is dear. "
        "But the new fares will cover the running cost, so the budget will hold.\n"
    )
    async with annotating(path) as app:
        await app.do("accept all")
        await app.go_to("S1")
        await app.do("main claim")
        await app.open_step("Links")
        for source, target in [("S2", "S1"), ("S3", "S2")]:
            await app.go_to(source)
            await app.do("objects to…")
            assert ids(app)[0] == target
            await app.do("choose")
