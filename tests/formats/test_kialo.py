import shutil
from pathlib import Path

import pytest

import argmine

EXPORT = r"""Discussion Title:
The ford

Background:
1. It is old.

1. Question:
What shall we do about the ford?

1.1. Thesis:
Close it.

1.1.1. Pro:
It [floods](https://example.org/a_\(b\)) each winter \(twice\) [1].
So says the survey:
1. see its first table.

1.1.2. Con:
-> See 1.2.1.

1.1.2.1. Con:
-> See discussion #7: Farms have tractors.

1.2. Thesis:
Keep it.

1.2.1. Pro:
Farms need it.

1.2.2. Pro:
-> See 1.9.

Sources:
[1] https://example.org/survey
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_discussion_is_imported_and_not_mined(run, shared):
    shutil.copyfile(shared / "cases/genres/kialo.txt", "kialo.txt")
    assert "argmine import kialo.txt" in run("mine", "kialo.txt").stderr
    assert not Path("kialo.yaml").exists()
    assert run("import", "kialo.txt", "--out", "out").exit_code == 0
    document = argmine.load("out/annotations/kialo.yaml")
    assert (len(document.statements), len(document.connectors), len(document.stances)) == (4, 1, 2)
    assert (document.main_claims, document.title) == (("S1",), "Should the ford be closed?")
    assert argmine.extensions(document).status["S1"] == "accepted"


@pytest.mark.parametrize("given", ["in/ford.txt", "in", "in.zip"])
def test_theses_linked_claims_and_sources(run, given):
    Path("in").mkdir()
    Path("in/ford.txt").write_bytes(EXPORT.replace("\n", "\r\n").encode("utf-8-sig"))
    Path("in/notes.txt").write_text("Not a discussion.")
    shutil.make_archive("in", "zip", "in")
    result = run("import", given, "--out", "out")
    assert result.exit_code == 0
    assert "not in the file" in result.output
    assert "notes.txt" not in result.output
    document = argmine.load("out/annotations/ford.yaml")
    assert [each.text for each in document.statements.values()] == [
        "Close it.",
        "It floods each winter (twice). So says the survey: 1. see its first table.",
        "Farms have tractors.",
        "Keep it.",
        "Farms need it.",
    ]
    cited = ("https://example.org/a_(b)", "https://example.org/survey")
    assert document.statements["S2"].cites == cited
    assert (document.title, document.main_claims) == ("The ford", ("S1", "S4"))
    assert "What shall we do" in document.note
    attacks = {(each.source, each.target) for each in document.stances.values()}
    supports = {(each.premise, each.conclusion) for each in document.connectors.values()}
    assert (attacks, supports) == ({("S5", "S1"), ("S3", "S5")}, {("S2", "S1"), ("S5", "S4")})
    assert not [each for each in argmine.validate(document) if each.severity == "error"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("\n", " \n"), ("[1]", "[4]"), ("\n[1]", "\n\n  [1]"), ("1. It is old.", "[1] It is old.")],
)
def test_the_sources_are_found_however_they_are_listed(run, old, new):
    Path("ford.txt").write_text(EXPORT.replace(old, new), "utf-8")
    assert run("import", "ford.txt", "--out", "out").exit_code == 0
    statements = argmine.load("out/annotations/ford.yaml").statements
    assert (len(statements), statements["S2"].cites[-1]) == (5, "https://example.org/survey")


@pytest.mark.parametrize(
    ("claims", "message"),
    [
        ("1.1. Pro: It floods.", "no thesis"),
        ("1. Close it.\n1.1. Pro: A.\n1.1. Con: B.", "ford.txt:5: the number 1.1 is used twice"),
        ("1. Close it.\n1.1. Proti: A.", "ford.txt:4: “Proti: A.” is on no side"),
        ("1. Close it.\n1.1. Pro: A.\n1.2 Con: B.", "ford.txt:5: the claim 1.2 is not numbered"),
        ("1. Close it.\n1.1. Pro: A.\n2. Keep it.\n2.1. Con: B.", "ford.txt:6: the claim 2.1 is"),
        ("1. A.\n1.1. Pro: B.\nSources:\n[1] C\n1. D.\n1.1. Con: E.", "1.1 is used twice"),
    ],
)
def test_a_damaged_export_is_named(run, claims, message):
    Path("ford.txt").write_text(f"Discussion Title: Ford\n\n{claims}\n")
    result = run("import", "ford.txt", "--out", "out")
    assert (result.exit_code, message in result.stderr) == (1, True)
