"""The manual's commands print what it shows, its tables are complete, and its links hold."""

import asyncio
import doctest
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import argmine
from argmine.cli import COMMANDS
from argmine.document.findings import SEVERITIES
from argmine.storage.annotation_file import open_file
from argmine_tui.tutorial import FOLDER, copy_example
from tests.tui.driving import annotating
from tests.tui.test_lessons import follow_lessons

ROOT = Path(__file__).parents[1]
TWO_SIDES = "docs/two-sides.md"
PAGES = [
    "README.md",
    "CHANGELOG.md",
    *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md")),
]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def open_and_quit(arguments):
    """Run the app on a real terminal device, until it has drawn its keys."""
    import pty

    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "argmine", *arguments]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as app:
        os.close(theirs)
        screen = b""
        while b"next open" not in screen:
            screen += os.read(ours, 65536)
        os.write(ours, b"\x11")  # Ctrl-Q
        with pytest.raises((OSError, EOFError)):  # the terminal closes
            read_to_the_end(ours)
    os.close(ours)
    assert app.returncode == 0


def read_to_the_end(descriptor):
    while os.read(descriptor, 65536):
        pass
    raise EOFError


def execute(line, run, monkeypatch):
    """Do what a shell would do with this line of the manual, and return what it prints."""
    # What comes before the last && installs argmine, and CI has just done that.
    match shlex.split(line.rpartition("&& ")[2].removeprefix(".venv/bin/"), comments=True):
        case ["argmine", "annotate", *arguments]:
            open_and_quit(["annotate", *arguments])
        case ["argmine", *arguments]:
            result = run(*arguments)
            assert result.exit_code == 0, (line, result.output)
            return result.output
        case ["cd", folder]:
            monkeypatch.chdir(folder)
        case ["echo", text, ">", file]:
            Path(file).write_text(text + "\n")
        case _:
            assert line in page(".ci/run")
    return ""


@pytest.fixture(scope="module")
def after_the_lessons(tmp_path_factory):
    """The example project, as a reader has it after following the lessons in the app."""
    project = tmp_path_factory.mktemp("lessons")

    async def learn():
        async with annotating(project, lessons=copy_example(project)) as app:
            await follow_lessons(app)

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        asyncio.run(learn())
    return project


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_the_commands_of_the_readme_run(tmp_path, monkeypatch, run):
    for folder in ("corpora", "annotations"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    lines = "".join(blocks("README.md", "sh")).splitlines()
    assert any("pytest" in line for line in lines)
    for line in lines:
        execute(line, run, monkeypatch)


def save_texts(name):
    """Write the texts that the page gives under the name of a file."""
    for file, text in re.findall(r"`(\w+\.txt)`:\n\n```text\n(.*?)```", page(name), re.DOTALL):
        Path(file).write_text(text, encoding="utf-8")


def check_console(block, run, monkeypatch):
    """A line of "..." stands for any output."""
    _, *sessions = re.split(r"^\$ ", block, flags=re.MULTILINE)
    assert sessions
    for session in sessions:
        line, _, shown = session.partition("\n")
        printed = execute(line, run, monkeypatch)
        parts = (part.strip("\n") for part in re.split(r"^\.\.\.$", shown, flags=re.MULTILINE))
        pattern = ".*".join(map(re.escape, parts))
        assert re.fullmatch(pattern, printed.strip("\n"), re.DOTALL), f"$ {line}\n{printed}"


@pytest.mark.parametrize(
    "name", [name for name in PAGES if blocks(name, "console") and name != TWO_SIDES]
)
def test_commands_print_what_is_shown(name, after_the_lessons, tmp_path, monkeypatch, run):
    """Only the tutorial starts outside the project."""
    project = shutil.copytree(after_the_lessons, tmp_path / FOLDER)
    monkeypatch.chdir(tmp_path if name == "docs/tutorial.md" else project)
    save_texts(name)
    check_console("".join(blocks(name, "console")), run, monkeypatch)


def test_the_keys_and_commands_lead_from_two_sides_to_a_memo(tmp_path, monkeypatch, run):
    async def check_drafts():
        async with annotating(Path("meeting")) as app:
            for keys in (["enter"], ["enter"] * 4, ["q"], ["n"], ["-"], ["enter"] * 4, ["q"]):
                await app.press(*keys)
            assert app.shows("2 of 2 documents finished")

    async def relate_and_decide():
        async with annotating(Path("meeting/debate.yaml")) as app:
            await app.press("i")
            await app.type("Should the square be closed?")
            await app.press("x", "x", "enter", "enter", "6")
            assert app.shows("Open: no position prevails.")
            await app.press("down", "d", "1")
            await app.type("A trial raised sales.")
            await app.press("5", "d")
            assert app.saved.finished

    monkeypatch.chdir(tmp_path)
    save_texts(TWO_SIDES)
    drafting, matching, *answering = blocks(TWO_SIDES, "console")
    check_console(drafting, run, monkeypatch)
    asyncio.run(check_drafts())
    check_console(matching, run, monkeypatch)
    asyncio.run(relate_and_decide())
    check_console("".join(answering), run, monkeypatch)

    for name in ("ana.txt", "ben.txt"):
        shutil.copy(Path("meeting", name), name)
    for line in blocks(TWO_SIDES, "sh")[0].splitlines():
        execute(line, run, monkeypatch)
    assert list(argmine.load("debate.yaml").documents) == ["ana", "ben"]


def test_the_text_that_is_quoted_is_that_of_the_lessons(after_the_lessons):
    words = page(after_the_lessons / "corpora/tutorial.txt").split()
    assert " ".join(re.findall(r"^> (.*)", page("docs/tutorial.md"), re.M)).split() == words
    assert blocks("README.md", "text")[0].split() == words


def test_the_readme_python_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    [code] = blocks("README.md", "pycon")
    examples = doctest.DocTestParser().get_doctest(code, {}, "README.md", None, 0)
    assert not doctest.DocTestRunner().run(examples).failed


def test_the_example_of_the_file_format_is_valid(tmp_path):
    text = "The town should plant oaks, because large trees keep it cool, though it is expensive."
    (tmp_path / "essay.txt").write_text(text)
    (tmp_path / "a.yaml").write_text(blocks("docs/file-format.md", "yaml")[0], encoding="utf-8")
    assert open_file(tmp_path / "a.yaml").findings == []


def test_every_finding_and_command_is_in_the_manual():
    rows = re.findall(r"^\| (error|warning|notice) \| (.*)", page("docs/file-format.md"), re.M)
    listed = {code: severity for severity, row in rows for code in re.findall(r"`(.*?)`", row)}
    assert listed == SEVERITIES
    named = re.findall(r"(?:`|argmine )(\w+)", "".join(map(page, PAGES[2:])))
    assert set(COMMANDS) <= set(named)


def test_the_help_groups_the_commands_as_the_readme_does_its_ways_in(run):
    ways_in = re.findall(r"^\| \[(.*?)\]", page("README.md"), re.MULTILINE)[:3]
    sections = re.findall(r"^(\w.*):\n((?:  \w.*\n)+)", run("--help").stdout, re.MULTILINE)
    groups = {title: re.findall(r"^  (\w+)", rows, re.MULTILINE) for title, rows in sections}
    assert list(groups) == [*ways_in, "For specialists"]
    assert [name for names in groups.values() for name in names] == list(COMMANDS)
    assert groups["Compare two sides"] == ["debate", "match"]


def test_every_field_is_in_the_manual():
    def fields(schema):
        if isinstance(schema, dict):
            yield from schema.get("properties", ())
            for part in schema.values():
                yield from fields(part)

    section = page("docs/file-format.md").partition("## Fields")[2].partition("\n## ")[0]
    declared = set(fields(json.loads(page("schemas/annotation.schema.json"))))
    of_debates = {"a", "b", "file", "reading"}  # their page has these
    assert declared - of_debates <= set(re.findall(r"`(\w+)`", section))


def test_the_readme_leads_to_every_page():
    listed = re.findall(r"^\| \[.*?\]\((.*?)\)", page("README.md"), re.MULTILINE)
    assert sorted(listed) == PAGES[2:]
    assert "](CHANGELOG.md)" in page("README.md")


def anchors(path):
    """As GitHub makes them from the headings. A comment in a block of code is no heading."""
    prose = re.sub(r"^```.*?^```", "", page(path), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    path = ROOT / name
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]+))?\)", page(name)):
        linked = path.parent / (target or path.name)
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"
