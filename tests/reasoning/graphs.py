"""Graphs for tests: written tersely, of a given shape, or drawn at random."""

from itertools import permutations

from hypothesis import strategies as st

from argmine.document.checks.of_graph import identity
from argmine.document.model import Connector, Document, Evidence, Graph, Stance, Statement
from argmine.reasoning.options import CHOICES, Options
from argmine.storage.annotation_file import create_file


def graph(*links, **fields):
    """Links such as "T1: c < p q" and "A1: p q rebuts c". `fields` adds keys to entries, by ID."""
    connectors, stances = {}, {}
    for link in links:
        id, *words = link.replace(":", "").split()
        if words[1] == "<":
            conclusion, _, premise, *joint = words
            connectors[id] = Connector(conclusion, premise, "", tuple(joint), **fields.get(id, {}))
        else:
            source, *joint, kind, target = words
            stances[id] = Stance(kind, source, target, tuple(joint), **fields.get(id, {}))
    named = {**connectors, **stances}
    ids = dict.fromkeys(id for link in named.values() for id in (link.target, *link.inputs))
    statements = {
        id: Statement(f"Text {id}.", **fields.get(id, {})) for id in ids if id not in named
    }
    return Graph(statements, connectors, stances)


def chain(length):
    return [f"T{n}: S{n + 1} < S{n}" for n in range(length)]


def ladder(rungs):
    """Two connectors a rung, so that the top has 2^rungs arguments."""
    return [f"T{side}{n}: S{n + 1} < S{n} {side}{n}" for n in range(rungs) for side in "ab"]


# Too many arguments to list, and quickly seen to be so: c has 2^21.
WIDE = [*ladder(6), "T: c < " + " ".join(f"S{n}" for n in range(1, 7))]


def clique(size):
    """Each statement supports each other one, and has a premise of its own."""
    links = [f"T{a}x{b}: S{a} < S{b}" for a, b in permutations(range(size), 2)]
    return [*links, *(f"E{n}: S{n} < p{n}" for n in range(size))]


def rated_circle(size=14):
    """A reading that is too large even for classes: the strengths on a dense circle all matter."""
    rebuttals = [f"A{n}: x rebuts S{n}" for n in range(size)]
    entries = {f"E{n}": {"strength": "strong"} for n in range(size)}
    return graph(*clique(size), *rebuttals, x={"strength": "weak"}, **entries)


def disputes(number):
    return [f"A{a}{n}: {a}{n} rebuts {b}{n}" for n in range(number) for a, b in ("pq", "qp")]


def saved(path, graph):
    entries = {name: getattr(graph, name) for name in ("statements", "connectors", "stances")}
    return create_file(path, Document(**entries)).path


STRENGTHS = st.sampled_from([None, "weak", "moderate", "strong"])
EVIDENCE = st.none() | st.builds(
    Evidence,
    sample_size=st.sampled_from([None, 10, 1000]),
    review=st.sampled_from([None, "preprint", "peer_reviewed"]),
)
OPTIONS = st.builds(
    Options,
    preference=st.sampled_from(CHOICES["preference"]),
    set_comparison=st.sampled_from(CHOICES["set_comparison"]),
    framework=st.sampled_from(CHOICES["framework"]),
    min_confidence=st.sampled_from([0.5, 0.3, 0.7]),
)


@st.composite
def graphs(draw):
    """Readings without errors, with circles, axioms, joint inputs and every kind of stance."""
    random = draw(st.randoms(use_true_random=True))
    ids = [f"S{n}" for n in range(random.randint(3, 6))]
    statements = {
        id: Statement(
            id, axiom=random.random() < 0.1, strength=draw(STRENGTHS), evidence=draw(EVIDENCE)
        )
        for id in ids
    }
    connectors, stances = {}, {}

    def add(section, id, link):
        if identity(link) not in map(identity, section.values()):
            section[id] = link

    for n in range(random.randint(0, 5)):
        conclusion, premise, *joint = random.sample(ids, random.choice([2, 2, 3]))
        add(
            connectors,
            f"T{n}",
            Connector(conclusion, premise, "", tuple(joint), strength=draw(STRENGTHS)),
        )
    for n in range(random.randint(1, 6)):
        kind = random.choice(["rebuts", "undermines", "undercuts"] * 3 + ["supersedes", "explains"])
        open_to_attack = [id for id in ids if not statements[id].axiom]
        if targets := [*connectors, *stances, f"A{n}"] if kind == "undercuts" else open_to_attack:
            source, *joint = random.sample(ids, random.choice([1, 1, 1, 2]))
            outweighed, confidence = random.random() < 0.1, random.choice([None] * 6 + [0.4, 0.6])
            ends = source, random.choice(targets), tuple(joint)
            add(
                stances,
                f"A{n}",
                Stance(
                    kind,
                    *ends,
                    outweighed=outweighed,
                    strength=draw(STRENGTHS),
                    confidence=confidence,
                ),
            )
    return Graph(statements, connectors, stances)


@st.composite
def tangles(draw, rated=True):
    """More connectors than `graphs` has, often in circles that can be entered at several places."""
    random = draw(st.randoms(use_true_random=True))
    ids = [f"S{n}" for n in range(random.randint(4, 7))]
    share = random.choice([0.15, 0.4, 0.8]) if rated else 0

    def strength():
        return random.choice(["weak", "moderate", "strong"]) if random.random() < share else None

    statements = {
        id: Statement(id, axiom=random.random() < 0.05, strength=strength()) for id in ids
    }
    connectors, stances, circular = {}, {}, random.random() < 0.7
    for n in range(random.randint(3, 8)):
        place = random.randrange(2, len(ids))
        others = [id for id in ids if id != ids[place]] if circular else ids[:place]
        premise, *joint = random.sample(others, min(len(others), random.choice([1, 1, 1, 2, 3])))
        connectors[f"T{n}"] = Connector(ids[place], premise, "", tuple(joint), strength=strength())
    for n in range(random.randint(1, 4)):
        source, target, other = random.sample(ids, 3)
        if random.random() < 0.25 or statements[target].axiom:
            stances[f"A{n}"] = Stance("undercuts", source, random.choice([*connectors, *stances]))
            continue
        stances[f"A{n}"] = Stance("rebuts", source, target, (other,) if n == 3 else ())
        if random.random() < 0.4 and not statements[source].axiom:
            stances[f"B{n}"] = Stance("rebuts", target, source)
    return Graph(statements, connectors, stances)
