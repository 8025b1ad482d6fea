"""A question for a language model and its answer, whether a server or a person carries them.

An engine calls `argmine.suggest.llm.server.asker_for(options.llm)`, and then `ask`.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol

from argmine.errors import ArgmineError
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


class Fault(StrEnum):
    """Why an answer cannot be used. Each value is a clause for a notice."""

    PROMPT_CUT = "the request was too long for the model's context"
    ANSWER_CUT = "the model's answer was cut short"
    REFUSAL = "the model refused to answer"
    EMPTY = "the model's answer was empty"
    MALFORMED = "the model's answer was not the JSON that was asked for"
    AWAITED = "the answer is still awaited"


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

    def ask(self, requests: Sequence[Request]) -> list[Answer]:
        """One answer for each request. An equal request is never sent twice.

        What no other request would escape, such as a wrong key, is raised as an ArgmineError.
        """


class AwaitedError(ArgmineError):
    """The work goes on once a person has answered the requests in the exchange folder."""


def require_answered(answers: Iterable[Answer]) -> None:
    """Call this when all has been asked that does not depend on an awaited answer."""
    if awaited := [each.detail for each in answers if each.fault is Fault.AWAITED]:
        count = counted(len(awaited), "request awaits", "requests await")
        raise AwaitedError(
            f"{count} an answer. Paste each NAME.request.md into a new chat, save the reply "
            "beside it as NAME.answer.txt, and run this again.\n  " + "\n  ".join(awaited)
        )


# Reading a reply.

_THINKING = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL)
_OBJECT_START = re.compile(r'\{\s*"')


def read_reply(reply: str, schema: Mapping[str, Any]) -> Answer:
    """The JSON object of a reply, which may have a code fence or sentences around it."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    if not reply.strip():
        return Answer(fault=Fault.EMPTY)
    try:
        data = _object_in(reply)
    except ValueError as error:
        return Answer(fault=Fault.MALFORMED, detail=str(error))
    if misfit := best_match(Draft202012Validator(schema).iter_errors(data)):
        return Answer(data, Fault.MALFORMED, f"{misfit.json_path}: {shorten(misfit.message, 200)}")
    return Answer(data)


def _object_in(reply: str) -> Any:
    with suppress(ValueError):
        return json.loads(reply)
    reply = _THINKING.sub("", reply)
    if not (start := _OBJECT_START.search(reply)):
        raise ValueError("it holds no JSON object")
    return json.JSONDecoder(strict=False).raw_decode(reply, start.start())[0]


# Counting what a piece of work costs.


@dataclass
class Usage:
    """The requests of some work so far."""

    asked: int = 0
    answered: int = 0
    sent: int = 0  # the others that were answered came from the cache
    prompt_tokens: int = 0
    answer_tokens: int = 0


@dataclass(frozen=True)
class Meter:
    usage: Usage = field(default_factory=Usage)
    watch: Callable[[Usage], object] = lambda usage: None


_METER: ContextVar[Meter | None] = ContextVar("meter", default=None)


@contextmanager
def metered(watch: Callable[[Usage], object] = Meter.watch) -> Iterator[Usage]:
    """Count all that this thread asks meanwhile, through whatever engine.

    `watch` is called in this thread as answers arrive, and now and then between them. If it
    raises, no further request is sent.
    """
    meter = Meter(watch=watch)
    token = _METER.set(meter)
    try:
        yield meter.usage
    finally:
        _METER.reset(token)


def current_meter() -> Meter:
    return _METER.get() or Meter()
