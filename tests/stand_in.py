"""A stand-in for an OpenAI-compatible server, on the loopback address. See the fixture `llm`."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    """A reply that is not simply the JSON which was asked for."""

    content: str | None = ""
    finish_reason: str = "stop"
    message: dict = field(default_factory=dict)  # other fields, such as `refusal`
    prompt_tokens: int | None = None  # by default, one for every four characters
    status: int = 200
    body: object = None  # in place of the whole completion; a str is sent as it is
    headers: dict = field(default_factory=dict)


@dataclass
class Received:
    path: str
    headers: dict
    body: dict

    @property
    def instructions(self):
        return self.body["messages"][0]["content"]

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]

    @property
    def schema(self):
        return self.body["response_format"]["json_schema"]["schema"]


class StandIn(ThreadingHTTPServer):
    """Set `answer` to a dict or a Reply, or to a function from a Received to one of those."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer = {}
        self.received = []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        received = Received(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        self.server.received.append(received)
        answer = self.server.answer
        reply = answer(received) if callable(answer) else answer
        if not isinstance(reply, Reply):
            reply = Reply(json.dumps(reply))
        sent = _completion(reply, body) if reply.body is None else reply.body
        data = (sent if isinstance(sent, str) else json.dumps(sent)).encode()
        self.send_response(reply.status)
        for name, value in {"Content-Type": "application/json", **reply.headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        with suppress(ConnectionError):  # the client has given up
            self.wfile.write(data)

    def log_message(self, *args):
        pass


def _completion(reply, request):
    length = sum(len(message["content"]) for message in request["messages"])
    message = {"role": "assistant", "content": reply.content, **reply.message}
    return {
        "object": "chat.completion",
        "model": request["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": reply.finish_reason}],
        "usage": {
            "prompt_tokens": length // 4 if reply.prompt_tokens is None else reply.prompt_tokens,
            "completion_tokens": len(reply.content or "") // 4,
        },
    }
