import pytest

from .outputs import (
    CLUSTER,
    NETWORK,
    OBJECT,
    POOL,
    SHARE,
    SQL,
    SUBNET,
    database,
    manifest,
    review,
    said,
)

VM = "google_compute_instance.jump"
IGNORE_SIZE = {"lifecycle": {"ignore_changes": ["settings[0].disk_size"]}}
CLEARS = {"send_secondary_ip_range_if_empty": True}
PREVENT = {"lifecycle": {"prevent_destroy": True}}


def share(size, tier="BASIC_HDD", name="home"):
    return {"name": name, "tier": tier, "file_shares": {"capacity_gb": size}}


def ranges(**cidrs):
    return {"secondary_ip_range": [{"range_name": k, "ip_cidr_range": v} for k, v in cidrs.items()]}


def selecting(app, **spec):
    return manifest("DaemonSet", spec={"selector": {"matchLabels": {"app": app}}} | spec)


# Words of the warning, an address, its base, a head that deserves it, and a head that does not.
CASES = [
    ("cannot shrink", SHARE, share(2048), share(1024), share(4096)),
    ("cannot be renamed", SHARE, share(1024), share(1024, name="b"), share(2048)),
    (
        "cannot be edited",
        SUBNET,
        ranges(pods="10.0.0.0/17"),
        ranges(pods="10.0.0.0/16"),
        ranges(more="10.1.0.0/16", pods="10.0.0.0/17"),
    ),
    ("still uses", SUBNET, ranges(a="1", b="2"), ranges(a="1"), ranges(a="1", b="2", c="3")),
    ("still uses", SUBNET, ranges(a="1") | CLEARS, CLEARS, {}),
    ("keeps its value", SUBNET, ranges(a="1") | CLEARS, {}, CLEARS),
    (
        "`ignore_changes`",
        SQL,
        database() | IGNORE_SIZE,
        database(disk_size=5) | IGNORE_SIZE,
        database(tier="b") | IGNORE_SIZE,
    ),
    ("keeps its value", SQL, database(), database(disk_size=None), database(disk_size=30)),
    ("major version", SQL, database(), database(version="POSTGRES_17"), database(tier="b")),
    ("go down", SQL, database(), database(version="POSTGRES_15"), database(version="POSTGRES_17")),
    ("for a week", SQL, database(), database(disk_size=5), database("b")),
    ("`prevent_destroy`", POOL, {"name": "a"}, {"name": "b"} | PREVENT, {"name": "a"} | PREVENT),
    (
        "`deletion_protection` is on",
        CLUSTER,
        {"name": "a"},
        {"name": "b", "deletion_protection": False},
        {"name": "a", "deletion_protection": False},
    ),
    (
        "never downgraded",
        CLUSTER,
        {"min_master_version": "1.32.8"},
        {"min_master_version": "1.31"},
        {"min_master_version": "1.32"},
    ),
    (
        "`allow_stopping_for_update`",
        VM,
        {"machine_type": "a"},
        {"machine_type": "b"},
        {"machine_type": "b", "allow_stopping_for_update": True},
    ),
    ("Kubernetes", OBJECT, selecting("a"), selecting("b"), selecting("a", minReadySeconds=1)),
]


@pytest.mark.parametrize(("words", "address", "base", "bad", "fine"), CASES)
def test_a_hazard_is_told_from_its_harmless_twin(words, address, base, bad, fine):
    assert words in said(review({address: base}, {address: bad}), "FAILS")
    assert words not in said(review({address: base}, {address: fine}), "FAILS")


def test_a_zonal_share_may_shrink():
    assert said(review({SHARE: share(2048, "ZONAL")}, {SHARE: share(1024, "ZONAL")}), "FAILS") == ""


@pytest.mark.parametrize(("edit", "in_use"), [({"description": "b"}, True), ({"name": "b"}, False)])
def test_a_network_replaced_under_its_name_is_still_in_use(edit, in_use):
    subnet = {SUBNET: {"network": f"${{{NETWORK}.name}}"}}
    report = review({NETWORK: {"name": "a"}} | subnet, {NETWORK: {"name": "a"} | edit} | subnet)
    assert (f"in use by `{SUBNET}`" in said(report, "FAILS")) == in_use


def test_a_replaced_cluster_takes_an_untied_pool_and_cuts_off_its_provider():
    pool = {POOL: {"cluster": f"${{{CLUSTER}.name}}"}}
    provider = {"kubectl": [{"alias": "main", "host": f"https://${{{CLUSTER}.endpoint}}"}]}
    old, new = ({CLUSTER: {"name": "a", "description": each}} | pool for each in "ab")
    warnings = said(review(old, new, provider=provider), "FAILS")
    assert f"takes `{POOL}` with it" in warnings
    assert "`kubectl.main` cannot reach" in warnings


def test_deleting_an_object_needs_its_provider():
    old = {OBJECT: manifest("ConfigMap") | {"provider": "kubectl.main"}}
    sections = {"provider": {"kubectl": [{"alias": "main"}]}}
    assert "which is gone" in said(review(old, {}, before=sections), "FAILS")
    assert said(review(old, {}, **sections), "FAILS") == ""


@pytest.mark.parametrize("stays_on", [True, False])
def test_the_guard_stops_a_removal_while_protection_is_on(stays_on):
    guard = "terraform_data.deletion_protection"
    base = {SQL: database(), guard: {"for_each": {SQL: SQL}} | PREVENT}
    report = review(base, {guard: {"for_each": "${{}}"} | PREVENT} if stays_on else {})
    assert SQL in said(report, "DATA_LOSS")
    assert any("stops the plan" in finding.summary for finding in report.findings) == stays_on
    assert not any(finding.address == guard for finding in report.findings)
