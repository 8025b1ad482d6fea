"""An explanation from beginning to end."""

from collections.abc import Iterable

from argmine.reasoning.critique import Critique
from argmine.reasoning.facts import Facts
from argmine.reasoning.wording import evidence, links, summary, turning_points
from argmine.reasoning.wording.phrases import Phrases
from argmine.reasoning.wording.prose import Account, Point, Remark, Section, Sentence, Topic
from argmine.reasoning.wording.questions import questions, questions_of


def account(words: Phrases, facts: Facts, asked: str, critique: Critique) -> Account:
    """`asked` is the statement of the facts, or one of its instances."""
    title = f"{asked} is {facts.status}: “", Remark(words.text(asked)), "”"
    what_happened = summary.what_happened(words, facts)
    objections = [each for each in facts.objections if each.outcome != "explains"]
    explanations = [each for each in facts.objections if each.outcome == "explains"]
    parts: list[tuple[Topic, str, Iterable[Point]]] = [
        ("instances", "Who makes this claim", summary.instances(words, facts)),
        ("reasons", "Reasons", links.reasons(words, facts.reasons)),
        ("objections", "Objections", links.objections(words, objections)),
        ("explains", "What explains it", links.objections(words, explanations)),
        ("origins", "Evidence that is the same", evidence.shared_origins(words, facts)),
        ("rests_on", "What it rests on", turning_points.rests_on(words, facts)),
        ("cruxes", "What would settle it", turning_points.cruxes(words, facts)),
        (
            "lost_reasons",
            "Lost reasons, which leave its status as it is",
            turning_points.lost_reasons(words, facts),
        ),
        ("hinges", "What it hinges on", turning_points.hinges(words, facts)),
        ("questions", "Critical questions", questions(words, critique, facts)),
        ("uses", "What it supports and attacks", links.uses(words, facts.used_by)),
    ]
    # The points are worded here, in the order in which they are read.
    sections = [Section(topic, heading, tuple(points)) for topic, heading, points in parts]
    return Account(
        title,
        what_happened,
        summary.assessment(facts.assessment),
        summary.weight(facts),
        tuple(section for section in sections if section.points),
        words.is_cut,
    )


def link_account(words: Phrases, id: str, critique: Critique) -> tuple[Sentence, list[Section]]:
    """The title and the sections of all that is said about a connector or a stance."""
    title, outcome = links.about_link(words, id)
    if id in words.graph.stances:
        return title, [Section("objections", "What became of it", (outcome,))]
    sections = [
        Section("reasons", "What became of it", (outcome,)),
        Section("questions", "Critical questions", tuple(questions_of(words, critique, id))),
    ]
    return title, [section for section in sections if section.points]
