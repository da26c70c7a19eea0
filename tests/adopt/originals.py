"""Builds what a source's HCL would have built, from a reference case's addresses and values."""

import json
import re
from itertools import count

from gkesmith.review.facts import facts_of
from tests.conftest import ROOT

CASES = ROOT / "tests/cases"
PROJECT = "acme-prod"
APIS = ("compute", "container", "file", "gkehub", "iam", "monitoring", "servicenetworking")
# Each type waits for those before it, as references in the HCL would make it.
STAGES = (
    ("project_service", "compute_network", "service_account"),
    ("compute_subnetwork", "compute_global_address", "compute_router", "compute_address"),
    ("service_networking_connection", "compute_disk", "compute_resource_policy"),
    ("container_cluster", "sql_database_instance"),
    ("gke_hub_membership",),
)
ADDRESS = re.compile(r"(?:(module\..+)\.)?(\w+)\.([\w-]+)(?:\[(\d+|\".*\")\])?")


def existing_objects(case):
    """The sources mostly expect their APIs to be on."""
    file = CASES / case / "existing.json"
    apis = {f"projects/{PROJECT}/services/{api}.googleapis.com": {} for api in (*APIS, "sqladmin")}
    return apis | (json.loads(file.read_text()) if file.exists() else {})


def resources_of(case):
    """Address to type and values, with those filled in that a plan leaves unknown."""
    planned = json.loads((CASES / case / "plan.json").read_text())["resources"]
    resources = {each["address"]: (each["type"], each["values"]) for each in planned}
    names = {kind: values.get("name") for kind, values in reversed(resources.values())}
    nic0 = [v["name"] for a, (_, v) in resources.items() if "google_compute_network.nic0" in a]
    names["network"] = nic0[0] if nic0 else names.get("google_compute_network")
    for address, (kind, values) in resources.items():
        _complete(address, kind.removeprefix("google_"), values, names)
    return resources


def _complete(address, kind, values, names):
    cluster, network = names["google_container_cluster"], names["network"]
    link = f"projects/{PROJECT}/global/networks/{network}"
    nodes = f"tf-gke-{cluster[:15]}-x7k2"
    email = f"{nodes}@{PROJECT}.iam.gserviceaccount.com"
    fleet = f"projects/{PROJECT}/locations/global/memberships/my-fleet-membership-config-1"
    if server := re.match(r'module.postgresql\["(\w+)', address):
        server = f"{cluster.removesuffix('-gke')}-{server[1]}-pgsql-5f3a9c1e"
    match kind:
        case "compute_subnetwork" | "compute_firewall" | "compute_router":
            gpu = re.search(r"gpu-\d+$", values["name"])
            values.setdefault("network", f"{cluster}-{gpu[0]}" if gpu else network)
        case "compute_global_address" if "purpose" in values:
            values["network"] = link
        case "compute_router_nat":
            region, name = values["region"], values["name"].replace("cloud-nat", "nat-address")
            values["nat_ips"] = [f"projects/{PROJECT}/regions/{region}/addresses/{name}"]
        case "compute_instance":
            for disk in values.get("attached_disk", []):
                disk["source"] = disk["device_name"]
        case "container_cluster" if "network" not in values:
            values.update(network=network, subnetwork=network)
        case "container_node_pool":
            region = values.get("location") or values["node_locations"][0][:-2]
            values.setdefault(
                "cluster", f"projects/{PROJECT}/locations/{region}/clusters/{cluster}"
            )
            values["node_config"][0].setdefault("service_account", email)
        case "service_account":
            values.setdefault("account_id", nodes)
            values["email"] = f"{values['account_id']}@{PROJECT}.iam.gserviceaccount.com"
        case "project_iam_member":
            values.setdefault("member", f"serviceAccount:{email}")
        case "service_account_iam_member":
            deployer = f"k8s-manifests-deployer-1@{PROJECT}.iam.gserviceaccount.com"
            values["service_account_id"] = f"projects/{PROJECT}/serviceAccounts/{deployer}"
        case "sql_database_instance":
            values["name"] = server
            values["settings"][0]["ip_configuration"][0]["private_network"] = link
        case "sql_user":
            values["instance"] = server
        case "gke_hub_membership":
            name = values["membership_id"].replace("fleet-membership", "cluster")
            region = "europe-west1" if "europe" in name else "us-west1"
            path = (
                f"//container.googleapis.com/projects/{PROJECT}/locations/{region}/clusters/{name}"
            )
            values["endpoint"] = [{"gke_cluster": [{"resource_link": path}]}]
        case "gke_hub_feature":
            values["spec"] = [{"multiclusteringress": [{"config_membership": fleet}]}]


def state_of(resources):
    """The text of a state file that holds these attributes at these addresses."""
    blocks = {}
    for address, (_, attributes) in resources.items():
        module, kind, name, key = ADDRESS.fullmatch(address).groups()
        block = {"mode": "managed", "type": kind, "name": name, "instances": []}
        block = blocks.setdefault(
            (module, kind, name), block | ({"module": module} if module else {})
        )
        index = {"index_key": json.loads(key)} if key else {}
        block["instances"].append({"attributes": attributes, **index})
    return json.dumps({"version": 4, "lineage": "old", "resources": list(blocks.values())})


def apply_original(cloud, case, folder):
    """Build the case on the local cloud, and return the text of its state."""
    resources, numbers, flat = resources_of(case), count(), {}
    for address, (kind, values) in resources.items():
        if config := _config(kind, values):
            flat[address] = (kind, f"r{next(numbers)}", config)
    blocks = {}
    for kind, name, config in flat.values():
        earlier = [f"{k}.{n}" for k, n, _ in flat.values() if _stage(k) < _stage(kind)]
        blocks.setdefault(kind, {})[name] = config | {"depends_on": earlier}
    for name, address in blocks.get("google_compute_address", {}).items():
        for vm in blocks.get("google_compute_instance", {}).values():
            if address["name"] == f"{vm['name']}-address":
                public = {"nat_ip": f"${{google_compute_address.{name}.address}}"}
                vm["network_interface"][0]["access_config"] = [public]
    folder.mkdir()
    # The multi-cluster source talks to its config cluster, which comes first.
    cluster = f"google_container_cluster.{next(iter(blocks['google_container_cluster']))}"
    authority = f"{cluster}.master_auth[0].cluster_ca_certificate"
    connection = {
        "host": f"https://${{{cluster}.endpoint}}",
        "cluster_ca_certificate": f"${{base64decode({authority})}}",
        "token": cloud.env["GOOGLE_OAUTH_ACCESS_TOKEN"],
    }
    providers = {"google": {"project": PROJECT}, "kubernetes": connection}
    (folder / "main.tf.json").write_text(json.dumps({"provider": providers, "resource": blocks}))
    terraform = cloud.terraform(folder)
    terraform.apply()
    if any(kind == "helm_release" for kind, _ in resources.values()):
        _install_release(cloud.kubernetes("my-cluster-config-1"))
    applied = terraform.state()
    for address, (kind, name, _) in flat.items():
        resources[address] = (kind, applied[f"{kind}.{name}"])
    return state_of(resources)


def _install_release(cluster):
    """The rig has no Helm provider."""
    namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "frontend"}}
    cluster.request("POST", "/api/v1/namespaces", namespace)
    group = "networking.gke.io/v1beta1"
    for kind, plural in (("Service", "services"), ("Ingress", "ingresses")):
        labels = {"app.kubernetes.io/managed-by": "Helm"}
        metadata = {"name": f"frontend-multi-cluster-{kind.lower()}", "labels": labels}
        body = {"apiVersion": group, "kind": f"MultiCluster{kind}", "metadata": metadata}
        cluster.request("POST", f"/apis/{group}/namespaces/frontend/multicluster{plural}", body)


def _stage(kind):
    found = (n for n, kinds in enumerate(STAGES) if kind.removeprefix("google_") in kinds)
    return next(found, len(STAGES))


def _config(kind, values):
    """None for what makes nothing in the cloud, or lost its body in the reference plan."""
    if not kind.startswith(("google_", "kubernetes_")) or kind == "google_monitoring_dashboard":
        return None
    derived = {"enable_intranode_visibility", "enable_shielded_nodes"}
    settable = (facts_of(kind) or values).keys() - (
        derived if values.get("enable_autopilot") else set()
    )
    return {name: value for name, value in values.items() if name in settable}
