"""`argmine learn`."""

from pathlib import Path

import click

import argmine
from argmine.cli.common import (
    PATH,
    force_option,
    json_option,
    notice,
    paths_argument,
    say,
    say_json,
    with_progress,
)
from argmine.cli.mine import engine_option, language_option, model_option, patterns_option
from argmine.text.display import counted


@click.command("learn")
@paths_argument
@click.option(
    "--out",
    type=PATH,
    required=True,
    metavar="MODEL",
    help="Save what was learned in this JSON file.",
)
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
    """Improve the suggestions by learning from your team's annotated files.

    What is learned is tested on texts that it has not seen. For each kind of suggestion, the
    built-in rules stay in use unless it does clearly better than they do.

    To use the result, give it to the --learned option of annotate or mine, or name it as
    suggest.learned in argmine.toml.
    """
    learned = argmine.learn(
        paths,
        out,
        language=language,
        engine=engine,
        patterns=patterns,
        model=model,
        force=force,
        progress=with_progress,
    )
    for text in (*learned.errors, *learned.notices):
        notice(text)
    used, language = learned.documents, learned.language
    if as_json:
        parts = {outcome.part: _figures(outcome) for outcome in learned.outcomes}
        say_json({"out": str(out), "documents": used, "language": language, "parts": parts})
    else:
        if learned.outcomes:
            say(f"{'Share right, cross-validated':<32}{'Cases':>8}{'Rules':>8}{'Learned':>9}  Used")
            say("\n".join(map(_row, learned.outcomes)))
        say(f"Wrote {out} from {counted(used, 'file')}. Use it with: --learned {out}")
    if learned.errors:
        raise click.exceptions.Exit(1)


def _figures(outcome: "argmine.Outcome") -> dict[str, object]:
    return {
        "cases": outcome.cases,
        "rules": outcome.rules,
        "learned": outcome.learned,
        "used": outcome.used,
    }


def _row(outcome: "argmine.Outcome") -> str:
    rules, learned = ("-" if x is None else f"{x:.1%}" for x in (outcome.rules, outcome.learned))
    used = f"{outcome.used} ({outcome.remark})" if outcome.remark else outcome.used
    return f"{outcome.title:<32}{outcome.cases:>8,}{rules:>8}{learned:>9}  {used}"
