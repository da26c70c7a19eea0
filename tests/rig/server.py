"""The HTTP server in front of the stand-in for Google's APIs and the files to download."""

import json
import threading
import traceback
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

from .environment import TOKEN
from .google.calls import Refusal, not_played


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self):
        url = urlsplit(self.path)
        api, _, path = unquote(url.path).lstrip("/").partition("/")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if api == "downloads":
            content = self.server.downloads.get(f"https://{path}")
            return self.send(404 if content is None else 200, content or b"", "text/plain")
        try:
            if self.headers.get("Authorization") != f"Bearer {TOKEN}":
                raise Refusal("Request had invalid authentication credentials.", 401, "authError")
            query, request = dict(parse_qsl(url.query)), json.loads(body or "{}") or {}
            status, answer = 200, self.server.google.answer(api, self.command, path, query, request)
        except Refusal as refusal:
            status, answer = refusal.status, refusal.body
        except Exception:  # the provider would retry a 500 for minutes, and hide the cause
            status, answer = 501, not_played(f"this request:\n{traceback.format_exc()}").body
        return self.send(status, json.dumps(answer).encode(), "application/json")

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = respond

    def send(self, status, content, content_type):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def handle(self):
        with suppress(ConnectionError):  # a provider exits without saying goodbye
            super().handle()

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def serving(google, downloads):
    """Yields the server's base URL."""
    with Server(("127.0.0.1", 0), Handler) as server:
        server.google, server.downloads = google, downloads
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
