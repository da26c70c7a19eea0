"""How many nodes and GPUs a stack's pools run, at the least and at the most."""

from collections import Counter
from dataclasses import dataclass, field

from constructs_lib.layout.machines import MACHINES
from gkesmith.review.output import type_of
from gkesmith.review.scope import Scope, references
from gkesmith.review.values import Json, every, first, number

NODES = "nodes"
ZONES_IN_A_REGION = 3


@dataclass
class Capacity:
    """Counts of `NODES`, and of each type of GPU."""

    least: Counter[str] = field(default_factory=Counter)
    most: Counter[str] = field(default_factory=Counter)
    uncounted: list[str] = field(default_factory=list)
    """Pools whose size only Terraform can work out."""


def _zones(pool: Json, cluster: Json) -> int | None:
    location = pool.get("location") or cluster.get("location")
    zones = pool.get("node_locations") or cluster.get("node_locations") or []
    if not isinstance(zones, list) or not isinstance(location, str):
        return len(pool["node_locations"]) if isinstance(pool.get("node_locations"), list) else None
    is_zonal = location.count("-") == 2
    if is_zonal and not pool.get("node_locations"):
        return len({location, *zones})  # A zonal cluster lists only its further zones.
    return len(zones) or ZONES_IN_A_REGION


def node_range(scope: Scope, address: str) -> tuple[int, int] | None:
    pool, resources = scope.config(address), scope.stack.resources
    parent = next((x for x in references(resources[address].get("cluster")) if x in resources), "")
    zones: int | None = 1
    limits = first(pool, "autoscaling")
    if first(limits, "total_max_node_count"):
        counts = [first(limits, f"total_{end}_node_count", 0) for end in ("min", "max")]
    else:
        zones = _zones(pool, scope.config(parent))
        fixed = pool.get("node_count", pool.get("initial_node_count", 0))
        counts = [
            first(limits, f"{end}_node_count", 0) if limits else fixed for end in ("min", "max")
        ]
    low, high = map(number, counts)
    if zones is None or low is None or high is None or pool.keys() & {"count", "for_each"}:
        return None
    return int(low) * zones, int(high) * zones


def _gpus_of_a_node(pool: Json) -> dict[str, int]:
    machine = MACHINES.get(str(first(pool, "node_config.machine_type")))
    attached = every(pool, "node_config.guest_accelerator")
    gpus = {str(first(gpu, "type")): int(number(first(gpu, "count")) or 0) for gpu in attached}
    return {machine.series.gpu: machine.gpus} if machine and not gpus else gpus


def count_into(capacity: Capacity, scope: Scope) -> None:
    for address in scope.stack.resources:
        if type_of(address) != "google_container_node_pool":
            continue
        if (nodes := node_range(scope, address)) is None:
            capacity.uncounted.append(f"{scope.stack.name}/{address}")
            continue
        for what, each in ({NODES: 1} | _gpus_of_a_node(scope.config(address))).items():
            capacity.least[what] += nodes[0] * each
            capacity.most[what] += nodes[1] * each
