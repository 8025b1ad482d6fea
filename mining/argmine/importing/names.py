"""What the names of layers and roles mean. Case, spaces and punctuation do not count."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import get_args

from argmine.document.model import StanceType
from argmine.errors import ArgmineError, did_you_mean

STANCE_TYPES: tuple[StanceType, ...] = get_args(StanceType)

# The layer of the one annotation that holds a text's title, author and date.
PROVENANCE = "Provenance"

# Each meaning, with the other names under which it is usually found.
_LAYERS: Mapping[str, tuple[str, ...]] = {
    "statement": (
        "claim",
        "premise",
        "evidence",
        "conclusion",
        "ownclaim",
        "backgroundclaim",
        "data",
    ),
    "mainclaim": ("majorclaim",),
    "fragment": (),
    "connector": (),
    "support": ("supports",),
    "stance": (),
    "attack": ("attacks", "rebut", "rebuttal", "rebuttalattack"),
    "partialattack": (),
    "contradicts": ("contradiction",),
    "parts": ("partsofsame",),
    "same": ("equiv", "equivalent", "sameclaim", "semanticallysame", "restatement"),
    **dict.fromkeys(STANCE_TYPES, ()),
    "undercuts": ("undercut", "undercutter", "undercutterattack"),
}
# The values of the feature `stance`, which says how a statement bears on the main claim.
_SIDES: Mapping[str, tuple[str, ...]] = {
    "for": ("pro", "support", "supports"),
    "against": ("con", "contra", "attack", "attacks"),
}
_ROLES: Mapping[str, tuple[str, ...]] = {
    "premise": ("premises", "source", "jointwith", "arg1", "governor"),
    "conclusion": ("target", "arg2", "dependent"),
    "lever": ("leverstatement",),
    "continuation": (),
}
# The features that may say what an annotation is, and all that hold a value.
LABELS = ("kind", "label", "type")
FEATURES = (
    *("identifier", "text", "note", "reconstructed", "mainclaim", "axiom", "outweighed"),
    *("strength", "speaker", "origin", "argumenttype", "stance", *LABELS),
)


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _meanings(table: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    return {name: meaning for meaning, names in table.items() for name in (meaning, *names)}


_LAYER_OF, _ROLE_OF, _SIDE_OF = map(_meanings, (_LAYERS, _ROLES, _SIDES))


@dataclass(frozen=True)
class Names:
    """`mapping` takes a project's own names to ours. What has no meaning gives ""."""

    mapping: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def mapped(cls, mapping: Mapping[str, str]) -> "Names":
        known = {*_LAYER_OF, *_ROLE_OF, *_SIDE_OF, *FEATURES}
        for ours in mapping.values():
            if plain(ours) not in known:
                choices = dict.fromkeys(
                    [*_LAYERS, *_ROLES, *_SIDES, "text", "note", "speaker", "origin", "label"]
                )
                remedy = did_you_mean(ours, choices) or f" Choose one of: {', '.join(choices)}."
                raise ArgmineError(f"'{ours}' is no layer, role or feature of ours.{remedy}")
        # A layer may be given by its full name, such as webanno.custom.Claim.
        return cls({plain(theirs.rpartition(".")[2]): plain(o) for theirs, o in mapping.items()})

    def layer(self, name: str) -> str:
        return _LAYER_OF.get(self._ours(name), "")

    def role(self, name: str) -> str:
        """brat numbers a role that is repeated: Premise, Premise2."""
        unnumbered = name.rstrip("0123456789")
        return _ROLE_OF.get(self._ours(name)) or _ROLE_OF.get(self._ours(unnumbered), "")

    def side(self, value: str) -> str:
        return _SIDE_OF.get(self._ours(value), "")

    def feature(self, name: str) -> str:
        return ours if (ours := self._ours(name)) in FEATURES else ""

    def _ours(self, name: str) -> str:
        return self.mapping.get(plain(name), plain(name))
