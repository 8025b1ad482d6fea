import json

import pytest

from argmine.storage.annotation_file import open_file

TRAM = "We should build the tram, because demand is high."


def write(path, text=TRAM, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_draft_is_open_work_and_is_never_overwritten_unasked(run, tmp_path):
    text, draft = write(tmp_path / "tram.txt"), tmp_path / "tram.yaml"
    assert "2 proposed statements, 1 candidate" in run("mine", text).stdout
    assert {found.code for found in open_file(draft).findings} == {
        "open-candidate",
        "open-proposal",
    }

    draft.write_text("# my work\n")
    again = run("mine", text)
    assert (again.exit_code, draft.read_text()) == (1, "# my work\n")
    assert "--force" in again.stderr
    assert run("mine", draft, "--force").exit_code == 1
    assert (run("mine", text, "--force").exit_code, draft.read_text()) == (1, "# my work\n")


def test_a_project_on_two_processes_with_one_bad_text(run, tmp_path):
    write(tmp_path / "corpora/a.txt", "")
    write(tmp_path / "corpora/de/b.txt", "Wir bleiben, weil es kühl ist.", "latin-1")
    options = ["--annotator", "a1", "--encoding", "latin-1", "--workers", 2, "--json"]
    result = run("mine", tmp_path, *options)
    assert result.exit_code == 1
    assert ["error" in line for line in lines(result)] == [True, False]
    document = open_file(tmp_path / "annotations/a1/de/b.yaml").document
    assert (document.language, document.annotator, document.encoding) == ("de", "a1", "latin-1")
    assert document.statements["S2"].text == "Es ist kühl."


def test_two_texts_never_share_a_draft(run, tmp_path):
    texts = [write(tmp_path / "a/x.txt"), write(tmp_path / "b/x.txt")]
    result = run("mine", *texts, "--out", tmp_path / "out", "--force")
    assert result.exit_code == 1
    assert open_file(tmp_path / "out/x.yaml").document.source == "../a/x.txt"


def test_settings_name_patterns_or_switch_suggestions_off(run, tmp_path):
    write(tmp_path / "team.yaml", "mute: [because]")
    write(tmp_path / "argmine.toml", '[suggest]\npatterns = "team.yaml"')
    text = write(tmp_path / "corpora/tram.txt")
    assert "2 proposed statements, 0 candidates" in run("mine", text).stdout
    write(tmp_path / "argmine.toml", "[suggest]\nenabled = false")
    assert "0 proposed statements" in run("mine", text, "--force").stdout


def test_a_language_without_cues_gets_sentences_and_a_notice(run, tmp_path):
    result = run("mine", write(tmp_path / "a.txt", "Il pleut. Je reste."), "--language", "qq")
    assert "2 proposed statements" in result.stdout
    assert "not 'qq'" in result.stderr


def test_a_language_that_was_told_from_the_text_gets_a_notice(run, tmp_path):
    italian = write(tmp_path / "it.txt", "Oggi piove molto, quindi resto a casa mia. " * 5)
    result = run("mine", italian, write(tmp_path / "en.txt", f"{TRAM} " * 5))
    assert result.stderr.splitlines() == [
        f"{italian}: cues are built in for en and de, not 'it', so only whole sentences are "
        "proposed. Add --patterns of your own, or name another --language."
    ]


def test_indented_json_gets_one_error_rather_than_one_a_line(run, tmp_path):
    path = write(tmp_path / "r.json", json.dumps([{"text": TRAM}], indent=2))
    result = run("mine", "--jsonl", path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "not JSON Lines" in result.stderr


def test_records_keep_their_own_offsets_and_a_bad_line_stops_nothing(run, tmp_path):
    records = [json.dumps({"id": 7, "text": "Cafe\u0301 is shut.\r\nSo we go."}), "{", "", "[]"]
    result = run("mine", "--jsonl", write(tmp_path / "r.jsonl", "\n".join(records), "utf-8-sig"))
    good, bad, worse = lines(result)
    assert result.exit_code == 1
    assert [(cue["start"], cue["end"], cue["kind"]) for cue in good["cues"]] == [(16, 18, "reason")]
    assert good["statements"] == [{"start": 0, "end": 13}, {"start": 16, "end": 24}]
    assert (good["id"], good["ranking"]) == (7, {"0": [1], "1": [0]})
    assert "r.jsonl:2" in bad["error"]
    assert "r.jsonl:4" in worse["error"]


def test_given_statements_are_ranked_in_their_given_order(run, tmp_path):
    given = [{"start": 26, "end": 48}, {"start": 0, "end": 2}, {"start": 3, "end": 24}]
    records = [{"text": TRAM, "statements": s} for s in (given, [{"start": 0, "end": 999}], None)]
    path = write(tmp_path / "r.jsonl", "\n".join(map(json.dumps, records)))
    good, outside, absent = lines(run("mine", "--jsonl", path, "--given-statements"))
    assert (good["statements"], good["ranking"]["0"]) == (given, [2, 1])
    assert "not in the text" in outside["error"]
    assert "lists no statements" in absent["error"]


def test_a_record_names_its_main_claims_and_learns_what_is_against(run, tmp_path):
    text = "Fares pay. Some say it is dear. Air is foul."
    given = [{"start": 32, "end": 44}, {"start": 0, "end": 10}, {"start": 11, "end": 31}]
    claims = ([0], [1], [3], [-1], [True], 0)
    records = [{"text": text, "statements": given, "main_claims": each} for each in claims]
    path = write(tmp_path / "r.jsonl", "\n".join(map(json.dumps, records)))
    air, fares, *wrong = lines(run("mine", "--jsonl", path, "--given-statements"))
    assert (air["ranking"]["2"], fares["ranking"]["2"]) == ([0, 1], [1, 0])
    assert fares["against"] == {"0": [2], "1": [2], "2": [1, 0]}
    assert ["main_claims must be" in each["error"] for each in wrong] == [True] * 4


@pytest.mark.parametrize(
    "call",
    [
        "",
        "a.txt --jsonl r",
        "a.txt --given-statements",
        "a.txt b.txt --by-author",
        "a.txt --llm-url u --llm-exchange chat",
    ],
)
def test_wrong_calls(run, call):
    result = run("mine", *call.split())
    assert (result.exit_code, result.stderr[:19]) == (2, "Usage: argmine mine")
