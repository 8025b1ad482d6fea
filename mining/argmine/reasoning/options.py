"""The choices that a verdict depends on, with their defaults."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, is_dataclass, replace
from numbers import Real
from pathlib import Path
from typing import Any, Literal, get_args

from argmine.dung import SEMANTICS, Semantics
from argmine.errors import ArgmineError, did_you_mean
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.project import SETTINGS_FILE, Settings
from argmine.storage.side_files import SideFile

FrameworkKind = Literal["structured", "claims"]
Preference = Literal["last_link", "weakest_link", "lexicographic"]
SetComparison = Literal["elitist", "democratic"]
Aggregate = Literal["sum", "top", "independent"]
Axis = Literal["methodology", "review", "sample_size", "uncertainty", "year"]

AXES: tuple[Axis, ...] = get_args(Axis)
CHOICES: Mapping[str, tuple[str, ...]] = {
    "semantics": SEMANTICS,
    "framework": get_args(FrameworkKind),
    "preference": get_args(Preference),
    "set_comparison": get_args(SetComparison),
    "aggregate": get_args(Aggregate),
}
_METHODOLOGY = {"measured": 1.0, "derived": 0.75, "estimated": 0.5, "assumed": 0.25}
_REVIEW = {"peer_reviewed": 1.0, "preprint": 0.5, "informal": 0.25}


@dataclass(frozen=True)
class EvidenceScale:
    """How each axis of a statement's evidence is mapped to 0..1."""

    full_sample_size: float = 1e6
    half_uncertainty: float = 0.1
    first_year: float = 1950.0
    last_year: float = 2050.0
    methodology: Mapping[str, float] = field(default_factory=_METHODOLOGY.copy, hash=False)
    review: Mapping[str, float] = field(default_factory=_REVIEW.copy, hash=False)
    weights: Mapping[Axis, float] = field(
        default_factory=lambda: dict.fromkeys(AXES, 1.0), hash=False
    )
    order: tuple[Axis, ...] = AXES  # for the lexicographic preference

    def __post_init__(self) -> None:
        if self.first_year >= self.last_year:
            raise ArgmineError(
                f"first_year is {self.first_year:g}. Put it before last_year, {self.last_year:g}."
            )


@dataclass(frozen=True)
class Standards:
    """The thresholds of the two highest proof standards."""

    clear_pro: float = 0.6
    clear_margin: float = 0.3
    reasonable_doubt: float = 0.1


@dataclass(frozen=True)
class Options:
    """The options that the functions which reason take by name, each with its default.

    >>> import argmine
    >>> argmine.explain(argmine.example(), "S1").options == argmine.Options()
    True
    """

    semantics: Semantics = "grounded"
    framework: FrameworkKind = "structured"
    preference: Preference = "last_link"
    set_comparison: SetComparison = "elitist"
    min_confidence: float = 0.5
    evidence: EvidenceScale = EvidenceScale()
    # Only `weigh` reads these two.
    aggregate: Aggregate = "sum"
    standards: Standards = Standards()

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise ArgmineError(f"{name} is '{value}'. Use one of {', '.join(choices)}.")
        if not 0 <= self.min_confidence <= 1:
            raise ArgmineError(f"min_confidence is {self.min_confidence}. Keep it from 0 to 1.")


DEFAULTS = Options()


def options_from(settings: Settings, **overrides: Any) -> Options:
    """The `[reasoning]` table of the settings, under each override that is not None."""
    try:
        options = options_from_data(settings.table("reasoning"))
    except ArgmineError as error:
        raise ArgmineError(f"{error}", settings.folder / SETTINGS_FILE) from None
    return replace(options, **{k: v for k, v in overrides.items() if v is not None})


def options_from_data(data: Mapping[str, Any]) -> Options:
    """Options from a table that fits the settings schema. What it leaves out has its default."""
    values = _merged(asdict(DEFAULTS), data)
    values["evidence"] = EvidenceScale(**values["evidence"])
    values["standards"] = Standards(**values["standards"])
    return Options(**values)


def _merged(defaults: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Each value takes the type of its default, so that 1 and 1.0 give the same proof."""
    merged = dict(defaults)
    for name, value in given.items():
        default = defaults[name]
        merged[name] = (
            _merged(default, value) if isinstance(default, dict) else type(default)(value)
        )
        # TOML has nan, and a schema's bounds let it through.
        if isinstance(value, float) and not math.isfinite(value):
            raise ArgmineError(f"{name} is {value}. Give it a number.")
    return merged


# The reasoning options that a program gives, checked and laid over a project's settings.


def options_of(file: AnnotationFile, given: Mapping[str, Any]) -> Options:
    """None leaves a setting as it is, and a dict changes only the keys that it has."""
    check_option_names(given)
    settings, overrides = file.settings, {}
    for name, value in given.items():
        default = getattr(DEFAULTS, name)
        if value is None:
            continue
        if isinstance(default, float):
            if not isinstance(value, Real):
                raise ArgmineError(f"{name} is {value!r}. Give a number.")
            value = float(value)
        elif is_dataclass(default) and not isinstance(value, type(default)):
            SideFile(Path("options"), {"reasoning": {name: value}}).check("settings")
            table = settings.table("reasoning").get(name, {}) | value
            value = getattr(options_from_data({name: table}), name)
        overrides[name] = value
    return options_from(settings, **overrides)


def check_option_names(names: Iterable[str]) -> None:
    known = vars(DEFAULTS)
    for name in names:
        if name not in known:
            remedy = did_you_mean(name, known) or f" Use one of {', '.join(known)}."
            raise ArgmineError(f"there is no option '{name}'.{remedy}")
