"""Workload Identity."""

from constructs_lib.account import Account
from constructs_lib.bindings import google, kubernetes
from constructs_lib.component import Component, Element
from constructs_lib.kubernetes_cluster import KubernetesCluster
from constructs_lib.layout.names import account_id
from constructs_lib.spec import AccountSpec, IdentitySpec
from constructs_lib.text import literal


def google_account(
    owner: Component, cluster: KubernetesCluster, shared: str | None, purpose: str
) -> Account:
    """The shared account of that key, or else one for `owner` alone."""
    if shared:
        return Account.shared(owner.project, shared)
    name = account_id(owner.project.spec, cluster.stems[0], purpose)
    return Account(owner, owner.stems, AccountSpec(name=name))


def let_act_as(owner: Component, cluster: KubernetesCluster, who: str, account: Account) -> Element:
    """Let the Kubernetes account `NAMESPACE/NAME` act as a Google one."""
    binding = owner.declare(
        google.service_account_iam_member.ServiceAccountIamMember,
        "",
        service_account_id=account.id,
        role="roles/iam.workloadIdentityUser",
        member=f"serviceAccount:{cluster.workload_pool}[{who}]",
    )
    # The pool only exists once a cluster has it.
    return owner.after(binding, cluster.resource, owner.project.api("iam"))


class ServiceAccounts(Component):
    """A Kubernetes account, and on GKE the Google account that it acts as, with its roles."""

    def __init__(
        self, cluster: KubernetesCluster, role: str, key: str, purpose: str, spec: IdentitySpec
    ) -> None:
        super().__init__(cluster, f"{role} {key} accounts", cluster.stems_with(f"{role}_{key}"))
        spec = literal(spec)
        self.name, self.namespace = spec.name or key, spec.namespace
        self.account = google_account(self, cluster, spec.account, purpose) if cluster.id else None
        annotations = self.binding = None
        if self.account:
            self.account.grant(spec.roles)
            self.binding = let_act_as(self, cluster, f"{self.namespace}/{self.name}", self.account)
            annotations = {"iam.gke.io/gcp-service-account": self.account.email}
        accounts = kubernetes.service_account
        self.resource = self.declare(
            accounts.ServiceAccount,
            "",
            provider=cluster.kubernetes,
            automount_service_account_token=spec.automount_token,
            metadata=accounts.ServiceAccountMetadata(
                name=self.name, namespace=self.namespace, annotations=annotations
            ),
        )
        cluster.holds(self.resource, self.namespace)


class WorkloadIdentity(ServiceAccounts):
    """Both accounts, their binding and the roles, from one declaration."""

    def __init__(self, cluster: KubernetesCluster, key: str, spec: IdentitySpec) -> None:
        cluster.workloads.identities[key] = spec
        super().__init__(cluster, "identity", key, key, spec)
