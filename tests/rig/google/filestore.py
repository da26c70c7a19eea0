"""Filestore instances."""

from .calls import Refusal, finished, handles
from .documents import apply_mask, fill

INSTANCES = "file.projects.locations.instances"
BASIC_TIERS = ("STANDARD", "PREMIUM", "BASIC_HDD", "BASIC_SSD")


def capacity(instance):
    return int(instance["fileShares"][0]["capacityGb"])


@handles(INSTANCES, "create")
def create(state, call):
    instance = state.create(call, call.query["instanceId"], call.body)
    for network in instance["networks"]:
        network["ipAddresses"] = [state.new_address(public=False)]
        fill(network, {"connectMode": "DIRECT_PEERING", "reservedIpRange": "10.254.0.0/29"})
    return finished(fill(instance, {"name": call.path, "state": "READY", "protocol": "NFS_V3"}))


@handles(INSTANCES, "get")
def get(state, call):
    return state.get(call.path)


@handles(INSTANCES, "patch")
def patch(state, call):
    instance = state.get(call.path)
    before = capacity(instance)
    apply_mask(instance, call)
    if instance["tier"] in BASIC_TIERS and capacity(instance) < before:
        raise Refusal("The capacity of a basic tier instance cannot decrease.")
    return finished(instance)


@handles(INSTANCES, "delete")
def delete(state, call):
    if state.get(call.path).get("deletionProtectionEnabled"):
        raise Refusal(f"The instance '{call.path}' is protected against deletion.")
    state.remove(call.path)
    return finished()
