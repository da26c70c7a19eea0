"""The five sources, each as a kind."""

from importlib import import_module

from gkesmith.stacks.kinds.base import Kind

# Imported on demand: building the models of every kind would slow each command.
KINDS = {
    "private-cluster": ("private_cluster", "PrivateCluster"),
    "gpu-cluster": ("gpu_cluster", "GpuCluster"),
    "gpu-cluster-mega": ("gpu_cluster", "GpuClusterMega"),
    "multi-cluster": ("multi_cluster", "MultiCluster"),
    "public-cluster": ("public_cluster", "PublicCluster"),
    "config-sync": ("config_sync", "ConfigSync"),
}


def model_of(kind: str) -> type[Kind]:
    module, name = KINDS[kind]
    model: type[Kind] = getattr(import_module(f"{__name__}.{module}"), name)
    return model
