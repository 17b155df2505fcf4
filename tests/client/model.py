"""A mock, on loopback, of the four model APIs that the clients speak. It keeps the requests that it gets."""

import json
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def messages(reply):
    """Anthropic's stream: text for a string, a tool call for a (name, arguments) pair."""
    usage = {"input_tokens": 10, "output_tokens": 1}
    if isinstance(reply, str):
        block, delta, stop = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply}, "end_turn"
    else:
        block = {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": reply[0], "input": {}}
        delta, stop = {"type": "input_json_delta", "partial_json": json.dumps(reply[1])}, "tool_use"
    message = {"id": f"msg_{uuid.uuid4().hex}", "type": "message", "role": "assistant", "model": "mock"}
    return [
        {"type": "message_start", "message": message | {"content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
        {"type": "message_stop"},
    ]


def responses(reply):
    key = uuid.uuid4().hex
    if isinstance(reply, str):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": reply}]}
    else:
        namespace, _, name = reply[0].rpartition(".")
        item = {"type": "function_call", "call_id": key, "name": name, "arguments": json.dumps(reply[1])}
        item |= {"namespace": namespace} if namespace else {}
    return [
        {"type": "response.created", "response": {"id": key}},
        {"type": "response.output_item.done", "item": item | {"id": f"item_{key}"}},
        {"type": "response.completed", "response": {"id": key}},
    ]


def chat(reply):
    key = uuid.uuid4().hex
    if isinstance(reply, str):
        delta, stop = {"content": reply}, "stop"
    else:
        function = {"name": reply[0], "arguments": json.dumps(reply[1])}
        delta, stop = {"tool_calls": [{"index": 0, "id": key, "type": "function", "function": function}]}, "tool_calls"
    chunk = {"id": key, "object": "chat.completion.chunk", "created": 1, "model": "mock"}
    return [
        chunk | {"choices": [{"index": 0, "delta": delta | {"role": "assistant"}, "finish_reason": None}]},
        chunk | {"choices": [{"index": 0, "delta": {}, "finish_reason": stop}]},
    ]


def generated(reply):
    part = {"text": reply} if isinstance(reply, str) else {"functionCall": {"name": reply[0], "args": reply[1]}}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


STREAMS = {"/messages": messages, "/responses": responses, "/completions": chat, ":streamGenerateContent": generated}


class Handler(BaseHTTPRequestHandler):
    timeout = 30

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        path = self.path.partition("?")[0]
        if not (stream := next((stream for end, stream in STREAMS.items() if path.endswith(end)), None)):
            return self.send_error(404)
        request, reply = json.loads(body), "ok"
        if request.get("tools") or stream is not chat:  # OpenCode also asks for the conversation's title
            self.server.requests.append(request)
            reply = self.server.replies.pop(0) if self.server.replies else reply
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in stream(reply):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        return None

    def log_message(self, *_):
        pass


class Model(ThreadingHTTPServer):
    """It is also the clients' proxy, and as that passes nothing on."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.requests, self.replies = f"http://127.0.0.1:{self.server_port}", [], []


def strings(value):
    if isinstance(value, dict | list):
        return [text for item in (value.values() if isinstance(value, dict) else value) for text in strings(item)]
    return [value] if isinstance(value, str) else []
