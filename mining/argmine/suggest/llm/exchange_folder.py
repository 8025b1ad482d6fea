"""A folder in place of a server: a person carries each request to a chat, and its reply back."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError
from argmine.storage.disk import file_name, write_atomically
from argmine.suggest.llm.asking import Answer, Fault, Request, ServerError, read_reply
from argmine.suggest.llm.metering import SUBJECT, current_meter
from argmine.text.decoding import MEGABYTE, read_text

_REQUEST = ".request.md"
_ANSWER_LIMIT = 5 * MEGABYTE
# A file belongs to a request by the mark in its name, which changes whenever the request does.
_MARK_LENGTH = 10
_MARKED = re.compile(rf"-([0-9a-f]{{{_MARK_LENGTH}}})\b")
_LAST_WORDS = "That is the whole request. Reply with the JSON object, in one code block."


class ExchangeFolder:
    by_hand = True

    def __init__(self, folder: Path, model: str) -> None:
        self.model, self._folder = model, folder
        self.destination = f"Nothing is sent. The requests and their answers are in {folder}."

    def ask(self, requests: Sequence[Request]) -> list[Answer]:
        files = self._files()
        return [self._answer(request, files) for request in requests]

    def _files(self) -> dict[str, list[Path]]:
        """By their marks. Editors add endings of their own, and hidden files."""
        if self._folder.exists() and not self._folder.is_dir():
            raise ServerError("this is a file. Give --llm-exchange a folder.", self._folder)
        files: dict[str, list[Path]] = {}
        for path in self._folder.glob("[!.~#]*[!~]"):
            if marks := _MARKED.findall(path.name.lower()):
                files.setdefault(marks[-1], []).append(path)
        return files

    def _answer(self, request: Request, files: Mapping[str, list[Path]]) -> Answer:
        mark = request.digest()[:_MARK_LENGTH]
        own = files.get(mark, [])
        name = file_name("-".join(filter(None, [SUBJECT.get()[:40], request.name])))
        asked = next(
            (each for each in own if each.name.endswith(_REQUEST)),
            self._folder / f"{name}-{mark}{_REQUEST}",
        )
        problem = ""
        if saved := [each for each in own if each != asked or _holds_reply(each)]:
            newest = max(saved, key=lambda each: each.stat().st_mtime_ns)
            try:
                return _read_answer(newest, request, mark)
            except ArgmineError as error:
                problem = f"\n    {error}"
        if not asked.exists():
            write_atomically(asked, _page(request, mark).encode())
        return Answer(fault=Fault.AWAITED, detail=f"{asked}{problem}")


def _page(request: Request, mark: str) -> str:
    """The reply is to repeat the mark, so that one saved under the wrong name is noticed."""
    marked = replace(request, schema=_with_mark(request.schema, {"const": mark}, required=True))
    return f"{marked.briefing}\n\n{request.prompt.strip()}\n\n{_LAST_WORDS}\n"


def _with_mark(schema: Mapping[str, Any], mark: object, *, required: bool) -> dict[str, Any]:
    return {
        **schema,
        "properties": {"request": mark, **schema.get("properties", {})},
        "required": [*(["request"] if required else []), *schema.get("required", ())],
    }


def _holds_reply(page: Path) -> bool:
    """Was the reply pasted into the request's own file?"""
    return "{" in read_text(page, _ANSWER_LIMIT).rpartition(_LAST_WORDS)[2]


def _read_answer(path: Path, request: Request, mark: str) -> Answer:
    """A slip in copying is the person's to mend, and raises. The model's faults are answers."""
    # Whoever copies the whole chat has the request in front of the reply.
    text = read_text(path, _ANSWER_LIMIT).rpartition(_LAST_WORDS)[2]
    if text.startswith("{\\rtf"):
        raise ArgmineError("this is rich text. Save the reply as plain text.", path)
    if re.search(r"\{\s*[“„]", text) and not re.search(r'\{\s*"\w+"', text):
        raise ArgmineError(
            "its quotation marks were made curly. Save the reply with a plain text editor.", path
        )
    answer = read_reply(text, _with_mark(request.schema, {}, required=False))
    if answer.fault is Fault.EMPTY:
        raise ArgmineError("this file holds no reply. Save the chat's reply in it.", path)
    if answer.fault is Fault.ANSWER_CUT:
        current_meter().notify(
            f"{path}: this reply breaks off. If the chat has more of it, save all of it here."
        )
        return answer
    if answer.data is None:
        raise ArgmineError(
            f"this reply cannot be used ({answer.detail}). Ask the chat for valid JSON, and save "
            "that here.",
            path,
        )
    if (named := answer.data.pop("request", mark)) != mark:
        raise ArgmineError(
            f"this is the reply to another request ({named}). Save the right one here.", path
        )
    return answer
