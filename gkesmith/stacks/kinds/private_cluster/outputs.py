from typing import Any

from constructs_lib.layout.names import region_of
from gkesmith.stacks.kinds.base import Given, ref
from gkesmith.stacks.kinds.private_cluster.postgres import settings
from gkesmith.stacks.kinds.private_cluster.storage import SHARES
from gkesmith.stacks.kinds.private_cluster.variables import PrivateClusterVariables


def outputs(var: Given) -> dict[str, Any]:
    given: PrivateClusterVariables = var.value
    share = ".".join(SHARES.get(given.storage_type, ()))
    registry = f"https://{region_of(given.location)}-docker.pkg.dev/{given.project}"
    jump = {
        "jump_private_ip": ref("jump_hosts.jump.host"),
        "jump_public_ip": ref("jump_hosts.jump.public_ip"),
        "jump_admin_username": given.jump_vm_admin,
        "jump_rwx_filestore_path": given.jump_rwx_filestore_path,
    }
    nfs = {
        "nfs_private_ip": ref("nfs_servers.nfs.host"),
        "nfs_public_ip": ref("nfs_servers.nfs.public_ip"),
        "nfs_admin_username": given.nfs_vm_admin,
    }
    return {
        "cluster_name": ref("clusters.main.name"),
        "cluster_endpoint": ref("clusters.main.endpoint"),
        "kube_config": ref("clusters.main.kubeconfig"),
        "nat_ip": ref("clusters.main.nat_ip"),
        "gke_pod_subnet_cidr": ref("clusters.main.pod_range"),
        "postgres_servers": {key: _server(var, key) for key in given.postgres_servers or {}}
        or None,
        "rwx_filestore_endpoint": ref(f"{share}.host") if share else None,
        "rwx_filestore_path": ref(f"{share}.path") if share else None,
        **(jump if given.create_jump_vm else dict.fromkeys(jump)),
        **(nfs if given.storage_type == "standard" else dict.fromkeys(nfs)),
        "cr_endpoint": registry if given.enable_registry_access else None,
        "provider": "gcp",
        "provider_account": given.project,
        "prefix": given.prefix,
        "location": given.location,
        "cluster_api_mode": given.cluster_api_mode,
        "cluster_node_pool_mode": given.cluster_node_pool_mode,
    }


def _server(var: Given, key: str) -> dict[str, Any]:
    return {
        "server_name": ref(f"postgres.{key}.name"),
        "fqdn": ref(f"postgres.{key}.host"),
        "admin": ref(f"postgres.{key}.user"),
        "password": ref(f"postgres.{key}.password"),
        "server_port": "5432",
        "ssl_enforcement_enabled": settings(var, key)["ssl_enforcement_enabled"].value,
        "connection_name": ref(f"postgres.{key}.connection_name"),
        "server_public_ip": ref(f"postgres.{key}.public_ip"),
        "server_cert": ref(f"postgres.{key}.server_ca_cert"),
        "service_account": ref("accounts.sql-proxy.email"),
        "internal": False,
    }
