import itertools
import multiprocessing
import os
import time

import pytest

from argmine.errors import ArgmineError
from argmine.parallel import cores, in_parallel


def test_a_limit_on_the_cores_is_kept(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # joblib reads it beside a container's quota
    assert cores() == 1
    assert set(in_parallel(lambda _: os.getpid(), range(100))) == {os.getpid()}


def test_a_worker_that_dies_is_reported():
    with pytest.raises(ArgmineError, match="worker process died"):
        list(in_parallel(os._exit, [1, 1], workers=2))


def test_stopping_early_ends_the_jobs_that_are_running():
    others = set(multiprocessing.active_children())
    results = in_parallel(time.sleep, [0, 3600, 3600, 3600], workers=2)
    next(results)
    results.close()
    assert set(multiprocessing.active_children()) <= others


def test_results_keep_their_order_up_to_an_error():
    results = in_parallel(int, [*map(str, range(99)), "x", "1"], workers=2)
    assert [next(results) for _ in range(99)] == list(range(99))
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = itertools.count()
    results = in_parallel(abs, numbers, workers=2)
    assert list(itertools.islice(results, 600)) == list(range(600))
    results.close()
    assert next(numbers) <= 1200


def test_each_call_has_workers_in_the_present_folder(tmp_path, monkeypatch):
    for folder in (tmp_path.parent, tmp_path):
        monkeypatch.chdir(folder)
        assert set(in_parallel(os.path.realpath, "..", workers=2)) == {str(folder.resolve())}
