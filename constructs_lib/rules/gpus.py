"""GPUs"""

from constructs_lib.layout.cluster import ClusterLayout
from constructs_lib.layout.machines import MACHINES, RDMA
from constructs_lib.layout.pool import PoolLayout
from constructs_lib.rules.machines import CPU_FAMILIES, vcpus
from constructs_lib.rules.paths import At
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import each_cluster, each_pool
from constructs_lib.rules.versions import is_below, numbers
from constructs_lib.rules.wording import nearest, one_of

_N1_COUNTS = {
    "nvidia-tesla-t4": (1, 2, 4),
    "nvidia-tesla-p4": (1, 2, 4),
    "nvidia-tesla-p100": (1, 2, 4),
    "nvidia-tesla-v100": (1, 2, 4, 8),
}
_N1_FAMILIES = ("n1", "custom")
_MACHINE_WITH = {machine.series.gpu: name for name, machine in reversed(MACHINES.items())}
_FLEX_START_FLOOR = "1.32.2-gke.1652000"


@rule(each_pool, required=True)
def gpu_type(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """`gpu` agrees with a machine that fixes its GPUs, and names the type on any other."""
    gpu, name = pool.spec.gpu, pool.spec.machine
    if gpu and pool.machine:
        for field, fixed in (("type", pool.gpu_type), ("count", pool.gpus)):
            if getattr(gpu, field) not in (None, fixed):
                why = f"{name} always has {pool.gpus} {pool.gpu_type}."
                yield at / "gpu" / field, why, f"Use {fixed}, or another machine."
    elif gpu and not gpu.type:
        why = f"The type of GPU does not follow from {name}."
        yield at / "gpu" / "type", why, "Name it, such as nvidia-tesla-t4 on an N1 machine."


@rule(each_pool)
def gpu_machine(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """T4, P4, P100 and V100 attach to N1 machines only, and no other GPU attaches at all."""
    model, name = (pool.gpu_type or "").removesuffix("-vws"), pool.spec.machine
    if not model or pool.family not in CPU_FAMILIES:
        return
    if model in _MACHINE_WITH:
        why = f"{model} comes only with machines of its own series."
        yield at / "machine", why, f"Use one such as {_MACHINE_WITH[model]}."
    elif model not in _N1_COUNTS:
        yield at / "gpu" / "type", f"No such GPU attaches to {name}.", nearest(model, _N1_COUNTS)
    elif pool.family not in _N1_FAMILIES:
        yield at / "machine", f"{model} attaches only to N1.", "Use one such as n1-standard-8."


@rule(each_pool, warns=True)
def gpu_count(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """An N1 machine has a number of GPUs that is known to be offered."""
    counts = _N1_COUNTS.get(pool.gpu_type or "")
    if pool.gpu_type == "nvidia-tesla-t4" and vcpus(pool.spec.machine) > 48:
        counts = (4,)
    if counts and pool.family in _N1_FAMILIES and pool.gpus not in counts:
        why = f"{pool.spec.machine} is not known to take {pool.gpus} {pool.gpu_type}."
        yield at / "gpu" / "count", why, f"Use {one_of(counts)}."


@rule(each_cluster, warns=True)
def unknown_gpu(at: At, cluster: ClusterLayout) -> Findings:
    """Auto-provisioning limits name known types of GPU."""
    limits, known = cluster.spec.auto_provisioning, {*_N1_COUNTS, *_MACHINE_WITH}
    for model in limits.max_gpus if limits else ():
        if model not in known:
            why = f"No GPU {model!r} is known here, though it may be new."
            yield at / "auto_provisioning" / "max_gpus" / model, why, nearest(model, known)


@rule(each_pool)
def capacity(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """An accelerator machine is obtained in a way that Google offers for it."""
    if pool.machine and pool.capacity not in pool.machine.capacity:
        why = f"Google does not offer {pool.spec.machine} as {pool.capacity} capacity."
        modes = one_of(pool.machine.capacity).replace("reservation", "a named reservation")
        yield at / "capacity", why, f"Use {modes}."


@rule(each_pool, warns=True)
def gpu_zone(at: At, pool: PoolLayout, cluster: ClusterLayout) -> Findings:
    """An A3 or A4 pool is in zones that were known to have its machine."""
    offered = pool.machine.series.zones.split() if pool.machine else []
    if missing := [zone for zone in pool.zones if offered and zone not in offered]:
        nearby = [zone for zone in offered if zone.startswith(f"{cluster.region}-")]
        continent = [zone for zone in offered if zone.startswith(cluster.region[:2])]
        why = f"{pool.spec.machine} was not offered in {one_of(missing)} in October 2026."
        yield (
            at / "zones",
            why,
            f"Check with Google, or use {one_of(nearby or continent or offered)}.",
        )


@rule(each_cluster)
def version_floor(at: At, cluster: ClusterLayout) -> Findings:
    """A pinned version is no lower than what its minor version needs for the pools' machines and
    for flex-start."""
    version, pools = cluster.spec.version or "", cluster.pools.values()
    needs = {pool.spec.machine: pool.machine.floors for pool in pools if pool.machine}
    if any(pool.flex_start for pool in pools):
        needs["Flex-start"] = (_FLEX_START_FLOOR,)
    for need, floors in needs.items():
        for floor in floors:
            # The first floor also rules out every older minor version.
            if is_below(version, floor) and (
                floor == floors[0] or numbers(floor)[:2] == numbers(version)[:2]
            ):
                lowest = floor.removesuffix(".0-gke.0")
                fix = f"Use {lowest} or a later patch, or leave the version to the channel."
                yield at / "version", f"{need} does not work on this version.", fix


@rule(each_pool)
def gpudirect(at: At, pool: PoolLayout, cluster: ClusterLayout) -> Findings:
    """GPUDirect needs Dataplane V2 and Container-Optimized OS."""
    name = pool.spec.machine
    if pool.fabric and cluster.spec.dataplane != "v2":
        why = f"The extra NICs of {name} need multi-networking, which needs Dataplane V2."
        yield At(at[:2]) / "dataplane", why, "Use Dataplane V2, which enforces network policy too."
    if pool.fabric and pool.spec.image != "COS_CONTAINERD":
        yield at / "image", f"GPUDirect on {name} runs only on COS.", "Use COS_CONTAINERD."


@rule(each_cluster, required=True)
def rdma(at: At, cluster: ClusterLayout) -> Findings:
    """A cluster with RDMA pools has no TCPX or TCPXO pool, and keeps them all in one zone."""
    pools = [pool for pool in cluster.pools.values() if pool.fabric == RDMA]
    if not pools:
        return
    for pool in cluster.pools.values():
        if pool.fabric and pool.fabric != RDMA:
            why = (
                f"Its {pool.fabric.name} plugin cannot run beside the RDMA of pool {pools[0].key}."
            )
            yield at / "pools" / pool.key / "machine", why, "Move one of them to another cluster."
    zone = next((pool.zones[0] for pool in pools if pool.zones), "one zone")
    for pool in pools:
        if pool.zones != [zone]:
            why = f"A cluster's RDMA network lies in {zone} alone."
            yield at / "pools" / pool.key / "zones", why, f"Name only {zone}."


@rule(each_pool)
def ubuntu_gpu(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """Ubuntu GPU nodes use neither secure boot nor the driver DaemonSet for COS."""
    if pool.gpus and pool.spec.image == "UBUNTU_CONTAINERD":
        if pool.spec.secure_boot:
            why = "NVIDIA's driver for Ubuntu is not signed, so secure boot would not load it."
            yield at / "secure_boot", why, "Set it to false, or use COS_CONTAINERD."
        if pool.driver == "daemonset":
            yield at / "gpu" / "driver", "The pinned installer is for COS.", "Use default."
