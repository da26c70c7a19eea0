"""The variables of sassoftware/viya4-iac-gcp, with its names and, where safe, its defaults."""

from typing import Annotated, Literal

from pydantic import Field, SecretStr

from constructs_lib.spec.base import LOWER, UPPER, Count, Key, Positive, Spec, Text, Words
from constructs_lib.spec.cluster import Channel, Profile
from constructs_lib.spec.filestore import Tier
from gkesmith.stacks.kinds.base import Kind


class Pool(Spec):
    vm_type: str
    os_disk_size: Positive
    min_nodes: Count
    max_nodes: Count
    node_taints: Words = Field(default=[])
    node_labels: dict[str, Text] = Field(default={})
    local_ssd_count: Count = 0
    accelerator_count: Count = 0
    accelerator_type: str = ""


def _viya_pool(
    name: str, vm_type: str, max_nodes: int, local_ssds: int, labels: dict[str, str] | None = None
) -> Pool:
    return Pool.model_construct(
        vm_type=vm_type,
        os_disk_size=200,
        min_nodes=1,
        max_nodes=max_nodes,
        local_ssd_count=local_ssds,
        node_taints=[f"workload.sas.com/class={name}:NoSchedule"],
        node_labels={"workload.sas.com/class": name} | (labels or {}),
    )


def _viya_pools() -> dict[str, Pool]:
    prepull = {"launcher.sas.com/prepullImage": "sas-programming-environment"}
    return {
        "cas": _viya_pool("cas", "n2-highmem-16", 5, 2),
        "compute": _viya_pool("compute", "n2-highmem-4", 1, 1, prepull),
        "stateless": _viya_pool("stateless", "n2-highmem-4", 4, 0),
        "stateful": _viya_pool("stateful", "n2-highmem-4", 2, 0),
    }


class Flag(Spec):
    name: str
    value: Text


class Server(Spec):
    machine_type: str = "db-custom-4-16384"
    storage_gb: Positive = 128
    server_version: Text = "15"
    availability_type: Annotated[Literal["ZONAL", "REGIONAL"], UPPER] = "ZONAL"
    administrator_login: Text = "pgadmin"
    administrator_password: SecretStr | None = None
    ssl_enforcement_enabled: bool = True
    backups_enabled: bool = True
    backups_start_time: Text = "21:00"
    backups_location: str | None = None
    backups_point_in_time_recovery_enabled: bool | None = None
    backup_count: Positive = 7
    database_flags: list[Flag] = Field(default=[])


class SubnetNames(Spec):
    gke: str | None = None
    misc: str | None = None
    gke_pods_range_name: str | None = None
    gke_services_range_name: str | None = None


class PrivateClusterVariables(Kind):
    prefix: str
    project: str
    location: str
    regional: bool = True
    service_account_keyfile: str | None = None
    tags: dict[str, Text] = Field(default={})
    iac_tooling: Text = "terraform"
    tf_enterprise_integration_enabled: bool = False

    kubernetes_version: Text = "latest"
    kubernetes_channel: Channel = "UNSPECIFIED"
    cluster_api_mode: Annotated[Literal["public", "private"], LOWER] = "public"
    cluster_node_pool_mode: Text = "default"
    create_static_kubeconfig: bool = False
    gke_network_policy: bool = False
    enable_registry_access: bool = True
    enable_cluster_autoscaling: bool = False
    cluster_autoscaling_max_cpu_cores: Positive = 500
    cluster_autoscaling_max_memory_gb: Positive = 10000
    cluster_autoscaling_profile: Profile = "BALANCED"
    create_gke_monitoring_service: bool = False
    gke_monitoring_service: str = "none"
    gke_monitoring_enabled_components: Words = Field(default=["SYSTEM_COMPONENTS"])
    enable_managed_prometheus: bool = False

    minimum_initial_nodes: Count = 6
    default_nodepool_vm_type: str = "n2-highmem-8"
    default_nodepool_os_disk_size: Positive = 128
    default_nodepool_local_ssd_count: Count = 0
    default_nodepool_min_nodes: Count = 1
    default_nodepool_max_nodes: Count = 5
    default_nodepool_taints: Words = Field(default=[])
    default_nodepool_labels: dict[str, Text] = Field(default={})
    default_nodepool_locations: Words = Field(default=[])
    nodepools_locations: Words = Field(default=[])
    node_pools: dict[Key, Pool] = Field(default_factory=_viya_pools)

    default_public_access_cidrs: Words | None = None
    cluster_endpoint_public_access_cidrs: Words | None = None
    vm_public_access_cidrs: Words | None = None
    postgres_public_access_cidrs: Words | None = None

    ssh_public_key: str | None = None
    create_jump_vm: bool = True
    create_jump_public_ip: bool | None = None
    jump_vm_admin: str = "jumpuser"
    jump_vm_type: str = "n2-standard-4"
    jump_rwx_filestore_path: str = "/viya-share"

    storage_type: Annotated[Literal["standard", "ha", "none"], LOWER] = "standard"
    nfs_vm_admin: str = "nfsuser"
    nfs_vm_type: str = "n2-highmem-4"
    nfs_raid_disk_size: Positive = 1000
    create_nfs_public_ip: bool = False
    nfs_root_squash: bool = True
    nfs_sync: bool = True
    nfs_export_mode: Text = "1777"
    filestore_tier: Annotated[Tier, UPPER] = "BASIC_HDD"
    filestore_size_in_gb: Positive | None = None

    postgres_servers: dict[Key, Server] | None = None
    postgres_server_defaults: Server = Field(default_factory=Server.model_construct)

    vpc_name: str = ""
    nat_address_name: str = ""
    subnet_names: SubnetNames = Field(default_factory=SubnetNames.model_construct)
    gke_subnet_cidr: str = "192.168.0.0/23"
    misc_subnet_cidr: str = "192.168.2.0/24"
    gke_pod_subnet_cidr: str = "10.0.0.0/17"
    gke_service_subnet_cidr: str = "10.1.0.0/22"
    gke_control_plane_subnet_cidr: str = "10.2.0.0/28"
    filestore_subnet_cidr: str = "192.168.3.0/29"
    database_subnet_cidr: str = "192.168.4.0/23"
