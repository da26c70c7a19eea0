"""What each accelerator machine needs. A new machine is one row of `MACHINES`."""

from dataclasses import dataclass
from typing import Literal

_MANIFESTS = (
    "https://raw.githubusercontent.com/GoogleCloudPlatform/container-engine-accelerators/"
    "992db81257553607f1477945f1b3219632991829/"
)


@dataclass(frozen=True)
class DaemonSet:
    """A pinned file of Google's that holds one DaemonSet for kube-system."""

    name: str
    path: str
    sha256: str

    @property
    def url(self) -> str:
        return _MANIFESTS + self.path


DRIVER_INSTALLER = DaemonSet(
    "nvidia-driver-installer",
    "nvidia-driver-installer/cos/daemonset-preloaded-latest.yaml",
    "b54f48b9d9f589cd4a2beb0e4571e4ff8844305a435916340a8504bd5fb0df61",
)
_DEVICE_INJECTOR = DaemonSet(
    "device-injector",
    "nri_device_injector/nri-device-injector.yaml",
    "44b410770b9528737172b61f5ad64f0c53e469e5066ac471863caa0ef2965d18",
)
_TCPX_INSTALLER = DaemonSet(
    "nccl-tcpx-installer",
    "gpudirect-tcpx/nccl-tcpx-installer.yaml",
    "8bbaeb56fccc3e42abcb09a3e56086ff813ed57721dd4c09aa7ac9894922d7b5",
)
_TCPXO_INSTALLER = DaemonSet(
    "nccl-tcpxo-installer",
    "gpudirect-tcpxo/nccl-tcpxo-installer.yaml",
    "c5eee59c22b48e01cddabd7d2a51a4903baeb4cf93e6949bc72aa2135771653e",
)
_RDMA_INSTALLER = DaemonSet(
    "nccl-rdma-installer",
    "gpudirect-rdma/nccl-rdma-installer.yaml",
    "0c60c38129ff19bbe471252ab07dcda353192ff1bdbeb51c2138d3405de9db5a",
)


@dataclass(frozen=True)
class Fabric:
    """A kind of GPUDirect networking. NICs carry the names that Google's sample Pods expect."""

    name: Literal["TCPX", "TCPXO", "RDMA"]
    gvnics: tuple[str, ...]
    rdma_nics: tuple[str, ...]
    mtu: int
    daemonsets: tuple[DaemonSet, ...]


_VPCS = tuple(f"vpc{number}" for number in range(1, 9))
TCPX = Fabric("TCPX", _VPCS[:4], (), 8244, (_TCPX_INSTALLER, _DEVICE_INJECTOR))
TCPXO = Fabric("TCPXO", _VPCS, (), 8244, (_TCPXO_INSTALLER, _DEVICE_INJECTOR))
RDMA = Fabric("RDMA", ("gvnic-1",), tuple(f"rdma-{n}" for n in range(8)), 8896, (_RDMA_INSTALLER,))

_ANY_CAPACITY = ("on-demand", "reservation", "spot", "preemptible", "flex-start", "queued")
_NOT_ON_DEMAND = ("reservation", "spot", "flex-start", "queued")
_SPOT_OR_FLEX = ("spot", "flex-start", "queued")


@dataclass(frozen=True)
class Series:
    """What the machines of one series have in common."""

    gpu: str
    boot_disks: tuple[str, ...]
    """The first is the default."""
    zones: str = ""
    """As of 2026-10-13. Empty for a series that is offered widely."""


@dataclass(frozen=True)
class Machine:
    series: Series
    gpus: int
    fixed_ssds: int = 0
    optional_ssds: int = 0
    fabric: Fabric | None = None
    capacity: tuple[str, ...] = _ANY_CAPACITY
    floors: tuple[str, ...] = ()
    """The lowest GKE version of each listed minor. Older minors fail; any other passes."""


_A3_DISKS = ("pd-balanced", "pd-ssd", "hyperdisk-balanced")
_A2_DISKS = ("pd-balanced", "pd-ssd", "pd-standard")
_A3_HIGH = Series(
    "nvidia-h100-80gb",
    _A3_DISKS,
    "asia-east1-c asia-northeast3-c asia-southeast1-b asia-southeast1-c australia-southeast2-b "
    "europe-west1-b europe-west1-c europe-west3-c europe-west4-b europe-west4-c europe-west9-c "
    "us-central1-a us-central1-b us-central1-c us-east4-a us-east4-b us-east4-c us-east5-a "
    "us-west1-a us-west1-b us-west4-a",
)
_A3_MEGA = Series(
    "nvidia-h100-mega-80gb",
    _A3_DISKS,
    "asia-northeast1-b asia-southeast1-b asia-southeast1-c australia-southeast1-c europe-west1-b "
    "europe-west1-c europe-west4-b europe-west4-c us-central1-a us-central1-b us-central1-c "
    "us-east4-a us-east4-b us-east5-a us-west1-a us-west1-b us-west4-a",
)
_A3_ULTRA = Series(
    "nvidia-h200-141gb",
    ("hyperdisk-balanced",),
    "asia-south1-b asia-south2-c europe-west1-b europe-west4-a us-central1-b us-east4-b "
    "us-south1-b us-west1-c",
)
_A4 = Series(
    "nvidia-b200",
    ("hyperdisk-balanced",),
    "asia-northeast1-b asia-southeast1-b europe-north1-c europe-west1-b europe-west4-b "
    "us-central1-b us-east1-b us-east1-d us-east4-b us-south1-b us-west2-c us-west3-b us-west3-c",
)
_A2 = Series("nvidia-tesla-a100", _A2_DISKS)
_A2_ULTRA = Series("nvidia-a100-80gb", _A2_DISKS)
_G2 = Series("nvidia-l4", ("pd-balanced", "pd-ssd"))

_TCPX_FLOORS = ("1.30.0-gke.0", "1.34.5-gke.1153000", "1.35.2-gke.1485000")
_TCPXO_FLOORS = ("1.30.4-gke.1129000", "1.31.1-gke.2008000", "1.32.2-gke.1489001")

MACHINES = {
    "a3-highgpu-1g": Machine(_A3_HIGH, 1, fixed_ssds=2, capacity=_SPOT_OR_FLEX),
    "a3-highgpu-2g": Machine(_A3_HIGH, 2, fixed_ssds=4, capacity=_SPOT_OR_FLEX),
    "a3-highgpu-4g": Machine(_A3_HIGH, 4, fixed_ssds=8, capacity=_SPOT_OR_FLEX),
    "a3-highgpu-8g": Machine(_A3_HIGH, 8, fixed_ssds=16, fabric=TCPX, floors=_TCPX_FLOORS),
    "a3-megagpu-8g": Machine(_A3_MEGA, 8, fixed_ssds=16, fabric=TCPXO, floors=_TCPXO_FLOORS),
    "a3-ultragpu-8g": Machine(
        _A3_ULTRA, 8, 32, fabric=RDMA, capacity=_NOT_ON_DEMAND, floors=("1.31.4-gke.1183000",)
    ),
    "a4-highgpu-8g": Machine(
        _A4, 8, 32, fabric=RDMA, capacity=_NOT_ON_DEMAND, floors=("1.32.2-gke.1475000",)
    ),
    "a2-highgpu-1g": Machine(_A2, 1, optional_ssds=8),
    "a2-highgpu-2g": Machine(_A2, 2, optional_ssds=8),
    "a2-highgpu-4g": Machine(_A2, 4, optional_ssds=8),
    "a2-highgpu-8g": Machine(_A2, 8, optional_ssds=8),
    "a2-megagpu-16g": Machine(_A2, 16, optional_ssds=8),
    "a2-ultragpu-1g": Machine(_A2_ULTRA, 1, fixed_ssds=1),
    "a2-ultragpu-2g": Machine(_A2_ULTRA, 2, fixed_ssds=2),
    "a2-ultragpu-4g": Machine(_A2_ULTRA, 4, fixed_ssds=4),
    "a2-ultragpu-8g": Machine(_A2_ULTRA, 8, fixed_ssds=8),
    "g2-standard-4": Machine(_G2, 1, optional_ssds=1),
    "g2-standard-8": Machine(_G2, 1, optional_ssds=1),
    "g2-standard-12": Machine(_G2, 1, optional_ssds=1),
    "g2-standard-16": Machine(_G2, 1, optional_ssds=1),
    "g2-standard-24": Machine(_G2, 2, optional_ssds=2),
    "g2-standard-32": Machine(_G2, 1, optional_ssds=1),
    "g2-standard-48": Machine(_G2, 4, optional_ssds=4),
    "g2-standard-96": Machine(_G2, 8, optional_ssds=8),
}

HYPERDISK_ONLY_FAMILIES = {"c4", "c4a", "c4d", "n4", "n4d"}
