"""From the text of an annotation file to its document, and from a finding back to its line."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from argmine.document.fields import from_data
from argmine.document.findings import Finding
from argmine.document.model import FORMAT, Document
from argmine.storage.conform import conform
from argmine.storage.tree import Lines, Node, UnreadableYamlError, parse


class Loaded(NamedTuple):
    root: Node
    document: Document
    findings: list[Finding]


def load(text: str) -> Loaded:
    """Read what fits the schema. Raises UnreadableYamlError if the text holds no document."""
    root, repeats = _parse_mapping(text)
    version = root.nearest(("format",))
    if _is_too_new(version):
        message = f"this file has format {version.value}, which is too new: upgrade argmine."
        line, column = Lines(text).position(version.head)
        raise UnreadableYamlError(Finding("schema", message, line=line, column=column))
    data, misfits = conform(root)
    return Loaded(root, from_data(Document, data), repeats + misfits)


def locate(findings: Iterable[Finding], text: str, root: Node | None) -> list[Finding]:
    """The findings with their lines and columns. `root` spares parsing the text again."""
    tree, lines = root or _parse_mapping(text)[0], Lines(text)

    def located(finding: Finding) -> Finding:
        line, column = lines.position(tree.nearest(finding.place).head)
        message = finding.message
        if finding.other:
            other_line, _ = lines.position(tree.nearest(finding.other).head)
            message += f" See lines {other_line} and {line}."
        return replace(finding, message=message, line=line, column=column)

    return [finding if finding.line else located(finding) for finding in findings]


def _parse_mapping(text: str) -> tuple[Node, list[Finding]]:
    root, repeats = parse(text)
    if root is None or root.is_blank:
        message = "the file is empty. Restore it, or delete it and annotate its text again."
    elif not isinstance(root.value, dict):
        message = (
            "this is not an annotation file, which has sections such as 'statements:'. To make "
            "one from a text, run: argmine annotate TEXT"
        )
    else:
        return root, repeats
    raise UnreadableYamlError(Finding("schema", message, line=1, column=1))


def _is_too_new(version: Node) -> bool:
    number = isinstance(version.value, str) and re.match(r"[0-9]+(?:\.[0-9]+)?", version.value)
    return float(number[0]) > FORMAT if number else False
