"""Config Sync on both paths: install, update and uninstall."""

from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
import yaml

from tests.rig import eventually, local_cloud
from tests.rig.kubernetes.actors import SYNC_API

from .deployments import EXISTING_CLUSTER, GIT_LOGIN, synthesize_file

pytestmark = pytest.mark.slow
REPO = "https://github.com/example/config"
NAMESPACE = "namespaces/config-management-system"
ROOT_SYNC = f"{SYNC_API}/{NAMESPACE}/rootsyncs/root-sync"
SECRETS = f"/api/v1/{NAMESPACE}/secrets"
MANAGER = f"/apis/apps/v1/{NAMESPACE}/deployments/reconciler-manager"


def synthesize(folder, **variables):
    file = folder / "edge.yaml"
    given = {"google_project_id": "acme-prod", "acm_root_repo": REPO, **variables}
    file.write_text(yaml.safe_dump(given))
    return synthesize_file(file, "config-sync")


def credentials(client):
    data = client.get(f"{SECRETS}/git-creds")["data"]
    return {key: b64decode(value).decode() for key, value in data.items()}


def keeps_waiting(apply):
    return not wait([apply], timeout=3).done


def test_from_the_release_manifest(tmp_path):
    release = {"release_sha256": "a" * 64, "acm_cluster_name": "store-7"}
    stack = synthesize(tmp_path, **release, scm_token_user="robot", scm_token_token="example-only")
    with ThreadPoolExecutor() as background, local_cloud() as cloud:
        cloud.env["TF_VAR_main_kubeconfig"] = cloud.env["KUBECONFIG"]
        terraform, client = cloud.terraform(stack), cloud.kubernetes()
        terraform.apply()
        installed = client.get(ROOT_SYNC)
        assert installed["status"]["lastSyncedCommit"]
        assert installed["spec"]["sourceFormat"] == "hierarchy"
        assert installed["spec"]["git"] == {
            "repo": REPO,
            "branch": "main",
            "dir": "/config",
            "period": "15s",
            "auth": "token",
            "secretRef": {"name": "git-creds"},
        }
        assert credentials(client) == {"username": "robot", "token": "example-only"}
        settings = client.get(f"/api/v1/{NAMESPACE}/configmaps/reconciler-manager")
        assert settings["data"] == {"CLUSTER_NAME": "store-7"}
        assert client.get(MANAGER)["status"]["readyReplicas"] == 1
        assert terraform.changes() == {}

        # Until its Secret exists, the new branch cannot sync and the old status stays.
        own_secret = {"existing_secret": True, "root_repository_git_secret_name": "own"}
        synthesize(tmp_path, **release, **own_secret, root_repository_branch="next")
        update = background.submit(terraform.apply)
        assert eventually(lambda: "Secret own not found" in str(client.get(ROOT_SYNC)))
        assert keeps_waiting(update)
        with_errors = {"gitStatus": {"branch": "next"}, "errorSummary": {"totalCount": 1}}
        client.request("PATCH", f"{ROOT_SYNC}/status", {"status": {"sync": with_errors}})
        assert keeps_waiting(update)
        secret = {"metadata": {"name": "own"}, "stringData": {"username": "a", "token": "b"}}
        client.request("POST", SECRETS, secret)
        update.result()
        commit = client.get(ROOT_SYNC)["status"]["lastSyncedCommit"]
        assert commit != installed["status"]["lastSyncedCommit"]
        assert client.get(f"{SECRETS}/git-creds") is None

        terraform.destroy()
        assert client.get(ROOT_SYNC) is None
        assert client.get(MANAGER) is None


def test_through_the_fleet(tmp_path):
    fleet = {"cluster_id": EXISTING_CLUSTER, "policy_controller": True}
    with local_cloud({EXISTING_CLUSTER: {}}) as cloud:
        cloud.env.update(GIT_LOGIN)
        terraform = cloud.terraform(synthesize(tmp_path, **fleet))
        client = cloud.kubernetes("edge")

        def settings(name):
            feature = cloud.objects[f"projects/acme-prod/locations/global/features/{name}"]
            return feature["membershipSpecs"][
                "projects/acme-prod/locations/global/memberships/edge"
            ][name]

        terraform.apply()
        sync = settings("configmanagement")["configSync"]
        assert (sync["enabled"], sync["sourceFormat"]) == (True, "hierarchy")
        assert sync["git"] == {
            "syncRepo": REPO,
            "syncBranch": "main",
            "policyDir": "/config",
            "syncWaitSecs": "15",
            "secretType": "token",
        }
        policy = settings("policycontroller")["policyControllerHubConfig"]
        assert policy["installSpec"] == "INSTALL_SPEC_ENABLED"
        assert credentials(client) == {"username": "robot", "token": "example-only"}

        synthesize(tmp_path, **fleet, root_repository_branch="next", acm_repo_type="cookiefile")
        terraform.env["TF_VAR_main_git_cookie_file"] = "a cookie"
        terraform.apply()
        git = settings("configmanagement")["configSync"]["git"]
        assert (git["syncBranch"], git["secretType"]) == ("next", "cookiefile")
        assert credentials(client) == {"cookie_file": "a cookie"}
        assert terraform.changes() == {}

        terraform.destroy()
        assert client.get(f"{SECRETS}/git-creds") is None
        assert cloud.created() == []
