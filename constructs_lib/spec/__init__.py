"""The platform spec: plain pydantic models, which need neither CDKTF nor Node."""

from constructs_lib.spec.base import Ref
from constructs_lib.spec.cluster import (
    AddonsSpec,
    AuthorizedNetwork,
    AutoProvisioningSpec,
    ClusterSpec,
    ExclusionSpec,
    ExistingClusterSpec,
    KubeconfigSpec,
    MaintenanceSpec,
    MonitoringSpec,
    RangesSpec,
)
from constructs_lib.spec.config_sync import ConfigSyncSpec, ReleaseSpec
from constructs_lib.spec.filestore import FilestoreSpec
from constructs_lib.spec.fleet import FleetSpec, IngressSpec
from constructs_lib.spec.network import ExistingNat, FirewallSpec, NetworkSpec, SubnetSpec
from constructs_lib.spec.platform import PlatformSpec
from constructs_lib.spec.pool import (
    Autoscaling,
    ExistingPolicy,
    GpuSpec,
    PoolSpec,
    Reservation,
    TimeLimited,
    TurnSpec,
)
from constructs_lib.spec.postgres import BackupSpec, PostgresSpec
from constructs_lib.spec.project import AccountSpec, ProjectSpec
from constructs_lib.spec.vms import JumpHostSpec, MountSpec, NfsServerSpec, VmSpec
from constructs_lib.spec.workloads import (
    BuildInfoSpec,
    ConnectionSpec,
    IdentitySpec,
    JobSpec,
    ManifestSpec,
    WorkloadsSpec,
)

__all__ = [
    "AccountSpec",
    "AddonsSpec",
    "AuthorizedNetwork",
    "AutoProvisioningSpec",
    "Autoscaling",
    "BackupSpec",
    "BuildInfoSpec",
    "ClusterSpec",
    "ConfigSyncSpec",
    "ConnectionSpec",
    "ExclusionSpec",
    "ExistingClusterSpec",
    "ExistingNat",
    "ExistingPolicy",
    "FilestoreSpec",
    "FirewallSpec",
    "FleetSpec",
    "GpuSpec",
    "IdentitySpec",
    "IngressSpec",
    "JobSpec",
    "JumpHostSpec",
    "KubeconfigSpec",
    "MaintenanceSpec",
    "ManifestSpec",
    "MonitoringSpec",
    "MountSpec",
    "NetworkSpec",
    "NfsServerSpec",
    "PlatformSpec",
    "PoolSpec",
    "PostgresSpec",
    "ProjectSpec",
    "RangesSpec",
    "Ref",
    "ReleaseSpec",
    "Reservation",
    "SubnetSpec",
    "TimeLimited",
    "TurnSpec",
    "VmSpec",
    "WorkloadsSpec",
]
