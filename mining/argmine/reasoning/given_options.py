"""The reasoning options that a program gives, checked and laid over a project's settings."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from numbers import Real
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError, did_you_mean
from argmine.reasoning.options import Options, options_from, options_from_data
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.side_files import SideFile

_DEFAULTS = {each.name: each.default for each in fields(Options)}


def options_of(file: AnnotationFile, given: Mapping[str, Any]) -> Options:
    """None leaves a setting as it is, and a dict changes only the keys that it has."""
    check_option_names(given)
    settings, overrides = file.settings, {}
    for name, value in given.items():
        default = _DEFAULTS[name]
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
    for name in names:
        if name not in _DEFAULTS:
            remedy = did_you_mean(name, _DEFAULTS) or f" Use one of {', '.join(_DEFAULTS)}."
            raise ArgmineError(f"there is no option '{name}'.{remedy}")
