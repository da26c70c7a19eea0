import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from gkesmith.cli import main
from tests.conftest import OFFLINE_CLI, ROOT

SERVER = "project: acme-prod\nregion: us-central1\npostgres: {db: {}}\n"
WITH_PASSWORD = ROOT / "tests/cases/private-cluster/ha-postgres/input.tfvars"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deployments").mkdir()
    for name in ("one", "two"):
        (tmp_path / f"deployments/{name}.yaml").write_text(SERVER)
    assert main(["synth"]) == 0
    return tmp_path


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def stacks(project):
    return list(json.loads((project / "cdktf.out/manifest.json").read_text())["stacks"])


@pytest.mark.parametrize("mistake", ["colour: red", "overrides: {google_sql_user.none: {a: b}}"])
def test_a_failed_synth_leaves_the_earlier_output_whole(project, mistake, capsys):
    before = contents(project / "cdktf.out")
    (project / "deployments/one.yaml").write_text(SERVER + "labels: {a: b}")
    (project / "deployments/two.yaml").write_text(SERVER + mistake)
    assert main(["synth"]) == 1
    assert "two.yaml:4" in capsys.readouterr().err
    assert contents(project / "cdktf.out") == before


def test_one_file_leaves_the_other_stacks(project):
    before = contents(project / "cdktf.out")
    assert main(["synth", "deployments/one.yaml"]) == 0
    assert contents(project / "cdktf.out") == before


def test_a_removed_deployment_loses_its_output_but_not_the_users_files(project):
    plan = project / "cdktf.out/stacks/two/saved.tfplan"
    plan.touch()
    (project / "deployments/two.yaml").unlink()
    assert main(["synth"]) == 0
    assert (stacks(project), list(plan.parent.iterdir())) == (["one"], [plan])


@pytest.mark.slow
def test_the_cdktf_cli_takes_a_removed_deployment_and_a_failed_synth(project):
    for name in ("main.py", "cdktf.json"):
        shutil.copy(ROOT / name, project)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    environment = os.environ | OFFLINE_CLI | {"PATH": path}
    (project / "deployments/two.yaml").unlink()
    assert subprocess.run(["cdktf", "synth"], env=environment).returncode == 0
    assert stacks(project) == ["one"]
    before = contents(project / "cdktf.out")
    (project / "deployments/one.yaml").write_text("colour: red")
    assert subprocess.run(["cdktf", "synth"], env=environment).returncode == 1
    assert contents(project / "cdktf.out") == before


def test_local_state_lies_outside_the_output(project):
    folder = project / "cdktf.out/stacks/one"
    backend = json.loads((folder / "cdk.tf.json").read_text())["terraform"]["backend"]
    assert (folder / backend["local"]["path"]).resolve() == project / "terraform.one.tfstate"


def test_a_password_goes_only_where_git_and_other_users_cannot_see_it(tmp_path):
    file = tmp_path / "input.tfvars"
    shutil.copy(WITH_PASSWORD, file)
    synth = ["synth", str(file), "--kind", "private-cluster", "--out", str(tmp_path / "out")]
    assert main(synth) == 0
    [holder] = [f for f, data in contents(tmp_path / "out").items() if b"example-only-1" in data]
    assert stat.S_IMODE(holder.stat().st_mode) == 0o600
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    assert subprocess.run(["git", "check-ignore", "-q", holder], cwd=tmp_path).returncode == 0
    file.write_text(
        file.read_text().replace('"example-only-1"', '""').replace('"example-only-2"', '""')
    )
    assert main(synth) == 0
    assert not holder.exists()


def test_hcl_output_is_refused(project, monkeypatch):
    monkeypatch.setenv("SYNTH_HCL_OUTPUT", "true")
    with pytest.raises(SystemExit, match="2"):
        main(["synth"])


def run_python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


@pytest.mark.parametrize("node", ["no-such-program", "true"], ids=["missing", "unusable"])
def test_without_node_the_remedy_is_one_line(project, node):
    result = run_python(ROOT / "main.py", JSII_NODE=node, PYTHONPATH=str(ROOT))
    [line] = result.stderr.splitlines()
    assert result.returncode == 1 and "Install Node 22" in line


@pytest.mark.slow
def test_the_bytes_depend_on_neither_the_hash_seed_nor_the_folder(tmp_path):
    outputs = []
    for seed in "12":
        out = tmp_path / seed
        synth = ["-m", "gkesmith", "synth", ROOT / "deployments", "--out", out]
        assert run_python(*synth, PYTHONHASHSEED=seed, LC_ALL="C").returncode == 0
        outputs.append({file.relative_to(out): data for file, data in contents(out).items()})
    assert outputs[0] == outputs[1] and len(outputs[0]) > 2


OURS = "from constructs_lib.bindings import cdktf\n"
THEIRS = """
from cdktf import App, TerraformAsset, TerraformStack, AssetType
from cdktf_cdktf_provider_google import pubsub_topic
from cdktf_cdktf_provider_google.provider import GoogleProvider
"""
BOTH_STACKS = """
from gkesmith.app import main

def own(app):
    stack = TerraformStack(app, "own")
    GoogleProvider(stack, "google")
    pubsub_topic.PubsubTopic(stack, "events", name="events")
    TerraformAsset(stack, "files", path=__import__("os").path.abspath("deployments"),
                   type=AssetType.ARCHIVE)

raise SystemExit(main(own))
"""


@pytest.mark.slow
@pytest.mark.parametrize("imports", [OURS + THEIRS, THEIRS + OURS], ids=["after", "before"])
def test_other_use_of_the_provider_packages_works(project, imports):
    before = contents(project / "cdktf.out/stacks")
    (project / "main.py").write_text(imports + BOTH_STACKS)
    result = run_python("main.py", PYTHONPATH=str(ROOT))
    assert result.returncode == 0, result.stderr
    own = project / "cdktf.out/stacks/own"
    assert "google_pubsub_topic" in (own / "cdk.tf.json").read_text()
    assert list(own.rglob("*.zip"))
    assert before.items() < contents(project / "cdktf.out/stacks").items()
