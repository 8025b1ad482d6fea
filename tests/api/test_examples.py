"""Every public name has an example that runs, and so does the manual's page on Python."""

import ast
import doctest
import re
from operator import attrgetter
from pathlib import Path

import pytest

import argmine
from argmine.document.fields import fields_of

PUBLIC = [*argmine.__all__, *(f"edits.{name}" for name in argmine.edits.__all__)]
PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def run_examples(text, name):
    """As a reader would: with nothing imported beforehand."""
    examples, said = doctest.DocTestParser().get_doctest(text, {}, name, None, 0), []
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(examples, out=said.append).failed, "".join(said)
    return examples.examples


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", PUBLIC)
def test_each_public_name_has_an_example_that_runs(name):
    docstring = attrgetter(name)(argmine).__doc__ or ""
    examples = run_examples(docstring, name)
    assert any(example.want for example in examples), f"{name} needs an example with its result"


def test_so_has_the_package():
    assert run_examples(argmine.__doc__, "argmine")


def test_the_manual_leads_from_a_text_to_a_dataframe_of_verdicts():
    blocks = re.findall(r"^```pycon\n(.*?)^```", PAGE.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    examples = run_examples("\n".join(blocks), PAGE.name)
    assert any("DataFrame" in each.source for each in examples)


def test_the_manual_names_every_public_function():
    functions = [name for name in PUBLIC if name != "edits" and not name[0].isupper()]
    named = set(re.findall(r"`(?:argmine\.|edits\.)?(\w+)[`(]", PAGE.read_text("utf-8")))
    assert [name for name in functions if name.removeprefix("edits.") not in named] == []


def test_editors_see_the_same_names_as_programs():
    tree = ast.parse(Path(argmine.__file__).read_text("utf-8"))
    seen = {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias) and node.asname}
    assert {name for name in seen if not name.startswith("_")} == set(argmine.__all__)


def test_every_part_of_a_file_can_be_built_from_a_public_class():
    found, pending = set(), [argmine.Document]
    while pending:
        found.add(kind := pending.pop())
        for field in fields_of(kind).values():
            pending += {*field.records, *(field.item.records if field.item else ())} - found
    assert {kind.__name__ for kind in found} - set(argmine.__all__) == set()
