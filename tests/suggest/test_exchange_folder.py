"""The exchange folder, with replies as people paste and save them."""

import json
import re
from dataclasses import replace

import pytest

from argmine.suggest.engine import LlmOptions
from argmine.suggest.llm.asking import AwaitedError, Fault, require_answered
from argmine.suggest.llm.server import asker_for
from tests.suggest.test_llm_server import REQUEST

GOOD = {"claim": "Schließt die „Furt“."}
JSON = json.dumps(GOOD, ensure_ascii=False, indent=2)


@pytest.fixture
def ask(tmp_path):
    return lambda request=REQUEST: asker_for(LlmOptions(exchange=tmp_path)).ask([request])[0]


@pytest.fixture
def page(ask, tmp_path):
    ask()
    return next(tmp_path.glob("claim-*.request.md"))


def save(page, data, ending=".answer.txt"):
    path = page.with_name(page.name.replace(".request.md", ending))
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def test_a_request_is_complete_in_itself_and_is_awaited(ask, page):
    for part in (REQUEST.instructions, REQUEST.prompt, '"claim":{"type":"string"}'):
        assert part in page.read_text()
    with pytest.raises(AwaitedError, match="1 request awaits") as caught:
        require_answered([ask(), ask()])
    assert str(page) in str(caught.value)


@pytest.mark.parametrize(
    ("data", "ending"),
    [
        (f"Sure!\n\n```json\n{JSON}\n```\n\nShall I go on?", ".answer.txt"),
        (f"json\nCopy code\n{JSON}".replace("\n", "\r\n").encode("utf-8-sig"), ".answer.txt.txt"),
        (JSON.encode("utf-16"), ".answer.json"),
        (JSON.encode("windows-1252"), ".request.answer.TXT"),
    ],
)
def test_a_reply_is_read_however_it_was_saved(ask, page, data, ending):
    save(page, data, ending)
    assert (ask().fault, ask().data) == (None, GOOD)


def test_the_whole_chat_may_be_saved_even_over_the_request(ask, page):
    page.write_text(f"You said:\n{page.read_text()}\nThe chat said:\n{JSON}")
    assert ask().data == GOOD


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "holds no reply"),
        ("I cannot help with that.", "no JSON object"),
        ("{\\rtf1\\ansi \\{", "rich text"),
        ("{“claim”: “x”}", "curly"),
        ('{"claim": "a "b" c"}', "line 1"),
        ('{"request": "0123456789", "claim": "x"}', "another request"),
    ],
)
def test_a_slip_in_saving_is_named_and_the_file_is_kept(ask, page, text, words):
    path = save(page, text)
    assert ask().fault is Fault.AWAITED
    assert words in ask().detail
    assert str(path) in ask().detail
    assert path.read_text() == text


# As for a chat's draft: nothing is required, so each entry would pass for a whole answer.
LAX = replace(REQUEST, schema={"type": "object", "properties": {"links": {}, "readings": {}}})
DRAFT = {"links": [{"id": "L_1"}, {"id": "L2"}], "readings": [{"drop": ["L2"], "links": []}]}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("_", "\\_"),
        ('"L_1"}', '"L_1",\n\t}'),
        (": ", ":\xa0"),
        ("]}]}", ']}]} I left out {"id": "L3"}.'),
        ('{"links": [{', '{"links": [{"id" 1}]} Sorry: {"links": [{'),
    ],
)
def test_an_entry_is_not_taken_for_the_whole_reply(ask, tmp_path, old, new):
    ask(LAX)
    save(next(tmp_path.glob("*.md")), json.dumps(DRAFT).replace(old, new))
    assert (ask(LAX).fault, ask(LAX).data) == (None, DRAFT)


def test_a_broken_reply_is_named_though_entries_of_it_are_whole(ask, tmp_path):
    ask(LAX)
    save(next(tmp_path.glob("*.md")), json.dumps(DRAFT).replace("L_1", 'a "b" c'))
    assert ask(LAX).fault is Fault.AWAITED
    assert "line 1" in ask(LAX).detail


def test_the_faults_of_the_model_go_to_the_engine(ask, page):
    save(page, JSON[:-6])
    assert ask().fault is Fault.ANSWER_CUT
    for reply in ('{"claim": 3}', '{"claim": 3,}'):
        save(page, reply)
        assert (ask().fault, ask().data) == (Fault.MALFORMED, {"claim": 3})


def test_an_answer_serves_only_the_request_that_it_was_for(ask, page):
    [mark] = re.findall(r'"const":"(\w+)"', page.read_text())
    save(page, json.dumps({"request": mark, **GOOD}))
    assert ask().data == ask(replace(REQUEST, name="renamed")).data == GOOD
    assert ask(replace(REQUEST, prompt="We should keep the ford.")).fault is Fault.AWAITED
