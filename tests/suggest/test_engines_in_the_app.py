import pytest

from tests.suggest import engines
from tests.tui.driving import annotating


@pytest.fixture
def text(tmp_path, monkeypatch):
    monkeypatch.delenv("ARGMINE_DEBUG", raising=False)
    (tmp_path / "a.txt").write_text("We stay, as it is late\nIt is dark")
    return tmp_path / "a.txt"


async def link_the_second_statement(app):
    await app.do("accept", "accept")
    await app.open_step("Links")
    await app.go_to("S2")


async def test_the_app_takes_statements_and_links_from_the_chosen_engine(text, monkeypatch):
    engines.install(text.parent, monkeypatch)
    async with annotating(text, engine="lines") as app:
        await link_the_second_statement(app)
        await app.do("accept")
        assert app.saved.statements["S1"].text == "We stay, as it is late."
        assert [(c.premise, c.conclusion) for c in app.saved.connectors.values()] == [("S2", "S1")]


@pytest.mark.parametrize("method", ["targets", "sentence_at"])
async def test_a_faulty_engine_is_named_and_the_app_stays_open(text, monkeypatch, method):
    engines.install(text.parent, monkeypatch, f"def {method}(self, *_): 1 / 0")
    async with annotating(text, engine="lines") as app:
        if method == "targets":
            await link_the_second_statement(app)
        assert app.shows(f"The engine 'lines' failed in {method}()")
        assert app.app.return_code is None
