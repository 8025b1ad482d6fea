from pathlib import Path

import pytest

from argmine.formats.foreign_file import ForeignFile
from argmine.formats.table import EXPORT_FORMATS, IMPORT_FORMATS, load


@pytest.mark.parametrize("format", EXPORT_FORMATS.values(), ids=EXPORT_FORMATS)
def test_the_code_that_an_export_names_exists(format):
    for name in filter(None, [format.writer, format.join, format.index, format.store]):
        assert callable(load(name))


@pytest.mark.parametrize("format", IMPORT_FORMATS.values(), ids=IMPORT_FORMATS)
def test_the_code_that_an_import_names_exists(format):
    assert callable(format.read)
    if format.suffixes:
        assert not format.recognises(ForeignFile(Path("notes"), b"Only some words."))


def test_the_report_and_the_memo_are_offered_first():
    assert list(EXPORT_FORMATS)[:3] == ["html", "memo", "memo-docx"]
