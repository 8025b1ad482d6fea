"""How many proposals in two court opinions end at a full stop inside a sentence.

People marked the sentences (Savelka, Walker, Grabmair and Ashley 2017). The rules were developed
on Kent, and only measured on Tinker.
"""

import argparse
import json
import sys
from pathlib import Path

import argmine

OPINIONS = Path(__file__).parents[2] / "shared" / "cases" / "opinions"
TARGET = 0.02


def ends_inside(text, end, sentences):
    """Does a proposal end at a full stop, where its sentence has more words to come?"""
    at_a_stop = text.startswith(".", end) or text[:end].rstrip("\"'”’) ").endswith(".")
    rest = next((text[end:stop] for start, stop in sentences if start < end < stop), "")
    return at_a_stop and any(map(str.isalpha, rest))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["kent", "tinker"])
    names = parser.parse_args().names
    if not OPINIONS.is_dir():
        print("Skipped: this needs the public data in ../shared.")
        return 0
    shares = []
    for name in names:
        text = (OPINIONS / f"{name}.txt").read_text(encoding="utf-8")
        sentences = json.loads((OPINIONS / f"{name}.sentences.json").read_text())
        ends = [each.at[-1][1] for each in argmine.mine(text).statements.values()]
        wrong = sum(ends_inside(text, end, sentences) for end in ends)
        shares.append(wrong / len(ends))
        print(f"{name}: {wrong} of {len(ends)} proposals, {shares[-1]:.1%} (target {TARGET:.0%})")
    return int(max(shares) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
