"""Markup in a file that is read as plain text."""

import re
from collections.abc import Iterator
from pathlib import Path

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


def markup_notices(text: str, path: Path) -> Iterator[str]:
    suffix = path.suffix.lower()
    for name, suffixes, sign, pandoc in _UNREAD:
        # Markdown may quote any of them.
        if suffix in suffixes or (suffix != ".md" and re.search(sign, text[:_LOOKED_AT], re.M)):
            convert = f"pandoc -f {pandoc} -t plain --wrap=none {path.name} -o NAME.txt"
            remedy = f"Convert it first: {convert}" if pandoc else "Copy its text into a .txt file."
            yield f"{path}: this looks like {name}, whose markup will be read as words. {remedy}"
            return
