"""Compute Engine: networks, addresses, routers, firewalls, disks and look-ups."""

import re
from ipaddress import ip_network
from itertools import combinations

from .assumed import COMPUTE, REGIONS, zones_of
from .calls import Refusal, handles, last, parent, segment
from .documents import fill, merge

FINGERPRINT = "42WmSpB8rSM="
DEFAULTS = {
    "networks": {
        "routingConfig": {"routingMode": "REGIONAL"},
        "networkFirewallPolicyEnforcementOrder": "AFTER_CLASSIC_FIREWALL",
    },
    "subnetworks": {"purpose": "PRIVATE", "stackType": "IPV4_ONLY", "fingerprint": FINGERPRINT},
    "addresses": {"addressType": "EXTERNAL", "networkTier": "PREMIUM", "status": "RESERVED"},
    "firewalls": {"direction": "INGRESS", "priority": 1000, "logConfig": {"enable": False}},
    "disks": {"status": "READY", "sizeGb": "10", "physicalBlockSizeBytes": "4096"},
    "routers": {},
    "resourcePolicies": {"status": "READY"},
}
RESOURCES = " ".join(f"compute.{name}" for name in (*DEFAULTS, "globalAddresses"))
FREE_TEXT = ("description", "labels", "metadata")


def done(call):
    return {
        "kind": "compute#operation",
        "name": "done",
        "status": "DONE",
        "targetLink": COMPUTE + call.path,
    }


def with_urls(value):
    """Compute Engine takes partial links, and answers with whole URLs."""
    if isinstance(value, dict):
        return {k: v if k in FREE_TEXT else with_urls(v) for k, v in value.items() if v is not None}
    if isinstance(value, list):
        return [with_urls(each) for each in value]
    return COMPUTE + value if isinstance(value, str) and value.startswith("projects/") else value


def complete(state, path):
    document = state.objects[path] = with_urls(state.get(path))
    scope, collection = parent(path), path.split("/")[-2]
    if not scope.endswith("/global"):
        document["zone" if segment(scope, "zones") else "region"] = COMPUTE + scope
    identity = {"name": last(path), "selfLink": COMPUTE + path, "id": str(next(state.serial))}
    fill(document, {**identity, "labelFingerprint": FINGERPRINT, **DEFAULTS.get(collection, {})})
    if collection == "addresses":
        fill(document, {"address": state.new_address(document["addressType"] == "EXTERNAL")})
    if collection == "disks":
        fill(document, {"type": f"{COMPUTE}{scope}/diskTypes/pd-standard"})
    return document


def check_ranges(state, subnet):
    """All ranges of one network are disjoint."""
    ranges = [
        ip_network(each["ipCidrRange"])
        for path, other in state.objects.items()
        if segment(path, "subnetworks") and other.get("network") == subnet["network"]
        for each in (other, *other.get("secondaryIpRanges", []))
    ]
    for one, other in combinations(ranges, 2):
        if one.overlaps(other):
            raise Refusal(f"Invalid IPCidrRange: {one} conflicts with {other}.")


def settle(state, call):
    document = complete(state, call.path)
    if segment(call.path, "subnetworks"):
        check_ranges(state, document)
    return done(call)


@handles(RESOURCES, "insert")
def insert(state, call):
    name = call.body.get("name", "")
    if not re.fullmatch(r"[a-z]([-a-z0-9]{0,61}[a-z0-9])?", name):
        raise Refusal(f"Invalid value for field 'resource.name': '{name}'.")
    if segment(call.path, "zones"):
        state.get(call.path.rpartition("/")[0])
    state.create(call, name, call.body)
    return settle(state, call)


@handles(f"{RESOURCES} compute.instances compute.zones compute.networkProfiles", "get")
def get(state, call):
    return state.get(call.path)


@handles(RESOURCES, "delete")
def delete(state, call):
    state.remove(call.path)
    return done(call)


@handles(RESOURCES, "patch update expandIpCidrRange")
def patch(state, call):
    for wanted in call.body.get("secondaryIpRanges") or []:
        current = state.find(f"{call.path}/ranges/{wanted['rangeName']}") or wanted
        if current["ipCidrRange"] != wanted["ipCidrRange"]:
            raise Refusal(f"Existing secondary range cannot be modified: {wanted['rangeName']}.")
    merge(state.get(call.path), call.body)
    return settle(state, call)


@handles(f"{RESOURCES} compute.instances", "setLabels")
def set_labels(state, call):
    state.get(call.path)["labels"] = call.body.get("labels") or {}
    return done(call)


@handles("compute.subnetworks", "setPrivateIpGoogleAccess")
def set_private_access(state, call):
    state.get(call.path).update({"privateIpGoogleAccess": False, **call.body})
    return done(call)


@handles("compute.disks", "resize")
def resize_disk(state, call):
    if int(call.body["sizeGb"]) <= int(state.get(call.path)["sizeGb"]):
        raise Refusal("The new disk size must be larger than the existing size.")
    return patch(state, call)


@handles("compute.globalOperations compute.regionOperations compute.zoneOperations", "get")
def get_operation(state, call):
    return done(call)


@handles("compute.projects", "get")
def get_project(state, call):
    email = f"{state.project_number(call.project)}-compute@developer.gserviceaccount.com"
    return {"name": call.project, "defaultServiceAccount": email}


@handles("compute.zones", "list")
def list_zones(state, call):
    # The provider picks its region's zones out of the whole list.
    zones = [zone for region in REGIONS for zone in zones_of(region)]
    return {"items": [state.get(f"{call.path}/{zone}") for zone in zones]}
