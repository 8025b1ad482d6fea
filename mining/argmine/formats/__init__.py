"""Other tools' formats: a module or a package for each, named here and entered in `registry`."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from argmine.formats import aifdb as aifdb
    from argmine.formats import argdown as argdown
    from argmine.formats import arguebuf as arguebuf
    from argmine.formats import atip as atip
    from argmine.formats import brat as brat
    from argmine.formats import cdcp as cdcp
    from argmine.formats import csv as csv
    from argmine.formats import doccano as doccano
    from argmine.formats import dot as dot
    from argmine.formats import frameworks as frameworks
    from argmine.formats import html as html
    from argmine.formats import inception as inception
    from argmine.formats import labelstudio as labelstudio
    from argmine.formats import mermaid as mermaid
    from argmine.formats import microtext as microtext
    from argmine.formats import ova as ova
    from argmine.formats import prodigy as prodigy
    from argmine.formats import propstore as propstore
    from argmine.formats import spacy as spacy
    from argmine.formats import xaif as xaif
else:

    def __getattr__(name):
        """Import a format when it is first used, so that one export does not load them all."""
        if not find_spec(f"{__name__}.{name}"):
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        return import_module(f"{__name__}.{name}")
