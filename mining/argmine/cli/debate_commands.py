"""The commands that build a debate."""

from gettext import ngettext
from pathlib import Path
from typing import Any

import click

import argmine
from argmine.cli.common import (
    PATH,
    finish,
    json_option,
    llm_options,
    notice,
    paths_argument,
    reading_option,
    say,
    say_json,
    watch_requests,
)
from argmine.cli.reasoning_options import draft_option


@click.command("debate")
@paths_argument
@click.option(
    "--out",
    type=PATH,
    required=True,
    metavar="FILE",
    help="The YAML file of the debate. It is created if it does not exist.",
)
@json_option
def debate_command(paths: tuple[Path, ...], out: Path, as_json: bool) -> None:
    """Join annotated texts that argue with each other into a debate.

    PATH is an annotation file or a folder of them. If the debate FILE exists, they are added to it.
    A debate refers to its documents and never changes them. It names each after its file, so the
    statement S1 of reply.yaml is called reply:S1.

    Next, say where the documents agree and disagree, with: argmine annotate FILE. Then see which
    claims survive, with: argmine extensions FILE
    """
    done = argmine.debate(paths, out)
    if as_json:
        say_json(done.record())
    else:
        say(f"{done} To link them, run: argmine annotate {out}")
    finish(done.notices, done.errors)


@click.command("match")
@click.argument("file", required=False, type=PATH)
@click.option(
    "--jsonl",
    type=PATH,
    metavar="FILE",
    help='Read {"id", "text"} records, one on each line, instead of a debate, and print the five '
    "best matches of each. Give - to read standard input.",
)
@reading_option
@click.option(
    "--embedding",
    metavar="MODEL",
    help="Use this sentence-embedding model to find statements with a similar meaning.",
)
@click.option(
    "--nli",
    metavar="MODEL",
    help="Use this natural language inference model to tell agreement from contradiction.",
)
@click.option(
    "--encoding",
    metavar="E",
    help="The character encoding of the --jsonl file, if it is not UTF-8.",
)
@click.option(
    "--engine",
    type=click.Choice(["rules", "llm"]),
    help="With llm, a language model proposes the same claims, conflicts, replies and issues, and "
    "its proposals are written into FILE.",
)
@llm_options
@draft_option
@json_option
def match_command(
    file: Path | None,
    jsonl: Path | None,
    reading: str | None,
    encoding: str | None,
    draft: bool,
    as_json: bool,
    embedding: str | None,
    nli: str | None,
    **engine: Any,
) -> None:
    """Find statements in different documents of the debate FILE that seem to make the same claim,
    or to contradict each other.

    Pairs with a main claim are listed first, and then the most similar ones. To
    decide on the pairs one by one, run: argmine annotate FILE

    By default, statements are compared by their spelling, and are only called related unless their
    words are the same but for a "not". Language models can also tell claims that are worded
    differently. Give a MODEL as its name on the Hugging Face hub or as a folder, here or in
    argmine.toml.
    """
    models: dict[str, Any] = {"embedding": embedding, "nli": nli}
    if jsonl and not (file or reading or any(engine.values())):
        for id, matches in argmine.match_texts(jsonl, encoding=encoding, **models).items():
            say_json({"id": id, "matches": list(map(vars, matches))})
        return
    if jsonl or not file:
        raise click.UsageError(
            "Give either a debate's FILE, or --jsonl FILE with no --reading or --engine."
        )
    pairs = argmine.match(
        file, reading, draft=draft, notify=notice, watch=watch_requests, **models, **engine
    )
    if as_json:
        for pair in pairs:
            say_json(pair.record())
        return
    if pairs and pairs[0].caution:
        say(pairs[0].caution)
    for pair in pairs:
        say(f"{pair}\n")
    say(f"{file}: {len(pairs):,} {ngettext('pair', 'pairs', len(pairs))} to look at.")
    if pairs and pairs[0].proposal:
        say(f"They are in the file, as proposals. To check them, run: argmine annotate {file}")
        say(f"To see what they come to, run: argmine extensions {file} --draft")
