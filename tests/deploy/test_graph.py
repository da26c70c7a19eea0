"""Each example on Google provider 7: it validates, and Terraform's own graph has the right order.

The local cloud has no delays, so an apply that passes there does not show that an edge exists.
"""

import json
import re
from functools import cache
from itertools import combinations

import pytest

from tests.rig import Terraform, offline_environment

from .deployments import EXAMPLE_INPUTS, configuration

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("graph")]
GUARD = "terraform_data.deletion_protection"
APIS = {
    "google_compute_": "compute",
    "google_container_": "container",
    "google_filestore_": "file",
    "google_gke_hub_": "gkehub",
    "google_monitoring_": "monitoring",
    "google_project_iam_": "cloudresourcemanager",
    "google_service_account": "iam",
    "google_service_networking_": "servicenetworking",
    "google_sql_": "sqladmin",
}


class Graph:
    def __init__(self, terraform):
        self.validation = json.loads(terraform.run("validate", "-json"))
        self.resources = {
            f"{type}.{name}": block
            for type, blocks in configuration(terraform.folder)["resource"].items()
            for name, block in blocks.items()
        }
        edges = re.findall(r'"(\S+)" -> "(\S+)"', terraform.run("graph"))

        @cache
        def before(address):
            direct = {earlier for later, earlier in edges if later == address}
            return direct.union(*map(before, direct))

        self.before = before


@pytest.fixture(scope="module")
def graphs(tmp_path_factory):
    with offline_environment() as env:
        stacks = {each.id: each.synthesize(tmp_path_factory.mktemp("g")) for each in EXAMPLE_INPUTS}
        return {
            name: Graph(Terraform(stack, env, google="7.33.0").init())
            for name, stack in stacks.items()
        }


def each(graphs, *prefixes):
    found = [
        (graph, address, block)
        for graph in graphs.values()
        for address, block in graph.resources.items()
        if address.startswith(prefixes)
    ]
    assert found, f"No example has any of {prefixes}."
    return found


@pytest.mark.parametrize("example", [each.id for each in EXAMPLE_INPUTS])
def test_valid_on_google_7(graphs, example):
    assert graphs[example].validation["valid"]


def test_a_resource_waits_until_its_api_answers(graphs):
    for graph, address, _ in each(graphs, "google_"):
        if not address.startswith("google_project_service."):
            (api,) = (api for prefix, api in APIS.items() if address.startswith(prefix))
            assert f"time_sleep.api_{api}" in graph.before(address), address
            assert f"google_project_service.{api}" in graph.before(f"time_sleep.api_{api}")


def test_a_new_account_is_referred_to_and_never_spelled_out(graphs):
    for graph, _, account in each(graphs, "google_service_account."):
        assert f"{account['account_id']}@" not in json.dumps(graph.resources)


def test_nodes_wait_for_their_account_and_its_roles(graphs):
    for graph, address, block in each(graphs, "google_container_"):
        (account,) = set(re.findall(r"\$\{(google_service_account\.[\w-]+)", json.dumps(block)))
        member = f"serviceAccount:${{{account}.email}}"
        grants = {name for name, grant in graph.resources.items() if grant.get("member") == member}
        assert grants
        assert {account, *grants} <= graph.before(address), address


def test_a_workload_identity_grant_waits_for_a_cluster(graphs):
    grants = each(graphs, "google_service_account_iam_member.", "google_project_iam_member.")
    of_workloads = [one for one in grants if ".svc.id.goog[" in one[2]["member"]]
    assert of_workloads
    for graph, address, _ in of_workloads:
        assert any(name.startswith("google_container_cluster.") for name in graph.before(address))


def test_a_job_waits_for_everything_else(graphs):
    for graph, address, _ in each(graphs, "kubernetes_job."):
        assert graph.resources.keys() - graph.before(address) == {address, GUARD}


def test_a_database_waits_for_the_peering(graphs):
    for graph, address, _ in each(graphs, "google_sql_database_instance."):
        assert "google_service_networking_connection.private_services" in graph.before(address)


def test_peerings_change_one_at_a_time(graphs):
    peers = [
        (graph, address)
        for graph, address, block in each(
            graphs, "google_service_networking_", "google_filestore_", "google_container_cluster."
        )
        if "cluster" not in address or "private_cluster_config" in block
    ]
    for (graph, one), (other_graph, other) in combinations(peers, 2):
        if graph is other_graph:
            assert one in graph.before(other) or other in graph.before(one)


def test_gpu_pools_and_kubernetes_objects_wait_for_the_system_pool(graphs):
    for graph, address, _ in each(
        {"training": graphs["training"]}, "kube", "google_container_node_pool.main_train"
    ):
        assert "google_container_node_pool.main_system" in graph.before(address), address
