"""The export under its former name, until the app has changed over."""

from argmine.api import export

__all__ = ["export"]
