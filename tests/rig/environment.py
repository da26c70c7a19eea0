"""The environment in which Terraform finds its providers and cannot leave the machine."""

import os
import shlex
import socket
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .loopback import NotFoundHandler, serving

TOOLCHAIN = Path(sys.prefix) / "toolchain"
PROGRAMS = TOOLCHAIN / "test/bin"
DEFAULT_GOOGLE = "6.49.2"
TOKEN = "local-cloud-token"
# Whatever could point at a real cloud or cluster is not inherited.
FOREIGN = ("GOOGLE_", "GCLOUD_", "CLOUDSDK_", "GCE_", "KUBE", "TF_", "TERRAFORM_")
INHERITED = ("TF_VAR_", "TF_LOG")
ENDPOINTS = {
    "CLOUD_BILLING": "cloudbilling/v1",
    "COMPUTE": "compute/compute/v1",
    "CONTAINER": "container/v1",
    "FILESTORE": "file/v1",
    "GKE_HUB": "gkehub/v1",
    "GKE_HUB2": "gkehub/v1",
    "IAM": "iam/v1",
    "IAM_BETA": "iam/v1",
    "MONITORING": "monitoring",
    "RESOURCE_MANAGER": "cloudresourcemanager/v1",
    "SERVICE_NETWORKING": "servicenetworking/v1",
    "SERVICE_USAGE": "serviceusage/v1",
    "SQL": "sqladmin/sql/v1beta4",
}
LAUNCHER = """
# cdktf follows `init` with `providers lock`, which ignores mirrors. `init` wrote the lock file.
[ "$1 $2" = "providers lock" ] && exit 0
[ -x {program} ] || {{ echo "Run tools/toolchain.py test, or make test, first." >&2; exit 127; }}
exec {program} "$@"
"""
AUTH_PLUGIN = f"""
echo '{{"apiVersion": "client.authentication.k8s.io/v1beta1", "kind": "ExecCredential",
       "status": {{"token": "{TOKEN}"}}}}'
"""


def write_script(path, text):
    path.write_text(f"#!/bin/sh{text}")
    path.chmod(0o755)


def with_google_provider(env, version):
    """The same environment, with the mirror that holds this version of the Google provider."""
    config = Path(env["LOCAL_CLOUD_DIR"]) / f"google-{version}.tfrc"
    mirror = TOOLCHAIN / f"google-{version}/mirror"
    config.write_text(
        f'provider_installation {{\n  filesystem_mirror {{ path = "{mirror}" }}\n}}\n'
    )
    return {**env, "TF_CLI_CONFIG_FILE": str(config)}


def endpoint_variables(url):
    return {f"GOOGLE_{name}_CUSTOM_ENDPOINT": f"{url}/{path}/" for name, path in ENDPOINTS.items()}


@contextmanager
def offline_environment():
    """Yields variables under which `init` and `validate` work, with no cloud behind them."""
    with (
        TemporaryDirectory(prefix="local-cloud-") as folder,
        socket.socket() as closed,
        serving(NotFoundHandler) as metadata_host,
    ):
        closed.bind(("127.0.0.1", 0))  # held but never listened on, so it refuses everyone
        nowhere = f"127.0.0.1:{closed.getsockname()[1]}"
        scripts = Path(folder, "bin")
        scripts.mkdir()
        for name in ("terraform", "tofu"):
            write_script(scripts / name, LAUNCHER.format(program=shlex.quote(str(PROGRAMS / name))))
        write_script(scripts / "gke-gcloud-auth-plugin", AUTH_PLUGIN)
        proxies = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"), f"http://{nowhere}")
        proxies["NO_PROXY"] = "127.0.0.1,localhost"
        env = {
            **{
                k: v
                for k, v in os.environ.items()
                if k.startswith(INHERITED) or not k.startswith(FOREIGN)
            },
            **proxies,
            **{name.lower(): value for name, value in proxies.items()},
            "PATH": os.pathsep.join([str(scripts), f"{sys.prefix}/bin", os.environ["PATH"]]),
            "LOCAL_CLOUD_DIR": folder,
            "CHECKPOINT_DISABLE": "1",
            "DISABLE_VERSION_CHECK": "1",
            # The Google provider asks this server at every start, and ignores the proxy to do so.
            # It would retry a closed port for over a second, but takes a 404 at once.
            "GCE_METADATA_HOST": metadata_host,
            "GOOGLE_OAUTH_ACCESS_TOKEN": TOKEN,
            "KUBECONFIG": f"{folder}/kubeconfig",
            "GOGC": "400",  # these Go programs are short-lived: spend memory to save CPU
            **endpoint_variables(f"http://{nowhere}"),
        }
        yield with_google_provider(env, DEFAULT_GOOGLE)
