"""Machines and disks"""

from collections.abc import Iterator

from constructs_lib.layout.cluster import ClusterLayout
from constructs_lib.layout.machines import HYPERDISK_ONLY_FAMILIES, MACHINES
from constructs_lib.layout.pool import PoolLayout
from constructs_lib.rules.paths import At, explicit
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import Site, each_pool, each_vm
from constructs_lib.rules.syntax import fits
from constructs_lib.rules.versions import is_below
from constructs_lib.rules.wording import nearest, one_of
from constructs_lib.spec import NfsServerSpec

_ACCELERATOR_FAMILIES = {name.partition("-")[0] for name in MACHINES}
_PERSISTENT = ("pd-balanced", "pd-ssd", "pd-standard")
_DISKS = {
    **dict.fromkeys(HYPERDISK_ONLY_FAMILIES, ("hyperdisk-balanced",)),
    **dict.fromkeys(("c3", "c3d"), ("pd-balanced", "pd-ssd", "hyperdisk-balanced")),
    **dict.fromkeys(("e2", "n1", "custom", "c2"), _PERSISTENT),
}
_CLASSES = ("standard", "highmem", "highcpu")
_VCPUS = {
    "e2": (2, 4, 8, 16, 32),
    "n1": (1, 2, 4, 8, 16, 32, 64, 96),
    "n2": (2, 4, 8, 16, 32, 48, 64, 80, 96, 128),
    "n2d": (2, 4, 8, 16, 32, 48, 64, 80, 96, 128, 224),
    "c2": (4, 8, 16, 30, 60),
}
_SPECIAL_SHAPE = r"e2-(micro|small|medium)|n1-(mega|ultra)mem-\d+|\w+-custom-.+"

# For each family: the counts of local SSDs, then (up to this many vCPUs, at least this count).
_STEPS = (1, 2, 4, 8, 16, 24)
_SSDS: dict[str, tuple[tuple[int, ...], tuple[tuple[int, int], ...]]] = {
    "n1": ((1, 2, 3, 4, 5, 6, 7, 8, 16, 24), ()),
    "n2": (_STEPS, ((10, 1), (20, 2), (40, 4), (80, 8), (999, 16))),
    "n2d": (_STEPS, ((16, 1), (48, 2), (80, 4), (999, 8))),
    "c2": (_STEPS[:4], ((8, 1), (16, 2), (30, 4), (999, 8))),
    **dict.fromkeys(("e2", "t2a", "t2d", "n4", "n4d"), ((), ())),
}
CPU_FAMILIES = {*_DISKS, *_SSDS, "c2d"}


def vcpus(machine: str) -> int:
    """0 if the name does not say."""
    return next((int(part) for part in machine.split("-")[1:] if fits(r"\d{1,3}", part)), 0)


def _each_machine(site: Site) -> Iterator[tuple[At, str]]:
    yield from ((at / "machine", pool.spec.machine) for at, pool, _ in each_pool(site))
    yield from ((at / "machine", vm.spec.machine) for at, vm in each_vm(site))


@rule(_each_machine)
def unknown_machine(at: At, machine: str) -> Findings:
    """A machine type is well formed, and in the A2, A3, A4 and G2 families it is a known one."""
    if machine.partition("-")[0] in _ACCELERATOR_FAMILIES and machine not in MACHINES:
        why = "This machine is not known here, so its GPUs, disks and networks cannot be derived."
        near = nearest(machine, MACHINES, "Use a known machine, such as a3-highgpu-8g.")
        yield at, why, f"{near} If it exists, switch this rule off and describe its `gpu`."
    elif not fits(r"[a-z][a-z0-9]*(-[a-z0-9]+)+", machine):
        fix = nearest(machine.lower(), MACHINES, "Write it like e2-standard-4.")
        yield at, "This is not the name of a machine type.", fix


@rule(_each_machine, warns=True)
def machine_shape(at: At, machine: str) -> Findings:
    """An E2, N1, N2, N2D or C2 machine has a class and size that its family is known for."""
    family = machine.partition("-")[0]
    known = [f"{family}-{kind}-{size}" for kind in _CLASSES for size in _VCPUS.get(family, ())]
    if known and machine not in known and not fits(_SPECIAL_SHAPE, machine):
        fix = nearest(machine, known, f"Use one such as {known[1]}.")
        yield at, f"No such {family.upper()} machine is known here.", fix


def _each_disk(site: Site) -> Iterator[tuple[At, str, str, int, int]]:
    """With its machine, type, size and smallest size."""
    for at, pool, cluster in each_pool(site):
        version = cluster.spec.version
        smallest = 12 if is_below(version, "1.36.3-gke.1480000") is not False else 15
        yield at, pool.spec.machine, pool.disk_type, pool.spec.disk_size_gb, smallest
    for at, vm in each_vm(site):
        if isinstance(vm.spec, NfsServerSpec):
            yield at, vm.spec.machine, vm.spec.disk_type, vm.spec.disk_size_gb, 10


@rule(_each_disk)
def disk_type(at: At, machine: str, disk: str, _size: int, _smallest: int) -> Findings:
    """A disk is of a type that its machine takes."""
    known = MACHINES.get(machine)
    allowed = known.series.boot_disks if known else _DISKS.get(machine.partition("-")[0])
    if allowed and disk not in allowed:
        yield at / "disk_type", f"{machine} takes no {disk} here.", f"Use {one_of(allowed)}."
    elif disk not in _PERSISTENT and not fits(r"pd-extreme|hyperdisk-[-a-z]+", disk):
        fix = nearest(disk, (*_PERSISTENT, "hyperdisk-balanced"))
        yield at / "disk_type", "Google has no such type of disk.", fix


@rule(_each_disk)
def disk_size(at: At, _machine: str, _disk: str, size: int, smallest: int) -> Findings:
    """A node's boot disk has at least 12 GB (15 from GKE 1.36.3), a data disk at least 10, and
    neither more than 65,536."""
    if not smallest <= size <= 65536:
        why = f"This disk takes from {smallest} to 65,536 GB."
        yield at / "disk_size_gb", why, f"Use {65536 if size > 65536 else 'at least 15'}."


def _ssd_counts(pool: PoolLayout) -> list[int] | None:
    if machine := pool.machine:
        return [machine.fixed_ssds] if machine.fixed_ssds else [*range(machine.optional_ssds + 1)]
    if pool.family not in _SSDS:
        return None
    counts, floors = _SSDS[pool.family]
    floor = next((count for most, count in floors if vcpus(pool.spec.machine) <= most), 1)
    return [0, *(count for count in counts if count >= floor)]


@rule(each_pool)
def local_ssds(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """The number of local SSDs, and the way they are attached, suit the machine."""
    machine = pool.spec.machine
    if (counts := _ssd_counts(pool)) and pool.local_ssds not in counts:
        why = f"{machine} cannot have {pool.local_ssds} local SSDs."
        yield at / "local_ssds", why, f"Use {one_of(counts)}."
    elif pool.local_ssds and pool.spec.local_ssd_mode == "scsi" and pool.family in ("a3", "a4"):
        why = f"{machine} attaches its local SSDs over NVMe only."
        yield at / "local_ssd_mode", why, "Use ephemeral or block."


@rule(each_pool, warns=True)
def local_ssd_mode(at: At, pool: PoolLayout, _: ClusterLayout) -> Findings:
    """A local SSD mode is chosen only for a pool that has local SSDs."""
    for field in [] if pool.local_ssds else explicit(at, pool.spec, "local_ssd_mode"):
        yield field, "The pool has no local SSDs.", "Remove it, or set `local_ssds`."
