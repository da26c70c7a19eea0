from functools import cached_property
from typing import Any

from constructs_lib.bindings import google
from constructs_lib.kubernetes_cluster import Endpoint, gke_endpoint
from constructs_lib.layout.fleet import cluster_name
from constructs_lib.layout.paths import from_project_folder
from constructs_lib.project import Project
from constructs_lib.spec import ExistingClusterSpec
from constructs_lib.text import literal
from constructs_lib.workloads import ClusterWithWorkloads


class ExistingCluster(ClusterWithWorkloads):
    """A cluster that something else manages, on GKE by its id or anywhere by a kubeconfig."""

    def __init__(self, project: Project, key: str, spec: ExistingClusterSpec) -> None:
        self.spec = project.spec.existing_clusters[key] = spec.model_copy(deep=True)
        super().__init__(project, key, self.spec)
        self.id, self.existing_membership = spec.id, spec.existing_membership
        self.name = cluster_name(project.spec, key)
        parts = (spec.id or "").split("/")
        self._owner, self.location = parts[1:4:2] if len(parts) == 6 else (project.id, "")
        self.workload_pool = f"{self._owner}.svc.id.goog"
        self.add_workloads()

    @cached_property
    def endpoint_details(self) -> Endpoint:
        lookup = self.declare(
            google.data_google_container_cluster.DataGoogleContainerCluster,
            "",
            project=self._owner,
            location=self.location,
            name=self.name,
        )
        return gke_endpoint(self.project.addresses[lookup], self.spec.connection.route)

    def provider_settings(self) -> dict[str, Any]:
        if not self.spec.kubeconfig:
            return super().provider_settings()
        name = f"{self.key}_kubeconfig".replace("-", "_")
        self.project.variable(name, "The kubeconfig.", from_project_folder(self.spec.kubeconfig))
        path = f"pathexpand(var.{name})"
        # Given a missing file, the providers would dial localhost. `file` fails and says why.
        checked = f"${{fileexists({path}) ? {path} : file({path})}}"
        return {"config_path": checked, "config_context": literal(self.spec.context)}
