"""The structured framework, read directly from its definition: every tree, and every defeat."""

from itertools import product

from argmine.dung import Framework, grounded_labelling
from argmine.reasoning.ratings import counts, ratings


def trees_for(reading, id, above=()):
    """Each argument as (top, conclusion, parts)."""
    if id in above:
        return []
    links = {name: link for name, link in reading.connectors.items() if link.conclusion == id}
    found = [(id, id, ())] if reading.statements[id].axiom or not links else []
    for name, link in links.items():
        choices = product(*(trees_for(reading, each, (*above, id)) for each in link.inputs))
        found += [(name, id, parts) for parts in choices]
    return found


def inside(tree):
    return {tree}.union(*map(inside, tree[2]))


def is_weaker(reading, options, objection, argument):
    if options.preference == "lexicographic":
        ends = reading.stances[objection[0]].source, argument[1]
        for axis in ("review", "sample_size"):
            own, other = (getattr(reading.statements[id].evidence, axis, None) for id in ends)
            if own and other and own != other:
                return own == "preprint" if axis == "review" else own < other
        return False
    rated = ratings(reading, options.evidence)

    def members(tree):
        trees = inside(tree) if options.preference == "weakest_link" else [tree]
        return [rated[id] for each in trees for id in each[:2] if id in rated]

    own, other = [m for part in objection[2] for m in members(part)], members(argument)
    if not own or not other:
        return False
    if options.set_comparison == "elitist":
        return any(all(a < b for b in other) for a in own)
    return all(any(a < b for b in other) for a in own)


def by_definition(reading, options):
    """The nodes, the attacks and the defeats."""
    objections = [
        (id, "", parts)
        for id, stance in reading.stances.items()
        if counts(stance, options)
        for parts in product(*(trees_for(reading, each) for each in stance.inputs))
    ]
    nodes = [*(tree for id in reading.statements for tree in trees_for(reading, id)), *objections]
    attacks, defeats = set(), set()
    for objection, node in product(objections, nodes):
        stance = reading.stances[objection[0]]
        for part in inside(node):
            if stance.target == part[0 if stance.type == "undercuts" else 1]:
                attacks.add((objection, node))
                contested = stance.type in ("rebuts", "undermines")
                fails = contested and is_weaker(reading, options, objection, part)
                defeats.add((part, objection) if fails else (objection, node))
    return nodes, attacks, defeats


class BruteForce:
    """The trees of a reading. `without` takes defeats away; `fallen` is a defeated statement."""

    def __init__(self, reading, options, without=frozenset(), fallen=None):
        self.reading, self.options = reading, options
        self.trees, _, defeats = by_definition(reading, options)
        self.defeats = defeats - without
        index = {tree: n for n, tree in enumerate(self.trees)}
        pairs = sorted((index[winner], index[loser]) for winner, loser in self.defeats)
        names = [str(n) for n in index.values()]
        if fallen:
            hit = (n for tree, n in index.items() if fallen in (each[1] for each in inside(tree)))
            pairs += [(len(names), n) for n in hit]
            names.append("outsider")
        self.framework = Framework(tuple(names), tuple(pairs))
        self.labels = dict(zip(self.trees, grounded_labelling(self.framework), strict=False))

    def arguments_for(self, id):
        return [tree for tree in self.trees if tree[1] == id]

    def refuters(self, tree):
        """The objections that defeat an argument by aiming at its own conclusion."""
        stances = self.reading.stances
        return [
            winner
            for winner, loser in self.defeats
            if loser == tree and stances[winner[0]].target == tree[1]
        ]

    def status(self, id):
        trees = self.arguments_for(id)
        labels = {self.labels[tree] for tree in trees}
        if labels - {"out"}:
            return "accepted" if "in" in labels else "undecided"
        refuters = {self.labels[each] for tree in trees for each in self.refuters(tree)}
        return "defeated" if "in" in refuters else "unsupported"

    def statuses(self):
        return {id: self.status(id) for id in self.reading.statements}
