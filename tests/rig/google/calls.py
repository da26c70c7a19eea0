"""One call to an API, how it is refused, and which function answers it."""

from dataclasses import dataclass

HANDLERS = {}


@dataclass
class Call:
    method: str  # as the discovery document names it, such as compute.networks.insert
    path: str  # the object that the call reads, changes or creates
    query: dict
    body: dict
    writes: bool
    status: int = 200

    @property
    def project(self):
        return segment(self.path, "projects")

    @property
    def verb(self):
        return self.method.rpartition(".")[2]


class Refusal(Exception):
    def __init__(self, message, status=400, reason="invalid"):
        super().__init__(message)
        self.status = status
        error = {"message": message, "reason": reason}
        self.body = {"error": {"code": status, "message": message, "errors": [error]}}


def not_played(what):
    return Refusal(f"The local cloud does not play {what}.", 501, "notImplemented")


def handles(resources, verbs):
    """Register `handler(state, call)` for each of these resources and verbs."""

    def register(handler):
        for resource in resources.split():
            for verb in verbs.split():
                HANDLERS[f"{resource}.{verb}"] = handler
        return handler

    return register


def segment(path, collection):
    """The name that follows a collection in a path or URL, or an empty string."""
    return f"/{path}".partition(f"/{collection}/")[2].partition("/")[0]


def last(path):
    return path.rpartition("/")[2]


def parent(path):
    return path.rsplit("/", 2)[0]


def finished(response=None):
    """A long-running operation that is already done, so the provider never polls."""
    return {"name": "operations/done", "done": True, "response": response or {}}
