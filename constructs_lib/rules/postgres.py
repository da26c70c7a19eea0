"""Cloud SQL"""

from constructs_lib.layout.services import PostgresLayout
from constructs_lib.rules.addresses import RFC_1918, parse
from constructs_lib.rules.paths import At
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import each_postgres
from constructs_lib.rules.syntax import REGION, byte_length, fits, repeats

_BUILT_IN_DATABASES = ("postgres", "template0", "template1", "cloudsqladmin")


@rule(each_postgres)
def postgres_version(at: At, server: PostgresLayout) -> Findings:
    """The version is a major version."""
    if not fits(r"(POSTGRES_)?([1-9]\d|9[._]6)", server.spec.version.upper()):
        yield at / "version", "This is no major version of PostgreSQL.", "Write it like 17."


@rule(each_postgres)
def postgres_tier(at: At, server: PostgresLayout) -> Findings:
    """A custom tier has 1 or an even number of vCPUs up to 96, and 0.9 to 6.5 GB for each, in
    steps of 256 MB from 3,840. Enterprise Plus runs on SSDs."""
    tier = server.spec.tier
    if fits(r"db-custom-\d{1,9}-\d{1,9}", tier):
        cpus, memory = map(int, tier.split("-")[2:])
        valid_cpus = 1 if cpus <= 1 else min(cpus + cpus % 2, 96)
        lowest, highest = max(15, -(-valid_cpus * 36 // 10)), valid_cpus * 26  # In steps.
        valid = f"db-custom-{valid_cpus}-{min(max(-(-memory // 256), lowest), highest) * 256}"
        if tier != valid:
            why = (
                "Cloud SQL takes 1 or an even number of vCPUs up to 96, with 0.9 to 6.5 GB for "
                "each, in steps of 256 MB from 3,840."
            )
            yield at / "tier", why, f"Use {valid}."
    elif not fits(r"db-(?!custom-\d)[a-z0-9]+(-[A-Za-z0-9]+)+", tier):
        yield at / "tier", "This is no Cloud SQL tier.", "Write it like db-custom-2-7680."
    elif server.edition == "ENTERPRISE_PLUS" and server.spec.disk_type == "PD_HDD":
        yield at / "disk_type", f"{tier} takes no hard disks.", "Use PD_SSD."


@rule(each_postgres)
def postgres_limits(at: At, server: PostgresLayout) -> Findings:
    """The disk, the backups kept, the days of logs and the maintenance time are within Cloud
    SQL's limits."""
    spec, most_days = server.spec, 35 if server.edition == "ENTERPRISE_PLUS" else 7
    for field, value, lowest, highest, unit in (
        (at / "disk_size_gb", spec.disk_size_gb, 10, 65536, "GB"),
        (at / "backups" / "count", spec.backups.count, 1, 365, "backups"),
        (at / "backups" / "log_days", spec.backups.log_days, 1, most_days, f"days on {spec.tier}"),
        (at / "maintenance_day", spec.maintenance_day, 1, 7, "as the day"),
        (at / "maintenance_hour", spec.maintenance_hour, 0, 23, "as the hour"),
    ):
        if not lowest <= value <= highest:
            why = f"Cloud SQL takes {lowest} to {highest:,} {unit}."
            yield field, why, f"Use {min(max(value, lowest), highest)}."


@rule(each_postgres)
def postgres_recovery(at: At, server: PostgresLayout) -> Findings:
    """Point-in-time recovery has backups for all of its days, and high availability has both."""
    at, backups, standby = at / "backups", server.spec.backups, server.spec.high_availability
    if not backups.enabled and (standby or server.point_in_time):
        need = "High availability" if standby else "Point-in-time recovery"
        yield at / "enabled", f"{need} needs backups.", "Turn backups on."
    elif standby and not server.point_in_time:
        yield at / "point_in_time", "High availability needs this recovery.", "Turn it on."
    elif server.point_in_time and backups.count < backups.log_days:
        why = f"Recovery over {backups.log_days} days needs a backup of each."
        yield at / "count", why, f"Keep {backups.log_days + 1} or more."


@rule(each_postgres)
def backup_location(at: At, server: PostgresLayout) -> Findings:
    """Backups go to a region or a multi-region."""
    location = server.spec.backups.location
    if location and not fits(rf"us|eu|asia|{REGION}", location):
        why = "This is neither a region nor a multi-region."
        yield (
            at / "backups" / "location",
            why,
            f"Use us, eu, asia or a region such as {server.region}.",
        )


@rule(each_postgres, warns=True)
def postgres_access(at: At, server: PostgresLayout) -> Findings:
    """Public access is for external ranges, and not for the whole internet."""
    for item, text in (at / "public_access").each(server.spec.public_access):
        if (block := parse(text)) and any(map(block.subnet_of, RFC_1918)):
            why = "Cloud SQL is known to refuse private ranges here; the VPC has access anyway."
            yield item, why, "Remove it."
        elif block and block.prefixlen == 0:
            yield item, "Anyone on the internet could try to log in.", "List your own ranges."


@rule(each_postgres, required=True)
def postgres_name(at: At, server: PostgresLayout) -> Findings:
    """Databases and the login have names of 1 to 63 bytes that are not taken, and flags are
    written with underscores."""
    spec, databases = server.spec, list((at / "databases").each(server.spec.databases))
    for item, name in [(at / "user", spec.user), *databases]:
        taken = name.startswith(("cloudsql", "pg_")) if item[-1] == "user" else False
        if not 1 <= byte_length(name) <= 63:
            yield item, "A name in PostgreSQL has 1 to 63 bytes.", "Use a name of that length."
        elif taken or (item[-1] != "user" and name in _BUILT_IN_DATABASES):
            yield item, "Cloud SQL has or reserves this name.", "Use another name."
    for first, item in repeats((name.replace("_", "."), item) for item, name in databases):
        why = f"This has the same Terraform address as {first}, where `.` and `_` are alike."
        yield item, why, "Remove or rename one of the two."
    for flag in spec.flags:
        if not fits(r"[A-Za-z][\w.]*", flag):
            fix = "Write it like max_connections."
            yield at / "flags" / flag, f"{flag!r} is not the name of a flag.", fix
