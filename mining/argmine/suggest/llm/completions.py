"""The chat protocol of OpenAI as other servers really speak it: one request, and its reply."""

import json
import os
import re
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai

from argmine.errors import ArgmineError
from argmine.suggest.llm.asking import Fault, Reply, Request, ServerError
from argmine.suggest.llm.metering import Usage, current_meter, number_from
from argmine.text.words import shorten

KEY = "ARGMINE_LLM_KEY"
_TIMEOUT = "ARGMINE_LLM_TIMEOUT"
_CONNECT_SECONDS = 10
_ROOM_TO_THINK = 16_000  # tokens, which a reasoning model counts towards the answer's limit

_TOO_LONG = re.compile(
    r"context[ _](size|length|window)|(prompt|input) is too long|too many tokens"
)
# What a server may refuse, by the words of its complaint. Each is then done without.
_REFUSED = {
    "max_tokens": re.compile("max_tokens"),
    "max_completion_tokens": re.compile("max_completion_tokens"),
    "temperature": re.compile("temperature"),
    "schema": re.compile("response_format|schema|grammar"),
    "system": re.compile("system|roles must alternate"),
}


class Completions:
    """One model of one server. It learns from the server's complaints what to leave out."""

    def __init__(self, url: str, model: str) -> None:
        self._model, self._host = model, urlsplit(url).netloc
        self._refused: frozenset[str] = frozenset()
        self._thinks = False
        self._client = openai.OpenAI(
            base_url=url,
            api_key="unused",  # see `_Http`
            timeout=httpx2.Timeout(number_from(_TIMEOUT, 1200), connect=_CONNECT_SECONDS),
            # A redirection would take the text elsewhere, and so would a proxy for this machine.
            http_client=_Http(follow_redirects=False, trust_env=not _is_this_machine(url)),
        )

    def reply(self, request: Request) -> Reply:
        thought_before = self._thinks
        reply, read = self._complete(request, request.answer_limit)
        if self._is_cut(request, read):
            return Reply(fault=Fault.PROMPT_CUT, detail=f"the server read only {read:,} tokens")
        if reply.fault is Fault.ANSWER_CUT and self._thinks and not thought_before:
            return self.reply(request)
        return reply

    def still_cuts(self, request: Request) -> bool:
        """Is the prompt still too long? This asks for next to no answer."""
        reply, read = self._complete(request, 1)
        return reply.fault is Fault.PROMPT_CUT or self._is_cut(request, read)

    def _is_cut(self, request: Request, read: int) -> bool:
        """Ollama cuts a prompt in silence. Only its count of tokens gives that away."""
        if 0 < read < _fewest_tokens(f"{request.briefing}\n{request.prompt}"):
            return True
        # A slight cut leaves a count that is the size of a context, as few whole prompts do by
        # chance. If so, a longer prompt gets the same count.
        if read > 500 and (read + 4) % 512 <= 8 and not self._thinks:
            return self._complete(request, 1, padding=" ." * 32)[1] == read
        return False

    def _complete(self, request: Request, limit: int, padding: str = "") -> tuple[Reply, int]:
        """The reply, and how many tokens of the prompt the server says that it read."""
        refused = self._refused
        body = self._body(request, limit, padding, refused)
        try:
            response = self._client.post("/chat/completions", body=body, cast_to=httpx2.Response)
        except openai.APIStatusError as error:
            status, complaint = error.status_code, error.response.text.lower()
            if status == 413 or (status not in (401, 429) and _TOO_LONG.search(complaint)):
                return Reply(fault=Fault.PROMPT_CUT, detail=_complaint(error.response)), 0
            if status == 400 and "content_filter" in complaint:
                return Reply(fault=Fault.REFUSAL, detail=_complaint(error.response)), 0
            named = [k for k, words in _REFUSED.items() if words.search(complaint)]
            if status not in (400, 422) or not (new := [k for k in named if k not in refused]):
                raise self._failure(error.response) from None
            self._refused |= {new[0]}
            self._thinks |= new[0] == "max_tokens"  # only reasoning models refuse that
            return self._complete(request, limit, padding)
        except _TooSlowError:
            raise ArgmineError(
                f"{self._host} gave no answer in time. Run this again, or allow more seconds "
                f"with {_TIMEOUT}."
            ) from None
        except openai.APIConnectionError as error:
            raise ServerError(
                f"No server answers at {self._host} ({error.__cause__ or error}). Start it, or "
                "correct --llm-url or ARGMINE_LLM_URL."
            ) from None
        try:
            return self._read(response.json())
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._failure(response) from None

    def _body(
        self, request: Request, limit: int, padding: str, refused: frozenset[str]
    ) -> dict[str, Any]:
        turns = {"system": request.briefing, "user": request.prompt + padding}
        if "system" in refused:
            turns = {"user": "\n\n".join(turns.values())}
        body: dict[str, Any] = {
            "model": self._model,
            "messages": [{"role": role, "content": text} for role, text in turns.items()],
        }
        # Ollama reads only the first, and with no limit a model may write white space for ever.
        for name in ("max_tokens", "max_completion_tokens"):
            if name not in refused:
                body[name] = limit + (_ROOM_TO_THINK if self._thinks and limit > 1 else 0)
                break
        if "temperature" not in refused:
            body["temperature"] = 0
        if "schema" not in refused:
            schema = {"name": "answer", "strict": True, "schema": request.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body

    def _read(self, completion: Any) -> tuple[Reply, int]:
        choice, usage = completion["choices"][0], completion.get("usage") or {}
        read, written = (int(usage.get(f"{k}_tokens") or 0) for k in ("prompt", "completion"))
        current_meter().count(Usage(sent=1, prompt_tokens=read, answer_tokens=written))
        message, finish = choice["message"], choice.get("finish_reason")
        text = message.get("content") or ""
        if not isinstance(text, str):
            text = "".join(part.get("text", "") for part in text)
        thoughts = str(message.get("reasoning_content") or message.get("reasoning") or "")
        if message.get("refusal") or finish == "content_filter":
            return Reply(
                fault=Fault.REFUSAL, detail=shorten(message.get("refusal") or "", 200)
            ), read
        if finish == "length":
            self._thinks |= bool(thoughts) or text.lstrip().startswith("<think")
            return Reply(text, Fault.ANSWER_CUT), read
        return Reply(text if text.strip() else thoughts), read

    def _failure(self, response: httpx2.Response) -> ArgmineError:
        status, host = response.status_code, self._host
        if status == 401:  # its complaint may quote a part of the key
            remedy = f"Correct {KEY}." if _key() else f"Set {KEY} to your key for it."
            return ServerError(f"{host} wants a valid key (401). {remedy}")
        said = f"{host} answered {status}: {_complaint(response)}\n"
        if _is_out_of_credit(response):
            return ServerError(
                f"{said}The account has no credit left. Add some, and run this again."
            )
        if status == 429:
            return ServerError(
                f"{said}Wait, and run this again. ARGMINE_LLM_PARALLEL=1 sends one at a time."
            )
        if status >= 500 or status in (400, 408, 409, 422):
            return ArgmineError(f"{said}Run this again, or try another model.")
        return ServerError(
            f"{said}Check that it offers you the model '{self._model}', and that the address is "
            "that of its OpenAI-compatible interface, which mostly ends in /v1."
        )


class _TooSlowError(openai.OpenAIError):
    """The client would send the request again after a time-out, and each try may be charged."""


class _Http(openai.DefaultHttpxClient):
    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        """Send our own headers only. The client adds what it finds in `OPENAI_*` variables."""
        if stop := current_meter().stop:  # between the client's retries
            raise stop
        headers = {"Content-Type": "application/json", "User-Agent": "argmine"}
        if key := _key():
            headers["Authorization"] = f"Bearer {key}"
        own = httpx2.Request(
            "POST",
            request.url,
            headers=headers,
            content=request.content,
            extensions=request.extensions,
        )
        try:
            response = super().send(own, **{**options, "stream": False})
        except httpx2.ReadTimeout:
            raise _TooSlowError from None
        if _is_out_of_credit(response):
            response.headers["x-should-retry"] = "false"
        return response


def _key() -> str:
    """Read for each request, and held nowhere. So each worker of a cluster uses its own."""
    key = os.environ.get(KEY, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise ServerError(f"{KEY} holds a line break or a character that no key has. Set it anew.")
    return key


def _is_out_of_credit(response: httpx2.Response) -> bool:
    status = response.status_code
    return status == 402 or (status == 429 and "insufficient_quota" in response.text)


def _complaint(response: httpx2.Response) -> str:
    """The server's own words. Its `error` may be an object or a string, or be missing."""
    said: Any = response.text
    with suppress(ValueError):
        said = json.loads(said)
    for name in ("error", "message"):
        said = said.get(name, said) if isinstance(said, dict) else said
    return shorten(str(said).replace(_key() or "\0", "[key]"), 300) or response.reason_phrase


def _is_this_machine(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host == "localhost"


# Tokenizers cut a text into words, short numbers and runs of signs before they cut it further.
_PIECE = re.compile(
    r"[\u3040-\u9fff\uac00-\ud7af]{1,2}|[^\W\d_\u3040-\ud7af]{1,16}|\d{1,3}|[^\w\s]{2,8}"
)


def _fewest_tokens(text: str) -> int:
    """Fewer than any model makes of a text."""
    return int(0.8 * len(_PIECE.findall(text)))
