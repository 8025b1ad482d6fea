"""`mine --cluster`, against a real scheduler and two workers on the loopback address."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from argmine import parallel
from argmine.errors import ArgmineError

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
def workers(address, count, folder, hidden):
    command = [sys.executable, "-c", WORKER, address, hidden]
    started = [subprocess.Popen(command, cwd=folder) for _ in range(count)]
    try:
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=120)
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
    with scheduler() as address, workers(address, 2, tmp_path, project):
        assert results("--cluster", address) == here
        with pytest.raises(FileNotFoundError):
            list(parallel.on_cluster(address, Path.read_text, [project / "cues.yaml"]))
        with pytest.raises(ArgmineError, match="workers died"):
            list(parallel.on_cluster(address, os._exit, [1]))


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
