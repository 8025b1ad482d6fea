"""Where evidence comes from. Three reports of one trial are one piece of evidence."""

from collections.abc import Iterable

from argmine.document.model import Statement


def origin_key(origin: str) -> str:
    """An origin as origins are compared: whatever their case and spacing."""
    return "".join(origin.casefold().split())


def origins_in(statements: Iterable[Statement]) -> list[str]:
    """The distinct origins, each as it was first written."""
    found: dict[str, str] = {}
    for statement in statements:
        if key := origin_key(statement.origin):
            found.setdefault(key, statement.origin)
    return list(found.values())
