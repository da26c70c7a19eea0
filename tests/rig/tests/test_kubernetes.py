import pytest

from tests.rig import eventually, local_cloud
from tests.rig.kubernetes.actors import SYNC_API
from tests.rig.kubernetes.addons import addons
from tests.rig.kubernetes.manifests import SYNC_NAMESPACE, workload

from .conftest import PROJECT, send

ONE, TWO = (f"{PROJECT}/locations/us-east1/clusters/{name}" for name in ("one", "two"))
MEMBER = f"{PROJECT}/locations/global/memberships/one"
FEATURES = f"{PROJECT}/locations/global/features"
FLEET = {
    ONE: {},
    TWO: {"networkConfig": {"enableMultiNetworking": True}},
    MEMBER: {"endpoint": {"gkeCluster": {"resourceLink": f"//container.googleapis.com/{ONE}"}}},
    f"{FEATURES}/multiclusterservicediscovery": {},
    f"{FEATURES}/multiclusteringress": {
        "spec": {"multiclusteringress": {"configMembership": MEMBER}}
    },
    f"{FEATURES}/configmanagement": {
        "membershipSpecs": {MEMBER: {"configmanagement": {"configSync": {"enabled": True}}}}
    },
}


def test_addons_follow_the_cluster_and_its_fleet():
    def names(cluster):
        return {each["metadata"]["name"].partition(".")[0] for each in addons(cluster, FLEET)}

    assert names(TWO) == {"networks", "gkenetworkparamsets"}
    assert names(ONE) == {
        "serviceexports",
        "multiclusterservices",
        "multiclusteringresses",
        "frontendconfigs",
        "rootsyncs",
        SYNC_NAMESPACE,
    }


@pytest.mark.slow
def test_each_cluster_has_its_own_objects_until_it_is_deleted():
    with local_cloud(FLEET) as cloud:
        one = cloud.kubernetes("one")
        one.request("POST", "/api/v1/namespaces", {"metadata": {"name": "shop"}})
        assert one.get("/api/v1/namespaces/shop")
        assert cloud.kubernetes().get("/api/v1/namespaces/shop") is None
        send(cloud, "DELETE", f"container/v1/{ONE}")
        with pytest.raises(ConnectionError):
            one.get("/api/v1/namespaces/shop")


@pytest.mark.slow
def test_statuses_move_as_if_things_ran():
    with local_cloud(FLEET) as cloud:
        client = cloud.kubernetes("one")

        def create(collection, **body):
            client.request("POST", collection, body)
            return lambda: client.get(f"{collection}/{body['metadata']['name']}").get("status", {})

        def job(command):
            pod = {
                "restartPolicy": "Never",
                "containers": [{"name": "a", "image": "a", "command": [command]}],
            }
            spec = {"backoffLimit": 0, "template": {"spec": pod}}
            return create(
                "/apis/batch/v1/namespaces/default/jobs", metadata={"name": command}, spec=spec
            )

        passing, failing = job("true"), job("false")
        deployment = create(
            "/apis/apps/v1/namespaces/default/deployments",
            **workload("Deployment", "default", "web"),
        )
        sync = create(
            f"{SYNC_API}/namespaces/default/rootsyncs",
            apiVersion="configsync.gke.io/v1beta1",
            kind="RootSync",
            metadata={"name": "root-sync"},
            spec={"git": {"auth": "token", "secretRef": {"name": "git"}}},
        )
        assert eventually(lambda: passing().get("succeeded"))
        assert eventually(lambda: failing().get("failed"))
        assert eventually(lambda: deployment().get("readyReplicas"))
        assert eventually(lambda: "git not found" in str(sync()))

        secrets = "/api/v1/namespaces/default/secrets"
        create(secrets, metadata={"name": "git"}, stringData={"token": "a"})
        assert eventually(lambda: "lacks ['username']" in str(sync()))
        client.request("PATCH", f"{secrets}/git", {"stringData": {"username": "a"}})
        assert eventually(lambda: sync().get("lastSyncedCommit"))
