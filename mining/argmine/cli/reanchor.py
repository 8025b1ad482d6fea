"""`argmine reanchor`."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from argmine.cli.common import (
    Report,
    annotations_in,
    json_option,
    notice,
    paths_argument,
    report_each,
)
from argmine.document.edits.statements import source_text
from argmine.document.findings import Finding
from argmine.document.reanchor import Doubt, in_context, reanchor
from argmine.document.spans import quote_of, quoting_entries, with_span_at
from argmine.storage.annotation_file import open_file
from argmine.storage.editor import Editor
from argmine.storage.moved_source import find_source
from argmine.text.display import counted, shorten
from argmine.text.quotes import Span


@click.command("reanchor")
@paths_argument
@json_option
def command(paths: tuple[Path, ...], as_json: bool) -> None:
    """Move spans after their source text was edited, and fill in missing offsets.

    If the text or the annotation file was moved, the text is found in the project by its hash.
    A span is moved by its quote and its neighbours, and follows a small correction of its words.
    On a terminal, you are asked about those that are unsure. What is left stays flagged, and the
    exit status is then 1.
    """
    ask = sys.stdin.isatty() and not as_json
    report_each(lambda path: _move(path, ask), annotations_in(paths), as_json=as_json, workers=1)


def _move(path: Path, ask: bool) -> Report:
    editor = Editor(open_file(path))
    notices = []
    if editor.document.text is None:
        editor.change(replace(editor.document, source=find_source(editor.file)))
        editor.reread_source()
        notices.append(f"{path}: its text is now at {editor.document.source}.")
    text, result = source_text(editor.document), reanchor(editor.document)
    document, left = result.document, []
    for doubt in result.doubts:
        if span := _ask(path, text, doubt) if ask and doubt.choices else ():
            document = with_span_at(document, doubt.place, span)
        else:
            left.append(doubt)
    editor.change(document)
    editor.save()
    moved = result.moved + len(result.doubts) - len(left)
    findings = editor.file.located(map(_finding, left))
    record = {
        "file": str(path),
        "source": document.source,
        "moved": moved,
        "corrected": len(result.corrections),
        "left": [{"line": found.line, "message": found.message} for found in findings],
    }
    summary = f"{path}: {counted(moved, 'span')} placed, {len(left)} left to you"
    entries = quoting_entries(document)
    notices += (
        f'{path}: "{shorten(old, 200)}" now reads "{shorten(quote_of(entries[place]), 200)}".'
        for place, old in result.corrections.items()
    )
    notices += (found.describe(path) for found in findings)
    return Report(record, summary, notices, ok=not left)


def _ask(path: Path, text: str, doubt: Doubt) -> Span:
    notice(f'\n{path}: where is "{shorten(doubt.quote)}" now?')
    for number, span in enumerate(doubt.choices, 1):
        notice(f"  {number}  {in_context(text, span)}")
    kind = click.IntRange(0, len(doubt.choices))
    number = click.prompt("Its number, or 0 to decide later", 0, type=kind, err=True)
    return doubt.choices[number - 1] if number else ()


def _finding(doubt: Doubt) -> Finding:
    quote = f'"{shorten(doubt.quote)}"'
    if doubt.choices:
        message = f"it is unsure where {quote} is now. Choose on a terminal, or in the app."
        return Finding("span-moved", message, doubt.place)
    message = f"{quote} is gone from the text. Select other words in the app, or delete the entry."
    return Finding("span-not-found", message, doubt.place)
