"""The VPC's name and subnets, including those that nobody declared."""

from dataclasses import dataclass, field

from constructs_lib.spec import FirewallSpec, NetworkSpec, PlatformSpec, SubnetSpec


@dataclass(frozen=True)
class SubnetLayout:
    name: str
    region: str
    cidr: str | None
    secondary_ranges: dict[str, str] = field(default_factory=dict)
    existing: bool = False
    private_google_access: bool = True
    clears_ranges: bool = False
    """It is to have no secondary range. Merely listing none leaves room for those of GKE."""


def uses_network(platform: PlatformSpec) -> bool:
    sections = ("clusters", "postgres", "filestore", "nfs_servers", "jump_hosts")
    return any(getattr(platform, name) for name in sections) or platform.network != NetworkSpec()


def network_name(platform: PlatformSpec) -> str:
    return platform.network.name or f"{platform.name}-vpc"


def declared_subnet(platform: PlatformSpec, key: str) -> SubnetLayout:
    # An unknown key is for a rule to report; the other rules still need an answer.
    spec = platform.network.subnets.get(key) or SubnetSpec(existing=True)
    return SubnetLayout(
        name=spec.name or (key if spec.existing else f"{platform.name}-{key}-subnet"),
        region=spec.region or platform.region,
        cidr=spec.cidr,
        secondary_ranges=spec.secondary_ranges or {},
        existing=spec.existing,
        private_google_access=spec.private_google_access,
        clears_ranges=spec.secondary_ranges == {},
    )


def vm_subnet(platform: PlatformSpec) -> SubnetLayout:
    return SubnetLayout(f"{platform.name}-vms", platform.region, "10.126.16.0/24")


def firewall_name(platform: PlatformSpec, key: str, spec: FirewallSpec) -> str:
    return spec.name or f"{platform.name}-{key}"


def nat_address_name(platform: PlatformSpec) -> str:
    return f"{platform.name}-nat-address"


def private_services_name(platform: PlatformSpec) -> str:
    return f"{platform.name}-private-ip-address"
