"""Strategies that damage a valid file."""

import json
import re

from hypothesis import strategies as st

ODD = [
    "",
    "0",
    "-1",
    "9" * 30,
    "9" * 5000,
    "\n",
    "\t",
    " ",
    "<![",
    "&#xD800;",
    "\x00",
    "\ufeff",
    "²",
    "😀",
    ":",
]


@st.composite
def with_words_swapped(draw, content):
    """A file in which some words have become others of its own, or odd ones."""
    pieces = re.split(r"(\w+)", content)
    replacements = st.sampled_from([*dict.fromkeys(pieces[1::2]), *ODD])
    for _ in range(draw(st.integers(1, 4))):
        pieces[draw(st.sampled_from(range(1, len(pieces), 2)))] = draw(replacements)
    return "".join(pieces)


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@st.composite
def with_values_swapped(draw, content):
    data = json.loads(content)
    places = list(slots(data))
    own = [json.dumps(parent[key]) for parent, key in places]
    odd = map(json.dumps, [*ODD, None, [], {}, [[]], 1e99, float("nan"), True, "\ud800"])
    replacements = st.sampled_from(own) | st.sampled_from(list(odd))
    for _ in range(draw(st.integers(1, 3))):
        parent, key = places[draw(st.integers(0, len(places) - 1))]
        parent[key] = json.loads(draw(replacements))
    return json.dumps(data)
