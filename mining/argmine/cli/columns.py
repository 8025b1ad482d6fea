"""Tables of plain text."""

from argmine.text.display import in_columns

__all__ = ["in_columns"]
