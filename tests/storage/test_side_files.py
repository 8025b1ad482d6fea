"""What all side files share: one reader, and one guard against replacing another file."""

import pytest

import argmine
from argmine import ArgmineError
from argmine.storage.critique_files import open_types
from argmine.suggest.rules.cue_patterns import load_rules
from argmine.suggest.suggester import load_model
from tests.documents import write_tram

TYPES = '{\n  "format": 1,\n  "readings": {\n    "main": []\n  }\n}\n'
MODEL = '{\n\t"argmine_model": 1,\n\t"language": 5\n}\n'
READERS = {
    "a.types.json": lambda path: open_types(path.with_name("a.yaml")),
    "model.json": load_model,
    "proof.json": argmine.replay,
    "cues.yaml": lambda path: load_rules("en", path),
}


@pytest.mark.parametrize(
    ("name", "text", "line", "problem"),
    [
        ("a.types.json", TYPES, 4, "readings.main: this must be a set of keys"),
        ("a.types.json", TYPES.replace("1", "2"), 2, "too new: upgrade argmine"),
        ("a.types.json", TYPES.replace("[]", "oops"), 4, "not valid JSON"),
        ("model.json", MODEL, 3, "language: 5 must be text"),
        ("model.json", MODEL.replace("language", "languag"), 3, "Did you mean 'language'"),
        ("proof.json", '{\n<<<<<<< HEAD\n"a": 1}', 2, "git conflict markers"),
        ("cues.yaml", "# ours\nrules: {}\nmuted: [because]\n", 3, "Did you mean 'mute'"),
        ("cues.yaml", "# ours\nmute: [becuase]\n", 2, "not the name of a rule"),
    ],
)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_fault_gets_its_file_and_line(tmp_path, name, text, line, problem, encoding, newline):
    (path := tmp_path / name).write_text(text, encoding, newline=newline)
    with pytest.raises(ArgmineError, match=problem) as caught:
        READERS[name](path)
    assert (caught.value.file, caught.value.line) == (path, line)


def test_a_repeated_key_is_refused_unless_both_say_the_same(tmp_path):
    path = tmp_path / "model.json"
    path.write_text('{"argmine_model": 1, "language": "en", "language": "en"}')
    assert load_model(path).language == "en"
    path.write_text('{"argmine_model": 1, "language": "en", "language": "de"}')
    with pytest.raises(ArgmineError, match="the same key twice, 'language'"):
        load_model(path)


@pytest.mark.parametrize(
    "command",
    [
        "explain ann/tram.yaml S1 --proof",
        "learn ann --out",
        "compare ann bob --resamples 0 --table",
        "export ann/tram.yaml --to dot --out",
    ],
)
@pytest.mark.parametrize("victim", ["ann/tram.yaml", "ann/tram.txt"])
def test_not_even_force_replaces_what_a_command_reads(tmp_path, monkeypatch, run, command, victim):
    monkeypatch.chdir(tmp_path)
    for name in ("ann", "bob"):
        (tmp_path / name).mkdir()
        write_tram(tmp_path / name)
    before = (tmp_path / victim).read_bytes()
    result = run(*command.split(), victim, "--force")
    assert (result.exit_code, (tmp_path / victim).read_bytes()) == (1, before)
    assert "is one of the files being read" in result.stderr
