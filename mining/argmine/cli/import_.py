"""`argmine import`."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from argmine.cli.common import PATH, Report, force_option, json_option, paths_argument, report_each
from argmine.errors import ArgmineError
from argmine.formats.registry import IMPORT_FORMATS
from argmine.importing.driver import Import, Saved
from argmine.importing.names import Names
from argmine.storage.saver import Saver
from argmine.text.display import counted


def _names(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> Names:
    mapping = {}
    for pair in pairs:
        theirs, _sign, ours = pair.rpartition("=")
        if not theirs:
            raise click.BadParameter(f"write '{pair}' as THEIRS=OURS, such as Claim=statement.")
        mapping[theirs] = ours
    try:
        return Names.mapped(mapping)
    except ArgmineError as error:
        raise click.BadParameter(str(error)) from None


@click.command(
    "import",
    epilog="\b\nFormats:\n"
    + "\n".join(f"  {f.name:11}{f.summary}" for f in IMPORT_FORMATS.values()),
)
@paths_argument
@click.option(
    "--out", metavar="DIR", required=True, type=PATH, help="The project to write the files to."
)
@click.option(
    "--from",
    "format",
    type=click.Choice([*IMPORT_FORMATS, "atip"], case_sensitive=False),
    help="The format [recognised from the content].",
)
@click.option(
    "--map",
    "names",
    metavar="THEIRS=OURS",
    multiple=True,
    callback=_names,
    help="What a layer, type or role of INCEpTION or brat means, as in Marker=connector or "
    "warrant=lever. May be repeated.",
)
@click.option("--encoding", metavar="NAME", help="The encoding of the files [detected].")
@click.option(
    "--keep-objections",
    is_flag=True,
    help="Let every objection count. Otherwise, those in one author's text that would bring down "
    "its main claim are marked as outweighed.",
)
@force_option
@json_option
def command(
    paths: tuple[Path, ...],
    out: Path,
    format: str | None,
    names: Names,
    encoding: str | None,
    keep_objections: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Read annotations of other tools into DIR/corpora and DIR/annotations.

    It takes the formats below: those of OVA, AIFdb, INCEpTION (in a ZIP too) and others.
    Every unit and relation is counted as carried, merged or left out, with the reason.

    With --from atip, PATH holds a classifier's results. They are stored beside the annotation
    file, folder or project that --out names.
    """
    if format == "atip":
        report_each(partial(_store_results, out, force), paths, as_json=as_json, workers=1)
        return
    chosen = IMPORT_FORMATS[format] if format else None
    run = Import(
        out, IMPORT_FORMATS.values(), Saver(force), chosen, names, encoding, keep_objections
    )
    files = run.files(paths)
    report_each(partial(_import, run, files), list(files), as_json=as_json, workers=1)


def _import(run: Import, files: Mapping[Path, str], path: Path) -> Report:
    documents, lines, notices, errors = [], [], [], []
    for result in run.add(path, files[path]):
        if isinstance(result, ArgmineError):
            errors.append(result.naming(path))
            continue
        imported = result.imported
        documents.append(_record(result))
        lines.append(f"{result.annotation}: {imported.summary()}")
        about = result.annotation if imported.name else path
        notices += [f"{about}: {line}" for line in (*imported.notices, *imported.remarks())]
    record: dict[str, object] = {"file": str(path), "documents": documents}
    if errors:
        record["error"] = "\n".join(errors)
    return Report(record, "\n".join(lines), notices + errors, ok=not errors)


def _record(saved: Saved) -> dict[str, object]:
    imported = saved.imported
    return {
        "annotation": str(saved.annotation),
        "format": saved.format,
        "units": imported.counts("unit"),
        "relations": imported.counts("relation"),
        "others": imported.counts("other"),
        "outweighed": list(imported.outweighed),
        "listed": [asdict(item) for item in imported.items if item.remark],
    }


def _store_results(annotations: Path, force: bool, path: Path) -> Report:
    from argmine.formats.atip import import_results

    result = import_results(path, annotations, force=force)
    stored = {str(file): number for file, number in result.counts.items()}
    record: dict[str, object] = {"file": str(path), "stored": stored}
    if result.errors:
        record["error"] = "\n".join(result.errors)
    text = "\n".join(f"{file}: {counted(number, 'result')}" for file, number in stored.items())
    return Report(record, text, [*result.notices, *result.errors], ok=not result.errors)
