"""What makes two resources the same object in the cloud. It is also the id that imports it."""

import re

from gkesmith.review.values import Json, first

_GLOBAL, _REGION = "projects/{project}/global", "projects/{project}/regions/{region}"
_ZONE, _LOCATION = "projects/{project}/zones/{zone}", "projects/{project}/locations/{location}"
_NAMESPACED = "{metadata.namespace}/{metadata.name}"
_IDS = {
    "google_compute_address": _REGION + "/addresses/{name}",
    "google_compute_disk": _ZONE + "/disks/{name}",
    "google_compute_firewall": _GLOBAL + "/firewalls/{name}",
    "google_compute_global_address": _GLOBAL + "/addresses/{name}",
    "google_compute_instance": _ZONE + "/instances/{name}",
    "google_compute_network": _GLOBAL + "/networks/{name}",
    "google_compute_resource_policy": _REGION + "/resourcePolicies/{name}",
    "google_compute_router": _REGION + "/routers/{name}",
    "google_compute_router_nat": "{project}/{region}/{router}/{name}",
    "google_compute_subnetwork": _REGION + "/subnetworks/{name}",
    "google_container_cluster": _LOCATION + "/clusters/{name}",
    "google_container_node_pool": _LOCATION + "/clusters/{cluster}/nodePools/{name}",
    "google_filestore_instance": _LOCATION + "/instances/{name}",
    "google_gke_hub_feature": _LOCATION + "/features/{name}",
    "google_gke_hub_membership": _LOCATION + "/memberships/{membership_id}",
    "google_project_iam_member": "{project} {role} {member}",
    "google_project_service": "{project}/{service}",
    "google_service_account": (
        "projects/{project}/serviceAccounts/{account_id}@{project}.iam.gserviceaccount.com"
    ),
    "google_service_account_iam_member": "{service_account_id} {role} {member}",
    "google_service_networking_connection": "{network}:{service}",
    "google_sql_database": "projects/{project}/instances/{instance}/databases/{name}",
    "google_sql_database_instance": "projects/{project}/instances/{name}",
    "google_sql_user": "{project}/{instance}/{name}",
    "kubernetes_cluster_role_binding": "{metadata.name}",
    "kubernetes_config_map": _NAMESPACED,
    "kubernetes_secret": _NAMESPACED,
    "kubernetes_service_account": _NAMESPACED,
}
_NAME_OR_LINK = {"cluster", "network", "project", "region", "router", "zone"}
_PLACE = re.compile(r"/(?:locations|zones)/([^/]+)/clusters/")


def identity(kind: str, attributes: Json, project: str) -> str | None:
    """None for what cannot be imported. A conditional grant is another grant than ours."""
    if kind not in _IDS or attributes.get("condition"):
        return None
    place = _PLACE.search(str(attributes.get("cluster")))
    fallbacks = {"project": project, "location": place[1] if place else attributes.get("zone")}

    def part(found: re.Match[str]) -> str:
        value = str(first(attributes, found[1]) or fallbacks.get(found[1]) or "global")
        return value.rpartition("/")[2] if found[1] in _NAME_OR_LINK else value

    return re.sub(r"\{(.+?)\}", part, _IDS[kind])
