from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from constructs_lib.spec.base import (
    LOWER,
    UPPER,
    Key,
    Positive,
    ShortOrLong,
    Spec,
    Text,
    Words,
)
from constructs_lib.spec.pool import PoolSpec
from constructs_lib.spec.workloads import WorkloadsSpec

Channel = Annotated[Literal["RAPID", "REGULAR", "STABLE", "EXTENDED", "UNSPECIFIED"], UPPER]
Profile = Annotated[Literal["BALANCED", "OPTIMIZE_UTILIZATION"], UPPER]
Day = Annotated[
    Literal["MO", "TU", "WE", "TH", "FR", "SA", "SU"],
    BeforeValidator(lambda day: day[:2].upper() if isinstance(day, str) else day),
]


class RangesSpec(Spec):
    """A cluster's addresses. The defaults lie in a /15 of 10.0.0.0/9 that its key selects."""

    nodes: str | None = Field(
        default=None, description="The CIDR of the cluster's own subnet. Default: a /20."
    )
    pods: str | None = Field(
        default=None,
        description="A CIDR, by default a /16. With `subnet`: a secondary range's name, or a CIDR "
        "or size (`/14`) for GKE to carve out.",
    )
    services: str | None = Field(default=None, description="As `pods`, by default a /20.")
    control_plane: str | None = Field(default=None, description="A /28, with private nodes.")
    gpu: Words = Field(
        default=[],
        description="One CIDR for each extra NIC of a GPU node. Default: /20s of 192.168.0.0/16.",
    )


class AuthorizedNetwork(Spec):
    """A range with a name for the console."""

    range: str = Field(description="A CIDR, or a subnet's key.")
    name: Text = Field(description="The display name.")


class AutoProvisioningSpec(Spec):
    """Ceilings for the whole cluster, within which GKE creates pools by itself."""

    max_cpus: Positive = Field(description="The most vCPUs.")
    max_memory_gb: Positive = Field(description="The most memory.")
    max_gpus: dict[str, Positive] = Field(default={}, description="GPU type to the most of it.")


class MonitoringSpec(Spec):
    """What goes to Cloud Monitoring."""

    components: list[Annotated[str, UPPER]] = Field(
        default=["SYSTEM_COMPONENTS"], description="Such as `APISERVER` or `DCGM`."
    )
    prometheus: bool = Field(default=True, description="Managed Service for Prometheus.")


class ExclusionSpec(Spec):
    """A stretch without upgrades, such as a long training run."""

    start: Text = Field(description="Such as `2027-03-01T00:00:00Z`.")
    end: Text = Field(description="In the same form.")
    scope: Annotated[
        Literal["NO_UPGRADES", "NO_MINOR_UPGRADES", "NO_MINOR_OR_NODE_UPGRADES"], UPPER
    ] = Field(default="NO_MINOR_OR_NODE_UPGRADES", description="What is held back.")


class MaintenanceSpec(Spec):
    """When GKE may upgrade. Days and times are in UTC."""

    start: Text = Field(default="05:00", description="`HH:MM`.")
    hours: Positive = Field(default=4, description="The length of each window.")
    days: list[Day] = Field(default=[], description="Default: every day.")
    exclusions: dict[Key, ExclusionSpec] = Field(default={}, description="When it may not.")


class AddonsSpec(Spec):
    """GKE's add-ons."""

    http_load_balancing: bool = Field(default=True, description="The Ingress controller.")
    filestore_csi: bool = Field(default=False, description="The Filestore CSI driver.")
    gcs_fuse_csi: bool = Field(default=False, description="The Cloud Storage FUSE CSI driver.")
    dns_cache: bool = Field(default=False, description="NodeLocal DNSCache.")
    backup_agent: bool = Field(default=False, description="Backup for GKE.")
    config_connector: bool = Field(default=False, description="Config Connector.")
    vertical_pod_autoscaling: bool = Field(default=False, description="Vertical Pod autoscaling.")


class KubeconfigSpec(Spec):
    """A kubeconfig for the cluster."""

    file: Text | None = Field(
        default=None, description="Write it here, relative to the project folder, with mode 0600."
    )
    admin_token: bool = Field(
        default=False,
        description="Hold a `cluster-admin` token that never expires, in place of running "
        "`gke-gcloud-auth-plugin`.",
    )


class ClusterSpec(WorkloadsSpec):
    """A GKE cluster."""

    name: str | None = Field(default=None, description="Default: `NAME-KEY`.")
    location: str | None = Field(
        default=None, description="A region, or a zone for a zonal cluster. Default: the region."
    )
    zones: Words = Field(
        default=[], description="Where nodes run. Default: its zone, or three of its region."
    )
    autopilot: bool = Field(default=False, description="GKE manages the nodes; no `pools`.")
    channel: Channel = Field(
        default="REGULAR", description="The release channel. `UNSPECIFIED` ends node upgrades."
    )
    version: Text | None = Field(
        default=None,
        description="The lowest version. Outside a channel, a full one also pins the pools.",
    )
    private_nodes: bool = Field(default=True, description="Nodes have no external address.")
    private_endpoint: bool = Field(default=False, description="The API has no public address.")
    authorized_networks: ShortOrLong[
        Annotated[Literal["anywhere"], LOWER], list[ShortOrLong[str, AuthorizedNetwork]]
    ] = Field(
        default=[],
        description="Who may reach the API, besides the cluster itself: a list of CIDRs and "
        "subnet keys, or `anywhere`.",
    )
    subnet: Key | None = Field(
        default=None, description="A key under `network.subnets`. Default: a subnet of its own."
    )
    ranges: RangesSpec = Field(default_factory=RangesSpec, description="Its address ranges.")
    dataplane: Annotated[Literal["v2", "calico", "legacy"], LOWER] = Field(
        default="v2",
        description="Dataplane V2 with multi-networking; Calico network policy; or no policy.",
    )
    max_pods: Positive = Field(default=110, description="For each node.")
    webhook_ports: Words = Field(
        default=["8443", "9443", "15017"],
        description="Ports on private nodes that the control plane may call.",
    )
    node_account: Key | None = Field(
        default=None,
        description="A key under `accounts`. Default: its own, which may only write logs and "
        "metrics and pull from Artifact Registry.",
    )
    oauth_scopes: Words = Field(
        default=["cloud-platform"], min_length=1, description="The nodes' scopes, by short name."
    )
    rbac_group: str | None = Field(
        default=None, description="`gke-security-groups@YOUR_DOMAIN`, for Google Groups in RBAC."
    )
    pools: dict[Key, PoolSpec] = Field(
        default={},
        description="Node pools. A pool `system` is added if there are none, or only GPU pools.",
    )
    auto_provisioning: AutoProvisioningSpec | None = Field(
        default=None, description="Node auto-provisioning."
    )
    autoscaling_profile: Profile = Field(
        default="BALANCED", description="How eagerly idle nodes are removed."
    )
    monitoring: ShortOrLong[bool, MonitoringSpec] = Field(
        default=True, description="GKE's default metrics, none, or a choice."
    )
    gpu_dashboard: bool = Field(default=True, description="A dashboard, if a pool has GPUs.")
    maintenance: MaintenanceSpec = Field(
        default_factory=MaintenanceSpec, description="The maintenance window."
    )
    addons: AddonsSpec = Field(default_factory=AddonsSpec, description="Add-ons.")
    kubeconfig: KubeconfigSpec = Field(
        default_factory=KubeconfigSpec, description="The kubeconfig."
    )
    timeout_minutes: Positive = Field(default=45, description="How long Terraform waits.")


class ExistingClusterSpec(WorkloadsSpec):
    """A cluster that something else manages, named by exactly one of `id` and `kubeconfig`."""

    id: str | None = Field(default=None, description="`projects/P/locations/L/clusters/NAME`.")
    kubeconfig: Text | None = Field(
        default=None, description="A kubeconfig file, relative to the project folder."
    )
    context: Text | None = Field(
        default=None, description="The context in that file. Default: its current one."
    )
    existing_membership: str | None = Field(
        default=None,
        description="`projects/P/locations/L/memberships/NAME`, if it is in the fleet already.",
    )
