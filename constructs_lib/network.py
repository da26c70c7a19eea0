"""The VPC, and the parts of it that are made once something needs them."""

from functools import cached_property
from itertools import pairwise

from constructs_lib.bindings import google
from constructs_lib.component import Component, Element
from constructs_lib.firewall import NOBODY, allow_traffic
from constructs_lib.layout.network import (
    declared_subnet,
    firewall_name,
    network_name,
    private_services_name,
    vm_subnet,
)
from constructs_lib.nat import Nat
from constructs_lib.project import Project
from constructs_lib.spec import ExistingNat, NetworkSpec
from constructs_lib.subnet import Subnet
from constructs_lib.text import literal


class Network(Component):
    """A VPC, new or existing, with its subnets and firewall rules."""

    def __init__(self, project: Project, spec: NetworkSpec | None = None) -> None:
        super().__init__(project, "network", [""])
        project.spec.network = spec or NetworkSpec()
        self.spec = spec = literal(project.spec.network)
        self._peers: list[tuple[int, str, Element]] = []
        self.resource = None
        self.name = network_name(project.spec)
        if not spec.existing:
            self.resource = self.declare(
                google.compute_network.ComputeNetwork,
                "main",
                project=project.id,
                name=self.name,
                auto_create_subnetworks=False,
                mtu=spec.mtu,
            )
            self.name = self.after(self.resource, project.api("compute")).name
        self.path = f"projects/{project.id}/global/networks/{self.name}"
        for key in spec.subnets:
            self.subnet(key)
        self.firewalls = {}
        for key, rule in spec.firewall.items():
            name, ranges = firewall_name(project.spec, key, rule), [*map(self.range, rule.ranges)]
            if rule.source_tags and not ranges:
                ranges = [NOBODY]
            resolved = rule.model_copy(update={"name": name, "ranges": ranges})
            self.firewalls[key] = allow_traffic(self, key, self.name, resolved)
        project.later(self._peer_one_at_a_time)

    def subnet(self, key: str | None) -> Subnet:
        """The subnet of that key, or with None the one that VMs share."""
        platform = self.project.spec
        layout = declared_subnet(platform, key) if key else vm_subnet(platform)
        stem = key or "shared_vms"
        return self.once(f"subnet {stem}", lambda: Subnet(self, [stem], layout, self.path))

    def range(self, reference: str) -> str:
        """The CIDR behind a subnet's key or `SUBNET/SECONDARY_RANGE`; a CIDR stands for itself."""
        key, _, secondary = reference.partition("/")
        return self.subnet(key).range(secondary) if key in self.spec.subnets else reference

    def nat(self, region: str) -> Element | None:
        """What to wait for before a private machine in that region needs the internet."""
        return self._nat(region).resource if self.spec.nat is True else None

    def nat_ip(self, region: str) -> str | None:
        if isinstance(self.spec.nat, ExistingNat):
            name = self.spec.nat.existing_address
            lookup = google.data_google_compute_address.DataGoogleComputeAddress
            return self.once(
                f"nat address {region}",
                lambda: self.declare(
                    lookup, f"{region}_nat", project=self.project.id, region=region, name=name
                ),
            ).address
        return self._nat(region).address.address if f"nat {region}" in self._made else None

    def _nat(self, region: str) -> Nat:
        return self.once(f"nat {region}", lambda: Nat(self, region, self.path))

    @cached_property
    def private_services(self) -> Element:
        """The peering through which Cloud SQL gets its private addresses."""
        first, _, size = self.spec.private_services_range.partition("/")
        reserved = self.declare(
            google.compute_global_address.ComputeGlobalAddress,
            "private_services",
            project=self.project.id,
            name=private_services_name(self.project.spec),
            purpose="VPC_PEERING",
            address_type="INTERNAL",
            address=first,
            prefix_length=int(size) if size.isdigit() else None,
            network=self.path,
            labels=self.project.labels,
        )
        self.after(reserved, self.project.api("compute"))
        connection = self.declare(
            google.service_networking_connection.ServiceNetworkingConnection,
            "private_services",
            network=self.name,
            service="servicenetworking.googleapis.com",
            reserved_peering_ranges=[reserved.name],
            # A connection that an earlier stack abandoned would otherwise block this one.
            update_on_creation_fail=True,
            # Google reports it as in use for days after the last server has gone.
            deletion_policy="ABANDON",
        )
        apis = self.project.api("servicenetworking"), self.project.api("cloudresourcemanager")
        self.peers(connection, turn=0)
        return self.after(connection, *apis)

    def peers(self, element: Element, turn: int) -> None:
        """Note that creating `element` changes this VPC's peerings."""
        self._peers.append((turn, self.project.addresses[element], element))

    def _peer_one_at_a_time(self) -> None:
        for (*_, earlier), (*_, later) in pairwise(sorted(self._peers, key=lambda peer: peer[:2])):
            self.after(later, earlier)
