"""Reading a release as its users would, with nothing of argmine's."""

import json


def contents(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def lines_of(folder):
    """Each document's line by its ID, with the name of its file under "file"."""
    return {
        (line := json.loads(each))["id"]: line | {"file": path.stem}
        for path in sorted(folder.glob("*.jsonl"))
        for each in path.read_text("utf-8").splitlines()
    }


def card_of(folder):
    return (folder / "README.md").read_text("utf-8")
