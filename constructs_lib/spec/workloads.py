"""What can be put into any cluster, whether or not the platform creates that cluster."""

from typing import Annotated, Literal

from pydantic import Field

from constructs_lib.spec.base import (
    LOWER,
    Count,
    Data,
    Key,
    Positive,
    Ref,
    Renamable,
    ShortOrLong,
    Spec,
    Text,
    Words,
)
from constructs_lib.spec.config_sync import ConfigSyncSpec


class IdentitySpec(Spec):
    """Workload Identity: a Kubernetes service account that acts as a Google one."""

    name: str | None = Field(
        default=None, description="The Kubernetes account's name. Default: the key."
    )
    namespace: str = Field(default="default", description="Created unless it is built in.")
    roles: Words = Field(default=[], description="Project roles for the Google account.")
    account: Key | None = Field(
        default=None, description="A key under `accounts`. Default: an account of its own."
    )
    automount_token: bool = Field(
        default=False, description="Give pods a token for the Kubernetes API."
    )


class ManifestSpec(Spec):
    """Kubernetes objects, from exactly one of `objects`, `file` and `url`."""

    objects: list[Data] = Field(default=[], description="Objects written in place.")
    file: Text | None = Field(
        default=None,
        description="A YAML file of any number of documents, relative to the deployment file.",
    )
    url: str | None = Field(default=None, description="Such a file, fetched at plan time.")
    sha256: Annotated[Text, LOWER] | None = Field(
        default=None, description="The checksum that the download must have."
    )
    wait: bool = Field(default=False, description="Wait until each workload has rolled out.")


class JobSpec(Spec):
    """A Job that runs once the platform stands, and again whenever its container changes."""

    image: Text = Field(description="The container image.")
    command: list[Text] = Field(default=[], description="Default: the image's entry point.")
    args: list[Text] = Field(default=[], description="Arguments for the command.")
    env: dict[str, ShortOrLong[Text, Ref]] = Field(
        default={}, description="Text, or `{ref: ...}`, which reaches the pod through a Secret."
    )
    requests: dict[str, Text] = Field(default={}, description="Such as `{cpu: 100m}`.")
    limits: dict[str, Text] = Field(default={}, description="Such as `{memory: 128Mi}`.")
    backoff_limit: Count = Field(default=6, description="Retries before the deploy fails.")
    timeout_seconds: Positive = Field(default=900, description="How long Terraform waits.")
    namespace: str = Field(default="default", description="Created unless it is built in.")
    roles: Words = Field(default=[], description="Project roles for its Google account.")
    account: Key | None = Field(
        default=None, description="A key under `accounts`. Default: an account of its own."
    )
    service_account: str | None = Field(
        default=None, description="The name of its Kubernetes account. Default: `KEY-job`."
    )


class BuildInfoSpec(Spec):
    """A ConfigMap that tells a cluster's users what built it."""

    name: str = Field(default="build-info", description="The ConfigMap's name.")
    namespace: str = Field(default="kube-system", description="Created unless it is built in.")
    data: dict[str, Text] = Field(
        default={}, description="Entries besides `terraform` and `git-hash` (`TF_VAR_git_hash`)."
    )


class ConnectionSpec(Spec):
    """How Terraform, and the kubeconfig, reach a GKE cluster's API."""

    route: Annotated[Literal["public", "vpc", "dns"], LOWER] | None = Field(
        default=None,
        description="The public endpoint; the private one, from inside the VPC; or the DNS "
        "endpoint, which IAM alone guards. Default: the public endpoint if there is one.",
    )
    proxy_url: str | None = Field(default=None, description="An HTTP or SOCKS5 proxy to go by.")
    auth_plugin: bool = Field(
        default=False,
        description="Run `gke-gcloud-auth-plugin`, so that a long apply or a saved plan outlives "
        "the one-hour token.",
    )


class WorkloadsSpec(Renamable):
    connection: ConnectionSpec = Field(
        default_factory=ConnectionSpec, description="How Terraform reaches the Kubernetes API."
    )
    identities: dict[Key, IdentitySpec] = Field(default={}, description="Workload Identities.")
    manifests: dict[Key, ManifestSpec] = Field(default={}, description="Objects to apply.")
    jobs: dict[Key, JobSpec] = Field(default={}, description="Deployer Jobs.")
    config_sync: ConfigSyncSpec | None = Field(default=None, description="Sync from Git.")
    build_info: ShortOrLong[bool, BuildInfoSpec] = Field(
        default=False, description="Record what built the cluster in a ConfigMap."
    )
    membership_name: str | None = Field(
        default=None, description="Its name in the fleet. Default: the cluster's name."
    )
