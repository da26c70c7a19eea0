"""Node pools"""

from constructs_lib.layout.cluster import ClusterLayout
from constructs_lib.layout.machines import RDMA
from constructs_lib.layout.names import first_zone
from constructs_lib.layout.pool import TAINT_EFFECTS, PoolLayout
from constructs_lib.rules.paths import At, explicit
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import each_pool
from constructs_lib.rules.syntax import (
    KUBERNETES_LABEL_FIX,
    byte_length,
    fits,
    kubernetes_label_fault,
    repeats,
)
from constructs_lib.spec import Autoscaling, Reservation, TimeLimited

# Google's own modules set these on pools.
_SWITCH_LABELS = {"cloud.google.com/gke-kdump-enabled", "cloud.google.com/gke-queued"}
_RESERVED_METADATA = {
    *("cluster-location", "cluster-name", "cluster-uid", "configure-sh", "containerd-configure-sh"),
    *("enable-os-login", "gci-ensure-gke-docker", "gci-metrics-enabled", "gci-update-strategy"),
    *("instance-template", "kube-env", "startup-script", "user-data", "disable-address-manager"),
    *("windows-startup-script-ps1", "common-psm1", "k8s-node-setup-psm1", "install-ssh-psm1"),
    "user-profile-psm1",
}


@rule(each_pool)
def node_limits(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """A pool's minimum and initial size are at most its maximum."""
    nodes = pool.nodes
    if isinstance(nodes, Autoscaling):
        for field, count in (("min", nodes.min), ("initial", nodes.initial or 0)):
            if count > nodes.max:
                why = f"This is more than the pool's maximum of {nodes.max}."
                yield at / "nodes" / field, why, f"Use {nodes.max}, or raise the maximum."


@rule(each_pool, warns=True)
def pool_size(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """A pool has at most 1,000 nodes in each zone."""
    if pool.max_nodes > 1000 * pool.zone_count:
        why = "The count is for each zone, and GKE is known to take 1,000."
        yield at / "nodes", why, "Split the pool, or spread it over more zones."


@rule(each_pool)
def upgrade_surge(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """Surge and unavailable nodes add up to between 1 and 20."""
    total = pool.max_surge + pool.max_unavailable
    if not pool.flex_start and not 1 <= total <= 20:
        field = "max_surge" if pool.max_surge > pool.max_unavailable else "max_unavailable"
        why = f"Surge and unavailable nodes add up to {total}, and GKE takes 1 to 20."
        yield at / field, why, "Bring their sum down to 20." if total else "Use 1."


@rule(each_pool, required=True)
def flex_start(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """A flex-start or queued pool starts empty, can scale up, and has no surge settings."""
    if not pool.flex_start:
        return
    for field in explicit(at, pool.spec, "max_surge", "max_unavailable"):
        yield field, "GKE upgrades a flex-start pool by letting its nodes expire.", "Remove it."
    if isinstance(pool.nodes, int):
        yield at / "nodes", "A flex-start pool needs a maximum to scale to.", "Use 1 or more."
        return
    for name in ("min", "initial"):
        if getattr(pool.nodes, name):
            yield at / "nodes" / name, "Flex-start nodes come only when pods ask.", "Use 0."


@rule(each_pool)
def max_run_hours(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """A flex-start node lives for at most 168 hours."""
    if isinstance(pool.spec.capacity, TimeLimited) and pool.spec.capacity.max_run_hours > 168:
        yield at / "capacity" / "max_run_hours", "Such nodes live seven days at most.", "Use 168."


@rule(each_pool)
def pool_zones(at: At, pool: PoolLayout, cluster: ClusterLayout) -> Findings:
    """A pool with GPUs or a reservation has its zones named, by itself or by its cluster."""
    if not pool.zones and (pool.gpus or isinstance(pool.spec.capacity, Reservation)):
        lacking = "these GPUs" if pool.gpus else "the reservation"
        why = f"GKE would pick three zones, which triples the nodes, and one may lack {lacking}."
        offered = pool.machine.series.zones.split() if pool.machine else []
        zones = [zone for zone in offered if zone.startswith(f"{cluster.region}-")]
        example = zones[0] if zones else first_zone(cluster.region)
        yield at / "zones", why, f"Name the pool's zones, such as {example}."


@rule(each_pool)
def compact_placement(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """Compact placement takes one zone, at most 1,500 nodes, and neither E2 nor N1 machines."""
    if not pool.spec.placement:
        return
    if pool.zone_count != 1:
        zones = ", ".join(pool.zones) or "three zones"
        why = f"Compact placement is within one zone, and the pool runs in {zones}."
        yield at / "zones", why, "Name one zone, and add a pool for each other."
    elif pool.max_nodes > 1500:
        yield at / "nodes", "A placement policy holds 1,500 nodes at most.", "Split the pool."
    if pool.family in ("e2", "n1", "custom"):
        why = f"{pool.spec.machine} cannot be placed compactly."
        yield at / "placement", why, "Remove it, or use a series such as N2, C3, G2 or A3."


@rule(each_pool, warns=True)
def flex_start_placement(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """Compact placement goes with flex-start only on A3 Ultra and A4, and never with the queue."""
    if (
        pool.spec.placement
        and pool.flex_start
        and (pool.capacity == "queued" or pool.fabric != RDMA)
    ):
        why = f"Google's Cluster Toolkit refuses compact placement for such a {pool.capacity} pool."
        yield at / "placement", why, "Remove it, or use a reservation."


def _prefix_is(key: str, domain: str) -> bool:
    return "/" in key and f".{key.partition('/')[0]}".endswith(f".{domain}")


@rule(each_pool)
def node_label(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """Node labels are valid in Kubernetes, outside `kubernetes.io`, and 1,024 characters in all."""
    labels = pool.spec.labels
    for key, value in labels.items():
        if fault := kubernetes_label_fault(key, value):
            yield at / "labels" / key, fault, KUBERNETES_LABEL_FIX
        elif _prefix_is(key, "kubernetes.io"):
            fix = f"Use a prefix of your own, such as example.com/{key.partition('/')[2]}."
            yield at / "labels" / key, f"GKE keeps keys like {key} for Kubernetes itself.", fix
    if (total := sum(len(key) + len(value) for key, value in labels.items())) > 1024:
        why = f"The labels have {total:,} characters in all, and GKE takes 1,024."
        yield at / "labels", why, f"Remove {total - 1024} characters."


@rule(each_pool, warns=True)
def node_label_prefix(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """Node labels keep out of `k8s.io` and `cloud.google.com`."""
    for key in pool.spec.labels:
        reserved = _prefix_is(key, "k8s.io") or _prefix_is(key, "cloud.google.com")
        if reserved and key not in _SWITCH_LABELS:
            why = f"GKE sets or refuses some keys with the prefix of {key}."
            yield (
                at / "labels" / key,
                why,
                "Use a prefix of your own, unless Google names this key.",
            )


@rule(each_pool, required=True)
def taint(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """A taint is `key=value:Effect` or `key:Effect`, and no key comes twice with one effect."""
    taints = list((at / "taints").each(pool.taints))
    for item, given in taints:
        if given.effect not in TAINT_EFFECTS.values():
            fix = "End it in :NoSchedule, :PreferNoSchedule or :NoExecute."
            yield item, "This taint has no effect that Kubernetes knows.", fix
        elif fault := kubernetes_label_fault(given.key, given.value):
            yield item, fault, KUBERNETES_LABEL_FIX
    for _first, item in repeats(((given.key, given.effect), item) for item, given in taints):
        yield item, "An earlier taint has the same key and effect.", "Remove one of the two."


@rule(each_pool, conceals=True)
def node_metadata(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """Node metadata has plain keys that GKE does not reserve, and values of up to 32 KB."""
    metadata = pool.spec.metadata
    for key, value in metadata.items():
        item = at / "metadata" / key
        if key in _RESERVED_METADATA:
            yield item, f"GKE reserves the key {key}.", "Remove it; set nodes up with a DaemonSet."
        elif not fits(r"[-\w]{1,127}", key):
            why = f"{key!r} is no metadata key."
            yield item, why, "Use at most 127 letters, digits, `-` and `_`."
        elif byte_length(value) > 32 * 1024:
            yield item, "A value holds 32 KB at most.", "Move it to a ConfigMap."
        elif key == "disable-legacy-endpoints" and value.lower() != "true":
            yield item, "GKE no longer serves the legacy metadata endpoints.", "Remove it."
    if sum(byte_length(key + value) for key, value in metadata.items()) >= 512 * 1024:
        yield at / "metadata", "All metadata must stay under 512 KB.", "Move some to a ConfigMap."
