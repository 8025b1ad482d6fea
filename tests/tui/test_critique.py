import pytest

import argmine
from argmine.storage.critique_files import open_types
from tests.document.test_critical_questions import DAM
from tests.tui.driving import annotating


@pytest.fixture
def dam(tmp_path):
    (path := tmp_path / "dam.yaml").write_text(DAM)
    return path


def status(path, **options):
    return argmine.extensions(path, **options).status


def types(app):
    found = open_types(app.doc.path).in_reading(app.saved, "main")
    return {id: each.label for id, each in found.items()}


async def test_from_a_type_through_a_raised_assumption_to_its_answer(dam):
    before = status(dam)
    async with annotating(dam) as app:
        await app.go_to("T2")
        await app.do("type")
        assert app.shows("The premise reports what is said")
        assert app.shows("“The dam is safe”, because “Dr Ames says that the dam is safe”.")
        for typed, first in (("analogy", "analogy (β"), ("case law", "precedent (β")):
            await app.press(*typed)
            assert app.choices[0].startswith(first)
            await app.press(*["backspace"] * len(typed))
        await app.type("expert")
        assert app.shows("T2 supports S2 [expert opinion]")

        await app.do("questions")
        assert "? Is the expert in the premise biased, or known to be unreliable?" in app.choices
        await app.choose("biased", "Raise it with no reason")
        assert app.shows("Recorded as open. No status changes: S2 stays accepted.")
        assert status(dam) == before

        await app.choose("an expert in the field", "Raise it with no reason")
        assert app.shows("S2 is now unsupported. The main claim S1 is now unsupported.")
        assert status(dam)["S1"] == "unsupported"
        assert status(dam, author_only=True) == before

        await app.choose("[stands]", "Answer it")
        await app.type("She builds dams.")
        assert app.shows("The main claim S1 is now accepted.")
        assert app.saved.statements["S9"].speaker == "analyst"
        assert before.items() <= status(dam).items()
        assert status(dam, author_only=True) == before

        await app.choose("Close")
        await app.do("undo")
        assert status(dam)["S1"] == "unsupported"
        # The author's case is whole, so the app asks for no missing reply.
        assert not app.doc.fallen.get().here
        await app.go_to("A1")
        await app.do("questions")
        assert app.shows("The questions of T2")


async def test_one_key_writes_the_lever_and_undo_covers_types(dam):
    argmine.set_type(dam, "T2", "δ III Tes")
    async with annotating(dam, suggestions=False) as app:
        await app.go_to("T2")
        await app.do("type")
        assert not app.shows("suggested")
        await app.choose("form and substance", "δ", "III", "expert")
        await app.do("write lever")
        lever = app.saved.statements[app.saved.connectors["T2"].lever_statement]
        assert lever.reconstructed
        assert lever.text.endswith("knows enough to be believed about “The dam is safe”.")
        assert types(app) == {"T2": "expert opinion"}

        argmine.set_type(dam, "T3", "novel")  # as another program might
        await app.do("undo")
        assert types(app) == {"T2": "expert opinion", "T3": "novel"}
        await app.do("undo")
        assert types(app) == {"T2": "testimony", "T3": "novel"}
        await app.do("redo", "redo")
        assert types(app) == {"T2": "expert opinion", "T3": "novel"}
        assert app.saved.connectors["T2"].lever_statement


async def test_the_queue_starts_at_the_main_claim_and_leads_on(dam):
    async with annotating(dam) as app:
        await app.do("test arguments")
        assert [each.split()[3] for each in app.choices] == ["T3", "T2", "T1"]
        await app.do(*["choose"] * 8)  # T3; settle its three questions; go on
        assert app.shows("The questions of T2")
        assert set(app.saved.connectors["T3"].questions.values()) == {"settled"}
        await app.do("cancel")
        (dam.parent / "argmine.toml").write_text('[critique]\nquestions = "ours.yaml"\n')
        (dam.parent / "ours.yaml").write_text("\nmute: [levre]")
        await app.do("questions")
        assert app.shows("ours.yaml:2:8")
