import pytest

from .outputs import CLUSTER, FIREWALL, OBJECT, POOL, SHARE, SQL, database, manifest, review, said

MEMBER = "google_project_iam_member.a"
BINDING = "kubernetes_cluster_role_binding.a"
VM = "google_compute_instance.jump"


def firewall(source="10.0.0.0/16", ports="20-30", tags=("a",), action="allow"):
    rule = {"protocol": "tcp", "ports": [ports]}
    return {"source_ranges": [source], "target_tags": list(tags), action: [rule]}


def cluster(*ranges, private=True):
    return {
        "private_cluster_config": {"enable_private_endpoint": private},
        "master_authorized_networks_config": {"cidr_blocks": [{"cidr_block": x} for x in ranges]},
    }


def addresses(**settings):
    return database(
        ip_configuration={"ipv4_enabled": False, "ssl_mode": "ENCRYPTED_ONLY"} | settings
    )


def binding(*names):
    return {"role_ref": {"name": "admin"}, "subject": [{"name": name} for name in names]}


def role(*verbs):
    return manifest("Role", rules=[{"resources": ["pods"], "verbs": verbs}])


def exports(*ranges):
    return {"file_shares": {"nfs_export_options": [{"ip_ranges": list(ranges)}]}}


# Words of the finding, an address, the narrower side and the wider side.
CASES = [
    ("`tcp:20-30` from `10.0.0.0/8` on `a`", FIREWALL, firewall(), firewall("10.0.0.0/8")),
    ("`tcp:20-31`", FIREWALL, firewall(), firewall(ports="20-31")),
    ("on every VM", FIREWALL, firewall(), firewall(tags=())),
    ("`tcp:20-30`", FIREWALL, firewall() | {"disabled": True}, firewall()),
    ("no longer denied", FIREWALL, firewall(action="deny"), firewall(ports="22", action="deny")),
    ("API from `10.0.0.0/8`", CLUSTER, cluster("10.1.0.0/16"), cluster("10.0.0.0/8")),
    ("a public endpoint", CLUSTER, cluster(), cluster(private=False)),
    ("`deletion_protection`", CLUSTER, {}, {"deletion_protection": False}),
    ("`prevent_destroy`", POOL, {"lifecycle": {"prevent_destroy": True}}, {}),
    ("scope `b`", POOL, *({"node_config": {"oauth_scopes": x}} for x in (["a"], ["a", "b"]))),
    ("a public address", SQL, addresses(), addresses(ipv4_enabled=True)),
    ("from `1.2.3.0/24`", SQL, addresses(), addresses(authorized_networks={"value": "1.2.3.0/24"})),
    ("without TLS", SQL, addresses(), addresses(ssl_mode="ALLOW_UNENCRYPTED_AND_ENCRYPTED")),
    ("backup", SQL, *(database(backup_configuration={"enabled": x}) for x in (True, False))),
    (
        "a public address",
        VM,
        {"network_interface": {}},
        {"network_interface": {"access_config": {}}},
    ),
    ("SSH key for `ops`", VM, {}, {"metadata": {"ssh-keys": "ops:ssh-ed25519 AAAA"}}),
    ("its whole VPC", SHARE, exports("10.0.0.0/24"), exports()),
    ("role `admin` for `b`", BINDING, binding("a"), binding("a", "b")),
    ("`delete` on `pods`", OBJECT, role("get"), role("get", "delete")),
    ("balancer", OBJECT, manifest("Service"), manifest("Service", spec={"type": "LoadBalancer"})),
]


@pytest.mark.parametrize(("words", "address", "narrow", "wide"), CASES)
def test_only_widening_is_reported(words, address, narrow, wide):
    assert words in said(review({address: narrow}, {address: wide}), "ACCESS")
    assert said(review({address: wide}, {address: narrow}), "ACCESS") == ""


def test_a_rule_open_to_the_world_goes_first_with_its_ports_in_one_line():
    rules = {"allow": [{"protocol": "tcp", "ports": ["80", "443"]}], "source_ranges": ["0.0.0.0/0"]}
    found = said(review({}, {FIREWALL: firewall(), f"{FIREWALL}2": rules}), "ACCESS").splitlines()
    assert found[0].endswith("`tcp:80`, `tcp:443` from `0.0.0.0/0` on every VM")


def test_a_new_role_names_its_member():
    account = {"google_service_account.a": {"account_id": "nodes"}}
    grant = {MEMBER: {"role": "roles/owner", "member": "${google_service_account.a.member}"}}
    found = said(review(account, account | grant), "ACCESS")
    assert "`roles/owner` for `serviceAccount:nodes@p.iam.gserviceaccount.com`" in found
    assert said(review(account | grant, account), "ACCESS") == ""
