from functools import cached_property

from constructs_lib.bindings import google
from constructs_lib.component import Component
from constructs_lib.layout.network import SubnetLayout
from constructs_lib.text import literal, quoted


class Subnet(Component):
    """A subnet, new or existing."""

    def __init__(self, scope: Component, stems: list[str], layout: SubnetLayout, network: str):
        super().__init__(scope, f"subnet {stems[-1]}", stems)
        self.layout = layout
        self.resource = None
        self.name = layout.name
        if not layout.existing:
            subnets = google.compute_subnetwork
            self.resource = self.declare(
                subnets.ComputeSubnetwork,
                "",
                project=self.project.id,
                name=layout.name,
                region=layout.region,
                network=network,
                ip_cidr_range=layout.cidr,
                private_ip_google_access=layout.private_google_access,
                secondary_ip_range=[
                    subnets.ComputeSubnetworkSecondaryIpRange(range_name=name, ip_cidr_range=cidr)
                    for name, cidr in sorted(layout.secondary_ranges.items())
                ]
                or None,
                send_secondary_ip_range_if_empty=layout.clears_ranges or None,
            )
            self.after(self.resource, self.project.api("compute"))
            self.name = self.resource.name

    @property
    def path(self) -> str:
        """Known at plan time, unlike an id, so that no unrelated change replaces what uses it."""
        return f"projects/{self.project.id}/regions/{self.layout.region}/subnetworks/{self.name}"

    @cached_property
    def _lookup(self) -> str:
        found = self.declare(
            google.data_google_compute_subnetwork.DataGoogleComputeSubnetwork,
            "",
            project=self.project.id,
            name=self.layout.name,
            region=self.layout.region,
        )
        return self.project.addresses[found]

    def range(self, secondary: str = "") -> str:
        """The primary range, or the secondary one of that name."""
        if not self.layout.existing:
            # An unknown name is for a rule to report.
            return self.layout.secondary_ranges.get(secondary) or self.layout.cidr or ""
        if not secondary:
            return f"${{{self._lookup}.ip_cidr_range}}"
        ranges = f"{self._lookup}.secondary_ip_range"
        by_name = f"zipmap({ranges}[*].range_name, {ranges}[*].ip_cidr_range)"
        return f"${{{by_name}[{quoted(literal(secondary))}]}}"
