"""Every example and reference case, from an empty cloud to an empty cloud."""

import re

import pytest

from .deployments import WITH_CLUSTERS, inputs

pytestmark = pytest.mark.slow
HOLDERS_OF_DATA = {
    "google_compute_disk",
    "google_container_cluster",
    "google_container_node_pool",
    "google_filestore_instance",
    "google_sql_database_instance",
}


@pytest.mark.parametrize("given", inputs())
def test_second_plan_is_empty(life):
    assert life.state
    assert life.second_plan == {}


@pytest.mark.parametrize("given", WITH_CLUSTERS)
def test_protection_stops_a_destroy_before_it_deletes_anything(life):
    assert life.written_while_refused == []
    assert "lifecycle.prevent_destroy" in life.refusal
    # The plan stops at the first few, so it does not show that the others are protected too.
    for type in HOLDERS_OF_DATA:
        for name, block in life.configuration["resource"].get(type, {}).items():
            assert block["lifecycle"]["prevent_destroy"], name


@pytest.mark.parametrize("given", inputs())
def test_nothing_is_left_once_protection_is_lifted(life):
    assert life.left == []


@pytest.mark.parametrize("given", inputs("multi-cluster/", "shop"))
def test_the_ingress_goes_before_the_wait_and_the_fleet_after_it(life):
    def when(address, event):
        return re.search(rf"^{address}\S*: {event}", life.destroy_log, re.MULTILINE).start()

    assert (
        when("kubectl_manifest.config_multiclusteringress", "Destruction complete")
        < when("kubectl_manifest.config_multiclusterservice", "Destruction complete")
        < when("time_sleep.fleet_teardown", "Destroying")
    )
    for needed in ("gke_hub_feature", "gke_hub_membership", "container_cluster", "compute_global"):
        waited = when("time_sleep.fleet_teardown", "Destruction complete")
        assert waited < when(f"google_{needed}", "Destroying")
