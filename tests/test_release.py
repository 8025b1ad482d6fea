"""What users rely on: the API, the commands, stored files, and behaviour in a shell."""

import inspect
import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

import click
import pytest

import argmine
from argmine.cli import COMMANDS, cli
from argmine.document.ids import to_data
from argmine.storage.annotation_file import open_file
from tests.documents import ANNOTATION, write_tram

STORED = Path(__file__).parent / "format1"
STORED_ANNOTATIONS = [
    *sorted(STORED.glob("*.y*ml")),
    STORED / "citations" / "hearing.yaml",
    *(STORED / "debate" / f"{name}.yaml" for name in ("notice", "letter", "debate")),
]
RELEASED = json.loads((Path(__file__).parent / "interface.json").read_text("utf-8"))
ARGMINE = [sys.executable, "-m", "argmine"]


def options_of(command):
    return {
        f"{option}={choice}" if choice else option
        for parameter in cli.get_command(None, command).params
        for option in parameter.opts
        for choice in getattr(parameter.type, "choices", [""])
    }


def parts_of(exported):
    """The attributes of a class, or the parameters of a function."""
    parameters = set(inspect.signature(exported).parameters)
    return parameters | set(dir(exported)) if isinstance(exported, type) else parameters


def test_nothing_that_the_manual_showed_is_gone():
    """At a release, add to interface.json what its manual shows. Never take from it."""
    for name, shown in RELEASED.items():
        command = name.partition(" ")[2]
        present = options_of(command) if command else parts_of(attrgetter(name)(argmine))
        assert set(shown) - present == set(), name


def test_the_arguments_of_a_function_keep_their_order():
    for name, shown in RELEASED.items():
        if " " not in name and name.islower():
            parameters = inspect.signature(attrgetter(name)(argmine)).parameters.values()
            in_order = [each.name for each in parameters if each.kind != each.KEYWORD_ONLY]
            released = [key for key in shown if key in in_order]
            assert in_order[: len(released)] == released, name


def test_every_option_has_help():
    for name in COMMANDS:
        for parameter in cli.get_command(None, name).params:
            assert not isinstance(parameter, click.Option) or parameter.help, (name, parameter)


@pytest.mark.parametrize("path", STORED_ANNOTATIONS, ids=lambda path: path.name)
def test_format_1_files_open_whole(path):
    """These files and what they mean are frozen. Every later version must read them so."""
    file = open_file(path)
    assert to_data(file.document) == json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert [
        each for each in file.findings if each.severity != "notice" and "open-" not in each.code
    ] == []


def test_the_api_from_load_to_export(tmp_path):
    path = write_tram(tmp_path)
    document = argmine.load(path)
    assert argmine.validate(document) == argmine.validate(path) == []
    assert argmine.reading(document).statements["S2"].at == ((32, 46),)
    unanswered = replace(document, stances={"A1": document.stances["A1"]}, candidates=())
    assert argmine.extensions(document, semantics="stable").status["S1"] == "accepted"
    assert argmine.extensions(unanswered).status["S1"] == "defeated"
    argmine.save(unanswered, path)
    assert argmine.load(path) == unanswered
    assert "# surveyed" in path.read_text()
    assert argmine.export(path, "apx", tmp_path / "tram.apx").errors == ()
    assert "att(" in (tmp_path / "tram.apx").read_text()


def test_the_api_refuses_what_it_would_misread(tmp_path):
    path = write_tram(tmp_path)
    path.write_text(ANNOTATION.replace("premise: S2", "premiss: S2"))
    with pytest.raises(argmine.ArgmineError, match="Did you mean 'premise'"):
        argmine.load(path)
    with pytest.raises(argmine.ArgmineError, match="Use one of grounded"):
        argmine.extensions(argmine.Document(), semantics="wobbly")


@pytest.mark.parametrize(
    ("arguments", "also_absent"),
    [
        (["--help"], {"yaml", "rich"}),
        (["validate", "tram.yaml"], set()),
        (["extensions", "tram.yaml"], set()),
        (["annotate", "--help"], set()),
    ],
)
def test_heavy_libraries_load_only_where_they_are_used(tmp_path, arguments, also_absent):
    write_tram(tmp_path)
    command = [sys.executable, "-X", "importtime", "-m", "argmine", *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("| ")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    heavy = {"spacy", "textual", "networkx", "jsonschema", "clingo", "sklearn", "numpy"}
    assert not loaded & (heavy | also_absent)


def test_version_and_completion(run):
    assert run("--version").stdout.startswith("argmine 0.")
    asking = {
        "_ARGMINE_COMPLETE": "bash_complete",
        "COMP_WORDS": "argmine export --to pro",
        "COMP_CWORD": "3",
    }
    done = subprocess.run(
        ARGMINE, env=os.environ | asking, capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["plain,propstore", "plain,propstore-batch"]


def test_a_c_locale_and_a_path_with_spaces_and_accents(tmp_path):
    (folder := tmp_path / "é è").mkdir()
    path = write_tram(folder)
    path.write_text(ANNOTATION + "main_claims: S1\n")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*ARGMINE, "show", path], env=ascii_only, capture_output=True, check=True)
    assert "S1 ★ We should" in done.stdout.decode()
    assert str(path) in done.stdout.decode()


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(
    ("stop", "status", "said"), [("pipe", 1, b""), ("ctrl-c", 130, b"Interrupted.\n")]
)
def test_a_closed_pipe_and_ctrl_c_give_no_traceback(tmp_path, stop, status, said):
    statements = {f"S{n}": {"text": "A"} for n in range(3000)}  # more findings than a pipe holds
    for name in ("a.yaml", "b.yaml"):
        (tmp_path / name).write_text(json.dumps({"statements": statements}))
    command = [*ARGMINE, "validate", tmp_path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as child:
        child.stdout.readline()
        if stop == "pipe":
            child.stdout.close()
        else:
            child.send_signal(signal.SIGINT)
            child.stdout.read()
        assert (child.wait(), child.stderr.read()) == (status, said)


def test_our_own_exports_are_not_taken_for_texts_or_annotations(tmp_path, run):
    path = write_tram(tmp_path)
    for format, out in (("propstore", "store"), ("propstore-batch", "batch"), ("html", "r.html")):
        assert run("export", path, "--to", format, "--out", tmp_path / out).exit_code == 0
    assert run("validate", tmp_path).stdout == f"{path}: ok\n"
    assert len(run("status", tmp_path, "--json").stdout.splitlines()) == 2  # tram, and the totals


def test_a_slip_of_the_hand_gets_its_remedy(tmp_path, run):
    write_tram(tmp_path)
    assert "Did you mean 'validate'?" in run("vaildate").stderr
    assert "this is a text, not its annotation" in run("validate", tmp_path / "tram.txt").stdout


def test_a_bug_gives_one_line_unless_the_traceback_is_asked_for(monkeypatch):
    monkeypatch.setattr(argmine.cli, "cli", lambda **_: {}["missing"])
    monkeypatch.delenv("ARGMINE_DEBUG", raising=False)
    with pytest.raises(SystemExit, match="a fault of its own"):
        argmine.cli.main()
    monkeypatch.setenv("ARGMINE_DEBUG", "1")
    with pytest.raises(KeyError):
        argmine.cli.main()
