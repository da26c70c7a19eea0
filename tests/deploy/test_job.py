"""The deployer Job, read back from the API server."""

from base64 import b64decode

import pytest

from tests.rig import TerraformError, local_cloud

from .deployments import inputs, synthesize_platform

pytestmark = pytest.mark.slow


def only_job(life):
    (job,) = (item for key, item in life.kubernetes.items() if key.startswith("Job/"))
    assert job["status"]["succeeded"] == 1
    return job["spec"]["template"]["spec"]


@pytest.mark.parametrize("given", inputs("multi-cluster/suffix-and-labels"))
def test_the_job_of_the_source(life):
    pod = only_job(life)
    assert pod["serviceAccountName"] == "k8s-manifests-deployer-service-account"
    assert pod["automountServiceAccountToken"]
    assert pod["containers"][0]["env"] == [
        {"name": "PROJECT_ID", "value": "acme-prod"},
        {"name": "RESOURCE_NAME_SUFFIX", "value": "-shop"},
    ]


@pytest.mark.parametrize("given", inputs("two-regions"))
def test_facts_reach_the_job_through_a_secret(life):
    def value(entry):
        source = entry["valueFrom"]["secretKeyRef"]
        return b64decode(life.kubernetes[f"Secret/shop/{source['name']}"]["data"][source["key"]])

    env = {entry["name"]: entry for entry in only_job(life)["containers"][0]["env"]}
    (user,) = (call.body for call in life.calls if call.method == "sql.users.insert")
    host = life.one("google_sql_database_instance")["private_ip_address"]
    found = [value(env[name]).decode() for name in ("PGHOST", "PGUSER", "PGPASSWORD")]
    assert found == [host, user["name"], user["password"]]


def test_a_job_runs_when_it_changes_or_has_failed_and_not_otherwise(tmp_path):
    def synthesize(**settings):
        job = {"image": "example.com/migrate:1", "backoff_limit": 0, **settings}
        cluster = {"kubeconfig": "kubeconfig", "jobs": {"migrate": job}}
        return synthesize_platform(tmp_path, existing_clusters={"edge": cluster})

    with local_cloud() as cloud:
        cloud.env["TF_VAR_edge_kubeconfig"] = cloud.env["KUBECONFIG"]
        terraform = cloud.terraform(synthesize())

        def deployed_run(**settings):
            synthesize(**settings)
            terraform.apply()
            (job,) = cloud.kubernetes().items("/apis/batch/v1/jobs")
            assert job["status"]["succeeded"] == 1
            return job["metadata"]["uid"]

        first = deployed_run()
        assert deployed_run(timeout_seconds=60) == first
        assert deployed_run(args=["up"]) != first

        synthesize(command=["false"])
        with pytest.raises(TerraformError, match=r"job: default/migrate-\w+ is in failed state"):
            terraform.apply()
        assert terraform.changes() == {"kubernetes_job.edge_job_migrate": "replace"}
