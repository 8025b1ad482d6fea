"""`argmine learn`."""

from collections import Counter
from pathlib import Path

import click

from argmine.cli.common import (
    PATH,
    annotations_in,
    force_option,
    json_option,
    notice,
    paths_argument,
    say,
    say_json,
    with_progress,
)
from argmine.cli.mine import engine_option, language_option, model_option, patterns_option
from argmine.document.model import Document
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import open_file
from argmine.storage.settings import settings_for
from argmine.suggest.engine import Outcome
from argmine.suggest.model import Model, is_model, save_model
from argmine.suggest.suggester import base_language, guess_language, make_suggester
from argmine.text.display import counted


@click.command("learn")
@paths_argument
@click.option("--out", type=PATH, required=True, metavar="MODEL", help="The JSON file to write.")
@language_option
@engine_option
@patterns_option
@model_option
@force_option
@json_option
def command(
    paths: tuple[Path, ...],
    out: Path,
    language: str | None,
    engine: str | None,
    patterns: Path | None,
    model: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Fit the suggestions to a team's annotated files.

    Each part is cross-validated against the rules, which are kept wherever they do as well. To
    use the result, give it to --learned, or name it as suggest.learned in argmine.toml.
    """
    if out.exists() and not force and not is_model(out):
        raise ArgmineError("this file exists and is no model. Use --force to replace it.", out)
    files = annotations_in(paths)
    settings = settings_for(files[0])
    named = language or settings.values.get("language")
    documents = [document for file in with_progress(files, len(files)) if (document := _read(file))]
    if not documents:
        raise ArgmineError("No file could be used, so no model was written.")
    languages = [
        base_language(d.language or named or guess_language(d.text or "")) for d in documents
    ]
    language = base_language(language or Counter(languages).most_common(1)[0][0])
    used = [document for document, own in zip(documents, languages, strict=True) if own == language]
    if others := len(documents) - len(used):
        notice(f"Left out {counted(others, 'file')} whose language is not '{language}'.")

    suggester = make_suggester(settings, language, engine, patterns, model, learned={})
    learned = suggester.learn(used)
    save_model(Model(suggester.name, language, learned.data), out)
    if as_json:
        parts = {outcome.part: _figures(outcome) for outcome in learned.outcomes}
        say_json({"out": str(out), "documents": len(used), "language": language, "parts": parts})
    else:
        if learned.outcomes:
            say(f"{'Share right, cross-validated':<32}{'Cases':>8}{'Rules':>8}{'Learned':>9}  Used")
            say("\n".join(map(_row, learned.outcomes)))
        say(f"Wrote {out} from {counted(len(used), 'file')}. Use it with: --learned {out}")
    if len(documents) < len(files):
        raise click.exceptions.Exit(1)


def _read(path: Path) -> Document | None:
    """A file's document, or None and a notice if nothing sound can be learned from it."""
    try:
        file = open_file(path)
        file.graph()
        if file.document.text is None:
            raise ArgmineError("learning needs its text. Add a 'source' line.", path)
    except ArgmineError as error:
        notice(str(error))
        return None
    return file.document


def _figures(outcome: Outcome) -> dict[str, object]:
    return {
        "cases": outcome.cases,
        "rules": outcome.rules,
        "learned": outcome.learned,
        "used": outcome.used,
    }


def _row(outcome: Outcome) -> str:
    rules, learned = ("-" if x is None else f"{x:.1%}" for x in (outcome.rules, outcome.learned))
    used = f"{outcome.used} ({outcome.remark})" if outcome.remark else outcome.used
    return f"{outcome.title:<32}{outcome.cases:>8,}{rules:>8}{learned:>9}  {used}"
