"""The output under the real CDKTF CLI and OpenTofu, and the kubeconfigs that it writes."""

import json
import shutil
import ssl
import subprocess
from base64 import b64decode
from contextlib import closing
from http.client import HTTPSConnection

import pytest
import yaml

from tests.conftest import ROOT
from tests.rig import local_cloud, offline_environment

from .deployments import CASE_INPUTS, INPUTS

pytestmark = pytest.mark.slow
SMALL_PRIVATE_CLUSTER = """
prefix                   = "acme"
project                  = "acme-prod"
location                 = "us-east1-b"
kubernetes_channel       = "REGULAR"
storage_type             = "none"
create_jump_vm           = false
node_pools               = {}
create_static_kubeconfig = true
deletion_protection      = false

default_public_access_cidrs = ["203.0.113.0/24"]
postgres_servers            = { default = { administrator_password = "example-$${only}" } }
"""


@pytest.fixture
def project(tmp_path):
    for name in ("cdktf.json", "main.py"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "deployments/private-cluster").mkdir(parents=True)
    return tmp_path


def run(folder, env, *command):
    env = {**env, "NO_COLOR": "1", "CI": "1"}  # no spinner
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def signs_in_as(kubeconfig, env):
    """Uses nothing but the file, as kubectl would, and needs an administrator's rights."""
    assert kubeconfig.stat().st_mode & 0o777 == 0o600
    config = yaml.safe_load(kubeconfig.read_text())
    cluster, user = config["clusters"][0]["cluster"], config["users"][0]["user"]
    if "exec" in user:
        user = json.loads(run(kubeconfig.parent, env, user["exec"]["command"]))["status"]
    authority = b64decode(cluster["certificate-authority-data"]).decode()
    context = ssl.create_default_context(cadata=authority)
    headers = {"Authorization": f"Bearer {user['token']}", "Content-Type": "application/json"}

    def call(method, path, body=None):
        host = cluster["server"].removeprefix("https://")
        with closing(HTTPSConnection(host, context=context, timeout=60)) as link:
            link.request(method, path, body, headers)
            return json.load(link.getresponse())

    assert call("GET", "/api/v1/secrets")["kind"] == "SecretList"
    review = call("POST", "/apis/authentication.k8s.io/v1/selfsubjectreviews", "{}")
    return review["status"]["userInfo"]["username"]


def test_cdktf_deploy_diff_output_and_destroy(project):
    (project / "deployments/private-cluster/acme.tfvars").write_text(SMALL_PRIVATE_CLUSTER)
    with local_cloud() as cloud:

        def cdktf(*arguments):
            return run(project, cloud.env, "cdktf", *arguments)

        assert "cluster_name = acme-gke" in cdktf("deploy", "--auto-approve")
        (user,) = (call.body for call in cloud.calls if call.method == "sql.users.insert")
        assert user["password"] == "example-${only}"
        administrator = signs_in_as(project / "acme-gke-kubeconfig.conf", cloud.env)
        assert administrator == "system:serviceaccount:kube-system:acme-cluster-admin-sa"

        # The state must outlive the output folder.
        shutil.rmtree(project / "cdktf.out")
        assert "No changes." in cdktf("diff")
        shown = cdktf("output", "--skip-synth", "--outputs-file", "outputs.json")
        assert "cluster_name = acme-gke" in shown
        assert "example-" not in shown
        assert json.loads((project / "outputs.json").read_text())["acme"]["prefix"] == "acme"

        cdktf("destroy", "--skip-synth", "--auto-approve")
        assert cloud.created() == []
        assert not (project / "acme-gke-kubeconfig.conf").exists()


def test_opentofu(tmp_path):
    example = INPUTS["analytics"]
    with local_cloud() as cloud:
        tofu = cloud.terraform(example.synthesize(tmp_path, example.unprotected), program="tofu")
        assert "OpenTofu" in tofu.apply()
        assert signs_in_as(tmp_path / "analytics-gke-kubeconfig.conf", cloud.env) == "admin"
        assert tofu.changes() == {}
        tofu.destroy()
        assert cloud.created() == []


def test_cdktf_and_gkesmith_synthesize_the_same_bytes(project):
    cases = {one.file.parent.name: one for one in CASE_INPUTS if one.kind == "private-cluster"}
    for name, case in cases.items():
        shutil.copy(case.file, project / f"deployments/private-cluster/{name}.tfvars")
    with offline_environment() as env:
        run(project, env, "cdktf", "synth")
        run(project, env, "gkesmith", "synth", "--out", "direct")

    def contents(out):
        files = (file for file in out.rglob("*") if file.is_file())
        return {str(file.relative_to(out)): file.read_bytes() for file in files}

    by_cdktf = contents(project / "cdktf.out")
    assert {f"stacks/{name}/cdk.tf.json" for name in cases} < by_cdktf.keys()
    assert by_cdktf == contents(project / "direct")
