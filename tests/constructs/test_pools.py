import json

import pytest

ZONE = {"zones": ["us-central1-b"]}


def resources_with(synth, **pools):
    return synth(clusters={"main": {"pools": pools}})["resource"]


def pool_of(synth, **fields):
    return resources_with(synth, base={}, it=fields)["google_container_node_pool"]["main_it"]


def test_a_pool_is_fixed_or_autoscaled_never_both(synth):
    fixed, scaled = pool_of(synth, nodes=2), pool_of(synth, nodes={"min": 2, "max": 4})
    assert fixed["node_count"] == 2 and not fixed.keys() & {"autoscaling", "initial_node_count"}
    assert scaled["initial_node_count"] == 2 and "node_count" not in scaled
    assert "initial_node_count" in scaled["lifecycle"]["ignore_changes"]


def test_taints_are_written_as_for_kubectl(synth):
    taints = pool_of(synth, taints=["a=b:NoSchedule", "example.com/c:NoExecute"])
    assert taints["node_config"]["taint"] == [
        {"key": "a", "value": "b", "effect": "NO_SCHEDULE"},
        {"key": "example.com/c", "value": "", "effect": "NO_EXECUTE"},
    ]


def test_an_attached_gpu_keeps_its_driver_block(synth):
    gpu = {"type": "nvidia-tesla-t4", "count": 2, "driver": "latest"}
    pool = pool_of(synth, machine="n1-standard-8", gpu=gpu, **ZONE)
    assert pool["node_config"]["guest_accelerator"] == [
        {
            "type": "nvidia-tesla-t4",
            "count": 2,
            "gpu_driver_installation_config": {"gpu_driver_version": "LATEST"},
        }
    ]


@pytest.mark.parametrize(
    ("machine", "ssds", "vpcs", "nics", "daemonsets"),
    [
        ("a3-highgpu-2g", 4, 0, 0, []),
        ("a3-highgpu-8g", 16, 4, 4, ["device-injector", "nccl-tcpx-installer"]),
        ("a3-megagpu-8g", 16, 8, 8, ["device-injector", "nccl-tcpxo-installer"]),
        ("a3-ultragpu-8g", 32, 2, 9, ["nccl-rdma-installer"]),
        ("a4-highgpu-8g", 32, 2, 9, ["nccl-rdma-installer"]),
    ],
)
def test_everything_follows_from_the_machine(synth, machine, ssds, vpcs, nics, daemonsets):
    spec = {"machine": machine, "capacity": "spot", "nodes": 1, **ZONE}
    resources = resources_with(synth, one=spec, two=spec)
    pool = resources["google_container_node_pool"]["main_one"]
    objects = sorted(resources.get("kubectl_manifest", {}))
    assert pool["node_config"]["ephemeral_storage_local_ssd_config"] == {"local_ssd_count": ssds}
    assert len(resources["google_compute_network"]) == 1 + vpcs
    assert len(pool.get("network_config", {}).get("additional_node_network_configs", [])) == nics
    assert [name.rpartition("_")[2] for name in objects if "daemonset" in name] == daemonsets
    assert len(objects) == 2 * nics + len(daemonsets)
    assert "google_container_node_pool.main_system" in pool["depends_on"]


def test_the_rdma_network_has_a_profile_and_no_firewall(synth):
    resources = resources_with(synth, it={"machine": "a4-highgpu-8g", "capacity": "spot", **ZONE})
    profile = resources["google_compute_network"]["main_nic_rdma"]["network_profile"]
    assert profile.endswith("projects/acme-prod/global/networkProfiles/us-central1-b-vpc-roce")
    assert not any("rdma" in name for name in resources["google_compute_firewall"])
    parameters = resources["kubectl_manifest"]["main_gkenetworkparamset_rdma-7"]["yaml_body"]
    assert json.loads(parameters)["spec"]["deviceMode"] == "RDMA"


def test_queued_capacity_starts_empty_and_is_not_repaired(synth):
    capacity = {"mode": "queued", "max_run_hours": 24}
    pool = pool_of(synth, machine="a3-highgpu-8g", capacity=capacity, nodes=16, **ZONE)
    assert pool["autoscaling"] == {
        "total_min_node_count": 0,
        "total_max_node_count": 16,
        "location_policy": "ANY",
    }
    assert pool["queued_provisioning"] == {"enabled": True}
    assert pool["node_config"]["max_run_duration"] == "86400s"
    assert pool["management"]["auto_repair"] is False


def test_a_reservation_block_is_named_by_its_path(synth):
    capacity = {"reservation": "h200", "block": "b1"}
    pool = pool_of(synth, machine="a3-ultragpu-8g", capacity=capacity, nodes=2, **ZONE)
    assert pool["node_config"]["reservation_affinity"]["values"] == [
        "projects/acme-prod/reservations/h200/reservationBlocks/b1"
    ]


def test_only_turn_nodes_are_public_and_the_rule_targets_their_tag(synth):
    resources = resources_with(synth, base={}, relay={"turn": {"tag": "media"}})
    pools, rule = resources["google_container_node_pool"], resources["google_compute_firewall"]
    assert rule["main_relay_turn"]["target_tags"] == ["media"]
    assert "media" in pools["main_relay"]["node_config"]["tags"]
    assert pools["main_relay"]["network_config"]["enable_private_nodes"] is False
    assert "media" not in pools["main_base"]["node_config"]["tags"]


def test_the_order_of_pools_changes_nothing(synth):
    first = resources_with(synth, a={}, b={"machine": "g2-standard-8", **ZONE})
    assert resources_with(synth, b={"machine": "g2-standard-8", **ZONE}, a={}) == first
