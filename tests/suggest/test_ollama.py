"""A real Ollama with a tiny model, whose answers fit the schema and make no sense.

`.ci/ollama` starts the server, makes its two models, and runs these tests.
"""

import os
from dataclasses import replace

import pytest

import argmine
from argmine.suggest.engine import LlmOptions
from argmine.suggest.llm.asking import Fault
from argmine.suggest.llm.server import asker_for
from tests.suggest.test_llm_server import REQUEST

pytestmark = pytest.mark.ollama
TEXT = "We should close the ford, because it floods every winter.\n"


@pytest.fixture
def url(tmp_path, monkeypatch):
    monkeypatch.setenv("ARGMINE_LLM_CACHE", str(tmp_path / "answers"))
    return f"http://{os.environ['OLLAMA_HOST']}/v1"


@pytest.fixture
def mine(run, url, tmp_path):
    (text := tmp_path / "ford.txt").write_text(TEXT)
    return lambda model: run("mine", text, "--force", "--llm-url", url, "--llm-model", model)


def test_a_text_is_drafted_once(mine, tmp_path):
    first = mine("smol-8192")
    assert first.exit_code == 0, first.stderr
    assert os.environ["OLLAMA_HOST"] in first.stderr.splitlines()[0]
    assert "tokens in" in first.stderr
    draft = argmine.load(tmp_path / "ford.yaml")
    assert draft.drafted_by == ("llm: smol-8192",)
    errors = {each.code for each in argmine.validate(draft) if each.severity == "error"}
    assert errors <= {"open-proposal", "open-candidate"}
    assert "Sent no request" in mine("smol-8192").stderr


def test_a_cut_prompt_is_noticed(mine):
    assert Fault.PROMPT_CUT in mine("smol-1024").stderr


@pytest.mark.parametrize(("sentences", "is_cut"), [(50, False), (85, True), (300, True)])
def test_so_is_a_slight_cut_and_a_whole_prompt_is_taken_as_whole(url, sentences, is_cut):
    request = replace(REQUEST, prompt=TEXT * sentences, answer_limit=20)
    [answer] = asker_for(LlmOptions(url, "smol-1024")).ask([request])
    assert (answer.fault is Fault.PROMPT_CUT) == is_cut


def test_an_unknown_model_is_named(mine):
    result = mine("nonesuch")
    assert result.exit_code == 1
    assert "offers you the model 'nonesuch'" in result.stderr
