"""Any cluster, as a place to put Kubernetes objects: its providers, and the order of objects."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from constructs_lib.bindings import google, kubernetes
from constructs_lib.component import Component, E, Element, keys_so_far
from constructs_lib.layout.manifests import BUILT_IN_NAMESPACES, KubernetesObject, object_key
from constructs_lib.providers import KubectlManifest, KubectlProvider
from constructs_lib.spec import WorkloadsSpec

AUTH_PLUGIN = {
    "api_version": "client.authentication.k8s.io/v1beta1",
    "command": "gke-gcloud-auth-plugin",
}
FOUNDATION_KINDS = ("Namespace", "CustomResourceDefinition")


@dataclass(frozen=True)
class Endpoint:
    host: str
    ca_certificate: str | None
    """An expression for it, in base64. A public authority signs the DNS endpoint."""


class KubernetesCluster(Component):
    name: str
    id: str | None
    """`projects/P/locations/L/clusters/NAME`; None outside GKE."""
    location: str
    workload_pool: str
    resource: Element | None = None
    existing_membership: str | None = None
    autopilot = False

    def __init__(self, scope: Component, key: str, workloads: WorkloadsSpec) -> None:
        super().__init__(scope, f"cluster {key}", keys_so_far(key, workloads))
        self.key = key
        self.workloads = workloads
        """The part of the project's spec that this cluster's constructs add themselves to."""
        self.objects: dict[str, KubectlManifest] = {}
        self.declared_foundations: list[Element] = []
        self.downloaded_foundations: list[Element] = []
        """The namespaces and CRDs of downloads, which any other object may need."""
        self.definitions: dict[str, Element] = {}
        """For each custom kind, what makes the cluster know it."""
        self.project.parts[f"clusters.{key}"] = self

    @property
    def endpoint_details(self) -> Endpoint:
        raise NotImplementedError

    @property
    def ready(self) -> Element | None:
        """What must exist while objects are created and deleted. Only known at the end."""
        return None

    def provider_settings(self) -> dict[str, Any]:
        """What both Kubernetes providers are configured with."""
        connection, endpoint = self.workloads.connection, self.endpoint_details
        authority = endpoint.ca_certificate
        return {
            "host": f"https://{endpoint.host}",
            "cluster_ca_certificate": authority and f"${{base64decode({authority})}}",
            "proxy_url": connection.proxy_url,
            **({"exec": AUTH_PLUGIN} if connection.auth_plugin else {"token": self._token()}),
        }

    def _token(self) -> str:
        project, config = self.project, google.data_google_client_config.DataGoogleClientConfig
        return project.once("caller", lambda: project.declare(config, "caller")).access_token

    @cached_property
    def kubectl(self) -> KubectlProvider:
        return KubectlProvider(self, "kubectl", alias=self.key, **self.provider_settings())

    @cached_property
    def kubernetes(self) -> "kubernetes.provider.KubernetesProvider":
        settings, provider = self.provider_settings(), kubernetes.provider
        if "exec" in settings:
            settings["exec"] = [provider.KubernetesProviderExec(**settings["exec"])]
        return provider.KubernetesProvider(self, "kubernetes", alias=self.key, **settings)

    def apply(self, manifest: KubernetesObject, **options: Any) -> KubectlManifest:
        """Apply one object, whose body is a Terraform string: escape a user's text first."""
        is_foundation = manifest.kind in FOUNDATION_KINDS
        resource = self.objects[manifest.key] = self.declare(
            KubectlManifest,
            manifest.key,
            provider=self.kubectl,
            yaml_body=manifest.body,
            # A CRD can outgrow the annotation that a client-side apply keeps.
            server_side_apply=is_foundation,
            **options,
        )
        if manifest.kind == "CustomResourceDefinition":
            names = (manifest.content.get("spec") or {}).get("names") or {}
            self.definitions[str(names.get("kind"))] = resource
        if is_foundation:
            self.declared_foundations.append(resource)
            self.project.later(lambda: self.after(resource, self.ready))
        else:
            self.holds(resource, manifest.namespace)
            self.project.later(lambda: self.after(resource, self.definitions.get(manifest.kind)))
        return resource

    def holds(self, element: E, namespace: str = "") -> E:
        """Order an object after the nodes, and after its namespace, which is made if need be."""
        self.project.later(
            lambda: self.after(
                element, self.ready, self._namespace(namespace), self.downloaded_foundations
            )
        )
        return element

    def _namespace(self, name: str) -> Element | None:
        if not name or name in BUILT_IN_NAMESPACES:
            return None
        if declared := self.objects.get(object_key("Namespace", "", name)):
            return declared
        namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}
        # Nobody asked for this namespace to be ours, so others' objects in it outlive the stack.
        return self.apply(KubernetesObject.of(namespace), apply_only=True)


def gke_endpoint(address: str, route: str | None) -> Endpoint:
    """From the address of a cluster or of its lookup; both have these attributes."""
    if route == "dns":
        dns = f"{address}.control_plane_endpoints_config[0].dns_endpoint_config[0].endpoint"
        return Endpoint(f"${{{dns}}}", None)
    host = "private_cluster_config[0].private_endpoint" if route == "vpc" else "endpoint"
    return Endpoint(f"${{{address}.{host}}}", f"{address}.master_auth[0].cluster_ca_certificate")
