"""Config Sync, installed by the fleet or from its release manifest."""

import posixpath
from typing import Any

from constructs_lib.bindings import google, kubernetes
from constructs_lib.component import Component, Element
from constructs_lib.identity import google_account, let_act_as
from constructs_lib.kubernetes_cluster import KubernetesCluster
from constructs_lib.layout.manifests import KubernetesObject
from constructs_lib.layout.workloads import (
    CONFIG_SYNC_NAMESPACE,
    GIT_SECRET_KEYS,
    git_variable,
    release_url,
)
from constructs_lib.manifests import apply_download
from constructs_lib.membership import Membership, feature
from constructs_lib.spec import ConfigSyncSpec, ManifestSpec, ReleaseSpec
from constructs_lib.text import is_token, literal, quoted


def _synced(spec: ConfigSyncSpec) -> dict[str, Any]:
    """The status after a clean sync of this very source. An earlier one's must not pass."""
    source = {"repo": spec.repo, "branch": spec.branch, "revision": spec.revision or "HEAD"}
    if not is_token(spec.dir):
        source["dir"] = posixpath.normpath(spec.dir.removeprefix("/"))
    fields = {f"status.sync.gitStatus.{key}": value for key, value in source.items()}
    # The provider compares a value as Go prints it, and this is an empty object.
    fields |= {f"status.{stage}.errorSummary": "map[]" for stage in ("source", "sync")}
    return {
        "field": [{"key": key, "value": value} for key, value in fields.items()],
        "condition": [{"type": "Syncing", "status": "False"}],
    }


class ConfigSync(Component):
    """Keeps a cluster in step with a Git repository. Removing it leaves what was synced."""

    def __init__(self, cluster: KubernetesCluster, spec: ConfigSyncSpec) -> None:
        super().__init__(cluster, "config sync", cluster.stems_with("config_sync"))
        cluster.workloads.config_sync = spec
        self.cluster, self.spec = cluster, literal(spec)
        self.account = self.binding = self.secret = None
        if spec.auth == "gcpserviceaccount":
            self.account = google_account(self, cluster, spec.account, "git")
            reconciler = f"{CONFIG_SYNC_NAMESPACE}/root-reconciler"
            self.binding = let_act_as(self, cluster, reconciler, self.account)
        if spec.auth in GIT_SECRET_KEYS and not spec.existing_secret:
            self.secret = self._credentials()
        release = self.spec.release
        self.resource = self._from_release(release) if release else self._from_fleet()
        grants = self.account.grants.values() if self.account else None
        self.after(self.resource, self.secret, self.binding, grants)
        self.policy_controller = self._policy_controller() if spec.policy_controller else None

    def _credentials(self) -> Element:
        required, optional = GIT_SECRET_KEYS[self.spec.auth]
        values = {}
        for key in required + optional:
            name, default = git_variable(self.cluster.key, key), "" if key in optional else None
            self.project.variable(name, f"`{key}` of the Git Secret.", default, sensitive=True)
            values[key] = f"var.{name}"
        secrets = kubernetes.secret
        secret = self.declare(
            secrets.Secret,
            "",
            provider=self.cluster.kubernetes,
            metadata=secrets.SecretMetadata(
                name=self.spec.secret_name, namespace=CONFIG_SYNC_NAMESPACE
            ),
        )
        entries = ", ".join(f"{quoted(key)} = {value}" for key, value in values.items())
        given = f'{{for key, value in {{{entries}}} : key => value if value != ""}}'
        secret.add_override("data", f"${{{given}}}")
        if self.spec.auth == "githubapp":
            first, second = (values[key] for key in optional)
            check = {
                "condition": f'${{({first} == "") != ({second} == "")}}',
                "error_message": f"Set exactly one of {first} and {second}.",
            }
            secret.add_override("lifecycle.precondition", [check])
        return self.cluster.holds(secret, CONFIG_SYNC_NAMESPACE)

    def _from_release(self, release: ReleaseSpec) -> Element:
        cluster, spec = self.cluster, self.spec
        source = ManifestSpec(url=release_url(spec), sha256=release.sha256, wait=True)
        _, installation = apply_download(self, cluster, source)
        # The manager reads this at start, which spares us patching its Deployment.
        name = {"CLUSTER_NAME": release.cluster_name or cluster.name}
        self.after(installation, self._apply("v1", "ConfigMap", "reconciler-manager", data=name))
        git = {
            "repo": spec.repo,
            "branch": spec.branch,
            "revision": spec.revision,
            "dir": spec.dir,
            "period": f"{spec.period_seconds}s",
            "auth": spec.auth,
            "gcpServiceAccountEmail": self.account and self.account.email,
            "secretRef": {"name": spec.secret_name} if spec.auth in GIT_SECRET_KEYS else None,
        }
        sync = {
            "sourceType": "git",
            "sourceFormat": spec.format,
            "git": {key: value for key, value in git.items() if value},
        }
        root_sync = self._apply(
            "configsync.gke.io/v1beta1", "RootSync", "root-sync", _synced(spec), spec=sync
        )
        return self.after(root_sync, installation)

    def _apply(
        self, api: str, kind: str, name: str, wait: dict[str, Any] | None = None, **fields: Any
    ) -> Element:
        metadata = {"name": name, "namespace": CONFIG_SYNC_NAMESPACE}
        content = {"apiVersion": api, "kind": kind, "metadata": metadata, **fields}
        return self.cluster.apply(KubernetesObject.of(content), wait_for=wait)

    def _from_fleet(self) -> Element:
        hub, spec = google.gke_hub_feature_membership, self.spec
        git = hub.GkeHubFeatureMembershipConfigmanagementConfigSyncGit(
            sync_repo=spec.repo,
            sync_branch=spec.branch,
            sync_rev=spec.revision,
            policy_dir=spec.dir,
            sync_wait_secs=str(spec.period_seconds),
            secret_type=spec.auth,
            gcp_service_account_email=self.account.email if self.account else None,
        )
        sync = hub.GkeHubFeatureMembershipConfigmanagementConfigSync(
            enabled=True, source_format=spec.format, prevent_drift=spec.prevent_drift, git=git
        )
        settings = hub.GkeHubFeatureMembershipConfigmanagement(
            version=spec.version, config_sync=sync
        )
        return self._enable("configmanagement", "", configmanagement=settings)

    def _policy_controller(self) -> Element:
        hub = google.gke_hub_feature_membership
        config = hub.GkeHubFeatureMembershipPolicycontrollerPolicyControllerHubConfig(
            install_spec="INSTALL_SPEC_ENABLED", log_denies_enabled=True
        )
        settings = hub.GkeHubFeatureMembershipPolicycontroller(policy_controller_hub_config=config)
        return self._enable("policycontroller", "policy", policycontroller=settings)

    def _enable(self, name: str, suffix: str, **settings: Any) -> Element:
        membership = Membership.of(self.cluster)
        resource = self.declare(
            google.gke_hub_feature_membership.GkeHubFeatureMembership,
            suffix,
            project=self.project.id,
            location="global",
            feature=name,
            membership=membership.name,
            membership_location=membership.location,
            lifecycle=self.project.lifecycle(follows=membership.resource),
            **settings,
        )
        # Later, since a Fleet that comes after this cluster may say that the feature exists.
        self.project.later(lambda: self.after(resource, feature(self.project, name)))
        return resource
