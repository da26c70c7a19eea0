"""Edits to a platform that is deployed, with one pool for each way of obtaining GPUs."""

from copy import deepcopy

import pytest

from tests.rig import TerraformError, local_cloud

from .deployments import OFFICE, synthesize_platform

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("edits")]
CLUSTER = "projects/acme-prod/locations/us-central1/clusters/demo-main"
ULTRA = {"machine": "a3-ultragpu-8g", "zones": ["us-central1-b"]}
PLATFORM = {
    "clusters": {
        "main": {
            "name": "demo-main",
            "authorized_networks": OFFICE,
            "pools": {
                "general": {},
                "reserved": ULTRA | {"nodes": 2, "capacity": {"reservation": "h200"}},
                "flex": ULTRA | {"capacity": {"mode": "flex-start", "max_run_hours": 24}},
                "queued": ULTRA | {"capacity": "queued"},
                "spot": {
                    "machine": "g2-standard-8",
                    "zones": ["us-central1-a"],
                    "capacity": "spot",
                },
            },
        }
    },
    "postgres": {"shop": {"name": "demo-shop", "databases": ["orders"]}},
    "nfs_servers": {"scratch": {}},
}


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edits")
    with local_cloud() as cloud:
        terraform = cloud.terraform(synthesize_platform(folder, **PLATFORM))
        terraform.apply()
        yield cloud, terraform, folder


@pytest.fixture
def platform():
    return deepcopy(PLATFORM)


@pytest.fixture
def changes(deployed, platform):
    """The plan for `platform` as the test has edited it."""
    _, terraform, folder = deployed

    def plan():
        synthesize_platform(folder, **platform)
        return terraform.changes()

    return plan


def rename(parts, old, new):
    parts[new] = {"name": old, **parts.pop(old), "renamed_from": [old]}


def test_each_pool_asks_for_its_capacity(deployed):
    cloud, *_ = deployed
    reserved, flex, queued, spot = (
        cloud.objects[f"{CLUSTER}/nodePools/{name}"]
        for name in ("reserved", "flex", "queued", "spot")
    )
    assert reserved["config"]["reservationAffinity"]["values"] == ["h200"]
    assert (flex["config"]["flexStart"], flex["config"]["maxRunDuration"]) == (True, "86400s")
    assert "queuedProvisioning" not in flex
    assert queued["queuedProvisioning"] == {"enabled": True}
    assert spot["config"]["spot"]


def test_rdma_nics_share_one_network(deployed):
    cloud, *_ = deployed
    pool = cloud.objects[f"{CLUSTER}/nodePools/reserved"]
    _, *rdma = pool["networkConfig"]["additionalNodeNetworkConfigs"]
    (name,) = {nic["network"] for nic in rdma}
    network = cloud.objects[f"projects/acme-prod/global/networks/{name}"]
    assert network["networkProfile"].endswith("/us-central1-b-vpc-roce")
    client = cloud.kubernetes(CLUSTER)
    sets = [each["spec"] for each in client.items("/apis/networking.gke.io/v1/gkenetworkparamsets")]
    in_cluster = [each["vpcSubnet"] for each in sets if each["deviceMode"] == "RDMA"]
    assert in_cluster == [nic["subnetwork"] for nic in rdma]
    assert len(in_cluster) == 8
    assert client.get("/apis/apps/v1/namespaces/kube-system/daemonsets/nccl-rdma-installer")


def test_reordering_pools_changes_nothing(platform, changes):
    cluster = platform["clusters"]["main"]
    cluster["pools"] = dict(reversed(cluster["pools"].items()))
    assert changes() == {}


def test_adding_a_pool_changes_no_other(platform, changes):
    cluster = platform["clusters"]["main"]
    cluster["pools"] = {"a-new-one": {}, **cluster["pools"]}
    assert changes() == {"google_container_node_pool.main_a-new-one": "create"}


def test_removing_the_pool_that_first_asked_for_the_networks_changes_no_other(platform, changes):
    del platform["clusters"]["main"]["pools"]["reserved"]
    assert changes() == {"google_container_node_pool.main_reserved": "delete"}


@pytest.mark.parametrize("section", ["postgres", "nfs_servers"])
def test_protection_outlasts_the_removal_of_what_it_protects(platform, changes, section):
    del platform[section]
    with pytest.raises(TerraformError, match=r"terraform_data\.deletion_protection"):
        changes()


def test_a_renamed_pool_only_moves(platform, changes):
    rename(platform["clusters"]["main"]["pools"], "flex", "burst")
    assert changes() == {"google_container_node_pool.main_burst": "move"}


def test_a_renamed_server_only_moves(platform, changes):
    rename(platform["postgres"], "shop", "store")
    planned = changes()
    assert set(planned.values()) == {"move"}
    assert {"google_sql_database_instance.store", "random_password.store"} <= planned.keys()


def test_a_renamed_cluster_only_moves(platform, changes):
    rename(platform["clusters"], "main", "prod")
    planned = changes()
    assert {name: action for name, action in planned.items() if action != "move"} == {}
    assert {"google_container_cluster.prod", "google_container_node_pool.prod_flex"} < set(planned)
