"""What every project holds before anything is deployed."""

import re
import zlib

from .calls import last, segment

COMPUTE = "https://www.googleapis.com/compute/v1/"
FIRST_PROJECT_NUMBER = 123456789012
ALWAYS_ENABLED = ("serviceusage", "cloudresourcemanager", "cloudbilling")
ZONES = {"us-central1": "abcf", "us-east1": "bcd", "europe-west1": "bcd"}
GKE_VERSIONS = {
    "RAPID": "1.33.4-gke.1000",
    "REGULAR": "1.32.8-gke.1000",
    "STABLE": "1.31.12-gke.1000",
}
# Any region works, but only these are listed.
REGIONS = [
    f"{area}{number}"
    for area, numbers in {
        "us-central": "1",
        "us-east": "145",
        "us-south": "1",
        "us-west": "1234",
        "europe-north": "1",
        "europe-west": "1234689",
        "asia-east": "12",
        "asia-northeast": "123",
        "asia-south": "12",
        "asia-southeast": "12",
        "australia-southeast": "12",
        "northamerica-northeast": "12",
        "southamerica-east": "1",
    }.items()
    for number in numbers
]
# The node account that each reference case with this existing network takes for granted.
ACCOUNT_BY_NETWORK = {"broker": "broker", "corp-vpc": "gpu-nodes", "stream": "stream"}


def with_assumed_accounts(existing):
    return existing | {
        f"projects/acme-prod/serviceAccounts/{account}@acme-prod.iam.gserviceaccount.com": {}
        for network, account in ACCOUNT_BY_NETWORK.items()
        if f"projects/acme-prod/global/networks/{network}" in existing
    }


def region_of(location):
    return "-".join(location.split("-")[:2])


def zones_of(region):
    return [f"{region}-{letter}" for letter in ZONES.get(region, "abc")]


def is_zone(name):
    return name in zones_of(region_of(name))


def automatic_subnet(state, path):
    project, region = segment(path, "projects"), segment(path, "regions")
    network = f"projects/{project}/global/networks/{last(path)}"
    if not (state.find(network) or {}).get("autoCreateSubnetworks"):
        return None
    return {
        "network": COMPUTE + network,
        "region": f"{COMPUTE}projects/{project}/regions/{region}",
        "ipCidrRange": f"10.{128 + zlib.crc32(region.encode()) % 128}.0.0/20",
    }


def find(state, path):
    """The object that Google itself provides at this path, if any."""
    name, found = last(path), None
    match path.split("/")[2:]:
        case ["global", "networks", "default"]:
            found = {"autoCreateSubnetworks": True}
        case ["regions", _, "subnetworks", _]:
            found = automatic_subnet(state, path)
        case ["zones", zone] if is_zone(zone):
            region = f"projects/{segment(path, 'projects')}/regions/{region_of(zone)}"
            found = {"status": "UP", "region": COMPUTE + region}
        case ["global", "networkProfiles", _] if is_zone(name.removesuffix("-vpc-roce")):
            found = {}
        case ["serviceAccounts", email] if re.match(r"\d+-compute@", email):
            return {"name": path, "email": email, "uniqueId": "1"}
    return None if found is None else {"name": name, "selfLink": COMPUTE + path, **found}
