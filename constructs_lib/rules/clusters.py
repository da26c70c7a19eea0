"""Clusters"""

from constructs_lib.layout.cluster import ClusterLayout
from constructs_lib.layout.names import is_zone
from constructs_lib.rules.paths import At, explicit
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import each_cluster, each_existing_cluster
from constructs_lib.rules.syntax import PROJECT, fits
from constructs_lib.rules.versions import GKE_VERSION
from constructs_lib.rules.wording import nearest
from constructs_lib.spec import ExistingClusterSpec, MonitoringSpec
from constructs_lib.text import is_token

_COMPONENTS = {
    *("SYSTEM_COMPONENTS", "APISERVER", "SCHEDULER", "CONTROLLER_MANAGER", "STORAGE", "HPA", "POD"),
    *("DAEMONSET", "DEPLOYMENT", "STATEFULSET", "CADVISOR", "KUBELET", "DCGM", "JOBSET"),
}


@rule(each_cluster, required=True)
def autopilot(at: At, cluster: ClusterLayout) -> Findings:
    """An Autopilot cluster is regional, and is given no setting that Autopilot decides."""
    spec = cluster.spec
    if not spec.autopilot:
        return
    if is_zone(cluster.location):
        yield at / "location", "An Autopilot cluster is regional.", f"Use {cluster.region}."
    decided = explicit(
        at, spec, "pools", "dataplane", "auto_provisioning", "max_pods", "autoscaling_profile"
    )
    decided += explicit(
        at / "addons", spec.addons, "http_load_balancing", "dns_cache", "config_connector"
    )
    if spec.monitoring is False:
        decided.append(at / "monitoring")
    elif isinstance(spec.monitoring, MonitoringSpec):
        decided += explicit(at / "monitoring", spec.monitoring, "prometheus")
    if spec.channel == "UNSPECIFIED":
        decided.append(at / "channel")
    for field in decided:
        yield field, "Autopilot does not allow this setting.", "Remove it, or turn Autopilot off."


@rule(each_cluster)
def gke_version(at: At, cluster: ClusterLayout) -> Findings:
    """A version is `1.X`, `1.X.Y`, `1.X.Y-gke.N` or `latest`."""
    version = cluster.spec.version
    if version and not fits(f"{GKE_VERSION}|latest", version):
        fix = "Write it like 1.33 or 1.33.4-gke.1000, or leave it to the channel."
        yield at / "version", "GKE has no version of this form.", fix


@rule(each_cluster)
def system_pool(at: At, cluster: ClusterLayout) -> Findings:
    """Some pool without GPUs or a repelling taint always has a node, for DNS and the like."""
    spec, pools = cluster.spec, cluster.pools.values()
    if spec.autopilot or spec.auto_provisioning or any(pool.runs_system_pods for pool in pools):
        return
    if any(is_token(taint) for pool in pools for taint in pool.spec.taints):
        return
    yield (
        at / "pools",
        "Every pool is tainted, has GPUs or may be empty, so cluster DNS has nowhere to run.",
        "Keep one pool without GPUs and taints at a minimum of 1 node or more.",
    )


@rule(each_cluster, warns=True)
def max_pods(at: At, cluster: ClusterLayout) -> Findings:
    """A node holds from 8 to 256 pods."""
    given = {at / "pools" / key: pool.max_pods for key, pool in cluster.spec.pools.items()}
    for owner, pods in {at: cluster.spec.max_pods, **given}.items():
        if pods and not 8 <= pods <= 256:
            why = "GKE is known to take from 8 to 256 pods for each node."
            yield owner / "max_pods", why, f"Use {min(max(pods, 8), 256)}."


@rule(each_cluster)
def monitoring_components(at: At, cluster: ClusterLayout) -> Findings:
    """Monitoring components are GKE's, and `SYSTEM_COMPONENTS` is among them."""
    monitoring = cluster.spec.monitoring
    components = monitoring.components if isinstance(monitoring, MonitoringSpec) else []
    for item, name in (at / "monitoring" / "components").each(components):
        if name not in _COMPONENTS:
            yield item, "GKE has no such component.", nearest(name, _COMPONENTS)
    if components and "SYSTEM_COMPONENTS" not in components:
        why = "All other metrics depend on the system's."
        yield at / "monitoring" / "components", why, "Add SYSTEM_COMPONENTS."


@rule(each_cluster)
def rbac_group(at: At, cluster: ClusterLayout) -> Findings:
    """The group for RBAC is called `gke-security-groups`."""
    group = cluster.spec.rbac_group
    if group and not fits(r"gke-security-groups@[-\w.]+", group):
        fix = f"Use gke-security-groups@{group.partition('@')[2] or 'YOUR_DOMAIN'}."
        yield at / "rbac_group", "GKE takes only a group of one fixed name.", fix


@rule(each_cluster)
def oauth_scope(at: At, cluster: ClusterLayout) -> Findings:
    """A scope is a short name or a URL of Google's."""
    for item, scope in (at / "oauth_scopes").each(cluster.spec.oauth_scopes):
        if not fits(r"(https://www\.googleapis\.com/auth/)?[a-z][-\w.]*", scope):
            yield item, "This is no OAuth scope.", "Write it like cloud-platform."


@rule(each_existing_cluster, required=True)
def existing_cluster(at: At, spec: ExistingClusterSpec) -> Findings:
    """An existing cluster is named by exactly one of a full id and a kubeconfig, and is given
    only what goes with that one."""
    if bool(spec.id) == bool(spec.kubeconfig):
        why = "An existing cluster is reached by its GKE id or by a kubeconfig."
        yield at / "id", why, "Give exactly one of `id` and `kubeconfig`."
        return
    for field, kind in (("id", "clusters"), ("existing_membership", "memberships")):
        # A cluster's Workload Identity pool is named after its project's id, not its number.
        given, project = getattr(spec, field), PROJECT if field == "id" else rf"({PROJECT}|\d+)"
        if given and not fits(rf"projects/{project}/locations/[-a-z0-9]+/{kind}/[-a-z0-9]+", given):
            fix = f"Write it as projects/PROJECT_ID/locations/LOCATION/{kind}/NAME."
            yield at / field, "This is not a full resource name.", fix
    for unused in explicit(at, spec, "connection" if spec.kubeconfig else "context"):
        way = "a kubeconfig" if spec.kubeconfig else "its id"
        yield unused, f"This has no effect on a cluster that is reached by {way}.", "Remove it."


@rule(each_existing_cluster, required=True)
def needs_gke(at: At, spec: ExistingClusterSpec) -> Findings:
    """A cluster that is reached by a kubeconfig has no Workload Identity, and gets from the fleet
    only what its `existing_membership` allows."""
    if spec.id or not spec.kubeconfig:
        return
    identities = [at / "identities" / key for key in spec.identities]
    for key, job in spec.jobs.items():
        identities += explicit(at / "jobs" / key, job, "roles", "account")
    for field in identities:
        why = "Workload Identity needs a GKE cluster, and a kubeconfig does not say which it is."
        yield field, why, "Name the cluster by `id`, or remove this."
    sync = spec.config_sync
    if sync and not spec.existing_membership:
        why = "This needs the fleet, and a cluster that is reached by a kubeconfig cannot join it."
        fix = "Register the cluster yourself, and give its `existing_membership`."
        if not sync.release:
            by_manifest = "Install from the release manifest, by giving its sha256."
            yield at / "config_sync" / "release", f"Without a release: {why}", by_manifest
        if sync.policy_controller:
            yield at / "config_sync" / "policy_controller", why, fix
        if sync.auth == "gcpserviceaccount":
            yield at / "config_sync" / "auth", why, fix
