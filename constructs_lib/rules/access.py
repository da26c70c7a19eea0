"""Reaching the control plane"""

from posixpath import normpath

from constructs_lib.layout.cluster import ClusterLayout
from constructs_lib.layout.workloads import GIT_SECRET_KEYS
from constructs_lib.rules.addresses import is_internal, parse
from constructs_lib.rules.paths import At, explicit
from constructs_lib.rules.ranges import authorized_ranges
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import Site, each_cluster, once
from constructs_lib.rules.syntax import repeats
from constructs_lib.text import is_token

_MOST_AUTHORIZED = 50


def _holds_objects(cluster: ClusterLayout) -> bool:
    """Whether Terraform itself must reach the Kubernetes API."""
    spec, sync, fleet = cluster.spec, cluster.spec.config_sync, cluster.platform.fleet
    return any(
        (
            *(spec.identities, spec.manifests, spec.jobs, spec.build_info),
            sync and (sync.release or (sync.auth in GIT_SECRET_KEYS and not sync.existing_secret)),
            spec.kubeconfig.admin_token,
            cluster.daemonsets,
            fleet and fleet.ingresses and fleet.config_cluster == cluster.key,
        )
    )


def _has_no_route(cluster: ClusterLayout) -> bool:
    connection = cluster.spec.connection
    stated = connection.route in ("vpc", "dns") or connection.proxy_url
    return not stated and _holds_objects(cluster)


def _external(at: At, cluster: ClusterLayout) -> list[At]:
    if cluster.spec.authorized_networks == "anywhere":
        return [at / "authorized_networks"]
    return [
        item
        for item, text in authorized_ranges(at, cluster)
        if is_token(text) or ((block := parse(text)) and not is_internal(block))
    ]


@rule(each_cluster, required=True)
def needs_private_nodes(at: At, cluster: ClusterLayout) -> Findings:
    """A private endpoint, the route to it, a control plane range and webhook ports go with
    private nodes."""
    spec = cluster.spec
    if not spec.private_nodes:
        fields = explicit(at, spec, "private_endpoint")
        fields += explicit(at / "ranges", spec.ranges, "control_plane")
        fields += explicit(at, spec, "webhook_ports") if spec.webhook_ports else []
        fields += [at / "connection" / "route"] if spec.connection.route == "vpc" else []
        for field in fields:
            yield field, "This needs private nodes.", "Remove it, or make the nodes private."


@rule(each_cluster)
def private_endpoint_access(at: At, cluster: ClusterLayout) -> Findings:
    """A private endpoint authorizes internal ranges only."""
    for item in _external(at, cluster) if cluster.spec.private_endpoint else ():
        why = "The API has no public address, so GKE refuses to authorize external ranges."
        yield item, why, "List only internal ranges, or make the endpoint public."


@rule(each_cluster)
def authorized_network_count(at: At, cluster: ClusterLayout) -> Findings:
    """At most 50 networks are authorized."""
    if (count := len(list(authorized_ranges(at, cluster)))) > _MOST_AUTHORIZED:
        why = f"This lists {count} ranges, and the API takes {_MOST_AUTHORIZED}."
        yield at / "authorized_networks", why, "Merge ranges into larger ones."


@rule(each_cluster)
def private_endpoint_route(at: At, cluster: ClusterLayout) -> Findings:
    """With a private endpoint and Kubernetes objects to apply, the way to the API is stated."""
    if not cluster.spec.private_endpoint:
        return
    fix = "Use the route `vpc` and deploy from inside the VPC, or the route `dns`, or a proxy."
    if cluster.spec.connection.route == "public":
        yield at / "connection" / "route", "The cluster has no public endpoint.", fix
    elif _has_no_route(cluster):
        why = "The endpoint is private, so Kubernetes objects time out from outside the VPC."
        yield at / "connection" / "route", why, fix


@rule(each_cluster, warns=True)
def locked_out(at: At, cluster: ClusterLayout) -> Findings:
    """A public endpoint admits whoever applies the Kubernetes objects."""
    if not cluster.spec.private_endpoint and _has_no_route(cluster) and not _external(at, cluster):
        yield (
            at / "authorized_networks",
            "No external range may reach the API, so Kubernetes objects time out from outside.",
            "Authorize the range that you deploy from. If you deploy from inside the VPC or by "
            "the DNS endpoint, say so in `connection.route`, or switch this rule off.",
        )


@rule(once)
def kubeconfig_file(site: Site) -> Findings:
    """Each cluster writes its kubeconfig to a file of its own."""
    files = ((cluster.spec.kubeconfig.file, at) for at, cluster in each_cluster(site))
    for first, at in repeats((normpath(file), at) for file, at in files if file):
        yield at / "kubeconfig" / "file", f"{first} writes this file too.", "Use another path."
