import pytest

MANIFEST = """\
# comments and empty documents are passed over
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: first, namespace: shop}
spec: {script: 'echo ${HOME} %{x}', version: 1.30}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec: {names: {kind: Widget}}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
"""


def resources_of(synth, **fields):
    return synth(clusters={"main": fields}, postgres={"db": {}})["resource"]


def test_one_declaration_ties_both_accounts_together(synth):
    identity = {"namespace": "shop", "roles": ["roles/pubsub.publisher"]}
    resources = resources_of(synth, identities={"api": identity})
    account = resources["kubernetes_service_account"]["main_identity_api"]["metadata"]
    binding = resources["google_service_account_iam_member"]["main_identity_api"]
    email = account["annotations"]["iam.gke.io/gcp-service-account"]
    assert binding["member"].endswith(f"svc.id.goog[{account['namespace']}/{account['name']}]")
    grant = resources["google_project_iam_member"]["main_identity_api_pubsub_publisher"]
    assert grant["member"] == f"serviceAccount:{email}"
    assert resources["kubectl_manifest"]["main_namespace_shop"]["apply_only"]


def test_every_document_is_applied_after_its_namespace_and_definition(synth, tmp_path):
    (tmp_path / "all.yaml").write_text(MANIFEST)
    manifests = {"all": {"file": str(tmp_path / "all.yaml")}}
    objects = resources_of(synth, manifests=manifests)["kubectl_manifest"]
    widget = objects.pop("main_widget_shop_first")
    assert {f"kubectl_manifest.{name}" for name in objects} < set(widget["depends_on"])
    assert len(objects) == 2 and "apply_only" not in objects["main_namespace_shop"]
    assert "'echo $${HOME} %%{x}', version: 1.30" in widget["yaml_body"]


@pytest.mark.parametrize(
    ("edit", "runs_again"),
    [
        ({"image": "busybox:2"}, True),
        ({"env": {"A": "1", "B": "3"}}, True),
        ({"env": {"B": "2", "A": "1"}}, False),
        ({"timeout_seconds": 60}, False),
    ],
)
def test_a_job_is_renamed_only_when_its_inputs_change(synth, edit, runs_again):
    def name(job):
        return resources_of(synth, jobs={"it": job})["kubernetes_job"]["main_job_it"]["metadata"]

    job = {"image": "busybox:1", "env": {"A": "1", "B": "2"}}
    assert (name(job) != name(job | edit)) == runs_again


def test_a_password_reaches_a_job_through_a_secret(synth):
    job = {"image": "busybox:1", "env": {"PGPASSWORD": {"ref": "postgres.db.password"}}}
    resources = resources_of(synth, jobs={"it": job})
    assert resources["kubernetes_secret"]["main_job_it"]["data"] == {
        "PGPASSWORD": "${random_password.db.result}"
    }
    assert "random_password" not in str(resources["kubernetes_job"]["main_job_it"]["spec"])
    assert "google_sql_user.db" in resources["kubernetes_job"]["main_job_it"]["depends_on"]


@pytest.mark.parametrize(
    ("auth", "repo", "keys"),
    [
        ("token", "https://example.com/r", ["token", "username"]),
        ("ssh", "git@example.com:r", ["known_hosts", "ssh"]),
        ("cookiefile", "https://example.com/r", ["cookie_file"]),
        ("none", "https://example.com/r", []),
    ],
)
def test_git_credentials_are_sensitive_variables(synth, auth, repo, keys):
    stack = synth(clusters={"main": {"config_sync": {"repo": repo, "auth": auth}}})
    secret = [name for name, variable in stack["variable"].items() if variable.get("sensitive")]
    assert secret == [f"main_git_{key}" for key in keys]
    assert ("kubernetes_secret" in stack["resource"]) == bool(keys)


def test_an_existing_cluster_gets_workloads_and_no_network(synth):
    cluster = {
        "id": "projects/other-project/locations/us-west1/clusters/c",
        "identities": {"a": {}},
    }
    stack = synth(existing_clusters={"old": cluster})
    binding = stack["resource"]["google_service_account_iam_member"]["old_identity_a"]
    assert binding["member"] == "serviceAccount:other-project.svc.id.goog[default/a]"
    assert not any(kind.startswith("google_compute") for kind in stack["resource"])
