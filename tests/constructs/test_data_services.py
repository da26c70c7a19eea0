import pytest

from constructs_lib.problems import Refused

EVERYTHING = {
    "clusters": {"main": {}},
    "postgres": {"db": {}},
    "filestore": {"files": {}},
    "nfs_servers": {"nfs": {}},
    "jump_hosts": {"jump": {"mount": {"share": "nfs"}}},
}


def protected_types(stack):
    return {
        kind
        for kind, resources in stack["resource"].items()
        for resource in resources.values()
        if resource.get("lifecycle", {}).get("prevent_destroy")
    }


def test_one_input_lifts_all_protection(synth):
    assert protected_types(synth(**EVERYTHING)) == {
        "google_compute_disk",
        "google_container_cluster",
        "google_container_node_pool",
        "google_filestore_instance",
        "google_sql_database_instance",
        "terraform_data",
    }
    lifted = synth(**EVERYTHING, deletion_protection=False)
    assert protected_types(lifted) == set()
    assert "protection': True" not in str(lifted) and "protection_enabled': True" not in str(lifted)


@pytest.mark.parametrize(
    ("tier", "edition"),
    [("db-custom-2-7680", "ENTERPRISE"), ("db-perf-optimized-N-4", "ENTERPRISE_PLUS")],
)
def test_the_edition_follows_the_tier(synth, tier, edition):
    server = synth(postgres={"db": {"tier": tier}})["resource"]["google_sql_database_instance"][
        "db"
    ]
    assert server["settings"]["edition"] == edition
    assert server["settings"]["ip_configuration"]["ipv4_enabled"] is False


def test_a_password_variable_is_sensitive_and_replaces_the_generated_one(synth):
    stack = synth(postgres={"db": {"password_variable": "db_password"}})
    assert stack["variable"]["db_password"]["sensitive"]
    assert stack["resource"]["google_sql_user"]["db"]["password"] == "${var.db_password}"
    assert "random_password" not in stack["resource"]


def test_filestore_takes_the_networks_short_name(synth):
    network = {"name": "corp", "existing": True}
    stack = synth(network=network, filestore={"files": {"tier": "basic_ssd"}})
    share = stack["resource"]["google_filestore_instance"]["files"]
    assert (share["networks"][0]["network"], share["file_shares"]["capacity_gb"]) == ("corp", 2560)


def test_the_nfs_rule_admits_the_nodes_real_tag_on_nfs_ports_only(synth):
    resources = synth(**EVERYTHING)["resource"]
    rule = resources["google_compute_firewall"]["nfs_nfs_clients"]
    tags = resources["google_container_node_pool"]["main_system"]["node_config"]["tags"]
    assert set(tags) & set(rule["source_tags"])
    assert all("2049" in entry["ports"] and "22" not in entry["ports"] for entry in rule["allow"])


def test_state_has_one_prefix_for_each_stack(synth):
    backend = synth(postgres={"db": {}}, state_bucket="acme-state")["terraform"]["backend"]
    assert backend == {"gcs": {"bucket": "acme-state", "prefix": "gkesmith/test"}}


def test_an_override_merges_and_keeps_dotted_keys(synth):
    labels = {"node_config": {"labels": {"example.com/team": "a"}}}
    stack = synth(
        clusters={"main": {}}, overrides={"google_container_node_pool.main_system": labels}
    )
    config = stack["resource"]["google_container_node_pool"]["main_system"]["node_config"]
    assert (config["labels"]["example.com/team"], config["machine_type"]) == ("a", "e2-standard-4")


def test_an_override_of_nothing_is_refused_with_the_nearest_address(synth):
    with pytest.raises(Refused, match=r"Use google_container_cluster\.main"):
        synth(clusters={"main": {}}, overrides={"google_container_cluster.mian": {"a": 1}})


def test_output_keys_and_text_stay_as_written(synth):
    outputs = {"it": {"myKey": "${x}", "none": None, "host": {"ref": "postgres.db.host"}}}
    assert synth(postgres={"db": {}}, outputs=outputs)["output"]["it"]["value"] == {
        "myKey": "$${x}",
        "none": "${null}",
        "host": "${google_sql_database_instance.db.private_ip_address}",
    }
