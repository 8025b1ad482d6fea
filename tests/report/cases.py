"""Documents for the report's tests."""

import json
import random

from argmine.resources import DATA

RULING = DATA / "annotations/ruling.yaml"
MARKUP = '</script><script>window.ran = 1</script><img src="x.png" onerror="ran = 1"> {{ 1 }} &lt;'
WHO = ["the harbour", "the night bus", "the new school", "the market", "the cycle path"]
DOES = ["draws more visitors", "costs less to run", "needs fewer repairs", "serves more families"]
WHEN = ["", " than planned", " in winter", " than it did before the river bridge was closed"]


def write_document(folder, text, name="case", **sections):
    (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    data = {"source": f"{name}.txt", **sections}
    (folder / f"{name}.yaml").write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
    return folder / f"{name}.yaml"


def long_document(folder, size=100, seed=1):
    """A made-up case with every kind of link, some shared premises, and two readings."""
    choose = random.Random(seed)
    text, statements, connectors, stances = "The town plan\n\n", {}, {}, {}
    for number in range(1, size + 1):
        words = "".join(map(choose.choice, [WHO, " ", DOES, WHEN])).capitalize() + "."
        statements[f"S{number}"] = {"text": words, "at": [[len(text), len(text) + len(words)]]}
        text += words + (" " if number % 6 else "\n\n")
    unused = list(statements)[1:]
    placed = ["S1"]
    while unused:
        target, source, luck = choose.choice(placed), unused.pop(0), choose.random()
        if luck < 0.15 and connectors:
            stance = {"type": "undercuts", "target": choose.choice([*connectors, *stances])}
            stances[f"A{len(stances) + 1}"] = stance | {"source": source}
        elif luck < 0.25:
            stances[f"A{len(stances) + 1}"] = {"type": "rebuts", "source": source, "target": target}
        else:
            connector = {"conclusion": target, "premise": source}
            if luck > 0.75 and unused:
                connector["lever_statement"] = unused.pop(0)
                placed.append(connector["lever_statement"])
            elif luck > 0.7 and placed[-1] != target:
                connector["joint_with"] = [placed[-1]]
            connectors[f"T{len(connectors) + 1}"] = connector
        placed.append(source)
    return write_document(
        folder,
        text,
        "long",
        main_claims=["S1"],
        statements=statements,
        connectors=connectors,
        stances=stances,
        readings={"main": {}, "unopposed": {"drop": list(stances)}},
    )


def review(folder):
    """A short text with all that a file can say about voices and evidence, and a critique of it."""
    text = "Contents: one page.\n\nThe dam is safe, for two surveys found no crack. "
    text += "Critics say it leaks."
    survey = {"strength": "strong", "origin": "Survey of 2031"}
    return write_document(
        folder,
        text,
        "review",
        title="On the dam",
        author="The water board",
        date="March 2032",
        main_claims=["S1"],
        set_aside=[{"span": "Contents … page", "note": "front matter"}],
        statements={
            "S1": {"text": "The dam is safe.", "span": "The dam is safe"},
            "S2": {
                "text": "No crack was found.",
                "span": "found no crack",
                **survey,
                "cites": ["Survey, p. 4"],
            },
            "S3": {"text": "No seepage was found.", "span": "two surveys", **survey},
            "S4": {"text": "The dam leaks.", "span": "it leaks", "speaker": "critics"},
            "S5": {"text": "Nobody looked below the waterline.", "speaker": "analyst"},
        },
        connectors={
            "T1": {"conclusion": "S1", "premise": "S2", "questions": {"premise": "settled"}},
            "T1201": {"conclusion": "S1", "premise": "S3"},
        },
        stances={
            "A1": {"type": "rebuts", "source": "S4", "target": "S1", "outweighed": True},
            "A2": {"type": "undercuts", "source": "S5", "target": "T1", "question": "exception"},
        },
    )


def debate_of(folder, names, **sections):
    path = folder / "debate.yaml"
    documents = {name: {"file": f"{name}.yaml"} for name in names}
    path.write_text(json.dumps({"documents": documents, **sections}), encoding="utf-8")
    return path


def full_of_markup(folder):
    """A debate in which every field that takes free text holds markup."""
    words = dict.fromkeys(["text", "context", "note", "speaker", "origin"], MARKUP)
    assessment = {"status": "unknown", "reasoning": MARKUP}
    about = dict.fromkeys(["title", "author", "date", "annotator", "note"], MARKUP)
    write_document(
        folder,
        f"{MARKUP}\n\n\x1b[31m rest",
        set_aside=[{"span": "rest", "note": MARKUP}],
        statements={"S1": words | {"assessment": assessment}, "S2": words | {"at": [[0, 88]]}},
        stances={"A1": {"type": "rebuts", "source": "S2", "target": "S1", "note": MARKUP}},
        lines={"L1": {"name": MARKUP, "claim": "S1", "direction": "against", "members": ["A1"]}},
        **about,
    )
    return debate_of(
        folder,
        ["case"],
        issues={"I1": {"text": MARKUP, "note": MARKUP, "positions": ["case:S1", "case:S2"]}},
        readings={MARKUP: {"note": MARKUP}, "other": {"drop": ["case:A1"]}},
        **about,
    )


# By name, the function that gives each file whose page several tests share.
CASES = {
    "ruling": lambda folder: RULING,
    "debate": lambda folder: DATA / "annotations/debate.yaml",
    "long": lambda folder: long_document(folder, 130),
    "review": review,
    "markup": full_of_markup,
}
