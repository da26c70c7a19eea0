"""Cloud names"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from constructs_lib.layout.fleet import cluster_name, ingress_address_name, joins_fleet, member_keys
from constructs_lib.layout.names import account_id, first_key
from constructs_lib.layout.network import (
    declared_subnet,
    firewall_name,
    nat_address_name,
    network_name,
    private_services_name,
    uses_network,
    vm_subnet,
)
from constructs_lib.layout.workloads import admin_token_names
from constructs_lib.rules.paths import ROOT, At
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import (
    Site,
    each_cluster,
    each_filestore,
    each_pool,
    each_postgres,
    each_target,
    each_vm,
    once,
)
from constructs_lib.rules.syntax import CLOUD_NAME, fits, repeats
from constructs_lib.spec import ExistingClusterSpec, ExistingNat, NfsServerSpec, Reservation
from constructs_lib.text import is_token

_LONGEST = {"cluster": 40, "node pool": 40, "service account": 30}
_PROJECT_AND_SERVER = 98


@dataclass(frozen=True)
class Name:
    at: At
    """The field that sets it, or that would."""
    what: str
    text: str
    unique_in: str | None = ""
    """A location or parent; empty for the project; None if it may repeat."""


def _network_names(site: Site) -> Iterator[Name]:
    platform, at = site.platform, ROOT / "network"
    network = platform.network
    if uses_network(platform):
        yield Name(at / "name", "network", network_name(platform))
    if platform.postgres:
        yield Name(ROOT / "name", "address", private_services_name(platform))
    private = [cluster.spec.private_nodes for _, cluster in each_cluster(site)]
    if network.nat is True and any(private + [not vm.spec.public_ip for _, vm in each_vm(site)]):
        # The longest of the names that NAT takes.
        yield Name(ROOT / "name", "address", nat_address_name(platform), None)
    if isinstance(network.nat, ExistingNat):
        yield Name(at / "nat" / "existing_address", "address", network.nat.existing_address, None)
    for key in network.subnets:
        subnet, subnet_at = declared_subnet(platform, key), at / "subnets" / key
        yield Name(subnet_at / "name", "subnet", subnet.name, subnet.region)
        for name in subnet.secondary_ranges:
            yield Name(subnet_at / "secondary_ranges" / name, "secondary range", name, None)
    for key, spec in network.firewall.items():
        rule_at = at / "firewall" / key
        yield Name(rule_at / "name", "firewall rule", firewall_name(platform, key, spec))
        for field in ("source_tags", "target_tags"):
            for item, tag in (rule_at / field).each(getattr(spec, field)):
                yield Name(item, "network tag", tag, None)
    for key, ingress in platform.fleet.ingresses.items() if platform.fleet else ():
        at = ROOT / "fleet" / "ingresses" / key
        yield Name(at / "address_name", "address", ingress_address_name(platform, key, ingress))
        for item, name in (at / "certificates").each(ingress.certificates):
            yield Name(item, "certificate", name, None)


def _cluster_names(site: Site) -> Iterator[Name]:
    for at, cluster in each_cluster(site):
        spec, named = cluster.spec, at / "name"
        yield Name(named, "cluster", cluster.name, cluster.location)
        if not spec.subnet:
            yield Name(named, "subnet", cluster.subnet.name, cluster.region)
        if spec.private_nodes and spec.webhook_ports:
            yield Name(named, "firewall rule", cluster.webhook_firewall_name)
        for network in dict.fromkeys(nic.network for nic in cluster.gpu_nics):
            yield Name(named, "network", network)
        for nic in cluster.gpu_nics:
            yield Name(named, "subnet", nic.subnet, cluster.region)
            if not nic.rdma:
                yield Name(named, "firewall rule", cluster.nic_firewall_name(nic))
        if not spec.node_account:
            yield Name(at / "node_account", "service account", cluster.node_account_id)
        if spec.kubeconfig.admin_token:
            yield Name(ROOT / "name", "Secret", admin_token_names(site.platform)["Secret"], None)
        for field, given in (("pods", cluster.pods), ("services", cluster.services)):
            if cluster.subnet.existing and given and "/" not in given:
                yield Name(at / "ranges" / field, "secondary range", given, None)
        # The added system pool comes first, so that a clash is blamed on the user's own.
        for key in sorted(cluster.pools, key=spec.pools.__contains__):
            pool_at = at / "pools" / key / "name"
            yield Name(pool_at, "node pool", cluster.pools[key].name, cluster.key)
    for at, pool, cluster in each_pool(site):
        for item, tag in (at / "tags").each(pool.spec.tags):
            yield Name(item, "network tag", tag, None)
        if pool.turn and pool.turn.tag:
            yield Name(at / "turn" / "tag", "network tag", pool.turn.tag, None)
        if pool.turn:
            yield Name(at / "name", "firewall rule", pool.turn_firewall_name)
        policy = pool.placement_policy or ""
        if pool.spec.placement == "compact":
            yield Name(at / "name", "placement policy", policy, cluster.region)
        elif pool.spec.placement:
            yield Name(at / "placement" / "existing_policy", "placement policy", policy, None)
        if isinstance(capacity := pool.spec.capacity, Reservation):
            yield Name(at / "capacity" / "reservation", "reservation", capacity.reservation, None)
            if capacity.block:
                yield Name(at / "capacity" / "block", "reservation block", capacity.block, None)
        if pool.spec.pod_range and cluster.subnet.existing:
            yield Name(at / "pod_range", "secondary range", pool.spec.pod_range, None)


def _workload_names(site: Site) -> Iterator[Name]:
    platform, members = site.platform, set(member_keys(site.platform))
    for at, target in each_target(site):
        key, sync = str(at[1]), target.config_sync
        if isinstance(target, ExistingClusterSpec) and not (
            target.id or target.existing_membership
        ):
            continue
        enrolled = isinstance(target, ExistingClusterSpec) and target.existing_membership
        if (key in members or joins_fleet(target)) and not enrolled:
            name = target.membership_name or cluster_name(platform, key)
            yield Name(at / "membership_name", "membership", name)
        users: dict[At, tuple[str, str | None]] = {}
        for name, identity in target.identities.items():
            users[at / "identities" / name] = name, identity.account
        for name, job in target.jobs.items():
            users[at / "jobs" / name] = f"{name}-job", job.account
        if sync and sync.auth == "gcpserviceaccount":
            users[at / "config_sync"] = "git", sync.account
        for user, (purpose, shared) in users.items():
            if not shared:
                name = account_id(platform, first_key(key, target), purpose)
                yield Name(user / "account", "service account", name)


def _service_names(site: Site) -> Iterator[Name]:
    platform = site.platform
    for key, account in platform.accounts.items():
        if not account.existing:
            name = account.name or account_id(platform, key)
            yield Name(ROOT / "accounts" / key / "name", "service account", name)
    for at, server in each_postgres(site):
        yield Name(at / "name", "database server", server.name)
    for at, share in each_filestore(site):
        yield Name(at / "name", "Filestore instance", share.name, share.location)
    if any(not vm.spec.subnet for _, vm in each_vm(site)):
        yield Name(ROOT / "name", "subnet", vm_subnet(platform).name, platform.region)
    for at, vm in each_vm(site):
        named = at / "name"
        yield Name(named, "VM", vm.name)
        if vm.spec.public_ip:
            yield Name(named, "address", vm.address_name, vm.subnet.region)
        if vm.spec.ssh_from:
            yield Name(named, "firewall rule", vm.ssh_firewall_name)
        if isinstance(vm.spec, NfsServerSpec):
            yield Name(named, "disk", vm.disk_names[-1], vm.zone)
            yield Name(named, "firewall rule", vm.nfs_firewall_name)
            yield Name(named, "firewall rule", vm.jump_firewall_name)


def cloud_names(site: Site) -> Iterator[Name]:
    for source in (_cluster_names, _workload_names, _service_names, _network_names):
        yield from (name for name in source(site) if not is_token(name.text))


def _cause(name: Name, site: Site) -> At:
    """The platform's `name` is to blame for a default that it starts, unless the rest is longer."""
    prefix = site.platform.name
    if name.at.value_in(site.platform) or f"{prefix}-" not in name.text:
        return name.at
    key = str(name.at[-2]) if len(name.at) > 1 else ""
    return name.at if fits(CLOUD_NAME, prefix) and len(key) > len(prefix) else ROOT / "name"


@rule(once, required=True)
def cloud_name(site: Site) -> Findings:
    """A cloud name or network tag has lower-case letters, digits and hyphens, with a letter first
    and no hyphen last."""
    blamed = set()
    for name in cloud_names(site):
        if not fits(CLOUD_NAME, name.text) and (at := _cause(name, site)) not in blamed:
            blamed.add(at)
            written = site.platform.name if at == ("name",) else name.at.value_in(site.platform)
            text = written if written and written in name.text else name.text
            valid = re.sub(r"^[^a-z]+|-+$", "", re.sub(r"[^a-z0-9]+", "-", text.lower()))
            why = (
                f"Google refuses the {name.what} name {name.text!r}: a name has lower-case "
                "letters, digits and hyphens, with a letter first and no hyphen last."
            )
            yield at, why, f"Use a name such as {valid or 'main'}."


@rule(once)
def name_length(site: Site) -> Findings:
    """Every name, given or derived, fits its own resource: 40 characters for a cluster or pool,
    6 to 30 for a service account, 98 for a database server with its project, else 63."""
    project = "" if is_token(site.platform.project) else site.platform.project
    longest = _LONGEST | {"database server": _PROJECT_AND_SERVER - len(project) - 1}
    worst: dict[At, tuple[int, Name]] = {}
    for name in cloud_names(site):
        excess, at = len(name.text) - longest.get(name.what, 63), _cause(name, site)
        if excess > worst.get(at, (0, name))[0]:
            worst[at] = excess, name
        elif name.what == "service account" and len(name.text) < 6:
            why = f"The service account name {name.text!r} is under 6 characters."
            yield at, why, f"Lengthen it by {6 - len(name.text)}."
    for at, (excess, name) in worst.items():
        length = len(name.text)
        why = (
            f"The {name.what} name {name.text!r} has {length} characters, "
            f"and Google takes {length - excess}."
        )
        written = at.value_in(site.platform)
        fix = (
            f"Shorten it by {excess}." if written else f"Shorten the key by {excess}, or set this."
        )
        yield at, why, fix


@rule(once)
def duplicate_name(site: Site) -> Findings:
    """No two resources of one type get the same name in the same place."""
    unique = (name for name in cloud_names(site) if name.unique_in is not None)
    blamed = set()
    for first, name in repeats(((name.what, name.unique_in, name.text), name) for name in unique):
        if name.at not in blamed:
            blamed.add(name.at)
            why = f"The {name.what} name {name.text!r} also comes from {first.at}."
            yield name.at, why, "Give one of the two another name."
