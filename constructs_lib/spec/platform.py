from pydantic import Field

from constructs_lib.spec.base import Data, Key, VariableName
from constructs_lib.spec.cluster import ClusterSpec, ExistingClusterSpec
from constructs_lib.spec.filestore import FilestoreSpec
from constructs_lib.spec.fleet import FleetSpec
from constructs_lib.spec.network import NetworkSpec
from constructs_lib.spec.postgres import PostgresSpec
from constructs_lib.spec.project import ProjectSpec
from constructs_lib.spec.vms import JumpHostSpec, NfsServerSpec


class PlatformSpec(ProjectSpec):
    """A whole platform: one deployment file, one Terraform stack."""

    network: NetworkSpec = Field(default_factory=NetworkSpec, description="The VPC.")
    clusters: dict[Key, ClusterSpec] = Field(default={}, description="Clusters to create.")
    existing_clusters: dict[Key, ExistingClusterSpec] = Field(
        default={}, description="Clusters that only receive workloads."
    )
    postgres: dict[Key, PostgresSpec] = Field(default={}, description="Cloud SQL servers.")
    filestore: dict[Key, FilestoreSpec] = Field(default={}, description="Filestore shares.")
    nfs_servers: dict[Key, NfsServerSpec] = Field(default={}, description="NFS VMs.")
    jump_hosts: dict[Key, JumpHostSpec] = Field(default={}, description="Jump VMs.")
    fleet: FleetSpec | None = Field(default=None, description="The fleet and its features.")
    outputs: dict[VariableName, Data] | None = Field(
        default=None,
        description="Terraform outputs: any data, in which `{ref: SECTION.KEY.FACT}` stands for "
        "that fact. Default: the main facts of everything.",
    )
    overrides: dict[str, dict[str, Data]] = Field(
        default={},
        description="Resource address to raw Terraform JSON, merged into that resource. Maps "
        "merge, lists replace, and `${...}` is live. No rule looks inside.",
    )
