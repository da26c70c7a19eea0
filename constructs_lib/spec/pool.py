from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from constructs_lib.spec.base import (
    LOWER,
    MAPPING,
    SCALAR,
    UPPER,
    Count,
    Positive,
    Renamable,
    ShortOrLong,
    Spec,
    Text,
    Words,
    shape,
)


class Autoscaling(Spec):
    """Node counts for each zone."""

    min: Count = Field(default=0, description="The fewest nodes.")
    max: Positive = Field(description="The most nodes.")
    initial: Count | None = Field(default=None, description="Nodes at creation. Default: `min`.")


class Reservation(Spec):
    """Capacity from a specific reservation."""

    reservation: str = Field(description="Its name. It must match the pool's machine and zones.")
    project: str | None = Field(default=None, description="Its project, if it is shared.")
    block: str | None = Field(default=None, description="One block of it.")


class TimeLimited(Spec):
    """Flex-start capacity, with a limit on the life of each node."""

    mode: Annotated[Literal["flex-start", "queued"], LOWER] = Field(
        description="`queued` takes nodes only through a ProvisioningRequest."
    )
    max_run_hours: Positive = Field(description="Google's default and maximum is 168.")


def _capacity_form(value: Any) -> str:
    is_reservation = isinstance(value, Reservation) or (
        isinstance(value, dict) and not value.keys() & TimeLimited.model_fields.keys()
    )
    return "<reservation>" if is_reservation else shape(value)


CapacityMode = Literal["on-demand", "spot", "preemptible", "flex-start", "queued"]
Capacity = Annotated[
    Annotated[CapacityMode, LOWER, Tag(SCALAR)]
    | Annotated[Reservation, Tag("<reservation>")]
    | Annotated[TimeLimited, Tag(MAPPING)],
    Discriminator(_capacity_form),
]


class ExistingPolicy(Spec):
    """Compact placement with a policy that exists already, such as a reservation's."""

    existing_policy: str = Field(description="The resource policy's name.")


class GpuSpec(Spec):
    """GPUs. Only N1 machines need `type` and `count`; the others fix them."""

    type: str | None = Field(default=None, description="Such as `nvidia-tesla-t4`.")
    count: Positive | None = Field(default=None, description="For each node. On N1, default 1.")
    driver: Annotated[Literal["default", "latest", "daemonset", "none"], LOWER] | None = Field(
        default=None,
        description="GKE installs its `default` or `latest` driver; `daemonset` applies Google's "
        "pinned installer; `none` leaves it to you. Default: `latest` for machines with "
        "GPUDirect, else `default`.",
    )


class TurnSpec(Spec):
    """Makes a pool fit for TURN relays: public nodes, a network tag, and a rule for that tag."""

    port: Positive = Field(default=3478, description="The listening port, TCP and UDP.")
    relay_ports: Text = Field(default="25000-25100", description="The whole relay range.")
    source_ranges: Words = Field(
        default=["0.0.0.0/0"], min_length=1, description="Who may reach the relays."
    )
    tag: str | None = Field(default=None, description="Default: the pool's own tag.")


class PoolSpec(Renamable):
    """A node pool. With an accelerator machine, whatever that needs follows from `machine`."""

    name: str | None = Field(default=None, description="Default: the key.")
    machine: str = Field(default="e2-standard-4", description="The machine type.")
    zones: Words = Field(
        default=[], description="Required with GPUs. Default: the cluster's zones."
    )
    nodes: ShortOrLong[Count, Autoscaling] | None = Field(
        default=None,
        description="For each zone: a fixed count, or limits. Default: 1 to 3, and 0 to 3 with "
        "GPUs or flex-start.",
    )
    capacity: Capacity = Field(default="on-demand", description="How the nodes are obtained.")
    placement: ShortOrLong[Annotated[Literal["compact"], LOWER], ExistingPolicy] | None = Field(
        default=None, description="`compact` creates a placement policy for the pool."
    )
    gpu: GpuSpec | None = Field(default=None, description="Attached GPUs, and the driver.")
    disk_size_gb: Positive = Field(default=100, description="The boot disk's size.")
    disk_type: Annotated[str, LOWER] | None = Field(
        default=None, description="Default: `pd-balanced`, or what the machine requires."
    )
    local_ssds: Count | None = Field(
        default=None, description="Default: the machine's fixed count, else none."
    )
    local_ssd_mode: Annotated[Literal["ephemeral", "block", "scsi"], LOWER] = Field(
        default="ephemeral",
        description="Back `emptyDir` with them, attach raw NVMe devices, or mount each over SCSI.",
    )
    image: Annotated[Literal["COS_CONTAINERD", "UBUNTU_CONTAINERD"], UPPER] = Field(
        default="COS_CONTAINERD", description="The node image."
    )
    secure_boot: bool = Field(default=True, description="Boot only signed kernels and modules.")
    labels: dict[str, Text] = Field(default={}, description="Kubernetes node labels.")
    taints: Words = Field(
        default=[], description="As kubectl writes them: `key=value:NoSchedule`, `key:NoExecute`."
    )
    tags: Words = Field(
        default=[], description="Network tags, besides `gke-CLUSTER` and `gke-CLUSTER-POOL`."
    )
    metadata: dict[str, Text] = Field(default={}, description="Compute Engine metadata.")
    max_pods: Positive | None = Field(
        default=None, description="For each node. Default: the cluster's."
    )
    pod_range: str | None = Field(
        default=None,
        description="A secondary range of the cluster's subnet, for when the first is full.",
    )
    max_surge: Count | None = Field(
        default=None,
        description="Extra nodes during an upgrade. Default: 1, or 0 with GPUDirect, compact "
        "placement or a reservation.",
    )
    max_unavailable: Count | None = Field(
        default=None, description="Nodes down during an upgrade. Default: 1 without surge, else 0."
    )
    turn: ShortOrLong[bool, TurnSpec] = Field(default=False, description="Run TURN relays here.")
    timeout_minutes: Positive | None = Field(
        default=None, description="How long Terraform waits. Default: 60, or 120 with GPUs."
    )
