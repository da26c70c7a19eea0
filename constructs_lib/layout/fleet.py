"""Which clusters are in the fleet, and under what names."""

from constructs_lib.layout.cluster import ClusterLayout
from constructs_lib.layout.names import first_key
from constructs_lib.spec import ExistingClusterSpec, IngressSpec, PlatformSpec, WorkloadsSpec


def cluster_name(platform: PlatformSpec, key: str) -> str:
    if key in platform.clusters:
        return ClusterLayout(platform, key, platform.clusters[key]).name
    spec: ExistingClusterSpec = platform.existing_clusters[key]
    return spec.id.rpartition("/")[2] if spec.id else first_key(key, spec)


def member_keys(platform: PlatformSpec) -> list[str]:
    """The clusters that `fleet` enrols. Those that only get Config Sync from it are not listed."""
    if platform.fleet is None:
        return []
    on_gke = [key for key, cluster in platform.existing_clusters.items() if cluster.id]
    return sorted(set(platform.fleet.clusters or [*platform.clusters, *on_gke]))


def joins_fleet(spec: WorkloadsSpec) -> bool:
    """Whether its Config Sync makes the cluster a member, whatever `fleet` lists."""
    sync = spec.config_sync
    return sync is not None and (sync.release is None or sync.policy_controller)


def ingress_address_name(platform: PlatformSpec, key: str, spec: IngressSpec) -> str:
    return spec.address_name or f"{platform.name}-{key}-ingress"


def ingress_object_names(key: str, spec: IngressSpec) -> dict[str, str]:
    """By kind."""
    names = {
        "MultiClusterService": f"{key}-multi-cluster-service",
        "MultiClusterIngress": f"{key}-multi-cluster-ingress",
    }
    return names | ({"FrontendConfig": f"{key}-https"} if spec.certificates else {})
