"""`argmine debate`."""

from pathlib import Path

import click

from argmine.api.debates import debate
from argmine.cli.common import PATH, json_option, notice, paths_argument, say, say_json
from argmine.text.display import counted, shorten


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
def command(paths: tuple[Path, ...], out: Path, as_json: bool) -> None:
    """Join annotated texts that argue with each other into a debate.

    PATH is an annotation file or a folder of them. If the debate FILE exists, they are added to it.
    A debate refers to its documents and never changes them. It names each after its file, so the
    statement S1 of reply.yaml is called reply:S1.

    Next, say where the documents agree and disagree, with: argmine annotate FILE. Then see which
    claims survive, with: argmine extensions FILE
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
