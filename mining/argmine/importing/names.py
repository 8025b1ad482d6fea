"""What the names of layers and roles mean. Case, spaces and punctuation do not count."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

from argmine.document.model import StanceType
from argmine.errors import WrongCallError, did_you_mean

STANCE_TYPES: tuple[StanceType, ...] = get_args(StanceType)

# The layer of the one annotation that holds a text's title, author and date.
PROVENANCE = "Provenance"

# Each meaning, with the other names under which it is usually found.
_UNITS: Mapping[str, tuple[str, ...]] = {
    "statement": (
        "claim",
        "premise",
        "evidence",
        "conclusion",
        "ownclaim",
        "backgroundclaim",
        "data",
        "counterclaim",
    ),
    "mainclaim": ("majorclaim",),
    "fragment": (),
}
_LINKS: Mapping[str, tuple[str, ...]] = {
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
# Schemes call a relation after the statement that it starts from, and a statement after what it
# does, as in Rebuttal. Only the layers of our own scheme are links wherever they stand.
_REASONS = ("premise", "evidence", "data", "reason")
_OUR_LINKS = ("connector", "stance", *STANCE_TYPES)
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


_UNIT_OF, _LINK_OF, _ROLE_OF, _SIDE_OF = map(_meanings, (_UNITS, _LINKS, _ROLES, _SIDES))
_FEATURE_OF = {name: name for name in FEATURES}
_SPAN_OF = {name: "statement" for name in _LINK_OF if name not in _OUR_LINKS} | _UNIT_OF
_RELATION_OF = dict.fromkeys(_REASONS, "support") | _LINK_OF
_LAYER_OF = _UNIT_OF | _LINK_OF


@dataclass(frozen=True)
class Names:
    """A name is looked up by what it labels, and gives "" if it means nothing there.

    `mapping` takes a project's own names to ours. One may have several, for different things.
    """

    mapping: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def mapped(cls, given: Mapping[str, str | Sequence[str]]) -> "Names":
        mapping: dict[str, list[str]] = defaultdict(list)
        for theirs, meanings in given.items():
            for ours in [meanings] if isinstance(meanings, str) else meanings:
                # A layer may be given by its full name, such as webanno.custom.Claim.
                mapping[plain(theirs.rpartition(".")[2])].insert(0, _known(ours))
        return cls(dict(mapping))

    def span(self, name: str) -> str:
        return self._given(name, _UNIT_OF) or _SPAN_OF.get(plain(name), "")

    def relation(self, name: str) -> str:
        return self._given(name, _LINK_OF) or _RELATION_OF.get(plain(name), "")

    def layer(self, name: str) -> str:
        """For what could be either, such as a span that has some of a link's ends."""
        return self._meaning(name, _LAYER_OF)

    def role(self, name: str) -> str:
        """brat numbers a role that is repeated: Premise, Premise2."""
        return self._meaning(name, _ROLE_OF) or self._meaning(name.rstrip("0123456789"), _ROLE_OF)

    def side(self, value: str) -> str:
        return self._meaning(value, _SIDE_OF)

    def feature(self, name: str) -> str:
        """In INCEpTION a role is a feature too, so a name cannot be both."""
        return "" if self._given(name, _ROLE_OF) else self._meaning(name, _FEATURE_OF)

    def _meaning(self, name: str, table: Mapping[str, str]) -> str:
        return self._given(name, table) or table.get(plain(name), "")

    def _given(self, name: str, table: Mapping[str, str]) -> str:
        return next(
            (table[ours] for ours in self.mapping.get(plain(name), ()) if ours in table), ""
        )


def _known(ours: str) -> str:
    if not any(plain(ours) in table for table in (_LAYER_OF, _ROLE_OF, _SIDE_OF, FEATURES)):
        features = ("text", "note", "speaker", "origin", "label")
        choices = dict.fromkeys([*_UNITS, *_LINKS, *_ROLES, *_SIDES, *features])
        remedy = did_you_mean(ours, choices) or f" Choose one of: {', '.join(choices)}."
        raise WrongCallError(f"'{ours}' is no layer, role or feature of ours.{remedy}")
    return plain(ours)
