"""GKE: changing clusters and node pools in place."""

from .calls import handles, not_played
from .container import CLUSTERS, DONE, POOLS, complete_cluster, complete_pool, version_for
from .discovery import fields
from .documents import dig, merge, put

BY_IP = "controlPlaneEndpointsConfig.ipEndpointsConfig"
# Where a request's field goes, when the schemas do not have it under the same name.
CLUSTER_FIELDS = {
    "clusterAutoscaling": "autoscaling",
    "masterVersion": "currentMasterVersion",
    "nodeVersion": "currentNodeVersion",
    "masterAuthorizedNetworksConfig": f"{BY_IP}.authorizedNetworksConfig",
    "autopilotWorkloadPolicyConfig": "autopilot.workloadPolicyConfig",
    "gcfsConfig": "nodePoolDefaults.nodeConfigDefaults.gcfsConfig",
    "nodePoolLoggingConfig": "nodePoolDefaults.nodeConfigDefaults.loggingConfig",
    "nodePoolAutoConfigNetworkTags": "nodePoolAutoConfig.networkTags",
    "stackType": "ipAllocationPolicy.stackType",
    "additionalPodRangesConfig": "ipAllocationPolicy.additionalPodRangesConfig",
    "enabled": "legacyAbac.enabled",
}
SWITCHES = {
    "intraNodeVisibilityConfig": "networkConfig.enableIntraNodeVisibility",
    "l4ilbSubsettingConfig": "networkConfig.enableL4ilbSubsetting",
}
PATCHED = (
    "addonsConfig",
    "controlPlaneEndpointsConfig",
    "privateClusterConfig",
    "loggingConfig",
    "monitoringConfig",
)
POOL_FIELDS = {"nodeVersion": "version", "nodeCount": "nodesPerZone"}
POOL_WRAPPERS = {"labels": "labels", "resourceLabels": "labels", "tags": "tags", "taints": "taints"}
ADDRESSING = ("name", "projectId", "zone", "clusterId", "nodePoolId", "labelFingerprint", "etag")


def place(field, renamed, **schemas_by_prefix):
    if field in renamed:
        return renamed[field]
    for prefix, schema in schemas_by_prefix.items():
        if field in fields("container", schema):
            return field if prefix == "top" else f"{prefix}.{field}"
    raise not_played(f"an update of {field}")


def changes(request):
    for key, value in merge({}, request).items():
        name = key.removeprefix("desired")
        if (field := name[0].lower() + name[1:]) not in ADDRESSING:
            yield field, value


def change_pool(state, path, request):
    pool = state.get(path)
    for field, value in changes(request):
        if field in POOL_WRAPPERS:
            pool["config"].pop(field, None)
            merge(pool["config"], {field: value.get(POOL_WRAPPERS[field])})
        elif field == "nodeNetworkConfig":
            merge(pool["networkConfig"], value)
        elif value != "":
            field = {"nodePoolAutoscaling": "autoscaling"}.get(field, field)
            value = int(value) if field == "diskSizeGb" else value
            put(pool, place(field, POOL_FIELDS, top="NodePool", config="NodeConfig"), value)
    complete_pool(state, path)
    return DONE


@handles(POOLS, "update setAutoscaling setManagement setSize")
def update_pool(state, call):
    size = {"nodeCount": 0} if call.verb == "setSize" else {}
    return change_pool(state, call.path, {**size, **call.body})


@handles(
    CLUSTERS,
    "update setAddons setLegacyAbac setLocations setLogging setMonitoring"
    " setMaintenancePolicy setNetworkPolicy setResourceLabels",
)
def update_cluster(state, call):
    cluster, request = state.get(call.path), call.body.get("update", call.body)
    if pool := request.get("desiredNodePoolId"):
        return change_pool(state, f"{call.path}/nodePools/{pool}", request)
    if cleared := {
        "setResourceLabels": "resourceLabels",
        "setMaintenancePolicy": "maintenancePolicy",
    }.get(call.verb):
        cluster.pop(cleared, None)
    for field, value in changes(request):
        if field in SWITCHES:
            put(cluster, SWITCHES[field], value.get("enabled", False))
            continue
        target = place(field, CLUSTER_FIELDS, top="Cluster", networkConfig="NetworkConfig")
        if field == "masterVersion":
            value = version_for(value, cluster[target])
        put(
            cluster, target, patched(cluster.get(target, {}), value) if target in PATCHED else value
        )
    complete_cluster(state, call.path)
    return DONE


def patched(current, wanted):
    """Each part that the request names is replaced, and the other parts stay."""
    by_ip = {**dig(current, "ipEndpointsConfig", {}), **dig(wanted, "ipEndpointsConfig", {})}
    return merge({}, {**current, **wanted, "ipEndpointsConfig": by_ip or None})
