"""What is said of a statement's reasons, of the objections to it, and of the links that use it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from argmine.document.model import Connector, Stance
from argmine.explaining.prose import Label, Phrases, Point, Remark, Sentence, tally_text
from argmine.reasoning.grounds import Objection, ObjectionOutcome, Reason, ReasonOutcome
from argmine.reasoning.ratings import Comparison

# Both are in the order in which a list that is cut short keeps them.
_REASONS: Mapping[ReasonOutcome, str] = {
    "holds": "holds",
    "undecided": "is undecided",
    "falls": "fails",
    "baseless": "rests on a circle",
    "ignored": "plays no part in the claims framework",
}
_OBJECTIONS: Mapping[ObjectionOutcome, str] = {
    "succeeds": "and succeeds",
    "undecided": "and the outcome is undecided",
    "answered": "but is answered",
    "weaker": "but is the weaker side",
    "outweighed": "but the author overrules it",
    "judged": "but the analyst overrules it",
    "doubtful": "but is too doubtful to count",
    "baseless": "but rests on a circle",
    "idle": "but changes nothing, since its target has no force anyway",
    "explains": "which is recorded and never evaluated",
}
_RANKS: Mapping[str, int] = {
    outcome: rank for each in (_REASONS, _OBJECTIONS) for rank, outcome in enumerate(each)
}
# How many undercuts of undercuts are indented below one another.
_DEEPEST_REPLY = 2


def reason_points(words: Phrases, found: Sequence[Reason]) -> Iterator[Point]:
    by_id = {reason.connector: reason for reason in found}
    outcomes = {id: reason.outcome for id, reason in by_id.items()}
    return _by_line(words, outcomes, lambda id: _reason(words, by_id[id]))


def objection_points(words: Phrases, found: Sequence[Objection]) -> Iterator[Point]:
    by_id = {objection.stance: objection for objection in found}
    outcomes = {id: objection.outcome for id, objection in by_id.items()}
    return _by_line(words, outcomes, lambda id: _objection(words, by_id[id]))


def uses(words: Phrases, links: Sequence[str]) -> Iterator[Point]:
    shown, rest = words.cut_links(links)
    yield from (_use(words, id) for id in shown)
    if rest:
        yield _the_rest([words.grounds.outcome(id) for id in rest])


def about_link(words: Phrases, id: str) -> tuple[Sentence, Point]:
    """What a connector or a stance aims at, and what became of it."""
    graph = words.graph
    if connector := graph.connectors.get(id):
        title = "A reason for ", words.judged(connector.conclusion)
        return title, _reason(words, words.grounds.reason(id))
    stance = graph.stances[id]
    opening = "An explanation of " if stance.type == "explains" else "An objection to "
    sentence = opening, *_aim(words, stance)
    return sentence, _objection(words, words.grounds.objection(id), nested=True)


def _aim(words: Phrases, stance: Stance) -> Sentence:
    is_statement = stance.target in words.graph.statements
    return (words.judged(stance.target),) if is_statement else words.target(stance.target)


def _causes(words: Phrases, opening: str, stances: Sequence[str]) -> Iterator[Point]:
    shown, rest = words.cut(stances, words.lengths.causes)
    for id in shown:
        yield Point((opening, *words.because(id), "."))
        opening = "Also "
    if rest:
        yield Point(("Further stances have the same effect.",))


def _by_line(
    words: Phrases, outcomes: Mapping[str, str], point: Callable[[str], Point]
) -> Iterator[Point]:
    """A point for each link. Those in a line of argument about the statement stand below it."""
    shown, rest = words.cut_links(list(outcomes), lambda id: _RANKS[outcomes[id]])
    groups: dict[str, list[str]] = defaultdict(list)
    for id in shown:
        lines = words.evaluation.lines_of.get(id, ())
        own = (line for line in lines if words.graph.lines[line].claim == words.subject)
        groups[next(own, "")].append(id)
    yield from map(point, groups.pop("", ()))
    for line, links in groups.items():
        name, tally = (
            Remark(words.graph.lines[line].name),
            tally_text(words.evaluation.tallies[line]),
        )
        yield Point(("The line of argument “", name, f"” ({tally}):"), tuple(map(point, links)))
    if rest:
        yield _the_rest([outcomes[id] for id in rest])


def _the_rest(outcomes: Sequence[str]) -> Point:
    tally = Counter(outcomes)
    counts = {
        "holding": tally["holds"] + tally["succeeds"],
        "undecided": tally["undecided"],
        "not evaluated": tally["ignored"] + tally["explains"],
    }
    counts["failing"] = len(outcomes) - sum(counts.values())
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in counts.items() if count)
    return Point((f"And {len(outcomes):,} more: {kinds}.",))


def _reason(words: Phrases, reason: Reason) -> Point:
    id = reason.connector
    opening = "This reason", *words.origin(id), f" {_REASONS[reason.outcome]} ", Label(id), ":"
    sentence, inputs = _with_inputs(words, opening, words.graph.link_as_written(id))
    lead = "It fails " if reason.outcome == "falls" else "It is undecided "
    if reason.outcome == "falls" and not _has_fallen_input(words, id):
        lead = "It is also in doubt "
    details = *inputs, *_causes(words, lead, reason.causes), *_undercuts(words, reason.undercuts, 0)
    return Point(sentence, details, id)


def _has_fallen_input(words: Phrases, connector: str) -> bool:
    inputs = words.graph.connectors[connector].inputs
    return any(words.evaluation.statuses.get(id) in ("defeated", "unsupported") for id in inputs)


def _with_inputs(
    words: Phrases, opening: Sentence, link: Connector | Stance
) -> tuple[Sentence, list[Point]]:
    """A single input ends the sentence. Several stand below it, and none is ever left out."""
    if len(link.inputs) <= 1:
        return (*opening, " ", *map(words.judged, link.inputs)), []
    first, *others = link.inputs
    lever = link.lever_statement if isinstance(link, Connector) else ""
    points = [Point((words.judged(first),))]
    for id in others:
        role = "with the lever " if id == lever else "together with "
        points.append(Point((role, words.judged(id))))
    return opening, points


def _undercuts(words: Phrases, found: Sequence[Objection], depth: int) -> Iterator[Point]:
    shown, rest = words.cut(found, words.lengths.causes, lambda each: _RANKS[each.outcome])
    yield from (_objection(words, each, depth, nested=True) for each in shown)
    if rest:
        yield _the_rest([each.outcome for each in rest])


def _objection(
    words: Phrases, objection: Objection, depth: int = 0, *, nested: bool = False
) -> Point:
    id, outcome = objection.stance, objection.outcome
    stance = words.graph.stances[id]
    noun, verb = _what_it_does(words, stance, nested)
    opening = noun, *words.origin(id), f" {verb}, {_OBJECTIONS[outcome]} ", Label(id), ":"
    sentence, details = _with_inputs(words, opening, words.graph.link_as_written(id))
    words.told.add(id)
    if issue := words.graph.issue_of.get(id):
        question = Remark(words.graph.issues[issue].text)
        details.append(Point(("It is another position on the issue “", question, f"” ({issue}).")))
    details += (Point(judgement(words, each)) for each in words.graph.judged_by.get(id, ()))
    details += (Point((note,)) for note in _notes(words, stance, objection))
    if objection.comparison and objection.comparison.weaker and id in words.grounds.upheld:
        first = judgement(words, words.grounds.upheld[id][0])
        details.append(Point(("The analyst prefers it, though it is the weaker side. ", *first)))
    replies = words.grounds.bearing_on.get(id, []) if depth < _DEEPEST_REPLY else []
    listed = set(replies)
    lead = "It fails " if outcome == "answered" else "It is undecided "
    details += _causes(words, lead, [each for each in objection.defenders if each not in listed])
    details += _undercuts(words, list(map(words.grounds.objection, replies)), depth + 1)
    return Point(sentence, tuple(details), id)


def judgement(words: Phrases, id: str) -> Sentence:
    reasoning = " ".join(words.graph.judgements[id].reasoning.split())
    ending = (": “", Remark(reasoning), "”") if reasoning else (", which gives no reason.",)
    return f"That is the judgement {id}", *ending


def _what_it_does(words: Phrases, stance: Stance, nested: bool) -> tuple[str, str]:
    """The subject of a sentence, and the rest of it."""
    if stance.type == "explains":
        return "This", "explains it"
    if stance.target in words.graph.connectors:
        return "This objection", f"undercuts {'the step' if nested else 'the step to it'}"
    if stance.target in words.graph.stances:
        return "This reply", f"undercuts {'that objection' if nested else 'an objection it makes'}"
    return "This objection", f"{stance.type} it"


def _notes(words: Phrases, stance: Stance, objection: Objection) -> Iterator[str]:
    options = words.evaluation.options
    if stance.type == "undercuts" and options.framework == "claims":
        yield "The claims framework has no steps, so an undercut hits the claim itself."
    if objection.outcome == "doubtful":
        yield f"Its confidence is {stance.confidence:g}, and {options.min_confidence:g} is needed."
    if objection.comparison and objection.outcome != "answered":
        yield from _comparison(words, objection.stance, objection.comparison)


def _comparison(words: Phrases, id: str, comparison: Comparison) -> Iterator[str]:
    options = words.evaluation.options
    stance = words.graph.link_as_written(id)
    sides = [words.graph.all_statements[each] for each in (stance.inputs[0], stance.target)]
    if axis := comparison.axis:
        own, other = (getattr(side.evidence, axis) for side in sides)
        decision = f"The {axis} decides: the objection has {own}, and the statement has {other}."
        yield decision.replace("_", " ")
    elif comparison.attacker is not None and comparison.target is not None:
        own, other = _apart(comparison.attacker, comparison.target)
        rule = f"{options.preference}, {options.set_comparison}".replace("_", " ")
        yield f"The objection has strength {own}, and the statement has {other} ({rule})."
    elif not any(side.strength or side.evidence for side in sides):
        return
    elif options.preference == "lexicographic":
        yield "Neither side is weaker: they differ on no axis of evidence that both have."
    else:
        yield "Neither side is weaker, because only one of them is rated."


def _apart(first: float, second: float) -> tuple[str, str]:
    """Two numbers with few digits, but never so few that unequal ones look equal."""
    short = f"{first:.3g}", f"{second:.3g}"
    return short if short[0] != short[1] or first == second else (str(first), str(second))


def _use(words: Phrases, id: str) -> Point:
    link: Connector | Stance
    if connector := words.graph.connectors.get(id):
        link, outcome = connector, _REASONS[words.grounds.reason(id).outcome]
        is_lever = connector.lever_statement == words.subject != connector.premise
        verb = "It is the lever of a reason for " if is_lever else "It supports "
        sentence: Sentence = verb, words.judged(link.target), f", and that reason {outcome} "
    else:
        link = stance = words.graph.stances[id]
        outcome = _OBJECTIONS[words.grounds.objection(id).outcome]
        sentence = f"It {stance.type} ", *_aim(words, stance), f", {outcome} "
    others = [each for each in link.inputs if each != words.subject]
    partners = words.listed(others, lambda each: Point(("together with ", words.judged(each))))
    return Point((*sentence, Label(id), "."), tuple(partners), id)
