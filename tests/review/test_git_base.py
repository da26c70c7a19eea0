import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from gkesmith.cli import main
from gkesmith.review.render import MARKER

from .outputs import SQL, database, document

ROOT = Path(__file__).parents[2]
TEMPLATE = ROOT / "gkesmith/templates/review.yml"
# Like CDKTF by default, it names its own folder in the backend.
APP = """
import json, os, pathlib
import helper
stack = json.loads(pathlib.Path("../shared.json").read_text())
stack["terraform"]["backend"] = {"local": {"path": os.path.abspath("state")}}
out = pathlib.Path(os.environ["CDKTF_OUTDIR"])
(out / "stacks/a").mkdir(parents=True)
(out / "stacks/a/cdk.tf.json").write_text(json.dumps(stack))
(out / "manifest.json").write_text('{"stacks": {"a": {}}}')
"""


def git(*arguments):
    identity = ["-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


def commit():
    git("add", "--all")
    git("commit", "--allow-empty", "--message=a")


def write_database(name):
    Path("../shared.json").write_text(json.dumps(document({SQL: database(name)})))


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """Its first commit is empty, and its project is a subfolder."""
    (tmp_path / "infra").mkdir()
    monkeypatch.chdir(tmp_path / "infra")
    git("init", "..")
    commit()
    return tmp_path


@pytest.fixture
def project(repository):
    Path("cdktf.json").write_text('{"app": "python main.py"}')
    Path("main.py").write_text(APP)
    Path("helper.py").touch()
    Path("../.gitattributes").write_text("*.json export-ignore\n")
    write_database("a")
    commit()
    return repository


def test_uncommitted_edits_count_and_nothing_is_touched(project, capsys):
    write_database("b")
    before = {file: file.read_bytes() for file in project.rglob("*") if file.is_file()}
    assert main(["review", "--base=HEAD"]) == 3
    assert "Data loss (1)" in capsys.readouterr().out
    assert {file: file.read_bytes() for file in project.rglob("*") if file.is_file()} == before


def test_a_base_without_the_project_is_empty(project, capsys):
    assert main(["review", "--base=HEAD^"]) == 0
    assert f"a/{SQL} is new" in capsys.readouterr().out


def test_other_pins_cannot_be_judged(project, capsys):
    Path("requirements.txt").write_text("gkesmith==2")
    assert main(["review", "--base=HEAD"]) == 0
    assert "requirements.txt changes; cannot tell" in capsys.readouterr().out


@pytest.mark.parametrize("ref", ["nowhere", "--all", ""])
def test_a_ref_must_name_a_commit(project, capsys, ref):
    assert main(["review", f"--base={ref}"]) == 1
    assert "names no commit" in capsys.readouterr().err


def test_a_base_that_does_not_synthesize_is_an_error(project, capsys):
    Path("helper.py").write_text("raise SystemExit('broken')")
    commit()
    Path("helper.py").write_text("")
    assert main(["review", "--base=HEAD"]) == 1
    assert "failed on HEAD:\nbroken" in capsys.readouterr().err


@pytest.mark.parametrize(("description", "status"), [("$(exit 9)", 3), (f"Accept-loss: {SQL}", 0)])
def test_the_workflows_step_reports_and_passes_on_the_status(project, description, status):
    write_database("b")
    commit()
    steps = yaml.safe_load(TEMPLATE.read_text())["jobs"]["review"]["steps"]
    (script,) = (step["run"] for step in steps if step.get("name") == "Review")
    variables = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "DESCRIPTION": description,
        "RUNNER_TEMP": str(project),
        "GITHUB_STEP_SUMMARY": str(project / "summary.md"),
    }
    result = subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=os.environ | variables)
    assert result.returncode == status
    assert "destroys data" in (project / "summary.md").read_text()
    assert (project / "review.md").read_text().startswith(MARKER)


@pytest.mark.slow
def test_a_real_project_from_its_first_deployment_to_a_loss(repository, capsys):
    for name in ("cdktf.json", "main.py"):
        shutil.copy(ROOT / name, name)
    commit()
    spec = "project: acme-prod\nregion: us-central1\npostgres: {shop: {disk_type: %s}}\n"
    Path("deployments").mkdir()
    Path("deployments/prod.yaml").write_text(spec % "PD_SSD")
    assert main(["review", "--base=HEAD"]) == 0
    assert "prod/google_sql_database_instance.shop is new" in capsys.readouterr().out
    commit()
    Path("deployments/prod.yaml").write_text(spec % "PD_HDD")
    assert main(["review", "--base=HEAD"]) == 3
    assert "settings.disk_type: PD_SSD → PD_HDD" in capsys.readouterr().out
