import pytest

import argmine
from argmine.document.spans import new_document
from argmine.sources import prepare_source
from argmine.text.decoding import SOURCE_LIMIT

pytestmark = pytest.mark.filterwarnings("ignore:.*text extracted")

SRT = """1
00:00:01,000 --> 00:00:03,000
ANN: We need a <i>tram</i>

2
00:00:03,000 --> 00:00:05,000
{\\an8}by the year
2030

3
01:00:05,000 --> 01:00:07,000
- It is too dear.
"""
TRANSCRIPT = "[00:00:01] ANN: We need a tram by the year 2030\n\n[01:00:05] >> It is too dear.\n"


def extracted(tmp_path, data, name="talk.srt"):
    (path := tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return prepare_source(path).text


@pytest.mark.parametrize("suffix", ["vtt", "srt"])
def test_a_meeting_has_three_statements_by_two_speakers(shared, tmp_path, suffix):
    text = (shared / "cases/genres/meeting.vtt").read_text()
    if suffix == "srt":
        text = text.removeprefix("WEBVTT").replace("<v ", "").replace("r>", "r: ")
        text = text.replace("\n\n", "\n\n1\n").replace(".000", ",000").replace(".500", ",500")
    (path := tmp_path / f"meeting.{suffix}").write_text(text)
    statements = argmine.mine(path).statements.values()
    assert [each.speaker for each in statements] == ["Chair", "Chair", "Member"]
    assert all(each.text.replace(" ", "").removesuffix(".").isalpha() for each in statements)


@pytest.mark.parametrize(
    "data",
    [
        SRT,
        SRT.replace("\n", "\r\n").encode("utf-8-sig"),
        SRT.replace("\n", "\r"),
        SRT.encode("utf-16"),
        SRT.replace("\n\n", "\n"),
        SRT.replace("\n", " \n\n"),
    ],
)
def test_subtitles_as_people_save_them(tmp_path, data):
    assert extracted(tmp_path, data) == TRANSCRIPT


def test_only_the_words_of_webvtt_are_read(tmp_path):
    text = (
        "WEBVTT - A talk\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nintro-1\n"
        "00:01.000 --> 00:02.000 align:start\n"
        "<v.loud Oak, Ann (she/her)>R&amp;D <00:01.500>pays.</v>\n\n"
        "NOTE this is\nno speech\n\n00:09.000 --> 00:10.000\nIt is so.\n"
    )
    (path := tmp_path / "talk.vtt").write_text(text)
    assert [(each.speaker, each.text) for each in argmine.mine(path).statements.values()] == [
        ("Oak, Ann (she/her)", "R&D pays."),
        ("Oak, Ann (she/her)", "It is so."),
    ]


def test_lines_that_roll_up_are_read_once(tmp_path):
    shown = ["we need", "we need\na tram", "a tram\nright now", "right now"]
    text = "".join(f"00:0{n}.000 --> 00:0{n + 1}.000\n{s}\n\n" for n, s in enumerate(shown))
    assert extracted(tmp_path, text, "talk.vtt") == "[00:00:00] we need a tram right now\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("We need a tram.", "no subtitles in it"),
        (SRT.replace("00:00:05,000\n", "soon\n"), "line 6"),
        (b" " * (SOURCE_LIMIT + 1), "20 MB"),
    ],
    ids=["prose", "damaged", "large"],
)
def test_a_refusal_names_its_cause(tmp_path, data, message):
    with pytest.raises(argmine.ArgmineError, match=message):
        extracted(tmp_path, data)
    assert not (tmp_path / "talk.txt").exists()


def test_a_reference_to_no_character_stays_as_it_is(tmp_path):
    reference = f"&#{'9' * 5000};"
    found = extracted(tmp_path, SRT.replace("too dear", f"&#65; {reference}"))
    assert found == TRANSCRIPT.replace("too dear", f"A {reference}")


def test_a_text_that_was_extracted_earlier_stays(tmp_path):
    (tmp_path / "talk.txt").write_text("We need a bus.")
    assert extracted(tmp_path, SRT) == "We need a bus."


def test_subtitles_that_were_annotated_as_they_are_stay_the_source(tmp_path):
    (path := tmp_path / "talk.srt").write_text(SRT)
    argmine.save(new_document(SRT, "talk.srt"), tmp_path / "talk.yaml")
    assert argmine.mine(path).text == SRT
    assert not (tmp_path / "talk.txt").exists()
