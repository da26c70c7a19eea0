"""Starts Node, which then loads CDKTF while Python is still busy. Imports nothing heavy."""

import json
import os
import subprocess
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

# Python package to npm package, in the order of their dependencies.
PACKAGES = {
    "constructs": "constructs",
    "cdktf": "cdktf",
    "cdktf_cdktf_provider_google": "@cdktf/provider-google",
    "cdktf_cdktf_provider_kubernetes": "@cdktf/provider-kubernetes",
}
# Node would sit idle until Python is ready, so it loads the largest classes in advance.
_LARGE_CLASSES = (
    "@cdktf/provider-google.provider.GoogleProvider",
    "@cdktf/provider-google.containerCluster.ContainerCluster",
    "@cdktf/provider-google.containerNodePool.ContainerNodePool",
    "@cdktf/provider-google.sqlDatabaseInstance.SqlDatabaseInstance",
    "@cdktf/provider-kubernetes.provider.KubernetesProvider",
    "@cdktf/provider-kubernetes.job.Job",
)
EARLY_ANSWERS = 1 + len(PACKAGES) + len(_LARGE_CLASSES)
"""A greeting, and a line for each request that `start` has sent."""
# jsii links packages from its cache. A small young generation saves 30 MB at no cost in time.
_OPTIONS = ("--preserve-symlinks", "--max-semi-space-size=4")


class NodeError(OSError):
    def __init__(self) -> None:
        super().__init__("CDKTF needs Node.js 20 or later. Install Node 22 and put it on PATH.")


def _folder(package: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return Path(spec.origin).parent


def _load_request(package: str) -> dict[str, str]:
    [tarball] = (_folder(package) / "_jsii").glob("*.jsii.tgz")
    version = tarball.name.removesuffix(".jsii.tgz").rpartition("@")[2]
    return {"api": "load", "name": PACKAGES[package], "version": version, "tarball": str(tarball)}


def is_ours_to_start() -> bool:
    """A program that has imported CDKTF already keeps the Node process that it has."""
    return "constructs" not in sys.modules


@cache
def start() -> "subprocess.Popen[bytes]":
    requests = [*map(_load_request, PACKAGES)]
    requests += (
        {"api": "sget", "fqn": fqn, "property": "tfResourceType"} for fqn in _LARGE_CLASSES
    )
    program = _folder("jsii") / "_embedded" / "jsii" / "lib__program.js"
    host = Path(__file__).with_name("host.js")
    node = os.environ.get("JSII_NODE", "node")
    # `make synth` puts Node beside Python, and that environment may not be activated.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    try:
        process = subprocess.Popen(
            [node, *_OPTIONS, host, program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PATH": path},
        )
        assert process.stdin
        process.stdin.write("".join(f"{json.dumps(one)}\n" for one in requests).encode())
        process.stdin.flush()
    except OSError as error:
        raise NodeError from error
    return process
