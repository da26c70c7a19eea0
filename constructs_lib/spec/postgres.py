from typing import Annotated, Literal

from pydantic import Field

from constructs_lib.spec.base import (
    LOWER,
    UPPER,
    Count,
    Key,
    Positive,
    Renamable,
    Spec,
    Text,
    VariableName,
    Words,
)


class BackupSpec(Spec):
    """Automated backups."""

    enabled: bool = Field(default=True, description="Back up every day.")
    start: Text = Field(default="21:00", description="`HH:MM`, in UTC.")
    location: str | None = Field(default=None, description="Default: the nearest multi-region.")
    count: Positive = Field(default=14, description="How many backups are kept.")
    point_in_time: bool | None = Field(
        default=None, description="Point-in-time recovery. Default: on with backups."
    )
    log_days: Positive = Field(default=7, description="How far back that recovery reaches.")


class PostgresSpec(Renamable):
    """A Cloud SQL server for PostgreSQL, with a private address in the VPC."""

    name: str | None = Field(default=None, description="Default: `NAME-KEY-pgsql`.")
    version: Text = Field(default="17", description="The major version.")
    tier: str = Field(
        default="db-custom-2-7680", description="The machine. The edition follows from it."
    )
    zone: str | None = Field(
        default=None, description="Default: Google chooses within the platform's region."
    )
    high_availability: bool = Field(default=False, description="Keep a standby in another zone.")
    disk_size_gb: Positive = Field(
        default=20, description="With `disk_autoresize`, only the size at creation."
    )
    disk_autoresize: bool = Field(default=True, description="Grow the disk when it fills.")
    flags: dict[str, Text] = Field(default={}, description="Database flags.")
    databases: Words = Field(default=[], description="Databases to create.")
    user: Text = Field(default="pgadmin", description="The administrator's login.")
    password_variable: VariableName | None = Field(
        default=None,
        description="The name of a sensitive Terraform variable that holds the password. "
        "Default: a generated password.",
    )
    tls: Annotated[Literal["required", "client-certificate", "optional"], LOWER] = Field(
        default="required", description="What connections must use."
    )
    public_access: Words = Field(
        default=[], description="External CIDRs. With any, the server gets a public address."
    )
    proxy_account: Key | None = Field(
        default=None, description="A key under `accounts`, which may then use the Auth Proxy."
    )
    backups: BackupSpec = Field(default_factory=BackupSpec, description="Backups and recovery.")
    maintenance_day: Positive = Field(default=1, description="1 is Monday, 7 is Sunday.")
    maintenance_hour: Count = Field(default=23, description="0 to 23, in UTC.")
    disk_type: Annotated[Literal["PD_SSD", "PD_HDD"], UPPER] = Field(
        default="PD_SSD", description="The kind of disk."
    )
