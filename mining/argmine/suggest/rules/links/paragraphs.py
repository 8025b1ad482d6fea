"""Where paragraphs begin and end."""

from argmine.text.paragraphs import paragraphs

__all__ = ["paragraphs"]
