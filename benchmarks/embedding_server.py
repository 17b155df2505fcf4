"""The real MiniLM model behind an OpenAI-compatible endpoint on loopback, with a clock for the time spent in it."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

from vault_memory.store.embedder import DEFAULT_MODEL, load


class EmbeddingServer(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model, self.seconds = load(DEFAULT_MODEL), 0.0
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        start = time.perf_counter()
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        vectors = self.server.model.embed(request["input"], batch_size=16)
        data = [{"index": at, "embedding": vector.tolist()} for at, vector in enumerate(vectors)]
        body = json.dumps({"object": "list", "model": request["model"], "data": data}).encode()
        self.server.seconds += time.perf_counter() - start
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
