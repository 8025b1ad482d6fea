"""Testing a connector: its critical questions, and its type of argument."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from functools import partial

from argmine import edits
from argmine.critique import argument_types
from argmine.critique.argument_types import NOVEL, ArgumentType, type_of
from argmine.critique.critical_questions import (
    STANCE_TYPES,
    Asked,
    Questionnaire,
    as_because,
    spelled_lever,
)
from argmine.critique.likely_type import Guess, LikelyType
from argmine.document.model import Document, Statement
from argmine.document.outline import label
from argmine.document.readings import graph_of
from argmine.document.voices import is_analysts
from argmine.edits import add_own_statement, new_id, questions
from argmine.errors import ArgmineError
from argmine.explaining.facts import Critique
from argmine.reasoning.evaluation import Evaluation
from argmine.storage.critique_files import choice, questions_for
from argmine.storage.project import settings_for
from argmine.text.words import counted
from argmine_tui.dialogs.choosing import choices, nearest
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View

# It gives the edited document, and what to say of it.
_Act = Callable[[OpenDocument, Prompts, Asked], Awaitable[tuple[Document, str]]]

# How much of each statement the guide quotes.
_READ = 90
_EFFECTS = {
    "premise": "If raised, it counts against the premise until it is answered.",
    "assumption": "If raised, it blocks the step until it is answered.",
    "exception": "It blocks the step only if you give a reason.",
    "counter": "It counts against the conclusion only if you give a reason.",
}
_TOLD_CHANGES = 2


async def go_through_queue(doc: OpenDocument, ask: Prompts) -> None:
    questionnaire, graph = _questionnaire(doc), doc.view.graph
    waiting = {id: count for id in questionnaire.order if (count := questionnaire.unconsidered(id))}
    if not waiting:
        ask.say("Every critical question of every argument has been considered.")
        return
    rows = [
        Choice(
            f"({count} to ask) {id} because: {label(graph, graph.connectors[id].inputs[0])}",
            id,
            doc.view.span(id),
            as_because(graph, id, _READ),
        )
        for id, count in waiting.items()
    ]
    title = f"Which argument to test? {len(rows):,} left"
    advice = "Those that a main claim rests on come first."
    await question(doc, ask, await ask.pick(title, rows, advice))


async def question(doc: OpenDocument, ask: Prompts, id: str) -> None:
    """Go from question to question, and on through the queue, until Escape is pressed."""
    ask.say("")
    outcomes, name = await _evaluated(doc, ask), ""
    while True:
        doc.go_to(id)
        picked = await _pick_question(doc, ask, Critique(_questionnaire(doc), outcomes), id, name)
        if isinstance(picked, str):
            if not picked:
                return
            id, name = picked, ""
            continue
        acts = list(_acts(doc, picked))
        act = await ask.pick(picked.in_brief, acts, picked.wording(doc.view.graph, _READ))
        document, done = await act(doc, ask, picked)
        doc.edit(document, done, select=id)
        before, outcomes, name = outcomes, await _evaluated(doc, ask), picked.name
        if before and outcomes:
            ask.say(f"{done} {_verdict(before, outcomes, id)}")


def connector_behind(doc: OpenDocument, link: str) -> str:
    """The connector whose questions concern a link: itself, or the one that a doubt is about."""
    graph, seen = doc.view.graph, set()
    while (stance := graph.stances.get(link)) and link not in seen:
        seen.add(link)
        if stance.question and stance.target in graph.statements:
            near = (*doc.view.bearing.get(stance.target, ()), *doc.view.uses.get(stance.target, ()))
            connectors = (id for id in near if id in graph.connectors)
            return next(
                (id for id in connectors if stance.question in graph.connectors[id].questions), ""
            )
        link = stance.target
    return link if link in graph.connectors else ""


def _questionnaire(doc: OpenDocument) -> Questionnaire:
    return Questionnaire(doc.view.graph, doc.view.types, questions_for(settings_for(doc.path)))


async def _evaluated(doc: OpenDocument, ask: Prompts) -> Evaluation | None:
    """None for a reading that cannot be evaluated. Its questions can be recorded all the same."""
    if doc.reading in doc.refusals:
        return None
    evaluation = Evaluation(doc.view.graph, doc.options)
    try:
        await ask.wait("Evaluating", lambda: evaluation.grounds)
    except ArgmineError:  # step 5 says why
        return None
    return evaluation


async def _pick_question(
    doc: OpenDocument, ask: Prompts, tested: Critique, id: str, last: str
) -> Asked | str:
    """A question; or else the next connector of the queue, which is empty at its end."""
    view, asked, questionnaire = doc.view, tested.asked(id), tested.questionnaire
    states = [tested.state(each) for each in asked]
    rows: list[Choice[Asked | str]] = [
        Choice(
            ("? " if state == "unconsidered" else f"[{state}] ") + each.in_brief,
            each,
            view.span(id),
            f"{each.wording(view.graph, _READ)}\n{each.kind.capitalize()}. {_EFFECTS[each.kind]}",
        )
        for each, state in zip(asked, states, strict=True)
    ]
    order = questionnaire.order
    later = (*order[order.index(id) + 1 :], *order[: order.index(id)])
    if following := next(filter(questionnaire.unconsidered, later), ""):
        hint = as_because(view.graph, following, _READ)
        words = f"Go on to the next argument, {following}: {hint}"
        rows.append(Choice(words, following, view.span(following), hint))
    rows.append(Choice("Close the questions", ""))
    names = [each.name for each in asked]
    start = names.index(last) if last in names else 0
    waiting = (n for n, state in enumerate(states) if state == "unconsidered" and n >= start)
    kind = f", {view.types[id].label}" if id in view.types else ", which has no type yet"
    due = rows[next(waiting, len(asked))].value
    return await ask.pick(f"The questions of {id}{kind}", rows, current=due)


def _acts(doc: OpenDocument, asked: Asked) -> Iterator[Choice[_Act]]:
    effect = f"It {STANCE_TYPES[asked.kind]} {_aim(asked)}"
    withdrawn = f", and withdraw {counted(len(asked.doubts), 'doubt')}" if asked.doubts else ""
    yield Choice(f"Settle it in the argument's favour{withdrawn}", _settle)
    if asked.needs_reason:
        yield Choice("Raise it with no reason. It stays open, and changes nothing", _raise)
    else:
        yield Choice(f"Raise it with no reason. {effect} until answered", _raise)
    yield Choice(f"Raise it with a reason. {effect}", _raise_with_reason)
    if asked.doubts or not asked.needs_reason:
        yield Choice("Answer it with a statement", _answer)
    if asked.recorded or asked.doubts:
        yield Choice(f"Mark it as not considered{withdrawn}", _forget)


def _aim(asked: Asked) -> str:
    premise = "a premise" if asked.ends.premises[1:] else "the premise"
    return {"premise": premise, "counter": "the conclusion"}.get(asked.kind, "the step")


async def _settle(doc: OpenDocument, ask: Prompts, asked: Asked) -> tuple[Document, str]:
    return questions.settle(doc.document, asked, doc.reading), "Settled."


async def _forget(doc: OpenDocument, ask: Prompts, asked: Asked) -> tuple[Document, str]:
    return questions.forget(doc.document, asked, doc.reading), "Marked as not considered."


async def _raise(doc: OpenDocument, ask: Prompts, asked: Asked) -> tuple[Document, str]:
    about = await _doubted_premise(doc, ask, asked)
    return _raised(doc, questions.doubt(doc.document, asked, "", about, doc.reading))


async def _raise_with_reason(doc: OpenDocument, ask: Prompts, asked: Asked) -> tuple[Document, str]:
    about = await _doubted_premise(doc, ask, asked)
    document, reason = await _statement(doc, ask, "The reason for the doubt", asked)
    return _raised(doc, questions.doubt(document, asked, reason, about, doc.reading))


def _raised(doc: OpenDocument, document: Document) -> tuple[Document, str]:
    for id, stance in graph_of(document, doc.reading).stances.items():
        if id not in doc.view.graph.stances:
            return document, f"Raised: {id} {stance.type} {stance.target}."
    return document, "Recorded as open."


async def _answer(doc: OpenDocument, ask: Prompts, asked: Asked) -> tuple[Document, str]:
    doubts: Sequence[str] = ()
    if asked.doubts[1:]:
        rows = [Choice(doc.view.describe(id), [id], doc.view.span(id)) for id in asked.doubts]
        doubts = await ask.pick("Which doubt?", [*rows, Choice("All of them", list(asked.doubts))])
    elif not asked.doubts and (about := await _doubted_premise(doc, ask, asked)):
        asked = asked.narrowed_to(about)
    document, answer = await _statement(doc, ask, "The answer", asked)
    return questions.answer(document, asked, answer, doubts, doc.reading), f"{answer} answers it."


async def _doubted_premise(doc: OpenDocument, ask: Prompts, asked: Asked) -> str:
    if asked.kind != "premise" or not asked.ends.premises[1:]:
        return ""
    return await ask.pick("Which premise is in question?", choices(doc.view, asked.ends.premises))


async def _statement(
    doc: OpenDocument, ask: Prompts, title: str, asked: Asked
) -> tuple[Document, str]:
    """A statement of the graph, or a new one of the analyst's with the document that has it."""
    view, wording = doc.view, asked.wording(doc.view.graph, _READ)
    own = (asked.ends.conclusion, *asked.ends.premises)
    near = nearest(view, view.statements, asked.connector)
    # The statements in question are the nearest, but the least likely to bear on the question.
    existing = choices(view, sorted(near, key=own.__contains__))
    write = Choice("Write it in your own words", "", takes_typed=True)
    if (answer := await ask.pick(title, [write, *existing], wording)) in view.statements:
        return doc.document, answer
    add = partial(add_own_statement, doc.document, reading=doc.reading)
    document = add(answer) if answer else await ask.text(title, "", add, wording)
    return document, new_id(doc.document, Statement)


def _verdict(before: Evaluation, after: Evaluation, connector: str) -> str:
    """The statuses that an edit changed: the conclusion's and the main claims' first."""
    graph, old = after.graph, before.statuses
    first = dict.fromkeys([graph.connectors[connector].conclusion, *graph.main_claims])
    statuses: Mapping[str, str] = {id: after.statuses[id] for id in (*first, *graph.statements)}
    changed = [
        id
        for id, status in statuses.items()
        if old.get(id, status) != status and not is_analysts(graph.statements[id])
    ]
    if not changed:
        conclusion = graph.connectors[connector].conclusion
        return f"No status changes: {conclusion} stays {statuses[conclusion]}."
    told = [
        f"{'The main claim ' if id in graph.main_claims else ''}{id} is now {statuses[id]}."
        for id in changed[:_TOLD_CHANGES]
    ]
    if rest := changed[_TOLD_CHANGES:]:
        told.append(f"{counted(len(rest), 'more status', 'more statuses')} changed.")
    return " ".join(told)


# A connector's type, by its name or by its place in the Periodic Table of Arguments.

# How much of each statement is quoted: where it is read, and where it is only recalled.
_QUOTED, _RECALLED = 110, 36


async def classify(doc: OpenDocument, ask: Prompts, id: str) -> None:
    place = doc.reading, id
    if not (code := await _choose_type(doc, ask, id)):
        doc.edit(doc.document, f"{id} has no type now.", select=id, types={place: None})
        return
    done = f"{id} is of the type {type_of(code).title}. Press C for its questions."
    if not doc.view.graph.connectors[id].lever_statement:
        done += " Press I to write its lever down."
    doc.edit(doc.document, done, select=id, types={place: choice(doc.document, *place, code)})


async def write_lever(doc: OpenDocument, ask: Prompts, id: str) -> None:
    """The type is confirmed with it, since a new lever would otherwise leave that stale."""
    place, code = (doc.reading, id), doc.view.types[id].type
    document = edits.write_lever(doc.document, id, code, doc.reading)
    done = f"{id} has its lever as a reconstructed statement. Press e on that to reword it."
    doc.edit(document, done, select=id, types={place: choice(document, *place, code)})


async def _choose_type(doc: OpenDocument, ask: Prompts, id: str) -> str:
    """Its code, or nothing. The types of the suggested form and substance come first."""
    view, likely = doc.view, _likely(doc, id)
    old = type_of(view.types[id].type) if id in view.types else NOVEL
    guess = likely.substances.get(likely.form.code) if likely else None
    guessed = [(likely.form.code, guess.code)] if likely and guess else []
    had = [(old.form, old.substance)] if old.form else []
    rows: list[Choice[str | None]] = [Choice("Find it by its form and substance…", None)]
    for each in argument_types.by_name(*had, *guessed):
        why = likely.form.why if likely and (each.form, each.substance) in guessed else ""
        label = f"{each.title}{'  (suggested)' if why else ''}  {each.also_called}"
        hint = f"{spelled_lever(view.graph, id, each.code, _RECALLED)} {why}".rstrip()
        rows.append(Choice(label, each.code, view.span(id), hint))
    rows += [Choice("novel: none of these", NOVEL.code), Choice("No type", "")]
    codes = [row.value for row in rows]
    is_suggested = any(argument_types.levers(*place)[:-1] for place in guessed)
    current = old.code if had and old.code in codes else codes[int(is_suggested)]
    question = f"The type of {id}. Type a name, such as analogy"
    code = await ask.pick(question, rows, as_because(view.graph, id, _QUOTED), current)
    return await _choose_by_form(view, ask, id, old, likely) if code is None else code


async def _choose_by_form(
    view: View, ask: Prompts, id: str, old: ArgumentType, likely: LikelyType | None
) -> str:
    argument, span = as_because(view.graph, id, _QUOTED), view.span(id)

    async def pick(part: str, meanings: Mapping[str, str], guess: Guess | None, had: str) -> str:
        choices = [
            Choice(f"{code}  (suggested) {meaning}", code, span, f"Suggested. {guess.why}")
            if guess and code == guess.code
            else Choice(f"{code}  {meaning}", code, span, meaning)
            for code, meaning in meanings.items()
        ]
        if part == "form":
            choices.append(Choice("novel: none of these", NOVEL.code))
        current = had if had in meanings else guess.code if guess else None
        return await ask.pick(f"The {part} of {id}", choices, argument, current)

    forms = argument_types.forms()
    form = await pick("form", forms, likely.form if likely else None, old.form)
    if form not in forms:
        return form
    guess = likely.substances.get(form) if likely else None
    substance = await pick("substance", argument_types.substances(form), guess, old.substance)
    choices = [_lever_choice(view, id, each) for each in argument_types.levers(form, substance)]
    return await ask.pick(f"The lever of {id}", choices, argument, old.code)


def _lever_choice(view: View, id: str, lever: ArgumentType) -> Choice[str]:
    hint = spelled_lever(view.graph, id, lever.code, _RECALLED)
    if lever.name == NOVEL.name:
        hint = "If none fits, try rewording the statements, or swapping premise and lever."
    words = f"{lever.title}: {lever.description}"
    return Choice(words, lever.code, view.span(id), hint)


def _likely(doc: OpenDocument, id: str) -> LikelyType | None:
    connector, statements = doc.view.graph.connectors[id], doc.view.graph.statements
    ends = [statements.get(each) for each in (connector.conclusion, connector.premise)]
    conclusion, premise = (each.text if each else "" for each in ends)
    return doc.suggestions.likely_type(conclusion, premise)


def type_note(view: View, id: str) -> str:
    """What the guide says of a connector's type, and of the lever that follows from it."""
    if not (found := view.types.get(id)):
        return "".join(f"\n{fault}" for fault in view.type_faults)
    stale = ", stale" if found.stale else ""
    note = f"\nType: {type_of(found.type).title}, by a {found.by}{stale}."
    if view.graph.connectors[id].lever_statement:
        return note
    return f"{note} Lever: {spelled_lever(view.graph, id, found.type, _RECALLED)}"
