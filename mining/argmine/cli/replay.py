"""`argmine replay`."""

from functools import partial
from pathlib import Path

import click

from argmine import replay
from argmine.cli.common import PATH, Report, json_option, report_each
from argmine.cli.reasoning_options import timeout_option


@click.command("replay")
@click.argument("proofs", metavar="PROOF...", nargs=-1, required=True, type=PATH)
@timeout_option
@json_option
def command(proofs: tuple[Path, ...], timeout: float | None, as_json: bool) -> None:
    """Check a saved verdict by computing it again.

    PROOF is a file that `argmine explain --proof` wrote. No other file is needed. If the result
    differs, the output names the first stage at which it does (hash, arguments, attacks, defeats or
    labels), and the exit status is 1.

    The hash in a proof reveals accidental damage. It does not show who made the proof.
    """
    report_each(partial(_report, timeout), proofs, as_json=as_json)


def _report(timeout: float | None, path: Path) -> Report:
    found = replay(path, timeout=timeout)
    record = {"file": str(path), "ok": found.ok} | {k: v for k, v in vars(found).items() if v}
    if found.ok:
        text = f"{path}: ok: {found.statement} is {found.status} in reading {found.reading}."
    else:
        text = f"{path}: differs at {found.stage}: {found.detail}"
    return Report(record, " ".join(text.splitlines()), ok=found.ok)
