"""The `node_config` block of a pool."""

from constructs_lib.bindings import google
from constructs_lib.layout.pool import PoolLayout
from constructs_lib.spec import Reservation, TimeLimited

pools = google.container_node_pool

_DRIVER_VERSIONS = {"default": "DEFAULT", "latest": "LATEST"}
# The provider sends nothing for an empty map, so a pool's last label would stay on its nodes.
_NO_LABELS = {"gkesmith/unlabelled": "true"}


def node_config(
    pool: PoolLayout,
    account: str,
    scopes: list[str],
    project: str,
) -> "google.container_node_pool.ContainerNodePoolNodeConfig":
    spec, capacity = pool.spec, pool.spec.capacity
    ssds = {"local_ssd_count": pool.local_ssds} if pool.local_ssds else None
    return pools.ContainerNodePoolNodeConfig(
        machine_type=spec.machine,
        image_type=spec.image,
        disk_size_gb=spec.disk_size_gb,
        disk_type=pool.disk_type,
        local_ssd_count=pool.local_ssds if spec.local_ssd_mode == "scsi" else 0,
        ephemeral_storage_local_ssd_config=ssds if spec.local_ssd_mode == "ephemeral" else None,
        local_nvme_ssd_block_config=ssds if spec.local_ssd_mode == "block" else None,
        guest_accelerator=_accelerators(pool),
        gvnic={"enabled": True} if pool.fabric else None,
        spot=pool.capacity == "spot",
        preemptible=pool.capacity == "preemptible",
        flex_start=pool.flex_start or None,
        max_run_duration=f"{capacity.max_run_hours * 3600}s"
        if isinstance(capacity, TimeLimited)
        else None,
        reservation_affinity=_reservation(pool, project),
        service_account=account,
        oauth_scopes=scopes,
        workload_metadata_config={"mode": "GKE_METADATA"},
        shielded_instance_config=pools.ContainerNodePoolNodeConfigShieldedInstanceConfig(
            enable_secure_boot=spec.secure_boot, enable_integrity_monitoring=True
        ),
        logging_variant="DEFAULT",
        labels=spec.labels or _NO_LABELS,
        # GKE adds this key by itself, and the difference would replace the pool on every plan.
        metadata={"disable-legacy-endpoints": "true"} | spec.metadata,
        tags=pool.tags,
        taint=[
            pools.ContainerNodePoolNodeConfigTaint(key=t.key, value=t.value, effect=t.effect)
            for t in pool.taints
        ]
        or None,
    )


def _accelerators(
    pool: PoolLayout,
) -> "list[google.container_node_pool.ContainerNodePoolNodeConfigGuestAccelerator] | None":
    if not pool.gpus:
        return None
    driver = pools.ContainerNodePoolNodeConfigGuestAcceleratorGpuDriverInstallationConfig(
        gpu_driver_version=_DRIVER_VERSIONS.get(pool.driver, "INSTALLATION_DISABLED")
    )
    return [
        pools.ContainerNodePoolNodeConfigGuestAccelerator(
            type=pool.gpu_type or "", count=pool.gpus, gpu_driver_installation_config=driver
        )
    ]


def _reservation(
    pool: PoolLayout, project: str
) -> "google.container_node_pool.ContainerNodePoolNodeConfigReservationAffinity | None":
    affinity, capacity = pools.ContainerNodePoolNodeConfigReservationAffinity, pool.spec.capacity
    if isinstance(capacity, Reservation):
        name = capacity.reservation
        if capacity.project or capacity.block:
            name = f"projects/{capacity.project or project}/reservations/{name}"
            name += f"/reservationBlocks/{capacity.block}" if capacity.block else ""
        return affinity(
            consume_reservation_type="SPECIFIC_RESERVATION",
            key="compute.googleapis.com/reservation-name",
            values=[name],
        )
    if pool.capacity == "spot" or pool.flex_start:
        return affinity(consume_reservation_type="NO_RESERVATION")
    return None
