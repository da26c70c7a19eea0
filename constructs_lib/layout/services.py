"""Databases, file shares and VMs."""

from dataclasses import dataclass

from constructs_lib.layout.names import block_for, first_key, first_zone, region_of
from constructs_lib.layout.network import SubnetLayout, declared_subnet, vm_subnet
from constructs_lib.spec import FilestoreSpec, PlatformSpec, PostgresSpec, VmSpec

BASIC_TIERS = ("BASIC_HDD", "BASIC_SSD", "STANDARD", "PREMIUM")
REGIONAL_TIERS = ("REGIONAL", "ENTERPRISE")
NFS_DISKS = 4


@dataclass
class PostgresLayout:
    platform: PlatformSpec
    key: str
    spec: PostgresSpec

    @property
    def name(self) -> str:
        return self.spec.name or f"{self.platform.name}-{first_key(self.key, self.spec)}-pgsql"

    @property
    def region(self) -> str:
        return region_of(self.spec.zone or self.platform.region)

    @property
    def edition(self) -> str:
        plus = self.spec.tier.startswith(("db-perf-optimized-", "db-c4a-"))
        return "ENTERPRISE_PLUS" if plus else "ENTERPRISE"

    @property
    def point_in_time(self) -> bool:
        backups = self.spec.backups
        return backups.enabled if backups.point_in_time is None else backups.point_in_time


@dataclass
class FilestoreLayout:
    platform: PlatformSpec
    key: str
    spec: FilestoreSpec

    @property
    def name(self) -> str:
        return self.spec.name or f"{self.platform.name}-{first_key(self.key, self.spec)}-filestore"

    @property
    def location(self) -> str:
        region = self.platform.region
        default = region if self.spec.tier in REGIONAL_TIERS else first_zone(region)
        return self.spec.location or default

    @property
    def smallest_gb(self) -> int:
        return 2560 if self.spec.tier in ("BASIC_SSD", "PREMIUM") else 1024

    @property
    def size_gb(self) -> int:
        return self.spec.size_gb or self.smallest_gb

    @property
    def range(self) -> str:
        block = block_for(first_key(self.key, self.spec), "10.127.0.0/26", 1024)
        size = 29 if self.spec.tier in BASIC_TIERS else 26
        return self.spec.range or f"{block.network_address}/{size}"


@dataclass
class VmLayout:
    """Its name is also its network tag, and starts the names of its disks, address and rules."""

    platform: PlatformSpec
    key: str
    spec: VmSpec

    @property
    def name(self) -> str:
        return self.spec.name or f"{self.platform.name}-{first_key(self.key, self.spec)}-server"

    @property
    def subnet(self) -> SubnetLayout:
        key = self.spec.subnet
        return declared_subnet(self.platform, key) if key else vm_subnet(self.platform)

    @property
    def zone(self) -> str:
        return self.spec.zone or first_zone(self.subnet.region)

    @property
    def address_name(self) -> str:
        return f"{self.name}-address"

    @property
    def ssh_firewall_name(self) -> str:
        return f"{self.name}-firewall"

    @property
    def nfs_firewall_name(self) -> str:
        return f"{self.name}-cluster-firewall"

    @property
    def jump_firewall_name(self) -> str:
        return f"{self.name}-jump-firewall"

    @property
    def disk_names(self) -> list[str]:
        return [f"{self.name}-disk-{number}" for number in range(NFS_DISKS)]
