"""`argmine import`."""

from pathlib import Path

import click

from argmine.api.importing import import_, import_formats
from argmine.cli.common import (
    PATH,
    Report,
    force_option,
    json_option,
    paths_argument,
    print_reports,
    with_progress,
)
from argmine.errors import WrongCallError


def _names(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for pair in pairs:
        theirs, _sign, ours = pair.rpartition("=")
        if not theirs:
            raise click.BadParameter(f"write '{pair}' as THEIRS=OURS, such as Claim=statement.")
        names.setdefault(theirs, []).append(ours)
    return names


@click.command(
    "import",
    epilog="\b\nFormats:\n"
    + "\n".join(f"  {name:13}{summary}" for name, summary in import_formats().items()),
)
@paths_argument
@click.option(
    "--out",
    metavar="DIR",
    required=True,
    type=PATH,
    help="The project folder to write the files to.",
)
@click.option(
    "--from",
    "format",
    type=click.Choice(list(import_formats()), case_sensitive=False),
    help="The format of the files [default: recognised from their content].",
)
@click.option(
    "--map",
    "names",
    metavar="THEIRS=OURS",
    multiple=True,
    callback=_names,
    help="Say what a label, layer, role or attribute of the other tool means in argmine, as in "
    "Marker=connector or Restates=same. You can give this several times.",
)
@click.option(
    "--encoding", metavar="NAME", help="The character encoding of the files [default: detected]."
)
@click.option(
    "--keep-objections",
    is_flag=True,
    help="Let every objection count. Without this option, an objection that would defeat the main "
    "claim of its own author is marked as outweighed, which means that the author grants it and "
    "keeps the claim.",
)
@force_option
@json_option
def command(
    paths: tuple[Path, ...],
    out: Path,
    format: str | None,
    names: dict[str, list[str]],
    encoding: str | None,
    keep_objections: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Convert annotations from other tools into annotation files.

    PATH is a file in one of the formats below, or a folder or a ZIP of such files. The texts are
    written to DIR/corpora, and the annotation files to DIR/annotations. The output counts what was
    carried over, what was merged and what was left out, and says why.

    With --from atip, PATH holds the argument types that a classifier chose for an atip export. They
    are stored beside the annotation file, folder or project that --out names.
    """
    try:
        done = import_(
            paths,
            out,
            format=format,
            names=names,
            encoding=encoding,
            keep_objections=keep_objections,
            force=force,
            progress=with_progress,
        )
    except WrongCallError as error:
        raise click.UsageError(str(error)) from None
    reports = (
        Report(
            file.record(), "\n".join(file.summaries), file.notices + file.errors, not file.errors
        )
        for file in done.files
    )
    print_reports(reports, as_json=as_json)
