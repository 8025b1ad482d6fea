"""Edits of a debate. An entry of one of its documents is named with its key, as in `reply:S1`."""

from argmine.api.arguments import AnyPath, as_path
from argmine.document.edits import debates, wordings
from argmine.document.model import Document
from argmine.edits._checking import checked, known, require_fit
from argmine.errors import ArgmineError
from argmine.storage.in_memory import with_its_documents


@checked
def add_document(document: Document, key: str, file: AnyPath) -> Document:
    """Add an annotation file to a debate, and read it.

    `file` is relative to the debate's file, or to the current folder if it has none yet.

    >>> from argmine import edits, example, extensions
    >>> from argmine import Document, save
    >>> save(example(), "library.yaml")
    >>> extensions(edits.add_document(Document(), "first", "library.yaml")).status["first:S1"]
    'accepted'
    """
    name = as_path(file, "file").as_posix()
    require_fit(documents={key: {"file": name}})
    debate = with_its_documents(debates.add_document(document, key, name))
    if fault := debate.loaded[key].fault:
        raise ArgmineError(fault)
    return debate


@checked
def remove_document(document: Document, key: str) -> Document:
    """Take out a document that nothing in the debate names any more.

    >>> from argmine import edits, example
    >>> from argmine import save
    >>> save(example("ruling"), "ruling.yaml")
    >>> debate = edits.add_document(example("debate"), "ruling", "ruling.yaml")
    >>> list(edits.remove_document(debate, "ruling").documents)
    ['editorial', 'reply']
    """
    return with_its_documents(debates.remove_document(document, key))


@checked
def use(document: Document, key: str, chosen: str, reading: str | None = None) -> Document:
    """Choose the reading that a document brings: to one reading of the debate, or by default.

    >>> from argmine import edits, example, extensions
    >>> from argmine import Document, save
    >>> save(example("ruling"), "ruling.yaml")
    >>> debate = edits.add_document(Document(), "ruling", "ruling.yaml")
    >>> extensions(edits.use(debate, "ruling", "R-aside")).status["ruling:S1"]
    'unsupported'
    """
    return debates.use(document, key, chosen, reading)


@checked
def same(document: Document, first: str, second: str, reading: str | None = None) -> Document:
    """Say that two statements make the same claim. A new claim is worded as the first one is.

    >>> from argmine import edits, example
    >>> edits.same(example("debate"), "editorial:S2", "reply:S2").statements["C3"].instances
    ('editorial:S2', 'reply:S2')
    """
    return debates.same(document, first, second, reading)


@checked
def separate(document: Document, instance: str, reading: str | None = None) -> Document:
    """Take a statement out of its claim. A claim that only repeats its last instance goes.

    >>> from argmine import edits, example
    >>> list(edits.separate(example("debate"), "reply:S11").statements)
    ['C2']
    """
    return debates.separate(document, instance, reading)


@checked
def support(document: Document, source: str, target: str, reading: str | None = None) -> Document:
    """Make one statement a reason for another.

    >>> from argmine import edits, example
    >>> edits.support(example("debate"), "reply:S2", "editorial:S1").connectors["T1"].premise
    'reply:S2'
    """
    return debates.support(document, source, target, reading)


@checked
def object_to(document: Document, source: str, target: str, reading: str | None = None) -> Document:
    """Make a statement an objection. It undercuts a link, rebuts a conclusion, and else undermines.

    >>> from argmine import edits, example
    >>> edits.object_to(example("debate"), "reply:S3", "editorial:S5").stances["A4"].type
    'undermines'
    """
    return debates.object_to(document, source, target, reading)


@checked
def reject(document: Document, first: str, second: str) -> Document:
    """Record that two statements are unrelated, so that they are not proposed again.

    >>> from argmine import edits, example
    >>> edits.reject(example("debate"), "editorial:S3", "reply:S3").rejected
    (Pair(a='editorial:S3', b='reply:S3'),)
    """
    return debates.reject(document, known(document, first), known(document, second))


@checked
def unreject(document: Document, first: str, second: str) -> Document:
    """Let a pair of statements be proposed again.

    >>> from argmine import edits, example
    >>> debate = edits.reject(example("debate"), "editorial:S3", "reply:S3")
    >>> edits.unreject(debate, "reply:S3", "editorial:S3").rejected
    ()
    """
    return debates.unreject(document, (first, second))


@checked
def confirm(document: Document, id: str) -> Document:
    """Record that the links of a statement still hold, after its document reworded it.

    >>> from argmine import edits, example
    >>> from dataclasses import replace
    >>> list(edits.confirm(replace(example("debate"), wordings={}), "reply:S5").wordings)
    ['reply:S5']
    """
    return wordings.confirm(document, known(document, id))
