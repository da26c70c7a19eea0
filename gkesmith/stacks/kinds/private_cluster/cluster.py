import math
from typing import Any

from gkesmith.stacks.kinds.base import Given, Translation
from gkesmith.stacks.kinds.private_cluster.network import public_access, range_name
from gkesmith.stacks.kinds.private_cluster.variables import PrivateClusterVariables

# Features that the source turns off in so many words.
CLUSTER_OVERRIDES: dict[str, Any] = {
    "database_encryption": {"state": "DECRYPTED"},
    "default_snat_status": {"disabled": False},
    "enable_tpu": False,
    "mesh_certificates": {"enable_certificates": False},
    "notification_config": {"pubsub": {"enabled": False}},
}
_SCOPES = [
    "logging.write",
    "monitoring",
    "devstorage.read_only",
    "servicecontrol",
    "service.management.readonly",
    "trace.append",
]
_FAMILIES_WITH_PD_STANDARD = {"a2", "c2", "c2d", "e2", "m1", "m2", "n1", "n2", "n2d", "t2a", "t2d"}


def cluster(var: Given, zone: Given, translation: Translation) -> dict[str, Any]:
    given: PrivateClusterVariables = var.value
    private = given.cluster_api_mode == "private"
    local_files = not given.tf_enterprise_integration_enabled
    kubeconfig_folder = "/workspace/" if given.iac_tooling == "docker" else ""
    limits = {
        "max_cpus": "cluster_autoscaling_max_cpu_cores",
        "max_memory_gb": "cluster_autoscaling_max_memory_gb",
    }
    if not given.enable_cluster_autoscaling:
        translation.report_unused(var, limits.values(), "enable_cluster_autoscaling is false.")
    return {
        "name": var["prefix"].becomes(f"{given.prefix}-gke"),
        "location": None if given.regional else zone,
        "zones": [zone] if given.regional else None,
        "channel": var["kubernetes_channel"],
        "version": _version(var, translation),
        "private_endpoint": var["cluster_api_mode"].becomes(private),
        "connection": {"route": "vpc" if private else None},
        "authorized_networks": public_access(var, "cluster_endpoint_public_access_cidrs").becomes(
            [
                *public_access(var, "cluster_endpoint_public_access_cidrs").elements(),
                {"range": "gke", "name": "VPC"},
                {"range": "misc", "name": "MISC"},
            ]
        ),
        "subnet": "gke",
        "ranges": {
            "pods": range_name(var, "pods"),
            "services": range_name(var, "services"),
            "control_plane": var["gke_control_plane_subnet_cidr"],
        },
        "dataplane": "calico" if given.gke_network_policy else "legacy",
        "node_account": "nodes",
        "oauth_scopes": _SCOPES,
        "pools": var["node_pools"].becomes(_pools(var, zone, translation)),
        "auto_provisioning": {field: var[name] for field, name in limits.items()}
        if given.enable_cluster_autoscaling
        else None,
        "autoscaling_profile": var["cluster_autoscaling_profile"],
        "monitoring": _monitoring(var, translation),
        "gpu_dashboard": False,
        "addons": {"http_load_balancing": False},
        "kubeconfig": {
            "file": f"{kubeconfig_folder}{given.prefix}-gke-kubeconfig.conf"
            if local_files
            else None,
            "admin_token": var["create_static_kubeconfig"],
        },
        "build_info": local_files
        and {"name": "sas-iac-buildinfo", "data": {"iac-tooling": var["iac_tooling"]}},
    }


def _version(var: Given, translation: Translation) -> Given | None:
    version = var["kubernetes_version"]
    if var["kubernetes_channel"].value != "UNSPECIFIED":
        return version if "kubernetes_version" in var.value.model_fields_set else None
    if version.value == "latest":
        translation.report(
            "unpinned-version",
            version,
            "The cluster starts on the newest version, and its nodes are then never upgraded.",
            'Name a version, or set kubernetes_channel = "REGULAR".',
            "warning",
        )
    return version


def _monitoring(var: Given, translation: Translation) -> Any:
    given: PrivateClusterVariables = var.value
    components, service = var["gke_monitoring_enabled_components"], var["gke_monitoring_service"]
    if not given.create_gke_monitoring_service:
        names = ("gke_monitoring_enabled_components", "gke_monitoring_service")
        translation.report_unused(var, names, "create_gke_monitoring_service is false.")
        components, service = components.becomes([]), service.becomes("none")
    elif service.value not in ("none", "monitoring.googleapis.com/kubernetes"):
        fix = 'Use "monitoring.googleapis.com/kubernetes" or "none".'
        translation.report("monitoring-service", service, "GKE has no such service.", fix)
    elif service.value == "none" and "gke_monitoring_service" in given.model_fields_set:
        why = "gke_monitoring_enabled_components decides what is monitored."
        if components.value:
            translation.report("no-effect", service, why, "Remove it.", "warning")
    if components.value or given.enable_managed_prometheus:
        return {"components": components, "prometheus": var["enable_managed_prometheus"]}
    return service.value != "none"


def _pools(var: Given, zone: Given, translation: Translation) -> dict[str, Any]:
    given: PrivateClusterVariables = var.value
    if "default" in given.node_pools:
        translation.report(
            "reserved-pool-name",
            var["node_pools"]["default"].becomes(None),
            "The default_nodepool_* variables describe the pool of that name.",
            "Give this pool another name.",
        )
    still_wanted = given.minimum_initial_nodes - given.default_nodepool_min_nodes
    share = math.ceil(still_wanted / max(len(given.node_pools), 1))
    pools = {}
    for name, pool in var["node_pools"].items():
        fields = {field: pool[field] for field in type(pool.value).model_fields}
        spec = _pool(var, name, fields, _zones(var["nodepools_locations"], zone), share)
        if pool.value.accelerator_count:
            spec["gpu"] = {"type": pool["accelerator_type"], "count": pool["accelerator_count"]}
            spec["taints"] = pool["node_taints"].becomes(
                list(dict.fromkeys([*pool.value.node_taints, "nvidia.com/gpu=present:NoSchedule"]))
            )
        pools[name] = pool.becomes(spec)
    shared = ("vm_type", "os_disk_size", "min_nodes", "max_nodes", "local_ssd_count")
    labels = var["default_nodepool_labels"]
    fields = {field: var[f"default_nodepool_{field}"] for field in shared} | {
        "node_taints": var["default_nodepool_taints"],
        "node_labels": labels.becomes(
            dict(var["tags"].items()) | labels.value | {"kubernetes.azure.com/mode": "system"}
        ),
    }
    zones = _zones(var["default_nodepool_locations"], zone)
    return pools | {"default": _pool(var, "default", fields, zones, 0)}


def _zones(locations: Given, zone: Given) -> Given:
    return locations if locations.value else zone.becomes([zone])


def _pool(
    var: Given, name: str, pool: dict[str, Given], zones: Given, initial: int
) -> dict[str, Any]:
    names = {"cluster_name": f"{var['prefix'].value}-gke", "node_pool": name}
    low, high = pool["min_nodes"], pool["max_nodes"]
    initial = min(initial, high.value)
    limits = {"min": low, "max": high, "initial": initial if initial > low.value else None}
    has_pd_standard = pool["vm_type"].value.partition("-")[0] in _FAMILIES_WITH_PD_STANDARD
    ssds = pool["local_ssd_count"]
    return {
        "machine": pool["vm_type"],
        "zones": zones,
        "nodes": low if low.value == high.value else high.becomes(limits),
        "disk_size_gb": pool["os_disk_size"],
        "disk_type": "pd-standard" if has_pd_standard else None,
        "local_ssds": ssds.becomes(ssds.value or None),
        "local_ssd_mode": ssds.becomes("scsi" if ssds.value and has_pd_standard else None),
        "secure_boot": False,
        "labels": pool["node_labels"].becomes(names | pool["node_labels"].value),
        "taints": pool["node_taints"],
        "metadata": var["tags"].becomes(names | var["tags"].value),
    }
