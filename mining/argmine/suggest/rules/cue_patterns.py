"""Cue rules as data: each language's `cues.yaml`, and a team's additions to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from argmine.document.model import Disposition, Side
from argmine.errors import ArgmineError, did_you_mean
from argmine.storage.side_files import Kind, from_yaml
from argmine.suggest.rules.grammar import LANGUAGES, Context, grammar_for, language_file
from argmine.suggest.rules.word_classes import spelled_out
from argmine.suggest.why import CUE_KINDS
from argmine.text.words import base_language

# Rules that are gone, and that a stored file may still mute.
_RETIRED = ("who-is-so",)


@dataclass(frozen=True)
class Rule:
    """One way to find a cue. The fields are described in `schemas/patterns.schema.json`."""

    name: str
    kind: str
    likely: Disposition
    premise_side: Side | None
    keep: bool
    after_statement: bool
    phrases: tuple[str, ...]
    pattern: list[dict[str, Any]] | None
    context: Context
    file: Path | None = None


@dataclass(frozen=True, slots=True)
class CueMatch:
    """A place where a rule applies."""

    start: int
    end: int
    rule: Rule


def load_rules(code: str, team_file: Path | None = None) -> list[Rule]:
    """The rules for a language, the team's first."""
    team = _read(team_file) if team_file else {}
    own = {
        name: entry
        for name, entry in team.get("rules", {}).items()
        if base_language(entry.get("language", code)) == code
    }
    standard = language_file(code, "cues")["rules"] if code in LANGUAGES else {}
    muted = set(team.get("mute", ()))
    return [
        *(_rule(name, entry, code, team_file) for name, entry in own.items() if name not in muted),
        *(
            _rule(name, entry, code)
            for key, entry in standard.items()
            if (name := key.partition("/")[0]) not in own and not {name, entry["kind"]} & muted
        ),
    ]


def _rule(name: str, entry: Mapping[str, Any], language: str, file: Path | None = None) -> Rule:
    kind = CUE_KINDS[entry["kind"]]
    try:
        return Rule(
            name=name,
            kind=entry["kind"],
            likely=entry.get("likely", kind.likely),
            premise_side=entry.get("premise_side"),
            keep=entry.get("keep", kind.keep),
            after_statement=entry.get("after_statement", False),
            phrases=tuple(spelled_out(entry.get("phrases", ()))),
            pattern=entry.get("pattern"),
            context=grammar_for(language).context(entry),
            file=file,
        )
    except ArgmineError as error:
        raise ArgmineError(f"rules.{name}: {error}", file) from None


def _read(path: Path) -> dict[str, Any]:
    file = Kind("patterns", from_yaml).read(path)
    team: dict[str, Any] = file.data
    known = [*CUE_KINDS, *_RETIRED, *team.get("rules", ())]
    known += [name for code in LANGUAGES for name in language_file(code, "cues")["rules"]]
    for name in team.get("mute", ()):
        if name not in known:
            remedy = did_you_mean(name, known) or " Use a candidate's 'rule' or 'kind'."
            problem = f"'{name}' is not the name of a rule, or of a kind of rule.{remedy}"
            raise file.fault(("mute",), problem)
    return team
