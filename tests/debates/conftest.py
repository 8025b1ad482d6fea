import shutil

import pytest

from argmine.resources import DATA


@pytest.fixture
def project(tmp_path, monkeypatch):
    """The current folder, with the editorial, the reply and their debate in it."""
    for name in ("editorial", "reply", "debate"):
        for part in (f"corpora/{name}.txt", f"annotations/{name}.yaml"):
            if (DATA / part).exists():
                (tmp_path / part).parent.mkdir(exist_ok=True)
                shutil.copyfile(DATA / part, tmp_path / part)
    monkeypatch.chdir(tmp_path)
    return tmp_path
