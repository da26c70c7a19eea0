from typing import Annotated, Literal

from pydantic import Field

from constructs_lib.spec.base import UPPER, Positive, Renamable

Tier = Literal["BASIC_HDD", "BASIC_SSD", "STANDARD", "PREMIUM", "ZONAL", "REGIONAL", "ENTERPRISE"]


class FilestoreSpec(Renamable):
    """A Filestore instance with one share."""

    name: str | None = Field(default=None, description="Default: `NAME-KEY-filestore`.")
    tier: Annotated[Tier, UPPER] = Field(
        default="BASIC_HDD", description="Any change, even to a synonym, replaces the share."
    )
    size_gb: Positive | None = Field(default=None, description="Default: the tier's smallest.")
    share: str = Field(default="share", description="The share's name.")
    location: str | None = Field(
        default=None,
        description="A zone, or a region for `REGIONAL` and `ENTERPRISE`. "
        "Default: the platform's region, or its first zone.",
    )
    range: str | None = Field(
        default=None,
        description="A /29 on basic tiers, else a /26. Default: one that the key selects in "
        "10.127.0.0/16.",
    )
    protocol: Annotated[Literal["NFS_V3", "NFS_V4_1"], UPPER] = Field(
        default="NFS_V3", description="The NFS version."
    )
