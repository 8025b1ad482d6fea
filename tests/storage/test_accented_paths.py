"""A Mac writes é as e and an accent, and finds a file by either spelling. Other systems do not."""

from itertools import product
from unicodedata import normalize

import pytest

import argmine

TEXT = "The café is full, so we leave."


@pytest.mark.parametrize(("on_disk", "written"), list(product(["NFC", "NFD"], repeat=2)))
def test_a_text_and_a_document_are_found_however_their_accents_are_spelt(
    tmp_path, on_disk, written
):
    def write(name, content):
        path = tmp_path / normalize(on_disk, name)
        path.parent.mkdir(exist_ok=True)
        path.write_text(normalize(written, content), "utf-8")
        return path

    write("été/café.txt", TEXT)
    document = write("réponses/café.yaml", "format: 1\nsource: ../été/café.txt\n")
    debate = write("debate.yaml", "format: 1\ndocuments:\n  a: {file: réponses/café.yaml}\n")
    assert argmine.load(document).text == TEXT
    assert [each.code for each in argmine.validate(debate) if each.severity == "error"] == []
    assert argmine.load(debate).loaded["a"].document.text == TEXT
