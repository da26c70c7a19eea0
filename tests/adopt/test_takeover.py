"""What matches, what is carried over and what is refused."""

import pytest

from gkesmith.adopt.report import report
from tests.adopt.conftest import GPU, NFS, PRIVATE, PUBLIC
from tests.adopt.originals import CASES, resources_of

CAS = 'module.gke.google_container_node_pool.pools["cas"]'
CLUSTER = "module.gke.google_container_cluster.primary"
SERVER = 'module.postgresql["default"].google_sql_database_instance.default'
USER = 'module.postgresql["default"].google_sql_user.default[0]'
SHARE = "google_filestore_instance.rwx[0]"
SUBNET = "module.vpc.google_compute_subnetwork.gke_subnet[0]"


def setting(address, path, value):
    def edit(resources):
        holder, (*blocks, name) = resources[address][1], path.split(".")
        for block in blocks:
            holder = holder[block][0]
        holder[name] = value

    return edit


def kept(takeover, address):
    return {name: entry.kept for name, entry in takeover.adoption.kept.get(address, {}).items()}


@pytest.mark.slow
@pytest.mark.parametrize("case", sorted(f"{x.parent.name}/{x.name}" for x in CASES.glob("*/*")))
def test_every_reference_case_is_adopted_whole(take_over, case):
    takeover = take_over(case)
    assert takeover.problems == []
    vital = ("cluster", "pool", "network", "instance", "disk", "policy", "membership")
    assert [each.address for each in takeover.left() if each.type.endswith(vital)] == []


def test_addresses_do_not_decide_what_matches(take_over):
    def move(resources):
        for number, address in enumerate(list(resources)):
            kind, values = resources.pop(address)
            resources[f"module.x[{number}].{kind}.this"] = (kind, values)

    assert take_over(PRIVATE, move).adoption.imports == take_over(PRIVATE).adoption.imports


def test_random_names_are_kept_and_what_holds_them_matches(take_over):
    takeover = take_over(PRIVATE)
    assert takeover.problems == []
    assert kept(takeover, "google_service_account.nodes") == {
        "account_id": "tf-gke-ledger-gke-x7k2"
    }
    imports = takeover.adoption.imports
    assert imports["google_sql_user.reports"] == "acme-prod/ledger-reports-pgsql-5f3a9c1e/reporter"
    assert "-x7k2@" in imports["google_project_iam_member.nodes_artifactregistry_reader"]


def test_the_report_accounts_for_everything_and_shows_no_password(take_over):
    takeover = take_over(PRIVATE)
    text = "\n".join(report(takeover))
    matched, _, changed, created, left = text.strip().split("\n\n")
    assert f"google_container_node_pool.main_cas <- {CAS}" in matched
    assert "`management.auto_repair`: `false` → `true`" in changed
    assert "cloudsql_client" in created
    assert "roles/cloudsql.admin" in left
    assert all(each.address in matched + left for each in takeover.existing)
    assert "example-only" not in text


@pytest.mark.parametrize(
    ("address", "path", "value", "says"),
    [
        (SHARE, "tier", "PREMIUM", "`PREMIUM` now, and the deployment gives `BASIC_SSD`"),
        (SHARE, "networks.reserved_ip_range", "192.168.9.0/29", "replace it"),
        (SHARE, "file_shares.capacity_gb", 4096, "shrink it"),
        (SHARE, "location", "us-central1-c", "replace projects/acme-prod/locations/us-central1-c"),
        (SUBNET, "ip_cidr_range", "192.168.8.0/23", "replace it"),
        (SUBNET, "secondary_ip_range.ip_cidr_range", "10.0.0.0/16", "change a range"),
        (CLUSTER, "location", "europe-west1", "would be created"),
        (CLUSTER, "private_cluster_config.master_ipv4_cidr_block", "10.9.0.0/28", "replace it"),
        (CLUSTER, "node_locations", ["us-central1-a"], "recreate its nodes"),
        (CAS.replace("cas", "compute"), "node_count", 4, "shrink it"),
        (CAS, "name", "memory", "would be created"),
        (CAS, "node_config.spot", True, "replace it"),
        (CAS, "node_config.machine_type", "n2-highmem-32", "recreate its nodes"),
        (CAS, "placement_policy", [{"type": "COMPACT"}], "replace it"),
        (SERVER, "region", "us-east1", "replace it"),
        (SERVER, "settings.tier", "db-custom-2-7680", "restart it"),
        (SERVER, "database_version", "POSTGRES_14", "restart it"),
        (USER, "password", "another", "another password"),
    ],
)
def test_input_that_differs_from_what_exists_is_refused(take_over, address, path, value, says):
    [problem] = take_over(PRIVATE, setting(address, path, value)).problems
    assert says in problem.why


@pytest.mark.parametrize(
    ("address", "path", "value", "ours"),
    [
        (CLUSTER, "description", "Finance", "google_container_cluster.main"),
        (CAS, "node_config.boot_disk_kms_key", "keys/a", "google_container_node_pool.main_cas"),
        (CAS, "node_config.oauth_scopes", ["all"], "google_container_node_pool.main_cas"),
    ],
)
def test_what_no_input_decides_is_carried_over(take_over, address, path, value, ours):
    takeover = take_over(PRIVATE, setting(address, path, value))
    assert takeover.problems == []
    assert kept(takeover, ours) == {path: value}


def test_a_database_disk_that_has_grown_is_no_difference(take_over):
    takeover = take_over(PRIVATE, setting(SERVER, "settings.disk_size", 900))
    assert takeover.problems == []
    assert list(kept(takeover, "google_sql_database_instance.default")) == ["name"]


def test_what_an_older_provider_named_otherwise_is_no_difference(take_over):
    block = [{"node_metadata": "GKE_METADATA_SERVER"}]
    takeover = take_over(PRIVATE, setting(CAS, "node_config.workload_metadata_config", block))
    assert (takeover.problems, kept(takeover, "google_container_node_pool.main_cas")) == ([], {})


def test_a_further_pool_is_only_created(take_over):
    takeover = take_over(PRIVATE, lambda resources: resources.pop(CAS))
    assert (takeover.problems, takeover.new("google_container_node_pool")) == (
        [],
        ["google_container_node_pool.main_cas"],
    )


def test_the_state_of_another_platform_is_refused(take_over):
    def swap(resources):
        resources.clear()
        resources.update(resources_of(PUBLIC))

    assert "no-match" in {problem.rule for problem in take_over(PRIVATE, swap).problems}


@pytest.mark.slow
def test_a_running_nfs_server_is_neither_stopped_nor_cut_off(take_over):
    vm = "module.nfs_server[0].google_compute_instance.google_vm"
    takeover = take_over(
        NFS, setting(vm, "shielded_instance_config", [{"enable_secure_boot": False}])
    )
    assert kept(takeover, "google_compute_instance.nfs_nfs") == {
        "shielded_instance_config.enable_secure_boot": False
    }
    assert kept(takeover, "google_compute_firewall.nfs_nfs_clients") == {
        "allow": [{"protocol": "tcp"}, {"protocol": "udp"}]
    }


@pytest.mark.slow
def test_the_driver_that_gke_chose_is_kept(take_over):
    driver = [{"gpu_driver_version": "DEFAULT"}]
    gpus = [{"type": "nvidia-h100-80gb", "count": 8, "gpu_driver_installation_config": driver}]
    pool = "google_container_node_pool.node-pools[0]"
    takeover = take_over(GPU, setting(pool, "node_config.guest_accelerator", gpus))
    version = "node_config.guest_accelerator.gpu_driver_installation_config.gpu_driver_version"
    assert kept(takeover, "google_container_node_pool.main_np-0")[version] == "DEFAULT"
