"""The ways to narrow the table of step 5 down to some statements."""

from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from argmine.document.model import Document
from argmine_tui.state.verdicts import Verdicts


class Table(NamedTuple):
    """The verdicts of each reading, now and before the last edit."""

    document: Document
    now: Mapping[str, Verdicts]
    earlier: Mapping[str, Verdicts]
    main_claims: Container[str] = ()

    def statuses(self, id: str) -> set[str]:
        return {each.statuses[id] for each in self.now.values() if id in each.statuses}

    def changes(self, id: str) -> dict[str, str]:
        """The former status in each reading where that has changed, or "absent"."""
        changes: dict[str, str] = {}
        for name, now in self.now.items():
            # A new reading starts as a copy of the main one.
            earlier = self.earlier.get(name) or self.earlier.get(self.document.main_reading)
            is_known = earlier and not (earlier.refusal or now.refusal)
            if earlier and is_known and earlier.statuses.get(id) != now.statuses.get(id):
                changes[name] = earlier.statuses.get(id, "absent")
        return changes


ALL, CHANGED, CRUXES = "everything", "changed by the last edit", "cruxes"

FILTERS: Mapping[str, Callable[[Table, str], object]] = {
    ALL: lambda table, id: True,
    "main claims": lambda table, id: id in table.main_claims,
    "not accepted": lambda table, id: table.statuses(id) - {"accepted"},
    "differing between readings": lambda table, id: len(table.statuses(id)) > 1,
    CHANGED: Table.changes,
    CRUXES: lambda table, id: False,
}
