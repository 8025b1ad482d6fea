"""Several documents taken together: starting a debate, and what it comes to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from argmine.api.arguments import Annotation, AnyPath, as_file, as_paths
from argmine.errors import ArgmineError
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.given_options import options_of
from argmine.reasoning.wording import answer as wording
from argmine.reasoning.wording.phrases import FULL, SHORT
from argmine.signatures import checked
from argmine.storage.debate_files import gather
from argmine.text.display import printable


@dataclass(frozen=True)
class Debated:
    """What `debate` did. `documents` has each document's file by key, as the debate names it.

    >>> import argmine
    >>> argmine.save(argmine.example("editorial"), "editorial.yaml")
    >>> argmine.debate("editorial.yaml", "sundays.yaml").documents
    {'editorial': 'editorial.yaml'}
    """

    documents: Mapping[str, str]
    added: tuple[str, ...]  # the keys that are new
    notices: tuple[str, ...]
    errors: tuple[str, ...]  # why a file was left out


@dataclass(frozen=True, repr=False)
class Answer(wording.Answer):
    """What a debate comes to. It prints as sentences, and `record()` gives plain data.

    Each of `issues` has its `outcome`, its `positions` with their holders, and its `cruxes`.
    `agreed` has the claims that several documents make, `unanswered` the objections between
    documents that succeed, and `fallen` the statements that are accepted only in their own.

    >>> import argmine
    >>> found = argmine.answer(argmine.example("debate"))
    >>> [(each.id, each.status) for each in found.fallen][0]
    ('editorial:S1', 'defeated')
    """

    def __repr__(self) -> str:
        return "\n".join(map(printable, self.lines))


@checked
def debate(paths: AnyPath | Iterable[AnyPath], out: AnyPath) -> Debated:
    """Start a debate of annotation files or folders at `out`, or add them to the one there.

    Each document's key is made from the name of its file. No document is changed.

    >>> import argmine
    >>> for name in ("editorial", "reply"):
    ...     argmine.save(argmine.example(name), f"{name}.yaml")
    >>> argmine.debate(["editorial.yaml", "reply.yaml"], "sundays.yaml").added
    ('editorial', 'reply')
    >>> argmine.extensions("sundays.yaml").status["reply:S1"]
    'accepted'
    """
    if not (given := as_paths(paths)):
        raise ArgmineError("paths is empty. Give annotation files, or a folder of them.")
    done = gather(given, Path(out))
    documents = {key: each.file for key, each in done.file.document.documents.items()}
    return Debated(documents, done.added, done.notices, done.errors)


@checked
def answer(
    document: Annotation,
    reading: str | None = None,
    *,
    whole: bool = False,
    author_only: bool = False,
    **options: Any,
) -> Answer:
    """How each issue comes out, what the documents agree on, and what falls between them.

    A file that is no debate has only its issues. With `whole`, the sentences cut no list short.
    `author_only` and `options` are as for `extensions`.

    >>> import argmine
    >>> issue = argmine.answer(argmine.example("debate")).issues[0]
    >>> issue.outcome, issue.winner
    ('resolved', 'reply:S1')
    """
    file = as_file(document, author_only=author_only)
    evaluation = Evaluation(file.graph(reading), options_of(file, options))
    return Answer(
        **vars(wording.answer(file.document, reading, evaluation, FULL if whole else SHORT))
    )
