"""Answers one request: route it, check it, run its handler, and undo it if it is refused."""

import json
import re
import threading
from copy import deepcopy
from fnmatch import fnmatchcase

from . import discovery, existing, projects, references
from .calls import HANDLERS, Call, Refusal, segment
from .state import State

VERSION = r"(compute/v1/|sql/v1beta4/|v1/)"


class GoogleApi:
    def __init__(self, clusters, existing_objects):
        self.state = State(clusters)
        self.calls = []
        self.planned_failures = []
        self.lock = threading.RLock()
        existing.load(self.state, deepcopy(existing_objects))
        clusters.follow(self.state.objects)

    def answer(self, api, http_method, url_path, query, body):
        # Over plain HTTP, some of the provider's clients repeat the version.
        url_path = re.sub(rf"^{VERSION}\1", r"\1", url_path)
        method = discovery.find_method(api, http_method, url_path)
        verb = method["id"].rpartition(".")[2]
        path = re.sub(rf"^{VERSION}|(:\w+|/{verb})$", "", url_path)
        writes = http_method != "GET" and verb != "getIamPolicy"
        with self.lock:
            call = Call(method["id"], self.with_project_id(path), query, body, writes)
            self.calls.append(call)
            try:
                projects.require_enabled(self.state, api, call)
                if "request" in method:
                    call.body = discovery.parse(api, method["request"], body)
                return deepcopy(self.write(call) if writes else self.run(call))
            except Refusal as refusal:
                call.status = refusal.status
                raise

    def with_project_id(self, path):
        project = segment(path, "projects")
        return path.replace(f"projects/{project}", f"projects/{self.state.project_id(project)}", 1)

    def run(self, call):
        response = HANDLERS[call.method](self.state, call)
        for method, path in self.planned_failures:
            if fnmatchcase(call.method, method) and fnmatchcase(call.path, path):
                self.planned_failures.remove((method, path))
                raise Refusal(f"Injected failure of {call.method} on {call.path}.")
        return response

    def write(self, call):
        objects, pools = json.dumps(self.state.objects), set(self.state.workload_pools)
        before = references.all_references(self.state)
        try:
            response = self.run(call)
            references.check(self.state, before)
        except Exception:
            self.state.objects, self.state.workload_pools = json.loads(objects), pools
            raise
        finally:
            self.state.clusters.follow(self.state.objects)
        return response
