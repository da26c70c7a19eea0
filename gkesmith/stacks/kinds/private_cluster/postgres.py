from typing import Any

from gkesmith.stacks.kinds.base import Given, Translation
from gkesmith.stacks.kinds.private_cluster.variables import Server

_BASE_FLAGS = {"max_connections": "1024", "max_prepared_transactions": "1024"}


def settings(var: Given, key: str) -> dict[str, Given]:
    """A server's own fields, and the shared defaults for the rest."""
    own, shared = var["postgres_servers"][key], var["postgres_server_defaults"]
    given = own.value.model_fields_set
    return {name: (own if name in given else shared)[name] for name in Server.model_fields}


def postgres(var: Given, zone: Given, translation: Translation) -> dict[str, Any]:
    servers = var["postgres_servers"]
    if servers.value is not None and "default" not in servers.value:
        why = "The source's consumers expect a server named default."
        fix = "Add `default = {}`, or remove the variable to have no database."
        translation.report("default-server", servers.becomes(None), why, fix)
    if not servers.value:
        translation.report_unused(var, ["postgres_public_access_cidrs"], "There is no server.")
    return {
        key: server.becomes(_server(var, key, zone, translation)) for key, server in servers.items()
    }


def _server(var: Given, key: str, zone: Given, translation: Translation) -> dict[str, Any]:
    server = settings(var, key)
    password, variable = server["administrator_password"].value, None
    if password and password.get_secret_value():
        variable = f"postgres_{key}_password".replace("-", "_")
        translation.secrets[variable] = password.get_secret_value()
    regional = server["availability_type"].value == "REGIONAL"
    recovery = server["backups_point_in_time_recovery_enabled"]
    flags = {flag.value.name: flag["value"] for flag in server["database_flags"].elements()}
    return {
        "version": server["server_version"],
        "tier": server["machine_type"],
        "zone": zone,
        "high_availability": server["availability_type"].becomes(regional),
        "disk_size_gb": server["storage_gb"],
        "flags": server["database_flags"].becomes(_BASE_FLAGS | flags),
        "user": server["administrator_login"],
        "password_variable": variable,
        "tls": "client-certificate" if server["ssl_enforcement_enabled"].value else "optional",
        # No fallback to default_public_access_cidrs: a database is public only on request.
        "public_access": var["postgres_public_access_cidrs"],
        "proxy_account": "sql-proxy",
        "backups": {
            "enabled": server["backups_enabled"],
            "start": server["backups_start_time"],
            "location": server["backups_location"],
            "count": server["backup_count"],
            "point_in_time": recovery.becomes(
                regional if recovery.value is None else recovery.value
            ),
            "log_days": server["backup_count"].becomes(1),
        },
    }
