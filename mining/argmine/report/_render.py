"""Filling the templates. Whatever is put into one stays text."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from argmine.reasoning.wording.prose import Label, Quote, Remark
from argmine.reasoning.wording.terms import MEANINGS
from argmine.text.display import printable_lines, shorten

_TEMPLATES = Path(__file__).with_name("templates")


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: printable_lines(value) if type(value) is str else value,
    )
    style, script = (
        (_TEMPLATES / name).read_text(encoding="utf-8") for name in ("report.css", "report.js")
    )
    environment.globals.update(
        style=Markup(style),
        # For a notebook, inside one rule, so that it reaches nothing else on the page.
        nested_style=Markup(style.partition("@media")[0].replace(":root", "&")),
        script=Markup(script),
        # The page's security policy lets this script run, and no other.
        script_hash=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
        meanings=MEANINGS,
        shorten=shorten,
    )
    environment.tests.update(
        quote=lambda part: isinstance(part, Quote),
        label=lambda part: isinstance(part, Label),
        remark=lambda part: isinstance(part, Remark),
    )
    return environment
