"""What GKE adds to a node pool by itself. Left unsaid, these are what plans never settle on."""

import re

from .documents import fill

CONFIG = {
    "machineType": "e2-medium",
    "diskSizeGb": 100,
    "diskType": "pd-balanced",
    "imageType": "COS_CONTAINERD",
    "serviceAccount": "default",
    "oauthScopes": ["https://www.googleapis.com/auth/logging.write"],
    "metadata": {"disable-legacy-endpoints": "true"},
    "shieldedInstanceConfig": {"enableIntegrityMonitoring": True},
}
# Machine series: its GPU, and its local SSDs for each GPU.
BUILT_IN = {
    "a2-highgpu": ("nvidia-tesla-a100", 0),
    "a2-ultragpu": ("nvidia-a100-80gb", 1),
    "a3-highgpu": ("nvidia-h100-80gb", 2),
    "a3-megagpu": ("nvidia-h100-mega-80gb", 2),
    "a3-ultragpu": ("nvidia-h200-141gb", 4),
    "a4-highgpu": ("nvidia-b200", 4),
}
GPU_TAINT = {"key": "nvidia.com/gpu", "value": "present", "effect": "NO_SCHEDULE"}


def complete_config(config):
    fill(config, CONFIG)
    config["imageType"] = config["imageType"].upper()
    machine = re.fullmatch(r"(.+)-(\d+)g", config["machineType"])
    if machine and machine[1] in BUILT_IN:
        gpu, ssds = BUILT_IN[machine[1]]
        fill(config, {"accelerators": [{"acceleratorType": gpu, "acceleratorCount": machine[2]}]})
        if ssds and "localNvmeSsdBlockConfig" not in config:
            count = ssds * int(machine[2])
            fill(config, {"ephemeralStorageLocalSsdConfig": {"localSsdCount": count}})
    taints = config.get("taints", [])
    if config.get("accelerators") and all(each["key"] != GPU_TAINT["key"] for each in taints):
        config["taints"] = [*taints, GPU_TAINT]
    return config
