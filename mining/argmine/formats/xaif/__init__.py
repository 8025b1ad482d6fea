"""The Argument Interchange Format: xAIF, as OVA3 saves it."""

from argmine.formats.xaif._read import read, recognises
from argmine.formats.xaif._write import write

__all__ = ["read", "recognises", "write"]
