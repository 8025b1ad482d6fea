"""What is said of a statement itself: its verdict, its weight, its evidence and its questions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from argmine.critique.argument_types import type_of
from argmine.critique.critical_questions import Asked, filled
from argmine.document.joining import documents_of
from argmine.explaining.facts import Assessed, Critique, Facts, QuestionState
from argmine.explaining.prose import (
    Label,
    Part,
    Phrases,
    Point,
    Quote,
    Remark,
    Sentence,
    joined,
)
from argmine.reasoning.evaluation import Acceptance
from argmine.reasoning.grounds import Objection, ObjectionOutcome, Reason
from argmine.reasoning.weights import SharedOrigin

_ACCEPTANCE: Mapping[Acceptance, str] = {
    "every": "It is in every {} extension.",
    "some": "It is in some {} extensions, but not in all.",
    "none": "It is in no {} extension.",
    "no_extension": "There is no {} extension.",
}
# What became of objections that did not succeed: of one, and of several.
_REPELLED: Mapping[ObjectionOutcome, tuple[str, str]] = {
    "answered": ("is answered", "are answered"),
    "weaker": ("is the weaker side", "are weaker than it"),
    "outweighed": ("is overruled by the author", "are overruled by the author"),
    "judged": ("is overruled by the analyst", "are overruled by the analyst"),
    "doubtful": ("is too doubtful to count", "are too doubtful to count"),
    "baseless": ("rests on a circle", "rest on circles"),
}


def what_happened(words: Phrases, facts: Facts) -> Sentence:
    sentence = grounded_verdict(words, facts.id)
    lost = (words.graph.connectors[id] for id in facts.lost_reasons)
    if below := sum(connector.conclusion != facts.id for connector in lost):
        steps = "one step fails" if below == 1 else f"{below:,} steps fail"
        sentence = *sentence, f" Further down, {steps} without changing its status."
    if (semantics := words.evaluation.options.semantics) == "grounded":
        return sentence
    held = _ACCEPTANCE[facts.acceptance].format(semantics)
    return *sentence, f" That is the grounded verdict. {held}"


def instances(words: Phrases, facts: Facts) -> Iterator[Point]:
    if facts.instances:
        points = words.listed(facts.instances, lambda id: Point((Quote(id, words.text(id)),)))
        opening = "These statements make the claim ", Quote(facts.id, words.text(facts.id)), ":"
        yield Point(opening, tuple(points))


def assessment(found: Assessed | None) -> Sentence:
    if found is None:
        return ()
    opening = f"The annotator assesses it as {found.status}"
    reasoning = " ".join(found.reasoning.split())
    sentence: Sentence = (
        (f"{opening}: “", Remark(reasoning), "”") if reasoning else (f"{opening}.",)
    )
    if found.stale:
        return *sentence, " That assessment is stale: what bears on it has changed since."
    if found.from_main_reading:
        return *sentence, " That was in the main reading, where other things bear on it."
    return sentence


def weight(words: Phrases, facts: Facts) -> Sentence:
    """Nothing is said of an axiom's weight, or of any where nothing is rated."""
    if words.graph.statements[facts.id].axiom or not (facts.rated and words.evaluation.has_ratings):
        return ()
    text = f"Its weight is {facts.strength:.2f}, and it meets "
    if facts.standard:
        return (f"{text}the standard of proof “{facts.standard.replace('_', ' ')}”.",)
    if facts.status in ("defeated", "unsupported"):
        text += f"no standard of proof, because it is {facts.status}."
        if facts.strength > 0.5:
            text += " An objection only lowers a weight, so the number can stay high."
        return (text,)
    if not facts.reasons:
        return (f"{text}no standard of proof, because no reason is given for it.",)
    return (f"{text}no standard of proof.",)


def grounded_verdict(words: Phrases, id: str) -> Sentence:
    """Why a statement has its status, with "it" for the statement."""
    status = words.evaluation.statuses[id]
    # In the claims framework even an axiom can fall, by an undercut of a stance that it is in.
    if words.graph.statements[id].axiom and status == "accepted":
        return ("It is an axiom, which needs no reason and which nothing may attack.",)
    reasons = [each for each in words.grounds.reasons(id) if each.outcome != "ignored"]
    objections = [each for each in words.grounds.objections(id) if each.outcome != "explains"]
    opening = _of_reasons(reasons) if reasons else "It is taken as given"
    stands = not reasons or any(each.outcome == "holds" for each in reasons)
    if reasons and (standing := words.grounds.starting_points.get(id)):
        where = "".join(f" in {key}" for key in documents_of(words.graph, standing[0]))
        opening, stands = f"It is taken as given{where}. {opening}", True
    link = ", but" if stands else ", and"
    if status == "accepted":
        if objections:
            return (f"{opening}, and {_of_repelled(objections)}.",)
        return (f"{opening}." if reasons else f"{opening}, and nothing objects to it.",)
    if status == "defeated":
        first, *others = (each.stance for each in objections if each.outcome == "succeeds")
        how = "this objection defeats it"
        if others:
            how = f"{len(others) + 1:,} objections defeat it. This is one of them"
        inputs = words.together(words.graph.stances[first].inputs)
        return f"{opening}{link} {how} ", Label(first), ": ", *inputs, "."
    if status == "unsupported":
        return opening, *_sole_cause(words, reasons), ". That does not make it false."
    if open_ones := sum(each.outcome in ("undecided", "succeeds") for each in objections):
        how = "an objection to it is" if open_ones == 1 else f"{open_ones:,} objections to it are"
        return (f"{opening}{link} {how} not settled.",)
    return (f"{opening}. It depends on a conflict that nothing settles.",)


def _of_reasons(reasons: Sequence[Reason]) -> str:
    total, tally = len(reasons), Counter(each.outcome for each in reasons)
    if tally["holds"]:
        return _share(tally["holds"], total, "holds", "hold")
    if tally["undecided"]:
        share = _share(tally["undecided"], total, "is undecided", "are undecided")
        return share if tally["undecided"] == total else f"{share}, while the rest fail"
    if tally["baseless"] == total:
        return _share(total, total, "rests on a circle", "rest on circles")
    return _share(total, total, "fails", "fail")


def _share(part: int, total: int, singular: str, plural: str) -> str:
    if total == 1:
        return f"Its only reason {singular}"
    if part == total:
        return f"{'Both' if total == 2 else f'All {total:,}'} of its reasons {plural}"
    if part == 1:
        return f"One of its {total:,} reasons {singular}"
    return f"Of its {total:,} reasons, {part:,} {plural}"


def _of_repelled(objections: Sequence[Objection]) -> str:
    total, outcomes = len(objections), {each.outcome for each in objections}
    verbs = _REPELLED.get(objections[0].outcome) if len(outcomes) == 1 else None
    singular, plural = verbs or ("fails", "fail")
    if total == 1:
        return f"the objection to it {singular}"
    return f"{'both' if total == 2 else f'all {total:,}'} objections to it {plural}"


def _sole_cause(words: Phrases, reasons: Sequence[Reason]) -> Sentence:
    """The stance to blame, if just one brings all the reasons down."""
    blamed: set[str] = set()
    for reason in reasons:
        blamed.update(reason.blamed or [""])
    if len(blamed) > 1 or "" in blamed:
        return ()
    return ", ", *words.because(blamed.pop())


# What is said of reasons that are the same evidence.


def shared_origins(words: Phrases, facts: Facts) -> Iterator[Point]:
    graph = words.graph
    counted = words.evaluation.options.aggregate != "sum"
    effect = (
        "so they count as one in its weight:"
        if counted
        else "yet its weight adds them up (--aggregate independent counts them as one):"
    )

    def member(id: str) -> Point:
        link = graph.connectors.get(id) or graph.stances.get(id)
        return Point(words.together(link.inputs) if link else (words.quote(id),))

    def point(shared: SharedOrigin) -> Point:
        kind = "objections" if shared.ids[0] in graph.stances else "reasons"
        origins = joined(Remark(name) for name in shared.origins)
        sentence = (f"These {len(shared.ids)} {kind} go back to ", *origins, f", {effect}")
        return Point(sentence, tuple(words.listed(shared.ids, member)))

    return words.listed(facts.shared_origins, point)


# What is said of the critical questions of a statement's reasons.

# In the order in which they are told.
_STATES: Mapping[QuestionState, str] = {
    "stands": "Raised, and standing",
    "undecided": "Raised, and in dispute",
    "open": "Open, with no effect",
    "answered": "Raised, and answered",
    "settled": "Settled",
    "unconsidered": "Not considered by anyone",
}


def questions(words: Phrases, critique: Critique, facts: Facts) -> Iterator[Point]:
    """The questions of each reason that has a type or was tested, and then the rest in brief."""
    reasons = [each.connector for each in facts.reasons]
    plain = [id for id in reasons if _is_plain(critique, id)]
    tested = [id for id in reasons if not _is_plain(critique, id)]
    shown, rest = words.cut(tested, words.lengths.links)
    yield from (_of_reason(words, critique, id) for id in shown)
    if rest:
        yield Point((f"And the questions of {len(rest):,} more reasons.",))
    if words.lengths.lists is None:
        yield from (_of_reason(words, critique, id) for id in plain)
    elif plain:
        which = words.in_a_row([Label(id) for id in plain])
        noun = "reasons" if plain[1:] else "reason"
        yield Point((f"Nobody has considered the questions of the {noun} ", *which, "."))
    if below := critique.further_down(words.subject):
        points = _by_state(words, critique, below, further_down=True)
        yield Point(("About the steps further down:",), tuple(points))


def questions_of(words: Phrases, critique: Critique, connector: str) -> Iterator[Point]:
    """All questions of one reason, by what became of them."""
    return _by_state(words, critique, critique.asked(connector))


def _is_plain(critique: Critique, id: str) -> bool:
    states = map(critique.state, critique.asked(id))
    return id not in critique.questionnaire.types and set(states) <= {"unconsidered"}


def _of_reason(words: Phrases, critique: Critique, id: str) -> Point:
    kind = ""
    if found := critique.questionnaire.types.get(id):
        stale = ", chosen before its statements changed" if found.stale else ""
        kind = f", of the type {type_of(found.type).title}{stale}"
    points = questions_of(words, critique, id)
    return Point(("About the reason ", Label(id), f"{kind}:"), tuple(points))


def _by_state(
    words: Phrases, critique: Critique, asked: Sequence[Asked], *, further_down: bool = False
) -> Iterator[Point]:
    # A reason has few questions, but there may be any number below it.
    most = words.lengths.lists if further_down else words.lengths.links
    by_state = defaultdict(list)
    for each in asked:
        by_state[critique.state(each)].append(each)
    for state, heading in _STATES.items():
        if state in by_state:
            points = words.up_to(most, by_state[state], lambda q: _question(words, q, further_down))
            yield Point((f"{heading}:",), tuple(points))


def _question(words: Phrases, asked: Asked, with_connector: bool) -> Point:
    def quote(id: str) -> Part:
        return words.quote(words.graph.claim_for(id))

    pieces = filled(asked.ask, asked.ends, quote)
    wording = (Remark(each) if isinstance(each, str) else each for each in pieces)
    labels = [asked.connector, *asked.doubts] if with_connector else asked.doubts
    after: Sentence = tuple(part for id in labels for part in (" ", Label(id)))
    return Point((*wording, *after))
