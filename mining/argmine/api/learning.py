"""Fitting the suggestions to annotated documents."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from argmine.api.files import Annotation, AnyPath, as_inputs, no_progress
from argmine.document.model import Document
from argmine.errors import ArgmineError
from argmine.parallel import Progress
from argmine.signatures import checked
from argmine.storage.disk import Saver
from argmine.storage.inputs import Input, files_read
from argmine.storage.linked_files import refuse_debate
from argmine.suggest.engine import Outcome
from argmine.suggest.rules import guess_language
from argmine.suggest.suggester import (
    LearningKeywords,
    Model,
    Overrides,
    is_model,
    make_suggester,
    save_model,
)
from argmine.text.decoding import sha256
from argmine.text.words import base_language, counted


@dataclass(frozen=True)
class Learned:
    """What `learn` did. Each of `outcomes` compares one learned part with the rules.

    >>> import argmine
    >>> argmine.learn([argmine.example(), argmine.example("ruling")], "model.json").language
    'en'
    """

    out: Path
    documents: int  # how many it learned from
    language: str
    outcomes: tuple[Outcome, ...]
    notices: tuple[str, ...]
    errors: tuple[str, ...]  # why a file could not be used

    def record(self) -> dict[str, object]:
        keys = ("cases", "rules", "learned", "used")
        parts = {each.part: {key: getattr(each, key) for key in keys} for each in self.outcomes}
        counts = {"documents": self.documents, "language": self.language}
        return {"out": str(self.out), **counts, "parts": parts}

    def __str__(self) -> str:
        head = f"{'Share right, cross-validated':<32}{'Cases':>8}{'Rules':>8}{'Learned':>9}  Used"
        table = [head, *map(_row, self.outcomes)] if self.outcomes else []
        return "\n".join([*table, f"Wrote {self.out} from {counted(self.documents, 'file')}."])


@checked
def learn(
    documents: Annotation | Iterable[Annotation],
    out: AnyPath,
    *,
    force: bool = False,
    progress: Progress = no_progress,
    **engine: Unpack[LearningKeywords],
) -> Learned:
    """Fit the suggestions to documents, files or folders, and write the result for `mine`.

    Each part is cross-validated against the rules, which are kept wherever they do as well.

    >>> import argmine
    >>> argmine.learn([argmine.example("editorial"), argmine.example("ruling")], "m.json").documents
    2
    >>> argmine.mine("We should walk, because it is near.", learned="m.json").candidates[0].cue
    'because'
    """
    path, files = Path(out), as_inputs(documents, "documents")
    Saver(force, files_read(files), is_model).require_free(path)
    settings = files[0].settings
    # A debate is passed over where it stands among annotations, and refused where it is alone.
    files = [each for each in files if not each.documents] or files
    sound, errors = [], []
    for file in progress(files, len(files)):
        try:
            sound.append(_read(file))
        except ArgmineError as error:
            errors.append(str(error))
    if not sound:
        raise ArgmineError("\n".join([*errors, "No file could be used, so no model was written."]))
    chosen = Overrides.of(engine)
    named = chosen.language or settings.values.get("language")
    languages = [base_language(d.language or named or guess_language(d.text or "")) for d in sound]
    language = base_language(chosen.language or Counter(languages).most_common(1)[0][0])
    used = [document for document, own in zip(sound, languages, strict=True) if own == language]
    notices = []
    if others := len(sound) - len(used):
        notices.append(f"Left out {counted(others, 'file')} whose language is not '{language}'.")

    suggester = make_suggester(settings, replace(chosen, language=language), learned={})
    learned = suggester.learn(used)
    texts = frozenset(sha256(document.text or "") for document in used)
    save_model(Model(suggester.name, language, learned.data, texts), path)
    return Learned(
        path, len(used), language, tuple(learned.outcomes), tuple(notices), tuple(errors)
    )


def _read(given: Input) -> Document:
    """A document from which something sound can be learned."""
    file = given.open().authors_only
    refuse_debate(file)
    file.graph()
    if file.document.text is None:
        raise ArgmineError(
            "learning needs its text. Add 'source:' with the path of the text.", file.path
        )
    return file.document


def _row(outcome: Outcome) -> str:
    rules, learned = ("-" if x is None else f"{x:.1%}" for x in (outcome.rules, outcome.learned))
    used = f"{outcome.used} ({outcome.remark})" if outcome.remark else outcome.used
    return f"{outcome.title:<32}{outcome.cases:>8,}{rules:>8}{learned:>9}  {used}"
