"""Builds each source's platform, adopts it, and applies the result."""

from pathlib import Path

import pytest

from gkesmith import cli
from tests.adopt.conftest import GPU, MULTI, NFS, PRIVATE, PUBLIC, RECORD, STACK
from tests.adopt.originals import apply_original, existing_objects
from tests.rig import local_cloud

pytestmark = pytest.mark.slow

VITAL = ("cluster", "pool", "network", "instance", "disk", "address", "sql_user", "account")
DISRUPTIVE = ("delete", "stop", "setMachineType", "setSize", "detachDisk", "addAccessConfig")


@pytest.fixture
def adopted(project_of, request):
    """Yields the cloud, the project and a runner once the first apply has been checked."""
    case = request.param
    project = project_of(case)
    if case == PRIVATE:  # One server is left to the password that the state holds.
        project.replace('administrator_password = "example-only-1"', "")
    if case == NFS:
        project.add("create_static_kubeconfig = true")
    with local_cloud(existing_objects(case)) as cloud:
        old = apply_original(cloud, case, Path("original").absolute())
        project.state.write_text(old)
        before, earlier_calls = cloud.objects, len(cloud.calls)
        assert project.adopt() == 0
        project.synth()
        terraform = cloud.terraform(STACK.absolute())
        for change in terraform.plan()["resource_changes"]:
            actions = change["change"]["actions"]
            assert "delete" not in actions, change["address"]
            if change["type"].startswith("google_") and change["type"].endswith(VITAL):
                assert "create" not in actions, change["address"]
        terraform.run("apply", "-parallelism=50", "rig.tfplan")
        assert terraform.changes() == {}
        assert before.keys() <= cloud.objects.keys()
        assert [
            x.method for x in cloud.calls[earlier_calls:] if x.method.endswith(DISRUPTIVE)
        ] == []
        assert project.state.read_text() == old
        yield cloud, project, terraform


def the(cloud, ending):
    [found] = (body for path, body in cloud.objects.items() if path.endswith(ending))
    return found


@pytest.mark.parametrize("adopted", [PRIVATE], indirect=True)
def test_private_cluster_keeps_its_passwords(adopted):
    cloud, project, terraform = adopted
    assert the(cloud, "/users/pgadmin")["password"] == "example-only-1"
    assert the(cloud, "/users/reporter")["password"] == "example-only-2"
    assert "example-only" not in RECORD.read_text() + (STACK / "cdk.tf.json").read_text()
    project.state.unlink()
    assert cli.main(["adopt", str(project.file), "--done"]) == 0
    assert "import" not in project.synth()
    assert terraform.changes() == {}
    assert terraform.outputs()["postgres_servers"]["default"]["password"] == "example-only-1"


@pytest.mark.parametrize("adopted", [NFS], indirect=True)
def test_private_cluster_keeps_its_token_and_every_nfs_port(adopted):
    cloud, _, terraform = adopted
    assert "kubernetes_secret.main_kubeconfig" in RECORD.read_text()
    assert "token: " in terraform.outputs()["kube_config"]
    rule = the(cloud, "/acme-nfs-server-cluster-firewall")
    assert sorted((x["IPProtocol"], x.get("ports")) for x in rule["allowed"]) == [
        ("tcp", None),
        ("udp", None),
    ]


@pytest.mark.parametrize("adopted", [GPU], indirect=True)
def test_gpu_cluster_keeps_its_default_pool_and_account(adopted):
    cloud, _, terraform = adopted
    assert terraform.state()["google_container_node_pool.main_system"]["name"] == "default-pool"
    assert len(the(cloud, "/nodePools/default-pool")["locations"]) == 3
    assert not the(cloud, "/nodePools/np-0")["management"].get("autoUpgrade")
    account = cloud.kubernetes("trainer").get(
        "/api/v1/namespaces/default/serviceaccounts/aiinfra-gke-sa"
    )
    assert account["metadata"]["annotations"] == {
        "iam.gke.io/gcp-service-account": "123456789012-compute@developer.gserviceaccount.com"
    }


@pytest.mark.parametrize("adopted", [MULTI], indirect=True)
def test_multi_cluster_runs_its_job_again_and_takes_over_the_ingress(adopted):
    cloud, _, _ = adopted
    config = cloud.kubernetes("my-cluster-config-1")
    jobs = config.items("/apis/batch/v1/jobs")
    assert {job["metadata"]["namespace"] for job in jobs} == {"default", "k8s-manifests-deployer"}
    [ingress] = config.items("/apis/networking.gke.io/v1beta1/multiclusteringresses")
    assert ingress["metadata"]["labels"] == {"app.kubernetes.io/managed-by": "Helm"}
    assert "networking.gke.io/static-ip" in ingress["metadata"]["annotations"]


@pytest.mark.parametrize("adopted", [PUBLIC], indirect=True)
def test_public_cluster_can_be_converted_and_renamed(adopted):
    _, project, terraform = adopted
    project.convert()
    project.replace(
        "      turn:\n        machine",
        "      relay:\n        renamed_from: [turn]\n        machine",
    )
    project.synth()
    changes = terraform.changes()
    assert changes["google_container_node_pool.main_relay"] == "move"
    assert set(changes.values()) == {"move"}
