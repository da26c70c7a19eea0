from constructs_lib.build_info import BuildInfo
from constructs_lib.config_sync import ConfigSync
from constructs_lib.identity import WorkloadIdentity
from constructs_lib.job import DeployerJob
from constructs_lib.kubernetes_cluster import KubernetesCluster
from constructs_lib.layout.workloads import build_info_of
from constructs_lib.manifests import Manifests


class ClusterWithWorkloads(KubernetesCluster):
    """Builds what a cluster's spec asks to have in it."""

    def add_workloads(self) -> None:
        spec = self.workloads
        # Even if unused: Terraform needs an object's provider to delete the last one.
        self.project.require_provider("kubectl")
        self.project.require_provider("kubernetes")
        self.providers = self.kubectl, self.kubernetes
        self.identities = {k: WorkloadIdentity(self, k, v) for k, v in spec.identities.items()}
        self.manifests = {k: Manifests(self, k, v) for k, v in spec.manifests.items()}
        self.jobs = {k: DeployerJob(self, k, v) for k, v in spec.jobs.items()}
        self.config_sync = ConfigSync(self, spec.config_sync) if spec.config_sync else None
        build_info = build_info_of(spec)
        self.build_info = BuildInfo(self, build_info) if build_info else None
