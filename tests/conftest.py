import gc
import os
import signal
from pathlib import Path
from uuid import uuid4

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from argmine.cli import cli
from tests.stand_in import StandIn

# Seeded, and with no deadline, so that a busy machine cannot fail a property.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"

# Containers often set this, and each process that a test starts would compile argmine anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A run in the background ignores Ctrl-C, and so would the processes that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """The libraries and the tests stay until the end, so the collector need not search them."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def shared():
    """The folder of public data and worked cases, which is not part of this repository."""
    if not SHARED.is_dir():
        pytest.skip("needs the public data in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def _own_state_folder(tmp_path_factory, monkeypatch):
    """The app remembers the user's place in each file. No test starts from another's."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.getbasetemp() / uuid4().hex))


@pytest.fixture(autouse=True)
def _no_language_model(monkeypatch):
    """No test reaches the server that its user has set up."""
    for name in ("URL", "MODEL", "KEY"):
        monkeypatch.delenv(f"ARGMINE_LLM_{name}", raising=False)


@pytest.fixture
def llm(_no_language_model, tmp_path_factory, monkeypatch):
    """A stand-in server, which the environment names, and an empty cache of answers."""
    server = StandIn()
    monkeypatch.setenv("ARGMINE_LLM_URL", server.url)
    monkeypatch.setenv("ARGMINE_LLM_MODEL", "stand-in")
    monkeypatch.setenv("ARGMINE_LLM_CACHE", str(tmp_path_factory.mktemp("answers")))
    yield server
    server.close()


@pytest.fixture
def run():
    """Call the command line in this process. The result has exit_code, stdout and stderr."""
    return lambda *args: CliRunner().invoke(cli, list(map(str, args)), catch_exceptions=False)
