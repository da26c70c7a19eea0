"""Small platforms for the tests, written as the part that differs from a valid one."""

import yaml

from constructs_lib.rules import check
from constructs_lib.spec import PlatformSpec

BASE = {"project": "acme-prod", "region": "us-central1", "name": "shop"}
SHA256 = "ab" * 32
PUBLIC_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA5hXboxNwea40jOhP7z+7SYuZhFqdBjlIbexn1JWdG3 ops"
CLUSTER_ID = "projects/acme-prod/locations/us-east1/clusters/old"
MEMBERSHIP = "projects/acme-prod/locations/global/memberships/edge"


def merged(base, extra):
    if not (isinstance(base, dict) and isinstance(extra, dict)):
        return extra
    return base | {key: merged(base.get(key), value) for key, value in extra.items()}


def data_of(text="", **fields):
    """One open cluster `main`, and over it the fields of a YAML flow mapping."""
    data = BASE | {"clusters": {"main": {"authorized_networks": "anywhere"}}}
    return merged(data, yaml.load(f"{{{text}}}", yaml.CSafeLoader) | fields)


def platform(text="", **fields):
    return PlatformSpec.model_validate(data_of(text, **fields))


def problems(text="", **fields):
    return check(platform(text, **fields))
