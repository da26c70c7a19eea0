"""The constructs in a user's own stack, synthesized by CDKTF itself."""

import json

import pytest

from constructs_lib.bindings import Construct, cdktf, google
from constructs_lib.cluster import Cluster
from constructs_lib.network import Network
from constructs_lib.node_pool import NodePool
from constructs_lib.postgres import Postgres
from constructs_lib.project import Project
from constructs_lib.spec import PoolSpec, PostgresSpec, ProjectSpec
from gkesmith.cli import main
from tests.conftest import EXAMPLES

SETTINGS = ProjectSpec(project="acme-prod", region="us-central1", name="own")


@pytest.fixture
def stack(tmp_path):
    return cdktf.TerraformStack(cdktf.App(outdir=str(tmp_path)), "own")


def synthesized(stack, tmp_path):
    cdktf.App.of(stack).synth()
    return json.loads((tmp_path / "stacks/own/cdk.tf.json").read_text())


def test_addresses_do_not_depend_on_the_construct_tree(stack, tmp_path):
    Postgres(Network(Project(Construct(Construct(stack, "a"), "b"), SETTINGS)), "runs")
    resources = synthesized(stack, tmp_path)["resource"]
    assert list(resources["google_sql_database_instance"]) == ["runs"]
    assert "google_container_cluster" not in resources


def test_a_pool_added_later_replaces_the_implied_one_and_can_be_overridden(stack, tmp_path):
    cluster = Cluster(Network(Project(stack, SETTINGS)), "ml")
    NodePool(cluster, "web").resource.add_override("node_config.gcfs_config", {"enabled": True})
    [(name, pool)] = synthesized(stack, tmp_path)["resource"]["google_container_node_pool"].items()
    assert (name, pool["node_config"]["gcfs_config"]) == ("ml_web", {"enabled": True})


def test_rules_see_all_constructs_together(stack, tmp_path):
    cluster = Cluster(Network(Project(stack, SETTINGS)), "ml")
    NodePool(cluster, "web", PoolSpec(zones=["europe-west4-a"]))
    with pytest.raises(RuntimeError, match=r"clusters\.ml\.pools\.web\.zones"):
        synthesized(stack, tmp_path)


def test_a_token_stays_live_beside_escaped_text(stack, tmp_path):
    tier = cdktf.TerraformVariable(stack, "tier", type="string").string_value
    spec = PostgresSpec(tier=tier, user="${x}" + tier)
    Postgres(Network(Project(stack, SETTINGS)), "db", spec)
    resources = synthesized(stack, tmp_path)["resource"]
    assert resources["google_sql_database_instance"]["db"]["settings"]["tier"] == "${var.tier}"
    assert resources["google_sql_user"]["db"]["name"] == "$${x}${var.tier}"


def test_the_users_own_calls_are_still_type_checked(stack, tmp_path):
    assert main(["synth", str(EXAMPLES[0]), "--out", str(tmp_path / "ours")]) == 0
    with pytest.raises(TypeError, match="argument name"):
        google.compute_network.ComputeNetwork(stack, "wrong", name=5)


def test_the_users_own_provider_and_resources_are_kept(stack, tmp_path):
    google.provider.GoogleProvider(stack, "google", billing_project="billing")
    google.storage_bucket.StorageBucket(stack, "logs", name="logs", location="US")
    Postgres(Network(Project(stack, SETTINGS)), "db")
    configuration = synthesized(stack, tmp_path)
    assert configuration["provider"]["google"] == [{"billing_project": "billing"}]
    assert "logs" in configuration["resource"]["google_storage_bucket"]
