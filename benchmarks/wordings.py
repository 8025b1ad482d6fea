"""How much of a draft of a long essay must be changed: its bounds, and its wordings.

    python benchmarks/wordings.py

It compares the proposals for two essays in ../shared with their annotations, which are
model-labelled and cover only a part of each text.
"""

import argparse
import re
import runpy
import sys
from difflib import SequenceMatcher
from pathlib import Path

import argmine

SHARED = Path(__file__).parents[2] / "shared"
ESSAYS = SHARED / "cases" / "federalist"


def words(wording):
    return re.findall(r"\w+", wording.lower())


def words_to_type(proposed, wanted):
    blocks = SequenceMatcher(None, proposed, wanted, autojunk=False).get_matching_blocks()
    return len(wanted) - sum(block.size for block in blocks)


def figures(name, trim):
    text = (ESSAYS / f"{name}.txt").read_text(encoding="utf-8")
    proposals = argmine.mine(text, language="en").statements.values()
    labelled = [s for s in argmine.load(ESSAYS / f"{name}.yaml").statements.values() if s.at]

    def bounds(statement):
        return trim(text, statement.at[0][0], statement.at[-1][1])

    def shared(one, other):
        return sum(max(0, min(b, d) - max(a, c)) for a, b in one.at for c, d in other.at)

    pairs = [(max(proposals, key=lambda p: shared(p, wanted)), wanted) for wanted in labelled]
    wrong = sum(bounds(proposed) != bounds(wanted) for proposed, wanted in pairs)
    retyped = sum(words(proposed.text) != words(wanted.text) for proposed, wanted in pairs)
    typed = sum(words_to_type(words(p.text), words(wanted.text)) for p, wanted in pairs)
    return (
        f"{name}: {len(proposals)} proposals. Of {len(pairs)} labelled statements, {wrong} have "
        f"other bounds, and {retyped} another wording, with {typed} words to type."
    )


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    if not ESSAYS.is_dir():
        print("Skipped: this needs the essays in ../shared.")
        return 0
    trim = runpy.run_path(str(SHARED / "tools" / "score.py"))["trim"]
    for name in ("fed78", "brutus15"):
        print(figures(name, trim))
    return 0


if __name__ == "__main__":
    sys.exit(main())
