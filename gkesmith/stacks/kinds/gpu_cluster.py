"""The `gpu-cluster` kinds: the variables of GoogleCloudPlatform/ai-infra-cluster-provisioning."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from constructs_lib.layout.cluster import NODE_ROLES
from constructs_lib.layout.machines import MACHINES, DaemonSet
from constructs_lib.layout.names import first_zone
from constructs_lib.spec.base import UPPER, Count, Key, Positive, Spec, Text, Words
from constructs_lib.spec.cluster import Channel
from constructs_lib.spec.vms import IAP_RANGE
from gkesmith.stacks.kinds.base import Given, Kind, Translation, ref

_DEVICE_PLUGIN = DaemonSet(
    "nvidia-gpu-device-plugin",
    "cmd/nvidia_gpu/device-plugin.yaml",
    "d308fa6f3c6d090e2fc687e8a68b5da69b840b211c450c8782516694e08d634d",
)
_SOURCE_ROLES = [
    "roles/logging.logWriter",
    "roles/monitoring.metricWriter",
    "roles/monitoring.viewer",
]


class Placement(Spec):
    new_policy: bool = False
    existing_policy_name: str | None = None
    specific_reservation: str | None = None


class Pool(Spec):
    zone: str
    node_count: Count
    machine_type: str | None = None
    compact_placement_policy: Placement | None = None
    name: Key | None = None


class ExistingNetwork(Spec):
    network_name: str
    subnetwork_name: str


class Ksa(Spec):
    name: str = "aiinfra-gke-sa"
    namespace: str = "default"


class GpuCluster(Kind):
    """A regional cluster with A3 High pools and their GPU networks."""

    default_machine: ClassVar[str] = "a3-highgpu-8g"

    project_id: str
    region: str
    resource_prefix: str
    node_pools: list[Pool] = Field(min_length=1)
    disk_size_gb: Positive = 200
    disk_type: str = "pd-ssd"
    gke_version: Text | None = None
    host_maintenance_interval: Annotated[Literal["PERIODIC"], UPPER] | None = "PERIODIC"
    network_existing: ExistingNetwork | None = None
    node_service_account: str | None = None
    ksa: Ksa | None = Field(default_factory=Ksa.model_construct)
    enable_gke_dashboard: bool = True

    release_channel: Channel | None = None
    private_nodes: bool = False
    authorized_networks: Words = Field(default=[])
    rbac_security_group: str | None = None
    allow_public_icmp: bool = False
    driver_daemonsets: bool = True
    system_pool_machine_type: str = "e2-standard-4"
    subnet_cidr: str = "10.0.0.0/19"
    gpu_subnet_cidrs: Words = Field(default=[])
    control_plane_cidr: str = "172.16.0.0/28"

    def describe(self, var: Given, translation: Translation) -> dict[str, Any]:
        if self.host_maintenance_interval:
            translation.report(
                "beta-only",
                var["host_maintenance_interval"],
                "The GA provider never sends this setting, so nodes get Google's default.",
                "Set it to null, and set the interval on the reservation if you need it.",
                "warning",
            )
        if not self.private_nodes:
            translation.report_unused(var, ["control_plane_cidr"], "private_nodes is false.")
        existing_account = var["node_service_account"]
        roles = _SOURCE_ROLES + ([] if existing_account.value else NODE_ROLES)
        return {
            "project": var["project_id"],
            "region": var["region"],
            "name": var["resource_prefix"],
            "accounts": {"nodes": {"existing": existing_account, "roles": roles}},
            "network": self._network(var, translation),
            "clusters": {"main": self._cluster(var, translation)},
            "outputs": {"id": ref("clusters.main.id"), "name": ref("clusters.main.name")},
        }

    def _network(self, var: Given, translation: Translation) -> dict[str, Any]:
        if self.network_existing:
            names = var["network_existing"]
            translation.report_unused(var, ["allow_public_icmp"], "The network exists already.")
            cidr = var["subnet_cidr"] if "subnet_cidr" in self.model_fields_set else None
            subnet = {"name": names["subnetwork_name"], "existing": True, "cidr": cidr}
            return {"name": names["network_name"], "existing": True, "subnets": {"nic0": subnet}}
        every_port = ["0-65535"]
        ping = {"allow": {"icmp": []}, "ranges": ["0.0.0.0/0"]}
        return {
            "name": var["resource_prefix"],
            "mtu": 8896,
            "subnets": {"nic0": {"name": var["resource_prefix"], "cidr": var["subnet_cidr"]}},
            "firewall": {
                "internal-ingress": {
                    "allow": {"tcp": every_port, "udp": every_port, "icmp": []},
                    "ranges": ["nic0"],
                },
                "iap-ssh": {"allow": {"tcp": ["22"]}, "ranges": [IAP_RANGE]},
                "external-ingress": ping if self.allow_public_icmp else None,
            },
        }

    def _cluster(self, var: Given, translation: Translation) -> dict[str, Any]:
        channel = self.release_channel or ("UNSPECIFIED" if self.gke_version else "REGULAR")
        machines = (MACHINES.get(self._machine(pool)) for pool in self.node_pools)
        fabrics = [machine.fabric for machine in machines if machine and machine.fabric]
        nics = max((len(fabric.gvnics + fabric.rdma_nics) for fabric in fabrics), default=0)
        gpu_ranges = self.gpu_subnet_cidrs or [f"10.{nic + 1}.0.0/19" for nic in range(nics)]
        plugin = {"url": _DEVICE_PLUGIN.url, "sha256": _DEVICE_PLUGIN.sha256}
        return {
            "name": var["resource_prefix"],
            "channel": var["release_channel"].becomes(channel),
            "version": var["gke_version"],
            "private_nodes": var["private_nodes"],
            "authorized_networks": var["authorized_networks"],
            "subnet": "nic0",
            "ranges": {
                "pods": "/14",
                "services": "/20",
                "control_plane": var["control_plane_cidr"] if self.private_nodes else None,
                "gpu": var["gpu_subnet_cidrs"].becomes(gpu_ranges),
            },
            "node_account": "nodes",
            "oauth_scopes": ["cloud-platform", "dataaccessauditlogging"],
            "rbac_group": var["rbac_security_group"],
            "pools": var["node_pools"].becomes(self._pools(var, translation)),
            "autoscaling_profile": "OPTIMIZE_UTILIZATION",
            "gpu_dashboard": var["enable_gke_dashboard"],
            "addons": {"gcs_fuse_csi": True},
            "identities": {"ksa": self._identity(var["ksa"]) if self.ksa else None},
            "manifests": {"device-plugin": plugin if self.driver_daemonsets else None},
            "timeout_minutes": 120,
        }

    def _identity(self, ksa: Given) -> dict[str, Any]:
        account = "nodes" if self.node_service_account else None
        return {"name": ksa["name"], "namespace": ksa["namespace"], "account": account}

    def _machine(self, pool: Pool) -> str:
        return pool.machine_type or self.default_machine

    def _pools(self, var: Given, translation: Translation) -> dict[str, Any]:
        zone = var["region"].becomes(first_zone(self.region))
        pools: dict[str, Any] = {
            "system": {"machine": var["system_pool_machine_type"], "zones": [zone]}
        }
        for index, pool in enumerate(var["node_pools"].elements()):
            name = pool["name"].becomes(pool.value.name or f"np-{index}")
            if name.value in pools:
                why = "Another pool has this name."
                translation.report("duplicate-name", name, why, "Give each pool its own `name`.")
            pools[name.value] = pool.becomes(self._pool(var, pool, translation))
        return pools

    def _pool(self, var: Given, pool: Given, translation: Translation) -> dict[str, Any]:
        machine = MACHINES.get(self._machine(pool.value))
        needs_other_disk = machine and self.disk_type not in machine.series.boot_disks
        keep_disk_type = "disk_type" in self.model_fields_set or not needs_other_disk
        return {
            "machine": pool["machine_type"].becomes(self._machine(pool.value)),
            "zones": pool["zone"].becomes([pool["zone"]]),
            "nodes": pool["node_count"],
            "gpu": {"driver": "daemonset"} if self.driver_daemonsets and machine else None,
            "disk_size_gb": var["disk_size_gb"],
            "disk_type": var["disk_type"] if keep_disk_type else None,
            "labels": {"cloud.google.com/gke-kdump-enabled": "true"},
            "max_surge": 0,
            **_placement(pool["compact_placement_policy"], translation),
        }


def _placement(policy: Given, translation: Translation) -> dict[str, Any]:
    given: Placement | None = policy.value
    if given is None:
        return {}
    if given.new_policy and given.existing_policy_name:
        why = "A pool has one placement policy, and new_policy asks for another."
        fix = "Remove one of the two."
        translation.report("placement", policy["existing_policy_name"], why, fix)
    placement: Any = None
    if given.new_policy:
        placement = policy["new_policy"].becomes("compact")
        translation.report(
            "beta-only",
            policy["new_policy"],
            "The GA provider cannot set max_distance, so this policy is looser than the source's.",
            "For max_distance 2, create the policy with gcloud and give its existing_policy_name.",
            "warning",
        )
    elif given.existing_policy_name:
        placement = {"existing_policy": policy["existing_policy_name"]}
    reservation = policy["specific_reservation"]
    capacity = reservation.becomes({"reservation": reservation} if reservation.value else None)
    return {"placement": placement, "capacity": capacity}


class GpuClusterMega(GpuCluster):
    """A regional cluster with A3 Mega pools and their GPU networks."""

    default_machine: ClassVar[str] = "a3-megagpu-8g"
