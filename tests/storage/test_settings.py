import pytest

from argmine.errors import ArgmineError
from argmine.storage.project import annotation_files, settings_for


@pytest.mark.parametrize(
    ("text", "place", "remedy"),
    [
        ('```toml\nlanguage = "en"\n```', (1, 1), "came along from Markdown"),
        ('[match]\nnli =\u00a0"a"', (2, 6), "special space (U+00A0)"),
        ('[match]\nnli = "C:\\models"', (2, 12), "single quotes"),
        ("language = en", (1, 12), 'language = "en"'),
        ('[match]\nnli = "a', (2, 9), 'language = "en"'),
        (f"language = {'9' * 5000}", (0, 0), "too long a number"),
        (f"language = {'[' * 5000}", (0, 0), "nested too deeply"),
    ],
    ids=["fence", "space", "backslash", "unquoted", "cut short", "long", "deep"],
)
def test_broken_settings_get_their_place_and_remedy(tmp_path, text, place, remedy):
    (path := tmp_path / "argmine.toml").write_text(text, "utf-8")
    with pytest.raises(ArgmineError) as caught:
        settings_for(tmp_path)
    assert (caught.value.file, caught.value.line, caught.value.column) == (path, *place)
    assert remedy in caught.value.message


@pytest.mark.parametrize("text", ["[critique", '[critique]\nquestions = "\\u0000"'])
def test_broken_settings_hide_no_annotation_file(tmp_path, text):
    (tmp_path / "argmine.toml").write_text(text)
    (tmp_path / "tram.yaml").touch()
    assert annotation_files([tmp_path]) == [tmp_path / "tram.yaml"]
