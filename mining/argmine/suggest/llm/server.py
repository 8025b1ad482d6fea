"""Asking a model on a server: which one the settings name, and the cache of its answers."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from argmine.errors import WrongCallError
from argmine.storage.disk import write_atomically
from argmine.suggest.engine import LLM, LlmOptions
from argmine.suggest.llm.asking import Answer, Asker, Fault, Reply, Request, ServerError, read_reply
from argmine.suggest.llm.exchange_folder import ExchangeFolder
from argmine.suggest.llm.metering import Usage, at_once, current_meter

if TYPE_CHECKING:
    from argmine.suggest.llm.completions import Completions

_EXAMPLE = "http://localhost:11434/v1"


def llm_options(
    url: str | None = None, model: str | None = None, exchange: str | os.PathLike[str] | None = None
) -> LlmOptions:
    """The options as given, or else as the environment has them, which knows only of servers."""
    if exchange is not None:
        if url:
            raise WrongCallError("Give either --llm-url or --llm-exchange, and not both.")
        return LlmOptions(model=model or "", exchange=Path(exchange))
    return LlmOptions(
        (url or os.environ.get("ARGMINE_LLM_URL", "")).strip(),
        (model or os.environ.get("ARGMINE_LLM_MODEL", "")).strip(),
    )


def engine_and_llm(
    engine: str | None, url: str | None, model: str | None, exchange: str | os.PathLike[str] | None
) -> tuple[str | None, LlmOptions]:
    """To give one of its options is to choose the engine llm. The environment chooses nothing."""
    is_meant = url or model or exchange is not None
    return engine or (LLM if is_meant else None), llm_options(url, model, exchange)


def asker_for(options: LlmOptions) -> Asker:
    """This sends nothing yet."""
    if options.exchange:
        return ExchangeFolder(options.exchange, options.model or "chat")
    if not options.url:
        raise ServerError(
            "The engine llm has no server. Give the address of one with --llm-url or "
            f"ARGMINE_LLM_URL, such as {_EXAMPLE} for Ollama. If you have only a chat window, give "
            "a folder with --llm-exchange."
        )
    url = _address(options.url)
    if not options.model:
        raise ServerError(
            "The engine llm has no model. Name one of the server's with --llm-model, "
            "ARGMINE_LLM_MODEL, or suggest.llm_model in argmine.toml."
        )
    return Server(url, options.model)


def _address(url: str) -> str:
    """No message repeats a faulty address, since it may hold a key."""
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not (is_sound and url.isprintable() and " " not in url):
        raise ServerError(f"The server's address is not one such as {_EXAMPLE}. Correct it.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ServerError(
            "The server's address has a password or a query in it. Take that out, and give any "
            "key in ARGMINE_LLM_KEY."
        )
    return url.rstrip("/").removesuffix("/chat/completions")


class Server:
    """Each reply is stored as it arrives, under a digest of the whole request."""

    by_hand = False

    def __init__(self, url: str, model: str) -> None:
        self.model, self._url = model, url
        self.destination = f"The text is sent to {urlsplit(url).netloc}, for the model {model}."

    def ask(self, requests: Sequence[Request]) -> list[Answer]:
        meter, folder = current_meter(), _cache_folder()
        files = [
            folder / f"{each.digest(each.answer_limit, self._url, self.model)}.json"
            for each in requests
        ]
        distinct = dict(zip(files, requests, strict=True))
        meter.count(Usage(asked=len(distinct)))
        answers = dict(zip(distinct, at_once(self._answer, distinct.items(), meter), strict=True))
        return [answers[file] for file in files]

    def _answer(self, job: tuple[Path, Request]) -> Answer:
        meter = current_meter()
        with meter.slots:
            meter.check()
            try:
                reply = self._reply(*job)
            except ServerError as error:
                meter.stop = meter.stop or error
                raise
        meter.count(Usage(answered=1))
        if reply.fault is Fault.ANSWER_CUT:  # it may be whole, and have run on in white space
            whole = read_reply(reply.text, job[1].schema)
            return replace(whole, data=None, fault=reply.fault) if whole.fault else whole
        if reply.fault:
            return Answer(None, reply.fault, reply.detail)
        return read_reply(reply.text, job[1].schema)

    def _reply(self, file: Path, request: Request) -> Reply:
        kept = _stored(file)
        # The remedy for a cut prompt is a larger context, which the server may have by now.
        if kept and (kept.fault is not Fault.PROMPT_CUT or self._send("still_cuts", request)):
            current_meter().count(Usage(cached=1))
            return kept
        reply: Reply = self._send("reply", request)
        if reply.fault or reply.text.strip():  # an empty one is worth another try
            write_atomically(file, json.dumps(asdict(reply)).encode())
        return reply

    def _send(self, method: str, request: Request) -> Any:
        """Call a method of `Completions`, here or in the run's cluster."""
        if on_a_worker := current_meter().on_a_worker:
            return on_a_worker(partial(_send_there, self._url, self.model, method, request))
        return getattr(self._completions, method)(request)

    @cached_property
    def _completions(self) -> "Completions":
        from argmine.suggest.llm.completions import Completions  # openai is slow to import

        return Completions(self._url, self.model)


# A worker keeps its connection, and what it has learned of the server, from request to request.
_workers_server = lru_cache(4)(Server)


def _send_there(url: str, model: str, method: str, request: Request) -> Any:
    return _workers_server(url, model)._send(method, request)


def _cache_folder() -> Path:
    """It is made before anything is paid for. Answers quote the texts, so it is private."""
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("ARGMINE_LLM_CACHE") or user_cache_path("argmine") / "answers")
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise ServerError(
            "answers cannot be kept in this folder. Name another with ARGMINE_LLM_CACHE.", folder
        )
    return folder


def _stored(file: Path) -> Reply | None:
    """A damaged file counts as none."""
    try:
        values = json.loads(file.read_bytes())
        return Reply(values["text"], values["fault"] and Fault(values["fault"]), values["detail"])
    except (OSError, ValueError, LookupError, TypeError):
        return None
