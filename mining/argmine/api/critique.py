"""Testing arguments: their types, and their critical questions."""

from typing import Any

from argmine.api.arguments import Annotation, as_file
from argmine.errors import ArgmineError
from argmine.reasoning.critique import CriticalQuestion, Critique
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.given_options import options_of
from argmine.signatures import checked
from argmine.storage.question_file import questionnaire_of
from argmine.storage.type_file import open_types
from argmine.suggest.likely_type import LikelyType, likely_type


@checked
def suggest_type(conclusion: str, premise: str, language: str = "en") -> LikelyType | None:
    """Guess the form and the substance of "conclusion, because premise", each with its reason.

    Only English and German have the word lists for it. Any other language gives None.

    >>> import argmine
    >>> argmine.suggest_type("The bridge should be shut.", "The bridge is unsafe.").substance.code
    'PV'
    """
    return likely_type(conclusion, premise, language)


@checked
def set_type(
    document: Annotation, connector: str, code: str | None, reading: str | None = None
) -> None:
    """Give a connector an argument type such as "α FF Cau", or with None take its type away.

    Types are kept beside the annotation file, so this writes `NAME.types.json` at once.

    >>> import argmine
    >>> argmine.save(argmine.example(), "editorial.yaml")
    >>> argmine.set_type("editorial.yaml", "T4", "alpha FF Sig")
    >>> argmine.questions("editorial.yaml", "T4")[3].name
    'sign-reliable'
    """
    file = as_file(document)
    reading = reading or file.document.main_reading
    if not file.path.is_file():
        raise ArgmineError("types are kept beside an annotation file. Save the document first.")
    types = open_types(file.path)
    if code is None:
        types.cleared(reading, connector).save(file.document)
    else:
        types.chosen(file.document, reading, connector, code).save(file.document)


@checked
def questions(
    document: Annotation,
    connector: str | None = None,
    reading: str | None = None,
    *,
    author_only: bool = False,
    **options: Any,
) -> list[CriticalQuestion]:
    """The critical questions of one connector, or of all: first those that a main claim rests on.

    The rest is as for `extensions`.

    >>> import argmine
    >>> argmine.questions(argmine.example(), "T2")[0].text
    'Is “Many pupils have no quiet place to work at home” true?'
    """
    file = as_file(document, author_only=author_only)
    evaluation = Evaluation(file.graph(reading), options_of(file, options))
    questionnaire, _ = questionnaire_of(file.path, file.document, reading)
    ids = questionnaire.order if connector is None else [connector]
    tested = Critique(questionnaire, evaluation)
    return [question for id in ids for question in tested.of(id)]
