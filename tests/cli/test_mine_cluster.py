"""`mine --cluster`, against a real scheduler and two workers on the loopback address."""

import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from argmine import parallel
from argmine.errors import ArgmineError
from tests.stand_in import Reply
from tests.suggest.test_llm_runs import first_sentence

TEXT = "We should build the tram, because demand is high. Ergo it pays."
PATTERNS = "rules:\n  ours: {kind: reason, phrases: [ergo], premise_side: before}\n"
# A worker that can open nothing below the caller's folder, as if it had a disk of its own.
WORKER = """
import asyncio, sys
from distributed import Worker

def refuse(event, args):
    if event == "open" and str(args[0]).startswith(sys.argv[2]):
        raise FileNotFoundError(args[0])

async def main():
    options = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    async with Worker(sys.argv[1], nthreads=1, **options) as worker:
        await worker.finished()

sys.addaudithook(refuse)
asyncio.run(main())
"""


@contextmanager
def scheduler():
    # Dask serves its health page even with no dashboard: keep that on the loopback address too.
    options = {"dashboard": False, "dashboard_address": "127.0.0.1:0", "allowed_failures": 0}
    with LocalCluster(n_workers=0, host="127.0.0.1", scheduler_kwargs=options) as started:
        yield started.scheduler_address


@contextmanager
def workers(address, folder, hidden, environments):
    command = [sys.executable, "-c", WORKER, address, hidden]
    started = [subprocess.Popen(command, cwd=folder, env=os.environ | own) for own in environments]
    try:
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(len(started), timeout=120)
        yield
    finally:
        for worker in started:
            worker.kill()
            worker.wait()


@pytest.mark.cluster
def test_a_cluster_gives_the_same_results_without_the_callers_disk(run, tmp_path):
    (project := tmp_path / "project").mkdir()
    (project / "argmine.toml").write_text('[suggest]\npatterns = "cues.yaml"\n')
    (project / "cues.yaml").write_text(PATTERNS)
    for number in range(5):
        (project / f"{number}.txt").write_text(TEXT * number)  # the first is empty, and refused
    records = [json.dumps({"id": number, "text": TEXT}) for number in range(300)]
    (project / "r.jsonl").write_text("\n".join([*records[:70], "{", *records[70:]]))

    def results(*options):
        printed = run("mine", "--jsonl", project / "r.jsonl", *options)
        drafted = run("mine", project, "--out", project / "out", *options)
        drafts = {path.name: path.read_text() for path in (project / "out").glob("*.yaml")}
        for name in drafts:
            (project / "out" / name).unlink()
        return [(r.exit_code, r.stdout, r.stderr) for r in (printed, drafted)], drafts

    here = (printed, _), drafts = results()
    assert printed[1].count('"rule": "ours"') == 300
    assert ["rule: ours" in draft for draft in drafts.values()] == [True] * 4
    with scheduler() as address, workers(address, tmp_path, project, [{}, {}]):
        assert results("--cluster", address) == here
        with pytest.raises(FileNotFoundError):
            list(parallel.on_cluster(address, Path.read_text, [project / "cues.yaml"]))
        with pytest.raises(ArgmineError, match="workers died"):
            list(parallel.on_cluster(address, os._exit, [1]))


@pytest.mark.cluster
def test_workers_ask_a_model_with_their_own_keys_and_nothing_is_paid_for_twice(
    run, llm, tmp_path, monkeypatch
):
    (project := tmp_path / "project").mkdir()
    (project / "argmine.toml").write_text('language = "en"')
    for number in range(6):
        (project / f"{number}.txt").write_text(f"Ford {number} should close.\n")
    records = [json.dumps({"text": f"{'Now ' * number}Ford 1 is wet."}) for number in range(4)]
    (project / "r.jsonl").write_text("\n".join(records))
    monkeypatch.setenv("ARGMINE_LLM_KEY", "ours")
    # They know no server, and share no cache with each other or with the caller.
    environments = [
        {"ARGMINE_LLM_KEY": key, "ARGMINE_LLM_CACHE": str(tmp_path / key), "ARGMINE_LLM_URL": ""}
        for key in ("first", "second")
    ]
    in_pairs = threading.Barrier(2, timeout=60)  # so that each worker gets a part of the work

    def answer(sent, refused=None):
        in_pairs.wait()
        is_refused = sent.headers["authorization"] == f"Bearer {refused}"
        return Reply(status=401, body={}) if is_refused else first_sentence(sent.prompt)

    def mine(*arguments):
        """The result, and the key of each request that it took."""
        llm.received.clear()
        result = run("mine", *arguments, "--engine", "llm")
        return result, sorted(each.headers["authorization"].split()[1] for each in llm.received)

    with scheduler() as address, workers(address, tmp_path, project, environments):
        llm.answer = answer
        result, keys = mine(project, "--cluster", address)
        assert (result.exit_code, keys) == (0, ["first"] * 3 + ["second"] * 3)
        assert result.stderr.splitlines()[-1].startswith("Sent 6 requests: ")
        drafts = [(project / f"{number}.yaml").read_text() for number in range(6)]
        assert all(f"Ford {number} shuts." in each for number, each in enumerate(drafts))
        for where in ([], ["--cluster", address]):
            result, keys = mine(project, "--force", *where)
            assert (result.exit_code, keys) == (0, [])
            assert [(project / f"{number}.yaml").read_text() for number in range(6)] == drafts

        result, keys = mine("--jsonl", project / "r.jsonl", "--cluster", address)
        starts = [json.loads(line)["statements"][0]["start"] for line in result.stdout.splitlines()]
        assert (starts, set(keys)) == ([0, 4, 8, 12], {"first", "second"})

        # A wrong key ends the run. The answer that the other worker got is counted and kept.
        two = [project / "0.txt", project / "1.txt", "--force", "--llm-model", "another"]
        llm.answer = lambda sent: answer(sent, refused="second")
        result, keys = mine(*two, "--cluster", address)
        *_, sent, refusal = result.stderr.splitlines()
        assert (result.exit_code, keys) == (1, ["first", "second"])
        assert sent.startswith("Sent 1 request: ")
        assert refusal.startswith("On the worker tcp://127.0.0.1:")
        assert "(401)" in refusal
        llm.answer = lambda sent: first_sentence(sent.prompt)
        result, keys = mine(*two, "--cluster", address)
        assert (result.exit_code, len(keys)) == (0, 1)


def test_a_cluster_without_workers_is_reported(monkeypatch):
    monkeypatch.setattr(parallel, "WORKER_SECONDS", 0.2)
    with scheduler() as address, pytest.raises(ArgmineError, match="has no worker"):
        list(parallel.on_cluster(address, abs, [1]))


def test_an_unreachable_cluster_is_reported_and_nothing_is_written(run, tmp_path, monkeypatch):
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 0.3)
    (tmp_path / "a.txt").write_text(TEXT)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))  # and never listens
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        result = run("mine", tmp_path, "--cluster", address)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{address}: no Dask scheduler answers")
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_without_dask_the_extra_is_named(run, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    (tmp_path / "a.txt").write_text(TEXT)
    assert "argmine[cluster]" in run("mine", tmp_path, "--cluster", "unused").stderr
