import pytest


def cluster_of(synth, **fields):
    return synth(clusters={"main": fields})["resource"]["google_container_cluster"]["main"]


def test_a_cluster_is_private_closed_and_protected_by_default(synth):
    cluster = cluster_of(synth)
    assert cluster["private_cluster_config"]["enable_private_nodes"]
    assert cluster["master_authorized_networks_config"] == {}
    assert cluster["release_channel"] == {"channel": "REGULAR"}
    assert cluster["deletion_protection"] and cluster["lifecycle"]["prevent_destroy"]


def test_nodes_may_only_report_and_pull(synth):
    grants = synth(clusters={"main": {}})["resource"]["google_project_iam_member"]
    assert {grant["role"] for grant in grants.values()} == {
        "roles/container.defaultNodeServiceAccount",
        "roles/artifactregistry.reader",
    }


def test_public_nodes_need_no_nat(synth):
    open_cluster = {"private_nodes": False, "authorized_networks": "anywhere"}
    resources = synth(clusters={"main": open_cluster})["resource"]
    authorized = resources["google_container_cluster"]["main"]["master_authorized_networks_config"]
    assert [block["cidr_block"] for block in authorized["cidr_blocks"]] == ["0.0.0.0/0"]
    assert "google_compute_router_nat" not in resources


def test_a_zonal_cluster_does_not_repeat_its_own_zone(synth):
    cluster = cluster_of(synth, location="us-central1-a", zones=["us-central1-a", "us-central1-b"])
    assert (cluster["location"], cluster["node_locations"]) == ("us-central1-a", ["us-central1-b"])


@pytest.mark.parametrize(
    ("dataplane", "policy"),
    [
        ("v2", None),
        ("calico", {"enabled": True, "provider": "CALICO"}),
        ("legacy", {"enabled": False}),
    ],
)
def test_dataplane_v2_never_comes_with_a_network_policy_block(synth, dataplane, policy):
    assert cluster_of(synth, dataplane=dataplane).get("network_policy") == policy


def test_a_weekly_window_crosses_midnight(synth):
    maintenance = {"start": "22:00", "hours": 12, "days": ["Sunday", "sat"]}
    assert cluster_of(synth, maintenance=maintenance)["maintenance_policy"] == {
        "recurring_window": {
            "start_time": "2024-01-01T22:00:00Z",
            "end_time": "2024-01-02T10:00:00Z",
            "recurrence": "FREQ=WEEKLY;BYDAY=SA,SU",
        }
    }


def test_auto_provisioned_nodes_use_the_node_account(synth):
    limits = {"max_cpus": 64, "max_memory_gb": 256, "max_gpus": {"nvidia-l4": 4}}
    scaling = cluster_of(synth, auto_provisioning=limits)["cluster_autoscaling"]
    assert [limit["maximum"] for limit in scaling["resource_limits"]] == [64, 256, 4]
    assert "main_nodes" in scaling["auto_provisioning_defaults"]["service_account"]


def test_autopilot_has_no_pools_and_no_node_config(synth):
    resources = synth(clusters={"main": {"autopilot": True}})["resource"]
    assert "google_container_node_pool" not in resources
    assert "node_config" not in resources["google_container_cluster"]["main"]


def test_another_cluster_shifts_no_range(synth):
    alone = synth(clusters={"main": {}})["resource"]["google_compute_subnetwork"]
    both = synth(clusters={"batch": {}, "main": {}})["resource"]["google_compute_subnetwork"]
    assert both["main_nodes"] == alone["main_nodes"]
    assert both["batch_nodes"]["ip_cidr_range"] != both["main_nodes"]["ip_cidr_range"]


def test_the_plugin_replaces_the_token(synth):
    fields = {"connection": {"auth_plugin": True}, "identities": {"app": {"namespace": "shop"}}}
    providers = synth(clusters={"main": fields})["provider"]
    for [provider] in (providers["kubernetes"], providers["kubectl"]):
        assert "gke-gcloud-auth-plugin" in str(provider["exec"]) and "token" not in provider
    assert providers["kubectl"][0]["load_config_file"] is False


def test_a_renamed_key_keeps_cloud_names_and_moves_every_address(synth):
    before = synth(clusters={"old": {"pools": {"a": {}}}})["resource"]
    renamed = {"renamed_from": "old", "pools": {"b": {"renamed_from": "a"}}}
    after = synth(clusters={"new": renamed})
    moves = {move["from"]: move["to"] for move in after["moved"]}
    for kind, resources in before.items():
        for name, resource in resources.items():
            address = f"{kind}.{name}"
            while address in moves:
                address = moves[address]
            now = after["resource"][kind][address.partition(".")[2]]
            for fixed in ("name", "account_id", "ip_cidr_range"):
                assert now.get(fixed) == resource.get(fixed)
