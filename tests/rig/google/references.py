"""What each object refers to. No call may leave a reference dangling."""

import re

from .assumed import region_of
from .calls import Refusal, parent, segment
from .documents import dig

PEERING = "peerings/servicenetworking-googleapis-com"


def resolve(link, collection=""):
    """The API path of a URL, of a partial path, or of a bare name in a collection."""
    if not link:
        return None
    found = re.search(r"projects/.*", link)
    return found[0] if found else f"{collection}/{link.rpartition('/')[2]}"


def network_path(link, project):
    return resolve(link, f"projects/{project}/global/networks")


def account_path(email):
    """None for Google's own accounts, which no one creates."""
    found = re.fullmatch(r"(?!service-\d+@).+@(.+)\.iam\.gserviceaccount\.com", email or "")
    return found and f"projects/{found[1]}/serviceAccounts/{email}"


def of_cluster(path, cluster):
    subnet = dig(cluster, "networkConfig.subnetwork")
    yield from (dig(cluster, "networkConfig.network"), subnet)
    yield account_path(dig(cluster, "autoscaling.autoprovisioningNodePoolDefaults.serviceAccount"))
    for use in ("cluster", "services"):
        if name := dig(cluster, f"ipAllocationPolicy.{use}SecondaryRangeName"):
            yield f"{subnet}/ranges/{name}"


def of_node_pool(path, pool):
    project = segment(path, "projects")
    region = f"projects/{project}/regions/{region_of(segment(path, 'locations'))}"
    yield account_path(dig(pool, "config.serviceAccount"))
    yield resolve(dig(pool, "placementPolicy.policyName"), f"{region}/resourcePolicies")
    if (name := dig(pool, "networkConfig.podRange")) and not dig(
        pool, "networkConfig.createPodRange"
    ):
        yield f"{dig(pool, 'networkConfig.subnetwork')}/ranges/{name}"
    for nic in dig(pool, "networkConfig.additionalNodeNetworkConfigs", []):
        yield network_path(nic.get("network"), project)
        yield resolve(nic.get("subnetwork"), f"{region}/subnetworks")


def of_compute_object(path, document):
    for part in (document, *document.get("networkInterfaces", []), *document.get("disks", [])):
        for key in ("network", "subnetwork", "networkProfile", "source"):
            yield resolve(part.get(key))
    yield from map(resolve, document.get("resourcePolicies", []))
    yield from (account_path(each["email"]) for each in document.get("serviceAccounts", []))
    for nat in document.get("nats", []):
        yield from map(resolve, nat.get("natIps") or [])
        yield from (resolve(subnet["name"]) for subnet in nat.get("subnetworks") or [])


def of_database(path, instance):
    if network := resolve(dig(instance, "settings.ipConfiguration.privateNetwork")):
        yield from (network, f"{network}/{PEERING}")
        addresses = f"{parent(network)}/addresses"
        yield resolve(dig(instance, "settings.ipConfiguration.allocatedIpRange"), addresses)


def of_file_share(path, instance):
    for each in instance.get("networks", []):
        network = network_path(each["network"], segment(path, "projects"))
        yield network
        if each.get("connectMode") == "PRIVATE_SERVICE_ACCESS":
            yield f"{network}/{PEERING}"


def of_feature(path, feature):
    yield resolve(dig(feature, "spec.multiclusteringress.configMembership"))
    yield from (name for name, spec in feature.get("membershipSpecs", {}).items() if spec)


def of_object(path, document):
    match path.split("/")[2:]:
        case ["locations", _, "clusters", _]:
            return of_cluster(path, document)
        case ["locations", _, "clusters", _, "nodePools", _]:
            return of_node_pool(path, document)
        case ["locations", _, "instances", _]:
            return of_file_share(path, document)
        case ["locations", _, "features", _]:
            return of_feature(path, document)
        case ["instances", _]:
            return of_database(path, document)
        case ["global", _, _] | ["regions" | "zones", _, _, _]:
            return of_compute_object(path, document)
    return ()


def all_references(state):
    return {
        (user, used): state.find(used) is not None
        for user, document in state.objects.items()
        for used in of_object(user, document)
        if used
    }


def check(state, before):
    """Refuse a change that broke a reference, or added a broken one."""
    for (user, used), exists in all_references(state).items():
        if exists:
            continue
        if (user, used) not in before:
            raise Refusal(f"The resource '{used}', which '{user}' needs, was not found.")
        if before[user, used]:
            message = f"The resource '{used}' is already being used by '{user}'"
            raise Refusal(message, reason="resourceInUseByAnotherResource")
