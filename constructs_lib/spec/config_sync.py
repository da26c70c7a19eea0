from typing import Annotated, Literal

from pydantic import Field

from constructs_lib.spec.base import LOWER, Key, Positive, Spec, Text

Auth = Literal["none", "token", "ssh", "cookiefile", "githubapp", "gcenode", "gcpserviceaccount"]


class ReleaseSpec(Spec):
    """The release manifest of Config Sync, 1.20.0 or later."""

    sha256: Annotated[Text, LOWER] = Field(
        description="The checksum of `config-sync-manifest.yaml`, from your own download."
    )
    url: str | None = Field(default=None, description="Default: GitHub's release of `version`.")
    cluster_name: Text | None = Field(
        default=None, description="The name that cluster selectors see. Default: the cluster's."
    )


class ConfigSyncSpec(Spec):
    """Config Sync with one root repository."""

    repo: Text = Field(description="The Git repository's URL.")
    branch: Text = Field(default="main", description="The branch to follow.")
    revision: Text | None = Field(default=None, description="A tag or commit; beats the branch.")
    dir: Text = Field(default="/", description="The folder to sync.")
    format: Annotated[Literal["unstructured", "hierarchy"], LOWER] = Field(
        default="unstructured", description="How that folder is laid out."
    )
    period_seconds: Positive = Field(default=15, description="The time between two syncs.")
    auth: Annotated[Auth, LOWER] = Field(
        default="none",
        description="How to sign in. Credentials are the sensitive variables `CLUSTER_git_KEY`, "
        "one for each key of the Secret.",
    )
    secret_name: str = Field(default="git-creds", description="The Secret with the credentials.")
    existing_secret: bool = Field(default=False, description="You create that Secret yourself.")
    account: Key | None = Field(
        default=None,
        description="For `gcpserviceaccount`: a key under `accounts`. "
        "Default: an account of its own, with no roles.",
    )
    version: Text | None = Field(
        default=None, description="Default: the fleet's latest, or 1.24.3 with `release`."
    )
    release: ReleaseSpec | None = Field(
        default=None,
        description="Install from the release manifest, as a cluster outside GKE must. "
        "Default: the fleet installs it.",
    )
    prevent_drift: bool = Field(
        default=False, description="Refuse edits to synced objects. Only through the fleet."
    )
    policy_controller: bool = Field(
        default=False, description="Have the fleet install Policy Controller too."
    )
