"""Turns HTTP requests into calls to the stand-in for Google's APIs, or into downloads."""

import json
import traceback
from urllib.parse import parse_qsl, unquote, urlsplit

from .environment import TOKEN
from .google.calls import Refusal, not_played
from .loopback import NotFoundHandler


class CloudHandler(NotFoundHandler):
    def __init__(self, google, downloads, *connection):
        self.google, self.downloads = google, downloads
        super().__init__(*connection)

    def respond(self):
        url = urlsplit(self.path)
        api, _, path = unquote(url.path).lstrip("/").partition("/")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if api == "downloads":
            content = self.downloads.get(f"https://{path}")
            return self.send(404) if content is None else self.send(200, content)
        try:
            if self.headers.get("Authorization") != f"Bearer {TOKEN}":
                raise Refusal("Request had invalid authentication credentials.", 401, "authError")
            query, request = dict(parse_qsl(url.query)), json.loads(body or "{}") or {}
            status, answer = 200, self.google.answer(api, self.command, path, query, request)
        except Refusal as refusal:
            status, answer = refusal.status, refusal.body
        except Exception:  # the provider would retry a 500 for minutes, and hide the cause
            status, answer = 501, not_played(f"this request:\n{traceback.format_exc()}").body
        return self.send(status, json.dumps(answer).encode(), "application/json")

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = respond
