"""Qualified IDs: in a debate, the entry S1 of the document `reply` is called `reply:S1`."""

SEPARATOR = ":"


def qualified(key: str, id: str) -> str:
    return f"{key}{SEPARATOR}{id}"


def key_of(id: str) -> str:
    """The key of the document that an entry comes from. It is empty for a file's own entry."""
    return id.rpartition(SEPARATOR)[0]


def local_id(id: str) -> str:
    """The ID that an entry has in its own document."""
    return id.rpartition(SEPARATOR)[2]
