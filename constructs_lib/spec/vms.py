from typing import Annotated

from pydantic import Field

from constructs_lib.spec.base import LOWER, Key, Positive, Renamable, Spec, Text, Words

IAP_RANGE = "35.235.240.0/20"


class VmSpec(Renamable):
    name: str | None = Field(default=None, description="Default: `NAME-KEY-server`.")
    machine: str = Field(default="e2-standard-2", description="The machine type.")
    zone: str | None = Field(default=None, description="Default: the first of the subnet's region.")
    subnet: Key | None = Field(
        default=None,
        description="A key under `network.subnets`. Default: 10.126.16.0/24, shared by all VMs.",
    )
    image: str = Field(
        default="ubuntu-os-cloud/ubuntu-2404-lts-amd64",
        description="An Ubuntu image. A later change has no effect on a VM that exists.",
    )
    user: str = Field(default="ops", description="The login that `ssh_public_key` opens.")
    ssh_public_key: Text | None = Field(
        default=None, description="The key's text. Without it, use `gcloud compute ssh`."
    )
    ssh_from: Words = Field(
        default=[IAP_RANGE], description="CIDRs that may use SSH. Default: Identity-Aware Proxy."
    )
    public_ip: bool = Field(default=False, description="Give it a static external address.")


class NfsServerSpec(VmSpec):
    """A VM that exports `/export`, from four disks in RAID 5, to the clusters and jump hosts."""

    disk_size_gb: Positive = Field(default=100, description="The size of each data disk.")
    disk_type: Annotated[str, LOWER] = Field(default="pd-ssd", description="Their type.")
    root_squash: bool = Field(default=True, description="A client's root acts as `nobody`.")
    sync: bool = Field(default=True, description="Confirm a write only once it is on disk.")
    mode: str = Field(
        default="1777", pattern=r"^[0-7]{3,4}$", description="The mode of a new `/export`."
    )


class MountSpec(Spec):
    """A share on a jump host."""

    share: Key = Field(description="A key under `filestore` or `nfs_servers`.")
    path: Text = Field(default="/mnt/share", description="The mount point.")
    folders: list[Text] = Field(
        default=[], description="Folders that anyone may write to, made in the share if missing."
    )


class JumpHostSpec(VmSpec):
    """A VM from which to reach the private network."""

    mount: MountSpec | None = Field(default=None, description="A share to mount.")
