"""Annotate the arguments in a text, and compute what they establish.

What this module exports is the public API. Everything else may change between releases.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from argmine.api import export, extensions, load, reading, save, validate
    from argmine.document.findings import Finding
    from argmine.document.model import Candidate, Connector, Document, Reading, Stance, Statement
    from argmine.errors import ArgmineError

__all__ = [
    "ArgmineError",
    "Candidate",
    "Connector",
    "Document",
    "Finding",
    "Reading",
    "Stance",
    "Statement",
    "export",
    "extensions",
    "load",
    "reading",
    "save",
    "validate",
]
_HOMES = {"Finding": "document.findings", "ArgmineError": "errors"}


def __getattr__(name: str) -> Any:
    # Loaded on first use, because the command line imports this package just to print its help.
    if name not in __all__:
        raise AttributeError(f"module 'argmine' has no attribute '{name}'")
    home = _HOMES.get(name) or ("document.model" if name[0].isupper() else "api")
    return getattr(import_module(f"argmine.{home}"), name)


def __dir__() -> list[str]:
    return __all__
