"""Edits that test an argument: its lever, and its critical questions."""

from argmine.api.arguments import as_file
from argmine.document.critical_questions import Asked
from argmine.document.edits import critique
from argmine.document.edits.entries import new_id
from argmine.document.edits.statements import add_own_statement
from argmine.document.model import Document, Statement
from argmine.edits._checking import checked
from argmine.errors import ArgmineError
from argmine.storage.question_file import questionnaire_of


@checked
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
    return critique.write_lever(document, connector, code, reading)


@checked
def settle_question(
    document: Document, connector: str, name: str, reading: str | None = None
) -> Document:
    """The document with a question settled in the argument's favour, and its doubts withdrawn.

    >>> import argmine
    >>> settled = argmine.edits.settle_question(argmine.example(), "T2", "lever")
    >>> settled.connectors["T2"].questions
    {'lever': 'settled'}
    """
    return critique.settle(document, _asked(document, connector, name, reading), reading)


@checked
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
    return critique.raise_question(document, asked, reason, about or "", reading)


@checked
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
    document, answer = _with_statement(document, statement, text, reading)
    if not answer:
        raise ArgmineError("an answer is missing. Give a statement's ID, or a text.")
    return critique.answer(document, asked, answer, reading=reading)


def _asked(document: Document, connector: str, name: str, reading: str | None) -> Asked:
    file = as_file(document)
    questionnaire, _ = questionnaire_of(file.path, file.document, reading)
    return questionnaire.named(connector, name)


def _with_statement(
    document: Document, statement: str | None, text: str | None, reading: str | None
) -> tuple[Document, str]:
    if text is None:
        return document, statement or ""
    if statement is not None:
        raise ArgmineError("both statement and text are given. Give one of them.")
    return add_own_statement(document, text, reading), new_id(document, Statement)
