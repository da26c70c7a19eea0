"""Network"""

from collections.abc import Iterator

from constructs_lib.rules.paths import ROOT, At, explicit
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import Site, each_cluster, each_pool, the_platform
from constructs_lib.rules.syntax import fits
from constructs_lib.rules.wording import nearest
from constructs_lib.spec import FirewallSpec, PlatformSpec

_NETWORK = ROOT / "network"
_WITH_PORTS = {"tcp", "udp", "sctp", "6", "17", "132"}
_PROTOCOLS = {"tcp", "udp", "sctp", "icmp", "esp", "ah", "ipip", "all"}


@rule(the_platform, required=True)
def existing_network(platform: PlatformSpec) -> Findings:
    """An existing network has a name, and is given no setting that only a new one takes."""
    network = platform.network
    if network.existing and not network.name:
        yield _NETWORK / "name", "An existing network is found by its name.", "Give the name."
    if network.existing and network.mtu is not None:
        yield _NETWORK / "mtu", "An existing network is used as it is.", "Remove it."


@rule(the_platform, required=True)
def subnet(platform: PlatformSpec) -> Findings:
    """A new subnet has a range. An existing one lies in an existing network, and stays as it is."""
    for key, spec in platform.network.subnets.items():
        at = _NETWORK / "subnets" / key
        if not spec.existing:
            if spec.cidr is None:
                why = "A new subnet needs a range."
                yield at / "cidr", why, "Give a CIDR, or mark the subnet as existing."
            continue
        if not platform.network.existing:
            why = "A network that is yet to be created has no subnets."
            yield at / "existing", why, "Name the existing network that holds this subnet."
        for field in explicit(at, spec, "private_google_access"):
            yield field, "An existing subnet is used as it is.", "Remove it."


@rule(the_platform)
def mtu(platform: PlatformSpec) -> Findings:
    """A network's MTU is from 1300 to 8896."""
    given = platform.network.mtu
    if given is not None and not 1300 <= given <= 8896:
        fix = f"Use {min(max(given, 1300), 8896)}."
        yield _NETWORK / "mtu", "A VPC's MTU is from 1300 to 8896 bytes.", fix


@rule(the_platform, warns=True)
def no_nat(platform: PlatformSpec) -> Findings:
    """Private nodes in a new network have Cloud NAT."""
    private = any(cluster.private_nodes for cluster in platform.clusters.values())
    if private and platform.network.nat is False and not platform.network.existing:
        why = "Without NAT, private nodes reach only Google, and pull no image from elsewhere."
        yield _NETWORK / "nat", why, "Turn NAT on, or keep all images in Artifact Registry."


def _each_firewall(site: Site) -> Iterator[tuple[At, FirewallSpec]]:
    for key, spec in site.platform.network.firewall.items():
        yield _NETWORK / "firewall" / key, spec


@rule(_each_firewall)
def firewall(at: At, spec: FirewallSpec) -> Findings:
    """A firewall rule has known protocols, ports only where they exist, a priority up to 65535,
    and for ingress a source."""
    for protocol, ports in spec.allow.items():
        if protocol.lower() not in _PROTOCOLS and not (
            fits(r"\d{1,3}", protocol) and int(protocol) < 256
        ):
            why = f"{protocol!r} is neither a protocol that a rule can name nor a protocol number."
            yield at / "allow" / protocol, why, nearest(protocol.lower(), _PROTOCOLS)
        elif ports and protocol.lower() not in _WITH_PORTS:
            yield at / "allow" / protocol, f"{protocol} has no ports.", "Use an empty list."
    if spec.priority > 65535:
        yield at / "priority", "A priority is from 0 to 65535.", "Use 65534 to come last."
    if spec.direction == "EGRESS" and spec.source_tags:
        why = "An egress rule picks its senders by `target_tags`."
        yield at / "source_tags", why, "Move these to `target_tags`."
    if spec.direction == "INGRESS" and not spec.ranges and not spec.source_tags:
        why = "An ingress rule must say whom it admits."
        yield at / "ranges", why, "Give `ranges` or `source_tags`; 0.0.0.0/0 is everyone."


def _each_port(site: Site) -> Iterator[tuple[At, str]]:
    for at, spec in _each_firewall(site):
        for protocol, ports in spec.allow.items():
            yield from (at / "allow" / protocol).each(ports)
    for at, cluster in each_cluster(site):
        yield from (at / "webhook_ports").each(cluster.spec.webhook_ports)
    for at, pool, _ in each_pool(site):
        if pool.turn:
            yield at / "turn" / "port", str(pool.turn.port)
            yield at / "turn" / "relay_ports", pool.turn.relay_ports
    for key, ingress in site.platform.fleet.ingresses.items() if site.platform.fleet else ():
        for field in ("port", "target_port"):
            yield ROOT / "fleet" / "ingresses" / key / field, str(getattr(ingress, field))


@rule(_each_port)
def port(at: At, text: str) -> Findings:
    """A port is at most 65535, and a range of ports rises."""
    first, _, last = text.partition("-")
    if not fits(r"\d{1,5}(-\d{1,5})?", text) or not int(first) <= int(last or first) <= 65535:
        why = "This is neither a port up to 65535 nor a rising range of them."
        yield at, why, "Write it like 8443, or 25000-25100 where a range is allowed."
