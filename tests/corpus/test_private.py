"""No byte of a release holds an annotator's name, nor a run of a text that is withheld."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import argmine
from argmine import Connector, Document, Reading, Stance, Statement
from argmine.corpus.withholding import Pseudonyms
from tests.corpus.releases import contents, lines_of
from tests.study.teams import BASE, write

EVERYTHING = ("notes", "x-keys", "assessments", "critique")


def words(letters, count):
    word = st.text(letters, min_size=5, max_size=8)
    return st.lists(word, min_size=count, max_size=count, unique=True)


def full_of(text, name):
    """A document in which all that a person can type has words of the text, and their name."""
    parts = text.split()
    one, two, three, four = (" ".join(parts[at : at + 4]) for at in range(0, 16, 4))
    typed, key = f"{one} ({name.title()})", f"{name}-{parts[0]}-{parts[1]}"
    own = {"note": typed, "extra": {f"x-{key}": {typed: [typed]}}}
    entry = {"labels": {"kind": "fact", "topic": typed}, **own}
    about = {"speaker": typed, "origin": typed, "cites": [typed], "context": typed}
    verdict = argmine.Assessment("supported", typed)
    return Document(
        text=text,
        title=typed,
        author=typed,
        date=typed,
        annotator=f"{name.title()} Zz{name}",
        drafted_by=[f"learned: {name}.json"],
        finished=True,
        main_claims=["S1"],
        statements={
            "S1": Statement(typed, one, assessment=verdict, **about, **entry),
            key: Statement(two, two, **entry),
            "S3": Statement(typed, reconstructed=True),
            "S4": Statement(three, three),
            "S5": Statement(typed, speaker="analyst"),
        },
        candidates=[
            argmine.Candidate(two, disposition="connector", connector="T1", rule=key, **own)
        ],
        connectors={"T1": Connector("S1", key, "S3", **entry)},
        stances={
            "A1": Stance("rebuts", "S4", "S1", conditions_differ=typed, **entry),
            "A2": Stance("undercuts", "S5", "T1"),
        },
        set_aside=[argmine.SetAside(four, **own)],
        lines={"L1": argmine.Line(typed, "S1", "for", ["T1"], typed, **own)},
        issues={"I1": argmine.Issue(typed, [key, "S4"], **own)},
        judgements={"J1": argmine.Judgement("S1", "S4", typed)},
        readings={
            "main": Reading(note=typed),
            key: Reading(replace={"S4": Statement(typed, three, **entry)}, drop=["A2"], **own),
        },
        dismissed=[argmine.Dismissed(four), argmine.Dismissed(text=typed)],
        **entry,
    )


def every_byte(folder):
    return "\n".join(f"{name}\n{data.decode()}" for name, data in contents(folder).items())


@pytest.mark.parametrize("without_text", [False, True])
@settings(max_examples=4, phases=[Phase.generate])
@given(parts=words("qxzéж", 16), names=words("jkvwøю", 3), keeps_all=st.booleans())
def test_no_byte_gives_them_away(tmp_path_factory, without_text, parts, names, keeps_all):
    text, (first, second, absent) = " ".join(parts), names
    project = tmp_path_factory.mktemp("home") / first
    title = "-".join([*parts[:3], second])
    for name in (first, second):
        document = full_of(text, first)
        remark = f"{absent.upper()} and {name}_2 doubt {parts[4]} {parts[5]}"
        write(project, name, replace(document, note=remark, annotator=name.title()), title)
    argmine.assign(project, names, overlap=1)
    argmine.assign(project, left=absent)
    argmine.adjudicate(project, project / "annotations/gold")
    keep = () if not keeps_all else "critique" if without_text else EVERYTHING
    for number, folder in enumerate(["annotations/gold", f"annotations/{first}"]):
        out = project / f"release{number}"
        argmine.release(project / folder, out, without_text=without_text, keep=keep)
        released = every_byte(out).casefold()
        assert [name for name in names if name in released] == []
        assert any(word in released for word in parts) != without_text
        assert ("doubt" in released) == (keep == EVERYTHING)
        assert ('speaker: "analyst"' in released) == keeps_all
        findings = (each for path in out.glob("*/*.yaml") for each in argmine.validate(path))
        assert {each.code for each in findings if each.severity == "error"} <= {"source-missing"}


def test_by_default_nothing_private_is_released(tmp_path):
    text = " ".join(f"word{number}" for number in range(16))
    write(tmp_path, "ana", full_of(text, "ana"))
    argmine.release(tmp_path, out := tmp_path / "out")
    released = (out / "annotations/tram.yaml").read_text()
    private = "note|x-|assessment|context|description|analyst|judgement|dismissed|Zzana|file:"
    assert re.findall(private, released) == []
    assert 'annotator: "annotator-1"' in released


def test_notes_cannot_be_kept_without_the_text(run):
    result = run("release", ".", "--out", "out", "--without-text", "--keep", "notes")
    assert (result.exit_code, "notes may quote the text" in result.stderr) == (2, True)


def test_a_name_is_a_whole_word_and_the_texts_words_stay():
    people = [("will",), ("Weiß", "weiss2"), ("a1",), ("7",), ("小王",), ("Will Ruiz", "will")]
    pseudonyms = Pseudonyms.of(people, ["It will rain."])
    assert pseudonyms.in_words("WEISS, willing a12 a1_x 7 小王说 Ruiz") == (
        "annotator-2, willing a12 annotator-3_x 7 annotator-5说 annotator-1"
    )
    document = Document(
        statements={"S1": Statement("It will, says Will.", note="will: see A1")},
        stances={"A1": Stance("rebuts", "S1", "S1")},
    )
    statement = pseudonyms.in_document(document).statements["S1"]
    assert (statement.text, statement.note) == ("It will, says annotator-1.", "annotator-1: see A1")


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A release without its text, as the folder that its reader works in."""
    write(tmp_path / "study", "ana", BASE)
    argmine.release(tmp_path / "study", tmp_path / "bare", without_text=True)
    monkeypatch.chdir(tmp_path / "bare")
    Path("corpora").mkdir()


def follow_the_card(run):
    commands = re.findall("^argmine (.*)", Path("README.md").read_text(), re.MULTILINE)
    return [run(*each.split()) for each in commands]


def test_whoever_has_the_texts_gets_the_words_back(run, bare):
    shutil.copy("../study/corpora/tram.txt", "corpora/mine.txt")
    assert [each.exit_code for each in follow_the_card(run)] == [0, 0]
    argmine.release("../study", "../whole")
    [ours], [theirs] = (lines_of(Path("..", name)).values() for name in ("whole", "with-text"))
    ours["statements"][4]["text"] = "[withheld]"  # the text does not say it
    assert theirs | {"id": "tram"} == ours


def test_another_edition_of_a_text_is_not_taken_for_it(run, bare):
    [name] = lines_of(Path())
    Path(f"corpora/{name}.txt").write_text(f"Preface. {BASE.text}")
    assert follow_the_card(run)[-1].exit_code == 1
