"""Rows with a cursor on one of them."""

from collections.abc import Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")

# In characters. No screen shows more, and styling what is cut off anyway is slow.
WIDEST_ROW = 400


class Listing(Generic[Item]):
    def __init__(self, rows: Sequence[Item] = ()) -> None:
        self.rows, self.cursor = rows, 0

    @property
    def row(self) -> Item | None:
        return self.rows[self.cursor] if self.rows else None

    def move_to(self, position: int) -> None:
        self.cursor = max(0, min(position, len(self.rows) - 1))
