"""Small hand-made outputs, for the tests that need no synth."""

import json

from gkesmith.review.findings import Group
from gkesmith.review.output import Stack
from gkesmith.review.report import compare

SQL = "google_sql_database_instance.db"
CLUSTER = "google_container_cluster.main"
POOL = "google_container_node_pool.cpu"
NETWORK = "google_compute_network.main"
SUBNET = "google_compute_subnetwork.nodes"
SHARE = "google_filestore_instance.home"
FIREWALL = "google_compute_firewall.ssh"
OBJECT = "kubectl_manifest.object"


def document(resources, **sections):
    whole = {"terraform": {}, "provider": {"google": [{"project": "p"}]}, "resource": {}}
    for address, config in resources.items():
        type_, name = address.split(".", 1)
        whole["resource"].setdefault(type_, {})[name] = config
    return whole | sections


def review(old, new, *, before=None, **sections):
    """`sections` go on both sides, unless `before` gives the base's own."""
    base = document(old, **(sections if before is None else before))
    return compare({"s": Stack("s", base)}, {"s": Stack("s", document(new, **sections))})


def actions(report):
    changes = (item for plan in report.plans for item in plan.changes.items())
    return {address: change.action for address, change in changes if change.action != "no-op"}


def said(report, group):
    """All that one group says, as one text."""
    found = report.of(Group[group])
    return "\n".join(" ".join([x.full_address, x.summary, *x.details]) for x in found)


def write_output(folder, stacks):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "manifest.json").write_text(json.dumps({"stacks": {name: {} for name in stacks}}))
    for name, content in stacks.items():
        (folder / "stacks" / name).mkdir(parents=True)
        (folder / "stacks" / name / "cdk.tf.json").write_text(json.dumps(content))
    return str(folder)


def database(name="db", version="POSTGRES_16", **settings):
    settings = {"tier": "db-custom-2-7680", "disk_type": "PD_SSD", "disk_size": 20} | settings
    flags = {"deletion_protection": False}
    return {"name": name, "database_version": version, "settings": settings} | flags


def manifest(kind, name="a", **fields):
    content = {"apiVersion": "v1", "kind": kind, "metadata": {"name": name}} | fields
    return {"yaml_body": json.dumps(content)}
