"""The objects of the local cloud, keyed by API path."""

import itertools
from ipaddress import ip_address

from . import assumed
from .calls import Refusal, last, parent
from .documents import merge


class State:
    def __init__(self, clusters):
        self.objects = {}
        self.clusters = clusters
        self.projects = []
        self.workload_pools = set()  # a pool outlives the cluster that brought it
        self.serial = itertools.count(1)

    def find(self, path):
        if parent(path) and path == f"{parent(path)}/ranges/{last(path)}":
            ranges = (self.find(parent(path)) or {}).get("secondaryIpRanges", [])
            return next((each for each in ranges if each["rangeName"] == last(path)), None)
        return self.objects[path] if path in self.objects else assumed.find(self, path)

    def get(self, path):
        found = self.find(path)
        if found is None:
            raise Refusal(f"The resource '{path}' was not found", 404, "notFound")
        return found

    def children(self, collection):
        return {
            path: each
            for path, each in self.objects.items()
            if path.rpartition("/")[0] == collection
        }

    def add(self, path, document):
        if self.find(path) is not None:
            raise Refusal(f"The resource '{path}' already exists", 409, "alreadyExists")
        self.objects[path] = merge({}, document)
        return self.objects[path]

    def create(self, call, name, document):
        """Add an object to the collection that the call addresses."""
        call.path += f"/{name}"
        return self.add(call.path, document)

    def remove(self, path):
        """Delete an object and all that lies under it."""
        self.get(path)
        for each in [each for each in self.objects if f"{each}/".startswith(f"{path}/")]:
            del self.objects[each]

    def project_number(self, project):
        if project not in self.projects:
            self.projects.append(project)
        return str(assumed.FIRST_PROJECT_NUMBER + self.projects.index(project))

    def project_id(self, id_or_number):
        by_number = {self.project_number(each): each for each in self.projects}
        return by_number.get(id_or_number, id_or_number)

    def new_address(self, public):
        return str(ip_address("198.18.0.0" if public else "10.255.0.0") + next(self.serial))
