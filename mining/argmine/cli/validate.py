"""`argmine validate`."""

from functools import partial
from pathlib import Path

import click

from argmine import validate
from argmine.api.arguments import annotations_in
from argmine.cli.common import (
    Report,
    json_option,
    paths_argument,
    report_each,
    workers_option,
)

_KEYS = ("code", "severity", "message", "line", "column", "reading")


@click.command("validate")
@paths_argument
@click.option(
    "--strict", is_flag=True, help="Treat warnings as errors, so that they also give exit status 1."
)
@json_option
@workers_option
def command(paths: tuple[Path, ...], strict: bool, as_json: bool, workers: int | None) -> None:
    """Check annotation files for mistakes and unfinished work.

    PATH is an annotation file or a folder of them. Each problem is printed as FILE:LINE:COLUMN:
    SEVERITY CODE: MESSAGE. An error has to be corrected. A warning or a notice is for you to judge.
    The exit status is 1 if there is an error.
    """
    report_each(partial(_check, strict), annotations_in(paths), as_json=as_json, workers=workers)


def _check(strict: bool, path: Path) -> Report:
    findings = validate(path)
    failing = ("error", "warning") if strict else ("error",)
    ok = not any(finding.severity in failing for finding in findings)
    problems = [{key: getattr(finding, key) for key in _KEYS} for finding in findings]
    text = "\n".join(finding.describe(path) for finding in findings) or f"{path}: ok"
    refusal = {"error": text} if any(finding.is_fatal for finding in findings) else {}
    return Report({"file": str(path), **refusal, "ok": ok, "problems": problems}, text, ok=ok)
