"""A debate's statuses from every tree of its graph as it is written, with no joining."""

from itertools import permutations, product

from hypothesis import assume

from argmine.document.model import Stance, key_of
from argmine.dung import Framework, grounded_labelling
from argmine.reasoning.arguments import status_from
from argmine.reasoning.ratings import counts, ratings
from tests.reasoning.by_definition import inside


class ByDefinition:
    """A tree is (top, the very statement that it concludes, parts)."""

    def __init__(self, written, options):
        self.written, self.options = written, options
        self.claim = {id: id for id in written.statements}
        self.claim |= {each: id for id, s in written.statements.items() for each in s.instances}
        self.rated = ratings(written, options.evidence)
        self.stances = {id: each for id, each in written.stances.items() if counts(each, options)}
        for issue in written.issues.values():
            for pair in permutations(issue.positions, 2):
                if self.claim[pair[0]] != self.claim[pair[1]]:
                    self.stances[pair] = Stance("rebuts", *pair)
        self.denials = [*self.stances.values(), *written.stances.values()]
        self.denials = [each for each in self.denials if not each.outweighed]
        self.stances = {id: each for id, each in self.stances.items() if not self.overruled(each)}

    def overruled(self, stance, judgements=None):
        sources = {self.claim[each] for each in stance.inputs}
        return stance.type in ("rebuts", "undermines") and any(
            self.claim[each.prefer] == self.claim[stance.target] != self.claim[each.over]
            and self.claim[each.over] in sources
            for each in judgements or self.written.judgements.values()
        )

    def upheld(self, stance):
        sources = {self.claim[each] for each in stance.inputs}
        return any(
            self.claim[each.prefer] in sources
            and self.claim[each.over] == self.claim[stance.target]
            for each in self.written.judgements.values()
            if any(self.overruled(denial, [each]) for denial in self.denials)
        )

    def issue(self, id):
        """Its outcome, the claim that prevails, and by what."""
        issue, statuses = self.written.issues[id], self.statuses()
        found = {self.claim[each]: statuses[each] for each in issue.positions}
        accepted = [claim for claim, status in found.items() if status == "accepted"]
        if len(accepted) == 1:
            return "resolved", accepted[0], "argument"
        stands = accepted or "undecided" in found.values()
        outcome = "conflicted" if stands else "underdetermined"
        if issue.presumption:
            return outcome, self.claim[issue.presumption], "presumption"
        return outcome, None, None

    def stands(self, id):
        statement, links = self.written.statements[id], self.written.connectors.items()
        argued = any(key_of(t) == key_of(id) and link.conclusion == id for t, link in links)
        return not statement.instances and (statement.axiom or not argued)

    def trees(self, id, above=()):
        if (claim := self.claim[id]) in above:
            return []
        found = [(s, s, ()) for s in self.claim if self.claim[s] == claim and self.stands(s)]
        for name, link in self.written.connectors.items():
            if self.claim[link.conclusion] == claim:
                found += [(name, link.conclusion, p) for p in self.choices(link, (*above, claim))]
        assume(len(found) < 40)
        return found

    def choices(self, link, above=()):
        inputs = dict.fromkeys(self.claim[each] for each in link.inputs)
        return product(*(self.trees(each, above) for each in inputs))

    def strength(self, *tops):
        weakest = self.options.preference == "weakest_link"
        parts = (each for top in tops for each in (inside(top) if weakest else [top]))
        members = [self.rated[id] for each in parts for id in each[:2] if id in self.rated]
        return (min if self.options.set_comparison == "elitist" else max)(members, default=None)

    def defeats(self, objections, nodes):
        for objection, node in product(objections, nodes):
            stance = self.stances[objection[0]]
            for part in inside(node):
                hit = part[0] if stance.type == "undercuts" else self.claim.get(part[1])
                if hit == self.claim.get(stance.target, stance.target):
                    sides = self.strength(*objection[2]), self.strength(part)
                    contested = stance.type in ("rebuts", "undermines") and None not in sides
                    yield (
                        (part, objection)
                        if contested and sides[0] < sides[1] and not self.upheld(stance)
                        else (objection, node)
                    )

    def statuses(self):
        objections = [(id, "", p) for id, each in self.stances.items() for p in self.choices(each)]
        nodes = dict.fromkeys([*objections, *(t for id in self.claim for t in self.trees(id))])
        assume(len(nodes) < 120)
        index = {node: n for n, node in enumerate(nodes)}
        defeats = set(self.defeats(objections, nodes))
        pairs = tuple((index[winner], index[loser]) for winner, loser in defeats)
        labels = grounded_labelling(Framework(tuple(map(str, index.values())), pairs))
        refuted = {
            claim
            for winner, loser in defeats
            if not winner[1] and labels[index[winner]] == "in"
            if (claim := self.claim.get(self.stances[winner[0]].target)) == self.claim.get(loser[1])
        }
        return {
            id: status_from({labels[index[t]] for t in self.trees(id)}, refuted=claim in refuted)
            for id, claim in self.claim.items()
        }
