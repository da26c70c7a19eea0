"""The `config-sync` kind: the Ansible variables of GoogleCloudPlatform/anthos-samples."""

from typing import Annotated, Any, Literal

from pydantic import SecretStr

from constructs_lib.layout.workloads import git_variable
from constructs_lib.spec.base import LOWER, Text
from constructs_lib.spec.config_sync import Auth
from gkesmith.stacks.kinds.base import Given, Kind, Translation


class ConfigSync(Kind):
    """Config Sync and a RootSync on a cluster that exists."""

    google_project_id: str
    acm_root_repo: str
    acm_repo_type: Annotated[Auth, LOWER] = "token"
    root_repository_git_auth_type: Annotated[Auth, LOWER] | None = None
    root_repository_branch: Text = "main"
    root_repository_policy_dir: Text = "/config"
    root_repository_git_secret_name: str = "git-creds"
    root_repository_service_account_email: str | None = None
    scm_token_user: SecretStr | None = None
    scm_token_token: SecretStr | None = None
    acm_cluster_name: Text | None = None
    acm_version: Text | None = None
    kubeconfig_shared_location: str = "/var/kubeconfig/kubeconfig"

    cluster_id: str | None = None
    fleet_membership: str | None = None
    release_sha256: Text | None = None
    release_url: str | None = None
    existing_secret: bool = False
    source_format: Annotated[Literal["hierarchy", "unstructured"], LOWER] = "hierarchy"
    policy_controller: bool = False

    def describe(self, var: Given, translation: Translation) -> dict[str, Any]:
        explicit = self.root_repository_git_auth_type
        auth = var["root_repository_git_auth_type" if explicit else "acm_repo_type"]
        if "acm_repo_type" in self.model_fields_set and auth.value != self.acm_repo_type:
            why = f"acm_repo_type says {self.acm_repo_type}."
            translation.report("git-auth", auth, why, "Remove one of the two.")
        self._keep_credentials(var, auth.value, translation)
        email = var["root_repository_service_account_email"]
        accounts = {}
        if auth.value == "gcpserviceaccount":
            default = f"source-repo-agent@{self.google_project_id}.iam.gserviceaccount.com"
            accounts["git"] = {"existing": email.becomes(email.value or default)}
        else:
            translation.report_unused(var, [str(email.path[0])], f"The auth type is {auth.value}.")
        by_kubeconfig = not self.cluster_id or "kubeconfig_shared_location" in self.model_fields_set
        by_release = by_kubeconfig or self.release_sha256 or self.release_url
        cluster = {
            "id": var["cluster_id"],
            "kubeconfig": var["kubeconfig_shared_location"] if by_kubeconfig else None,
            "existing_membership": var["fleet_membership"],
            # In the fleet, selectors see the membership's name.
            "membership_name": None if by_release else var["acm_cluster_name"],
            "config_sync": {
                "repo": var["acm_root_repo"],
                "branch": var["root_repository_branch"],
                "dir": var["root_repository_policy_dir"],
                "format": var["source_format"],
                "auth": auth,
                "secret_name": var["root_repository_git_secret_name"],
                "existing_secret": var["existing_secret"],
                "account": next(iter(accounts), None),
                "version": var["acm_version"],
                "release": self._release(var, translation) if by_release else None,
                "policy_controller": var["policy_controller"],
            },
        }
        return {
            "project": var["google_project_id"],
            # Nothing that this kind creates has a region or takes a name from the platform.
            "region": "us-central1",
            "name": "config-sync",
            "accounts": accounts,
            "existing_clusters": {"main": cluster},
        }

    def _release(self, var: Given, translation: Translation) -> dict[str, Any]:
        if not self.release_sha256:
            translation.report(
                "release-checksum",
                var["release_sha256"],
                "The release manifest is applied with full rights, so it must be pinned.",
                "Download config-sync-manifest.yaml and give its sha256, "
                "or give a GKE cluster_id to install through the fleet.",
            )
        return {
            "sha256": var["release_sha256"],
            "url": var["release_url"],
            "cluster_name": var["acm_cluster_name"],
        }

    def _keep_credentials(self, var: Given, auth: str, translation: Translation) -> None:
        for name, key in (("scm_token_user", "username"), ("scm_token_token", "token")):
            value = var[name].value.get_secret_value() if var[name].value else ""
            if value and auth == "token" and not self.existing_secret:
                translation.secrets[git_variable("main", key)] = value
            elif value:
                why = "Only token auth, without an existing Secret, takes it."
                translation.report(
                    "no-effect", var[name].becomes(None), why, "Remove it.", "warning"
                )
