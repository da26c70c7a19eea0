"""Who can do or reach more after the change: new openings, and guards that are gone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from gkesmith.review.findings import Finding, Group
from gkesmith.review.manifests import object_of
from gkesmith.review.plan import Change, Plan
from gkesmith.review.protection import prevents_destroy, protection_flags
from gkesmith.review.values import Json, every, first, is_on, range_within
from gkesmith.review.wording import code, codes, value

ANYWHERE = "0.0.0.0/0"
ALL_PORTS = range(65536)
CLIENT_CERTIFICATES = "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
# By resource type: an attribute, and the values with which it guards something.
GUARDS: dict[str, dict[str, tuple[Any, ...]]] = {
    "google_container_cluster": {
        "private_cluster_config.enable_private_nodes": (True,),
        "network_policy.enabled": (True,),
        "enable_shielded_nodes": (True, None),
        "enable_legacy_abac": (False, None),
    },
    "google_container_node_pool": {
        "network_config.enable_private_nodes": (True, None),
        "node_config.shielded_instance_config.enable_secure_boot": (True,),
        "node_config.workload_metadata_config.mode": ("GKE_METADATA",),
    },
    "google_sql_database_instance": {
        "settings.ip_configuration.ssl_mode": (CLIENT_CERTIFICATES,),
        "settings.backup_configuration.enabled": (True,),
        "settings.backup_configuration.point_in_time_recovery_enabled": (True,),
    },
}


@dataclass(frozen=True)
class Opening:
    text: str
    what: Any
    source: Any = None
    ports: range = ALL_PORTS
    target: Any = None
    where: str = ""
    """Openings that share this are told in one line."""

    def covers(self, other: "Opening") -> bool:
        return (
            self.what in (other.what, "all")
            and self.target in (other.target, None)
            and (self.source == other.source or range_within(other.source, self.source))
            and self.ports.start <= other.ports.start
            and self.ports.stop >= other.ports.stop
        )


def _plain(text: str, *identity: Any) -> Opening:
    return Opening(text, identity or text)


def _ports(text: Any) -> range:
    low, _, high = str(text).partition("-")
    known = f"{low}{high}".isdecimal() and low
    return range(int(low), int(high or low) + 1) if known else ALL_PORTS


def _firewall(config: Json, action: str) -> Iterator[Opening]:
    if is_on(config.get("disabled")):
        return
    outward = config.get("direction") == "EGRESS"
    peers = ("source_ranges", "source_tags", "source_service_accounts")
    sources = [
        x for key in (("destination_ranges",) if outward else peers) for x in every(config, key)
    ]
    targets = every(config, "target_tags") + every(config, "target_service_accounts")
    for rule in every(config, action):
        protocol = first(rule, "protocol")
        for source in sources or [ANYWHERE]:
            for ports in every(rule, "ports") or [None]:
                for target in targets or [None]:
                    text = value(f"{protocol}:{ports}" if ports else protocol)
                    where = f" {'to' if outward else 'from'} {value(source)} on "
                    where += value(target) if target else "every VM"
                    what = "all" if protocol == "all" and not outward else (protocol, outward)
                    yield Opening(text, what, source, _ports(ports), target, where)


def _cluster(config: Json) -> Iterator[Opening]:
    if not is_on(first(config, "private_cluster_config.enable_private_endpoint")):
        yield _plain("a public endpoint for the Kubernetes API")
    endpoints = "control_plane_endpoints_config.dns_endpoint_config"
    if is_on(first(config, f"{endpoints}.allow_external_traffic")):
        yield _plain("a DNS endpoint for the Kubernetes API, which IAM alone guards")
    limit = first(config, "master_authorized_networks_config")
    if is_on(first(limit, "gcp_public_cidrs_access_enabled")):
        yield _plain("the Kubernetes API from Google Cloud's public addresses")
    for source in [ANYWHERE] if limit is None else every(limit, "cidr_blocks.cidr_block"):
        yield Opening(f"the Kubernetes API from {value(source)}", "api", source)


def _database(config: Json) -> Iterator[Opening]:
    addresses = first(config, "settings.ip_configuration")
    if is_on(first(addresses, "ipv4_enabled", True)):
        yield _plain("a public address")
    for source in every(addresses, "authorized_networks.value"):
        yield Opening(f"connections from {value(source)}", "sql", source)
    if first(addresses, "ssl_mode") not in ("ENCRYPTED_ONLY", CLIENT_CERTIFICATES):
        yield _plain("connections without TLS")


def _binding(role: Any, subjects: list[Any], scope: str) -> Iterator[Opening]:
    for subject in subjects:
        who = "/".join(map(str, every(subject, "namespace") + every(subject, "name")))
        text = f"the Kubernetes role {value(role)} for {value(who)} {scope}"
        yield _plain(text, role, who, first(subject, "kind"), scope)


def _manifest(content: Json | None) -> Iterator[Opening]:
    kind, namespace = first(content, "kind"), first(content, "metadata.namespace", "default")
    scope = "in the whole cluster" if str(kind).startswith("Cluster") else f"in {value(namespace)}"
    if kind in ("RoleBinding", "ClusterRoleBinding"):
        yield from _binding(first(content, "roleRef.name"), every(content, "subjects"), scope)
    for rule in every(content, "rules") if kind in ("Role", "ClusterRole") else ():
        for resource in every(rule, "resources"):
            yield from (_plain(f"{value(x)} on {value(resource)}") for x in every(rule, "verbs"))
    is_balancer = kind == "Service" and first(content, "spec.type") == "LoadBalancer"
    if is_balancer or kind in ("Ingress", "Gateway", "MultiClusterIngress"):
        yield _plain("a load balancer, public unless it says otherwise")
    for source in every(content, "spec.loadBalancerSourceRanges") or [ANYWHERE] * is_balancer:
        yield Opening(f"its traffic from {value(source)}", "balancer", source)


def _openings(type_: str, config: Json) -> Iterator[Opening]:
    match type_:
        case "google_compute_firewall":
            yield from _firewall(config, "allow")
        case "google_container_cluster":
            yield from _cluster(config)
        case "google_sql_database_instance":
            yield from _database(config)
        case "kubectl_manifest":
            yield from _manifest(object_of(config))
        case "kubernetes_cluster_role_binding":
            role, subjects = first(config, "role_ref.name"), every(config, "subject")
            yield from _binding(role, subjects, "in the whole cluster")
        case "google_compute_instance":
            if every(config, "network_interface.access_config"):
                yield _plain("a public address")
            for key in str(first(config, "metadata.ssh-keys", "")).splitlines():
                yield _plain(f"an SSH key for {value(key.partition(':')[0])}", key)
        case "google_filestore_instance":
            for source in every(config, "file_shares.nfs_export_options.ip_ranges") or [ANYWHERE]:
                text = "its whole VPC" if source == ANYWHERE else value(source)
                yield Opening(f"mounts from {text}", "nfs", source)
        case _ if type_.endswith(("_iam_member", "_iam_binding")):
            role, place = (
                config.get("role"),
                config.get("service_account_id", config.get("project")),
            )
            for member in every(config, "member") + every(config, "members"):
                text = f"{value(role)} for {value(str(member))}"
                yield Opening(
                    text, (role, member, place), target=first(config, "condition.expression")
                )


def _lifted(plan: Plan, change: Change) -> Iterator[str]:
    old, new = change.old, change.new
    was_prevented = prevents_destroy(plan.base.stack.resources[str(change.old_address)])
    is_prevented = prevents_destroy(plan.stack.resources[change.address])
    flags = ["prevent_destroy"] * (was_prevented and not is_prevented)
    kept = protection_flags(change.type, new)
    if flags := flags + [x for x in protection_flags(change.type, old) if x not in kept]:
        yield codes(flags, len(flags))
    for path, guarding in GUARDS.get(change.type, {}).items():
        if first(old, path) in guarding and first(new, path) not in guarding:
            yield f"{code(path)}: {value(first(old, path))} → {value(first(new, path))}"


def _beyond(new: Iterable[Opening], old: Iterable[Opening]) -> list[str]:
    known, lines = list(old), defaultdict(list)
    for each in new:
        if not any(other.covers(each) for other in known):
            lines[each.where, "" if each.where else each.text].append(each.text)
    return [", ".join(dict.fromkeys(texts)) + where for (where, _), texts in lines.items()]


def _opened(change: Change) -> Iterator[str]:
    old, new = change.old, change.new
    if change.action != "delete":
        before = _openings(change.type, old) if change.old_address else ()
        yield from _beyond(_openings(change.type, new), before)
    if change.type == "google_compute_firewall":
        for text in _beyond(_firewall(old, "deny"), _firewall(new, "deny")):
            yield f"{text}, which is no longer denied"
    for path in ("node_config.oauth_scopes", "service_account.scopes") if old else ():
        yield from (f"the scope {value(x)}" for x in every(new, path) if x not in every(old, path))


def access_findings(plan: Plan) -> Iterator[Finding]:
    for change in plan.changes.values():
        stays = change.old_address and change.address in plan.stack.resources
        if stays and (lifted := list(_lifted(plan, change))):
            yield Finding(Group.ACCESS, change.address, "loses protection", lifted)
        if change.action not in ("no-op", "forget") and (opened := dict.fromkeys(_opened(change))):
            origin = "imported" if change.action == "import" else "new"
            summary = "now allows" if change.old_address else f"is {origin} and allows"
            urgent = bool(change.old_address) or any(ANYWHERE in line for line in opened)
            yield Finding(Group.ACCESS, change.address, summary, list(opened), urgent=urgent)
