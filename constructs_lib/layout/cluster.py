from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Network

from constructs_lib.layout.machines import DaemonSet, Fabric
from constructs_lib.layout.names import (
    account_id,
    block_for,
    first_key,
    fitted,
    is_zone,
    region_of,
)
from constructs_lib.layout.network import SubnetLayout, declared_subnet
from constructs_lib.layout.pool import PoolLayout
from constructs_lib.spec import ClusterSpec, PlatformSpec, PoolSpec

SYSTEM_POOL = "system"
NODE_ROLES = ["roles/container.defaultNodeServiceAccount", "roles/artifactregistry.reader"]


@dataclass(frozen=True)
class Nic:
    """An extra NIC of the GPU nodes, with the VPC and subnet behind it."""

    name: str
    network: str
    subnet: str
    cidr: str
    rdma: bool


@dataclass
class ClusterLayout:
    platform: PlatformSpec
    key: str
    spec: ClusterSpec

    @cached_property
    def name(self) -> str:
        return self.spec.name or f"{self.platform.name}-{first_key(self.key, self.spec)}"

    @property
    def location(self) -> str:
        return self.spec.location or self.platform.region

    @property
    def region(self) -> str:
        return region_of(self.location)

    @cached_property
    def zones(self) -> list[str]:
        """Empty when GKE chooses three of the region."""
        own = [self.location] if is_zone(self.location) else []
        return list(dict.fromkeys(own + self.spec.zones))

    @property
    def tag(self) -> str:
        return f"gke-{self.name}"

    @property
    def webhook_firewall_name(self) -> str:
        return f"{self.tag}-webhooks"

    @property
    def node_account_id(self) -> str:
        return account_id(self.platform, first_key(self.key, self.spec), "nodes")

    def _default_range(self, offset: int, size: int) -> str:
        block = block_for(first_key(self.key, self.spec), "10.0.0.0/15", 63)
        return str(IPv4Network((int(block.network_address) + offset * 256, size)))

    @cached_property
    def subnet(self) -> SubnetLayout:
        if self.spec.subnet:
            return declared_subnet(self.platform, self.spec.subnet)
        ranges = self.spec.ranges
        secondary = {
            f"{self.name}-pods": ranges.pods or self._default_range(0, 16),
            f"{self.name}-services": ranges.services or self._default_range(272, 20),
        }
        nodes = ranges.nodes or self._default_range(256, 20)
        return SubnetLayout(f"{self.name}-nodes", self.region, nodes, secondary)

    @property
    def pods(self) -> str | None:
        """A secondary range's name; with a `/`, a block for GKE to carve out; or GKE's choice."""
        return self.spec.ranges.pods if self.spec.subnet else f"{self.name}-pods"

    @property
    def services(self) -> str | None:
        """In the same forms as `pods`."""
        return self.spec.ranges.services if self.spec.subnet else f"{self.name}-services"

    def has_range(self, name: str) -> bool:
        """An existing subnet may have secondary ranges that the spec does not list."""
        return self.subnet.existing or name in self.subnet.secondary_ranges

    @property
    def control_plane(self) -> str | None:
        if not self.spec.private_nodes:
            return None
        return self.spec.ranges.control_plane or self._default_range(288, 28)

    def pool(self, key: str, spec: PoolSpec) -> PoolLayout:
        return PoolLayout(key, spec, self.name, self.zones, self.spec.max_pods)

    @cached_property
    def pools(self) -> dict[str, PoolLayout]:
        """By key, with the system pool that a cluster of no ordinary pools is given."""
        pools = {key: self.pool(key, spec) for key, spec in sorted(self.spec.pools.items())}
        if not self.spec.autopilot and all(pool.gpus for pool in pools.values()):
            pools.setdefault(SYSTEM_POOL, self.pool(SYSTEM_POOL, PoolSpec()))
        return pools

    def nics(self, fabric: Fabric) -> list[Nic]:
        """In the order of attachment. A3 High shares the first four with A3 Mega."""
        given = self.spec.ranges.gpu
        nics = []
        for index, name in enumerate(fabric.gvnics + fabric.rdma_nics):
            rdma = name in fabric.rdma_nics
            subnet = f"{self.name}-{name if fabric.rdma_nics else f'gpu-{index}'}"
            cidr = given[index] if index < len(given) else f"192.168.{index * 16}.0/20"
            nics.append(Nic(name, f"{self.name}-rdma" if rdma else subnet, subnet, cidr, rdma))
        return nics

    @cached_property
    def gpu_nics(self) -> list[Nic]:
        """Those of the pool that has the most, which include all the others'."""
        fabrics = dict.fromkeys(pool.fabric for pool in self.pools.values() if pool.fabric)
        return max(map(self.nics, fabrics), key=len, default=[])

    @cached_property
    def daemonsets(self) -> list[DaemonSet]:
        """What the GPU pools need, each once."""
        return list(dict.fromkeys(one for pool in self.pools.values() for one in pool.daemonsets))

    def nic_firewall_name(self, nic: Nic) -> str:
        suffix = nic.subnet.removeprefix(self.name)
        return fitted(f"{self.name}-internal-ingress{suffix}", 63)
