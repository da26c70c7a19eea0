"""The real providers against the local cloud, with one of every resource that it plays."""

import shutil
from pathlib import Path

import pytest

from tests.rig import Terraform, TerraformError, local_cloud, offline_environment

EDITED = "-var=edited=true"
pytestmark = pytest.mark.slow


@pytest.fixture
def folder(tmp_path):
    shutil.copy(Path(__file__).with_name("platform.tf"), tmp_path)
    return tmp_path


def import_id(address, attributes):
    templates = {
        "google_project_iam_member": "{project} {role} {member}",
        "google_service_account_iam_member": "{service_account_id} {role} {member}",
        "google_service_networking_connection": "{network}:{service}",
        "google_sql_user": "{project}/{instance}/{name}",
    }
    return templates.get(address.partition(".")[0], "{id}").format(**attributes)


def test_create_import_edit_and_destroy(folder):
    with local_cloud() as cloud:
        terraform = cloud.terraform(folder)
        terraform.apply()
        assert terraform.changes() == {}
        assert terraform.outputs()["looked_up"] == [
            "123456789012",
            "us-east1-b us-east1-c us-east1-d",
            "1.31.12-gke.1000",
            "123456789012-compute@developer.gserviceaccount.com",
        ]
        assert cloud.kubernetes("main").get("/apis/networking.gke.io/v1/networks/rdma-0")

        in_google = {k: v for k, v in terraform.state().items() if k.startswith("google_")}
        del in_google["google_gke_hub_feature_membership.policy"]  # its id cannot name a region
        terraform.run("state", "rm", *in_google)
        imports = [
            f'import {{\n to = {k}\n id = "{import_id(k, v)}"\n}}\n' for k, v in in_google.items()
        ]
        (folder / "imports.tf").write_text("".join(imports))
        report = terraform.apply(EDITED)
        assert [line for line in report.splitlines() if "forces replacement" in line] == []
        assert terraform.changes(EDITED) == {}

        (folder / "imports.tf").unlink()
        terraform.destroy(EDITED)
        assert cloud.created() == []


def test_validation_needs_no_cloud(folder):
    with offline_environment() as env:
        tofu = Terraform(folder, env, program="tofu", google="7.33.0").init()
        assert "google v7.33.0" in tofu.run("version")
        assert "Success" in tofu.validate()
        (folder / "wrong.tf").write_text('resource "google_compute_network" "nameless" {}')
        with pytest.raises(TerraformError, match='"name" is required'):
            tofu.validate()
