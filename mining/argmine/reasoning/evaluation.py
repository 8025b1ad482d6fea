"""From a reading to its verdicts."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import compress
from typing import Literal

from argmine.document.joining import joined, with_instances
from argmine.document.model import Graph
from argmine.reasoning.arguments import Argumentation, Dung, Status, TooManyArgumentsError
from argmine.reasoning.claims import claims_framework
from argmine.reasoning.classes import class_framework
from argmine.reasoning.dung import Semantics, Solver
from argmine.reasoning.issues import IssueOutcome, issue_outcomes
from argmine.reasoning.listing import listed_framework
from argmine.reasoning.options import DEFAULTS, Options
from argmine.reasoning.ratings import counts

Acceptance = Literal["every", "some", "none", "no_extension"]

LISTING_LIMIT = 1000
_BY_CLASSES = "grounded, complete, preferred, stable and ideal"


@dataclass(frozen=True)
class Extensions:
    """What a reading establishes. Statements are in the order of the file."""

    count: int  # exact, even where `extensions` is cut; `dung.in_full` prints it
    extensions: tuple[tuple[str, ...], ...]
    skeptical: tuple[str, ...]
    credulous: tuple[str, ...]
    status: Mapping[str, Status]
    # What a reader needs to know so as not to misread the rest.
    notes: tuple[str, ...]
    issues: Mapping[str, IssueOutcome] = field(default_factory=dict, kw_only=True)


def argumentation(graph: Graph, options: Options = DEFAULTS) -> Argumentation:
    """The arguments and attacks of a reading, in the framework that the options name."""
    build = class_framework if options.framework == "structured" else claims_framework
    return build(joined(graph), options)


def listing(graph: Graph, options: Options = DEFAULTS) -> Argumentation:
    """The same with a node for each single argument, of which there may be too many."""
    build = listed_framework if options.framework == "structured" else claims_framework
    return build(joined(graph), options)


def for_export(graph: Graph, options: Options) -> tuple[Argumentation, Dung, tuple[str, ...]]:
    """The framework for other tools, and notices: the listing if it fits, else the classes."""
    try:
        built = listing(graph, options)
        return built, Dung(built.arguments, built.framework()), ()
    except TooManyArgumentsError as error:
        notice = (
            f"{error} So classes of arguments were written instead. They give the same "
            f"extensions under {_BY_CLASSES} semantics, but not under semi-stable or stage."
        )
    built = argumentation(graph, options)
    return built, built.compact, (notice,)


class Search:
    """The search for a reading's extensions. Its answers share their work, and their `timeout`.

    `solver` solves `framework` under `semantics`. It holds the nodes of `built` by their indexes,
    and may hold higher ones too. `built` is the one given, unless the listing is needed.
    """

    def __init__(
        self, graph: Graph, built: Argumentation, options: Options, timeout: float | None = None
    ) -> None:
        self.built, self.framework = built, built.compact.framework
        self.semantics: Semantics = options.semantics
        if self.semantics in ("semi-stable", "stage"):
            # These compare sets of single arguments, but are the stable ones if there are any.
            stable = Solver(self.framework, "stable", timeout)
            if stable.one() is not None:
                self.semantics, self.solver = "stable", stable
                return
            self._list_arguments(graph, options)
        self.solver = Solver(self.framework, self.semantics, timeout)

    def acceptance(self, statement: str) -> Acceptance:
        """How many extensions hold the statement."""
        status, nodes = self.built.statuses[statement], self.built.arguments_for[statement]
        if self.semantics == "stable" and self.solver.one() is None:
            return "no_extension"
        if status != "undecided" and self.semantics != "stage":  # the others extend the grounded
            return "every" if status == "accepted" else "none"
        if self.semantics == "grounded" or self.solver.extension_with(nodes) is None:
            return "none"
        return "every" if self.solver.extension_without(nodes) is None else "some"

    def _list_arguments(self, graph: Graph, options: Options) -> None:
        try:
            built = self.built = listing(graph, options) if self.built.by_classes else self.built
            # Stage extensions need not be complete, so the compact framework does not keep them.
            is_stage = self.semantics == "stage"
            self.framework = built.framework() if is_stage else built.compact.framework
        except TooManyArgumentsError as error:
            raise TooManyArgumentsError(
                f"there is no stable extension, so {self.semantics} semantics needs every argument "
                f"listed, but {error} Choose another --semantics: {_BY_CLASSES} semantics have no "
                "such limit."
            ) from None


def statuses(graph: Graph, options: Options = DEFAULTS) -> dict[str, Status]:
    """The status of each statement. It is the grounded one, whatever the semantics."""
    graph = joined(graph)
    return with_instances(graph, argumentation(graph, options).statuses)


def extensions(
    graph: Graph,
    options: Options = DEFAULTS,
    *,
    limit: int = LISTING_LIMIT,
    timeout: float | None = None,
) -> Extensions:
    """Count the extensions of a reading, and list up to `limit` of them."""
    graph = joined(graph)
    search = Search(graph, argumentation(graph, options), options, timeout)
    built, solver = search.built, search.solver
    count = solver.count()
    ids, groups = built.statements, built.arguments_for.values()
    place = {index: place for place, group in enumerate(groups) for index in group}
    listed = sorted(
        sorted({place[index] for index in extension if index in place})
        for _, extension in zip(range(limit), solver.extensions(), strict=False)
    )

    def named(claims: Iterable[str]) -> tuple[str, ...]:
        return tuple(with_instances(graph, dict.fromkeys(claims)))

    skeptical = named(compress(ids, solver.skeptical(groups))) if count else ()
    credulous = named(compress(ids, solver.credulous(groups)))
    notes = [*_caveats(graph, options, count), *_unsettled_conflicts(built, solver)]
    each = tuple(named(ids[place] for place in places) for places in listed)
    status = with_instances(graph, built.statuses)
    issues = issue_outcomes(graph, status)
    return Extensions(count, each, skeptical, credulous, status, tuple(notes), issues=issues)


def _caveats(graph: Graph, options: Options, count: int) -> Iterator[str]:
    if not any(counts(stance, options) for stance in graph.stances.values()):
        yield (
            "No objection counts here, so statements are accepted only because nothing challenges "
            "them."
        )
    if not count:
        yield (
            "There is no stable extension, because attacks run in a circle of odd length; so no "
            "statement is listed as being in every extension (skeptical) or in some (credulous). "
            "Try --semantics preferred."
        )


def _unsettled_conflicts(built: Argumentation, solver: Solver) -> Iterator[str]:
    """The claims framework forgets a failed attack, so both of its ends can be accepted."""
    if built.kind != "claims":
        return
    defeats = {frozenset(ends) for *ends, _ in built.direct_defeats()}
    credulous = solver.credulous([index] for index in range(len(built.arguments)))
    for attack in built.attacks:
        ends = attack.attacker, attack.target
        if frozenset(ends) in defeats or not all(credulous[end] for end in ends):
            continue
        source, target = (built.arguments[end].name for end in ends)
        certain = all(built.labels[end] == "in" for end in ends)
        yield (
            f"{source} and {target} {'are both' if certain else 'can each be'} accepted, although "
            f"{source} {attack.type} {target} ({attack.stance}): the attack is too weak, "
            "and the claims framework leaves it out."
        )
