"""How often `match` is right, and how much memory it takes.

python -m benchmarks.matching [--embedding MODEL] [--nli MODEL] [quality] [memory]

The first match must be right for 69% of PERSPECTRUM's wordings that have one, and 20,000 statements
must take less than 1 GB. Every second question is held out: do not read its errors while you work
on the relations.
"""

import argparse
import json
import random
import sys
import tempfile
from collections import Counter
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import argmine
from benchmarks.reasoning import MOST_MEGABYTES, cost

DATA = Path(__file__).parents[2] / "shared" / "data" / "mining"
LEAST_FIRST = 0.69


def records(name):
    return map(json.loads, (DATA / name).read_text("utf-8").splitlines())


def same_claims(models):
    """Each question's wordings are matched among themselves. Those of one point say the same."""
    first = five = total = 0
    for question in records("same_perspectrum.jsonl"):
        points = [point["wordings"] for point in question["points"]]
        texts = {(n, i): text for n, point in enumerate(points) for i, text in enumerate(point)}
        for (point, _), matches in argmine.match_texts(texts, **models).items():
            right = [match.id[0] == point for match in matches]
            first, five = first + any(right[:1]), five + any(right)
            total += len(points[point]) > 1
    print(f"PERSPECTRUM, {total:,} wordings that have a match")
    print(f"  the first is right {first / total:.1%}, one of the first five {five / total:.1%}")
    return first / total >= LEAST_FIRST


def relations(models):
    """Wordings of one point are the same. Those on different sides count as opposed."""
    questions = list(records("same_perspectrum.jsonl"))
    if models["nli"]:  # it is slow
        questions = questions[::3]
    for name, part in (("for development", questions[::2]), ("held out", questions[1::2])):
        called, right = Counter(), Counter()
        for question in part:
            texts = {
                (n, point["side"], i): text
                for n, point in enumerate(question["points"])
                for i, text in enumerate(point["wordings"])
            }
            for (a, b), relation in called_pairs(texts, models).items():
                called[relation] += 1
                right[relation] += a[0] == b[0] if relation == "same" else a[1] != b[1]
        print(f"PERSPECTRUM, {len(part)} questions {name}, {called.total():,} pairs")
        for relation in ("same", "opposed"):
            print(f"  {relation}: precision {right[relation]} of {called[relation]}")


def called_pairs(texts, models):
    found = argmine.match_texts(texts, **models)
    return {tuple(sorted((id, each.id))): each.relation for id in found for each in found[id]}


def opposed_claims(models):
    """The main claims of two microtexts are opposed if they take different sides on one topic."""
    texts, sides = {}, {}
    for record in records("links_micro_en.jsonl"):
        root = ElementTree.parse(DATA / "microtexts/en" / f"{record['id'][:-3]}.xml").getroot()
        if root.get("stance") in ("pro", "con"):
            sources = {link["source"] for link in record["links"]}
            claim = next(
                each
                for index, each in enumerate(record["statements"])
                if index not in sources and "restates" not in each
            )
            texts[record["id"]] = record["text"][claim["start"] : claim["end"]]
            sides[record["id"]] = root.get("topic_id"), root.get("stance")
    right = {
        frozenset((a, b))
        for a, b in combinations(sides, 2)
        if sides[a][0] == sides[b][0] and sides[a][1] != sides[b][1]
    }
    called = called_pairs(texts, models)
    flagged = {frozenset(pair) for pair in called if called[pair] == "opposed"}
    hits = len(right & flagged)
    print(f"Microtexts, {len(texts)} main claims")
    print(f"  opposed: precision {hits} of {len(flagged)}, recall {hits} of {len(right)}")


def memory(options, documents=200, size=100):
    """A debate whose statements are each made of the halves of two real sentences."""
    rng = random.Random(0)
    sentences = [
        record["text"][each["start"] : each["end"]].split()
        for name in ("links_abstrct.train.jsonl", "links_gum.train.jsonl")
        for record in records(name)
        for each in record["statements"]
    ]
    with tempfile.TemporaryDirectory() as folder:
        for number in range(documents):
            halves = (rng.sample(sentences, 2) for _ in range(size))
            texts = (" ".join(a[: len(a) // 2] + b[len(b) // 2 :]) or "So." for a, b in halves)
            statements = {f"S{n}": argmine.Statement(text) for n, text in enumerate(texts)}
            document = argmine.Document(statements=statements, main_claims=["S0"])
            argmine.save(document, Path(folder, f"d{number}.yaml"))
        argmine.debate(folder, debate := Path(folder, "debate.yaml"))
        seconds, megabytes = cost("match", debate, *options)
    print(f"A debate of {documents * size:,} statements: {seconds:.0f} s, {megabytes:.0f} MB")
    return megabytes < MOST_MEGABYTES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["quality", "memory"])
    parser.add_argument("--embedding")
    parser.add_argument("--nli")
    models = vars(parser.parse_args())
    parts, met = models.pop("parts"), []
    if "quality" in parts:
        met.append(same_claims(models | {"nli": None}))
        relations(models)
        opposed_claims(models)
    if "memory" in parts:
        met.append(memory([f"--{key}={name}" for key, name in models.items() if name]))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
