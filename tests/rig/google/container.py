"""GKE: creating, reading and deleting clusters and node pools."""

import re

from . import fleet, projects
from .assumed import COMPUTE, GKE_VERSIONS, is_zone, region_of, zones_of
from .calls import Refusal, handles, last, parent, segment
from .documents import dig, fill
from .node_defaults import complete_config
from .references import network_path, resolve

CLUSTERS = "container.projects.locations.clusters"
POOLS = f"{CLUSTERS}.nodePools"
DONE = {"name": "done", "status": "DONE"}
CLUSTER_DEFAULTS = {
    "status": "RUNNING",
    "legacyAbac": {},
    "addonsConfig": {},
    "labelFingerprint": "a9dc16a7",
    "releaseChannel": {"channel": "REGULAR"},
    "shieldedNodes": {"enabled": True},
    "defaultMaxPodsConstraint": {"maxPodsPerNode": "110"},
    "autoscaling": {"autoscalingProfile": "BALANCED"},
    "loggingService": "logging.googleapis.com/kubernetes",
    "monitoringService": "monitoring.googleapis.com/kubernetes",
    "controlPlaneEndpointsConfig": {"ipEndpointsConfig": {"enabled": True}},
}


def version_for(wanted, default):
    """The newest version on offer that starts as asked. An exact one is taken as it is."""
    if not wanted or wanted == "-":
        return default
    offered = [
        each for each in GKE_VERSIONS.values() if wanted == "latest" or each.startswith(wanted)
    ]
    return offered[0] if offered else wanted


def complete_network(state, path, cluster):
    project, region = segment(path, "projects"), region_of(segment(path, "locations"))
    network = network_path(cluster.get("network") or "default", project)
    subnets = f"projects/{segment(network, 'projects')}/regions/{region}/subnetworks"
    subnet = resolve(cluster.get("subnetwork") or last(network), subnets)
    fill(cluster, {"networkConfig": {"network": network, "subnetwork": subnet}})
    policy = fill(cluster, {"ipAllocationPolicy": {"useIpAliases": True}})["ipAllocationPolicy"]
    for use, chosen in (("cluster", "10.96.0.0/14"), ("services", "34.118.224.0/20")):
        named = state.find(f"{subnet}/ranges/{policy.get(f'{use}SecondaryRangeName')}") or {}
        fill(policy, {f"{use}Ipv4CidrBlock": named.get("ipCidrRange", chosen)})
        cluster[f"{use}Ipv4Cidr"] = policy[f"{use}Ipv4CidrBlock"]


def complete_endpoints(state, path, cluster):
    """Every address of a control plane leads to its real API server, on loopback."""
    cluster["endpoint"] = address = state.clusters.endpoint(path)
    cluster["masterAuth"] = {"clusterCaCertificate": state.clusters.certificates.encoded_ca}
    public = dig(cluster, "controlPlaneEndpointsConfig.ipEndpointsConfig.enabled")
    by_ip = {"enablePublicEndpoint": public, "publicEndpoint": address, "privateEndpoint": address}
    endpoints = {"ipEndpointsConfig": by_ip, "dnsEndpointConfig": {"endpoint": address}}
    fill(cluster, {"controlPlaneEndpointsConfig": endpoints})


def complete_fleet(state, path, cluster):
    """A cluster that names a fleet is registered by GKE, in its own region."""
    if dig(cluster, "fleet.project") and not dig(cluster, "fleet.membership"):
        project = state.project_id(cluster["fleet"]["project"])
        region = region_of(segment(path, "locations"))
        membership = f"projects/{project}/locations/{region}/memberships/{last(path)}"
        link = {"resourceLink": f"//container.googleapis.com/{path}"}
        state.add(membership, {"endpoint": {"gkeCluster": link}})
        fleet.complete(state, membership)
        cluster["fleet"]["membership"] = f"//gkehub.googleapis.com/{membership}"


def complete_cluster(state, path):
    cluster, location = fill(state.get(path), CLUSTER_DEFAULTS), segment(path, "locations")
    default = GKE_VERSIONS.get(cluster["releaseChannel"]["channel"], GKE_VERSIONS["REGULAR"])
    version = version_for(cluster.get("initialClusterVersion"), default)
    fill(
        cluster,
        {
            "name": last(path),
            "location": location,
            "zone": location,
            "locations": [location] if is_zone(location) else zones_of(location)[:3],
            "selfLink": f"https://container.googleapis.com/v1/{path}",
            "currentMasterVersion": version,
            "currentNodeVersion": version,
        },
    )
    if dig(cluster, "autopilot.enabled"):
        pool = f"{segment(path, 'projects')}.svc.id.goog"
        fill(cluster, {"workloadIdentityConfig": {"workloadPool": pool}})
        fill(
            cluster["autoscaling"],
            {"autoprovisioningNodePoolDefaults": {"serviceAccount": "default"}},
        )
        cluster["autoscaling"]["enableNodeAutoprovisioning"] = True
    if pool := dig(cluster, "workloadIdentityConfig.workloadPool"):
        state.workload_pools.add(pool)
    complete_network(state, path, cluster)
    complete_endpoints(state, path, cluster)
    complete_fleet(state, path, cluster)


def complete_pool(state, path):
    pool, cluster = state.get(path), state.get(parent(path))
    private = dig(cluster, "networkConfig.defaultEnablePrivateNodes", False)
    fill(
        pool,
        {
            "name": last(path),
            "status": "RUNNING",
            "config": {},
            "locations": cluster["locations"],
            "maxPodsConstraint": cluster["defaultMaxPodsConstraint"],
            "upgradeSettings": {"strategy": "SURGE"},
            "networkConfig": {
                "subnetwork": cluster["networkConfig"]["subnetwork"],
                "enablePrivateNodes": private,
            },
            "nodesPerZone": pool.get("initialNodeCount", 0),
        },
    )
    pool.setdefault("management", {"autoRepair": True, "autoUpgrade": True})
    pool["version"] = version_for(pool.get("version"), cluster["currentMasterVersion"])
    complete_config(pool["config"])
    group = f"gke-{cluster['name']}-{pool['name']}-grp"
    zones = f"{COMPUTE}projects/{segment(path, 'projects')}/zones"
    pool["instanceGroupUrls"] = [
        f"{zones}/{zone}/instanceGroupManagers/{group}" for zone in pool["locations"]
    ]
    check_pool(pool, cluster)


def check_pool(pool, cluster):
    if dig(pool, "networkConfig.additionalNodeNetworkConfigs") and not dig(
        cluster, "networkConfig.enableMultiNetworking"
    ):
        raise Refusal("Additional node networks need a cluster with multi-networking.")
    if dig(pool, "config.workloadMetadataConfig.mode") == "GKE_METADATA" and not dig(
        cluster, "workloadIdentityConfig.workloadPool"
    ):
        raise Refusal("GKE_METADATA needs a cluster with Workload Identity.")


def checked_name(document):
    if not re.fullmatch(r"[a-z]([-a-z0-9]{0,38}[a-z0-9])?", document["name"]):
        raise Refusal(
            f"The name '{document['name']}' must be a DNS label of at most 40 characters."
        )
    return document["name"]


@handles(CLUSTERS, "create")
def create_cluster(state, call):
    cluster = state.create(call, checked_name(call.body["cluster"]), call.body["cluster"])
    if dig(cluster, "fleet.project"):
        projects.require_enabled(state, "gkehub", call)
    complete_cluster(state, call.path)
    pools = cluster.pop("nodePools", None)
    config = cluster.pop("nodeConfig", {})
    if not pools and not dig(cluster, "autopilot.enabled"):
        count = cluster.get("initialNodeCount")
        if not count:
            raise Refusal("Cluster.initial_node_count must be greater than zero.")
        pools = [{"name": "default-pool", "initialNodeCount": count, "config": config}]
    for pool in pools or []:
        path = f"{call.path}/nodePools/{checked_name(pool)}"
        state.add(path, pool)
        complete_pool(state, path)
    return DONE


@handles(CLUSTERS, "get")
def get_cluster(state, call):
    pools = list(state.children(f"{call.path}/nodePools").values())
    # GKE reports the first pool's settings as the cluster's own.
    first = {"nodeConfig": pools[0]["config"]} if pools else {}
    return {**state.get(call.path), "nodePools": pools, **first}


@handles(POOLS, "create")
def create_pool(state, call):
    state.create(call, checked_name(call.body["nodePool"]), call.body["nodePool"])
    complete_pool(state, call.path)
    return DONE


@handles(POOLS, "get")
def get_pool(state, call):
    return state.get(call.path)


@handles(POOLS, "list")
def list_pools(state, call):
    return {"nodePools": list(state.children(call.path).values())}


@handles(f"{CLUSTERS} {POOLS}", "delete")
def delete(state, call):
    state.objects.pop(resolve(dig(state.get(call.path), "fleet.membership")), None)
    state.remove(call.path)
    return DONE


def instance_groups(state):
    return [
        {
            "name": last(url),
            "selfLink": url,
            "targetSize": pool["nodesPerZone"],
            "instanceGroup": url.replace("GroupManagers", "Groups"),
        }
        for pool in state.objects.values()
        for url in pool.get("instanceGroupUrls", [])
    ]


@handles("compute.instanceGroupManagers", "get list")
def read_instance_groups(state, call):
    """The provider counts a pool's nodes through its instance groups."""
    found = [
        each
        for each in instance_groups(state)
        if f"{each['selfLink']}/".startswith(f"{COMPUTE}{call.path}/")
    ]
    if call.verb == "list":
        return {"items": found}
    return found[0] if found else state.get(call.path)


@handles("container.projects.locations.operations", "get")
def get_operation(state, call):
    return DONE


@handles("container.projects.locations", "getServerConfig")
def get_versions(state, call):
    versions = list(GKE_VERSIONS.values())
    return {
        "defaultClusterVersion": GKE_VERSIONS["REGULAR"],
        "validMasterVersions": versions,
        "validNodeVersions": versions,
        "channels": [
            {"channel": channel, "defaultVersion": version, "validVersions": versions[index:]}
            for index, (channel, version) in enumerate(GKE_VERSIONS.items())
        ],
    }
