"""The links that a plan does not know yet, on the applied state of every input."""

import pytest

from .deployments import WITH_CLUSTERS, inputs

pytestmark = pytest.mark.slow


def last(link):
    return link.rpartition("/")[2]


def network_of(life):
    (network,) = {last(cluster["network"]) for cluster in life.all("google_container_cluster")}
    return network


def node_settings(life):
    """Of every pool, and of those that GKE may create by itself."""
    pools = [pool["node_config"][0] for pool in life.all("google_container_node_pool")]
    for cluster in life.all("google_container_cluster"):
        pools += cluster["cluster_autoscaling"][0]["auto_provisioning_defaults"]
    return pools


def members(life, owner, role):
    bindings = life.google[f"{owner}/iamPolicy"]["bindings"]
    return [member for each in bindings if each["role"] == role for member in each["members"]]


@pytest.mark.parametrize("given", WITH_CLUSTERS)
def test_all_but_the_gpu_networks_is_in_the_network_of_the_clusters(given, life):
    settings = given.load().platform
    assert network_of(life) == (settings.network.name or f"{settings.name}-vpc")
    links = [
        *(each["network"] for each in life.all("google_compute_router")),
        *(each["network"] for each in life.all("google_service_networking_connection")),
        *(each["network"] for each in life.all("google_compute_global_address") if each["purpose"]),
        *(each["networks"][0]["network"] for each in life.all("google_filestore_instance")),
        *(
            each["settings"][0]["ip_configuration"][0]["private_network"]
            for each in life.all("google_sql_database_instance")
        ),
        *(
            life.google[each["subnetwork"]]["network"]
            for each in life.all("google_container_cluster")
            if each["subnetwork"] in life.google
        ),
        *(
            values["network"]
            for address, values in life.state.items()
            if address.startswith(("google_compute_firewall.", "google_compute_subnetwork."))
            and "_nic_" not in address
        ),
    ]
    assert {last(link) for link in links} <= {network_of(life)}


@pytest.mark.parametrize("given", WITH_CLUSTERS)
def test_no_node_runs_as_the_default_account(life):
    created = [call.body["cluster"] for call in life.calls if "clusters.create" in call.method]
    standard = [each for each in created if not each.get("autopilot", {}).get("enabled")]
    first_pools = [each["nodeConfig"]["serviceAccount"] for each in standard]
    accounts = {each["service_account"] for each in node_settings(life)}
    assert accounts >= set(first_pools)
    for email in accounts:
        assert f"projects/acme-prod/serviceAccounts/{email}" in life.google
    for account in life.all("google_service_account"):
        if account["email"] in accounts:
            roles = ("roles/container.defaultNodeServiceAccount", "roles/logging.logWriter")
            holders = [who for role in roles for who in members(life, "projects/acme-prod", role)]
            assert account["member"] in holders


@pytest.mark.parametrize("given", inputs("private-cluster/", "public-cluster/", "streaming"))
def test_every_tag_of_a_firewall_rule_is_on_some_machine(life):
    machines = node_settings(life) + life.all("google_compute_instance")
    tags = {tag for machine in machines for tag in machine.get("tags") or []}
    for rule in life.all("google_compute_firewall"):
        assert rule["target_tags"]
        assert {*rule["target_tags"], *(rule["source_tags"] or [])} <= tags, rule["name"]


@pytest.mark.parametrize("given", inputs("private-cluster/"))
def test_vms_have_their_key_address_disks_and_share(life):
    addresses = {each["name"]: each["address"] for each in life.all("google_compute_address")}
    disks = sorted(disk["name"] for disk in life.all("google_compute_disk"))
    for vm in life.all("google_compute_instance"):
        role = vm["name"].split("-")[1]
        assert vm["metadata"]["ssh-keys"].startswith(f"{role}user:ssh-ed25519 AAAA")
        public = [each["nat_ip"] for each in vm["network_interface"][0]["access_config"]]
        assert public == [ip for name, ip in addresses.items() if name == f"{vm['name']}-address"]
        attached = [last(disk["source"]) for disk in vm["attached_disk"]]
        assert attached == (disks if role == "nfs" else [])
    share = "{rwx_filestore_endpoint}:{rwx_filestore_path}".format(**life.outputs)
    assert share in life.state["google_compute_instance.jump_jump"]["metadata"]["startup-script"]


@pytest.mark.parametrize("given", inputs("private-cluster/ha-postgres"))
def test_each_server_has_its_own_user_and_the_password_from_the_file(life):
    users = [call for call in life.calls if call.method == "sql.users.insert"]
    assert {
        (call.body["instance"], call.body["name"], call.body["password"]) for call in users
    } == {
        ("ledger-default-pgsql", "pgadmin", "example-only-1"),
        ("ledger-reports-pgsql", "reporter", "example-only-2"),
    }
    assert "example-only" not in str(life.configuration)


@pytest.mark.parametrize("given", inputs("gpu-cluster/", "pretrain", "training"))
def test_each_gpu_nic_has_its_network_rule_and_kubernetes_objects(life):
    pools = [one for one in life.all("google_container_node_pool") if one["name"] != "system"]
    assert pools
    for pool in pools:
        nics = pool["network_config"][0]["additional_node_network_configs"]
        assert len(nics) == (8 if "mega" in pool["node_config"][0]["machine_type"] else 4)
        for number, nic in enumerate(nics, 1):
            subnet = life.one("google_compute_subnetwork", name=nic["subnetwork"])
            assert last(subnet["network"]) == nic["network"]
            rule = life.one("google_compute_firewall", network=subnet["network"])
            assert rule["source_ranges"] == [subnet["ip_cidr_range"]]
            parameters = life.kubernetes[f"GKENetworkParamSet/vpc{number}"]["spec"]
            assert (parameters["vpc"], parameters["vpcSubnet"]) == (nic["network"], subnet["name"])
            network = life.kubernetes[f"Network/vpc{number}"]["spec"]
            assert network["parametersRef"]["name"] == f"vpc{number}"


@pytest.mark.parametrize("given", inputs("gpu-cluster/"))
def test_the_daemonsets_are_in_the_cluster(given, life):
    nccl = "nccl-tcpxo-installer" if given.kind.endswith("mega") else "nccl-tcpx-installer"
    names = (nccl, "device-injector", "nvidia-driver-installer", "nvidia-gpu-device-plugin")
    found = {key for key in life.kubernetes if key.startswith("DaemonSet/")}
    assert found == {f"DaemonSet/kube-system/{name}" for name in names}


@pytest.mark.parametrize(
    "given", inputs("gpu-cluster/", "multi-cluster/", "starter", "training", "two-regions")
)
def test_a_kubernetes_account_may_act_as_the_google_account_that_it_names(life):
    (metadata,) = life.all("kubernetes_service_account")[0]["metadata"]
    who = f"{metadata['namespace']}/{metadata['name']}"
    annotations = life.kubernetes[f"ServiceAccount/{who}"]["metadata"]["annotations"]
    account = f"projects/acme-prod/serviceAccounts/{annotations['iam.gke.io/gcp-service-account']}"
    allowed = members(life, account, "roles/iam.workloadIdentityUser")
    assert allowed == [f"serviceAccount:acme-prod.svc.id.goog[{who}]"]


@pytest.mark.parametrize("given", inputs("multi-cluster/"))
def test_the_fleet_and_its_ingress(life):
    for key in ("usa", "europe", "config"):
        cluster = life.state[f"google_container_cluster.{key}"]["id"]
        membership = life.google[life.state[f"google_gke_hub_membership.{key}"]["id"]]
        assert membership["endpoint"]["gkeCluster"]["resourceLink"].endswith(cluster)
        assert membership["authority"]["issuer"].endswith(cluster)
    feature = life.google["projects/acme-prod/locations/global/features/multiclusteringress"]
    config = feature["spec"]["multiclusteringress"]["configMembership"]
    assert config == life.state["google_gke_hub_membership.config"]["id"]

    service = life.kubernetes["MultiClusterService/frontend/frontend-multi-cluster-service"]
    serving = (life.state[f"google_container_cluster.{key}"] for key in ("usa", "europe"))
    assert service["spec"]["clusters"] == [
        {"link": f"{cluster['location']}/{cluster['name']}"} for cluster in serving
    ]
    ingress = life.kubernetes["MultiClusterIngress/frontend/frontend-multi-cluster-ingress"]
    address = life.one("google_compute_global_address")
    assert ingress["metadata"]["annotations"]["networking.gke.io/static-ip"] == address["self_link"]
    backend = ingress["spec"]["template"]["spec"]["backend"]
    assert backend == {"serviceName": service["metadata"]["name"], "servicePort": 80}
