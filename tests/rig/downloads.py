"""Small manifests of our own, served in place of the ones that stacks download."""

import yaml

from .kubernetes import manifests

ACCELERATORS = (
    "https://raw.githubusercontent.com/GoogleCloudPlatform/container-engine-accelerators/"
    "992db81257553607f1477945f1b3219632991829/"
)
CONFIG_SYNC = (
    "https://github.com/GoogleContainerTools/config-sync/releases/download/"
    "v1.24.3/config-sync-manifest.yaml"
)
DAEMON_SETS = {
    "gpudirect-tcpx/nccl-tcpx-installer.yaml": "nccl-tcpx-installer",
    "gpudirect-tcpxo/nccl-tcpxo-installer.yaml": "nccl-tcpxo-installer",
    "gpudirect-rdma/nccl-rdma-installer.yaml": "nccl-rdma-installer",
    "nri_device_injector/nri-device-injector.yaml": "device-injector",
    "nvidia-driver-installer/cos/daemonset-preloaded.yaml": "nvidia-driver-installer",
    "nvidia-driver-installer/cos/daemonset-preloaded-latest.yaml": "nvidia-driver-installer",
    "cmd/nvidia_gpu/device-plugin.yaml": "nvidia-gpu-device-plugin",
}


def script(**metadata):
    """Holds what Terraform would take for a template."""
    data = {"run.sh": 'echo "${HOME}" %{http_code}'}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}


def stand_ins():
    """Original URL to content."""
    files = {
        ACCELERATORS + path: [manifests.workload("DaemonSet", "kube-system", name)]
        for path, name in DAEMON_SETS.items()
    }
    files[ACCELERATORS + "gpudirect-tcpx/nccl-config.yaml"] = [script(name="nccl-configmap")]
    # Namespaces come last, so that only a stack that orders the objects can apply them.
    files[CONFIG_SYNC] = [
        manifests.workload("Deployment", manifests.SYNC_NAMESPACE, "reconciler-manager"),
        script(name="reconciler-manager-cm", namespace=manifests.SYNC_NAMESPACE),
        manifests.ROOT_SYNC,
        manifests.namespace(manifests.SYNC_NAMESPACE),
        manifests.namespace("config-management-monitoring"),
        manifests.namespace("resource-group-system"),
    ]
    return {url: yaml.safe_dump_all(objects).encode() for url, objects in files.items()}
