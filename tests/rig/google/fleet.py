"""Fleet memberships and features."""

from . import projects
from .calls import Refusal, finished, handles, last, segment
from .documents import apply_mask, dig, fill
from .references import resolve

FEATURES = "gkehub.projects.locations.features"
BOTH = f"{FEATURES} gkehub.projects.locations.memberships"
FEATURE_APIS = {
    "configmanagement": "anthosconfigmanagement",
    "policycontroller": "anthospolicycontroller",
    "multiclusteringress": "multiclusteringress",
    "multiclusterservicediscovery": "multiclusterservicediscovery",
}


def complete(state, path):
    document = fill(state.get(path), {"name": path})
    if segment(path, "features"):
        return fill(document, {"resourceState": {"state": "ACTIVE"}})
    if dig(document, "authority.issuer"):
        state.workload_pools.add(f"{segment(path, 'projects')}.svc.id.goog")
    return fill(document, {"state": {"code": "READY"}})


@handles(BOTH, "create")
def create(state, call):
    name = call.query.get("featureId") or call.query["membershipId"]
    document = state.create(call, name, call.body)
    if segment(call.path, "features") and name in FEATURE_APIS:
        projects.require_enabled(state, FEATURE_APIS[name], call)
    if cluster := resolve(dig(document, "endpoint.gkeCluster.resourceLink")):
        state.get(cluster.replace("/zones/", "/locations/"))
    return finished(complete(state, call.path))


@handles(BOTH, "get")
def get(state, call):
    return state.get(call.path)


@handles(BOTH, "patch")
def patch(state, call):
    document = state.get(call.path)
    specs = dict(document.get("membershipSpecs", {}))
    apply_mask(document, call)
    # Unlike other fields, this map is patched key by key, and an empty value removes a key.
    for name, spec in (call.body.get("membershipSpecs") or {}).items():
        sync = dig(spec, "configmanagement.configSync", {})
        if sync.get("git") and sync.get("enabled") is False:
            raise Refusal(f"Config Sync is off for {last(name)}, so it cannot have a repository.")
        project = segment(name, "projects")
        specs[name.replace(f"projects/{project}", f"projects/{state.project_id(project)}")] = spec
    if specs:
        document["membershipSpecs"] = {name: spec for name, spec in specs.items() if spec}
    return finished(complete(state, call.path))


@handles(BOTH, "delete")
def delete(state, call):
    state.remove(call.path)
    return finished()


@handles("gkehub.projects.locations.operations", "get")
def get_operation(state, call):
    return finished()
