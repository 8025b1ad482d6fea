"""How good a language model's drafts are on public corpora, beside the rules in the same run.

    python benchmarks/drafts.py --llm-url URL --llm-model MODEL
    python benchmarks/drafts.py --llm-exchange DIR

With a folder, the first run writes the requests, each row's into a folder of its own, and a later
run scores the answers. It reads the corpora from ../shared, and exits with 1 if a figure is below
its target or an answer is awaited. The documents are a seeded choice: do not read them while you
work on the prompts. --others measures on as many of the remaining documents.

"First link" is the share of the corpus's sources whose first target is right. For "links F1", two
statements match if they share more than half of the longer one, and a link is right if both its
ends match and it is for or against as in the corpus. GUM has links for only some sentences, so a
sure link from any other sentence is not judged. A document that fails counts as having no links.
"""

import argparse
import json
import random
import runpy
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from suggestions import DATA, SHARED, as_document, records, with_main_claims

from argmine.storage.annotation_file import create_file

SEED = 25
SURE = 0.8
SURE_TARGET = 90


@dataclass(frozen=True)
class Row:
    title: str
    corpus: str
    chosen: slice  # of its documents, once they are shuffled
    target: int
    given: bool = False
    training: str = ""
    is_partial: bool = False


# The two rows of microtexts share no text, since one's requests show the other's statements.
ROWS = {
    "micro-given": Row("First link, microtexts", "links_micro_en", slice(40), 82, given=True),
    "gum-given": Row(
        "First link, GUM", "links_gum.train", slice(12), 58, given=True, is_partial=True
    ),
    "micro-bare": Row("Links F1, microtexts", "links_micro_en", slice(40, 80), 70),
    "abstrct-learned": Row(
        "Links F1, AbstRCT, learned", "links_abstrct", slice(20), 50, training="links_abstrct.train"
    ),
}


def documents(row, *, others):
    pool = sorted((each for each in records(row.corpus) if each["links"]), key=lambda r: r["id"])
    random.Random(SEED).shuffle(pool)
    used = max(each.chosen.stop for each in ROWS.values() if each.corpus == row.corpus)
    return pool[used:][: len(pool[row.chosen])] if others else pool[row.chosen]


def argmine(*arguments):
    command = [sys.executable, "-m", "argmine", *map(str, arguments)]
    return subprocess.run(command, check=False, capture_output=True, encoding="utf-8")


def learned(score, corpus, engine, scratch):
    """The option that names what an engine learns from a corpus."""
    folder, model = scratch / corpus, scratch / f"{corpus}.{engine}.json"
    if not folder.exists():
        folder.mkdir()
        for number, record in enumerate(records(corpus)):
            source = folder / f"{number:03}.txt"
            source.write_bytes(record["text"].encode())
            document = as_document(with_main_claims(score, record), source.name)
            create_file(source.with_suffix(".yaml"), document)
    run = argmine("learn", folder, "--engine", engine, "--out", model)
    if run.returncode:
        sys.exit(run.stderr)
    return "--learned", model


def mined(gold, row, options, scratch):
    """What `mine` makes of each record, which is given no more than the row allows."""
    shown = [{"id": each["id"], "text": each["text"]} for each in gold]
    if row.given:
        for record, whole in zip(shown, gold, strict=True):
            record["statements"] = [
                {k: s[k] for k in ("start", "end")} for s in whole["statements"]
            ]
    path = scratch / "records.jsonl"
    path.write_text("\n".join(map(json.dumps, shown)), encoding="utf-8")
    given = ["--given-statements"] * row.given
    run = argmine("mine", "--jsonl", path, "--links", "--language", "en", *given, *options)
    found = {each["id"]: each for each in map(json.loads, run.stdout.splitlines())}
    return [found.get(each["id"], {}) for each in gold], run.stderr


def gold_links(record):
    """Each (source, target, against). A joint premise bears on what its link bears on."""

    def end(link):
        if link["target_kind"] == "statement":
            return link["target"], link["type"] == "rebut"
        other = record["links"][link["target"]]
        return end(other) if link["type"] == "joint" else (other["source"], True)

    return {(link["source"], *end(link)) for link in record["links"]}


def matches(gold, found):
    """For each found statement that has one, the corpus's statement that it matches."""
    matched = {}
    for index, own in enumerate(found):
        for number, other in enumerate(gold):
            shared = min(own["end"], other["end"]) - max(own["start"], other["start"])
            longer = max(each["end"] - each["start"] for each in (own, other))
            if 2 * shared > longer and number not in matched.values():
                matched[index] = number
    return {index: gold[number].get("restates", number) for index, number in matched.items()}


def counts(score, row, gold, got):
    right, names = gold_links(gold), matches(gold["statements"], got.get("statements", ()))
    first, _, sources = score["link_counts"](gold, got.get("ranking", {}))
    total = Counter(first=first, sources=sources, gold=len(right))
    judged, seen = {source for source, _, _ in right}, set()
    for link in got.get("links", ()):
        own = names.get(link["source"]), names.get(link["target"]), link["against"]
        is_right = own in right and own not in seen
        seen.add(own)
        total.update(found=1, right=int(is_right))
        if (link["certainty"] or 0) >= SURE and (own[0] in judged or not row.is_partial):
            total.update(sure=1, sure_right=int(is_right))
    return total


def figure(row, total):
    if row.given:
        return 100 * total["first"] / total["sources"]
    return 200 * total["right"] / (total["found"] + total["gold"])


def awaited(folder):
    """The requests that have no answer. A draft is scored without its repair, if it has none."""
    names = (each.name.removesuffix(".request.md") for each in folder.glob("*.request.md"))
    return sum("-repair-" not in n and not (folder / f"{n}.answer.txt").exists() for n in names)


def measured(score, name, arguments, scratch):
    """The counts of the rules and of the model. The model has none while answers are awaited."""
    row, totals = ROWS[name], {}
    gold = documents(row, others=arguments.others)[: arguments.first]
    folder = arguments.llm_exchange and arguments.llm_exchange / name
    reach = {"--llm-exchange": folder, "--llm-url": arguments.llm_url}
    reach["--llm-model"] = arguments.llm_model
    for engine in ("rules", "llm"):
        options = ["--engine", engine]
        options += [word for pair in reach.items() if pair[1] and engine == "llm" for word in pair]
        options += learned(score, row.training, engine, scratch) if row.training else ()
        found, messages = mined(gold, row, options, scratch)
        failed = [each for each in found if "ranking" not in each]
        if failed and folder and engine == "llm" and (count := awaited(folder)):
            print(f"{name}: {count} requests await an answer in {folder}", file=sys.stderr)
            continue
        if not any(found):
            sys.exit(messages)
        if failed:
            print(f"{name}: {len(failed)} documents failed, such as {failed[0]}", file=sys.stderr)
        pairs = zip(gold, found, strict=True)
        totals[engine] = sum((counts(score, row, *pair) for pair in pairs), Counter())
    return totals["rules"], totals.get("llm")


def sure_share(total):
    return 100 * total["sure_right"] / (total["sure"] or 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--llm-exchange", type=Path, metavar="DIR")
    parser.add_argument("--llm-url", metavar="URL")
    parser.add_argument("--llm-model", metavar="MODEL")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--others", action="store_true", help="for working on the prompts")
    parser.add_argument("--first", type=int, metavar="N", help="documents, for a slow model")
    arguments = parser.parse_args()
    if not DATA.is_dir():
        print("Skipped: this needs the public data in ../shared.")
        return 0
    score = runpy.run_path(str(SHARED / "tools" / "score.py"))
    with tempfile.TemporaryDirectory() as scratch:
        results = {name: measured(score, name, arguments, Path(scratch)) for name in arguments.rows}

    print(f"{'':<28}{'Links':>6}{'Rules':>7}{'Model':>7}{'Target':>8}  Sure links right")
    missed = False
    for name, (rules, model) in results.items():
        row = ROWS[name]
        line = f"{row.title:<28}{rules['gold']:>6}{figure(row, rules):>7.1f}"
        if model is None:
            print(f"{line}{'-':>7}{row.target:>8}")
        else:
            sure = f"{model['sure_right']} of {model['sure']}"
            print(f"{line}{figure(row, model):>7.1f}{row.target:>8}  {sure}")
        missed |= model is None or figure(row, model) < row.target
    total = sum((model for _, model in results.values() if model), Counter())
    share = f"{sure_share(total):.1f}" if total["sure"] else "-"
    print(f"{f'Right at certainty {SURE} or more':<41}{share:>7}{SURE_TARGET:>8}")
    return int(missed or sure_share(total) < SURE_TARGET)


if __name__ == "__main__":
    sys.exit(main())
