"""The facts that `{ref: SECTION.KEY.FACT}` can name."""

from collections.abc import Callable
from typing import Any

from constructs_lib.spec import PlatformSpec

FACTS = {
    "accounts": ("email",),
    "clusters": ("name", "id", "location", "endpoint", "pod_range", "nat_ip", "kubeconfig"),
    "postgres": (
        "name",
        "host",
        "public_ip",
        "connection_name",
        "user",
        "password",
        "server_ca_cert",
    ),
    "filestore": ("host", "path"),
    "nfs_servers": ("host", "path", "public_ip"),
    "jump_hosts": ("host", "public_ip"),
    "ingresses": ("address",),
}
SENSITIVE_FACTS = {"endpoint", "kubeconfig", "password", "server_ca_cert"}


def keys_of(platform: PlatformSpec, section: str) -> list[str]:
    if section == "ingresses":
        return list(platform.fleet.ingresses) if platform.fleet else []
    return list(getattr(platform, section))


def replace_refs(data: Any, replace: Callable[[str], Any]) -> Any:
    if isinstance(data, dict):
        if data.keys() == {"ref"}:
            return replace(data["ref"])
        return {key: replace_refs(item, replace) for key, item in data.items()}
    return [replace_refs(item, replace) for item in data] if isinstance(data, list) else data
