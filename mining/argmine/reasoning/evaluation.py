"""From a reading to its verdicts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Literal, NamedTuple

from argmine.document.joining import Conflicts, apart, joined, with_instances
from argmine.document.model import Graph
from argmine.dung import Framework, Semantics, Solver
from argmine.reasoning.arguments import Argumentation, Dung, Status, TooManyArgumentsError
from argmine.reasoning.claims_framework import claims_framework
from argmine.reasoning.classes import class_framework
from argmine.reasoning.grounds import Grounds
from argmine.reasoning.options import DEFAULTS, Options
from argmine.reasoning.ratings import counts, ratings
from argmine.reasoning.structured import listed_framework
from argmine.reasoning.weights import Weights, weigh


@dataclass(frozen=True)
class IssueOutcome:
    """Positions have the IDs under which the issue names them."""

    outcome: Literal["resolved", "conflicted", "underdetermined"]
    # The one accepted position of an issue that is resolved.
    winner: str | None
    # The positions that are accepted or undecided.
    standing: tuple[str, ...]
    # The winner, or else the position that has the presumption.
    prevails: str | None
    by: Literal["argument", "presumption"] | None


def positions_of(graph: Graph, issue: str) -> list[str]:
    """The positions as the issue names them. Instances of one claim count once."""
    first: dict[str, str] = {}
    for id in graph.unmerged.issues[issue].positions:
        first.setdefault(graph.claim_for(id), id)
    return list(first.values())


def _outcome(graph: Graph, issue: str, statuses: Mapping[str, Status]) -> IssueOutcome:
    positions, presumption = positions_of(graph, issue), graph.issues[issue].presumption
    standing = tuple(id for id in positions if statuses[id] in ("accepted", "undecided"))
    accepted = [id for id in standing if statuses[id] == "accepted"]
    if len(accepted) == 1:
        return IssueOutcome("resolved", accepted[0], standing, accepted[0], "argument")
    presumed = next((id for id in positions if graph.claim_for(id) == presumption), None)
    return IssueOutcome(
        "conflicted" if standing else "underdetermined",
        None,
        standing,
        presumed,
        "presumption" if presumed else None,
    )


Acceptance = Literal["every", "some", "none", "no_extension"]

_BY_CLASSES = "grounded, complete, preferred, stable and ideal"
# Links with these outcomes are never evaluated, so they neither hold nor fail.
_NOT_EVALUATED = ("ignored", "explains")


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


@dataclass(frozen=True)
class Tally:
    """How many links of a line of argument hold. A stance holds if it succeeds."""

    holding: int
    links: int


class _Search(NamedTuple):
    """The solver holds the nodes of `built` by their indexes, and may hold higher ones too."""

    built: Argumentation
    semantics: Semantics
    solver: Solver


class Evaluation:
    """All that one reading comes to. Each part is computed when it is first asked for.

    The parts come from one framework, so they agree. If the reading is too large for that,
    `refusal` says why, and a part that needs the framework raises TooManyArgumentsError.
    """

    def __init__(
        self,
        graph: Graph,
        options: Options = DEFAULTS,
        *,
        timeout: float | None = None,
        by_classes: bool = True,
    ) -> None:
        """`timeout` limits the search for extensions, which all questions about them share.

        Without `by_classes`, `built` is the listing, as old proofs record it.
        """
        self.graph, self.options = joined(graph), options
        self._timeout, self._by_classes = timeout, by_classes

    @property
    def built(self) -> Argumentation:
        """The arguments and attacks, in the framework that the options name."""
        if isinstance(self._attempt, TooManyArgumentsError):
            raise self._attempt
        return self._attempt

    @property
    def refusal(self) -> str:
        return str(self._attempt) if isinstance(self._attempt, TooManyArgumentsError) else ""

    @cached_property
    def listed(self) -> Argumentation:
        """Like `built`, but with a node for each single argument. There may be too many."""
        build = listed_framework if self.options.framework == "structured" else claims_framework
        return build(self.graph, self.options)

    @cached_property
    def statuses(self) -> dict[str, Status]:
        """The status of each statement. It is the grounded one, whatever the semantics."""
        return with_instances(self.graph, self.built.statuses)

    @property
    def fallen_claims(self) -> list[str]:
        """The main claims that are defeated or unsupported."""
        fallen = "defeated", "unsupported"
        return [id for id in self.graph.main_claims if self.statuses.get(id) in fallen]

    @cached_property
    def issues(self) -> dict[str, IssueOutcome]:
        return {id: _outcome(self.graph, id, self.statuses) for id in self.graph.issues}

    @cached_property
    def grounds(self) -> Grounds:
        """What became of each link, and what brings a statement down."""
        return Grounds(self.graph, self.built, self.options)

    @cached_property
    def alone(self) -> "Evaluation":
        """What each document of a debate comes to by itself."""
        return Evaluation(apart(self.graph), self.options)

    @cached_property
    def conflicts(self) -> Conflicts:
        """What each document of a debate holds, and where one denies what another holds."""
        alone = self.alone
        statuses = alone.statuses if alone.graph.stances and not alone.refusal else {}
        return Conflicts(self.graph, {id for id in statuses if statuses[id] == "defeated"})

    @cached_property
    def weights(self) -> Weights:
        """Even a reading that is refused has weights, though it meets no standard of proof."""
        return weigh(self.graph, self.options, None if self.refusal else self.grounds)

    @cached_property
    def has_ratings(self) -> bool:
        return bool(ratings(self.graph, self.options.evidence))

    @cached_property
    def tallies(self) -> Mapping[str, Tally]:
        """The tally of each line of argument."""
        tallies = {}
        for id, line in self.graph.lines.items():
            outcomes = map(self.grounds.outcome, line.members)
            found = [each for each in outcomes if each not in _NOT_EVALUATED]
            tallies[id] = Tally(sum(each in ("holds", "succeeds") for each in found), len(found))
        return tallies

    @cached_property
    def lines_of(self) -> Mapping[str, list[str]]:
        """For each link, the lines of argument that it belongs to."""
        lines = defaultdict(list)
        for id, line in self.graph.lines.items():
            for member in line.members:
                lines[member].append(id)
        return dict(lines)

    def acceptance(self, statement: str) -> Acceptance:
        """How many extensions hold the statement."""
        statement = self.graph.claim_for(statement)
        if self.options.semantics == "grounded":
            return "every" if self.statuses[statement] == "accepted" else "none"
        built, semantics, solver = self._search
        status, nodes = built.statuses[statement], built.arguments_for[statement]
        if semantics == "stable" and solver.one() is None:
            return "no_extension"
        if status != "undecided" and semantics != "stage":  # the others extend the grounded one
            return "every" if status == "accepted" else "none"
        if solver.extension_with(nodes) is None:
            return "none"
        return "every" if solver.extension_without(nodes) is None else "some"

    def extensions(self, limit: int | None = None) -> Extensions:
        """Count the extensions, and list them all, or up to `limit`."""
        built, _, solver = self._search
        count = solver.count()
        ids, groups = built.statements, built.arguments_for.values()
        place = {index: place for place, group in enumerate(groups) for index in group}
        wanted = range(count if limit is None else limit)
        listed = sorted(
            sorted({place[index] for index in extension if index in place})
            for _, extension in zip(wanted, solver.extensions(), strict=False)
        )

        def named(claims: Iterable[str]) -> tuple[str, ...]:
            return tuple(with_instances(self.graph, dict.fromkeys(claims)))

        skeptical = named(compress(ids, solver.skeptical(groups))) if count else ()
        credulous = named(compress(ids, solver.credulous(groups)))
        notes = *_caveats(self.graph, self.options, count), *_unsettled_conflicts(built, solver)
        each = tuple(named(ids[place] for place in places) for places in listed)
        return Extensions(
            count, each, skeptical, credulous, self.statuses, notes, issues=self.issues
        )

    def for_export(self) -> tuple[Argumentation, Dung, tuple[str, ...]]:
        """The framework for other tools, and notices: the listing if it fits, else the classes."""
        try:
            return self.listed, Dung(self.listed.arguments, self.listed.framework()), ()
        except TooManyArgumentsError as error:
            notice = (
                f"{error} So classes of arguments were written instead. They give the same "
                f"extensions under {_BY_CLASSES} semantics, but not under semi-stable or stage."
            )
        return self.built, self.built.compact, (notice,)

    @cached_property
    def _attempt(self) -> Argumentation | TooManyArgumentsError:
        """A refusal is kept too, as it may have taken long to reach."""
        try:
            if self.options.framework == "structured" and self._by_classes:
                return class_framework(self.graph, self.options)
            return self.listed
        except TooManyArgumentsError as error:
            return error

    @cached_property
    def _search(self) -> _Search:
        def search(built: Argumentation, framework: Framework, semantics: Semantics) -> _Search:
            return _Search(built, semantics, Solver(framework, semantics, self._timeout))

        built, semantics = self.built, self.options.semantics
        if semantics not in ("semi-stable", "stage"):
            return search(built, built.compact.framework, semantics)
        # These two compare sets of single arguments, but are the stable ones if there are any.
        stable = search(built, built.compact.framework, "stable")
        if stable.solver.one() is not None:
            return stable
        try:
            listed = self.listed
            # Stage extensions need not be complete, so the compact framework does not keep them.
            framework = listed.framework() if semantics == "stage" else listed.compact.framework
        except TooManyArgumentsError as error:
            raise TooManyArgumentsError(
                f"there is no stable extension, so {semantics} semantics needs every argument "
                f"listed, but {error} Choose another --semantics: {_BY_CLASSES} semantics have no "
                "such limit."
            ) from None
        return search(listed, framework, semantics)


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
