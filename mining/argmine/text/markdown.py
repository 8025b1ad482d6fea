"""Markdown's blocks, and what its front matter says of a text."""

from functools import cache
from typing import TYPE_CHECKING, Any

import yaml

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LONGEST_FRONT_MATTER = 20_000  # characters


def blocks(text: str) -> list["Token"]:
    """The blocks of a text, each with its lines in `map`. What is inside a line is not parsed."""
    return _parser().parse(text)


def front_matter(text: str) -> dict[str, str]:
    """The metadata that a text opens with, by key in lower case. A list becomes one line."""
    opening = blocks(text[:_LONGEST_FRONT_MATTER]) if text.startswith("---") else []
    fields = metadata(opening[0]) if opening and opening[0].type == "front_matter" else {}
    return {key.lower(): _one_line(value) for key, value in fields.items()}


def _one_line(value: object) -> str:
    """A value, or a list of them. An author may be a mapping with a name."""
    items = value if isinstance(value, list) else [value]
    names = (item.get("name") if isinstance(item, dict) else item for item in items)
    return ", ".join(" ".join(name.split()) for name in names if isinstance(name, str))


def metadata(block: "Token") -> dict[str, Any]:
    """The fields of a front matter block, as typed. Prose between two rules has none."""
    try:
        fields = yaml.load(block.content[:_LONGEST_FRONT_MATTER], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        # People leave a colon in a title unquoted, which YAML refuses.
        pairs = (line.partition(": ") for line in block.content.splitlines())
        return {key: value.strip() for key, _, value in pairs if value and key.isidentifier()}
    return fields if isinstance(fields, dict) else {}


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    parser = MarkdownIt("commonmark", {"inline_definitions": True})
    return parser.enable("table").disable("inline").use(front_matter_plugin)
