"""The kinds' outputs, against what the cloud holds."""

import pytest
import yaml

from .deployments import inputs

pytestmark = pytest.mark.slow
PROJECT = "projects/acme-prod"
# Prefix, location, zone, API mode, pod range, and whether nodes may pull from the registry.
PRIVATE_CLUSTERS = {
    "defaults": ("acme", "us-east1", "us-east1-b", "public", "10.0.0.0/17", True),
    "existing-network": ("tenant", "us-west1-b", "us-west1-b", "public", "10.48.0.0/16", False),
    "gpu-pools": ("render", "us-central1", "us-central1-a", "public", "10.0.0.0/17", True),
    "ha-postgres": ("ledger", "us-central1-b", "us-central1-b", "public", "10.0.0.0/17", True),
    "private-zonal": ("vault", "europe-west4-b", "europe-west4-b", "private", "10.0.0.0/17", True),
}


def addresses(vm):
    """The private and the public one."""
    if vm is None:
        return None, None
    (nic,) = vm["networkInterfaces"]
    return nic["networkIP"], next((each["natIP"] for each in nic.get("accessConfigs", [])), None)


@pytest.mark.parametrize("given", inputs("private-cluster/"))
def test_private_cluster(given, life):
    prefix, location, zone, mode, pods, registry = PRIVATE_CLUSTERS[given.file.parent.name]
    region, google = zone[:-2], life.google
    cluster = google[life.one("google_container_cluster")["id"]]
    jump, nfs = (
        addresses(google.get(f"{PROJECT}/zones/{zone}/instances/{prefix}-{role}-server"))
        for role in ("jump", "nfs")
    )
    share = google.get(f"{PROJECT}/locations/{zone}/instances/{prefix}-rwx-filestore")
    nat = "corp-egress" if prefix == "tenant" else f"{prefix}-nat-address"
    outputs = dict.fromkeys(given.reference["outputs"]) | life.outputs  # state keeps no nulls
    assert yaml.safe_load(outputs.pop("kube_config"))["clusters"][0]["cluster"] == {
        "server": f"https://{cluster['endpoint']}",
        "certificate-authority-data": cluster["masterAuth"]["clusterCaCertificate"],
    }
    assert bool(outputs.pop("postgres_servers")) == (prefix == "ledger")
    assert outputs == {
        "cluster_api_mode": mode,
        "cluster_endpoint": cluster["endpoint"],
        "cluster_name": f"{prefix}-gke",
        "cluster_node_pool_mode": "default",
        "cr_endpoint": f"https://{region}-docker.pkg.dev/acme-prod" if registry else None,
        "gke_pod_subnet_cidr": pods,
        "jump_admin_username": "jumpuser",
        "jump_private_ip": jump[0],
        "jump_public_ip": jump[1],
        "jump_rwx_filestore_path": "/viya-share",
        "location": location,
        "nat_ip": google[f"{PROJECT}/regions/{region}/addresses/{nat}"]["address"],
        "nfs_admin_username": None if share else "nfsuser",
        "nfs_private_ip": nfs[0],
        "nfs_public_ip": nfs[1],
        "prefix": prefix,
        "provider": "gcp",
        "provider_account": "acme-prod",
        "rwx_filestore_endpoint": share["networks"][0]["ipAddresses"][0] if share else nfs[0],
        "rwx_filestore_path": "/volumes" if share else "/export",
    }


@pytest.mark.parametrize("given", inputs("private-cluster/ha-postgres"))
def test_postgres_servers(life):
    def server(key, admin, password, tls):
        instance = life.google[f"{PROJECT}/instances/ledger-{key}-pgsql"]
        ips = {each["type"]: each["ipAddress"] for each in instance["ipAddresses"]}
        return {
            "server_name": f"ledger-{key}-pgsql",
            "fqdn": ips["PRIVATE"],
            "admin": admin,
            "password": password,
            "server_port": "5432",
            "ssl_enforcement_enabled": tls,
            "connection_name": f"acme-prod:us-central1:ledger-{key}-pgsql",
            "server_public_ip": ips["PRIMARY"],
            "server_cert": instance["serverCaCert"]["cert"],
            "service_account": "ledger-sql-proxy-sa@acme-prod.iam.gserviceaccount.com",
            "internal": False,
        }

    assert life.outputs["postgres_servers"] == {
        "default": server("default", "pgadmin", "example-only-1", True),
        "reports": server("reports", "reporter", "example-only-2", False),
    }


@pytest.mark.parametrize("given", inputs("gpu-cluster/simple"))
def test_gpu_cluster(life):
    cluster = f"{PROJECT}/locations/us-central1/clusters/trainer"
    assert life.outputs == {"id": cluster, "name": "trainer"}


@pytest.mark.parametrize("given", inputs("multi-cluster/defaults"))
def test_multi_cluster(life):
    address = life.google[f"{PROJECT}/global/addresses/multi-cluster-ingress-ip-address-1"]
    assert life.outputs["deployment_ip_address"] == address["address"]


@pytest.mark.parametrize("given", inputs("public-cluster/defaults"))
def test_public_cluster(life):
    assert life.outputs == {"project_id": "acme-prod", "region": "us-west1"}
