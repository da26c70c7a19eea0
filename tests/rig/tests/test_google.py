"""Each refusal of the stand-in, and each value that it fills in."""

import pytest

from tests.rig import local_cloud

from .conftest import PROJECT, Refused, send

pytestmark = pytest.mark.slow

NETWORK = f"{PROJECT}/global/networks/main"
SUBNETS = "compute regions/us-east1/subnetworks"
CLUSTERS = "container locations/us-east1/clusters"
POOLS = f"{CLUSTERS}/main/nodePools"
SHARE = "file locations/us-east1-b/instances"
FEATURES = "gkehub locations/global/features"
CONNECTIONS = "servicenetworking services/servicenetworking.googleapis.com/connections"
ACCOUNT = "nodes@acme-prod.iam.gserviceaccount.com"
PODS = {"rangeName": "pods", "ipCidrRange": "10.4.0.0/16"}
PRIVATE = {"ipConfiguration": {"ipv4Enabled": False, "privateNetwork": NETWORK}}
WORKLOAD = "serviceAccount:acme-prod.svc.id.goog[default/app]"


def cluster(name="other", **settings):
    return {"cluster": {"name": name, "initialNodeCount": 1, **settings}}


def pool(name="other", **settings):
    return {"nodePool": {"name": name, **settings}}


def grant(member, **policy):
    return {"policy": {"bindings": [{"role": "roles/viewer", "members": [member]}], **policy}}


def share(capacity=2048, network="main", mode="DIRECT_PEERING", **settings):
    networks = [{"network": network, "connectMode": mode}]
    return {
        "tier": "BASIC_HDD",
        "fileShares": [{"capacityGb": capacity}],
        "networks": networks,
        **settings,
    }


def peer(google):
    google("POST compute global/addresses", name="services", purpose="VPC_PEERING")
    google(f"POST {CONNECTIONS}", network=NETWORK, reservedPeeringRanges=["services"])


@pytest.fixture
def platform(google):
    google("POST compute global/networks", name="main")
    google("POST compute global/addresses", name="public")
    google(
        f"POST {SUBNETS}",
        name="nodes",
        network=NETWORK,
        ipCidrRange="10.0.0.0/24",
        secondaryIpRanges=[PODS],
    )
    google("POST compute regions/us-east1/resourcePolicies", name="compact")
    google("POST compute zones/us-east1-b/disks", name="data", sizeGb=100)
    vm = {
        "disks": [{"source": f"{PROJECT}/zones/us-east1-b/disks/data"}],
        "networkInterfaces": [{"network": "default"}],
    }
    google("POST compute zones/us-east1-b/instances", name="nfs", deletionProtection=True, **vm)
    google("POST iam serviceAccounts", accountId="nodes")
    ranges = {"clusterSecondaryRangeName": "pods"}
    google(
        f"POST {CLUSTERS}",
        **cluster("main", network="main", subnetwork="nodes", ipAllocationPolicy=ranges),
    )
    google(
        f"POST {POOLS}",
        **pool(
            "gpu", config={"serviceAccount": ACCOUNT}, placementPolicy={"policyName": "compact"}
        ),
    )
    google(
        "POST sqladmin instances",
        name="db",
        settings={"dataDiskSizeGb": 20, "deletionProtectionEnabled": True},
    )
    google(f"POST {SHARE}?instanceId=files", **share(deletionProtectionEnabled=True))


NIC = {"additionalNodeNetworkConfigs": [{"network": "main", "subnetwork": "nodes"}]}
NO_CLUSTER = {
    "gkeCluster": {
        "resourceLink": f"//container.googleapis.com/{PROJECT}/locations/us-east1/clusters/absent"
    }
}
NO_MEMBER = {
    "multiclusteringress": {"configMembership": f"{PROJECT}/locations/global/memberships/absent"}
}
REFUSALS = [
    ("Cannot find field", "POST compute global/networks", {"name": "a", "colour": "red"}),
    ("Cannot find field", f"POST {POOLS}", pool(config={"machine": "e2-small"})),
    ("is not one of", f"POST {CLUSTERS}", cluster(releaseChannel={"channel": "FAST"})),
    ("expected array", f"POST {POOLS}", pool(locations="us-east1-b")),
    ("already exists", "POST compute global/networks", {"name": "main"}),
    ("already exists", "POST compute global/networks", {"name": "default"}),
    ("already exists", f"POST {POOLS}", pool("gpu")),
    ("resource.name", "POST compute global/networks", {"name": "Main"}),
    ("at most 40", f"POST {POOLS}", pool("a" * 41)),
    ("greater than zero", f"POST {CLUSTERS}", cluster(initialNodeCount=0)),
    (
        "networks/absent', which",
        "POST compute global/firewalls",
        {"name": "a", "network": f"{PROJECT}/global/networks/absent"},
    ),
    ("networks/absent', which", f"POST {SHARE}?instanceId=a", share(network="absent")),
    ("subnetworks/absent', which", f"POST {CLUSTERS}", cluster(subnetwork="absent")),
    (
        "ranges/absent', which",
        f"POST {CLUSTERS}",
        cluster(ipAllocationPolicy={"servicesSecondaryRangeName": "absent"}),
    ),
    (
        "resourcePolicies/absent', which",
        f"POST {POOLS}",
        pool(placementPolicy={"policyName": "absent"}),
    ),
    ("serviceAccounts/x.*, which", f"POST {POOLS}", pool(config={"serviceAccount": f"x{ACCOUNT}"})),
    ("memberships/absent', which", f"POST {FEATURES}?featureId=a", {"spec": NO_MEMBER}),
    (
        "clusters/absent' was not found",
        "POST gkehub locations/global/memberships?membershipId=a",
        {"endpoint": NO_CLUSTER},
    ),
    ("clusters/absent' was not found", f"POST {CLUSTERS}/absent/nodePools", pool()),
    ("instances/absent' was not found", "POST sqladmin instances/absent/users", {"name": "a"}),
    ("us-east1-a' was not found", "POST compute zones/us-east1-a/disks", {"name": "a"}),
    (
        "addresses/absent' was not found",
        f"POST {CONNECTIONS}",
        {"network": NETWORK, "reservedPeeringRanges": ["absent"]},
    ),
    (
        "not allocated for VPC_PEERING",
        f"POST {CONNECTIONS}",
        {"network": NETWORK, "reservedPeeringRanges": ["public"]},
    ),
    ("networks/main' is already being used", "DELETE compute global/networks/main", {}),
    ("nodes' is already being used", f"DELETE {SUBNETS}/nodes", {}),
    ("pods' is already being used", f"PATCH {SUBNETS}/nodes", {"secondaryIpRanges": []}),
    (
        "compact' is already being used",
        "DELETE compute regions/us-east1/resourcePolicies/compact",
        {},
    ),
    ("data' is already being used", "DELETE compute zones/us-east1-b/disks/data", {}),
    (".com' is already being used", f"DELETE iam serviceAccounts/{ACCOUNT}", {}),
    ("403.*monitoring.googleapis.com", "POST monitoring dashboards", {"displayName": "a"}),
    ("403.*anthosconfigmanagement", f"POST {FEATURES}?featureId=configmanagement", {}),
    ("peerings/servicenetworking", "POST sqladmin instances", {"name": "a", "settings": PRIVATE}),
    (
        "peerings/servicenetworking",
        f"POST {SHARE}?instanceId=a",
        share(mode="PRIVATE_SERVICE_ACCESS"),
    ),
    (
        "public IP or private IP",
        "POST sqladmin instances",
        {"name": "a", "settings": {"ipConfiguration": {"ipv4Enabled": False}}},
    ),
    (
        "Identity Pool does not exist",
        f"POST iam serviceAccounts/{ACCOUNT}:setIamPolicy",
        grant(WORKLOAD),
    ),
    (
        "account x.* does not exist",
        "POST cloudresourcemanager :setIamPolicy",
        grant(f"serviceAccount:x{ACCOUNT}"),
    ),
    (
        "concurrent policy",
        "POST cloudresourcemanager :setIamPolicy",
        grant("user:a@example.com", etag="old"),
    ),
    (
        "conflicts with",
        f"POST {SUBNETS}",
        {"name": "a", "network": NETWORK, "ipCidrRange": "10.4.1.0/24"},
    ),
    (
        "cannot be modified",
        f"PATCH {SUBNETS}/nodes",
        {"secondaryIpRanges": [{**PODS, "ipCidrRange": "10.4.0.0/15"}]},
    ),
    ("multi-networking", f"POST {POOLS}", pool(networkConfig=NIC)),
    (
        "Workload Identity",
        f"POST {POOLS}",
        pool(config={"workloadMetadataConfig": {"mode": "GKE_METADATA"}}),
    ),
    ("must be larger", "POST compute zones/us-east1-b/disks/data/resize", {"sizeGb": 50}),
    ("cannot decrease", "PATCH sqladmin instances/db", {"settings": {"dataDiskSizeGb": 10}}),
    ("cannot decrease", f"PATCH {SHARE}/files?updateMask=fileShares", share(1024)),
    ("is protected", "DELETE sqladmin instances/db", {}),
    ("is protected", f"DELETE {SHARE}/files", {}),
    ("is protected", "DELETE compute zones/us-east1-b/instances/nfs", {}),
    ("501.*does not play POST", "POST compute global/routes", {"name": "a"}),
    ("501.*an update of image", f"PUT {CLUSTERS}/main", {"update": {"desiredImage": "a"}}),
]


@pytest.mark.parametrize(("message", "call", "body"), REFUSALS, ids=[each[0] for each in REFUSALS])
def test_a_refused_call_changes_nothing(cloud, google, platform, message, call, body):
    before = cloud.objects
    with pytest.raises(Refused, match=message):
        google(call, **body)
    assert cloud.objects == before


def test_a_wrong_token_is_refused(cloud):
    with pytest.raises(Refused, match="401"):
        send(cloud, "GET", f"cloudresourcemanager/v1/{PROJECT}", token="other")


def test_a_workload_member_is_taken_once_a_cluster_has_its_pool(cloud, google):
    google(f"POST {CLUSTERS}", **cluster(autopilot={"enabled": True}))
    google("POST cloudresourcemanager :setIamPolicy", **grant(WORKLOAD))
    assert cloud.objects[f"{PROJECT}/iamPolicy"]["bindings"][0]["members"] == [WORKLOAD]


def test_a_cluster_joins_a_fleet_only_with_its_api_on(google):
    google("POST serviceusage services/gkehub.googleapis.com:disable")
    with pytest.raises(Refused, match=r"403.*gkehub"):
        google(f"POST {CLUSTERS}", **cluster(fleet={"project": "acme-prod"}))


def test_config_sync_that_is_off_takes_no_repository(google):
    google(
        "POST serviceusage services:batchEnable",
        serviceIds=["anthosconfigmanagement.googleapis.com"],
    )
    google(f"POST {FEATURES}?featureId=configmanagement")
    spec = {"configmanagement": {"configSync": {"enabled": False, "git": {"syncRepo": "a"}}}}
    with pytest.raises(Refused, match="Config Sync is off"):
        google(f"PATCH {FEATURES}/configmanagement", membershipSpecs={"a": spec})


def test_an_abandoned_peering_goes_with_its_network_once_no_database_uses_it(cloud, google):
    google("POST compute global/networks", name="main")
    peer(google)
    google("POST sqladmin instances", name="db", settings=PRIVATE)
    with pytest.raises(Refused, match="already being used"):
        google(f"POST {CONNECTIONS}/servicenetworking-googleapis-com", consumerNetwork=NETWORK)
    with pytest.raises(Refused, match="already being used"):
        google("DELETE compute global/networks/main")
    google("DELETE sqladmin instances/db")
    google("DELETE compute global/addresses/services")
    google("DELETE compute global/networks/main")
    assert cloud.created() == []


def test_a_peering_cannot_be_created_again_with_other_ranges(google):
    google("POST compute global/networks", name="main")
    peer(google)
    google("POST compute global/addresses", name="other", purpose="VPC_PEERING")
    operation = google(f"POST {CONNECTIONS}", network=NETWORK, reservedPeeringRanges=["other"])
    assert "Cannot modify allocated ranges" in operation["error"]["message"]


def test_gke_fills_in_what_an_a3_pool_leaves_out(google, platform):
    google(
        f"POST {POOLS}",
        **pool("a3", config={"machineType": "a3-megagpu-8g", "metadata": {"a": "b"}}),
    )
    config = google(f"GET {POOLS}/a3")["config"]
    assert config["ephemeralStorageLocalSsdConfig"] == {"localSsdCount": 16}
    assert config["metadata"] == {"a": "b", "disable-legacy-endpoints": "true"}


def test_only_disks_that_may_grow_do(cloud, google):
    for name, may_grow in (("growing", True), ("fixed", False)):
        google(
            "POST sqladmin instances",
            name=name,
            settings={"dataDiskSizeGb": 20, "storageAutoResize": may_grow},
        )
    cloud.grow_database_disks()
    assert int(google("GET sqladmin instances/growing")["settings"]["dataDiskSizeGb"]) > 20
    assert google("GET sqladmin instances/fixed")["settings"]["dataDiskSizeGb"] == "20"


def test_an_injected_failure_hits_one_matching_call(cloud, google):
    cloud.fail_once("compute.networks.insert", "*/second")
    google("POST compute global/networks", name="first")
    with pytest.raises(Refused, match="Injected"):
        google("POST compute global/networks", name="second")
    google("POST compute global/networks", name="second")
    calls = [(call.path.rpartition("/")[2], call.status) for call in cloud.calls]
    assert calls == [("first", 200), ("second", 400), ("second", 200)]


def test_an_existing_object_switches_on_its_own_api_only():
    with local_cloud({NETWORK: {}}) as cloud:
        assert "selfLink" in send(cloud, "GET", f"compute/compute/v1/{NETWORK}")
        with pytest.raises(Refused, match="403"):
            send(cloud, "GET", f"container/v1/{PROJECT}/locations/us-east1/clusters/main")
        assert cloud.created() == []


def test_the_mirror_holds_only_what_it_was_given(cloud):
    cloud.serve("https://files.example/a.yaml", "kind: A")
    assert send(cloud, "GET", "downloads/files.example/a.yaml") == "kind: A"
    with pytest.raises(Refused, match="404"):
        send(cloud, "GET", "downloads/files.example/b.yaml")
