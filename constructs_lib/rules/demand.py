"""What a platform asks of Google: nodes, GPUs and addresses."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from constructs_lib.layout.cluster import ClusterLayout
from constructs_lib.layout.pool import PoolLayout
from constructs_lib.rules.addresses import is_size, parse
from constructs_lib.rules.paths import ROOT, At
from constructs_lib.rules.site import Site, each_cluster, each_vm
from constructs_lib.spec import PlatformSpec, PoolSpec

RESERVED_IN_SUBNET = 4


@dataclass
class Usage:
    """The addresses that all clusters and VMs together take from one range."""

    at: At
    what: str
    text: str
    size: int
    peak: int
    surge: int = 0
    nodes: int = 0


def pod_block(max_pods: int) -> int:
    """A node takes the smallest power of two that holds twice its pods."""
    return 1 << (2 * max_pods - 1).bit_length()


def usages(site: Site) -> list[Usage]:
    """Of the ranges whose size is known offline."""
    found: dict[At, Usage] = {}

    def usage(at: At, what: str, text: str | None, reserved: int = 0) -> Usage:
        block = parse(f"0.0.0.0{text}" if is_size(text) else text)
        size = block.num_addresses if block else 0
        return found.setdefault(at, Usage(at, what, text or "", size, reserved))

    for at, cluster in each_cluster(site):
        key, cidr = cluster.spec.subnet, cluster.subnet.cidr
        nodes_at = _subnet_at(key) / "cidr" if key else at / "ranges" / "nodes"
        for pool in cluster.pools.values():
            pods = usage(*_pod_range(at, cluster, pool.spec.pod_range))
            _add(pods, pool, pod_block(pool.max_pods))
            _add(usage(nodes_at, "node", cidr, RESERVED_IN_SUBNET), pool, 1)
            for nic_at, nic in (at / "ranges" / "gpu").each(
                cluster.nics(pool.fabric) if pool.fabric else []
            ):
                _add(usage(nic_at, "GPU NIC", nic.cidr, RESERVED_IN_SUBNET), pool, 1)
        if not cluster.spec.autopilot:
            # GKE starts with one node in each zone, in a pool that goes before the others come.
            first = cluster.pool("default-pool", PoolSpec(nodes=1))
            pods = usage(*_pod_range(at, cluster, None))
            if (addresses := first.max_nodes * pod_block(first.max_pods)) > pods.peak:
                pods.peak, pods.nodes, pods.surge = addresses, first.max_nodes, 0
    for _, vm in each_vm(site):
        if vm.spec.subnet and (shared := found.get(_subnet_at(vm.spec.subnet) / "cidr")):
            shared.peak += 1
    return [usage for usage in found.values() if usage.size]


def _add(usage: Usage, pool: PoolLayout, addresses_per_node: int) -> None:
    usage.nodes += pool.max_nodes
    usage.peak += pool.max_nodes * addresses_per_node
    if pool.max_nodes and not pool.flex_start:
        usage.surge += pool.max_surge * pool.zone_count * addresses_per_node


def _subnet_at(key: str) -> At:
    return ROOT / "network" / "subnets" / key


def _pod_range(at: At, cluster: ClusterLayout, name: str | None) -> tuple[At, str, str | None]:
    name = name or cluster.pods or ""
    cidr = name if "/" in name else cluster.subnet.secondary_ranges.get(name)
    if cluster.spec.subnet and "/" not in name:
        return _subnet_at(cluster.spec.subnet) / "secondary_ranges" / name, "pod", cidr
    return at / "ranges" / ("pods" if name == cluster.pods else name), "pod", cidr


def summary(platform: PlatformSpec) -> list[str]:
    """Nodes and GPUs at minimum and peak, in all zones together, then the address headroom."""
    site = Site(platform)
    lines = [line for cluster in site.clusters.values() for line in _cluster_lines(cluster)]
    return lines + [
        f"{usage.what} range {usage.text}: {usage.peak:,} of {usage.size:,} addresses at peak, "
        f"{max(usage.size - usage.peak, 0):,} free"
        for usage in usages(site)
        if usage.what != "GPU NIC"
    ]


def _cluster_lines(cluster: ClusterLayout) -> Iterator[str]:
    heading = f"cluster {cluster.name} in {cluster.location}"
    if cluster.spec.autopilot:
        yield f"{heading}: Autopilot, so nodes follow the pods"
        return
    pools = cluster.pools.values()
    nodes = _span(sum(p.min_nodes for p in pools), sum(p.max_nodes for p in pools), "node")
    fewest, most = Counter[str | None](), Counter[str | None]()
    for pool in pools:
        fewest[pool.gpu_type] += pool.gpus * pool.min_nodes
        most[pool.gpu_type] += pool.gpus * pool.max_nodes
    gpus = [_span(fewest[model], peak, f"{model} GPU") for model, peak in most.items() if peak]
    more = ["and those that auto-provisioning adds"] if cluster.spec.auto_provisioning else []
    yield f"{heading}: {', '.join([nodes, *gpus, *more])}"
    for pool in pools:
        nodes = _span(pool.min_nodes, pool.max_nodes, f"{pool.spec.machine} node")
        yield f"  pool {pool.name}: {nodes} in {_span(pool.zone_count, pool.zone_count, 'zone')}"


def _span(fewest: int, most: int, thing: str) -> str:
    count = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    return f"{count} {thing}{'' if count == '1' else 's'}"
