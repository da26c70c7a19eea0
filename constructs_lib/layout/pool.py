import re
from dataclasses import dataclass
from functools import cached_property

from constructs_lib.layout.machines import (
    DRIVER_INSTALLER,
    HYPERDISK_ONLY_FAMILIES,
    MACHINES,
    DaemonSet,
    Fabric,
    Machine,
)
from constructs_lib.layout.names import first_key, fitted
from constructs_lib.spec import (
    Autoscaling,
    ExistingPolicy,
    GpuSpec,
    PoolSpec,
    Reservation,
    TimeLimited,
    TurnSpec,
)

TAINT_EFFECTS = {
    "noschedule": "NO_SCHEDULE",
    "prefernoschedule": "PREFER_NO_SCHEDULE",
    "noexecute": "NO_EXECUTE",
}
_DEFAULT_ZONE_COUNT = 3


@dataclass(frozen=True)
class Taint:
    key: str
    value: str
    effect: str
    """As GKE spells it, or as it was written if it is no effect."""

    @classmethod
    def parse(cls, text: str) -> "Taint":
        pair, _, effect = text.partition(":")
        key, _, value = pair.partition("=")
        return cls(key, value, TAINT_EFFECTS.get(re.sub(r"[-_ ]", "", effect.lower()), effect))


@dataclass
class PoolLayout:
    key: str
    spec: PoolSpec
    cluster_name: str
    cluster_zones: list[str]
    cluster_max_pods: int

    @property
    def name(self) -> str:
        return self.spec.name or first_key(self.key, self.spec)

    @property
    def zones(self) -> list[str]:
        return list(dict.fromkeys(self.spec.zones)) or self.cluster_zones

    @property
    def zone_count(self) -> int:
        return len(self.zones) or _DEFAULT_ZONE_COUNT

    @property
    def family(self) -> str:
        return self.spec.machine.partition("-")[0]

    @property
    def machine(self) -> Machine | None:
        """The facts of an accelerator machine; None for any other."""
        return MACHINES.get(self.spec.machine)

    @property
    def fabric(self) -> Fabric | None:
        return self.machine.fabric if self.machine else None

    @property
    def gpu_type(self) -> str | None:
        return self.machine.series.gpu if self.machine else (self.spec.gpu or GpuSpec()).type

    @property
    def gpus(self) -> int:
        """For each node."""
        if self.machine:
            return self.machine.gpus
        return (self.spec.gpu.count or 1) if self.spec.gpu else 0

    @property
    def driver(self) -> str:
        return (self.spec.gpu or GpuSpec()).driver or ("latest" if self.fabric else "default")

    @property
    def daemonsets(self) -> list[DaemonSet]:
        driver = [DRIVER_INSTALLER] if self.gpus and self.driver == "daemonset" else []
        return [*driver, *(self.fabric.daemonsets if self.fabric else ())]

    @property
    def capacity(self) -> str:
        capacity = self.spec.capacity
        if isinstance(capacity, Reservation):
            return "reservation"
        return capacity.mode if isinstance(capacity, TimeLimited) else capacity

    @property
    def flex_start(self) -> bool:
        return self.capacity in ("flex-start", "queued")

    @cached_property
    def nodes(self) -> int | Autoscaling:
        """For each zone. Flex-start has no fixed size, so a plain count is its maximum."""
        nodes = self.spec.nodes
        if nodes is None:
            return Autoscaling(min=0 if self.gpus or self.flex_start else 1, max=3)
        if self.flex_start and isinstance(nodes, int) and nodes > 0:
            return Autoscaling(max=nodes)
        return nodes

    @property
    def min_nodes(self) -> int:
        """In all zones together."""
        return self.zone_count * (self.nodes if isinstance(self.nodes, int) else self.nodes.min)

    @property
    def max_nodes(self) -> int:
        """In all zones together."""
        return self.zone_count * (self.nodes if isinstance(self.nodes, int) else self.nodes.max)

    @property
    def max_surge(self) -> int:
        if self.spec.max_surge is not None:
            return self.spec.max_surge
        no_spare_node = self.fabric or self.spec.placement or self.capacity == "reservation"
        return 0 if no_spare_node else 1

    @property
    def max_unavailable(self) -> int:
        if self.spec.max_unavailable is not None:
            return self.spec.max_unavailable
        return 0 if self.max_surge else 1

    @property
    def max_pods(self) -> int:
        return self.spec.max_pods or self.cluster_max_pods

    @property
    def disk_type(self) -> str:
        return self.spec.disk_type or default_boot_disk(self.spec.machine)

    @property
    def local_ssds(self) -> int:
        if self.spec.local_ssds is not None:
            return self.spec.local_ssds
        return self.machine.fixed_ssds if self.machine else 0

    @property
    def taints(self) -> list[Taint]:
        return [Taint.parse(taint) for taint in self.spec.taints]

    @property
    def runs_system_pods(self) -> bool:
        repels = any(taint.effect != "PREFER_NO_SCHEDULE" for taint in self.taints)
        return self.min_nodes > 0 and not self.gpus and not repels

    @property
    def own_tag(self) -> str:
        return fitted(f"gke-{self.cluster_name}-{self.name}", 63)

    @property
    def turn(self) -> TurnSpec | None:
        return TurnSpec() if self.spec.turn is True else self.spec.turn or None

    @property
    def turn_tag(self) -> str:
        return (self.turn and self.turn.tag) or self.own_tag

    @property
    def turn_firewall_name(self) -> str:
        return fitted(f"{self.cluster_name}-{self.name}-relay", 63)

    @property
    def tags(self) -> list[str]:
        tags = [f"gke-{self.cluster_name}", self.own_tag, self.turn_tag, *self.spec.tags]
        return list(dict.fromkeys(tags))

    @property
    def placement_policy(self) -> str | None:
        if isinstance(self.spec.placement, ExistingPolicy):
            return self.spec.placement.existing_policy
        return fitted(f"{self.cluster_name}-{self.name}", 63) if self.spec.placement else None


def default_boot_disk(machine: str) -> str:
    if machine in MACHINES:
        return MACHINES[machine].series.boot_disks[0]
    hyperdisk = machine.partition("-")[0] in HYPERDISK_ONLY_FAMILIES
    return "hyperdisk-balanced" if hyperdisk else "pd-balanced"
