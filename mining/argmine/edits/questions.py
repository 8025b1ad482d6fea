"""Testing an argument: settling, raising and answering its critical questions.

A critique is made of ordinary statements and stances. A *doubt* is a stance that comes from a
question, and an answer is an undercut of a doubt.

A script names a question. The app holds it already, as an `Asked`, and so skips the looking up.
"""

from collections.abc import Sequence
from dataclasses import replace

from argmine.critique.critical_questions import STANCE_TYPES, Asked, spelled_lever
from argmine.document.model import Connector, Considered, Document, Stance, Statement
from argmine.document.readings import graph_of
from argmine.document.traversal import bearing_on, uses
from argmine.document.voices import is_analysts
from argmine.edits.changes import discard, entry_of, store
from argmine.edits.entries import new_id
from argmine.edits.guard import edit
from argmine.edits.links import add_link, set_lever
from argmine.edits.statements import add_own_statement, add_reconstructed
from argmine.errors import ArgmineError
from argmine.storage.critique_files import questionnaire_of
from argmine.storage.inputs import in_memory


@edit
def write_lever(
    document: Document, connector: str, code: str, reading: str | None = None
) -> Document:
    """Give a connector the lever of an argument type, as a reconstructed statement.

    That makes a stored type stale, so call `argmine.set_type` afterwards.

    >>> import argmine
    >>> document = argmine.edits.write_lever(argmine.example(), "T2", "α FF Cau")
    >>> document.statements[document.connectors["T2"].lever_statement].reconstructed
    True
    """
    if lever := entry_of(document, connector, Connector, reading).lever_statement:
        raise ArgmineError(
            f"{connector} has the lever {lever} already. Reword that statement, or take it out "
            "of the connector first."
        )
    lever, text = (
        new_id(document, Statement),
        spelled_lever(graph_of(document, reading), connector, code),
    )
    return set_lever(add_reconstructed(document, text, reading), connector, lever, reading)


@edit
def settle_question(
    document: Document, connector: str, name: str, reading: str | None = None
) -> Document:
    """The document with a question settled in the argument's favour, and its doubts withdrawn.

    >>> import argmine
    >>> settled = argmine.edits.settle_question(argmine.example(), "T2", "lever")
    >>> settled.connectors["T2"].questions
    {'lever': 'settled'}
    """
    return settle(document, _asked(document, connector, name, reading), reading)


@edit
def raise_question(
    document: Document,
    connector: str,
    name: str,
    reading: str | None = None,
    *,
    statement: str | None = None,
    text: str | None = None,
    about: str | None = None,
) -> Document:
    """The document with a question raised, and with the stance that follows from its kind.

    A reason for the doubt is the ID of a `statement`, or a `text` in the analyst's own words.
    Without one, an exception or a counter is only recorded as open. `about` names the premise
    that is doubted, where there are several.

    >>> import argmine
    >>> doubted = argmine.edits.raise_question(argmine.example(), "T2", "lever")
    >>> argmine.extensions(doubted).status[doubted.connectors["T2"].conclusion]
    'unsupported'
    """
    asked = _asked(document, connector, name, reading)
    document, reason = _with_statement(document, statement, text, reading)
    return doubt(document, asked, reason, about or "", reading)


@edit
def answer_question(
    document: Document,
    connector: str,
    name: str,
    reading: str | None = None,
    *,
    statement: str | None = None,
    text: str | None = None,
) -> Document:
    """The document with a question's doubts undercut by a `statement`, or by a new `text`.

    >>> import argmine
    >>> doubted = argmine.edits.raise_question(argmine.example(), "T2", "lever")
    >>> answered = argmine.edits.answer_question(doubted, "T2", "lever", text="Cafés are loud.")
    >>> argmine.questions(answered, "T2")[1].state
    'answered'
    """
    asked = _asked(document, connector, name, reading)
    document, reply = _with_statement(document, statement, text, reading)
    if not reply:
        raise ArgmineError("an answer is missing. Give a statement's ID, or a text.")
    return answer(document, asked, reply, reading=reading)


def settle(document: Document, asked: Asked, reading: str | None = None) -> Document:
    """Record that a question does the argument no harm. Its doubts and their answers go."""
    return _withdrawn(document, asked, "settled", reading)


def forget(document: Document, asked: Asked, reading: str | None = None) -> Document:
    """Put a question back among those that nobody has considered."""
    return _withdrawn(document, asked, None, reading)


def doubt(
    document: Document, asked: Asked, reason: str = "", about: str = "", reading: str | None = None
) -> Document:
    """Raise a question, perhaps with a statement as the `reason` for the doubt.

    `about` is the premise that is doubted, where a question of that kind speaks of several.
    """
    if reason:
        entry_of(document, reason, Statement, reading)
    elif asked.needs_reason:
        return _recorded(document, asked.connector, asked.name, "open", reading)
    graph, target = graph_of(document, reading), _target(document, asked, about, reading)
    if not reason:
        for id in unanswered(document, asked, reading):
            if graph.stances[id].target == target:
                raise ArgmineError(
                    f"{id} already raises this question. Give a further reason, or answer it."
                )
        reason = new_id(document, Statement)
        document = add_own_statement(document, f"In doubt: {asked.in_brief}", reading)
    stance = Stance(STANCE_TYPES[asked.kind], reason, target, question=asked.name)
    document = add_link(document, stance, reading)
    return _recorded(document, asked.connector, asked.name, "open", reading)


def answer(
    document: Document,
    asked: Asked,
    statement: str,
    doubts: Sequence[str] = (),
    reading: str | None = None,
) -> Document:
    """Answer some of a question's doubts with a statement; by default, the unanswered ones.

    A premise or an assumption that nobody has raised is raised first, so that it returns if the
    answer falls. Any other question without a doubt has nothing that an answer could undercut.
    """
    entry_of(document, statement, Statement, reading)
    if not asked.doubts:
        if asked.needs_reason:
            raise ArgmineError(
                f"nobody has given a reason for the question {asked.name}, so it has no effect "
                "and there is nothing to answer. Mark it as settled instead."
            )
        asked = replace(asked, doubts=(new_id(document, Stance),))
        document = doubt(document, replace(asked, doubts=()), reading=reading)
    for id in doubts or unanswered(document, asked, reading) or asked.doubts:
        document = add_link(document, Stance("undercuts", statement, id), reading)
    state: Considered = "open" if unanswered(document, asked, reading) else "settled"
    return _recorded(document, asked.connector, asked.name, state, reading)


def unanswered(document: Document, asked: Asked, reading: str | None) -> list[str]:
    """The doubts of a question that nothing undercuts."""
    bearing = bearing_on(graph_of(document, reading))
    return [id for id in asked.doubts if id not in bearing]


def _target(document: Document, asked: Asked, about: str, reading: str | None) -> str:
    if about and (asked.kind != "premise" or about not in asked.ends.premises):
        raise ArgmineError(f"the question {asked.name} does not ask whether {about} is true.")
    if STANCE_TYPES[asked.kind] == "undercuts":
        return asked.connector
    target = asked.ends.conclusion if asked.kind == "counter" else about or asked.ends.premises[0]
    if entry_of(document, target, Statement, reading).axiom and not document.is_brought(target):
        raise ArgmineError(f"{target} is an axiom, which nothing may attack. Unmark it first.")
    return target


def _withdrawn(
    document: Document, asked: Asked, state: Considered | None, reading: str | None
) -> Document:
    before = graph_of(document, reading)
    for id in asked.doubts:
        document = discard(document, id, reading)
    after = graph_of(document, reading)
    # The analyst's statements were there for the sake of the stances that went.
    named = (*after.entries.values(), *after.issues.values(), *after.lines.values())
    needed = {*after.main_claims, *(id for each in named for id in each.mentions)}
    for id in sorted(uses(before).keys() - needed):
        if is_analysts(after.statements[id]) and not document.is_brought(id):
            document = discard(document, id, reading)
    # A doubt about a statement is shared by the connectors that have that statement.
    doubted = {before.stances[id].target for id in asked.doubts}
    for id, connector in after.connectors.items():
        aims = connector.inputs if asked.kind == "premise" else [connector.conclusion]
        shares = asked.name in connector.questions and doubted.issuperset(aims)
        if id == asked.connector or shares:
            document = _recorded(document, id, asked.name, state, reading)
    return document


def _recorded(
    document: Document, id: str, name: str, state: Considered | None, reading: str | None
) -> Document:
    if document.is_brought(id):  # a debate never writes to its documents
        own = {**document.questions.get(id, {}), name: state}
        every = {**document.questions, id: {name: each for name, each in own.items() if each}}
        return replace(document, questions={id: each for id, each in every.items() if each})
    connector = entry_of(document, id, Connector, reading)
    states = {name: each for name, each in {**connector.questions, name: state}.items() if each}
    return store(document, id, replace(connector, questions=states), reading)


def _asked(document: Document, connector: str, name: str, reading: str | None) -> Asked:
    questionnaire, _ = questionnaire_of(in_memory(document).path, document, reading)
    return questionnaire.named(connector, name)


def _with_statement(
    document: Document, statement: str | None, text: str | None, reading: str | None
) -> tuple[Document, str]:
    if text is None:
        return document, statement or ""
    if statement is not None:
        raise ArgmineError("both statement and text are given. Give one of them.")
    return add_own_statement(document, text, reading), new_id(document, Statement)
