"""The `public-cluster` kind: the cluster of selkies-project/selkies-operator."""

from typing import Any

from pydantic import Field

from constructs_lib.spec.base import Count, Positive, Words
from gkesmith.stacks.kinds.base import Given, Kind, Translation

# Each region's default zone. A region's position decides its ranges, so only append.
_ZONES = (
    "us-west1-a",
    "us-west2-b",
    "us-central1-a",
    "us-east1-c",
    "us-east4-a",
    "northamerica-northeast1-a",
    "southamerica-east1-c",
    "europe-west1-b",
    "europe-west2-a",
    "europe-west4-b",
    "asia-east1-a",
    "asia-northeast1-a",
    "asia-northeast3-b",
    "asia-south1-a",
    "asia-southeast1-b",
    "australia-southeast1-a",
    "europe-west3-b",
)
_REGION_TABLE = {
    zone[:-2]: {
        "zones": [zone],
        "node_cidr": f"10.{2 + index}.0.0/16",
        # The private part of 172.0.0.0/8 ends after sixteen such blocks.
        "pod_cidr": f"172.{16 + index}.0.0/16" if index < 16 else f"10.{48 + index}.0.0/16",
        "service_cidr": f"192.168.{index}.0/24",
        "control_plane_cidr": f"192.168.{128 + index}.0/28",
    }
    for index, zone in enumerate(_ZONES)
}


class PublicCluster(Kind):
    """A regional cluster with public nodes, a general pool and a pool for TURN relays."""

    project_id: str
    region: str
    name: str = "broker"
    service_account: str = ""
    zones: Words = Field(default=[])
    network_policy: bool = True

    default_pool_machine_type: str = "n1-standard-4"
    default_pool_initial_node_count: Count = 2
    default_pool_min_node_count: Count = 2
    default_pool_max_node_count: Positive = 10
    default_pool_preemptive_nodes: bool = False
    default_pool_disk_size_gb: Positive = 200
    default_pool_disk_type: str = "pd-standard"

    turn_pool_machine_type: str = "n1-standard-2"
    turn_pool_initial_node_count: Count = 1
    turn_pool_min_node_count: Count = 1
    turn_pool_max_node_count: Positive = 10
    turn_pool_preemptive_nodes: bool = False
    turn_pool_disk_size_gb: Positive = 200
    turn_pool_disk_type: str = "pd-standard"

    create_network: bool = False
    create_service_account: bool = False
    private_nodes: bool = False
    authorized_networks: Words | None = None
    turn_source_ranges: Words = Field(default=["0.0.0.0/0"])
    secure_boot: bool = True
    node_cidr: str | None = None
    pod_cidr: str | None = None
    service_cidr: str | None = None
    control_plane_cidr: str | None = None

    def describe(self, var: Given, translation: Translation) -> dict[str, Any]:
        table = _REGION_TABLE.get(self.region, {})

        def or_from_table(name: str) -> Given:
            return var[name].becomes(var[name].value or table.get(name))

        needed = ("zones", "node_cidr", "pod_cidr", "service_cidr")
        if missing := [name for name in needed if not or_from_table(name).value]:
            why = "This region has no default zone and ranges."
            translation.report("region-table", var["region"], why, f"Set {', '.join(missing)}.")
        name = var["name"].becomes(f"{self.name}-{self.region}")
        pods, services = f"{self.region}-pods", f"{self.region}-services"
        subnet = {
            "name": name,
            "cidr": or_from_table("node_cidr"),
            "secondary_ranges": {
                pods: or_from_table("pod_cidr"),
                services: or_from_table("service_cidr"),
            },
        }
        authorized, control_plane = var["authorized_networks"], "control_plane_cidr"
        cluster = {
            "name": name,
            "zones": or_from_table("zones"),
            "private_nodes": var["private_nodes"],
            "authorized_networks": "anywhere" if authorized.value is None else authorized,
            "subnet": "nodes",
            "ranges": {
                "pods": pods,
                "services": services,
                "control_plane": or_from_table(control_plane)
                if self.private_nodes
                else var[control_plane],
            },
            "dataplane": "calico" if self.network_policy else "legacy",
            "node_account": "nodes",
            "pools": {
                "default-node-pool": self._pool(var, "default-node-pool", "default_pool_", {}),
                "turn": self._pool(var, "turn", "turn_pool_", {"app.broker/gke-turn": "true"})
                | {"turn": {"tag": "gke-turn", "source_ranges": var["turn_source_ranges"]}},
            },
        }
        return {
            "project": var["project_id"],
            "region": var["region"],
            "name": var["name"],
            "accounts": {"nodes": self._account(var, translation)},
            "network": {
                "name": var["name"],
                "existing": not self.create_network,
                "subnets": {"nodes": subnet},
            },
            "clusters": {"main": cluster},
            "outputs": {"project_id": self.project_id, "region": self.region},
            "overrides": {
                "google_container_cluster.main": {
                    "database_encryption": {"state": "DECRYPTED"},
                    "enable_intranode_visibility": False,
                }
            },
        }

    def _account(self, var: Given, translation: Translation) -> dict[str, Any]:
        if not self.create_service_account:
            email = self.service_account or f"{self.name}@{self.project_id}.iam.gserviceaccount.com"
            return {"existing": var["service_account"].becomes(email), "roles": []}
        if self.service_account:
            why = "create_service_account asks for a new account in its place."
            translation.report("account", var["service_account"], why, "Remove one of the two.")
        return {"name": var["name"]}

    def _pool(self, var: Given, name: str, prefix: str, reserved: dict[str, str]) -> dict[str, Any]:
        names = {"cluster_name": f"{self.name}-{self.region}", "node_pool": name}
        low, high, initial = (var[f"{prefix}{end}_node_count"] for end in ("min", "max", "initial"))
        if initial.path[0] not in self.model_fields_set:
            initial = initial.becomes(max(low.value, min(initial.value, high.value)))
        preemptible = var[f"{prefix}preemptive_nodes"]
        return {
            "machine": var[f"{prefix}machine_type"],
            "nodes": high.becomes({"min": low, "max": high, "initial": initial}),
            "capacity": preemptible.becomes("preemptible" if preemptible.value else None),
            "disk_size_gb": var[f"{prefix}disk_size_gb"],
            "disk_type": var[f"{prefix}disk_type"],
            "secure_boot": var["secure_boot"],
            "labels": names | reserved,
            "taints": [f"{key}={value}:NoSchedule" for key, value in reserved.items()],
            "metadata": names,
        }
