"""How words stand out in a text pane."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from argmine.text.quotes import Span

# A statement or a link is known by its ID, and a candidate by its index.
Key = str | int
Look = Literal["statement", "proposal", "cue", "open-cue"]


@dataclass(frozen=True)
class Highlight:
    """What stands out, on top of the spans."""

    current: Span = ()
    # The word that the arrow keys move, while selecting.
    cursor: Span = ()
    # Entries related to the current one, each with the letter of its role.
    neighbours: Mapping[Key, str] = field(default_factory=dict)
    # A letter to type, by the offset where it is shown.
    jump_labels: Mapping[int, str] = field(default_factory=dict)
    # What to bring into view where nothing is current.
    shown: Span = ()
