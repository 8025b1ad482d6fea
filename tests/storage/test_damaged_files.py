"""A damaged debate, question file or settings file gives a result, or an error that names it."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argmine.errors import ArgmineError
from argmine.storage.side_files import from_yaml
from tests.damage import with_words_swapped

STORED = Path(__file__).parents[1] / "format1" / "debate"


@pytest.mark.parametrize(
    ("name", "command", "file"),
    [
        ("debate.yaml", "extensions", "debate.yaml"),
        ("questions.yaml", "validate", "notice.yaml"),
        ("argmine.toml", "weigh", "notice.yaml"),
    ],
)
@settings(max_examples=40)
@given(data=st.data())
def test_a_result_or_an_error_that_names_the_file(tmp_path, run, name, command, file, data):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    damaged = data.draw(with_words_swapped((STORED / name).read_text("utf-8")))
    (tmp_path / name).write_text(damaged, "utf-8")
    result = run(command, tmp_path / file)
    assert result.exit_code == 0 or name in result.output


def test_a_number_in_yaml_that_is_too_long_to_print_is_refused():
    with pytest.raises(ArgmineError, match="a value cannot be read"):
        from_yaml(f"patterns: 0x{'f' * 5000}", Path("patterns.yaml"))
