"""Our plan of each reference case against the source's, but for docs/differences.md."""

import pytest

from tests.rig import local_cloud

from .deployments import CASE_INPUTS, INPUTS, configuration
from .listed import REASONS, entries
from .parity import differences, spell_labels

ENTRIES = list(entries())
pytestmark = pytest.mark.xdist_group("parity")
each_case = pytest.mark.parametrize("case", CASE_INPUTS, ids=lambda case: case.id)


@pytest.fixture(scope="module")
def plans(tmp_path_factory):
    def plan(case):
        stack = case.synthesize(tmp_path_factory.mktemp("parity"))
        with local_cloud(case.existing) as cloud:
            del cloud.env["TF_VAR_teardown_wait"]  # its default is one of the values to compare
            return cloud.terraform(stack).plan(), configuration(stack)

    return {case: plan(case) for case in CASE_INPUTS}


def confirmations(case, reference, planned):
    """Each difference, and what it confirms of the list."""
    platform, kind = case.load().platform, case.kind.removesuffix("-mega")
    words = {"PREFIX": platform.name, "LABELS": spell_labels(platform.labels)}
    return {
        each: set().union(*(entry.confirmed_by(kind, each, words) for entry in ENTRIES))
        for each in differences(reference, *planned)
    }


def unlisted(case, reference, planned):
    return [each for each, claims in confirmations(case, reference, planned).items() if not claims]


@pytest.mark.slow
@each_case
def test_only_listed_differences(case, plans):
    assert unlisted(case, case.reference, plans[case]) == []


@pytest.mark.slow
@each_case
def test_outputs_have_the_names_of_the_source(case, plans):
    plan, _ = plans[case]
    assert sorted(plan["output_changes"]) == case.reference["outputs"]


@pytest.mark.slow
def test_every_entry_still_applies(plans):
    claims = set().union(*(entry.claims for entry in ENTRIES))
    for case, planned in plans.items():
        claims.difference_update(*confirmations(case, case.reference, planned).values())
    assert [(entry.kind, entry.type, field, claim) for entry, field, claim in claims] == []


@pytest.mark.slow
def test_a_static_kubeconfig_has_the_objects_of_the_source(tmp_path):
    case = INPUTS["private-cluster/defaults"]
    stack = case.synthesize(tmp_path, "create_static_kubeconfig = true")
    with local_cloud() as cloud:
        found = differences(case.reference, cloud.terraform(stack).plan(), configuration(stack))
        assert [each for each in found if each.type.startswith("kubernetes_")] == []


@pytest.mark.slow
def test_a_changed_missing_or_added_part_is_noticed(plans):
    case = INPUTS["public-cluster/defaults"]
    reference = case.reference
    last_of = {each["type"]: each["values"] for each in reference["resources"]}
    nodes = last_of["google_container_node_pool"]["node_config"][0]
    nodes["disk_size_gb"], nodes["image_type"] = 201, "UBUNTU"
    del nodes["tags"]
    last_of["google_compute_subnetwork"]["name"] = "other"
    assert {(each.name, each.path) for each in unlisted(case, reference, plans[case])} == {
        ("turn", "node_config.disk_size_gb"),
        ("turn", "node_config.image_type"),
        ("turn", "node_config.tags"),
        ("other", None),
        ("broker-us-west1", None),
    }


def test_entries_give_a_reason_and_our_exact_value():
    assert {entry.reason for entry in ENTRIES} == REASONS
    for entry in ENTRIES:
        assert entry.why and entry.source and entry.ours, entry
        assert not any("*" in value for value in entry.ours if value), entry
        assert entry.paths != (None,) or entry.names != ("*",) or entry.ours == (None,), entry
