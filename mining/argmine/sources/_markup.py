"""Markup in a file that is read as plain text."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from argmine.sources._extraction import metadata

# Each kind, with its suffixes, what gives it away, and pandoc's name for it.
_UNREAD = (
    (
        "LaTeX",
        (".tex", ".ltx"),
        r"^\s*\\(?:documentclass|usepackage|begin|(?:sub)*section)\b",
        "latex",
    ),
    ("reStructuredText", (".rst",), r"^\.\. [a-z-]+::", "rst"),
    ("Org", (".org",), r"^#\+(?i:title|author|begin_)", "org"),
    ("MediaWiki", (".wiki", ".mediawiki"), r"^(==+)[^=\n]+\1$[\s\S]{0,2000}\[\[", "mediawiki"),
    ("Typst", (".typ",), r"^#(?:set|show|import) ", "typst"),
    ("a Jupyter notebook", (".ipynb",), r'\A\{\s*"cells"', "ipynb"),
    ("AsciiDoc", (".adoc", ".asciidoc"), r"\A= \S.*\n(?:.*\n)?:\w+:", ""),
    ("a web archive", (".mht", ".mhtml"), r"^Content-Type: multipart/related", ""),
    ("subtitles", (".srt", ".vtt"), r"^\d\d:\d\d[:.,\d]+ --> ", ""),
    ("XML", (".xml",), r"\A\s*<\?xml\b", ""),
    ("JSON", (".json", ".jsonl"), r'\A\s*\[?\s*\{\s*"[^"\n]*"\s*:', ""),
)
MARKUP_SUFFIXES = tuple(
    suffix for _, suffixes, _, pandoc in _UNREAD if pandoc for suffix in suffixes
)
_LOOKED_AT = 20_000
_FRONT_MATTER = re.compile(r"---\n(.*?)\n(?:---|\.\.\.)\n", re.DOTALL)


def markup_notices(text: str, path: Path) -> Iterator[str]:
    suffix = path.suffix.lower()
    for name, suffixes, sign, pandoc in _UNREAD:
        # Markdown may quote any of them.
        if suffix in suffixes or (suffix != ".md" and re.search(sign, text[:_LOOKED_AT], re.M)):
            convert = f"pandoc -f {pandoc} -t plain --wrap=none {path.name} -o NAME.txt"
            remedy = f"Convert it first: {convert}" if pandoc else "Copy its text into a .txt file."
            yield f"{path}: this looks like {name}, whose markup will be read as words. {remedy}"
            return


def front_matter(text: str) -> dict[str, str]:
    """The title, author and date in the YAML at the top of a Markdown text."""
    block = _FRONT_MATTER.match(text, 0, _LOOKED_AT)
    try:
        values = yaml.load(block[1], yaml.BaseLoader) if block else None
    except (yaml.YAMLError, RecursionError):
        return {}
    if not isinstance(values, dict):
        return {}
    return metadata(**{name: _words(values.get(name)) for name in ("title", "author", "date")})


def _words(value: object) -> str:
    """A value, or a list of them, as one text. An author may be a mapping with a name."""
    items = value if isinstance(value, list) else [value]
    names = (item.get("name") if isinstance(item, dict) else item for item in items)
    return ", ".join(name for name in names if isinstance(name, str))
