"""A language model's proposals for a debate, in the real app."""

from tests.matching.test_by_model import debate  # noqa: F401 (a fixture)
from tests.tui.driving import annotating


async def test_the_model_is_asked_by_a_key_and_each_proposal_takes_one(debate, llm):  # noqa: F811
    async with annotating(debate.resolve(), engine="llm") as app:
        assert not llm.received
        await app.do("ask model")
        assert app.shows("Is she liable? So it says. Certainty 0.8.")
        await app.do("accept", "dismiss", "accept", "accept")
        saved = app.saved
        assert (list(saved.issues), saved.statements) == (["I1"], {})
        assert [each.proposed for each in (*saved.issues.values(), *saved.stances.values())] == [
            False
        ] * 4
