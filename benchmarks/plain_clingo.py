"""The usual way to solve a framework with clingo: one textbook encoding of the whole graph."""

import sys
import time

import clingo

CONFLICT_FREE = """
{ in(X) } :- arg(X).
out(X) :- att(Y,X), in(Y).
:- in(X), out(X).
"""
ADMISSIBLE = CONFLICT_FREE + "open(X) :- att(Y,X), not out(Y). :- in(X), open(X)."
COMPLETE = ADMISSIBLE + ":- arg(X), not in(X), not open(X)."
RANGE = "range(X) :- in(X). range(X) :- out(X)."
ENCODINGS = {
    "grounded": "in(X) :- arg(X), out(Y) : att(Y,X). out(X) :- att(Y,X), in(Y).",
    "complete": COMPLETE,
    "preferred": ADMISSIBLE,
    "stable": CONFLICT_FREE + ":- arg(X), not in(X), not out(X).",
    "semi-stable": COMPLETE + RANGE,
    "stage": CONFLICT_FREE + RANGE,
}
MAXIMISED = {"preferred": "in", "semi-stable": "range", "stage": "range"}
MAXIMISING_OPTIONS = ["--heuristic=Domain", "--enum-mode=domRec"]


def maximising(predicate):
    return f"#heuristic {predicate}(X) : arg(X). [1,true] #show {predicate}/1."


def command_for_one_preferred(apx_file):
    """clingo's own command line. It reads apx as it is, and the encoding is written beside it.

    A maximal admissible set is preferred, and clingo finds it sooner than a maximal complete one.
    """
    encoding = apx_file.with_suffix(".lp")
    encoding.write_text(ADMISSIBLE + maximising("in"), encoding="utf-8")
    return [sys.executable, "-m", "clingo", "--models=1", *MAXIMISING_OPTIONS, apx_file, encoding]


class Plain:
    """Answers as argmine's Solver does, or raises TimeoutError after so many CPU seconds."""

    def __init__(self, framework, semantics, timeout):
        self.end = time.process_time() + timeout
        self.semantics = semantics
        self.facts = f"arg(0..{len(framework.names) - 1})." + "".join(
            f"att({a},{b})." for a, b in framework.attacks
        )

    def one(self):
        if self.semantics == "ideal":
            return self.ideal()
        return self.first(ENCODINGS[self.semantics], MAXIMISED.get(self.semantics))

    def count(self):
        encoding, maximised = ENCODINGS[self.semantics], MAXIMISED.get(self.semantics)
        if maximised != "range":
            return self.tally(self.ground(encoding, maximised))
        inner = self.ground(encoding)
        atoms = [atom.symbol for atom in inner.symbolic_atoms.by_signature("range", 1)]
        return sum(
            self.tally(inner, [(atom, model.contains(atom)) for atom in atoms])
            for model in self.models(self.ground(encoding, maximised))
        )

    def extension_with(self, group):
        return self.first(ENCODINGS[self.semantics] + f":- not in({group[0]}).")

    def extension_without(self, group):
        if self.semantics != "preferred":
            return self.first(ENCODINGS[self.semantics] + f":- in({group[0]}).")
        atom = clingo.Function("in", [clingo.Number(group[0])])
        models = self.models(self.ground(ADMISSIBLE, "in"))
        return next((shown(model) for model in models if not model.contains(atom)), None)

    def ideal(self):
        control = self.ground(ADMISSIBLE)
        control.configuration.solve.enum_mode = "brave"
        *_, credulous = map(shown, self.models(control))
        facts = "".join(f"credulous({argument})." for argument in credulous)
        return self.first(ADMISSIBLE + facts + ":- in(X), att(Y,X), credulous(Y).", "in")

    def ground(self, encoding, maximised=None):
        options = ["--models=0", "--warn=none"]
        if maximised:
            options += MAXIMISING_OPTIONS
            encoding += maximising(maximised)
        control = clingo.Control(options)
        control.add(f"{self.facts} {encoding} #show in/1.")
        control.ground()
        return control

    def first(self, encoding, maximised=None):
        return next(map(shown, self.models(self.ground(encoding, maximised))), None)

    def models(self, control):
        with control.solve(yield_=True, async_=True) as handle:
            while self.wait(handle) and (model := handle.model()) is not None:
                yield model
                handle.resume()

    def tally(self, control, assumptions=()):
        """Count inside clingo, with no call into Python for each model."""
        with control.solve(assumptions, async_=True) as handle:
            self.wait(handle)
        return int(control.statistics["summary"]["models"]["enumerated"])

    def wait(self, handle):
        while time.process_time() < self.end:
            if handle.wait(0.05):
                return True
        raise TimeoutError


def shown(model):
    symbols = model.symbols(shown=True)
    return frozenset(symbol.arguments[0].number for symbol in symbols if symbol.name == "in")
