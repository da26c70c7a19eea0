"""The `private-cluster` kind."""

from typing import Any

from constructs_lib.layout.cluster import NODE_ROLES
from constructs_lib.layout.names import first_zone, is_zone, region_of
from gkesmith.stacks.kinds.base import Given, Translation
from gkesmith.stacks.kinds.private_cluster.cluster import CLUSTER_OVERRIDES, cluster
from gkesmith.stacks.kinds.private_cluster.network import network, network_overrides
from gkesmith.stacks.kinds.private_cluster.outputs import outputs
from gkesmith.stacks.kinds.private_cluster.postgres import postgres
from gkesmith.stacks.kinds.private_cluster.storage import storage_and_vms
from gkesmith.stacks.kinds.private_cluster.variables import PrivateClusterVariables

_AUTO_PROVISIONED_DISKS = {
    "cluster_autoscaling": {
        "auto_provisioning_defaults": {"disk_size": 100, "disk_type": "pd-standard"}
    }
}


class PrivateCluster(PrivateClusterVariables):
    """A private cluster with shared storage, a jump VM and Cloud SQL."""

    def describe(self, var: Given, translation: Translation) -> dict[str, Any]:
        region = var["location"].becomes(region_of(self.location))
        zone = var["location"].becomes(
            self.location if is_zone(self.location) else first_zone(self.location)
        )
        servers = postgres(var, zone, translation)
        accounts = {
            "nodes": {"roles": NODE_ROLES if self.enable_registry_access else NODE_ROLES[:1]},
            "sql-proxy": {"name": var["prefix"].becomes(f"{self.prefix}-sql-proxy-sa")}
            if servers
            else None,
        }
        cluster_overrides = CLUSTER_OVERRIDES | (
            _AUTO_PROVISIONED_DISKS if self.enable_cluster_autoscaling else {}
        )
        return {
            "project": var["project"],
            "region": region,
            "name": var["prefix"],
            "labels": var["tags"],
            "credentials_file": var["service_account_keyfile"],
            "accounts": accounts,
            "network": network(var, translation),
            "clusters": {"main": cluster(var, zone, translation)},
            "postgres": servers,
            **storage_and_vms(var, zone, translation),
            "outputs": outputs(var),
            "overrides": {"google_container_cluster.main": cluster_overrides}
            | network_overrides(var),
        }
