from constructs_lib.bindings import google
from constructs_lib.component import Component
from constructs_lib.layout.network import nat_address_name


def external_address(
    owner: Component, suffix: str, name: str, region: str
) -> "google.compute_address.ComputeAddress":
    address = owner.declare(
        google.compute_address.ComputeAddress,
        suffix,
        project=owner.project.id,
        name=name,
        region=region,
        address_type="EXTERNAL",
        network_tier="PREMIUM",
        labels=owner.project.labels,
    )
    return owner.after(address, owner.project.api("compute"))


class Nat(Component):
    """Cloud NAT for one region, on a fixed address that others can allow."""

    def __init__(self, scope: Component, region: str, network: str) -> None:
        super().__init__(scope, f"nat {region}", [region])
        project, prefix = self.project, self.project.settings.name
        self.address = external_address(self, "nat", nat_address_name(project.spec), region)
        self.router = self.declare(
            google.compute_router.ComputeRouter,
            "",
            project=project.id,
            name=f"{prefix}-router",
            region=region,
            network=network,
        )
        self.after(self.router, project.api("compute"))
        self.resource = self.declare(
            google.compute_router_nat.ComputeRouterNat,
            "",
            project=project.id,
            name=f"{prefix}-cloud-nat",
            region=region,
            router=self.router.name,
            nat_ip_allocate_option="MANUAL_ONLY",
            nat_ips=[self.address.self_link],
            source_subnetwork_ip_ranges_to_nat="ALL_SUBNETWORKS_ALL_IP_RANGES",
            lifecycle=project.lifecycle(follows=self.router),
        )
