import shutil
from pathlib import Path

import pytest

import argmine
from argmine.sources.authors import shares_of, texts_of
from argmine.text.decoding import page_at

RULING = """Summary by the reporter.

JUSTICE ELM delivered the opinion of the Court.

The ford must close, because it floods.[1] As Justice Oak, dissenting, says, it is old.[2]

JUSTICE OAK, with whom JUSTICE ASH
joins, dissenting.

The ford must stay, since farms need it.[1]

NOTES

[1] It flooded twice.

[2] It dates from 1820.

[1] There are nine farms.
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ford.txt").write_text(RULING)


def cut(text, cuts=None):
    shares = [share for share in shares_of(text, cuts) if share.key]
    return dict(zip((share.key for share in shares), texts_of(text, shares), strict=True))


def test_one_command_drafts_each_opinion_and_starts_their_debate(run):
    result = run("mine", "ford.txt", "--by-author")
    assert result.exit_code == 0
    assert "(left out)" in result.stderr
    assert "Justice Oak, dissenting" in result.stderr
    debate = argmine.load("ford/debate.yaml")
    authors = {key: each.document.author for key, each in debate.loaded.items()}
    assert authors == {"elm": "Justice Elm", "oak": "Justice Oak"}
    assert argmine.load("ford/oak.yaml").statements["S1"].text == "The ford must stay."
    assert Path("ford.txt").read_text() == RULING


def test_notes_at_the_end_go_to_whoever_has_their_marks():
    texts = cut(RULING)
    assert texts["elm"].endswith("[1] It flooded twice.\n\n[2] It dates from 1820.\n")
    assert (
        texts["oak"] == "The ford must stay, since farms need it.[1]\n\n[1] There are nine farms.\n"
    )


@pytest.mark.parametrize(
    ("first", "second", "keys"),
    [
        ("ELM, Circuit Judge.", "OAK, Chief Judge, concurring in part and dissenting in part:", ""),
        ("Elm, J.", "Oak, C.J. (dissenting).", ""),
        ("LORD ELM: (with whom Lord Ash agrees)", "LADY OAK: (dissenting)", ""),
        ("PER CURIAM.", "Justice Oak, concurring in the judgment.", "court oak"),
        ("", "JOINT PARTLY DISSENTING OPINION OF JUDGES ASH AND OAK", "court oak"),
        ("", "Abweichende Meinung der Richterin Oak", "court oak"),
    ],
)
def test_the_headings_of_several_courts(first, second, keys):
    texts = cut(f"{first}\n\nIt must close.\n\n{second}\n\nIt must stay.\n")
    assert list(texts) == (keys or "elm oak").split()
    assert list(texts.values()) == ["It must close.\n", "It must stay.\n"]


def test_a_mention_of_a_dissent_cuts_nothing():
    assert not cut("We held so in Ash.\n(Oak, J., dissenting).\nJustice Oak, dissenting, agreed.\n")


def test_the_head_of_a_page_begins_no_opinion_and_pages_keep_their_numbers():
    text = (
        "It must close.\f\nJUSTICE OAK, dissenting.\nIt must stay.\n\fOAK, J., dissenting\nFarms."
    )
    texts = cut(text)
    assert list(texts) == ["court", "oak"]
    assert [page_at(texts["oak"], texts["oak"].index(word)) for word in ("It", "Farms")] == [2, 3]


def test_a_speaker_holds_what_they_say_in_all_their_turns(shared):
    shutil.copyfile(shared / "cases/genres/hearing.txt", "hearing.txt")
    argmine.mine_files("hearing.txt", authors=["alder", "Mr. Birch"], notify=lambda _: None)
    assert list(argmine.load("hearing/debate.yaml").documents) == ["alder", "birch"]
    alder = argmine.load("hearing/alder.yaml")
    assert alder.author == "Chair Alder"
    assert alder.text == (
        "We should close the ford to cars, because it floods every winter.\n\n"
        "The new lane will open in May. So the delay is temporary.\n"
    )
    assert {each.speaker for each in alder.statements.values()} == {""}


@pytest.mark.parametrize(
    ("name", "keys"), [("tinker", "fortas stewart white black harlan"), ("kent", "douglas clark")]
)
def test_real_opinions(shared, name, keys):
    texts = cut((shared / f"cases/opinions/{name}.txt").read_text(encoding="utf-8"))
    assert list(texts) == keys.split()
    if name == "kent":
        assert "[14] See note 3" in texts["douglas"]
        assert "[1] This is not seriously disputed" in texts["clark"]
        assert "[5] Proc." not in texts["clark"]


def test_mine_says_that_a_text_has_several_authors(run):
    assert "argmine mine ford.txt --by-author" in run("mine", "ford.txt").stderr


def test_cuts_by_hand(run):
    Path("letters.txt").write_text("Letters\n\nClose it now.\n\nKeep it open.\n\nClose it soon.\n")
    assert "--cut" in run("mine", "letters.txt", "--by-author").stderr
    assert "2 times" in run("mine", "letters.txt", "--cut", "Ann=Close it").stderr
    cuts = ["--cut=Bo Birch=Keep it", "--cut=Ann=Close it now", "--cut=Ann=Close it soon"]
    assert run("mine", "letters.txt", *cuts).exit_code == 0
    assert Path("letters/ann.txt").read_text() == "Close it now.\n\nClose it soon.\n"
    assert argmine.load("letters/birch.yaml").author == "Bo Birch"

    again = run("mine", "letters.txt", *cuts[:2])
    assert (again.exit_code, "is kept" in again.stderr) == (1, True)
    assert Path("letters/birch.txt").read_text() == "Keep it open.\n"


def test_an_author_can_be_added_later(run):
    assert "Choose from: elm, oak" in run("mine", "ford.txt", "--author", "ash").stderr
    run("mine", "ford.txt", "--author", "elm")
    before = Path("ford/elm.yaml").read_bytes()
    assert run("mine", "ford.txt", "--by-author").exit_code == 0
    assert list(argmine.load("ford/debate.yaml").documents) == ["elm", "oak"]
    assert Path("ford/elm.yaml").read_bytes() == before


def test_the_heads_of_a_slip_opinion_name_no_further_authors():
    pages = [
        "Opinion of the Court\nNo. 7\nJUSTICE ELM delivered the opinion of the Court.\nIt must",
        "Opinion of the Court\nclose.",
        "OAK, J., dissenting\nNo. 7\nJUSTICE OAK, dissenting.\nIt must stay.",
    ]
    texts = cut("\n\f".join(pages))
    assert {key: text.split()[-1] for key, text in texts.items()} == {
        "elm": "close.",
        "oak": "stay.",
    }


def test_the_draft_of_another_case_is_not_taken_for_this_one(run):
    Path("mill.txt").write_text(RULING.replace("ford", "mill"))
    run("mine", "ford.txt", "--author", "elm", "--out", "drafts")
    result = run("mine", "mill.txt", "--author", "elm", "--out", "drafts")
    assert (result.exit_code, "is the debate" in result.stderr) == (1, False)
