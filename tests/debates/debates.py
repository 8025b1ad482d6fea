"""Debates for tests: held in memory, written to a folder, or drawn at random."""

from dataclasses import replace
from itertools import permutations
from pathlib import Path

from hypothesis import strategies as st

from argmine.document.joining import qualified_graph
from argmine.document.model import (
    Connector,
    Document,
    DocumentReference,
    Issue,
    Judgement,
    LoadedDocument,
    Stance,
    Statement,
)
from argmine.document.readings import graph_of
from argmine.storage.annotation_file import create_file
from tests.reasoning.graphs import STRENGTHS, graphs


def document_of(graph):
    return Document(statements=graph.statements, connectors=graph.connectors, stances=graph.stances)


def debate_of(parts, **fields):
    """A debate of these graphs, by key, as if it had been read."""
    loaded = {
        key: LoadedDocument(
            f"{key}.yaml",
            Path(f"{key}.yaml"),
            {},
            document_of(graph),
            graphs={"main": qualified_graph(key, graph)},
        )
        for key, graph in parts.items()
    }
    documents = {key: DocumentReference(each.file) for key, each in loaded.items()}
    return Document(documents=documents, loaded=loaded, **fields)


def claim(*instances):
    return Statement("A claim.", instances=instances)


def written(folder, debate):
    """Write a debate and its documents, and give the debate's path."""
    for each in debate.loaded.values():
        create_file(folder / each.file, each.document)
    return create_file(folder / "debate.yaml", replace(debate, loaded={})).path


@st.composite
def debates(draw):
    """Two or three documents, with claims, links and issues across them."""
    parts = {key: draw(graphs()) for key in "abc"[: draw(st.sampled_from([2, 2, 3]))]}
    random = draw(st.randoms(use_true_random=True))
    ids = [f"{key}:{id}" for key, graph in parts.items() for id in graph.statements]
    free = random.sample(ids, len(ids))
    statements = {"S1": Statement("The analyst's own.", strength=draw(STRENGTHS))}
    for n in range(random.randint(0, 2)):
        statements[f"C{n}"] = claim(*(free.pop() for _ in range(random.randint(2, 3))))
    ids += statements
    connectors = {"T1": Connector(*random.sample(ids, 2))} if random.random() < 0.5 else {}
    kinds = ["rebuts", "undermines"]
    stances = {
        f"A{n}": Stance(random.choice(kinds), *random.sample(ids, 2))
        for n in range(random.randint(0, 2))
    }
    issues = {"I1": Issue("Which?", tuple(random.sample(ids, 2)))} if random.random() < 0.5 else {}
    return debate_of(
        parts, statements=statements, connectors=connectors, stances=stances, issues=issues
    )


@st.composite
def judged_debates(draw):
    """With an issue, and judgements on some conflicts, through any instances of their claims."""
    debate, random = draw(debates()), draw(st.randoms(use_true_random=True))
    whole = graph_of(debate)
    alike = {id: [id] for id in whole.statements}
    for id, statement in whole.statements.items():
        if statement.instances:
            alike |= dict.fromkeys([id, *statement.instances], (id, *statement.instances))
    ids = [id for id, same in alike.items() if id == same[-1] and not whole.statements[id].axiom]
    positions = random.sample(ids, min(len(ids), random.randint(2, 3)))
    issue = Issue("Which?", positions, presumption=random.choice(["", *positions]))
    conflicts = [*permutations(positions, 2)]
    conflicts += [(s.target, id) for s in whole.stances.values() for id in s.inputs]
    judgements, decided = {}, set()
    for ends in random.sample(conflicts, min(len(conflicts), 4)):
        if ends[0] in alike and len(pair := frozenset(alike[id][0] for id in ends)) == 2:
            if pair not in decided:
                named = (random.choice(alike[id]) for id in ends)
                judgements[f"J{len(judgements) + 1}"] = Judgement(*named, "So I find.")
            decided.add(pair)
    return replace(debate, issues={"I1": issue}, judgements=judgements)
