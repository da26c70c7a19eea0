"""Every address range that a platform claims, and the room that is left."""

from bisect import insort
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from ipaddress import IPv4Network

from constructs_lib.layout.cluster import ClusterLayout
from constructs_lib.layout.network import declared_subnet, vm_subnet
from constructs_lib.layout.services import FilestoreLayout
from constructs_lib.rules.paths import ROOT, At
from constructs_lib.rules.syntax import fits
from constructs_lib.spec import PlatformSpec

RFC_1918 = [IPv4Network(cidr) for cidr in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")]
_ALSO_INTERNAL = [IPv4Network(cidr) for cidr in ("100.64.0.0/10", "198.18.0.0/15", "240.0.0.0/4")]
DOCKER_BRIDGE = IPv4Network("172.17.0.0/16")


def parse(text: str | None, *, strict: bool = True) -> IPv4Network | None:
    """Only `A.B.C.D/N`: `ipaddress` also takes bare addresses and netmasks, which Google won't."""
    try:
        return IPv4Network(text, strict) if text and fits(r"[\d.]+/[1-3]?\d", text) else None
    except ValueError:
        return None


def is_internal(block: IPv4Network) -> bool:
    return any(block.subnet_of(space) for space in RFC_1918 + _ALSO_INTERNAL)


def is_size(text: str | None) -> bool:
    return fits(r"/([89]|[12]\d)", text or "")


@dataclass(frozen=True)
class Claim:
    at: At
    what: str
    text: str
    block: IPv4Network | None

    @classmethod
    def of(cls, at: At, what: str, text: str) -> "Claim":
        return cls(at, what, text, parse(text))


def overlaps(claims: Iterable[Claim]) -> Iterator[tuple[Claim, Claim]]:
    """As (outer, inner). CIDR blocks nest or are disjoint, so one sorted pass finds them all."""
    blocks = [(claim.block, claim) for claim in claims if claim.block]
    outer = None
    for block, claim in sorted(blocks, key=lambda pair: pair[0]):
        if outer and outer.block and block.subnet_of(outer.block):
            yield outer, claim
        else:
            outer = claim


class AddressBook:
    def __init__(self, platform: PlatformSpec, clusters: dict[str, ClusterLayout]) -> None:
        self.vpc = [*_network_claims(platform)]
        self.vpc += [claim for cluster in clusters.values() for claim in _cluster_claims(cluster)]
        self.gpu = {key: _gpu_claims(cluster) for key, cluster in clusters.items()}
        self.claims = self.vpc + [claim for claims in self.gpu.values() for claim in claims]
        blocks = [DOCKER_BRIDGE, *(claim.block for claim in self.claims if claim.block)]
        self._taken = sorted(map(_span, blocks))

    def offer(self, prefix: int) -> str:
        """A fix with a free range. None is offered twice, so all fixes can be applied together."""
        size = 2 ** (32 - prefix)
        for first, end in map(_span, RFC_1918 + _ALSO_INTERNAL):
            start = -(-first // size) * size
            for taken, taken_end in self._taken:
                if taken >= start + size:
                    break
                start = max(start, -(-taken_end // size) * size)
            if start + size <= end:
                insort(self._taken, (start, start + size))
                return f"Use {IPv4Network((start, prefix))}, which this platform leaves free."
        return f"No private /{prefix} is free: make do with a smaller range, or shrink another."


def _span(block: IPv4Network) -> tuple[int, int]:
    return int(block.network_address), int(block.network_address) + block.num_addresses


def _network_claims(platform: PlatformSpec) -> Iterator[Claim]:
    network = platform.network
    for key in network.subnets:
        subnet, at = declared_subnet(platform, key), ROOT / "network" / "subnets" / key
        if subnet.cidr is not None:
            yield Claim.of(at / "cidr", f"the range of subnet {key}", subnet.cidr)
        for name, cidr in subnet.secondary_ranges.items():
            yield Claim.of(at / "secondary_ranges" / name, f"range {name} of subnet {key}", cidr)
    on_shared_subnet = [
        ROOT / section / key / "subnet"
        for section in ("nfs_servers", "jump_hosts")
        for key, vm in getattr(platform, section).items()
        if not vm.subnet
    ]
    if on_shared_subnet:
        yield Claim.of(on_shared_subnet[0], "the VMs' subnet", vm_subnet(platform).cidr or "")
    if platform.postgres:
        at = ROOT / "network" / "private_services_range"
        yield Claim.of(at, "the database range", network.private_services_range)
    for key, spec in platform.filestore.items():
        cidr = FilestoreLayout(platform, key, spec).range
        yield Claim.of(ROOT / "filestore" / key / "range", f"the range of Filestore {key}", cidr)


def _cluster_claims(cluster: ClusterLayout) -> Iterator[Claim]:
    ranges = {"control_plane": cluster.control_plane}
    for field, given in (("pods", cluster.pods), ("services", cluster.services)):
        if not cluster.spec.subnet:
            ranges[field] = cluster.subnet.secondary_ranges[given or ""]
        elif given and "/" in given and not is_size(given):
            ranges[field] = given
    if not cluster.spec.subnet:
        ranges["nodes"] = cluster.subnet.cidr
    for field, cidr in ranges.items():
        if cidr:
            what = f"the {field.replace('_', ' ').removesuffix('s')} range of cluster {cluster.key}"
            yield Claim.of(ROOT / "clusters" / cluster.key / "ranges" / field, what, cidr)


def _gpu_claims(cluster: ClusterLayout) -> list[Claim]:
    at = ROOT / "clusters" / cluster.key / "ranges" / "gpu"
    return [
        Claim.of(nic_at, f"the range of GPU NIC {nic.name} in cluster {cluster.key}", nic.cidr)
        for nic_at, nic in at.each(cluster.gpu_nics)
    ]
