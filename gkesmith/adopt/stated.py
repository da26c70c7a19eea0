"""Which attributes a file sets in so many words. Stating a default changes nothing in a stack."""

from collections.abc import Iterator

from gkesmith.reading import Deployment

CHANNEL = "release_channel.channel"
DNS_CACHE = "addons_config.dns_cache_config.enabled"
PUBLIC_ACCESS = (
    "settings.ip_configuration.ipv4_enabled",
    "settings.ip_configuration.authorized_networks",
)
_CLUSTER_FIELDS = {("channel",): CHANNEL, ("addons", "dns_cache"): DNS_CACHE}
_POOL_FIELDS = {
    "disk_size_gb": "node_config.disk_size_gb",
    "image": "node_config.image_type",
    "machine": "node_config.machine_type",
    "secure_boot": "node_config.shielded_instance_config.enable_secure_boot",
}


def stated_attributes(deployment: Deployment) -> Iterator[tuple[str, str]]:
    for key in deployment.platform.postgres:
        if deployment.states(("postgres", key, "public_access")):
            yield from ((f"google_sql_database_instance.{key}", name) for name in PUBLIC_ACCESS)
    for key, cluster in deployment.platform.clusters.items():
        for path, attribute in _CLUSTER_FIELDS.items():
            if deployment.states(("clusters", key, *path)):
                yield f"google_container_cluster.{key}", attribute
        for pool in cluster.pools:
            for field, attribute in _POOL_FIELDS.items():
                if deployment.states(("clusters", key, "pools", pool, field)):
                    yield f"google_container_node_pool.{key}_{pool}", attribute
