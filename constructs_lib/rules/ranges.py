"""Address ranges"""

from collections.abc import Iterator
from ipaddress import IPv4Network

from constructs_lib.layout.cluster import ClusterLayout
from constructs_lib.layout.network import declared_subnet
from constructs_lib.layout.services import BASIC_TIERS
from constructs_lib.rules.addresses import (
    DOCKER_BRIDGE,
    AddressBook,
    Claim,
    is_internal,
    overlaps,
    parse,
)
from constructs_lib.rules.demand import usages
from constructs_lib.rules.paths import ROOT, At
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import (
    Site,
    each_cluster,
    each_filestore,
    each_pool,
    each_postgres,
    each_vm,
    once,
)
from constructs_lib.rules.syntax import CLOUD_NAME, fits
from constructs_lib.rules.wording import nearest, one_of
from constructs_lib.text import is_token

_RESERVED = [
    IPv4Network(cidr)
    for cidr in ("0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/4", "255.255.255.255/32")
]


def authorized_ranges(at: At, cluster: ClusterLayout) -> Iterator[tuple[At, str]]:
    given = cluster.spec.authorized_networks
    for entry_at, entry in (at / "authorized_networks").each([] if given == "anywhere" else given):
        yield (entry_at, entry) if isinstance(entry, str) else (entry_at / "range", entry.range)


def _cidrs_or_subnets(site: Site) -> Iterator[tuple[At, str]]:
    for at, cluster in each_cluster(site):
        yield from authorized_ranges(at, cluster)
    for key, firewall in site.platform.network.firewall.items():
        yield from (ROOT / "network" / "firewall" / key / "ranges").each(firewall.ranges)


def _is_subnet_reference(text: str) -> bool:
    return text[:1].isalpha() and ":" not in text


def _cidrs(site: Site) -> Iterator[tuple[At, str]]:
    yield from ((claim.at, claim.text) for claim in site.addresses.claims)
    if not site.platform.postgres:  # Then it is not among the claims.
        yield (
            ROOT / "network" / "private_services_range",
            site.platform.network.private_services_range,
        )
    yield from (pair for pair in _cidrs_or_subnets(site) if not _is_subnet_reference(pair[1]))
    for at, server in each_postgres(site):
        yield from (at / "public_access").each(server.spec.public_access)
    for at, vm in each_vm(site):
        yield from (at / "ssh_from").each(vm.spec.ssh_from)
    for at, pool, _ in each_pool(site):
        if pool.turn:
            yield from (at / "turn" / "source_ranges").each(pool.turn.source_ranges)


def _each_block(site: Site) -> Iterator[tuple[Claim, IPv4Network, AddressBook]]:
    return ((c, c.block, site.addresses) for c in site.addresses.claims if c.block)


@rule(_cidrs, required=True)
def cidr(at: At, text: str) -> Findings:
    """A range is an IPv4 CIDR with no host bits set."""
    if parse(text):
        return
    if block := parse(text, strict=False):
        yield at, "A range must start at the first address of its block.", f"Use {block}."
    elif parse(f"{text}/32"):
        yield at, "This is an address, not a range.", f"Use {text}/32 for that address alone."
    else:
        yield at, "This is no IPv4 range in CIDR notation.", "Write it like 10.20.0.0/16."


@rule(once, required=True)
def range_reference(site: Site) -> Findings:
    """`SUBNET` and `SUBNET/RANGE` name a declared subnet and one of its secondary ranges."""
    subnets = site.platform.network.subnets
    for at, text in _cidrs_or_subnets(site):
        key, slash, name = text.partition("/")
        if not _is_subnet_reference(text):
            continue
        if key not in subnets:
            why = "This is neither a CIDR nor the key of a subnet."
            yield at, why, nearest(key, subnets, "Write a CIDR, such as 203.0.113.0/24.")
            continue
        subnet = declared_subnet(site.platform, key)
        known, looked_up = subnet.secondary_ranges, subnet.existing
        if slash and name not in known and not (looked_up and fits(CLOUD_NAME, name)):
            fix = nearest(text, (f"{key}/{name}" for name in known), f"Use {key}.")
            yield at, f"Subnet {key} has no secondary range {name!r}.", fix


@rule(once)
def range_overlap(site: Site) -> Findings:
    """No two ranges of a VPC overlap, and a GPU node's NICs overlap neither them nor each other."""
    book = site.addresses
    gpu = {claim for claims in book.gpu.values() for claim in claims}
    pairs = [*overlaps(book.vpc)]
    for claims in filter(None, book.gpu.values()):
        pairs += [pair for pair in overlaps(book.vpc + claims) if gpu.intersection(pair)]
    for outer, inner in pairs:
        # Blame what the user wrote rather than a default.
        only_outer = outer.at.value_in(site.platform) and not inner.at.value_in(site.platform)
        moved, other = (outer, inner) if only_outer else (inner, outer)
        why = f"{moved.text}, {moved.what}, overlaps {other.text}, {other.what} ({other.at})."
        fix = book.offer(int(moved.text.partition("/")[2]))
        if moved.at[-1] == "subnet":
            fix = f"Put the VMs in a subnet under `network.subnets`. {fix}"
        yield moved.at, why, fix


@rule(_each_block)
def reserved_range(claim: Claim, block: IPv4Network, book: AddressBook) -> Findings:
    """No range touches loopback, link-local, multicast or other reserved addresses."""
    if reserved := next((space for space in _RESERVED if block.overlaps(space)), None):
        yield claim.at, f"No VPC can use {reserved}.", book.offer(max(block.prefixlen, 12))


@rule(_each_block, warns=True)
def public_range(claim: Claim, block: IPv4Network, book: AddressBook) -> Findings:
    """A VPC's ranges lie in private address space."""
    if not is_internal(block) and not any(map(block.overlaps, _RESERVED)):
        why = f"{block} is not private, so the hosts that own it become unreachable."
        yield claim.at, why, book.offer(block.prefixlen)


@rule(_each_block, warns=True)
def docker_range(claim: Claim, block: IPv4Network, book: AddressBook) -> Findings:
    """Ranges keep out of 172.17.0.0/16."""
    if block.overlaps(DOCKER_BRIDGE):
        why = f"Docker's bridge and some Google services use {DOCKER_BRIDGE} themselves."
        yield claim.at, why, book.offer(block.prefixlen)


@rule(once)
def range_prefix(site: Site) -> Findings:
    """A control plane takes a /28, Cloud SQL at least a /24, a subnet at least a /29, and
    Filestore a /29 on basic tiers, else a /26 or /24."""
    exact = {at / "ranges" / "control_plane": [28] for at, _ in each_cluster(site)}
    for at, share in each_filestore(site):
        tier = share.spec.tier
        exact[at / "range"] = [29] if tier in BASIC_TIERS else [26] + [24] * (tier != "ENTERPRISE")
    for claim, block, book in _each_block(site):
        longest = 24 if claim.at == ("network", "private_services_range") else 29
        if (allowed := exact.get(claim.at)) and block.prefixlen not in allowed:
            sizes = one_of(f"/{prefix}" for prefix in allowed)
            yield claim.at, f"Google takes only a {sizes} for {claim.what}.", book.offer(allowed[0])
        elif block.prefixlen > longest:
            why = f"Google needs a /{longest} or larger for {claim.what}."
            yield claim.at, why, book.offer(20 if longest == 24 else 24)


@rule(once, warns=True)
def database_range_size(site: Site) -> Findings:
    """Several Cloud SQL servers have more than a /24 between them."""
    block = parse(site.platform.network.private_services_range)
    if block and block.prefixlen == 24 and len(site.platform.postgres) > 1:
        why = "A second server sometimes finds no free block in a /24."
        yield ROOT / "network" / "private_services_range", why, site.addresses.offer(20)


def _larger(site: Site, addresses: int) -> str:
    offer = site.addresses.offer(max(32 - (addresses - 1).bit_length(), 0))
    return f"{offer} Or lower the pools' maximum."


@rule(once)
def range_size(site: Site) -> Findings:
    """Node and pod ranges hold every pool at its maximum in all of its zones, and the pool that
    GKE starts with."""
    for usage in usages(site):
        if usage.peak > usage.size:
            why = (
                f"At their peak, {usage.nodes:,} nodes in all zones need {usage.peak:,} addresses "
                f"of the {usage.what} range, and {usage.text} has {usage.size:,}."
            )
            yield usage.at, why, _larger(site, usage.peak + usage.surge)


@rule(once, warns=True)
def range_headroom(site: Site) -> Findings:
    """Node and pod ranges also hold the extra nodes of an upgrade."""
    for usage in usages(site):
        if usage.peak <= usage.size < usage.peak + usage.surge:
            why = (
                f"At the peak, the {usage.what} range {usage.text} has {usage.size - usage.peak:,} "
                f"addresses left, and the extra nodes of an upgrade take up to {usage.surge:,}."
            )
            yield usage.at, why, _larger(site, usage.peak + usage.surge)


@rule(each_cluster, required=True)
def cluster_ranges(at: At, cluster: ClusterLayout) -> Findings:
    """On a declared subnet, pods and services take two of its secondary ranges by name. GKE can
    carve out both instead, unless the platform manages other secondary ranges there."""
    subnet, spec = cluster.subnet, cluster.spec
    if not spec.subnet or is_token(cluster.pods) or is_token(cluster.services):
        return
    if spec.ranges.nodes:
        why = f"The nodes take their addresses from subnet {spec.subnet}."
        yield at / "ranges" / "nodes", why, "Remove it, and set that subnet's `cidr`."
    given = {"pods": cluster.pods or "", "services": cluster.services or ""}
    named = {field: text for field, text in given.items() if text and "/" not in text}
    for field, text in given.items():
        others = subnet.secondary_ranges.keys() - named.values()
        fix = nearest(text, others, f"Add a secondary range to subnet {spec.subnet}, and name it.")
        if field in named:
            if not cluster.has_range(text):
                yield at / "ranges" / field, f"Subnet {spec.subnet} has no such range.", fix
            elif field == "services" and text == given["pods"]:
                yield at / "ranges" / field, "Pods and services need a range each.", fix
        elif named:
            why = "GKE takes both the pod and the service range by name, or neither."
            yield at / "ranges" / field, why, fix
        elif (subnet.secondary_ranges or subnet.clears_ranges) and not subnet.existing:
            why = (
                f"GKE would add a range to subnet {spec.subnet}, whose secondary ranges are "
                "managed here, so every later plan would try to remove it."
            )
            yield at / "ranges" / field, why, fix


@rule(once, required=True)
def pod_range(site: Site) -> Findings:
    """A pool's `pod_range` is a secondary range of the cluster's subnet, and not the services'."""
    for at, pool, cluster in each_pool(site):
        name = pool.spec.pod_range
        if name and (name == cluster.services or not cluster.has_range(name)):
            fix = "Give the cluster a subnet under `network.subnets` with that secondary range."
            if cluster.spec.subnet:
                fix = nearest(
                    name, cluster.subnet.secondary_ranges.keys() - {cluster.services}, fix
                )
            yield at / "pod_range", "The cluster's subnet has no such range for pods.", fix


@rule(each_cluster, required=True)
def gpu_range_count(at: At, cluster: ClusterLayout) -> Findings:
    """`ranges.gpu` has one range for each extra NIC of the cluster's GPU nodes."""
    given, needed = cluster.spec.ranges.gpu, len(cluster.gpu_nics)
    if given and len(given) != needed:
        why = f"The cluster's nodes have {needed} extra NICs, and this lists {len(given)} ranges."
        yield at / "ranges" / "gpu", why, f"List {needed}." if needed else "Remove it."
