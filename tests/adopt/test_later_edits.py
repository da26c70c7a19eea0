"""An adopted deployment, as its user goes on working with it."""

import json
import subprocess
from pathlib import Path

import pytest

from gkesmith import cli
from gkesmith.review.values import first
from tests.adopt.conftest import GPU, NFS, PRIVATE, PUBLIC, STACK
from tests.conftest import ROOT
from tests.rig import offline_environment

pytestmark = pytest.mark.slow

SECURE_BOOT = "node_config.shielded_instance_config.enable_secure_boot"


@pytest.fixture
def adopted(project_of):
    def run(case):
        project = project_of(case)
        assert project.adopt() == 0
        return project

    return run


def value(document, kind, name, path):
    return first(document["resource"][f"google_{kind}"][name], path)


@pytest.mark.parametrize("case", [PRIVATE, NFS, GPU, PUBLIC])
def test_converting_changes_nothing(adopted, capsys, case):
    project = adopted(case)
    before = project.synth()
    project.convert()
    assert project.synth() == before and before["import"]
    assert "no-longer-kept" not in capsys.readouterr().err


def test_stating_the_default_takes_effect(adopted, capsys):
    project = adopted(PUBLIC)
    assert value(project.synth(), "container_node_pool", "main_turn", SECURE_BOOT) is False
    project.add("secure_boot = true")
    assert value(project.synth(), "container_node_pool", "main_turn", SECURE_BOOT) is True
    assert f"main_turn.{SECURE_BOOT} = False [no-longer-kept]" in capsys.readouterr().err


@pytest.mark.parametrize("channel", ["STABLE", "REGULAR"])
def test_joining_a_channel_turns_upgrades_on(adopted, channel):
    project = adopted(GPU)
    upgrades = ("container_node_pool", "main_np-0", "management.auto_upgrade")
    assert value(project.synth(), *upgrades) is False
    project.add(f'release_channel = "{channel}"')
    document = project.synth()
    assert value(document, "container_cluster", "main", "release_channel.channel") == channel
    assert value(document, *upgrades) is True


def test_another_node_account_takes_effect(adopted):
    project, email = adopted(GPU), "nodes@acme-prod.iam.gserviceaccount.com"
    account = ("container_node_pool", "main_np-0", "node_config.service_account")
    assert value(project.synth(), *account).endswith("-compute@developer.gserviceaccount.com")
    project.add(f'node_service_account = "{email}"')
    assert value(project.synth(), *account) == email


def test_a_removed_pool_leaves_nothing_dangling(adopted):
    project = adopted(PRIVATE)
    assert "main_cas" in json.dumps(project.synth()["import"])
    project.add("node_pools = {}")
    assert "main_cas" not in json.dumps(project.synth())


def test_a_renamed_server_keeps_its_name_and_a_new_password_takes_effect(project_of):
    project = project_of(PRIVATE)
    project.replace('administrator_password = "example-only-1"', "")
    assert project.adopt() == 0
    project.convert()
    project.replace("postgres.default.", "postgres.books.")
    project.replace("postgres:\n  default:\n", "postgres:\n  books:\n    renamed_from: [default]\n")
    document = project.synth()
    assert value(document, "sql_database_instance", "books", "name").endswith("-5f3a9c1e")
    assert "terraform_data.default_password" in value(document, "sql_user", "books", "password")
    assert "google_sql_user.books" in [block["to"] for block in document["import"]]
    project.replace("  books:\n", "  books:\n    password_variable: books\n")
    assert value(project.synth(), "sql_user", "books", "password") == "${var.books}"


def test_a_public_database_stays_public_until_the_file_says_otherwise(project_of):
    project = project_of(PRIVATE)
    project.replace("postgres_public_access_cidrs", "# ")
    assert project.adopt() == 0
    public = ("sql_database_instance", "default", "settings.ip_configuration.ipv4_enabled")
    assert value(project.synth(), *public) is True
    project.add("postgres_public_access_cidrs = []")
    assert value(project.synth(), *public) is False


def test_latest_is_not_sent_to_a_running_cluster(project_of):
    project = project_of(NFS)
    project.replace('"1.32.8-gke.1000"', '"latest"')
    assert project.adopt() == 0
    assert value(project.synth(), "container_cluster", "main", "min_master_version") is None


def test_review_sees_no_loss_in_adopting_but_does_in_undoing_it(project_of, capsys):
    project = project_of(PRIVATE)
    project.synth("plain")
    assert project.adopt() == 0
    project.synth("adopted")
    assert cli.main(["adopt", str(project.file), "--done"]) == 0
    project.synth("done")
    capsys.readouterr()
    assert cli.main(["review", "plain", "adopted"]) == 0
    text = capsys.readouterr().out
    assert "adopts a running platform" in text and "is replaced" not in text
    assert "google_container_cluster.main is imported and allows" in text and "0 →" not in text
    assert cli.main(["review", "adopted", "done"]) == 0
    assert cli.main(["review", "done", "plain"]) == 3


def test_cdktf_synth_includes_it(adopted):
    expected = adopted(PUBLIC).synth("direct")
    for name in ("cdktf.json", "main.py"):
        Path(name).write_text((ROOT / name).read_text())
    with offline_environment() as env:
        subprocess.run(["cdktf", "synth"], env=env, check=True, capture_output=True)
    assert json.loads((STACK / "cdk.tf.json").read_text()) == expected
