"""Compute Engine's virtual machines, and the public images that they boot from."""

import re

from . import compute
from .assumed import COMPUTE, region_of
from .calls import Refusal, handles, last, parent, segment
from .documents import fill, merge
from .references import resolve

BUILD = "-v20250101"
WHOLE_FIELDS = {
    "setMetadata": "metadata",
    "setTags": "tags",
    "setScheduling": "scheduling",
    "updateShieldedInstanceConfig": "shieldedInstanceConfig",
}


def image_url(link):
    return COMPUTE + re.sub(r"family/(.+)", rf"\1{BUILD}", resolve(link))


@handles("compute.images", "get getFromFamily")
def get_image(state, call):
    """Google's image projects hold every family, each with one build."""
    url = image_url(call.path)
    if call.project.endswith("-cloud") and re.search(r"-v\d+$", url):
        return {"name": last(url), "family": last(url).removesuffix(BUILD), "selfLink": url}
    return state.get(call.path)


def attach(state, path, disk):
    if wanted := disk.pop("initializeParams", None):
        disk["source"] = f"{parent(path)}/disks/{wanted.get('diskName') or last(path)}"
        made = {
            "sizeGb": wanted.get("diskSizeGb"),
            "type": wanted.get("diskType"),
            "labels": wanted.get("labels"),
        }
        state.add(disk["source"], {**made, "sourceImage": image_url(wanted["sourceImage"])})
        compute.complete(state, disk["source"])
    device = f"persistent-disk-{next(state.serial)}"
    return fill(disk, {"deviceName": device, "mode": "READ_WRITE", "type": "PERSISTENT"})


def connect(state, path, index, interface):
    region = f"projects/{segment(path, 'projects')}/regions/{region_of(segment(path, 'zones'))}"
    subnet = resolve(
        interface.get("subnetwork") or last(interface["network"]), f"{region}/subnetworks"
    )
    interface.update(name=f"nic{index}", subnetwork=subnet, network=state.get(subnet)["network"])
    fill(interface, {"networkIP": state.new_address(public=False), "stackType": "IPV4_ONLY"})
    for access in interface.get("accessConfigs", []):
        fill(
            access,
            {
                "name": "external-nat",
                "natIP": state.new_address(public=True),
                "networkTier": "PREMIUM",
            },
        )


def settle(state, call):
    instance = state.get(call.path)
    fingerprint = {"fingerprint": compute.FINGERPRINT}
    scheduling = {"onHostMaintenance": "MIGRATE", "provisioningModel": "STANDARD"}
    fill(
        instance,
        {
            "status": "RUNNING",
            "metadata": fingerprint,
            "tags": fingerprint,
            "scheduling": scheduling,
        },
    )
    instance["disks"] = [attach(state, call.path, disk) for disk in instance["disks"]]
    for index, interface in enumerate(instance["networkInterfaces"]):
        connect(state, call.path, index, interface)
    return compute.settle(state, call)


@handles("compute.instances", "insert")
def insert(state, call):
    compute.insert(state, call)
    return settle(state, call)


@handles("compute.instances", "delete")
def delete(state, call):
    instance = state.get(call.path)
    if instance.get("deletionProtection"):
        raise Refusal(f"The resource '{call.path}' is protected against deletion.")
    for disk in instance["disks"]:
        if disk.get("autoDelete") and "source" in disk:
            state.remove(resolve(disk["source"]))
    return compute.delete(state, call)


@handles(
    "compute.instances",
    "update start stop setMachineType setServiceAccount setDeletionProtection attachDisk detachDisk"
    f" addAccessConfig deleteAccessConfig updateNetworkInterface {' '.join(WHOLE_FIELDS)}",
)
def change(state, call):
    instance, body = state.get(call.path), merge({}, call.body)
    interface = instance["networkInterfaces"][int(call.query.get("networkInterface", "0")[-1])]
    match call.verb:
        case "start" | "stop":
            instance["status"] = "RUNNING" if call.verb == "start" else "TERMINATED"
        case "setServiceAccount":
            instance["serviceAccounts"] = [body] if body.get("email") else []
        case "setDeletionProtection":
            instance["deletionProtection"] = call.query["deletionProtection"] == "true"
        case "attachDisk":
            instance["disks"].append(body)
        case "detachDisk":
            device = call.query["deviceName"]
            instance["disks"] = [disk for disk in instance["disks"] if disk["deviceName"] != device]
        case "addAccessConfig" | "deleteAccessConfig":
            interface["accessConfigs"] = [body] if call.verb == "addAccessConfig" else []
        case "updateNetworkInterface":
            interface.update(body)
        case "update" | "setMachineType":
            instance.update(body)
        case _:
            instance[WHOLE_FIELDS[call.verb]] = body
    return settle(state, call)
