"""What the suggestions cost, as ratios of CPU time within one run.

python benchmarks/suggestion_speed.py

The whole analysis (cues, statements and rankings) should run at no less than a quarter of the
speed of spaCy's tokenizer alone, and its time and memory should be linear up to a million words.
"""

import argparse
import json
import sys
import time
import tracemalloc
from pathlib import Path

import spacy

from argmine.document.model import Connector, Graph, Statement
from argmine.suggest.ranking import rank_targets
from argmine.suggest.records import suggestions
from argmine.suggest.suggester import rule_suggester

DATA = Path(__file__).parents[2] / "shared" / "data" / "mining"
SLOWEST_SHARE = 0.25
STEEPEST_GROWTH = 1.5


def texts():
    """About 300,000 words in many genres, none of them repeated."""
    for name in ("cues_gum.train", "cues_gum", "links_abstrct.train", "links_micro_en"):
        with (DATA / f"{name}.jsonl").open(encoding="utf-8") as lines:
            yield from (json.loads(line)["text"] for line in lines)


def seconds(job):
    start = time.process_time()
    job()
    return time.process_time() - start


def peak_bytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def share_of_tokenizer_speed(corpus, tokenizer, suggester):
    """The two take turns, text by text, so that a busy machine slows both alike."""
    alone = whole = 0
    for text in corpus:
        alone += seconds(lambda text=text: tokenizer(text))
        whole += seconds(lambda text=text: suggestions({"text": text}, suggester))
    words = sum(len(text.split()) for text in corpus)
    return alone / whole, words / whole


def ranking_milliseconds(text, suggester):
    spans = suggester.statements(text)[:3000]
    statements = {f"S{i}": Statement(at=span) for i, span in enumerate(spans)}
    connectors = {f"T{i}": Connector(f"S{i - 1}", f"S{i}") for i in range(1, len(spans), 2)}
    graph = Graph(statements, connectors, main_claims=("S0",))
    sources = list(graph.statements)[::30]
    total = seconds(lambda: [rank_targets(suggester, text, graph, id) for id in sources])
    return 1000 * total / len(sources)


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    if not DATA.is_dir():
        print("Skipped: this needs the public data in ../shared.")
        return 0
    corpus, tokenizer, suggester = list(texts()), spacy.blank("en").tokenizer, rule_suggester("en")
    suggester.cues("Loading is no part of the measure.")
    share, speed = share_of_tokenizer_speed(corpus, tokenizer, suggester)
    print(f"New text: {share:.2f} of the tokenizer's speed, {speed:,.0f} words a second")
    again, speed = share_of_tokenizer_speed(corpus, tokenizer, suggester)
    print(f"The same again, every word known: {again:.2f}, {speed:,.0f} words a second")

    words = ("\n\n".join(corpus * 4)).split(" ")
    costs = []
    for count in (100_000, 1_000_000):
        record = {"text": " ".join(words[:count])}
        spent = seconds(lambda record=record: suggestions(record, suggester))
        suggestions({"text": "The engine remembers its last text, so give it another."}, suggester)
        peak = peak_bytes(lambda record=record: suggestions(record, suggester))
        print(f"One text of {count:,} words: {spent:.1f} s, {peak / 1e6:.0f} MB of Python objects")
        costs.append((spent / count, peak / count))
    growth = [large / small for small, large in zip(*costs, strict=True)]
    print("Cost per word at ten times the length: time x{:.2f}, memory x{:.2f}".format(*growth))

    milliseconds = ranking_milliseconds(" ".join(words[:100_000]), suggester)
    print(f"Targets for one statement among 3,000 with 1,500 links: {milliseconds:.1f} ms")
    return int(share < SLOWEST_SHARE or max(growth) > STEEPEST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
