"""A question for a language model and its answer, whether a server or a person carries them.

An engine calls `argmine.suggest.llm.server.asker_for(options.llm)`, and then `ask`.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Any, Protocol

from argmine.errors import ArgmineError
from argmine.text.decoding import sha256
from argmine.text.words import counted, shorten


@dataclass(frozen=True)
class Request:
    """One question, complete in itself.

    Strict servers want an object at the root of the schema, every field required, and
    `additionalProperties: false`. The schema is shown to the model after the instructions.
    """

    name: str  # a few words for the name of its file, such as "part-2". It need not be unique.
    instructions: str
    prompt: str
    schema: Mapping[str, Any]
    answer_limit: int  # in tokens

    @property
    def briefing(self) -> str:
        """The instructions with the schema, which some servers enforce but never show."""
        schema = json.dumps(self.schema, ensure_ascii=False, separators=(",", ":"))
        return (
            f"{self.instructions.strip()}\n\nAnswer with one JSON object of this schema:\n{schema}"
        )

    def digest(self, *more: object) -> str:
        """What tells this request from any other. Its name plays no part."""
        return sha256(json.dumps([self.briefing, self.prompt, *more]))


class Fault(StrEnum):
    """Why an answer cannot be used. Each value is a clause for a notice."""

    PROMPT_CUT = "the request was too long for the model's context"
    ANSWER_CUT = "the model's answer was cut short"
    REFUSAL = "the model refused to answer"
    EMPTY = "the model's answer was empty"
    MALFORMED = "the model's answer was not the JSON that was asked for"
    AWAITED = "the answer is still awaited"


@dataclass(frozen=True)
class Reply:
    """What a server gave, before it is read."""

    text: str = ""
    fault: Fault | None = None
    detail: str = ""


@dataclass(frozen=True)
class Answer:
    """With no fault, `data` fits the schema. A malformed answer keeps any object that it held."""

    data: Any = None
    fault: Fault | None = None
    detail: str = ""  # what is wrong, or for an awaited answer the file of its request


class Asker(Protocol):
    """A model, as the engine sees it. `server.asker_for(options.llm)` makes one."""

    model: str  # for `drafted_by`
    by_hand: bool  # a person carries each request, so they should be few and large
    destination: str  # a sentence that says where the text goes

    def ask(self, requests: Sequence[Request]) -> list[Answer]:
        """One answer for each request. An equal request is never sent twice.

        What no other request would escape, such as a wrong key, is raised as an ArgmineError.
        """


class ServerError(ArgmineError):
    """A fault that every other text would meet too, so that it ends the run."""


class AwaitedError(ArgmineError):
    """The work goes on once a person has answered the requests in the exchange folder."""

    requests: Sequence[str] = ()


def awaiting(count: int) -> str:
    return (
        f"{counted(count, 'request awaits', 'requests await')} an answer. Paste each "
        "NAME.request.md into a new chat, save the reply beside it as NAME.answer.txt, and run "
        "this again."
    )


def require_answered(answers: Iterable[Answer]) -> None:
    """Call this when all has been asked that does not depend on an awaited answer."""
    if awaited := [*dict.fromkeys(each.detail for each in answers if each.fault is Fault.AWAITED)]:
        error = AwaitedError("\n  ".join([awaiting(len(awaited)), *awaited]))
        error.requests = awaited
        raise error


# Reading a reply.

_THINKING = re.compile(r"\A\s*<(think(?:ing)?)>.*?(?:</\1>|\Z)", re.DOTALL)
_OBJECT_START = re.compile(r'\{\s*["}]')
# What copying from a chat window leaves in JSON, and the comma that models put after a last item.
_SLIPS = re.compile(
    r"(?<!\\)\\(?=[][_*#&<>.~-])|^[ \xa0]+|(?<=[:,])\xa0|,(?=\s*[]}])", re.MULTILINE
)
_MOST_OBJECTS = 200


def read_reply(reply: str, schema: Mapping[str, Any]) -> Answer:
    """The JSON object of a reply, which may have a code fence or sentences around it."""
    if not (reply := _THINKING.sub("", reply)).strip():
        return Answer(fault=Fault.EMPTY)
    if not (answer := _best_object(reply, schema)).fault:
        return answer
    mended = _best_object(_SLIPS.sub("", reply), schema)
    is_better = not mended.fault or (answer.data is None and mended.data is not None)
    return mended if is_better else answer


def _best_object(reply: str, schema: Mapping[str, Any]) -> Answer:
    """The last that fits, since a model may correct itself. Failing that, the longest."""
    found = list(islice(_objects(reply, schema), _MOST_OBJECTS))
    keys = schema.get("properties", {}).keys()
    if fitting := [each for each, _ in found if not each.fault and keys & each.data.keys()]:
        return fitting[-1]
    if not found:
        return Answer(fault=Fault.MALFORMED, detail=f"it has no JSON object: {shorten(reply)!r}")
    return max(found, key=lambda each: each[1])[0]


def _objects(reply: str, schema: Mapping[str, Any]) -> Iterator[tuple[Answer, int]]:
    """Each object that begins in the reply, and how far it could be read."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    # NaN and Infinity, which are no JSON, stay words and so fit no number of the schema.
    decoder, end = json.JSONDecoder(strict=False, parse_constant=str), 0
    validator, is_broken = Draft202012Validator(schema), False
    while start := _OBJECT_START.search(reply, end):
        try:
            data, end = decoder.raw_decode(reply, start.start())
            json.dumps(data, ensure_ascii=False).encode()  # fails on half of a character
        except json.JSONDecodeError as error:
            end, is_broken = max(error.pos, start.end()), True
            is_cut = error.msg.startswith("Unterminated") or "}" not in reply[end:]
            detail = f"line {error.lineno}: {error.msg.removesuffix(' at').lower()}"
            answer = Answer(None, Fault.ANSWER_CUT if is_cut else Fault.MALFORMED, detail)
        except (ValueError, RecursionError):
            answer, end = Answer(None, Fault.MALFORMED, "its JSON cannot be read"), len(reply)
        else:
            answer = Answer(data)
            if misfit := best_match(validator.iter_errors(data)):
                detail = f"{misfit.json_path}: {shorten(misfit.message, 200)}"
                answer = Answer(data, Fault.MALFORMED, detail)
            if is_broken and _poses_as_whole(answer, schema):
                continue
        yield answer, end - start.start()


def _poses_as_whole(entry: Answer, schema: Mapping[str, Any]) -> bool:
    """After a break come the entries of the broken object, and some look like an answer.

    Any of them fits a schema that requires nothing, and a reading has `links` as a draft does.
    """
    is_asked = [key in schema.get("properties", ()) for key in entry.data] or [False]
    return not all(is_asked) and (any(is_asked) or not entry.fault)
