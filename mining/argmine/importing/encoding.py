"""A guessed encoding is always announced."""

from pathlib import Path

from argmine.text.source import Decoded


def guess_notices(decoded: Decoded, path: Path) -> tuple[str, ...]:
    notice = f"{path}: read as {decoded.encoding}. If that is wrong, name another with --encoding."
    return (notice,) if decoded.guessed else ()
