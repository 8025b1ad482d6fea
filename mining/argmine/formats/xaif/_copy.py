"""A comment in the text, for what verdicts need. OVA drops our key, but keeps the text's HTML."""

import json
import re
import zlib
from typing import Any

from argmine.errors import ArgmineError
from argmine.storage.annotation_file import SIZE_LIMIT

# Compressed and in hexadecimal, so that a browser finds nothing in it to rewrite.
_COMMENT = re.compile("<!--argmine ([0-9a-f]*+)-->")


def as_comment(data: Any) -> str:
    return f"<!--argmine {zlib.compress(json.dumps(data).encode()).hex()}-->"


def has_copy(markup: str) -> bool:
    return "<!--argmine " in markup


def copy_in(markup: str) -> Any:
    if len(found := set(_COMMENT.findall(markup))) > 1:
        raise ArgmineError("several exports were loaded into one analysis")
    try:
        # What is over the limit is cut off, and so is no JSON.
        return json.loads(
            zlib.decompressobj().decompress(bytes.fromhex("".join(found)), SIZE_LIMIT)
        )
    except (ValueError, RecursionError, zlib.error):
        raise ArgmineError("its copy in the text is damaged") from None
