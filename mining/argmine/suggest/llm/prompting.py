"""What a model is asked, and the shape of its answer. The words are in the folder `prompts`.

To have the model propose another field, add it to its entry here, explain it in a prompt, and
read it in `answer_checks`.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, get_args

from argmine.document.model import Disposition, StanceType
from argmine.suggest.llm.asking import Request
from argmine.suggest.llm.parts import Part

Json = Mapping[str, Any]

# In tokens. Most hosted models can write this much at once, and many no more.
_LONGEST_ANSWER = 16_000
_SHORTEST_ANSWER_LIMIT = 1_500
_FAULTS_SENT = 40
_BYTES_FOR_AN_ENTRY = 35
# A server spells a bound out in its grammar, and may refuse a large one.
_LARGEST_BOUND = 60


def _object(**fields: Json) -> Json:
    return {"type": "object", "properties": fields}


def _list(item: Json) -> Json:
    return {"type": "array", "items": item}


_WORDS: Json = {"type": "string"}
# `_strict` tells these from `_WORDS` by their identity.
_ID: Json = {"type": "string"}
_ID_OR_NONE: Json = {"type": "string"}
_IDS = _list(_ID)
# Models judge a digit better than a fraction.
_CERTAINTY: Json = {"type": "integer", "enum": list(range(10))}
_LINK = _object(
    id=_ID,
    sources=_IDS,
    type={"type": "string", "enum": ["supports", *get_args(StanceType)]},
    target=_ID,
    lever=_ID_OR_NONE,
    outweighed={"type": "boolean"},
    why=_WORDS,
    certainty=_CERTAINTY,
)
# One entry of each list that an answer can have.
ENTRIES: Mapping[str, Json] = {
    "statements": _object(
        id=_ID, sentence={"type": "integer"}, quote=_WORDS, text=_WORDS, speaker=_WORDS
    ),
    "main_claims": _ID,
    "same": _IDS,
    "links": _LINK,
    "cues": _object(
        id=_ID, role={"type": "string", "enum": list(get_args(Disposition))}, link=_ID_OR_NONE
    ),
    "readings": _object(drop=_IDS, links=_list(_LINK), why=_WORDS, certainty=_CERTAINTY),
}
# The lists whose entries get a project's labels. Nothing could mark a file's own as proposed.
_LEVELS = {"statements": "statement", "links": "link"}


@dataclass(frozen=True)
class Task:
    """A kind of request. Its name is that of the prompt that ends its instructions."""

    name: str
    guidelines: tuple[str, ...]
    lists: tuple[str, ...]  # those of its answer


DRAFT = Task(
    "draft",
    ("statements", "links", "cues"),
    ("statements", "main_claims", "links", "cues", "readings"),
)
LINK = Task("link", ("links",), ("main_claims", "links"))
JOIN = Task("join", ("links",), ("main_claims", "same", "links"))


@cache
def prompt(name: str) -> str:
    return (Path(__file__).parent / "prompts" / f"{name}.md").read_text(encoding="utf-8").strip()


def request_for(task: Task, part: Part, name: str, examples: str, *, strict: bool) -> Request:
    """A server is held to a `strict` schema. A chat may leave fields out, which is shorter."""
    lists = {key: own for key in task.lists if (own := part.labels.get(_LEVELS.get(key, "")))}
    guidelines = [*map(prompt, ("role", *task.guidelines)), _about_labels(lists)]
    sections = [*guidelines, examples, prompt("answer")]
    instructions = "\n\n".join(filter(None, [*sections, prompt(task.name)]))
    schema = _object(**{key: _list(_labelled(ENTRIES[key], lists.get(key))) for key in task.lists})
    material = part.material()
    # An answer takes up to a token for each byte that it is about.
    size = len(material.encode(errors="replace"))
    limit = min(_LONGEST_ANSWER, _SHORTEST_ANSWER_LIMIT + size)
    if strict:
        adds_statements = "statements" in task.lists
        entries = size // _BYTES_FOR_AN_ENTRY if adds_statements else len(part.known.statements)
        schema = _strict(schema, most=3 + entries)
    return Request(name, instructions, material, schema, limit)


def _about_labels(lists: Mapping[str, Mapping[str, Sequence[str]]]) -> str:
    lines = [f"For {key}: {json.dumps(own, ensure_ascii=False)}" for key, own in lists.items()]
    return "\n\n".join([prompt("labels"), *lines]) if lines else ""


def _labelled(entry: Json, lists: Mapping[str, Sequence[str]] | None) -> Json:
    if not lists:
        return entry
    labels = {name: {"type": "string", "enum": [*values, ""]} for name, values in lists.items()}
    return _object(**entry["properties"], labels=_object(**labels))


def _strict(schema: Json, most: int) -> Json:
    """A small model would put prose or nothing for an ID, and repeat an entry until it is cut."""
    if schema is _ID:
        return {**schema, "pattern": "^[A-Z][0-9]{1,4}$"}
    if schema is _ID_OR_NONE:
        return {**schema, "pattern": "^([A-Z][0-9]{1,4})?$"}
    if "items" in schema:
        bound = {"maxItems": most} if most <= _LARGEST_BOUND else {}
        return {**_list(_strict(schema["items"], most)), **bound}
    if "properties" not in schema:
        return schema
    fields = {
        name: _strict(each, max(2, most // 3) if name == "readings" else most)
        for name, each in schema["properties"].items()
    }
    return {**_object(**fields), "required": list(fields), "additionalProperties": False}


def asked_again(request: Request, fault: str, *, was_cut: bool) -> Request:
    """The request after an answer of which nothing could be read."""
    text = f"{request.prompt}\n\n## Second try\n\n{prompt('again')} {fault}"
    limit = min(_LONGEST_ANSWER, request.answer_limit * (2 if was_cut else 1))
    return replace(request, name=f"{request.name}-again", prompt=text, answer_limit=limit)


def repair_of(request: Request, answer: Json, faults: Sequence[str]) -> Request:
    listed = "\n".join(f"- {fault}" for fault in faults[:_FAULTS_SENT])
    first = as_shown({key: answer[key] for key in answer if key != "cues"})
    sections = (request.prompt, "## Your first answer", first, prompt("repair"), listed)
    return replace(request, name=f"{request.name}-repair", prompt="\n\n".join(sections))


def repaired(answer: Json, repair: Json) -> Json:
    """The answer with a repair's entries in place of those that have their IDs."""
    result = dict(answer)
    for key, entry in ENTRIES.items():
        if not (new := entries_of(repair, key)):
            continue
        has_ids = "id" in entry.get("properties", ())
        ids = set(map(id_of, new))
        old = entries_of(answer, key) if has_ids else []
        result[key] = [*(each for each in old if id_of(each) not in ids), *new]
    return result


def entries_of(answer: Json, key: str) -> list[Any]:
    """One list of an answer. A single entry counts as a list of one."""
    found = answer.get(key) or []
    return found if isinstance(found, list) else [found]


def id_of(entry: object) -> str:
    return str(entry.get("id", "")) if isinstance(entry, dict) else ""


def as_shown(answer: Json) -> str:
    """An answer as JSON with one entry on each line, and without its empty fields."""

    def lines(entries: Iterable[Any]) -> str:
        return ",\n".join(json.dumps(filled(each), ensure_ascii=False) for each in entries)

    lists = (f'"{key}": [\n{lines(entries_of(answer, key))}]' for key in ENTRIES if answer.get(key))
    return ("{" + ",\n".join(lists) + "}").encode(errors="replace").decode()


def filled(entry: Any) -> Any:
    """An entry without the fields that say nothing."""
    if not isinstance(entry, dict):
        return entry
    return {k: v for k, v in entry.items() if v not in (None, "", []) and v is not False}
