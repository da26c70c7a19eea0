import pytest

from gkesmith.review.output import CannotReview

from .outputs import (
    CLUSTER,
    NETWORK,
    OBJECT,
    POOL,
    SQL,
    SUBNET,
    actions,
    database,
    manifest,
    review,
    said,
)


@pytest.mark.parametrize(
    ("edit", "action"),
    [
        ({"disk_type": "PD_HDD"}, "replace"),
        ({"disk_size": 10}, "replace"),
        ({"disk_size": 30}, "update"),
        ({"disk_size": "20"}, None),
        ({"disk_size": None}, None),
        ({"disk_autoresize": True}, None),
        ({"disk_autoresize": False}, "update"),
        ({"not_in_the_provider": 1}, "unknown"),
        ({"ip_configuration": "${var.block}"}, "unknown"),
    ],
)
def test_an_edit_gets_the_providers_verdict(edit, action):
    assert actions(review({SQL: database()}, {SQL: database(**edit)})).get(SQL) == action


@pytest.mark.parametrize(
    ("cidr", "action"),
    [("10.0.0.0/16", "update"), ("10.0.0.0/24", "replace"), ("10.8.0.0/16", "replace")],
)
def test_a_primary_range_may_only_grow(cidr, action):
    old, new = ({SUBNET: {"ip_cidr_range": each}} for each in ("10.0.0.0/20", cidr))
    assert actions(review(old, new)) == {SUBNET: action}


def test_a_single_block_equals_a_list_of_one_and_sets_have_no_order():
    old = {"node_config": {"oauth_scopes": ["a", "b"]}}
    assert (
        actions(review({POOL: old}, {POOL: {"node_config": [{"oauth_scopes": ["b", "a"]}]}})) == {}
    )


def test_a_loss_names_its_cause():
    report = review({SQL: database()}, {SQL: database(disk_type="PD_HDD", tier="db-g1-small")})
    assert "`settings.disk_type`: `PD_SSD` → `PD_HDD`" in said(report, "DATA_LOSS")
    assert "tier" not in said(report, "DATA_LOSS")


def test_setting_what_the_server_chose_may_replace():
    report = review({SQL: database(disk_size=None)}, {SQL: database()})
    assert "may be replaced" in said(report, "DATA_LOSS")


@pytest.mark.parametrize(
    ("attribute", "edit", "follows"),
    [
        ("name", {"name": "b"}, True),
        ("name", {"description": "b"}, False),
        ("id", {"description": "b"}, True),
        ("id", {"routing_mode": "GLOBAL"}, False),
    ],
)
@pytest.mark.parametrize("form", ["${%s}", "networks/${%s}", '${join("/", ["a", %s])}'])
def test_a_dependant_follows_only_what_becomes_different(attribute, edit, follows, form):
    subnet = {SUBNET: {"network": form % f"{NETWORK}.{attribute}"}}
    report = review({NETWORK: {"name": "a"}} | subnet, {NETWORK: {"name": "a"} | edit} | subnet)
    assert actions(report).get(SUBNET) == ("replace" if follows else None)
    assert (f"as `{NETWORK}` is replaced" in said(report, "DESTROYED")) == follows


def test_escaped_text_is_no_reference():
    subnet = {SUBNET: {"description": f"$${{{NETWORK}.name}}"}}
    report = review({NETWORK: {"name": "a"}} | subnet, {NETWORK: {"name": "b"}} | subnet)
    assert SUBNET not in actions(report)


@pytest.mark.parametrize(
    ("edit", "action"), [({"description": "b"}, "replace"), ({"resource_labels": {"a": "b"}}, None)]
)
def test_a_pool_follows_its_clusters_id(edit, action):
    pool = {POOL: {"lifecycle": {"replace_triggered_by": [f"{CLUSTER}.id"]}}}
    report = review({CLUSTER: {"name": "a"}} | pool, {CLUSTER: {"name": "a"} | edit} | pool)
    assert actions(report).get(POOL) == action


def test_a_size_that_is_no_longer_ignored_may_have_grown():
    ignoring = database() | {"lifecycle": {"ignore_changes": ["settings[0].disk_size"]}}
    assert "no longer ignored" in said(review({SQL: ignoring}, {SQL: database()}), "DATA_LOSS")


def test_a_chain_of_moves_keeps_the_resource_and_what_refers_to_it():
    moved = [{"from": f"{NETWORK}1", "to": f"{NETWORK}2"}, {"from": NETWORK, "to": f"{NETWORK}1"}]
    old, new = (
        {network: {"name": "a"}, SUBNET: {"network": f"${{{network}.id}}"}}
        for network in (NETWORK, f"{NETWORK}2")
    )
    report = review(old, new, moved=moved, before={})
    assert actions(report) == {}
    assert f"was `{NETWORK}`" in said(report, "ROUTINE")


def test_a_move_onto_an_existing_address_saves_nothing():
    old, new = {SQL: database(), f"{SQL}2": database("b")}, {f"{SQL}2": database("b")}
    report = review(old, new, moved=[{"from": SQL, "to": f"{SQL}2"}], before={})
    assert actions(report) == {SQL: "delete"}


def test_a_rename_without_a_move_is_a_loss_with_a_hint():
    assert "`moved`" in said(review({SQL: database()}, {f"{SQL}2": database()}), "DATA_LOSS")


@pytest.mark.parametrize(("destroy", "action"), [(False, "forget"), (True, "delete")])
def test_a_removed_block_may_keep_the_object(destroy, action):
    removed = [{"from": SQL, "lifecycle": {"destroy": destroy}}]
    report = review({SQL: database()}, {}, removed=removed, before={})
    assert actions(report) == {SQL: action}
    assert bool(report.unaccepted) == destroy


def test_an_import_cannot_be_judged():
    report = review({}, {SQL: database()}, before={}, **{"import": [{"to": SQL, "id": "db"}]})
    assert "cannot tell" in said(report, "UNKNOWN")


def test_the_providers_project_reaches_each_resource():
    same = {SQL: database()}
    report = review(same, same, provider={"google": [{"project": "q"}]}, before={})
    assert "`project`: `p` → `q`" in said(report, "DATA_LOSS")


@pytest.mark.parametrize(
    ("name", "sections"),
    [
        ("${var.name}", lambda value: {"variable": {"name": {"default": value}}}),
        ("${local.name}", lambda value: {"locals": {"name": value}}),
        ("${data.http.a.body}", lambda value: {"data": {"http": {"a": {"url": value}}}}),
        ("${module.a.name}", lambda value: {"module": {"a": {"source": value}}}),
    ],
)
def test_a_change_elsewhere_in_the_stack_reaches_a_resource(name, sections):
    same = {SQL: database(name)}
    assert actions(review(same, same, before=sections("a"), **sections("b")))[SQL] == "replace"
    assert SQL not in actions(review(same, same | {NETWORK: {}}, **sections("a")))


def test_a_data_source_that_waits_for_a_change_replaces_what_reads_it():
    data = {"google_compute_zones": {"all": {"depends_on": [NETWORK]}}}
    disk = {"google_compute_disk.a": {"zone": "${data.google_compute_zones.all.names[0]}"}}
    report = review({NETWORK: {}} | disk, {NETWORK: {"routing_mode": "GLOBAL"}} | disk, data=data)
    assert "known after apply" in said(report, "DATA_LOSS")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({}, {"google_storage_bucket.a": {"name": "a"}}),
        ({"google_storage_bucket.a": {"name": "a"}}, {"google_storage_bucket.a": {"name": "b"}}),
        ({"google_storage_bucket.a": {"name": "a"}}, {}),
        ({SQL: database() | {"count": 2}}, {SQL: database() | {"count": 1}}),
        ({OBJECT: {"yaml_body": "${var.a}"}}, {OBJECT: {"yaml_body": "${var.b}"}}),
        ({OBJECT: {"yaml_body": "${var.a}"}}, {}),
        ({}, {SQL: database() | {"provisioner": [{"local-exec": {"command": "true"}}]}}),
    ],
)
def test_what_is_not_known_is_never_called_safe(old, new):
    report = review(old, new)
    assert "cannot tell" in said(report, "UNKNOWN")
    assert said(report, "ROUTINE") == ""


@pytest.mark.parametrize(
    ("kind", "more", "is_loss"),
    [
        ("Namespace", {}, True),
        ("PersistentVolumeClaim", {}, True),
        ("CustomResourceDefinition", {}, True),
        ("Namespace", {"apply_only": True}, False),
        ("ConfigMap", {}, False),
    ],
)
def test_removing_an_object_that_holds_others_is_a_loss(kind, more, is_loss):
    assert bool(review({OBJECT: manifest(kind) | more}, {}).unaccepted) == is_loss


def test_yaml_and_json_bodies_are_compared_by_their_fields():
    body = "apiVersion: v1\nkind: Namespace\nmetadata: {name: %s}"
    old = {OBJECT: manifest("Namespace")}
    assert actions(review(old, {OBJECT: {"yaml_body": body % "a"}})) == {OBJECT: "update"}
    assert actions(review(old, {OBJECT: {"yaml_body": body % "b"}})) == {OBJECT: "replace"}


@pytest.mark.parametrize(("policy", "is_loss"), [("ABANDON", False), ("DELETE", True)])
def test_an_abandoned_database_is_no_loss(policy, is_loss):
    report = review({"google_sql_database.app": {"deletion_policy": policy}}, {})
    assert bool(report.unaccepted) == is_loss


def test_an_abandoned_database_stays_only_if_its_instance_does():
    old = {
        "google_sql_database.app": {"deletion_policy": "ABANDON", "instance": f"${{{SQL}.name}}"}
    }
    instance = {SQL: database()}
    assert "left in place" in said(review(old | instance, instance), "DESTROYED")
    assert "left in place" not in said(review(old | instance, {}), "DESTROYED")


def test_a_cycle_is_an_error():
    cycle = {NETWORK: {"name": f"${{{SUBNET}.name}}"}, SUBNET: {"name": f"${{{NETWORK}.name}}"}}
    with pytest.raises(CannotReview, match="cycle"):
        review({}, cycle)
