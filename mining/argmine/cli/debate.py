"""`argmine debate`."""

from pathlib import Path

import click

from argmine.api.debates import debate
from argmine.cli.common import PATH, json_option, notice, paths_argument, say, say_json
from argmine.text.display import counted, shorten


@click.command("debate")
@paths_argument
@click.option("--out", type=PATH, required=True, metavar="FILE", help="The debate's YAML file.")
@json_option
def command(paths: tuple[Path, ...], out: Path, as_json: bool) -> None:
    """Start a debate of these annotation files, or add them to the debate FILE.

    A debate takes several documents together, and never changes them. Each gets a key from the
    name of its file: the statement S1 of reply.yaml is called reply:S1.

    Next, link the documents with: argmine annotate FILE. Then see what survives with: argmine
    extensions FILE
    """
    done = debate(paths, out)
    for text in (*done.errors, *done.notices):
        notice(text)
    if as_json:
        say_json({"file": str(out), **vars(done)})
    else:
        news = f"Added {shorten(', '.join(done.added))}" if done.added else "Added nothing"
        total = counted(len(done.documents), "document")
        say(f"{news}. {out} has {total}. To link them, run: argmine annotate {out}")
    if done.errors:
        raise click.exceptions.Exit(1)
