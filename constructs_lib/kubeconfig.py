import math
from typing import Any

import yaml

from constructs_lib.bindings import kubernetes
from constructs_lib.component import Component
from constructs_lib.kubernetes_cluster import AUTH_PLUGIN, KubernetesCluster
from constructs_lib.layout.paths import from_project_folder, path_expression
from constructs_lib.layout.workloads import admin_token_names
from constructs_lib.providers import LocalFile
from constructs_lib.spec import KubeconfigSpec
from constructs_lib.text import literal

_NAMESPACE = "kube-system"


class Kubeconfig(Component):
    """A kubeconfig's text, and on request its file and a token for it."""

    def __init__(self, cluster: KubernetesCluster, spec: KubeconfigSpec) -> None:
        super().__init__(cluster, "kubeconfig", cluster.stems_with("kubeconfig"))
        endpoint, name = cluster.endpoint_details, cluster.name
        server = {
            "server": f"https://{endpoint.host}",
            "certificate-authority-data": endpoint.ca_certificate
            and f"${{{endpoint.ca_certificate}}}",
            "proxy-url": literal(cluster.workloads.connection.proxy_url),
        }
        context = {"cluster": name, "user": name}
        user: dict[str, Any] = {
            "exec": {
                "apiVersion": AUTH_PLUGIN["api_version"],
                "command": AUTH_PLUGIN["command"],
                "provideClusterInfo": True,
            }
        }
        if spec.admin_token:
            user, context["namespace"] = {"token": self._admin_token(cluster)}, _NAMESPACE
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": name, "cluster": {k: v for k, v in server.items() if v}}],
            "users": [{"name": name, "user": user}],
            "contexts": [{"name": name, "context": context}],
            "current-context": name,
        }
        self.text = yaml.safe_dump(config, sort_keys=False, width=math.inf)
        self.file = None
        if path := literal(spec.file):
            home = path.startswith("~")
            filename = f"${{{path_expression(path)}}}" if home else from_project_folder(path)
            self.file = self.declare(
                LocalFile, "", filename=filename, content=self.text, mode="0600"
            )

    def _admin_token(self, cluster: KubernetesCluster) -> str:
        names = admin_token_names(self.project.spec)
        accounts, bindings = kubernetes.service_account, kubernetes.cluster_role_binding
        name = names["ServiceAccount"]
        account = self.declare(
            accounts.ServiceAccount,
            "",
            provider=cluster.kubernetes,
            metadata=accounts.ServiceAccountMetadata(name=name, namespace=_NAMESPACE),
        )
        binding = self.declare(
            bindings.ClusterRoleBinding,
            "",
            provider=cluster.kubernetes,
            metadata=bindings.ClusterRoleBindingMetadata(name=names["ClusterRoleBinding"]),
            role_ref=bindings.ClusterRoleBindingRoleRef(
                api_group="rbac.authorization.k8s.io", kind="ClusterRole", name="cluster-admin"
            ),
            subject=[
                bindings.ClusterRoleBindingSubject(
                    kind="ServiceAccount", name=name, namespace=_NAMESPACE
                )
            ],
        )
        secret = self.declare(
            kubernetes.secret.Secret,
            "",
            provider=cluster.kubernetes,
            type="kubernetes.io/service-account-token",
            wait_for_service_account_token=True,
            metadata=kubernetes.secret.SecretMetadata(
                name=names["Secret"],
                namespace=_NAMESPACE,
                annotations={"kubernetes.io/service-account.name": name},
            ),
        )
        cluster.holds(account)
        self.after(binding, account)
        self.after(secret, binding)
        return f"${{{self.project.addresses[secret]}.data.token}}"
