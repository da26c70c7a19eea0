from typing import Annotated, Literal

from pydantic import Field

from constructs_lib.spec.base import UPPER, Count, Key, ShortOrLong, Spec, Words


class SubnetSpec(Spec):
    """A subnet that clusters and VMs name by its key."""

    name: str | None = Field(
        default=None, description="Default: `NAME-KEY-subnet`, or the key if it exists already."
    )
    existing: bool = Field(default=False, description="Look it up instead of creating it.")
    region: str | None = Field(default=None, description="Default: the platform's region.")
    cidr: str | None = Field(
        default=None,
        description="The primary range. For an existing subnet it is optional, "
        "and only lets the rules check overlap and size.",
    )
    secondary_ranges: dict[str, str] | None = Field(
        default=None,
        description="Range name to CIDR, for pods and services. `{}` removes them all. "
        "Left out, the subnet keeps those that it has, such as ranges that GKE added.",
    )
    private_google_access: bool = Field(
        default=True, description="Reach Google's APIs without an external address."
    )


class FirewallSpec(Spec):
    """A rule that allows traffic."""

    name: str | None = Field(default=None, description="Default: `NAME-KEY`.")
    direction: Annotated[Literal["INGRESS", "EGRESS"], UPPER] = Field(
        default="INGRESS", description="Whether `ranges` are sources or destinations."
    )
    allow: dict[str, Words] = Field(
        min_length=1,
        description="Protocol to ports, such as `{tcp: [22, 8000-8080], icmp: []}`. "
        "No ports means all.",
    )
    ranges: Words = Field(
        default=[], description="Each a CIDR, a subnet's key, or `SUBNET/SECONDARY_RANGE`."
    )
    source_tags: Words = Field(default=[], description="Network tags of the senders.")
    target_tags: Words = Field(
        default=[], description="Network tags of the VMs that it applies to. Default: all."
    )
    priority: Count = Field(default=1000, description="The lowest number wins.")


class ExistingNat(Spec):
    """A Cloud NAT that the network already has."""

    existing_address: str = Field(description="The name of its address, for `nat_ip`.")


class NetworkSpec(Spec):
    """The VPC that the platform lives in."""

    name: str | None = Field(default=None, description="Default: `NAME-vpc`.")
    existing: bool = Field(default=False, description="Use the VPC of that name as it is.")
    mtu: int | None = Field(default=None, description="In bytes. Google's default is 1460.")
    subnets: dict[Key, SubnetSpec] = Field(
        default={}, description="Subnets besides those that clusters and VMs get by default."
    )
    nat: ShortOrLong[bool, ExistingNat] = Field(
        default=True, description="Create Cloud NAT in each region with private nodes or VMs."
    )
    private_services_range: str = Field(
        default="10.126.0.0/20", description="The range that Cloud SQL takes its addresses from."
    )
    firewall: dict[Key, FirewallSpec] = Field(default={}, description="Further firewall rules.")
