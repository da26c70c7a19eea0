"""A platform laid out once, and the scopes that a rule can run over."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from constructs_lib.layout.cluster import ClusterLayout
from constructs_lib.layout.manifests import KubernetesObject, UnreadableManifest, objects_of
from constructs_lib.layout.pool import PoolLayout
from constructs_lib.layout.services import FilestoreLayout, PostgresLayout, VmLayout
from constructs_lib.rules.addresses import AddressBook
from constructs_lib.rules.paths import ROOT, At
from constructs_lib.spec import (
    ConfigSyncSpec,
    ExistingClusterSpec,
    JobSpec,
    ManifestSpec,
    PlatformSpec,
    WorkloadsSpec,
)
from constructs_lib.text import is_token


@dataclass
class Site:
    platform: PlatformSpec

    @cached_property
    def clusters(self) -> dict[str, ClusterLayout]:
        specs = self.platform.clusters.items()
        return {key: ClusterLayout(self.platform, key, spec) for key, spec in specs}

    @cached_property
    def addresses(self) -> AddressBook:
        return AddressBook(self.platform, self.clusters)

    @cached_property
    def scalars(self) -> list[tuple[At, object]]:
        return list(ROOT.scalars_in(self.platform))

    @cached_property
    def objects(self) -> dict[At, list[KubernetesObject] | UnreadableManifest]:
        """By manifest, so that each file is read once."""
        found: dict[At, list[KubernetesObject] | UnreadableManifest] = {}
        for at, manifest in each_manifest(self):
            try:
                found[at] = [] if is_token(manifest.file) else objects_of(manifest)
            except UnreadableManifest as error:
                found[at] = error
        return found


def once(site: Site) -> Iterator[tuple[Site]]:
    yield (site,)


def the_platform(site: Site) -> Iterator[tuple[PlatformSpec]]:
    yield (site.platform,)


def each_cluster(site: Site) -> Iterator[tuple[At, ClusterLayout]]:
    for key, cluster in site.clusters.items():
        yield ROOT / "clusters" / key, cluster


def each_existing_cluster(site: Site) -> Iterator[tuple[At, ExistingClusterSpec]]:
    for key, spec in site.platform.existing_clusters.items():
        yield ROOT / "existing_clusters" / key, spec


def each_target(site: Site) -> Iterator[tuple[At, WorkloadsSpec]]:
    """Every cluster that takes workloads, new or existing."""
    yield from ((at, cluster.spec) for at, cluster in each_cluster(site))
    yield from each_existing_cluster(site)


def each_pool(site: Site) -> Iterator[tuple[At, PoolLayout, ClusterLayout]]:
    """The pools that the user wrote."""
    for at, cluster in each_cluster(site):
        for key in cluster.spec.pools:
            yield At((*at, "pools", key)), cluster.pools[key], cluster


def each_manifest(site: Site) -> Iterator[tuple[At, ManifestSpec]]:
    for at, target in each_target(site):
        yield from ((at / "manifests" / key, spec) for key, spec in target.manifests.items())


def each_job(site: Site) -> Iterator[tuple[At, JobSpec]]:
    for at, target in each_target(site):
        yield from ((at / "jobs" / key, spec) for key, spec in target.jobs.items())


def each_config_sync(site: Site) -> Iterator[tuple[At, ConfigSyncSpec]]:
    for at, target in each_target(site):
        if target.config_sync:
            yield at / "config_sync", target.config_sync


def each_postgres(site: Site) -> Iterator[tuple[At, PostgresLayout]]:
    for key, spec in site.platform.postgres.items():
        yield ROOT / "postgres" / key, PostgresLayout(site.platform, key, spec)


def each_filestore(site: Site) -> Iterator[tuple[At, FilestoreLayout]]:
    for key, spec in site.platform.filestore.items():
        yield ROOT / "filestore" / key, FilestoreLayout(site.platform, key, spec)


def each_vm(site: Site) -> Iterator[tuple[At, VmLayout]]:
    for section in ("nfs_servers", "jump_hosts"):
        for key, spec in getattr(site.platform, section).items():
            yield ROOT / section / key, VmLayout(site.platform, key, spec)
