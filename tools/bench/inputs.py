"""Deployments to measure with. None of them is an example or a test case."""

from pathlib import Path
from typing import Any

import yaml

_HEADER = {"project": "bench-project", "region": "europe-west4"}

TFVARS = """\
prefix             = "bench"
project            = "bench-project"
location           = "europe-west4-b"
kubernetes_channel = "STABLE"
storage_type       = "ha"
create_jump_vm     = false
postgres_servers   = { default = {}, audit = { availability_type = "REGIONAL" } }
default_public_access_cidrs = ["198.51.100.0/24"]
"""


def _with_cluster(**cluster: Any) -> dict[str, Any]:
    return _HEADER | {"clusters": {"main": {"authorized_networks": ["198.51.100.0/24"], **cluster}}}


def full_platform(web_machine: str = "n2-standard-8") -> dict[str, Any]:
    gpus = {"machine": "a3-highgpu-8g", "zones": ["europe-west4-b"], "nodes": 2}
    job = {"image": "example.com/seed:1", "env": {"HOST": {"ref": "postgres.app.host"}}}
    platform = _with_cluster(
        pools={"web": {"machine": web_machine}, "batch": {"capacity": "spot"}, "train": gpus},
        identities={"api": {"namespace": "shop", "roles": ["roles/cloudsql.client"]}},
        jobs={"seed": job},
        config_sync={"repo": "https://example.com/config", "auth": "token"},
    )
    jump = {"admin": {"mount": {"share": "media"}}}
    return platform | {"postgres": {"app": {}}, "filestore": {"media": {}}, "jump_hosts": jump}


def many_pools(count: int) -> dict[str, Any]:
    pools = {f"pool-{n}": {"nodes": 1, "labels": {"team": f"t{n}"}} for n in range(count)}
    ranges = {"nodes": "172.20.0.0/16", "pods": "10.128.0.0/12"}
    return _with_cluster(zones=["europe-west4-a"], ranges=ranges, pools=pools)


def many_manifests(count: int) -> dict[str, Any]:
    objects = [
        {
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": {"name": f"settings-{n}", "namespace": f"team-{n // 20}"},
            "data": {"script": f"echo ${{HOME}} {n}"},
        }
        for n in range(count)
    ]
    return _with_cluster(manifests={"settings": {"objects": objects}})


def write_project(folder: Path, *platforms: dict[str, Any]) -> Path:
    (folder / "deployments").mkdir(parents=True)
    for number, platform in enumerate(platforms):
        (folder / f"deployments/site-{number}.yaml").write_text(yaml.safe_dump(platform))
    return folder
