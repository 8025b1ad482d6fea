"""Annotations, as data, that the tests of several formats share."""

import csv
import random

from argmine.text.words import printable

TRAM = {
    "main_claims": ["S1"],
    "statements": {
        "S1": {"text": "Build the tram."},
        "S2": {"text": "Demand is high.", "evidence": {"sample_size": 1200}, "note": 'a "}" {b'},
        "S3": {"text": "High demand should be met.", "reconstructed": True},
        "S4": {"text": "Buses would do.", "strength": "weak"},
        "S5": {"text": "The roads are full."},
        "end": {"text": "It is dear."},
    },
    "connectors": {
        "T1": {"conclusion": "S1", "premise": "S2", "lever_statement": "S3", "joint_with": ["S5"]}
    },
    "stances": {
        "A1": {"type": "undercuts", "source": "S4", "target": "T1", "confidence": 0.8},
        "A2": {"type": "rebuts", "source": "end", "target": "S1", "outweighed": True},
        "A3": {"type": "rebuts", "source": "S5", "target": "S4"},
        "A4": {"type": "explains", "source": "S2", "target": "S5"},
    },
}
TRAM_ARROWS = [
    *[("S2", "T1", "premise"), ("S3", "T1", "lever"), ("S5", "T1", "joint"), ("T1", "S1", "")],
    *[("S4", "A1", ""), ("A1", "T1", ""), ("end", "A2", ""), ("A2", "S1", "")],
    *[("S5", "A3", ""), ("A3", "S4", ""), ("S2", "A4", ""), ("A4", "S5", "")],
]

MARKUP = [
    *["the [whole globe] earth", "[/]", "a \x1b[31m b", "<script>alert(1)</script>", "=SUM(A1)"],
    *["see http://x.org/a_b", 'he said "no"', "x < y and z > w", "{a}", "<!-- c -->", "/* c */"],
    *["back\\slash \\N \\", ".A. :love: .->.", "&amp; &#65; #quot;", "`code` **b** _i_", "$$x$$"],
    *["direction TB", "%% c", "(1) first", "- item", "+> b", "-- rule --", "===", "@[S1] #tag"],
    *["ﬂ°°65¶ß", "style a:#b;", "😀 漢 é", "two\nlines", "no", "a;=1+1", "\t@cmd", "-1"],
]


def awkward_texts(number=150):
    """The markup above, and seeded mixtures of its pieces."""
    pieces = [*"\\[]<>{}*_#@/:.()+-=&;\"'`|%!~^$ aA1", "--", "->", " ", "love"]
    chance = random.Random(4)
    mixtures = ("".join(chance.choices(pieces, k=chance.randint(1, 9))) for _ in range(number))
    return [*MARKUP, *(text for text in mixtures if text.strip())]


def saying(texts):
    return {"statements": {f"S{n}": {"text": text, "note": text} for n, text in enumerate(texts)}}


def on_one_line(text):
    return printable(" ".join(text.split()))


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
