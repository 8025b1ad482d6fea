import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from argmine.text.words import printable
from argmine_tui.drawing import sentence
from argmine_tui.widgets.source_view import Wrapped
from tests.documents import write_tram
from tests.tui.driving import annotating


@given(
    st.text(st.sampled_from(["a", "b", " ", "\n", "\f", "漢", "😀", "\u0301"])), st.integers(2, 12)
)
def test_wrapped_lines_fit_and_add_up_to_the_text(text, width):
    wrapped = Wrapped(text, width)
    lines = [text[slice(*wrapped.bounds(line))] for line in range(len(wrapped))]
    assert "".join(lines) == text
    assert all(cell_len(printable(line).rstrip(" \u0301")) <= width for line in lines)


def test_lines_break_between_words_and_cells_map_back_to_offsets():
    wrapped = Wrapped("漢字 so it is", 7)
    assert [wrapped.bounds(line) for line in range(len(wrapped))] == [(0, 6), (6, 11)]
    assert wrapped.cell_of(3) == (0, 5)
    assert [wrapped.offset_at(0, column) for column in (0, 1, 2, 5, 99)] == [0, 0, 1, 3, 4]


@pytest.mark.parametrize(
    ("message", "first_word"),
    [
        ("there is nothing to undo.", "There"),
        ("a line needs a name. Type one.", "A"),
        ("the file was changed: a.yaml is gone.", "The"),
        ("the essay.txt: no such file.", "the"),
        ("notes/a.yaml was changed from outside.", "notes/a.yaml"),
        ("s1 is already an input of T1.", "s1"),
        ("confidence must be a number.", "confidence"),
    ],
)
def test_a_message_gets_a_capital_unless_it_starts_with_a_name(message, first_word):
    assert sentence(message).split() == [first_word, *message.split()[1:]]


KEYS = "enter " * 12 + "escape " * 5 + "down " * 8 + "up " * 4 + "1 2 3 3 3 4 5 "
KEYS += "x s j J A m e b a i = f w V l o v p c t O L k - d X n u U r / tab F R space . g ?"


@pytest.mark.parametrize("seed", range(3))
async def test_keys_at_random_never_crash_and_leave_the_file_as_the_screen_shows_it(
    tmp_path, monkeypatch, seed
):
    monkeypatch.chdir(tmp_path)
    for name in ("EDITOR", "VISUAL"):
        monkeypatch.delenv(name, raising=False)
    rng = random.Random(seed)
    async with annotating(write_tram(tmp_path)) as app:
        doc, first = app.doc, app.saved
        for _ in range(12):
            await app.press(*rng.choices(KEYS.split(), k=20))
        await app.press("escape", "escape")
        assert first != app.saved == doc.document


async def test_keys_typed_ahead_do_what_they_do_one_by_one(tmp_path, monkeypatch):
    # Each of these has a dialog of one question or more, and the last is left open.
    lever, stance = ["/", *"t1", "enter", "v", *"full", "enter"], ["home", "O", "5", "2"]
    field, reword = ["home", "f", *"note", "enter", *"q x", "enter", "escape"], ["e", *" uq"]
    keys, results = [*lever, *stance, *field, *reword], []
    for bursts in ([keys], [[key] for key in keys]):
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / f"state{len(results)}"))
        async with annotating(write_tram(tmp_path)) as app:
            for burst in bursts:
                await app.press(*burst)
            results.append((app.saved, app.screen()))
    assert results[0] == results[1]
    saved = results[0][0]
    assert (saved.connectors["T1"].lever_statement, saved.statements["S1"].note) == ("S4", "q x")
    assert saved.stances["A3"].type == "explains"
