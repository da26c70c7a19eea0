"""Whether a difference is carried over, made in place, or a reason to refuse."""

from gkesmith.adopt.differences import is_under
from gkesmith.adopt.old_state import CLUSTER, POOL
from gkesmith.adopt.stated import DNS_CACHE
from gkesmith.review.edits import Edit
from gkesmith.review.values import Json, at, first, number

SQL, VM = "google_sql_database_instance", "google_compute_instance"
_SCOPES = "cluster_autoscaling.auto_provisioning_defaults.oauth_scopes"


def _node(*names: str) -> tuple[str, ...]:
    return tuple(f"node_config.{name}" for name in names)


# A plan shows these as updates, but Google restarts or recreates the machines.
_RESTARTS = {
    CLUSTER: (_SCOPES, DNS_CACHE, "node_locations", "network_policy.enabled"),
    POOL: (
        *("version", "node_locations"),
        *_node("machine_type", "disk_size_gb", "disk_type", "image_type", "resource_labels"),
        *_node("gvnic", "workload_metadata_config", "logging_variant", "fast_socket"),
        *_node("gcfs_config", "kubelet_config", "linux_node_config", "containerd_config"),
    ),
    SQL: ("database_version", "settings.tier", "settings.edition", "settings.availability_type"),
    VM: ("machine_type", "min_cpu_platform", "service_account", "shielded_instance_config"),
}
# gkesmith sets these, but no source has a variable for them.
_OUR_CHOICES = {
    CLUSTER: (_SCOPES, DNS_CACHE),
    POOL: _node(
        *("shielded_instance_config", "oauth_scopes", "image_type", "resource_labels"),
        *("workload_metadata_config", "logging_variant"),
        "guest_accelerator.gpu_driver_installation_config",
    ),
    VM: ("shielded_instance_config",),
    "google_gke_hub_membership": ("authority",),
}
# Here, leaving it out is the user's input as well.
_OPTIONAL_INPUTS = (
    *("enable_autopilot", "private_cluster_config", "placement_policy", "queued_provisioning"),
    "network_config.additional_node_network_configs",
    *_node("reservation_affinity", "flex_start", "max_run_duration"),
    *_node("ephemeral_storage_local_ssd_config", "local_nvme_ssd_block_config"),
)


def harm(kind: str, edit: Edit, old: Json, new: Json) -> str | None:
    """What the difference would do, if it is worse than an ordinary update."""
    if edit.effect == "replace":
        return "replace it"
    if is_under(edit.name, _RESTARTS.get(kind, ())):
        return "restart it" if kind in (SQL, VM) else "recreate its nodes"
    is_size = edit.name in ("file_shares.capacity_gb", "node_count")
    if is_size and (number(edit.new) or 0) < (number(edit.old) or 0):
        return "shrink it"
    if edit.name.startswith("secondary_ip_range") and not _ranges(old) <= _ranges(new):
        return "change a range, which Google refuses"
    return None


def _ranges(subnet: Json) -> set[tuple[str, str]]:
    return {(x["range_name"], x["ip_cidr_range"]) for x in subnet.get("secondary_ip_range") or ()}


def is_ours_to_choose(kind: str, edit: Edit, old: Json, new: Json) -> bool:
    if is_under(edit.name, _OUR_CHOICES.get(kind, ())):
        return True
    if edit.name.startswith("node_config.guest_accelerator"):
        # Only N1 takes GPUs on request. Elsewhere, naming those of the machine is a formality.
        is_built_in = not str(first(new, "node_config.machine_type")).startswith("n1-")
        if is_built_in and not first(old, "node_config.guest_accelerator"):
            return True
    return at(new, edit.path) is None and not is_under(edit.name, _OPTIONAL_INPUTS)
