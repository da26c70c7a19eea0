"""Loads the objects that exist beforehand, and switches on the APIs that they imply."""

from . import compute, container, fleet, iam, projects, sql
from .calls import segment


def load(state, objects):
    state.objects.update(objects)
    for path in sorted(objects):
        api = complete(state, path)
        if api:
            projects.enable(state, segment(path, "projects"), f"{api}.googleapis.com")


def complete(state, path):
    """Fill in what Google would add to the object, and name its API."""
    match path.split("/")[2:]:
        case ["services", service]:
            return service.removesuffix(".googleapis.com")
        case ["serviceAccounts", _]:
            iam.complete(state, path)
            return "iam"
        case ["locations", _, "clusters", _]:
            container.complete_cluster(state, path)
            return "container"
        case ["locations", _, "clusters", _, "nodePools", _]:
            container.complete_pool(state, path)
        case ["locations", _, "memberships" | "features", _]:
            fleet.complete(state, path)
            return "gkehub"
        case ["locations", _, "instances", _]:
            return "file"
        case ["instances", _]:
            sql.complete(state, path)
            return "sqladmin"
        case ["dashboards", _]:
            return "monitoring"
        case ["global", "networks", _, "peerings", _]:
            return "servicenetworking"
        case ["global", _, _] | ["regions" | "zones", _, _, _]:
            compute.complete(state, path)
            return "compute"
    return None
