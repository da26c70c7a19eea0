"""Names, places and default ranges that several parts derive in the same way."""

import hashlib
import re
import zlib
from ipaddress import IPv4Network

from constructs_lib.spec import PlatformSpec
from constructs_lib.spec.base import Renamable
from constructs_lib.text import is_token

_REGIONS_WITHOUT_ZONE_A = {"us-east1", "europe-west1"}
_ZONE = re.compile(r"(.+\d)-[a-z]")


def first_key(key: str, spec: Renamable) -> str:
    """The key under which an entry was created, which its cloud names and ranges follow."""
    return spec.renamed_from[0] if spec.renamed_from else key


def is_zone(location: str) -> bool:
    return _ZONE.fullmatch(location) is not None


def region_of(location: str) -> str:
    return location[:-2] if is_zone(location) else location


def first_zone(region: str) -> str:
    """Known offline, because a lookup that is deferred to the apply would replace disks."""
    return f"{region}-{'b' if region in _REGIONS_WITHOUT_ZONE_A else 'a'}"


def fitted(name: str, limit: int) -> str:
    """Shorten a name that the user did not choose, keeping it unique."""
    if len(name) <= limit or is_token(name):
        return name
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()
    return f"{name[: limit - 5].rstrip('-')}-{digest[:4]}"


def account_id(platform: PlatformSpec, *parts: str) -> str:
    return fitted("-".join((platform.name, *parts)).ljust(6, "0"), 30)


def block_for(key: str, first: str, blocks: int) -> IPv4Network:
    """One of the equal blocks from `first` on. Chosen by key, so no other entry can shift it."""
    start = IPv4Network(first)
    offset = zlib.crc32(key.encode()) % blocks * start.num_addresses
    return IPv4Network((int(start.network_address) + offset, start.prefixlen))


def slug(text: str) -> str:
    """Text as part of a Terraform address. Dots become `_`, and rarer signs their code."""
    return re.sub(r"[^A-Za-z0-9.-]", lambda sign: f"_{ord(sign[0]):x}_", text).replace(".", "_")
