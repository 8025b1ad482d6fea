"""Asking a server: what is sent, what its replies come to, and what is kept."""

import json
import os
import signal
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest

from argmine.errors import ArgmineError, Interrupted
from argmine.suggest.engine import LlmOptions
from argmine.suggest.llm.asking import Fault, Request, ServerError, read_reply
from argmine.suggest.llm.metering import Meter, metered, reported
from argmine.suggest.llm.server import asker_for, llm_options
from tests.stand_in import Reply, StandIn

SCHEMA = {
    "type": "object",
    "properties": {"claim": {"type": "string"}},
    "required": ["claim"],
    "additionalProperties": False,
}
REQUEST = Request("claim", "Name the claim.", "We should close the ford.", SCHEMA, 100)
GOOD = {"claim": "Close the ford."}
JSON = json.dumps(GOOD)
KEY = "sk-a-key-of-our-own"
AT_ONCE = {"retry-after-ms": "1"}


def ask(*requests):
    return asker_for(llm_options()).ask(requests or [REQUEST])


def numbered(count):
    return [replace(REQUEST, prompt=f"Text {number}.") for number in range(count)]


def refusing(status, error, **more):
    return Reply(status=status, body={"error": error}, **more)


def test_a_request_has_the_schema_twice_and_a_limit(llm):
    llm.answer = GOOD
    assert ask()[0].data == GOOD
    [sent] = llm.received
    assert (sent.path, sent.prompt, sent.schema) == ("/v1/chat/completions", REQUEST.prompt, SCHEMA)
    assert '"required":["claim"]' in sent.instructions
    assert (sent.body["model"], sent.body["max_tokens"]) == ("stand-in", 100)


@pytest.mark.parametrize("key", [KEY, ""])
def test_only_our_own_key_is_sent_and_only_to_our_server(llm, monkeypatch, key):
    other = StandIn()
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "foreign")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: foreign\nX-Team: foreign")
    monkeypatch.setenv("OPENAI_BASE_URL", other.url)
    monkeypatch.setenv("http_proxy", other.url)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("ARGMINE_LLM_KEY", f"{key}\n")
    llm.answer = GOOD
    ask()
    assert "foreign" not in repr(llm.received)
    assert llm.received[0].headers.get("authorization") == (f"Bearer {key}" if key else None)
    [kept] = Path(os.environ["ARGMINE_LLM_CACHE"]).iterdir()
    assert KEY not in kept.read_text()

    llm.answer = Reply(status=307, body="", headers={"Location": f"{other.url}/chat/completions"})
    with pytest.raises(ServerError, match="307"):
        ask(*numbered(1))
    other.close()
    assert not other.received


@pytest.mark.parametrize(
    ("url", "model", "words"),
    [
        ("", "m", "has no server"),
        ("http://127.0.0.1/v1", "", "has no model"),
        ("localhost:11434", "m", "not one such as"),
        ("http://127.0.0.1:port/v1", "m", "not one such as"),
        ("http://me:secret@127.0.0.1/v1", "m", "ARGMINE_LLM_KEY"),
        ("http://127.0.0.1/v1?key=secret", "m", "ARGMINE_LLM_KEY"),
    ],
)
def test_a_missing_or_faulty_setting_is_named(url, model, words):
    with pytest.raises(ServerError, match=words) as caught:
        asker_for(LlmOptions(url, model))
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (Reply(f"Here it is:\n```json\n{JSON}\n```\nAnything else?"), None),
        (Reply("", message={"reasoning_content": JSON}), None),
        (Reply([{"type": "text", "text": JSON}]), None),
        (Reply(JSON + "\n" * 99, "length"), None),
        (Reply(JSON, prompt_tokens=0), None),
        (Reply(JSON[:-5], "length"), Fault.ANSWER_CUT),
        (Reply(JSON[:-5]), Fault.ANSWER_CUT),
        (Reply(JSON, prompt_tokens=9), Fault.PROMPT_CUT),
        (Reply(JSON, prompt_tokens=2048), Fault.PROMPT_CUT),
        (refusing(400, {"type": "exceed_context_size_error"}), Fault.PROMPT_CUT),
        (refusing(400, "max_tokens is over the maximum context length"), Fault.PROMPT_CUT),
        (Reply(None, message={"refusal": "No."}), Fault.REFUSAL),
        (Reply("", "content_filter"), Fault.REFUSAL),
        (Reply(None), Fault.EMPTY),
        (Reply("I would rather not."), Fault.MALFORMED),
        (Reply('{"claim": 3}'), Fault.MALFORMED),
    ],
)
def test_what_a_reply_comes_to(llm, reply, fault):
    llm.answer = reply
    [answer] = ask()
    assert answer.fault is fault
    assert fault or answer.data == GOOD
    assert ask() == [answer]


def test_a_whole_prompt_may_have_the_size_of_a_context(llm):
    llm.answer = lambda sent: Reply(JSON, prompt_tokens=2048 + sent.prompt.count(" ."))
    assert ask()[0].data == GOOD


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f'<think>Say {{"claim": "x"}}?</think>{JSON}', None),
        (f'{{"claim": "x"}} No, rather: {JSON} (in {{braces}})', None),
        ('{\n\xa0\xa0"claim": "Close the ford\\.",\n}', None),
        ('<think>Say {"claim": "x"}', Fault.EMPTY),
        ('{"claim": "\\ud800"}', Fault.MALFORMED),
        ('{"claim": "a" "b"}', Fault.MALFORMED),
        pytest.param('{"claim": ' + "[" * 100_000, Fault.MALFORMED, id="deep"),
    ],
)
def test_reading_a_reply(text, fault):
    answer = read_reply(text, SCHEMA)
    assert (answer.fault, answer.data) == (fault, None if fault else GOOD)


def test_what_a_server_refuses_is_left_out_from_then_on(llm):
    def fussy(sent):
        for name in ("max_tokens", "temperature", "response_format"):
            if name in sent.body:
                return refusing(400, {"message": "Unsupported.", "param": name})
        return refusing(400, "System role not supported") if sent.body["messages"][1:] else GOOD

    llm.answer, asker = fussy, asker_for(llm_options())
    assert [asker.ask([each])[0].data for each in numbered(2)] == [GOOD, GOOD]
    assert len(llm.received) == 6
    assert llm.received[-1].body["max_completion_tokens"] > 100
    assert REQUEST.instructions in llm.received[-1].prompt


def test_a_model_that_thinks_gets_room_for_it_once(llm):
    llm.answer = Reply("", "length", {"reasoning": "Hm."})
    assert ask()[0].fault is Fault.ANSWER_CUT
    assert [each.body["max_tokens"] for each in llm.received] == [100, 16_100]


@pytest.mark.parametrize(
    ("reply", "words", "tries"),
    [
        (refusing(401, f"Wrong key: {KEY[:9]}"), "Correct ARGMINE_LLM_KEY", 1),
        (refusing(403, f"{KEY} may not"), r"\[key\] may not", 1),
        (refusing(404, {"message": "model not found"}), "model not found", 1),
        (refusing(429, {"code": "insufficient_quota"}), "no credit", 1),
        (refusing(429, "Slow down.", headers=AT_ONCE), "Wait", 3),
        (Reply(body="<html>Welcome</html>"), "ends in /v1", 1),
        (refusing(200, "Unexpected endpoint"), "Unexpected endpoint", 1),
    ],
)
def test_a_fault_of_the_server_ends_the_run(llm, monkeypatch, reply, words, tries):
    monkeypatch.setenv("ARGMINE_LLM_KEY", KEY)
    monkeypatch.setenv("ARGMINE_LLM_PARALLEL", "1")
    llm.answer = reply
    with pytest.raises(ServerError, match=words) as caught:
        ask(*numbered(9))
    assert KEY[:9] not in str(caught.value)
    assert len(llm.received) == tries


def test_a_request_that_timed_out_is_not_sent_again(llm, monkeypatch):
    monkeypatch.setenv("ARGMINE_LLM_TIMEOUT", "0.05")
    llm.answer = lambda sent: time.sleep(0.3) or GOOD
    with pytest.raises(ArgmineError, match="no answer in time"):
        ask()
    assert len(llm.received) <= 1


def test_answers_are_kept_by_the_whole_request(llm, monkeypatch):
    llm.answer = GOOD
    with metered(meter := Meter()):
        ask(REQUEST, replace(REQUEST, name="twin"))
        ask()
    assert len(llm.received) == 1
    assert str(meter.usage).endswith(" tokens in, 7 out. 1 answer came from the cache.")
    changes = {"instructions": "x", "prompt": "x", "schema": {}, "answer_limit": 5}
    ask(*(replace(REQUEST, **{name: value}) for name, value in changes.items()))
    monkeypatch.setenv("ARGMINE_LLM_MODEL", "another")
    ask()
    assert len(llm.received) == 6
    for file in Path(os.environ["ARGMINE_LLM_CACHE"]).iterdir():
        file.write_text("{")
    assert ask()[0].data == GOOD


def test_a_cut_prompt_is_answered_once_the_context_is_larger(llm):
    llm.answer = Reply(JSON, prompt_tokens=9)
    assert ask()[0].fault is ask()[0].fault is Fault.PROMPT_CUT
    assert llm.received[-1].body["max_tokens"] == 1
    llm.answer = GOOD
    assert ask()[0].data == GOOD


def test_four_requests_run_at_once_and_keep_their_order(llm):
    together = threading.Barrier(4, timeout=20)
    llm.answer = lambda sent: [together.wait(), {"claim": sent.prompt}][1]
    requests = numbered(8)
    assert [each.data["claim"] for each in ask(*requests)] == [each.prompt for each in requests]


def test_ctrl_c_waits_for_the_answers_that_are_paid_for(llm):
    together, told = threading.Barrier(4, timeout=20), threading.Event()

    def slow(sent):
        if together.wait() == 0:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        told.wait(20)
        return GOOD

    llm.answer = slow
    meter = Meter(lambda text: told.set())
    with pytest.raises(Interrupted, match="are kept"), metered(meter), reported(meter):
        ask(*numbered(9))
    assert len(llm.received) == 4
    llm.answer = GOOD
    ask(*numbered(9))
    assert len(llm.received) == 9
