"""Cloud SQL for PostgreSQL."""

from constructs_lib.account import Account
from constructs_lib.bindings import google
from constructs_lib.component import Component, keys_so_far
from constructs_lib.layout.names import slug
from constructs_lib.layout.services import PostgresLayout
from constructs_lib.network import Network
from constructs_lib.providers import RandomPassword
from constructs_lib.spec import PostgresSpec
from constructs_lib.text import literal

_SSL_MODES = {
    "required": "ENCRYPTED_ONLY",
    "client-certificate": "TRUSTED_CLIENT_CERTIFICATE_REQUIRED",
    "optional": "ALLOW_UNENCRYPTED_AND_ENCRYPTED",
}


class Postgres(Component):
    """A server with a private address, its administrator and its databases."""

    def __init__(self, network: Network, key: str, spec: PostgresSpec | None = None) -> None:
        project = network.project
        given = project.spec.postgres[key] = spec or PostgresSpec()
        super().__init__(network, f"postgres {key}", keys_so_far(key, given))
        project.parts[f"postgres.{key}"] = self
        self.spec = spec = literal(given)
        layout, sql = PostgresLayout(project.spec, key, spec), google.sql_database_instance
        major = spec.version.upper().removeprefix("POSTGRES_")
        self.resource = self.declare(
            sql.SqlDatabaseInstance,
            "",
            project=project.id,
            name=layout.name,
            region=layout.region,
            database_version=f"POSTGRES_{major.replace('.', '_')}",
            instance_type="CLOUD_SQL_INSTANCE",
            deletion_protection=project.protected,
            settings=self._settings(layout, network),
            timeouts={"create": "90m", "update": "90m", "delete": "90m"},
            lifecycle=project.lifecycle(
                protect=True,
                # Once the disk has grown by itself, the smaller size would replace the server.
                ignore=["settings[0].disk_size"] if spec.disk_autoresize else None,
            ),
        )
        self.after(self.resource, network.private_services, project.api("sqladmin"))
        self.name, self.user, self.password = self.resource.name, spec.user, self._password()
        # Both go with the server. Deleting them first fails once they own any object.
        with_server = project.lifecycle(follows=self.resource)
        self.admin = self.declare(
            google.sql_user.SqlUser,
            "",
            project=project.id,
            instance=self.name,
            name=spec.user,
            password=self.password,
            deletion_policy="ABANDON",
            lifecycle=with_server,
        )
        self.databases = {
            name: self.declare(
                google.sql_database.SqlDatabase,
                slug(name.replace("_", ".") if "." not in name else name),
                project=project.id,
                instance=self.name,
                name=name,
                deletion_policy="ABANDON",
                lifecycle=with_server,
            )
            for name in dict.fromkeys(spec.databases)
        }
        if spec.proxy_account:
            Account.shared(project, spec.proxy_account).grant(["roles/cloudsql.client"])

    def _password(self) -> str:
        if name := self.spec.password_variable:
            return self.project.variable(name, "A database password.", sensitive=True)
        return self.declare(RandomPassword, "", length=32).get_string_attribute("result")

    def _settings(
        self, layout: PostgresLayout, network: Network
    ) -> "google.sql_database_instance.SqlDatabaseInstanceSettings":
        sql, spec, backups = google.sql_database_instance, self.spec, self.spec.backups
        return sql.SqlDatabaseInstanceSettings(
            tier=spec.tier,
            edition=layout.edition,
            availability_type="REGIONAL" if spec.high_availability else "ZONAL",
            location_preference={"zone": spec.zone} if spec.zone else None,
            disk_size=spec.disk_size_gb,
            disk_type=spec.disk_type,
            disk_autoresize=spec.disk_autoresize,
            deletion_protection_enabled=self.project.protected,
            connector_enforcement="NOT_REQUIRED",
            user_labels=self.project.labels or {},  # unset would keep the last label
            database_flags=[
                sql.SqlDatabaseInstanceSettingsDatabaseFlags(name=name, value=value)
                for name, value in sorted(spec.flags.items())
            ]
            or None,
            ip_configuration=sql.SqlDatabaseInstanceSettingsIpConfiguration(
                private_network=network.path,
                enable_private_path_for_google_cloud_services=False,
                ipv4_enabled=bool(spec.public_access),
                ssl_mode=_SSL_MODES[spec.tls],
                authorized_networks=[
                    sql.SqlDatabaseInstanceSettingsIpConfigurationAuthorizedNetworks(value=cidr)
                    for cidr in spec.public_access
                ]
                or None,
            ),
            backup_configuration=sql.SqlDatabaseInstanceSettingsBackupConfiguration(
                enabled=backups.enabled,
                start_time=backups.start.zfill(5),
                location=backups.location,
                point_in_time_recovery_enabled=layout.point_in_time,
                transaction_log_retention_days=backups.log_days,
                backup_retention_settings={
                    "retained_backups": backups.count,
                    "retention_unit": "COUNT",
                },
            ),
            maintenance_window=sql.SqlDatabaseInstanceSettingsMaintenanceWindow(
                day=spec.maintenance_day, hour=spec.maintenance_hour, update_track="stable"
            ),
        )

    @property
    def host(self) -> str:
        return self.resource.private_ip_address

    @property
    def public_ip(self) -> str | None:
        return self.resource.public_ip_address if self.spec.public_access else None

    @property
    def connection_name(self) -> str:
        return self.resource.connection_name

    @property
    def server_ca_cert(self) -> str:
        return self.resource.server_ca_cert.get(0).cert
