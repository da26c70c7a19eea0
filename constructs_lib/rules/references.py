"""Keys and references"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from constructs_lib.layout.facts import FACTS, keys_of
from constructs_lib.rules.paths import ROOT, At
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import (
    Site,
    each_cluster,
    each_config_sync,
    each_job,
    each_postgres,
    each_target,
    each_vm,
    once,
    the_platform,
)
from constructs_lib.rules.wording import nearest
from constructs_lib.spec import PlatformSpec, Ref
from constructs_lib.spec.base import Renamable

_SHARED_KEYS = (("clusters", "existing_clusters"), ("filestore", "nfs_servers"))


def _each_key(site: Site) -> Iterator[tuple[At, str | None, str, Collection[str]]]:
    platform = site.platform
    accounts = "`accounts`", platform.accounts
    subnets = "`network.subnets`", platform.network.subnets
    shares = "`filestore` or `nfs_servers`", {*platform.filestore, *platform.nfs_servers}
    clusters = "`clusters`", {*platform.clusters, *platform.existing_clusters}
    for at, cluster in each_cluster(site):
        yield at / "subnet", cluster.spec.subnet, *subnets
        yield at / "node_account", cluster.spec.node_account, *accounts
    for at, target in each_target(site):
        for key, identity in target.identities.items():
            yield at / "identities" / key / "account", identity.account, *accounts
    for at, job in each_job(site):
        yield at / "account", job.account, *accounts
    for at, sync in each_config_sync(site):
        yield at / "account", sync.account, *accounts
    for at, server in each_postgres(site):
        yield at / "proxy_account", server.spec.proxy_account, *accounts
    for at, vm in each_vm(site):
        yield at / "subnet", vm.spec.subnet, *subnets
    for key, host in platform.jump_hosts.items():
        if host.mount:
            yield ROOT / "jump_hosts" / key / "mount" / "share", host.mount.share, *shares
    if fleet := platform.fleet:
        for at, key in (ROOT / "fleet" / "clusters").each(fleet.clusters):
            yield at, key, *clusters


@rule(_each_key, required=True)
def dangling_key(at: At, key: str | None, section: str, known: Collection[str]) -> Findings:
    """A key of a subnet, account, share or cluster names one that the platform has."""
    if key and key not in known:
        fix = nearest(key, known, f"Declare {key} under {section}.")
        yield at, f"Nothing under {section} has this key.", fix


def _refs_in(at: At, data: Any) -> Iterator[tuple[At, object]]:
    if isinstance(data, Ref):
        yield at / "ref", data.ref
    elif isinstance(data, dict) and data.keys() == {"ref"}:
        yield at / "ref", data["ref"]
    elif isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _refs_in(at / key, item)


@rule(once, required=True)
def unknown_fact(site: Site) -> Findings:
    """`{ref: SECTION.KEY.FACT}` names a fact of an entry that the platform has."""
    known = {
        f"{section}.{key}.{fact}"
        for section, facts in FACTS.items()
        for key in keys_of(site.platform, section)
        for fact in facts
    }
    places = [(at / "env", job.env) for at, job in each_job(site)]
    for section, values in [(ROOT / "outputs", site.platform.outputs or {}), *places]:
        for name, data in values.items():
            for at, ref in _refs_in(section / name, data):
                if not isinstance(ref, str) or ref not in known:
                    fix = nearest(str(ref), known, "Write it like `clusters.KEY.name`.")
                    yield at, "The platform has no such fact.", fix


@rule(the_platform, required=True)
def ambiguous_key(platform: PlatformSpec) -> Findings:
    """A key names one cluster, new or existing, and one share, Filestore or NFS."""
    for first, second in _SHARED_KEYS:
        for key in getattr(platform, second):
            if key in getattr(platform, first):
                why = f"`{first}` has this key too, so it would name two things."
                yield ROOT / second / key, why, "Give one of the two another key."


def _each_section(site: Site) -> Iterator[tuple[dict[At, Renamable]]]:
    def entries(at: At, section: Mapping[str, Renamable]) -> dict[At, Renamable]:
        return {at / key: spec for key, spec in section.items()}

    for names in (*_SHARED_KEYS, ("postgres",), ("jump_hosts",)):
        sections = (entries(ROOT / name, getattr(site.platform, name)) for name in names)
        yield ({at: spec for section in sections for at, spec in section.items()},)
    for at, cluster in each_cluster(site):
        yield (entries(at / "pools", {key: pool.spec for key, pool in cluster.pools.items()}),)


@rule(_each_section, required=True)
def renamed_from(entries: dict[At, Renamable]) -> Findings:
    """An earlier key is no longer in use, and only one entry claims it."""
    owners = {at[-1]: at for at in entries}
    for at, spec in entries.items():
        for old_at, old in (at / "renamed_from").each(spec.renamed_from):
            if old in owners:
                why = f"{owners[old]} holds this key too, so its state cannot be moved."
                yield old_at, why, "Remove it here, or give that entry a key that was never used."
            owners.setdefault(old, at)
