"""Filling the templates. Whatever is put into one stays text."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from argmine.document.qualified import local_id
from argmine.document.voices import is_analysts
from argmine.reasoning.wording.prose import Label, Quote, Remark
from argmine.reasoning.wording.terms import LINK_OUTCOMES, MEANINGS
from argmine.text.display import counted, printable_lines, shorten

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
    script = _joined("outline.js", "search.js", "places.js", "report.js")
    environment.globals.update(
        style=Markup(_joined("parts.css", "page.css", "print.css")),
        # For a notebook, inside one rule, so that it reaches nothing else on the page.
        nested_style=Markup(_joined("parts.css").replace(":root", "&")),
        script=Markup(script),
        # The page's security policy lets this script run, and no other.
        script_hash=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
        meanings=MEANINGS,
        link_outcomes=LINK_OUTCOMES,
        counted=counted,
        is_analysts=is_analysts,
        local_id=local_id,
        shorten=shorten,
    )
    environment.tests.update(
        quote=lambda part: isinstance(part, Quote),
        label=lambda part: isinstance(part, Label),
        remark=lambda part: isinstance(part, Remark),
    )
    return environment


def _joined(*names: str) -> str:
    return "\n".join((_TEMPLATES / name).read_text(encoding="utf-8") for name in names)
