"""Cloud SQL instances, with their databases and users."""

from .calls import Refusal, handles, last, parent, segment
from .documents import dig, fill, merge

URL = "https://sqladmin.googleapis.com/sql/v1beta4/"
DONE = {"kind": "sql#operation", "name": "done", "status": "DONE"}
SETTINGS = {
    "settingsVersion": "1",
    "activationPolicy": "ALWAYS",
    "availabilityType": "ZONAL",
    "connectorEnforcement": "NOT_REQUIRED",
    "dataDiskSizeGb": "10",
    "dataDiskType": "PD_SSD",
    "pricingPlan": "PER_USE",
    "storageAutoResize": True,
    "ipConfiguration": {"ipv4Enabled": True, "sslMode": "ALLOW_UNENCRYPTED_AND_ENCRYPTED"},
    "backupConfiguration": {
        "startTime": "03:00",
        "transactionLogRetentionDays": 7,
        "backupRetentionSettings": {"retainedBackups": 7, "retentionUnit": "COUNT"},
    },
}


def complete(state, path):
    instance, project = state.get(path), segment(path, "projects")
    fill(
        instance,
        {
            "name": last(path),
            "project": project,
            "state": "RUNNABLE",
            "instanceType": "CLOUD_SQL_INSTANCE",
            "connectionName": f"{project}:{instance.get('region')}:{last(path)}",
            "selfLink": URL + path,
            "serverCaCert": {"cert": "a stand-in certificate", "commonName": last(path)},
            "settings": SETTINGS,
        },
    )
    network = instance["settings"]["ipConfiguration"]
    wanted = {"PRIMARY": network["ipv4Enabled"], "PRIVATE": network.get("privateNetwork")}
    if not any(wanted.values()):
        raise Refusal("At least one of public IP or private IP must be enabled.")
    held = {each["type"]: each["ipAddress"] for each in instance.get("ipAddresses", [])}
    instance["ipAddresses"] = [
        {"type": kind, "ipAddress": held.get(kind) or state.new_address(kind == "PRIMARY")}
        for kind in wanted
        if wanted[kind]
    ]
    return DONE


def grow_disks(state):
    for instance in state.objects.values():
        if dig(instance, "settings.storageAutoResize"):
            settings = instance["settings"]
            settings["dataDiskSizeGb"] = str(int(settings["dataDiskSizeGb"]) + 25)


@handles("sql.instances", "insert")
def insert_instance(state, call):
    state.create(call, call.body["name"], {**call.body, "rootPassword": None})
    return complete(state, call.path)


@handles("sql.instances", "patch update")
def change_instance(state, call):
    instance = state.get(call.path)
    size = instance["settings"]["dataDiskSizeGb"]
    if call.verb == "update":
        instance["settings"] = {"dataDiskSizeGb": size}
    merge(instance, call.body)
    if int(instance["settings"]["dataDiskSizeGb"]) < int(size):
        raise Refusal("The disk size cannot decrease.")
    return complete(state, call.path)


@handles("sql.instances sql.databases", "get")
def get(state, call):
    return state.get(call.path)


@handles("sql.instances sql.databases sql.users", "delete")
def delete(state, call):
    if call.method == "sql.users.delete":
        call.path += f"/{call.query['name']}"
    if dig(state.get(call.path), "settings.deletionProtectionEnabled"):
        raise Refusal("The instance is protected. Please disable the deletion protection.")
    state.remove(call.path)
    return DONE


@handles("sql.databases sql.users", "insert")
def insert_child(state, call):
    child = state.create(call, call.body["name"], call.body)
    child.update(project=call.project, instance=state.get(parent(call.path))["name"])
    if call.method == "sql.databases.insert":
        fill(child, {"charset": "UTF8", "collation": "en_US.UTF8", "selfLink": URL + call.path})
    return DONE


@handles("sql.databases sql.users", "patch update")
def change_child(state, call):
    if call.method == "sql.users.update":
        call.path += f"/{call.query['name']}"
    merge(state.get(call.path), call.body)
    return DONE


@handles("sql.databases sql.users", "list")
def list_children(state, call):
    state.get(call.path.rpartition("/")[0])
    return {"items": [{**each, "password": None} for each in state.children(call.path).values()]}


@handles("sql.operations", "get")
def get_operation(state, call):
    return DONE
