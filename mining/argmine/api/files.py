"""Loading, checking and saving documents."""

from dataclasses import replace
from pathlib import Path

from argmine.api.arguments import Annotation, AnyPath, as_file
from argmine.document import checks
from argmine.document.findings import Finding, FindingsError
from argmine.document.model import Document, Graph
from argmine.errors import ArgmineError
from argmine.resources import DATA
from argmine.signatures import checked
from argmine.storage.documents import load_document, save_document
from argmine.storage.in_memory import with_its_documents, with_own_source
from argmine.storage.misfits import misfits
from argmine.storage.question_file import question_findings
from argmine.storage.type_file import type_findings
from argmine.study.team import is_adjudicated

_EXAMPLES = ("editorial", "ruling", "abstract", "reply", "debate")


@checked
def load(path: AnyPath) -> Document:
    """Read an annotation file and its source text. A file that misfits the schema is refused.

    The document remembers its file, and so does any that is made from it. That is how `save`
    keeps what others wrote meanwhile, and how verdicts follow the project's `argmine.toml`.

    >>> import argmine
    >>> argmine.save(argmine.example(), "library.yaml")
    >>> argmine.load("library.yaml").statements["S1"].text
    'The council should open the library on Sundays.'
    """
    return load_document(Path(path))


@checked
def example(name: str = "editorial") -> Document:
    """One of the annotated texts that come with argmine: editorial, ruling or abstract.

    There is also a reply to the editorial, and the debate between the two.
    The texts are fictional, and their annotations are model-labelled.

    >>> import argmine
    >>> argmine.example("ruling").reading_names
    ('R-answered', 'R-aside')
    """
    if name not in _EXAMPLES:
        raise ArgmineError(f"there is no example '{name}'. Use one of {', '.join(_EXAMPLES)}.")
    document = load_document(DATA / "annotations" / f"{name}.yaml")
    # A copy that is saved gets its own text, since the installed one goes with the next upgrade.
    return with_own_source(replace(document, loaded_from=None), name)


@checked
def save(document: Document, path: AnyPath) -> None:
    """Write a document. In a file that exists, only the lines of what differs are changed.

    What others wrote to the file since `load` is kept. If both changed the same value, nothing is
    written. If `source` names nothing from the new place, it is rewritten to name the text.
    A text that is in no file yet, such as one given to `mine`, is written where `source` says.

    >>> import argmine
    >>> document = argmine.edits.reword(argmine.example(), "S1", "Open it on Sundays.")
    >>> argmine.save(document, "reworded.yaml")
    >>> argmine.load("reworded.yaml") == document
    True
    """
    save_document(document, Path(path))


@checked
def validate(source: Annotation) -> list[Finding]:
    """The findings of every reading. Those of a file have their lines and columns.

    A document with values that no file could hold gets the findings for those alone.

    >>> import argmine
    >>> argmine.validate(argmine.example())
    []
    >>> document = argmine.Document(statements={"S1": {"text": "Yes.", "strength": "high"}})
    >>> [finding.place for finding in argmine.validate(document)]
    [('statements', 'S1', 'strength')]
    """
    if isinstance(source, Document):
        findings = misfits(source) or checks.validate(with_its_documents(source))
        if isinstance(source.source, str) and source.source and source.text is None:
            message = (
                f"{source.source} was not read, so the quotes cannot be checked against it. "
                "Validate the file instead of the Document."
            )
            findings.insert(0, Finding("no-source", message, ("source",)))
        return findings
    try:
        file = as_file(source)
    except FindingsError as error:
        return [replace(finding, is_fatal=True) for finding in error.findings]
    findings = [*file.findings, *type_findings(file.path), *question_findings(file.path)]
    if is_adjudicated(file.path):
        from argmine.study.adjudication.jobs import remaining_in

        findings += [left.finding] if (left := remaining_in(file.path)) else []
    return findings


@checked
def reading(document: Annotation, name: str | None = None) -> Graph:
    """The graph of a reading, by default the main one. One with errors is refused.

    >>> import argmine
    >>> graph = argmine.reading(argmine.example())
    >>> graph.connectors["T2"].premise, graph.statements["S3"].at
    ('S3', ((191, 231),))
    """
    return as_file(document).graph(name)
