"""What a check found: data, with the place in the file and what to do about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from argmine.document.spans import Place
from argmine.errors import ArgmineError

Severity = Literal["error", "warning", "notice"]

SEVERITIES: Mapping[str, Severity] = {
    "unreadable": "error",
    "yaml-syntax": "error",
    "duplicate-key": "error",
    "too-large": "error",
    "schema": "error",
    "source-missing": "error",
    "span-not-found": "error",
    "unknown-reference": "error",
    "wrong-target": "error",
    "self-support": "error",
    "duplicate-connector": "error",
    "unused-reconstruction": "error",
    "open-candidate": "error",
    "open-proposal": "error",
    "broken-proposal": "error",
    "attacked-axiom": "error",
    "merge-cycle": "error",
    "broken-questions": "error",
    "broken-types": "error",
    "broken-document": "error",
    "duplicate-instance": "error",
    "contradictory-judgements": "error",
    "unknown-label": "error",
    "source-changed": "warning",
    "span-moved": "warning",
    "ambiguous-span": "warning",
    "no-span": "warning",
    "passage-not-found": "warning",
    "in-set-aside": "warning",
    "circular-support": "warning",
    "cut-text": "warning",
    "duplicate-stance": "warning",
    "stale-assessment": "warning",
    "stale-judgement": "warning",
    "idle-judgement": "warning",
    "unrelated-member": "warning",
    "changed-statement": "warning",
    "same-position": "warning",
    "open-question": "warning",
    "self-attack": "notice",
    "same-evidence": "notice",
    "no-source": "notice",
    "guessed-encoding": "notice",
    "joint-premises": "notice",
    "unused-statement": "notice",
    "unconfirmed-assessment": "notice",
    "unlisted-label": "notice",
}
# Errors that only mean "not finished yet". They do not stop a computation or an export.
UNFINISHED = frozenset({"open-candidate", "open-proposal", "broken-proposal"})
_SHOWN = 10


@dataclass(frozen=True)
class Finding:
    """Something that a check found. `place` has the keys that lead to it in the file.

    >>> import argmine
    >>> from dataclasses import replace
    >>> [finding] = argmine.validate(replace(argmine.example(), main_claims=["S99"]))
    >>> finding.severity, finding.code
    ('error', 'unknown-reference')
    """

    code: str
    message: str
    place: Place = ()
    # None for a fault of the file or of the main graph.
    reading: str | None = None
    # The readings whose changes do away with this fault of the main graph.
    mended_in: tuple[str, ...] = ()
    # For a clash, the place of the other party.
    other: Place = ()
    # Counted from 1, and 0 until the finding has been looked up in a file.
    line: int = 0
    column: int = 0
    # For an unknown reference, the ID that names nothing.
    missing: str = field(default="", kw_only=True, repr=False)
    # It arises only when a debate's documents are joined, and so it is no more than a notice.
    by_joining: bool = field(default=False, kw_only=True)
    # It kept the file from being read at all, so nothing else was checked.
    is_fatal: bool = field(default=False, kw_only=True, repr=False, compare=False)

    @property
    def severity(self) -> Severity:
        return "notice" if self.by_joining else SEVERITIES[self.code]

    def describe(self, file: object) -> str:
        """The finding as compilers print theirs, so that editors can jump to it."""
        where = f"{file}:{self.line}:{self.column}" if self.line else file
        reading = f"in reading {self.reading}: " if self.reading else ""
        return f"{where}: {self.severity} {self.code}: {reading}{self.message}"


def blocking(findings: Iterable[Finding], reading: str) -> list[Finding]:
    """The errors that stand in the way of computing or exporting a reading."""
    return [
        finding
        for finding in findings
        if finding.code not in UNFINISHED
        and finding.severity == "error"
        and finding.code != "unknown-label"  # no verdict rests on a label
        and finding.reading in (None, reading)
        and reading not in finding.mended_in
    ]


class FindingsError(ArgmineError):
    """Errors that make a file or a reading unusable."""

    def __init__(self, file: Path | str, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__(file=file)
        self.args = (file, self.findings)  # what pickle builds it from

    def __str__(self) -> str:
        lines = [finding.describe(self.file) for finding in self.findings[:_SHOWN]]
        if len(self.findings) > _SHOWN:
            lines.append(
                f"… and {len(self.findings) - _SHOWN} more. To see them all, run: argmine validate"
            )
        return "\n".join(lines)
