"""How good the suggestions are on public corpora, measured through `argmine mine --jsonl`.

    python benchmarks/suggestions.py

It reads the corpora and their reference metrics from ../shared, and exits with 1 if a figure is
below its target. Every third GUM document, in the order of their names, is held out: do not read
the errors on those while you work on the rules.
"""

import argparse
import json
import runpy
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from argmine.document.model import Connector, Stance, Statement
from argmine.document.readings import graph_of
from argmine.document.spans import anchored, new_document, pointing_at
from argmine.storage.annotation_file import create_file, open_file
from argmine.suggest.ranking import aimed_at, in_text_order
from argmine.text.quotes import extent

SHARED = Path(__file__).parents[2] / "shared"
DATA = SHARED / "data" / "mining"
FEDERALIST = SHARED / "cases" / "federalist"


def records(name):
    with (DATA / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def argmine(*arguments, given=None):
    command = [sys.executable, "-m", "argmine", *map(str, arguments)]
    run = subprocess.run(command, check=True, input=given, stdout=subprocess.PIPE, encoding="utf-8")
    return run.stdout


def mined(name, *options):
    """Each gold record with what `mine` makes of it."""
    lines = argmine("mine", "--jsonl", DATA / f"{name}.jsonl", *options).splitlines()
    return list(zip(records(name), map(json.loads, lines), strict=True))


def ranked(gold, language, *options):
    """Each gold record with the targets that `mine` ranks for its own statements."""
    options = ("--jsonl", "-", "--given-statements", "--language", language, *options)
    lines = argmine("mine", *options, given="\n".join(map(json.dumps, gold))).splitlines()
    return list(zip(gold, map(json.loads, lines), strict=True))


def quarters(pairs):
    """The microtexts in four parts that share no topic, to show how far a figure varies."""
    topics = sorted({gold["topic"] for gold, _ in pairs})
    return [[pair for pair in pairs if pair[0]["topic"] in topics[n::4]] for n in range(4)]


def cue_f1(score, pairs):
    rows = (score["cue_counts"](gold, got["cues"], ("reason", "contrast")) for gold, got in pairs)
    return score["prf"](*score["total"](rows))[2]


def statement_f1(score, pairs):
    rows = (score["statement_counts"](gold, got["statements"]) for gold, got in pairs)
    return score["prf"](*score["total"](rows))[2]


def first_choice(score, pairs):
    first, _, sources = score["total"](score["link_counts"](g, got["ranking"]) for g, got in pairs)
    return first / sources


def as_document(record, source):
    """A record as a finished annotation. A link to a link aims at that link's source."""
    text = record["text"]
    statements = {}
    for number, given in enumerate(record["statements"]):
        start, end = given["start"], given["end"]
        statements[f"S{number}"] = pointing_at(text, Statement(text[start:end]), ((start, end),))
    connectors, stances = {}, {}
    links = dict.fromkeys(
        (link["type"], link["source"], target_of(link, record)) for link in record["links"]
    )
    for number, (kind, source_index, target_index) in enumerate(links):
        origin, target = f"S{source_index}", f"S{target_index}"
        if kind in ("rebut", "undercut"):
            stances[f"A{number}"] = Stance("rebuts", origin, target)
        elif origin != target:
            connectors[f"T{number}"] = Connector(target, origin)
    return replace(
        new_document(text, source, "en"),
        statements=statements,
        connectors=connectors,
        stances=stances,
        main_claims=[f"S{index}" for index in record.get("main_claims", ())],
        finished=True,
    )


def target_of(link, record):
    is_link = link["target_kind"] == "link"
    return record["links"][link["target"]]["source"] if is_link else link["target"]


def as_record(path):
    """An annotation file as a record, with its main claims. Each input of a link is a source."""
    document = anchored(open_file(path).document)
    graph = graph_of(document)
    number = {id: index for index, id in enumerate(in_text_order(graph))}
    places = (extent(graph.statements[id].at) for id in number)
    return {
        "text": document.text,
        "statements": [{"start": start, "end": end} for start, end in places],
        "main_claims": [number[id] for id in graph.main_claims],
        "links": [
            {
                "source": number[source],
                "target": number[target],
                "target_kind": "statement",
                "type": "rebut" if isinstance(link, Stance) else "support",
            }
            for link in graph.links.values()
            for source in link.inputs
            for target in aimed_at(graph, link)[:1]
            if source in number and target in number
        ],
    }


def with_main_claims(score, record):
    """A microtext's main claim is the target that bears on nothing."""
    targets = score["gold_targets"](record)
    return {**record, "main_claims": sorted(set().union(*targets.values()) - targets.keys())}


def link_corpora(score):
    """Rows of a name, records, their language, and targets for first, first three and against."""
    gum = sorted(records("links_gum.train"), key=lambda record: record["id"])
    held_out, micro = gum[2::3], records("links_micro_en")
    yield "GUM, held-out third", held_out, "en", (42, 74, 48)
    yield "GUM, the rest", [record for record in gum if record not in held_out], "en", ()
    yield "English microtexts", micro, "en", (66, 92, 82)
    yield "  main claim given", [with_main_claims(score, record) for record in micro], "en", ()
    yield "German microtexts", records("links_micro_de"), "de", ()
    yield "Federalist 78, main claim given", [as_record(FEDERALIST / "fed78.yaml")], "en", (40, 70)
    yield "Brutus 15, main claim given", [as_record(FEDERALIST / "brutus15.yaml")], "en", ()
    yield "AbstRCT", records("links_abstrct"), "en", ()


def print_links(score):
    """Returns how many targets were missed."""
    print(f"{'Links':<32}{'Sources':>8}{'First':>7}{'Three':>7}{'Against':>8}{'Previous':>9}")
    missed = 0
    for name, gold, language, targets in link_corpora(score):
        pairs = ranked(gold, language)
        total, counts = score["total"], score["link_counts"]
        first, three, sources = total(counts(g, got["ranking"]) for g, got in pairs)
        against = total(score["against_counts"](g, got["against"]) for g, got in pairs)
        found = (100 * first / sources, 100 * three / sources, 100 * score["prf"](*against)[2])
        previous = sum(counts(g, {i: [int(i) - 1] for i in got["ranking"]})[0] for g, got in pairs)
        short = [target for x, target in zip(found, targets, strict=False) if x < target]
        missed += len(short)
        print(
            "{:<32}{:>8}{:>7.1f}{:>7.1f}{:>8.1f}".format(name, sources, *found),
            f"{100 * previous / sources:>8.1f}",
            *(f" MISSED {target}" for target in short),
        )
    print()
    return missed


def learn_from(score, training, folder):
    folder.mkdir()
    for number, record in enumerate(training):
        source = folder / f"{number}.txt"
        source.write_bytes(record["text"].encode())
        document = as_document(with_main_claims(score, record), source.name)
        create_file(source.with_suffix(".yaml"), document)
    print(argmine("learn", folder, "--out", folder / "model.json").rsplit("\n", 2)[0], end="\n\n")
    return folder / "model.json"


def print_learned_links(score, name, held_out, model):
    """Returns under how many conditions the model does worse than the rules."""
    worse, marked = 0, [with_main_claims(score, record) for record in held_out]
    for condition, gold in (("no main claim", held_out), ("main claims given", marked)):
        rules, learned = (
            first_choice(score, ranked(gold, "en", *options))
            for options in ((), ("--learned", model))
        )
        worse += learned < rules
        print(f"{name}, {condition}: rules {rules:.1%}, after learn {learned:.1%}")
    print()
    return worse


def figures(score, model):
    """Rows of a name, the figure, its target, and a figure to set beside it."""
    gum = cue_f1(score, mined("cues_gum", "--language", "en"))
    train = cue_f1(score, mined("cues_gum.train", "--language", "en"))
    yield "reason and contrast cues, F1, GUM", gum, 74, f"train split {100 * train:.1f}"
    for name, target, language in (
        ("statements, F1, English microtexts", 80, "en"),
        ("statements, F1, German microtexts", 84, "de"),
    ):
        pairs = mined(f"links_micro_{language}", "--language", language)
        parts = ", ".join(f"{100 * statement_f1(score, part):.1f}" for part in quarters(pairs))
        yield name, statement_f1(score, pairs), target, f"by quarter of the topics {parts}"
    for name, measure, target, options in (
        ("link target, AbstRCT, learned", first_choice, 60, ("--given-statements",)),
        ("statements, F1, AbstRCT, learned", statement_f1, 65, ()),
    ):
        learned = measure(score, mined("links_abstrct", "--learned", model, *options))
        rules = measure(score, mined("links_abstrct", *options))
        yield name, learned, target, f"rules alone {100 * rules:.1f}"


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    if not DATA.is_dir():
        print("Skipped: this needs the public data in ../shared.")
        return 0
    score = runpy.run_path(str(SHARED / "tools" / "score.py"))
    missed = print_links(score)
    with tempfile.TemporaryDirectory() as folder:
        micro = records("links_micro_en")
        topics = sorted({record["topic"] for record in micro})
        for third in range(3):
            held_out = [record for record in micro if record["topic"] in topics[third::3]]
            training = [record for record in micro if record not in held_out]
            model = learn_from(score, training, Path(folder, f"micro{third}"))
            missed += print_learned_links(score, f"Microtexts, third {third + 1}", held_out, model)
        model = learn_from(score, records("links_abstrct.train"), Path(folder, "abstracts"))
        missed += print_learned_links(score, "AbstRCT", records("links_abstrct"), model)
        print(f"{'':<38}{'Figure':>7}{'Target':>8}")
        for name, figure, target, beside in figures(score, model):
            met = 100 * figure >= target
            missed += not met
            verdict = "met" if met else "MISSED"
            print(f"{name:<38}{100 * figure:>7.1f}{target:>8}  {verdict:<8}{beside}")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
