from constructs_lib.bindings import google
from constructs_lib.component import Component
from constructs_lib.spec import FirewallSpec

# The provider cannot remove a rule's only source range, nor swap a lone 0.0.0.0/0 for one other:
# the old range stays open. This address, which is reserved for documentation, avoids both cases.
NOBODY = "192.0.2.0/32"


def allow_traffic(
    owner: Component, suffix: str, network: str, rule: FirewallSpec
) -> "google.compute_firewall.ComputeFirewall":
    """Declare a rule whose name and ranges have been worked out."""
    assert rule.name
    firewalls, ingress = google.compute_firewall, rule.direction == "INGRESS"
    ranges = list(dict.fromkeys(rule.ranges)) or None
    if ingress and ranges == ["0.0.0.0/0"]:
        ranges.append(NOBODY)
    firewall = owner.declare(
        firewalls.ComputeFirewall,
        suffix,
        project=owner.project.id,
        name=rule.name,
        network=network,
        direction=rule.direction,
        priority=rule.priority,
        allow=[
            firewalls.ComputeFirewallAllow(protocol=protocol.lower(), ports=ports or None)
            for protocol, ports in sorted(rule.allow.items())
        ],
        source_ranges=ranges if ingress else None,
        destination_ranges=None if ingress else ranges,
        source_tags=rule.source_tags or None,
        target_tags=rule.target_tags or None,
    )
    return owner.after(firewall, owner.project.api("compute"))
