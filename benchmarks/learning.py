"""The memory that `argmine learn` takes on 2,000 small files, which must stay under 500 MB.

python benchmarks/learning.py

The files are the 400 AbstRCT abstracts of ../shared, five times over. Each copy has a text of its
own, and a decided candidate, so that spaCy is loaded too.
"""

import argparse
import re
import resource
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from suggestions import DATA, argmine, as_document, records

from argmine.document.model import Candidate
from argmine.document.spans import pointing_at
from argmine.storage.annotation_file import new_file

FILES = 2000
MOST_MEGABYTES = 500


def write_files(folder):
    abstracts = records("links_abstrct.train") + records("links_abstrct")
    for number in range(FILES):
        record = abstracts[number % len(abstracts)]
        text, source = f"{record['text']} Copy {number}.", folder / f"{number}.txt"
        word = re.search(r"\w+", text).span()
        cue = pointing_at(text, Candidate(disposition="no_argument"), (word,))
        document = replace(as_document({**record, "text": text}, source.name), candidates=(cue,))
        source.write_bytes(text.encode())
        path = source.with_suffix(".yaml")
        path.write_bytes(new_file(path, document).to_bytes())


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    if not DATA.is_dir():
        print("Skipped: this needs the public data in ../shared.")
        return 0
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder))
        argmine("learn", folder, "--out", Path(folder, "model.json"))
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{FILES:,} files: {megabytes:.0f} MB, {usage.ru_utime + usage.ru_stime:.0f} s of CPU")
    return int(megabytes > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
