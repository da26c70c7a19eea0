"""A platform spec as YAML, without anything that would follow by itself."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import yaml

from constructs_lib.layout.cluster import ClusterLayout
from constructs_lib.layout.services import FilestoreLayout, PostgresLayout, VmLayout
from constructs_lib.spec import Autoscaling, PlatformSpec
from constructs_lib.spec.base import Spec

S = TypeVar("S", bound=Spec)


def _drop_derived(entries: dict[str, S], layout: Callable[[str, S], object], *names: str) -> None:
    """Unset each field for which the layout would choose the same value."""
    for key, spec in entries.items():
        for name in names:
            given = getattr(spec, name)
            setattr(spec, name, None)
            if getattr(layout(key, spec), name) != given:
                setattr(spec, name, given)


def shortest_yaml(platform: PlatformSpec) -> str:
    platform = platform.model_copy(deep=True)
    _drop_derived(platform.clusters, partial(ClusterLayout, platform), "name", "location")
    for key, cluster in platform.clusters.items():
        pool_layout = ClusterLayout(platform, key, cluster).pool
        _drop_derived(cluster.pools, pool_layout, "disk_type", "local_ssds", "max_surge")
        for nodes in (pool.nodes for pool in cluster.pools.values()):
            if isinstance(nodes, Autoscaling) and nodes.initial == nodes.min:
                nodes.initial = None
    _drop_derived(platform.postgres, partial(PostgresLayout, platform), "name")
    _drop_derived(platform.filestore, partial(FilestoreLayout, platform), "location", "size_gb")
    _drop_derived(platform.nfs_servers, partial(VmLayout, platform), "zone")
    _drop_derived(platform.jump_hosts, partial(VmLayout, platform), "zone")
    data: Any = platform.model_dump(mode="json", exclude_defaults=True)
    return yaml.dump(
        data,
        Dumper=yaml.CSafeDumper,
        sort_keys=False,
        default_flow_style=None,
        allow_unicode=True,
        width=100,
    )
