"""What a cluster's workloads imply."""

from constructs_lib.spec import (
    BuildInfoSpec,
    ConfigSyncSpec,
    IdentitySpec,
    JobSpec,
    PlatformSpec,
    WorkloadsSpec,
)

CONFIG_SYNC_NAMESPACE = "config-management-system"
_RELEASE_URL = (
    "https://github.com/GoogleContainerTools/config-sync/releases/download/"
    "v{}/config-sync-manifest.yaml"
)

# For each auth type that takes a Secret: its required keys, then its optional ones.
GIT_SECRET_KEYS = {
    "token": (("username", "token"), ()),
    "ssh": (("ssh",), ("known_hosts",)),
    "cookiefile": (("cookie_file",), ()),
    "githubapp": (
        ("github-app-private-key", "github-app-installation-id"),
        ("github-app-application-id", "github-app-client-id"),
    ),
}


def git_variable(cluster_key: str, secret_key: str) -> str:
    return f"{cluster_key}_git_{secret_key}".replace("-", "_")


def release_url(spec: ConfigSyncSpec) -> str:
    given = spec.release.url if spec.release else None
    return given or _RELEASE_URL.format((spec.version or "1.24.3").removeprefix("v"))


def job_identity(key: str, spec: JobSpec) -> IdentitySpec:
    return IdentitySpec(
        name=spec.service_account or f"{key}-job",
        namespace=spec.namespace,
        roles=spec.roles,
        account=spec.account,
        automount_token=True,
    )


def job_secret_name(key: str) -> str:
    return f"{key}-job-env"


def build_info_of(spec: WorkloadsSpec) -> BuildInfoSpec | None:
    return BuildInfoSpec() if spec.build_info is True else spec.build_info or None


def admin_token_names(platform: PlatformSpec) -> dict[str, str]:
    """The objects behind a kubeconfig's static token, by kind."""
    return {
        "ServiceAccount": f"{platform.name}-cluster-admin-sa",
        "ClusterRoleBinding": f"{platform.name}-cluster-admin-crb",
        "Secret": f"{platform.name}-sa-secret",
    }
