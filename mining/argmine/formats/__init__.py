"""Other tools' formats: a module or a package for each, listed here and in `registry`."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "argdown",
    "atip",
    "brat",
    "csv",
    "dot",
    "frameworks",
    "html",
    "inception",
    "mermaid",
    "microtext",
    "propstore",
    "xaif",
]

if not TYPE_CHECKING:  # mypy finds the modules by `__all__`, and must not excuse other names

    def __getattr__(name):
        """Import a format when it is first used, so that one export does not load them all."""
        if name not in __all__:
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        return import_module(f"{__name__}.{name}")
