"""Whole runs with a language model: its settings, many texts, and how a run ends."""

import json
import threading
from pathlib import Path

import pytest

import argmine
from tests.stand_in import Reply


def first_sentence(prompt):
    """An answer that takes the first words of a text for its main claim."""
    quote = prompt[prompt.rindex("Ford") :][:6]
    claim = {"id": "S1", "sentence": 1, "quote": quote, "text": f"{quote} shuts.", "speaker": ""}
    return {"statements": [claim], "main_claims": ["S1"], "links": [], "cues": [], "readings": []}


@pytest.fixture
def texts(llm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    llm.answer = lambda sent: first_sentence(sent.prompt)
    Path("argmine.toml").write_text('language = "en"')
    for number in range(4):
        Path(f"ford{number}.txt").write_text(f"Ford {number} should close.\n")
    return tmp_path


def test_the_host_comes_first_and_the_tokens_last(run, llm, texts):
    together = threading.Barrier(4, timeout=30)
    llm.answer = lambda sent: [together.wait(), first_sentence(sent.prompt)][1]
    result = run("mine", ".", "--engine", "llm")
    assert result.exit_code == 0
    first, *_, last = result.output.splitlines()
    assert f"127.0.0.1:{llm.server_port}" in first
    assert last.startswith("Sent 4 requests: ")
    for number in range(4):
        assert argmine.load(f"ford{number}.yaml").statements["S1"].span == f"Ford {number}"
    assert "Sent no request" in run("mine", "ford0.txt", "--engine", "llm", "--force").stderr


def test_the_environment_alone_sends_nothing(run, llm, texts):
    assert run("mine", "ford0.txt").exit_code == 0
    assert not llm.received


def test_a_project_may_name_the_model_but_no_address(run, llm, texts, monkeypatch):
    settings = Path("argmine.toml")
    settings.write_text('[suggest]\nengine = "llm"\nllm_model = "theirs"\n')
    run("mine", "ford0.txt")
    monkeypatch.delenv("ARGMINE_LLM_MODEL")
    run("mine", "ford1.txt")
    run("mine", "ford2.txt", "--llm-model", "mine")
    assert [each.body["model"] for each in llm.received] == ["stand-in", "theirs", "mine"]
    monkeypatch.delenv("ARGMINE_LLM_URL")
    assert "has no server" in run("mine", "ford3.txt").stderr
    settings.write_text(f'[suggest]\nengine = "llm"\nllm_url = "{llm.url}"\n')
    assert run("mine", "ford3.txt").exit_code == 1
    assert len(llm.received) == 3


def test_a_wrong_key_ends_the_run_and_loses_nothing(run, llm, texts):
    answer = llm.answer
    llm.answer = lambda sent: Reply(status=401, body={}) if llm.received[1:] else answer(sent)
    result = run("mine", ".", "--engine", "llm", "--workers", "1")
    assert (result.exit_code, result.stderr.count("401"), len(llm.received)) == (1, 1, 2)
    assert [each.name for each in texts.glob("*.yaml")] == ["ford0.yaml"]


def test_a_folder_of_texts_goes_through_the_exchange(run, llm, texts):
    result = run("mine", *texts.glob("*.txt"), "--llm-exchange", "chat")
    assert result.exit_code == 1
    assert result.stderr.splitlines()[-1].startswith("4 requests await an answer.")
    for page in Path("chat").glob("ford?-*.request.md"):
        reply = json.dumps(first_sentence(page.read_text()))
        page.with_name(page.name.replace("request.md", "answer.txt")).write_text(reply)
    assert run("mine", ".", "--llm-exchange", "chat").exit_code == 0
    assert argmine.load("ford3.yaml").statements["S1"].span == "Ford 3"
    assert not list(Path("chat").glob("*.yaml"))
    assert not llm.received


def test_each_record_gets_its_own_answer(llm, texts):
    records = [{"id": number, "text": f"{'Now ' * number}Ford 1 shuts."} for number in range(8)]
    Path("fords.jsonl").write_text("\n".join(map(json.dumps, records)))
    notices = []
    found = list(argmine.mine_records("fords.jsonl", engine="llm", notify=notices.append))
    assert [each["statements"][0]["start"] for each in found] == list(range(0, 32, 4))
    assert notices[-1].startswith("Sent 8 requests")
