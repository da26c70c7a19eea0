"""Regions and zones"""

from collections.abc import Iterator

from constructs_lib.layout.names import first_zone, is_zone, region_of
from constructs_lib.layout.services import REGIONAL_TIERS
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
from constructs_lib.rules.syntax import REGION, fits
from constructs_lib.rules.wording import nearest, one_of

_NUMBERS = {
    "africa-south": [1],
    "asia-east": [1, 2],
    "asia-northeast": [1, 2, 3],
    "asia-south": [1, 2],
    "asia-southeast": [1, 2, 3],
    "australia-southeast": [1, 2],
    "europe-central": [2],
    "europe-north": [1, 2],
    "europe-southwest": [1],
    "europe-west": [1, 2, 3, 4, 6, 8, 9, 10, 12],
    "me-central": [1, 2],
    "me-west": [1],
    "northamerica-northeast": [1, 2],
    "northamerica-south": [1],
    "southamerica-east": [1],
    "southamerica-west": [1],
    "us-central": [1],
    "us-east": [1, 4, 5],
    "us-south": [1],
    "us-west": [1, 2, 3, 4],
}
_ZONE_LETTERS = {f"{area}{n}": "abc" for area, numbers in _NUMBERS.items() for n in numbers} | {
    "us-central1": "abcf",
    "us-east1": "bcd",
    "europe-west1": "bcd",
}


def _zones_with_region(site: Site) -> Iterator[tuple[At, str, str]]:
    for at, cluster in each_cluster(site):
        yield from ((*zone, cluster.region) for zone in (at / "zones").each(cluster.spec.zones))
    for at, pool, cluster in each_pool(site):
        yield from ((*zone, cluster.region) for zone in (at / "zones").each(pool.spec.zones))
    for at, vm in each_vm(site):
        if vm.spec.zone:
            yield at / "zone", vm.spec.zone, vm.subnet.region


def _each_place(site: Site) -> Iterator[tuple[At, str, bool]]:
    """With whether it must be a zone, rather than a region."""
    yield ROOT / "region", site.platform.region, False
    for key, subnet in site.platform.network.subnets.items():
        if subnet.region:
            yield ROOT / "network" / "subnets" / key / "region", subnet.region, False
    for at, cluster in each_cluster(site):
        if cluster.spec.location:
            yield at / "location", cluster.location, is_zone(cluster.location)
    for at, server in each_postgres(site):
        if server.spec.zone:
            yield at / "zone", server.spec.zone, True
    for at, share in each_filestore(site):
        if share.spec.location:
            yield at / "location", share.location, share.spec.tier not in REGIONAL_TIERS
    yield from ((at, zone, True) for at, zone, _ in _zones_with_region(site))


def _well_formed(place: str, zonal: bool) -> bool:
    return fits(REGION + "-[a-z]" * zonal, place)


@rule(_each_place)
def location(at: At, place: str, zonal: bool) -> Findings:
    """A zone is written where a zone belongs, and a region where a region does."""
    if _well_formed(place, zonal):
        return
    region = region_of(place)
    if fits(REGION, region):
        fix = f"Use {first_zone(region) if zonal else region}."
    else:
        known = map(first_zone, _ZONE_LETTERS) if zonal else _ZONE_LETTERS
        fix = nearest(place.lower(), known, f"Write it like us-central1{'-a' * zonal}.")
    yield at, f"This must be a {'zone' if zonal else 'region'}.", fix


@rule(_each_place, warns=True)
def unknown_location(at: At, place: str, zonal: bool) -> Findings:
    """Regions and zones are among those known to this release."""
    region = region_of(place)
    if not _well_formed(place, zonal):
        return
    if region not in _ZONE_LETTERS:
        fix = nearest(region, _ZONE_LETTERS, "Check it with `gcloud compute regions list`.")
        yield at, f"No region {region} is known here, though it may be new.", fix
    elif zonal and place[-1] not in _ZONE_LETTERS[region]:
        zones = one_of(f"{region}-{letter}" for letter in _ZONE_LETTERS[region])
        yield at, "No such zone is known here, though it may be new.", f"Use {zones}."


@rule(_zones_with_region)
def zone_outside_region(at: At, zone: str, region: str) -> Findings:
    """Nodes run in their cluster's region, and a VM in its subnet's."""
    if _well_formed(zone, True) and fits(REGION, region) and region_of(zone) != region:
        why = f"This zone is not in {region}, where the subnet is."
        yield at, why, f"Use a zone of that region, such as {first_zone(region)}."


@rule(once)
def subnet_region(site: Site) -> Findings:
    """A cluster's subnet is in the cluster's region."""
    for at, cluster in each_cluster(site):
        region = cluster.subnet.region
        if cluster.spec.subnet in site.platform.network.subnets and region != cluster.region:
            why = f"This subnet is in {region}, and the cluster in {cluster.region}."
            yield at / "subnet", why, f"Set the subnet's region to {cluster.region}."
