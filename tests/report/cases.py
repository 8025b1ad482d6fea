"""Documents for the report's tests."""

import json
import random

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
