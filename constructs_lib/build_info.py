from constructs_lib.bindings import kubernetes
from constructs_lib.component import Component
from constructs_lib.kubernetes_cluster import KubernetesCluster
from constructs_lib.providers import REQUIRED_PROVIDERS
from constructs_lib.spec import BuildInfoSpec
from constructs_lib.text import literal


class BuildInfo(Component):
    """A ConfigMap that records what built the cluster."""

    def __init__(self, cluster: KubernetesCluster, spec: BuildInfoSpec) -> None:
        super().__init__(cluster, "build info", cluster.stems_with("build_info"))
        cluster.workloads.build_info = spec
        spec = literal(spec)
        # A variable, because the output must not change with every commit.
        git_hash = self.project.variable("git_hash", "The commit being deployed.", "unknown")
        terraform = f"generator: gkesmith\ngoogle-provider: '{REQUIRED_PROVIDERS['google'][1]}'\n"
        maps = kubernetes.config_map
        self.resource = self.declare(
            maps.ConfigMap,
            "",
            provider=cluster.kubernetes,
            metadata=maps.ConfigMapMetadata(name=spec.name, namespace=spec.namespace),
            data={"git-hash": git_hash, "terraform": terraform} | spec.data,
        )
        cluster.holds(self.resource, spec.namespace)
