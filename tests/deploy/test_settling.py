"""Applies that could leave the cloud and the state apart."""

import pytest

from tests.rig import TerraformError, local_cloud

from .deployments import OFFICE, synthesize_platform

pytestmark = pytest.mark.slow


def test_an_apply_that_fails_half_way_completes_on_the_next_run(tmp_path):
    cluster = {"authorized_networks": OFFICE, "pools": {"one": {}, "two": {}}, "build_info": True}
    stack = synthesize_platform(tmp_path, clusters={"main": cluster}, postgres={"shop": {}})
    with local_cloud() as cloud:
        terraform = cloud.terraform(stack)
        cloud.fail_once("*.nodePools.create", "*/one")
        cloud.fail_once("sql.instances.insert")
        with pytest.raises(TerraformError, match="Injected failure"):
            terraform.apply()
        half = terraform.state()
        assert "google_container_node_pool.main_two" in half
        assert not half.keys() & {"google_container_node_pool.main_one", "google_sql_user.shop"}
        assert " 0 destroyed" in terraform.apply()
        assert terraform.changes() == {}


def platform(labels, taints, office, world):
    def rule(ranges):
        return {"allow": {"tcp": [443]}, "ranges": ranges, "source_tags": ["proxy"]}

    pool = {"labels": labels, "taints": taints}
    return {
        "labels": labels,
        "network": {
            "firewall": {
                "closed": rule(world),
                "narrowed": rule(world or ["198.51.100.0/24"]),
                "emptied": rule(office),
            },
        },
        "clusters": {"main": {"authorized_networks": office, "pools": {"one": pool, "two": {}}}},
        "postgres": {"shop": {"public_access": office}},
        "filestore": {"share": {}},
    }


def test_the_last_item_of_a_list_leaves_the_cloud_when_it_leaves_the_file(tmp_path):
    """For several of these, the provider takes an empty value to mean "leave it as it is"."""
    full = platform({"team": "gone"}, ["gone:NoSchedule"], OFFICE, ["0.0.0.0/0"])
    with local_cloud() as cloud:

        def holders():
            marks = ("gone", OFFICE[0], "0.0.0.0/0")
            objects = cloud.objects.items()
            return [(path, mark) for path, each in objects for mark in marks if mark in str(each)]

        terraform = cloud.terraform(synthesize_platform(tmp_path, **full))
        terraform.apply()
        assert len(holders()) > 10
        synthesize_platform(tmp_path, **platform({}, [], [], []))
        terraform.apply()
        assert holders() == []
        assert terraform.changes() == {}


def test_a_subnet_loses_its_last_range_only_when_the_file_asks_for_none(tmp_path):
    def synthesize(emptied, unlisted):
        subnets = {
            "emptied": {"cidr": "10.200.0.0/24", "secondary_ranges": emptied},
            "unlisted": {"cidr": "10.200.1.0/24", "secondary_ranges": unlisted},
        }
        return synthesize_platform(tmp_path, network={"subnets": subnets})

    with local_cloud() as cloud:

        def ranges():
            lists = (each.get("secondaryIpRanges", []) for each in cloud.objects.values())
            return {each["rangeName"] for found in lists for each in found}

        terraform = cloud.terraform(synthesize({"a": "10.201.0.0/16"}, {"b": "10.202.0.0/16"}))
        terraform.apply()
        assert ranges() == {"a", "b"}
        synthesize({}, None)
        terraform.apply()
        assert ranges() == {"b"}
        assert terraform.changes() == {}
