"""Reads the managed resources of a Terraform state file."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from constructs_lib.problems import Problem, Refused
from gkesmith.review.values import Json, every

CLUSTER, POOL = "google_container_cluster", "google_container_node_pool"
_PULL = (
    "In the folder of the old HCL, run `terraform state pull > old.tfstate`, and give that file."
)


@dataclass(frozen=True)
class Existing:
    address: str
    type: str
    attributes: Json = field(repr=False, compare=False)
    is_part: bool = False
    """It has no address of its own, but lies inside another resource."""


def read_state(file: Path) -> list[Existing]:
    def refused(why: str) -> Refused:
        return Refused([Problem("not-a-state", (), None, why, _PULL, file=str(file))])

    try:
        state = json.loads(file.read_bytes())
        if "format_version" in state:
            raise refused("This is the output of `terraform show -json`, not a state.")
        if "backend" in state:
            raise refused("This file only says where the state is kept.")
        if "encrypted_data" in state:
            raise refused("This state is encrypted.")
        if state["version"] != 4:
            raise refused("Only state of Terraform 0.12 or later can be read.")
        found = [each for resource in state["resources"] for each in _instances(resource)]
        found += _inline_pools(found)
    except OSError as error:
        raise refused(f"The file cannot be read: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise refused("This is not a Terraform state file.") from None
    if not found:
        raise refused("This state holds no resource.")
    return found


def _instances(resource: Any) -> Iterator[Existing]:
    kind = resource["type"]
    stem = ".".join(filter(None, (resource.get("module"), kind, resource["name"])))
    for instance in resource["instances"] if resource["mode"] == "managed" else ():
        if "deposed" in instance:
            continue
        key = f"[{json.dumps(instance['index_key'])}]" if "index_key" in instance else ""
        attributes = dict(instance["attributes"])
        if kind == "google_service_account_iam_binding":
            for member in attributes["members"]:
                one = attributes | {"member": member}
                yield Existing(stem + key, "google_service_account_iam_member", one)
        else:
            yield Existing(stem + key, kind, attributes)


def _inline_pools(resources: list[Existing]) -> list[Existing]:
    """The pool that GKE makes with a cluster, if it was left there."""
    name, found = "default-pool", []
    for cluster in (each for each in resources if each.type == CLUSTER):
        values = cluster.attributes
        place = {key: values.get(key) for key in ("project", "location")}
        has_address = any(
            each.attributes["cluster"].rpartition("/")[2] == values["name"]
            for each in resources
            if each.type == POOL and each.attributes["name"] == name
        )
        if has_address or values.get("remove_default_node_pool") or values.get("enable_autopilot"):
            continue
        found += [
            Existing(
                f"{cluster.address} ({name})",
                POOL,
                pool | place | {"cluster": values["name"]},
                True,
            )
            for pool in every(values, "node_pool")
            if pool["name"] == name
        ]
    return found
