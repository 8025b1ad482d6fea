"""Dung's abstract argumentation: frameworks, and their extensions under seven semantics."""

from argmine.dung.framework import (
    SEMANTICS,
    Extension,
    Framework,
    Label,
    Semantics,
    grounded_labelling,
)
from argmine.dung.solver import Solver, in_full
from argmine.dung.stopping import SolverTimeoutError

__all__ = [
    "SEMANTICS",
    "Extension",
    "Framework",
    "Label",
    "Semantics",
    "Solver",
    "SolverTimeoutError",
    "grounded_labelling",
    "in_full",
]
