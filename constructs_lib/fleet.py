"""Multi-cluster services and ingress."""

from typing import Any

from constructs_lib.account import grant_project_role
from constructs_lib.bindings import google
from constructs_lib.component import Component, Element
from constructs_lib.kubernetes_cluster import KubernetesCluster
from constructs_lib.layout.fleet import ingress_address_name, ingress_object_names, member_keys
from constructs_lib.layout.manifests import KubernetesObject
from constructs_lib.membership import Membership, feature
from constructs_lib.project import Project
from constructs_lib.providers import TimeSleep
from constructs_lib.spec import FleetSpec, IngressSpec
from constructs_lib.text import literal


class Fleet(Component):
    """Enrols clusters that the project holds already, and turns on what they share."""

    def __init__(self, project: Project, spec: FleetSpec) -> None:
        super().__init__(project, "fleet", ["fleet"])
        project.spec.fleet = spec
        self.clusters = {key: self._cluster(key) for key in member_keys(project.spec)}
        self.memberships = {key: Membership.of(cluster) for key, cluster in self.clusters.items()}
        self._shared: list[Element] = [m.resource for m in self.memberships.values() if m.resource]
        if spec.multi_cluster_services or spec.ingresses:
            self._share_services()
        self.ingresses = {}
        if spec.config_cluster:
            config = self._cluster(spec.config_cluster)
            controller = feature(project, "multiclusteringress", Membership.of(config))
            wait = project.variable(
                "teardown_wait", "The time that Google takes to remove a load balancer.", "300s"
            )
            # On destroy: the ingress objects, this wait, and only then what the controller needs.
            self.teardown = self.declare(TimeSleep, "teardown", destroy=wait)
            self.after(self.teardown, controller, self._shared)
            for key, ingress in literal(spec.ingresses).items():
                self.ingresses[key] = Ingress(self, config, key, ingress)

    def _cluster(self, key: str) -> KubernetesCluster:
        cluster = self.project.parts.get(f"clusters.{key}")
        if not isinstance(cluster, KubernetesCluster):
            raise ValueError(f"The fleet names the cluster {key!r}. Create that cluster first.")
        return cluster

    def _share_services(self) -> None:
        discovery = feature(self.project, "multiclusterservicediscovery")
        if discovery is None:
            return
        self.after(discovery, list(self._shared))
        importer = f"serviceAccount:{self.project.id}.svc.id.goog[gke-mcs/gke-mcs-importer]"
        grant = grant_project_role(self, "roles/compute.networkViewer", importer, "importer_")
        self._shared.append(self.after(grant, discovery))
        for cluster in self.clusters.values():
            cluster.definitions["ServiceExport"] = grant


class Ingress(Component):
    """A global address, and the objects that put a load balancer behind it."""

    def __init__(self, fleet: Fleet, config: KubernetesCluster, key: str, spec: IngressSpec):
        super().__init__(fleet, f"ingress {key}", [f"ingress_{key}"])
        project = self.project
        project.parts[f"ingresses.{key}"] = self
        self.resource = self.declare(
            google.compute_global_address.ComputeGlobalAddress,
            "",
            project=project.id,
            name=ingress_address_name(project.spec, key, spec),
            labels=project.labels,
        )
        self.after(fleet.teardown, self.after(self.resource, project.api("compute")))
        self.objects: list[Element] = []
        names = ingress_object_names(key, spec)

        def apply(kind: str, body: Any, annotations: Any = None) -> None:
            metadata = {"name": names[kind], "namespace": spec.namespace}
            content = {
                "apiVersion": "networking.gke.io/v1beta1",
                "kind": kind,
                "metadata": metadata | ({"annotations": annotations} if annotations else {}),
                "spec": body,
            }
            applied = config.apply(KubernetesObject.of(content))
            self.objects.append(self.after(applied, fleet.teardown, self.objects))

        serving = [fleet.clusters[name] for name in spec.clusters or fleet.clusters]
        port = {"name": key[:15].rstrip("-"), "protocol": "TCP", "port": spec.port}
        pods = {"selector": spec.selector, "ports": [port | {"targetPort": spec.target_port}]}
        links = [{"link": f"{cluster.location}/{cluster.name}"} for cluster in serving]
        apply("MultiClusterService", {"template": {"spec": pods}, "clusters": links})
        annotations = {"networking.gke.io/static-ip": self.resource.self_link}
        if spec.certificates:
            apply("FrontendConfig", {"redirectToHttps": {"enabled": True}})
            annotations["networking.gke.io/pre-shared-certs"] = ",".join(spec.certificates)
            annotations["networking.gke.io/frontend-config"] = names["FrontendConfig"]
        backend = {
            "backend": {"serviceName": names["MultiClusterService"], "servicePort": spec.port}
        }
        ingress = {"template": {"spec": backend}}
        apply("MultiClusterIngress", ingress, annotations)

    @property
    def address(self) -> str:
        return self.resource.address
